//! `shaderlens check`.

use std::io::{self, Write};

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::Args;

use super::formats::Format;
use super::input::{Input, is_standard_input};
use super::{REFUSED, Refusal, complain, fix, parallel, print};
use crate::preprocess::LexedFile;
use crate::project::{self, Choices, FileDiagnostic, Mode, Project};
use crate::rules::{Level, counted};
use crate::source::make_room_on_heap;

#[derive(Args)]
pub(super) struct Check {
    /// Shaders, folders, or `-` for standard input
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Check every variant of shaderlens.toml
    #[arg(long, conflicts_with = "variant")]
    all_variants: bool,
    /// Apply the fixes that cannot change what you meant
    #[arg(long)]
    fix: bool,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Show hints in text and GitHub output
    #[arg(long)]
    hints: bool,
    #[command(flatten)]
    input: Input,
}

/// What came of all the files.
#[derive(Default)]
struct Outcome {
    diagnostics: Vec<FileDiagnostic>,
    refusals: Vec<Refusal>,
}

impl Check {
    pub fn run(&self) -> Result<ExitCode, Refusal> {
        make_room_on_heap();
        let files = self.files()?;
        let project = self.input.project(&self.paths)?;
        self.input.require_variant(&project, &files)?;
        let refused_fixes = if self.fix {
            fix::run(&project, &files)?
        } else {
            Vec::new()
        };
        let mut outcome = self.check_all(&project, &files);
        outcome.refusals.extend(refused_fixes);
        self.report(&project, &outcome, files.len())?;
        // The caches end with the process, and freeing them piece by piece would only take time.
        std::mem::forget(project);
        Ok(self.status(&outcome))
    }

    /// The files that were named, and the shaders in the folders that were.
    fn files(&self) -> Result<Vec<PathBuf>, Refusal> {
        let mut files = Vec::new();
        for path in &self.paths {
            if path.is_dir() {
                files.extend(project::walk(path).filter(|file| project::is_shader_path(file)));
            } else {
                files.push(path.clone());
            }
        }
        if files.is_empty() {
            return Err("there are no shaders in these folders".into());
        }
        if self.fix && files.iter().any(|file| is_standard_input(file)) {
            return Err("--fix needs files, not standard input".into());
        }
        Ok(files)
    }

    fn check_all(&self, project: &Project, files: &[PathBuf]) -> Outcome {
        let mut outcome = Outcome::default();
        for result in parallel::map_files(files, |path| self.check_file(project, path)) {
            match result.flatten() {
                Ok(diagnostics) => outcome.diagnostics.extend(diagnostics),
                Err(refusal) => outcome.refusals.push(refusal),
            }
        }

        sort_and_drop_repeats(&mut outcome.diagnostics);
        outcome
    }

    fn check_file(&self, project: &Project, path: &Path) -> Result<Vec<FileDiagnostic>, Refusal> {
        let file = self.input.read(project, path)?;
        let analysis = project.analyze(file.clone(), &Choices::default(), Mode::Check);
        let variants = analysis.settings.variants.clone();
        let diagnostics = if self.all_variants && !variants.is_empty() {
            let of_variant = |name: &String| check_variant(project, &file, name);
            variants.iter().flat_map(of_variant).collect()
        } else {
            analysis.diagnostics()
        };
        let is_only_file = self.paths == [path];
        if is_only_file {
            // The process is about to end, so freeing this would only take time.
            std::mem::forget(analysis);
        }
        Ok(diagnostics)
    }

    fn report(
        &self,
        project: &Project,
        outcome: &Outcome,
        file_count: usize,
    ) -> Result<(), Refusal> {
        let shows_hints = self.hints || matches!(self.format, Format::Json | Format::Sarif);
        let shown: Vec<&FileDiagnostic> = outcome
            .diagnostics
            .iter()
            .filter(|located| shows_hints || located.diagnostic.level != Level::Hint)
            .collect();
        print(&self.format.render(project, &shown))?;
        for refusal in &outcome.refusals {
            complain(refusal);
        }
        if self.format == Format::Text {
            let errors = counted(count(&outcome.diagnostics, Level::Error), "error");
            let warnings = counted(count(&outcome.diagnostics, Level::Warning), "warning");
            let files = counted(file_count, "file");
            let _ = writeln!(io::stderr(), "{errors} and {warnings} in {files}");
        }
        Ok(())
    }

    fn status(&self, outcome: &Outcome) -> ExitCode {
        if !outcome.refusals.is_empty() {
            return ExitCode::from(REFUSED);
        }
        let has_any = |level: Level| count(&outcome.diagnostics, level) > 0;
        if has_any(Level::Error) || (self.deny_warnings && has_any(Level::Warning)) {
            return ExitCode::FAILURE;
        }
        ExitCode::SUCCESS
    }
}

pub(super) fn count(diagnostics: &[FileDiagnostic], level: Level) -> usize {
    diagnostics
        .iter()
        .filter(|located| located.diagnostic.level == level)
        .count()
}

fn check_variant(project: &Project, file: &Arc<LexedFile>, name: &str) -> Vec<FileDiagnostic> {
    let choices = Choices {
        variant: Some(name.into()),
        ..Choices::default()
    };
    let analysis = project.analyze(file.clone(), &choices, Mode::Check);
    let mut diagnostics = analysis.diagnostics();
    for located in &mut diagnostics {
        located.diagnostic.message += &format!(" (variant {name})");
    }
    diagnostics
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
