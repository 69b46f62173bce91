//! The thread that analyses open documents unasked, and publishes their diagnostics.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;
use tower_lsp::lsp_types::{Diagnostic, Url};

use super::documents::Document;
use super::state::State;
use crate::ide::actions::shown_in;
use crate::project::{Analysis, news_among};

pub(super) const LONGEST_SLEEP: Duration = Duration::from_secs(3600);

type DiagnosticsByFile = FxHashMap<PathBuf, Vec<Diagnostic>>;

impl State {
    /// Ours, then those of the user's compiler.
    pub fn diagnostics(&self, document: Option<&Document>, analysis: &Analysis) -> Vec<Diagnostic> {
        let mut all = analysis.diagnostics();
        let late = news_among(self.late_findings(document, analysis), &all);
        all.extend(late);
        self.project.drop_accepted(&mut all);
        let mut shown = shown_in(analysis, &all);
        if let Some(document) = document {
            document.add_second_opinion(analysis, &mut shown);
        }
        shown.iter().map(|placed| self.diagnostic(placed)).collect()
    }

    pub fn publish_forever(&self) {
        let mut of_config_files = DiagnosticsByFile::default();
        loop {
            let Some(edited) = self.edited.wait(LONGEST_SLEEP) else {
                continue;
            };
            for document in edited.iter().rev() {
                self.guarded(|| self.publish(document, &|| false));
            }
            let others_changed = self.publish_the_rest();
            self.guarded(|| self.publish_config_files(&mut of_config_files));
            if others_changed {
                self.ask_for_refresh();
            }
            self.analysed.raise();
        }
    }

    /// Returns whether any document had a new analysis.
    fn publish_the_rest(&self) -> bool {
        // A newer edit goes first. What is left over is still stale then, and is picked up after it.
        let must_yield = || self.edited.is_raised();
        let mut any_changed = false;
        for document in self.documents.all() {
            if must_yield() {
                break;
            }
            any_changed |= self.guarded(|| self.publish(&document, &must_yield)) == Some(true);
        }
        any_changed
    }

    /// Returns whether the document had a new analysis.
    fn publish(&self, document: &Arc<Document>, must_yield: &dyn Fn() -> bool) -> bool {
        let text = document.text();
        let pushes = !self.abilities().pulls_diagnostics();
        let Some(open) = self.documents.get(&document.uri) else {
            if pushes {
                self.send(document.uri.clone(), Vec::new(), None);
            }
            self.note_closing(&document.path);
            return false;
        };
        let was_reopened = !Arc::ptr_eq(&open, document);
        if was_reopened {
            return false;
        }
        if self.take_over_from_closed(&document.path) && !pushes {
            self.send(document.uri.clone(), Vec::new(), None);
        }
        // Freeing it takes time, which is better spent after the client has its answer.
        let _earlier = document.last_analysis();
        let is_stale = || document.text().version != text.version;
        let must_stop = || is_stale() || must_yield();
        let Some(analysis) = document.analysis(&self.project, &text.file, &must_stop) else {
            return false;
        };
        if is_stale() || !document.note_published(&analysis, text.version) {
            return false;
        }
        if pushes {
            let diagnostics = self.diagnostics(Some(document), &analysis);
            self.send(document.uri.clone(), diagnostics, Some(text.version));
        }
        true
    }

    /// Nobody pulls the diagnostics of a settings file that is not open.
    fn publish_config_files(&self, published: &mut DiagnosticsByFile) {
        let mut now = self.diagnostics_of_config_files();
        // A file that has been mended gets an empty list.
        for path in published.keys() {
            now.entry(path.clone()).or_default();
        }
        for (path, diagnostics) in &now {
            if published.get(path) != Some(diagnostics)
                && let Some(uri) = self.uri_of(path)
                && (self.documents.at(path).is_none() || self.abilities().pulls_diagnostics())
            {
                self.send(uri, diagnostics.clone(), None);
            }
        }
        now.retain(|_, diagnostics| !diagnostics.is_empty());
        *published = now;
    }

    fn diagnostics_of_config_files(&self) -> DiagnosticsByFile {
        let mut all = DiagnosticsByFile::default();
        for analysis in self.documents.last_analyses() {
            let baseline = self.project.baseline_of(&analysis.file.path);
            let damage = baseline.and_then(|baseline| baseline.damage());
            for placed in analysis.settings.diagnostics.iter().chain(&damage) {
                let path = &placed.marked_file().path;
                if *path == analysis.file.path || self.documents.at(path).is_some() {
                    continue;
                }
                let (of_file, diagnostic) = (
                    all.entry(path.clone()).or_default(),
                    self.diagnostic(placed),
                );
                if !of_file.contains(&diagnostic) {
                    of_file.push(diagnostic);
                }
            }
        }
        all
    }

    pub fn send(&self, uri: Url, diagnostics: Vec<Diagnostic>, version: Option<i32>) {
        let sending = self.client.publish_diagnostics(uri, diagnostics, version);
        self.runtime.block_on(sending);
    }

    /// Tells the client that answers have changed for documents that it did not edit.
    pub fn ask_for_refresh(&self) {
        let abilities = self.abilities();

        if abilities.refreshes("diagnostic") && abilities.pulls_diagnostics() {
            self.tell(|client| async move { client.workspace_diagnostic_refresh().await });
        }
        if abilities.refreshes("semanticTokens") {
            self.tell(|client| async move { client.semantic_tokens_refresh().await });
        }
        if abilities.refreshes("inlayHint") {
            self.tell(|client| async move { client.inlay_hint_refresh().await });
        }
        if abilities.refreshes("codeLens") {
            self.tell(|client| async move { client.code_lens_refresh().await });
        }
    }
}
