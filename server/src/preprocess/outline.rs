//! Leaves out the bodies of other functions, where only some of one file's text is of interest.

use std::ops::Range;

use super::{Kind, Preprocessor, Token, TokenChunk};
use crate::source::Span;

impl Preprocessor {
    /// Where it stands, or where a macro has it from.
    pub fn is_in_kept_parts(&self, token: &Token) -> bool {
        let parts = self.kept_bodies.as_deref().unwrap_or_default();
        let is_in_parts = |span: Span| {
            let next = parts.partition_point(|part| part.end <= span.start);
            parts
                .get(next)
                .is_some_and(|part| part.contains(&span.start))
        };
        [token.span, token.spelled()]
            .into_iter()
            .any(|span| Some(span.file) == self.focus && is_in_parts(span))
    }

    /// For the chunk that it has just read. Returns whether any token was dropped.
    pub fn drop_other_bodies_from(&self, chunk: &mut TokenChunk) -> bool {
        if !self.drops_other_bodies() {
            return false;
        }
        let dropped = other_bodies(&chunk.tokens, |token| self.is_in_kept_parts(token));
        if dropped.is_empty() {
            return false;
        }

        let mut position = 0;
        let mut ahead = dropped.iter().peekable();
        chunk.tokens.retain(|_| {
            ahead.next_if(|body| body.end <= position);
            position += 1;
            ahead.peek().is_none_or(|body| position <= body.start)
        });
        true
    }
}

/// What stands between the braces of each function that has no token which is kept.
fn other_bodies(tokens: &[Token], is_kept: impl Fn(&Token) -> bool) -> Vec<Range<usize>> {
    let mut bodies: Vec<Range<usize>> = Vec::new();
    let mut next = 0;
    while let Some(token) = tokens.get(next) {
        let opens_body = token.kind == Kind::OpenBrace && ends_in_heading(&tokens[..next]);
        next += 1;
        if !opens_body {
            continue;
        }
        let Some(length) = length_of_block(&tokens[next..]) else {
            break;
        };
        let with_braces = &tokens[next - 1..=next + length];
        if length > 0 && !with_braces.iter().any(&is_kept) {
            bodies.push(next..next + length);
        }
        next += length;
    }
    bodies
}

/// As in `float4 f(float2 uv) : SV_Target`, and not in `cbuffer Scene : register(b0)`.
fn ends_in_heading(tokens: &[Token]) -> bool {
    let up_to_close = match tokens {
        [before @ .., colon, _] if colon.kind == Kind::Colon => before,
        _ => tokens,
    };
    if up_to_close
        .last()
        .is_none_or(|last| last.kind != Kind::CloseParen)
    {
        return false;
    }
    let mut depth = 0;
    let open = up_to_close.iter().rposition(|token| {
        depth +=
            i32::from(token.kind == Kind::CloseParen) - i32::from(token.kind == Kind::OpenParen);
        depth == 0 || token.kind == Kind::OpenBrace
    });
    let [.., result, name] = &tokens[..open.unwrap_or(0)] else {
        return false;
    };
    name.kind == Kind::Word && matches!(result.kind, Kind::Word | Kind::Greater)
}

/// Up to the `}` that closes it. `tokens` start after its `{`.
fn length_of_block(tokens: &[Token]) -> Option<usize> {
    let mut depth = 1;
    tokens.iter().position(|token| {
        depth +=
            i32::from(token.kind == Kind::OpenBrace) - i32::from(token.kind == Kind::CloseBrace);
        depth == 0
    })
}
