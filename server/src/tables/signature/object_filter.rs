//! The objects that `S` may stand for: `Combined 1D/2D/3D !Shadow`.

use crate::dialect::Language;
use crate::source::Name;
use crate::tables::numeric::{self, Scalar};
use crate::tables::objects::{self, Element, ObjectKind, Traits};

/// All of its clauses must hold.
#[derive(Debug, Default)]
pub struct ObjectFilter(Vec<Clause>);

impl ObjectFilter {
    pub(super) fn parse(text: &str, language: Language) -> ObjectFilter {
        let words = text.split_whitespace();
        ObjectFilter(words.map(|word| Clause::parse(word, language)).collect())
    }

    pub fn admits(&self, kind: &ObjectKind) -> bool {
        self.0.iter().all(|clause| clause.holds_for(kind))
    }
}

#[derive(Debug)]
enum Clause {
    AnyOf(Vec<Test>),
    NoneOf(Vec<Test>),
}

impl Clause {
    fn parse(word: &str, language: Language) -> Clause {
        match word.strip_prefix('!') {
            Some(negated) => Clause::NoneOf(Test::parse_all(negated, language)),
            None => Clause::AnyOf(Test::parse_all(word, language)),
        }
    }

    fn holds_for(&self, kind: &ObjectKind) -> bool {
        match self {
            Clause::AnyOf(tests) => tests.iter().any(|test| test.passes(kind)),
            Clause::NoneOf(tests) => !tests.iter().any(|test| test.passes(kind)),
        }
    }
}

#[derive(Debug)]
enum Test {
    Trait(Traits),
    /// The scalar type of a texel.
    Scalar(Scalar),
    /// Of the type, or of the entry that declares it: `isampler2D` passes for `sampler2D`.
    Name(Name),
}

impl Test {
    fn parse_all(text: &str, language: Language) -> Vec<Test> {
        let words = text.split('/');
        words.map(|word| Test::parse(word, language)).collect()
    }

    fn parse(word: &str, language: Language) -> Test {
        if let Some(traits) = Traits::named(word) {
            return Test::Trait(traits);
        }
        if let Some(scalar) = numeric::scalar_named(language, word) {
            return Test::Scalar(scalar);
        }
        match objects::named(language, Name::new(word)) {
            Some(kind) => Test::Name(kind.name),
            None => panic!("unknown trait `{word}`"),
        }
    }

    fn passes(&self, kind: &ObjectKind) -> bool {
        match *self {
            Test::Trait(traits) => kind.is(traits),
            Test::Scalar(scalar) => kind.element == Element::Fixed(scalar),
            Test::Name(name) => kind.name == name || kind.head.name == name,
        }
    }
}
