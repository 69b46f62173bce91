//! `#if` and its kin.

use super::Directive;
use crate::dialect::Feature;
use crate::preprocess::state::Conditional;
use crate::preprocess::{
    Kind, LexedFile, Macros, Malformed, Number, Operands, RawToken, Run, Token, evaluate,
    parse_number, predefined,
};
use crate::source::{FileId, Premise};
use crate::tables::directives::{DEFINED, DirectiveKind};

/// The builtin macros that `defined` knows in every dialect.
const ALWAYS_DEFINED: &[&str] = &["__LINE__", "__FILE__", "__has_include"];
/// Skipping is cheap, but a header that includes itself twice must still reach the limit.
const SKIPPED_PER_TOKEN_OF_WORK: usize = 64;

impl Run<'_> {
    pub(super) fn open_conditional(&mut self, directive: &Directive<'_>, kind: DirectiveKind) {
        let is_active = self.test(directive, kind);
        self.push_conditional(Conditional {
            opened: directive.span,
            taken: is_active,
            after_else: false,
        });
        self.enter_or_skip(directive, is_active);
    }

    /// `#elif` or `#else`.
    pub(super) fn next_branch(&mut self, directive: &Directive<'_>, kind: DirectiveKind) {
        let word = directive.word.name;
        let Some(mut open) = self.pop_conditional() else {
            self.fail(directive.span, Malformed::Unmatched(word));
            return;
        };
        if open.after_else {
            self.fail(directive.span, Malformed::AfterElse(word));
        }
        open.after_else = kind == DirectiveKind::Else;
        let is_active = !open.taken && self.test(directive, kind);
        open.taken |= is_active;
        self.push_conditional(open);
        self.enter_or_skip(directive, is_active);
    }

    pub(super) fn close_conditional(&mut self, directive: &Directive<'_>) {
        if self.pop_conditional().is_none() {
            self.fail(directive.span, Malformed::Unmatched(directive.word.name));
        }
    }

    fn push_conditional(&mut self, conditional: Conditional) {
        if let Some(frame) = self.state.stack.last_mut() {
            frame.conditionals.push(conditional);
        }
    }

    fn pop_conditional(&mut self) -> Option<Conditional> {
        self.state.stack.last_mut()?.conditionals.pop()
    }

    fn enter_or_skip(&mut self, directive: &Directive<'_>, is_active: bool) {
        if is_active {
            self.out.notes.arms.push(directive.span);
        } else {
            self.skip_branch();
        }
    }

    /// Moves to the `#elif`, `#else` or `#endif` that ends this branch.
    fn skip_branch(&mut self) {
        let Some(frame) = self.state.stack.last_mut() else {
            return;
        };
        let end = branch_end(&frame.file, frame.next);
        let skipped = &frame.file.tokens[frame.next..end];
        frame.next = end;
        self.state.work += skipped.len() / SKIPPED_PER_TOKEN_OF_WORK;
        if let Some(first) = skipped.first()
            && let Some(last) = skipped.last()
        {
            let span = first.span(frame.id).join(last.span(frame.id));
            self.out.notes.inactive.push(span);
            if !is_guarded(skipped, span.file, &self.state.macros) {
                self.out.notes.skipped.push(span);
            }
        }
    }

    /// Whether the directive's condition holds. One that is malformed does not.
    fn test(&mut self, directive: &Directive<'_>, kind: DirectiveKind) -> bool {
        if Some(directive.span.file) == self.state.focus
            && let Some(outcome) = self
                .state
                .dialect
                .target
                .prologue
                .forced_at(directive.span.start)
        {
            return outcome;
        }
        match kind {
            DirectiveKind::Else => true,
            DirectiveKind::Ifdef => self.names_a_macro(directive) == Some(true),
            DirectiveKind::Ifndef => self.names_a_macro(directive) == Some(false),
            _ => self.test_expression(directive),
        }
    }

    fn names_a_macro(&mut self, directive: &Directive<'_>) -> Option<bool> {
        let name = self.expect_macro_name(directive)?;
        Some(self.is_defined(&name))
    }

    fn test_expression(&mut self, directive: &Directive<'_>) -> bool {
        let expanded = self.map_list(&directive.operands, Self::expand_in_condition);
        if !self.state.dialect.allows(Feature::FloatsInConditions)
            && expanded.iter().any(|token| self.is_float(token))
        {
            self.fail(directive.span, Malformed::BadCondition);
        }
        let operands = Operands {
            text: &|token| self.text(token),
            word: &|_| 0,
        };
        let failure = match evaluate(&expanded, operands) {
            Ok(value) => return value != 0,
            Err(failure) => failure,
        };
        // A name that is left may be a function-like macro that we cannot see.
        let has_names = expanded.iter().any(|token| token.kind == Kind::Word);
        let premise = if has_names {
            Premise::AllMacros
        } else {
            Premise::OwnText
        };
        self.fail_given(premise, directive.span, failure);
        false
    }

    fn is_float(&self, token: &Token) -> bool {
        token.kind == Kind::Number
            && matches!(parse_number(&self.text(token)), Some((Number::Float(_), _)))
    }

    fn expand_in_condition(&mut self, token: Token) -> Option<Token> {
        if token.is_word(DEFINED) || token.name.starts_with("__has_") {
            return Some(self.query(token));
        }
        self.expand(token)
    }

    /// Evaluates `defined X`, `defined(X)`, `__has_include(...)` and their kin.
    fn query(&mut self, operator: Token) -> Token {
        let operand = self.query_operand(&operator).unwrap_or_default();
        let holds = match operator.name.as_str() {
            DEFINED => match &operand[..] {
                [name] if name.kind == Kind::Word => self.is_defined(name),
                _ => return operator,
            },
            "__has_include" => self.has_include(&operand),
            _ => false,
        };
        let text = if holds { "1" } else { "0" };
        self.make_literal(Kind::Number, text, operator.span)
    }

    fn query_operand(&mut self, operator: &Token) -> Option<Vec<Token>> {
        if self.next_is_open_paren() {
            return self.read_call(operator, 1)?.arguments.pop();
        }
        Some(vec![self.pending.take()?])
    }

    fn is_defined(&mut self, name: &Token) -> bool {
        if let Some(definition) = self.state.macros.get(&name.name).cloned() {
            self.note_macro(name, name.span.at_start(), &definition);
            return true;
        }
        ALWAYS_DEFINED.contains(&name.name.as_str())
            || predefined(name.name, &self.state.dialect).is_some()
    }
}

/// It starts with a definition that is in force, so it was compiled once.
fn is_guarded(branch: &[RawToken], file: FileId, macros: &Macros) -> bool {
    let [_, directive, name, ..] = branch else {
        return false;
    };
    directive.name == "define"
        && macros
            .get(&name.name)
            .is_some_and(|defined| defined.span == name.span(file))
}

/// The index of the `#` that ends the branch in which `start` lies, or else the number of tokens.
fn branch_end(file: &LexedFile, start: usize) -> usize {
    let mut depth = 0;
    for (hash, line) in file.directives_from(start) {
        match DirectiveKind::named(&line[0].name) {
            Some(kind) if kind.opens_conditional() => depth += 1,
            Some(kind) if kind.ends_branch() && depth == 0 => return hash,
            Some(DirectiveKind::Endif) => depth -= 1,
            _ => {}
        }
    }
    file.tokens.len()
}
