//! Pipeline stages and the names that each tool gives them.

mod rows;

pub use rows::STAGES;
use rows::StageRow;

use super::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Stage {
    Vertex,
    TessControl,
    TessEvaluation,
    Geometry,
    Fragment,
    Compute,
    Task,
    Mesh,
    RayGeneration,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
    Node,
}

impl Stage {
    pub fn row(self) -> &'static StageRow {
        &STAGES[self as usize]
    }

    /// By any of its names, in any case.
    pub fn named(word: &str) -> Option<Stage> {
        let row = STAGES.iter().find(|row| row.has_name(word))?;
        Some(row.stage)
    }

    pub fn name(self, language: Language) -> &'static str {
        language.pick(self.row().hlsl, self.row().name)
    }

    pub fn has_workgroups(self) -> bool {
        matches!(
            self,
            Stage::Compute | Stage::Task | Stage::Mesh | Stage::Node
        )
    }

    /// The stages that may hand it its inputs or its payload, the nearest first.
    pub fn suppliers(self) -> &'static [Stage] {
        match self {
            Stage::TessControl => &[Stage::Vertex],
            Stage::TessEvaluation => &[Stage::TessControl, Stage::Vertex],
            Stage::Geometry => &[Stage::TessEvaluation, Stage::Vertex],
            Stage::Fragment => &[
                Stage::Geometry,
                Stage::TessEvaluation,
                Stage::Vertex,
                Stage::Mesh,
            ],
            Stage::AnyHit | Stage::ClosestHit | Stage::Miss => {
                &[Stage::RayGeneration, Stage::ClosestHit, Stage::Miss]
            }
            _ => &[],
        }
    }

    /// Whether it hands anything to another stage, or takes anything from one.
    pub fn is_linked(self) -> bool {
        !self.suppliers().is_empty()
            || STAGES
                .iter()
                .any(|row| row.stage.suppliers().contains(&self))
    }

    pub fn traces_rays(self) -> bool {
        (Stage::RayGeneration..=Stage::Callable).contains(&self)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StageSet(u16);

impl StageSet {
    pub const ALL: StageSet = StageSet((1 << STAGES.len()) - 1);

    fn of(stage: Stage) -> StageSet {
        StageSet(1 << stage as u16)
    }

    pub fn contains(self, stage: Stage) -> bool {
        self.0 & StageSet::of(stage).0 != 0
    }

    pub fn with(self, stage: Stage) -> StageSet {
        self.union(StageSet::of(stage))
    }

    pub fn union(self, other: StageSet) -> StageSet {
        StageSet(self.0 | other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Stage> {
        STAGES
            .iter()
            .map(|row| row.stage)
            .filter(move |&stage| self.contains(stage))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_is_in_its_place_and_lists_only_its_own_names() {
        for row in STAGES {
            assert_eq!(row.stage.row().name, row.name);
            for word in row.file_suffixes.iter().chain(row.everyday_words) {
                assert_eq!(Stage::named(word), Some(row.stage), "{word}");
            }
        }
    }
}
