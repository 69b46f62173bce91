//! What was inferred about many shaders, and the `shaderlens.toml` that states it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::disk::{self, normalized};
use super::open_macros::Assumed;
use super::{Analysis, Project};
use crate::preprocess::included_path;
use crate::unit::Unit;

/// Of each list, so that the file stays short.
const MOST_SHOWN: usize = 12;

const HEADING: &str = "\
# Settings for shaderlens. What is stated here wins over what it infers from the build and the shaders.
# Paths are relative to this file.
";

const ENDING: &str = "
[rules]
# Fail when a file can be checked only in part.
# partly-checked = \"error\"
";

#[derive(Default)]
pub struct Inferences {
    shaders: usize,
    folders: BTreeSet<PathBuf>,
    /// One for each shader for which the macro was assumed.
    macros: BTreeMap<&'static str, Vec<Assumed>>,
}

impl Inferences {
    pub fn of(shader: &Analysis) -> Inferences {
        Inferences {
            shaders: 1,
            folders: shader.units().flat_map(searched_folders).collect(),
            macros: shader
                .assumed()
                .map(|assumed| (assumed.name.as_str(), vec![assumed.clone()]))
                .collect(),
        }
    }

    pub fn add(&mut self, other: Inferences) {
        self.shaders += other.shaders;
        self.folders.extend(other.folders);
        for (name, uses) in other.macros {
            self.macros.entry(name).or_default().extend(uses);
        }
    }

    /// For a file in `root`. What holds only for some shaders is a comment, since stating it would change the others.
    pub fn config_text(&self, project: &Project, root: &Path) -> String {
        [
            HEADING,
            &self.include_lines(root),
            &self.define_lines(project),
            ENDING,
        ]
        .concat()
    }

    fn include_lines(&self, root: &Path) -> String {
        let inside = self
            .folders
            .iter()
            .filter_map(|folder| folder.strip_prefix(root).ok());
        let folders: Vec<&Path> = inside.filter(|folder| *folder != Path::new("")).collect();
        let quote = |folder: &&Path| {
            quoted(
                &folder
                    .to_string_lossy()
                    .replace(std::path::MAIN_SEPARATOR, "/"),
            )
        };
        let list = Vec::from_iter(folders.iter().take(MOST_SHOWN).map(quote)).join(", ");
        if folders.len() > MOST_SHOWN || share_a_name(root, &folders) {
            return format!(
                "\n# Each shader finds the nearest of its headers. To fix the order of the search:\n# include = [{list}]\n"
            );
        }
        format!("\n# Folders to search for includes.\ninclude = [{list}]\n")
    }

    fn define_lines(&self, project: &Project) -> String {
        let mut text = String::from(
            "\n# Macros that the build or the host defines. `true` is 1, and `false` leaves one undefined.\n[defines]\n",
        );
        let mut commonest: Vec<&Vec<Assumed>> = self.macros.values().collect();
        commonest.sort_by_key(|uses| std::cmp::Reverse(uses.len()));
        for uses in commonest.into_iter().take(MOST_SHOWN) {
            let first = &uses[0];
            let is_in_all =
                uses.len() == self.shaders && uses.iter().all(|other| other.value == first.value);
            let mark = if is_in_all && first.value.is_some() {
                ""
            } else {
                "# "
            };
            let value = first.value.as_deref().map_or("...".into(), as_toml);
            let source = project
                .display_source(&first.source)
                .replace(char::is_control, " ");
            let _ = writeln!(
                text,
                "{mark}{} = {value}  # {} of {} shaders; see {source}",
                first.name,
                uses.len(),
                self.shaders
            );
        }
        text
    }
}

fn quoted(text: &str) -> String {
    // A string of JSON is one of TOML, and always takes one line.
    serde_json::Value::from(text).to_string()
}

fn as_toml(value: &str) -> String {
    let is_plain_number = value
        .parse::<i64>()
        .is_ok_and(|number| number.to_string() == value);
    if is_plain_number {
        value.into()
    } else {
        quoted(value)
    }
}

/// Then one order for all shaders might give some of them another header.
fn share_a_name(root: &Path, folders: &[&Path]) -> bool {
    let mut names = BTreeSet::new();
    let mut entries = folders
        .iter()
        .flat_map(|folder| disk::entries(&root.join(folder)));
    entries.any(|entry| !names.insert(entry.file_name()))
}

/// Where the includes were found that do not lie beside their includers.
fn searched_folders(unit: &Unit) -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> = Vec::new();
    for file in unit.files() {
        for (written, ..) in file
            .directives()
            .filter_map(|line| included_path(file, line))
        {
            let written = PathBuf::from(written.replace('\\', "/"));
            let beside = normalized(&file.path.with_file_name("").join(&written));
            if unit.preprocessor().id_of(&beside).is_some() {
                continue;
            }
            let found = unit.files().find(|header| header.path.ends_with(&written));
            let folder =
                found.and_then(|header| header.path.ancestors().nth(written.components().count()));
            folders.extend(folder.map(Path::to_owned));
        }
    }
    folders
}
