//! Rename. It refuses rather than break a shader, and says what it could not reach.

use std::ops::Range;

use super::meaning::Reader;
use super::references::{Reference, Sought, search};
use super::{Location, View};
use crate::dialect::{Dialect, Language};
use crate::preprocess::{Kind, LexedFile, RawToken};
use crate::rules::listed;
use crate::sema::{Model, Symbol, Variable, VariableKind};
use crate::source::Name;
use crate::tables::directives::{COMPILER_MACRO_PREFIX, DEFINED, EXTENSION_MACRO_PREFIX};
use crate::tables::words::{self, WordKind};
use crate::tables::{builtins, numeric, objects, variables};

/// In a warning.
const MOST_PLACES: usize = 5;

pub struct Renaming {
    pub edits: Vec<Location>,
    /// A message about places that have the name and were left alone.
    pub warning: Option<String>,
}

/// A word under the cursor that may be renamed.
struct Subject<'a> {
    reader: Reader<'a>,
    range: Range<u32>,
    sought: Sought,
}

pub fn prepare(view: View<'_>, offset: u32) -> Result<Range<u32>, String> {
    Ok(subject_at(view, offset)?.range)
}

pub fn rename(view: View<'_>, offset: u32, new_name: &str) -> Result<Renaming, String> {
    let subject = subject_at(view, offset)?;
    let old = subject.sought.name;
    let new = Name::new(new_name);
    if !is_identifier(new_name) {
        return Err(format!("`{new}` is not a name"));
    }
    if is_reserved(new, subject.reader.unit.language()) {
        return Err(format!("`{new}` is a keyword or a builtin"));
    }
    let found = search_unless_taken(view, &subject, new)?;
    if (view.is_cancelled)() {
        return Err("the rename was cancelled".into());
    }
    if let Some(entangled) = found.iter().find(|reference| reference.is_entangled) {
        let place = file_and_line(view, entangled);
        return Err(format!(
            "at {place} a macro or header builds `{old}`, or uses it for something else too"
        ));
    }
    let (known, unknown): (Vec<Reference>, Vec<Reference>) =
        found.into_iter().partition(Reference::is_known);
    Ok(Renaming {
        edits: known.into_iter().map(|known| known.location).collect(),
        warning: warning_about(view, old, &unknown),
    })
}

fn subject_at(view: View<'_>, offset: u32) -> Result<Subject<'_>, String> {
    const NO_NAME: &str = "there is no name here";
    let reader = Reader::at(view, offset).ok_or(NO_NAME)?;
    let index = reader.word_at(offset).ok_or(NO_NAME)?;
    let token = &reader.file.tokens[index];
    let name = token.name;
    let Some(sought) = Sought::at(reader, index) else {
        return Err(format!("`{name}` is not declared"));
    };
    if sought.declaration.is_none() {
        return Err(format!(
            "`{name}` is built in or comes from the flags, and cannot be renamed"
        ));
    }
    let is_function = matches!(sought.meaning.symbol(), Some(Symbol::Function(_)));
    if is_function && name == entry_name(reader.unit.dialect()) {
        return Err(format!(
            "`{name}` is the entry point that the compiler looks for"
        ));
    }
    Ok(Subject {
        reader,
        range: token.start..token.end,
        sought,
    })
}

fn entry_name(dialect: &Dialect) -> Name {
    let usual = dialect.spelling().entry_points[0];
    dialect.stated().entry.unwrap_or(Name::new(usual))
}

fn is_identifier(text: &str) -> bool {
    let is_part = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    text.starts_with(|first: char| !first.is_ascii_digit()) && text.chars().all(is_part)
}

fn is_reserved(name: Name, language: Language) -> bool {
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

fn search_unless_taken(
    view: View<'_>,
    subject: &Subject<'_>,
    new: Name,
) -> Result<Vec<Reference>, String> {
    let sought = &subject.sought;
    let mut taken_in: Option<String> = None;
    let mut check = |reader: Reader<'_>, found: &[Reference]| {
        if taken_in.is_some() || new == sought.name {
            return;
        }
        let path = &reader.file.path;
        let mut edited = found.iter().filter(|one| one.is_known() && one.is_in(path));
        if edited.any(|reference| collides(reader, sought, reference, new)) {
            taken_in = Some(view.project.display(path));
        }
    };
    let found = search(view, subject.reader, sought, &mut check);
    match taken_in {
        Some(file) => Err(format!("`{new}` is already in use in {file}")),
        None => Ok(found),
    }
}

/// Whether the new name is taken at this reference, or would capture a use of something else.
fn collides(reader: Reader<'_>, sought: &Sought, reference: &Reference, new: Name) -> bool {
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
        return reference.declares && unit.files().any(|file| has_word(file, new));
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

fn has_word(file: &LexedFile, name: Name) -> bool {
    file.tokens.iter().any(|token| token.name == name)
}

fn warning_about(view: View<'_>, old: Name, unknown: &[Reference]) -> Option<String> {
    if unknown.is_empty() {
        return None;
    }
    let shown = unknown.iter().take(MOST_PLACES);
    let mut places: Vec<String> = shown.map(|one| file_and_line(view, one)).collect();
    if unknown.len() > MOST_PLACES {
        places.push(format!("{} more", unknown.len() - MOST_PLACES));
    }
    Some(format!(
        "`{old}` was left as it is where its meaning is not known: {}",
        listed(places, "and")
    ))
}

fn file_and_line(view: View<'_>, reference: &Reference) -> String {
    let Location { file, range } = &reference.location;
    let line = file.line_of(range.start) + 1;
    format!("{}:{line}", view.project.display(&file.path))
}
