//! Plans a file of another language: each shader in its strings is a program.

use std::path::Path;
use std::sync::Arc;

use super::disk::{Disk, look_at_text_with};
use super::evidence::Evidence;
use super::planning::{Plan, PlannedProgram};
use super::settings::Settings;
use super::{Choices, FileDiagnostic};
use crate::dialect::Target;
use crate::hosts::strings::{self, Extent, ShaderString};
use crate::hosts::{self, Shader};
use crate::preprocess::LexedFile;
use crate::rules::{self, Level};
use crate::source::{Limit, Span};

impl Plan {
    pub(super) fn of_strings(file: &Arc<LexedFile>, settings: Settings, choices: &Choices) -> Plan {
        let found = if settings.skips_strings {
            Vec::new()
        } else {
            strings::find(&file.path, &file.text)
        };
        let mut plan = Plan::empty(settings);
        if file.text.len() > Limit::BuildFileBytes.most() && !plan.settings.skips_strings {
            let mut hint = rules::text::limit::passed(Span::default(), Limit::BuildFileBytes);
            hint.level = Level::Hint;
            plan.settings
                .diagnostics
                .push(FileDiagnostic::in_file(file, hint));
        }
        if plan.admits(file, found.len()) {
            for string in &found {
                plan.add_string(file, string);
            }
        }
        plan.configure(&choices.configuration);
        plan
    }

    fn add_string(&mut self, file: &LexedFile, string: &ShaderString) {
        let root = Arc::new(string.lex(file));
        let evidence = Evidence::of(&root);
        // The project's flags are for its shader files, and a string is compiled by a driver.
        let mut target = Target {
            language: string.language,
            prologue: self.settings.target.prologue.clone(),
            ..Target::default()
        };
        evidence.complete(Path::new(""), &mut target);
        target.guessed.stage = target.guessed.stage.or(string.stage);
        let shader = Shader {
            file: &root,
            language: string.language,
            has_version: evidence.has_version,
            has_stage: true,
            string: Some(string),
            section: None,
            folders: &Disk,
        };
        if string.extent != Extent::Statements
            && let Some(assumption) = hosts::adapt(&shader, &mut target)
        {
            self.assume(assumption);
        }
        // A host that gives it a version has said all that it puts before it.
        let is_known_host = target.stated.glsl_version.is_some() && string.callee.is_some();
        string.apply(&mut target, is_known_host);
        self.programs.push(PlannedProgram {
            root,
            target,
            text: Some(vec![string.excerpt.range.clone()]),
        });
    }
}

/// For a search of a folder, which passes over minified code.
pub(super) fn holds_shaders(path: &Path) -> bool {
    let Ok(metadata) = path.metadata() else {
        return false;
    };
    let is_small = metadata.len() as usize <= Limit::BuildFileBytes.most();
    let has_any = |text: &str| !strings::find(path, text).is_empty() && !strings::is_minified(text);
    is_small && look_at_text_with(path, &metadata, has_any).unwrap_or(false)
}
