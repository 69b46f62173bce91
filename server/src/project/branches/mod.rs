//! Every arm of every `#if`: first the other configurations that the project declares, then invented ones.

mod configuration;
mod covering;
mod declared;
mod elsewhere;
mod foreign;
mod lighting;
mod of_document;
mod sight;
mod survey;
mod witness;

use std::path::PathBuf;

pub use configuration::{Change, Configuration, Definition};
use covering::Covering;
pub use of_document::Activation;
pub(super) use of_document::BranchCache;
use rustc_hash::FxHashSet;
use sight::Sight;
pub use survey::{ArmsSeen, BranchCheck};

use super::FileDiagnostic;
use super::settings::Settings;
use crate::rules::setup::{inactive_branch, partly_checked};
use crate::rules::{self, Diagnostic};
use crate::source::Span;
use crate::unit::Unit;

/// Of one file's other configurations.
#[derive(Default)]
pub struct Findings {
    pub diagnostics: Vec<FileDiagnostic>,
    /// It has more of them than are tried.
    pub is_partial: bool,
}

impl Findings {
    fn note_limit(&mut self, covering: &Covering, sight: &Sight) {
        let Some(start) = covering.left_out else {
            return;
        };
        self.is_partial = true;
        let mut hint = partly_checked::past_configurations(Span {
            start,
            end: start + 1,
            ..Span::default()
        });
        if sight.settings.rules.grade(&mut hint) {
            self.diagnostics
                .push(FileDiagnostic::in_file(sight.file(), hint));
        }
    }
}

fn is_reported(settings: &Settings) -> bool {
    settings.rules.is_on(&inactive_branch::RULE)
}

/// `None` if a comment silences it.
fn finding(
    unit: &Unit,
    settings: &Settings,
    original: Diagnostic,
    circumstance: &str,
    configuration: &Configuration,
) -> Option<FileDiagnostic> {
    let reworded = inactive_branch::of(original, circumstance, configuration.flags());
    let diagnostic = rules::as_shown(unit, &settings.rules, vec![reworded]).pop()?;
    Some(FileDiagnostic {
        diagnostic,
        files: unit.file_set(),
    })
}

/// One for each mistake that is not among the `known` ones.
pub fn news_among(findings: Vec<FileDiagnostic>, known: &[FileDiagnostic]) -> Vec<FileDiagnostic> {
    let mut seen: FxHashSet<(PathBuf, u32, &str)> = known.iter().map(mistake_of).collect();
    findings
        .into_iter()
        .filter(|placed| seen.insert(mistake_of(placed)))
        .collect()
}

/// What is the same of one mistake in every configuration.
fn mistake_of(placed: &FileDiagnostic) -> (PathBuf, u32, &'static str) {
    (
        placed.marked_file().path.clone(),
        placed.diagnostic.span.start,
        placed.diagnostic.own_rule().name,
    )
}
