//! Reads a directive, and hands it to the code that carries it out.

mod conditionals;
mod define;
mod pragma;
mod version;

pub use version::BEHAVIOURS;

use super::{Failure, Kind, LexedFile, Malformed, RawToken, Run, Token};
use crate::dialect::Feature;
use crate::source::{Name, Premise, Span};
use crate::tables::directives::DirectiveKind;

pub(super) struct Directive<'a> {
    pub file: &'a LexedFile,
    /// Its tokens after the `#`.
    pub line: &'a [RawToken],
    /// The first of them.
    pub word: Token,
    /// The rest of them.
    pub operands: Vec<Token>,
    pub span: Span,
    pub starts_file: bool,
}

impl Run<'_> {
    /// Carries out the directive at the file's cursor.
    pub(super) fn directive(&mut self) {
        let Some(frame) = self.state.stack.last_mut() else {
            return;
        };
        let file = frame.file.clone();
        let id = frame.id;
        let hash = frame.next;
        frame.next = file.line_end(hash);
        let line = &file.tokens[hash + 1..frame.next];
        self.state.work += line.len();
        let Some((word, operands)) = line.split_first() else {
            return;
        };
        let last = operands.last().unwrap_or(word);
        self.carry_out(Directive {
            file: &file,
            line,
            word: word.in_file(id),
            operands: operands.iter().map(|token| token.in_file(id)).collect(),
            span: file.tokens[hash].span(id).join(last.span(id)),
            starts_file: hash == 0,
        });
    }

    fn carry_out(&mut self, directive: Directive<'_>) {
        let has_versions = self.state.dialect.allows(Feature::VersionDirective);
        let kind = DirectiveKind::named(&directive.word.name);
        let Some(kind) = kind.filter(|kind| has_versions || !kind.needs_versions()) else {
            return self.refuse(directive.word);
        };
        self.expect_end(&directive, kind);
        match kind {
            DirectiveKind::Define => self.define(directive),
            DirectiveKind::Undef => self.undefine(&directive),
            DirectiveKind::If | DirectiveKind::Ifdef | DirectiveKind::Ifndef => {
                self.open_conditional(&directive, kind)
            }
            DirectiveKind::Elif | DirectiveKind::Else => self.next_branch(&directive, kind),
            DirectiveKind::Endif => self.close_conditional(&directive),
            DirectiveKind::Include => self.include(&directive),
            DirectiveKind::Pragma => self.pragma(&directive),
            DirectiveKind::Error => self.pass_on_message(&directive, Failure::ErrorDirective),
            DirectiveKind::Warning => self.pass_on_message(&directive, Failure::WarningDirective),
            DirectiveKind::Version => self.version(&directive),
            DirectiveKind::Extension => self.extension(&directive),
            DirectiveKind::Line => self.line(&directive),
            DirectiveKind::Ignored => {}
        }
    }

    fn expect_end(&mut self, directive: &Directive<'_>, kind: DirectiveKind) {
        let is_strict = !self.state.dialect.allows(Feature::TextAfterDirectives);
        let extra = match (kind, &directive.operands[..]) {
            (
                DirectiveKind::Ifdef | DirectiveKind::Ifndef | DirectiveKind::Undef,
                [name, extra, ..],
            ) if name.kind == Kind::Word => extra,
            (DirectiveKind::Else, [extra, ..]) if extra.is_word("if") => extra,
            // It is only a label, so it matters only where it is refused.
            (DirectiveKind::Else | DirectiveKind::Endif, [extra, ..]) if is_strict => extra,
            _ => return,
        };
        let rest = Span {
            start: extra.span.start,
            ..directive.span
        };
        self.fail_given(Premise::AllMacros, rest, Malformed::Trailing(kind));
    }

    fn refuse(&mut self, word: Token) {
        let is_line_marker = word.kind == Kind::Number;
        if !is_line_marker {
            let name = Name::new(&self.text(&word));
            self.fail(word.span, Malformed::UnknownDirective(name));
        }
    }

    /// Text that we cannot see may define what avoids the directive.
    fn pass_on_message(&mut self, directive: &Directive<'_>, failure: fn(String) -> Failure) {
        let message = self.spell(&directive.operands);
        self.fail_given(Premise::WholeShader, directive.span, failure(message));
    }

    fn line(&mut self, directive: &Directive<'_>) {
        let operands = self.expand_list(&directive.operands);
        let Some(first) = operands.first() else {
            return;
        };
        let Ok(wanted) = self.text(first).parse::<i32>() else {
            return;
        };
        // Counted from 1.
        let next_line = directive.file.line_of(directive.span.end) + 2;
        if let Some(frame) = self.state.stack.last_mut() {
            frame.line_shift = i64::from(wanted) - i64::from(next_line);
        }
    }

    fn expect_macro_name(&mut self, directive: &Directive<'_>) -> Option<Token> {
        if let Some(name) = directive.operands.first()
            && name.kind == Kind::Word
        {
            return Some(*name);
        }
        self.fail(directive.span, Malformed::Expected("a macro name"));
        None
    }
}
