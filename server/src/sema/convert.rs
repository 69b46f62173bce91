//! Which types convert to which, and at what cost. This is where the two languages differ most.

use super::model::{Model, StructKind};
use super::types::{Array, Length, Type};
use crate::dialect::Dialect;
use crate::dialect::gate::gate;
use crate::tables::numeric::{Class, Numeric, Scalar, Shape};
use crate::tables::objects::Traits;

/// Overload resolution picks the lowest sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost(u32);

impl Cost {
    pub const EXACT: Cost = Cost(0);
    const SIMILAR: Cost = Cost(1);
    const RESHAPE: Cost = Cost(200);
    const SPLAT: Cost = Cost(1_000);
    const TRUNCATE: Cost = Cost(100_000);

    pub fn truncates(self) -> bool {
        self >= Cost::TRUNCATE
    }
}

impl std::ops::Add for Cost {
    type Output = Cost;

    fn add(self, other: Cost) -> Cost {
        Cost(self.0.saturating_add(other.0))
    }
}

#[derive(Clone, Copy)]
pub struct Conversions<'a> {
    pub model: &'a Model,
    pub dialect: &'a Dialect,
}

impl Conversions<'_> {
    pub fn implicit(&self, from: Type, to: Type) -> Option<Cost> {
        if from == to {
            return Some(Cost::EXACT);
        }
        let hlsl = !self.dialect.is_glsl();
        match (from, to) {
            (Type::Numeric(from), Type::Numeric(to)) => self.numeric(from, to),
            _ if from.is_opaque_to_us() || to.is_opaque_to_us() => Some(Cost::SIMILAR),
            (Type::Enum(..), Type::Numeric(to)) => {
                Some(self.numeric(from.numeric()?, to)? + Cost::SIMILAR)
            }
            (Type::Array(have), Type::Array(want)) => self.array(have, want).or_else(|| {
                // HLSL pours an array into one of another shape.
                let counts = self.components(from).zip(self.components(to));
                let is_reshaped =
                    have.element.numeric().is_none() || want.element.numeric().is_none();
                counts
                    .filter(|(have, want)| hlsl && is_reshaped && have == want)
                    .map(|_| Cost::SPLAT)
            }),
            (Type::Struct(_, first), Type::Struct(_, second))
                if hlsl && first.is_empty() && second.is_empty() =>
            {
                Some(Cost::SPLAT)
            }
            (Type::Struct(derived, _), Type::Struct(base, _)) if hlsl => {
                let inherits = self
                    .model
                    .with_included(self.model[derived].scope)
                    .contains(&self.model[base].scope);
                if inherits || self.model[self.model[derived].scope].open {
                    Some(Cost::SIMILAR)
                } else {
                    self.by_layout(from, to)
                }
            }
            (Type::Struct(..), Type::Array(_)) | (Type::Array(_), Type::Struct(..)) if hlsl => {
                self.by_layout(from, to)
            }
            (Type::Object(object), _)
                if object.kind.is(Traits::Constants) && to.as_object().is_none() =>
            {
                self.implicit(object.element, to)
            }
            (Type::Object(from), Type::Object(to)) if from.kind == to.kind => {
                let outline = |ty: Type| {
                    ty.numeric()
                        .map(|numeric| (numeric.scalar.class(), numeric.shape.components()))
                };
                let alike =
                    outline(from.element).is_some() && outline(from.element) == outline(to.element);
                (alike || from.element == Type::Unknown || to.element == Type::Unknown)
                    .then_some(Cost::SIMILAR)
            }
            // FXC's samplers stand for one another, and Vulkan's may be used with or without comparison.
            (Type::Object(from), Type::Object(to)) if hlsl => {
                let is_sampler =
                    |traits: Traits| traits.intersects(Traits::Sampler | Traits::Combined);
                let is_legacy = (from.kind.traits | to.kind.traits).contains(Traits::Combined);
                (is_legacy && is_sampler(from.kind.traits) && is_sampler(to.kind.traits))
                    .then_some(Cost::RESHAPE)
            }
            (Type::Struct(..), Type::Object(object)) if object.kind.is(Traits::Constants) => {
                self.implicit(from, object.element)
            }
            _ => None,
        }
    }

    fn array(&self, from: &Array, to: &Array) -> Option<Cost> {
        let hlsl = !self.dialect.is_glsl();
        let element = self
            .implicit(from.element, to.element)
            .filter(|&cost| hlsl || cost <= Cost::SIMILAR)?;
        match (from.length, to.length) {
            (Length::Known(have), Length::Known(want)) if have != want => {
                (hlsl && have > want).then_some(element + Cost::RESHAPE)
            }
            _ => Some(element),
        }
    }

    /// Before HLSL 2021, any struct or array becomes any other that is no larger.
    fn by_layout(&self, from: Type, to: Type) -> Option<Cost> {
        let is_old = self
            .dialect
            .allows(crate::dialect::Feature::ConversionByLayout);
        (is_old
            && self
                .components(from)
                .zip(self.components(to))
                .is_none_or(|(have, want)| have >= want))
        .then_some(Cost::SPLAT)
    }

    pub fn numeric(&self, from: Numeric, to: Numeric) -> Option<Cost> {
        let shape = if self.dialect.is_glsl() {
            (from.shape == to.shape).then_some(Cost::EXACT)
        } else {
            hlsl_shape(from.shape, to.shape)
        };
        Some(shape? + self.scalar(from.scalar, to.scalar)?)
    }

    pub fn scalar(&self, from: Scalar, to: Scalar) -> Option<Cost> {
        if from == to {
            return Some(Cost::EXACT);
        }
        if self.dialect.is_glsl() && !self.glsl_promotes(from, to) {
            return None;
        }
        let widens = to > from && to.bits() >= from.bits();
        let distance = u32::from(to.bits().abs_diff(from.bits()) > 16);
        Some(Cost(match (from.class(), to.class()) {
            _ if from.concrete() == to => 0,
            (Class::Float, Class::Float) | (Class::Signed, Class::Signed | Class::Unsigned)
                if from.is_literal() =>
            {
                2
            }
            (from, to) if from == to => (if widens { 2 } else { 12 }) + distance,
            (Class::Signed | Class::Unsigned, Class::Signed | Class::Unsigned) => {
                (if to.bits() >= from.bits() { 4 } else { 14 }) + distance
            }
            (Class::Bool, Class::Signed) => 5,
            (Class::Bool, Class::Unsigned) => 6,
            (_, Class::Float) => {
                if to == Scalar::F32 {
                    16
                } else {
                    18
                }
            }
            (Class::Float, Class::Signed | Class::Unsigned) => 60,
            _ => 70,
        }))
    }

    fn glsl_promotes(&self, from: Scalar, to: Scalar) -> bool {
        let explicit_types = || {
            self.dialect
                .extensions()
                .iter()
                .any(|name| name.starts_with("GL_EXT_shader_explicit_arithmetic_types"))
        };
        let converts = gate!("120 GL_EXT_shader_implicit_conversions").is_open(self.dialect)
            || explicit_types();
        converts && match (from.class(), to.class()) {
            (Class::Bool, _)
            | (_, Class::Bool)
            | (Class::Float, Class::Signed | Class::Unsigned) => false,
            (Class::Signed, Class::Unsigned) if to == Scalar::U32 && from == Scalar::I32 => {
                gate!("400 GL_ARB_gpu_shader5 GL_NV_gpu_shader5 GL_EXT_shader_implicit_conversions")
                    .is_open(self.dialect)
                    || explicit_types()
            }
            (Class::Signed, Class::Unsigned) | (Class::Signed | Class::Unsigned, Class::Float) => {
                to.bits() >= from.bits()
            }
            _ => to.bits() > from.bits(),
        }
    }

    /// The scalar type in which an operator works on these two.
    pub fn common_scalar(&self, left: Scalar, right: Scalar) -> Option<Scalar> {
        let (lower, higher) = (left.min(right), left.max(right));
        if !self.dialect.is_glsl() {
            return Some(if higher.is_literal() && !lower.is_literal() {
                higher.concrete()
            } else {
                higher
            });
        }
        let wider = [Scalar::F32, Scalar::F64]
            .into_iter()
            .filter(|_| higher.is_float() && !lower.is_plain() || !higher.is_plain());
        std::iter::once(higher).chain(wider).find(|&common| {
            self.scalar(lower, common).is_some() && self.scalar(higher, common).is_some()
        })
    }

    /// HLSL's `(to)value`.
    pub fn casts(&self, from: Type, to: Type) -> bool {
        if self.implicit(from, to).is_some() || to == Type::Void {
            return true;
        }
        let (from, to) = (from.decayed(), to.decayed());
        match (from.numeric(), to.numeric()) {
            (Some(from), Some(to)) => {
                self.numeric(from, to).is_some()
                    || from.shape.is_matrix() != to.shape.is_matrix()
                        && from.shape.components() > to.shape.components()
            }
            _ if from == Type::Void => false,
            _ => self
                .components(from)
                .zip(self.components(to))
                .is_none_or(|(have, want)| have == 1 || have >= want),
        }
    }

    /// The scalars and objects in a value, as an HLSL initializer list counts them.
    pub fn components(&self, ty: Type) -> Option<usize> {
        match ty {
            Type::Numeric(numeric) => Some(numeric.shape.components().into()),
            Type::Array(array) => match array.length {
                Length::Known(length) => {
                    self.components(array.element)?.checked_mul(length as usize)
                }
                _ => None,
            },
            Type::Struct(id, _) if self.model[id].kind == StructKind::Reference => Some(1),
            Type::Struct(id, _) => self.model[id].components,
            Type::Unknown | Type::Void => None,
            Type::Object(object) if object.kind.is(Traits::Constants | Traits::Arithmetic) => None,
            _ => Some(1),
        }
    }
}

fn hlsl_shape(from: Shape, to: Shape) -> Option<Cost> {
    let (have, want) = (from.components(), to.components());
    let is_line = |shape: Shape| {
        !matches!(
            shape,
            Shape::Matrix {
                rows: 2..,
                columns: 2..
            }
        )
    };
    match (from, to) {
        _ if from == to => Some(Cost::EXACT),
        _ if have == 1 => Some(if want == 1 {
            Cost::RESHAPE
        } else {
            Cost::SPLAT
        }),
        _ if want == 1 => Some(Cost::TRUNCATE + Cost::TRUNCATE + Cost::TRUNCATE),
        (
            Shape::Matrix { rows, columns },
            Shape::Matrix {
                rows: to_rows,
                columns: to_columns,
            },
        ) => (rows >= to_rows && columns >= to_columns).then_some(Cost::TRUNCATE),
        _ if have == want => Some(Cost::RESHAPE),
        _ => (have > want && is_line(from) && is_line(to))
            .then_some(Cost::TRUNCATE + Cost(have.abs_diff(want).into())),
    }
}

/// The shape in which an HLSL operator or intrinsic works on these two.
pub fn common_shape(left: Shape, right: Shape) -> Option<Shape> {
    match (left, right) {
        _ if right.components() == 1 && left != Shape::Scalar => Some(left),
        _ if left.components() == 1 => Some(right),
        (
            Shape::Matrix { rows, columns },
            Shape::Matrix {
                rows: other_rows,
                columns: other_columns,
            },
        ) => Some(Shape::Matrix {
            rows: rows.min(other_rows),
            columns: columns.min(other_columns),
        }),
        _ => hlsl_shape(right, left)
            .map(|_| left)
            .or(hlsl_shape(left, right).map(|_| right)),
    }
}
