//! The diagnostics that take both sides of an interface to find.

use std::path::Path;
use std::sync::Arc;

use super::Linker;
use super::boundaries::Boundary;
use super::pairing::{Reason, Supply, fits};
use crate::preprocess::FileSet;
use crate::project::{Analysis, FileDiagnostic, Project, lock};
use crate::reflect::boundary::{Face, Link};
use crate::rules::links::unread_output;
use crate::rules::{self, Diagnostic, Pair};

impl Linker<'_> {
    /// Of the shader with the stages before and after it, and with the host. Some lie in its partners' files.
    pub fn findings(&self, shader: &Path) -> Vec<FileDiagnostic> {
        let Some(own) = self.boundary(shader) else {
            return Vec::new();
        };
        let mut all = self.host_struct_findings(&own);
        for face in &own.faces.all {
            for supply in self.supplies(&own, face) {
                all.extend(self.judge(&supply, face, None));
            }
            all.extend(self.findings_as_producer(&own, face));
        }
        all
    }

    fn findings_as_producer(&self, own: &Boundary, producer: &Arc<Face>) -> Vec<FileDiagnostic> {
        let consumers = self.consumers(own, producer, false);
        let mut all: Vec<FileDiagnostic> = Vec::new();
        for (consumer, supply) in consumers
            .iter()
            .filter(|(consumer, _)| consumer.path() != producer.path())
        {
            all.extend(self.judge(supply, consumer, Some(producer)));
        }

        let is_sure = consumers
            .iter()
            .all(|(_, supply)| supply.reason != Reason::Nearby);
        let links: Vec<Link<'_>> = consumers
            .iter()
            .filter(|_| is_sure)
            .map(|(consumer, _)| Link::new(producer, consumer))
            .collect();
        all.extend(placed(
            producer.files.clone(),
            own,
            unread_output::find(producer, &links),
        ));
        all
    }

    /// Against the alternative that fits best. With `only`, nothing is said unless it is that one.
    fn judge(
        &self,
        supply: &Supply,
        consumer: &Face,
        only: Option<&Arc<Face>>,
    ) -> Vec<FileDiagnostic> {
        let Some(producer) = supply
            .alternatives
            .iter()
            .min_by_key(|face| Link::new(face, consumer).mistakes())
        else {
            return Vec::new();
        };
        let is_guess = supply.reason == Reason::Nearby || supply.alternatives.len() > 1;
        let is_excused = if fits(producer, consumer) {
            is_guess
        } else {
            self.has_other_supply(supply, consumer)
        };
        let is_wanted = only.is_none_or(|only| Arc::ptr_eq(only, producer));
        let Some(theirs) = self
            .boundary(consumer.path())
            .filter(|_| is_wanted && !is_excused)
        else {
            return Vec::new();
        };

        let pair = Pair {
            link: Link::new(producer, consumer),
            reason: &supply.reason.in_words(),
        };
        let found = rules::diagnose_pair(&pair);
        if found.is_empty() {
            return Vec::new();
        }
        placed(pair.files(), &theirs, found)
    }
}

pub(super) fn placed(
    files: FileSet,
    owner: &Boundary,
    found: Vec<Diagnostic>,
) -> Vec<FileDiagnostic> {
    let shown = rules::shown_among(&files, &owner.settings.rules, found);
    shown
        .into_iter()
        .map(|diagnostic| FileDiagnostic {
            diagnostic,
            files: files.clone(),
        })
        .collect()
}

impl Analysis {
    /// As `Project::link_findings` last found them.
    pub fn known_link_findings(&self) -> Option<Vec<FileDiagnostic>> {
        lock(&self.link_findings).clone()
    }
}

impl Project {
    /// For an editor's file. `None` if `is_stale` cut the work short.
    pub fn link_findings(
        &self,
        analysis: &Analysis,
        is_stale: &(dyn Fn() -> bool + Sync),
    ) -> Option<Vec<FileDiagnostic>> {
        let linker = Linker::new(self, is_stale);
        let found = Some(linker.findings(&linker.adopt(analysis))).filter(|_| !is_stale())?;
        *lock(&analysis.link_findings) = Some(found.clone());
        Some(found)
    }
}
