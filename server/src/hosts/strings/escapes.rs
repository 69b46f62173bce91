//! What a string's text stands for: its escapes, and the placeholders that the host fills in later.

use std::ops::Range;

use super::scan::is_word_letter;
use crate::preprocess::Excerpt;

/// A longer placeholder is taken for code.
const LONGEST_PLACEHOLDER: usize = 120;

/// The length of the escape with which the text starts, and the byte that it is read as.
pub(super) fn at_start_of(text: &str) -> (usize, u8) {
    match text.as_bytes()[1..] {
        [b'\r', b'\n', ..] => (3, b' '),
        [b'n', ..] => (2, b'\n'),
        [b'0', ..] | [b'r' | b't' | b'\n' | b'\r', ..] => (2, b' '),
        [byte, ..] if byte.is_ascii_punctuation() => (2, byte),
        _ => (1, b' '),
    }
}

/// Those of `format` and f-strings if `is_format`, and those of `%` and of template engines in any string.
pub(super) fn add_placeholders(text: &str, excerpt: &mut Excerpt, is_format: bool) {
    let Range { start: mut at, end } = excerpt.range;
    let mut taken: Vec<Range<usize>> = excerpt
        .escapes
        .iter()
        .map(|(range, _)| range.clone())
        .chain(excerpt.holes.clone())
        .collect();
    taken.sort_by_key(|range| std::cmp::Reverse(range.start));
    while at < end {
        if let Some(range) = taken.pop_if(|range| range.start <= at) {
            at = range.end;
            continue;
        }
        let rest = &text.as_bytes()[at..taken.last().map_or(end, |next| next.start)];
        if let [sign @ (b'{' | b'}' | b'%'), again, ..] = rest
            && sign == again
            && (is_format || *sign == b'%')
        {
            excerpt.escapes.push((at..at + 2, *sign));
            at += 2;
        } else if let Some(length) = placeholder_length(rest, is_format) {
            excerpt.holes.push(at..at + length);
            at += length;
        } else {
            at += 1;
        }
    }
    excerpt.holes.sort_by_key(|hole| hole.start);
}

fn placeholder_length(rest: &[u8], is_format: bool) -> Option<usize> {
    let rest = &rest[..rest.len().min(LONGEST_PLACEHOLDER)];
    let up_to = |end: &[u8]| Some(memchr::memmem::find(rest, end)? + end.len());
    let is_in_word = |byte: &&u8| byte.is_ascii() && is_word_letter(char::from(**byte));
    let word_after = |start: usize| rest[start..].iter().take_while(is_in_word).count();
    match rest {
        [b'{', ..] if is_format => up_to(b"}"),
        [b'$', b'{', ..] => up_to(b"}"),
        [b'{', b'%', ..] => up_to(b"%}"),
        [b'{', b'{', ..] => {
            up_to(b"}}").filter(|&length| !rest[..length].iter().any(|byte| b",;".contains(byte)))
        }
        [b'<', b'%', ..] => up_to(b"%>"),
        [b'%', b'(', ..]
            if rest.get(2 + word_after(2)) == Some(&b')')
                && rest
                    .get(3 + word_after(2))
                    .is_some_and(u8::is_ascii_lowercase) =>
        {
            Some(4 + word_after(2))
        }
        [mark @ (b'%' | b'@'), ..]
            if word_after(1) > 1 && rest.get(1 + word_after(1)) == Some(mark) =>
        {
            Some(2 + word_after(1))
        }
        [b'$' | b'@', ..] => Some(1 + word_after(1)),
        [b'%', after @ ..] => {
            let width = after
                .iter()
                .take_while(|byte| byte.is_ascii_digit() || **byte == b'.')
                .count();
            let is_conversion = after
                .get(width)
                .is_some_and(|letter| b"sdifg".contains(letter))
                && word_after(1 + width) <= 2;
            is_conversion.then_some(2 + width)
        }
        _ => None,
    }
}
