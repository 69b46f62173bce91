//! Reading and writing files, and listing folders. Nothing here is cached.

use std::fs::{self, Metadata};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::hosts::Folders;
use crate::source::Limit;

/// What tells one version of a file from the next. `None` if it is not there.
pub type Stamp = Option<(SystemTime, u64)>;

pub(super) fn stamp(path: &Path) -> Stamp {
    stamp_of(&fs::metadata(path).ok()?)
}

pub(super) fn stamp_of(metadata: &Metadata) -> Stamp {
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The one spelling of a file's path. A link to a file keeps its own place, as it does for a compiler.
pub fn identity(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    if let Some(folder) = absolute.parent()
        && let Some(name) = absolute.file_name()
        && let Ok(real_folder) = dunce::canonicalize(folder)
    {
        return real_folder.join(name);
    }
    absolute
}

/// Reads no further than it takes to see that the text is too large, even if it is UTF-16.
pub fn read_all(reader: impl Read, expected_bytes: u64) -> io::Result<String> {
    look_at_all(reader, expected_bytes, str::to_owned)
}

fn look_at_all<T>(
    reader: impl Read,
    expected_bytes: u64,
    look: impl FnOnce(&str) -> T,
) -> io::Result<T> {
    let most = 2 * Limit::FileBytes.most() as u64 + 4;
    let mut bytes = Vec::with_capacity(expected_bytes.min(most) as usize + 1);
    reader.take(most).read_to_end(&mut bytes)?;
    let (text, ..) = UTF_8.decode(&bytes);
    Ok(look(&text))
}

pub(super) fn read_text(path: &Path) -> io::Result<String> {
    look_at_text(path, str::to_owned)
}

/// For a search through many files, which need not copy their text.
pub(super) fn look_at_text<T>(path: &Path, look: impl FnOnce(&str) -> T) -> io::Result<T> {
    look_at_text_with(path, &fs::metadata(path)?, look)
}

/// For a caller that has already asked about the file.
pub(super) fn look_at_text_with<T>(
    path: &Path,
    metadata: &Metadata,
    look: impl FnOnce(&str) -> T,
) -> io::Result<T> {
    look_at_all(open(path, metadata)?, metadata.len(), look)
}

fn open(path: &Path, metadata: &Metadata) -> io::Result<fs::File> {
    if metadata.is_dir() {
        return Err(io::Error::other("it is a folder"));
    }
    // Opening a pipe would wait for a writer.
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    fs::File::open(path)
}

/// Replaces `before` by `after`, in the file's own encoding.
///
/// It writes in place, since a new file would have another owner and lose the links to this one.
pub fn rewrite(path: &Path, before: &str, after: &str) -> io::Result<()> {
    let bytes = fs::read(path)?;
    let (text, _, is_lossy) = UTF_8.decode(&bytes);
    if is_lossy {
        return Err(io::Error::other("it has bytes that are not valid text"));
    }
    // It was reached through a hard link before.
    if text == after {
        return Ok(());
    }
    if text != before {
        return Err(io::Error::other("it has changed since it was checked"));
    }
    if fs::metadata(path)?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut file = fs::OpenOptions::new().write(true).open(path)?;
    overwrite(&mut file, bytes.len(), &encode_like(&bytes, after))
}

/// What makes the file longer is written first, so that a full disk fails before any old byte is lost.
fn overwrite(file: &mut fs::File, old_length: usize, new: &[u8]) -> io::Result<()> {
    let (over_old, growth) = new.split_at(old_length.min(new.len()));
    file.seek(SeekFrom::End(0))?;
    if let Err(error) = file.write_all(growth) {
        file.set_len(old_length as u64)?;
        return Err(error);
    }
    file.rewind()?;
    file.write_all(over_old)?;
    file.set_len(new.len() as u64)
}

/// The text with the byte order mark and the encoding of `original`.
fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark_length) = Encoding::for_bom(original).unwrap_or((UTF_8, 0));
    let mut bytes = original[..mark_length].to_vec();
    if encoding == UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        bytes.extend(text.bytes());
    }
    bytes
}

/// The files under a folder, without hidden ones and those that ignore files name. An error is a folder that cannot be read.
pub fn walk(folder: &Path) -> impl Iterator<Item = Result<PathBuf, ignore::Error>> + use<> {
    let entries = ignore::WalkBuilder::new(folder)
        .require_git(false)
        .add_custom_ignore_filename(".shaderlensignore")
        .sort_by_file_name(Ord::cmp)
        .build();
    entries.filter_map(|entry| match entry {
        Ok(entry) => entry
            .file_type()
            .is_some_and(|kind| !kind.is_dir())
            .then(|| Ok(entry.into_path())),
        // Other errors are mistakes in an ignore file, which git passes over too.
        Err(error) => error.is_io().then_some(Err(error)),
    })
}

/// Without `.` and `..`, by spelling alone.
pub(super) fn normalized(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(normal.pop()),
            Component::CurDir => {}
            _ => normal.push(part),
        }
    }
    normal
}

/// What is directly in a folder, as far as it can be read.
pub(super) fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    let listing = fs::read_dir(folder).into_iter().flatten();
    listing.filter_map(Result::ok)
}

/// As `stamp` and `link_target`, with one question for a file that is no link.
pub(super) fn stamp_and_link(path: &Path) -> (Stamp, Option<PathBuf>) {
    match fs::symlink_metadata(path) {
        Ok(metadata) if !metadata.is_symlink() => (stamp_of(&metadata), None),
        _ => (stamp(path), link_target(path)),
    }
}

/// The file that a link points to.
pub(super) fn link_target(path: &Path) -> Option<PathBuf> {
    if !path.is_symlink() {
        return None;
    }
    dunce::canonicalize(path).ok()
}

/// Answers the hosts' questions.
pub(super) struct Disk;

impl Folders for Disk {
    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn text(&self, path: &Path) -> Option<String> {
        read_text(path).ok()
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn entries(&self, folder: &Path) -> Vec<PathBuf> {
        entries(folder).map(|entry| entry.path()).collect()
    }
}
