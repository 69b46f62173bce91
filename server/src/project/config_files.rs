//! Finds the files of settings above a shader, and keeps each parsed.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::config::{self, CONFIG_NAME, Layer, Misread};
use super::tools_config::{self, TOOLS_CONFIG_NAME};
use super::{FileDiagnostic, Project, lock};
use crate::preprocess::LexedFile;
use crate::rules;
use crate::source::{FileId, Span};

/// What a file of settings says.
#[derive(Clone)]
pub(super) struct Contents {
    pub layer: Arc<Layer>,
    /// Files of the same name further up do not apply.
    pub is_root: bool,
}

pub(super) struct ConfigFile {
    pub file: Arc<LexedFile>,
    /// After a syntax error, those of the last version without one.
    pub contents: Contents,
    pub diagnostics: Vec<FileDiagnostic>,
    /// The paths that it names and that are not there.
    absent: Vec<PathBuf>,
}

#[derive(Default)]
pub(super) struct ConfigFiles(Mutex<FxHashMap<PathBuf, Arc<ConfigFile>>>);

impl ConfigFiles {
    /// They are read anew when next needed.
    pub fn forget_those_that_await_paths(&self) {
        lock(&self.0).retain(|_, config| config.absent.is_empty());
    }
}

pub fn is_settings_file(path: &Path) -> bool {
    path.ends_with(CONFIG_NAME) || path.ends_with(TOOLS_CONFIG_NAME)
}

impl ConfigFile {
    fn parse(file: Arc<LexedFile>, earlier: Option<&ConfigFile>) -> ConfigFile {
        let (reading, is_root) = if file.path.ends_with(CONFIG_NAME) {
            (
                config::read(&file.text, &file.path.with_file_name("")),
                true,
            )
        } else {
            tools_config::read(&file)
        };
        let errors = reading
            .errors
            .into_iter()
            .map(|error| diagnose(&file, error));
        let warnings = reading
            .warnings
            .into_iter()
            .map(|warning| warn(&file, warning));
        ConfigFile {
            contents: match earlier {
                Some(earlier) if reading.is_damaged => earlier.contents.clone(),
                _ => Contents {
                    layer: Arc::new(reading.layer),
                    is_root,
                },
            },
            diagnostics: errors.chain(warnings).collect(),
            absent: reading.absent,
            file,
        }
    }

    pub fn folder(&self) -> &Path {
        self.file.path.parent().unwrap_or(Path::new(""))
    }
}

pub(super) fn diagnose(file: &Arc<LexedFile>, misread: Misread) -> FileDiagnostic {
    let span = Span {
        file: FileId::ROOT,
        start: misread.range.start as u32,
        end: misread.range.end as u32,
    };
    FileDiagnostic::in_file(file, rules::setup::config::RULE.at(span, misread.message))
}

pub(super) fn warn(file: &Arc<LexedFile>, misread: Misread) -> FileDiagnostic {
    let mut placed = diagnose(file, misread);
    placed.diagnostic.only_warn();
    placed
}

impl Project {
    /// The `shaderlens.toml` that applies to a shader.
    pub fn config_path_for(&self, shader: &Path) -> Option<PathBuf> {
        let strongest = self.config_files_for(shader).into_iter().next()?;
        Some(strongest.file.path.clone())
    }

    /// Those that apply to a shader, the strongest first.
    pub(super) fn config_files_for(&self, shader: &Path) -> Vec<Arc<ConfigFile>> {
        let (Some(batch), Some(folder)) = (&self.batch, shader.parent()) else {
            return self.find_config_files(shader);
        };
        let mut known = lock(&batch.config_files);
        known
            .entry(folder.into())
            .or_insert_with(|| self.find_config_files(shader))
            .clone()
    }

    fn find_config_files(&self, shader: &Path) -> Vec<Arc<ConfigFile>> {
        let mut found = Vec::new();
        for name in [CONFIG_NAME, TOOLS_CONFIG_NAME] {
            for folder in shader.ancestors().skip(1) {
                let Some(config) = self.config_file(&folder.join(name)) else {
                    continue;
                };
                let is_root = config.contents.is_root;
                found.push(config);
                if is_root {
                    break;
                }
            }
        }
        found
    }

    pub(super) fn config_file(&self, path: &Path) -> Option<Arc<ConfigFile>> {
        let file = self.files.read(path).ok()?;
        let mut parsed = lock(&self.config_files.0);
        let earlier = parsed.get(path);
        if let Some(earlier) = earlier
            && Arc::ptr_eq(&earlier.file, &file)
        {
            return Some(earlier.clone());
        }
        let config = Arc::new(ConfigFile::parse(file, earlier.map(Arc::as_ref)));
        self.await_paths(config.absent.iter().cloned());
        parsed.insert(path.into(), config.clone());
        Some(config)
    }
}
