//! The version of Unity that a project uses, and that editor's headers.

use std::path::{Path, PathBuf};

use crate::hosts::Folders;

const VERSION_FILE: &str = "ProjectSettings/ProjectVersion.txt";
/// `UNITY_VERSION` outside a project.
pub(super) const USUAL_VERSION: u32 = 60_000_000;

/// Where Unity Hub puts its editors: under the home folder, or at a path of its own.
const HUBS: &[&str] = &[
    "Unity/Hub/Editor",
    "/Applications/Unity/Hub/Editor",
    "C:/Program Files/Unity/Hub/Editor",
];
/// In the folder of one editor.
const HEADERS: &[&str] = &[
    "Editor/Data/CGIncludes",
    "Editor/Data/Resources/CGIncludes",
    "Unity.app/Contents/CGIncludes",
    "Unity.app/Contents/Resources/CGIncludes",
];

/// Such as `2022.3.40f1`.
pub(super) struct Editor(String);

impl Editor {
    pub fn of(shader: &Path, folders: &dyn Folders) -> Option<Editor> {
        let text = shader
            .ancestors()
            .skip(1)
            .find_map(|above| folders.text(&above.join(VERSION_FILE)))?;
        let version = text
            .lines()
            .find_map(|line| line.strip_prefix("m_EditorVersion:"))?
            .trim();
        // It becomes part of a path.
        let is_plain = version
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || letter == '.')
            && !version.contains("..");
        is_plain.then(|| Editor(version.into()))
    }

    /// Before Unity 6 the minor version and the patch have one digit each.
    pub fn number(&self) -> Option<u32> {
        let mut parts = self
            .0
            .split(|letter: char| !letter.is_ascii_digit())
            .map(|part| part.parse::<u16>().ok().map(u32::from));
        let (major, minor, patch) = (parts.next()??, parts.next()??, parts.next()??);
        Some(if major >= 6000 {
            (major + minor) * 10_000 + patch
        } else {
            major * 100 + minor.min(9) * 10 + patch.min(9)
        })
    }

    pub fn headers(&self, folders: &dyn Folders) -> Option<PathBuf> {
        let home = std::env::home_dir().unwrap_or_default();
        let installs = HUBS.iter().map(|hub| home.join(hub).join(&self.0));
        let mut candidates =
            installs.flat_map(|install| HEADERS.iter().map(move |inside| install.join(inside)));
        candidates.find(|folder| folders.is_folder(folder))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_becomes_the_number_that_unity_defines() {
        for (version, number) in [
            ("5.6.1f1", 561),
            ("2020.3.0f1", 202030),
            ("2022.3.40f1", 202239),
            ("6000.0.2f1", 60000002),
            ("6000.1.17b1", 60010017),
        ] {
            assert_eq!(Editor(version.into()).number(), Some(number));
        }
    }
}
