//! A call in a typed body, with what it resolved to.

use std::sync::Arc;

use super::{Bindings, ExprId, ExprList, FunctionId, Value, VariableId};
use crate::dialect::{Dialect, Stage};
use crate::source::Name;
use crate::syntax::TokenId;
use crate::tables::builtins::{self, Builtin, SUBSCRIPT_STORE, Tags};
use crate::tables::lowering::{self, CallFacts, Lowering};
use crate::tables::maths::Math;
use crate::tables::signature::{Effects, Parameter, Pattern, Role, Signature};

#[derive(Debug)]
pub struct Call {
    pub expr: ExprId,
    pub callee: Callee,
    pub resolution: Resolution,
    /// `None` for an operator.
    pub name: Option<TokenId>,
    pub receiver: Option<ExprId>,
    /// Those that are passed in are converted to their parameters' types.
    pub arguments: ExprList,
}

#[derive(Debug)]
pub enum Callee {
    Function(FunctionId),
    Builtin(Arc<BuiltinCall>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolution {
    Sure,
    /// The compiler may take another overload, so the arguments are left as they are.
    Likely,
    /// No overload can be called, and this one is only the closest.
    Failed,
}

impl Call {
    pub fn is_made(&self) -> bool {
        self.resolution != Resolution::Failed
    }

    /// The builtin, if the call of one is made.
    pub fn builtin(&self) -> Option<&Arc<BuiltinCall>> {
        match &self.callee {
            Callee::Builtin(builtin) if self.is_made() => Some(builtin),
            _ => None,
        }
    }

    pub fn has_effects(&self, effects: Effects) -> bool {
        self.builtin()
            .is_some_and(|call| call.signature.effects.intersects(effects))
    }

    pub fn math(&self) -> Option<Math> {
        self.builtin()?.signature.math
    }

    pub fn has_tag(&self, tags: Tags) -> bool {
        self.builtin().is_some_and(|call| call.builtin.has(tags))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BuiltinCall {
    pub builtin: &'static Builtin,
    pub signature: &'static Signature,
    pub bindings: Bindings,
    pub arguments: usize,
    /// What is known of all its offsets together.
    pub offsets: Value,
    /// The variable that holds the object or memory that it works on.
    pub resource: Option<VariableId>,
    /// The arguments fit the signature. Otherwise it is only the closest.
    pub resolved: bool,
    /// All its arguments are constants, so the compiler may compute it.
    pub constant: bool,
}

impl BuiltinCall {
    /// Those that exist for its object.
    pub fn parameters(&self) -> impl Iterator<Item = &'static Parameter> + Clone + use<> {
        let kind = self.bindings.object.map(|object| object.kind);
        self.signature.parameters_for(kind)
    }

    /// Whether it does more than compute a value.
    pub fn has_effect(&self) -> bool {
        let must_write = |parameter: &Parameter| parameter.passing.writes() && !parameter.optional;
        self.signature.result.pattern == Pattern::Void
            || self.builtin.name == SUBSCRIPT_STORE
            || self.signature.effects.contains(Effects::CHANGES_STATE)
            || self.signature.parameters.iter().any(must_write)
    }

    /// Whether it takes derivatives, in a stage that has them.
    pub fn derives(&self) -> bool {
        let Signature {
            effects, lowering, ..
        } = self.signature;
        let samples = effects.contains(Effects::SAMPLES) || self.builtin.has(Tags::ImplicitLod);
        let is_explicit =
            |parameter: &Parameter| matches!(parameter.role, Role::Lod | Role::Gradient);
        effects.contains(Effects::DERIVES)
            || samples && !lowering.ends_with("Lod") && !self.parameters().any(is_explicit)
    }

    /// What this subscript is when it is assigned to, if its object can be written.
    pub fn as_store(&self) -> Option<BuiltinCall> {
        let kind = self.bindings.object?.kind;
        let builtin = builtins::methods().get(Name::new(SUBSCRIPT_STORE))?;
        let signature = builtin.rows().iter().find(|row| row.admits(kind))?;
        Some(BuiltinCall {
            builtin,
            signature,
            ..*self
        })
    }

    pub fn lower(&self, dialect: &Dialect, stage: Option<Stage>) -> Lowering {
        let object = self.bindings.object;
        let facts = CallFacts {
            scalar: self.bindings.scalars[0].or_else(|| object?.element.scalar()),
            object: object.map(|object| object.kind),
            arguments: self.arguments,
            constant_offsets: self.offsets.is_constant(),
        };
        lowering::lower(self.signature, facts, dialect, stage)
    }
}
