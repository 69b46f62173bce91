//! The preprocessor works in chunks that end between declarations. Its state after a chunk is
//! cheap to clone, and a clone can resume in a later version of a file that starts the same way.

use std::sync::Arc;

use super::{
    Failure, Includes, Kind, LexedFile, Literals, Notes, Preprocessor, RawToken, Run, Step, Token,
    expand,
};
use crate::source::{FileId, Limit, Span};

/// In tokens. A chunk may end sooner at an include, since edits tend to lie just below one.
const SHORTEST_CHUNK: usize = 2_000;
const SHORTEST_AT_AN_INCLUDE: usize = 500;

/// What one chunk of preprocessing gave.
#[derive(Debug, Default)]
pub struct TokenChunk {
    pub tokens: Vec<Token>,
    pub literals: Literals,
    pub failures: Vec<(Span, Failure)>,
    pub notes: Notes,
    pub landmark: Option<Landmark>,
}

/// Why the end of a chunk is worth a snapshot. Each costs memory in proportion to the model, so they are few.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landmark {
    /// The shader has grown by a good part since the last.
    Growth,
    /// It is the closest yet above the last edit, where the next edit is likely to be.
    AboveEdit,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Landmarks {
    work_at_last: usize,
    edit: Option<Approach>,
}

#[derive(Clone, Copy, Debug)]
struct Approach {
    file: FileId,
    offset: u32,
    /// In bytes, from the closest landmark so far.
    distance: u32,
}

impl Preprocessor {
    /// Whether all that this state has read is the same in the `current` versions of its files.
    pub fn holds_for(&self, current: &[Arc<LexedFile>]) -> bool {
        self.files
            .iter()
            .zip(current)
            .enumerate()
            .all(|(index, (read, now))| {
                let frame = || self.stack.iter().find(|frame| frame.id.index() == index);
                Arc::ptr_eq(&read.file, now)
                    || read.entries == 1
                        && frame().is_some_and(|frame| starts_alike(&read.file, now, frame.next))
            })
    }

    /// Goes on in the `current` versions of its files, for which it must hold.
    pub fn switch_to(&mut self, current: &[Arc<LexedFile>]) {
        for frame in &mut self.stack {
            let now = &current[frame.id.index()];
            if !Arc::ptr_eq(&frame.file, now) {
                (frame.file, self.files[frame.id.index()].file) = (now.clone(), now.clone());
            }
        }
    }

    /// Asks for landmarks ever closer above this place.
    pub fn approach(&mut self, file: FileId, offset: u32) {
        self.landmarks.edit = Some(Approach {
            file,
            offset,
            distance: u32::MAX,
        });
    }

    pub fn next_chunk(&mut self, includes: &dyn Includes) -> TokenChunk {
        let started = self.work;
        let out = TokenChunk {
            tokens: Vec::with_capacity(2 * SHORTEST_CHUNK),
            ..TokenChunk::default()
        };
        let mut run = Run {
            state: self,
            includes,
            out,
            expander: expand::Expander::default(),
            made_text: String::new(),
        };
        let mut boundary = Boundary::default();
        while !(boundary.is_between_declarations()
            && run.expander.is_idle()
            && run.state.should_pause(started, &boundary))
        {
            if let Some(last) = run
                .out
                .tokens
                .last()
                .filter(|_| run.state.work > Limit::Tokens.most())
            {
                run.abort(last.span, Limit::Tokens);
            }
            if run.expander.is_idle()
                && run
                    .state
                    .copy_plain_tokens(&mut boundary, &mut run.out.tokens)
            {
                continue;
            }
            let depth = run.state.stack.len();
            match run.step() {
                Step::Token(token) => {
                    if let Some(mut token) = run.expand(token) {
                        token.flags |= run.state.ambient;
                        boundary.pass(token.kind);
                        boundary.after_include = false;
                        run.out.tokens.push(token);
                    }
                }
                Step::Directive => boundary.after_include = false,
                Step::EndOfFile => boundary.after_include = run.state.stack.len() < depth,
                Step::Done => break,
            }
        }
        TokenChunk {
            literals: run.collect_literals(),
            landmark: run.state.landmark(&boundary),
            ..run.out
        }
    }

    /// A short cut up to the next macro, directive or place to pause. Returns whether it took any token.
    fn copy_plain_tokens(&mut self, boundary: &mut Boundary, out: &mut Vec<Token>) -> bool {
        let Some(frame) = self.stack.last_mut() else {
            return false;
        };
        let rest = &frame.file.tokens[frame.next..];
        let mut copied = 0;
        for raw in rest.iter().take(SHORTEST_CHUNK) {
            match raw.kind {
                Kind::Word
                    if self.macros.get(&raw.name).is_some() || expand::may_be_builtin(raw.name) =>
                {
                    break;
                }
                Kind::Hash if raw.starts_line() => break,
                _ => copied += 1,
            }
            if boundary.pass(raw.kind) {
                break;
            }
        }
        let (file, ambient) = (frame.id, self.ambient);
        out.extend(rest[..copied].iter().map(|raw| {
            RawToken {
                flags: raw.flags | ambient,
                ..*raw
            }
            .in_file(file)
        }));
        frame.next += copied;
        self.work += copied;
        boundary.after_include &= copied == 0;
        copied > 0
    }

    fn should_pause(&self, started: usize, boundary: &Boundary) -> bool {
        let done = self.work - started;
        let Some(frame) = self.stack.last().filter(|_| done >= SHORTEST_AT_AN_INCLUDE) else {
            return false;
        };
        let rest = &frame.file.tokens[frame.next..];
        let before_include = || matches!(rest, [hash, word, ..] if hash.kind == Kind::Hash && word.name == "include");
        rest.first()
            .map_or(!boundary.may_continue(), may_start_a_chunk)
            && (boundary.after_include
                || before_include()
                || !boundary.may_continue() && done >= SHORTEST_CHUNK)
    }

    fn landmark(&mut self, boundary: &Boundary) -> Option<Landmark> {
        let (frame, landmarks) = (self.stack.last()?, &mut self.landmarks);
        let share = if boundary.after_include && frame.id == FileId::ROOT {
            64
        } else {
            4
        };
        if self.work - landmarks.work_at_last >= self.work / share {
            landmarks.work_at_last = self.work;
            return Some(Landmark::Growth);
        }
        let edit = landmarks
            .edit
            .as_mut()
            .filter(|edit| edit.file == frame.id)?;
        let read = frame
            .next
            .checked_sub(1)
            .map_or(0, |last| frame.file.tokens[last].end);
        edit.distance = edit
            .offset
            .checked_sub(read)
            .filter(|&distance| distance <= edit.distance / 2)?;
        Some(Landmark::AboveEdit)
    }
}

/// A `;` or `,` may end a list in braces that an included file held.
fn may_start_a_chunk(token: &RawToken) -> bool {
    token.starts_line() && !matches!(token.kind, Kind::Semicolon | Kind::Comma)
}

/// Whether both files have the same first `count` tokens, and a chunk may start after them.
fn starts_alike(old: &LexedFile, new: &LexedFile, count: usize) -> bool {
    let Some(last) = count.checked_sub(1) else {
        return true;
    };
    // A macro's literals are read from the file, so none of them may have moved.
    let end = if old.is_in_order {
        old.tokens[last].end as usize
    } else {
        old.text.len()
    };
    new.tokens.get(last) == old.tokens.get(last)
        && new.text.as_bytes().get(..end) == old.text.as_bytes().get(..end)
        && new.tokens.get(count).is_none_or(may_start_a_chunk)
}

/// Follows brackets, to know when the tokens so far are whole declarations.
#[derive(Default)]
struct Boundary {
    depth: usize,
    previous: Option<Kind>,
    in_function: bool,
    after_include: bool,
}

impl Boundary {
    /// Returns whether a declaration ends with this token.
    #[inline]
    fn pass(&mut self, kind: Kind) -> bool {
        match kind {
            Kind::OpenBrace | Kind::OpenParen | Kind::OpenBracket => {
                if self.depth == 0 {
                    self.in_function = self.previous == Some(Kind::CloseParen);
                }
                self.depth += 1;
            }
            Kind::CloseBrace | Kind::CloseParen | Kind::CloseBracket => {
                self.depth = self.depth.saturating_sub(1)
            }
            _ => {}
        }
        self.previous = Some(kind);
        self.is_between_declarations()
    }

    fn is_between_declarations(&self) -> bool {
        self.depth == 0
            && matches!(
                self.previous,
                None | Some(Kind::Semicolon | Kind::CloseBrace)
            )
    }

    /// The last `}` may be a struct's, with a name or `;` to come.
    fn may_continue(&self) -> bool {
        self.previous == Some(Kind::CloseBrace) && !self.in_function
    }
}
