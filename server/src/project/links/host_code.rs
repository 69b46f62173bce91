//! What the host's code says of shaders: which it loads together, and which headers it includes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::names::stem;
use crate::dialect::Stage;
use crate::hosts::code::{included_paths, paths_in_strings};
use crate::project::file_names::stage_in_name;
use crate::project::index::key;
use crate::project::survey::Source;
use crate::project::{Index, is_shader_path, shared_depth};

/// Names that stand further apart are not loaded together.
const MOST_LINES_APART: u32 = 2;
/// What a build adds to a shader's name, or puts in place of its suffix.
const COMPILED_SUFFIXES: &[&str] = &[".spv", ".cso", ".dxil", ".dxbc", ".bin"];
const SOURCE_SUFFIXES: &[&str] = &["", ".hlsl", ".glsl"];

/// Shaders that the host names together, one for each stage.
pub(super) struct Loaded {
    pub shaders: Vec<PathBuf>,
    pub source: Source,
}

#[derive(Default)]
pub(in crate::project) struct HostLinks {
    by_shader: FxHashMap<PathBuf, Vec<Arc<Loaded>>>,
    /// By the key of a header's name, the host's files that include it.
    includers: FxHashMap<String, Vec<Arc<Path>>>,
}

/// A string that names a shader of one stage.
struct Named<'a> {
    path: &'a str,
    line: u32,
    stage: Stage,
    /// Several, where a project has each shader in two languages.
    files: Vec<&'a Path>,
}

impl HostLinks {
    pub fn add(&mut self, index: &Index, path: &Path, text: &str) {
        let file: Arc<Path> = path.into();
        for header in included_paths(text) {
            self.includers
                .entry(key(header))
                .or_default()
                .push(file.clone());
        }
        let strings = paths_in_strings(text);
        let named: Vec<Named<'_>> = strings
            .filter_map(|(string, line)| Named::of(index, path, string, line))
            .collect();
        for run in named.chunk_by(|one, next| next.line - one.line <= MOST_LINES_APART) {
            for group in groups_in(run) {
                self.add_group(group, &file);
            }
        }
    }

    fn add_group(&mut self, group: &[Named<'_>], file: &Arc<Path>) {
        for &first in &group[0].files {
            let nearest = |named: &Named<'_>| {
                named
                    .files
                    .iter()
                    .max_by_key(|other| shared_depth(first, other))
                    .map(|path| path.to_path_buf())
            };
            let loaded = Arc::new(Loaded {
                shaders: group.iter().filter_map(nearest).collect(),
                source: Source {
                    file: file.clone(),
                    line: group[0].line,
                },
            });
            for shader in &loaded.shaders {
                self.by_shader
                    .entry(shader.clone())
                    .or_default()
                    .push(loaded.clone());
            }
        }
    }

    pub(super) fn loaded_with(&self, shader: &Path) -> &[Arc<Loaded>] {
        self.by_shader.get(shader).map_or(&[], Vec::as_slice)
    }

    pub(super) fn includers_of(&self, header: &Path) -> &[Arc<Path>] {
        self.includers
            .get(&key(&header.to_string_lossy()))
            .map_or(&[], Vec::as_slice)
    }
}

impl<'a> Named<'a> {
    fn of(index: &'a Index, host: &Path, string: &'a str, line: u32) -> Option<Named<'a>> {
        let stripped = COMPILED_SUFFIXES
            .iter()
            .find_map(|suffix| string.strip_suffix(suffix));
        let path = stripped.unwrap_or(string);
        let stage = stage_in_name(Path::new(path))
            .filter(|stage| stage.is_linked() && !stage.traces_rays())?;

        let written = path.replace('\\', "/");
        let ending_in = |ending: &str| -> Vec<&'a Path> {
            let places = SOURCE_SUFFIXES
                .iter()
                .flat_map(|suffix| index.ending_in(&format!("{ending}{suffix}")));
            places
                .map(|place| index.path(place))
                .filter(|path| is_shader_path(path))
                .collect()
        };
        let mut files = ending_in(&written);
        if files.is_empty() {
            files = ending_in(&key(&written));
        }
        let nearest = files.iter().map(|file| shared_depth(file, host)).max()?;
        files.retain(|file| shared_depth(file, host) == nearest);
        Some(Named {
            path,
            line,
            stage,
            files,
        })
    }

    fn stem(&self) -> Option<String> {
        stem(self.path, self.stage)
    }
}

/// A group ends where a stage comes again. None is made of a mere list of files.
fn groups_in<'r, 'a>(run: &'r [Named<'a>]) -> Vec<&'r [Named<'a>]> {
    if run.windows(2).any(|pair| pair[0].stage == pair[1].stage) {
        return Vec::new();
    }
    let mut groups = Vec::new();
    let mut start = 0;
    for (position, named) in run.iter().enumerate() {
        if !run[start..position]
            .iter()
            .any(|earlier| earlier.stage == named.stage)
        {
            continue;
        }
        let splits_namesakes =
            run[position - 1].stem() == named.stem() && run[start].stem() != named.stem();
        if splits_namesakes {
            return Vec::new();
        }
        groups.push(&run[start..position]);
        start = position;
    }
    groups.push(&run[start..]);
    groups.retain(|group| group.len() > 1);
    groups
}
