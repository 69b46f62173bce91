//! Reads a directive, and hands it to the code that carries it out.

mod conditionals;
mod define;
mod pragma;
mod version;

pub use version::BEHAVIOURS;

use super::{Failure, Kind, LexedFile, Malformed, RawToken, Run, Token};
use crate::dialect::Feature;
use crate::source::{Name, Premise, Span};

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
        match directive.word.name.as_str() {
            "define" => self.define(directive),
            "undef" => self.undefine(&directive),
            "if" | "ifdef" | "ifndef" => self.open_conditional(&directive),
            "elif" | "else" => self.next_branch(&directive),
            "endif" => self.close_conditional(&directive),
            "include" | "include_with_pragmas" => self.include(&directive),
            "pragma" => self.pragma(&directive),
            "error" => self.pass_on_message(&directive, Failure::ErrorDirective),
            "warning" => self.pass_on_message(&directive, Failure::WarningDirective),
            "version" if has_versions => self.version(&directive),
            "extension" if has_versions => self.extension(&directive),
            "line" => self.line(&directive),
            // Unity's definition that its preprocessor passes to the material's variants.
            "define_for_platform_compiler" => {}
            // A line marker that another preprocessor left.
            _ if directive.word.kind == Kind::Number => {}
            _ => {
                let name = Name::new(&self.text(&directive.word));
                self.fail(directive.word.span, Malformed::UnknownDirective(name));
            }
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
