//! Makes a unit, chunk by chunk.
//!
//! An editor's unit keeps snapshots between chunks. After an edit it resumes from the last snapshot
//! that the edit leaves valid, so an edit costs what lies below it.

use std::mem::take;
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, mpsc};

use super::chunk::Typed;
use super::places::Places;
use super::{Chunk, Unit};
use crate::dialect::Target;
use crate::preprocess::{FileSet, Includes, Landmark, LexedFile, Preprocessor, TokenChunk};
use crate::sema::{self, Model};
use crate::source::{FileId, Memo, Span, deep_thread, make_room_on_heap};
use crate::syntax::{self, KnownNames};
use crate::tables;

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
    /// For this file's own text in one more configuration, once. The functions of other files may be left empty.
    Branch {
        focus: &'a Path,
        /// If given, it is only for the mistakes in these parts. Other functions may be left empty, and no names are noted.
        parts: Option<&'a [Range<u32>]>,
        is_stale: &'a dyn Fn() -> bool,
    },
}

const TOKENS_FOR_ONE_THREAD: usize = 2_000;
const WHOLE_FILE: Range<u32> = 0..u32::MAX;

impl<'a> Purpose<'a> {
    fn focus(self) -> Option<&'a Path> {
        match self {
            Purpose::Check => None,
            Purpose::Query(focus) | Purpose::Edit { focus, .. } | Purpose::Branch { focus, .. } => {
                Some(focus)
            }
        }
    }

    pub(super) fn needs_all_bodies(self) -> bool {
        !matches!(self, Purpose::Branch { .. })
    }

    /// The file whose names `sema` notes.
    pub(super) fn named_file(self, state: &Preprocessor) -> Option<FileId> {
        state
            .focus
            .filter(|_| !matches!(self, Purpose::Branch { parts: Some(_), .. }))
    }

    fn is_stale(self) -> bool {
        match self {
            Purpose::Check | Purpose::Query(_) => false,
            Purpose::Edit { is_stale, .. } | Purpose::Branch { is_stale, .. } => is_stale(),
        }
    }
}

/// The first stage. It needs nothing of the second, so it can run ahead.
#[derive(Clone, Debug)]
pub(super) struct Reader {
    pub preprocessor: Preprocessor,
    pub known: KnownNames,
}

/// A chunk on its way from the first stage to the second.
struct Parsed {
    /// Its tokens have moved into `typed`.
    read: TokenChunk,
    typed: Typed,
    focus: Option<FileId>,
    landmark: Option<(Landmark, Reader)>,
    passed_a_limit: bool,
}

/// The second stage.
#[derive(Clone, Debug)]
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

    pub fn read(&mut self, includes: &dyn Includes, purpose: Purpose<'_>) -> Option<TokenChunk> {
        if self.is_done() || purpose.is_stale() {
            return None;
        }
        let mut read = self.preprocessor.next_chunk(includes);
        // Half of a file would only give errors that follow from the cut.
        if self.preprocessor.aborted {
            read.tokens = Vec::new();
        }
        Some(read)
    }

    /// It takes the tokens. The result has yet to be checked.
    pub fn parse(&mut self, read: &mut TokenChunk) -> Typed {
        let literals = self.preprocessor.literals_of(read);
        let dialect = self.preprocessor.dialect.clone();
        let files = &self.preprocessor.files;
        let indentation = |span: Span| files[span.file].file.indentation_at(span.start);
        let (mut tree, syntax_failures) = syntax::parse(
            take(&mut read.tokens),
            literals,
            &dialect,
            &mut self.known,
            &indentation,
        );
        tree.shrink_to_fit();
        Typed::unchecked(Arc::new(tree), syntax_failures, dialect)
    }

    fn next(&mut self, includes: &dyn Includes, purpose: Purpose<'_>) -> Option<Parsed> {
        let mut read = self.read(includes, purpose)?;
        self.preprocessor.drop_other_bodies_from(&mut read);
        let typed = self.parse(&mut read);
        let may_resume = matches!(purpose, Purpose::Edit { .. }) && !self.is_done();
        let landmark = read.landmark.filter(|_| may_resume);
        Some(Parsed {
            read,
            typed,
            focus: purpose.named_file(&self.preprocessor),
            landmark: landmark.map(|landmark| (landmark, self.clone())),
            passed_a_limit: self.preprocessor.aborted,
        })
    }

    fn first_few(&mut self, includes: &dyn Includes, purpose: Purpose<'_>) -> Vec<Parsed> {
        let mut chunks: Vec<Parsed> = Vec::new();
        let mut tokens = 0;
        while tokens < TOKENS_FOR_ONE_THREAD
            && let Some(parsed) = self.next(includes, purpose)
        {
            tokens += parsed.typed.tree.tokens.len();
            chunks.push(parsed);
        }
        chunks
    }

    fn starts_with_includes(&self) -> bool {
        let root = &self.preprocessor.files[FileId::ROOT].file;
        root.directives().any(|line| line[0].name == "include")
    }
}

impl Checked {
    /// The model has taken `typed` in.
    pub fn push(&mut self, read: TokenChunk, typed: Arc<Typed>, focus: Option<FileId>) {
        self.chunks.push(Arc::new(Chunk {
            notes: read.notes,
            preprocessor_failures: read.failures,
            typed,
            variables: self.model.variables.len(),
            focus,
            names: OnceLock::new(),
        }));
    }

    fn add(&mut self, parsed: Parsed, snapshots: &mut Vec<Snapshot>) {
        let mut typed = parsed.typed;
        typed.checked = sema::check(&typed.tree, &mut self.model, &typed.dialect, parsed.focus);
        self.push(parsed.read, Arc::new(typed), parsed.focus);
        let Some((landmark, reader)) = parsed.landmark else {
            return;
        };
        if landmark == Landmark::AboveEdit {
            snapshots.retain(|snapshot| snapshot.landmark != landmark);
        }
        let checked = Arc::new(self.clone());
        snapshots.push(Snapshot {
            landmark,
            reader,
            checked,
        });
    }
}

impl Unit {
    pub fn analyze(
        root: Arc<LexedFile>,
        target: Arc<Target>,
        includes: &dyn Includes,
        purpose: Purpose<'_>,
    ) -> Unit {
        let mut unit = Unit::unread(root, target, purpose);
        unit.finish(includes, purpose);
        unit
    }

    pub(super) fn unread(root: Arc<LexedFile>, target: Arc<Target>, purpose: Purpose<'_>) -> Unit {
        let mut preprocessor = Preprocessor::new(root, target, purpose.focus());
        if let Purpose::Branch { parts, .. } = purpose {
            preprocessor.kept_bodies = Some(parts.unwrap_or(&[WHOLE_FILE]).into());
        }
        Unit {
            reader: Reader {
                preprocessor,
                known: KnownNames::default(),
            },
            checked: Checked {
                model: Model::new(),
                chunks: Vec::new(),
            },
            snapshots: Vec::new(),
            places: Places::default(),
            doubts: OnceLock::new(),
            entry_points: Memo::default(),
        }
    }

    /// The unit for the `current` versions of its files, or `None` if no snapshot is of use.
    pub fn updated(
        &self,
        current: &FileSet,
        includes: &dyn Includes,
        purpose: Purpose<'_>,
    ) -> Option<Unit> {
        let holds = |snapshot: &Snapshot| snapshot.reader.preprocessor.holds_for(current);
        let last = self.snapshots.iter().rposition(holds)?;
        let mut snapshots = self.snapshots[..=last].to_vec();
        // All of them, or each would keep an old version of the text alive.
        for snapshot in &mut snapshots {
            snapshot.reader.preprocessor.switch_to(current);
        }
        let mut unit = Unit {
            reader: snapshots[last].reader.clone(),
            checked: Checked::clone(&snapshots[last].checked),
            snapshots,
            places: Places::default(),
            doubts: OnceLock::new(),
            entry_points: Memo::default(),
        };
        let is_changed =
            |&(id, before): &(FileId, &Arc<LexedFile>)| !Arc::ptr_eq(before, &current[id]);
        if let Some((id, before)) = self.files_with_ids().find(is_changed) {
            let edit = before.first_difference(&current[id]);
            unit.reader.preprocessor.approach(id, edit);
        }
        unit.finish(includes, purpose);
        Some(unit)
    }

    fn finish(&mut self, includes: &dyn Includes, purpose: Purpose<'_>) {
        let language = self.language();
        let Unit {
            reader,
            checked,
            snapshots,
            ..
        } = self;
        // Most edits leave little text, which is not worth a second thread. At the very start, though,
        // that thread can load the tables while the headers are read.
        let is_cold = !tables::are_loaded(language) && reader.starts_with_includes();
        let first = if is_cold {
            Vec::new()
        } else {
            reader.first_few(includes, purpose)
        };
        let is_long = !reader.is_done();
        let rest = std::iter::from_fn(|| reader.next(includes, purpose));
        let mut chunks = first.into_iter().chain(rest).fuse();
        if is_long {
            let is_once = matches!(purpose, Purpose::Check);
            let prepare = || {
                if is_once {
                    make_room_on_heap();
                }
                tables::load(language);
            };
            check_on_second_thread(&mut chunks, prepare, |parsed| {
                checked.add(parsed, snapshots)
            });
        }
        for parsed in chunks {
            checked.add(parsed, snapshots);
        }
    }
}

/// It leaves the chunks unread if no thread can be started.
fn check_on_second_thread(
    chunks: impl Iterator<Item = Parsed>,
    prepare: impl FnOnce() + Send,
    mut check: impl FnMut(Parsed) + Send,
) {
    // A refused shader gets only its refusal, which need not wait for the checker to catch up.
    let is_refused = &AtomicBool::new(false);
    let (sender, receiver) = mpsc::channel::<Parsed>();
    let check_all = move || {
        prepare();
        for parsed in receiver {
            if parsed.passed_a_limit || !is_refused.load(Ordering::Relaxed) {
                check(parsed);
            }
        }
    };
    std::thread::scope(move |scope| {
        if deep_thread().spawn_scoped(scope, check_all).is_err() {
            return;
        }
        for parsed in chunks {
            is_refused.store(parsed.passed_a_limit, Ordering::Relaxed);
            // Only a panic of the checker refuses a chunk, and the scope passes that on.
            if sender.send(parsed).is_err() {
                break;
            }
        }
    });
}
