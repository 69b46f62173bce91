//! The workspace's shader files, and which of them include which.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::files::{Stamp, read_text, stamp};
use super::infer::{Suffix, suffix_of};
use crate::source::Limit;

/// Whether its name says that it is a shader. A `.h` file is only one if a shader includes it.
pub fn is_shader_path(path: &Path) -> bool {
    suffix_of(path).is_some_and(|suffix| suffix != Suffix::Shared)
}

/// The files under a folder, without hidden ones and those that ignore files name.
pub fn walk(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = ignore::WalkBuilder::new(folder)
        .require_git(false)
        .add_custom_ignore_filename(".shaderlensignore")
        .sort_by_file_name(Ord::cmp)
        .build();
    entries
        .flatten()
        .filter(|entry| entry.file_type().is_some_and(|kind| !kind.is_dir()))
        .map(ignore::DirEntry::into_path)
}

/// A file's name in lower case, from a path written with either kind of slash.
fn key(path: &str) -> String {
    path.rsplit(['/', '\\'])
        .next()
        .unwrap_or(path)
        .to_lowercase()
}

pub(super) fn shared_depth(first: &Path, second: &Path) -> usize {
    first
        .components()
        .zip(second.components())
        .take_while(|(one, other)| one == other)
        .count()
}

#[derive(Debug)]
struct Indexed {
    path: PathBuf,
    stamp: Stamp,
    /// The keys of what it includes, in any branch.
    includes: OnceLock<Vec<String>>,
}

impl Indexed {
    fn includes(&self) -> &[String] {
        self.includes.get_or_init(|| {
            let text = read_text(&self.path).unwrap_or_default();
            let directives = text.lines().filter_map(|line| {
                line.trim_start()
                    .strip_prefix('#')?
                    .trim_start()
                    .strip_prefix("include")
            });
            directives
                .filter_map(|rest| rest.split(['"', '<', '>']).nth(1))
                .map(key)
                .collect()
        })
    }
}

#[derive(Debug, Default)]
pub struct Index {
    /// A workspace as large as a home folder is not searched to the end.
    pub is_past_limit: bool,
    files: Vec<Arc<Indexed>>,
    by_name: FxHashMap<String, Vec<usize>>,
    /// For each key, the files that include a file of that name.
    includers: OnceLock<FxHashMap<String, Vec<usize>>>,
}

impl Index {
    /// Keeps what `earlier` has read of files that have not changed.
    pub(super) fn scan(roots: &[PathBuf], earlier: Option<&Index>) -> Index {
        let known: FxHashMap<&Path, &Arc<Indexed>> = earlier
            .iter()
            .flat_map(|index| &index.files)
            .map(|file| (file.path.as_path(), file))
            .collect();
        let (mut index, mut seen) = (Index::default(), FxHashSet::default());
        let mut paths = roots.iter().flat_map(|root| walk(root));
        let searched = paths.by_ref().take(Limit::WorkspaceFiles.most());
        for path in searched.filter(|path| suffix_of(path).is_some() && seen.insert(path.clone())) {
            let stamp = stamp(&path);
            index
                .by_name
                .entry(key(&path.to_string_lossy()))
                .or_default()
                .push(index.files.len());
            let unchanged = known.get(path.as_path()).filter(|file| file.stamp == stamp);
            index.files.push(unchanged.map_or_else(
                || {
                    Arc::new(Indexed {
                        path,
                        stamp,
                        includes: OnceLock::new(),
                    })
                },
                |&file| file.clone(),
            ));
        }
        Index {
            is_past_limit: paths.next().is_some(),
            ..index
        }
    }

    pub(super) fn is_like(&self, other: &Index) -> bool {
        self.files
            .iter()
            .map(|file| &file.path)
            .eq(other.files.iter().map(|file| &file.path))
            && self.includers.get() == other.includers.get()
    }

    /// Reads every shader, and the `.h` files that shaders include.
    pub(super) fn read_includes(
        &self,
        progress: &dyn Fn(usize, usize),
    ) -> &FxHashMap<String, Vec<usize>> {
        self.includers.get_or_init(|| {
            let mut includers: FxHashMap<String, Vec<usize>> = FxHashMap::default();
            let mut waiting: Vec<usize> = (0..self.files.len())
                .filter(|&file| is_shader_path(&self.files[file].path))
                .collect();
            let mut done = 0;
            while let Some(&file) = waiting.get(done) {
                for name in self.files[file].includes() {
                    if !includers.contains_key(name) {
                        waiting.extend(
                            self.by_name
                                .get(name)
                                .into_iter()
                                .flatten()
                                .filter(|&&header| !is_shader_path(&self.files[header].path)),
                        );
                    }
                    includers.entry(name.clone()).or_default().push(file);
                }
                done += 1;
                progress(done, waiting.len());
            }
            includers
        })
    }

    /// The shaders, and the `.h` files that they include, each with what tells its versions apart.
    pub fn shaders(&self) -> impl Iterator<Item = (&Path, Stamp)> {
        let includers = self.read_includes(&|_, _| {});
        let files = self.files.iter().filter(|file| {
            is_shader_path(&file.path) || includers.contains_key(&key(&file.path.to_string_lossy()))
        });
        files.map(|file| (file.path.as_path(), file.stamp))
    }

    /// The one file whose path ends like this, whatever the case. Of several, the one nearest to `from`, if one is.
    pub(super) fn by_suffix(&self, suffix: &str, from: &Path) -> Option<&Path> {
        let parts: Vec<&str> = suffix
            .split('/')
            .filter(|part| !["", ".", ".."].contains(part))
            .collect();
        let ends_alike = |path: &&Path| {
            path.iter().count() > parts.len()
                && path
                    .iter()
                    .rev()
                    .zip(parts.iter().rev())
                    .all(|(have, want)| have.eq_ignore_ascii_case(want))
        };
        let mut found: Vec<&Path> = self
            .by_name
            .get(&key(suffix))?
            .iter()
            .map(|&file| self.files[file].path.as_path())
            .filter(ends_alike)
            .collect();
        found.sort_by_key(|path| std::cmp::Reverse(shared_depth(path, from)));
        found.first().copied().filter(|best| {
            found
                .get(1)
                .is_none_or(|next| shared_depth(next, from) < shared_depth(best, from))
        })
    }

    pub(super) fn file_names(&self) -> impl Iterator<Item = &str> {
        self.files
            .iter()
            .filter_map(|file| file.path.file_name()?.to_str())
    }

    /// The files that may include this one, directly or not: the nearest in the tree first, then the most direct.
    pub fn includers_of(&self, header: &Path) -> Vec<&Path> {
        let includers = self.read_includes(&|_, _| {});
        let (mut found, mut seen, mut names) = (
            Vec::<&Path>::new(),
            FxHashSet::default(),
            vec![key(&header.to_string_lossy())],
        );
        let mut next = 0;
        while let Some(name) = names.get(next) {
            for &file in includers
                .get(name)
                .into_iter()
                .flatten()
                .filter(|&&file| self.files[file].path != header && seen.insert(file))
            {
                found.push(&self.files[file].path);
                names.push(key(&self.files[file].path.to_string_lossy()));
            }
            next += 1;
        }
        found.sort_by_key(|path| std::cmp::Reverse(shared_depth(path, header)));
        found
    }
}
