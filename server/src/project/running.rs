//! Carries out a plan, and reuses what still holds of an earlier analysis.

use std::path::Path;
use std::sync::{Arc, Mutex};

use super::Project;
use super::analysis::{Analysis, Choices, OwnText, Program};
use super::branches::BranchCache;
use super::contexts::InContext;
use super::file_names::{Suffix, suffix_of};
use super::includes::Resolver;
use super::open_macros::Solver;
use super::planning::{Plan, PlannedProgram};
use crate::dialect::Target;
use crate::preprocess::{IncludeRequest, Included, Includes, LexedFile};
use crate::source::{FileId, Name, Span};
use crate::unit::{Purpose, SharedHeaders, Unit};

#[derive(Clone, Copy)]
pub enum Mode<'a> {
    Check,
    /// As `Check`, with headers to share where the project shares none.
    Among(&'a SharedHeaders),
    Query,
    /// All that still holds of the file's `earlier` analysis is reused. See `Purpose::Edit` for `is_stale`.
    Edit {
        earlier: Option<&'a Analysis>,
        is_stale: &'a dyn Fn() -> bool,
    },
}

impl<'a> Mode<'a> {
    fn earlier(self) -> Option<&'a Analysis> {
        match self {
            Mode::Edit { earlier, .. } => earlier,
            Mode::Check | Mode::Among(_) | Mode::Query => None,
        }
    }

    fn is_stale(self) -> bool {
        matches!(self, Mode::Edit { is_stale, .. } if is_stale())
    }

    fn purpose(self, root: &Path, focus: &'a Path) -> Purpose<'a> {
        match self {
            Mode::Check | Mode::Among(_) if root == focus => Purpose::Check,
            Mode::Check | Mode::Among(_) | Mode::Query => Purpose::Query(focus),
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
    pub fn analyze(&self, file: Arc<LexedFile>, choices: &Choices, mode: Mode<'_>) -> Analysis {
        let analysis = self.analyze_as_chosen(file.clone(), choices, mode);
        let has_function = |name: Name| {
            analysis.units().any(|unit| {
                unit.model()
                    .functions
                    .iter()
                    .any(|function| function.name == name)
            })
        };
        if choices.entry.is_none_or(has_function) || mode.is_stale() {
            return analysis;
        }
        // The chosen entry point has been renamed or deleted.
        let unchosen = Choices {
            entry: None,
            ..choices.clone()
        };
        Analysis {
            choices: choices.clone(),
            ..self.analyze_as_chosen(file, &unchosen, mode)
        }
    }

    fn analyze_as_chosen(
        &self,
        mut file: Arc<LexedFile>,
        choices: &Choices,
        mut mode: Mode<'_>,
    ) -> Analysis {
        let generations = self.generations();
        if let Mode::Edit { earlier, .. } = &mut mode {
            earlier.take_if(|earlier| !earlier.is_resumable(generations, choices));
        }
        let mut plan = self.plan(&file, choices);
        let is_assembly = choices.is_assembly || suffix_of(&file.path) == Some(Suffix::Assembly);
        let is_header = plan.is_header && !is_assembly;
        let mut programs: Vec<Program> = Vec::new();
        let mut seen: Option<InContext> = None;
        let had_context = self.settled(mode).map(|earlier| earlier.context.is_some());
        if choices.context.is_some() || had_context.unwrap_or(is_header) {
            seen = self.in_context(&file.path, choices, mode);
        }
        if seen.is_none() && !is_assembly {
            if is_header {
                plan.assume_unseen_includer();
            }
            programs = self.run(&plan, &file.path, mode).collect();
            if !is_header && had_context.is_none() {
                seen = self.in_helpful_context(&file.path, &programs, choices, mode);
            }
        }
        let mut context = None;
        if let Some(seen) = seen {
            let unit = &seen.program.unit;
            plan.assumptions = seen.plan.assumptions;
            plan.macros_of_build = seen.plan.macros_of_build;
            plan.settings.macro_sources = seen.plan.settings.macro_sources;
            plan.assumptions.insert(0, self.describe_context(unit));
            context = Some(unit.file(FileId::ROOT).path.clone());
            // The includer read the newest version, which may be newer than the one that was asked about.
            file = unit.file(unit.focus()).clone();
            programs = vec![seen.program];
        }
        for assumed in programs
            .iter()
            .flat_map(|program| &program.solution.assumed)
        {
            plan.assume(&self.describe_assumed(assumed));
        }
        Analysis {
            file,
            is_assembly,
            is_header: is_header || context.is_some(),
            context,
            assumptions: plan.assumptions,
            settings: Arc::new(plan.settings),
            branches: BranchCache::default(),
            link_findings: Mutex::default(),
            macros_of_build: plan.macros_of_build,
            programs,
            choices: choices.clone(),
            generations,
        }
    }

    /// The earlier analysis, if what was chosen for it still stands.
    pub(super) fn settled<'a>(&self, mode: Mode<'a>) -> Option<&'a Analysis> {
        mode.earlier()
            .filter(|earlier| earlier.is_settled(self.generations()))
    }

    fn describe_context(&self, unit: &Unit) -> String {
        let root = self.display(&unit.file(FileId::ROOT).path);
        match unit.seen_from(
            FileId::ROOT,
            Span {
                file: unit.focus(),
                ..Span::default()
            },
        ) {
            Some(include) => format!("A header, seen from `{root}`, line {}.", unit.line(include)),
            None => format!("A header, seen from `{root}`."),
        }
    }

    /// The file's own declarations, without reading what it includes.
    pub fn outline(&self, file: &Arc<LexedFile>) -> Vec<Unit> {
        // With no file in focus, every function is left empty.
        let purpose = Purpose::Branch {
            focus: Path::new(""),
            parts: None,
            is_stale: &|| false,
        };
        let analyze = |PlannedProgram { root, target, .. }| {
            Unit::analyze(root, Arc::new(target), &NoIncludes, purpose)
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
        plan.programs
            .iter()
            .map(move |planned| self.program_of(plan, planned, focus, mode))
    }

    fn program_of(
        &self,
        plan: &Plan,
        planned: &PlannedProgram,
        focus: &Path,
        mode: Mode<'_>,
    ) -> Program {
        let PlannedProgram { root, target, .. } = planned;
        let resolver = Resolver {
            project: self,
            target,
            virtual_paths: &plan.settings.virtual_paths,
        };
        let purpose = mode.purpose(&root.path, focus);
        let analyze = |target: Target| {
            let target = Arc::new(target);
            Arc::new(match self.shared_headers(mode, root.path == focus) {
                Some(headers) => {
                    let search = resolver.search_from(&root.path);
                    headers.analyze(root.clone(), target, &resolver, search, purpose)
                }
                None => Unit::analyze(root.clone(), target, &resolver, purpose),
            })
        };
        let before = mode
            .earlier()
            .and_then(|earlier| counterpart(earlier, planned));
        // What was chosen may no longer suit once a directive has changed.
        let kept = before.filter(|before| {
            self.settled(mode).is_some() && self.has_same_directives(&before.unit, root)
        });
        let mut solution = kept
            .map(|before| before.solution.clone())
            .unwrap_or_default();
        let solved = solution.applied_to(target);
        let resumable = before.filter(|before| **before.unit.target() == solved);
        let resumed =
            resumable.and_then(|before| self.resume(&before.unit, root, &resolver, purpose));
        let mut unit = resumed.unwrap_or_else(|| analyze(solved));
        if target.stated.compiler.is_none() && !mode.is_stale() {
            let header = (root.path != focus).then_some(focus);
            let solver = Solver {
                project: self,
                settings: &plan.settings,
                planned: target,
                includes: &resolver,
                header,
                analyze: &analyze,
            };
            unit = solver.improve(unit, &mut solution);
        }
        Program {
            unit,
            text: planned.text.clone(),
            planned: target.clone(),
            solution,
        }
    }

    fn shared_headers<'a>(
        &'a self,
        mode: Mode<'a>,
        is_root_in_focus: bool,
    ) -> Option<&'a SharedHeaders> {
        let of_batch = self.batch.as_ref().map(|batch| &batch.headers);
        match mode {
            Mode::Among(headers) => of_batch.or(Some(headers)),
            Mode::Check => of_batch,
            Mode::Query | Mode::Edit { .. } => of_batch.filter(|_| is_root_in_focus),
        }
    }

    /// In the file in focus, which is the one that is being edited.
    fn has_same_directives(&self, unit: &Unit, root: &LexedFile) -> bool {
        let before = unit.file(unit.focus());
        let header = (unit.focus() != FileId::ROOT)
            .then(|| self.files.read(&before.path).ok())
            .flatten();
        let now: &LexedFile = header.as_deref().unwrap_or(root);
        before.words_of_directives().eq(now.words_of_directives())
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
        for (id, before) in unit.files_with_ids() {
            let now = match id {
                FileId::ROOT => root.clone(),
                FileId::GENERATED => before.clone(),
                _ => self.files.read(&before.path).ok()?,
            };
            has_changed |= !Arc::ptr_eq(before, &now);
            current.push((id, now));
        }
        if !has_changed {
            return Some(unit.clone());
        }
        unit.updated(&current.into_iter().collect(), includes, purpose)
            .map(Arc::new)
    }
}

/// An earlier program of the same file and target, and if possible one that starts at the same place.
fn counterpart<'a>(earlier: &'a Analysis, planned: &PlannedProgram) -> Option<&'a Program> {
    let is_alike = |program: &&Program| {
        program.planned == planned.target
            && program.unit.file(FileId::ROOT).path == planned.root.path
    };
    let alike = earlier.programs.iter().filter(is_alike);
    alike.min_by_key(|program| own_start(&program.text) != own_start(&planned.text))
}

/// The parts before the last are shared with other programs.
fn own_start(text: &OwnText) -> Option<usize> {
    Some(text.as_ref()?.last()?.start)
}
