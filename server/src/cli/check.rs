//! `shaderlens check`.

use std::io::{self, IsTerminal, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};

use clap::Args;

use super::formats::Format;
use super::{Input, Refusal, complain, fix, print};
use crate::project::{self, Choices, FileDiagnostic, Mode, Project};
use crate::rules::{Level, counted};
use crate::source::{deep_thread, make_room_on_heap};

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

#[derive(Default)]
struct Outcome {
    findings: Vec<FileDiagnostic>,
    variants: Vec<String>,
    refusals: Vec<Refusal>,
}

impl Check {
    pub fn run(&self) -> Result<ExitCode, Refusal> {
        make_room_on_heap();
        let expand = |path: &PathBuf| {
            if path.is_dir() {
                project::walk(path)
                    .filter(|path| project::is_shader_path(path))
                    .collect()
            } else {
                vec![path.clone()]
            }
        };
        let files: Vec<PathBuf> = self.paths.iter().flat_map(expand).collect();
        if files.is_empty() {
            return Err("there are no shaders in these folders".into());
        }
        if self.fix && files.iter().any(|path| path == "-") {
            return Err("--fix needs files, not standard input".into());
        }
        let project = self.input.project(&self.paths)?;
        let mut outcome = self.check_all(&project, &files);
        if outcome.refusals.is_empty() {
            self.input.require_variant(&outcome.variants)?;
        }
        if self.fix {
            let (fixed, refusals) = fix::apply(&project, &outcome.findings, &files);
            complain(&format!("fixed {}", counted(fixed, "problem")));
            outcome = self.check_all(&project, &files);
            outcome.refusals.extend(refusals);
        }
        let count = |level: Level| {
            outcome
                .findings
                .iter()
                .filter(|finding| finding.diagnostic.level == level)
                .count()
        };
        let (errors, warnings) = (count(Level::Error), count(Level::Warning));
        let is_shown = |finding: &&FileDiagnostic| {
            self.hints
                || finding.diagnostic.level != Level::Hint
                || matches!(self.format, Format::Json | Format::Sarif)
        };
        print(
            &self.format.render(
                &project,
                &outcome
                    .findings
                    .iter()
                    .filter(is_shown)
                    .collect::<Vec<&FileDiagnostic>>(),
            ),
        )?;
        outcome
            .refusals
            .iter()
            .for_each(|refusal| complain(refusal));
        if self.format == Format::Text {
            let _ = writeln!(
                io::stderr(),
                "{} and {} in {}",
                counted(errors, "error"),
                counted(warnings, "warning"),
                counted(files.len(), "file")
            );
        }
        // The caches end with the process, and freeing them piece by piece would only take time.
        std::mem::forget(project);
        Ok(ExitCode::from(if outcome.refusals.is_empty() {
            u8::from(errors > 0 || self.deny_warnings && warnings > 0)
        } else {
            2
        }))
    }

    fn check_all(&self, project: &Project, files: &[PathBuf]) -> Outcome {
        let (next, shows_progress) = (
            AtomicUsize::new(0),
            files.len() > 1 && io::stderr().is_terminal(),
        );
        let work = || {
            let take = || {
                Some(next.fetch_add(1, Ordering::Relaxed))
                    .filter(|&position| position < files.len())
            };
            let check = |position: usize| {
                if shows_progress {
                    let _ = write!(
                        io::stderr(),
                        "\rchecking {} of {}",
                        position + 1,
                        files.len()
                    );
                }
                let attempt = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                    self.check_one(project, &files[position])
                }));
                (
                    position,
                    attempt.unwrap_or_else(|_| {
                        Err(format!(
                            "a bug in shaderlens stopped the check of {}",
                            files[position].display()
                        ))
                    }),
                )
            };
            std::iter::from_fn(take).map(check).collect::<Vec<_>>()
        };
        let mut results = std::thread::scope(|scope| {
            let cores = if files.len() > 1 {
                std::thread::available_parallelism().map_or(1, NonZero::get)
            } else {
                1
            };
            let spawn = |_| deep_thread().spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..cores.min(files.len())).filter_map(spawn).collect();
            work()
                .into_iter()
                .chain(
                    helpers
                        .into_iter()
                        .flat_map(|helper| helper.join().unwrap_or_default()),
                )
                .collect::<Vec<_>>()
        });
        if shows_progress {
            let _ = write!(io::stderr(), "\r\x1b[K");
        }
        results.sort_by_key(|(position, _)| *position);
        let mut all = Outcome::default();
        for (_, result) in results {
            let outcome = result.unwrap_or_else(|refusal| Outcome {
                refusals: vec![refusal],
                ..Outcome::default()
            });
            all.findings.extend(outcome.findings);
            all.refusals.extend(outcome.refusals);
            all.variants.extend(outcome.variants);
        }
        all.variants.sort();
        all.variants.dedup();
        // A header's mistake is reported once, however many shaders and variants meet it.
        let key = |finding: &FileDiagnostic| {
            (
                finding.file(finding.diagnostic.span).path.clone(),
                finding.diagnostic.span.start,
                finding.diagnostic.rule.name,
            )
        };
        all.findings
            .sort_by_cached_key(|finding| (key(finding), finding.diagnostic.level));
        all.findings.dedup_by_key(|finding| key(finding));
        all
    }

    fn check_one(&self, project: &Project, path: &std::path::Path) -> Result<Outcome, Refusal> {
        let file = self.input.read(project, path)?;
        let analysis = project.analyze(file.clone(), &Choices::default(), Mode::Check);
        let variants = analysis.settings.variants.clone();
        let of_variant = |name: &String| {
            let mut findings = project
                .analyze(
                    file.clone(),
                    &Choices {
                        variant: Some(name.clone()),
                        ..Choices::default()
                    },
                    Mode::Check,
                )
                .diagnostics();
            findings
                .iter_mut()
                .for_each(|finding| finding.diagnostic.message += &format!(" (variant {name})"));
            findings
        };
        let findings = if self.all_variants && !variants.is_empty() {
            variants.iter().flat_map(of_variant).collect()
        } else {
            analysis.diagnostics()
        };
        if self.paths.len() == 1 && self.paths[0] == path {
            std::mem::forget(analysis);
        }
        Ok(Outcome {
            findings,
            variants,
            refusals: Vec::new(),
        })
    }
}
