//! Checks many files: the shaders, then the headers that none of them has read, then the arms that none has
//! compiled and the links between the shaders.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::input::{Input, is_standard_input};
use super::{Refusal, parallel};
use crate::preprocess::LexedFile;
use crate::project::{
    self, Analysis, ArmsSeen, BranchCheck, Choices, FileDiagnostic, HeaderRead, Linker, Mode,
    Project, news_among,
};
use crate::source::{both, is_one_of_many};

pub(super) struct Checking<'a> {
    pub project: &'a Project,
    pub input: &'a Input,
    /// As they stand on the command line.
    pub named: &'a [PathBuf],
    pub all_variants: bool,
    pub branches: BranchCheck<'a>,
    pub linker: Linker<'a>,
}

/// What came of all the files.
#[derive(Default)]
pub(super) struct Outcome {
    pub diagnostics: Vec<FileDiagnostic>,
    pub refusals: Vec<Refusal>,
    /// Each file that was checked, and whether only in part.
    files: FxHashMap<PathBuf, bool>,
    /// The shaders through which headers were seen. Their links are checked too.
    includers: Vec<PathBuf>,
    /// The files that only have a shader's suffix.
    pub foreign: usize,
    /// Those of other configurations and of links, which may repeat a diagnostic.
    findings: Vec<FileDiagnostic>,
    arms: ArmsSeen,
    /// As the shader that understood it best has read it.
    headers: FxHashMap<PathBuf, HeaderRead>,
}

enum Verdict {
    Checked(Checked),
    Foreign,
    /// A header, which waits for the shaders.
    Later,
}

impl Verdict {
    fn shader(&self) -> Option<PathBuf> {
        match self {
            Verdict::Checked(checked) => Some(checked.shader.clone()),
            Verdict::Foreign | Verdict::Later => None,
        }
    }
}

#[derive(Default)]
struct Checked {
    path: PathBuf,
    /// The file itself, or the one through which it is seen.
    shader: PathBuf,
    diagnostics: Vec<FileDiagnostic>,
    is_partial: bool,
    findings: Vec<FileDiagnostic>,
    arms: ArmsSeen,
    headers: Vec<HeaderRead>,
}

impl Outcome {
    pub fn in_part(&self) -> usize {
        self.files
            .values()
            .filter(|&&is_partial| is_partial)
            .count()
    }

    pub fn in_full(&self) -> usize {
        self.files.len() - self.in_part()
    }

    fn add(&mut self, checked: Checked) {
        self.files.insert(checked.path, checked.is_partial);
        self.diagnostics.extend(checked.diagnostics);
        self.findings.extend(checked.findings);
        self.arms.add(checked.arms);
        for header in checked.headers {
            let known = self.headers.get(&header.path);
            if known.is_none_or(|known| known.is_partial && !header.is_partial) {
                self.headers.insert(header.path.clone(), header);
            }
        }
    }

    /// Returns false if no shader has read it.
    fn add_as_read(&mut self, header: &Path) -> bool {
        let Some(read) = self.headers.get(header) else {
            return false;
        };
        self.files.insert(header.into(), read.is_partial);
        self.diagnostics.extend(read.hint.clone());
        true
    }
}

impl Checking<'_> {
    pub fn run(&self, files: &[PathBuf]) -> Outcome {
        let check_shaders = || parallel::map_files(files, |path| self.check_unless_header(path));
        // The first shader makes the index and loads the tables, for which any other would wait.
        let (verdicts, ()) = both(check_shaders, || self.read_ahead(files));
        let verdicts: Vec<Result<Verdict, Refusal>> =
            verdicts.into_iter().map(Result::flatten).collect();
        let shaders: Vec<PathBuf> = verdicts
            .iter()
            .flatten()
            .filter_map(Verdict::shader)
            .collect();
        // Side by side, since each mostly waits for one thread: for the workspace's includes, and for the host's code.
        let (mut outcome, of_links) = both(
            || self.check_the_rest(files, verdicts),
            || self.check_links(&shaders),
        );
        let checked: FxHashSet<&PathBuf> = shaders.iter().collect();
        outcome
            .includers
            .retain(|includer| !checked.contains(includer));
        let through_headers = self.check_links(&outcome.includers);
        for result in of_links.into_iter().chain(through_headers) {
            match result {
                Ok(findings) => outcome.findings.extend(findings),
                Err(refusal) => outcome.refusals.push(refusal),
            }
        }
        let news = news_among(std::mem::take(&mut outcome.findings), &outcome.diagnostics);
        outcome.diagnostics.extend(news);
        sort_and_drop_repeats(&mut outcome.diagnostics);
        outcome
    }

    /// The headers that no shader has read, and then the arms that nothing has compiled.
    fn check_the_rest(
        &self,
        files: &[PathBuf],
        verdicts: Vec<Result<Verdict, Refusal>>,
    ) -> Outcome {
        let mut outcome = Outcome::default();
        let mut headers: Vec<PathBuf> = Vec::new();
        for (path, verdict) in files.iter().zip(verdicts) {
            match verdict {
                Ok(Verdict::Checked(checked)) => outcome.add(checked),
                Ok(Verdict::Foreign) => outcome.foreign += 1,
                Ok(Verdict::Later) => headers.push(path.clone()),
                Err(refusal) => outcome.refusals.push(refusal),
            }
        }
        headers.retain(|path| !outcome.add_as_read(&self.project.files.identity(path)));
        let check_header = |path: &Path| Ok(self.check(self.input.read(self.project, path)?));
        for result in parallel::map_files(&headers, check_header) {
            match result.flatten() {
                Ok(checked) => {
                    outcome.includers.push(checked.shader.clone());
                    outcome.add(checked);
                }
                Err(refusal) => outcome.refusals.push(refusal),
            }
        }
        self.check_other_arms(&mut outcome);
        outcome
    }

    fn read_ahead(&self, files: &[PathBuf]) {
        if !is_one_of_many() {
            return;
        }
        for path in files
            .iter()
            .filter(|path| !is_standard_input(path) && path.is_file())
        {
            // Its check says what is wrong with it.
            let _ = self.input.read(self.project, path);
        }
    }

    fn check_links(&self, shaders: &[PathBuf]) -> Vec<Result<Vec<FileDiagnostic>, Refusal>> {
        parallel::map_files_quietly(shaders, |shader| self.linker.findings(shader))
    }

    fn check_other_arms(&self, outcome: &mut Outcome) {
        let unfinished = outcome.arms.unfinished(self.project);
        let results = parallel::map_files(&unfinished, |path| {
            self.branches.invented(&outcome.arms, path)
        });
        for (path, result) in unfinished.iter().zip(results) {
            match result {
                Ok(findings) => {
                    outcome.findings.extend(findings.diagnostics);
                    if let Some(is_partial) = outcome.files.get_mut(path) {
                        *is_partial |= findings.is_partial;
                    }
                }
                Err(refusal) => outcome.refusals.push(refusal),
            }
        }
    }

    fn check_unless_header(&self, path: &Path) -> Result<Verdict, Refusal> {
        let file = self.input.read(self.project, path)?;
        if self.named.iter().any(|named| named == path) {
            return Ok(Verdict::Checked(self.check(file)));
        }
        if project::is_foreign(&file)
            || file.is_of_host && self.project.skips_strings_in(&file.path)
        {
            return Ok(Verdict::Foreign);
        }
        if !self.project.stands_alone(&file) {
            return Ok(Verdict::Later);
        }
        Ok(Verdict::Checked(self.check(file)))
    }

    fn check(&self, file: Arc<LexedFile>) -> Checked {
        let mut checked = Checked {
            path: file.path.clone(),
            ..Checked::default()
        };
        let analysis = self
            .project
            .analyze(file.clone(), &Choices::default(), Mode::Check);
        checked.shader = self.linker.adopt(&analysis);
        let variants = &analysis.settings.variants;
        if self.all_variants && !variants.is_empty() {
            for name in variants {
                let choices = Choices {
                    variant: Some(name.clone()),
                    ..Choices::default()
                };
                let in_variant = self.project.analyze(file.clone(), &choices, Mode::Check);
                self.add(&in_variant, Some(name), &mut checked);
            }
            return checked;
        }
        self.add(&analysis, None, &mut checked);
        if self.is_of_one_file() {
            // The process is about to end, so freeing this would only take time.
            std::mem::forget(analysis);
        } else {
            checked.headers = self
                .project
                .headers_read_by(&analysis, &checked.diagnostics);
        }
        checked
    }

    fn is_of_one_file(&self) -> bool {
        matches!(self.named, [only] if !only.is_dir())
    }

    /// `variant` is given if each is checked in its own right.
    fn add(&self, analysis: &Analysis, variant: Option<&str>, checked: &mut Checked) {
        for mut located in analysis.diagnostics() {
            if let Some(name) = variant {
                located.diagnostic.message += &format!(" (variant {name})");
            }
            checked.diagnostics.push(located);
        }
        checked.is_partial |= analysis.is_partly_checked();
        let findings = self
            .branches
            .declared(analysis, variant.is_none(), &mut checked.arms);
        checked.findings.extend(findings);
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
