//! The pragmas that change preprocessing. The others are noted for later stages.

use super::Directive;
use crate::preprocess::{Flags, Kind, Run, Token};
use crate::source::Name;

impl Run<'_> {
    pub(super) fn pragma(&mut self, directive: &Directive<'_>) {
        let operands = directive.operands.iter();
        let without_punctuation: Vec<&Token> = operands
            .filter(|token| token.kind.is_word_or_literal())
            .collect();
        match without_punctuation[..] {
            [word] if word.is_word("once") => {
                self.state.files[directive.span.file].once = true;
            }
            [word, order] if word.is_word("pack_matrix") => {
                let is_row_major = order.is_word("row_major");
                self.state.ambient.set(Flags::ROW_MAJOR, is_row_major);
            }
            [word, name] if word.is_word("push_macro") => self.push_macro(self.unquoted(name)),
            [word, name] if word.is_word("pop_macro") => self.pop_macro(self.unquoted(name)),
            _ => self.note_pragma(directive),
        }
    }

    fn unquoted(&self, name: &Token) -> Name {
        Name::new(self.text(name).trim_matches('"'))
    }

    fn push_macro(&mut self, name: Name) {
        let definition = self.state.macros.get(&name).cloned();
        self.state.pushed_macros.push((name, definition));
    }

    fn pop_macro(&mut self, name: Name) {
        let pushed = &mut self.state.pushed_macros;
        let Some(last) = pushed.iter().rposition(|(other, _)| *other == name) else {
            return;
        };
        let (_, definition) = pushed.remove(last);
        self.state.set_macro(name, definition);
    }

    fn note_pragma(&mut self, directive: &Directive<'_>) {
        let mut words = Vec::new();
        for token in &directive.operands {
            if token.kind == Kind::Word {
                words.push(token.name);
            }
        }
        self.out.notes.pragmas.push((directive.span, words));
    }
}
