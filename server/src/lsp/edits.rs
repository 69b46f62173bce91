//! Follows the client as it opens, changes and closes documents.

use std::path::PathBuf;
use std::sync::Arc;

use tower_lsp::lsp_types::{
    DidChangeTextDocumentParams, TextDocumentContentChangeEvent, TextDocumentItem, Url,
};

use super::documents::{Document, Text};
use super::state::State;
use super::uri::path_of;
use crate::dialect::{Language, Stage};
use crate::hosts::{self, Embedding, strings};
use crate::project::{Choices, identity, lock, may_be_cpp};
use crate::source::SourceFile;

/// What editors call SPIR-V assembly.
const ASSEMBLY_IDS: &[&str] = &["spirv", "spvasm"];

fn embedding_with_id(id: &str) -> Option<&'static Embedding> {
    hosts::embeddings().find(|embedding| embedding.id == id)
}

/// `None` for an id that names neither, such as that of C++ for a shared header.
fn language_with_id(id: &str) -> Option<Language> {
    if let Some(embedding) = embedding_with_id(id) {
        return Some(embedding.language);
    }
    // Some editors name GLSL after the stage.
    let of_stage = Stage::named(id).map(|_| Language::Glsl);
    let mut languages = Language::BOTH.into_iter();
    languages
        .find(|language| id.contains(language.id()))
        .or(of_stage)
}

impl State {
    pub fn open(&self, item: TextDocumentItem) {
        let path = match path_of(&item.uri) {
            Some(path) => identity(&path),
            None => self.path_for_unsaved(&item),
        };
        let language = language_with_id(&item.language_id);
        let choices = Choices {
            language,
            is_of_host: language.is_none()
                && strings::language_of(&path).is_some()
                && !may_be_cpp(&path),
            is_assembly: ASSEMBLY_IDS.contains(&item.language_id.as_str()),
            ..Choices::default()
        };
        let choices = self.picks.choices_for(&path, choices);
        let source = SourceFile::new(path, item.text);
        let text = Text {
            file: self.project.files.set_open(source),
            version: item.version,
        };
        let document = Arc::new(Document::new(item.uri, text, choices));
        self.documents.insert(document.clone());
        self.project.note_edit(&document.path);
        self.edited.raise_with(document);
    }

    /// A buffer without a file lives in the workspace's root, so that it finds the settings and headers there.
    fn path_for_unsaved(&self, item: &TextDocumentItem) -> PathBuf {
        let root = self.project.options().roots.first().cloned();
        let mut path = root.unwrap_or_else(std::env::temp_dir);
        path.push(item.uri.as_str().replace(['/', '\\', ':'], "-"));
        if let Some(embedding) = embedding_with_id(&item.language_id) {
            path.add_extension(embedding.suffix);
        }
        path
    }

    pub fn change(&self, parameters: DidChangeTextDocumentParams) {
        let Some(document) = self.documents.get(&parameters.text_document.uri) else {
            return;
        };
        let before = document.text().file;
        let mut edited: Option<SourceFile> = None;
        for change in parameters.content_changes {
            let text = self.text_after(edited.as_ref().unwrap_or(&before), change);
            edited = Some(SourceFile::new(&document.path, text));
        }
        let file = match edited {
            Some(source) => self.project.files.set_open(source),
            None => before,
        };
        let version = parameters.text_document.version;
        *lock(&document.text) = Text { file, version };
        self.project.note_edit(&document.path);
        self.edited.raise_with(document);
    }

    fn text_after(&self, file: &SourceFile, change: TextDocumentContentChangeEvent) -> String {
        let Some(range) = change.range else {
            return change.text;
        };
        let range = self.offsets(file, range);
        let before = &file.text[..range.start as usize];
        let after = &file.text[range.end as usize..];
        [before, &change.text, after].concat()
    }

    pub fn close(&self, uri: &Url) {
        let Some(document) = self.documents.remove(uri) else {
            return;
        };
        // The same file may still be open under another URI.
        if let Some(twin) = self.documents.at(&document.path) {
            let source = SourceFile::new(&twin.path, twin.text().file.text.as_str());
            self.project.files.set_open(source);
        } else {
            self.project.files.forget(&document.path);
        }
        self.project.note_edit(&document.path);
        self.project.forget_boundaries();
        self.edited.raise_with(document);
    }
}
