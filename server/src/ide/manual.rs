//! The files that are made from the tables. `UPDATE_DOCS=1 cargo test manual` writes them.

use std::path::Path;

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::Value;

use super::knowledge;
use crate::dialect::Language;
use crate::project::Layer;
use crate::rules;
use crate::tables::{builtins, objects};

const NOTICE: &str = "<!-- Made from the tables by `UPDATE_DOCS=1 cargo test manual`. -->";

fn assert_current(path: &str, wanted: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&file, wanted).unwrap();
    }
    let stored = std::fs::read_to_string(file).unwrap().replace("\r\n", "\n");
    assert!(
        stored == wanted,
        "{path} is out of date: run `UPDATE_DOCS=1 cargo test manual`"
    );
}

#[test]
fn the_rule_list_is_current() {
    let mut page = format!(
        "# Rules\n\n{NOTICE}\n\n`shaderlens explain RULE` prints an entry. \
         [Configuration](configuration.md#rules) says how to change a rule's level or silence it.\n"
    );
    for rule in rules::all().iter() {
        let entry = knowledge::rule(rule).markdown();
        page += &format!("\n## {}\n\n{}\n", rule.name, entry.trim_end());
    }
    assert_current("docs/rules.md", &page);
}

#[test]
fn the_texture_matrix_is_current() {
    let mut page = format!(
        "# What each texture can do\n\n{NOTICE}\n\nEach column stands for its family: `Sample` also for \
         `SampleLevel`, `SampleGrad` and `SampleBias`. Hover a type for the versions and extensions it needs.\n"
    );
    for language in Language::BOTH {
        page += &format!("\n## {language}\n\n{}", texture_matrix(language));
    }
    assert_current("docs/textures.md", &page);
}

fn texture_matrix(language: Language) -> String {
    let operations: Vec<&str> = builtins::families(language)
        .map(|operation| operation.name.as_str())
        .collect();
    let mut table = format!("| Type | `{}` |\n", operations.join("` | `"));
    table += &format!("|---|{}\n", "---|".repeat(operations.len()));
    for kind in objects::all(language) {
        let can = knowledge::abilities(kind).can;
        if !kind.has_texels() || can.is_empty() {
            continue;
        }
        let cells: Vec<&str> = operations
            .iter()
            .map(|name| if can.contains(name) { "yes" } else { "" })
            .collect();
        table += &format!("| `{}` | {} |\n", kind.name, cells.join(" | "));
    }
    table
}

/// TOML has no null: a key that is `None` is left out.
fn forbid_null(schema: &mut Schema) {
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.retain(|name| name != "null");
    }
    if let Some(Value::Array(values)) = schema.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
}

/// An editor would show `[]` or `null` as if the user had to know it.
fn drop_default(schema: &mut Schema) {
    schema.remove("default");
}

#[test]
fn the_configuration_schema_is_current() {
    // Draft 7 is what the TOML extensions read.
    let generator = SchemaSettings::draft07()
        .with(|settings| settings.inline_subschemas = true)
        .with_transform(RecursiveTransform(forbid_null))
        .with_transform(RecursiveTransform(drop_default))
        .into_generator();
    let schema = generator.into_root_schema_for::<Layer>().to_value();
    assert_current(
        "server/data/shaderlens.schema.json",
        &format!("{schema:#}\n"),
    );
}
