//! The open documents.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use dashmap::DashMap;
use tower_lsp::lsp_types::Url;

use super::uri::path_of;
use crate::ide::editor_view::EditorView;
use crate::preprocess::LexedFile;
use crate::project::{Analysis, Choices, FileDiagnostic, Mode, Project, lock};

#[derive(Clone)]
pub(super) struct Text {
    pub file: Arc<LexedFile>,
    pub version: i32,
}

pub(super) struct Document {
    /// As the client spells it.
    pub uri: Url,
    pub path: PathBuf,
    pub text: Mutex<Text>,
    pub choices: Mutex<Choices>,
    /// Held while it is analysed, so that two requests do not do the same work.
    working: Mutex<()>,
    last: Mutex<Option<Arc<Analysis>>>,
    /// The analysis and the version whose diagnostics the client has.
    pub published: Mutex<(std::sync::Weak<Analysis>, i32)>,
    /// What the user's compiler said of one version.
    pub second_opinion: Mutex<(i32, Vec<FileDiagnostic>)>,
    pub editor_view: Mutex<Option<EditorView>>,
}

impl Document {
    pub fn new(uri: Url, text: Text, choices: Choices) -> Document {
        let (path, text, choices) = (
            text.file.path.clone(),
            Mutex::new(text),
            Mutex::new(choices),
        );
        let (working, last, published, second_opinion, editor_view) = Default::default();
        Document {
            uri,
            path,
            text,
            choices,
            working,
            last,
            published,
            second_opinion,
            editor_view,
        }
    }

    pub fn text(&self) -> Text {
        lock(&self.text).clone()
    }

    pub fn last_analysis(&self) -> Option<Arc<Analysis>> {
        lock(&self.last).clone()
    }

    /// `None` if `is_stale` cut the work short.
    pub fn analysis(
        &self,
        project: &Project,
        file: &Arc<LexedFile>,
        is_stale: &dyn Fn() -> bool,
    ) -> Option<Arc<Analysis>> {
        let (_working, choices) = (lock(&self.working), lock(&self.choices).clone());
        let last = self.last_analysis();
        if let Some(last) = last
            .as_ref()
            .filter(|last| Arc::ptr_eq(&last.file, file) && last.is_current(project, &choices))
        {
            return Some(last.clone());
        }
        let was_cut = Cell::new(false);
        let is_stale = || {
            was_cut.set(was_cut.get() || is_stale());
            was_cut.get()
        };
        let mode = Mode::Edit {
            earlier: last.as_deref(),
            is_stale: &is_stale,
        };
        let analysis = Some(Arc::new(project.analyze(file.clone(), &choices, mode)))
            .filter(|_| !was_cut.get())?;
        *lock(&self.last) = Some(analysis.clone());
        Some(analysis)
    }
}

/// Hands out only `Arc`s: a guard of the map that is held across an await or an insert would deadlock.
#[derive(Default)]
pub(super) struct Documents(DashMap<PathBuf, Arc<Document>>);

fn key(uri: &Url) -> PathBuf {
    path_of(uri).unwrap_or_else(|| uri.as_str().into())
}

impl Documents {
    pub fn get(&self, uri: &Url) -> Option<Arc<Document>> {
        self.0.get(&key(uri)).map(|entry| entry.clone())
    }

    pub fn insert(&self, document: Arc<Document>) {
        self.0.insert(key(&document.uri), document);
    }

    pub fn remove(&self, uri: &Url) -> Option<Arc<Document>> {
        self.0.remove(&key(uri)).map(|(_, document)| document)
    }

    pub fn all(&self) -> Vec<Arc<Document>> {
        self.0.iter().map(|entry| entry.clone()).collect()
    }

    pub fn at(&self, path: &Path) -> Option<Arc<Document>> {
        self.0.get(path).map(|entry| entry.clone()).or_else(|| {
            self.all()
                .into_iter()
                .find(|document| document.path == path)
        })
    }
}
