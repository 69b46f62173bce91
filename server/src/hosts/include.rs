//! An `#include` as hosts see it, and where they may say that it leads.

use std::path::{Path, PathBuf};

use crate::dialect::Language;

pub struct Include<'a> {
    /// With forward slashes.
    pub path: &'a str,
    pub angled: bool,
    /// The file with the directive.
    pub from: &'a Path,
    pub language: Language,
    /// The directive stands in a string of another language.
    pub is_in_string: bool,
}

/// All that a host may ask of the disk.
pub trait Folders {
    fn is_folder(&self, path: &Path) -> bool;

    fn is_file(&self, path: &Path) -> bool;

    /// `None` if there is no such file.
    fn text(&self, path: &Path) -> Option<String>;

    /// The files and folders directly in it. None if it cannot be read.
    fn entries(&self, folder: &Path) -> Vec<PathBuf>;
}

#[derive(Debug, PartialEq)]
pub enum Mapping<'a> {
    /// The folder that the path's prefix stands for, and the rest of the path.
    Under { folder: PathBuf, rest: &'a str },
    /// The one file that it stands for.
    File(PathBuf),
    /// The host has it, and we do not.
    Absent,
}

impl<'a> Include<'a> {
    /// Goes up from the includer, and takes the first of each level's `candidates` that is a folder.
    pub(super) fn under_nearest<Candidates: IntoIterator<Item = PathBuf>>(
        &self,
        rest: &'a str,
        folders: &dyn Folders,
        candidates: impl Fn(&Path) -> Candidates,
    ) -> Mapping<'a> {
        let mut all = self.from.ancestors().skip(1).flat_map(candidates);
        match all.find(|folder| folders.is_folder(folder)) {
            Some(folder) => Mapping::Under { folder, rest },
            None => Mapping::Absent,
        }
    }
}

#[cfg(test)]
pub(super) mod testing {
    use super::*;
    use crate::hosts;

    /// A disk that holds these files.
    struct Listed<'a>(&'a [&'a str]);

    impl Folders for Listed<'_> {
        fn is_file(&self, path: &Path) -> bool {
            self.0.iter().any(|file| Path::new(file) == path)
        }

        fn text(&self, _: &Path) -> Option<String> {
            None
        }

        fn is_folder(&self, path: &Path) -> bool {
            !self.entries(path).is_empty()
        }

        fn entries(&self, folder: &Path) -> Vec<PathBuf> {
            let paths = self.0.iter().flat_map(|file| Path::new(file).ancestors());
            let inside = paths.filter(|path| path.parent() == Some(folder));
            inside.map(Path::to_owned).collect()
        }
    }

    /// Where `path` leads from the first of the files.
    pub fn mapped<'a>(path: &'a str, files: &[&'a str]) -> Option<Mapping<'a>> {
        let include = Include {
            path,
            angled: false,
            from: Path::new(files[0]),
            language: Language::Hlsl,
            is_in_string: false,
        };
        hosts::map(&include, &Listed(files))
    }

    pub fn under<'a>(folder: &str, rest: &'a str) -> Option<Mapping<'a>> {
        let folder = folder.into();
        Some(Mapping::Under { folder, rest })
    }
}
