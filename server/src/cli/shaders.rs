//! The files that a command is about.

use std::path::PathBuf;

use super::Refusal;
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
            let (files, errors) = project::shaders_in(path);
            shaders.files.extend(files);
            shaders
                .refusals
                .extend(errors.iter().map(|error| format!("cannot read {error}")));
        }
        if shaders.files.is_empty() {
            let none = || "there are no shaders in these folders".into();
            return Err(shaders.refusals.pop().unwrap_or_else(none));
        }
        Ok(shaders)
    }
}
