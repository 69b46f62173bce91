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
}

/// All that a host may ask of the disk.
pub trait Folders {
    fn is_folder(&self, path: &Path) -> bool;

    /// The files and folders directly in it. None if it cannot be read.
    fn entries(&self, folder: &Path) -> Vec<PathBuf>;
}

#[derive(Debug, PartialEq)]
pub enum Mapping<'a> {
    /// The folder that the path's prefix stands for, and the rest of the path.
    Under { folder: PathBuf, rest: &'a str },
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
        };
        hosts::map(&include, &Listed(files))
    }

    pub fn under<'a>(folder: &str, rest: &'a str) -> Option<Mapping<'a>> {
        let folder = folder.into();
        Some(Mapping::Under { folder, rest })
    }
}
