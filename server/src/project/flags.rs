//! Applies a layer's compiler flags, with those of the response files that it names.

use std::path::Path;
use std::sync::Arc;

use super::config::{Flags, FlagsText, Misread};
use super::config_files::{diagnose, warn};
use super::flags_comment::flags_comments;
use super::settings::Settings;
use super::{FileDiagnostic, Project, identity};
use crate::preprocess::LexedFile;

/// A flag that has no effect.
pub struct Complaint {
    flag: String,
    pub message: String,
}

impl Complaint {
    /// At the first place from `start` on where the file has the flag.
    pub(super) fn placed(&self, file: &Arc<LexedFile>, start: usize) -> FileDiagnostic {
        warn(
            file,
            Misread::at_word(&file.text, start, &self.flag, self.message.clone()),
        )
    }
}

impl Project {
    /// For flags that stand in no file.
    pub fn complaints_about(&self, flags: &[String], folder: &Path) -> Vec<Complaint> {
        self.apply_flags(flags, folder, &mut Settings::default())
    }

    pub(super) fn apply_flags(
        &self,
        flags: &[String],
        folder: &Path,
        settings: &mut Settings,
    ) -> Vec<Complaint> {
        let mut complaints = Vec::new();
        let mut words: Vec<String> = Vec::new();
        for flag in flags {
            let Some(path) = flag.strip_prefix('@') else {
                words.push(flag.clone());
                continue;
            };
            let path = identity(&folder.join(path));
            match self.response_file(&path) {
                Ok(read) => words.extend(read.0),
                Err(reason) => complaints.push(Complaint {
                    flag: flag.clone(),
                    message: format!("cannot use `{flag}`: {reason}"),
                }),
            }
            settings.sources.push(path);
        }
        // The flags were checked when they were read.
        let applied = settings
            .target
            .apply_flags(&words, folder)
            .unwrap_or_default();
        settings.language = applied.language.or(settings.language);
        complaints.extend(applied.unknown.into_iter().map(|flag| Complaint {
            message: format!(
                "the compiler has no flag `{flag}` that shaderlens knows, so it is ignored"
            ),
            flag,
        }));
        complaints
    }

    /// One that it names in turn is not read.
    fn response_file(&self, path: &Path) -> Result<Flags, String> {
        let file = self.files.read(path).map_err(|error| error.to_string())?;
        Flags::try_from(FlagsText::Line(file.text.to_string()))
    }

    pub(super) fn apply_flags_comments(&self, file: &Arc<LexedFile>, settings: &mut Settings) {
        let folder = file.path.parent().unwrap_or(&file.path);
        for comment in flags_comments(file) {
            let range = comment.range;
            let flags = match Flags::try_from(FlagsText::Line(comment.flags.into())) {
                Ok(flags) => flags,
                Err(message) => {
                    settings
                        .diagnostics
                        .push(diagnose(file, Misread { range, message }));
                    continue;
                }
            };
            settings.target.stated.compiler = comment.compiler.or(settings.target.stated.compiler);
            let complaints = self.apply_flags(&flags.0, folder, settings);
            settings.diagnostics.extend(
                complaints
                    .iter()
                    .map(|complaint| complaint.placed(file, range.start)),
            );
        }
    }
}
