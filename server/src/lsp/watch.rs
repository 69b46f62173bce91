//! The thread that indexes the workspace and watches the disk.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::json;
use tower_lsp::lsp_types::{Registration, Url};

use super::state::State;
use crate::lsp::uri::path_of;
use crate::project::{CONFIG_NAME, TOOLS_CONFIG_NAME, identity, suffixes};
use crate::source::Limit;

/// How often files in use are looked at, for clients that do not watch them.
const POLL: Duration = Duration::from_millis(500);
const SHORTEST_PAUSE_BETWEEN_WALKS: Duration = Duration::from_secs(2);
/// The pause is also this many times as long as the last walk of the workspace took.
const PAUSE_PER_WALK: u32 = 100;

impl State {
    pub fn ask_client_to_watch(&self) {
        const ABILITY: &str = "/workspace/didChangeWatchedFiles/dynamicRegistration";
        if !self.abilities().has(ABILITY) {
            return;
        }
        let suffixes = suffixes().collect::<Vec<&str>>().join(",");
        let watchers = json!([
            {"globPattern": format!("**/*.{{{suffixes}}}")},
            {"globPattern": format!("**/{{{CONFIG_NAME},{TOOLS_CONFIG_NAME}}}")},
        ]);
        let registration = Registration {
            id: "shaderlens/watch".into(),
            method: "workspace/didChangeWatchedFiles".into(),
            register_options: Some(json!({"watchers": watchers})),
        };
        self.tell(|client| async move { client.register_capability(vec![registration]).await });
    }

    pub fn note_change_on_disk(&self, uri: &Url) {
        if let Some(path) = path_of(uri).map(|path| identity(&path)) {
            self.project.note_change(&path);
            self.disk_changed.raise_with(path);
        }
    }

    pub fn watch_forever(&self) {
        self.guarded(|| self.index_with_progress());
        self.edited.raise();
        let mut next_walk = Instant::now() + SHORTEST_PAUSE_BETWEEN_WALKS;
        loop {
            let told = self.disk_changed.wait(POLL);
            let was_told = told.is_some();
            let changed: Vec<PathBuf> = told.unwrap_or_default();
            let analyses = self.documents.last_analyses();
            let is_needed = |path: &Path| analyses.iter().any(|analysis| analysis.reads(path));
            let mut has_changed =
                self.guarded(|| self.project.refresh_files(&is_needed)) == Some(true);
            has_changed |= self.guarded(|| self.project.read_wanted_host_names()) == Some(true);
            let walk_is_due = Instant::now() >= next_walk && !analyses.is_empty();
            if was_told || walk_is_due {
                let started = Instant::now();
                has_changed |=
                    self.guarded(|| self.project.refresh_index(&|_, _| {})) == Some(true);
                let pause = SHORTEST_PAUSE_BETWEEN_WALKS.max(PAUSE_PER_WALK * started.elapsed());
                next_walk = Instant::now() + pause;
            }
            if has_changed || !changed.is_empty() {
                self.edited.raise();
            }
            for path in changed {
                self.closed_files.changed.raise_with(path);
            }
        }
    }

    fn index_with_progress(&self) {
        let progress = self.progress_of_indexing();
        self.project
            .refresh_index(&|done, all| progress.report(done, all));
        if let Some(index) = self.project.index()
            && index.is_past_limit
        {
            self.warn(format!(
                "shaderlens found {}. Name what to skip in `.shaderlensignore`.",
                Limit::WorkspaceFiles
            ));
        }
    }
}
