//! What is kept of a shader for its partners, so that an edit of one stage analyses no other again.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::preprocess::LexedFile;
use crate::project::settings::Settings;
use crate::project::{Analysis, Choices, Generations, Mode, Project, is_foreign, lock, may_be_cpp};
use crate::reflect::boundary::Faces;
use crate::reflect::layout::{SharedStruct, shared_structs};
use crate::source::Name;
use crate::unit::{SharedHeaders, Unit};

pub(super) struct Boundary {
    pub faces: Faces,
    pub structs: Vec<SharedStruct>,
    pub settings: Arc<Settings>,
    /// All that it was made from.
    pub files: Vec<Arc<LexedFile>>,
    generations: Generations,
}

#[derive(Default)]
pub(in crate::project) struct BoundaryCache(Mutex<FxHashMap<PathBuf, Arc<Boundary>>>);

impl Boundary {
    pub fn of(analysis: &Analysis) -> Boundary {
        let shaders = || {
            analysis
                .units()
                .filter(|unit| !analysis.is_header && !unit.preprocessor().aborted)
        };
        let headers = analysis.units().flat_map(Unit::headers);
        let may_be_shared =
            |file: &LexedFile| may_be_cpp(&file.path) || file.has_word(Name::new("__cplusplus"));
        let faces = Faces::of(shaders());
        Boundary {
            faces: if analysis.is_of_host() {
                faces.in_pairs()
            } else {
                faces
            },
            structs: shaders()
                .flat_map(|unit| shared_structs(unit, &may_be_shared))
                .collect(),
            settings: analysis.settings.clone(),
            files: headers.chain([&analysis.file]).cloned().collect(),
            generations: analysis.generations,
        }
    }

    fn is_current(&self, project: &Project) -> bool {
        self.generations == project.generations()
            && self
                .files
                .iter()
                .all(|file| project.files.is_unchanged(file))
    }
}

impl Project {
    /// `None` for a file that is no shader.
    pub(super) fn boundary(&self, path: &Path, headers: &SharedHeaders) -> Option<Arc<Boundary>> {
        let known = lock(&self.boundaries.0).get(path).cloned();
        if let Some(known) = known.filter(|known| known.is_current(self)) {
            return Some(known);
        }

        let file = self
            .files
            .read(path)
            .ok()
            .filter(|file| !is_foreign(file) && self.stands_alone(file))?;
        let boundary = Arc::new(Boundary::of(&self.analyze(
            file,
            &Choices::default(),
            Mode::Among(headers),
        )));
        lock(&self.boundaries.0).insert(path.into(), boundary.clone());
        Some(boundary)
    }

    /// A change to any of them may change what an open file is told.
    pub(in crate::project) fn files_of_boundaries(&self) -> FxHashSet<PathBuf> {
        let boundaries = lock(&self.boundaries.0);
        let files = boundaries.values().flat_map(|boundary| &boundary.files);
        files.map(|file| file.path.clone()).collect()
    }

    pub fn forget_boundaries(&self) {
        lock(&self.boundaries.0).clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::Fixture;

    #[test]
    fn a_shader_that_has_not_changed_is_not_analysed_again() {
        let fixture = Fixture::new(
            "#include \"a.hlsli\"\nfloat4 main() : SV_Target { return tint; }\n//- a.hlsli\nfloat4 tint;",
        );
        let headers = SharedHeaders::few();
        let boundary = || fixture.project.boundary(&fixture.path, &headers).unwrap();
        assert!(Arc::ptr_eq(&boundary(), &boundary()));
    }
}
