//! Which types an operator takes, and in which type it works.

use crate::dialect::Feature;
use crate::preprocess::Kind;
use crate::sema::convert::common_shape;
use crate::sema::{Checker, ExprId, StructKind, Type};
use crate::syntax::Tokens;
use crate::tables::numeric::{Numeric, Scalar, Shape};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    Arithmetic,
    Remainder,
    Bitwise,
    Shift,
    Order,
    Equality,
    Logical,
}

impl Family {
    pub fn of(operator: Kind) -> Family {
        match operator {
            Kind::Percent => Family::Remainder,
            Kind::Ampersand | Kind::Bar | Kind::Caret | Kind::Tilde => Family::Bitwise,
            Kind::ShiftLeft | Kind::ShiftRight => Family::Shift,
            Kind::Less | Kind::Greater | Kind::LessEqual | Kind::GreaterEqual => Family::Order,
            Kind::Equal | Kind::NotEqual => Family::Equality,
            Kind::And | Kind::Or | Kind::Xor | Kind::Bang => Family::Logical,
            _ => Family::Arithmetic,
        }
    }

    pub fn gives_bool(self) -> bool {
        matches!(self, Family::Order | Family::Equality | Family::Logical)
    }
}

impl Checker<'_> {
    /// Storage extensions allow small types in buffers, but no arithmetic on them.
    pub fn require_arithmetic(&mut self, at: Tokens, ty: Type) {
        match ty.scalar() {
            Some(Scalar::F16) => self.require_feature(at, Feature::HalfArithmetic),
            Some(Scalar::I16 | Scalar::U16) => self.require_feature(at, Feature::ShortArithmetic),
            Some(Scalar::I8 | Scalar::U8) => self.require_feature(at, Feature::ByteArithmetic),
            _ => {}
        }
    }

    pub(super) fn admits(&self, family: Family, scalar: Scalar) -> bool {
        if self.allows(Feature::NumbersAsAnyScalar) {
            return !(matches!(family, Family::Bitwise | Family::Shift) && scalar.is_float());
        }
        match family {
            Family::Bitwise | Family::Shift | Family::Remainder => scalar.is_integer(),
            Family::Logical => scalar == Scalar::Bool,
            Family::Equality => true,
            Family::Arithmetic | Family::Order => scalar != Scalar::Bool,
        }
    }

    /// Whether operators may mean something for it that we do not follow.
    pub(super) fn may_have_operators(&self, ty: Type) -> bool {
        let Some(record) = ty.as_struct().map(|id| &self.model[id]) else {
            return ty.is_opaque_to_us();
        };
        if !self.allows(Feature::Methods) {
            return record.kind == StructKind::Reference;
        }
        let scopes = self.model.with_included(record.scope);
        self.model[record.scope].may_hold_more()
            || scopes.iter().any(|&scope| self.model[scope].has_operators)
    }

    /// The type to which two numeric operands are brought, or for a matrix product the result.
    pub(super) fn working_type(
        &mut self,
        operator: Kind,
        left: ExprId,
        right: ExprId,
        at: Tokens,
    ) -> Option<Numeric> {
        let left = self.ty(left).numeric()?;
        let right = self.ty(right).numeric()?;
        let scalar = self.working_scalar(operator, left.scalar, right.scalar)?;
        let shape = if self.allows(Feature::ComponentwiseOperators) {
            common_shape(left.shape, right.shape)?
        } else {
            algebraic_shape(operator, left.shape, right.shape)?
        };
        if matches!(
            Family::of(operator),
            Family::Remainder | Family::Bitwise | Family::Shift
        ) {
            self.require_feature(at, Feature::IntegerOperators);
        }
        self.require_arithmetic(at, left.into());
        self.require_arithmetic(at, right.into());
        Some(scalar.with(shape))
    }

    fn working_scalar(&self, operator: Kind, left: Scalar, right: Scalar) -> Option<Scalar> {
        let family = Family::of(operator);
        let exists = operator != Kind::Xor || self.allows(Feature::LogicalXor);
        if !exists || !self.admits(family, left) || !self.admits(family, right) {
            return None;
        }
        let scalar = match family {
            Family::Shift if !left.is_literal() => left.unpacked(),
            _ => self
                .conversions()
                .common_scalar(left.unpacked(), right.unpacked())?,
        };
        let counts_with_bools =
            scalar == Scalar::Bool && !family.gives_bool() && family != Family::Bitwise;
        Some(if counts_with_bools {
            Scalar::I32
        } else {
            scalar
        })
    }
}

/// Where `*` is the product of linear algebra, and only a scalar goes with another shape.
fn algebraic_shape(operator: Kind, left: Shape, right: Shape) -> Option<Shape> {
    let family = Family::of(operator);
    match (left, right) {
        (Shape::Scalar, Shape::Scalar) => Some(Shape::Scalar),
        _ if matches!(family, Family::Order | Family::Logical) => None,
        (
            Shape::Matrix {
                rows,
                columns: inner,
            },
            Shape::Matrix {
                rows: other,
                columns,
            },
        ) if operator == Kind::Star => (inner == other).then_some(Shape::Matrix { rows, columns }),
        (Shape::Matrix { rows, columns }, Shape::Vector(size)) if operator == Kind::Star => {
            (size == u16::from(columns)).then_some(Shape::Vector(rows.into()))
        }
        (Shape::Vector(size), Shape::Matrix { rows, columns }) if operator == Kind::Star => {
            (size == u16::from(rows)).then_some(Shape::Vector(columns.into()))
        }
        _ if left == right => Some(left),
        _ if family == Family::Equality => None,
        (shape, Shape::Scalar) => Some(shape),
        (Shape::Scalar, shape) if family != Family::Shift => Some(shape),
        _ => None,
    }
}
