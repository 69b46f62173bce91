//! Unary, binary and conditional operators, and assignment.

use super::convert::common_shape;
use super::expressions::Operand;
use super::places::Place;
use super::{Checker, ConversionPlace, Failure, Guard, StructKind, Subject, Symbol, Type, Value};
use crate::dialect::gate::gate;
use crate::preprocess::Kind;
use crate::source::Name;
use crate::syntax::{ExprId, ExprKind, Tokens};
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
    /// GLSL's storage extensions allow small types in buffers, but no arithmetic on them.
    pub(super) fn require_arithmetic(&mut self, at: Tokens, ty: Type) {
        let (feature, gate) = match ty.scalar().filter(|_| self.glsl) {
            Some(Scalar::F16) => (
                "arithmetic on `float16_t`",
                gate!(
                    "GL_EXT_shader_explicit_arithmetic_types_float16 GL_EXT_shader_explicit_arithmetic_types GL_AMD_gpu_shader_half_float"
                ),
            ),
            Some(Scalar::I16 | Scalar::U16) => (
                "arithmetic on 16-bit integers",
                gate!(
                    "GL_EXT_shader_explicit_arithmetic_types_int16 GL_EXT_shader_explicit_arithmetic_types GL_AMD_gpu_shader_int16"
                ),
            ),
            Some(Scalar::I8 | Scalar::U8) => (
                "arithmetic on 8-bit integers",
                gate!(
                    "GL_EXT_shader_explicit_arithmetic_types_int8 GL_EXT_shader_explicit_arithmetic_types"
                ),
            ),
            _ => return,
        };
        self.require(at, Subject::Feature(feature), gate);
    }

    fn admits(&self, family: Family, scalar: Scalar) -> bool {
        match family {
            Family::Bitwise | Family::Shift => {
                scalar.is_integer() || !self.glsl && scalar == Scalar::Bool
            }
            _ if !self.glsl => true,
            Family::Remainder => scalar.is_integer(),
            Family::Logical => scalar == Scalar::Bool,
            Family::Equality => true,
            Family::Arithmetic | Family::Order => scalar != Scalar::Bool,
        }
    }

    pub(super) fn unary(&mut self, operator: Kind, expr: ExprId, at: Tokens) -> Operand {
        let operand = self.expression(expr);
        let (family, steps) = (
            Family::of(operator),
            matches!(operator, Kind::Increment | Kind::Decrement),
        );
        if steps {
            self.write(&operand, self.tokens(expr), true, false);
        }
        let fits = |numeric: &Numeric| {
            self.admits(family, numeric.scalar)
                && !(self.glsl && operator == Kind::Bang && numeric.shape != Shape::Scalar)
        };
        let Some(numeric) = operand.ty.numeric().filter(fits) else {
            if !operand.ty.is_opaque_to_us() && !self.has_operators(operand.ty) {
                self.fault(
                    at,
                    Failure::Operands {
                        operator,
                        left: operand.ty,
                        right: None,
                    },
                );
            }
            return Operand::default();
        };
        let scalar = match numeric.scalar {
            _ if operator == Kind::Bang => Scalar::Bool,
            Scalar::Bool => Scalar::I32,
            scalar => scalar,
        };
        let ty = scalar.with(numeric.shape).into();
        self.note_computed(at, ty);
        let place = if steps && !self.glsl {
            Place::default()
        } else {
            Place::TEMPORARY
        };
        Operand {
            ty,
            value: if steps {
                Value::Runtime
            } else {
                operand.value.unary(operator, ty)
            },
            place,
            non_uniform: operand.non_uniform,
        }
    }

    /// Whether operators may mean something for it that we do not follow.
    fn has_operators(&self, ty: Type) -> bool {
        ty.as_struct().is_some_and(|id| {
            let record = &self.model[id];
            let declares_any = || {
                self.model
                    .with_included(record.scope)
                    .iter()
                    .any(|scope| self.model.operator_scopes.get(scope).is_some())
            };
            record.kind == StructKind::Reference
                || !self.glsl && (self.model[record.scope].open || declares_any())
        })
    }

    pub(super) fn binary(
        &mut self,
        operator: Kind,
        left: ExprId,
        right: ExprId,
        at: Tokens,
    ) -> Operand {
        // `(T) - x`, where only now is it known that T is a type.
        if matches!(self.tree[left].kind, ExprKind::Paren(_))
            && matches!(operator, Kind::Plus | Kind::Minus)
            && self.names_type(left)
        {
            let ty = self.resolve_type(left);
            return Operand::new(ty, self.expression(right).value.derived());
        }
        let first = self.expression(left);
        let guard = if matches!(operator, Kind::And | Kind::Or) {
            Guard::under(first.value, operator == Kind::And)
        } else {
            Guard::Kept
        };
        let second = self.guarded(guard, |this| this.expression(right));
        if operator == Kind::Comma {
            return Operand {
                value: first.value.with(second.value),
                ..second
            };
        }
        self.apply(operator, [(first, left), (second, right)], at)
    }

    fn apply(&mut self, operator: Kind, operands: [(Operand, ExprId); 2], at: Tokens) -> Operand {
        let [(left, _), (right, right_expr)] = operands;
        let family = Family::of(operator);
        let unknown = Operand {
            value: left.value.with(right.value),
            ..Operand::default()
        };
        if matches!((left.ty, right.ty), (Type::Unknown, _) | (_, Type::Unknown)) {
            return Operand::default();
        }
        if left.ty.is_opaque_to_us() || right.ty.is_opaque_to_us() {
            return unknown;
        }
        let numerics = left.ty.numeric().zip(right.ty.numeric());
        let working = numerics.and_then(|(left, right)| self.working_type(operator, left, right));
        let Some(working) = working else {
            let compares = self.glsl
                && family == Family::Equality
                && numerics.is_none()
                && self.conversions().implicit(left.ty, right.ty).is_some();
            if compares {
                return Operand::new(Scalar::Bool.into(), unknown.value);
            }
            if let Some(result) =
                self.overloaded(operator.text(), &left, &[right], &[right_expr], at)
            {
                return result;
            }
            match [left.ty, right.ty]
                .into_iter()
                .find(|&ty| self.has_operators(ty))
            {
                Some(reference) if self.glsl && left.ty != right.ty => {
                    return Operand::new(reference, unknown.value);
                }
                Some(_) => {}
                None => self.fault(
                    at,
                    Failure::Operands {
                        operator,
                        left: left.ty,
                        right: Some(right.ty),
                    },
                ),
            }
            return unknown;
        };
        if self.glsl && matches!(family, Family::Remainder | Family::Bitwise | Family::Shift) {
            self.require(
                at,
                Subject::Feature("this integer operator"),
                gate!("130 es300"),
            );
        }
        if !self.glsl && family == Family::Logical {
            self.check_short_circuit(operator, working.into(), at);
        }
        for (operand, expr) in &operands {
            match operand.ty.numeric() {
                _ if self.glsl => self.require_arithmetic(at, operand.ty),
                Some(numeric) if numeric.shape != working.shape => self.truncation(
                    operand.ty,
                    numeric.scalar.with(working.shape).into(),
                    self.tokens(*expr),
                ),
                _ => {}
            }
        }
        self.note_computed(at, working.into());
        let shape = if self.glsl && family.gives_bool() {
            Shape::Scalar
        } else {
            working.shape
        };
        let ty = match left.ty {
            _ if family.gives_bool() => Scalar::Bool.with(shape).into(),
            Type::Enum(..) if left.ty == right.ty => left.ty,
            _ => working.into(),
        };
        let value = left.value.converted(working.into()).binary(
            operator,
            right.value.converted(working.into()),
            ty,
        );
        Operand {
            non_uniform: left.non_uniform || right.non_uniform,
            ..Operand::new(ty, value)
        }
    }

    fn check_short_circuit(&mut self, operator: Kind, ty: Type, at: Tokens) {
        let is_wide = ty
            .numeric()
            .is_some_and(|numeric| numeric.shape.components() > 1);
        if is_wide && !self.dialect.allows(crate::dialect::Feature::VectorLogic) {
            self.fault(at, Failure::ShortCircuit { operator, ty });
        }
    }

    /// The type to which both operands are brought, or for a GLSL matrix product the result.
    fn working_type(&self, operator: Kind, left: Numeric, right: Numeric) -> Option<Numeric> {
        let family = Family::of(operator);
        if operator == Kind::Xor && !self.glsl
            || !self.admits(family, left.scalar)
            || !self.admits(family, right.scalar)
        {
            return None;
        }
        let scalar = match family {
            Family::Shift if !left.scalar.is_literal() => left.scalar,
            _ => self
                .conversions()
                .common_scalar(left.scalar, right.scalar)?,
        };
        if !self.glsl {
            let promoted =
                scalar == Scalar::Bool && !family.gives_bool() && family != Family::Bitwise;
            return Some(
                if promoted { Scalar::I32 } else { scalar }
                    .with(common_shape(left.shape, right.shape)?),
            );
        }
        let shape = match (left.shape, right.shape) {
            (Shape::Scalar, Shape::Scalar) => Shape::Scalar,
            _ if matches!(family, Family::Order | Family::Logical) => return None,
            (
                Shape::Matrix {
                    rows,
                    columns: inner,
                },
                Shape::Matrix {
                    rows: other,
                    columns,
                },
            ) if operator == Kind::Star => {
                (inner == other).then_some(Shape::Matrix { rows, columns })?
            }
            (Shape::Matrix { rows, columns }, Shape::Vector(size)) if operator == Kind::Star => {
                (size == u16::from(columns)).then_some(Shape::Vector(rows.into()))?
            }
            (Shape::Vector(size), Shape::Matrix { rows, columns }) if operator == Kind::Star => {
                (size == u16::from(rows)).then_some(Shape::Vector(columns.into()))?
            }
            (left, right) if left == right => left,
            _ if family == Family::Equality => return None,
            (shape, Shape::Scalar) => shape,
            (Shape::Scalar, shape) if family != Family::Shift => shape,
            _ => return None,
        };
        Some(scalar.with(shape))
    }

    /// Calls a struct's own operator, if it has that one.
    pub(super) fn overloaded(
        &mut self,
        spelling: &str,
        receiver: &Operand,
        arguments: &[Operand],
        exprs: &[ExprId],
        at: Tokens,
    ) -> Option<Operand> {
        let scope = self.model[receiver.ty.decayed().as_struct()?].scope;
        let Some(Symbol::Function(last)) = self
            .model
            .member(scope, Name::new(&format!("operator{spelling}")))
        else {
            return None;
        };
        let site = super::calls::CallSite {
            name: None,
            arguments,
            exprs,
            template_arguments: &[],
            at,
        };
        Some(Operand {
            place: Place::default(),
            ..self.call_function(last, &site)
        })
    }

    pub(super) fn assignment(
        &mut self,
        operator: Kind,
        target: ExprId,
        source: ExprId,
        at: Tokens,
    ) -> Operand {
        let left = self.expression(target);
        if let ExprKind::List(_) = self.tree[source].kind {
            self.list_outside_declaration(left.ty, source);
        } else {
            let right = self.expression(source);
            let value = operator.compounded().map_or(right, |inner| {
                self.apply(inner, [(left, target), (right, source)], at)
            });
            // In HLSL a compound assignment converts its right side first.
            let given = if self.glsl
                || value.ty.numeric().is_none()
                || right.ty.numeric().is_none()
                || value.ty.numeric().map(|n| n.shape) == left.ty.numeric().map(|n| n.shape)
            {
                value.ty
            } else {
                right.ty
            };
            self.convert(
                given,
                left.ty,
                self.tokens(source),
                ConversionPlace::Assignment,
            );
        }
        self.write(&left, self.tokens(target), operator != Kind::Assign, false);
        Operand {
            place: if self.glsl {
                Place::TEMPORARY
            } else {
                Place::default()
            },
            ..Operand::new(left.ty, Value::Runtime)
        }
    }

    pub(super) fn ternary(
        &mut self,
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
        at: Tokens,
    ) -> Operand {
        let test = self.expression(condition);
        let first = self.guarded(Guard::under(test.value, true), |this| this.expression(then));
        let second = self.guarded(Guard::under(test.value, false), |this| {
            this.expression(otherwise)
        });
        let selects = test.ty.numeric().filter(|_| !self.glsl);
        match selects {
            Some(_) => self.check_short_circuit(Kind::Question, test.ty, self.tokens(condition)),
            None => self.check_condition(test.ty, self.tokens(condition)),
        }
        let conversions = self.conversions();
        let ty = match (first.ty.numeric(), second.ty.numeric()) {
            _ if [test.ty, first.ty, second.ty].contains(&Type::Unknown) => {
                return Operand::default();
            }
            (Some(one), Some(other))
                if first.ty != second.ty
                    || selects.is_some_and(|test| test.shape != Shape::Scalar) =>
            {
                let shape = if self.glsl {
                    Some(one.shape).filter(|&shape| shape == other.shape)
                } else {
                    common_shape(one.shape, other.shape)
                };
                let shape = shape.and_then(|shape| {
                    selects.map_or(Some(shape), |test| common_shape(shape, test.shape))
                });
                conversions
                    .common_scalar(one.scalar, other.scalar)
                    .zip(shape)
                    .map(|(scalar, shape)| scalar.with(shape).into())
            }
            _ => [(second.ty, first.ty), (first.ty, second.ty)]
                .into_iter()
                .find(|&(from, to)| conversions.implicit(from, to).is_some())
                .map(|(_, to)| to),
        };
        let Some(ty) = ty else {
            self.fault(
                at,
                Failure::Conversion {
                    from: second.ty,
                    to: first.ty,
                    place: ConversionPlace::Branches,
                },
            );
            return Operand::default();
        };
        self.restrict_choice(ty, at);
        let value = match test.value.truth() {
            Some(holds) if first.value.is_constant() && second.value.is_constant() => {
                if holds { first.value } else { second.value }.converted(ty)
            }
            Some(holds) if !self.glsl => {
                if holds { first.value } else { second.value }.converted(ty)
            }
            _ => test.value.with(first.value).with(second.value),
        };
        Operand {
            place: if self.glsl {
                Place::TEMPORARY
            } else {
                Place::default()
            },
            ..Operand::new(ty, value)
        }
    }
}
