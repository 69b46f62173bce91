//! Which of the workspace's files include which, in any branch. Where that depends on flags, it errs toward too many.

use std::cmp::Reverse;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::disk::{Stamp, normalized};
use super::file_names::is_shader_path;
use super::index::{Index, key, key_of_path, shared_depth};

/// What an `#include` line names.
#[derive(Debug)]
pub(super) enum Written {
    Quoted(String),
    Angled(String),
    /// `#include MACRO`, which may name any file.
    Computed,
}

impl Written {
    /// The index does not lex, since it reads every file.
    pub fn in_line(line: &str) -> Option<Written> {
        let directive = line.trim_start().strip_prefix('#')?;
        let rest = directive.trim_start().strip_prefix("include")?;
        Some(
            match rest
                .split(['"', '<', '>'])
                .nth(1)
                .map(|path| path.replace('\\', "/"))
            {
                Some(path) if rest.trim_start().starts_with('<') => Written::Angled(path),
                Some(path) => Written::Quoted(path),
                None => Written::Computed,
            },
        )
    }
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Graph {
    /// For each file, those that include it.
    includers: FxHashMap<usize, Vec<usize>>,
    /// For each key, those that name such a file and do not have it beside them. The index may lack it.
    searchers: FxHashMap<String, Vec<usize>>,
    computing: Vec<usize>,
}

impl Index {
    fn beside(&self, includer: usize, path: &str) -> Option<usize> {
        self.place_of(&normalized(&self.path(includer).with_file_name(path)))
    }

    /// A quoted path names the file beside the includer if there is one. Otherwise any folder may be searched.
    fn resolve(&self, includer: usize, written: &Written) -> Vec<usize> {
        let (Written::Quoted(path) | Written::Angled(path)) = written else {
            return Vec::new();
        };
        if let (Written::Quoted(_), Some(file)) = (written, self.beside(includer, path)) {
            return vec![file];
        }
        let by_ending = self.ending_in(path);
        // A virtual path ends in folders that are not there.
        if by_ending.is_empty() {
            self.named(&key(path)).to_vec()
        } else {
            by_ending
        }
    }

    /// Reads every shader, and the `.h` files that shaders include, unless that has been done.
    pub(super) fn read_includes(&self, progress: &dyn Fn(usize, usize)) -> &Graph {
        self.graph.get_or_init(|| self.make_graph(progress))
    }

    fn graph(&self) -> &Graph {
        self.read_includes(&|_, _| {})
    }

    fn make_graph(&self, progress: &dyn Fn(usize, usize)) -> Graph {
        let is_shader = |file: &usize| is_shader_path(self.path(*file));
        let mut graph = Graph::default();
        let mut queue: Vec<usize> = (0..self.files.len()).filter(is_shader).collect();
        let mut done = 0;
        while let Some(&file) = queue.get(done) {
            for written in self.files[file].includes() {
                for header in self.resolve(file, written) {
                    if !is_shader(&header) && !graph.includers.contains_key(&header) {
                        queue.push(header);
                    }
                    graph.includers.entry(header).or_default().push(file);
                }
                match written {
                    Written::Computed => graph.computing.push(file),
                    Written::Quoted(path) if self.beside(file, path).is_some() => {}
                    Written::Quoted(path) | Written::Angled(path) => {
                        graph.searchers.entry(key(path)).or_default().push(file)
                    }
                }
            }
            done += 1;
            progress(done, queue.len());
        }
        graph
    }

    /// The shaders, and the `.h` files that they include, each with what tells its versions apart.
    pub fn shaders(&self) -> impl Iterator<Item = (&Path, Stamp)> {
        let includers = &self.graph().includers;
        let files = self.files.iter().enumerate();
        let used = files
            .filter(|(place, file)| is_shader_path(&file.path) || includers.contains_key(place));
        used.map(|(_, file)| (file.path.as_path(), file.stamp))
    }

    fn direct_includers(&self, header: &Path) -> Vec<usize> {
        let graph = self.graph();
        let of_name = |name: &Path| match self.place_of(name) {
            Some(place) => graph.includers.get(&place),
            None => graph.searchers.get(&key_of_path(name)),
        };
        self.names_of(header)
            .filter_map(of_name)
            .flatten()
            .copied()
            .collect()
    }

    /// The files that may include this one, directly or not: the nearest in the tree first, then the most direct.
    pub fn includers_of(&self, header: &Path) -> Vec<&Path> {
        self.with_their_includers(self.direct_includers(header), header)
    }

    /// As `includers_of`, for those that get to an `#include MACRO`, which may name the header.
    pub(super) fn computing_includers(&self, header: &Path) -> Vec<&Path> {
        self.with_their_includers(self.graph().computing.clone(), header)
    }

    pub(super) fn has_computed_includes(&self) -> bool {
        !self.graph().computing.is_empty()
    }

    fn with_their_includers(&self, direct: Vec<usize>, header: &Path) -> Vec<&Path> {
        let mut seen = FxHashSet::default();
        let mut is_new = |file: &usize| seen.insert(*file) && self.path(*file) != header;
        let mut queue: Vec<usize> = direct.into_iter().filter(&mut is_new).collect();
        let mut found: Vec<&Path> = Vec::new();
        while let Some(&file) = queue.get(found.len()) {
            found.push(self.path(file));
            queue.extend(
                self.direct_includers(self.path(file))
                    .into_iter()
                    .filter(&mut is_new),
            );
        }
        found.sort_by_cached_key(|path| Reverse(shared_depth(path, header)));
        found
    }

    /// The keys of the includes that may lead to a file.
    pub(super) fn keys_leading_to(&self, header: &Path) -> FxHashSet<String> {
        let files = self.includers_of(header).into_iter().chain([header]);
        files
            .flat_map(|path| self.names_of(path))
            .map(key_of_path)
            .collect()
    }

    /// The real paths of a file and of those that it may include, directly or not. `None` if that may be any.
    pub fn included_by(&self, file: &Path) -> Option<FxHashSet<&Path>> {
        let mut queue = Vec::from_iter(self.place_of(file));
        let mut seen: FxHashSet<usize> = queue.iter().copied().collect();
        while let Some(next) = queue.pop() {
            for written in self.files[next].includes() {
                if matches!(written, Written::Computed) {
                    return None;
                }
                queue.extend(
                    self.resolve(next, written)
                        .into_iter()
                        .filter(|&header| seen.insert(header)),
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
