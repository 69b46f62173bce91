//! The files that are made from the tables. `UPDATE_DOCS=1 cargo test manual` writes them.

use std::path::Path;

use serde_json::{Value, json};

use super::knowledge::{self, GLSL_OPERATIONS, HLSL_OPERATIONS};
use crate::dialect::Language;
use crate::rules;
use crate::tables::modes::MODES;
use crate::tables::objects;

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
        page += &format!(
            "\n## {}\n\n{}\n",
            rule.name,
            knowledge::rule(rule).render(true).trim_end()
        );
    }
    assert_current("docs/rules.md", &page);
}

#[test]
fn the_texture_matrix_is_current() {
    let mut page = format!(
        "# What each texture can do\n\n{NOTICE}\n\nEach column stands for its family: `Sample` also for \
         `SampleLevel`, `SampleGrad` and `SampleBias`. Hover a type for the versions and extensions it needs.\n"
    );
    for (language, operations) in [
        (Language::Hlsl, HLSL_OPERATIONS),
        (Language::Glsl, GLSL_OPERATIONS),
    ] {
        let rule = "---|".repeat(operations.len());
        page += &format!(
            "\n## {language}\n\n| Type | `{}` |\n|---|{rule}\n",
            operations.join("` | `")
        );
        for kind in objects::all(language)
            .iter()
            .filter(|kind| kind.has_texels())
        {
            let able = knowledge::abilities(kind).0;
            let cells: Vec<_> = operations
                .iter()
                .map(|name| if able.contains(name) { "yes" } else { "" })
                .collect();
            if !able.is_empty() {
                page += &format!("| `{}` | {} |\n", kind.name, cells.join(" | "));
            }
        }
    }
    assert_current("docs/textures.md", &page);
}

fn table(properties: Value) -> Value {
    json!({"type": "object", "additionalProperties": false, "properties": properties})
}

#[test]
fn the_configuration_schema_is_current() {
    let text = |description: &str| json!({"type": "string", "description": description});
    let texts =
        |about: &str| json!({"type": "array", "items": {"type": "string"}, "description": about});
    let levels = ["off", "hint", "warning", "error"];
    let rules = rules::all().iter().map(|rule| {
        (
            rule.name,
            json!({"enum": levels, "description": rule.summary()}),
        )
    });
    let modes: Vec<_> = MODES.iter().map(|row| row.name).collect();
    let mut schema = table(json!({
        "flags": {"type": ["string", "array"], "items": {"type": "string"}, "description": "DXC, glslang or glslc flags."},
        "language": {"enum": ["hlsl", "glsl"], "description": "The language, where the text does not show it."},
        "include": texts("Folders to search for includes."),
        "defines": {"type": "object", "additionalProperties": {"type": ["string", "number", "boolean"]}, "description": "Macros. `false` leaves one undefined."},
        "virtual-paths": {"type": "object", "additionalProperties": {"type": "string"}, "description": "Include prefixes, and the folders that they stand for."},
        "preludes": texts("Files that the engine puts before each shader."),
        "rules": table(rules.collect()),
        "unused": {"type": "array", "items": {"enum": modes}, "description": "The modes whose unused variables are reported."},
        "floor": table(json!({
            "shader-model": text("The highest shader model that a shader may need, such as \"6.5\"."),
            "vulkan": text("The highest Vulkan version that a shader may need, such as \"1.2\"."),
            "allow": texts("SPIR-V capabilities that the weakest device has."),
            "deny": texts("SPIR-V capabilities that it lacks."),
            "profile": text("A Vulkan Profiles JSON file."),
            "profile-name": text("Which of the file's profiles, if it has several."),
        })),
        "variant": text("The variant that applies unless another is picked."),
        "variants": {"type": "object", "additionalProperties": {"$ref": "#"}, "description": "Named sets of these same keys."},
        "overrides": {"type": "array", "items": {"$ref": "#"}, "description": "These same keys, for some files."},
        "files": texts("In an override, the globs that it is for."),
    }));
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("shaderlens.toml");
    // The reader names every key that it takes when it meets one that it does not.
    let refusal = toml::from_str::<crate::project::Layer>("nothing = 1")
        .unwrap_err()
        .message()
        .to_owned();
    let mut keys: Vec<_> = refusal.split('`').skip(3).step_by(2).collect();
    keys.sort_unstable();
    let mut described: Vec<_> = schema["properties"].as_object().unwrap().keys().collect();
    described.sort_unstable();
    assert_eq!(keys, described);
    assert_current(
        "server/data/shaderlens.schema.json",
        &format!("{schema:#}\n"),
    );
}
