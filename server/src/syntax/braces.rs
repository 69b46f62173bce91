//! Where the braces do not pair up, the indentation tells which one lacks its partner.

use std::ops::Range;

use super::lookahead::LONGEST_LOOK;
use crate::preprocess::{Kind, Token};
use crate::source::Span;

/// Of the line that a span starts in.
pub type Indentation<'a> = &'a dyn Fn(Span) -> u32;

/// Each try goes through all braces.
const MOST_TRIES: usize = 32;
const MOST_LONERS: usize = 8;

/// The braces without a partner, by the index of their tokens.
#[derive(Default)]
pub(super) struct Loners {
    /// Each `{`, with the token before which its indented lines end.
    unclosed: Vec<(usize, usize)>,
    /// Each `}`, with the first token of the indented lines that it ends.
    unopened: Vec<(usize, usize)>,
}

#[derive(Clone, Copy)]
struct Brace {
    index: usize,
    opens: bool,
    /// That of the header of a `{`, and of the line that a `}` starts, if it starts one.
    indentation: Option<u32>,
    /// The contents of a namespace are often not indented.
    is_of_namespace: bool,
}

impl Loners {
    pub fn of(tokens: &[Token], indentation: Indentation<'_>) -> Loners {
        let count = |kind: Kind| tokens.iter().filter(|token| token.kind == kind).count();
        let opened = count(Kind::OpenBrace);
        let closed = count(Kind::CloseBrace);
        let mut loners = Loners::default();
        if opened == closed {
            return loners;
        }
        let mut layout = Layout {
            tokens,
            indentation,
            braces: braces_of(tokens, indentation),
        };
        for _ in 0..opened.abs_diff(closed).min(MOST_LONERS) {
            let suspects = if opened > closed {
                layout.maybe_unclosed()
            } else {
                layout.maybe_unopened()
            };
            let Some(position) = suspects
                .into_iter()
                .min_by_key(|&position| layout.misfits_without(position))
            else {
                break;
            };
            let brace = layout.braces.remove(position);
            if brace.opens {
                loners
                    .unclosed
                    .push((brace.index, layout.end_of_indented(brace)));
            } else {
                loners
                    .unopened
                    .push((brace.index, layout.start_of_indented(brace)));
            }
        }
        loners
    }

    /// Where the `}` is missing, if it is for this `{`.
    pub fn missing_close(&self, open: usize) -> Option<usize> {
        let &(_, end) = self.unclosed.iter().find(|&&(index, _)| index == open)?;
        Some(end)
    }

    pub fn is_unopened(&self, close: usize) -> bool {
        self.unopened.iter().any(|&(index, _)| index == close)
    }

    pub fn lacks_open_at(&self, token: usize) -> bool {
        self.unopened.iter().any(|&(_, start)| start == token)
    }

    /// Takes the `}` whose `{` is missing after these tokens, which are a header, if there is one.
    pub fn claim_unopened(&mut self, header: Range<usize>) -> bool {
        let follows_header = |&(close, start): &(usize, usize)| {
            header.start < start && start <= header.end && header.end <= close
        };
        let claimed = self.unopened.iter().position(follows_header);
        claimed
            .map(|position| self.unopened.remove(position))
            .is_some()
    }
}

fn braces_of(tokens: &[Token], indentation: Indentation<'_>) -> Vec<Brace> {
    let mut braces = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let leading = match token.kind {
            Kind::OpenBrace => Some(start_of_header(&tokens[..=index])),
            Kind::CloseBrace => token.starts_line().then_some(token),
            _ => continue,
        };
        let mut before = tokens[..index].iter().rev().take(2);
        braces.push(Brace {
            index,
            opens: token.kind == Kind::OpenBrace,
            indentation: leading.map(|leading| indentation(leading.span)),
            is_of_namespace: before.any(|word| word.is_word("namespace")),
        });
    }
    braces
}

/// The first token of the last line that does not start inside parentheses.
fn start_of_header(tokens: &[Token]) -> &Token {
    let mut depth = 0;
    for token in tokens.iter().rev().take(LONGEST_LOOK) {
        depth +=
            i32::from(token.kind == Kind::CloseParen) - i32::from(token.kind == Kind::OpenParen);
        if token.starts_line() && depth <= 0 {
            return token;
        }
    }
    &tokens[tokens.len() - 1]
}

/// It may stand at the level of its `switch`.
fn is_label(token: &Token) -> bool {
    token.is_word("case") || token.is_word("default")
}

struct Layout<'a> {
    tokens: &'a [Token],
    indentation: Indentation<'a>,
    braces: Vec<Brace>,
}

impl Layout<'_> {
    /// The first token of the next line that is indented no further than the brace's statement.
    fn end_of_indented(&self, open: Brace) -> usize {
        let ends_it = |&index: &usize| {
            let token = &self.tokens[index];
            token.starts_line()
                && !is_label(token)
                && Some((self.indentation)(token.span)) <= open.indentation
        };
        let last = self.tokens.len() - 1;
        (open.index + 1..last).find(ends_it).unwrap_or(last)
    }

    fn start_of_indented(&self, close: Brace) -> usize {
        let mut start = close.index;
        for (index, token) in self.tokens[..close.index]
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, token)| token.starts_line())
        {
            if !is_label(token) && Some((self.indentation)(token.span)) <= close.indentation {
                break;
            }
            start = index;
        }
        start
    }

    /// For each brace, the position of its partner if they are paired as they come.
    fn partners(&self, left_out: Option<usize>) -> Vec<Option<usize>> {
        let mut partners = vec![None; self.braces.len()];
        let mut open: Vec<usize> = Vec::new();
        for (position, brace) in self.braces.iter().enumerate() {
            if Some(position) == left_out {
                continue;
            }
            if brace.opens {
                open.push(position);
            } else if let Some(partner) = open.pop() {
                partners[position] = Some(partner);
                partners[partner] = Some(position);
            }
        }
        partners
    }

    /// How many `}` would have no partner, or one that is indented otherwise.
    fn misfits_without(&self, left_out: usize) -> (usize, bool) {
        let partners = self.partners(Some(left_out));
        let is_misfit = |&(position, brace): &(usize, &Brace)| {
            let fits = |open: usize| {
                brace.indentation.is_none() || brace.indentation == self.braces[open].indentation
            };
            !brace.opens && position != left_out && !partners[position].is_some_and(fits)
        };
        (
            self.braces.iter().enumerate().filter(is_misfit).count(),
            self.braces[left_out].is_of_namespace,
        )
    }

    /// From the first `{` that is left over, those whose indented lines end before they are closed.
    fn maybe_unclosed(&self) -> Vec<usize> {
        let partners = self.partners(None);
        let is_left_over =
            |&position: &usize| self.braces[position].opens && partners[position].is_none();
        let first = (0..self.braces.len())
            .find(is_left_over)
            .unwrap_or(self.braces.len());
        let is_suspect = |&position: &usize| {
            let brace = self.braces[position];
            brace.opens
                && partners[position]
                    .is_none_or(|close| self.braces[close].index > self.end_of_indented(brace))
        };
        (first..self.braces.len())
            .filter(is_suspect)
            .take(MOST_TRIES)
            .collect()
    }

    /// Up to the first `}` that is left over, those that are indented further than their partners. The last comes first.
    fn maybe_unopened(&self) -> Vec<usize> {
        let partners = self.partners(None);
        let is_left_over =
            |&position: &usize| !self.braces[position].opens && partners[position].is_none();
        let Some(last) = (0..self.braces.len()).find(is_left_over) else {
            return Vec::new();
        };
        let is_suspect = |&position: &usize| {
            let brace = self.braces[position];
            !brace.opens
                && partners[position]
                    .is_none_or(|open| brace.indentation > self.braces[open].indentation)
        };
        (0..=last)
            .rev()
            .filter(is_suspect)
            .take(MOST_TRIES)
            .collect()
    }
}
