//! What a word in the text means.
//!
//! The answer is what the preprocessor and the typed bodies found there. Only for a word that they
//! never saw is it left to `guess`.

mod guess;
mod new_names;
mod reader;
mod sort;
mod visible;

use std::sync::Arc;

pub(super) use reader::Reader;
pub(super) use sort::sort_of;

use crate::preprocess::Macro;
use crate::sema::{Model, Referent, Symbol, Type};
use crate::source::Span;
use crate::tables::variables::BuiltinVariable;

#[derive(Clone, Debug)]
pub(super) enum Meaning {
    Code(Referent),
    /// With the span of the call, which is empty where the macro is not expanded.
    Macro(Arc<Macro>, Span),
    BuiltinVariable(&'static BuiltinVariable),
    MacroParameter(Span),
}

impl From<Symbol> for Meaning {
    fn from(symbol: Symbol) -> Meaning {
        Meaning::Code(Referent::Symbol(symbol))
    }
}

impl Meaning {
    pub fn symbol(&self) -> Option<Symbol> {
        match self {
            Meaning::Code(Referent::Symbol(symbol)) => Some(*symbol),
            _ => None,
        }
    }

    pub fn is_macro(&self) -> bool {
        matches!(self, Meaning::Macro(..))
    }

    /// Where the user declared it.
    pub fn declaration(&self, model: &Model) -> Option<Span> {
        match self {
            Meaning::Code(Referent::Symbol(symbol)) => Some(model.span_of(*symbol)),
            Meaning::Macro(definition, _) => Some(definition.span),
            Meaning::MacroParameter(span) => Some(*span),
            _ => None,
        }
    }
}

/// Whether this is all that a template can say of a name, where its instances know more.
pub(super) fn is_vague(referent: &Referent) -> bool {
    matches!(referent, Referent::Unknown | Referent::Builtin(_))
}

impl Reader<'_> {
    /// Of the word at this index.
    pub fn meaning(&self, index: usize) -> Option<Meaning> {
        let span = self.span(index);
        if let Some(used) = self.unit.macro_use_at(span) {
            return Some(Meaning::Macro(used.definition.clone(), used.call));
        }
        let occurrences = self.unit.occurrences_at(span);
        match occurrences.min_by_key(|occurrence| is_vague(&occurrence.referent)) {
            Some(clearest) => Some(Meaning::Code(clearest.referent.clone())),
            None => self.guess(index),
        }
    }

    /// The symbol that the word under a cursor names.
    pub fn symbol_at(&self, offset: u32) -> Option<Symbol> {
        self.meaning(self.word_at(offset)?)?.symbol()
    }

    /// The type of the expression before the `.` at this index.
    pub fn receiver(&self, dot: usize) -> Type {
        let typed = self.unit.receiver_at(self.span(dot));
        typed.unwrap_or_else(|| self.guess_receiver(dot))
    }
}
