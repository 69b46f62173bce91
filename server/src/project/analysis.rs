//! One version of a file with its programs analysed.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::branches::{BranchCache, Configuration};
use super::open_macros::{Assumed, Solution};
use super::settings::Settings;
use super::{Generations, Project};
use crate::dialect::{Language, Target};
use crate::preprocess::LexedFile;
use crate::project::FileDiagnostic;
use crate::source::{FileId, Name, Span};
use crate::unit::Unit;

/// What the user picked for one file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    pub entry: Option<Name>,
    /// The file from which a header is seen.
    pub context: Option<PathBuf>,
    pub variant: Option<String>,
    /// Laid over all else, to make a dimmed arm the active one.
    pub configuration: Configuration,
    /// The editor's opinion.
    pub language: Option<Language>,
    pub is_assembly: bool,
    /// It is open as another language, whether or not it holds a shader yet.
    pub is_of_host: bool,
}

impl Choices {
    /// Those of a header that hold for its includer too.
    pub(super) fn for_includer(&self) -> Choices {
        Choices {
            variant: self.variant.clone(),
            configuration: self.configuration.clone(),
            ..Choices::default()
        }
    }
}

pub(super) struct Program {
    pub unit: Arc<Unit>,
    pub text: OwnText,
    /// Its target before any open macro was given a value.
    pub planned: Target,
    pub solution: Solution,
}

/// Where a program's text is, if that is not the whole file.
pub(super) type OwnText = Option<Vec<Range<usize>>>;

impl Program {
    fn holds(&self, offset: u32) -> bool {
        let Some(parts) = &self.text else {
            return true;
        };
        let offset = offset as usize;
        parts
            .iter()
            .any(|part| part.start <= offset && offset <= part.end)
    }
}

pub struct Analysis {
    pub file: Arc<LexedFile>,
    pub is_assembly: bool,
    pub is_header: bool,
    /// The file from which this header is seen.
    pub context: Option<PathBuf>,
    /// What was assumed and why, in sentences.
    pub assumptions: Vec<String>,
    pub settings: Arc<Settings>,
    pub(super) macros_of_build: Vec<Assumed>,
    pub(super) programs: Vec<Program>,
    pub(super) choices: Choices,
    pub(super) generations: Generations,
    pub(super) branches: BranchCache,
    /// They change with other files too.
    pub(super) link_findings: Mutex<Option<Vec<FileDiagnostic>>>,
}

impl Analysis {
    /// The file is in another language, and its programs are strings.
    pub fn is_of_host(&self) -> bool {
        self.file.is_of_host || self.choices.is_of_host
    }

    /// A header has its includer's, and a program that is a part of a file names its own.
    pub fn takes_entry_point(&self) -> bool {
        !self.is_header && self.programs.iter().all(|program| program.text.is_none())
    }

    pub fn units(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.programs.iter().map(|program| &*program.unit)
    }

    /// The program in which this offset is active, or else one whose text holds it.
    pub fn unit_at(&self, offset: u32) -> Option<&Unit> {
        self.programs
            .iter()
            .filter(|program| program.holds(offset))
            .map(|program| &*program.unit)
            .min_by_key(|unit| unit.is_inactive(offset))
    }

    /// The text that no program compiles.
    pub fn inactive(&self) -> Vec<Span> {
        let is_inactive_in_all = |span: &Span| {
            let unit = self.unit_at(span.start);
            unit.is_none_or(|unit| unit.is_inactive(span.start))
        };
        let in_some = self.units().flat_map(|unit| unit.inactive().spans());
        let mut spans: Vec<Span> = in_some.filter(is_inactive_in_all).collect();
        spans.sort_unstable_by_key(|span| (span.start, span.end));
        spans.dedup_by_key(|span| span.start);
        spans
    }

    pub(super) fn assumed(&self) -> impl Iterator<Item = &Assumed> {
        let solved = self
            .programs
            .iter()
            .flat_map(|program| &program.solution.assumed);
        self.macros_of_build.iter().chain(solved)
    }

    pub(super) fn is_lone_header(&self) -> bool {
        self.is_header && self.context.is_none()
    }

    /// Whether its includes would resolve as they did, so that a program with the same target can be resumed.
    pub(super) fn is_resumable(&self, now: Generations, choices: &Choices) -> bool {
        let lacks_an_include = |unit: &Unit| unit.preprocessor().lacks_an_include();
        let awaits_files = || self.is_lone_header() || self.units().any(lacks_an_include);
        self.choices == *choices
            && self.generations.includes == now.includes
            && (self.generations.index == now.index || !awaits_files())
    }

    /// Whether the same includer and the same macros would be chosen for it.
    pub(super) fn is_settled(&self, now: Generations) -> bool {
        let has_lacked = self
            .programs
            .iter()
            .any(|program| program.solution.has_lacked);
        self.generations.builds == now.builds
            && (self.generations.index == now.index || !has_lacked)
    }

    /// Whether nothing that it was made from has changed.
    pub fn is_current(&self, project: &Project, choices: &Choices) -> bool {
        let now = project.generations();
        if !self.is_resumable(now, choices) || !self.is_settled(now) {
            return false;
        }
        for unit in self.units() {
            for (id, file) in unit.files_with_ids() {
                let is_other = id != FileId::GENERATED && file.path != self.file.path;
                if is_other && !project.files.is_unchanged(file) {
                    return false;
                }
            }
        }
        project.files.is_unchanged(&self.file)
    }

    pub fn reads(&self, path: &Path) -> bool {
        let includes_it = |unit: &Unit| unit.preprocessor().id_of(path).is_some();
        self.file.path == path || self.units().any(includes_it)
    }
}
