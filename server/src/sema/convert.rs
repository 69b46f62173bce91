//! Which types convert to which, and at what cost.

use super::types::Array;
use super::{Length, Model, Object, StructId, StructKind, Type};
use crate::dialect::{Dialect, Feature};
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
    const TRUNCATE_TO_SCALAR: Cost = Cost(300_000);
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
    pub(super) fn allows(&self, feature: Feature) -> bool {
        self.dialect.allows(feature)
    }

    pub fn implicit(&self, from: Type, to: Type) -> Option<Cost> {
        if from == to {
            return Some(Cost::EXACT);
        }
        match (from, to) {
            (Type::Numeric(from), Type::Numeric(to)) => self.numeric(from, to),
            _ if from.is_opaque_to_us() || to.is_opaque_to_us() => Some(Cost::SIMILAR),
            (Type::Enum(..), Type::Numeric(to)) => {
                Some(self.numeric(from.numeric()?, to)? + Cost::SIMILAR)
            }
            (Type::Array(have), Type::Array(want)) => {
                self.array(have, want).or_else(|| self.poured(have, want))
            }
            (Type::Object(from), Type::Object(to)) => self.object(from, to),
            (Type::Object(object), _) if object.kind.is(Traits::Constants) => {
                self.implicit(object.element, to)
            }
            (Type::Struct(..), Type::Object(object)) if object.kind.is(Traits::Constants) => {
                self.implicit(from, object.element)
            }
            _ if !self.allows(Feature::AggregateConversion) => None,
            (Type::Struct(_, first), Type::Struct(_, second))
                if first.is_empty() && second.is_empty() =>
            {
                Some(Cost::SPLAT)
            }
            (Type::Struct(derived, _), Type::Struct(base, _))
                if self.may_inherit(derived, base) =>
            {
                Some(Cost::SIMILAR)
            }
            (Type::Struct(..) | Type::Array(_), Type::Struct(..) | Type::Array(_)) => {
                self.by_layout(from, to)
            }
            _ => None,
        }
    }

    fn may_inherit(&self, derived: StructId, base: StructId) -> bool {
        let scope = self.model[derived].scope;
        self.model[scope].may_hold_more()
            || self
                .model
                .with_included(scope)
                .contains(&self.model[base].scope)
    }

    fn object(&self, from: &Object, to: &Object) -> Option<Cost> {
        if from.kind == to.kind {
            return are_alike_elements(from.element, to.element).then_some(Cost::SIMILAR);
        }
        let are_samplers = [from, to]
            .iter()
            .all(|object| object.kind.is(Traits::Sampler | Traits::Combined));
        let is_legacy = from.kind.is(Traits::Combined) || to.kind.is(Traits::Combined);
        (self.allows(Feature::UntypedSamplers) && are_samplers && is_legacy)
            .then_some(Cost::RESHAPE)
    }

    fn array(&self, from: &Array, to: &Array) -> Option<Cost> {
        let is_loose = self.allows(Feature::AggregateConversion);
        let element = self.implicit(from.element, to.element)?;
        if element > Cost::SIMILAR && !is_loose {
            return None;
        }
        match (from.length, to.length) {
            (Length::Known(have), Length::Known(want)) if have != want => {
                (is_loose && have > want).then_some(element + Cost::RESHAPE)
            }
            _ => Some(element),
        }
    }

    /// HLSL pours an array into one of another shape.
    fn poured(&self, from: &'static Array, to: &'static Array) -> Option<Cost> {
        let are_flat = from.element.numeric().is_some() && to.element.numeric().is_some();
        if are_flat || !self.allows(Feature::AggregateConversion) {
            return None;
        }
        let have = self.components(Type::Array(from))?;
        let want = self.components(Type::Array(to))?;
        (have == want).then_some(Cost::SPLAT)
    }

    fn by_layout(&self, from: Type, to: Type) -> Option<Cost> {
        if !self.allows(Feature::ConversionByLayout) {
            return None;
        }
        match (self.components(from), self.components(to)) {
            (Some(have), Some(want)) if have < want => None,
            _ => Some(Cost::SPLAT),
        }
    }

    pub fn numeric(&self, from: Numeric, to: Numeric) -> Option<Cost> {
        if from.shape != to.shape && !self.allows(Feature::ImplicitReshaping) {
            return None;
        }
        Some(reshaping_cost(from.shape, to.shape)? + self.scalar(from.scalar, to.scalar)?)
    }

    pub fn scalar(&self, from: Scalar, to: Scalar) -> Option<Cost> {
        if from == to {
            return Some(Cost::EXACT);
        }
        if !self.allows(Feature::Narrowing) && !self.promotes(from, to) {
            return None;
        }
        Some(scalar_cost(from, to))
    }

    fn promotes(&self, from: Scalar, to: Scalar) -> bool {
        if !self.allows(Feature::Promotion) {
            return false;
        }
        match (from.class(), to.class()) {
            (Class::Bool, _)
            | (_, Class::Bool)
            | (Class::Float, Class::Signed | Class::Unsigned) => false,
            _ if from == Scalar::I32 && to == Scalar::U32 => self.allows(Feature::SignedToUnsigned),
            (Class::Signed, Class::Unsigned) | (Class::Signed | Class::Unsigned, Class::Float) => {
                to.bits() >= from.bits()
            }
            _ => to.bits() > from.bits(),
        }
    }

    /// The scalar type in which an operator works on these two.
    pub fn common_scalar(&self, left: Scalar, right: Scalar) -> Option<Scalar> {
        let lower = left.min(right);
        let higher = left.max(right);
        if self.allows(Feature::Narrowing) {
            let is_mixed = higher.is_literal() && !lower.is_literal();
            return Some(if is_mixed { higher.concrete() } else { higher });
        }
        let holds_both = |common: &Scalar| {
            self.scalar(lower, *common).is_some() && self.scalar(higher, *common).is_some()
        };
        if holds_both(&higher) {
            return Some(higher);
        }
        let may_widen = !higher.is_plain() || higher.is_float() && !lower.is_plain();
        if !may_widen {
            return None;
        }
        [Scalar::F32, Scalar::F64].into_iter().find(holds_both)
    }

    /// HLSL's `(to)value`.
    pub fn casts(&self, from: Type, to: Type) -> bool {
        if self.implicit(from, to).is_some() || to == Type::Void {
            return true;
        }
        let from = from.decayed();
        let to = to.decayed();
        // Other compilers than DXC may take more.
        let is_strict = self.dialect.target.is_shader_model_6();
        let may_splat = from.as_struct().is_none() && !(is_strict && from.dimensions() > 0);
        if let (Some(from), Some(to)) = (from.numeric(), to.numeric()) {
            let is_cut_across = from.shape.is_matrix() != to.shape.is_matrix()
                && from.shape.components() > to.shape.components();
            return is_cut_across && !is_strict || self.numeric(from, to).is_some();
        }
        match (self.components(from), self.components(to)) {
            (Some(have), Some(want)) => have >= want || have == 1 && may_splat,
            _ => from != Type::Void,
        }
    }

    /// The scalars and objects in a value, as an HLSL initializer list counts them.
    pub fn components(&self, ty: Type) -> Option<usize> {
        match ty {
            Type::Numeric(numeric) => Some(numeric.shape.components().into()),
            Type::Array(array) => {
                let length = array.length.known()? as usize;
                self.components(array.element)?.checked_mul(length)
            }
            Type::Struct(id, _) if self.model[id].kind == StructKind::Reference => Some(1),
            Type::Struct(id, _) => self.model[id].components,
            Type::Unknown | Type::Void => None,
            Type::Object(object) if object.kind.is(Traits::Constants | Traits::Arithmetic) => None,
            _ => Some(1),
        }
    }
}

/// `Texture2D<half4>` passes for `Texture2D<float4>`.
fn are_alike_elements(first: Type, second: Type) -> bool {
    match (first.numeric(), second.numeric()) {
        (Some(first), Some(second)) => {
            first.scalar.class() == second.scalar.class()
                && first.shape.components() == second.shape.components()
        }
        _ => first == Type::Unknown || second == Type::Unknown,
    }
}

/// Only the order of these numbers matters, and that a few of one kind cost less than one of the next.
fn scalar_cost(from: Scalar, to: Scalar) -> Cost {
    if from.concrete() == to {
        return Cost::EXACT;
    }
    let keeps_bits = to.bits() >= from.bits();
    let is_far = u32::from(to.bits().abs_diff(from.bits()) > 16);
    Cost(match (from.class(), to.class()) {
        (Class::Float, Class::Float) | (Class::Signed, Class::Signed | Class::Unsigned)
            if from.is_literal() =>
        {
            2
        }
        (one, other) if one == other && to > from && keeps_bits => 2 + is_far,
        (one, other) if one == other => 12 + is_far,
        (Class::Signed | Class::Unsigned, Class::Signed | Class::Unsigned) if keeps_bits => {
            4 + is_far
        }
        (Class::Signed | Class::Unsigned, Class::Signed | Class::Unsigned) => 14 + is_far,
        (Class::Bool, Class::Signed) => 5,
        (Class::Bool, Class::Unsigned) => 6,
        (_, Class::Float) if to == Scalar::F32 => 16,
        (_, Class::Float) => 18,
        (Class::Float, Class::Signed | Class::Unsigned) => 60,
        _ => 70,
    })
}

fn reshaping_cost(from: Shape, to: Shape) -> Option<Cost> {
    if from == to {
        return Some(Cost::EXACT);
    }
    let have = from.components();
    let want = to.components();
    match (from, to) {
        _ if have == 1 && want == 1 => Some(Cost::RESHAPE),
        _ if have == 1 => Some(Cost::SPLAT),
        _ if want == 1 => Some(Cost::TRUNCATE_TO_SCALAR),
        (
            Shape::Matrix { rows, columns },
            Shape::Matrix {
                rows: to_rows,
                columns: to_columns,
            },
        ) => (rows >= to_rows && columns >= to_columns).then_some(Cost::TRUNCATE),
        _ if have == want => Some(Cost::RESHAPE),
        _ if have > want && from.is_line() && to.is_line() => {
            Some(Cost::TRUNCATE + Cost((have - want).into()))
        }
        _ => None,
    }
}

/// The shape in which a componentwise operator or intrinsic works on these two.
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
        _ if reshaping_cost(right, left).is_some() => Some(left),
        _ if reshaping_cost(left, right).is_some() => Some(right),
        _ => None,
    }
}
