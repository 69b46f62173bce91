//! Finds the string literals of a host's language. It knows just enough of each to tell them from comments and code.

use std::ops::Range;

use super::HostLanguage;
use crate::preprocess::Excerpt;

/// Of templates in the holes of templates. What lies deeper ends the scan.
const MOST_DEPTH: usize = 32;

pub(super) struct Literal<'a> {
    /// With its escapes and holes.
    pub excerpt: Excerpt,
    /// The text before it and after it, without its quotes.
    pub before: &'a str,
    pub after: &'a str,
    /// What stands right before its quote, such as `f` or `glsl`, or the delimiter of a raw string.
    pub tag: &'a str,
    pub callee: Option<&'a str>,
    pub is_in_list: bool,
    /// It is the text of a `<script>`, whose attributes are its `tag`.
    pub is_script: bool,
}

pub(super) fn literals(
    text: &str,
    within: Range<usize>,
    language: HostLanguage,
) -> Vec<Literal<'_>> {
    let mut scanner = Scanner {
        text: &text[..within.end],
        at: within.start,
        language,
        brackets: Vec::new(),
        found: Vec::new(),
    };
    scanner.code(0);
    scanner.found
}

pub(super) fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

pub(super) fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_word_letter).len()..]
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    language: HostLanguage,
    /// The offsets of those that are open.
    brackets: Vec<usize>,
    found: Vec<Literal<'a>>,
}

/// How one literal is written.
struct Quoting {
    /// The length of its opening, from the first quote on.
    opening: usize,
    closing: String,
    has_escapes: bool,
    spans_lines: bool,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    fn skip_past(&mut self, end: &[u8]) {
        self.at += memchr::memmem::find(self.rest(), end)
            .map_or(self.rest().len(), |start| start + end.len());
    }

    /// In a hole, it stops after the brace that closes it.
    fn code(&mut self, depth: usize) {
        let outside = self.brackets.len();
        let is_python = self.language == HostLanguage::Python;
        loop {
            match self.rest() {
                [] => return,
                [b'#', ..] if is_python => self.skip_past(b"\n"),
                [b'/', b'/', ..] if !is_python => self.skip_past(b"\n"),
                [b'/', b'*', ..] if !is_python => self.skip_past(b"*/"),
                [b'/', ..] if self.starts_regular_expression() => self.regular_expression(),
                [b'"' | b'\'' | b'`', ..] => self.quoted(depth),
                [b'}', ..] if depth > 0 && self.brackets.len() <= outside => return self.at += 1,
                [byte, ..] => {
                    if b"([{".contains(byte) {
                        self.brackets.push(self.at);
                    } else if b")]}".contains(byte) {
                        self.brackets.pop();
                    }
                    self.at += 1;
                }
            }
        }
    }

    fn starts_regular_expression(&self) -> bool {
        let before = || self.text[..self.at].trim_end();
        self.language == HostLanguage::JavaScript
            && (before().ends_with(['(', ',', '=', ':', '[', '!', '&', '|', '?'])
                || before().ends_with("return"))
    }

    fn regular_expression(&mut self) {
        let mut is_in_set = false;
        self.at += 1;
        while let [byte, ..] = self.rest() {
            self.at += if *byte == b'\\' { 2 } else { 1 };
            match byte {
                b'[' | b']' => is_in_set = *byte == b'[',
                b'/' if !is_in_set => return,
                b'\n' => return,
                _ => {}
            }
        }
    }

    /// `None` for a quote that starts no string. It also gives the literal's tag.
    fn quoting(&self) -> Option<(Quoting, &'a str)> {
        let rest = &self.text[self.at..];
        let before = &self.text[..self.at];
        let prefix = last_word(before);
        let quote = &rest[..1];
        let plain = |closing: &str, spans_lines| Quoting {
            opening: closing.len(),
            closing: closing.into(),
            has_escapes: true,
            spans_lines,
        };
        let quoting = match (self.language, quote) {
            (HostLanguage::JavaScript, _) => plain(quote, quote == "`"),
            (_, "`") => return None,
            (HostLanguage::Python, _) => {
                let triple = quote.repeat(3);
                let usual = if rest.starts_with(&triple) {
                    plain(&triple, true)
                } else {
                    plain(quote, false)
                };
                Quoting {
                    has_escapes: !prefix.contains(['r', 'R']),
                    ..usual
                }
            }
            // A lifetime, or a separator of digits.
            (_, "'") if !rest[1..].starts_with('\\') && rest.chars().nth(2) != Some('\'') => {
                return None;
            }
            (HostLanguage::Cpp, "\"") if prefix.ends_with('R') => {
                let delimiter = &rest[1..rest.bytes().take(18).position(|byte| byte == b'(')?];
                let closing = format!("){delimiter}\"");
                return Some((
                    Quoting {
                        opening: delimiter.len() + 2,
                        closing,
                        has_escapes: false,
                        spans_lines: true,
                    },
                    delimiter,
                ));
            }
            (HostLanguage::Rust, "\"")
                if matches!(last_word(before.trim_end_matches('#')), "r" | "br" | "cr") =>
            {
                let closing = ["\"", &before[before.trim_end_matches('#').len()..]].concat();
                Quoting {
                    opening: 1,
                    closing,
                    has_escapes: false,
                    spans_lines: true,
                }
            }
            _ => plain(quote, self.language == HostLanguage::Rust),
        };
        Some((quoting, prefix))
    }

    fn quoted(&mut self, depth: usize) {
        let Some((quoting, tag)) = self.quoting() else {
            return self.at += 1;
        };
        let before = &self.text[..self.at];
        self.at += quoting.opening;
        let Some(excerpt) = self.contents(&quoting, depth) else {
            return;
        };
        let after = &self.text[self.at..];
        if depth == 0 && !self.continue_last(&excerpt, before, after) {
            let mut open = self
                .brackets
                .iter()
                .rev()
                .map(|&offset| (self.text.as_bytes()[offset], &self.text[..offset]));
            let is_in_list = open
                .clone()
                .next()
                .is_some_and(|(bracket, _)| bracket == b'[');
            let callee = open
                .by_ref()
                .take(MOST_DEPTH)
                .find(|&(bracket, _)| bracket == b'(')
                .map(|(_, above)| last_word(above.trim_end()));
            self.found.push(Literal {
                excerpt,
                before,
                after,
                tag,
                callee,
                is_in_list,
                is_script: false,
            });
        }
    }

    /// `None` if it is not closed.
    fn contents(&mut self, quoting: &Quoting, depth: usize) -> Option<Excerpt> {
        let mut excerpt = Excerpt {
            range: self.at..self.at,
            ..Excerpt::default()
        };
        while !self.rest().starts_with(quoting.closing.as_bytes()) {
            let start = self.at;
            match self.rest() {
                [] => return None,
                [b'\n', ..] if !quoting.spans_lines => return None,
                [b'\\', _, ..] if quoting.has_escapes => {
                    let (length, meaning) = super::escapes::at_start_of(&self.text[start..]);
                    self.at += length;
                    excerpt.escapes.push((start..self.at, meaning));
                }
                [b'\\', b'"' | b'\'' | b'\\', ..] if self.language == HostLanguage::Python => {
                    self.at += 2
                }
                [b'$', b'{', ..] if quoting.closing == "`" => {
                    self.at = if depth < MOST_DEPTH {
                        self.at + 2
                    } else {
                        self.text.len()
                    };
                    self.code(depth + 1);
                    excerpt.holes.push(start..self.at.min(self.text.len()));
                }
                _ => self.at += 1,
            }
        }
        excerpt.range.end = self.at;
        self.at += quoting.closing.len();
        Some(excerpt)
    }

    /// In C++ and Python, literals that follow one another are one string.
    fn continue_last(&mut self, next: &Excerpt, before: &str, after: &'a str) -> bool {
        let joins = matches!(self.language, HostLanguage::Cpp | HostLanguage::Python);
        let Some(last) = self.found.last_mut().filter(|_| joins) else {
            return false;
        };
        let gap = &before[self.text.len() - last.after.len()..];
        let is_idle = |line: &str| {
            line.trim().trim_end_matches(['R', '\\']).is_empty()
                || line.trim_start().starts_with("//")
        };
        let is_new_statement =
            self.language == HostLanguage::Python && self.brackets.is_empty() && gap.contains('\n');
        if is_new_statement || !gap.lines().all(is_idle) {
            return false;
        }
        let whole = &mut last.excerpt;
        whole
            .escapes
            .push((whole.range.end..next.range.start, b' '));
        whole.escapes.extend_from_slice(&next.escapes);
        whole.range.end = next.range.end;
        last.after = after;
        true
    }
}
