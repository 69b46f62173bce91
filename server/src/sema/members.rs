//! Fields, swizzles and indexing.

use super::calls::CallSite;
use super::expressions::Operand;
use super::places::Place;
use super::{
    Checker, Construct, Failure, IndexProblem, Length, Object, ReadOnly, Referent, StructId,
    StructKind, Subject, SwizzleProblem, Symbol, Type, UseKind, Value,
};
use crate::dialect::gate::gate;
use crate::source::Name;
use crate::syntax::{ExprId, ExprKind, TokenId, Tokens};
use crate::tables::builtins::{self, DOUBLE_SUBSCRIPTS, SUBSCRIPT};
use crate::tables::modes::Modes;
use crate::tables::numeric::{Numeric, Shape};
use crate::tables::objects::Traits;
use crate::tables::words::Qualifiers;

/// HLSL has the first two.
pub const SWIZZLE_SETS: [&str; 3] = ["xyzw", "rgba", "stpq"];

fn vector_components(letters: &str, size: u16, glsl: bool) -> Result<Vec<usize>, SwizzleProblem> {
    let sets = &SWIZZLE_SETS[..2 + usize::from(glsl)];
    let position = |set: &str, letter: u8| set.bytes().position(|known| known == letter);
    let Some(set) = sets.iter().find(|set| {
        letters
            .bytes()
            .all(|letter| position(set, letter).is_some())
    }) else {
        let is_known = |letter: u8| sets.iter().any(|set| position(set, letter).is_some());
        return Err(if letters.bytes().all(is_known) {
            SwizzleProblem::MixedSets
        } else {
            SwizzleProblem::NotAComponent
        });
    };
    let within = |letter: u8| position(set, letter).filter(|&position| position < size.into());
    letters
        .bytes()
        .map(|letter| within(letter).ok_or(SwizzleProblem::Beyond(letter.into())))
        .collect()
}

/// `_m00_m11` counts from 0, and `_11_22` from 1.
fn matrix_components(letters: &str, rows: u8, columns: u8) -> Result<Vec<usize>, SwizzleProblem> {
    let component = |text: &str| {
        let (digits, first) = text
            .strip_prefix('m')
            .map_or((text, b'1'), |digits| (digits, b'0'));
        let &[row @ b'0'..=b'9', column @ b'0'..=b'9'] = digits.as_bytes() else {
            return Err(SwizzleProblem::NotAComponent);
        };
        let within = |digit: u8, count: u8| {
            digit
                .checked_sub(first)
                .filter(|&index| index < count)
                .ok_or(SwizzleProblem::Beyond(digit.into()))
        };
        Ok(usize::from(
            within(row, rows)? * 4 + within(column, columns)?,
        ))
    };
    letters
        .strip_prefix('_')
        .ok_or(SwizzleProblem::NotAComponent)?
        .split('_')
        .map(component)
        .collect()
}

impl Checker<'_> {
    /// Checks what stands before a `.`, and remembers its type for completion.
    pub(super) fn receiver(&mut self, base: ExprId, dot: TokenId) -> Operand {
        let operand = self.expression(base);
        let span = self.tree[dot].spelled();
        if Some(span.file) == self.focus {
            self.out.receivers.push((span, operand.ty));
        }
        operand
    }

    pub(super) fn member(&mut self, base: ExprId, dot: TokenId, name: Option<TokenId>) -> Operand {
        let operand = self.receiver(base, dot);
        name.map_or(Operand::default(), |token| self.member_of(operand, token))
    }

    pub(super) fn member_of(&mut self, base: Operand, token: TokenId) -> Operand {
        let name = self.name(token);
        match base.ty.decayed() {
            Type::Numeric(numeric) => return self.swizzle(base, numeric, token),
            Type::Struct(id, _) => return self.field(base, id, token),
            ty if ty.is_opaque_to_us() => self.note(token, Referent::Unknown),
            Type::Array(array) if name == "Length" && !self.glsl => {
                self.note(token, Referent::Length);
                return self.length_of(array.length);
            }
            Type::Object(object) if name == "Length" && object.kind.is(Traits::Patch) => {
                self.note(token, Referent::Length);
                return self.length_of(Length::Unknown);
            }
            Type::Object(object) if !self.glsl => {
                match builtins::methods()
                    .get(name)
                    .filter(|method| builtins::applies_to(method, object.kind))
                {
                    Some(method) => {
                        self.note(token, Referent::Builtin(method));
                        if !DOUBLE_SUBSCRIPTS.contains(&name.as_str()) {
                            self.forbid(token, Construct::UncalledMethod);
                        }
                    }
                    None => self.missing_member(object, token),
                }
            }
            owner => self.fault(token, Failure::UnknownMember { owner, name }),
        }
        Operand::default()
    }

    pub(super) fn length_of(&self, length: Length) -> Operand {
        let value = if let Length::Known(length) = length {
            Value::Int(length.into())
        } else {
            Value::Constant
        };
        Operand::new(crate::tables::numeric::Scalar::I32.into(), value)
    }

    /// A texture lacks what another texture has. Anything else is a name that does not exist.
    pub(super) fn missing_member(&mut self, object: &'static Object, token: TokenId) {
        let member = self.name(token);
        match builtins::methods()
            .get(member)
            .filter(|_| object.kind.has_texels())
        {
            Some(method) => {
                self.note(token, Referent::Builtin(method));
                self.fault(token, Failure::TextureMember { object, member });
            }
            None => self.fault(
                token,
                Failure::UnknownMember {
                    owner: Type::Object(object),
                    name: member,
                },
            ),
        }
    }

    /// The member, or `None` once its absence is reported.
    pub(super) fn struct_member(&mut self, id: StructId, token: TokenId) -> Option<Symbol> {
        let (name, record) = (self.name(token), &self.model[id]);
        let found = self.model.member(record.scope, name);
        let may_exist = self.model[record.scope].open
            || !record.complete
            || self.model.doubtful.get(&name).is_some();
        // Which fields a header's structs have may depend on its includer's macros.
        if found.is_none()
            && (may_exist
                || self
                    .dialect
                    .target
                    .host
                    .doubts
                    .contains(crate::source::Doubts::UNSEEN_INCLUDER))
        {
            self.note(token, Referent::Unknown);
        } else if found.is_none() {
            self.fault(
                token,
                Failure::UnknownMember {
                    owner: Type::Struct(id, record.name),
                    name,
                },
            );
        }
        found
    }

    fn field(&mut self, base: Operand, id: StructId, token: TokenId) -> Operand {
        let Some(symbol) = self.struct_member(id, token) else {
            return Operand::default();
        };
        self.note(token, Referent::Symbol(symbol));
        let Symbol::Variable(field_id) = symbol else {
            return Operand::default();
        };
        if let Some((entry, row)) = self.model[field_id].builtin {
            if !row.gate.extensions.is_empty()
                && row.direction() == Some(crate::tables::variables::Direction::Member)
            {
                self.require(token, Subject::Name(entry.name), &row.gate);
            }
            self.add_use(token.into(), UseKind::Read(field_id));
        }
        let (field, record) = (&self.model[field_id], &self.model[id]);
        let qualified = (field.qualifiers | record.qualifiers)
            .contains(Qualifiers::READ_ONLY)
            .then_some(ReadOnly::Qualified);
        let is_reference = record.kind == StructKind::Reference;
        let place = if is_reference {
            // glslang does not hold `readonly` against a write through a reference.
            Self::detached(base.place, None)
        } else {
            base.place.restricted(qualified)
        };
        let place = place.restricted(
            base.ty
                .as_object()
                .map(|object| ReadOnly::Resource(object.kind)),
        );
        let value = if field.is(Qualifiers::STATIC) {
            field.value
        } else {
            base.value.derived()
        };
        let operand = Operand {
            ty: field.ty,
            value,
            place,
            non_uniform: base.non_uniform,
        };
        if is_reference {
            self.add_use(token.into(), UseKind::Convert(base.ty));
        }
        operand
    }

    fn swizzle(&mut self, operand: Operand, base: Numeric, token: TokenId) -> Operand {
        let letters = self.name(token);
        let components = match base.shape {
            Shape::Matrix { rows, columns } if !self.glsl => {
                matrix_components(&letters, rows, columns)
            }
            Shape::Matrix { .. } => Err(SwizzleProblem::NotAComponent),
            shape => vector_components(&letters, shape.components(), self.glsl),
        };
        let components = match components.and_then(|list| {
            if list.len() > 4 {
                Err(SwizzleProblem::TooLong)
            } else {
                Ok(list)
            }
        }) {
            Ok(components) => components,
            Err(problem) => {
                self.fault(
                    token,
                    Failure::Swizzle {
                        base,
                        letters,
                        problem,
                    },
                );
                return Operand::default();
            }
        };
        if self.glsl && base.shape == Shape::Scalar {
            self.require(
                token,
                Subject::Feature("a swizzle of a scalar"),
                gate!("420 GL_ARB_shading_language_420pack"),
            );
        }
        let ty: Type = base.scalar.with(Shape::of(components.len() as u16)).into();
        self.note(token, Referent::Swizzle { base, result: ty });
        let repeats = (1..components.len())
            .any(|position| components[..position].contains(&components[position]));
        let value = match (operand.value, &components[..]) {
            (Value::Ints(values), &[only]) => Value::Int(values[only % 4].into()).converted(ty),
            (Value::Ints(values), _) => Value::Ints(std::array::from_fn(|position| {
                components.get(position).map_or(0, |&from| values[from % 4])
            })),
            (value, _) => value.converted(ty),
        };
        Operand {
            ty,
            value,
            place: operand
                .place
                .restricted(repeats.then_some(ReadOnly::RepeatedSwizzle)),
            ..operand
        }
    }

    pub(super) fn index(&mut self, base: ExprId, index: ExprId, at: Tokens) -> Operand {
        let operand = match self.tree[base].kind {
            ExprKind::Index {
                base: inner,
                index: first,
            } if !self.glsl => match self.tree[inner].kind {
                ExprKind::Member {
                    base: owner,
                    dot,
                    name: Some(token),
                } if DOUBLE_SUBSCRIPTS.contains(&self.name(token).as_str()) => {
                    let receiver = self.receiver(owner, dot);
                    if let Type::Object(object) = receiver.ty {
                        return self.subscript(receiver, object, Some(token), &[first, index], at);
                    }
                    let member = self.member_of(receiver, token);
                    self.element(member, first, self.tokens(base))
                }
                _ => self.expression(base),
            },
            _ => self.expression(base),
        };
        self.element(operand, index, at)
    }

    fn subscript(
        &mut self,
        receiver: Operand,
        object: &'static Object,
        member: Option<TokenId>,
        exprs: &[ExprId],
        at: Tokens,
    ) -> Operand {
        let arguments = self.operands(exprs);
        let name = member.map_or_else(|| Name::new(SUBSCRIPT), |token| self.name(token));
        let Some(method) = builtins::methods()
            .get(name)
            .filter(|method| builtins::applies_to(method, object.kind))
        else {
            match member {
                Some(token) => self.missing_member(object, token),
                None if object.kind.has_texels() => self.fault(
                    at,
                    Failure::TextureMember {
                        object,
                        member: name,
                    },
                ),
                None => self.fault(at, Failure::Index(IndexProblem::NotIndexable(receiver.ty))),
            }
            return Operand::default();
        };
        let site = CallSite {
            name: member,
            arguments: &arguments,
            exprs,
            template_arguments: &[],
            at,
        };
        let result = self.call_builtin(method, Some(&receiver), &site);
        let entry = self
            .body
            .uses
            .iter()
            .rposition(|used| matches!(used.kind, UseKind::Builtin(_)))
            .map(|entry| entry as u32);
        let read_only = (!object.kind.is(Traits::Storage | Traits::Patch))
            .then_some(ReadOnly::Resource(object.kind));
        Operand {
            place: Place {
                subscript: entry,
                ..Self::detached(receiver.place, read_only)
            },
            ..result
        }
    }

    fn element(&mut self, base: Operand, index: ExprId, at: Tokens) -> Operand {
        if let Some(object) = base
            .ty
            .as_object()
            .filter(|object| !self.glsl && !object.kind.is(Traits::Arithmetic))
        {
            return self.subscript(base, object, None, &[index], at);
        }
        let position = self.expression(index);
        let (ty, length) = match base.ty {
            Type::Array(array) => (array.element, array.length),
            Type::Numeric(Numeric {
                scalar,
                shape: Shape::Vector(size),
            }) => (scalar.into(), Length::Known(size.into())),
            Type::Numeric(Numeric {
                scalar,
                shape: Shape::Matrix { rows, columns },
            }) => {
                let (count, size) = if self.glsl {
                    (columns, rows)
                } else {
                    (rows, columns)
                };
                (
                    scalar.with(Shape::Vector(size.into())).into(),
                    Length::Known(count.into()),
                )
            }
            Type::Struct(id, _) if self.model[id].kind == StructKind::Reference => {
                return Operand::new(base.ty, Value::Runtime);
            }
            ty => {
                let overloaded = self.overloaded("[]", &base, &[position], &[index], at);
                if overloaded.is_none() && !ty.is_opaque_to_us() {
                    self.fault(at, Failure::Index(IndexProblem::NotIndexable(ty)));
                }
                return overloaded.unwrap_or_default();
            }
        };
        self.check_index(&base, &position, length, self.tokens(index));
        let value = match (base.value, position.value.int()) {
            (Value::Ints(values), Some(component @ 0..4)) => {
                Value::Int(values[component as usize].into()).converted(ty)
            }
            _ => base.value.with(position.value),
        };
        Operand {
            ty,
            value,
            place: base.place,
            non_uniform: base.non_uniform || position.non_uniform,
        }
    }

    fn check_index(&mut self, base: &Operand, position: &Operand, length: Length, at: Tokens) {
        let fits = |numeric: Numeric| {
            if self.glsl {
                numeric.shape == Shape::Scalar && numeric.scalar.is_integer()
            } else {
                numeric.shape.components() == 1
            }
        };
        if !position.ty.numeric().is_some_and(fits) && !position.ty.is_opaque_to_us() {
            return self.fault(at, Failure::Index(IndexProblem::Type(position.ty)));
        }
        // Except in a vector, only the validator of DXIL refuses it, and only in code that is kept.
        let target = &self.dialect.target;
        let is_validated = self.body.guard == super::Guard::Kept
            && self.context.instantiated_at.is_none()
            && target.stated.api != Some(crate::dialect::Api::Vulkan)
            && target.stated.hlsl_version != Some(2016);
        let is_checked = self.glsl
            || base.ty.numeric().map_or(is_validated, |numeric| {
                !numeric.shape.is_matrix() || position.value.int().is_some_and(|row| row > 3)
            });
        match (position.value.int(), length) {
            (Some(index), Length::Known(length))
                if is_checked && !(0..length.into()).contains(&index) =>
            {
                self.fault(
                    at,
                    Failure::Index(IndexProblem::Range {
                        index,
                        of: base.ty,
                        length,
                    }),
                )
            }
            _ => {}
        }
        let (Some(root), Type::Array(array)) = (base.place.root, base.ty) else {
            return;
        };
        if position.value.is_constant() && !position.non_uniform {
            return;
        }
        let variable = &self.model[root];
        let is_descriptor_array = variable.ty == base.ty
            && variable.block.is_none()
            && variable.builtin.is_none()
            && variable.mode.intersects(
                Modes::UNIFORM | Modes::IMAGE | Modes::UNIFORM_BUFFER | Modes::STORAGE_BUFFER,
            );
        if self.glsl
            && is_descriptor_array
            && array.length == Length::Unsized
            && !variable.details().has("descriptor_heap")
        {
            self.require(
                at,
                Subject::Feature("a variable index into an array without a size"),
                gate!("GL_EXT_nonuniform_qualifier"),
            );
        }
        // Desktop drivers tend to allow it, so there it is only held against glslang's flags.
        let is_strict = self.dialect.version().is_some_and(|version| {
            version.number >= 130
                && (version.is_es() || self.dialect.target.stated.compiler.is_some())
        });
        if is_strict
            && is_descriptor_array
            && array
                .element
                .as_object()
                .is_some_and(|object| object.kind.is(Traits::Combined))
        {
            self.require(
                at,
                Subject::Feature("a variable index into an array of samplers"),
                gate!("400 es320 GL_ARB_gpu_shader5 GL_NV_gpu_shader5 GL_EXT_gpu_shader5 GL_OES_gpu_shader5"),
            );
        }
        self.add_use(
            at,
            UseKind::DynamicIndex {
                root,
                array: base.ty,
                non_uniform: position.non_uniform,
            },
        );
    }
}
