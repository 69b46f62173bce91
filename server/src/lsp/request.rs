//! How a request gets a worker, and a snapshot to work on.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::{self as lsp, Url};

use super::documents::Document;
use super::progress::Progress;
use super::state::State;
use super::uri::path_of;
use crate::ide::View;
use crate::preprocess::LexedFile;
use crate::project::{Analysis, Choices, Mode, identity};

/// A request at work on one version of one document.
pub(super) struct Request<'a> {
    pub state: &'a State,
    pub view: View<'a>,
    /// `None` for a file that is not open.
    pub document: Option<&'a Document>,
}

impl Request<'_> {
    pub fn file(&self) -> &LexedFile {
        &self.view.analysis.file
    }

    pub fn offset(&self, position: lsp::Position) -> u32 {
        self.state.offset(self.file(), position)
    }

    pub fn offsets(&self, range: lsp::Range) -> Range<u32> {
        self.state.offsets(self.file(), range)
    }

    pub fn range(&self, range: Range<u32>) -> lsp::Range {
        self.state.range(self.file(), range)
    }

    pub fn client_has(&self, ability: &str) -> bool {
        self.state.abilities().has(ability)
    }
}

/// A request that was understood and cannot be met.
pub(super) fn refusal(message: String) -> Error {
    const REQUEST_FAILED: i64 = -32803;
    Error {
        code: ErrorCode::ServerError(REQUEST_FAILED),
        message: message.into(),
        data: None,
    }
}

/// Tells the worker when its request is dropped, which is how tower-lsp cancels.
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// An open document, and its text when the request came.
struct Opened {
    document: Arc<Document>,
    file: Arc<LexedFile>,
}

impl State {
    /// Runs `work` off the runtime's thread.
    pub async fn spawn<T: Send + 'static>(
        self: &Arc<State>,
        work: impl FnOnce(&State, &(dyn Fn() -> bool + Sync)) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let state = self.clone();
        let cancelled = Arc::new(AtomicBool::new(false));
        let _in_hand = self.in_hand.clone();
        let _cancel_on_drop = CancelOnDrop(cancelled.clone());
        let worker = tokio::task::spawn_blocking(move || {
            let is_cancelled = || cancelled.load(Ordering::Relaxed);
            if is_cancelled() {
                return Err(Error::request_cancelled());
            }
            let answer = state.guarded(|| work(&state, &is_cancelled));
            answer.ok_or_else(Error::internal_error)?
        });
        worker.await.map_err(|_| Error::internal_error())?
    }

    /// Answers from the document as it is now, whatever edits follow. A file that is not open is read from disk.
    pub async fn ask<T: Send + 'static>(
        self: &Arc<State>,
        uri: &Url,
        work: impl FnOnce(&Request<'_>) -> Result<Option<T>> + Send + 'static,
    ) -> Result<Option<T>> {
        self.ask_showing(None, uri, work).await
    }

    /// What the user stops half way has no answer. A request with progress searches the workspace, so it waits
    /// until includes and includers are known.
    pub async fn ask_showing<T: Send + 'static>(
        self: &Arc<State>,
        progress: Option<Progress>,
        uri: &Url,
        work: impl FnOnce(&Request<'_>) -> Result<Option<T>> + Send + 'static,
    ) -> Result<Option<T>> {
        let opened = self.documents.get(uri).map(|document| Opened {
            file: document.text().file,
            document,
        });
        let uri = uri.clone();
        self.spawn(move |state, is_dropped| {
            let is_cancelled =
                &|| is_dropped() || progress.as_ref().is_some_and(Progress::is_stopped);
            let project = &state.project;
            if progress.is_some() {
                project.wait_for_index(is_cancelled);
            }
            let analysis = match &opened {
                Some(Opened { document, file }) => document
                    .analysis(project, file, is_cancelled)
                    .ok_or_else(Error::request_cancelled)?,
                None => match state.analyze_from_disk(&uri) {
                    Some(analysis) => Arc::new(analysis),
                    None => return Ok(None),
                },
            };
            let view = View {
                project,
                analysis: &analysis,
                uses: &state.uses,
                is_cancelled,
            };
            let document = opened.as_ref().map(|opened| &*opened.document);
            let answer = work(&Request {
                state,
                view,
                document,
            });
            if is_cancelled() {
                Err(Error::request_cancelled())
            } else {
                answer
            }
        })
        .await
    }

    fn analyze_from_disk(&self, uri: &Url) -> Option<Analysis> {
        let path = identity(&path_of(uri)?);
        let file = self.project.files.read(&path).ok()?;
        Some(self.project.analyze(
            file,
            &self.picks.choices_for(&path, Choices::default()),
            Mode::Query,
        ))
    }
}
