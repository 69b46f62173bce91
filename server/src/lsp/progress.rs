//! Long work shows its progress, and the user can stop it there.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tower_lsp::Client;
use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::{
    ProgressToken, WorkDoneProgressCancelParams, WorkDoneProgressCreateParams, notification,
};

use super::Backend;
use super::state::State;
use crate::project::lock;

/// Work that is over sooner shows nothing, unless the client has asked for its progress.
const PATIENCE: Duration = Duration::from_millis(300);
const INDEXING: &str = "shaderlens/indexing";

/// What the user can stop.
#[derive(Default)]
pub(super) struct Underway {
    flags: Mutex<FxHashMap<ProgressToken, Weak<AtomicBool>>>,
    count: AtomicU32,
}

/// It ends when it is dropped.
pub(super) struct Progress {
    reports: UnboundedSender<Value>,
    percentage: AtomicU32,
    is_stopped: Arc<AtomicBool>,
}

impl Progress {
    pub fn report(&self, done: usize, all: usize) {
        let percentage = (100 * done / all.max(1)) as u32;
        if self.percentage.fetch_max(percentage, Ordering::Relaxed) < percentage {
            let message = format!("{done} of {all}");
            self.send(json!({"kind": "report", "message": message, "percentage": percentage}));
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    /// Sending fails if the client shows no progress.
    fn send(&self, report: Value) {
        drop(self.reports.send(report));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.send(json!({"kind": "end"}));
    }
}

impl Backend {
    pub async fn cancel_progress(&self, parameters: WorkDoneProgressCancelParams) {
        if let Some(flag) = lock(&self.state.underway.flags)
            .get(&parameters.token)
            .and_then(Weak::upgrade)
        {
            flag.store(true, Ordering::Relaxed);
        }
    }
}

/// Who has made a token.
#[derive(Clone, Copy, PartialEq)]
enum Maker {
    Client,
    /// It is created after this long.
    Server(Duration),
}

#[derive(Clone, Copy, PartialEq)]
enum Stopping {
    Offered,
    Refused,
}

impl State {
    pub fn progress_of_indexing(&self) -> Progress {
        let token = ProgressToken::String(INDEXING.into());
        self.begin(
            "Indexing shaders",
            token,
            Maker::Server(Duration::ZERO),
            Stopping::Refused,
        )
    }

    /// `given` is the token that came with the request.
    pub fn progress(&self, title: &str, given: Option<ProgressToken>) -> Progress {
        let maker = if given.is_some() {
            Maker::Client
        } else {
            Maker::Server(PATIENCE)
        };
        let number = self.underway.count.fetch_add(1, Ordering::Relaxed);
        let token = given.unwrap_or_else(|| ProgressToken::String(format!("shaderlens/{number}")));
        let progress = self.begin(title, token.clone(), maker, Stopping::Offered);
        let mut flags = lock(&self.underway.flags);
        flags.retain(|_, flag| flag.strong_count() > 0);
        flags.insert(token, Arc::downgrade(&progress.is_stopped));
        progress
    }

    fn begin(
        &self,
        title: &str,
        token: ProgressToken,
        maker: Maker,
        stopping: Stopping,
    ) -> Progress {
        let (reports, receiver) = unbounded_channel::<Value>();
        let can_stop = stopping == Stopping::Offered;
        if maker == Maker::Client || self.abilities().has("/window/workDoneProgress") {
            self.tell(|client| forward(client, token, maker, receiver));
        }
        let progress = Progress {
            reports,
            percentage: AtomicU32::new(0),
            is_stopped: Arc::default(),
        };
        progress.send(
            json!({"kind": "begin", "title": title, "percentage": 0, "cancellable": can_stop}),
        );
        progress
    }
}

async fn forward(
    client: Client,
    token: ProgressToken,
    maker: Maker,
    mut reports: UnboundedReceiver<Value>,
) {
    if let Maker::Server(delay) = maker {
        if !delay.is_zero() {
            tokio::time::sleep(delay).await;
            if reports.is_closed() {
                return;
            }
        }
        let creation = WorkDoneProgressCreateParams {
            token: token.clone(),
        };
        if client
            .send_request::<WorkDoneProgressCreate>(creation)
            .await
            .is_err()
        {
            return;
        }
    }
    while let Some(value) = reports.recv().await
        && let Ok(progress) = serde_json::from_value(json!({"token": token, "value": value}))
    {
        client
            .send_notification::<notification::Progress>(progress)
            .await;
    }
}
