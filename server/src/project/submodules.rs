//! A clone leaves its submodules empty unless it is asked to fill them.

use std::path::Path;

use super::disk;

/// Whether a part of the include's path is the name of one that is empty.
pub(super) fn may_lie_in_empty_submodule(root: &Path, include: &str) -> bool {
    let listing = disk::read_text(&root.join(".gitmodules")).unwrap_or_default();
    let is_named = |folder: &&Path| {
        let mut parts = include.split(['/', '.']);
        parts.any(|part| {
            folder
                .file_name()
                .is_some_and(|name| name.eq_ignore_ascii_case(part))
        })
    };
    listing
        .lines()
        .filter_map(folder_in)
        .filter(is_named)
        .any(|folder| disk::entries(&root.join(folder)).next().is_none())
}

/// `path = External/donut`
fn folder_in(line: &str) -> Option<&Path> {
    let (key, value) = line.split_once('=')?;
    (key.trim() == "path").then(|| Path::new(value.trim()))
}
