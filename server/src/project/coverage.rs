//! How much of a file, and which of its headers, an analysis has checked.

use std::path::PathBuf;

use super::flags_comment::flags_comments;
use super::{Analysis, FileDiagnostic, Project};
use crate::preprocess::LexedFile;
use crate::rules::setup::partly_checked;
use crate::source::FileId;
use crate::source::Limit;

impl Analysis {
    pub fn is_partly_checked(&self) -> bool {
        self.units()
            .any(|unit| unit.preprocessor().aborted || partly_checked::find(unit).is_some())
    }
}

impl Project {
    /// Those about which a check of their own would say no more than the shader's `diagnostics` do.
    pub fn headers_covered_by(
        &self,
        shader: &Analysis,
        diagnostics: &[FileDiagnostic],
    ) -> Vec<PathBuf> {
        let is_cut_off = diagnostics.len() >= Limit::Diagnostics.most();
        if shader.is_header || is_cut_off || shader.is_partly_checked() {
            return Vec::new();
        }
        let has_same_settings = |header: &LexedFile| {
            let own = self.configured(&header.path, None);
            own.sources == shader.settings.sources
                && own.rules.levels == shader.settings.rules.levels
                && flags_comments(header).next().is_none()
        };
        let headers = shader
            .units()
            .flat_map(|unit| unit.files().skip(FileId::GENERATED.index() + 1));
        headers
            .filter(|header| has_same_settings(header))
            .map(|header| header.path.clone())
            .collect()
    }
}
