//! Both sides of each interface: a stage with its partners, and a buffer with the host's struct.

mod boundaries;
mod findings;
mod host_code;
mod host_structs;
mod names;
mod pairing;
mod partners;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub(super) use boundaries::BoundaryCache;
pub(super) use host_code::HostLinks;
pub use partners::Partner;
use rustc_hash::FxHashMap;

use self::boundaries::Boundary;
use self::host_structs::StructReadings;
use self::names::Folder;
use crate::project::{Analysis, Project, lock};
use crate::unit::SharedHeaders;

/// Works out pairs for one run of `check`, or for one moment of an editor.
pub struct Linker<'a> {
    project: &'a Project,
    is_stale: &'a (dyn Fn() -> bool + Sync),
    /// Whether the host's code is read even if the names alone show nothing wrong.
    is_thorough: bool,
    /// Each file keeps the one that it first had, since faces are told apart by their addresses.
    boundaries: Mutex<FxHashMap<PathBuf, Arc<Boundary>>>,
    folders: Mutex<FxHashMap<PathBuf, Arc<Folder>>>,
    readings: StructReadings,
    /// Those of the partners.
    headers: SharedHeaders,
}

impl<'a> Linker<'a> {
    pub fn new(project: &'a Project, is_stale: &'a (dyn Fn() -> bool + Sync)) -> Linker<'a> {
        Linker {
            project,
            is_stale,
            is_thorough: true,
            boundaries: Mutex::default(),
            folders: Mutex::default(),
            readings: StructReadings::default(),
            headers: SharedHeaders::few(),
        }
    }

    /// For the check of a single file, which should not wait for all of the host's code.
    pub fn hasty(self) -> Linker<'a> {
        Linker {
            is_thorough: false,
            ..self
        }
    }

    /// Takes the file as this analysis has it. Returns the shader whose links are the file's.
    pub fn adopt(&self, analysis: &Analysis) -> PathBuf {
        if let Some(includer) = &analysis.context {
            return includer.clone();
        }
        let path = analysis.file.path.clone();
        lock(&self.boundaries).insert(path.clone(), Arc::new(Boundary::of(analysis)));
        path
    }

    fn boundary(&self, path: &Path) -> Option<Arc<Boundary>> {
        let known = lock(&self.boundaries).get(path).cloned();
        if known.is_some() || (self.is_stale)() || !self.may_open_others() {
            return known;
        }
        let found = self.project.boundary(path, &self.headers)?;
        let mut boundaries = lock(&self.boundaries);
        Some(boundaries.entry(path.into()).or_insert(found).clone())
    }

    fn folder_of(&self, path: &Path) -> Arc<Folder> {
        let folder = path.parent().unwrap_or(path);
        lock(&self.folders)
            .entry(folder.into())
            .or_insert_with(|| Arc::new(Folder::read(folder)))
            .clone()
    }

    /// Flags on the command line are for the files that are named, and would be wrong for their partners.
    fn may_open_others(&self) -> bool {
        self.project.options().flags.is_empty()
    }
}
