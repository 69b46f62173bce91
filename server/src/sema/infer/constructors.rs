//! Constructors and casts.

use crate::dialect::Feature;
use crate::sema::{Checker, ConversionPlace, ExprId, ExprKind, Failure, StructKind, Type, Value};
use crate::syntax::{self, Tokens};
use crate::tables::numeric::{Numeric, Shape};

impl Checker<'_> {
    pub(super) fn cast(
        &mut self,
        to: Type,
        operand: syntax::ExprId,
        keeps_place: bool,
        at: Tokens,
    ) -> ExprId {
        let operand = self.expression(operand);
        let from = self.ty(operand);
        if !self.conversions().casts(from, to) && !self.model.converts_itself(from) {
            let place = ConversionPlace::Cast;
            self.fail(at, Failure::Conversion { from, to, place });
        }
        let kind = ExprKind::Cast {
            operand,
            keeps_place,
        };
        if to == Type::Unknown {
            return self.add_untyped(kind, at);
        }
        self.add(kind, to, self.value(operand).converted(to), at)
    }

    /// `is_spelled_out` if the type was written as a builtin name, like `float3`.
    pub(super) fn construct(
        &mut self,
        mut ty: Type,
        written: &[syntax::ExprId],
        is_spelled_out: bool,
        at: Tokens,
    ) -> ExprId {
        let counts_components = is_spelled_out && ty.shape() != Some(Shape::Scalar);
        if let [only] = *written
            && self.allows(Feature::FunctionalCasts)
            && !counts_components
        {
            return self.cast(ty, only, false, at);
        }
        let mut arguments = self.expressions(written);
        let mut value = self.combined_value(&arguments);
        match ty {
            Type::Numeric(numeric) if is_spelled_out || !arguments.is_empty() => {
                value = self
                    .construct_numeric(numeric, &arguments, at)
                    .unwrap_or(value);
            }
            Type::Array(_) if self.allows(Feature::StructConstructors) => {
                self.require_feature(at, Feature::ArrayConstructors);
                ty = self.construct_aggregate(ty, &mut arguments, at);
            }
            Type::Struct(id, _)
                if self.allows(Feature::StructConstructors)
                    && self.model[id].kind == StructKind::Plain =>
            {
                self.construct_aggregate(ty, &mut arguments, at);
            }
            Type::Unknown => value = Value::Constant,
            _ => {}
        }
        let arguments = self.body.add_list(&arguments);
        self.add(ExprKind::Construct(arguments), ty, value, at)
    }

    /// Returns `ty` with its sizes filled in.
    fn construct_aggregate(&mut self, ty: Type, arguments: &mut [ExprId], at: Tokens) -> Type {
        let parts = self.parts_to_fill(ty, arguments.len(), at);
        let first = arguments.first().map(|&first| self.ty(first));
        for (position, argument) in arguments.iter_mut().enumerate() {
            *argument = self.convert(*argument, parts.at(position), ConversionPlace::Assignment);
        }
        parts.filled_with(first)
    }

    /// Returns the value, where it is known.
    fn construct_numeric(
        &mut self,
        numeric: Numeric,
        arguments: &[ExprId],
        at: Tokens,
    ) -> Option<Value> {
        let ty = Type::Numeric(numeric);
        let mut given = 0;
        let mut last = 0;
        for &argument in arguments {
            last = self.components_given_by(argument, ty)?;
            given += last;
        }
        let is_matrix =
            |&argument: &ExprId| self.ty(argument).shape().is_some_and(Shape::is_matrix);
        let is_matrix_from_matrix = numeric.shape.is_matrix() && arguments.iter().any(is_matrix);
        if is_matrix_from_matrix {
            self.require_feature(at, Feature::MatrixFromMatrix);
        }
        let wanted = usize::from(numeric.shape.components());
        let spreads = arguments.len() == 1 && given == 1;
        let has_leftovers_only_in_last = given > wanted && given - last < wanted;
        let fits = given == wanted
            || spreads && self.allows(Feature::SpreadingConstructors)
            || (is_matrix_from_matrix || has_leftovers_only_in_last)
                && self.allows(Feature::ResizingConstructors);
        if !fits {
            self.fail(at, Failure::Components { ty, wanted, given });
            return None;
        }
        match *arguments {
            [only] => Some(self.value(only).converted(ty)),
            _ => Some(self.joined_integers(arguments)?.converted(ty)),
        }
    }

    /// `None` if that cannot be told.
    fn components_given_by(&mut self, argument: ExprId, made: Type) -> Option<usize> {
        let ty = self.ty(argument);
        if let Some(width) = ty.width() {
            return Some(width.into());
        }
        let is_handle = ty.as_object().is_some() || self.model.is_reference(ty);
        if ty == Type::Unknown || is_handle && self.allows(Feature::HandleConstructors) {
            return None;
        }
        if ty != Type::Void && self.allows(Feature::FlattenedArguments) {
            return self.conversions().components(ty);
        }
        self.fail_at(
            argument,
            Failure::ConstructorArgument {
                ty: made,
                argument: ty,
            },
        );
        None
    }

    /// The first four integers of all arguments together, if every one is known.
    fn joined_integers(&self, arguments: &[ExprId]) -> Option<Value> {
        let mut joined = [0; 4];
        let mut slots = joined.iter_mut();
        for &argument in arguments {
            let width = self.ty(argument).width()?;
            for (value, slot) in self.value(argument).ints(width.into())?.zip(&mut slots) {
                *slot = value as i32;
            }
        }
        Some(Value::Ints(joined))
    }
}
