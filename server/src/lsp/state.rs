//! What the server knows, and how a request gets a snapshot of it to work on.

use std::future::Future;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use serde_json::Value;
use tower_lsp::Client;
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::{
    DidChangeTextDocumentParams, MessageType, TextDocumentItem, TextDocumentPositionParams, Url,
};

use super::background::Signal;
use super::capabilities::Abilities;
use super::documents::{Document, Documents, Text};
use super::settings::EditorSettings;
use super::uri::path_of;
use crate::dialect::Language;
use crate::ide::View;
use crate::ide::symbols::SymbolCache;
use crate::project::{Choices, Mode, Options, Project, identity, lock};
use crate::source::SourceFile;

pub(super) struct State {
    pub client: Client,
    pub runtime: tokio::runtime::Handle,
    pub project: Project,
    pub documents: Documents,
    pub abilities: OnceLock<Abilities>,
    pub settings: Mutex<Arc<EditorSettings>>,
    pub symbols: SymbolCache,
    /// Wakes the thread that publishes diagnostics, with the document to do first.
    pub edited: Signal<Arc<Document>>,
    /// Wakes the thread that watches the disk.
    pub disk_changed: Signal<()>,
    /// Where the list was asked for whose items the client may resolve. It spares each item a copy.
    pub last_completion: Mutex<Option<TextDocumentPositionParams>>,
    /// The workspace's roots as the client spells them, where that differs from what they really are.
    pub linked_roots: Mutex<Vec<(PathBuf, PathBuf)>>,
}

/// A request at work on one version of one document.
pub(super) struct Request<'a> {
    pub state: &'a State,
    pub view: View<'a>,
    pub document: Option<&'a Arc<Document>>,
}

/// Tells the worker when its request is dropped, which is how tower-lsp cancels.
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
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

impl State {
    pub fn new(client: Client) -> State {
        let project = Project::new(Options {
            indexes_in_background: true,
            ..Options::default()
        });
        let (
            documents,
            abilities,
            settings,
            symbols,
            edited,
            disk_changed,
            last_completion,
            linked_roots,
        ) = Default::default();
        State {
            client,
            runtime: tokio::runtime::Handle::current(),
            project,
            documents,
            abilities,
            settings,
            symbols,
            edited,
            disk_changed,
            last_completion,
            linked_roots,
        }
    }

    pub fn abilities(&self) -> &Abilities {
        self.abilities.get_or_init(Abilities::default)
    }

    pub fn settings(&self) -> Arc<EditorSettings> {
        lock(&self.settings).clone()
    }

    /// Talks to the client from a task of its own: tower-lsp panics on the reply to a request that was dropped.
    pub fn tell<F: Future<Output: Send> + Send + 'static>(
        &self,
        message: impl FnOnce(Client) -> F,
    ) {
        self.runtime.spawn(message(self.client.clone()));
    }

    pub fn warn(&self, message: String) {
        self.tell(|client| async move { client.show_message(MessageType::WARNING, message).await });
    }

    /// A panic costs only this piece of work. The default hook has logged its message.
    pub fn guarded<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).ok();
        if result.is_none() {
            self.tell(|client| async move {
                client
                    .log_message(
                        MessageType::ERROR,
                        "a bug in shaderlens cost one answer; its standard error says where",
                    )
                    .await
            });
        }
        result
    }

    pub fn configure(&self, settings: &Value) {
        match EditorSettings::parse(settings) {
            Ok((settings, layer)) => {
                *lock(&self.settings) = Arc::new(settings);
                self.project
                    .change_options(|options| options.editor = layer);
                self.edited.raise(None);
            }
            Err(error) => self.warn(format!("shaderlens keeps its last good settings: {error}")),
        }
    }

    pub fn change_roots(&self, added: impl IntoIterator<Item = Url>, removed: &[Url]) {
        let real = |uri: &Url| {
            path_of(uri).map(|path| {
                (
                    dunce::canonicalize(&path).unwrap_or_else(|_| path.clone()),
                    path,
                )
            })
        };
        let (added, removed): (Vec<_>, Vec<_>) = (
            added.into_iter().filter_map(|uri| real(&uri)).collect(),
            removed.iter().filter_map(real).collect(),
        );
        lock(&self.linked_roots).extend(
            added
                .iter()
                .filter(|(real, spelled)| real != spelled)
                .cloned(),
        );
        self.project.change_options(|options| {
            options
                .roots
                .retain(|root| removed.iter().all(|(gone, _)| gone != root));
            options
                .roots
                .extend(added.into_iter().map(|(real, _)| real));
        });
    }

    pub fn uri_of(&self, path: &Path) -> Option<Url> {
        let through_link = || {
            lock(&self.linked_roots)
                .iter()
                .find_map(|(real, spelled)| Some(spelled.join(path.strip_prefix(real).ok()?)))
        };
        self.documents
            .at(path)
            .map(|document| document.uri.clone())
            .or_else(|| Url::from_file_path(through_link().as_deref().unwrap_or(path)).ok())
    }

    pub fn open(&self, item: TextDocumentItem) {
        // A buffer without a file lives in the workspace's root, so that it finds the settings and headers there.
        let unsaved = || {
            self.project
                .options()
                .roots
                .first()
                .cloned()
                .unwrap_or_else(std::env::temp_dir)
                .join(item.uri.as_str().replace(['/', '\\', ':'], "-"))
        };
        let path = path_of(&item.uri).map_or_else(
            || {
                unsaved().with_added_extension(if item.language_id == "shaderlab" {
                    "shader"
                } else {
                    ""
                })
            },
            |path| identity(&path),
        );
        let language = if ["hlsl", "shaderlab"].contains(&item.language_id.as_str()) {
            Language::Hlsl
        } else {
            Language::Glsl
        };
        let choices = Choices {
            language: Some(language),
            is_assembly: ["spirv", "spvasm"].contains(&item.language_id.as_str()),
            ..Choices::default()
        };
        let text = Text {
            file: self
                .project
                .files
                .set_open(SourceFile::new(path, item.text)),
            version: item.version,
        };
        let document = Arc::new(Document::new(item.uri, text, choices));
        self.documents.insert(document.clone());
        self.edited.raise(Some(document));
    }

    pub fn change(&self, parameters: DidChangeTextDocumentParams) {
        let Some(document) = self.documents.get(&parameters.text_document.uri) else {
            return;
        };
        let (before, mut source) = (document.text().file, None::<SourceFile>);
        for change in parameters.content_changes {
            let current: &SourceFile = source.as_ref().unwrap_or(&before);
            let text = match change.range.map(|range| self.offsets(current, range)) {
                Some(range) => [
                    &current.text[..range.start as usize],
                    &change.text,
                    &current.text[range.end as usize..],
                ]
                .concat(),
                None => change.text,
            };
            source = Some(SourceFile::new(&document.path, text));
        }
        let file = source.map_or(before, |source| self.project.files.set_open(source));
        *lock(&document.text) = Text {
            file,
            version: parameters.text_document.version,
        };
        self.edited.raise(Some(document));
    }

    pub fn close(&self, uri: &Url) {
        let Some(document) = self.documents.remove(uri) else {
            return;
        };
        match self.documents.at(&document.path) {
            Some(twin) => drop(
                self.project
                    .files
                    .set_open(SourceFile::new(&twin.path, twin.text().file.text.as_str())),
            ),
            None => self.project.files.forget(&document.path),
        }
        self.edited.raise(Some(document));
    }

    /// Runs `work` off the runtime's thread.
    pub async fn spawn<T: Send + 'static>(
        self: &Arc<State>,
        work: impl FnOnce(&State, &(dyn Fn() -> bool + Sync)) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (state, cancelled) = (self.clone(), CancelOnDrop(Arc::default()));
        let flag = cancelled.0.clone();
        let is_cancelled = move || flag.load(Ordering::Relaxed);
        let run = move || {
            if is_cancelled() {
                Some(Err(Error::request_cancelled()))
            } else {
                state.guarded(|| work(&state, &is_cancelled))
            }
        };
        tokio::task::spawn_blocking(run)
            .await
            .ok()
            .flatten()
            .unwrap_or_else(|| Err(Error::internal_error()))
    }

    /// Answers from the document as it is now, whatever edits follow. A file that is not open is read from disk.
    pub async fn ask<T: Send + 'static>(
        self: &Arc<State>,
        uri: &Url,
        work: impl FnOnce(&Request<'_>) -> Result<Option<T>> + Send + 'static,
    ) -> Result<Option<T>> {
        let (open, path) = (
            self.documents
                .get(uri)
                .map(|document| (document.text(), document)),
            path_of(uri),
        );
        self.spawn(move |state, is_cancelled| {
            let project = &state.project;
            let from_disk = || {
                Some(Arc::new(project.analyze(
                    project.files.read(&identity(&path?)).ok()?,
                    &Choices::default(),
                    Mode::Query,
                )))
            };
            let analysis = match &open {
                Some((text, document)) => Some(
                    document
                        .analysis(project, &text.file, is_cancelled)
                        .ok_or_else(Error::request_cancelled)?,
                ),
                None => from_disk(),
            };
            let Some(analysis) = analysis else {
                return Ok(None);
            };
            work(&Request {
                state,
                view: View {
                    project,
                    analysis: &analysis,
                    is_cancelled,
                },
                document: open.as_ref().map(|(_, document)| document),
            })
        })
        .await
    }
}
