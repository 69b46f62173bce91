//! Picks the shader from which a header is seen.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::analysis::{Analysis, Choices, Program};
use super::evidence::Evidence;
use super::file_names::has_header_suffix;
use super::includes::Resolver;
use super::lacks::{lacks_of, trouble};
use super::open_macros::Reason;
use super::planning::{Plan, PlannedProgram};
use super::{Mode, Project, lock};
use crate::preprocess::{LexedFile, Preprocessor};
use crate::rules::{self, Diagnostic, Level};
use crate::sema::Located;

/// How many includers are tried for a header before the best so far is taken.
const MOST_CONTEXTS: usize = 12;

/// An includer's plan, and the program of it that reaches the header.
pub(super) struct InContext {
    pub plan: Plan,
    pub program: Program,
}

impl InContext {
    fn suits_the_header(&self) -> bool {
        let unit = &self.program.unit;
        let is_invented = self
            .program
            .solution
            .assumed
            .iter()
            .any(|assumed| assumed.reason == Reason::IncludesHeader);
        if is_invented || unit.preprocessor().lacks_an_include() {
            return false;
        }
        let is_error_in_header = |diagnostic: &Diagnostic| {
            diagnostic.level == Level::Error && diagnostic.span.file == unit.focus()
        };
        let diagnostics = rules::diagnose(unit, &self.plan.settings.rules);
        !diagnostics.iter().any(is_error_in_header)
    }
}

impl Project {
    /// The shaders from which a header may be seen: those that are open first, then the nearest.
    pub fn contexts(&self, header: &Path) -> impl Iterator<Item = Arc<LexedFile>> {
        self.shaders_among(self.readers_of(header))
    }

    /// Whether the header can be seen from this shader, with macros of our choice if need be.
    pub fn is_context_of(&self, shader: &Arc<LexedFile>, header: &Path) -> bool {
        let choices = Choices::default();
        self.files_preprocessed_for(shader, &choices, Some(header))
            .contains(header)
            || self
                .seen_from(shader, header, &choices, Mode::Query)
                .is_some()
    }

    /// An `#include MACRO` mostly names some other file, which the preprocessor alone finds out in a tenth of the time.
    fn contexts_to_try(
        &self,
        header: &Path,
        choices: &Choices,
    ) -> impl Iterator<Item = Arc<LexedFile>> {
        let by_name: FxHashSet<PathBuf> = self.readers_by_name(header).collect();
        let may_read_it = move |includer: &Arc<LexedFile>| {
            by_name.contains(&includer.path) || self.preprocessor_reaches(includer, header, choices)
        };
        self.contexts(header)
            .take(MOST_CONTEXTS)
            .filter(may_read_it)
    }

    fn preprocessor_reaches(
        &self,
        shader: &Arc<LexedFile>,
        header: &Path,
        choices: &Choices,
    ) -> bool {
        let read = || self.files_preprocessed_for(shader, choices, None);
        let Some(batch) = &self.batch else {
            return read().contains(header);
        };
        let key = (shader.path.clone(), choices.variant.clone());
        let known = lock(&batch.preprocessed).entry(key).or_default().clone();
        known.get_or_init(read).contains(header)
    }

    /// It stops once it has got to `last`.
    fn files_preprocessed_for(
        &self,
        shader: &Arc<LexedFile>,
        choices: &Choices,
        last: Option<&Path>,
    ) -> FxHashSet<PathBuf> {
        let plan = self.plan(shader, &choices.for_includer());
        let mut paths: FxHashSet<PathBuf> = FxHashSet::default();
        for PlannedProgram { root, target, .. } in &plan.programs {
            let includes = Resolver {
                project: self,
                target,
                virtual_paths: &plan.settings.virtual_paths,
            };
            let mut preprocessor = Preprocessor::new(root.clone(), Arc::new(target.clone()), None);
            while !preprocessor.is_finished()
                && last.is_none_or(|last| preprocessor.id_of(last).is_none())
            {
                preprocessor.next_chunk(&includes);
            }
            paths.extend(preprocessor.files.iter().map(|read| read.file.path.clone()));
        }
        paths
    }

    /// Leaves out the headers.
    pub fn shaders_among(
        &self,
        paths: impl IntoIterator<Item = PathBuf>,
    ) -> impl Iterator<Item = Arc<LexedFile>> {
        paths
            .into_iter()
            .filter(|path| !has_header_suffix(path))
            .filter_map(|path| self.files.read(&path).ok())
            .filter(|file| self.stands_alone(file))
    }

    /// The file as each of its variants has it, the chosen one first.
    pub fn in_each_variant(&self, file: Arc<LexedFile>) -> impl Iterator<Item = Analysis> {
        let settings = self.configured(&file.path, None);
        let mut variants: Vec<Option<String>> = settings.variants.into_iter().map(Some).collect();
        variants.retain(|variant| *variant != settings.variant);
        variants.insert(0, None);
        variants.into_iter().map(move |variant| {
            let choices = Choices {
                variant,
                ..Choices::default()
            };
            self.analyze(file.clone(), &choices, Mode::Check)
        })
    }

    pub fn stands_alone(&self, file: &LexedFile) -> bool {
        !Evidence::of(file).is_header(file)
    }

    /// The header as the chosen includer sees it, or else the first that finds no error in it, or else the first.
    pub(super) fn in_context(
        &self,
        header: &Path,
        choices: &Choices,
        mode: Mode<'_>,
    ) -> Option<InContext> {
        let earlier = self
            .settled(mode)
            .and_then(|earlier| earlier.context.as_ref());
        if let Some(kept) = choices.context.as_ref().or(earlier)
            && let Ok(includer) = self.files.read(kept)
            && let Some(seen) = self.seen_from(&includer, header, choices, mode)
        {
            return Some(seen);
        }
        let mut first = None;
        for includer in self.contexts_to_try(header, choices) {
            let Some(seen) = self.seen_from(&includer, header, choices, mode) else {
                continue;
            };
            if seen.suits_the_header() {
                return Some(seen);
            }
            first.get_or_insert(seen);
        }
        first
    }

    /// For a file that has an entry point and fails alone: an includer that gives it what it lacks.
    pub(super) fn in_helpful_context(
        &self,
        file: &Path,
        alone: &[Program],
        choices: &Choices,
        mode: Mode<'_>,
    ) -> Option<InContext> {
        let [Program { unit, .. }] = alone else {
            return None;
        };
        let is_stated_shader = unit.target().stated.shader_model.is_some();
        if is_stated_shader || lacks_of(unit).is_empty() {
            return None;
        }
        let own_failures = unit
            .chunks()
            .flat_map(|chunk| &chunk.checked.failures)
            .map(Located::span);
        let places: Vec<u32> = own_failures
            .filter(|span| span.file == unit.focus())
            .map(|span| span.start)
            .collect();
        let is_helpful = |seen: &InContext| {
            let other = &seen.program.unit;
            // An includer that merely skips a mistake does not mend it.
            let skips_all =
                !places.is_empty() && places.iter().all(|&place| other.is_inactive(place));
            let is_blind =
                other.preprocessor().lacks_an_include() || other.unjudged().next().is_some();
            trouble(other) < trouble(unit) && !skips_all && !is_blind
        };
        self.contexts_to_try(file, choices)
            .filter_map(|includer| self.seen_from(&includer, file, choices, mode))
            .find(is_helpful)
    }

    /// `None` if no program of the includer reaches the header.
    fn seen_from(
        &self,
        includer: &Arc<LexedFile>,
        header: &Path,
        choices: &Choices,
        mode: Mode<'_>,
    ) -> Option<InContext> {
        let plan = self.plan(includer, &choices.for_includer());
        let mut program = self
            .run(&plan, header, mode)
            .find(|program| program.unit.preprocessor().focus.is_some())?;
        // Its parts are ranges of the includer, which say nothing of the header.
        program.text = None;
        Some(InContext { plan, program })
    }
}
