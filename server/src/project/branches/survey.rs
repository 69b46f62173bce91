//! For `check`: which arms any shader has compiled, so that only the rest get invented configurations.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::covering::Covering;
use super::sight::{Explorer, Sight, is_understood};
use super::{Findings, is_reported};
use crate::project::settings::Settings;
use crate::project::{Analysis, FileDiagnostic, Project};
use crate::source::FileId;
use crate::unit::{SharedHeaders, Unit};

/// What some shaders have compiled of each file that has conditionals.
#[derive(Default)]
pub struct ArmsSeen(FxHashMap<PathBuf, OfFile>);

#[derive(Default)]
struct OfFile {
    covering: Covering,
    /// One for each language, and for each program that is a part of the file.
    sights: Vec<Sight>,
}

impl OfFile {
    /// Of two alike it keeps the one that knows more.
    fn add_sight(&mut self, sight: Sight) {
        let is_alike = |known: &&mut Sight| {
            Arc::ptr_eq(known.file(), sight.file())
                && known.target().language == sight.target().language
        };
        let worth = |sight: &Sight| {
            (
                !sight.state.lacks_an_include(),
                sight.is_understood,
                sight.id == FileId::ROOT,
                sight.active.len(),
            )
        };
        match self.sights.iter_mut().find(is_alike) {
            Some(known) if worth(known) < worth(&sight) => *known = sight,
            Some(_) => {}
            None => self.sights.push(sight),
        }
    }
}

impl ArmsSeen {
    pub fn add(&mut self, other: ArmsSeen) {
        for (path, theirs) in other.0 {
            let own = self.0.entry(path).or_default();
            own.covering.compiled.extend(theirs.covering.compiled);
            for sight in theirs.sights {
                own.add_sight(sight);
            }
        }
    }

    /// The files that have arms left. Of headers, only the workspace's own count.
    pub fn unfinished(&self, project: &Project) -> Vec<PathBuf> {
        let mut paths: Vec<PathBuf> = Vec::new();
        for (path, OfFile { covering, sights }) in &self.0 {
            let is_left = |sight: &Sight| {
                covering.waiting(sight).next().is_some()
                    && (sight.id == FileId::ROOT || project.is_in_workspace(path))
            };
            if sights.iter().any(is_left) && is_reported(&project.configured(path, None)) {
                paths.push(path.clone());
            }
        }
        paths.sort();
        paths
    }

    /// With `settings`, the unit is one from which other configurations may be tried.
    fn note(&mut self, unit: &Unit, settings: Option<&Arc<Settings>>) {
        if unit.preprocessor().aborted {
            return;
        }
        let state = Arc::new(unit.preprocessor().clone());
        let is_understood = is_understood(unit);
        let mut active_arms = unit.active_arms();
        for (id, file) in unit.files_with_ids() {
            let is_reported_on = unit.focus() == FileId::ROOT || id == unit.focus();
            if id == FileId::GENERATED || !is_reported_on || file.arms().iter().len() == 0 {
                continue;
            }
            let active = active_arms.remove(&id).unwrap_or_default();
            let of_file = self.0.entry(file.path.clone()).or_default();
            of_file.covering.compiled.extend(&active);
            if let Some(settings) = settings
                && active.len() < file.arms().iter().len()
            {
                of_file.add_sight(Sight {
                    state: state.clone(),
                    settings: settings.clone(),
                    id,
                    active,
                    is_understood,
                });
            }
        }
    }
}

/// What `check` does about other configurations.
pub struct BranchCheck<'a> {
    project: &'a Project,
    /// For a project that shares none.
    headers: SharedHeaders,
}

impl<'a> BranchCheck<'a> {
    pub fn new(project: &'a Project) -> BranchCheck<'a> {
        BranchCheck {
            project,
            headers: SharedHeaders::many(),
        }
    }

    fn explorer(&self) -> Explorer<'_> {
        let shared = self.project.batch.as_ref().map(|batch| &batch.headers);
        Explorer {
            project: self.project,
            headers: shared.unwrap_or(&self.headers),
            is_stale: &|| false,
        }
    }

    /// The findings of the configurations that the project declares for it. `seen` learns what all of them compile.
    pub fn declared(
        &self,
        analysis: &Analysis,
        with_variants: bool,
        seen: &mut ArmsSeen,
    ) -> Vec<FileDiagnostic> {
        let settings = &analysis.settings;
        if !is_reported(settings) {
            return Vec::new();
        }
        let mut declared = if with_variants {
            self.explorer().variants(analysis)
        } else {
            Vec::new()
        };
        for unit in analysis.units() {
            seen.note(unit, Some(settings));
            declared.extend(self.explorer().permutations(unit, settings));
        }
        for one in &declared {
            seen.note(&one.unit, None);
        }
        self.explorer().news_of(&declared, analysis)
    }

    /// For one of the `unfinished` files.
    pub fn invented(&self, seen: &ArmsSeen, path: &Path) -> Findings {
        let OfFile { covering, sights } = &seen.0[path];
        let explorer = self.explorer();
        let mut covering = covering.clone();
        covering.types_only_new_arms = true;
        let mut findings = Findings::default();
        for sight in sights {
            covering.extend(explorer, sight, &mut |lit| {
                findings
                    .diagnostics
                    .extend(explorer.findings_of(sight, &lit))
            });
        }
        findings.note_limit(&covering, &sights[0]);
        findings
    }
}
