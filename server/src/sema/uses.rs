//! What a function's body does, for the checks that follow calls from an entry point.

use std::sync::Arc;

use super::matching::Bindings;
use super::model::{FunctionId, VariableId};
use super::types::Type;
use super::value::Value;
use crate::dialect::{Dialect, Stage};
use crate::source::Span;
use crate::tables::builtins::{Builtin, SUBSCRIPT_STORE};
use crate::tables::lowering::{self, CallFacts, Lowering};
use crate::tables::signature::{Pattern, Signature};
use crate::tables::words::Word;

#[derive(Clone, Debug)]
pub struct Use {
    pub span: Span,
    pub kind: UseKind,
    pub guard: Guard,
    pub sink: Sink,
}

#[derive(Clone, Debug)]
pub enum UseKind {
    Call(FunctionId),
    Builtin(Arc<BuiltinCall>),
    Read(VariableId),
    Write(VariableId),
    /// `discard`, `nonuniformEXT` and the like.
    Word(&'static Word),
    /// A value of this type is computed or held in a local. Only noted for types that may need a capability.
    Compute(Type),
    /// A value of this type is only moved or converted.
    Convert(Type),
    /// An array indexed by something that is not constant.
    DynamicIndex {
        root: VariableId,
        array: Type,
        non_uniform: bool,
    },
}

/// How sure it is that an optimizer keeps the code, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guard {
    Kept,
    /// Under a condition on a parameter: kept in an entry point, unsure elsewhere.
    Parameter,
    Unsure,
    Dead,
}

impl Guard {
    /// For code that runs when a condition is `when`.
    pub(super) fn under(condition: Value, when: bool) -> Guard {
        match (condition.truth(), condition) {
            (Some(holds), _) if holds != when => Guard::Dead,
            (Some(_), _) | (_, Value::Varying) => Guard::Kept,
            (_, Value::Parameter) => Guard::Parameter,
            _ => Guard::Unsure,
        }
    }
}

/// Where the value goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sink {
    Effect,
    Result,
    Local(VariableId),
    Dropped,
}

#[derive(Debug)]
pub struct BuiltinCall {
    pub builtin: &'static Builtin,
    pub signature: &'static Signature,
    pub bindings: Bindings,
    pub arguments: usize,
    pub constant_offsets: bool,
    /// An offset surely differs from one run to the next.
    pub varying_offset: bool,
    /// The variable that holds the object or memory that it works on.
    pub resource: Option<VariableId>,
    /// The variable in its last argument, which is where a ray or a mesh dispatch takes its payload.
    pub payload: Option<VariableId>,
    /// The arguments fit the signature. Otherwise it is only the closest.
    pub resolved: bool,
    /// All its arguments are constants, so the compiler may compute it.
    pub constant: bool,
}

impl BuiltinCall {
    /// Whether it does more than compute a value.
    pub(super) fn has_effect(&self) -> bool {
        self.signature.result.pattern == Pattern::Void
            || self.builtin.name == SUBSCRIPT_STORE
            || self.signature.changes_state
    }

    pub fn lower(&self, dialect: &Dialect, stage: Option<Stage>) -> Lowering {
        let object = self.bindings.object;
        let scalar = self.bindings.scalars[0].or_else(|| object?.element.scalar());
        let facts = CallFacts {
            scalar,
            object: object.map(|object| object.kind),
            arguments: self.arguments,
            constant_offsets: self.constant_offsets,
        };
        lowering::lower(self.signature, facts, dialect, stage)
    }
}
