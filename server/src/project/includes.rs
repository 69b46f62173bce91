//! Finds the file that an `#include` names.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::engines::{self, EnginePath};
use super::infer::suffix_of;
use super::{Analysis, Project};
use crate::dialect::Target;
use crate::preprocess::{IncludeRequest, Included, Includes, LexedFile};
use crate::source::{FileId, nearest};
use crate::unit::Unit;

pub(super) struct Resolver<'a> {
    pub project: &'a Project,
    pub target: &'a Target,
    /// Prefixes and the folders that they stand for, the nearest configuration last.
    pub virtual_paths: &'a [(String, PathBuf)],
}

/// The path that exists if letter case is ignored.
fn ignoring_case(folder: &Path, relative: &str) -> Option<PathBuf> {
    relative
        .split('/')
        .try_fold(folder.to_owned(), |path, part| {
            let alike = || {
                std::fs::read_dir(&path)
                    .ok()?
                    .flatten()
                    .find(|entry| entry.file_name().eq_ignore_ascii_case(part))
                    .map(|entry| entry.path())
            };
            Some(path.join(part))
                .filter(|exact| exact.exists())
                .or_else(alike)
        })
}

impl Resolver<'_> {
    fn open(&self, path: &Path, wrong_case: bool) -> Option<Included> {
        let path = self.project.files.identity(path);
        // Asking the disk keeps places that were merely tried out of the cache.
        if self.project.files.known(&path).is_none() && !path.exists() {
            return None;
        }
        match self.project.files.read(&path) {
            Ok(file) => Some(Included::File { file, wrong_case }),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => Some(Included::Unreadable(error.to_string())),
        }
    }

    fn search(&self, places: &[(PathBuf, &str)]) -> Option<Included> {
        let mut exact = places
            .iter()
            .filter_map(|(folder, relative)| self.open(&folder.join(relative), false));
        let first = exact.next();
        // A folder of that name does not hide a file further on.
        let found = if let Some(Included::Unreadable(_)) = first {
            exact
                .find(|found| matches!(found, Included::File { .. }))
                .or(first)
        } else {
            first
        };
        found.or_else(|| {
            places
                .iter()
                .find_map(|(folder, relative)| self.open(&ignoring_case(folder, relative)?, true))
        })
    }

    fn nearest(&self, path: &str, folders: &[(PathBuf, &str)]) -> Option<String> {
        let (prefix, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let listed = folders
            .iter()
            .filter_map(|(folder, relative)| {
                std::fs::read_dir(folder.join(relative).parent()?).ok()
            })
            .flatten()
            .flatten();
        let beside: Vec<String> = listed
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect();
        let index = self.project.index();
        let near = nearest(name, beside.iter().map(String::as_str))
            .or_else(|| nearest(name, index.as_ref()?.file_names()).filter(|_| prefix.is_empty()));
        near.map(|near| format!("{prefix}{near}"))
    }

    /// Each folder in which to look, with the path to look for in it.
    fn places<'p>(
        &self,
        path: &'p str,
        request: &IncludeRequest<'_>,
        engine: Option<&'p EnginePath>,
    ) -> Vec<(PathBuf, &'p str)> {
        let mapped = self.virtual_paths.iter().filter_map(|(prefix, folder)| {
            Some((
                folder.clone(),
                path.strip_prefix(prefix.trim_end_matches('/'))?
                    .strip_prefix('/')?,
            ))
        });
        let mut places: Vec<(PathBuf, &str)> = mapped.rev().collect();
        places.sort_by_key(|(_, rest)| rest.len());
        if let Some(EnginePath::Under(folder, rest)) = engine {
            places.push((folder.clone(), rest));
        }
        let beside = request
            .includers
            .iter()
            .filter_map(|includer| includer.parent())
            .map(Path::to_owned);
        let given = self.target.stated.include_folders.iter().cloned();
        let mut folders: Vec<PathBuf> = if request.angled {
            given.chain(beside).collect()
        } else {
            beside.chain(given).collect()
        };
        folders.extend(self.project.options().roots.iter().cloned());
        // If the includer is a link, its neighbours may be where it points to.
        folders.extend(
            request
                .includers
                .first()
                .filter(|from| from.is_symlink())
                .and_then(|from| dunce::canonicalize(from).ok()?.parent().map(Path::to_owned)),
        );
        folders.dedup();
        places.extend(folders.into_iter().map(|folder| (folder, path)));
        places
    }

    fn candidates(&self, request: &IncludeRequest<'_>) -> Vec<(String, bool)> {
        let (path, from) = (request.path.replace('\\', "/"), request.includers[0]);
        let engine = engines::engine_path(&path, from);
        let entries = self
            .places(&path, request, engine.as_ref())
            .into_iter()
            .filter_map(|(folder, rest)| std::fs::read_dir(folder.join(rest)).ok())
            .flatten()
            .flatten();
        let offered = entries
            .map(|entry| entry.path())
            .filter(|path| path != from && (path.is_dir() || suffix_of(path).is_some()));
        let mut names: Vec<(String, bool)> = offered
            .filter_map(|path| Some((path.file_name()?.to_str()?.into(), path.is_dir())))
            .filter(|(name, _): &(String, bool)| !name.starts_with('.'))
            .collect();
        names.sort();
        names.dedup();
        names
    }
}

impl Includes for Resolver<'_> {
    fn include(&self, request: &IncludeRequest<'_>) -> Included {
        let path = request.path.replace('\\', "/");
        let from = request.includers.first().copied().unwrap_or(Path::new(""));
        let engine = engines::engine_path(&path, from);
        let places = self.places(&path, request, engine.as_ref());
        if let Some(found) = self.search(&places) {
            return found;
        }
        let Some(index) = self.project.index() else {
            return Included::Pending;
        };
        let by_suffix = index.by_suffix(&path, from).filter(|&found| found != from);
        let differs = |found: &Path| {
            found
                .file_name()
                .is_some_and(|name| !path.ends_with(&*name.to_string_lossy()))
        };
        match by_suffix.and_then(|found| self.open(found, differs(found))) {
            Some(found) => found,
            None if matches!(engine, Some(EnginePath::Absent))
                || engines::is_supplied(&path, request.angled, self.target) =>
            {
                Included::Expected
            }
            None => Included::Missing {
                nearest: self.nearest(&path, &places),
            },
        }
    }
}

impl Project {
    fn resolver<'a>(&'a self, analysis: &'a Analysis, unit: &'a Unit) -> Resolver<'a> {
        Resolver {
            project: self,
            target: unit.target(),
            virtual_paths: &analysis.settings.virtual_paths,
        }
    }

    /// The file that an include directive names, whether or not the directive is active.
    pub fn resolve_include(
        &self,
        analysis: &Analysis,
        unit: &Unit,
        path: &str,
        angled: bool,
    ) -> Option<Arc<LexedFile>> {
        let includers = [analysis.file.path.as_path(), &unit.file(FileId::ROOT).path];
        match self.resolver(analysis, unit).include(&IncludeRequest {
            path,
            angled,
            includers: &includers,
        }) {
            Included::File { file, .. } => Some(file),
            _ => None,
        }
    }

    /// The shaders and folders that may follow `folder` in an include's path, each with whether it is a folder.
    pub fn include_candidates(
        &self,
        analysis: &Analysis,
        unit: &Unit,
        folder: &str,
    ) -> Vec<(String, bool)> {
        let request = IncludeRequest {
            path: folder,
            angled: false,
            includers: &[&analysis.file.path],
        };
        self.resolver(analysis, unit).candidates(&request)
    }
}
