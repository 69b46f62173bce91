//! What follows a `.` and is not called.

use crate::dialect::{Feature, Obstacle};
use crate::sema::{
    Checker, ExprId, ExprKind, Failure, Length, Object, Referent, StructId, Symbol, Type, Value,
};
use crate::source::Premise;
use crate::syntax::{TokenId, Tokens};
use crate::tables::builtins::{self, Tags};
use crate::tables::numeric::Scalar;
use crate::tables::objects::Traits;
use crate::tables::words::Qualifiers;

impl Checker<'_> {
    pub(super) fn member(&mut self, base: ExprId, token: TokenId, at: Tokens) -> ExprId {
        let name = self.name(token);
        let is_length = self.allows(Feature::LengthProperty) && name == "Length";
        match self.ty(base).decayed() {
            Type::Numeric(numeric) => return self.swizzle(base, numeric, token, at),
            Type::Struct(id, _) => return self.field(base, id, token, at),
            ty if ty.is_opaque_to_us() => self.note(token, Referent::Unknown),
            Type::Array(array) if is_length => {
                return self.length(base, array.length, Scalar::I32, token, at);
            }
            Type::Object(object) if is_length && object.kind.is(Traits::Patch) => {
                return self.length(base, Length::Unknown, Scalar::I32, token, at);
            }
            // FXC gives the size of a texture or a buffer this way.
            Type::Object(_) if is_length && !self.dialect.target.is_shader_model_6() => {
                self.note(token, Referent::Unknown)
            }
            Type::Object(object) if self.allows(Feature::Methods) => {
                self.uncalled_method(object, token)
            }
            owner => self.fail(token, Failure::UnknownMember { owner, name }),
        }
        self.hole(&[base], at)
    }

    pub(super) fn length(
        &mut self,
        base: ExprId,
        length: Length,
        scalar: Scalar,
        name: TokenId,
        at: Tokens,
    ) -> ExprId {
        let value = length
            .known()
            .map_or(Value::Constant, |length| Value::Int(length.into()));
        self.add(ExprKind::Length { base, name }, scalar.into(), value, at)
    }

    fn uncalled_method(&mut self, object: &'static Object, token: TokenId) {
        let Some(method) = builtins::method_of(object.kind, self.name(token)) else {
            return self.missing_member(object, token);
        };
        self.note(token, Referent::Builtin(method));
        if !method.has(Tags::DoubleSubscript) {
            self.fail(token, Failure::UncalledMethod);
        }
    }

    /// A texture lacks what another texture has. Anything else is a name that does not exist.
    pub(super) fn missing_member(&mut self, object: &'static Object, token: TokenId) {
        let name = self.name(token);
        match builtins::methods().get(name) {
            Some(member) if object.kind.has_texels() => {
                self.note(token, Referent::Builtin(member));
                self.fail(token, Failure::TextureMember { object, member });
            }
            _ => {
                let owner = Type::Object(object);
                self.fail(token, Failure::UnknownMember { owner, name });
            }
        }
    }

    /// The member, or `None` once its absence is recorded.
    pub(super) fn struct_member(&mut self, id: StructId, token: TokenId) -> Option<Symbol> {
        let name = self.name(token);
        let record = &self.model[id];
        if let Some(found) = self.model.member(record.scope, name) {
            return Some(found);
        }
        let doubts = self.doubts_of_name(token) | self.model[record.scope].doubts;
        if !record.complete || doubts.hide(Premise::AllMembers) {
            let is_whole = record.complete && self.model[record.scope].doubts.is_empty();
            if is_whole && doubts.are_of_unseen_text() {
                self.fail(token, Failure::DoubtedMember { owner: id, name });
            }
            self.leave_unjudged(token, doubts);
            self.note(token, Referent::Unknown);
        } else {
            let owner = Type::Struct(id, record.name);
            self.fail(token, Failure::UnknownMember { owner, name });
        }
        None
    }

    fn field(&mut self, base: ExprId, id: StructId, token: TokenId, at: Tokens) -> ExprId {
        let field = match self.struct_member(id, token) {
            Some(Symbol::Variable(field)) => field,
            Some(other) => {
                self.note(token, Referent::Symbol(other));
                return self.hole(&[base], at);
            }
            None => return self.hole(&[base], at),
        };
        if let Some((entry, row)) = self.model[field].builtin
            && row
                .gate
                .obstacle_in(self.dialect, self.dialect.stage_of_text())
                != Some(Obstacle::Stage)
            && !row.gate.opengl_only
        {
            self.require_entry(token, &row.gate, entry);
        }
        let variable = &self.model[field];
        let value = if variable.is(Qualifiers::STATIC) {
            variable.value
        } else {
            self.value(base).derived()
        };
        self.add(ExprKind::Field { base, field }, variable.ty, value, at)
    }
}
