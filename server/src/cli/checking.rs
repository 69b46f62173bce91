//! Checks many files, and each header only if no shader has done it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::input::Input;
use super::{Refusal, parallel};
use crate::preprocess::LexedFile;
use crate::project::{self, Analysis, Choices, FileDiagnostic, Mode, Project};

pub(super) struct Checking<'a> {
    pub project: &'a Project,
    pub input: &'a Input,
    /// As they stand on the command line.
    pub named: &'a [PathBuf],
    pub all_variants: bool,
}

/// What came of all the files.
#[derive(Default)]
pub(super) struct Outcome {
    pub diagnostics: Vec<FileDiagnostic>,
    pub refusals: Vec<Refusal>,
    pub in_full: usize,
    pub in_part: usize,
    /// The files that only have a shader's suffix.
    pub foreign: usize,
}

enum Verdict {
    Checked(Checked),
    Foreign,
    /// A header, which waits for the shaders.
    Later,
}

#[derive(Default)]
struct Checked {
    diagnostics: Vec<FileDiagnostic>,
    is_partial: bool,
    /// Those that it leaves nothing to say about.
    covered_headers: Vec<PathBuf>,
}

impl Checked {
    fn add(&mut self, analysis: &Analysis, variant: Option<&str>) {
        for mut located in analysis.diagnostics() {
            if let Some(name) = variant {
                located.diagnostic.message += &format!(" (variant {name})");
            }
            self.diagnostics.push(located);
        }
        self.is_partial |= analysis.is_partly_checked();
    }
}

impl Outcome {
    fn add(&mut self, checked: Checked) {
        self.diagnostics.extend(checked.diagnostics);
        if checked.is_partial {
            self.in_part += 1;
        } else {
            self.in_full += 1;
        }
    }
}

impl Checking<'_> {
    pub fn run(&self, files: &[PathBuf]) -> Outcome {
        let mut outcome = Outcome::default();
        let mut headers: Vec<PathBuf> = Vec::new();
        let mut covered: FxHashSet<PathBuf> = FxHashSet::default();
        let verdicts = parallel::map_files(files, |path| self.check_unless_header(path));
        for (path, verdict) in files.iter().zip(verdicts) {
            match verdict.flatten() {
                Ok(Verdict::Checked(mut checked)) => {
                    covered.extend(checked.covered_headers.drain(..));
                    outcome.add(checked);
                }
                Ok(Verdict::Foreign) => outcome.foreign += 1,
                Ok(Verdict::Later) => headers.push(path.clone()),
                Err(refusal) => outcome.refusals.push(refusal),
            }
        }
        let is_covered = |path: &mut PathBuf| covered.contains(&self.project.files.identity(path));
        outcome.in_full += headers.extract_if(.., is_covered).count();
        let check_header = |path: &Path| Ok(self.check(self.input.read(self.project, path)?));
        for result in parallel::map_files(&headers, check_header) {
            match result.flatten() {
                Ok(checked) => outcome.add(checked),
                Err(refusal) => outcome.refusals.push(refusal),
            }
        }
        sort_and_drop_repeats(&mut outcome.diagnostics);
        outcome
    }

    fn check_unless_header(&self, path: &Path) -> Result<Verdict, Refusal> {
        let file = self.input.read(self.project, path)?;
        if self.named.iter().any(|named| named == path) {
            return Ok(Verdict::Checked(self.check(file)));
        }
        if project::is_foreign(&file) {
            return Ok(Verdict::Foreign);
        }
        if !self.project.stands_alone(&file) {
            return Ok(Verdict::Later);
        }
        Ok(Verdict::Checked(self.check(file)))
    }

    fn check(&self, file: Arc<LexedFile>) -> Checked {
        let mut checked = Checked::default();
        let analysis = self
            .project
            .analyze(file.clone(), &Choices::default(), Mode::Check);
        let variants = &analysis.settings.variants;
        if self.all_variants && !variants.is_empty() {
            for name in variants {
                let choices = Choices {
                    variant: Some(name.clone()),
                    ..Choices::default()
                };
                checked.add(
                    &self.project.analyze(file.clone(), &choices, Mode::Check),
                    Some(name),
                );
            }
            return checked;
        }
        checked.add(&analysis, None);
        if matches!(self.named, [only] if !only.is_dir()) {
            // The process is about to end, so freeing this would only take time.
            std::mem::forget(analysis);
        } else {
            checked.covered_headers = self
                .project
                .headers_covered_by(&analysis, &checked.diagnostics);
        }
        checked
    }
}

/// A header's mistake is reported once, at its gravest, however many shaders and variants meet it.
fn sort_and_drop_repeats(diagnostics: &mut Vec<FileDiagnostic>) {
    let mistake = |located: &FileDiagnostic| {
        let span = located.diagnostic.span;
        let path = located.file(span).path.clone();
        (path, span.start, located.diagnostic.rule.name)
    };
    diagnostics.sort_by_cached_key(|located| (mistake(located), located.diagnostic.level));
    diagnostics.dedup_by_key(|located| mistake(located));
}
