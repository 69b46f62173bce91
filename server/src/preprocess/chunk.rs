//! The preprocessor works in chunks that end between declarations.

use super::boundary::{Boundary, may_start_a_chunk};
use super::pending::Pending;
use super::state::Frame;
use super::{Failure, Includes, Landmark, Notes, Preprocessor, RawToken, Run, Step, Stop, Token};
use crate::source::{Limit, Span};

/// In tokens. A chunk may end sooner at an include, since edits tend to lie just below one.
const SHORTEST_CHUNK: usize = 2_000;
const SHORTEST_AT_AN_INCLUDE: usize = 500;
/// An edit costs the whole chunk that it lies in.
const SHORTEST_IN_FOCUS: usize = 100;
/// It also costs a little for each chunk above it, so there they are at least this part of all so far.
const PARTS_IN_FOCUS: usize = 500;

/// Shorter ones are shared more often, and each costs a little.
const SHARED_CHUNK_BYTES: u32 = 3_072;

/// What one chunk of preprocessing gave.
#[derive(Debug, Default)]
pub struct TokenChunk {
    pub tokens: Vec<Token>,
    /// The text of the literals that `#`, `##` and builtin macros have made.
    pub(super) made_text: String,
    pub failures: Vec<(Span, Failure)>,
    pub notes: Notes,
    pub landmark: Option<Landmark>,
    pub stop: Option<Stop>,
}

impl Preprocessor {
    pub fn next_chunk(&mut self, includes: &dyn Includes) -> TokenChunk {
        let usual_tokens = match self.opening {
            Some(_) => SHARED_CHUNK_BYTES as usize / 2,
            None => 2 * SHORTEST_CHUNK,
        };

        let mut run = Run {
            state: self,
            includes,
            out: TokenChunk {
                tokens: Vec::with_capacity(usual_tokens),
                ..TokenChunk::default()
            },
            pending: Pending::default(),
            spare_tokens: Vec::new(),
        };
        let boundary = run.read_chunk();

        run.count_long_literals();
        TokenChunk {
            landmark: run.state.landmark(&boundary),
            ..run.out
        }
    }
}

impl Run<'_> {
    fn read_chunk(&mut self) -> Boundary {
        let work_at_start = self.state.work;
        let mut boundary = Boundary::default();
        while self.out.stop.is_none() && !self.should_pause(work_at_start, &boundary) {
            if self.state.has_worked_too_much()
                && let Some(last) = self.out.tokens.last()
            {
                self.abort(last.span, Limit::Tokens);
            }
            if self.pending.is_empty() && self.copy_plain_tokens(&mut boundary) > 0 {
                continue;
            }
            let depth = self.state.stack.len();
            match self.step() {
                Step::Token(token) => {
                    if let Some(mut token) = self.expand(token) {
                        token.flags |= self.state.ambient;
                        boundary.pass(token.kind);
                        self.out.tokens.push(token);
                    }
                }
                Step::Directive => {
                    boundary.after_include = false;
                    self.out.stop = self.stop_after_directive(depth);
                }
                Step::EndOfFile => {
                    boundary.after_include = true;
                    self.out.stop = self.stop_after_file(&boundary);
                }
                Step::Done => break,
            }
        }
        boundary
    }

    /// A short cut up to the next macro, directive or place to pause. Returns how many tokens it took.
    fn copy_plain_tokens(&mut self, boundary: &mut Boundary) -> usize {
        let state = &mut *self.state;
        let Some(frame) = state.stack.last_mut() else {
            return 0;
        };
        let unread = frame.unread();
        let mut count = 0;
        for raw in unread.iter().take(SHORTEST_CHUNK) {
            let may_expand = raw.may_be_builtin || state.macros.get(&raw.name).is_some();
            if may_expand || raw.starts_directive() {
                break;
            }
            count += 1;
            boundary.pass(raw.kind);
            if boundary.is_between_declarations() {
                break;
            }
        }
        self.out.tokens.extend(unread[..count].iter().map(|raw| {
            let mut token = raw.in_file(frame.id);
            token.flags |= state.ambient;
            token
        }));
        frame.next += count;
        state.work += count;
        count
    }

    #[inline]
    fn should_pause(&self, work_at_start: usize, boundary: &Boundary) -> bool {
        if !boundary.is_between_declarations() || !self.pending.is_empty() {
            return false;
        }
        let Some(frame) = self.state.stack.last() else {
            return false;
        };
        // A chunk has one dialect, and an extension does not reach the text above it.
        if is_at_directive(frame.unread(), "extension") {
            return !self.out.tokens.is_empty() && !boundary.may_continue();
        }
        if self.state.opening.is_some() {
            return !boundary.may_continue() && self.is_past_fixed_place(frame);
        }
        let done = self.state.work - work_at_start;
        let shortest_in_focus = SHORTEST_IN_FOCUS.max(work_at_start / PARTS_IN_FOCUS);
        if done >= shortest_in_focus && self.is_at_margin_of_focus(frame, boundary) {
            return true;
        }
        if done < SHORTEST_AT_AN_INCLUDE {
            return false;
        }
        let is_long_enough = done >= SHORTEST_CHUNK && !boundary.may_continue();
        match frame.unread() {
            [] if boundary.may_continue() => false,
            [next, ..] if !may_start_a_chunk(next) => false,
            unread if is_at_directive(unread, "include") => true,
            _ => boundary.after_include || is_long_enough,
        }
    }

    /// An indented line may belong to a function that lacks a brace, which the parser only mends if it sees all of it.
    fn is_at_margin_of_focus(&self, frame: &Frame, boundary: &Boundary) -> bool {
        let is_unindented = |last: &Token| {
            last.span.file != frame.id || frame.file.indentation_at(last.span.start) == 0
        };
        self.state.focus == Some(frame.id)
            && !boundary.may_continue()
            && frame.unread().first().is_some_and(may_start_a_chunk)
            && self.out.tokens.last().is_some_and(is_unindented)
    }

    /// Chunks that may be shared end at fixed places, so that a difference in one leaves the next as it is.
    fn is_past_fixed_place(&self, frame: &Frame) -> bool {
        let (Some(first), [next, ..]) = (self.out.tokens.first(), frame.unread()) else {
            return false;
        };
        let is_in_same_part = first.span.file == frame.id
            && first.span.start / SHARED_CHUNK_BYTES == next.start / SHARED_CHUNK_BYTES;
        may_start_a_chunk(next) && (!is_in_same_part || is_at_directive(frame.unread(), "include"))
    }
}

fn is_at_directive(unread: &[RawToken], name: &str) -> bool {
    matches!(unread, [hash, word, ..] if hash.starts_directive() && word.name == name)
}
