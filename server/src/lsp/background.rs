//! The two threads that work unasked: one publishes diagnostics, and one watches the disk and indexes.

use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use serde_json::json;
use tower_lsp::lsp_types::notification::Progress;
use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::{Diagnostic, NumberOrString, WorkDoneProgressCreateParams};

use super::documents::Document;
use super::state::State;
use crate::ide::actions::shown_in;
use crate::project::{Analysis, FileDiagnostic, lock};
use crate::source::{Limit, deep_thread};

/// How often files in use are looked at, for clients that do not watch them.
const POLL: Duration = Duration::from_millis(500);
/// The workspace is walked again after this, or after 100 times as long as the last walk took.
const SHORTEST_RESCAN: Duration = Duration::from_secs(2);

/// Wakes a thread, and hands it things to do first.
pub(super) struct Signal<T> {
    raised: Mutex<Option<Vec<T>>>,
    condition: Condvar,
}

impl<T> Default for Signal<T> {
    fn default() -> Signal<T> {
        Signal {
            raised: Mutex::new(None),
            condition: Condvar::new(),
        }
    }
}

impl<T> Signal<T> {
    pub fn raise(&self, item: Option<T>) {
        lock(&self.raised).get_or_insert_default().extend(item);
        self.condition.notify_one();
    }

    fn is_raised(&self) -> bool {
        lock(&self.raised).is_some()
    }

    fn wait(&self, longest: Duration) -> Option<Vec<T>> {
        self.condition
            .wait_timeout_while(lock(&self.raised), longest, |raised| raised.is_none())
            .unwrap_or_else(PoisonError::into_inner)
            .0
            .take()
    }
}

pub(super) fn start(state: &Arc<State>) {
    for work in [State::publish_forever as fn(&State), State::watch_forever] {
        let own = state.clone();
        if let Err(error) = deep_thread().spawn(move || work(&own)) {
            state.warn(format!("shaderlens cannot start a thread: {error}"));
        }
    }
}

impl State {
    /// Ours, then those of the user's compiler on lines where we have nothing as severe.
    pub fn diagnostics(
        &self,
        document: Option<&Arc<Document>>,
        analysis: &Analysis,
    ) -> Vec<Diagnostic> {
        let mut shown = shown_in(analysis, &analysis.diagnostics());
        let line = |finding: &FileDiagnostic| analysis.file.line_of(finding.diagnostic.span.start);
        let opinion = document.map(|document| {
            (
                lock(&document.second_opinion).clone(),
                document.text().version,
            )
        });
        for mut finding in opinion
            .into_iter()
            .filter(|((version, _), now)| version == now)
            .flat_map(|((_, findings), _)| findings)
        {
            let is_known = |own: &FileDiagnostic| {
                line(own).abs_diff(line(&finding))
                    <= u32::from(own.diagnostic.rule.name == "syntax")
                    && own.diagnostic.level <= finding.diagnostic.level
            };
            if finding.files[0].path == analysis.file.path
                && !shown.iter().any(is_known)
                && analysis.settings.rules.grade(&mut finding.diagnostic)
            {
                shown.push(finding);
            }
        }
        shown
            .iter()
            .map(|finding| self.diagnostic(finding))
            .collect()
    }

    fn publish_forever(&self) {
        let mut config_faults: FxHashMap<PathBuf, Vec<Diagnostic>> = FxHashMap::default();
        loop {
            let Some(edited) = self.edited.wait(Duration::from_secs(3600)) else {
                continue;
            };
            let mut others_changed = false;
            for document in edited.iter().rev() {
                self.guarded(|| self.publish(document, &|| false));
            }
            // A newer edit goes first. What is left over is still stale then, and is picked up after it.
            let must_yield = || self.edited.is_raised();
            for document in self.documents.all().iter().take_while(|_| !must_yield()) {
                others_changed |= self
                    .guarded(|| self.publish(document, &must_yield))
                    .unwrap_or(false);
            }
            self.guarded(|| self.publish_config_faults(&mut config_faults));
            if others_changed {
                self.ask_for_refresh();
            }
        }
    }

    /// Returns whether the document had a new analysis.
    fn publish(&self, document: &Arc<Document>, must_yield: &dyn Fn() -> bool) -> bool {
        let (text, pushes) = (document.text(), !self.abilities().pulls_diagnostics());
        let send = |diagnostics: Vec<Diagnostic>, version: Option<i32>| {
            self.runtime.block_on(self.client.publish_diagnostics(
                document.uri.clone(),
                diagnostics,
                version,
            ))
        };
        match self.documents.get(&document.uri) {
            None if pushes => send(Vec::new(), None),
            Some(open) if Arc::ptr_eq(&open, document) => {
                // Freeing it takes time, which is better spent after the client has its answer.
                let _earlier = document.last_analysis();
                let is_stale = || document.text().version != text.version;
                let Some(analysis) =
                    document.analysis(&self.project, &text.file, &|| is_stale() || must_yield())
                else {
                    return false;
                };
                let mut published = lock(&document.published);
                if is_stale()
                    || published.0.as_ptr() == Arc::as_ptr(&analysis) && published.1 == text.version
                {
                    return false;
                }
                *published = (Arc::downgrade(&analysis), text.version);
                drop(published);
                if pushes {
                    send(
                        self.diagnostics(Some(document), &analysis),
                        Some(text.version),
                    );
                }
                return true;
            }
            _ => {}
        }
        false
    }

    /// A settings file is no document of ours, so nobody would pull its diagnostics.
    fn publish_config_faults(&self, published: &mut FxHashMap<PathBuf, Vec<Diagnostic>>) {
        let mut now: FxHashMap<PathBuf, Vec<Diagnostic>> = published
            .keys()
            .map(|path| (path.clone(), Vec::new()))
            .collect();
        for analysis in self
            .documents
            .all()
            .iter()
            .filter_map(|document| document.last_analysis())
        {
            for fault in analysis
                .settings
                .diagnostics
                .iter()
                .filter(|fault| fault.files[0].path != analysis.file.path)
            {
                now.insert(fault.files[0].path.clone(), vec![self.diagnostic(fault)]);
            }
        }
        for (uri, diagnostics) in now
            .iter()
            .filter(|(path, now)| published.get(*path) != Some(now))
            .filter_map(|(path, now)| self.uri_of(path).zip(Some(now)))
        {
            self.runtime.block_on(
                self.client
                    .publish_diagnostics(uri, diagnostics.clone(), None),
            );
        }
        now.retain(|_, diagnostics| !diagnostics.is_empty());
        *published = now;
    }

    /// Tells the client that answers have changed for documents that it did not edit.
    pub fn ask_for_refresh(&self) {
        let supports = |feature: &str| {
            self.abilities()
                .has(&format!("/workspace/{feature}/refreshSupport"))
        };
        if supports("diagnostic") && self.abilities().pulls_diagnostics() {
            self.tell(|client| async move { client.workspace_diagnostic_refresh().await });
        }
        if supports("semanticTokens") {
            self.tell(|client| async move { client.semantic_tokens_refresh().await });
        }
        if supports("inlayHint") {
            self.tell(|client| async move { client.inlay_hint_refresh().await });
        }
        if supports("codeLens") {
            self.tell(|client| async move { client.code_lens_refresh().await });
        }
    }

    fn watch_forever(&self) {
        self.guarded(|| self.index_with_progress());
        self.edited.raise(None);
        let mut next_scan = Instant::now() + SHORTEST_RESCAN;
        loop {
            let was_told = self.disk_changed.wait(POLL).is_some();
            let analyses: Vec<Arc<Analysis>> = self
                .documents
                .all()
                .iter()
                .filter_map(|document| document.last_analysis())
                .collect();
            let mut has_changed = self
                .guarded(|| {
                    self.project
                        .refresh_files(&|path| analyses.iter().any(|analysis| analysis.reads(path)))
                })
                .unwrap_or(false);
            if was_told || Instant::now() >= next_scan && !analyses.is_empty() {
                let started = Instant::now();
                has_changed |= self
                    .guarded(|| self.project.refresh_index(&|_, _| {}))
                    .unwrap_or(false);
                next_scan = Instant::now() + SHORTEST_RESCAN.max(100 * started.elapsed());
            }
            if has_changed {
                self.edited.raise(None);
            }
        }
    }

    fn index_with_progress(&self) {
        const FILES_PER_REPORT: usize = 500;
        let token = NumberOrString::String("shaderlens/indexing".into());
        let (sender, mut receiver) = tokio::sync::mpsc::unbounded_channel();
        if self.abilities().has("/window/workDoneProgress") {
            self.tell(|client| async move {
                client
                    .send_request::<WorkDoneProgressCreate>(WorkDoneProgressCreateParams {
                        token: token.clone(),
                    })
                    .await
                    .ok()?;
                while let Some(value) = receiver.recv().await {
                    client
                        .send_notification::<Progress>(
                            serde_json::from_value(json!({"token": token, "value": value})).ok()?,
                        )
                        .await;
                }
                Some(())
            });
        }
        let report = |value: serde_json::Value| drop(sender.send(value));
        report(json!({"kind": "begin", "title": "Indexing shaders", "percentage": 0}));
        self.project.refresh_index(&|done, all| {
            if done % FILES_PER_REPORT == 0 {
                let message = format!("{done} of {all}");
                report(
                    json!({"kind": "report", "message": message, "percentage": 100 * done / all}),
                );
            }
        });
        report(json!({"kind": "end"}));
        if self
            .project
            .index()
            .is_some_and(|index| index.is_past_limit)
        {
            self.warn(format!(
                "shaderlens found {}. Name what to skip in `.shaderlensignore`.",
                Limit::WorkspaceFiles
            ));
        }
    }
}
