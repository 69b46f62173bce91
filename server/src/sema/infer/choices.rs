//! The operator `?:`.

use crate::dialect::Feature;
use crate::sema::convert::common_shape;
use crate::sema::{Checker, ConversionPlace, ExprId, ExprKind, Failure, Type};
use crate::syntax::{self, Tokens};
use crate::tables::numeric::Shape;

impl Checker<'_> {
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
            let failure = Failure::Conversion {
                from: second,
                to: first,
                place: ConversionPlace::Branches,
            };
            self.fail(at, failure);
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
        let kind = ExprKind::Choice {
            condition,
            then,
            otherwise,
        };
        self.add(kind, ty, value, at)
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
        let scalar = conversions.common_scalar(one.scalar, other.scalar)?;
        Some(scalar.with(shape).into())
    }
}
