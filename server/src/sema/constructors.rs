//! Constructors, casts and initializer lists.

use super::expressions::Operand;
use super::variables::needs_noting;
use super::{
    Checker, Construct, ConversionPlace, Failure, Length, StructKind, Subject, Type, UseKind, Value,
};
use crate::dialect::gate::gate;
use crate::syntax::{ExprId, ExprKind, Tokens};
use crate::tables::numeric::{Numeric, Shape};

fn combined(operands: &[Operand]) -> Value {
    operands
        .iter()
        .fold(Value::Constant, |value, operand| value.with(operand.value))
}

fn sized(ty: Type, length: Length) -> Type {
    match ty {
        Type::Array(array) if array.length == Length::Unsized => Type::array(array.element, length),
        _ => ty,
    }
}

impl Checker<'_> {
    pub(super) fn cast(&mut self, ty: Type, value: ExprId, at: Tokens) -> Operand {
        let operand = self.expression(value);
        if !self.conversions().casts(operand.ty, ty) && !self.converts_itself(operand.ty) {
            self.fault(
                at,
                Failure::Conversion {
                    from: operand.ty,
                    to: ty,
                    place: ConversionPlace::Cast,
                },
            );
        }
        self.note_computed(
            at,
            if ty.numeric().is_some() {
                ty
            } else {
                Type::Unknown
            },
        );
        let is_unknown = ty == Type::Unknown;
        Operand {
            ty,
            value: if is_unknown {
                Value::Constant
            } else {
                operand.value.converted(ty)
            },
            ..operand
        }
    }

    /// `is_spelled_out` if the type was written as a builtin name, like `float3`.
    pub(super) fn construct(
        &mut self,
        ty: Type,
        exprs: &[ExprId],
        is_spelled_out: bool,
        at: Tokens,
    ) -> Operand {
        let is_wide = ty
            .numeric()
            .is_some_and(|numeric| numeric.shape != Shape::Scalar);
        if let (&[only], false) = (exprs, self.glsl || is_wide && is_spelled_out) {
            return Operand {
                place: super::places::Place::TEMPORARY,
                ..self.cast(ty, only, at)
            };
        }
        let operands = self.operands(exprs);
        let (mut ty, mut value) = (ty, combined(&operands));
        let convert = |this: &mut Self, position: usize, wanted: Type| {
            let given = operands[position].ty;
            this.convert(
                given,
                wanted,
                this.tokens(exprs[position]),
                ConversionPlace::Assignment,
            );
            given
        };
        match ty {
            Type::Numeric(numeric) if is_spelled_out || !exprs.is_empty() => {
                value = self
                    .construct_numeric(numeric, &operands, exprs, at)
                    .unwrap_or(value)
            }
            Type::Array(_) if self.glsl => {
                self.require(
                    at,
                    Subject::Feature("an array constructor"),
                    gate!("120 es300 GL_3DL_array_objects"),
                );
                ty = self.fill(ty, exprs, at, false, convert);
            }
            Type::Struct(id, _) if self.glsl && self.model[id].kind == StructKind::Plain => {
                self.fill(ty, exprs, at, false, convert);
            }
            Type::Struct(..) if !self.glsl && exprs.len() > 1 => {
                self.forbid(at, Construct::StructConstructor)
            }
            Type::Object(made) if self.glsl => self.restrict_combination(
                made,
                &operands
                    .iter()
                    .map(|operand| operand.ty)
                    .collect::<Vec<Type>>(),
                at,
            ),
            Type::Unknown => value = Value::Constant,
            _ => {}
        }
        if needs_noting(ty) {
            let shape = |ty: Type| ty.numeric().map(|numeric| numeric.shape);
            let converts = !value.is_constant()
                && matches!(&operands[..], [only] if shape(only.ty) == shape(ty));
            self.add_use(
                at,
                if converts {
                    UseKind::Convert(ty)
                } else {
                    UseKind::Compute(ty)
                },
            );
        }
        // `sampler2D(texture, sampler)` stands for its texture.
        let root = operands
            .first()
            .and_then(|first| first.place.root)
            .filter(|_| ty.as_object().is_some());
        let place = super::places::Place {
            root,
            ..super::places::Place::TEMPORARY
        };
        Operand {
            ty,
            value,
            place,
            non_uniform: operands.iter().any(|operand| operand.non_uniform),
        }
    }

    /// Returns the value, where it is known.
    fn construct_numeric(
        &mut self,
        numeric: Numeric,
        operands: &[Operand],
        exprs: &[ExprId],
        at: Tokens,
    ) -> Option<Value> {
        let (ty, wanted) = (
            Type::Numeric(numeric),
            usize::from(numeric.shape.components()),
        );
        let mut sizes = Vec::with_capacity(operands.len());
        for (operand, &expr) in operands.iter().zip(exprs) {
            let is_handle = operand.ty.as_object().is_some()
                || operand
                    .ty
                    .as_struct()
                    .is_some_and(|id| self.model[id].kind == StructKind::Reference);
            match operand.ty.numeric() {
                Some(argument) => sizes.push(usize::from(argument.shape.components())),
                None if operand.ty == Type::Unknown || self.glsl && is_handle => return None,
                None if !self.glsl && operand.ty != Type::Void => {
                    sizes.push(self.conversions().components(operand.ty)?)
                }
                None => {
                    self.fault(
                        self.tokens(expr),
                        Failure::ConstructorArgument {
                            ty,
                            argument: operand.ty,
                        },
                    );
                    return None;
                }
            }
        }
        let given: usize = sizes.iter().sum();
        let from_matrix = numeric.shape.is_matrix()
            && matches!(operands, [only] if only.ty.numeric().is_some_and(|only| only.shape.is_matrix()));
        let is_matrix = |operand: &Operand| {
            operand
                .ty
                .numeric()
                .is_some_and(|given| given.shape.is_matrix())
        };
        if self.glsl && numeric.shape.is_matrix() && !from_matrix && operands.iter().any(is_matrix)
        {
            self.forbid(at, Construct::MatrixAmongArguments);
            return None;
        }
        // GLSL spreads a scalar, and drops what the last argument has left over.
        let is_glsl_form = sizes == [1]
            || from_matrix
            || given >= wanted && given - sizes.last().unwrap_or(&0) < wanted;
        let is_cg_form = sizes == [1]
            && self
                .dialect
                .target
                .host
                .doubts
                .contains(crate::source::Doubts::HOST_MACROS);
        if given != wanted && !(self.glsl && is_glsl_form) && !is_cg_form {
            self.fault(
                at,
                Failure::Components {
                    ty,
                    wanted,
                    given,
                    in_braces: false,
                },
            );
            return None;
        }
        if let [only] = operands {
            return Some(only.value.converted(ty));
        }
        let ints = operands
            .iter()
            .zip(sizes)
            .map(|(operand, size)| operand.value.ints(size))
            .collect::<Option<Vec<Vec<i64>>>>()?
            .concat();
        Some(
            Value::Ints(std::array::from_fn(|position| {
                ints.get(position).map_or(0, |&value| value as i32)
            }))
            .converted(ty),
        )
    }

    /// Gives each GLSL item to `check` with the type of the part that it fills. Returns `ty` with its sizes filled in.
    fn fill(
        &mut self,
        ty: Type,
        items: &[ExprId],
        at: Tokens,
        in_braces: bool,
        mut check: impl FnMut(&mut Self, usize, Type) -> Type,
    ) -> Type {
        let ty = sized(ty, Length::Known(items.len() as u32));
        let repeated = |part: Type, count: usize| (count, vec![part]);
        let (wanted, parts) = match ty {
            Type::Array(array) => repeated(
                array.element,
                if let Length::Known(length) = array.length {
                    length as usize
                } else {
                    items.len()
                },
            ),
            Type::Struct(id, _) if self.model[id].components.is_some() => (
                self.model[id].fields.len(),
                self.model[id]
                    .fields
                    .iter()
                    .map(|&field| self.model[field].ty)
                    .collect(),
            ),
            Type::Numeric(Numeric {
                scalar,
                shape: Shape::Vector(size),
            }) => repeated(scalar.into(), size.into()),
            Type::Numeric(Numeric {
                scalar,
                shape: Shape::Matrix { rows, columns },
            }) => repeated(
                scalar.with(Shape::Vector(rows.into())).into(),
                columns.into(),
            ),
            _ => repeated(Type::Unknown, items.len()),
        };
        // `{}` zeroes anything.
        if wanted != items.len() && !(in_braces && items.is_empty()) {
            self.fault(
                at,
                Failure::Components {
                    ty,
                    wanted,
                    given: items.len(),
                    in_braces: true,
                },
            );
        }
        let part = |position: usize| {
            parts
                .get(position.min(parts.len().max(1) - 1))
                .copied()
                .filter(|_| wanted == items.len())
                .unwrap_or_default()
        };
        let filled: Vec<Type> = (0..items.len())
            .map(|position| check(self, position, part(position)))
            .collect();
        match (ty, filled.first()) {
            (Type::Array(array), Some(&first @ Type::Array(_)))
                if array.element.element_count() == Length::Unsized =>
            {
                Type::array(first, array.length)
            }
            _ => ty,
        }
    }

    /// Braces after `return` or in an assignment, which only Cg takes.
    pub(super) fn list_outside_declaration(&mut self, ty: Type, list: ExprId) {
        if self
            .dialect
            .target
            .host
            .doubts
            .contains(crate::source::Doubts::HOST_MACROS)
        {
            self.initialize(ty, list);
            return;
        }
        self.expression(list);
        self.forbid(self.tokens(list), Construct::ListOutsideDeclaration);
    }

    /// Checks an initializer. Returns the type with any missing size filled in, and the value.
    pub(super) fn initialize(&mut self, ty: Type, initializer: ExprId) -> (Type, Value) {
        let (tree, at) = (self.tree, self.tokens(initializer));
        let ExprKind::List(items) = tree[initializer].kind else {
            let operand = self.expression(initializer);
            self.convert(operand.ty, ty, at, ConversionPlace::Assignment);
            let is_sized_by_it =
                ty.element_count() == Length::Unsized && operand.ty.innermost() == ty.innermost();
            return (
                if is_sized_by_it {
                    operand.ty
                } else {
                    sized(ty, Length::Unknown)
                },
                operand.value.converted(ty),
            );
        };
        let items = &tree[items];
        if !self.glsl {
            return self.flat_list(ty, initializer);
        }
        match items.is_empty() {
            true => self.require(
                at.first,
                Subject::Feature("an empty initializer"),
                gate!("GL_EXT_null_initializer"),
            ),
            false => self.require(
                at.first,
                Subject::Feature("an initializer list"),
                gate!("420 GL_ARB_shading_language_420pack"),
            ),
        };
        let mut value = Value::Constant;
        let ty = self.fill(ty, items, at, true, |this, position, wanted| {
            let (filled, part) = this.nested(at, |this| this.initialize(wanted, items[position]));
            value = value.with(part);
            filled
        });
        (ty, value)
    }

    /// HLSL ignores the nesting of a list, and only counts its scalars.
    fn flat_list(&mut self, ty: Type, list: ExprId) -> (Type, Value) {
        let (tree, mut waiting) = (self.tree, vec![list]);
        let (mut given, mut value, mut items) = (Some(0usize), Value::Constant, 0);
        while let Some(item) = waiting.pop() {
            if let ExprKind::List(inner) = tree[item].kind {
                waiting.extend(tree[inner].iter().rev());
                continue;
            }
            let operand = self.expression(item);
            given = given
                .zip(self.conversions().components(operand.ty))
                .map(|(sum, more)| sum.saturating_add(more));
            (value, items) = (
                if items == 0 && ty.numeric().is_some_and(|n| n.shape == Shape::Scalar) {
                    operand.value
                } else {
                    value.with(operand.value)
                },
                items + 1,
            );
        }
        let each = if let Type::Array(array) = ty {
            self.conversions()
                .components(array.element)
                .filter(|&each| each > 0)
        } else {
            None
        };
        let ty = sized(
            ty,
            given.zip(each).map_or(Length::Unknown, |(given, each)| {
                Length::Known(given.div_ceil(each) as u32)
            }),
        );
        // The subobjects of ray tracing take lists of their own.
        let wanted = self
            .conversions()
            .components(ty)
            .filter(|_| ty.as_object().is_none());
        if let Some((given, wanted)) = given.zip(wanted).filter(|(given, wanted)| given != wanted) {
            self.fault(
                self.tokens(list),
                Failure::Components {
                    ty,
                    wanted,
                    given,
                    in_braces: false,
                },
            );
        }
        (ty, value.converted(ty))
    }
}
