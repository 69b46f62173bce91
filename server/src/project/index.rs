//! The workspace's shader files, and which of them include which.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::disk::{Stamp, link_target, read_text, stamp, walk};
use super::file_names::{is_shader_path, suffix_of};
use crate::source::Limit;

/// For each `key`, some places in `Index::files`.
type FilesByKey = FxHashMap<String, Vec<usize>>;

/// The key of what `#include MACRO` includes, which may be any file.
const COMPUTED: &str = "*";

/// A file's name in lower case, from a path written with either kind of slash.
pub(super) fn key(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.to_lowercase()
}

fn key_of_path(path: &Path) -> String {
    key(&path.to_string_lossy())
}

fn listed<'a>(files: &'a FilesByKey, key: &str) -> &'a [usize] {
    files.get(key).map_or(&[], Vec::as_slice)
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

/// The path in an `#include` line. The index does not lex, since it reads every file.
fn included_in(line: &str) -> Option<&str> {
    let directive = line.trim_start().strip_prefix('#')?;
    let rest = directive.trim_start().strip_prefix("include")?;
    let path = rest.split(['"', '<', '>']).nth(1);
    Some(path.unwrap_or(COMPUTED))
}

#[derive(Debug)]
struct Indexed {
    path: PathBuf,
    link_target: Option<PathBuf>,
    stamp: Stamp,
    /// The keys of what it includes, in any branch.
    includes: OnceLock<Vec<String>>,
}

impl Indexed {
    fn real_path(&self) -> &Path {
        self.link_target.as_deref().unwrap_or(&self.path)
    }

    fn includes(&self) -> &[String] {
        self.includes.get_or_init(|| {
            let text = read_text(&self.path).unwrap_or_default();
            text.lines().filter_map(included_in).map(key).collect()
        })
    }
}

#[derive(Debug, Default)]
pub struct Index {
    /// A workspace as large as a home folder is not searched to the end.
    pub is_past_limit: bool,
    files: Vec<Arc<Indexed>>,
    by_name: FilesByKey,
    /// The places in `files` of those that are links.
    links: Vec<usize>,
    /// For each key, the files that include a file of that name.
    includers: OnceLock<FilesByKey>,
}

impl Index {
    /// Keeps what `earlier` has read of files that have not changed.
    pub(super) fn scan(roots: &[PathBuf], earlier: Option<&Index>) -> Index {
        let known: FxHashMap<&Path, &Arc<Indexed>> = earlier
            .iter()
            .flat_map(|index| &index.files)
            .map(|file| (file.path.as_path(), file))
            .collect();
        let mut index = Index::default();
        // One root may lie inside another.
        let mut seen = FxHashSet::default();
        let mut paths = roots.iter().flat_map(|root| walk(root));
        for path in paths.by_ref().take(Limit::WorkspaceFiles.most()) {
            if suffix_of(&path).is_none() || !seen.insert(path.clone()) {
                continue;
            }
            let stamp = stamp(&path);
            index.add(match known.get(path.as_path()) {
                Some(&file) if file.stamp == stamp => file.clone(),
                _ => Arc::new(Indexed {
                    link_target: link_target(&path),
                    path,
                    stamp,
                    includes: OnceLock::new(),
                }),
            });
        }
        index.is_past_limit = paths.next().is_some();
        index
    }

    fn add(&mut self, file: Arc<Indexed>) {
        let namesakes = self.by_name.entry(key_of_path(&file.path)).or_default();
        namesakes.push(self.files.len());
        if file.link_target.is_some() {
            self.links.push(self.files.len());
        }
        self.files.push(file);
    }

    fn path(&self, file: usize) -> &Path {
        &self.files[file].path
    }

    /// With the `.h` files that no shader includes.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.path.as_path())
    }

    pub(super) fn is_like(&self, other: &Index) -> bool {
        self.paths().eq(other.paths()) && self.includers.get() == other.includers.get()
    }

    /// Reads every shader, and the `.h` files that shaders include, unless that has been done.
    pub(super) fn read_includes(&self, progress: &dyn Fn(usize, usize)) -> &FilesByKey {
        self.includers.get_or_init(|| self.find_includers(progress))
    }

    fn includers(&self) -> &FilesByKey {
        self.read_includes(&|_, _| {})
    }

    fn find_includers(&self, progress: &dyn Fn(usize, usize)) -> FilesByKey {
        let is_shader = |file: &usize| is_shader_path(self.path(*file));
        let mut includers = FilesByKey::default();
        let mut queue: Vec<usize> = (0..self.files.len()).filter(is_shader).collect();
        let mut done = 0;
        while let Some(&file) = queue.get(done) {
            for name in self.files[file].includes() {
                if !includers.contains_key(name) {
                    let headers = listed(&self.by_name, name).iter();
                    queue.extend(headers.filter(|header| !is_shader(header)));
                }
                includers.entry(name.clone()).or_default().push(file);
            }
            done += 1;
            progress(done, queue.len());
        }
        includers
    }

    /// The shaders, and the `.h` files that they include, each with what tells its versions apart.
    pub fn shaders(&self) -> impl Iterator<Item = (&Path, Stamp)> {
        let includers = self.includers();
        let files = self.files.iter().filter(|file| {
            is_shader_path(&file.path) || includers.contains_key(&key_of_path(&file.path))
        });
        files.map(|file| (file.path.as_path(), file.stamp))
    }

    /// The one file whose path ends like this, whatever the case. Of several, the one nearest to `from`, if one is.
    pub(super) fn by_ending(&self, ending: &str, from: &Path) -> Option<&Path> {
        let parts: Vec<&str> = ending
            .split('/')
            .filter(|part| !["", ".", ".."].contains(part))
            .collect();
        let mut found: Vec<&Path> = listed(&self.by_name, &key(ending))
            .iter()
            .map(|&file| self.path(file))
            .filter(|path| ends_alike(path, &parts))
            .collect();
        found.sort_by_key(|path| Reverse(shared_depth(path, from)));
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

    fn keys_of(&self, path: &Path) -> Vec<String> {
        self.names_of(path).map(key_of_path).collect()
    }

    /// The files that may include this one, directly or not: the nearest in the tree first, then the most direct.
    pub fn includers_of(&self, header: &Path) -> Vec<&Path> {
        self.includers_from(self.keys_of(header), header)
    }

    /// As `includers_of`, for those that get to an `#include MACRO`, which may name the header.
    pub(super) fn computing_includers(&self, header: &Path) -> Vec<&Path> {
        self.includers_from(vec![COMPUTED.into()], header)
    }

    pub(super) fn has_computed_includes(&self) -> bool {
        self.includers().contains_key(COMPUTED)
    }

    fn includers_from(&self, mut queue: Vec<String>, header: &Path) -> Vec<&Path> {
        let includers = self.includers();
        let mut found = Vec::new();
        let mut seen = FxHashSet::default();
        let mut done = 0;
        while let Some(name) = queue.get(done) {
            for &file in listed(includers, name) {
                let path = self.path(file);
                if path != header && seen.insert(file) {
                    found.push(path);
                    queue.extend(self.keys_of(path));
                }
            }
            done += 1;
        }
        found.sort_by_key(|path| Reverse(shared_depth(path, header)));
        found
    }

    /// The keys of the includes that may lead to a file.
    pub(super) fn keys_leading_to(&self, header: &Path) -> FxHashSet<String> {
        let files = self.includers_of(header).into_iter().chain([header]);
        files.flat_map(|path| self.keys_of(path)).collect()
    }

    /// The real paths of a file and of those that it may include, directly or not. `None` if that may be any.
    pub fn included_by(&self, file: &Path) -> Option<FxHashSet<&Path>> {
        let namesakes = listed(&self.by_name, &key_of_path(file)).iter().copied();
        let mut queue: Vec<usize> = namesakes
            .filter(|&other| self.path(other) == file)
            .collect();
        let mut seen: FxHashSet<usize> = queue.iter().copied().collect();
        while let Some(next) = queue.pop() {
            for name in self.files[next].includes() {
                if name == COMPUTED {
                    return None;
                }
                queue.extend(
                    listed(&self.by_name, name)
                        .iter()
                        .filter(|&&header| seen.insert(header)),
                );
            }
        }
        Some(
            seen.into_iter()
                .map(|file| self.files[file].real_path())
                .collect(),
        )
    }
}
