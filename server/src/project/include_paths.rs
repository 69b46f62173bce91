//! The paths that an `#include` may be given.

use std::path::{Component, Path};

use super::file_names::suffix_of;
use super::index::shared_depth;
use super::{Analysis, Index, Project, disk};
use crate::unit::Unit;

/// One part of a path.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct PathPart {
    pub name: String,
    pub is_folder: bool,
}

impl Project {
    /// What may follow `folder`: first what the compiler's search finds, then what only the workspace's does.
    pub fn include_candidates(
        &self,
        analysis: &Analysis,
        unit: &Unit,
        folder: &str,
    ) -> Vec<PathPart> {
        let folder = folder.replace('\\', "/");
        let own = &analysis.file.path;
        let mut parts: Vec<PathPart> = Vec::new();
        for entry in self
            .folders_for(analysis, unit, &folder)
            .iter()
            .flat_map(|place| disk::entries(place))
        {
            let path = entry.path();
            let is_folder = path.is_dir();
            if (is_folder || suffix_of(&path).is_some()) && path != *own {
                let name = entry.file_name().to_string_lossy().into_owned();
                parts.push(PathPart { name, is_folder });
            }
        }
        for known in &analysis.settings.virtual_paths {
            let rest = known.prefix.strip_prefix(&folder).unwrap_or_default();
            let name = rest
                .split_inclusive('/')
                .find(|part| !part.is_empty() && *part != "/");
            let slash = if rest.starts_with('/') { "/" } else { "" };
            parts.extend(name.map(|name| PathPart {
                name: format!("{slash}{}", name.trim_end_matches('/')),
                is_folder: true,
            }));
        }
        parts.sort();
        if let Some(index) = self.index() {
            parts.append(&mut self.in_workspace(&index, own, &folder));
        }
        parts.retain(|part| !part.name.starts_with('.'));
        parts
    }

    /// A path resolves if just one file ends in it, or one is nearest.
    fn in_workspace(&self, index: &Index, own: &Path, folder: &str) -> Vec<PathPart> {
        let options = self.options();
        let mut parts: Vec<PathPart> = Vec::new();
        for (path, _) in index.shaders().filter(|&(path, _)| path != own) {
            let Some(inside) = path
                .strip_prefix(options.root_of(path))
                .ok()
                .and_then(with_slashes)
            else {
                continue;
            };
            let starts = inside
                .match_indices('/')
                .map(|(slash, _)| slash + 1)
                .chain([0]);
            for rest in starts.filter_map(|start| inside[start..].strip_prefix(folder)) {
                let (name, is_folder) = rest
                    .split_once('/')
                    .map_or((rest, false), |(name, _)| (name, true));
                if is_folder || index.by_ending(&format!("{folder}{name}"), own).is_some() {
                    parts.push(PathPart {
                        name: name.into(),
                        is_folder,
                    });
                }
            }
        }
        parts.sort();
        parts.dedup();
        parts
    }

    /// How this file can name a header so that a compiler finds it. `None` if no path leads there.
    pub fn include_path(&self, analysis: &Analysis, unit: &Unit, header: &Path) -> Option<String> {
        let beside = analysis.file.path.parent()?;
        let given = unit.target().stated.include_folders.iter();
        let real = |folder: &Path| dunce::canonicalize(folder).unwrap_or_default();
        let mut starts = vec![(String::new(), beside.to_owned())];
        starts.extend(given.map(|folder| (String::new(), real(folder))));
        for known in analysis.settings.virtual_paths.iter().rev() {
            starts.push((
                format!("{}/", known.prefix.trim_end_matches('/')),
                real(&known.folder),
            ));
        }
        let shared = shared_depth(beside, header);
        let up = beside.components().count() - shared;
        starts.push(("../".repeat(up), beside.components().take(shared).collect()));
        starts.into_iter().find_map(|(prefix, folder)| {
            let path = prefix + &with_slashes(header.strip_prefix(folder).ok()?)?;
            let found = self.resolve_include(analysis, unit, &path, false)?;
            (found.path == header).then_some(path)
        })
    }
}

fn with_slashes(relative: &Path) -> Option<String> {
    let names = relative
        .components()
        .map(|part: Component<'_>| part.as_os_str().to_str());
    Some(names.collect::<Option<Vec<&str>>>()?.join("/"))
}
