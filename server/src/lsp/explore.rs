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

impl State {
    pub fn explore_forever(&self) {
        loop {
            if self.analysed.wait(LONGEST_SLEEP).is_none() {
                continue;
            }
            while self.analysed.wait(PAUSE).is_some() || Arc::strong_count(&self.in_hand) > 1 {}
            let mut has_news = false;
            for document in self.documents.all() {
                has_news |= self.guarded(|| self.explore(&document)) == Some(true);
            }
            if has_news {
                self.edited.raise();
            }
        }
    }

    /// Returns whether the client must be told.
    fn explore(&self, document: &Document) -> bool {
        let Some(analysis) = document.last_analysis() else {
            return false;
        };
        let version = document.text().version;
        let must_yield = || document.text().version != version || self.analysed.is_raised();
        let was_shown = known_findings(&analysis).is_some();
        let Some(found) = late_findings_now(&self.project, &analysis, &must_yield) else {
            return false;
        };

        let earlier = std::mem::replace(&mut *lock(&document.late_findings), found.clone());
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

    /// Until they are known, the last ones stand in for them, so that they do not flicker with each key.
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
        known_findings(analysis).unwrap_or_else(|| {
            let earlier = shown_in(analysis, &lock(&document.late_findings));
            earlier
                .iter()
                .filter_map(|finding| finding.after_edit(&analysis.file))
                .collect()
        })
    }
}

pub(super) fn late_findings_now(
    project: &Project,
    analysis: &Analysis,
    is_stale: &(dyn Fn() -> bool + Sync),
) -> Option<Vec<FileDiagnostic>> {
    let in_branches = project.branch_findings(analysis, is_stale)?;
    Some([in_branches, &project.link_findings(analysis, is_stale)?].concat())
}

fn known_findings(analysis: &Analysis) -> Option<Vec<FileDiagnostic>> {
    Some(
        [
            analysis.known_branch_findings()?,
            &analysis.known_link_findings()?,
        ]
        .concat(),
    )
}
