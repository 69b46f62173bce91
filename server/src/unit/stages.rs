//! Makes a unit, chunk by chunk.
//!
//! An editor's unit keeps snapshots between chunks. After an edit it resumes from the last snapshot
//! that the edit leaves valid, so an edit costs what lies below it.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use super::Unit;
use super::places::Places;
use crate::dialect::{Dialect, Target};
use crate::preprocess::{self, Includes, Landmark, LexedFile, Notes, Preprocessor, Token};
use crate::sema::{self, Findings, Model};
use crate::source::{FileId, Span, deep_thread, make_room_on_heap};
use crate::syntax::{self, KnownNames, TokenId, Tree};
use crate::tables;

static HAS_ANALYSED: AtomicBool = AtomicBool::new(false);

/// Why a shader is analysed.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// For diagnostics and reflection, once.
    Check,
    /// For the names in this file, once. It may be a header, and the analysis then ends after it.
    Query(&'a Path),
    /// The same, to be repeated after edits. It ends early, and is of no use, once `is_stale` says so.
    Edit {
        focus: &'a Path,
        is_stale: &'a dyn Fn() -> bool,
    },
}

/// What one chunk gave. It never changes.
#[derive(Debug)]
pub struct Chunk {
    pub notes: Notes,
    pub preprocessor_failures: Vec<(Span, preprocess::Failure)>,
    pub syntax_failures: Vec<(Span, syntax::Failure)>,
    pub findings: Findings,
    /// Kept only for an editor.
    pub(super) tree: Option<Arc<Tree>>,
}

/// The first stage. It needs nothing of the second, so it can run ahead.
#[derive(Clone, Debug)]
pub(super) struct Reader {
    pub preprocessor: Preprocessor,
    known: KnownNames,
}

/// A chunk on its way from the first stage to the second.
struct Parsed {
    chunk: Chunk,
    tree: Arc<Tree>,
    dialect: Dialect,
    focus: Option<FileId>,
    landmark: Option<(Landmark, Reader)>,
    passed_a_limit: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Checked {
    pub model: Model,
    pub chunks: Vec<Arc<Chunk>>,
}

#[derive(Clone, Debug)]
pub(super) struct Snapshot {
    landmark: Landmark,
    reader: Reader,
    checked: Arc<Checked>,
}

impl Reader {
    fn is_done(&self) -> bool {
        self.preprocessor.is_finished() || self.preprocessor.has_left_focus()
    }

    fn next(&mut self, includes: &dyn Includes, purpose: Purpose<'_>) -> Option<Parsed> {
        if self.is_done() || matches!(purpose, Purpose::Edit { is_stale, .. } if is_stale()) {
            return None;
        }
        let chunk = self.preprocessor.next_chunk(includes);
        // Half of a file would only give errors that follow from the cut.
        let tokens = if self.preprocessor.aborted {
            Vec::new()
        } else {
            chunk.tokens
        };
        let (mut tree, syntax_failures) = syntax::parse(
            tokens,
            chunk.literals,
            &self.preprocessor.dialect,
            &mut self.known,
        );
        let is_kept = !matches!(purpose, Purpose::Check);
        if is_kept {
            tree.shrink_to_fit();
        }
        let tree = Arc::new(tree);
        let resumes = matches!(purpose, Purpose::Edit { .. }) && !self.is_done();
        Some(Parsed {
            chunk: Chunk {
                notes: chunk.notes,
                preprocessor_failures: chunk.failures,
                syntax_failures,
                findings: Findings::default(),
                tree: is_kept.then(|| tree.clone()),
            },
            tree,
            dialect: self.preprocessor.dialect.clone(),
            focus: self.preprocessor.focus,
            passed_a_limit: self.preprocessor.aborted,
            landmark: chunk
                .landmark
                .filter(|_| resumes)
                .map(|landmark| (landmark, self.clone())),
        })
    }
}

impl Checked {
    fn add(&mut self, parsed: Parsed, snapshots: &mut Vec<Snapshot>) {
        let findings = sema::check(&parsed.tree, &mut self.model, &parsed.dialect, parsed.focus);
        self.chunks.push(Arc::new(Chunk {
            findings,
            ..parsed.chunk
        }));
        if let Some((landmark, reader)) = parsed.landmark {
            if landmark == Landmark::AboveEdit {
                snapshots.retain(|snapshot| snapshot.landmark != landmark);
            }
            snapshots.push(Snapshot {
                landmark,
                reader,
                checked: Arc::new(self.clone()),
            });
        }
    }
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
            Purpose::Query(focus) | Purpose::Edit { focus, .. } => Some(focus),
        };
        let reader = Reader {
            preprocessor: Preprocessor::new(root, target, focus),
            known: KnownNames::default(),
        };
        Unit {
            reader,
            checked: Checked::default(),
            snapshots: Vec::new(),
            places: Places::default(),
        }
        .finish(includes, purpose)
    }

    /// The unit for the `current` versions of its files, or `None` if no snapshot is of use.
    pub fn updated(
        &self,
        current: &[Arc<LexedFile>],
        includes: &dyn Includes,
        purpose: Purpose<'_>,
    ) -> Option<Unit> {
        let last = self
            .snapshots
            .iter()
            .rposition(|snapshot| snapshot.reader.preprocessor.holds_for(current))?;
        let mut snapshots = self.snapshots[..=last].to_vec();
        // All of them, or each would keep an old version of the text alive.
        snapshots
            .iter_mut()
            .for_each(|snapshot| snapshot.reader.preprocessor.switch_to(current));
        let (mut reader, checked) = (
            snapshots[last].reader.clone(),
            Checked::clone(&snapshots[last].checked),
        );
        let mut versions = self.files().zip(current).enumerate();
        if let Some((index, (before, now))) =
            versions.find(|(_, (before, now))| !Arc::ptr_eq(before, now))
        {
            reader
                .preprocessor
                .approach(FileId(index as u16), before.first_difference(now));
        }
        Some(
            Unit {
                reader,
                checked,
                snapshots,
                places: Places::default(),
            }
            .finish(includes, purpose),
        )
    }

    /// What the parser saw, each token with its text. Empty unless the unit is an editor's.
    pub fn tokens_with_text(&self) -> impl Iterator<Item = (&Token, &str)> {
        let trees = self.chunks().filter_map(|chunk| chunk.tree.as_deref());
        let texts = trees.flat_map(|tree| {
            (0..tree.tokens.len() as u32 - 1).map(|index| tree.text(TokenId(index)))
        });
        self.tokens().zip(texts)
    }

    fn finish(mut self, includes: &dyn Includes, purpose: Purpose<'_>) -> Unit {
        let Unit {
            reader,
            checked,
            snapshots,
            ..
        } = &mut self;
        let (language, root) = (
            reader.preprocessor.dialect.language(),
            &reader.preprocessor.files[FileId::ROOT.index()],
        );
        // Most edits leave one chunk, which is not worth a second thread. At the very start, though,
        // that thread can load the tables while the headers are read.
        let is_cold = !HAS_ANALYSED.swap(true, Ordering::Relaxed)
            && root.file.directives().any(|line| line[0].name == "include");
        let first = if is_cold {
            None
        } else {
            reader.next(includes, purpose)
        };
        let is_long = !reader.is_done();
        let mut chunks = first
            .into_iter()
            .chain(std::iter::from_fn(|| reader.next(includes, purpose)))
            .fuse();
        let mut check = |parsed: Parsed| checked.add(parsed, snapshots);
        if is_long {
            let is_once = matches!(purpose, Purpose::Check);
            let prepare = || {
                if is_once {
                    make_room_on_heap();
                }
                tables::load(language);
            };
            check_on_second_thread(&mut chunks, prepare, &mut check);
        }
        chunks.for_each(check);
        self
    }
}

/// It leaves the chunks unread if no thread can be started.
fn check_on_second_thread(
    chunks: impl Iterator<Item = Parsed>,
    prepare: impl FnOnce() + Send,
    check: impl FnMut(Parsed) + Send,
) {
    // The checker is the slower stage, so the trees that it is done with are freed here.
    let mut lent: Vec<Arc<Tree>> = Vec::new();
    // A refused shader gets only its refusal, which need not wait for the checker to catch up.
    let is_refused = AtomicBool::new(false);
    let is_needed = |parsed: &Parsed| parsed.passed_a_limit || !is_refused.load(Ordering::Relaxed);
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        let checker = deep_thread().spawn_scoped(scope, || {
            prepare();
            receiver.into_iter().filter(is_needed).for_each(check)
        });
        if checker.is_err() {
            return;
        }
        for parsed in chunks {
            is_refused.store(parsed.passed_a_limit, Ordering::Relaxed);
            lent.retain(|tree| Arc::strong_count(tree) > 1);
            lent.push(parsed.tree.clone());
            // Only a panic of the checker refuses a chunk, and the scope passes that on.
            if sender.send(parsed).is_err() {
                break;
            }
        }
    })
}
