//! Reads `shaderlens.toml` so that a mistake costs only its own key.

use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::values::unknown;
use super::{Layer, Misread};
use crate::dialect::{LATEST_SHADER_MODEL, Version};

/// With more, no key of the file counts.
const MOST_MISTAKES: usize = 100;

/// The keys of `[floor]` that hold a version, each with the last minor version of each major one.
const VERSIONS: &[(&str, &[Version])] = &[
    (
        "shader-model",
        &[
            Version(2, 0),
            Version(3, 0),
            Version(4, 1),
            Version(5, 1),
            Version(LATEST_SHADER_MODEL.0, LATEST_SHADER_MODEL.1 + 1),
        ],
    ),
    ("vulkan", &[Version(1, 4)]),
];

/// The keys that hold paths, each with what those must be.
const PATHS: &[(&str, &str, IsThere)] = &[
    ("include", "folder", Path::is_dir),
    ("virtual-paths", "folder", Path::is_dir),
    ("preludes", "file", Path::is_file),
];

type IsThere = fn(&Path) -> bool;
type Value<'a> = Spanned<DeValue<'a>>;

#[derive(Default)]
pub struct Reading {
    pub layer: Layer,
    pub errors: Vec<Misread>,
    /// Of values that are used as they are.
    pub warnings: Vec<Misread>,
    /// It has a syntax error, and so may lack more than one key.
    pub is_damaged: bool,
    /// The paths that it names and that are not there.
    pub absent: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Top,
    Variant,
    Override,
}

fn misread(error: toml::de::Error) -> Misread {
    Misread {
        range: error.span().unwrap_or(0..0),
        message: error.message().into(),
    }
}

/// Its paths are relative to `folder`.
pub fn read(text: &str, folder: &Path) -> Reading {
    let (mut table, errors) = DeTable::parse_recoverable(text);
    let mut reading = Reading {
        is_damaged: !errors.is_empty(),
        errors: errors
            .into_iter()
            .take(MOST_MISTAKES)
            .map(misread)
            .collect(),
        ..Reading::default()
    };
    reading.check_layer(table.get_ref(), Place::Top, folder);
    while reading.errors.len() < MOST_MISTAKES {
        let mistake = match Layer::deserialize(Deserializer::from(table.clone())) {
            Ok(layer) => {
                reading.layer = layer;
                break;
            }
            Err(error) => misread(error),
        };
        let was_removed = remove_key_at(table.get_mut(), mistake.range.start);
        if reading
            .errors
            .iter()
            .all(|known| known.range.start != mistake.range.start)
        {
            reading.errors.push(mistake);
        }
        if !was_removed {
            break;
        }
    }
    reading.errors.sort_by_key(|error| error.range.start);
    reading
}

fn holds(range: Range<usize>, offset: usize) -> bool {
    range.start == offset || range.contains(&offset)
}

/// Removes the innermost key or item that is written at the offset. Returns whether there is one.
fn remove_key_at(table: &mut DeTable<'_>, offset: usize) -> bool {
    if table
        .iter_mut()
        .any(|(_, value)| remove_inside(value.get_mut(), offset))
    {
        return true;
    }
    let written = table
        .iter()
        .find(|(key, value)| holds(key.span(), offset) || holds(value.span(), offset));
    let key = written.map(|(key, _)| key.clone());
    key.is_some_and(|key| table.remove(&key).is_some())
}

fn remove_inside(value: &mut DeValue<'_>, offset: usize) -> bool {
    match value {
        DeValue::Table(table) => remove_key_at(table, offset),
        DeValue::Array(items) => {
            if items
                .iter_mut()
                .any(|item| remove_inside(item.get_mut(), offset))
            {
                return true;
            }
            let count = items.len();
            *items = items
                .iter()
                .filter(|item| !holds(item.span(), offset))
                .cloned()
                .collect();
            items.len() < count
        }
        _ => false,
    }
}

/// The items of a list, or the values of a table.
fn parts<'a, 't>(value: Option<&'a Value<'t>>) -> Vec<&'a Value<'t>> {
    match value.map(Spanned::get_ref) {
        Some(DeValue::Array(items)) => items.iter().collect(),
        Some(DeValue::Table(table)) => table.values().collect(),
        _ => Vec::new(),
    }
}

impl Reading {
    fn fail(&mut self, range: Range<usize>, message: impl Into<String>) {
        self.errors.push(Misread {
            range,
            message: message.into(),
        });
    }

    /// One type reads the file, its variants and its overrides, so which key may stand where is checked apart.
    fn check_layer(&mut self, layer: &DeTable<'_>, place: Place, folder: &Path) {
        for key in layer.keys() {
            match &**key.get_ref() {
                "files" if place != Place::Override => {
                    self.fail(key.span(), "`files` belongs in an `[[overrides]]` table")
                }
                "variant" | "variants" | "overrides" if place != Place::Top => {
                    self.fail(key.span(), "variants and overrides cannot hold others")
                }
                _ => {}
            }
        }
        self.check_paths(layer, folder);
        self.check_versions(layer);
        if place == Place::Top {
            self.check_variant(layer);
            self.check_inner_layers(layer, folder);
        }
    }

    fn check_inner_layers(&mut self, top: &DeTable<'_>, folder: &Path) {
        for (key, place) in [("variants", Place::Variant), ("overrides", Place::Override)] {
            for value in parts(top.get(key)) {
                let Some(inner) = value.get_ref().as_table() else {
                    continue;
                };
                if place == Place::Override && parts(inner.get("files")).is_empty() {
                    self.fail(value.span(), "an override needs `files`");
                }
                self.check_layer(inner, place, folder);
            }
        }
    }

    fn check_variant(&mut self, top: &DeTable<'_>) {
        let variants = top
            .get("variants")
            .and_then(|variants| variants.get_ref().as_table());
        let declared: Vec<&str> = variants
            .into_iter()
            .flat_map(DeTable::keys)
            .map(|key| &**key.get_ref())
            .collect();
        if let Some(value) = top.get("variant")
            && let Some(name) = value.get_ref().as_str()
            && !declared.contains(&name)
        {
            self.fail(value.span(), unknown("variant", name, declared));
        }
    }

    fn check_paths(&mut self, layer: &DeTable<'_>, folder: &Path) {
        for &(key, what, is_there) in PATHS {
            for value in parts(layer.get(key)) {
                let Some(written) = value.get_ref().as_str() else {
                    continue;
                };
                let path = folder.join(written);
                if !is_there(&path) {
                    self.warnings.push(Misread {
                        range: value.span(),
                        message: format!("there is no {what} `{written}`"),
                    });
                    self.absent.push(path);
                }
            }
        }
    }

    fn check_versions(&mut self, layer: &DeTable<'_>) {
        for &(key, lasts) in VERSIONS {
            if let Some(value) = layer
                .get("floor")
                .and_then(|floor| floor.get_ref().get(key))
                && let Some(version) = value.get_ref().as_str().and_then(Version::parse)
                && !lasts
                    .iter()
                    .any(|last| last.0 == version.0 && version <= *last)
            {
                let message = format!(
                    "`{key}` has no version {version}; the last is {}",
                    lasts[lasts.len() - 1]
                );
                self.warnings.push(Misread {
                    range: value.span(),
                    message,
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(text: &str) -> (Layer, Vec<&str>) {
        let reading = read(text, Path::new("/nowhere"));
        let mistakes = reading.errors.iter().chain(&reading.warnings);
        let marks = mistakes
            .map(|mistake| &text[mistake.range.clone()])
            .collect();
        (reading.layer, marks)
    }

    #[test]
    fn each_mistake_is_marked_at_its_own_key_and_costs_no_other() {
        let (layer, marks) = marked(
            "# fast is the default\nvariant = \"fast\"\nincldue = []\ninclude = [\"/\", 7]\n\
             [defines]\nA = 1\nB = []\n[rules]\nswizle = \"off\"\n[variants.slow]\nlanguage = 3\ndefines = { C = 2 }",
        );
        assert_eq!(marks, ["\"fast\"", "incldue", "7", "[]", "swizle", "3"]);
        assert_eq!(layer.defines.len(), 1);
        assert_eq!(layer.include.len(), 1);
        assert_eq!(layer.variants["slow"].defines.len(), 1);
    }

    #[test]
    fn a_syntax_error_leaves_the_other_lines() {
        let (layer, marks) = marked("language = \ndefines = { A = 1 }");
        assert_eq!((marks.len(), layer.defines.len()), (1, 1));
    }

    #[test]
    fn paths_and_versions_that_do_not_exist_are_warned_of() {
        let (layer, marks) = marked(
            "include = [\"gone\"]\npreludes = [\"a.h\"]\n[floor]\nshader-model = \"65.0\"\nvulkan = \"1.2\"",
        );
        assert_eq!(marks, ["\"gone\"", "\"a.h\"", "\"65.0\""]);
        assert_eq!(layer.include.len(), 1);
    }
}
