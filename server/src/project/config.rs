//! The keys of `shaderlens.toml`. The editor's settings and `shadertoolsconfig.json` are read into the same form.
//!
//! The file's JSON schema is derived from these types, so the comments on the keys are what an editor shows.

mod reading;
#[cfg(test)]
mod schema;
mod values;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use serde::Deserialize;

pub(super) use self::reading::{Reading, read};
pub use self::values::{
    CapabilityName, Flags, FlagsText, Glob, LanguageName, LimitName, LimitValue, MacroName,
    MacroValue, ModeName, RuleName, VersionText,
};
use crate::rules::Level;

pub const CONFIG_NAME: &str = "shaderlens.toml";

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(title = "shaderlens.toml"))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Layer {
    /// DXC, glslang or glslc flags.
    pub flags: Flags,
    /// The language, where the text does not show it.
    pub language: Option<LanguageName>,
    /// Folders to search for includes.
    pub include: Vec<PathBuf>,
    /// Macros. `true` is 1, and `false` leaves one undefined.
    pub defines: BTreeMap<MacroName, MacroValue>,
    /// Include prefixes, and the folders that they stand for.
    pub virtual_paths: BTreeMap<String, PathBuf>,
    /// Files that the engine puts before each shader.
    pub preludes: Vec<PathBuf>,
    /// The level of each rule that should not have its default.
    #[cfg_attr(test, schemars(schema_with = "schema::rule_levels"))]
    pub rules: BTreeMap<RuleName, Level>,
    /// The modes whose unused variables are reported.
    pub unused: Option<Vec<ModeName>>,
    /// Whether shaders in the strings of other languages are checked. They are unless this is `false`.
    pub embedded: Option<bool>,
    /// The weakest device that the project supports.
    pub floor: FloorKeys,
    /// Shaders that run together, where their names do not show it. `FILE:ENTRY` picks an entry point.
    pub pipelines: Vec<Vec<String>>,
    /// The variant that applies unless another is picked.
    pub variant: Option<String>,
    /// Named sets of these same keys.
    pub variants: BTreeMap<String, Layer>,
    /// These same keys, for some files.
    pub overrides: Vec<Layer>,
    /// In an override, the globs that it is for.
    pub files: Vec<Glob>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct FloorKeys {
    /// The highest shader model that a shader may need, such as "6.5".
    pub shader_model: Option<VersionText>,
    /// The highest Vulkan version that a shader may need, such as "1.2".
    pub vulkan: Option<VersionText>,
    /// SPIR-V capabilities that the weakest device has.
    pub allow: Vec<CapabilityName>,
    /// SPIR-V capabilities that it lacks.
    pub deny: Vec<CapabilityName>,
    /// A Vulkan Profiles JSON file.
    pub profile: Option<PathBuf>,
    /// Which of the file's profiles, if it has several.
    pub profile_name: Option<String>,
    /// Its limits, by their names in Vulkan.
    #[cfg_attr(test, schemars(schema_with = "schema::device_limits"))]
    pub limits: BTreeMap<LimitName, LimitValue>,
}

/// An error in a file of settings.
pub(super) struct Misread {
    pub range: Range<usize>,
    pub message: String,
}

impl Misread {
    /// At the first place from `start` on that is in no comment of TOML.
    pub fn at_word(text: &str, start: usize, word: &str, message: String) -> Misread {
        let places = text[start..]
            .match_indices(word)
            .map(|(offset, _)| start + offset);
        let is_in_comment = |&at: &usize| {
            text[start..at]
                .rsplit('\n')
                .next()
                .is_some_and(|line| line.contains('#'))
        };
        let range = places
            .min_by_key(is_in_comment)
            .map_or(start..start, |at| at..at + word.len());
        Misread { range, message }
    }
}
