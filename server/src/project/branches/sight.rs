//! A file as one program sees it, from where other configurations of it are tried.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Configuration;
use crate::dialect::Target;
use crate::preprocess::{Arm, LexedFile, Preprocessor};
use crate::project::Project;
use crate::project::includes::Resolver;
use crate::project::settings::Settings;
use crate::project::switch_states::SwitchStates;
use crate::sema::Failure;
use crate::source::{FileId, Name};
use crate::unit::{Purpose, SharedHeaders, Unit};

/// Unknown names and syntax errors. More are rather our fault than the author's.
const MOST_MISTAKES: usize = 5;

/// It is far smaller than the program's unit, which need not be kept for it.
#[derive(Clone)]
pub(super) struct Sight {
    /// As it is at the program's end.
    pub state: Arc<Preprocessor>,
    pub settings: Arc<Settings>,
    pub id: FileId,
    /// Where the file's arms start that the program compiles.
    pub active: FxHashSet<u32>,
    /// The program has no host that supplies names, and few that we miss. Otherwise a name that we miss in an arm says little.
    pub is_understood: bool,
}

impl Sight {
    /// Of the unit's file in focus.
    pub fn of(unit: &Unit, settings: &Arc<Settings>) -> Sight {
        Sight {
            state: Arc::new(unit.preprocessor().clone()),
            settings: settings.clone(),
            id: unit.focus(),
            active: unit.active_arms_in_focus(),
            is_understood: is_understood(unit),
        }
    }

    pub fn file(&self) -> &Arc<LexedFile> {
        &self.state.files[self.id].file
    }

    pub fn target(&self) -> &Target {
        &self.state.dialect.target
    }

    pub fn is_active(&self, arm: &Arm) -> bool {
        self.active.contains(&arm.start)
    }

    pub fn states(&self) -> SwitchStates<'_> {
        SwitchStates::new(&self.state, &[])
    }
}

pub(super) fn is_understood(unit: &Unit) -> bool {
    let mut unknown: FxHashSet<Name> = FxHashSet::default();
    let mut damaged = 0;
    for chunk in unit.chunks() {
        damaged += chunk.syntax_failures.len();
        for failure in &chunk.checked.failures {
            if let Failure::Undeclared(missing) = &failure.what {
                unknown.insert(missing.name);
            }
        }
    }
    unit.target().host.doubts.is_empty() && unknown.len() + damaged <= MOST_MISTAKES
}

/// What it takes to analyse other configurations.
#[derive(Clone, Copy)]
pub(super) struct Explorer<'a> {
    pub project: &'a Project,
    pub headers: &'a SharedHeaders,
    pub is_stale: &'a dyn Fn() -> bool,
}

impl Explorer<'_> {
    /// For the sighted file's own text. `None` if the configuration does not get to the file.
    pub fn outline(&self, sight: &Sight, configuration: &Configuration) -> Option<Unit> {
        self.outline_of(None, sight, configuration)
    }

    /// As `outline`. For `parts`, see `Purpose::Branch`.
    pub fn outline_of(
        &self,
        parts: Option<&[Range<u32>]>,
        sight: &Sight,
        configuration: &Configuration,
    ) -> Option<Unit> {
        let purpose = Purpose::Branch {
            focus: &sight.file().path,
            parts,
            is_stale: self.is_stale,
        };
        let unit = self.analyze(sight, configuration, purpose);
        unit.preprocessor().focus.is_some().then_some(unit)
    }

    pub fn analyze(
        &self,
        sight: &Sight,
        configuration: &Configuration,
        purpose: Purpose<'_>,
    ) -> Unit {
        let mut target = sight.target().clone();
        configuration.apply_to(&mut target);
        let resolver = self.resolver(sight);
        let root = &sight.state.files[FileId::ROOT].file;
        let search = resolver.search_from(&root.path);
        self.headers
            .analyze(root.clone(), Arc::new(target), &resolver, search, purpose)
    }

    pub fn resolver<'a>(&'a self, sight: &'a Sight) -> Resolver<'a> {
        Resolver {
            project: self.project,
            target: sight.target(),
            virtual_paths: &sight.settings.virtual_paths,
        }
    }
}
