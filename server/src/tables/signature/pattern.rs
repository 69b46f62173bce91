//! The types in a signature, which may depend on the arguments: `T`, `bool<T>`, `float<coord+1>`.

use crate::dialect::Language;
use crate::source::Name;
use crate::tables::numeric::{self, Scalar, Shape};
use crate::tables::objects::{self, Extent, ObjectKind};

/// An index into `TYPE_VARIABLES`.
pub type TypeVariable = usize;

const TYPE_VARIABLES: [&str; 2] = ["T", "U"];
const SIZE_VARIABLES: [&str; 3] = ["R", "C", "K"];

pub(super) fn type_variable(word: &str) -> Option<TypeVariable> {
    TYPE_VARIABLES.iter().position(|&name| name == word)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TypePattern {
    pub pattern: Pattern,
    /// `Some(None)` is an array of any length.
    pub array: Option<Option<u32>>,
}

impl TypePattern {
    pub fn parse(text: &str, language: Language) -> TypePattern {
        let Some((element, brackets)) = text.split_once('[') else {
            return TypePattern::single(Pattern::parse(text, language));
        };
        // The few arrays of arrays are left untyped.
        if brackets.contains('[') {
            return TypePattern::single(Pattern::Any);
        }
        let length: Option<u32> = brackets.trim_end_matches(']').parse().ok();
        TypePattern {
            pattern: Pattern::parse(element, language),
            array: Some(length),
        }
    }

    fn single(pattern: Pattern) -> TypePattern {
        TypePattern {
            pattern,
            array: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    Void,
    Any,
    Numeric(ScalarPattern, ShapePattern),
    /// `S`.
    Object,
    Texel,
    /// `F`.
    TemplateArgument,
    /// An object of this kind with any element; as a result, with the receiver's.
    Kind(&'static ObjectKind),
    /// A builtin struct.
    Struct(Name),
}

impl Pattern {
    fn parse(text: &str, language: Language) -> Pattern {
        let Some((base, argument)) = text.split_once('<') else {
            return Pattern::of_word(text, language);
        };
        let scalar = match Pattern::of_word(base, language) {
            Pattern::Numeric(scalar, _) => scalar,
            Pattern::Object => ScalarPattern::OfObject,
            // The argument of `Name<S>` is for the reader alone.
            other => return other,
        };
        Pattern::Numeric(scalar, ShapePattern::parse(argument.trim_end_matches('>')))
    }

    fn of_word(word: &str, language: Language) -> Pattern {
        if let Some(variable) = type_variable(word) {
            return Pattern::Numeric(ScalarPattern::Of(variable), ShapePattern::Of(variable));
        }
        match word {
            "S" => Pattern::Object,
            "F" => Pattern::TemplateArgument,
            "void" => Pattern::Void,
            "any" => Pattern::Any,
            "texel" => Pattern::Texel,
            _ => Pattern::of_type(Name::new(word), language),
        }
    }

    fn of_type(name: Name, language: Language) -> Pattern {
        if let Some(named) = numeric::named(language, name) {
            let scalar = ScalarPattern::Fixed(named.numeric.scalar);
            let shape = ShapePattern::Fixed(named.numeric.shape);
            return Pattern::Numeric(scalar, shape);
        }
        match objects::named(language, name) {
            Some(kind) => Pattern::Kind(objects::canonical(kind)),
            None => Pattern::Struct(name),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScalarPattern {
    Fixed(Scalar),
    Of(TypeVariable),
    OfObject,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShapePattern {
    Fixed(Shape),
    Of(TypeVariable),
    Vector(Size),
    /// Rows, then columns.
    Matrix(Size, Size),
}

impl ShapePattern {
    fn parse(text: &str) -> ShapePattern {
        if let Some(variable) = type_variable(text) {
            return ShapePattern::Of(variable);
        }
        match text.split_once(',') {
            Some((rows, columns)) => ShapePattern::Matrix(Size::parse(rows), Size::parse(columns)),
            None => ShapePattern::Vector(Size::parse(text)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Fixed(u16),
    /// An index into `SIZE_VARIABLES`.
    Variable(usize),
    Extent {
        extent: Extent,
        plus: u16,
    },
}

impl Size {
    fn parse(text: &str) -> Size {
        if let Ok(size) = text.parse() {
            return Size::Fixed(size);
        }
        if let Some(variable) = SIZE_VARIABLES.iter().position(|&name| name == text) {
            return Size::Variable(variable);
        }
        let (extent, plus) = text.split_once('+').unwrap_or((text, "0"));
        Size::Extent {
            extent: Extent::named(extent).unwrap_or_else(|| panic!("unknown size `{text}`")),
            plus: plus.parse().expect("a number"),
        }
    }
}
