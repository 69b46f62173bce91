//! What a search looks for, in terms that hold in every program.

use super::twins::Shape;
use crate::ide::Location;
use crate::ide::meaning::{Meaning, Reader};
use crate::sema::{Model, Symbol, VariableKind};
use crate::source::Name;

#[derive(Clone)]
pub(in crate::ide) struct Sought {
    pub name: Name,
    pub meaning: Meaning,
    /// `None` for a builtin.
    pub declaration: Option<Location>,
    /// What other configurations declare in its place.
    pub twins: Vec<Location>,
    pub(super) shape: Option<Shape>,
    /// No other file is searched for it.
    pub is_private: bool,
}

impl Sought {
    /// What the word at this index names.
    pub fn at(reader: Reader<'_>, index: usize) -> Option<Sought> {
        let meaning = reader.meaning(index)?;
        let declaration = declaration_of(reader, &meaning);
        Some(Sought {
            name: reader.file.tokens[index].name,
            is_private: declaration.is_none() || is_local(reader.model, &meaning),
            shape: meaning
                .symbol()
                .and_then(|symbol| Shape::of(reader, symbol)),
            meaning,
            declaration,
            twins: Vec::new(),
        })
    }

    /// Whether a word of the same spelling, which has this meaning in the reader's program, names it.
    pub(super) fn is(&self, reader: Reader<'_>, meaning: &Meaning) -> bool {
        let Some(own) = &self.declaration else {
            return declaration_of(reader, meaning).is_none();
        };
        // A macro is often defined once in each branch, and is still one name.
        if self.meaning.is_macro() && meaning.is_macro() {
            return reader
                .unit
                .files()
                .any(|file| file.real_path() == own.file.real_path());
        }
        declaration_of(reader, meaning).is_some_and(|other| self.is_declared_at(&other))
    }

    pub(super) fn is_declared_at(&self, location: &Location) -> bool {
        self.declarations().any(|own| own.is_at(location))
    }

    pub(super) fn declarations(&self) -> impl Iterator<Item = &Location> {
        self.declaration.iter().chain(&self.twins)
    }
}

pub(super) fn declaration_of(reader: Reader<'_>, meaning: &Meaning) -> Option<Location> {
    Location::of(reader.unit, meaning.declaration(reader.model)?)
}

fn is_local(model: &Model, meaning: &Meaning) -> bool {
    if let Some(Symbol::Variable(id)) = meaning.symbol() {
        return matches!(
            model[id].kind,
            VariableKind::Local | VariableKind::Parameter
        );
    }
    matches!(meaning, Meaning::MacroParameter(_))
}
