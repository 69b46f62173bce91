//! A file with its tokens.

use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::lexer::Lexer;
use super::{Arms, Excerpt, Flags, Kind, RawToken, lines};
use crate::source::{Limit, Memo, Name, SourceFile};
use crate::tables::directives::DirectiveKind;

/// In tokens.
const ROOM_FOR_AN_EDIT: usize = 256;

/// Why a file has no tokens, or fewer than it seems to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Past(Limit),
    Binary,
    OpenComment(u32),
}

/// One version of a file, lexed once and shared by every analysis that reads it.
#[derive(Debug)]
pub struct LexedFile {
    source: SourceFile,
    pub tokens: Vec<RawToken>,
    pub comments: Vec<Range<u32>>,
    /// The index of each `#` that starts a line.
    directives: Vec<u32>,
    pub unreadable: Option<Unreadable>,
    /// Its tokens in the order in which they are compiled, if that is not the order of the text.
    pub(super) reordered: Option<Arc<LexedFile>>,
    /// It is in another language, and only the shaders in its strings have tokens.
    pub is_of_host: bool,
    /// Each with whether code uses it.
    words: OnceLock<FxHashMap<Name, bool>>,
    arms: OnceLock<Arms>,
    /// For `project`.
    pub evidence: Memo,
}

impl Deref for LexedFile {
    type Target = SourceFile;

    fn deref(&self) -> &SourceFile {
        &self.source
    }
}

impl LexedFile {
    pub fn new(source: SourceFile) -> LexedFile {
        let whole = 0..source.text.len();
        LexedFile::of_parts(source, &[whole])
    }

    /// Lexes only these parts of the text, which are compiled in this order: a program of a ShaderLab file.
    pub fn of_parts(source: SourceFile, parts: &[Range<usize>]) -> LexedFile {
        if parts.is_sorted_by_key(|part| part.start) {
            return LexedFile::in_order_of(source, parts);
        }
        let reordered = LexedFile::in_order_of(source.with_text(source.text.as_str()), parts);
        let mut sorted = parts.to_vec();
        sorted.sort_by_key(|part| part.start);
        LexedFile {
            reordered: Some(Arc::new(reordered)),
            ..LexedFile::in_order_of(source, &sorted)
        }
    }

    fn in_order_of(source: SourceFile, parts: &[Range<usize>]) -> LexedFile {
        if let Some(why) = reason_to_refuse(&source.text) {
            return LexedFile::refused(source, why);
        }
        let mut lexer = Lexer::default();
        for part in parts {
            lexer.run(&source.text[..part.end], part.start, Flags::LINE_START);
        }
        LexedFile::from_lexer(source, lexer)
    }

    pub fn of_excerpts<'a>(
        source: SourceFile,
        excerpts: impl IntoIterator<Item = &'a Excerpt>,
    ) -> LexedFile {
        let mut lexer = Lexer::default();
        for excerpt in excerpts {
            lexer.run_excerpt(&source.text, excerpt);
        }
        LexedFile {
            is_of_host: true,
            ..LexedFile::from_lexer(source, lexer)
        }
    }

    /// As the preprocessor goes through it.
    pub(super) fn as_compiled(self: &Arc<LexedFile>) -> Arc<LexedFile> {
        self.reordered.as_ref().unwrap_or(self).clone()
    }

    /// Another version of this whole file. The tokens above the first changed line are copied.
    pub fn edited(&self, source: SourceFile) -> LexedFile {
        let kept = self.tokens_safe_from(self.first_difference(&source));
        if kept == 0 {
            return LexedFile::new(source);
        }
        if let Some(why) = reason_to_refuse(&source.text) {
            return LexedFile::refused(source, why);
        }
        let start = self.tokens[kept - 1].end;
        let comments = self.comments.partition_point(|range| range.start < start);
        let mut lexer = Lexer {
            tokens: Vec::with_capacity(self.tokens.len() + ROOM_FOR_AN_EDIT),
            comments: self.comments[..comments].to_vec(),
            directives: self.directives[..self.directives_before(kept)].to_vec(),
            unreadable: None,
        };
        lexer.tokens.extend(&self.tokens[..kept]);
        lexer.run(&source.text, start as usize, Flags::empty());
        // Its indentation is compared with a line that was not read again.
        if let Some(first) = lexer.tokens.get_mut(kept) {
            first.flags = self.tokens[kept].flags;
        }
        LexedFile::from_lexer(source, lexer)
    }

    /// How many tokens an edit at this offset cannot change.
    fn tokens_safe_from(&self, edit: u32) -> usize {
        let above = &self.tokens[..self.tokens.partition_point(|token| token.end < edit)];
        // No token depends on what follows the start of the next line, unless a stray `\` becomes a splice.
        let is_fixed = |token: &RawToken| token.starts_line() && token.kind != Kind::Stray;
        above.iter().rposition(is_fixed).unwrap_or(0)
    }

    fn from_lexer(source: SourceFile, lexer: Lexer) -> LexedFile {
        if lexer.is_full() {
            return LexedFile::refused(source, Unreadable::Past(Limit::Tokens));
        }
        LexedFile {
            source,
            tokens: lexer.tokens,
            comments: lexer.comments,
            directives: lexer.directives,
            unreadable: lexer.unreadable,
            reordered: None,
            is_of_host: false,
            words: OnceLock::new(),
            arms: OnceLock::new(),
            evidence: Memo::default(),
        }
    }

    fn refused(source: SourceFile, why: Unreadable) -> LexedFile {
        LexedFile {
            unreadable: Some(why),
            ..LexedFile::from_lexer(source, Lexer::default())
        }
    }

    /// The index of the token under or just before a cursor. A word wins over the punctuation beside it.
    pub fn token_at(&self, offset: u32) -> Option<usize> {
        let first = self.tokens.partition_point(|token| token.end < offset);
        let touching =
            (first..self.tokens.len()).take_while(|&index| self.tokens[index].start <= offset);
        touching.max_by_key(|&index| self.tokens[index].kind.is_word_or_literal())
    }

    pub fn tokens_in(&self, range: Range<usize>) -> &[RawToken] {
        let first = self
            .tokens
            .partition_point(|token| (token.start as usize) < range.start);
        let count = self.tokens[first..].partition_point(|token| token.end as usize <= range.end);
        &self.tokens[first..first + count]
    }

    /// In any branch.
    pub fn has_word(&self, word: Name) -> bool {
        self.words().contains_key(&word)
    }

    /// And not only in a test, in an `#error`, or as the name that a directive defines.
    pub fn has_word_in_code(&self, word: Name) -> bool {
        self.words().get(&word) == Some(&true)
    }

    /// Whether a conditional tests it, in any branch.
    pub fn tests(&self, word: Name) -> bool {
        self.has_word(word)
            && self
                .arms()
                .iter()
                .any(|arm| arm.switches(self).any(|name| name == word))
    }

    fn words(&self) -> &FxHashMap<Name, bool> {
        self.words.get_or_init(|| {
            let mut words: FxHashMap<Name, bool> = FxHashMap::default();
            for line in lines(&self.tokens) {
                let code_start = code_start(line);
                for (position, token) in line.iter().enumerate() {
                    *words.entry(token.name).or_default() |= position >= code_start;
                }
            }
            words
        })
    }

    pub fn arms(&self) -> &Arms {
        self.arms.get_or_init(|| Arms::of(self))
    }

    /// As it stands in the file.
    pub fn text_of(&self, token: &RawToken) -> &str {
        &self.text[token.start as usize..token.end as usize]
    }

    /// The end of the logical line that holds this token, as an index.
    pub fn line_end(&self, index: usize) -> usize {
        let next = index + 1;
        match self.tokens[next..].iter().position(RawToken::starts_line) {
            Some(distance) => next + distance,
            None => self.tokens.len(),
        }
    }

    /// The tokens of each directive, without its `#`, whether or not it is active.
    pub fn directives(&self) -> impl Iterator<Item = &[RawToken]> {
        self.directives_from(0).map(|(_, line)| line)
    }

    pub fn words_of_directives(&self) -> impl Iterator<Item = &str> {
        self.directives().flatten().map(|token| self.text_of(token))
    }

    /// The directives at and after this token, each with the index of its `#`.
    pub(super) fn directives_from(
        &self,
        first: usize,
    ) -> impl Iterator<Item = (usize, &[RawToken])> {
        let later = &self.directives[self.directives_before(first)..];
        let lines = later.iter().map(|&hash| {
            let hash = hash as usize;
            (hash, &self.tokens[hash + 1..self.line_end(hash)])
        });
        lines.filter(|(_, line)| !line.is_empty())
    }

    fn directives_before(&self, token: usize) -> usize {
        self.directives
            .partition_point(|&hash| (hash as usize) < token)
    }
}

fn reason_to_refuse(text: &str) -> Option<Unreadable> {
    if text.len() > Limit::FileBytes.most() {
        return Some(Unreadable::Past(Limit::FileBytes));
    }
    let without_padding = text.trim_end_matches('\0');
    if memchr::memchr(0, without_padding.as_bytes()).is_some() {
        return Some(Unreadable::Binary);
    }
    None
}

/// How many of a line's tokens are no code.
fn code_start(line: &[RawToken]) -> usize {
    let [hash, word, ..] = line else {
        return 0;
    };
    match DirectiveKind::named(&word.name).filter(|_| hash.starts_directive()) {
        Some(DirectiveKind::Define) => 3,
        Some(kind) if kind.names_macros() || kind == DirectiveKind::Error => line.len(),
        _ => 0,
    }
}
