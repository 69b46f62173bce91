//! Namesakes: `x.vert` and `x.frag`, `SkyVS.hlsl` and `SkyPS.hlsl`, `VSMain` and `PSMain`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::dialect::{STAGES, Stage};
use crate::project::file_names::{has_header_suffix, stage_in_name};
use crate::project::{disk, is_shader_path};

/// The shaders directly in one folder.
pub(super) struct Folder {
    /// Sorted, each with the stage that its name shows.
    pub shaders: Vec<(PathBuf, Option<Stage>)>,
    by_stem: FxHashMap<(Stage, String), Vec<PathBuf>>,
}

impl Folder {
    pub fn read(folder: &Path) -> Folder {
        let mut paths: Vec<PathBuf> = disk::entries(folder).map(|entry| entry.path()).collect();
        paths.retain(|path| is_shader_path(path) && !has_header_suffix(path));
        paths.sort();

        let mut by_stem: FxHashMap<(Stage, String), Vec<PathBuf>> = FxHashMap::default();
        for path in &paths {
            for stage in STAGES
                .iter()
                .map(|row| row.stage)
                .filter(|stage| stage.is_linked())
            {
                if let Some(stem) = stem_of_file(path, stage) {
                    by_stem.entry((stage, stem)).or_default().push(path.clone());
                }
            }
        }
        let with_stage = |path: PathBuf| {
            let stage = stage_in_name(&path);
            (path, stage)
        };
        Folder {
            shaders: paths.into_iter().map(with_stage).collect(),
            by_stem,
        }
    }

    /// Those that are named as `path` is, but for the stage.
    pub fn namesakes(&self, path: &Path, own: Stage, wanted: Stage) -> &[PathBuf] {
        let found = stem_of_file(path, own).and_then(|stem| self.by_stem.get(&(wanted, stem)));
        found.map_or(&[], Vec::as_slice)
    }
}

/// A shader of the same name with a suffix that we do not know, as `x.es` beside `x.fs`, may be a stage before it.
pub(super) fn has_unread_namesake(path: &Path) -> bool {
    let beside = disk::entries(path.parent().unwrap_or(path)).map(|entry| entry.path());
    let mut unread =
        beside.filter(|other| other.file_stem() == path.file_stem() && !is_shader_path(other));
    unread.any(|other| {
        disk::read_text(&other).is_ok_and(|text| text.trim_start().starts_with("#version"))
    })
}

fn stem_of_file(path: &Path, stage: Stage) -> Option<String> {
    stem(path.file_name()?.to_str()?, stage)
}

/// The name less the last word that names the stage, and less a suffix that names it again. `None` if it has none.
pub(super) fn stem(name: &str, stage: Stage) -> Option<String> {
    let without_last = without_stage(name, stage)?;
    let was_suffix = without_last.ends_with('.');
    let twice = without_stage(&without_last, stage).filter(|_| was_suffix && stage != Stage::Mesh);
    Some(twice.unwrap_or(without_last).to_lowercase())
}

fn without_stage(name: &str, stage: Stage) -> Option<String> {
    let lowercase = name.to_ascii_lowercase();
    let places = stage.row().names().flat_map(|word| {
        lowercase
            .match_indices(word)
            .map(|(start, _)| start..start + word.len())
    });
    let word = places
        .filter(|word| is_whole_word(name.as_bytes(), word))
        .max_by_key(|word| (word.start, word.end))?;
    Some([&name[..word.start], &name[word.end..]].concat())
}

/// Words end at punctuation, and start at a capital.
fn is_whole_word(name: &[u8], word: &Range<usize>) -> bool {
    let starts = word.start == 0
        || !name[word.start - 1].is_ascii_alphabetic()
        || name[word.start].is_ascii_uppercase();
    starts
        && name
            .get(word.end)
            .is_none_or(|next| !next.is_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn namesakes_differ_only_in_their_stage() {
        let are_namesakes = |vertex, fragment| {
            stem(vertex, Stage::Vertex)
                .is_some_and(|own| Some(own) == stem(fragment, Stage::Fragment))
        };
        for (vertex, fragment) in [
            ("mesh.vert", "mesh.frag"),
            ("DefaultNoUV1VS.hlsl", "DefaultNoUV1PS.hlsl"),
            ("objectVS_simple.hlsl", "objectPS_simple.hlsl"),
            ("vertex.glsl", "fragment.glsl"),
            ("sky_vs.vert", "sky_fs.frag"),
            ("SimpleVertexShader.hlsl", "SimplePixelShader.hlsl"),
            ("VSMain", "PSMain"),
            ("vertexcolor.vs", "vertexcolor.fs"),
        ] {
            assert!(are_namesakes(vertex, fragment), "{vertex}");
        }
        for (vertex, fragment) in [
            ("sky.vert", "sea.frag"),
            ("curvs.glsl", "curps.glsl"),
            ("a.vert.glsl", "a.frag.hlsl"),
        ] {
            assert!(!are_namesakes(vertex, fragment), "{vertex}");
        }
    }
}
