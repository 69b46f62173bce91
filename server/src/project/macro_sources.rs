//! Who has defined or undefined a macro that no shader does.

use std::path::PathBuf;

use super::{Analysis, Project};
use crate::source::Name;

/// One of the layers of settings.
#[derive(Clone, Debug)]
pub(super) enum MacroSource {
    Editor,
    File(PathBuf),
    Variant { name: String, file: PathBuf },
    FlagsComment,
    CommandLine,
}

impl Project {
    /// In a sentence. The strongest source counts.
    pub fn source_of_macro(&self, analysis: &Analysis, name: Name) -> Option<String> {
        if analysis.choices.configuration.changes(name) {
            return Some("You chose this, to make a branch active.".into());
        }
        let stated = analysis
            .settings
            .macro_sources
            .iter()
            .rfind(|(other, _)| *other == name);
        let Some((_, source)) = stated else {
            let assumed = analysis.assumed().find(|assumed| assumed.name == name)?;
            return Some(self.describe_assumed(assumed));
        };
        Some(match source {
            MacroSource::Editor => "From the editor's settings.".into(),
            MacroSource::File(file) => format!("From {}.", self.display(file)),
            MacroSource::Variant { name, file } => {
                format!("From the variant {name} in {}.", self.display(file))
            }
            MacroSource::FlagsComment => "From the flags in the shader's first comments.".into(),
            MacroSource::CommandLine => "From the command line.".into(),
        })
    }
}
