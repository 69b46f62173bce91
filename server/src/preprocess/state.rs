//! What the preprocessor knows between two chunks. It is cheap to clone.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::opening::Opening;
use super::resume::Landmarks;
use super::{Flags, LexedFile, Macro, Macros, RawToken, ReadFile, ReadFiles};
use crate::dialect::{Dialect, Target};
use crate::source::{Doubts, FileId, Limit, Name, SourceFile, Span};

/// An `#if` whose `#endif` is still to come.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conditional {
    pub opened: Span,
    /// One of its branches so far was active.
    pub taken: bool,
    pub after_else: bool,
}

/// A file that is being read.
#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub id: FileId,
    pub file: Arc<LexedFile>,
    /// The index of the first token that is not yet read.
    pub next: usize,
    pub conditionals: Vec<Conditional>,
    /// What `#line` adds to `__LINE__`.
    pub line_shift: i64,
}

impl Frame {
    pub fn unread(&self) -> &[RawToken] {
        &self.file.tokens[self.next..]
    }
}

#[derive(Clone, Debug)]
pub struct Preprocessor {
    pub dialect: Dialect,
    pub files: ReadFiles,
    pub macros: Macros,
    /// The file whose names an editor asks about.
    pub focus: Option<FileId>,
    pub(super) focus_path: Option<Arc<Path>>,
    pub(super) stack: Vec<Frame>,
    pub(super) pushed_macros: Vec<(Name, Option<Arc<Macro>>)>,
    /// Given to every token from here on.
    pub(super) ambient: Flags,
    /// The next value of `__COUNTER__`.
    pub(super) counter: u32,
    pub(super) includes: usize,
    pub(super) missing_includes: usize,
    /// Tokens read or produced so far.
    pub(super) work: usize,
    pub(super) landmarks: Landmarks,
    /// `None` unless its headers may be shared with other shaders.
    pub opening: Option<Opening>,
    /// If given, the functions that have no token from these parts of the file in focus are left empty. The parts
    /// are in order.
    pub kept_bodies: Option<Arc<[Range<u32>]>>,
    /// A limit was passed, and nothing after it was read.
    pub aborted: bool,
}

impl Preprocessor {
    pub fn new(root: Arc<LexedFile>, target: Arc<Target>, focus: Option<&Path>) -> Preprocessor {
        let prologue = Arc::new(prologue_of(&target));
        let mut ambient = Flags::empty();
        ambient.set(Flags::ROW_MAJOR, target.stated.row_major);
        let mut state = Preprocessor {
            dialect: Dialect::new(target),
            files: ReadFiles::default(),
            macros: Macros::default(),
            focus: None,
            focus_path: focus.map(Arc::from),
            stack: Vec::new(),
            pushed_macros: Vec::new(),
            ambient,
            counter: 0,
            includes: 0,
            missing_includes: 0,
            work: 0,
            landmarks: Landmarks::default(),
            opening: None,
            kept_bodies: None,
            aborted: false,
        };
        for file in [root, prologue] {
            let id = state.register(file, None);
            state.enter(id);
        }
        state
    }

    pub(super) fn register(&mut self, file: Arc<LexedFile>, included_at: Option<Span>) -> FileId {
        if let Some(id) = self.id_of(&file.path) {
            return id;
        }
        let id = match self.opening {
            Some(_) => self.files.id_by_name(&file.path),
            None => self.files.next_id(),
        };
        if self.focus_path.as_deref() == Some(&file.path) {
            self.focus = Some(id);
        }
        self.files.add(ReadFile {
            id,
            file,
            included_at,
            entries: 0,
            has_ended_whole: false,
            once: false,
        });
        id
    }

    pub(super) fn enter(&mut self, id: FileId) {
        let read = &mut self.files[id];
        read.entries += 1;
        self.stack.push(Frame {
            id,
            file: read.file.as_compiled(),
            next: 0,
            conditionals: Vec::new(),
            line_shift: 0,
        });
    }

    /// Defines or undefines it. Returns what it was.
    pub(super) fn set_macro(
        &mut self,
        name: Name,
        definition: Option<Arc<Macro>>,
    ) -> Option<Arc<Macro>> {
        if let Some(opening) = &mut self.opening {
            opening.touched.push(name);
        }
        self.macros.set(name, definition)
    }

    pub fn id_of(&self, path: &Path) -> Option<FileId> {
        self.files.id_of(path)
    }

    /// The `#include` in `file` through which `span` was reached, or `span` itself if it is in that file.
    pub fn seen_from(&self, file: FileId, mut span: Span) -> Option<Span> {
        while span.file != file {
            span = self.files[span.file].included_at?;
        }
        Some(span)
    }

    pub fn drops_other_bodies(&self) -> bool {
        self.kept_bodies.is_some()
    }

    pub fn is_finished(&self) -> bool {
        self.stack.is_empty()
    }

    pub fn has_left_focus(&self) -> bool {
        self.focus
            .is_some_and(|focus| self.stack.iter().all(|frame| frame.id != focus))
    }

    pub(super) fn has_worked_too_much(&self) -> bool {
        self.work > Limit::Tokens.most()
    }

    /// The doubts that hold from here on.
    pub fn doubts(&self) -> Doubts {
        let mut doubts = self.dialect.doubts();
        doubts.set(Doubts::MISSING_INCLUDE, self.lacks_an_include());
        doubts
    }

    pub fn lacks_an_include(&self) -> bool {
        self.ambient.contains(Flags::AFTER_MISSING_INCLUDE)
    }

    /// For a missing include, or any other text that could not be read and may have declared anything.
    pub(super) fn note_unread_text(&mut self) {
        self.ambient |= Flags::AFTER_MISSING_INCLUDE;
    }
}

fn prologue_of(target: &Target) -> LexedFile {
    let mut text = target.prologue.text.clone();
    for path in &target.prologue.files {
        text += &format!("#include \"{}\"\n", path.display());
    }
    LexedFile::new(SourceFile::new("<flags>", text))
}
