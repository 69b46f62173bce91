//! Finds the stage before a face, and those after it. A guess must be a safe one.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Linker;
use super::boundaries::Boundary;
use super::names::{has_unread_namesake, stem};
use crate::dialect::{Feature, STAGES, Stage};
use crate::project::file_names::{has_header_suffix, stage_in_name};
use crate::project::{is_shader_path, shared_depth};
use crate::reflect::boundary::{Face, Link};

/// If the workspace has more candidates, one of the rest is taken to fit.
const MOST_CANDIDATES: usize = 256;

/// Why stages are taken to run together, from the surest.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Reason {
    Stated,
    Declared,
    /// At this place of the host's code.
    Loaded(String),
    Namesakes,
    /// They are merely in one file or folder.
    Nearby,
}

/// One pipeline's stage before a face. Any one of the alternatives may be meant.
pub(super) struct Supply {
    pub alternatives: Vec<Arc<Face>>,
    pub reason: Reason,
}

impl Reason {
    /// It goes on from "paired".
    pub fn in_words(&self) -> String {
        match self {
            Reason::Stated => "in shaderlens.toml".into(),
            Reason::Declared => "by this file".into(),
            Reason::Loaded(source) => format!("at {source}"),
            Reason::Namesakes => "by name".into(),
            Reason::Nearby => "because no other fits better".into(),
        }
    }
}

pub(super) fn fits(producer: &Face, consumer: &Face) -> bool {
    Link::new(producer, consumer).mistakes() == 0
}

fn may_supply(producer: &Face, consumer: &Face) -> bool {
    let has_something = !consumer.stage.traces_rays() || !producer.sent.is_empty();
    has_something && consumer.stage.suppliers().contains(&producer.stage)
}

/// Of one pipeline's faces, those of the stage just before the consumer. Any that traces rays may call it.
fn just_before(
    faces: impl IntoIterator<Item = Arc<Face>>,
    consumer: &Face,
    reason: Reason,
) -> Option<Supply> {
    let mut alternatives: Vec<Arc<Face>> = faces
        .into_iter()
        .filter(|face| may_supply(face, consumer))
        .collect();
    let mut stages = consumer.stage.suppliers().iter().copied();
    let nearest = stages.find(|&stage| alternatives.iter().any(|face| face.stage == stage))?;
    alternatives.retain(|face| face.stage == nearest || consumer.stage.traces_rays());
    Some(Supply {
        alternatives,
        reason,
    })
}

impl Linker<'_> {
    pub fn faces_of(&self, path: &Path) -> Vec<Arc<Face>> {
        self.boundary(path)
            .map(|boundary| boundary.faces.all.clone())
            .unwrap_or_default()
    }

    /// One for each pipeline that the consumer is known to be in, or else the candidates around it.
    pub(super) fn supplies(&self, own: &Boundary, consumer: &Arc<Face>) -> Vec<Supply> {
        let takes_anything = consumer.received.is_some() || !consumer.stage.traces_rays();
        if consumer.stage.suppliers().is_empty() || !takes_anything {
            return Vec::new();
        }
        let mut sure = self.stated_supplies(own, consumer);
        sure.extend(declared_supplies(own, consumer));
        if !sure.is_empty() {
            return sure;
        }

        let by_name = self.namesake_supply(own, consumer);
        let is_settled = |supply: &Supply| {
            !self.is_thorough && supply.alternatives.iter().any(|face| fits(face, consumer))
        };
        let loaded = if by_name.as_ref().is_some_and(is_settled) {
            Vec::new()
        } else {
            self.loaded_supplies(consumer)
        };
        if !loaded.is_empty() {
            return loaded;
        }
        Vec::from_iter(by_name.or_else(|| self.nearby_supply(own, consumer)))
    }

    fn stated_groups(&self, own: &Boundary, face: &Face) -> Vec<Vec<Arc<Face>>> {
        let mut groups = Vec::new();
        for stages in &own.settings.pipelines {
            let is_listed = stages.iter().any(|stage| {
                stage.path == face.path() && stage.entry.is_none_or(|entry| entry == face.entry)
            });
            if !is_listed {
                continue;
            }
            let mut group = Vec::new();
            for stage in stages {
                let faces = self.faces_of(&stage.path).into_iter();
                group.extend(
                    faces.filter(|other| stage.entry.is_none_or(|entry| entry == other.entry)),
                );
            }
            groups.push(group);
        }
        groups
    }

    fn stated_supplies(&self, own: &Boundary, consumer: &Face) -> Vec<Supply> {
        let groups = self.stated_groups(own, consumer).into_iter();
        groups
            .filter_map(|group| just_before(group, consumer, Reason::Stated))
            .collect()
    }

    fn loaded_groups(&self, face: &Face) -> Vec<(Vec<Arc<Face>>, Reason)> {
        let Some(index) = self
            .project
            .index()
            .filter(|_| stage_in_name(face.path()).is_some())
        else {
            return Vec::new();
        };
        let mut groups = Vec::new();
        for loaded in index.host_links().loaded_with(face.path()) {
            let faces = loaded
                .shaders
                .iter()
                .flat_map(|shader| self.faces_of(shader));
            groups.push((
                faces.collect(),
                Reason::Loaded(self.project.display_source(&loaded.source)),
            ));
        }
        groups
    }

    fn loaded_supplies(&self, consumer: &Face) -> Vec<Supply> {
        let groups = self.loaded_groups(consumer).into_iter();
        groups
            .filter_map(|(group, reason)| just_before(group, consumer, reason))
            .collect()
    }

    /// In the file itself, or else in its folder.
    fn namesakes(&self, own: &Boundary, face: &Face, stages: &[Stage]) -> Vec<Arc<Face>> {
        let name_of =
            |face: &Face| stem(&face.entry, face.stage).unwrap_or_else(|| face.entry.to_string());
        let is_namesake =
            |other: &&Arc<Face>| stages.contains(&other.stage) && name_of(other) == name_of(face);
        let mut found: Vec<Arc<Face>> = own.faces.all.iter().filter(is_namesake).cloned().collect();
        if !found.is_empty() {
            return found;
        }

        let folder = self.folder_of(face.path());
        for &stage in stages {
            let others = folder
                .namesakes(face.path(), face.stage, stage)
                .iter()
                .flat_map(|path| self.faces_of(path));
            found.extend(others.filter(|other| {
                other.stage == stage && other.dialect.language() == face.dialect.language()
            }));
        }
        found
    }

    fn namesake_supply(&self, own: &Boundary, consumer: &Face) -> Option<Supply> {
        // A ray may come from any shader that traces one, whatever its name.
        if consumer.stage.traces_rays() {
            return None;
        }
        just_before(
            self.namesakes(own, consumer, consumer.stage.suppliers()),
            consumer,
            Reason::Namesakes,
        )
    }

    fn nearby_supply(&self, own: &Boundary, consumer: &Face) -> Option<Supply> {
        // In HLSL the vertex shader before these need output no position, and then nothing shows its stage.
        if consumer.dialect.allows(Feature::Semantics)
            && matches!(consumer.stage, Stage::Geometry | Stage::TessControl)
        {
            return None;
        }
        let mut alternatives: Vec<Arc<Face>> = own
            .faces
            .all
            .iter()
            .filter(|face| may_supply(face, consumer))
            .cloned()
            .collect();
        // A file with several stages has its own first one, even if we have not recognised it.
        let is_of_one_stage = own
            .faces
            .all
            .iter()
            .all(|face| face.stage == consumer.stage);
        if alternatives.is_empty() && self.is_thorough && is_of_one_stage {
            let folder = self.folder_of(consumer.path());
            let beside = folder
                .shaders
                .iter()
                .map(|(path, stage)| (path.as_path(), *stage));
            alternatives = self
                .candidates(beside, consumer)
                .take(MOST_CANDIDATES)
                .collect();
            if alternatives.len() > 1 {
                alternatives.retain(|face| Link::new(face, consumer).mostly_fits());
            }
        }
        (!alternatives.is_empty()).then_some(Supply {
            alternatives,
            reason: Reason::Nearby,
        })
    }

    /// Those of the files' faces that might run just before the consumer. Each file comes with the stage in its name.
    fn candidates<'p>(
        &self,
        files: impl Iterator<Item = (&'p Path, Option<Stage>)>,
        consumer: &Face,
    ) -> impl Iterator<Item = Arc<Face>> {
        let may_hold_one = |(_, stage): &(&Path, Option<Stage>)| {
            stage.is_none_or(|stage| consumer.stage.suppliers().contains(&stage))
        };
        let faces = files
            .filter(may_hold_one)
            .flat_map(|(path, _)| self.faces_of(path));
        faces.filter(|face| {
            may_supply(face, consumer) && face.dialect.language() == consumer.dialect.language()
        })
    }

    /// For a supply of which nothing fits: whether the consumer may well run after some other shader.
    pub(super) fn has_other_supply(&self, supply: &Supply, consumer: &Face) -> bool {
        match supply.reason {
            Reason::Stated | Reason::Declared => false,
            Reason::Loaded(_) | Reason::Namesakes => {
                self.has_stage_between(supply, consumer) || has_unread_namesake(consumer.path())
            }
            Reason::Nearby => !self.may_open_others() || self.fits_any_in_workspace(consumer),
        }
    }

    /// A geometry or tessellation shader is often named for its effect, and not for the shaders around it.
    fn has_stage_between(&self, supply: &Supply, consumer: &Face) -> bool {
        let folder = self.folder_of(consumer.path());
        let paired = supply.alternatives[0].stage;
        let is_spare = |(path, stage): &&(PathBuf, Option<Stage>)| {
            let has_namesake = |own: Stage| {
                [Stage::Vertex, Stage::Fragment]
                    .iter()
                    .all(|&other| !folder.namesakes(path, own, other).is_empty())
            };
            stage.is_some_and(|own| paired < own && own < consumer.stage && !has_namesake(own))
        };
        let spare = folder
            .shaders
            .iter()
            .filter(is_spare)
            .map(|(path, stage)| (path.as_path(), *stage));
        self.candidates(spare, consumer)
            .any(|face| fits(&face, consumer))
    }

    fn fits_any_in_workspace(&self, consumer: &Face) -> bool {
        let Some(index) = self.project.index() else {
            return true;
        };
        let mut paths: Vec<&Path> = index
            .paths()
            .filter(|path| is_shader_path(path) && !has_header_suffix(path))
            .collect();
        paths.sort_by_cached_key(|path| Reverse(shared_depth(path, consumer.path())));
        let files = paths.into_iter().map(|path| (path, stage_in_name(path)));
        let mut candidates = self.candidates(files, consumer).enumerate();
        candidates.any(|(count, face)| count == MOST_CANDIDATES || fits(&face, consumer))
    }

    /// The faces that something pairs with the producer, each with the supply that names it.
    /// With `also_nearby`, those of its folder count too that have no partner of their own.
    pub(super) fn consumers(
        &self,
        own: &Boundary,
        producer: &Arc<Face>,
        also_nearby: bool,
    ) -> Vec<(Arc<Face>, Supply)> {
        let later: Vec<Stage> = STAGES
            .iter()
            .map(|row| row.stage)
            .filter(|stage| stage.suppliers().contains(&producer.stage))
            .collect();
        if later.is_empty() {
            return Vec::new();
        }
        let mut faces = own.faces.all.clone();
        faces.extend(self.stated_groups(own, producer).into_iter().flatten());
        faces.extend(self.namesakes(own, producer, &later));
        if self.is_thorough {
            faces.extend(
                self.loaded_groups(producer)
                    .into_iter()
                    .flat_map(|(group, _)| group),
            );
        }
        if also_nearby {
            let folder = self.folder_of(producer.path());
            let beside = folder
                .shaders
                .iter()
                .filter(|(_, stage)| stage.is_none_or(|stage| later.contains(&stage)));
            faces.extend(beside.flat_map(|(path, _)| self.faces_of(path)));
        }

        let mut seen: FxHashSet<*const Face> = FxHashSet::default();
        faces.retain(|face| later.contains(&face.stage) && seen.insert(Arc::as_ptr(face)));
        let mut found = Vec::new();
        for face in faces {
            let supplies = self
                .boundary(face.path())
                .map(|theirs| self.supplies(&theirs, &face))
                .unwrap_or_default();
            let names_it = |supply: &Supply| {
                supply
                    .alternatives
                    .iter()
                    .any(|other| Arc::ptr_eq(other, producer))
            };
            found.extend(
                supplies
                    .into_iter()
                    .find(names_it)
                    .map(|supply| (face, supply)),
            );
        }
        found
    }
}

fn declared_supplies(own: &Boundary, consumer: &Arc<Face>) -> Vec<Supply> {
    let passes = own
        .faces
        .passes
        .iter()
        .filter(|pass| pass.iter().any(|face| Arc::ptr_eq(face, consumer)));
    passes
        .filter_map(|pass| just_before(pass.iter().cloned(), consumer, Reason::Declared))
        .collect()
}
