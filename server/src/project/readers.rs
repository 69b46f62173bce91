//! Which of the workspace's files may get to compile another's text.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashSet;

use super::disk::link_target;
use super::index::{key, key_of_path};
use super::{Generations, Index, Project, identity, lock};
use crate::preprocess::{LexedFile, included_path};

/// For the real path of each prelude, the files that have it in any variant.
type Preludes = BTreeMap<PathBuf, Vec<PathBuf>>;

#[derive(Default)]
pub(super) struct PreludeCache(Mutex<Option<(Generations, Arc<Preludes>)>>);

fn real_path(path: &Path) -> PathBuf {
    link_target(path).unwrap_or_else(|| identity(path))
}

impl Project {
    /// `readers_by_name`, then `computing_readers`. It errs toward too many.
    pub fn readers_of(&self, file: &Path) -> impl Iterator<Item = PathBuf> {
        let mut seen: FxHashSet<PathBuf> = FxHashSet::default();
        let all = self
            .readers_by_name(file)
            .chain(self.computing_readers(file));
        all.filter(move |reader| seen.insert(reader.clone()))
    }

    /// Those that include it, the open ones first, and then those that get it through a prelude.
    pub fn readers_by_name(&self, file: &Path) -> impl Iterator<Item = PathBuf> {
        let index = self.index();
        let found = index.iter().flat_map(|index| index.includers_of(file));
        let mut includers: Vec<PathBuf> = found.map(Path::to_owned).collect();
        includers.extend(self.unsaved_includers(file, &includers));
        includers.sort_by_key(|path| self.files.open_file(path).is_none());
        let users = index
            .into_iter()
            .flat_map(move |index| self.prelude_users(&index, file));
        includers
            .into_iter()
            .chain(users.filter(move |user| user != file))
    }

    /// The index knows only what is saved.
    fn unsaved_includers(&self, file: &Path, saved: &[PathBuf]) -> Vec<PathBuf> {
        let leading: FxHashSet<&Path> = saved.iter().map(PathBuf::as_path).chain([file]).collect();
        let names: FxHashSet<String> = leading.iter().map(|path| key_of_path(path)).collect();
        let includes_one = |open: Arc<LexedFile>| {
            let mut includes = open
                .directives()
                .filter_map(|line| included_path(&open, line));
            includes.any(|(written, ..)| names.contains(&key(written)))
        };
        let mut open = self.files.open_paths();
        open.retain(|path| {
            !leading.contains(path.as_path())
                && self.files.open_file(path).is_some_and(includes_one)
        });
        open.sort();
        open
    }

    /// Those that get to an `#include MACRO`, which may name any file.
    pub fn computing_readers(&self, file: &Path) -> Vec<PathBuf> {
        let index = self.index();
        let readers = index
            .iter()
            .flat_map(|index| index.computing_includers(file));
        readers.map(Path::to_owned).collect()
    }

    /// The shaders, and the `.h` files that one of them may get to compile.
    pub fn possible_shader_files(&self) -> Vec<PathBuf> {
        let Some(index) = self.index() else {
            return Vec::new();
        };
        let preludes = self.preludes(&index);
        let through_preludes: Option<Vec<FxHashSet<&Path>>> = preludes
            .keys()
            .map(|prelude| index.included_by(prelude))
            .collect();
        match through_preludes {
            Some(headers) if !index.has_computed_includes() => {
                let shaders = index.shaders().map(|(path, _)| path);
                shaders
                    .chain(headers.into_iter().flatten())
                    .map(Path::to_owned)
                    .collect()
            }
            _ => index.paths().map(Path::to_owned).collect(),
        }
    }

    /// The file itself under each of its names in the workspace.
    pub fn names_of(&self, file: &Path) -> Vec<PathBuf> {
        let index = self.index();
        let names = index.iter().flat_map(|index| index.names_of(file));
        names.map(Path::to_owned).collect()
    }

    fn prelude_users(&self, index: &Index, file: &Path) -> Vec<PathBuf> {
        let real = real_path(file);
        let mut users: Vec<PathBuf> = Vec::new();
        for (prelude, of_prelude) in self.preludes(index).iter() {
            let may_include = || {
                index
                    .included_by(prelude)
                    .is_none_or(|files| files.contains(real.as_path()))
            };
            if *prelude == real || may_include() {
                users.extend_from_slice(of_prelude);
            }
        }
        users
    }

    fn preludes(&self, index: &Index) -> Arc<Preludes> {
        let generations = self.generations();
        let mut cache = lock(&self.preludes.0);
        if let Some((made_at, preludes)) = &*cache
            && *made_at == generations
        {
            return preludes.clone();
        }
        let mut preludes = Preludes::new();
        for (shader, _) in index.shaders() {
            for prelude in self.preludes_of(shader) {
                preludes.entry(prelude).or_default().push(shader.into());
            }
        }
        cache.insert((generations, Arc::new(preludes))).1.clone()
    }

    /// Their real paths, in all variants.
    pub fn preludes_of(&self, shader: &Path) -> Vec<PathBuf> {
        let settings = self.configured(shader, None);
        let mut preludes = settings.target.prologue.files;
        for variant in &settings.variants {
            preludes.extend(self.configured(shader, Some(variant)).target.prologue.files);
        }
        preludes.sort();
        preludes.dedup();
        preludes.iter().map(|prelude| real_path(prelude)).collect()
    }
}
