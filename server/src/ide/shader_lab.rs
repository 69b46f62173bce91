//! Editing ShaderLab: its words, and the properties that it shares with its programs.

use std::ops::Range;
use std::sync::Arc;

use super::doc::{Doc, Link};
use super::meaning::Reader;
use super::rename::Renaming;
use super::{Location, View};
use crate::dialect::Language;
use crate::hosts::shader_lab::{Lab, Property, derived_names, is_shader_lab};
use crate::preprocess::{Kind, LexedFile};
use crate::sema::{Symbol, VariableKind};
use crate::source::{FileId, Name, is_identifier};
use crate::tables::states::{SHADER_LAB, StateWord};

const PAGE: &str = "https://docs.unity3d.com/Manual/SL-Reference.html";

fn lab_of(view: View<'_>) -> Option<Lab> {
    let file = &view.analysis.file;
    is_shader_lab(file).then(|| Lab::of(&file.text, &file.tokens))
}

pub(super) fn describe(word: &StateWord) -> Doc {
    let values = word
        .values
        .filter(|_| *word.count.end() > 0)
        .map(|class| format!("It takes {}.", SHADER_LAB.in_words(class)));
    Doc::code(Language::Hlsl, word.name)
        .text(word.summary)
        .text(values.unwrap_or_default())
        .links([Link::new("ShaderLab reference", PAGE)])
}

/// Outside the programs.
pub(super) fn hover(view: View<'_>, offset: u32) -> Option<(Range<u32>, Doc)> {
    let words = lab_of(view)?.words;
    if let Some((span, word)) = words
        .into_iter()
        .find(|(span, _)| span.touches(FileId::ROOT, offset))
    {
        return Some((span.start..span.end, describe(word)));
    }
    let (range, property) = property_at(view, offset)?;
    Some((
        range,
        Doc::code(
            Language::Hlsl,
            &view.analysis.file.text[property.declaration.range()],
        )
        .text(property.ty.summary),
    ))
}

pub(super) enum Expected {
    Words(Vec<&'static StateWord>),
    /// In square brackets.
    Properties(Vec<Property>),
}

/// What may be written from this offset on, outside the programs.
pub(super) fn expected_at(view: View<'_>, start: u32) -> Option<Expected> {
    let file = &view.analysis.file;
    let whole = lab_of(view)?;
    let above = file.tokens_in(0..start as usize);
    let follows_properties = whole
        .properties
        .last()
        .is_some_and(|last| last.declaration.end < start);
    if follows_properties && above.last()?.kind == Kind::OpenBracket {
        return Some(Expected::Properties(whole.properties));
    }
    let classes = Lab::of(&file.text, above).expected;
    Some(Expected::Words(
        classes
            .into_iter()
            .flat_map(|class| SHADER_LAB.of_class(class))
            .collect(),
    ))
}

/// The word at a cursor, if it names a property: where that is declared, in square brackets, or as its variable.
fn property_at(view: View<'_>, offset: u32) -> Option<(Range<u32>, Property)> {
    let file = &view.analysis.file;
    let token = &file.tokens[file.token_at(offset)?];
    let property = lab_of(view)?
        .properties
        .into_iter()
        .find(|property| property.name == token.name)?;
    let is_other_variable =
        Reader::at(view, offset).is_some_and(|reader| match reader.symbol_at(offset) {
            Some(Symbol::Variable(id)) => matches!(
                reader.model[id].kind,
                VariableKind::Local | VariableKind::Parameter
            ),
            _ => false,
        });
    (!is_other_variable).then_some((token.start..token.end, property))
}

pub(super) fn property_range(view: View<'_>, offset: u32) -> Option<Range<u32>> {
    property_at(view, offset).map(|(range, _)| range)
}

/// From a property to its variable, and from the variable's declaration or from square brackets to the property.
pub(super) fn definition(view: View<'_>, offset: u32) -> Option<Location> {
    let (range, property) = property_at(view, offset)?;
    let variable_in = |unit| Location::of(unit, property.variable_in(unit)?.span);
    if range.start == property.span.start {
        return view.analysis.units().find_map(variable_in);
    }
    let is_use = view
        .unit_at(offset)
        .and_then(variable_in)
        .is_some_and(|declared| declared.range != range);
    (!is_use)
        .then(|| Location::in_file(&view.analysis.file, property.span.start..property.span.end))
}

/// The file, and the headers that its programs read.
fn files_of(view: View<'_>) -> Vec<&Arc<LexedFile>> {
    let mut files = vec![&view.analysis.file];
    for (id, header) in view.analysis.units().flat_map(|unit| unit.files_with_ids()) {
        if id != FileId::ROOT && files.iter().all(|known| known.path != header.path) {
            files.push(header);
        }
    }
    files
}

/// Each place of the name, also inside the names that Unity derives from it.
fn places_in(file: &Arc<LexedFile>, name: Name) -> Vec<Location> {
    let derived: Vec<Name> = derived_names(&name).collect();
    let mut places = Vec::new();
    for token in file
        .tokens
        .iter()
        .filter(|token| derived.contains(&token.name))
    {
        let start = token.start + token.name.find(name.as_str()).unwrap_or(0) as u32;
        places.push(Location::in_file(file, start..start + name.len() as u32));
    }
    places
}

pub(super) fn references(view: View<'_>, offset: u32) -> Option<Vec<Location>> {
    let (_, property) = property_at(view, offset)?;
    let own = files_of(view)
        .into_iter()
        .filter(|file| !file.is_built_in());
    Some(
        own.flat_map(|file| places_in(file, property.name))
            .collect(),
    )
}

/// `None` if the cursor is on no property. Every word of that spelling is renamed, so none changes its meaning.
pub(super) fn rename(
    view: View<'_>,
    offset: u32,
    new_name: &str,
) -> Option<Result<Renaming, String>> {
    let (_, Property { name, .. }) = property_at(view, offset)?;
    let warnings = vec![format!(
        "materials and scripts still know the property as `{name}`"
    )];
    let edits = references(view, offset)?;
    Some(obstacle(view, name, new_name).map_or(Ok(Renaming { edits, warnings }), Err))
}

fn obstacle(view: View<'_>, old: Name, new: &str) -> Option<String> {
    let is_builtin = view
        .analysis
        .units()
        .any(|unit| super::rename::is_reserved(Name::new(new), unit.language()));
    if !is_identifier(new) || is_builtin {
        return Some(format!("`{new}` cannot be the name of a property"));
    }
    let project = view.project;
    project.wait_for_index(view.is_cancelled);
    if view
        .analysis
        .units()
        .any(|unit| unit.preprocessor().lacks_an_include())
    {
        return Some(format!("a header that is missing may use `{old}`"));
    }
    for file in files_of(view) {
        let shown = project.display(&file.path);
        if old != new && derived_names(new).any(|taken| file.has_word(taken)) {
            return Some(format!("`{new}` is already in use in {shown}"));
        }
        let is_header = file.path != view.analysis.file.path;
        let is_own = || {
            project.is_in_workspace(&file.path)
                && project
                    .contexts(&file.path)
                    .all(|shader| shader.path == view.analysis.file.path)
        };
        if is_header && !places_in(file, old).is_empty() && !is_own() {
            return Some(format!(
                "{shown} uses `{old}` too, and other shaders share that header"
            ));
        }
        if !file.is_built_in()
            && let Some(pasted) = pasted_name(file, old)
        {
            return Some(format!(
                "a macro in {shown} may build `{pasted}` from `{old}`"
            ));
        }
    }
    None
}

/// A name that starts with the property's, and whose end some `##` adds.
fn pasted_name(file: &LexedFile, old: Name) -> Option<Name> {
    let endings = file
        .tokens
        .windows(2)
        .filter(|pair| pair[0].kind == Kind::Paste && pair[1].kind == Kind::Word);
    let mut built = endings.map(|pair| Name::new(&format!("{old}{}", pair[1].name)));
    built.find(|&name| file.has_word(name) && !derived_names(&old).any(|known| known == name))
}
