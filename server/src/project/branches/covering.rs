//! Tries invented configurations until each of a file's arms has been compiled.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Configuration;
use super::lighting::{Approach, Lighting, is_worth_lighting};
use super::sight::{Explorer, Sight};
use crate::preprocess::{Arm, Failure};
use crate::source::Limit;
use crate::unit::Unit;

/// An invented configuration that has lit arms which none before it did.
pub(super) struct Lit {
    pub unit: Unit,
    /// Where those arms start.
    pub fresh: FxHashSet<u32>,
    pub is_foreign: bool,
}

/// For one file, however many programs see it.
#[derive(Clone, Default)]
pub(super) struct Covering {
    /// Where the arms start that some configuration has compiled.
    pub compiled: FxHashSet<u32>,
    /// That is enough for findings. An editor also asks for the names around those arms.
    pub types_only_new_arms: bool,
    tried: usize,
    /// Where the first arm starts that the limit has left out.
    pub left_out: Option<u32>,
}

impl Covering {
    pub fn waiting<'a>(&self, sight: &'a Sight) -> impl Iterator<Item = &'a Arm> {
        let file = sight.file();
        let arms = file.arms().iter();
        arms.filter(|arm| !self.compiled.contains(&arm.start) && is_worth_lighting(file, arm))
    }

    pub fn extend(&mut self, explorer: Explorer<'_>, sight: &Sight, visit: &mut dyn FnMut(Lit)) {
        let lighting = Lighting::new(sight);
        let mut known: Vec<Configuration> = vec![Configuration::default()];
        for approach in Approach::ALL {
            let mut waiting: Vec<&Arm> = self.waiting(sight).collect();
            while let Some(first) = waiting.first().map(|arm| arm.start)
                && !(explorer.is_stale)()
            {
                let configuration = lighting.for_many(&mut waiting, approach);
                if known.contains(&configuration) {
                    continue;
                }
                if self.tried == Limit::Configurations.most() {
                    self.left_out
                        .get_or_insert(waiting.first().map_or(first, |arm| arm.start));
                    return;
                }
                if let Some(lit) = self.try_one(explorer, sight, &configuration, approach) {
                    visit(lit);
                }
                known.push(configuration);
                waiting.retain(|arm| !self.compiled.contains(&arm.start));
            }
        }
    }

    /// Without the arms that lie inside others of them.
    fn uncompiled(&self, sight: &Sight) -> Vec<Range<u32>> {
        let mut parts: Vec<Range<u32>> = Vec::new();
        for arm in sight.file().arms().iter() {
            let is_inside = parts.last().is_some_and(|last| last.contains(&arm.start));
            if !is_inside && !self.compiled.contains(&arm.start) {
                parts.push(arm.start..arm.end);
            }
        }
        parts
    }

    fn try_one(
        &mut self,
        explorer: Explorer<'_>,
        sight: &Sight,
        configuration: &Configuration,
        approach: Approach,
    ) -> Option<Lit> {
        self.tried += 1;
        let parts = self.types_only_new_arms.then(|| self.uncompiled(sight));
        let unit = explorer.outline_of(parts.as_deref(), sight, configuration)?;
        let mut fresh = unit.active_arms_in_focus();
        fresh.retain(|start| !self.compiled.contains(start));
        // What a missing include has put in doubt gets another try without it.
        if approach == Approach::Sparing
            && !sight.state.lacks_an_include()
            && let Some(blind_from) = first_missing_include(&unit)
        {
            fresh.retain(|&start| start < blind_from);
        }
        self.compiled.extend(&fresh);
        let is_foreign = approach == Approach::Foreign;
        (!fresh.is_empty()).then_some(Lit {
            unit,
            fresh,
            is_foreign,
        })
    }
}

/// As an offset in the file in focus.
fn first_missing_include(unit: &Unit) -> Option<u32> {
    let mut failures = unit.chunks().flat_map(|chunk| &chunk.preprocessor_failures);
    let (span, _) = failures.find(|(_, failure)| {
        matches!(
            failure,
            Failure::MissingInclude { .. } | Failure::AbsentEngineHeader(_)
        )
    })?;
    Some(
        unit.seen_from(unit.focus(), *span)
            .map_or(0, |include| include.start),
    )
}
