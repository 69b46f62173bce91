//! The syntax errors that no macro from an unseen header would mend.

use super::recovery::looks_like_macro;
use crate::preprocess::{Flags, Kind, Token};

/// `statement` ends with the token at which the parser failed.
pub(super) fn is_past_mending(statement: &[Token]) -> bool {
    let [before @ .., last, found] = statement else {
        return false;
    };
    // A template that we do not know reads as a comparison.
    let is_unclear = |token: &Token| {
        looks_like_macro(token)
            || token.kind == Kind::Less
            || token.flags.contains(Flags::FROM_MACRO)
    };
    if statement.iter().any(is_unclear) {
        return false;
    }
    let count = |kind: Kind| statement.iter().filter(|token| token.kind == kind).count();
    let has_open_parenthesis = count(Kind::OpenParen) > count(Kind::CloseParen);
    let has_value = before
        .iter()
        .chain([last])
        .any(|token| token.kind == Kind::Assign || token.is_word("return"));
    let lacks_semicolon =
        found.kind != Kind::OpenBrace && found.starts_line() && !has_open_parenthesis;
    has_value && (found.kind == Kind::Semicolon || lacks_semicolon)
}
