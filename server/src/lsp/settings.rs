//! The editor's settings. They are the only place where a program can be named.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::dialect::Compiler;
use crate::ide::hints::HintSettings;
use crate::project::Layer;

pub(super) const SECTION: &str = "shaderlens";

/// Those of `EditorSettings`.
const OWN_KEYS: &[&str] = &["inlayHints", "codeLens", "compiler", "clangFormat"];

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

/// Whether the value says anything about us. A client may also send nothing, or the settings of others.
pub(super) fn is_ours(value: &Value) -> bool {
    let mut keys = OWN_KEYS
        .iter()
        .chain(SHARED_KEYS.iter().map(|(key, _)| key));
    value.get(SECTION).is_some_and(|section| !section.is_null())
        || keys.any(|key| value.get(key).is_some())
}

/// Takes the section, or an object that holds it.
pub(super) fn section_of(value: &Value) -> Value {
    let section = value.get(SECTION).unwrap_or(value);
    let mut given = section.as_object().cloned().unwrap_or_default();
    given.retain(|key, value| is_given(key, value) && key != "picks");
    given.into()
}

pub(super) fn parse(mut section: Value) -> Result<Parsed, serde_json::Error> {
    let mut shared = Map::new();
    for &(key, name_in_toml) in SHARED_KEYS {
        if let Some(value) = section.get_mut(key).map(Value::take) {
            shared.insert(name_in_toml.into(), value);
        }
    }
    Ok(Parsed {
        own: serde_json::from_value(section)?,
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
