//! Unary and binary operators.

use super::operands::Family;
use crate::dialect::Feature;
use crate::preprocess::Kind;
use crate::sema::{Access, Checker, ExprId, ExprKind, Failure, Type, Value};
use crate::syntax::{self, Tokens};
use crate::tables::numeric::{Numeric, Scalar, Shape};

impl Checker<'_> {
    pub(super) fn unary(&mut self, operator: Kind, written: syntax::ExprId, at: Tokens) -> ExprId {
        let operand = self.expression(written);
        let given = self.ty(operand);
        let steps = matches!(operator, Kind::Increment | Kind::Decrement);
        let mut kind = ExprKind::Unary { operator, operand };
        if steps {
            self.write(operand, Access::ReadWrite, false);
            kind = ExprKind::Step {
                operator,
                target: operand,
            };
        }
        let Some(ty) = self.unary_type(operator, given) else {
            if !self.may_have_operators(given) {
                self.fail_operands(operator, given, None, at);
            }
            return self.add_untyped(kind, at);
        };
        if operator == Kind::Tilde {
            self.require_feature(at, Feature::IntegerOperators);
        }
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
            return self.cast_of_signed(left, operator, right, at);
        }
        let left = self.expression(left);
        let right = self.expression(right);
        if operator == Kind::Comma {
            let kind = ExprKind::Sequence {
                first: left,
                last: right,
            };
            let value = self.combined_value(&[left, right]);
            return self.add(kind, self.ty(right), value, at);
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
        operator: Kind,
        operand: syntax::ExprId,
        at: Tokens,
    ) -> ExprId {
        let ty = self.resolve_type(ty);
        let operand = self.expression(operand);
        let value = self.value(operand).derived();
        let signed = self.add(
            ExprKind::Unary { operator, operand },
            self.ty(operand),
            value,
            at,
        );
        let kind = ExprKind::Cast {
            operand: signed,
            keeps_place: false,
        };
        self.add(kind, ty, value, at)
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
        let kind = ExprKind::Binary {
            operator,
            left,
            right,
        };
        self.add(kind, ty, value, at)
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
        if compares_aggregates
            && left != Type::Void
            && self.conversions().implicit(left, right).is_some()
        {
            if let Type::Array(_) = left {
                self.require_feature(at, Feature::ArraysAsValues);
            }
            return Scalar::Bool.into();
        }
        match [left, right]
            .into_iter()
            .find(|&ty| self.may_have_operators(ty))
        {
            // An address and an offset give an address.
            Some(address) if self.model.is_reference(address) && left != right => {
                self.require_feature(at, Feature::ReferenceArithmetic);
                return address;
            }
            Some(_) => {}
            None => self.fail_operands(operator, left, Some(right), at),
        }
        Type::Unknown
    }

    fn fail_operands(&mut self, operator: Kind, left: Type, right: Option<Type>, at: Tokens) {
        let failure = Failure::Operands {
            operator,
            left,
            right,
        };
        self.fail(at, failure);
    }
}
