//! The arms of a file's conditionals, whether or not they are active.

use std::ops::{Index, Range};

use super::{Kind, LexedFile, RawToken};
use crate::source::Name;
use crate::tables::directives::{DEFINED, DirectiveKind};

/// What follows one `#if`, `#elif` or `#else`.
#[derive(Debug)]
pub struct Arm {
    /// The offset of its `#`, which also tells it from the file's other arms.
    pub start: u32,
    /// The offset of the `#` that ends it.
    pub end: u32,
    /// The indices of its directive's tokens, without the `#`.
    test: Range<usize>,
    /// The index of the `#` that ends it.
    end_token: usize,
    parent: Option<usize>,
    /// In the same conditional.
    previous: Option<usize>,
    /// It has an `#error` of its own.
    pub is_refused: bool,
}

impl Arm {
    /// Its directive, from the word after the `#`.
    pub fn test<'a>(&self, file: &'a LexedFile) -> &'a [RawToken] {
        &file.tokens[self.test.clone()]
    }

    /// The macros that its directive tests.
    pub fn switches(&self, file: &LexedFile) -> impl Iterator<Item = Name> {
        let words = self.test(file)[1..]
            .iter()
            .filter(|token| token.kind == Kind::Word);
        words.map(|word| word.name).filter(|name| *name != DEFINED)
    }

    /// With those of the arms inside it.
    pub fn tokens<'a>(&self, file: &'a LexedFile) -> &'a [RawToken] {
        &file.tokens[self.test.end..self.end_token]
    }

    /// Its own directive is not inside it.
    pub fn holds(&self, file: &LexedFile, offset: u32) -> bool {
        let end_of_test = file.tokens[self.test.end - 1].end;
        end_of_test < offset && offset < self.end
    }
}

/// In the order of the text.
#[derive(Debug, Default)]
pub struct Arms(Vec<Arm>);

impl Arms {
    pub(super) fn of(file: &LexedFile) -> Arms {
        let mut arms: Vec<Arm> = Vec::new();
        let mut open: Vec<usize> = Vec::new();
        for (hash, line) in file.directives_from(0) {
            let Some(kind) = DirectiveKind::named(&line[0].name) else {
                continue;
            };
            if kind == DirectiveKind::Error
                && let Some(&around) = open.last()
            {
                arms[around].is_refused = true;
            }
            let start = file.tokens[hash].start;
            let previous = open.pop_if(|_| kind.ends_branch());
            if let Some(ended) = previous {
                arms[ended].end = start;
                arms[ended].end_token = hash;
            }
            if kind.opens_conditional() || kind.starts_branch() && previous.is_some() {
                arms.push(Arm {
                    start,
                    end: u32::MAX,
                    test: hash + 1..hash + 1 + line.len(),
                    end_token: file.tokens.len(),
                    parent: open.last().copied(),
                    previous,
                    is_refused: false,
                });
                open.push(arms.len() - 1);
            }
        }
        Arms(arms)
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Arm> {
        self.0.iter()
    }

    /// The arm and those that it lies in, from the innermost.
    pub fn outward<'a>(&'a self, arm: &'a Arm) -> impl Iterator<Item = &'a Arm> {
        std::iter::successors(Some(arm), |inner| Some(&self[inner.parent?]))
    }

    /// Those above it in its conditional, from the nearest.
    pub fn before<'a>(&'a self, arm: &'a Arm) -> impl Iterator<Item = &'a Arm> {
        std::iter::successors(Some(arm), |later| Some(&self[later.previous?])).skip(1)
    }

    /// The directives that decide whether it is compiled, each with whether it must hold. Its own comes first.
    pub fn path_to<'a>(&'a self, arm: &'a Arm) -> impl Iterator<Item = (&'a Arm, bool)> {
        self.outward(arm).flat_map(|around| {
            let passed = self.before(around).map(|earlier| (earlier, false));
            std::iter::once((around, true)).chain(passed)
        })
    }

    /// The innermost.
    pub fn at(&self, file: &LexedFile, offset: u32) -> Option<&Arm> {
        let nearest = self.0.get(self.count_before(offset).checked_sub(1)?)?;
        self.outward(nearest).find(|arm| arm.holds(file, offset))
    }

    /// How many start before the offset. For an arm's own start, that is its position.
    pub fn count_before(&self, offset: u32) -> usize {
        self.0.partition_point(|arm| arm.start < offset)
    }
}

impl Index<usize> for Arms {
    type Output = Arm;

    fn index(&self, index: usize) -> &Arm {
        &self.0[index]
    }
}

pub fn code_lines(tokens: &[RawToken]) -> impl Iterator<Item = &[RawToken]> {
    lines(tokens).filter(|line| !line[0].starts_directive())
}

pub fn lines(tokens: &[RawToken]) -> impl Iterator<Item = &[RawToken]> {
    tokens.chunk_by(|_, next| !next.starts_line())
}
