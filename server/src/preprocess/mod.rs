//! Tokens, macros, conditionals and includes.
//!
//! The preprocessor works in stretches that end between declarations. Its state after a stretch is
//! cheap to clone, and a clone can resume in a later version of a file that starts the same way.

mod condition;
mod directives;
mod expand;
mod lexer;
mod number;
mod predefined;
#[cfg(test)]
mod tests;
mod token;

use std::path::Path;
use std::sync::Arc;

pub use directives::included_path;
pub use expand::Macro;
pub use lexer::{LexedFile, Unreadable};
pub use number::{Number, parse_number};
pub use predefined::predefined;
pub use token::{Flags, Kind, RawToken, Token, spell};

use crate::source::{FileId, Limit, Name, SharedMap, SharedVec, SourceFile, Span};
use crate::target::{Dialect, Target};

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

impl From<Malformed> for Fault {
    fn from(problem: Malformed) -> Fault {
        Fault::Malformed(problem)
    }
}

#[derive(Clone, Debug)]
pub enum Fault {
    Malformed(Malformed),
    ErrorDirective(String),
    WarningDirective(String),
    Redefined(Arc<Macro>),
    MissingInclude { path: String, nearest: Option<String> },
    UnreadableInclude { path: String, reason: String },
    AbsentEngineHeader(String),
    IncludeCase(FileId),
    UnknownExtension { name: Name, required: bool },
    Limit(Limit),
}

/// What one stretch of preprocessing gave.
#[derive(Debug, Default)]
pub struct Stretch {
    pub tokens: Vec<Token>,
    pub faults: Vec<(Span, Fault)>,
    pub notes: Notes,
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
    /// A limit was passed, and nothing after it was read.
    pub aborted: bool,
}

/// A stretch is at least this long, so that a snapshot is worth what it costs.
const SHORTEST_STRETCH: usize = 1_000;

impl Preprocessor {
    pub fn new(root: Arc<LexedFile>, target: Arc<Target>, focus: Option<&Path>) -> Preprocessor {
        let preludes: String =
            target.preludes.iter().map(|path| format!("#include \"{}\"\n", path.display())).collect();
        let preamble =
            Arc::new(LexedFile::new(SourceFile::new("<flags>", format!("{}{preludes}", target.preamble))));
        let mut state = Preprocessor {
            ambient: if target.row_major { Flags::ROW_MAJOR } else { Flags::empty() },
            dialect: Dialect { target, ..Dialect::default() },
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
        let id = FileId(self.files.push(ReadFile { file, included_at, entries: 0, once: false }) as u16);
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
        self.focus.is_some_and(|focus| self.stack.iter().all(|frame| frame.id != focus))
    }

    pub fn lacks_an_include(&self) -> bool {
        self.ambient.contains(Flags::AFTER_MISSING_INCLUDE)
    }

    /// This state on the current versions of its files, unless what it has read of them has changed.
    pub fn resumed(&self, current: &[Arc<LexedFile>]) -> Option<Preprocessor> {
        let mut changes = Vec::new();
        for (index, (read, now)) in self.files.iter().zip(current).enumerate() {
            if !Arc::ptr_eq(&read.file, now) {
                let depth = self.stack.iter().position(|frame| frame.id.index() == index)?;
                if read.entries > 1 || !starts_alike(&read.file, now, self.stack[depth].next) {
                    return None;
                }
                changes.push((index, depth, now));
            }
        }
        let mut state = self.clone();
        for (index, depth, now) in changes {
            state.files[index].file = now.clone();
            state.stack[depth].file = now.clone();
        }
        Some(state)
    }

    /// Preprocesses up to the next place where a snapshot can be taken.
    pub fn next_stretch(&mut self, includes: &dyn Includes) -> Stretch {
        let started = self.work;
        let mut run =
            Run { state: self, includes, out: Stretch::default(), expander: expand::Expander::default() };
        let mut boundary = Boundary::default();
        loop {
            if boundary.between_declarations && run.expander.is_idle() && run.should_pause(started, &boundary)
            {
                break;
            }
            let depth = run.state.stack.len();
            match run.step() {
                Step::Token(token) => {
                    if let Some(mut token) = run.expand(token) {
                        token.flags |= run.state.ambient;
                        boundary.pass(token.kind);
                        run.out.tokens.push(token);
                    }
                }
                Step::Directive => boundary.after_include = false,
                Step::EndOfFile => boundary.after_include = run.state.stack.len() < depth,
                Step::Done => break,
            }
        }
        run.out
    }
}

/// Whether both files have the same first `count` tokens, and a line break after them.
fn starts_alike(old: &LexedFile, new: &LexedFile, count: usize) -> bool {
    let Some(last) = count.checked_sub(1) else { return true };
    let end = old.tokens[last].end as usize;
    new.tokens.get(last) == old.tokens.get(last)
        && new.text.as_bytes().get(..end) == old.text.as_bytes().get(..end)
        && new.tokens.get(count).is_none_or(RawToken::starts_line)
}

/// Follows brackets, to know when the tokens so far are whole declarations.
struct Boundary {
    depth: usize,
    previous: Kind,
    in_function: bool,
    between_declarations: bool,
    /// The last `}` may be a struct's, with a name or `;` to come.
    may_continue: bool,
    after_include: bool,
}

impl Default for Boundary {
    fn default() -> Boundary {
        let previous = Kind::End;
        Boundary {
            depth: 0,
            previous,
            in_function: false,
            between_declarations: true,
            may_continue: false,
            after_include: false,
        }
    }
}

impl Boundary {
    fn pass(&mut self, kind: Kind) {
        match kind {
            Kind::OpenBrace | Kind::OpenParen | Kind::OpenBracket => {
                if self.depth == 0 {
                    self.in_function = self.previous == Kind::CloseParen;
                }
                self.depth += 1;
            }
            Kind::CloseBrace | Kind::CloseParen | Kind::CloseBracket => {
                self.depth = self.depth.saturating_sub(1)
            }
            _ => {}
        }
        self.between_declarations = self.depth == 0 && matches!(kind, Kind::Semicolon | Kind::CloseBrace);
        self.may_continue = kind == Kind::CloseBrace && !self.in_function;
        self.after_include = false;
        self.previous = kind;
    }
}

enum Step {
    Token(Token),
    Directive,
    EndOfFile,
    Done,
}

/// The preprocessor at work on one stretch.
struct Run<'a> {
    state: &'a mut Preprocessor,
    includes: &'a dyn Includes,
    out: Stretch,
    expander: expand::Expander,
}

impl Run<'_> {
    fn should_pause(&self, started: usize, boundary: &Boundary) -> bool {
        let done = self.state.work - started;
        let Some(frame) = self.state.stack.last().filter(|_| done >= SHORTEST_STRETCH) else { return false };
        let rest = &frame.file.tokens[frame.next..];
        if rest.first().is_some_and(|token| !token.starts_line()) {
            return false;
        }
        let before_include =
            matches!(rest, [hash, word, ..] if hash.kind == Kind::Hash && word.name == "include");
        if boundary.after_include && (frame.id == FileId::ROOT || self.state.has_left_focus()) {
            return true;
        }
        // Stretches grow with the shader, so that the snapshots' memory stays in proportion to it.
        match before_include || boundary.after_include {
            true => done >= started / 8,
            false => !boundary.may_continue && done >= (started / 4).max(8 * SHORTEST_STRETCH),
        }
    }

    fn fault(&mut self, span: Span, fault: impl Into<Fault>) {
        if !self.state.aborted {
            self.out.faults.push((span, fault.into()));
        }
    }

    fn abort(&mut self, span: Span, limit: Limit) {
        self.fault(span, Fault::Limit(limit));
        self.state.aborted = true;
        self.state.stack.clear();
        self.expander.clear();
    }

    /// Takes the next token from an expansion or from the file, or else carries out a directive.
    fn step(&mut self) -> Step {
        if let Some(token) = self.expander.next() {
            return Step::Token(token);
        }
        let Some(frame) = self.state.stack.last_mut() else { return Step::Done };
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
        let Some(frame) = self.state.stack.pop() else { return };
        let start = Span { file: frame.id, start: 0, end: 0 };
        match frame.file.unreadable {
            Some(Unreadable::TooLarge) => self.abort(start, Limit::FileBytes),
            Some(why @ Unreadable::OpenComment(at)) => {
                self.fault(Span { start: at, end: at + 2, ..start }, Malformed::Unreadable(why))
            }
            Some(why) => self.fault(start, Malformed::Unreadable(why)),
            None => frame.conditionals.iter().for_each(|open| self.fault(open.opened, Malformed::Unclosed)),
        }
        if frame.file.unreadable.is_some() {
            self.state.ambient |= Flags::AFTER_MISSING_INCLUDE;
        }
    }

    fn note_macro(&mut self, name: &Token, call: Span, definition: &Arc<Macro>) {
        let spelled = name.spelled();
        if Some(spelled.file) == self.state.focus && !name.flags.contains(Flags::FROM_MACRO) {
            self.out.notes.macros.push(MacroUse { name: spelled, call, definition: definition.clone() });
        }
    }
}
