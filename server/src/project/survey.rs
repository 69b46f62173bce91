//! The workspace's files that are no shaders but say something of them: build files and the host's code.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::builds::Builds;
use super::disk::{Stamp, look_at_text_with, stamp, stamp_of};
use super::links::HostLinks;
use super::{Index, Project};
use crate::hosts::{builds, code};
use crate::source::Limit;

/// Where an assumption comes from.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub file: Arc<Path>,
    /// Counted from 1.
    pub line: u32,
}

/// For each name that the host's code holds in a string, the first such place.
pub(super) type HostNames = FxHashMap<Box<str>, Source>;

/// Some files, and what was made of them when it was first needed.
struct Reading<T> {
    files: Vec<PathBuf>,
    result: OnceLock<(Vec<Stamp>, Arc<T>)>,
}

#[derive(Default)]
pub(super) struct Survey {
    builds: Reading<Builds>,
    host_code: Reading<HostNames>,
    host_links: Reading<HostLinks>,
}

impl<T> Default for Reading<T> {
    fn default() -> Reading<T> {
        Reading {
            files: Vec::new(),
            result: OnceLock::new(),
        }
    }
}

impl<T: Default> Reading<T> {
    fn stamps(&self) -> Vec<Stamp> {
        self.files.iter().map(|file| stamp(file)).collect()
    }

    fn known(&self) -> Option<Arc<T>> {
        Some(self.result.get()?.1.clone())
    }

    /// A file past the limit is skipped, and so are those after the limit for all.
    fn read(&self, add: impl Fn(&mut T, &Path, &str)) -> Arc<T> {
        let read_all = || {
            let mut stamps: Vec<Stamp> = Vec::new();
            let mut result = T::default();
            let mut total = 0;
            for file in &self.files {
                let metadata = file.metadata().ok();
                stamps.push(metadata.as_ref().and_then(stamp_of));
                if let Some(metadata) = metadata
                    && metadata.len() as usize <= Limit::BuildFileBytes.most()
                    && total < Limit::HostCodeBytes.most()
                {
                    total += metadata.len() as usize;
                    // One that cannot be read says nothing.
                    let _ = look_at_text_with(file, &metadata, |text| add(&mut result, file, text));
                }
            }
            (stamps, Arc::new(result))
        };
        self.result.get_or_init(read_all).1.clone()
    }

    fn keep_from(&mut self, earlier: &Reading<T>) {
        if let Some(result) = earlier.result.get()
            && self.files == earlier.files
            && self.stamps() == result.0
        {
            self.result = result.clone().into();
        }
    }
}

impl Survey {
    pub fn note(&mut self, path: &Path) {
        if builds::kind_of(path).is_some() {
            self.builds.files.push(path.into());
        } else if code::is_host_code(path) {
            self.host_code.files.push(path.into());
            self.host_links.files.push(path.into());
        }
    }

    pub fn keep_from(&mut self, earlier: &Survey, has_same_shaders: bool) {
        if has_same_shaders {
            self.builds.keep_from(&earlier.builds);
            self.host_links.keep_from(&earlier.host_links);
        }
        self.host_code.keep_from(&earlier.host_code);
    }
}

impl Index {
    pub(super) fn builds(&self) -> Arc<Builds> {
        self.survey
            .builds
            .read(|builds, path, text| builds.add(self, path, text))
    }

    pub(super) fn host_links(&self) -> Arc<HostLinks> {
        self.survey
            .host_links
            .read(|links, path, text| links.add(self, path, text))
    }

    pub(super) fn read_host_names(&self) -> Arc<HostNames> {
        self.survey.host_code.read(|names, path, text| {
            let file: Arc<Path> = path.into();
            for (name, line) in code::names_in_strings(text) {
                if !names.contains_key(name) {
                    names.insert(
                        name.into(),
                        Source {
                            file: file.clone(),
                            line,
                        },
                    );
                }
            }
        })
    }

    pub(super) fn has_host_names_of(&self, other: &Index) -> bool {
        self.survey
            .host_code
            .known()
            .map(|names| Arc::as_ptr(&names))
            == other
                .survey
                .host_code
                .known()
                .map(|names| Arc::as_ptr(&names))
    }
}

impl Project {
    /// They are read only when a shader lacks a name. An editor does not wait for that, and gets `None` meanwhile.
    pub(super) fn host_names(&self) -> Option<Arc<HostNames>> {
        self.wants_host_names.store(true, Ordering::Relaxed);
        let index = self.index()?;
        if self.options().indexes_in_background {
            return index.survey.host_code.known();
        }
        Some(index.read_host_names())
    }

    /// For the background. Returns whether it read them just now, and found any.
    pub fn read_wanted_host_names(&self) -> bool {
        let Some(index) = self.index() else {
            return false;
        };
        let is_due = self.wants_host_names.load(Ordering::Relaxed)
            && index.survey.host_code.known().is_none();
        let has_news = is_due && !index.read_host_names().is_empty();
        if has_news {
            self.index_generation.fetch_add(1, Ordering::AcqRel);
        }
        has_news
    }

    /// As `path:line`.
    pub fn display_source(&self, source: &Source) -> String {
        format!("{}:{}", self.display(&source.file), source.line)
    }
}
