//! What a function touches, so that an analysis can pass over those that do not concern it.

use crate::sema::{
    Body, Call, Callee, ExprId, ExprKind, Model, Resolution, StmtKind, Type, Variable, VariableId,
};
use crate::source::Doubts;
use crate::tables::builtins::Tags;
use crate::tables::maths::Math;
use crate::tables::modes::Modes;
use crate::tables::objects;
use crate::tables::signature::Effects;
use crate::tables::words::Qualifiers;

/// Of the globals that each thread has for itself, only so many are followed through calls.
const MOST_PRIVATE_GLOBALS: usize = 64;
/// In the flags of HLSL's `Barrier`.
const GROUP_SYNC: i64 = 1;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Traits: u16 {
        const WAITS = 1;
        const DERIVES = 1 << 1;
        /// With an index that is no constant.
        const PICKS_RESOURCE = 1 << 2;
        const USES_SHARED = 1 << 3;
        const USES_OUTPUT = 1 << 4;
        const EMITS_VERTEX = 1 << 5;
        const READS_INPUT = 1 << 6;
        /// It may do more than compute its result.
        const HAS_EFFECT = 1 << 7;
        /// As `discard` does.
        const ENDS = 1 << 8;
        /// It calls a builtin that is undefined for some arguments.
        const HAS_DOMAIN = 1 << 9;
        const LAUNCHES_MESHES = 1 << 10;
    }
}

#[derive(Default)]
pub(super) struct Touched {
    pub traits: Traits,
    /// The globals that each thread has for itself and may write.
    pub privates: Vec<VariableId>,
    /// Some of its own text was not understood, and may do anything.
    pub is_damaged: bool,
}

impl Touched {
    pub fn by(model: &Model, body: &Body) -> Touched {
        let mut touched = Touched {
            is_damaged: is_damaged(body),
            ..Touched::default()
        };
        for (id, expr) in body.exprs() {
            match expr.kind {
                ExprKind::Variable(variable) => touched.add_variable(variable, &model[variable]),
                ExprKind::Call(call) => touched.traits |= traits_of(&body[call]),
                ExprKind::Index { .. } if resource_index(model, body, id).is_some() => {
                    touched.traits |= Traits::PICKS_RESOURCE
                }
                ExprKind::Hole(_) => touched.traits |= Traits::HAS_EFFECT,
                _ => {}
            }
        }
        let terminates = body
            .stmts()
            .any(|statement| matches!(statement.kind, StmtKind::Terminate(_)));
        if terminates {
            touched.traits |= Traits::ENDS;
        }
        if terminates
            || touched.is_damaged
            || body
                .writes
                .iter()
                .any(|write| !is_own_memory(model, body, write.target))
        {
            touched.traits |= Traits::HAS_EFFECT;
        }
        touched
    }

    fn add_variable(&mut self, id: VariableId, variable: &Variable) {
        match variable.mode {
            Modes::SHARED => self.traits |= Traits::USES_SHARED,
            Modes::OUTPUT => {
                self.traits |= Traits::USES_OUTPUT;
                // The threads of a patch or a mesh share their arrays of outputs.
                if variable.ty.dimensions() == 0
                    && !variable.is(Qualifiers::PATCH | Qualifiers::VARYING)
                {
                    self.add_private(id);
                }
            }
            Modes::INPUT | Modes::SYSTEM_VALUE => self.traits |= Traits::READS_INPUT,
            Modes::PRIVATE if !variable.is(Qualifiers::CONST) => self.add_private(id),
            _ => {}
        }
    }

    fn add_private(&mut self, id: VariableId) {
        if self.privates.len() < MOST_PRIVATE_GLOBALS && !self.privates.contains(&id) {
            self.privates.push(id);
        }
    }

    pub fn add(&mut self, callee: &Touched) {
        self.traits |= callee.traits;
        for &id in &callee.privates {
            self.add_private(id);
        }
    }
}

fn is_own_memory(model: &Model, body: &Body, place: ExprId) -> bool {
    let Some(variable) = body.root_variable(place).map(|id| &model[id]) else {
        return false;
    };
    let is_plain = variable.ty.innermost().numeric().is_some();
    is_plain
        && variable.mode.intersects(Modes::LOCAL | Modes::PARAMETER)
        && !variable.is(Qualifiers::OUT)
}

fn is_damaged(body: &Body) -> bool {
    let Some(root) = body.root else { return true };
    let tokens = body[root].tokens;
    let tree = &body.origin.tree;
    tree.has_damage(tokens) || tree.doubts_at(tokens.first).contains(Doubts::DAMAGED)
}

fn traits_of(call: &Call) -> Traits {
    let mut traits = Traits::empty();
    traits.set(Traits::WAITS, call.has_effects(Effects::WAITS));
    traits.set(
        Traits::EMITS_VERTEX,
        call.has_effects(Effects::EMITS_VERTEX),
    );
    traits.set(
        Traits::DERIVES,
        call.builtin().is_some_and(|builtin| builtin.derives()),
    );
    traits.set(
        Traits::ENDS,
        call.has_effects(Effects::ENDS) || call.has_tag(Tags::Clips),
    );
    traits.set(
        Traits::HAS_DOMAIN,
        call.math().and_then(Math::domain).is_some(),
    );
    traits.set(Traits::LAUNCHES_MESHES, call.has_tag(Tags::TaskPayload));
    let may_have_effect = match &call.callee {
        Callee::Builtin(builtin) => builtin.has_effect() || !builtin.resolved,
        Callee::Function(_) => call.resolution != Resolution::Sure,
    };
    traits.set(Traits::HAS_EFFECT, may_have_effect);
    traits
}

/// Whether it waits for the whole workgroup.
pub fn is_group_barrier(body: &Body, call: &Call) -> bool {
    if !call.has_tag(Tags::TakesGroupSync) {
        return call.has_tag(Tags::GroupBarrier);
    }
    let flags = body[call.arguments]
        .last()
        .and_then(|&last| body[last].value.int());
    flags.is_some_and(|flags| flags & GROUP_SYNC != 0)
}

/// The index, if the expression picks one of several descriptors with one that is no constant.
pub(super) fn resource_index(model: &Model, body: &Body, expr: ExprId) -> Option<ExprId> {
    let ExprKind::Index { base, index } = body[expr].kind else {
        return None;
    };
    if body[index].value.is_constant() {
        return None;
    }
    let is_descriptor = match body[base].ty {
        Type::Array(_) => match body[base].ty.innermost() {
            Type::Object(object) => {
                object.kind.descriptor.is_some() && !object.kind.is(objects::Traits::Local)
            }
            element => {
                model.block_of(element).is_some() && is_buffer(model, body.root_variable(base)?)
            }
        },
        // Only the heaps are builtins without a type.
        Type::Unknown => {
            matches!(body[base].kind, ExprKind::Variable(id) if model[id].builtin.is_some())
        }
        _ => false,
    };
    is_descriptor.then_some(index)
}

fn is_buffer(model: &Model, id: VariableId) -> bool {
    model[id]
        .mode
        .intersects(Modes::UNIFORM_BUFFER | Modes::STORAGE_BUFFER)
}
