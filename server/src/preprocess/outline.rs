//! Leaves out the bodies of other files' functions, where only one file's text is of interest.

use super::{Kind, Token};
use crate::source::FileId;

/// Empties each function's body that has no token of `kept`.
pub(super) fn drop_other_bodies(tokens: &mut Vec<Token>, kept: Option<FileId>) {
    let is_kept = |token: &Token| {
        [token.span.file, token.spelled().file]
            .map(Some)
            .contains(&kept)
    };
    let mut outline: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut rest: &[Token] = tokens;
    while let Some((&token, after)) = rest.split_first() {
        rest = after;
        let opens_body = token.kind == Kind::OpenBrace && ends_in_heading(&outline);
        outline.push(token);
        if !opens_body {
            continue;
        }
        let length = length_of_block(rest);
        let body = &rest[..length.unwrap_or(rest.len())];
        if length.is_none() || is_kept(&token) || body.iter().any(is_kept) {
            outline.extend_from_slice(body);
        }
        rest = &rest[body.len()..];
    }
    *tokens = outline;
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
