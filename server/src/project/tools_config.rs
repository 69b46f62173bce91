//! HLSL Tools' `shadertoolsconfig.json`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;

use super::config::{Flags, FlagsText, Layer, MacroName, MacroValue, Misread};
use crate::project::config::Reading;
use crate::source::{Encoding, Position, SourceFile};

pub const TOOLS_CONFIG_NAME: &str = "shadertoolsconfig.json";

/// HLSL Tools defines it for every shader.
const EDITOR_MACRO: &str = "__INTELLISENSE__";

/// Any value may be `null`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct ToolsConfig {
    root: Option<bool>,
    #[serde(rename = "hlsl.preprocessorDefinitions")]
    defines: Option<BTreeMap<MacroName, Value>>,
    #[serde(rename = "hlsl.additionalIncludeDirectories")]
    include: Option<Vec<Option<String>>>,
    #[serde(rename = "hlsl.virtualDirectoryMappings")]
    virtual_paths: Option<BTreeMap<String, Option<String>>>,
    #[serde(rename = "hlsl.targetProfile")]
    profile: Option<String>,
    #[serde(rename = "hlsl.entryPoint")]
    entry: Option<String>,
    #[serde(rename = "hlsl.languageVersion")]
    version: Option<Value>,
    #[serde(rename = "hlsl.additionalArguments")]
    arguments: Option<Vec<Option<String>>>,
}

pub(super) fn plain_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

fn with_forward_slashes(path: &str) -> String {
    path.replace('\\', "/")
}

/// With whether it is the root, so that files of the same name further up do not apply.
pub(super) fn read(file: &SourceFile) -> (Reading, bool) {
    let mut reading = Reading::default();
    let config: ToolsConfig = match json5::from_str(&file.text) {
        Ok(config) => config,
        Err(error) => {
            reading.errors.push(misread(file, error));
            reading.is_damaged = true;
            return (reading, true);
        }
    };
    reading.layer = config.layer();
    match config.flags() {
        Ok(flags) => reading.layer.flags = flags,
        Err(error) => reading.errors.push(error),
    }
    (reading, config.root == Some(true))
}

fn misread(file: &SourceFile, error: json5::Error) -> Misread {
    let json5::Error::Message { msg, location } = error;
    let position = location.map_or(Position::default(), |at| Position {
        line: at.line as u32 - 1,
        column: at.column as u32 - 1,
    });
    let start = file.offset(position, Encoding::Characters) as usize;
    // The lines before the last draw the place.
    let last_line = msg.lines().last().unwrap_or("");
    Misread {
        range: start..start,
        message: last_line.trim_start_matches([' ', '=']).into(),
    }
}

impl ToolsConfig {
    fn layer(&self) -> Layer {
        let mut layer = Layer::default();
        layer
            .defines
            .insert(MacroName(EDITOR_MACRO.into()), MacroValue::Integer(1));
        for folder in self.include.iter().flatten().flatten() {
            layer.include.push(with_forward_slashes(folder).into());
        }
        for (name, value) in self.defines.iter().flatten() {
            let value = MacroValue::Text(plain_text(value));
            layer.defines.insert(name.clone(), value);
        }
        for (prefix, folder) in self.virtual_paths.iter().flatten() {
            let Some(folder) = folder else {
                continue;
            };
            let folder = PathBuf::from(with_forward_slashes(folder));
            layer
                .virtual_paths
                .insert(with_forward_slashes(prefix), folder);
        }
        layer
    }

    fn flags(&self) -> Result<Flags, Misread> {
        let stated = [
            ("-T", self.profile.clone()),
            ("-E", self.entry.clone()),
            ("-HV", self.version.as_ref().map(plain_text)),
        ];
        let mut words = Vec::new();
        for (flag, value) in stated {
            if let Some(value) = value
                && !value.is_empty()
            {
                words.extend([flag.into(), value]);
            }
        }
        words.extend(self.arguments.iter().flatten().flatten().cloned());
        Flags::try_from(FlagsText::Words(words)).map_err(|message| Misread {
            range: 0..0,
            message,
        })
    }
}
