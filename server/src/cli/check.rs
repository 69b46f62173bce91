//! `shaderlens check`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::checking::{Checking, Outcome};
use super::formats::Format;
use super::input::{Input, is_standard_input};
use super::shaders::Shaders;
use super::{REFUSED, Refusal, baseline, complain, fix, print};
use crate::project::{BranchCheck, FileDiagnostic, Linker, Project};
use crate::rules::{Level, counted};
use crate::source::{make_room_on_heap, with_threads_for};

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
    /// Accept today's errors and warnings: record them in shaderlens-baseline.json
    #[arg(long)]
    update_baseline: bool,
    /// Report what the baseline accepts too
    #[arg(long, conflicts_with = "update_baseline")]
    no_baseline: bool,
    #[command(flatten)]
    input: Input,
}

impl Check {
    pub fn run(&self) -> Result<ExitCode, Refusal> {
        make_room_on_heap();
        let Shaders {
            files,
            mut refusals,
        } = Shaders::at(&self.paths)?;
        let project = self.project(&files)?;
        if self.fix {
            refusals.extend(fix::run(&project, &files)?);
        }
        let linker = Linker::new(&project, &|| false);
        let checking = Checking {
            linker: if files.len() == 1 {
                linker.hasty()
            } else {
                linker
            },
            project: &project,
            input: &self.input,
            named: &self.paths,
            all_variants: self.all_variants,
            branches: BranchCheck::new(&project),
        };
        let mut outcome = with_threads_for(files.len(), || checking.run(&files));
        outcome.refusals.extend(refusals);
        // What could not be read would drop out of the baseline.
        if self.update_baseline && outcome.refusals.is_empty() {
            baseline::update(&project, &files, &outcome.diagnostics)?;
        }
        let found = outcome.diagnostics.len();
        if !self.no_baseline {
            project.drop_accepted(&mut outcome.diagnostics);
        }
        self.report(&project, &outcome, found - outcome.diagnostics.len())?;
        let status = self.status(&outcome);
        // The caches end with the process, and freeing them piece by piece would only take time.
        std::mem::forget((outcome, checking));
        std::mem::forget(project);
        Ok(status)
    }

    /// Refuses a wrong call before any work is done.
    fn project(&self, files: &[PathBuf]) -> Result<Project, Refusal> {
        if files.iter().any(|file| is_standard_input(file)) {
            if self.fix {
                return Err("--fix needs files, not standard input".into());
            }
            if self.update_baseline {
                return Err("--update-baseline needs files, not standard input".into());
            }
        }
        let mut project = self.input.project(&self.paths)?;
        self.input.require_variant(&project, files)?;
        if !self.no_baseline {
            baseline::read_all(&project, files)?;
        }
        if files.len() > 1 {
            project.share_headers();
        }
        Ok(project)
    }

    fn report(&self, project: &Project, outcome: &Outcome, accepted: usize) -> Result<(), Refusal> {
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
        if matches!(self.format, Format::Text | Format::Github) {
            let _ = writeln!(io::stderr(), "{}", self.summary(outcome, accepted));
        }
        Ok(())
    }

    fn summary(&self, outcome: &Outcome, accepted: usize) -> String {
        let Outcome {
            diagnostics,
            foreign,
            ..
        } = outcome;
        let in_full = outcome.in_full();
        let in_part = outcome.in_part();
        let errors = counted(count(diagnostics, Level::Error), "error");
        let warnings = counted(count(diagnostics, Level::Warning), "warning");
        let files = counted(in_full + in_part, "file");
        let mut text = String::new();
        if accepted > 0 {
            text += &format!(
                "{} accepted by the baseline\n",
                counted(accepted, "other finding")
            );
        }
        if *foreign > 0 {
            text += &format!(
                "{} left alone: binary, or in another language\n",
                counted(*foreign, "other file")
            );
        }
        text += &format!("{in_full} checked in full, {in_part} in part");
        if in_part > 0 && !self.hints {
            text += " (`--hints` says why)";
        }
        format!("{text}\n{errors} and {warnings} in {files}")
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
