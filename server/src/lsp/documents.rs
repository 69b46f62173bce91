//! The open documents.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use dashmap::DashMap;
use rustc_hash::FxHashMap;
use tower_lsp::lsp_types::Url;

use super::explore::LateCheck;
use super::uri::path_of;
use crate::ide::editor_view::EditorView;
use crate::preprocess::LexedFile;
use crate::project::{Analysis, Choices, FileDiagnostic, Generations, Mode, Project, lock};

#[derive(Clone)]
pub(super) struct Text {
    pub file: Arc<LexedFile>,
    pub version: i32,
}

/// The analysis and the version whose diagnostics the client has.
#[derive(Default)]
struct Published {
    analysis: Weak<Analysis>,
    version: i32,
}

/// What the user's compiler said of one version.
#[derive(Clone, Default)]
pub(super) struct SecondOpinion {
    pub version: i32,
    pub diagnostics: Vec<FileDiagnostic>,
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
    published: Mutex<Published>,
    pub second_opinion: Mutex<SecondOpinion>,
    /// The last that were known, which may be of an earlier version.
    pub late_findings: Mutex<FxHashMap<LateCheck, Vec<FileDiagnostic>>>,
    pub editor_view: Mutex<Option<EditorView>>,
    /// For a header: which of its closed includers get to it, as of when.
    contexts: Mutex<FxHashMap<PathBuf, (Generations, bool)>>,
}

impl Document {
    pub fn new(uri: Url, text: Text, choices: Choices) -> Document {
        Document {
            uri,
            path: text.file.path.clone(),
            text: Mutex::new(text),
            choices: Mutex::new(choices),
            working: Mutex::default(),
            last: Mutex::default(),
            published: Mutex::default(),
            second_opinion: Mutex::default(),
            late_findings: Mutex::default(),
            editor_view: Mutex::default(),
            contexts: Mutex::default(),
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
        let _working = lock(&self.working);
        let choices = lock(&self.choices).clone();
        let last = self.last_analysis();
        if let Some(last) = &last
            && Arc::ptr_eq(&last.file, file)
            && last.is_current(project, &choices)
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
        let analysis = Arc::new(project.analyze(file.clone(), &choices, mode));
        if was_cut.get() {
            return None;
        }
        *lock(&self.last) = Some(analysis.clone());
        Some(analysis)
    }

    /// The answer is kept, since an editor asks about all the includers after each edit.
    pub fn is_seen_from(&self, includer: &Arc<LexedFile>, project: &Project) -> bool {
        let now = project.generations();
        let known = lock(&self.contexts).get(&includer.path).copied();
        if let Some((_, answer)) = known
            .filter(|&(then, _)| then == now && project.files.open_file(&includer.path).is_none())
        {
            return answer;
        }
        let answer = project.is_context_of(includer, &self.path);
        lock(&self.contexts).insert(includer.path.clone(), (now, answer));
        answer
    }

    /// Returns whether this is news to the client.
    pub fn note_published(&self, analysis: &Arc<Analysis>, version: i32) -> bool {
        let analysis = Arc::downgrade(analysis);
        let mut published = lock(&self.published);
        let is_news = !published.analysis.ptr_eq(&analysis) || published.version != version;
        *published = Published { analysis, version };
        is_news
    }

    /// The next round then publishes it again.
    pub fn forget_published(&self) {
        *lock(&self.published) = Published::default();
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

    pub fn last_analyses(&self) -> Vec<Arc<Analysis>> {
        let documents = self.all().into_iter();
        documents
            .filter_map(|document| document.last_analysis())
            .collect()
    }

    pub fn at(&self, path: &Path) -> Option<Arc<Document>> {
        if let Some(entry) = self.0.get(path) {
            return Some(entry.clone());
        }
        // The client may reach it through a link, or it may have no file.
        let mut documents = self.all().into_iter();
        documents.find(|document| document.path == path)
    }
}
