//! Finds what to check in a folder.

use std::path::{Path, PathBuf};

use super::strings::holds_shaders;
use super::{is_shader_path, walk};
use crate::hosts::strings;
use crate::source::in_parallel;

/// Unity's downloads, which a project without an ignore file does not hide.
const DOWNLOADS: &str = "PackageCache";

/// The files with a shader's suffix, then those with a shader in a string. With the folders that cannot be read.
pub fn shaders_in(folder: &Path) -> (Vec<PathBuf>, Vec<ignore::Error>) {
    let (mut shaders, mut hosts, mut errors) = (Vec::new(), Vec::new(), Vec::new());
    for entry in walk(folder) {
        let Ok(file) = entry.map_err(|error| errors.push(error)) else {
            continue;
        };
        let inside = file.strip_prefix(folder).unwrap_or(&file);
        if inside.iter().any(|part| part == DOWNLOADS) {
            continue;
        }
        if is_shader_path(&file) {
            shaders.push(file);
        } else if strings::is_own_code(inside) {
            hosts.push(file);
        }
    }
    let holders = in_parallel(&hosts, |file| holds_shaders(file).then(|| file.clone()));
    shaders.extend(holders.into_iter().flatten());
    (shaders, errors)
}
