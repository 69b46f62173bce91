//! Assignments, and the record of what is written.

use crate::dialect::Feature;
use crate::preprocess::Kind;
use crate::sema::{Access, Checker, ConversionPlace, ExprId, ExprKind, Type, Value, Write};
use crate::syntax::{self, Tokens};

impl Checker<'_> {
    pub(super) fn assignment(
        &mut self,
        operator: Kind,
        target: syntax::ExprId,
        source: syntax::ExprId,
        at: Tokens,
    ) -> ExprId {
        let target = self.expression(target);
        let ty = self.ty(target);
        let kind = match operator.compounded() {
            Some(inner) => {
                let source = self.expression(source);
                self.write(target, Access::ReadWrite, false);
                self.compound(inner, target, source, at)
            }
            None => {
                let source = self.value_for(ty, source, ConversionPlace::Assignment);
                if let Type::Array(_) = ty {
                    self.require_feature(at, Feature::ArraysAsValues);
                }
                self.write(target, Access::Write, false);
                ExprKind::Assign { target, source }
            }
        };
        self.add(kind, ty, Value::Runtime, at)
    }

    /// What is assigned or returned, converted to the type that its place has.
    pub(super) fn value_for(
        &mut self,
        ty: Type,
        written: syntax::ExprId,
        place: ConversionPlace,
    ) -> ExprId {
        let is_list = matches!(self.tree[written].kind, syntax::ExprKind::List(_));
        if is_list && self.allows(Feature::ListsAsValues) {
            return self.initializer(ty, written).1;
        }
        let expr = self.expression(written);
        // ReShade also assigns a vector to a longer one.
        let is_lenient =
            place == ConversionPlace::Assignment && self.dialect.target.host.takes_reshade;
        if is_lenient && self.conversions().implicit(ty, self.ty(expr)).is_some() {
            return self.converted(expr, ty);
        }
        self.convert(expr, ty, place)
    }

    fn compound(
        &mut self,
        operator: Kind,
        target: ExprId,
        mut source: ExprId,
        at: Tokens,
    ) -> ExprKind {
        const PLACE: ConversionPlace = ConversionPlace::Assignment;
        let ty = self.ty(target);
        let working = self.working_type(operator, target, source, at);
        match working {
            // Where shapes convert, the right side takes that of the left first.
            Some(working)
                if Some(working.shape) != ty.shape() && self.allows(Feature::ImplicitReshaping) =>
            {
                source = self.convert(source, ty, PLACE);
            }
            Some(working) => {
                self.require_conversion(working.into(), ty, self.body[source].written(), PLACE);
                source = self.as_right_operand(operator, source, working);
            }
            None if self.has_operator(ty, operator.text()) => {}
            None => {
                let result = self.other_binary_type(operator, ty, self.ty(source), at);
                self.require_conversion(result, ty, self.body[source].written(), PLACE);
            }
        }
        let working = working.map(|working| working.scalar);
        ExprKind::Compound {
            operator,
            working,
            target,
            source,
        }
    }

    /// Marks the target as written, and all that it is a part of.
    pub(super) fn write(&mut self, target: ExprId, access: Access, as_argument: bool) {
        self.body.writes.push(Write {
            target,
            as_argument,
        });
        let mut part = target;
        loop {
            self.body[part].access = access;
            part = match self.body[part].kind {
                ExprKind::Field { base, .. } | ExprKind::Index { base, .. }
                    if self.model.is_reference(self.ty(base)) =>
                {
                    return;
                }
                ExprKind::Field { base: whole, .. }
                | ExprKind::Index { base: whole, .. }
                | ExprKind::Swizzle { base: whole, .. }
                | ExprKind::Cast {
                    operand: whole,
                    keeps_place: true,
                }
                | ExprKind::NonUniform { operand: whole, .. }
                | ExprKind::Sequence { last: whole, .. } => whole,
                _ => return,
            };
        }
    }
}
