//! Types of both languages. They are small values that compare without the model.

use std::hash::Hash;
use std::sync::{LazyLock, Mutex};

use rustc_hash::FxHashSet;

use super::{ScopeId, StructId};
use crate::dialect::{Dialect, Language};
use crate::source::{Name, lock};
use crate::tables::numeric::{Numeric, Scalar, Shape};
use crate::tables::objects::{self, Element, ObjectKind, Traits};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Type {
    /// What we cannot tell. It fits everywhere, so that one mistake gives one message.
    #[default]
    Unknown,
    Void,
    String,
    Numeric(Numeric),
    Array(&'static Array),
    Struct(StructId, Name),
    /// The scope holds its items.
    Enum(ScopeId, Scalar, Name),
    Object(&'static Object),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    Known(u32),
    /// Written `[]`.
    Unsized,
    /// A constant whose value we do not have.
    Unknown,
}

impl Length {
    pub fn known(self) -> Option<u32> {
        match self {
            Length::Known(length) => Some(length),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Array {
    pub element: Type,
    pub length: Length,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    pub kind: &'static ObjectKind,
    /// What reading it gives, or `Void`.
    pub element: Type,
}

type Interned<T> = LazyLock<Mutex<FxHashSet<&'static T>>>;

fn intern<T: Hash + Eq>(set: &Interned<T>, value: T) -> &'static T {
    let mut set = lock(set);
    set.get(&value).copied().unwrap_or_else(|| {
        let kept: &'static T = Box::leak(Box::new(value));
        set.insert(kept);
        kept
    })
}

impl From<Numeric> for Type {
    fn from(numeric: Numeric) -> Type {
        Type::Numeric(numeric)
    }
}

impl From<Scalar> for Type {
    fn from(scalar: Scalar) -> Type {
        Type::Numeric(scalar.with(Shape::Scalar))
    }
}

impl Type {
    pub fn array(element: Type, length: Length) -> Type {
        static ARRAYS: Interned<Array> = LazyLock::new(Mutex::default);
        if element == Type::Unknown {
            element
        } else {
            Type::Array(intern(&ARRAYS, Array { element, length }))
        }
    }

    pub fn object(kind: &'static ObjectKind, element: Type) -> Type {
        static OBJECTS: Interned<Object> = LazyLock::new(Mutex::default);
        Type::Object(intern(
            &OBJECTS,
            Object {
                kind: objects::canonical(kind),
                element,
            },
        ))
    }

    /// The object as it is without template arguments.
    pub fn plain_object(kind: &'static ObjectKind) -> Type {
        let element = match kind.element {
            Element::Fixed(scalar) if kind.is(Traits::Shadow) => scalar.into(),
            Element::Fixed(scalar) => scalar.with(Shape::Vector(4)).into(),
            Element::Optional => Scalar::F32.with(Shape::Vector(4)).into(),
            Element::Required => Type::Unknown,
            Element::None => Type::Void,
        };
        Type::object(kind, element)
    }

    /// An enum counts as its integer.
    pub fn numeric(self) -> Option<Numeric> {
        match self {
            Type::Numeric(numeric) => Some(numeric),
            Type::Enum(_, scalar, _) => Some(scalar.with(Shape::Scalar)),
            _ => None,
        }
    }

    pub fn scalar(self) -> Option<Scalar> {
        self.numeric().map(|numeric| numeric.scalar)
    }

    pub fn as_object(self) -> Option<&'static Object> {
        if let Type::Object(object) = self {
            Some(object)
        } else {
            None
        }
    }

    /// Whether it is an object with any of these traits.
    pub fn is_object(self, traits: Traits) -> bool {
        self.as_object()
            .is_some_and(|object| object.kind.is(traits))
    }

    pub fn shape(self) -> Option<Shape> {
        self.numeric().map(|numeric| numeric.shape)
    }

    /// How many scalars it has, if it is numeric.
    pub fn width(self) -> Option<u16> {
        self.shape().map(Shape::components)
    }

    pub fn as_struct(self) -> Option<StructId> {
        if let Type::Struct(id, _) = self {
            Some(id)
        } else {
            None
        }
    }

    pub fn array_element(self) -> Option<Type> {
        if let Type::Array(array) = self {
            Some(array.element)
        } else {
            None
        }
    }

    /// The type without any array dimensions.
    pub fn innermost(mut self) -> Type {
        while let Type::Array(array) = self {
            self = array.element;
        }
        self
    }

    /// What an index into an array, a vector or a matrix gives, and how many of those there are.
    pub fn elements(self, dialect: &Dialect) -> Option<(Type, Length)> {
        let (element, count) = match self {
            Type::Array(array) => return Some((array.element, array.length)),
            Type::Numeric(Numeric { scalar, shape }) => match shape {
                Shape::Scalar => return None,
                Shape::Vector(size) => (scalar.with(Shape::Scalar), size),
                Shape::Matrix { rows, columns } if dialect.habits().indexes_columns => {
                    (scalar.with(Shape::Vector(rows.into())), columns.into())
                }
                Shape::Matrix { rows, columns } => {
                    (scalar.with(Shape::Vector(columns.into())), rows.into())
                }
            },
            _ => return None,
        };
        Some((element.into(), Length::Known(count.into())))
    }

    pub fn dimensions(self) -> usize {
        match self {
            Type::Array(array) => 1 + array.element.dimensions(),
            _ => 0,
        }
    }

    pub fn is_integer_scalar(self) -> bool {
        self.numeric()
            .is_some_and(|numeric| numeric.shape == Shape::Scalar && numeric.scalar.is_integer())
    }

    /// The elements of all its dimensions together: 1 for what is no array.
    pub fn element_count(self) -> Length {
        let Type::Array(array) = self else {
            return Length::Known(1);
        };
        match (array.length, array.element.element_count()) {
            (Length::Known(outer), Length::Known(inner)) => {
                Length::Known(outer.saturating_mul(inner))
            }
            (Length::Known(_), other) | (other, _) => other,
        }
    }

    /// Whether we do not follow what operators and conversions do to it.
    pub fn is_opaque_to_us(self) -> bool {
        matches!(self, Type::Unknown) || self.is_object(Traits::Arithmetic)
    }

    /// A `ConstantBuffer<T>` is used as its `T`.
    pub fn decayed(self) -> Type {
        match self {
            Type::Object(object) if object.kind.is(Traits::Constants) => object.element,
            _ => self,
        }
    }

    pub fn concrete(self) -> Type {
        match self {
            Type::Numeric(numeric) => numeric.scalar.concrete().with(numeric.shape).into(),
            other => other,
        }
    }

    pub fn spell(self, language: Language) -> String {
        self.declare("", language)
    }

    /// As in a declaration of `name`: `float weights[4]`.
    pub fn declare(mut self, name: &str, language: Language) -> String {
        let mut dimensions = String::new();
        while let Type::Array(array) = self {
            match array.length.known() {
                Some(length) => dimensions += &format!("[{length}]"),
                None => dimensions += "[]",
            }
            self = array.element;
        }
        let space = if name.is_empty() { "" } else { " " };
        format!("{}{space}{name}{dimensions}", self.spell_element(language))
    }

    fn spell_element(self, language: Language) -> String {
        match self {
            Type::Unknown | Type::Array(_) => "?".into(),
            Type::Void => "void".into(),
            Type::String => "string".into(),
            Type::Numeric(numeric) => numeric.spell(language),
            Type::Struct(_, name) | Type::Enum(_, _, name) if name.is_empty() => "struct".into(),
            Type::Struct(_, name) | Type::Enum(_, _, name) => name.to_string(),
            Type::Object(&Object { kind, element }) => {
                let shows_element = language.description().spelling.shows_elements;
                if shows_element && !matches!(element, Type::Void | Type::Unknown) {
                    format!("{}<{}>", kind.name, element.spell(language))
                } else {
                    kind.name.to_string()
                }
            }
        }
    }
}
