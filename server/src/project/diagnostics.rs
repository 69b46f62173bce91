//! Gathers a file's diagnostics from its settings and from each of its programs.

use std::sync::Arc;

use super::analysis::Program;
use super::{Analysis, Proposal};
use crate::assembly;
use crate::hosts::shader_lab;
use crate::preprocess::{FileSet, LexedFile};
use crate::rules::{self, Diagnostic, FixKind};
use crate::source::{FileId, Span};
use crate::unit::Unit;

/// A diagnostic with the files that its spans refer to.
#[derive(Clone, Debug)]
pub struct FileDiagnostic {
    pub diagnostic: Diagnostic,
    pub files: FileSet,
}

impl FileDiagnostic {
    /// For a diagnostic whose spans are all in `FileId::ROOT`.
    pub(super) fn in_file(file: &Arc<LexedFile>, diagnostic: Diagnostic) -> FileDiagnostic {
        let files = FileSet::only(file);
        FileDiagnostic { diagnostic, files }
    }

    pub fn file(&self, span: Span) -> &Arc<LexedFile> {
        &self.files[span.file]
    }

    /// The file that it marks.
    pub fn marked_file(&self) -> &Arc<LexedFile> {
        self.file(self.diagnostic.span)
    }

    /// As it stands in a later version of the file that it marks. `None` if the edit has touched its line.
    pub fn after_edit(&self, now: &Arc<LexedFile>) -> Option<FileDiagnostic> {
        let before = self.marked_file();
        let Span { start, end, .. } = self.diagnostic.span;
        if before.path != now.path {
            return None;
        }
        let line_start = before.line_start(before.line_of(start)) as usize;
        let line_end = before.line_start(before.line_of(end) + 1) as usize;
        let shift = if now.text.starts_with(&before.text[..line_end]) {
            0
        } else if now.text.ends_with(&before.text[line_start..]) {
            now.text.len() as i32 - before.text.len() as i32
        } else {
            return None;
        };
        let span = Span {
            file: FileId::ROOT,
            start: start.checked_add_signed(shift)?,
            end: end.checked_add_signed(shift)?,
        };
        let moved = Diagnostic {
            span,
            related: Vec::new(),
            fixes: Vec::new(),
            ..self.diagnostic.clone()
        };
        Some(FileDiagnostic::in_file(now, moved))
    }

    fn repeats(&self, other: &FileDiagnostic) -> bool {
        let rule = self.diagnostic.rule;
        let is_about_whole_file = rule == &rules::setup::partly_checked::RULE;
        rule == other.diagnostic.rule
            && (is_about_whole_file
                || self.diagnostic.span.range() == other.diagnostic.span.range())
            && self.marked_file().path == other.marked_file().path
    }
}

impl Analysis {
    /// A shader's diagnostics include those in its headers. A header's are only its own.
    pub fn diagnostics(&self) -> Vec<FileDiagnostic> {
        let mut all = self.settings.diagnostics.clone();
        all.append(&mut self.diagnostics_outside_programs());
        for (position, program) in self.programs.iter().enumerate() {
            for placed in self.diagnostics_of(program) {
                let is_repeat = position > 0 && all.iter().any(|known| placed.repeats(known));
                if !is_repeat {
                    all.push(placed);
                }
            }
        }
        all
    }

    /// The fixes that `check --fix` may apply, however many there are.
    pub fn safe_fixes(&self) -> Vec<Proposal> {
        let mut all = Vec::new();
        for unit in self.units() {
            let files = unit.file_set();
            for diagnostic in rules::diagnose_all(unit, &self.settings.rules) {
                let placed = FileDiagnostic {
                    diagnostic,
                    files: files.clone(),
                };
                let safe = placed
                    .diagnostic
                    .fixes
                    .iter()
                    .find(|fix| fix.kind == FixKind::Safe && fix.fits_in(&self.file));
                all.extend(safe.map(|fix| Proposal::new(&placed, fix)));
            }
        }
        all
    }

    fn diagnostics_outside_programs(&self) -> Vec<FileDiagnostic> {
        let found = if self.is_assembly {
            assembly::diagnose(&self.file)
        } else {
            shader_lab::diagnose(&self.file, self.units())
        };
        let diagnostics =
            rules::shown_among(&FileSet::only(&self.file), &self.settings.rules, found);
        let place = |diagnostic| FileDiagnostic::in_file(&self.file, diagnostic);
        rules::finish(diagnostics).into_iter().map(place).collect()
    }

    fn diagnostics_of(&self, program: &Program) -> Vec<FileDiagnostic> {
        let unit = &program.unit;
        let files = unit.file_set();
        let is_one_part =
            self.programs.len() > 1 && program.text.is_some() && !self.file.is_of_host;
        let mut all = Vec::new();
        for mut diagnostic in rules::diagnose(unit, &self.settings.rules) {
            // What one program leaves unused, another may need.
            if is_one_part && diagnostic.rule.name == rules::names::unused_variable::RULE.name {
                continue;
            }
            // Alone, a header gives those that it includes no more of a context than they have themselves.
            if diagnostic.span.file != unit.focus() && self.is_header {
                continue;
            }
            point_at_include(unit, &mut diagnostic);
            let files = files.clone();
            all.push(FileDiagnostic { diagnostic, files });
        }
        all
    }
}

/// For one that lies in a header.
pub(super) fn point_at_include(unit: &Unit, diagnostic: &mut Diagnostic) {
    if diagnostic.span.file != unit.focus() {
        let directive = unit.seen_from(unit.focus(), diagnostic.span);
        diagnostic
            .related
            .insert(0, (directive.unwrap_or_default(), "included here".into()));
    }
}
