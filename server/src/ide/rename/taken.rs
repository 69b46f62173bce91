//! Names that are plainly not free, in any branch.

use crate::dialect::Language;
use crate::ide::meaning::Reader;
use crate::ide::references::{Reference, Sought};
use crate::preprocess::{Kind, RawToken};
use crate::sema::{Model, Symbol, Variable, VariableKind};
use crate::source::Name;
use crate::tables::directives::{COMPILER_MACRO_PREFIX, DEFINED, EXTENSION_MACRO_PREFIX};
use crate::tables::words::{self, WordKind};
use crate::tables::{builtins, numeric, objects, variables};

pub fn is_reserved(name: Name, language: Language) -> bool {
    const KEYWORDS: &[WordKind] = &[WordKind::Keyword, WordKind::Qualifier, WordKind::Reserved];
    // A header may serve both languages.
    let reserves = |language: Language| language.description().spelling.reserves(&name);
    Language::BOTH.into_iter().any(reserves)
        || name.starts_with(EXTENSION_MACRO_PREFIX)
        || name.starts_with(COMPILER_MACRO_PREFIX)
        || name == DEFINED
        || words::find(language, name, KEYWORDS).is_some()
        || numeric::named(language, name).is_some()
        || objects::named(language, name).is_some()
        || variables::table(language).get(name).is_some()
}

/// Whether the new name is taken at this reference, or would capture a use of something else.
pub(super) fn collides(
    reader: Reader<'_>,
    sought: &Sought,
    reference: &Reference,
    new: Name,
) -> bool {
    let Reader { unit, model, .. } = reader;
    let offset = reference.location.range.start;
    if unit.preprocessor().macros.get(&new).is_some() {
        return true;
    }
    if let Some(Symbol::Variable(id)) = reader.symbol_at(offset) {
        match model[id].kind {
            VariableKind::Field(owner) if !is_global_name(model, &model[id]) => {
                return model.member(model[owner].scope, new).is_some();
            }
            VariableKind::Local | VariableKind::Parameter => {
                return reference.declares && is_named_in_function(reader, offset, new);
            }
            _ => {}
        }
    }
    if reader.lookup(new, offset).is_some() {
        return true;
    }
    if sought.meaning.is_macro() {
        // A macro captures its name wherever that stands.
        return reference.declares && unit.files().any(|file| file.has_word(new));
    }
    builtins::functions(unit.language()).get(new).is_some()
}

/// The members of a block without an instance name are.
fn is_global_name(model: &Model, field: &Variable) -> bool {
    let block = field.block;
    block.is_some_and(|block| model[block].kind == VariableKind::Block)
}

/// Whether the function at the offset has this name other than as a member, in any of its branches.
fn is_named_in_function(reader: Reader<'_>, offset: u32, name: Name) -> bool {
    let Some((_, function)) = reader.function_at(offset) else {
        return false;
    };
    let whole = function.declaration;
    let is_use = |(index, token): (usize, &RawToken)| {
        token.name == name
            && (whole.start..whole.end).contains(&token.start)
            && !reader.follows(index, Kind::Dot)
    };
    reader.file.tokens.iter().enumerate().any(is_use)
}
