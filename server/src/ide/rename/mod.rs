//! Rename. It refuses rather than break a shader, and says what it could not reach.

mod counterparts;
mod difference;
mod taken;
mod trial;

use std::ops::Range;
use std::sync::Arc;

use taken::collides;
pub(super) use taken::is_reserved;
use trial::Trial;

use super::meaning::Reader;
use super::partners::{self, Extent};
use super::references::{Reference, Sought, search};
use super::{Location, View, shader_lab};
use crate::dialect::Dialect;
use crate::preprocess::LexedFile;
use crate::project::may_be_cpp;
use crate::rules::listed;
use crate::sema::Symbol;
use crate::source::{Name, is_identifier};

/// In a warning.
const MOST_PLACES: usize = 5;

pub struct Renaming {
    pub edits: Vec<Location>,
    /// About places that may have the name and were left alone.
    pub warnings: Vec<String>,
}

/// A word under the cursor that may be renamed.
struct Subject<'a> {
    reader: Reader<'a>,
    range: Range<u32>,
    sought: Sought,
}

pub fn prepare(view: View<'_>, offset: u32) -> Result<Range<u32>, String> {
    match shader_lab::property_range(view, offset) {
        Some(range) => Ok(range),
        None => Ok(subject_at(view, offset)?.range),
    }
}

/// A varying is renamed in each stage that has it by that name.
pub fn rename(view: View<'_>, offset: u32, new_name: &str) -> Result<Renaming, String> {
    if let Some(of_property) = shader_lab::rename(view, offset, new_name) {
        return of_property;
    }
    let mut renaming = rename_declaration(view, offset, new_name)?;
    for partner in partners::partners_at(view, offset, Extent::Namesakes) {
        let theirs = partners::visit(view, &partner, |view, offset| {
            rename_declaration(view, offset, new_name)
        });
        let Renaming {
            mut edits,
            warnings,
        } = theirs.ok_or("another stage of this varying cannot be read")??;
        edits.retain(|edit| !renaming.edits.iter().any(|known| known.is_at(edit)));
        renaming.edits.extend(edits);
        renaming.warnings.extend(warnings);
    }
    if (view.is_cancelled)() {
        return Err("the rename was cancelled".into());
    }
    Ok(renaming)
}

fn rename_declaration(view: View<'_>, offset: u32, new_name: &str) -> Result<Renaming, String> {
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
    if let Some(entangled) = found.iter().find(|reference| reference.is_entangled) {
        let place = file_and_line(view, &entangled.location);
        return Err(format!(
            "at {place} a macro or header builds `{old}`, or uses it for something else too"
        ));
    }
    let (known, unknown): (Vec<Reference>, Vec<Reference>) =
        found.into_iter().partition(Reference::is_known);
    let edits = under_one_name(view, known);
    if let Some(unsure) = edits.iter().find(|edit| has_unsure_column(view, edit)) {
        let place = file_and_line(view, unsure);
        return Err(format!(
            "{place} is not UTF-8, so its columns are not known: open the file, or save it as UTF-8"
        ));
    }
    Trial::new(view, &subject.sought, new, &edits).run()?;

    let mut warnings = Vec::from_iter(warning_about(view, old, &unknown));
    if !subject.sought.is_private {
        warnings.extend(warning_about_cpp(view, old, &edits));
    }
    Ok(Renaming { edits, warnings })
}

/// A file is edited under one of its links only, and that is the one that the editor shows, if it shows any.
fn under_one_name(view: View<'_>, references: Vec<Reference>) -> Vec<Location> {
    let project = view.project;
    let shown = |file: &LexedFile| -> Option<Arc<LexedFile>> {
        if file.real_path() == view.analysis.file.real_path() {
            return Some(view.analysis.file.clone());
        }
        project
            .names_of(&file.path)
            .iter()
            .find_map(|name| project.files.open_file(name))
    };
    let mut edits: Vec<Location> = references.into_iter().map(|known| known.location).collect();
    for of_file in edits.chunk_by_mut(|one, next| one.file.real_path() == next.file.real_path()) {
        let first = of_file[0].file.clone();
        let file = shown(&first)
            .filter(|shown| shown.text == first.text)
            .unwrap_or(first);
        for edit in of_file {
            edit.file = file.clone();
        }
    }
    edits
}

/// The editor may decode a closed file's bytes otherwise than we did.
fn has_unsure_column(view: View<'_>, Location { file, range }: &Location) -> bool {
    let line_start = file.line_start(file.line_of(range.start));
    let before = &file.text[line_start as usize..range.start as usize];
    view.project.files.open_file(&file.path).is_none()
        && before.contains(char::REPLACEMENT_CHARACTER)
}

fn warning_about_cpp(view: View<'_>, old: Name, edits: &[Location]) -> Option<String> {
    if edits.iter().any(|edit| edit.file.is_of_host) {
        return Some(format!(
            "`{old}` was renamed in its shaders. Its uses in the code around them are not changed."
        ));
    }
    let shared = edits.iter().find(|edit| may_be_cpp(&edit.file.path))?;
    let header = view.project.display(&shared.file.path);
    Some(format!(
        "`{old}` was renamed in {header} and in the shaders. Its uses in C++ are not changed."
    ))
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
        let mut edited = found
            .iter()
            .filter(|one| one.is_known() && one.is_in(reader.file));
        if edited.any(|reference| collides(reader, sought, reference, new)) {
            taken_in = Some(view.project.display(path));
        }
    };
    let found = search(view, subject.reader, sought, Some(&mut check));
    match taken_in {
        Some(file) => Err(format!("`{new}` is already in use in {file}")),
        None => Ok(found),
    }
}

fn warning_about(view: View<'_>, old: Name, unknown: &[Reference]) -> Option<String> {
    if unknown.is_empty() {
        return None;
    }
    let shown = unknown.iter().take(MOST_PLACES);
    let mut places: Vec<String> = shown
        .map(|one| file_and_line(view, &one.location))
        .collect();
    if unknown.len() > MOST_PLACES {
        places.push(format!("{} more", unknown.len() - MOST_PLACES));
    }
    Some(format!(
        "`{old}` was left as it is where its meaning is not known: {}",
        listed(places, "and")
    ))
}

fn file_and_line(view: View<'_>, location: &Location) -> String {
    let Location { file, range } = location;
    let line = file.line_of(range.start) + 1;
    format!("{}:{line}", view.project.display(&file.path))
}
