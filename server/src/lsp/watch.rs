//! The thread that indexes the workspace and watches the disk.

use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tower_lsp::Client;
use tower_lsp::lsp_types::notification::Progress;
use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::{NumberOrString, Registration, WorkDoneProgressCreateParams};

use super::state::State;
use crate::project::{CONFIG_NAME, TOOLS_CONFIG_NAME, suffixes};
use crate::source::Limit;

/// How often files in use are looked at, for clients that do not watch them.
const POLL: Duration = Duration::from_millis(500);
const SHORTEST_PAUSE_BETWEEN_WALKS: Duration = Duration::from_secs(2);
/// The pause is also this many times as long as the last walk of the workspace took.
const PAUSE_PER_WALK: u32 = 100;
const FILES_PER_REPORT: usize = 500;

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

    pub fn watch_forever(&self) {
        self.guarded(|| self.index_with_progress());
        self.edited.raise();
        let mut next_walk = Instant::now() + SHORTEST_PAUSE_BETWEEN_WALKS;
        loop {
            let was_told = self.disk_changed.wait(POLL).is_some();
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
            if has_changed {
                self.edited.raise();
            }
        }
    }

    fn index_with_progress(&self) {
        let (sender, receiver) = unbounded_channel();
        if self.abilities().has("/window/workDoneProgress") {
            self.tell(|client| forward_progress(client, receiver));
        }
        // Sending fails if the client shows no progress.
        let report = |value: Value| drop(sender.send(value));
        report(json!({"kind": "begin", "title": "Indexing shaders", "percentage": 0}));
        self.project.refresh_index(&|done, all| {
            if done % FILES_PER_REPORT == 0 {
                let message = format!("{done} of {all}");
                let percentage = 100 * done / all;
                report(json!({"kind": "report", "message": message, "percentage": percentage}));
            }
        });
        report(json!({"kind": "end"}));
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

async fn forward_progress(client: Client, mut reports: UnboundedReceiver<Value>) {
    let token = NumberOrString::String("shaderlens/indexing".into());
    let creation = WorkDoneProgressCreateParams {
        token: token.clone(),
    };
    let reply = client.send_request::<WorkDoneProgressCreate>(creation);
    if reply.await.is_err() {
        return;
    }
    while let Some(value) = reports.recv().await
        && let Ok(progress) = serde_json::from_value(json!({"token": token, "value": value}))
    {
        client.send_notification::<Progress>(progress).await;
    }
}
