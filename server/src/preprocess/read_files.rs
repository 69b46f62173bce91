//! The files that one analysis has read, by their ids.

use std::hash::BuildHasher;
use std::ops::{Index, IndexMut};
use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::LexedFile;
use crate::source::{FileId, SharedMap, SharedVec, Span};

#[derive(Clone, Debug)]
pub struct ReadFile {
    pub id: FileId,
    pub file: Arc<LexedFile>,
    /// The path in the directive that first included it.
    pub included_at: Option<Span>,
    pub entries: u32,
    /// When it first ended, all text so far had been read.
    pub has_ended_whole: bool,
    pub(super) once: bool,
}

/// In the order in which they were first read.
#[derive(Clone, Debug, Default)]
pub struct ReadFiles {
    all: SharedVec<ReadFile>,
    positions: FxHashMap<FileId, usize>,
    ids: SharedMap<Arc<Path>, FileId>,
}

impl ReadFiles {
    pub fn iter(&self) -> impl Iterator<Item = &ReadFile> + Clone {
        self.all.iter()
    }

    pub fn get(&self, id: FileId) -> Option<&ReadFile> {
        Some(&self.all[*self.positions.get(&id)?])
    }

    pub fn id_of(&self, path: &Path) -> Option<FileId> {
        self.ids.get(path).copied()
    }

    pub(super) fn next_id(&self) -> FileId {
        FileId(self.all.len() as u16)
    }

    /// Tokens hold their file's id, so shaders can share a header only if all give it the same one.
    pub(super) fn id_by_name(&self, path: &Path) -> FileId {
        let hash = FxBuildHasher.hash_one(path.file_name());
        let wanted = hash as u16 % FileId::COUNT;
        (wanted..FileId::COUNT)
            .chain(0..wanted)
            .map(FileId)
            .find(|&id| self.get(id).is_none())
            .expect("the limit of includes leaves an id free")
    }

    /// Neither its id nor its path may be taken.
    pub(super) fn add(&mut self, read: ReadFile) {
        self.ids.insert(read.file.path.as_path().into(), read.id);
        self.positions.insert(read.id, self.all.push(read));
    }

    pub fn to_set(&self) -> FileSet {
        let files = self.iter().map(|read| (read.id, read.file.clone()));
        files.collect()
    }
}

impl Index<FileId> for ReadFiles {
    type Output = ReadFile;

    fn index(&self, id: FileId) -> &ReadFile {
        &self.all[self.positions[&id]]
    }
}

impl IndexMut<FileId> for ReadFiles {
    fn index_mut(&mut self, id: FileId) -> &mut ReadFile {
        &mut self.all[self.positions[&id]]
    }
}

/// The files that some spans refer to, for what outlives its analysis. A clone shares them.
#[derive(Clone, Debug)]
pub struct FileSet(Arc<[(FileId, Arc<LexedFile>)]>);

impl FileSet {
    /// For spans that are all in `FileId::ROOT`.
    pub fn only(root: &Arc<LexedFile>) -> FileSet {
        FileSet::from_iter([(FileId::ROOT, root.clone())])
    }

    pub fn iter(&self) -> impl Iterator<Item = (FileId, Arc<LexedFile>)> {
        self.0.iter().cloned()
    }

    pub fn is_clone_of(&self, other: &FileSet) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl FromIterator<(FileId, Arc<LexedFile>)> for FileSet {
    fn from_iter<I: IntoIterator<Item = (FileId, Arc<LexedFile>)>>(files: I) -> FileSet {
        let mut files = Vec::from_iter(files);
        files.sort_unstable_by_key(|&(id, _)| id);
        FileSet(files.into())
    }
}

impl Index<FileId> for FileSet {
    type Output = Arc<LexedFile>;

    fn index(&self, wanted: FileId) -> &Arc<LexedFile> {
        let position = self.0.binary_search_by_key(&wanted, |&(id, _)| id);
        &self.0[position.expect("a span is in one of its own files")].1
    }
}
