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
    /// From the last version that could be read.
    pub contents: Contents,
    /// Why this version could not.
    pub diagnostic: Option<FileDiagnostic>,
}

#[derive(Default)]
pub(super) struct ConfigFiles(Mutex<FxHashMap<PathBuf, Arc<ConfigFile>>>);

impl Contents {
    fn root(layer: Layer) -> Contents {
        Contents {
            layer: Arc::new(layer),
            is_root: true,
        }
    }
}

impl ConfigFile {
    fn parse(file: Arc<LexedFile>, earlier: Option<&ConfigFile>) -> ConfigFile {
        let parsed = if file.path.ends_with(CONFIG_NAME) {
            config::parse(&file.text).map(Contents::root)
        } else {
            tools_config::parse(&file)
        };
        match parsed {
            Ok(contents) => ConfigFile {
                file,
                contents,
                diagnostic: None,
            },
            Err(misread) => ConfigFile {
                contents: match earlier {
                    Some(earlier) => earlier.contents.clone(),
                    None => Contents::root(Layer::default()),
                },
                diagnostic: Some(diagnose(&file, misread)),
                file,
            },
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

impl Project {
    /// Those that apply to a shader, the strongest first.
    pub(super) fn config_files_for(&self, shader: &Path) -> Vec<Arc<ConfigFile>> {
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

    fn config_file(&self, path: &Path) -> Option<Arc<ConfigFile>> {
        let file = self.files.read(path).ok()?;
        let mut parsed = lock(&self.config_files.0);
        let earlier = parsed.get(path);
        if let Some(earlier) = earlier
            && Arc::ptr_eq(&earlier.file, &file)
        {
            return Some(earlier.clone());
        }
        let config = Arc::new(ConfigFile::parse(file, earlier.map(Arc::as_ref)));
        parsed.insert(path.into(), config.clone());
        Some(config)
    }
}
