//! Reading and writing files, and the cache of their lexed versions.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use rustc_hash::FxHashMap;

use super::lock;
use crate::preprocess::LexedFile;
use crate::source::{Limit, SourceFile};

/// What tells one version of a file from the next. `None` if it is not there.
pub type Stamp = Option<(SystemTime, u64)>;

pub(super) fn stamp(path: &Path) -> Stamp {
    fs::metadata(path)
        .ok()
        .and_then(|metadata| Some((metadata.modified().ok()?, metadata.len())))
}

/// The one spelling of a file's path. A link to a file keeps its own place, as it does for a compiler.
pub fn identity(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let folder = absolute
        .parent()
        .and_then(|parent| dunce::canonicalize(parent).ok());
    folder
        .zip(absolute.file_name())
        .map(|(folder, name)| folder.join(name))
        .unwrap_or(absolute)
}

/// Reads no further than it takes to see that the text is too large, even if it is UTF-16.
pub fn read_all(reader: impl Read, expected_bytes: u64) -> io::Result<String> {
    let most = 2 * Limit::FileBytes.most() as u64 + 4;
    let mut bytes = Vec::with_capacity(expected_bytes.min(most) as usize + 1);
    reader.take(most).read_to_end(&mut bytes)?;
    Ok(UTF_8.decode(&bytes).0.into_owned())
}

pub(super) fn read_text(path: &Path) -> io::Result<String> {
    let metadata = fs::metadata(path)?;
    // Opening a pipe would wait for a writer.
    if !metadata.is_file() {
        return Err(io::Error::other(if metadata.is_dir() {
            "it is a folder"
        } else {
            "it is not a regular file"
        }));
    }
    read_all(fs::File::open(path)?, metadata.len())
}

/// Replaces `before` by `after` in one step, keeping the file's encoding and permissions.
pub fn rewrite(path: &Path, before: &str, after: &str) -> io::Result<()> {
    let path = dunce::canonicalize(path)?;
    let (bytes, permissions) = (fs::read(&path)?, fs::metadata(&path)?.permissions());
    let (text, encoding, is_lossy) = UTF_8.decode(&bytes);
    let refusal = [
        (is_lossy, "it has bytes that are not valid text"),
        (text != before, "it has changed since it was checked"),
        (permissions.readonly(), "it is read-only"),
    ];
    if let Some((_, reason)) = refusal.iter().find(|(applies, _)| *applies) {
        return Err(io::Error::other(*reason));
    }
    let mut new =
        bytes[..encoding_rs::Encoding::for_bom(&bytes).map_or(0, |(_, length)| length)].to_vec();
    match encoding {
        _ if encoding == UTF_16LE => new.extend(after.encode_utf16().flat_map(u16::to_le_bytes)),
        _ if encoding == UTF_16BE => new.extend(after.encode_utf16().flat_map(u16::to_be_bytes)),
        _ => new.extend(after.bytes()),
    }
    let mut temporary = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    temporary.write_all(&new)?;
    temporary.as_file().set_permissions(permissions)?;
    temporary.as_file().sync_all()?;
    temporary.persist(&path).map(drop).map_err(io::Error::from)
}

enum Cached {
    /// An editor's buffer, which hides the disk.
    Open(Arc<LexedFile>),
    Disk(Stamp, Option<Arc<LexedFile>>),
}

/// A file keeps its `Arc` for as long as it does not change, which is how analyses see that it has not.
#[derive(Default)]
pub struct Files {
    cache: Mutex<FxHashMap<PathBuf, Cached>>,
    /// What each folder that was asked about really is, until the next `refresh`.
    folders: Mutex<FxHashMap<PathBuf, PathBuf>>,
}

impl Files {
    /// As `identity`, but it asks the disk once for each folder.
    pub(super) fn identity(&self, path: &Path) -> PathBuf {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return identity(path);
        };
        let mut folders = lock(&self.folders);
        let real = folders
            .entry(folder.into())
            .or_insert_with(|| identity(path).with_file_name(""));
        real.join(name)
    }

    /// `path` is an identity. That a file is missing is remembered too, until `refresh` sees it.
    pub fn read(&self, path: &Path) -> io::Result<Arc<LexedFile>> {
        match lock(&self.cache).get(path) {
            Some(Cached::Open(file) | Cached::Disk(_, Some(file))) => return Ok(file.clone()),
            Some(Cached::Disk(None, None)) => return Err(io::ErrorKind::NotFound.into()),
            _ => {}
        }
        let stamp = stamp(path);
        let file =
            read_text(path).map(|text| Arc::new(LexedFile::new(SourceFile::new(path, text))));
        match lock(&self.cache)
            .entry(path.into())
            .or_insert_with(|| Cached::Disk(stamp, file.as_ref().ok().cloned()))
        {
            Cached::Open(known) | Cached::Disk(_, Some(known)) => Ok(known.clone()),
            Cached::Disk(_, None) => file,
        }
    }

    /// The text, without keeping or lexing a file that is not in use.
    pub fn peek(&self, path: &Path) -> Option<String> {
        let open = self.open_file(path).map(|file| file.text.clone());
        open.or_else(|| read_text(path).ok())
    }

    /// The file, if it is open or has been read.
    pub(super) fn known(&self, path: &Path) -> Option<Arc<LexedFile>> {
        match lock(&self.cache).get(path)? {
            Cached::Open(file) | Cached::Disk(_, Some(file)) => Some(file.clone()),
            Cached::Disk(_, None) => None,
        }
    }

    pub fn open_file(&self, path: &Path) -> Option<Arc<LexedFile>> {
        if let Some(Cached::Open(file)) = lock(&self.cache).get(path) {
            Some(file.clone())
        } else {
            None
        }
    }

    pub fn open_paths(&self) -> Vec<PathBuf> {
        lock(&self.cache)
            .iter()
            .filter(|(_, cached)| matches!(cached, Cached::Open(_)))
            .map(|(path, _)| path.clone())
            .collect()
    }

    pub fn set_open(&self, source: SourceFile) -> Arc<LexedFile> {
        let file = match self.known(&source.path) {
            Some(before) if before.text == source.text => before,
            Some(before) => Arc::new(before.edited(source)),
            None => Arc::new(LexedFile::new(source)),
        };
        lock(&self.cache).insert(file.path.clone(), Cached::Open(file.clone()));
        file
    }

    pub fn forget(&self, path: &Path) {
        lock(&self.cache).remove(path);
    }

    /// Drops what has changed or is not needed. Returns the changed paths, and whether each came or went.
    pub(super) fn refresh(&self, is_needed: &dyn Fn(&Path) -> bool) -> Vec<(PathBuf, bool)> {
        lock(&self.folders).clear();
        let known: Vec<(PathBuf, Stamp)> = {
            let mut cache = lock(&self.cache);
            cache.retain(|path, cached| matches!(cached, Cached::Open(_)) || is_needed(path));
            cache
                .iter()
                .filter_map(|(path, cached)| {
                    if let Cached::Disk(stamp, _) = cached {
                        Some((path.clone(), *stamp))
                    } else {
                        None
                    }
                })
                .collect()
        };
        let compare = |(path, before): (PathBuf, Stamp)| {
            Some(stamp(&path))
                .filter(|now| *now != before)
                .map(|now| (path, now.is_none() || before.is_none()))
        };
        let changes: Vec<(PathBuf, bool)> = known.into_iter().filter_map(compare).collect();
        lock(&self.cache).retain(|path, cached| {
            matches!(cached, Cached::Open(_)) || changes.iter().all(|change| change.0 != *path)
        });
        changes
    }
}
