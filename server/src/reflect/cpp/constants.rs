//! The integers that C++ sizes its arrays with.

use super::words::{Word, group_length, split_group};
use crate::preprocess::Kind;
use crate::source::Name;

/// A longer expression is taken as unknown.
const MOST_WORDS: usize = 64;

pub(super) fn evaluate(words: &[Word], value_of: &dyn Fn(Name) -> Option<i64>) -> Option<i64> {
    if words.len() > MOST_WORDS {
        return None;
    }
    if let Some(operator) = loosest_operator(words) {
        let left = evaluate(&words[..operator], value_of)?;
        let right = evaluate(&words[operator + 1..], value_of)?;
        return words[operator].kind.fold(left, right);
    }
    match words {
        [only] => only.integer.or_else(|| value_of(only.name)),
        [open, ..] if open.kind == Kind::OpenParen => match split_group(words) {
            (inside, []) => evaluate(inside, value_of),
            _ => None,
        },
        _ => None,
    }
}

/// Of several that bind alike, the last.
fn loosest_operator(words: &[Word]) -> Option<usize> {
    let mut loosest: Option<(u8, usize)> = None;
    let mut position = 0;
    while let Some(word) = words.get(position) {
        if let Some(precedence) = word.kind.precedence()
            && loosest.is_none_or(|(known, _)| precedence <= known)
        {
            loosest = Some((precedence, position));
        }
        position += group_length(&words[position..]);
    }
    loosest.map(|(_, position)| position)
}
