//! What a body does, for the checks that follow calls from an entry point.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::Kept;
use super::{Guard, walk};
use crate::sema::{
    Body, BuiltinCall, ExprId, FunctionId, Model, Object, Type, Variable, VariableId,
};
use crate::source::Span;
use crate::tables::modes::Modes;
use crate::tables::words::Word;

#[derive(Debug)]
pub struct Summary {
    /// In the order in which they run.
    pub uses: Vec<Use>,
    /// For each expression, by the conditions around it.
    pub(super) guards: Vec<Guard>,
}

impl Summary {
    pub fn of<'a>(model: &Model, body: &'a Body) -> &'a Summary {
        Kept::with(body)
            .uses
            .get_or_init(|| walk::summarize(model, body))
    }

    /// The names that it reads only to compute locals which nothing needs.
    pub fn idle_reads(&self, model: &Model) -> FxHashSet<Span> {
        let reads = self.uses.iter().filter_map(|used| match used.kind {
            UseKind::Read(id) => Some((id, used)),
            _ => None,
        });
        let mut feeders: FxHashMap<VariableId, Vec<VariableId>> = FxHashMap::default();
        let mut waiting: Vec<VariableId> = Vec::new();
        for (id, used) in reads.clone() {
            match used.sink {
                Sink::Local(local) if model[local].mode == Modes::LOCAL => {
                    feeders.entry(local).or_default().push(id)
                }
                Sink::Dropped => {}
                _ => waiting.push(id),
            }
        }
        while let Some(needed) = waiting.pop() {
            waiting.extend(feeders.remove(&needed).unwrap_or_default());
        }
        let is_idle = |sink: Sink| {
            matches!(sink, Sink::Local(local) if feeders.contains_key(&local))
                || sink == Sink::Dropped
        };
        reads
            .filter(|(_, used)| is_idle(used.sink))
            .map(|(_, used)| used.span)
            .collect()
    }

    pub fn guard_at(&self, expr: ExprId) -> Guard {
        self.guards[expr.index()]
    }
}

/// Nothing for a function without a body.
pub fn uses(model: &Model, function: FunctionId) -> &[Use] {
    match &model[function].body {
        Some(body) => &Summary::of(model, body).uses,
        None => &[],
    }
}

/// What the initializer of a global does.
pub fn initializer_uses<'a>(model: &Model, variable: &'a Variable) -> &'a [Use] {
    match &variable.details().initializer {
        Some(body) => &Summary::of(model, body).uses,
        None => &[],
    }
}

#[derive(Clone, Debug)]
pub struct Use {
    pub span: Span,
    pub kind: UseKind,
    pub guard: Guard,
    pub sink: Sink,
}

impl Use {
    pub fn builtin(&self) -> Option<&BuiltinCall> {
        match &self.kind {
            UseKind::Builtin(call) => Some(call),
            _ => None,
        }
    }

    /// The variable that is read or written.
    pub fn variable(&self) -> Option<VariableId> {
        match self.kind {
            UseKind::Read(id) | UseKind::Write(id) => Some(id),
            _ => None,
        }
    }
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
    /// A cooperative matrix or vector is made from one value.
    Construct {
        made: &'static Object,
        from: Type,
    },
    /// `?:` picks one of these two global resources, by a condition that varies.
    ResourceChoice([VariableId; 2]),
    /// An array indexed by something that is not constant.
    DynamicIndex {
        root: VariableId,
        array: Type,
        non_uniform: bool,
    },
}

/// Where the value goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sink {
    Effect,
    Result,
    Local(VariableId),
    Dropped,
}
