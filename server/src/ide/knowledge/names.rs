//! Builtin variables, semantics, keywords and extensions.

use super::links::{SEMANTICS, page};
use super::phrases::{
    capabilities, counterpart, in_order_of, labelled, latest_capabilities, needs, ticked,
};
use super::spirv::built_in;
use super::users::brought_by;
use crate::dialect::{Dialect, Gate, Language, Stage};
use crate::ide::doc::{Doc, Link};
use crate::rules::interface::semantic::places;
use crate::rules::listed;
use crate::sema::Bindings;
use crate::source::Name;
use crate::tables::extensions::Extension;
use crate::tables::semantics::{self, Semantic, SemanticRow};
use crate::tables::signature::{Pattern, TypePattern};
use crate::tables::spirv::{self, Kind};
use crate::tables::variables;
use crate::tables::variables::{BuiltinVariable, Declaration, Direction, VariableRow};
use crate::tables::words::Word;

pub fn variable(
    entry: &'static BuiltinVariable,
    row: &'static VariableRow,
    dialect: &Dialect,
) -> Doc {
    let version = dialect.target.spirv_version();
    let in_other = match semantic_for(row, dialect.target.assumed_stage()) {
        Some(semantic) => Some(format!("{}: `{}`", semantic.language, semantic.name)),
        None => counterpart(entry),
    };
    let of_language = Doc::default().facts([needs(&row.gate, entry.language), in_other]);
    let of_spirv = Doc::default().facts([
        built_in(row.built_in),
        capabilities(row.capabilities.at(version), version),
    ]);
    Doc::code(entry.language, declaration(entry, row))
        .text(entry.summary)
        .then(in_order_of(dialect, of_language, of_spirv))
        .links(page(entry, &row.gate))
}

/// The system value that is this variable in this stage.
fn semantic_for(variable: &VariableRow, stage: Option<Stage>) -> Option<&'static Semantic> {
    let is_output = variable.direction()? != Direction::In;
    semantics::table().iter().find(|semantic| {
        let row = stage.and_then(|stage| semantic.row_for(stage, is_output));
        semantics::is_system_value(&semantic.name)
            && row.is_some_and(|row| !row.built_in.is_empty() && row.built_in == variable.built_in)
    })
}

/// The variable of GLSL that is the same `BuiltIn` in the same place: the one that the table names, or else the most usual.
fn variable_for(semantic: &Semantic, row: &SemanticRow) -> Option<Name> {
    let is_same = |other: &&VariableRow| {
        let shares_stage = other
            .gate
            .stages(None)
            .iter()
            .any(|stage| row.gate.stages(None).contains(stage));
        !row.built_in.is_empty()
            && other.built_in == row.built_in
            && shares_stage
            && (other.direction() == Some(Direction::In)) != row.output
    };
    let table = variables::table(semantic.language.other());
    let fitting = table
        .iter()
        .filter_map(|entry| Some((entry.name, entry.rows().iter().find(is_same)?)));
    let rank = |(name, other): &(Name, &VariableRow)| {
        (
            *name != semantic.counterpart,
            other.gate.opengl_only,
            other.gate.extensions.len(),
        )
    };
    fitting.min_by_key(rank).map(|(name, _)| name)
}

/// As a shader would write it.
fn declaration(entry: &BuiltinVariable, row: &VariableRow) -> String {
    match &row.declaration {
        Declaration::Variable(direction, ty) => {
            let variable = declare(*ty, &entry.name, entry.language);
            match direction {
                Direction::In => format!("in {variable}"),
                Direction::Out => format!("out {variable}"),
                Direction::Member | Direction::Uniform => variable,
                Direction::Constant(None) => format!("const {variable}"),
                Direction::Constant(Some(value)) => format!("const {variable} = {value}"),
            }
        }
        Declaration::Struct(fields) => {
            let fields: String = fields
                .iter()
                .map(|(name, ty)| declare(*ty, name, entry.language) + "; ")
                .collect();
            format!("struct {} {{ {fields}}}", entry.name)
        }
    }
}

fn declare(ty: TypePattern, name: &str, language: Language) -> String {
    match ty.pattern {
        Pattern::Struct(record) if ty.array.is_some() => format!("{record} {name}[]"),
        Pattern::Struct(record) => format!("{record} {name}"),
        Pattern::Any => name.into(),
        _ => Bindings::default().resolve(ty).declare(name, language),
    }
}

/// `here` is the row for the place where it stands, if that is known.
pub fn semantic(
    entry: &'static Semantic,
    here: Option<&'static SemanticRow>,
    dialect: &Dialect,
) -> Doc {
    let rows = match here {
        Some(row) => vec![row],
        None => row_of_each_built_in(entry),
    };
    let mut doc = Doc::code(entry.language, entry.name.as_str()).text(entry.summary);
    if semantics::is_system_value(&entry.name) {
        doc = doc.text(places(entry).replacen("it", "It", 1) + ".");
    }

    let shader_model = entry.rows().iter().find_map(|row| row.gate.shader_model);
    let in_other = ticked(rows.iter().filter_map(|row| variable_for(entry, row)), "or");
    let of_language = Doc::default().facts([
        shader_model.map(|model| format!("Needs shader model {model}")),
        labelled(&format!("{}:", entry.language.other()), in_other).or_else(|| counterpart(entry)),
    ]);
    let needed = rows
        .first()
        .and_then(|row| latest_capabilities(row.capabilities));
    let of_spirv = Doc::default().facts(
        rows.iter()
            .map(|row| built_in(row.built_in))
            .chain([needed]),
    );
    let link =
        page(entry, &Gate::default()).unwrap_or_else(|| Link::new("HLSL semantics", SEMANTICS));
    doc.then(in_order_of(dialect, of_language, of_spirv))
        .links([link])
}

fn row_of_each_built_in(entry: &'static Semantic) -> Vec<&'static SemanticRow> {
    let mut rows: Vec<&SemanticRow> = entry.rows().iter().collect();
    rows.retain(|row| !row.built_in.is_empty());
    // GLSL has a variable for an output where an input is only the member of a block.
    rows.sort_by_key(|row| (row.built_in, !row.output));
    rows.dedup_by_key(|row| row.built_in);
    rows
}

pub fn word(word: &'static Word) -> Doc {
    let row = &word.rows()[0];
    Doc::code(word.language, word.name.as_str())
        .text(word.summary)
        .facts([
            needs(&row.gate, word.language),
            counterpart(word),
            latest_capabilities(row.capabilities),
        ])
        .links(page(word, &row.gate))
}

pub fn extension(extension: &'static Extension) -> Doc {
    let in_spirv: Vec<&str> = extension.counterpart.split_whitespace().collect();
    let in_vulkan = in_spirv
        .iter()
        .filter_map(|name| spirv::find(Kind::Extension, name))
        .flat_map(|known| known.vulkan());
    let implied = extension.rows().iter().flat_map(|row| &row.implied);
    Doc::code(extension.language, format!("#extension {}", extension.name))
        .text(extension.summary)
        .facts([brought_by(extension.name, extension.language)])
        .facts([
            labelled("SPIR-V:", ticked(&in_spirv, "and")),
            labelled("Vulkan:", listed(in_vulkan, "or")),
        ])
        .facts([labelled("Also enables", ticked(implied, "and"))])
        .links(page(extension, &Gate::default()))
}
