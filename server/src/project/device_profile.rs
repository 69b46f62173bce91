//! Reads what a device surely has from a Vulkan Profiles file.

use serde_json::{Map, Value};

use super::tools_config::plain_text;
use crate::dialect::Version;
use crate::rules::{DeviceProfile, listed};

/// `name` picks one of the file's profiles. The error follows "cannot use the Vulkan profile".
pub(super) fn parse(text: &str, name: Option<&str>) -> Result<DeviceProfile, String> {
    let file: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
    let profiles = match file["profiles"].as_object() {
        Some(profiles) if !profiles.is_empty() => profiles,
        _ => return Err("it has no `profiles`".into()),
    };
    let chosen = choose(profiles, name)?;
    let required = items(&chosen["profiles"])
        .iter()
        .filter_map(|other| profiles.get(other.as_str()?));
    let mut names = Vec::new();
    for profile in required.chain([chosen]) {
        for capabilities in items(&profile["capabilities"]) {
            names.append(&mut sure_names(&file, capabilities));
        }
    }
    let vulkan = api_version(chosen).ok_or("its profile has no `api-version`")?;
    Ok(DeviceProfile { vulkan, names })
}

fn choose<'a>(profiles: &'a Map<String, Value>, name: Option<&str>) -> Result<&'a Value, String> {
    if let Some(name) = name {
        let named = profiles.get(name);
        return named.ok_or_else(|| format!("it has no profile `{name}`"));
    }
    match profiles.values().next() {
        Some(only) if profiles.len() == 1 => Ok(only),
        _ => Err(format!(
            "it has several profiles: set `profile-name` to one of {}",
            listed(profiles.keys(), "or")
        )),
    }
}

fn api_version(profile: &Value) -> Option<Version> {
    let without_patch = profile["api-version"].as_str()?.get(..3)?;
    Version::parse(without_patch)
}

/// `capabilities` names one block, or lists alternatives. Then only what all of them have counts.
fn sure_names(file: &Value, capabilities: &Value) -> Vec<String> {
    let Some(alternatives) = capabilities.as_array() else {
        return names_in_block(file, capabilities);
    };
    let mut alternatives = alternatives.iter().map(|name| names_in_block(file, name));
    let mut common = alternatives.next().unwrap_or_default();
    for other in alternatives {
        common.retain(|name| other.contains(name));
    }
    common
}

/// Its extensions, its features that are true, and the items of its lists.
fn names_in_block(file: &Value, name: &Value) -> Vec<String> {
    let block = &file["capabilities"][name.as_str().unwrap_or("")];
    let extensions = members(&block["extensions"]);
    let mut names: Vec<String> = extensions.map(|(name, _)| name.clone()).collect();
    for (_, fields) in members(&block["features"]).chain(members(&block["properties"])) {
        for (field, value) in members(fields) {
            if value == true {
                names.push(field.clone());
            }
            names.extend(items(value).iter().map(plain_text));
        }
    }
    names
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = r#"{
        "capabilities": {
            "base": {"extensions": {"VK_a": 1}, "features": {"F": {"on": true, "off": false}}},
            "one": {"properties": {"P": {"operations": ["BOTH", "FIRST"]}}},
            "two": {"properties": {"P": {"operations": ["BOTH"]}}}
        },
        "profiles": {
            "low": {"api-version": "1.1.0", "capabilities": ["base"]},
            "high": {"api-version": "1.3.204", "profiles": ["low"], "capabilities": [["one", "two"]]}
        }
    }"#;

    #[test]
    fn a_profile_has_what_it_requires_and_what_all_alternatives_share() {
        let profile = parse(FILE, Some("high")).unwrap();
        assert_eq!(profile.vulkan, Version(1, 3));
        assert_eq!(profile.names, ["VK_a", "on", "BOTH"]);
    }

    #[test]
    fn one_of_several_profiles_must_be_named() {
        assert!(parse(FILE, None).unwrap_err().contains("`profile-name`"));
        assert_eq!(parse(FILE, Some("x")).unwrap_err(), "it has no profile `x`");
    }
}
