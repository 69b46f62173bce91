//! What the server knows.

use std::future::Future;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use serde_json::Value;
use tower_lsp::Client;
use tower_lsp::lsp_types::{MessageType, TextDocumentPositionParams, Url};

use super::capabilities::Abilities;
use super::closed_files::ClosedFiles;
use super::documents::{Document, Documents};
use super::picks::Picks;
use super::progress::Underway;
use super::settings::{self, EditorSettings};
use super::signal::Signal;
use super::uri::path_of;
use crate::ide::references::UseIndex;
use crate::ide::symbols::SymbolCache;
use crate::project::{Options, Project, lock};
use crate::source::deep_thread;

pub(super) struct State {
    pub client: Client,
    pub runtime: tokio::runtime::Handle,
    pub project: Project,
    pub documents: Documents,
    pub abilities: OnceLock<Abilities>,
    settings: Mutex<Arc<EditorSettings>>,
    /// As the client last gave them.
    given_settings: Mutex<Value>,
    pub picks: Picks,
    pub closed_files: ClosedFiles,
    pub underway: Underway,
    /// Each request that is being worked on holds a copy.
    pub in_hand: Arc<()>,
    pub symbols: SymbolCache,
    pub uses: UseIndex,
    /// Wakes the thread that publishes diagnostics, with the documents to do first.
    pub edited: Signal<Arc<Document>>,
    /// Wakes the thread that checks other configurations.
    pub analysed: Signal<()>,
    /// Wakes the thread that watches the disk, with the files that are known to have changed.
    pub disk_changed: Signal<PathBuf>,
    /// Where the list was asked for whose items the client may resolve. It spares each item a copy.
    pub last_completion: Mutex<Option<TextDocumentPositionParams>>,
    /// The workspace's roots that the client reaches through a link.
    linked_roots: Mutex<Vec<Root>>,
}

#[derive(Clone)]
struct Root {
    real: PathBuf,
    /// As the client spells it.
    spelled: PathBuf,
}

impl Root {
    fn of(uri: &Url) -> Option<Root> {
        let spelled = path_of(uri)?;
        let real = dunce::canonicalize(&spelled).unwrap_or_else(|_| spelled.clone());
        Some(Root { real, spelled })
    }
}

impl State {
    pub fn new(client: Client) -> State {
        State {
            client,
            runtime: tokio::runtime::Handle::current(),
            project: Project::new(Options {
                indexes_in_background: true,
                ..Options::default()
            }),
            documents: Documents::default(),
            abilities: OnceLock::new(),
            settings: Mutex::default(),
            given_settings: Mutex::default(),
            picks: Picks::default(),
            closed_files: ClosedFiles::default(),
            underway: Underway::default(),
            in_hand: Arc::default(),
            symbols: SymbolCache::default(),
            uses: UseIndex::default(),
            edited: Signal::default(),
            analysed: Signal::default(),
            disk_changed: Signal::default(),
            last_completion: Mutex::default(),
            linked_roots: Mutex::default(),
        }
    }

    pub fn abilities(&self) -> &Abilities {
        self.abilities.get_or_init(Abilities::default)
    }

    pub fn settings(&self) -> Arc<EditorSettings> {
        lock(&self.settings).clone()
    }

    pub fn start_thread(self: &Arc<State>, work: fn(&State)) {
        let state = self.clone();
        if let Err(error) = deep_thread().spawn(move || work(&state)) {
            self.warn(format!("shaderlens cannot start a thread: {error}"));
        }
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
        const APOLOGY: &str = "a bug in shaderlens cost one answer; its standard error says where";
        let result = catch_unwind(AssertUnwindSafe(work));
        if result.is_err() {
            self.tell(
                |client| async move { client.log_message(MessageType::ERROR, APOLOGY).await },
            );
        }
        result.ok()
    }

    pub fn configure(&self, value: &Value) {
        let section = settings::section_of(value);
        if std::mem::replace(&mut *lock(&self.given_settings), section.clone()) == section {
            return;
        }
        match settings::parse(section) {
            Ok(parsed) => {
                let root = self
                    .project
                    .options()
                    .roots
                    .first()
                    .cloned()
                    .unwrap_or_default();
                for complaint in self.project.complaints_about(&parsed.shared.flags.0, &root) {
                    self.warn(format!(
                        "in the settings of shaderlens, {}",
                        complaint.message
                    ));
                }
                *lock(&self.settings) = Arc::new(parsed.own);
                self.project
                    .change_options(|options| options.editor = parsed.shared);
                self.edited.raise();
            }
            Err(error) => self.warn(format!("shaderlens keeps its last good settings: {error}")),
        }
    }

    pub fn change_roots(&self, added: &[Url], removed: &[Url]) {
        let added: Vec<Root> = added.iter().filter_map(Root::of).collect();
        let removed: Vec<Root> = removed.iter().filter_map(Root::of).collect();
        let linked = added.iter().filter(|root| root.real != root.spelled);
        lock(&self.linked_roots).extend(linked.cloned());
        self.project.change_options(|options| {
            let roots = &mut options.roots;
            roots.retain(|root| removed.iter().all(|gone| gone.real != *root));
            roots.extend(added.into_iter().map(|root| root.real));
        });
    }

    /// As the client spells it.
    pub fn uri_of(&self, path: &Path) -> Option<Url> {
        if let Some(document) = self.documents.at(path) {
            return Some(document.uri.clone());
        }
        for root in lock(&self.linked_roots).iter() {
            if let Ok(inside) = path.strip_prefix(&root.real) {
                return Url::from_file_path(root.spelled.join(inside)).ok();
            }
        }
        Url::from_file_path(path).ok()
    }
}
