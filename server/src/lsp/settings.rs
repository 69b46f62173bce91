//! The editor's settings. They are the only place where a program can be named.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::dialect::Compiler;
use crate::ide::hints::HintSettings;
use crate::project::Layer;

/// The settings that `shaderlens.toml` has too, with their names there.
const SHARED_KEYS: &[(&str, &str)] = &[
    ("flags", "flags"),
    ("include", "include"),
    ("defines", "defines"),
    ("virtualPaths", "virtual-paths"),
    ("preludes", "preludes"),
    ("rules", "rules"),
    ("unused", "unused"),
    ("embedded", "embedded"),
];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Compilers {
    dxc: String,
    glslang: String,
    spirv_dis: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EditorSettings {
    pub inlay_hints: HintSettings,
    pub code_lens: Option<bool>,
    compiler: Compilers,
    clang_format: String,
}

pub(super) struct Parsed {
    pub own: EditorSettings,
    /// What `shaderlens.toml` could say too.
    pub shared: Layer,
}

pub(super) struct CompilerSetting<'a> {
    /// Its name under `compiler`.
    pub key: &'static str,
    pub program: Option<&'a str>,
}

/// Takes the section `shaderlens`, or an object that holds it.
pub(super) fn parse(value: &Value) -> Result<Parsed, serde_json::Error> {
    let section = value.get("shaderlens").unwrap_or(value);
    let mut given = section.as_object().cloned().unwrap_or_default();
    given.retain(|key, value| is_given(key, value));
    let mut shared = Map::new();
    for &(key, name_in_toml) in SHARED_KEYS {
        if let Some(value) = given.remove(key) {
            shared.insert(name_in_toml.into(), value);
        }
    }
    Ok(Parsed {
        own: serde_json::from_value(given.into())?,
        shared: serde_json::from_value(shared.into())?,
    })
}

/// Lua cannot tell an empty list from an empty object, so both count only where emptiness means something.
fn is_given(key: &str, value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Array(list) => !list.is_empty() || key == "unused",
        Value::Object(map) => !map.is_empty(),
        _ => true,
    }
}

fn named(program: &str) -> Option<&str> {
    (!program.is_empty()).then_some(program)
}

impl EditorSettings {
    pub fn compiler(&self, compiler: Compiler) -> CompilerSetting<'_> {
        match compiler {
            Compiler::Dxc => CompilerSetting {
                key: "dxc",
                program: named(&self.compiler.dxc),
            },
            Compiler::Glslang | Compiler::Glslc => CompilerSetting {
                key: "glslang",
                program: named(&self.compiler.glslang),
            },
        }
    }

    pub fn disassembler(&self) -> &str {
        named(&self.compiler.spirv_dis).unwrap_or("spirv-dis")
    }

    pub fn formatter(&self) -> &str {
        named(&self.clang_format).unwrap_or("clang-format")
    }
}
