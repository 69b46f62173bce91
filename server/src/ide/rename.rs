//! Rename. It refuses rather than break a shader, and says what it could not reach.

use std::ops::Range;

use super::meaning::{Meaning, Reader};
use super::references::{Certainty, Reference, Sought, search};
use super::{Location, View};
use crate::dialect::Language;
use crate::sema::{Referent, Symbol, VariableKind};
use crate::source::Name;
use crate::tables::words::{self, WordKind};
use crate::tables::{builtins, numeric, objects, variables};

pub struct Renaming {
    pub edits: Vec<Location>,
    /// A message about places that have the name and were left alone.
    pub warning: Option<String>,
}

fn renameable<'a>(view: View<'a>, offset: u32) -> Result<(Reader<'a>, usize, Sought), String> {
    let found = view
        .analysis
        .unit_at(offset)
        .map(Reader::of)
        .and_then(|reader| Some((reader, reader.word_at(offset)?)));
    let (reader, index) = found.ok_or("there is no name here")?;
    let name = reader.file.tokens[index].name;
    let sought = Sought::at(reader, index).ok_or(format!("`{name}` is not declared"))?;
    let is_function = matches!(
        sought.meaning,
        Meaning::Code(Referent::Symbol(Symbol::Function(_)))
    );
    match sought.declaration {
        None => Err(format!(
            "`{name}` is built in or comes from the flags, and cannot be renamed"
        )),
        Some(_)
            if is_function
                && name
                    == reader
                        .unit
                        .target()
                        .stated
                        .entry
                        .unwrap_or(Name::new("main")) =>
        {
            Err(format!(
                "`{name}` is the entry point that the compiler looks for"
            ))
        }
        Some(_) => Ok((reader, index, sought)),
    }
}

pub fn prepare(view: View<'_>, offset: u32) -> Result<Range<u32>, String> {
    renameable(view, offset)
        .map(|(reader, index, _)| reader.file.tokens[index].start..reader.file.tokens[index].end)
}

fn is_builtin(name: Name, language: Language) -> bool {
    let is_word = words::find(
        language,
        name,
        &[WordKind::Keyword, WordKind::Qualifier, WordKind::Reserved],
    )
    .is_some();
    let is_type =
        numeric::named(language, name).is_some() || objects::named(language, name).is_some();
    let is_reserved = name.starts_with("gl_")
        || name.starts_with("GL_")
        || name.starts_with("__")
        || ["cbuffer", "defined"].contains(&name.as_str());
    is_word || is_type || is_reserved || variables::table(language).get(name).is_some()
}

/// Whether the new name is taken where the old one is used, or would capture a use of something else.
fn collides(reader: Reader<'_>, sought: &Sought, found: &[Reference], new: Name) -> bool {
    let (model, own) = (
        reader.model,
        found.iter().filter(|found| {
            found.certainty != Certainty::Unknown && found.location.file.path == reader.file.path
        }),
    );
    let is_named_in = |file: &crate::preprocess::LexedFile, range: Range<usize>| {
        file.tokens.windows(2).any(|pair| {
            pair[1].name == new
                && range.contains(&(pair[1].start as usize))
                && pair[0].kind != crate::preprocess::Kind::Dot
        })
    };
    own.into_iter().any(|found| {
        let offset = found.location.range.start;
        let meaning = reader
            .word_at(offset)
            .and_then(|index| reader.meaning(index));
        let variable = if let Some(Meaning::Code(Referent::Symbol(Symbol::Variable(id)))) = meaning
        {
            Some(&model[id])
        } else {
            None
        };
        let is_macro = reader.unit.preprocessor().macros.get(&new).is_some();
        is_macro
            || match variable.map(|variable| {
                (
                    variable.kind,
                    variable
                        .block
                        .is_some_and(|block| model[block].kind == VariableKind::Block),
                )
            }) {
                Some((VariableKind::Field(owner), false)) => {
                    model.member(model[owner].scope, new).is_some()
                }
                Some((VariableKind::Local | VariableKind::Parameter, _)) => {
                    found.declares
                        && reader.function_at(offset).is_some_and(|(_, function)| {
                            is_named_in(reader.file, function.declaration.range())
                        })
                }
                _ if matches!(sought.meaning, Meaning::Macro(..)) => {
                    found.declares
                        && reader
                            .unit
                            .files()
                            .any(|file| file.tokens.iter().any(|token| token.name == new))
                        || reader.lookup(new, offset).is_some()
                }
                _ => {
                    reader.lookup(new, offset).is_some()
                        || builtins::functions(reader.unit.language())
                            .get(new)
                            .is_some()
                }
            }
    })
}

pub fn rename(view: View<'_>, offset: u32, new_name: &str) -> Result<Renaming, String> {
    let (reader, _, sought) = renameable(view, offset)?;
    let (old, new) = (sought.name, Name::new(new_name));
    if !new.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        || !new
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
    {
        return Err(format!("`{new}` is not a name"));
    }
    if is_builtin(new, reader.unit.language()) {
        return Err(format!("`{new}` is a keyword or a builtin"));
    }
    let mut collision = None;
    let found = search(view, reader, &sought, &mut |reader, found| {
        if collision.is_none() && new != old && collides(reader, &sought, found, new) {
            collision = Some(view.project.display(&reader.file.path));
        }
    });
    let place = |found: &Reference| {
        format!(
            "{}:{}",
            view.project.display(&found.location.file.path),
            found.location.file.line_of(found.location.range.start) + 1
        )
    };
    if let Some(file) = collision {
        return Err(format!("`{new}` is already in use in {file}"));
    }
    if (view.is_cancelled)() {
        return Err("the rename was cancelled".into());
    }
    if let Some(entangled) = found.iter().find(|found| found.is_entangled) {
        return Err(format!(
            "at {} a macro or header builds `{old}`, or uses it for something else too",
            place(entangled)
        ));
    }
    const MOST_PLACES: usize = 5;
    let (unknown, known): (Vec<Reference>, Vec<Reference>) = found
        .into_iter()
        .partition(|found| found.certainty == Certainty::Unknown);
    let places = unknown.iter().take(MOST_PLACES).map(place).chain(
        unknown
            .len()
            .checked_sub(MOST_PLACES + 1)
            .map(|more| format!("{} more", more + 1)),
    );
    let warning = (!unknown.is_empty()).then(|| {
        format!(
            "`{old}` was left as it is where its meaning is not known: {}",
            crate::rules::listed(places, "and")
        )
    });
    Ok(Renaming {
        edits: known.into_iter().map(|found| found.location).collect(),
        warning,
    })
}
