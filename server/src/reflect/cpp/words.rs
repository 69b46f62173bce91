//! A C++ file's tokens, as our own preprocessor gives them.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::dialect::{Compiler, Target};
use crate::preprocess::{Flags, Includes, Kind, LexedFile, Number, Preprocessor, parse_number};
use crate::source::{FileId, Name, Span};

/// C++17, which is what `__cplusplus` is then.
const STANDARD: &str = "201703";

#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub kind: Kind,
    pub name: Name,
    pub span: Span,
    pub integer: Option<i64>,
    pub is_from_macro: bool,
    /// A `#pragma pack` may be in force.
    pub is_packed: bool,
}

impl Word {
    /// Of a file and its includes, up to the end of `last`. With the id that this has in their spans, if it is read.
    pub fn read(
        root: Arc<LexedFile>,
        includes: &dyn Includes,
        last: &Path,
    ) -> (Vec<Word>, Option<FileId>) {
        let mut target = Target::default();
        // For HLSL, this compiler defines no macro of its own.
        target.stated.compiler = Some(Compiler::Glslang);
        target.define("__cplusplus", STANDARD);

        let mut preprocessor = Preprocessor::new(root, Arc::new(target), Some(last));
        let mut outline = Outline::default();
        let mut packing_files: FxHashSet<FileId> = FxHashSet::default();
        while !preprocessor.is_finished() && !preprocessor.has_left_focus() {
            let chunk = preprocessor.next_chunk(includes);
            let packs = chunk
                .notes
                .pragmas
                .iter()
                .filter(|(_, words)| words.first().is_some_and(|word| *word == "pack"));
            packing_files.extend(packs.map(|(span, _)| span.file));
            for token in &chunk.tokens {
                outline.push(Word {
                    kind: token.kind,
                    name: token.name,
                    span: token.span,
                    integer: (token.kind == Kind::Number)
                        .then(|| integer_of(&preprocessor.text_in(&chunk, token)))
                        .flatten(),
                    is_from_macro: token.flags.contains(Flags::FROM_MACRO),
                    is_packed: false,
                });
            }
        }

        let mut words = outline.words;
        let is_under_pragma = |span: Span| {
            packing_files
                .iter()
                .any(|&file| preprocessor.seen_from(file, span).is_some())
        };
        for word in words.iter_mut().filter(|word| word.kind == Kind::OpenBrace) {
            word.is_packed = is_under_pragma(word.span);
        }
        (words, preprocessor.focus)
    }

    pub(super) fn is(&self, word: &str) -> bool {
        self.name == word
    }
}

/// Collects words, and leaves the bodies of functions empty. They are most of a library's text.
#[derive(Default)]
struct Outline {
    words: Vec<Word>,
    /// The braces that are open in the body which is being passed over.
    depth_in_body: usize,
}

impl Outline {
    fn push(&mut self, word: Word) {
        if self.depth_in_body > 0 {
            self.depth_in_body += usize::from(word.kind == Kind::OpenBrace);
            self.depth_in_body -= usize::from(word.kind == Kind::CloseBrace);
        }
        if self.depth_in_body > 0 {
            return;
        }
        if word.kind == Kind::OpenBrace && self.ends_in_heading_of_function() {
            self.depth_in_body = 1;
        }
        self.words.push(word);
    }

    fn ends_in_heading_of_function(&self) -> bool {
        let ends = [Kind::Semicolon, Kind::OpenBrace, Kind::CloseBrace];
        let mut statements = self.words.rsplit(|word| ends.contains(&word.kind));
        let heading = statements.next().unwrap_or_default();
        is_function(heading) && !heading[0].is("namespace")
    }
}

/// It has a list of parameters before any initializer.
pub(super) fn is_function(mut heading: &[Word]) -> bool {
    while let [first, rest @ ..] = heading {
        match first.kind {
            Kind::OpenParen => return true,
            Kind::Assign | Kind::OpenBrace => return false,
            _ if first.is("operator") => return true,
            _ if first.is("alignas") || first.name.starts_with("__") => {
                heading = &rest[group_length(rest)..]
            }
            _ => heading = &heading[group_length(heading)..],
        }
    }
    false
}

fn integer_of(text: &str) -> Option<i64> {
    match parse_number(text)? {
        (Number::Integer(value), _) => value.try_into().ok(),
        (Number::Float(_), _) => None,
    }
}

/// How many words the bracket at the start takes, with all that is in it and its partner.
pub(super) fn group_length(words: &[Word]) -> usize {
    let mut depth = 0;
    for (position, word) in words.iter().enumerate() {
        match word.kind {
            Kind::OpenParen | Kind::OpenBrace | Kind::OpenBracket => depth += 1,
            Kind::CloseParen | Kind::CloseBrace | Kind::CloseBracket => depth -= 1,
            _ => {}
        }
        if depth <= 0 {
            return position + 1;
        }
    }
    words.len()
}

/// What is in the bracket at the start, and what follows it.
pub(super) fn split_group(words: &[Word]) -> (&[Word], &[Word]) {
    let (group, rest) = words.split_at(group_length(words));
    (
        group
            .get(1..group.len().saturating_sub(1))
            .unwrap_or_default(),
        rest,
    )
}

/// The position of the first of these kinds that stands in no bracket.
pub(super) fn find_outside(words: &[Word], kinds: &[Kind]) -> Option<usize> {
    let mut position = 0;
    while !kinds.contains(&words.get(position)?.kind) {
        position += group_length(&words[position..]);
    }
    Some(position)
}

pub(super) fn split_at_commas(mut words: &[Word]) -> Vec<&[Word]> {
    let mut parts = Vec::new();
    while let Some(comma) = find_outside(words, &[Kind::Comma]) {
        parts.push(&words[..comma]);
        words = &words[comma + 1..];
    }
    parts.push(words);
    parts
}
