//! The thread that checks what takes more than a document's own analysis: its other configurations, and its partners.

use std::sync::Arc;
use std::time::Duration;

use super::documents::Document;
use super::publish::LONGEST_SLEEP;
use super::state::State;
use crate::ide::actions::shown_in;
use crate::project::{Analysis, FileDiagnostic, Project, lock};

/// So that the requests which follow an edit have the cores to themselves.
const PAUSE: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum LateCheck {
    Branches,
    Links,
}

impl LateCheck {
    /// Links may take the analysis of many other shaders, which the file's own mistakes should not wait for.
    const IN_TURN: [LateCheck; 2] = [LateCheck::Branches, LateCheck::Links];

    /// `None` if `is_stale` cut the work short.
    fn run(
        self,
        project: &Project,
        analysis: &Analysis,
        is_stale: &(dyn Fn() -> bool + Sync),
    ) -> Option<Vec<FileDiagnostic>> {
        match self {
            LateCheck::Branches => project.branch_findings(analysis, is_stale).map(Vec::from),
            LateCheck::Links => project.link_findings(analysis, is_stale),
        }
    }

    fn known_findings(self, analysis: &Analysis) -> Option<Vec<FileDiagnostic>> {
        match self {
            LateCheck::Branches => analysis.known_branch_findings().map(Vec::from),
            LateCheck::Links => analysis.known_link_findings(),
        }
    }

    /// Until they are known, the last ones stand in for them, so that they do not flicker with each key.
    fn findings_to_show(self, document: &Document, analysis: &Analysis) -> Vec<FileDiagnostic> {
        if let Some(known) = self.known_findings(analysis) {
            return known;
        }
        let last = lock(&document.late_findings);
        let earlier = shown_in(analysis, last.get(&self).map_or(&[], Vec::as_slice));
        earlier
            .iter()
            .filter_map(|finding| finding.after_edit(&analysis.file))
            .collect()
    }
}

impl State {
    pub fn explore_forever(&self) {
        loop {
            if self.analysed.wait(LONGEST_SLEEP).is_none() {
                continue;
            }
            while self.analysed.wait(PAUSE).is_some() || Arc::strong_count(&self.in_hand) > 1 {}
            for check in LateCheck::IN_TURN {
                if self.explore_all(check) {
                    // Once the news is out, this thread is woken for the rest.
                    self.edited.raise();
                    break;
                }
            }
        }
    }

    /// Returns whether the client must be told.
    fn explore_all(&self, check: LateCheck) -> bool {
        let mut has_news = false;
        for document in self.documents.all() {
            has_news |= self.guarded(|| self.explore(&document, check)) == Some(true);
        }
        has_news
    }

    fn explore(&self, document: &Document, check: LateCheck) -> bool {
        let Some(analysis) = document.last_analysis() else {
            return false;
        };
        let version = document.text().version;
        let must_yield = || document.text().version != version || self.analysed.is_raised();
        let was_shown = check.known_findings(&analysis).is_some();
        let Some(found) = check.run(&self.project, &analysis, &must_yield) else {
            return false;
        };

        let earlier = lock(&document.late_findings).insert(check, found.clone());
        let earlier = earlier.unwrap_or_default();
        let as_shown = |all: &[FileDiagnostic]| {
            Vec::from_iter(all.iter().map(|placed| self.diagnostic(placed)))
        };
        let is_news = if was_shown {
            as_shown(&earlier) != as_shown(&found)
        } else {
            !earlier.is_empty() || !found.is_empty()
        };
        if is_news {
            document.forget_published();
        }
        is_news
    }

    pub fn late_findings(
        &self,
        document: Option<&Document>,
        analysis: &Analysis,
    ) -> Vec<FileDiagnostic> {
        let abilities = self.abilities();
        let can_tell_later = !abilities.pulls_diagnostics() || abilities.refreshes("diagnostic");
        let Some(document) = document.filter(|_| can_tell_later) else {
            self.project.wait_for_index(&|| false);
            return late_findings_now(&self.project, analysis, &|| false).unwrap_or_default();
        };
        LateCheck::IN_TURN
            .map(|check| check.findings_to_show(document, analysis))
            .concat()
    }
}

pub(super) fn late_findings_now(
    project: &Project,
    analysis: &Analysis,
    is_stale: &(dyn Fn() -> bool + Sync),
) -> Option<Vec<FileDiagnostic>> {
    let mut all: Vec<FileDiagnostic> = Vec::new();
    for check in LateCheck::IN_TURN {
        all.extend(check.run(project, analysis, is_stale)?);
    }
    Some(all)
}
