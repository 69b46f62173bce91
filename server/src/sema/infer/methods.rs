//! Calls of methods, and of a struct's own operators.

use super::call_site::CallSite;
use crate::dialect::Feature;
use crate::sema::{
    Checker, ExprId, Failure, FunctionId, Length, Referent, StructId, Symbol, Type, Wanted,
};
use crate::source::Name;
use crate::syntax::{TokenId, Tokens};
use crate::tables::builtins;
use crate::tables::numeric::{Scalar, Shape};

impl Checker<'_> {
    pub(super) fn call_method(&mut self, receiver: ExprId, site: CallSite) -> ExprId {
        let Some(token) = site.name else {
            return self.unresolved_call(site);
        };
        let name = self.name(token);
        let owner = self.ty(receiver).decayed();
        if let Some(length) = self.call_length(receiver, token, site.at) {
            return length;
        }
        let has_methods = self.allows(Feature::Methods);
        match owner {
            Type::Struct(id, _) => return self.call_member(receiver, id, token, site),
            Type::Object(object) if has_methods => match builtins::method_of(object.kind, name) {
                Some(method) => return self.call_builtin(method, site),
                None if owner.is_opaque_to_us() => {}
                None => self.missing_member(object, token),
            },
            Type::Unknown => {
                let method = if has_methods {
                    builtins::methods().get(name)
                } else {
                    None
                };
                self.note(token, method.map_or(Referent::Unknown, Referent::Builtin));
            }
            _ => self.fail(token, Failure::UnknownMember { owner, name }),
        }
        self.unresolved_call(site)
    }

    fn call_member(
        &mut self,
        receiver: ExprId,
        id: StructId,
        token: TokenId,
        site: CallSite,
    ) -> ExprId {
        match self.struct_member(id, token) {
            Some(Symbol::Function(last)) => self.call_function(last, site),
            Some(_) => {
                let tokens = Tokens {
                    first: site.at.first,
                    last: token,
                };
                let field = self.member(receiver, token, tokens);
                if !self.is_callable(self.ty(field)) {
                    self.wrong_kind(token, Wanted::Function);
                }
                self.call_object(field, site)
            }
            None => self.unresolved_call(site),
        }
    }

    fn call_length(&mut self, base: ExprId, token: TokenId, at: Tokens) -> Option<ExprId> {
        self.dialect.description().gated(Feature::LengthMethod)?;
        let of = self.ty(base);
        match (self.name(token).as_str(), of) {
            (_, Type::Struct(..)) => None,
            _ if of.shape() == Some(Shape::Scalar) => None,
            ("length64", Type::Array(_)) => {
                Some(self.length(base, Length::Unknown, Scalar::I64, token, at))
            }
            ("length", _) => {
                self.require_feature(token, Feature::LengthMethod);
                let length = of
                    .elements(self.dialect)
                    .map_or(Length::Unknown, |(_, length)| length);
                Some(self.length(base, length, Scalar::I32, token, at))
            }
            _ => None,
        }
    }

    /// The last overload of a struct's own operator.
    fn operator(&self, ty: Type, spelling: &str) -> Option<FunctionId> {
        let scope = self.model[ty.decayed().as_struct()?].scope;
        match self
            .model
            .member(scope, Name::new(&format!("operator{spelling}")))?
        {
            Symbol::Function(last) => Some(last),
            _ => None,
        }
    }

    pub(super) fn has_operator(&self, ty: Type, spelling: &str) -> bool {
        self.operator(ty, spelling).is_some()
    }

    /// Calls a struct's own operator, if it has that one.
    pub(super) fn call_operator(
        &mut self,
        spelling: &str,
        receiver: ExprId,
        arguments: &[ExprId],
        at: Tokens,
    ) -> Option<ExprId> {
        let last = self.operator(self.ty(receiver), spelling)?;
        let site = CallSite::new(&self.body, None, Some(receiver), arguments.to_vec(), at);
        Some(self.call_function(last, site))
    }

    pub(super) fn is_callable(&self, ty: Type) -> bool {
        ty == Type::Unknown || self.has_operator(ty, "()")
    }

    pub(super) fn call_object(&mut self, object: ExprId, site: CallSite) -> ExprId {
        let site = CallSite {
            name: None,
            receiver: Some(object),
            ..site
        };
        match self.operator(self.ty(object), "()") {
            Some(last) => self.call_function(last, site),
            None => self.unresolved_call(site),
        }
    }
}
