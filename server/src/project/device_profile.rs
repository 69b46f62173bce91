//! Reads what a device surely has from a Vulkan Profiles file.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::disk;
use super::tools_config::plain_text;
use crate::dialect::Version;
use crate::preprocess::LexedFile;
use crate::project::{Project, lock};
use crate::rules::{DeviceProfile, Limits, listed};
use crate::tables::device_limits;

/// So that profiles which require one another end.
const MOST_REQUIRED: usize = 32;

/// By the file and the profile's name, with the files that each was read from.
#[derive(Default)]
pub(super) struct ProfileCache(Mutex<FxHashMap<(PathBuf, Option<String>), Read>>);

#[derive(Clone)]
struct Read {
    files: Vec<Arc<LexedFile>>,
    profile: DeviceProfile,
}

impl Project {
    /// `name` picks one of the file's profiles. The error follows "cannot use the Vulkan profile".
    pub(super) fn device_profile(
        &self,
        path: &Path,
        name: Option<&str>,
    ) -> Result<DeviceProfile, String> {
        let key = (path.to_owned(), name.map(String::from));
        let known = lock(&self.profiles.0).get(&key).cloned();
        if let Some(read) =
            known.filter(|read| read.files.iter().all(|file| self.files.is_unchanged(file)))
        {
            return Ok(read.profile);
        }

        let file = self.files.read(path).map_err(|error| error.to_string())?;
        let mut files = vec![file.clone()];
        let profile = parse(&file.text, name, &mut |required| {
            let (sibling, json) = self.sibling_with(path, required)?;
            files.push(sibling);
            Some(json)
        })?;
        lock(&self.profiles.0).insert(
            key,
            Read {
                files,
                profile: profile.clone(),
            },
        );
        Ok(profile)
    }

    /// Khronos publishes a profile and those that it requires in one folder.
    fn sibling_with(&self, path: &Path, profile: &str) -> Option<(Arc<LexedFile>, Value)> {
        let mut siblings = disk::entries(path.parent()?).map(|entry| entry.path());
        siblings.find_map(|sibling| {
            let is_json = sibling.extension().is_some_and(|suffix| suffix == "json");
            let text = is_json
                .then(|| self.files.peek(&sibling))?
                .filter(|text| text.contains(profile))?;
            let json: Value = serde_json::from_str(&text).ok()?;
            json["profiles"].get(profile)?;
            Some((self.files.read(&sibling).ok()?, json))
        })
    }
}

/// `file_with` finds another file that has a profile.
fn parse(
    text: &str,
    name: Option<&str>,
    file_with: &mut dyn FnMut(&str) -> Option<Value>,
) -> Result<DeviceProfile, String> {
    let mut files: Vec<Value> =
        vec![serde_json::from_str(text).map_err(|error| error.to_string())?];
    let profiles = match files[0]["profiles"].as_object() {
        Some(profiles) if !profiles.is_empty() => profiles,
        _ => return Err("it has no `profiles`".into()),
    };
    let chosen = choose(profiles, name)?.clone();
    let vulkan = api_version(&chosen).ok_or("its profile has no `api-version`")?;

    let mut sum = Guarantees::default();
    let mut waiting: Vec<(usize, Value)> = vec![(0, chosen)];
    for _ in 0..MOST_REQUIRED {
        let Some((file, profile)) = waiting.pop() else {
            break;
        };
        for capabilities in items(&profile["capabilities"]) {
            sum.add(Guarantees::of(&files[file], capabilities));
        }
        for required in items(&profile["profiles"]).iter().filter_map(Value::as_str) {
            let holder = files
                .iter()
                .position(|file| file["profiles"].get(required).is_some())
                .unwrap_or(files.len());
            if holder == files.len() {
                let lack = || format!("it requires `{required}`, which no file beside it has");
                files.push(file_with(required).ok_or_else(lack)?);
            }
            waiting.push((holder, files[holder]["profiles"][required].clone()));
        }
    }
    Ok(DeviceProfile {
        vulkan,
        names: sum.names,
        limits: sum.limits,
    })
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

#[derive(Default)]
struct Guarantees {
    names: Vec<String>,
    limits: Limits,
}

impl Guarantees {
    /// `capabilities` names one block, or lists alternatives. Then only what all of them have counts.
    fn of(file: &Value, capabilities: &Value) -> Guarantees {
        let Some(alternatives) = capabilities.as_array() else {
            return Guarantees::of_block(file, capabilities);
        };
        let mut alternatives = alternatives
            .iter()
            .map(|name| Guarantees::of_block(file, name));
        let mut common = alternatives.next().unwrap_or_default();
        for other in alternatives {
            common.names.retain(|name| other.names.contains(name));
            common
                .limits
                .retain(|name, _| other.limits.contains_key(name));
            for (name, values) in &mut common.limits {
                *values = values.clone().min(other.limits[name].clone());
            }
        }
        common
    }

    /// Its extensions, its features that are true, the items of its lists, and its limits.
    fn of_block(file: &Value, name: &Value) -> Guarantees {
        let block = &file["capabilities"][name.as_str().unwrap_or("")];
        let mut names: Vec<String> = members(&block["extensions"])
            .map(|(name, _)| name.clone())
            .collect();
        for (_, fields) in members(&block["features"]).chain(members(&block["properties"])) {
            for (field, value) in members(fields) {
                if value == true {
                    names.push(field.clone());
                }
                names.extend(items(value).iter().map(plain_text));
            }
        }

        let stated = members(&block["properties"]["VkPhysicalDeviceProperties"]["limits"]);
        let limit = |(name, value): (&String, &Value)| {
            let numbers = items(value).iter().chain([value]).filter_map(Value::as_u64);
            Some((device_limits::named(name)?.name, numbers.collect()))
        };
        Guarantees {
            names,
            limits: stated.filter_map(limit).collect(),
        }
    }

    fn add(&mut self, other: Guarantees) {
        self.names.extend(other.names);
        for (name, values) in other.limits {
            let known = self.limits.entry(name).or_default();
            *known = values.max(known.clone());
        }
    }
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
        let profile = parse(FILE, Some("high"), &mut |_| None).unwrap();
        assert_eq!(profile.vulkan, Version(1, 3));
        assert_eq!(profile.names, ["BOTH", "VK_a", "on"]);
    }

    #[test]
    fn one_of_several_profiles_must_be_named() {
        assert!(
            parse(FILE, None, &mut |_| None)
                .unwrap_err()
                .contains("`profile-name`")
        );
        assert_eq!(
            parse(FILE, Some("x"), &mut |_| None).unwrap_err(),
            "it has no profile `x`"
        );
    }
}
