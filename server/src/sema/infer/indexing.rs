//! Elements of arrays, vectors and matrices, and the subscripts of resources.

use super::call_site::CallSite;
use crate::dialect::{Feature, Stage};
use crate::sema::{Checker, ExprId, ExprKind, Failure, Length, Object, Type, Value, Variable};
use crate::source::Name;
use crate::syntax::{self, TokenId, Tokens};
use crate::tables::builtins::{self, SUBSCRIPT, Tags};
use crate::tables::modes::Modes;
use crate::tables::objects::Traits;

/// The `texture.mips[level]` of `texture.mips[level][texel]`.
struct FirstSubscript {
    texture: syntax::ExprId,
    member: TokenId,
    member_tokens: Tokens,
    index: syntax::ExprId,
}

impl Checker<'_> {
    pub(super) fn index(
        &mut self,
        base: syntax::ExprId,
        index: syntax::ExprId,
        at: Tokens,
    ) -> ExprId {
        let Some(first) = self.first_of_two_subscripts(base) else {
            let base = self.expression(base);
            return self.element(base, index, at);
        };
        let receiver = self.expression(first.texture);
        if let Type::Object(object) = self.ty(receiver) {
            return self.subscript(
                receiver,
                object,
                Some(first.member),
                &[first.index, index],
                at,
            );
        }
        let member = self.member(receiver, first.member, first.member_tokens);
        let row = self.element(member, first.index, self.tokens(base));
        self.element(row, index, at)
    }

    fn first_of_two_subscripts(&self, expr: syntax::ExprId) -> Option<FirstSubscript> {
        let syntax::ExprKind::Index { base, index } = self.tree[expr].kind else {
            return None;
        };
        let syntax::ExprKind::Member {
            base: texture,
            name: Some(member),
            ..
        } = self.tree[base].kind
        else {
            return None;
        };
        if !self.allows(Feature::Methods) {
            return None;
        }
        let method = builtins::methods().get(self.name(member))?;
        let member_tokens = self.tokens(base);
        method.has(Tags::DoubleSubscript).then_some(FirstSubscript {
            texture,
            member,
            member_tokens,
            index,
        })
    }

    fn subscript(
        &mut self,
        receiver: ExprId,
        object: &'static Object,
        member: Option<TokenId>,
        indices: &[syntax::ExprId],
        at: Tokens,
    ) -> ExprId {
        let arguments = self.expressions(indices);
        let site = CallSite::new(&self.body, member, Some(receiver), arguments, at);
        let name = member.map_or_else(|| Name::new(SUBSCRIPT), |token| self.name(token));
        match (builtins::methods().get(name), member) {
            (Some(method), _) if builtins::applies_to(method, object.kind) => {
                return self.call_builtin(method, site);
            }
            (_, Some(token)) => self.missing_member(object, token),
            (Some(member), None) if object.kind.has_texels() => {
                self.fail(at, Failure::TextureMember { object, member })
            }
            _ => self.fail(at, Failure::NotIndexable(self.ty(receiver))),
        }
        self.unresolved_call(site)
    }

    fn element(&mut self, base: ExprId, index: syntax::ExprId, at: Tokens) -> ExprId {
        let of = self.ty(base);
        if let Type::Object(object) = of
            && self.allows(Feature::Methods)
            && !of.is_opaque_to_us()
        {
            return self.subscript(base, object, None, &[index], at);
        }
        let index = self.expression(index);
        let kind = ExprKind::Index { base, index };
        let Some((ty, _)) = of.elements(self.dialect) else {
            return self.element_of_other(base, index, at);
        };
        if self.is_index(self.ty(index)) {
            self.require_resource_indexing(base, index);
        } else {
            self.fail_at(index, Failure::IndexType(self.ty(index)));
        }
        let value = match (self.value(base), self.value(index).int()) {
            (Value::Ints(values), Some(component @ 0..4)) => {
                Value::Int(values[component as usize].into()).converted(ty)
            }
            _ => self.combined_value(&[base, index]),
        };
        self.add(kind, ty, value, at)
    }

    fn element_of_other(&mut self, base: ExprId, index: ExprId, at: Tokens) -> ExprId {
        let of = self.ty(base);
        let kind = ExprKind::Index { base, index };
        if self.model.is_reference(of) {
            self.require_feature(at, Feature::ReferenceArithmetic);
            return self.add(kind, of, Value::Runtime, at);
        }
        if let Some(call) = self.call_operator("[]", base, &[index], at) {
            return call;
        }
        if !of.is_opaque_to_us() {
            self.fail(at, Failure::NotIndexable(of));
        } else if matches!(self.body[base].kind, ExprKind::Variable(heap) if self.model[heap].builtin.is_some())
        {
            return self.add_untyped(kind, at);
        }
        self.hole(&[base, index], at)
    }

    fn is_index(&self, ty: Type) -> bool {
        let is_number = ty.width() == Some(1) && self.allows(Feature::NumbersAsAnyScalar);
        is_number || ty.is_integer_scalar() || ty.is_opaque_to_us()
    }

    fn require_resource_indexing(&mut self, base: ExprId, index: ExprId) {
        let Type::Array(array) = self.ty(base) else {
            return;
        };
        let Some(root) = self.body.root_variable(base) else {
            return;
        };
        let variable = &self.model[root];
        let is_fragment_output = variable.mode == Modes::OUTPUT
            && variable.builtin.is_none()
            && self.dialect.stage_of_text() == Some(Stage::Fragment);
        if is_fragment_output && !self.value(index).is_constant() {
            return self
                .require_feature(self.body[index].written(), Feature::IndexingFragmentOutputs);
        }
        if self.value(index).is_constant()
            || variable.ty != self.ty(base)
            || !holds_descriptors(variable)
        {
            return;
        }
        let at = self.body[index].written();
        if array.length == Length::Unsized && !variable.details().has("descriptor_heap") {
            self.require_feature(at, Feature::IndexingUnsizedResources);
        }
        if self.model.block_of(array.element).is_some() {
            self.require_feature(at, Feature::IndexingBlocks);
        }
        if array.element.is_object(Traits::Combined)
            && !self.allows(Feature::UncheckedSamplerIndices)
        {
            self.require_feature(at, Feature::IndexingSamplers);
        }
    }
}

fn holds_descriptors(variable: &Variable) -> bool {
    let bound = Modes::UNIFORM | Modes::IMAGE | Modes::UNIFORM_BUFFER | Modes::STORAGE_BUFFER;
    variable.block.is_none() && variable.builtin.is_none() && variable.mode.intersects(bound)
}
