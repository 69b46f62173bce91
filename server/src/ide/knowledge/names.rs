//! Builtin variables, semantics, keywords and extensions.

use super::phrases::{capabilities, counterpart, labelled, latest_capabilities, needs, ticked};
use super::spirv::built_in;
use crate::dialect::{Language, Version};
use crate::ide::doc::Doc;
use crate::rules::interface::semantic::places;
use crate::rules::listed;
use crate::sema::Bindings;
use crate::tables::extensions::Extension;
use crate::tables::semantics::{self, Semantic, SemanticRow};
use crate::tables::signature::{Pattern, TypePattern};
use crate::tables::spirv::{self, Kind};
use crate::tables::variables::{BuiltinVariable, Declaration, Direction, VariableRow};
use crate::tables::words::Word;

pub fn variable(
    entry: &'static BuiltinVariable,
    row: &'static VariableRow,
    version: Version,
) -> Doc {
    Doc::code(entry.language, declaration(entry, row))
        .text(entry.summary)
        .facts([built_in(row.built_in)])
        .facts([
            capabilities(row.capabilities.at(version), version),
            needs(&row.gate, entry.language),
            counterpart(entry),
        ])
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
pub fn semantic(entry: &'static Semantic, here: Option<&'static SemanticRow>) -> Doc {
    let rows = match here {
        Some(row) => vec![row],
        None => row_of_each_built_in(entry),
    };
    let shader_model = entry.rows().iter().find_map(|row| row.gate.shader_model);
    let mut doc = Doc::code(entry.language, entry.name.as_str()).text(entry.summary);
    if semantics::is_system_value(&entry.name) {
        doc = doc.text(places(entry).replacen("it", "It", 1) + ".");
    }
    doc.facts(rows.iter().map(|row| built_in(row.built_in)))
        .facts([
            rows.first()
                .and_then(|row| latest_capabilities(row.capabilities)),
            shader_model.map(|model| format!("Needs shader model {model}")),
            counterpart(entry),
        ])
}

fn row_of_each_built_in(entry: &'static Semantic) -> Vec<&'static SemanticRow> {
    let mut rows: Vec<&SemanticRow> = entry.rows().iter().collect();
    rows.retain(|row| !row.built_in.is_empty());
    rows.sort_by_key(|row| row.built_in);
    rows.dedup_by_key(|row| row.built_in);
    rows
}

pub fn word(word: &'static Word) -> Doc {
    let row = &word.rows()[0];
    Doc::code(word.language, word.name.as_str())
        .text(word.summary)
        .facts([
            latest_capabilities(row.capabilities),
            needs(&row.gate, word.language),
            counterpart(word),
        ])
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
        .facts([
            labelled("SPIR-V:", ticked(&in_spirv, "and")),
            labelled("Vulkan:", listed(in_vulkan, "or")),
        ])
        .facts([labelled("Also enables", ticked(implied, "and"))])
}
