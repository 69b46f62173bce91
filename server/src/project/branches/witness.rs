//! Turns what an invented configuration finds into findings, each with the least change that shows it.

use super::covering::Lit;
use super::elsewhere::Elsewhere;
use super::foreign::is_in_other_language;
use super::lighting::Lighting;
use super::sight::{Explorer, Sight, is_understood};
use super::{Configuration, finding};
use crate::preprocess::Arm;
use crate::project::FileDiagnostic;
use crate::rules::{Diagnostic, Invented, Level};
use crate::source::{Span, is_slip};
use crate::unit::Unit;

/// Of the configurations that flags may bring about, for one arm.
const MOST_WITNESSES: usize = 3;

impl Explorer<'_> {
    pub fn findings_of(&self, sight: &Sight, lit: &Lit) -> Vec<FileDiagnostic> {
        let mut errors = self.errors(sight, &lit.unit, lit.is_foreign, &|arm| {
            lit.fresh.contains(&arm.start)
        });
        errors.sort_by_key(|(_, arm)| arm.start);
        let by_arm = errors.chunk_by(|(_, one), (_, next)| one.start == next.start);
        by_arm
            .flat_map(|in_arm| self.confirmed(sight, lit, in_arm))
            .collect()
    }

    fn errors<'u>(
        &self,
        sight: &'u Sight,
        unit: &'u Unit,
        is_foreign: bool,
        is_fresh: &dyn Fn(&Arm) -> bool,
    ) -> Vec<(Diagnostic, &'u Arm)> {
        let file = unit.file(unit.focus());
        let is_foreign_arm = |arm: &Arm| {
            let mut inactive = file
                .arms()
                .outward(arm)
                .take_while(|around| !sight.is_active(around));
            is_foreign
                || !sight.is_understood
                || inactive.any(|around| is_in_other_language(file, around, unit.language()))
        };
        let elsewhere = Elsewhere::new(*self, sight, unit);
        let invented = Invented {
            unit,
            settings: &sight.settings.rules,
            is_fresh,
            is_foreign: &is_foreign_arm,
            is_declared_elsewhere: &|name| elsewhere.may_declare(name),
        };
        invented.diagnose()
    }

    /// An error that goes away when the arm is lit alone came from the company that it was in.
    fn confirmed(
        &self,
        sight: &Sight,
        lit: &Lit,
        errors: &[(Diagnostic, &Arm)],
    ) -> Vec<FileDiagnostic> {
        let arm = errors[0].1;
        let lighting = Lighting::new(sight);
        let by_flags = lighting.by_flags(arm).into_iter().take(MOST_WITNESSES);
        let is_in_arm = |other: &Arm| other.start == arm.start;
        for configuration in by_flags.chain(lighting.by_pinning(arm)) {
            let Some(unit) = self.outline(sight, &configuration) else {
                continue;
            };
            if !unit.active_arms_in_focus().contains(&arm.start) {
                continue;
            }
            let is_known = |again: &Diagnostic| {
                errors.iter().any(|(first, _)| {
                    first.span.range() == again.span.range() && first.rule == again.rule
                })
            };
            let is_foreign = lit.is_foreign || !is_understood(&unit);
            let again = self
                .errors(sight, &unit, is_foreign, &is_in_arm)
                .into_iter();
            let known = again.map(|(error, _)| error).filter(is_known);
            return known
                .filter_map(|error| invented_finding(sight, &unit, &configuration, error))
                .collect();
        }
        Vec::new()
    }
}

fn invented_finding(
    sight: &Sight,
    unit: &Unit,
    configuration: &Configuration,
    mut error: Diagnostic,
) -> Option<FileDiagnostic> {
    let mut overruled = configuration
        .changes
        .iter()
        .filter(|change| change.is_pinned)
        .peekable();
    // An arm that the shader itself turns off is often abandoned, and only a slip of the fingers in it is worth a warning.
    let is_minor = overruled.peek().is_some() && !is_misspelling(unit, &error);
    for change in overruled {
        if let Some(definition) = sight.state.macros.get(&change.name)
            && let Some(file) = unit
                .preprocessor()
                .id_of(&sight.state.files[definition.span.file].file.path)
        {
            error.related(
                Span {
                    file,
                    ..definition.span
                },
                "no flag can change this definition",
            );
        }
    }
    let circumstance = format!("when {}", configuration.in_words());
    let mut placed = finding(unit, &sight.settings, error, &circumstance, configuration)?;
    if is_minor {
        placed.diagnostic.level = Level::Hint;
    }
    Some(placed)
}

fn is_misspelling(unit: &Unit, error: &Diagnostic) -> bool {
    let mut edits = error.fixes.iter().flat_map(|fix| &fix.edits);
    edits.any(|(span, meant)| is_slip(unit.text(*span), meant))
}
