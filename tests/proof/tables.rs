//! The tables are well formed, and name only what SPIR-V has.

use std::collections::BTreeSet;

use super::{assert_none, in_repository};
use crate::dialect::{Capabilities, Language, STAGES, Version};
use crate::tables::builtins::{self, Builtin};
use crate::tables::modes::MODES;
use crate::tables::numeric::SCALARS;
use crate::tables::signature::{Pattern, Signature};
use crate::tables::spirv::{self, Kind};
use crate::tables::{extensions, objects, semantics, variables, words};

const LANGUAGES: [Language; 2] = [Language::Hlsl, Language::Glsl];

/// A language's functions, and in HLSL its methods too.
pub fn builtins_of(language: Language) -> impl Iterator<Item = &'static Builtin> {
    let methods = builtins::methods()
        .iter()
        .filter(move |_| language == Language::Hlsl);
    builtins::functions(language).iter().chain(methods)
}

fn signatures() -> impl Iterator<Item = &'static Signature> {
    LANGUAGES
        .into_iter()
        .flat_map(builtins_of)
        .flat_map(|builtin| builtin.rows())
}

#[track_caller]
fn assert_resolve<'a>(kind: Kind, names: impl IntoIterator<Item = &'a str>) {
    let names: BTreeSet<&str> = names.into_iter().filter(|name| !name.is_empty()).collect();
    assert!(!names.is_empty());
    let unknown = names
        .into_iter()
        .filter(|name| spirv::find(kind, name).is_none());
    assert_none(
        &unknown
            .map(|name| format!("no {} {name}", kind.noun()))
            .collect::<Vec<_>>(),
    );
}

#[test]
fn every_builtin_has_a_sentence_and_rows_whose_types_exist() {
    let mut wrong = Vec::new();
    for builtin in LANGUAGES.into_iter().flat_map(builtins_of) {
        if builtin.summary.is_empty() || builtin.rows().is_empty() {
            wrong.push(format!("{} lacks a sentence or a row", builtin.name));
        }
        for row in builtin.rows() {
            for ty in row
                .parameters
                .iter()
                .map(|parameter| parameter.ty)
                .chain([row.result])
            {
                match ty.pattern {
                    Pattern::Struct(name)
                        if variables::table(builtin.language).get(name).is_none() =>
                    {
                        wrong.push(format!("{} names the unknown type {name}", builtin.name));
                    }
                    _ => {}
                }
            }
            if row.object.is_some()
                && !objects::all(builtin.language)
                    .iter()
                    .any(|kind| row.admits(kind))
            {
                wrong.push(format!("a row of {} admits no object", builtin.name));
            }
        }
    }
    assert_none(&wrong);
}

#[test]
fn every_row_parses_and_its_capabilities_resolve() {
    let mut columns: Vec<Capabilities> = signatures().map(|row| row.capabilities).collect();
    for language in LANGUAGES {
        columns.extend(objects::all(language).iter().map(|kind| kind.capabilities));
        columns.extend(
            variables::table(language)
                .iter()
                .flat_map(|entry| entry.rows())
                .map(|row| row.capabilities),
        );
        columns.extend(
            words::table(language)
                .iter()
                .flat_map(|entry| entry.rows())
                .map(|row| row.capabilities),
        );
    }
    columns.extend(
        semantics::table()
            .iter()
            .flat_map(|entry| entry.rows())
            .map(|row| row.capabilities),
    );
    columns.extend(
        extensions::table()
            .iter()
            .flat_map(|entry| entry.rows())
            .map(|row| row.capabilities),
    );
    let named = columns
        .into_iter()
        .flat_map(|column| column.at(Version(1, 0)).chain(column.at(Version(1, 6))));
    let of_types = SCALARS.iter().map(|row| row.capability);
    assert_resolve(
        Kind::Capability,
        named
            .chain(of_types)
            .chain(STAGES.iter().map(|row| row.capability)),
    );
}

#[test]
fn every_instruction_resolves() {
    // Image instructions are written in a base form, and other extended sets are not in the table.
    let is_exempt =
        |name: &&str| ["OpImageSample", "OpImageSampleProj", "OpExtInst", "-"].contains(name);
    let steps = signatures()
        .flat_map(|row| row.lowering.split(" + "))
        .flat_map(|step| step.split("/ "));
    let names = steps
        .filter_map(|step| step.split(' ').next())
        .flat_map(|choices| choices.split('/'));
    let (core, extended): (Vec<&str>, Vec<&str>) = names
        .filter(|name| !is_exempt(name))
        .partition(|name| name.starts_with("Op"));
    assert_resolve(Kind::ExtendedInstruction, extended);
    assert_resolve(Kind::Opcode, core);
}

#[test]
fn every_built_in_resolves() {
    let rows = LANGUAGES
        .into_iter()
        .flat_map(|language| variables::table(language).iter());
    let of_variables = rows.flat_map(|entry| entry.rows()).map(|row| row.built_in);
    let of_semantics = semantics::table()
        .iter()
        .flat_map(|entry| entry.rows())
        .map(|row| row.built_in);
    let of_calls =
        signatures().filter_map(|row| row.lowering.split_once("BuiltIn ")?.1.split(' ').next());
    assert_resolve(
        Kind::BuiltIn,
        of_variables.chain(of_semantics).chain(of_calls),
    );
}

#[test]
fn every_extension_and_storage_class_resolves() {
    assert_resolve(
        Kind::StorageClass,
        MODES.iter().map(|row| row.storage_class),
    );
    assert_resolve(
        Kind::Extension,
        extensions::table()
            .iter()
            .flat_map(|entry| entry.counterpart.split(' ')),
    );
}

#[test]
fn the_docs_count_the_documented_rows() {
    let docs = std::fs::read_to_string(in_repository("docs/tables.md")).unwrap();
    let line = |(name, language): (&str, Language)| {
        let rows: Vec<&Signature> = builtins_of(language)
            .flat_map(|builtin| builtin.rows())
            .collect();
        let documented = rows.iter().filter(|row| row.gate.documented).count();
        format!(
            "| {name} | {} | {} | {documented} |",
            rows.len(),
            rows.len() - documented
        )
    };
    let lines = [
        ("GLSL functions", Language::Glsl),
        ("HLSL functions and methods", Language::Hlsl),
    ]
    .map(line);
    assert!(
        lines.iter().all(|line| docs.contains(line)),
        "docs/tables.md should have:\n{}",
        lines.join("\n")
    );
}
