//! The cache of lexed files, in which an editor's buffers hide the disk.

use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::{FxHashMap, FxHashSet};

use super::disk::{self, Stamp};
use super::lock;
use crate::hosts::{self, strings};
use crate::preprocess::LexedFile;
use crate::source::{Name, SourceFile};

#[derive(Clone)]
enum Cached {
    /// An editor's buffer.
    Open(Arc<LexedFile>),
    Disk {
        stamp: Stamp,
        /// `None` if it could not be read.
        file: Option<Arc<LexedFile>>,
    },
}

impl Cached {
    fn file(&self) -> Option<&Arc<LexedFile>> {
        match self {
            Cached::Open(file) => Some(file),
            Cached::Disk { file, .. } => file.as_ref(),
        }
    }

    fn is_open(&self) -> bool {
        matches!(self, Cached::Open(_))
    }

    /// What reading it gives. `None` for a file that is there and was unreadable, which is tried again.
    fn outcome(&self) -> Option<io::Result<Arc<LexedFile>>> {
        match self.file() {
            Some(file) => Some(Ok(file.clone())),
            None if matches!(self, Cached::Disk { stamp: None, .. }) => {
                Some(Err(ErrorKind::NotFound.into()))
            }
            None => None,
        }
    }
}

fn noting_link(mut source: SourceFile) -> SourceFile {
    source.link_target = disk::link_target(&source.path);
    source
}

/// In the file of another language, only the shaders have tokens.
fn lex(source: SourceFile) -> LexedFile {
    let strings = strings::find(&source.path, &source.text);
    if strings.is_empty() {
        return LexedFile::new(source);
    }
    LexedFile::of_excerpts(source, strings.iter().map(|string| &string.excerpt))
}

/// A file that is no longer on disk as it was read.
pub(super) struct Change {
    pub path: PathBuf,
    pub came_or_went: bool,
}

/// A file keeps its `Arc` for as long as it does not change, which is how analyses see that it has not.
#[derive(Default)]
pub struct Files {
    cache: Mutex<FxHashMap<PathBuf, Cached>>,
    /// The paths of the editor's buffers.
    open: Mutex<FxHashSet<PathBuf>>,
    /// What each folder that was asked about really is, until the next `refresh`.
    folders: Mutex<FxHashMap<PathBuf, PathBuf>>,
    /// The names in each folder that was searched, for as long.
    listings: Mutex<FxHashMap<PathBuf, Arc<[OsString]>>>,
}

impl Files {
    /// As `disk::identity`, but it asks the disk once for each folder.
    pub fn identity(&self, path: &Path) -> PathBuf {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return disk::identity(path);
        };
        let mut folders = lock(&self.folders);
        let real = folders
            .entry(folder.into())
            .or_insert_with(|| disk::identity(path).with_file_name(""));
        real.join(name)
    }

    /// The path that exists if letter case is ignored.
    pub(super) fn ignoring_case(&self, folder: &Path, relative: &str) -> Option<PathBuf> {
        let mut path = folder.to_owned();
        for part in relative.split('/') {
            if path.join(part).exists() {
                path.push(part);
                continue;
            }
            let names = self.listing(&path);
            path.push(names.iter().find(|name| name.eq_ignore_ascii_case(part))?);
        }
        Some(path)
    }

    fn listing(&self, folder: &Path) -> Arc<[OsString]> {
        let read = || {
            disk::entries(folder)
                .map(|entry| entry.file_name())
                .collect()
        };
        lock(&self.listings)
            .entry(folder.into())
            .or_insert_with(read)
            .clone()
    }

    /// `path` is an identity. That a file is missing is remembered too, until `refresh` sees it.
    pub fn read(&self, path: &Path) -> io::Result<Arc<LexedFile>> {
        self.remembered(path)
            .unwrap_or_else(|| self.load(path, fs::metadata(path)))
    }

    /// A program that is part of a file has a copy of that file, so texts are compared too.
    pub fn is_unchanged(&self, file: &Arc<LexedFile>) -> bool {
        self.read(&file.path)
            .is_ok_and(|now| Arc::ptr_eq(&now, file) || now.text == file.text)
    }

    /// As `read`, for a place that is merely tried: one that holds nothing stays out of the cache.
    pub(super) fn try_read(&self, path: &Path) -> io::Result<Arc<LexedFile>> {
        if let Some(outcome) = self.remembered(path) {
            return outcome;
        }
        let metadata = fs::metadata(path).map_err(|_| ErrorKind::NotFound)?;
        self.load(path, Ok(metadata))
    }

    fn remembered(&self, path: &Path) -> Option<io::Result<Arc<LexedFile>>> {
        hosts::stand_in_at(path)
            .map(Ok)
            .or_else(|| lock(&self.cache).get(path)?.outcome())
    }

    fn load(&self, path: &Path, metadata: io::Result<Metadata>) -> io::Result<Arc<LexedFile>> {
        let stamp = metadata.as_ref().ok().and_then(disk::stamp_of);
        let text =
            metadata.and_then(|metadata| disk::look_at_text_with(path, &metadata, str::to_owned));
        let read = text.map(|text| Arc::new(lex(noting_link(SourceFile::new(path, text)))));
        // Another thread may have been quicker, and all must share one `Arc`.
        let mut cache = lock(&self.cache);
        let cached = cache.entry(path.into()).or_insert_with(|| Cached::Disk {
            stamp,
            file: read.as_ref().ok().cloned(),
        });
        match cached.file() {
            Some(file) => Ok(file.clone()),
            None => read,
        }
    }

    /// The text, without keeping or lexing a file that is not in use.
    pub fn peek(&self, path: &Path) -> Option<String> {
        match self.open_file(path) {
            Some(file) => Some(file.text.clone()),
            None => disk::read_text(path).ok(),
        }
    }

    /// Whether the text has these letters. Asking spares most files from being lexed and kept.
    pub fn may_hold(&self, path: &Path, name: Name) -> bool {
        let holds = |text: &str| memchr::memmem::find(text.as_bytes(), name.as_bytes()).is_some();
        match self.remembered(path) {
            Some(known) => known.is_ok_and(|file| holds(&file.text)),
            None => disk::look_at_text(path, holds).unwrap_or(false),
        }
    }

    pub fn open_file(&self, path: &Path) -> Option<Arc<LexedFile>> {
        match lock(&self.cache).get(path)? {
            Cached::Open(file) => Some(file.clone()),
            Cached::Disk { .. } => None,
        }
    }

    pub fn open_paths(&self) -> Vec<PathBuf> {
        lock(&self.open).iter().cloned().collect()
    }

    pub fn set_open(&self, source: SourceFile) -> Arc<LexedFile> {
        let file = match self.remembered(&source.path) {
            Some(Ok(before)) if before.text == source.text => before,
            Some(Ok(before)) if strings::language_of(&before.path).is_some() => {
                Arc::new(lex(before.with_text(source.text)))
            }
            Some(Ok(before)) => Arc::new(before.edited(before.with_text(source.text))),
            _ => Arc::new(lex(noting_link(source))),
        };
        lock(&self.cache).insert(file.path.clone(), Cached::Open(file.clone()));
        lock(&self.open).insert(file.path.clone());
        file
    }

    /// A cache of its own that starts with what this one holds.
    pub(super) fn copy(&self) -> Files {
        Files {
            cache: Mutex::new(lock(&self.cache).clone()),
            open: Mutex::new(lock(&self.open).clone()),
            listings: Mutex::new(lock(&self.listings).clone()),
            ..Files::default()
        }
    }

    /// Forgets the links to it too.
    pub fn forget_real(&self, path: &Path) {
        lock(&self.cache)
            .retain(|_, cached| cached.file().is_none_or(|file| file.real_path() != path));
    }

    pub fn forget(&self, path: &Path) {
        lock(&self.cache).remove(path);
        lock(&self.open).remove(path);
    }

    /// Drops what has changed or is not needed.
    pub(super) fn refresh(&self, is_needed: &dyn Fn(&Path) -> bool) -> Vec<Change> {
        lock(&self.folders).clear();
        lock(&self.listings).clear();
        lock(&self.cache).retain(|path, cached| cached.is_open() || is_needed(path));
        // The disk is asked without the lock, so that no edit waits for it.
        let mut changes = Vec::new();
        for (path, before) in self.stamps() {
            let now = disk::stamp(&path);
            if now != before {
                let came_or_went = now.is_none() || before.is_none();
                changes.push(Change { path, came_or_went });
            }
        }
        let mut cache = lock(&self.cache);
        for change in &changes {
            if !cache.get(&change.path).is_some_and(Cached::is_open) {
                cache.remove(&change.path);
            }
        }
        changes
    }

    fn stamps(&self) -> Vec<(PathBuf, Stamp)> {
        let mut stamps = Vec::new();
        for (path, cached) in lock(&self.cache).iter() {
            if let Cached::Disk { stamp, .. } = cached {
                stamps.push((path.clone(), *stamp));
            }
        }
        stamps
    }
}
