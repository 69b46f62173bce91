//! One shader with its includes, taken through preprocessor, parser and checker.
//!
//! The text is analysed in stretches, and an editor's unit keeps a snapshot after each. After an edit
//! it resumes from the last snapshot that the edit leaves valid, so an edit costs what lies below it.

use std::path::Path;
use std::sync::Arc;

use crate::preprocess::{self, Includes, LexedFile, Notes, Preprocessor, Token};
use crate::sema::{self, Findings, Model, Occurrence};
use crate::source::{FileId, Span};
use crate::syntax::{self, KnownNames, Tree};
use crate::target::{Dialect, Language, Target};

/// What one stretch gave. It never changes.
#[derive(Debug)]
pub struct Segment {
    pub notes: Notes,
    pub preprocessor_faults: Vec<(Span, preprocess::Fault)>,
    pub syntax_faults: Vec<(Span, syntax::Fault)>,
    pub findings: Findings,
    /// Kept only for an editor.
    tree: Option<Arc<Tree>>,
}

#[derive(Clone, Debug)]
struct State {
    preprocessor: Preprocessor,
    known: KnownNames,
    model: Model,
    segments: Vec<Arc<Segment>>,
}

/// Why a shader is analysed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose<'a> {
    /// For diagnostics and reflection, once.
    Check,
    /// For the names in this file, once. It may be a header, and the analysis then ends after it.
    Query(&'a Path),
    /// The same, to be repeated after edits.
    Edit(&'a Path),
}

#[derive(Debug)]
pub struct Unit {
    state: State,
    snapshots: Vec<Arc<State>>,
}

impl Unit {
    pub fn analyze(
        root: Arc<LexedFile>,
        target: Arc<Target>,
        includes: &dyn Includes,
        purpose: Purpose<'_>,
    ) -> Unit {
        let focus = match purpose {
            Purpose::Check => None,
            Purpose::Query(path) | Purpose::Edit(path) => Some(path),
        };
        let preprocessor = Preprocessor::new(root, target, focus);
        let state = State {
            preprocessor,
            known: KnownNames::default(),
            model: Model::default(),
            segments: Vec::new(),
        };
        Unit { state, snapshots: Vec::new() }.finish(includes, purpose)
    }

    /// The unit for the `current` versions of its files, or `None` if no snapshot is of use.
    pub fn updated(&self, current: &[Arc<LexedFile>], includes: &dyn Includes, focus: &Path) -> Option<Unit> {
        self.snapshots.iter().enumerate().rev().find_map(|(index, snapshot)| {
            let preprocessor = snapshot.preprocessor.resumed(current)?;
            let state = State {
                preprocessor,
                known: snapshot.known.clone(),
                model: snapshot.model.clone(),
                segments: snapshot.segments.clone(),
            };
            Some(
                Unit { state, snapshots: self.snapshots[..=index].to_vec() }
                    .finish(includes, Purpose::Edit(focus)),
            )
        })
    }

    fn finish(mut self, includes: &dyn Includes, purpose: Purpose<'_>) -> Unit {
        loop {
            let State { preprocessor, known, model, segments } = &mut self.state;
            let stretch = preprocessor.next_stretch(includes);
            // Half of a file would only give errors that follow from the cut.
            let tokens = if preprocessor.aborted { Vec::new() } else { stretch.tokens };
            let (tree, syntax_faults) = syntax::parse(tokens, &preprocessor.dialect, known);
            let tree = Arc::new(tree);
            let findings = sema::check(&tree, model, &preprocessor.dialect, preprocessor.focus);
            let tree = (purpose != Purpose::Check).then_some(tree);
            segments.push(Arc::new(Segment {
                notes: stretch.notes,
                preprocessor_faults: stretch.faults,
                syntax_faults,
                findings,
                tree,
            }));
            if preprocessor.is_finished() || preprocessor.has_left_focus() {
                return self;
            }
            if let Purpose::Edit(_) = purpose {
                self.snapshots.push(Arc::new(self.state.clone()));
            }
        }
    }

    pub fn model(&self) -> &Model {
        &self.state.model
    }

    pub fn preprocessor(&self) -> &Preprocessor {
        &self.state.preprocessor
    }

    pub fn dialect(&self) -> &Dialect {
        &self.preprocessor().dialect
    }

    pub fn target(&self) -> &Arc<Target> {
        &self.dialect().target
    }

    pub fn language(&self) -> Language {
        self.target().language
    }

    pub fn file(&self, id: FileId) -> &Arc<LexedFile> {
        &self.preprocessor().files[id.index()].file
    }

    pub fn files(&self) -> impl Iterator<Item = &Arc<LexedFile>> {
        self.preprocessor().files.iter().map(|read| &read.file)
    }

    /// The file that the editor shows.
    pub fn focus(&self) -> FileId {
        self.preprocessor().focus.unwrap_or(FileId::ROOT)
    }

    pub fn text(&self, span: Span) -> &str {
        self.file(span.file).text.get(span.range()).unwrap_or("")
    }

    /// Counted from 1.
    pub fn line(&self, span: Span) -> u32 {
        self.file(span.file).line_of(span.start) + 1
    }

    /// The `#include` in `file` through which `span` was reached, or `span` itself if it is in that file.
    pub fn seen_from(&self, file: FileId, span: Span) -> Option<Span> {
        std::iter::successors(Some(span), |span| self.preprocessor().files[span.file.index()].included_at)
            .find(|span| span.file == file)
    }

    pub fn segments(&self) -> impl DoubleEndedIterator<Item = &Segment> + Clone {
        self.state.segments.iter().map(Arc::as_ref)
    }

    pub fn notes(&self) -> impl DoubleEndedIterator<Item = &Notes> + Clone {
        self.segments().map(|segment| &segment.notes)
    }

    pub fn occurrences(&self) -> impl Iterator<Item = &Occurrence> + Clone {
        self.segments().flat_map(|segment| &segment.findings.occurrences)
    }

    /// The branches of the file in focus that are not compiled.
    pub fn inactive(&self) -> impl Iterator<Item = Span> {
        // A guarded header is skipped whole when it is included again.
        let is_compiled = |span: &Span| {
            self.occurrences().any(|occurrence| span.contains(occurrence.site))
                || self.notes().flat_map(|notes| &notes.macros).any(|used| span.contains(used.name))
        };
        let is_read_once = self.preprocessor().files[self.focus().index()].entries <= 1;
        self.notes()
            .flat_map(|notes| &notes.inactive)
            .copied()
            .filter(move |span| is_read_once || !is_compiled(span))
    }

    pub fn is_inactive(&self, offset: u32) -> bool {
        self.inactive().any(|span| span.touches(self.focus(), offset))
    }

    /// What the parser saw. Empty unless the unit is an editor's.
    pub fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.segments()
            .filter_map(|segment| segment.tree.as_ref())
            .flat_map(|tree| &tree.tokens[..tree.tokens.len() - 1])
    }

    /// Whether all of the shader was seen, so that something's absence means anything.
    pub fn is_whole(&self) -> bool {
        let preprocessor = self.preprocessor();
        preprocessor.is_finished()
            && !preprocessor.aborted
            && !preprocessor.lacks_an_include()
            && !self.target().fragment
    }

    pub fn has_syntax_errors(&self) -> bool {
        self.segments().any(|segment| !segment.syntax_faults.is_empty())
    }
}
