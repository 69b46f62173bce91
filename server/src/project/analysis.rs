//! One version of a file with its programs analysed, and its findings.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Project;
use super::settings::Settings;
use crate::assembly;
use crate::dialect::Language;
use crate::preprocess::LexedFile;
use crate::rules::{self, Diagnostic};
use crate::source::{FileId, Name, Span};
use crate::unit::Unit;

/// What the user picked for one file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    pub entry: Option<Name>,
    /// The file from which a header is seen.
    pub context: Option<PathBuf>,
    pub variant: Option<String>,
    /// The editor's opinion.
    pub language: Option<Language>,
    pub is_assembly: bool,
}

/// A diagnostic with the files that its spans refer to.
#[derive(Clone, Debug)]
pub struct FileDiagnostic {
    pub diagnostic: Diagnostic,
    pub files: Arc<[Arc<LexedFile>]>,
}

impl FileDiagnostic {
    pub fn file(&self, span: Span) -> &Arc<LexedFile> {
        &self.files[span.file.index()]
    }
}

#[derive(Clone)]
pub(super) struct Program {
    pub unit: Arc<Unit>,
    /// Where its own text is, if that is not the whole file.
    pub text: OwnText,
}

pub(super) type OwnText = Option<Vec<Range<usize>>>;

pub struct Analysis {
    pub file: Arc<LexedFile>,
    pub is_assembly: bool,
    pub is_header: bool,
    /// The file from which this header is seen.
    pub context: Option<PathBuf>,
    /// What was assumed and why, in sentences.
    pub assumptions: Vec<String>,
    pub settings: Settings,
    pub(super) programs: Vec<Program>,
    pub(super) choices: Choices,
    pub(super) generations: [u64; 2],
}

impl Analysis {
    pub fn units(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.programs.iter().map(|program| &*program.unit)
    }

    /// The program in which this offset is active, or else one whose text holds it.
    pub fn unit_at(&self, offset: u32) -> Option<&Unit> {
        let holds = |program: &&Program| {
            program.text.as_ref().is_none_or(|parts| {
                parts
                    .iter()
                    .any(|part| (part.start..=part.end).contains(&(offset as usize)))
            })
        };
        self.programs
            .iter()
            .filter(holds)
            .map(|program| &*program.unit)
            .min_by_key(|unit| unit.is_inactive(offset))
    }

    /// The text that no program compiles.
    pub fn inactive(&self) -> Vec<Span> {
        let mut all: Vec<Span> = self
            .units()
            .flat_map(|unit| unit.inactive().spans())
            .filter(|span| {
                self.unit_at(span.start)
                    .is_none_or(|unit| unit.is_inactive(span.start))
            })
            .collect();
        all.sort_unstable_by_key(|span| (span.start, span.end));
        all.dedup_by_key(|span| span.start);
        all
    }

    pub(super) fn holds_for(&self, generations: [u64; 2], choices: &Choices) -> bool {
        let needs_index = || {
            self.is_header && self.context.is_none()
                || self
                    .units()
                    .any(|unit| unit.preprocessor().lacks_an_include())
        };
        self.choices == *choices
            && self.generations[0] == generations[0]
            && (self.generations[1] == generations[1] || !needs_index())
    }

    /// Whether nothing that it was made from has changed.
    pub fn is_current(&self, project: &Project, choices: &Choices) -> bool {
        let others = self.units().flat_map(|unit| {
            unit.files().enumerate().filter(|(index, file)| {
                *index != FileId::GENERATED.index() && file.path != self.file.path
            })
        });
        // A program that is part of a file has a copy of that file.
        let is_same = |file: &Arc<LexedFile>| {
            project
                .files
                .read(&file.path)
                .is_ok_and(|now| Arc::ptr_eq(&now, file) || now.text == file.text)
        };
        self.holds_for(project.generations(), choices)
            && others
                .map(|(_, file)| file)
                .chain([&self.file])
                .all(is_same)
    }

    pub fn reads(&self, path: &Path) -> bool {
        self.file.path == path
            || self
                .units()
                .any(|unit| unit.preprocessor().id_of(path).is_some())
    }

    /// A shader's findings include those in its headers. A header's are only its own.
    pub fn diagnostics(&self) -> Vec<FileDiagnostic> {
        let mut all = self.settings.faults.clone();
        if self.is_assembly {
            let files: Arc<[Arc<LexedFile>]> = Arc::new([self.file.clone()]);
            let mut diagnostics = assembly::diagnose(&self.file);
            diagnostics.retain_mut(|diagnostic| self.settings.rules.grade(diagnostic));
            all.extend(
                rules::finish(diagnostics)
                    .into_iter()
                    .map(|diagnostic| FileDiagnostic {
                        diagnostic,
                        files: files.clone(),
                    }),
            );
        }
        for (position, unit) in self.units().enumerate() {
            let files: Arc<[Arc<LexedFile>]> = unit.files().cloned().collect();
            for mut diagnostic in rules::diagnose(unit, &self.settings.rules)
                .into_iter()
                .filter(|diagnostic| self.context.is_none() || diagnostic.span.file == unit.focus())
            {
                let span = diagnostic.span;
                let is_same = |known: &FileDiagnostic| {
                    known.diagnostic.rule.name == diagnostic.rule.name
                        && known.diagnostic.span.range() == span.range()
                        && known.file(known.diagnostic.span).path == unit.file(span.file).path
                };
                // What one program leaves unused, another may need.
                let is_partial = self.programs.len() > 1
                    && diagnostic.rule.name == rules::unused_variable::RULE.name
                    && self.programs[position].text.is_some();
                if is_partial || position > 0 && all.iter().any(is_same) {
                    continue;
                }
                if span.file != unit.focus() {
                    diagnostic.related.insert(
                        0,
                        (
                            unit.seen_from(unit.focus(), span).unwrap_or_default(),
                            "included here".into(),
                        ),
                    );
                }
                all.push(FileDiagnostic {
                    diagnostic,
                    files: files.clone(),
                });
            }
        }
        all
    }
}
