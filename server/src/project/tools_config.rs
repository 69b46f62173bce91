//! HLSL Tools' `shadertoolsconfig.json`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::config::{Flags, FlagsText, Layer, MacroName, MacroValue, Misread};
use super::config_files::Contents;
use crate::source::{Encoding, Position, SourceFile};

pub const TOOLS_CONFIG_NAME: &str = "shadertoolsconfig.json";

#[derive(Default, Deserialize)]
#[serde(default)]
struct ToolsConfig {
    root: bool,
    #[serde(rename = "hlsl.preprocessorDefinitions")]
    defines: BTreeMap<MacroName, Value>,
    #[serde(rename = "hlsl.additionalIncludeDirectories")]
    include: Vec<String>,
    #[serde(rename = "hlsl.virtualDirectoryMappings")]
    virtual_paths: BTreeMap<String, String>,
    #[serde(rename = "hlsl.targetProfile")]
    profile: Option<String>,
    #[serde(rename = "hlsl.entryPoint")]
    entry: Option<String>,
    #[serde(rename = "hlsl.languageVersion")]
    version: Option<Value>,
    #[serde(rename = "hlsl.additionalArguments")]
    arguments: Vec<String>,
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

pub(super) fn parse(file: &SourceFile) -> Result<Contents, Misread> {
    let config: ToolsConfig = json5::from_str(&file.text).map_err(|error| misread(file, error))?;
    Ok(Contents {
        layer: Arc::new(config.layer()?),
        is_root: config.root,
    })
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
    fn layer(&self) -> Result<Layer, Misread> {
        let mut layer = Layer {
            flags: self.flags()?,
            ..Layer::default()
        };
        for folder in &self.include {
            layer.include.push(with_forward_slashes(folder).into());
        }
        for (name, value) in &self.defines {
            let value = MacroValue::Text(plain_text(value));
            layer.defines.insert(name.clone(), value);
        }
        for (prefix, folder) in &self.virtual_paths {
            let folder = PathBuf::from(with_forward_slashes(folder));
            layer
                .virtual_paths
                .insert(with_forward_slashes(prefix), folder);
        }
        Ok(layer)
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
        words.extend_from_slice(&self.arguments);
        Flags::try_from(FlagsText::Words(words)).map_err(|message| Misread {
            range: 0..0,
            message,
        })
    }
}
