//! Other tools' files: HLSL Tools' `shadertoolsconfig.json`, and Vulkan Profiles.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;

use super::config::{Flags, FlagsText, Layer, MacroName, MacroValue, Misread};
use crate::dialect::Version;
use crate::rules::DeviceProfile;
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

fn plain_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// Returns the settings, and whether the files above this one are to be ignored.
pub(super) fn parse(file: &SourceFile) -> Result<(Layer, bool), Misread> {
    let config: ToolsConfig =
        json5::from_str(&file.text).map_err(|json5::Error::Message { msg, location }| {
            let position = location.map_or(Position::default(), |at| Position {
                line: at.line as u32 - 1,
                column: at.column as u32 - 1,
            });
            let start = file.offset(position, Encoding::Characters) as usize;
            Misread {
                range: start..start,
                message: msg
                    .lines()
                    .last()
                    .unwrap_or("")
                    .trim_start_matches([' ', '='])
                    .into(),
            }
        })?;
    let stated = [
        ("-T", config.profile),
        ("-E", config.entry),
        ("-HV", config.version.as_ref().map(plain_text)),
    ];
    let flags = stated
        .into_iter()
        .filter_map(|(flag, value)| Some([flag.into(), value.filter(|value| !value.is_empty())?]))
        .flatten()
        .chain(config.arguments);
    let folder = |written: &String| PathBuf::from(written.replace('\\', "/"));
    let layer = Layer {
        flags: Flags::try_from(FlagsText::Words(flags.collect())).map_err(|message| Misread {
            range: 0..0,
            message,
        })?,
        include: config.include.iter().map(folder).collect(),
        defines: config
            .defines
            .iter()
            .map(|(name, value)| (name.clone(), MacroValue::Text(plain_text(value))))
            .collect(),
        virtual_paths: config
            .virtual_paths
            .iter()
            .map(|(prefix, to)| (prefix.replace('\\', "/"), folder(to)))
            .collect(),
        ..Layer::default()
    };
    Ok((layer, config.root))
}

/// What a profile surely has. Where it offers alternatives, only what all of them have counts.
pub(super) fn device_profile(text: &str, name: Option<&str>) -> Result<DeviceProfile, String> {
    let file: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
    let profiles = file["profiles"]
        .as_object()
        .filter(|profiles| !profiles.is_empty())
        .ok_or("it has no `profiles`")?;
    let chosen = match name {
        Some(name) => profiles
            .get(name)
            .ok_or(format!("it has no profile `{name}`"))?,
        None if profiles.len() == 1 => profiles.values().next().unwrap_or(&Value::Null),
        None => {
            return Err(format!(
                "it has several profiles: set `profile-name` to one of {}",
                crate::rules::listed(profiles.keys(), "or")
            ));
        }
    };
    let items = |list: &'_ Value| list.as_array().cloned().unwrap_or_default();
    let names_of = |block: &Value| {
        let (block, mut names) = (
            &file["capabilities"][block.as_str().unwrap_or("")],
            Vec::new(),
        );
        names.extend(
            block["extensions"]
                .as_object()
                .into_iter()
                .flat_map(|extensions| extensions.keys().cloned()),
        );
        for (key, value) in ["features", "properties"]
            .iter()
            .filter_map(|part| block[part].as_object())
            .flat_map(|structs| structs.values())
            .filter_map(Value::as_object)
            .flatten()
        {
            names.extend(
                (value == true)
                    .then(|| key.clone())
                    .into_iter()
                    .chain(items(value).iter().map(plain_text)),
            );
        }
        names
    };
    let required = items(&chosen["profiles"]);
    let blocks = required
        .iter()
        .filter_map(|other| profiles.get(other.as_str()?))
        .chain([chosen])
        .flat_map(|profile| items(&profile["capabilities"]));
    let common = |first: Vec<String>, second: Vec<String>| {
        first
            .into_iter()
            .filter(|name| second.contains(name))
            .collect()
    };
    let names = blocks
        .flat_map(|block| {
            if block.is_array() {
                items(&block)
                    .iter()
                    .map(names_of)
                    .reduce(common)
                    .unwrap_or_default()
            } else {
                names_of(&block)
            }
        })
        .collect();
    let vulkan = chosen["api-version"]
        .as_str()
        .and_then(|version| Version::parse(version.get(..3)?))
        .ok_or("its profile has no `api-version`")?;
    Ok(DeviceProfile { vulkan, names })
}
