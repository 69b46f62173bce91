//! Tokens, macros, conditionals and includes.

mod chunk;
mod condition;
mod directives;
mod expand;
mod lexer;
mod literals;
mod number;
mod predefined;
#[cfg(test)]
mod tests;
mod token;

use std::path::Path;
use std::sync::Arc;

pub use chunk::Landmark;
pub use directives::included_path;
pub use expand::Macro;
pub use lexer::{LexedFile, Unreadable};
pub use literals::Literals;
pub use number::{Number, parse_number};
pub use predefined::predefined;
pub use token::{Flags, Kind, RawToken, Token, spell};

use crate::dialect::{Dialect, Target};
use crate::source::{Doubts, FileId, Limit, Name, SharedMap, SharedVec, SourceFile, Span};

pub struct IncludeRequest<'a> {
    pub path: &'a str,
    pub angled: bool,
    /// The file with the directive, then the files that included it.
    pub includers: &'a [&'a Path],
}

pub enum Included {
    File {
        file: Arc<LexedFile>,
        wrong_case: bool,
    },
    Missing {
        nearest: Option<String>,
    },
    /// It comes with an engine or is generated, so its absence is no mistake.
    Expected,
    Unreadable(String),
    /// The workspace is still being searched.
    Pending,
}

pub trait Includes {
    fn include(&self, request: &IncludeRequest<'_>) -> Included;
}

#[derive(Clone, Debug)]
pub enum Malformed {
    UnknownDirective(Name),
    /// The directive lacks this.
    Expected(&'static str),
    Unmatched(Name),
    AfterElse(Name),
    Unclosed,
    BadCondition,
    DivisionByZero,
    UnclosedCall(Name),
    ArgumentCount {
        definition: Arc<Macro>,
        given: usize,
    },
    BadPaste(String),
    BadVersion,
    LateVersion,
    VersionBeforeVulkan,
    ReservedMacro(Name),
    IncludeNeedsExtension,
    Unreadable(Unreadable),
}

impl From<Malformed> for Failure {
    fn from(problem: Malformed) -> Failure {
        Failure::Malformed(problem)
    }
}

#[derive(Clone, Debug)]
pub enum Failure {
    Malformed(Malformed),
    ErrorDirective(String),
    WarningDirective(String),
    Redefined(Arc<Macro>),
    MissingInclude {
        path: String,
        nearest: Option<String>,
    },
    UnreadableInclude {
        path: String,
        reason: String,
    },
    AbsentEngineHeader(String),
    IncludeCase(FileId),
    UnknownExtension {
        name: Name,
        required: bool,
    },
    Limit(Limit),
}

/// What editor features and rules need to know of the directives.
#[derive(Debug, Default)]
pub struct Notes {
    /// The path in each directive, and the file that it names.
    pub includes: Vec<(Span, FileId)>,
    pub inactive: Vec<Span>,
    /// Definitions and uses of macros in the file in focus.
    pub macros: Vec<MacroUse>,
    pub extensions: Vec<(Span, Name)>,
    pub version: Option<Span>,
    /// The words of each `#pragma`.
    pub pragmas: Vec<(Span, Vec<Name>)>,
}

#[derive(Debug)]
pub struct MacroUse {
    pub name: Span,
    /// With its arguments. Empty where the macro is only defined or tested.
    pub call: Span,
    pub definition: Arc<Macro>,
}

#[derive(Clone, Copy, Debug)]
struct Conditional {
    opened: Span,
    taken: bool,
    after_else: bool,
}

#[derive(Clone, Debug)]
struct Frame {
    id: FileId,
    file: Arc<LexedFile>,
    next: usize,
    conditionals: Vec<Conditional>,
    /// What `#line` adds to `__LINE__`.
    line_shift: i64,
}

#[derive(Clone, Debug)]
pub struct ReadFile {
    pub file: Arc<LexedFile>,
    /// The path in the directive that first included it.
    pub included_at: Option<Span>,
    pub entries: u32,
    once: bool,
}

#[derive(Clone, Debug)]
pub struct Preprocessor {
    pub dialect: Dialect,
    pub files: SharedVec<ReadFile>,
    pub macros: SharedMap<Name, Arc<Macro>>,
    /// The file whose names an editor asks about.
    pub focus: Option<FileId>,
    focus_path: Option<Arc<Path>>,
    ids: SharedMap<Arc<Path>, FileId>,
    stack: Vec<Frame>,
    pushed_macros: Vec<(Name, Option<Arc<Macro>>)>,
    /// Given to every token from here on.
    ambient: Flags,
    counter: u32,
    includes: usize,
    missing_includes: usize,
    /// Tokens read or produced so far.
    work: usize,
    landmarks: chunk::Landmarks,
    /// A limit was passed, and nothing after it was read.
    pub aborted: bool,
}

impl Preprocessor {
    pub fn new(root: Arc<LexedFile>, target: Arc<Target>, focus: Option<&Path>) -> Preprocessor {
        let preludes: String = target
            .prologue
            .files
            .iter()
            .map(|path| format!("#include \"{}\"\n", path.display()))
            .collect();
        let preamble = Arc::new(LexedFile::new(SourceFile::new(
            "<flags>",
            format!("{}{preludes}", target.prologue.text),
        )));
        let mut state = Preprocessor {
            ambient: if target.stated.row_major {
                Flags::ROW_MAJOR
            } else {
                Flags::empty()
            },
            dialect: Dialect::new(target),
            files: SharedVec::default(),
            macros: SharedMap::default(),
            focus: None,
            focus_path: focus.map(Arc::from),
            ids: SharedMap::default(),
            stack: Vec::new(),
            pushed_macros: Vec::new(),
            counter: 0,
            includes: 0,
            missing_includes: 0,
            work: 0,
            landmarks: chunk::Landmarks::default(),
            aborted: false,
        };
        for file in [root, preamble] {
            let id = state.register(file, None);
            state.enter(id);
        }
        state
    }

    fn register(&mut self, file: Arc<LexedFile>, included_at: Option<Span>) -> FileId {
        let path: Arc<Path> = file.path.as_path().into();
        if let Some(&id) = self.ids.get(&path) {
            return id;
        }
        let id = FileId(self.files.push(ReadFile {
            file,
            included_at,
            entries: 0,
            once: false,
        }) as u16);
        if self.focus_path.as_ref() == Some(&path) {
            self.focus = Some(id);
        }
        self.ids.insert(path, id);
        id
    }

    fn enter(&mut self, id: FileId) {
        let read = &mut self.files[id.index()];
        read.entries += 1;
        self.stack.push(Frame {
            id,
            file: read.file.clone(),
            next: 0,
            conditionals: Vec::new(),
            line_shift: 0,
        });
    }

    pub fn id_of(&self, path: &Path) -> Option<FileId> {
        self.ids.get(&Arc::from(path)).copied()
    }

    pub fn is_finished(&self) -> bool {
        self.stack.is_empty()
    }

    pub fn has_left_focus(&self) -> bool {
        self.focus
            .is_some_and(|focus| self.stack.iter().all(|frame| frame.id != focus))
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
}

enum Step {
    Token(Token),
    Directive,
    EndOfFile,
    Done,
}

/// The preprocessor at work on one chunk.
struct Run<'a> {
    state: &'a mut Preprocessor,
    includes: &'a dyn Includes,
    out: chunk::TokenChunk,
    expander: expand::Expander,
    /// The text of the literals that `#`, `##` and builtin macros have made.
    made_text: String,
}

impl Run<'_> {
    fn fail(&mut self, span: Span, failure: impl Into<Failure>) {
        if !self.state.aborted {
            self.out.failures.push((span, failure.into()));
        }
    }

    fn abort(&mut self, span: Span, limit: Limit) {
        self.fail(span, Failure::Limit(limit));
        self.state.aborted = true;
        self.state.stack.clear();
        self.expander.clear();
    }

    /// Takes the next token from an expansion or from the file, or else carries out a directive.
    #[inline]
    fn step(&mut self) -> Step {
        if let Some(token) = self.expander.next() {
            return Step::Token(token);
        }
        let Some(frame) = self.state.stack.last_mut() else {
            return Step::Done;
        };
        let Some(raw) = frame.file.tokens.get(frame.next) else {
            self.leave_file();
            return Step::EndOfFile;
        };
        if raw.starts_directive() {
            self.directive();
            return Step::Directive;
        }
        frame.next += 1;
        self.state.work += 1;
        Step::Token(raw.in_file(frame.id))
    }

    fn leave_file(&mut self) {
        let Some(frame) = self.state.stack.pop() else {
            return;
        };
        let start = Span {
            file: frame.id,
            start: 0,
            end: 0,
        };
        match frame.file.unreadable {
            Some(Unreadable::Past(limit)) => self.abort(start, limit),
            Some(why @ Unreadable::OpenComment(at)) => self.fail(
                Span {
                    start: at,
                    end: at + 2,
                    ..start
                },
                Malformed::Unreadable(why),
            ),
            Some(why) => self.fail(start, Malformed::Unreadable(why)),
            None => frame
                .conditionals
                .iter()
                .for_each(|open| self.fail(open.opened, Malformed::Unclosed)),
        }
        if frame.file.unreadable.is_some() {
            self.state.ambient |= Flags::AFTER_MISSING_INCLUDE;
        }
    }

    fn note_macro(&mut self, name: &Token, call: Span, definition: &Arc<Macro>) {
        let spelled = name.spelled();
        if Some(spelled.file) == self.state.focus && !name.flags.contains(Flags::FROM_MACRO) {
            self.out.notes.macros.push(MacroUse {
                name: spelled,
                call,
                definition: definition.clone(),
            });
        }
    }
}
