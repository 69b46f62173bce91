//! The values of settings. Each is checked as it is read, so that an error has its line.

use std::path::Path;

use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;

use crate::dialect::{Language, Target, Version};
use crate::rules::{self, Rule};
use crate::source::nearest;
use crate::tables::device_limits;
use crate::tables::modes::{MODES, Modes};
use crate::tables::spirv::{self, Kind};

/// A name from our tables. Behind an alias, serde does not try to borrow it from the input.
type Known = &'static str;

pub(super) fn unknown<'a>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    match nearest(name, known) {
        Some(near) => format!("unknown {what} `{name}`: did you mean `{near}`?"),
        None => format!("unknown {what} `{name}`"),
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct LanguageName(pub Language);

impl TryFrom<String> for LanguageName {
    type Error = String;

    fn try_from(text: String) -> Result<LanguageName, String> {
        match Language::BOTH
            .into_iter()
            .find(|language| language.id() == text)
        {
            Some(language) => Ok(LanguageName(language)),
            None => Err(unknown("language", &text, Language::BOTH.map(Language::id))),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct RuleName(pub Known);

impl TryFrom<String> for RuleName {
    type Error = String;

    fn try_from(text: String) -> Result<RuleName, String> {
        if let Some(rule) = rules::named(&text) {
            return Ok(RuleName(rule.name));
        }
        let names = rules::all().iter().map(|rule| rule.name);
        Err(unknown("rule", &text, names))
    }
}

impl RuleName {
    pub fn rule(&self) -> Option<&'static Rule> {
        rules::named(self.0)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct ModeName(pub Modes);

impl TryFrom<String> for ModeName {
    type Error = String;

    fn try_from(text: String) -> Result<ModeName, String> {
        match Modes::named(&text) {
            Some(mode) => Ok(ModeName(mode)),
            None => Err(unknown("mode", &text, MODES.iter().map(|row| row.name))),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct CapabilityName(pub Known);

impl TryFrom<String> for CapabilityName {
    type Error = String;

    fn try_from(text: String) -> Result<CapabilityName, String> {
        if let Some(capability) = spirv::find(Kind::Capability, &text) {
            return Ok(CapabilityName(capability.name));
        }
        let names = spirv::of_kind(Kind::Capability).map(|capability| capability.name);
        Err(unknown("capability", &text, names))
    }
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String")]
pub struct VersionText(pub Version);

impl TryFrom<String> for VersionText {
    type Error = String;

    fn try_from(text: String) -> Result<VersionText, String> {
        match Version::parse(&text) {
            Some(version) => Ok(VersionText(version)),
            None => Err(format!("`{text}` is no version such as \"6.5\" or \"1.2\"")),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String")]
pub struct Glob(pub GlobMatcher);

impl TryFrom<String> for Glob {
    type Error = String;

    fn try_from(text: String) -> Result<Glob, String> {
        // As in an ignore file, a pattern without a slash matches at any depth.
        let pattern = if text.contains('/') {
            text.trim_start_matches("./").into()
        } else {
            format!("**/{text}")
        };
        match GlobBuilder::new(&pattern).literal_separator(true).build() {
            Ok(glob) => Ok(Glob(glob.compile_matcher())),
            Err(error) => Err(error.to_string()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String")]
pub struct MacroName(pub String);

impl TryFrom<String> for MacroName {
    type Error = String;

    fn try_from(text: String) -> Result<MacroName, String> {
        let name = text
            .split_once('(')
            .map_or(&*text, |(name, _parameters)| name);
        let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
        let is_word = !name.is_empty() && name.chars().all(is_letter);
        if !is_word || text.contains(['\n', '\r']) {
            return Err(format!("`{text}` cannot be a macro's name"));
        }
        Ok(MacroName(text))
    }
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "a string, a number or a boolean")]
pub enum MacroValue {
    Text(String),
    Integer(i64),
    Float(f64),
    Defined(bool),
}

impl MacroValue {
    /// `None` leaves the macro undefined.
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
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "a string or a list of strings")]
pub enum FlagsText {
    Line(String),
    Words(Vec<String>),
}

/// Compiler flags that are known to be readable.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "FlagsText"))]
#[serde(try_from = "FlagsText")]
pub struct Flags(pub Vec<String>);

impl TryFrom<FlagsText> for Flags {
    type Error = String;

    fn try_from(text: FlagsText) -> Result<Flags, String> {
        let words = match text {
            // A backslash is a path's separator here, not an escape.
            FlagsText::Line(line) => shlex::split(&line.replace('\\', "/").replace('\r', ""))
                .ok_or("a quote is not closed")?,
            FlagsText::Words(words) => words,
        };
        if let Err(error) = Target::default().apply_flags(&words, Path::new("")) {
            return Err(error.to_string());
        }
        Ok(Flags(words))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct LimitName(pub Known);

impl TryFrom<String> for LimitName {
    type Error = String;

    fn try_from(text: String) -> Result<LimitName, String> {
        match device_limits::named(&text) {
            Some(limit) => Ok(LimitName(limit.name)),
            None => Err(unknown(
                "limit",
                &text,
                device_limits::all().iter().map(|limit| limit.name),
            )),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "a number, or one for each of three axes")]
pub enum LimitValue {
    One(u64),
    Axes([u64; 3]),
}

impl LimitValue {
    pub fn numbers(&self) -> Vec<u64> {
        match *self {
            LimitValue::One(number) => vec![number],
            LimitValue::Axes(numbers) => numbers.into(),
        }
    }
}
