//! The files that a command is about.

use std::path::PathBuf;

use super::{Refusal, parallel};
use crate::hosts::strings;
use crate::project;

#[derive(Default)]
pub(super) struct Shaders {
    /// The files that were named, and in the folders that were, those with a shader's suffix or a shader in a string.
    pub files: Vec<PathBuf>,
    /// One for each folder that cannot be read.
    pub refusals: Vec<Refusal>,
}

impl Shaders {
    pub fn at(paths: &[PathBuf]) -> Result<Shaders, Refusal> {
        let mut shaders = Shaders::default();
        for path in paths {
            if !path.is_dir() {
                shaders.files.push(path.clone());
                continue;
            }
            let mut hosts: Vec<PathBuf> = Vec::new();
            for entry in project::walk(path) {
                match entry {
                    // Unity's downloads, in a project that has no ignore file.
                    Ok(file) if file.strip_prefix(path).is_ok_and(|inside| inside.iter().any(|part| part == "PackageCache")) => {}
                    Ok(file) if project::is_shader_path(&file) => shaders.files.push(file),
                    Ok(file) if strings::is_own_code(file.strip_prefix(path).unwrap_or(&file)) => {
                        hosts.push(file)
                    }
                    Ok(_) => {}
                    Err(error) => shaders.refusals.push(format!("cannot read {error}")),
                }
            }
            let verdicts = parallel::map_files(&hosts, project::holds_shaders);
            shaders.files.extend(
                hosts
                    .into_iter()
                    .zip(verdicts)
                    .filter_map(|(file, holds)| (holds == Ok(true)).then_some(file)),
            );
        }
        if shaders.files.is_empty() {
            let none = || "there are no shaders in these folders".into();
            return Err(shaders.refusals.pop().unwrap_or_else(none));
        }
        Ok(shaders)
    }
}
