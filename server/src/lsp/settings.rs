//! The editor's settings. They are the only place where a program can be named.

use serde::Deserialize;
use serde_json::Value;

use crate::dialect::Language;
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
];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Compilers {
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

fn named(program: &str) -> Option<&str> {
    Some(program).filter(|program| !program.is_empty())
}

impl EditorSettings {
    /// Takes the section `shaderlens`, or an object that holds it.
    pub fn parse(value: &Value) -> Result<(EditorSettings, Layer), serde_json::Error> {
        let section = value.get("shaderlens").unwrap_or(value);
        // Lua cannot tell an empty list from an empty object.
        let is_given = |value: &&Value| {
            !value.is_null()
                && value.as_array().is_none_or(|list| !list.is_empty())
                && value.as_object().is_none_or(|map| !map.is_empty())
        };
        let given: serde_json::Map<String, Value> = section
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, value)| is_given(value) || *key == "unused" && value.is_array())
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect();
        let shared: Value = SHARED_KEYS
            .iter()
            .filter_map(|&(key, own)| Some((own, given.get(key)?.clone())))
            .collect();
        Ok((
            serde_json::from_value(given.into())?,
            serde_json::from_value(shared)?,
        ))
    }

    pub fn compiler(&self, language: Language) -> Option<&str> {
        named(if language == Language::Hlsl {
            &self.compiler.dxc
        } else {
            &self.compiler.glslang
        })
    }

    pub fn disassembler(&self) -> &str {
        named(&self.compiler.spirv_dis).unwrap_or("spirv-dis")
    }

    pub fn formatter(&self) -> &str {
        named(&self.clang_format).unwrap_or("clang-format")
    }
}
