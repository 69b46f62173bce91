//! Carries out a plan, and reuses what still holds of an earlier analysis.

use std::path::Path;
use std::sync::Arc;

use super::Project;
use super::analysis::{Analysis, Choices, OwnText, Program};
use super::file_names::{Suffix, suffix_of};
use super::includes::Resolver;
use super::planning::{Plan, PlannedProgram};
use crate::preprocess::{IncludeRequest, Included, Includes, LexedFile};
use crate::source::FileId;
use crate::unit::{Purpose, Unit};

#[derive(Clone, Copy)]
pub enum Mode<'a> {
    Check,
    Query,
    /// All that still holds of the file's `earlier` analysis is reused. See `Purpose::Edit` for `is_stale`.
    Edit {
        earlier: Option<&'a Analysis>,
        is_stale: &'a dyn Fn() -> bool,
    },
}

impl<'a> Mode<'a> {
    pub(super) fn earlier(self) -> Option<&'a Analysis> {
        match self {
            Mode::Edit { earlier, .. } => earlier,
            Mode::Check | Mode::Query => None,
        }
    }

    fn purpose(self, root: &Path, focus: &'a Path) -> Purpose<'a> {
        match self {
            Mode::Check if root == focus => Purpose::Check,
            Mode::Check | Mode::Query => Purpose::Query(focus),
            Mode::Edit { is_stale, .. } => Purpose::Edit { focus, is_stale },
        }
    }
}

/// Includes nothing, and blames no directive for it.
struct NoIncludes;

impl Includes for NoIncludes {
    fn include(&self, _: &IncludeRequest<'_>) -> Included {
        Included::Pending
    }
}

impl Project {
    /// A header is analysed as an includer sees it, and any other file as its own programs.
    pub fn analyze(
        &self,
        mut file: Arc<LexedFile>,
        choices: &Choices,
        mut mode: Mode<'_>,
    ) -> Analysis {
        let generations = self.generations();
        if let Mode::Edit { earlier, .. } = &mut mode {
            earlier.take_if(|earlier| !earlier.holds_for(generations, choices));
        }
        let mut plan = self.plan(&file, choices);
        let is_assembly = choices.is_assembly || suffix_of(&file.path) == Some(Suffix::Assembly);
        let is_header = plan.is_header && !is_assembly;
        let was_alone = mode.earlier().is_some_and(Analysis::is_lone_header);
        let seeks_context = (is_header && !was_alone) || choices.context.is_some();

        let mut context = None;
        let programs = if is_assembly {
            Vec::new()
        } else if seeks_context && let Some(seen) = self.in_context(&file.path, choices, mode) {
            let unit = &seen.program.unit;
            let includer = &unit.file(FileId::ROOT).path;
            let sentence = format!("A header, seen from `{}`.", self.display(includer));
            plan.assumptions = seen.plan.assumptions;
            plan.assumptions.insert(0, sentence);
            context = Some(includer.clone());
            // The includer read the newest version, which may be newer than the one that was asked about.
            file = unit.file(unit.focus()).clone();
            vec![seen.program]
        } else {
            if is_header {
                plan.assume_unseen_includer();
            }
            self.run(&plan, &file.path, mode).collect()
        };
        Analysis {
            file,
            is_assembly,
            is_header,
            context,
            assumptions: plan.assumptions,
            settings: plan.settings,
            programs,
            choices: choices.clone(),
            generations,
        }
    }

    /// The file's own declarations, without reading what it includes.
    pub fn outline(&self, file: &Arc<LexedFile>) -> Vec<Unit> {
        let analyze = |PlannedProgram { root, target, .. }| {
            Unit::analyze(root, Arc::new(target), &NoIncludes, Purpose::Check)
        };
        let plan = self.plan(file, &Choices::default());
        plan.programs.into_iter().map(analyze).collect()
    }

    /// Analyses each of the plan's programs when it is asked for, with `focus` in focus.
    pub(super) fn run<'a>(
        &'a self,
        plan: &'a Plan,
        focus: &'a Path,
        mode: Mode<'a>,
    ) -> impl Iterator<Item = Program> + 'a {
        plan.programs.iter().map(move |planned| Program {
            unit: self.unit_of(plan, planned, focus, mode),
            text: planned.text.clone(),
        })
    }

    fn unit_of(
        &self,
        plan: &Plan,
        planned: &PlannedProgram,
        focus: &Path,
        mode: Mode<'_>,
    ) -> Arc<Unit> {
        let PlannedProgram { root, target, .. } = planned;
        let resolver = Resolver {
            project: self,
            target,
            virtual_paths: &plan.settings.virtual_paths,
        };
        let purpose = mode.purpose(&root.path, focus);
        if let Some(earlier) = mode.earlier()
            && let Some(before) = counterpart(earlier, planned)
            && let Some(resumed) = self.resume(&before.unit, root, &resolver, purpose)
        {
            return resumed;
        }
        let target = Arc::new(target.clone());
        Arc::new(Unit::analyze(root.clone(), target, &resolver, purpose))
    }

    fn resume(
        &self,
        unit: &Arc<Unit>,
        root: &Arc<LexedFile>,
        includes: &dyn Includes,
        purpose: Purpose<'_>,
    ) -> Option<Arc<Unit>> {
        let mut current = Vec::new();
        let mut has_changed = false;
        for (index, before) in unit.files().enumerate() {
            let now = match FileId(index as u16) {
                FileId::ROOT => root.clone(),
                FileId::GENERATED => before.clone(),
                _ => self.files.read(&before.path).ok()?,
            };
            has_changed |= !Arc::ptr_eq(before, &now);
            current.push(now);
        }
        if !has_changed {
            return Some(unit.clone());
        }
        unit.updated(&current, includes, purpose).map(Arc::new)
    }
}

/// An earlier program of the same file and target, and if possible one that starts at the same place.
fn counterpart<'a>(earlier: &'a Analysis, planned: &PlannedProgram) -> Option<&'a Program> {
    let is_alike = |program: &&Program| {
        **program.unit.target() == planned.target
            && program.unit.file(FileId::ROOT).path == planned.root.path
    };
    let alike = earlier.programs.iter().filter(is_alike);
    alike.min_by_key(|program| own_start(&program.text) != own_start(&planned.text))
}

/// The parts before the last are shared with other programs.
fn own_start(text: &OwnText) -> Option<usize> {
    Some(text.as_ref()?.last()?.start)
}
