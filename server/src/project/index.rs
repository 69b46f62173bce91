//! The workspace's shader files.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::disk::{Stamp, look_at_text, stamp_and_link, walk};
use super::file_names::suffix_of;
use super::include_graph::{Graph, Written};
use super::survey::Survey;
use crate::hosts::code;
use crate::source::Limit;

/// A file's name in lower case, from a path written with either kind of slash.
pub(super) fn key(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.to_lowercase()
}

pub(super) fn key_of_path(path: &Path) -> String {
    key(&path.to_string_lossy())
}

/// How many folders two paths have in common.
pub fn shared_depth(first: &Path, second: &Path) -> usize {
    first
        .components()
        .zip(second.components())
        .take_while(|(one, other)| one == other)
        .count()
}

/// Whether the path is longer than `parts` and ends in them, whatever the case.
fn ends_alike(path: &Path, parts: &[&str]) -> bool {
    let mut pairs = path.iter().rev().zip(parts.iter().rev());
    path.iter().count() > parts.len() && pairs.all(|(have, want)| have.eq_ignore_ascii_case(want))
}

#[derive(Debug)]
pub(super) struct Indexed {
    pub path: PathBuf,
    link_target: Option<PathBuf>,
    pub stamp: Stamp,
    includes: OnceLock<Vec<Written>>,
}

impl Indexed {
    pub fn real_path(&self) -> &Path {
        self.link_target.as_deref().unwrap_or(&self.path)
    }

    /// In any branch.
    pub fn includes(&self) -> &[Written] {
        self.includes.get_or_init(|| {
            let includes_in = |text: &str| {
                code::lines_with_hash(text)
                    .filter_map(Written::in_line)
                    .collect()
            };
            look_at_text(&self.path, includes_in).unwrap_or_default()
        })
    }
}

/// Files are known by their places in `files`.
#[derive(Default)]
pub struct Index {
    /// A workspace as large as a home folder is not searched to the end.
    pub is_past_limit: bool,
    pub(super) files: Vec<Arc<Indexed>>,
    by_name: FxHashMap<String, Vec<usize>>,
    /// In lower case, since Windows projects write paths in any.
    by_path: FxHashMap<String, usize>,
    links: Vec<usize>,
    pub(super) graph: OnceLock<Graph>,
    pub(super) survey: Survey,
}

fn folded(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}

impl Index {
    /// Keeps what `earlier` has read of files that have not changed.
    pub(super) fn scan(
        roots: &[PathBuf],
        earlier: Option<&Index>,
        touched: &FxHashSet<PathBuf>,
    ) -> Index {
        let mut index = Index::default();
        // One root may lie inside another.
        let mut seen = FxHashSet::default();
        let mut paths = roots.iter().flat_map(|root| walk(root)).flatten();
        for path in paths.by_ref().take(Limit::WorkspaceFiles.most()) {
            if roots.len() > 1 && !seen.insert(path.clone()) {
                continue;
            }
            index.survey.note(&path);
            if suffix_of(&path).is_none() {
                continue;
            }
            // With none, it differs from all that was known of the file.
            let (stamp, link_target) = stamp_and_link(&path);
            let stamp = stamp.filter(|_| !touched.contains(&path));
            let known = earlier.and_then(|earlier| Some(&earlier.files[earlier.place_of(&path)?]));
            index.add(match known {
                Some(file) if stamp.is_some() && file.stamp == stamp && file.path == path => {
                    file.clone()
                }
                _ => Arc::new(Indexed {
                    link_target,
                    path,
                    stamp,
                    includes: OnceLock::new(),
                }),
            });
        }
        index.is_past_limit = paths.next().is_some();
        if let Some(earlier) = earlier {
            let has_same_shaders = index.paths().eq(earlier.paths());
            index.survey.keep_from(&earlier.survey, has_same_shaders);
        }
        index
    }

    fn add(&mut self, file: Arc<Indexed>) {
        let place = self.files.len();
        self.by_name
            .entry(key_of_path(&file.path))
            .or_default()
            .push(place);
        self.by_path.insert(folded(&file.path), place);
        if file.link_target.is_some() {
            self.links.push(place);
        }
        self.files.push(file);
    }

    pub(super) fn path(&self, file: usize) -> &Path {
        &self.files[file].path
    }

    /// With the `.h` files that no shader includes.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.path.as_path())
    }

    /// Whatever the case, unless two files differ only in that.
    pub(super) fn place_of(&self, path: &Path) -> Option<usize> {
        let place = *self.by_path.get(&folded(path))?;
        if self.path(place) == path {
            return Some(place);
        }
        let mut namesakes = self.named(&key_of_path(path)).iter().copied();
        namesakes
            .find(|&other| self.path(other) == path)
            .or(Some(place))
    }

    pub(super) fn named(&self, key: &str) -> &[usize] {
        self.by_name.get(key).map_or(&[], Vec::as_slice)
    }

    pub(super) fn is_like(&self, other: &Index) -> bool {
        self.paths().eq(other.paths()) && self.graph.get() == other.graph.get()
    }

    /// The files whose paths end like this, whatever the case.
    pub(super) fn ending_in(&self, ending: &str) -> Vec<usize> {
        let is_named = |part: &&str| !["", ".", ".."].contains(part);
        let parts: Vec<&str> = ending.split('/').filter(is_named).collect();
        let namesakes = self.named(&key(ending)).iter().copied();
        namesakes
            .filter(|&file| ends_alike(self.path(file), &parts))
            .collect()
    }

    /// The one file whose path ends like this. Of several, the one nearest to `from`, if one is.
    pub(super) fn by_ending(&self, ending: &str, from: &Path) -> Option<&Path> {
        let mut found: Vec<&Path> = self
            .ending_in(ending)
            .into_iter()
            .map(|file| self.path(file))
            .collect();
        found.sort_by_cached_key(|path| Reverse(shared_depth(path, from)));
        match found[..] {
            [best, next, ..] if shared_depth(best, from) == shared_depth(next, from) => None,
            [best, ..] => Some(best),
            [] => None,
        }
    }

    pub(super) fn file_names(&self) -> impl Iterator<Item = &str> {
        self.paths().filter_map(|path| path.file_name()?.to_str())
    }

    /// A file's real path, and those of the links to it.
    pub(super) fn names_of<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a Path> {
        let links = self.links.iter().map(|&link| &self.files[link]);
        let as_link = links.clone().find(|link| link.path == path);
        let real = as_link.map_or(path, |link| link.real_path());
        let aliases = links.filter(move |link| link.real_path() == real);
        aliases.map(|link| link.path.as_path()).chain([real])
    }
}
