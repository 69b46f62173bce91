//! Finds the file that an `#include` names.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk::{self, Disk};
use super::settings::VirtualPath;
use super::submodules::may_lie_in_empty_submodule;
use super::{Analysis, Index, Project};
use crate::dialect::Target;
use crate::hosts::{self, Include, Mapping};
use crate::preprocess::{IncludeRequest, Included, Includes, LexedFile};
use crate::source::{FileId, nearest};
use crate::unit::Unit;

pub(super) struct Resolver<'a> {
    pub project: &'a Project,
    pub target: &'a Target,
    /// The nearest configuration's come last.
    pub virtual_paths: &'a [VirtualPath],
}

/// A folder in which to look, and the path to look for in it.
struct Place<'a> {
    folder: PathBuf,
    relative: &'a str,
}

impl Place<'_> {
    fn path(&self) -> PathBuf {
        self.folder.join(self.relative)
    }
}

impl Includes for Resolver<'_> {
    fn include(&self, request: &IncludeRequest<'_>) -> Included {
        self.find(request)
            .unwrap_or_else(|| self.explain_absence(request))
    }
}

impl Resolver<'_> {
    /// `None` if no such file is on disk.
    pub fn find(&self, request: &IncludeRequest<'_>) -> Option<Included> {
        let path = request.path.replace('\\', "/");
        let include = self.for_hosts(&path, request);
        let mapping = hosts::map(&include, &Disk);
        if let Some(Mapping::File(file)) = &mapping
            && let Some(found) = self.open(file, false)
        {
            return Some(found);
        }
        match self.search(&self.places(&path, request, mapping.as_ref())) {
            // The name of a chunk may also be that of a folder.
            Some(Included::Unreadable(_)) if include.is_in_string => {}
            Some(found) => return Some(found),
            None => {}
        }
        match self.project.index() {
            Some(index) => self.search_workspace(&index, &include),
            None => Some(Included::Pending),
        }
    }

    fn explain_absence(&self, request: &IncludeRequest<'_>) -> Included {
        let Some(index) = self.project.index() else {
            return Included::Pending;
        };
        let path = request.path.replace('\\', "/");
        let include = self.for_hosts(&path, request);
        let mapping = hosts::map(&include, &Disk);
        let places = self.places(&path, request, mapping.as_ref());
        let indexed = index
            .by_ending(include.path, include.from)
            .map(Path::to_owned);
        self.project
            .await_paths(places.iter().map(Place::path).chain(indexed));
        if let Some(file) = hosts::stand_in_for(&include) {
            return Included::File {
                file,
                wrong_case: false,
            };
        }
        let is_not_cloned = |root: &PathBuf| may_lie_in_empty_submodule(root, &path);
        if mapping == Some(Mapping::Absent)
            || hosts::is_supplied(&include)
            || self.project.options().roots.iter().any(is_not_cloned)
        {
            return Included::Expected;
        }
        let nearest = nearest_path(&path, &places, &index);
        Included::Missing { nearest }
    }

    /// Two shaders with the same target and the same such text find the same files.
    pub fn search_from(&self, root: &Path) -> String {
        format!("{:?} {:?}", root.parent(), self.virtual_paths)
    }

    fn for_hosts<'p>(&self, path: &'p str, request: &IncludeRequest<'p>) -> Include<'p> {
        let from = request.includers.first().copied().unwrap_or(Path::new(""));
        Include {
            path,
            angled: request.angled,
            from,
            is_in_string: self
                .project
                .files
                .try_read(from)
                .is_ok_and(|file| file.is_of_host),
            language: self.target.language,
        }
    }

    /// In the order in which they are tried.
    fn places<'p>(
        &self,
        path: &'p str,
        request: &IncludeRequest<'_>,
        mapping: Option<&Mapping<'p>>,
    ) -> Vec<Place<'p>> {
        let mut places = self.virtual_places(path);
        if let Some(Mapping::Under { folder, rest }) = mapping {
            places.push(Place {
                folder: folder.clone(),
                relative: rest,
            });
        }
        for folder in self.folders(request) {
            places.push(Place {
                folder,
                relative: path,
            });
        }
        places
    }

    /// The longest prefix first, and among equals the nearest configuration's.
    fn virtual_places<'p>(&self, path: &'p str) -> Vec<Place<'p>> {
        let mut places = Vec::new();
        for VirtualPath { prefix, folder } in self.virtual_paths.iter().rev() {
            if let Some(rest) = path.strip_prefix(prefix.trim_end_matches('/'))
                && let Some(relative) = rest.strip_prefix('/')
            {
                let folder = folder.clone();
                places.push(Place { folder, relative });
            }
        }
        places.sort_by_key(|place| place.relative.len());
        places
    }

    fn folders(&self, request: &IncludeRequest<'_>) -> Vec<PathBuf> {
        let includers = request.includers.iter();
        let beside = includers.filter_map(|includer| Some(includer.parent()?.to_owned()));
        let given = self.target.stated.include_folders.iter().cloned();
        let mut folders: Vec<PathBuf> = if request.angled {
            given.chain(beside).collect()
        } else {
            beside.chain(given).collect()
        };
        folders.extend_from_slice(&self.project.options().roots);
        // If the includer is a link, its neighbours may be where it points to.
        if let Some(includer) = request.includers.first()
            && let Ok(file) = self.project.files.try_read(includer)
            && let Some(target) = &file.link_target
        {
            folders.extend(target.parent().map(Path::to_owned));
        }
        folders.dedup();
        folders
    }

    fn search(&self, places: &[Place<'_>]) -> Option<Included> {
        let mut unreadable = None;
        for place in places {
            match self.open(&place.path(), false) {
                found @ Some(Included::File { .. }) => return found,
                // A folder of that name does not hide a file further on.
                other => unreadable = unreadable.or(other),
            }
        }
        if unreadable.is_some() {
            return unreadable;
        }
        places.iter().find_map(|place| {
            let path = self
                .project
                .files
                .ignoring_case(&place.folder, place.relative)?;
            self.open(&path, true)
        })
    }

    fn search_workspace(&self, index: &Index, include: &Include<'_>) -> Option<Included> {
        let found = index.by_ending(include.path, include.from)?;
        if found == include.from {
            return None;
        }
        let name = found.file_name().unwrap_or_default().to_string_lossy();
        let wrong_case = !include.path.ends_with(&*name);
        self.open(found, wrong_case)
    }

    fn open(&self, path: &Path, wrong_case: bool) -> Option<Included> {
        let files = &self.project.files;
        match files.try_read(&files.identity(path)) {
            Ok(file) => Some(Included::File { file, wrong_case }),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => Some(Included::Unreadable(error.to_string())),
        }
    }
}

/// The path that was probably meant: a name in the same places, or else anywhere in the workspace.
fn nearest_path(path: &str, places: &[Place<'_>], index: &Index) -> Option<String> {
    let name_start = path.rfind('/').map_or(0, |slash| slash + 1);
    let (prefix, name) = path.split_at(name_start);
    let mut beside = Vec::new();
    for place in places {
        if let Some(folder) = place.path().parent() {
            let names = disk::entries(folder).map(|entry| entry.file_name().into_string());
            beside.extend(names.filter_map(Result::ok));
        }
    }
    if let Some(near) = nearest(name, beside.iter().map(String::as_str)) {
        return Some(format!("{prefix}{near}"));
    }
    if !prefix.is_empty() {
        return None;
    }
    nearest(name, index.file_names()).map(String::from)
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
        let request = IncludeRequest {
            path,
            angled,
            includers: &[&analysis.file.path, &unit.file(FileId::ROOT).path],
        };
        match self.resolver(analysis, unit).include(&request) {
            Included::File { file, .. } => Some(file),
            _ => None,
        }
    }

    /// Where the path of an include that starts with `folder` is looked for.
    pub(super) fn folders_for(
        &self,
        analysis: &Analysis,
        unit: &Unit,
        folder: &str,
    ) -> Vec<PathBuf> {
        let resolver = self.resolver(analysis, unit);
        let request = IncludeRequest {
            path: folder,
            angled: false,
            includers: &[&analysis.file.path, &unit.file(FileId::ROOT).path],
        };
        let mapping = hosts::map(&resolver.for_hosts(folder, &request), &Disk);
        let places = resolver.places(folder, &request, mapping.as_ref());
        places.iter().map(Place::path).collect()
    }
}
