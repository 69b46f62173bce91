//! Which symbol after a rename stands for which before it. Ids follow from places, so a longer name changes them.

use std::hash::Hash;
use std::mem::discriminant;

use rustc_hash::FxHashMap;

use crate::sema::{
    Body, Callee, Expr, ExprKind, FunctionId, Model, ScopeId, StructId, Type, VariableId,
};
use crate::source::Arena;

/// For each id before the rename, the one that was given out in its turn after it.
pub(super) struct Counterparts {
    variables: FxHashMap<VariableId, VariableId>,
    functions: FxHashMap<FunctionId, FunctionId>,
    structs: FxHashMap<StructId, StructId>,
    scopes: FxHashMap<ScopeId, ScopeId>,
}

fn paired<T, Id: Eq + Hash>(
    before: &Arena<T>,
    after: &Arena<T>,
    id: fn(u32) -> Id,
) -> FxHashMap<Id, Id> {
    let pairs = before.with_ids().zip(after.with_ids());
    pairs
        .map(|((one, _), (other, _))| (id(one), id(other)))
        .collect()
}

impl Counterparts {
    pub fn of(before: &Model, after: &Model) -> Counterparts {
        Counterparts {
            variables: paired(&before.variables, &after.variables, VariableId),
            functions: paired(&before.functions, &after.functions, FunctionId),
            structs: paired(&before.structs, &after.structs, StructId),
            scopes: paired(&before.scopes, &after.scopes, ScopeId),
        }
    }

    pub fn names_the_same(&self, before: &Body, one: &Expr, after: &Body, other: &Expr) -> bool {
        match (one.kind, other.kind) {
            (ExprKind::Variable(one), ExprKind::Variable(other))
            | (ExprKind::Field { field: one, .. }, ExprKind::Field { field: other, .. }) => {
                self.variables.get(&one) == Some(&other)
            }
            (ExprKind::Call(one), ExprKind::Call(other)) => {
                match (&before[one].callee, &after[other].callee) {
                    (Callee::Function(one), Callee::Function(other)) => {
                        self.functions.get(one) == Some(other)
                    }
                    (Callee::Builtin(one), Callee::Builtin(other)) => {
                        std::ptr::eq(one.signature, other.signature)
                    }
                    _ => false,
                }
            }
            _ => discriminant(&one.kind) == discriminant(&other.kind),
        }
    }

    /// Whatever their names.
    pub fn is_same_type(&self, one: Type, other: Type) -> bool {
        match (one, other) {
            (Type::Struct(one, _), Type::Struct(other, _)) => {
                self.structs.get(&one) == Some(&other)
            }
            (Type::Enum(one, ..), Type::Enum(other, ..)) => self.scopes.get(&one) == Some(&other),
            (Type::Array(one), Type::Array(other)) => {
                one.length == other.length && self.is_same_type(one.element, other.element)
            }
            (Type::Object(one), Type::Object(other)) => {
                one.kind == other.kind && self.is_same_type(one.element, other.element)
            }
            _ => one == other,
        }
    }
}
