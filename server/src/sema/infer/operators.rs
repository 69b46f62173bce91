//! Unary, binary and conditional operators.

use crate::dialect::Feature;
use crate::preprocess::Kind;
use crate::sema::convert::common_shape;
use crate::sema::{
    Access, Checker, ConversionPlace, ExprId, ExprKind, Failure, StructKind, Type, Value,
};
use crate::syntax::{self, Tokens};
use crate::tables::numeric::{Numeric, Scalar, Shape};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Arithmetic,
    Remainder,
    Bitwise,
    Shift,
    Order,
    Equality,
    Logical,
}

impl Family {
    fn of(operator: Kind) -> Family {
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

    fn gives_bool(self) -> bool {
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

    fn admits(&self, family: Family, scalar: Scalar) -> bool {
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
    fn may_have_operators(&self, ty: Type) -> bool {
        let Some(record) = ty.as_struct().map(|id| &self.model[id]) else {
            return ty.is_opaque_to_us();
        };
        if !self.allows(Feature::Methods) {
            return record.kind == StructKind::Reference;
        }
        let scopes = self.model.with_included(record.scope);
        self.model[record.scope].may_hold_more()
            || scopes
                .iter()
                .any(|scope| self.model.operator_scopes.get(scope).is_some())
    }

    pub(super) fn unary(&mut self, operator: Kind, written: syntax::ExprId, at: Tokens) -> ExprId {
        let operand = self.expression(written);
        let given = self.ty(operand);
        let steps = matches!(operator, Kind::Increment | Kind::Decrement);
        let mut kind = ExprKind::Unary { operand };
        if steps {
            self.write(operand, Access::ReadWrite, false);
            kind = ExprKind::Step { target: operand };
        }
        let Some(ty) = self.unary_type(operator, given) else {
            if !self.may_have_operators(given) {
                self.fail(
                    at,
                    Failure::Operands {
                        operator,
                        left: given,
                        right: None,
                    },
                );
            }
            return self.add_untyped(kind, at);
        };
        let value = if steps {
            Value::Runtime
        } else {
            self.value(operand).unary(operator, ty)
        };
        self.add(kind, ty, value, at)
    }

    fn unary_type(&self, operator: Kind, operand: Type) -> Option<Type> {
        let Numeric { scalar, shape } = operand.numeric()?;
        if !self.admits(Family::of(operator), scalar) {
            return None;
        }
        let scalar = match (operator, scalar) {
            (Kind::Bang, _)
                if shape != Shape::Scalar && !self.allows(Feature::ComponentwiseOperators) =>
            {
                return None;
            }
            (Kind::Bang, _) => Scalar::Bool,
            (_, Scalar::Bool) => Scalar::I32,
            _ => scalar.unpacked(),
        };
        Some(scalar.with(shape).into())
    }

    pub(super) fn binary(
        &mut self,
        operator: Kind,
        left: syntax::ExprId,
        right: syntax::ExprId,
        at: Tokens,
    ) -> ExprId {
        let may_be_cast = matches!(self.tree[left].kind, syntax::ExprKind::Paren(_))
            && matches!(operator, Kind::Plus | Kind::Minus);
        if may_be_cast && self.names_type(left) {
            return self.cast_of_signed(left, right, at);
        }
        let left = self.expression(left);
        let right = self.expression(right);
        if operator == Kind::Comma {
            let kind = ExprKind::Sequence {
                first: left,
                last: right,
            };
            return self.add(
                kind,
                self.ty(right),
                self.combined_value(&[left, right]),
                at,
            );
        }
        match self.working_type(operator, left, right, at) {
            Some(working) => self.numeric_binary(operator, left, right, working, at),
            None => self.other_binary(operator, left, right, at),
        }
    }

    /// `(T) - x`, where only now is it known that T is a type.
    fn cast_of_signed(
        &mut self,
        ty: syntax::ExprId,
        operand: syntax::ExprId,
        at: Tokens,
    ) -> ExprId {
        let ty = self.resolve_type(ty);
        let operand = self.expression(operand);
        let value = self.value(operand).derived();
        let signed = self.add(ExprKind::Unary { operand }, self.ty(operand), value, at);
        self.add(
            ExprKind::Cast {
                operand: signed,
                keeps_place: false,
            },
            ty,
            value,
            at,
        )
    }

    fn numeric_binary(
        &mut self,
        operator: Kind,
        left: ExprId,
        right: ExprId,
        working: Numeric,
        at: Tokens,
    ) -> ExprId {
        let ty = match self.ty(left) {
            _ if Family::of(operator).gives_bool() => self.comparison_type(working),
            both @ Type::Enum(..) if both == self.ty(right) => both,
            _ => working.into(),
        };
        let [first, second] =
            [left, right].map(|operand| self.value(operand).converted(working.into()));
        let left = self.as_operand(left, working);
        let right = self.as_right_operand(operator, right, working);
        let value = first.binary(operator, second, ty);
        self.add(
            ExprKind::Binary {
                operator,
                left,
                right,
            },
            ty,
            value,
            at,
        )
    }

    fn comparison_type(&self, working: Numeric) -> Type {
        if self.allows(Feature::ComponentwiseOperators) {
            return Scalar::Bool.with(working.shape).into();
        }
        Scalar::Bool.into()
    }

    fn as_operand(&mut self, operand: ExprId, working: Numeric) -> ExprId {
        let shape = match self.ty(operand).shape() {
            Some(own) if !self.allows(Feature::ImplicitReshaping) => own,
            _ => working.shape,
        };
        self.converted(operand, working.scalar.with(shape).into())
    }

    /// The count of a shift keeps its own scalar type.
    pub(super) fn as_right_operand(
        &mut self,
        operator: Kind,
        operand: ExprId,
        working: Numeric,
    ) -> ExprId {
        let scalar = match self.ty(operand).scalar() {
            Some(own) if Family::of(operator) == Family::Shift => own,
            _ => working.scalar,
        };
        self.as_operand(operand, scalar.with(working.shape))
    }

    /// For operands that are not both numbers that the operator takes.
    fn other_binary(&mut self, operator: Kind, left: ExprId, right: ExprId, at: Tokens) -> ExprId {
        if let Some(call) = self.call_operator(operator.text(), left, &[right], at) {
            return call;
        }
        let ty = self.other_binary_type(operator, self.ty(left), self.ty(right), at);
        let kind = ExprKind::Binary {
            operator,
            left,
            right,
        };
        if self.ty(left) == Type::Unknown || self.ty(right) == Type::Unknown {
            return self.add_untyped(kind, at);
        }
        self.add(kind, ty, self.combined_value(&[left, right]), at)
    }

    pub(super) fn other_binary_type(
        &mut self,
        operator: Kind,
        left: Type,
        right: Type,
        at: Tokens,
    ) -> Type {
        if left.is_opaque_to_us() || right.is_opaque_to_us() {
            return Type::Unknown;
        }
        let compares_aggregates = Family::of(operator) == Family::Equality
            && self.allows(Feature::AggregateEquality)
            && (left.numeric().is_none() || right.numeric().is_none());
        if compares_aggregates && self.conversions().implicit(left, right).is_some() {
            return Scalar::Bool.into();
        }
        match [left, right]
            .into_iter()
            .find(|&ty| self.may_have_operators(ty))
        {
            // An address and an offset give an address.
            Some(address) if self.model.is_reference(address) && left != right => return address,
            Some(_) => {}
            None => self.fail(
                at,
                Failure::Operands {
                    operator,
                    left,
                    right: Some(right),
                },
            ),
        }
        Type::Unknown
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

    pub(super) fn choice(
        &mut self,
        condition: syntax::ExprId,
        then: syntax::ExprId,
        otherwise: syntax::ExprId,
        at: Tokens,
    ) -> ExprId {
        let [condition, then, otherwise] =
            [condition, then, otherwise].map(|part| self.expression(part));
        let untyped = ExprKind::Choice {
            condition,
            then,
            otherwise,
        };
        let [test, first, second] = [condition, then, otherwise].map(|part| self.ty(part));
        if [test, first, second].contains(&Type::Unknown) {
            return self.add_untyped(untyped, at);
        }
        let Some(ty) = self.choice_type(test, first, second) else {
            let place = ConversionPlace::Branches;
            self.fail(
                at,
                Failure::Conversion {
                    from: second,
                    to: first,
                    place,
                },
            );
            return self.add_untyped(untyped, at);
        };
        let is_foldable = self.allows(Feature::LazyConstantChoice)
            || self.combined_value(&[then, otherwise]).is_constant();
        let value = match self.value(condition).truth() {
            Some(true) if is_foldable => self.value(then).converted(ty),
            Some(false) if is_foldable => self.value(otherwise).converted(ty),
            _ => self.combined_value(&[condition, then, otherwise]),
        };
        let [then, otherwise] = [then, otherwise].map(|side| self.converted(side, ty));
        self.add(
            ExprKind::Choice {
                condition,
                then,
                otherwise,
            },
            ty,
            value,
            at,
        )
    }

    fn choice_type(&self, test: Type, first: Type, second: Type) -> Option<Type> {
        let conversions = self.conversions();
        let is_componentwise = self.allows(Feature::ComponentwiseOperators);
        let selected = match test.shape() {
            Some(shape) if is_componentwise => shape,
            _ => Shape::Scalar,
        };
        if first == second && selected == Shape::Scalar {
            return Some(first);
        }
        let (Some(one), Some(other)) = (first.numeric(), second.numeric()) else {
            if conversions.implicit(second, first).is_some() {
                return Some(first);
            }
            return conversions.implicit(first, second).and(Some(second));
        };
        if one.shape != other.shape && !is_componentwise {
            return None;
        }
        let shape = common_shape(common_shape(one.shape, other.shape)?, selected)?;
        Some(
            conversions
                .common_scalar(one.scalar, other.scalar)?
                .with(shape)
                .into(),
        )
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
