//! The keys of `shaderlens.toml`. The editor's settings and `shadertoolsconfig.json` are read into the same form.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;

use crate::dialect::{Language, Target, Version};
use crate::rules::{self, Level, Rule};
use crate::source::nearest;
use crate::tables::modes::{MODES, Modes};
use crate::tables::spirv::{self, Kind};

pub const CONFIG_NAME: &str = "shaderlens.toml";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Layer {
    pub flags: Flags,
    pub language: Option<LanguageName>,
    pub include: Vec<PathBuf>,
    pub defines: BTreeMap<MacroName, MacroValue>,
    pub virtual_paths: BTreeMap<String, PathBuf>,
    pub preludes: Vec<PathBuf>,
    pub rules: BTreeMap<RuleName, Level>,
    pub unused: Option<Vec<ModeName>>,
    pub floor: FloorKeys,
    /// The variant that applies unless the user picks another.
    pub variant: Option<String>,
    pub variants: BTreeMap<String, Layer>,
    pub overrides: Vec<Layer>,
    /// In an override, the files that it is for.
    pub files: Vec<Glob>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct FloorKeys {
    pub shader_model: Option<VersionText>,
    pub vulkan: Option<VersionText>,
    pub allow: Vec<CapabilityName>,
    pub deny: Vec<CapabilityName>,
    pub profile: Option<PathBuf>,
    /// Which of the file's profiles, if it has several.
    pub profile_name: Option<String>,
}

fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    format!(
        "unknown {what} `{name}`{}",
        nearest(name, known).map_or(String::new(), |near| format!(": did you mean `{near}`?"))
    )
}

/// A name from our tables. Behind an alias, serde does not try to borrow it from the input.
type Known = &'static str;

/// Declares a setting that is written as a string and checked as it is read, so that an error has its line.
macro_rules! checked_text {
    ($($(#[$derives:meta])? $name:ident($inner:ty) = |$text:ident| $parse:expr;)*) => {$(
        #[derive(Clone, Debug, Deserialize)]
        $(#[$derives])?
        #[serde(try_from = "String")]
        pub struct $name(pub $inner);

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from($text: String) -> Result<$name, String> {
                $parse.map($name)
            }
        }
    )*};
}

checked_text! {
    LanguageName(Language) = |text| {
        let found = Language::BOTH.into_iter().find(|language| language.id() == text);
        found.ok_or_else(|| unknown("language", &text, Language::BOTH.map(Language::id)))
    };
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    RuleName(Known) = |text| {
        let all = rules::all().iter().map(|rule| rule.name);
        rules::named(&text).map(|rule| rule.name).ok_or_else(|| unknown("rule", &text, all))
    };
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    MacroName(String) = |text| {
        let name = text.split('(').next().unwrap_or("");
        let is_word = !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        let is_valid = is_word && !text.contains(['\n', '\r']);
        if is_valid { Ok(text) } else { Err(format!("`{text}` cannot be a macro's name")) }
    };
    ModeName(Modes) = |text| {
        Modes::named(&text).ok_or_else(|| unknown("mode", &text, MODES.iter().map(|row| row.name)))
    };
    VersionText(Version) = |text| {
        Version::parse(&text).ok_or(format!("`{text}` is no version such as \"6.5\" or \"1.2\""))
    };
    CapabilityName(Known) = |text| {
        let all = spirv::of_kind(Kind::Capability).map(|known| known.name);
        let found = spirv::find(Kind::Capability, &text).map(|known| known.name);
        found.ok_or_else(|| unknown("capability", &text, all))
    };
    Glob(GlobMatcher) = |text| {
        // As in an ignore file, a pattern without a slash matches at any depth.
        let pattern = if text.contains('/') { text.trim_start_matches("./").into() } else { format!("**/{text}") };
        let glob = GlobBuilder::new(&pattern).literal_separator(true).build();
        glob.map(|glob| glob.compile_matcher()).map_err(|error| error.to_string())
    };
}

impl RuleName {
    pub fn rule(&self) -> Option<&'static Rule> {
        rules::named(self.0)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "a string, a number or a boolean")]
pub enum MacroValue {
    Text(String),
    Integer(i64),
    Float(f64),
    /// `true` is 1, and `false` leaves the macro undefined.
    Defined(bool),
}

impl MacroValue {
    pub fn text(&self) -> Option<String> {
        match self {
            MacroValue::Text(text) => Some(text.clone()),
            MacroValue::Integer(value) => Some(value.to_string()),
            MacroValue::Float(value) => Some(format!("{value:?}")),
            MacroValue::Defined(is_defined) => is_defined.then(|| "1".into()),
        }
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a string or a list of strings")]
pub enum FlagsText {
    Line(String),
    Words(Vec<String>),
}

/// Compiler flags that are known to be readable.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "FlagsText")]
pub struct Flags(pub Vec<String>);

impl TryFrom<FlagsText> for Flags {
    type Error = String;

    fn try_from(text: FlagsText) -> Result<Flags, String> {
        let words = match text {
            // A backslash is a path's separator here, not an escape.
            FlagsText::Line(line) => {
                shlex::split(&line.replace('\\', "/")).ok_or("a quote is not closed")?
            }
            FlagsText::Words(words) => words,
        };
        Target::default()
            .apply_flags(&words, Path::new(""))
            .map_err(|error| error.to_string())?;
        Ok(Flags(words))
    }
}

/// An error in a file of settings.
pub(super) struct Misread {
    pub range: std::ops::Range<usize>,
    pub message: String,
}

pub(super) fn parse(text: &str) -> Result<Layer, Misread> {
    let layer: Layer = toml::from_str(text).map_err(|error| Misread {
        range: error.span().unwrap_or(0..0),
        message: error.message().into(),
    })?;
    let at = |word: &str, message: String| {
        Err(Misread {
            range: text
                .find(word)
                .map_or(0..0, |start| start..start + word.len()),
            message,
        })
    };
    if let Some(name) = layer
        .variant
        .as_ref()
        .filter(|name| !layer.variants.contains_key(*name))
    {
        return at(
            name,
            unknown("variant", name, layer.variants.keys().map(String::as_str)),
        );
    }
    if !layer.files.is_empty()
        || layer
            .variants
            .values()
            .any(|variant| !variant.files.is_empty())
    {
        return at(
            "files",
            "`files` belongs in an `[[overrides]]` table".into(),
        );
    }
    if layer.overrides.iter().any(|layer| layer.files.is_empty()) {
        return at("overrides", "an override needs `files`".into());
    }
    match layer
        .overrides
        .iter()
        .chain(layer.variants.values())
        .any(|inner| {
            !inner.overrides.is_empty() || !inner.variants.is_empty() || inner.variant.is_some()
        }) {
        true => at(
            "variant",
            "variants and overrides cannot hold others".into(),
        ),
        false => Ok(layer),
    }
}
