//! What a row of refusals can ask of a declaration. `docs/tables.md` explains each form.

use std::ops::RangeInclusive;

use super::Sets;
use crate::dialect::{Language, Stage};
use crate::source::Name;
use crate::tables::numeric::{self, Scalar};
use crate::tables::objects::Traits;
use crate::tables::semantics;
use crate::tables::table::named;

#[derive(Debug)]
pub enum Condition {
    Any(Vec<Condition>),
    Not(Box<Condition>),
    /// Of the function, struct or block that it is in.
    Owner(Box<Condition>),
    /// Of any of its parameters or members.
    Part(Box<Condition>),
    /// Of any parameter or member before it.
    Sibling(Box<Condition>),
    /// Of an object's template argument.
    Element(Box<Condition>),
    /// Of itself or of a member, however deep.
    Holds(Box<Condition>),
    /// Of the qualifiers that stand before the word.
    Before(Box<Condition>),
    Has(WordPattern, Option<Values>),
    Type(TypeTest),
    Stage(Stage),
    Semantic(&'static str),
    Measure(Measure, Values),
    Fact(Fact),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WordPattern {
    Qualifier(Name),
    /// Or a layout qualifier.
    Attribute(Name),
    AnyLayout,
    AnyFormat,
}

#[derive(Debug)]
pub enum TypeTest {
    Class(TypeClass),
    Traits(Traits),
    Scalar(Scalar),
    Object(Name),
}

named!(TypeClass { Void String Numeric Scalar Matrix Float Integer Struct Block Reference Empty Object });
named!(Measure { Dimensions Length Width Parameters Position Version Value Product MultipleOf Arguments BitWidth Register });
named!(Fact {
    Es Checked Dxc Direct3D Vulkan OpenGl Relaxed Bindless
    Input Output InBuffer Initialized Unsized InnerUnsized Last Nested Unnamed Operator BuiltInOnly BitField Semantic PackOffset Space RegistersClash Text OtherProfile
    Repeated Contradicts Disordered Rival Changed OwnersToo SiblingsToo PowerOfTwo
});

/// `1..4`, `33..`, or `tri,quad`.
#[derive(Debug, Default)]
pub struct Values {
    pub ranges: Vec<RangeInclusive<i64>>,
    pub texts: Vec<&'static str>,
}

impl Values {
    fn parse(text: &'static str) -> Values {
        let mut values = Values::default();
        for item in text.split(',') {
            let (first, last) = item.split_once("..").unwrap_or((item, item));
            match first.parse() {
                Ok(first) => values.ranges.push(first..=last.parse().unwrap_or(i64::MAX)),
                Err(_) => values.texts.push(item),
            }
        }
        values
    }

    pub fn has(&self, number: i64) -> bool {
        self.ranges.iter().any(|range| range.contains(&number))
    }
}

impl WordPattern {
    pub(super) fn parse(text: &str) -> WordPattern {
        match text
            .strip_prefix('[')
            .map(|rest| rest.trim_end_matches(']'))
        {
            None => WordPattern::Qualifier(Name::new(text)),
            Some("Layout") => WordPattern::AnyLayout,
            Some("Format") => WordPattern::AnyFormat,
            Some(name) => WordPattern::Attribute(Name::new(name)),
        }
    }
}

impl TypeTest {
    fn parse(word: &str, language: Language) -> TypeTest {
        if let Some(class) = TypeClass::named(word) {
            return TypeTest::Class(class);
        }
        if let Some(traits) = Traits::named(word) {
            return TypeTest::Traits(traits);
        }
        numeric::scalar_named(language, word)
            .map_or(TypeTest::Object(Name::new(word)), TypeTest::Scalar)
    }
}

impl Condition {
    pub fn asks_for_stage(&self) -> bool {
        match self {
            Condition::Stage(_) | Condition::Fact(Fact::OtherProfile) => true,
            Condition::Any(choices) => choices.iter().any(Condition::asks_for_stage),
            Condition::Not(inner) | Condition::Owner(inner) => inner.asks_for_stage(),
            _ => false,
        }
    }

    pub(super) fn parse(text: &'static str, sets: &Sets, language: Language) -> Condition {
        let parse = |part: &'static str| Condition::parse(part, sets, language);
        if text.contains('/') {
            return Condition::Any(text.split('/').map(parse).collect());
        }
        let (sign, rest) = text.split_at(1);
        let inner = || Box::new(parse(rest));
        match sign {
            "$" => Condition::Any(sets[text].split(' ').map(parse).collect()),
            "!" => Condition::Not(inner()),
            "^" => Condition::Owner(inner()),
            "." => Condition::Part(inner()),
            "-" => Condition::Sibling(inner()),
            "*" => Condition::Element(inner()),
            "~" => Condition::Holds(inner()),
            "<" => Condition::Before(inner()),
            ":" => Condition::Type(TypeTest::parse(rest, language)),
            "@" => Condition::Stage(Stage::named(rest).expect("a stage")),
            _ => Condition::parse_term(text),
        }
    }

    fn parse_term(text: &'static str) -> Condition {
        if semantics::is_system_value(text) {
            return Condition::Semantic(text);
        }
        let (name, values) = match text.split_once('=') {
            Some((name, values)) => (name, Some(Values::parse(values.trim_end_matches(']')))),
            None => (text, None),
        };
        if !name.starts_with(char::is_uppercase) {
            return Condition::Has(WordPattern::parse(name), values);
        }
        match (Fact::named(name), Measure::named(name), values) {
            (Some(fact), _, None) => Condition::Fact(fact),
            (_, Some(measure), Some(values)) => Condition::Measure(measure, values),
            _ => panic!("unknown condition `{text}`"),
        }
    }
}
