//! The table of words that show a file's language, stage or API: `data/signs.txt`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::dialect::{Api, Language, Stage};
use crate::preprocess::Kind;
use crate::source::Name;

/// What one word shows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sign {
    /// As a sentence quotes it.
    pub shown: &'static str,
    /// It counts only before this token.
    pub before: Option<Kind>,
    pub language: Option<Language>,
    pub stage: Option<Stage>,
    pub api: Option<Api>,
    pub is_entry_point: bool,
}

/// A name hashes as a pointer, so a look-up reads no text.
pub(super) static SIGNS: LazyLock<FxHashMap<Name, Sign>> = LazyLock::new(|| {
    parse(include_str!("../../data/signs.txt"))
        .unwrap_or_else(|line| panic!("signs.txt:{line}: a malformed row, or a repeated word"))
});

const LANGUAGES: &[(&str, Language)] = &[("hlsl", Language::Hlsl), ("glsl", Language::Glsl)];
const APIS: &[(&str, Api)] = &[("vulkan", Api::Vulkan), ("opengl", Api::OpenGl)];
const FOLLOWERS: &[(&str, Kind)] = &[
    ("(", Kind::OpenParen),
    ("=", Kind::Assign),
    ("::", Kind::Scope),
];

struct Malformed;

/// The error is the number of the line.
fn parse(text: &'static str) -> Result<FxHashMap<Name, Sign>, usize> {
    let mut signs = FxHashMap::default();
    for (index, line) in text.lines().enumerate() {
        if !line.is_empty() && !line.starts_with('#') {
            add_row(line, &mut signs).map_err(|Malformed| index + 1)?;
        }
    }
    Ok(signs)
}

fn add_row(line: &'static str, signs: &mut FxHashMap<Name, Sign>) -> Result<(), Malformed> {
    let mut columns = line.split('|').map(str::trim);
    let mut next = || columns.next().unwrap_or("");
    let words = next();
    let language = optional(next(), |text| named(LANGUAGES, text))?;
    let stage = optional(next(), Stage::named)?;
    let api = optional(next(), |text| named(APIS, text))?;
    let is_entry_point = optional(next(), |text| named(&[("entry", ())], text))?.is_some();
    for written in words.split_whitespace() {
        let word = written.trim_end_matches(['(', '=', ':']);
        let sign = Sign {
            shown: written.trim_end_matches(['(', '=']),
            before: optional(&written[word.len()..], |text| named(FOLLOWERS, text))?,
            language,
            stage,
            api,
            is_entry_point,
        };
        if signs.insert(Name::new(word), sign).is_some() {
            return Err(Malformed);
        }
    }
    Ok(())
}

fn named<T: Copy>(rows: &[(&str, T)], text: &str) -> Option<T> {
    let (_, value) = rows.iter().find(|(name, _)| *name == text)?;
    Some(*value)
}

fn optional<T>(text: &str, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>, Malformed> {
    match text {
        "" | "-" => Ok(None),
        _ => read(text).map(Some).ok_or(Malformed),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_well_formed() {
        let sign = SIGNS[&Name::new("vk")];
        assert_eq!(sign.shown, "vk::");
        assert_eq!(sign.before, Some(Kind::Scope));
        assert_eq!(sign.api, Some(Api::Vulkan));
    }

    #[test]
    fn a_bad_row_is_refused_with_its_line() {
        assert_eq!(parse("# a\nb | wgsl").err(), Some(2));
        assert_eq!(parse("a: | hlsl").err(), Some(1));
        assert_eq!(parse("a | hlsl\n\na( | glsl").err(), Some(3));
    }
}
