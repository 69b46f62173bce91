//! How much of a file, and of each of its headers, an analysis has checked.

use std::path::PathBuf;

use super::flags_comment::flags_comments;
use super::{Analysis, FileDiagnostic, Project};
use crate::preprocess::LexedFile;
use crate::rules::setup::partly_checked;
use crate::rules::{self};
use crate::source::Limit;

/// A header about which a check of its own would say no more than its shader's did.
pub struct HeaderRead {
    pub path: PathBuf,
    pub is_partial: bool,
    /// It says why, unless the user has silenced it.
    pub hint: Option<FileDiagnostic>,
}

impl Analysis {
    pub fn is_partly_checked(&self) -> bool {
        self.units().any(|unit| {
            unit.preprocessor().aborted || partly_checked::find(unit, unit.focus()).is_some()
        })
    }
}

impl Project {
    /// `diagnostics` are the shader's.
    pub fn headers_read_by(
        &self,
        shader: &Analysis,
        diagnostics: &[FileDiagnostic],
    ) -> Vec<HeaderRead> {
        let is_cut_off = diagnostics.len() >= Limit::Diagnostics.most();
        if shader.is_header || is_cut_off {
            return Vec::new();
        }
        let mut all: Vec<HeaderRead> = Vec::new();
        for unit in shader.units().filter(|unit| !unit.preprocessor().aborted) {
            let files = unit.file_set();
            for (id, header) in unit.files_with_ids().filter(|(id, header)| {
                id.is_header()
                    && !header.tokens.is_empty()
                    && !header.is_built_in()
                    && self.has_settings_of(shader, header)
            }) {
                let reason = partly_checked::find(unit, id);
                let is_partial = reason.is_some();
                let shown =
                    rules::as_shown(unit, &shader.settings.rules, Vec::from_iter(reason)).pop();
                let hint = shown.map(|diagnostic| FileDiagnostic {
                    diagnostic,
                    files: files.clone(),
                });
                all.push(HeaderRead {
                    path: header.path.clone(),
                    is_partial,
                    hint,
                });
            }
        }
        all
    }

    fn has_settings_of(&self, shader: &Analysis, header: &LexedFile) -> bool {
        if flags_comments(header).next().is_some() {
            return false;
        }
        if shader.settings.sources.is_empty() && header.path.parent() == shader.file.path.parent() {
            return true;
        }
        let own = self.configured(&header.path, None);
        own.sources == shader.settings.sources && own.rules.levels == shader.settings.rules.levels
    }
}
