//! Which variables and expressions can be assigned to.

use super::{Body, Call, ExprId, ExprKind, Model, Type, VariableId};
use crate::dialect::{Dialect, Feature, Stage};
use crate::tables::builtins::Tags;
use crate::tables::modes::Modes;
use crate::tables::objects::{ObjectKind, Traits};
use crate::tables::words::Qualifiers;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadOnly {
    Temporary,
    Const,
    Input,
    Uniform,
    Qualified,
    Resource(&'static ObjectKind),
    RepeatedSwizzle,
    /// A ray or task payload that this stage may only read.
    InThisStage,
}

/// Why the variable itself cannot be assigned to, if it cannot.
pub fn why_read_only(model: &Model, id: VariableId, dialect: &Dialect) -> Option<ReadOnly> {
    let variable = &model[id];
    let mut qualifiers = variable.qualifiers;
    if let Some(block) = variable.block {
        qualifiers |= model[block].qualifiers;
    }
    if qualifiers.contains(Qualifiers::CONST) {
        return Some(ReadOnly::Const);
    }
    if qualifiers.contains(Qualifiers::READ_ONLY) {
        return Some(ReadOnly::Qualified);
    }
    let stage = dialect.stated().stage;
    let assigns_resources = dialect.allows(Feature::AssigningResources);
    match variable.mode {
        Modes::INPUT | Modes::SYSTEM_VALUE if !qualifiers.contains(Qualifiers::OUT) => {
            Some(ReadOnly::Input)
        }
        Modes::TASK_PAYLOAD if stage == Some(Stage::Mesh) => Some(ReadOnly::InThisStage),
        Modes::HIT_ATTRIBUTE if stage.is_some_and(|stage| stage != Stage::Intersection) => {
            Some(ReadOnly::InThisStage)
        }
        Modes::UNIFORM | Modes::IMAGE if !assigns_resources => Some(ReadOnly::Uniform),
        Modes::UNIFORM_BUFFER | Modes::PUSH_CONSTANT | Modes::SHADER_RECORD => {
            let is_writable = dialect.allows(Feature::WritingUniforms)
                || assigns_resources && holds_resources(model, variable.ty);
            (!is_writable).then_some(ReadOnly::Uniform)
        }
        // A `tbuffer` is a storage buffer that only holds constants.
        Modes::STORAGE_BUFFER
            if variable
                .block
                .is_some_and(|block| is_constants(model[block].ty)) =>
        {
            Some(ReadOnly::Uniform)
        }
        _ => None,
    }
}

fn is_constants(ty: Type) -> bool {
    ty.is_object(Traits::Constants)
}

fn holds_resources(model: &Model, ty: Type) -> bool {
    let is_resource = |part: &Type| part.as_object().is_some() && !is_constants(*part);
    model.parts(ty).iter().any(is_resource)
}

/// Why an expression cannot be assigned to, if it cannot. The reason nearest to its variable counts.
pub fn why_place_is_read_only(
    model: &Model,
    body: &Body,
    expr: ExprId,
    dialect: &Dialect,
) -> Option<ReadOnly> {
    let of_part = |part: ExprId| why_place_is_read_only(model, body, part, dialect);
    match body[expr].kind {
        ExprKind::Variable(id) => why_read_only(model, id, dialect),
        // The variable's qualifiers do not reach behind a reference, and glslang ignores the block's there.
        ExprKind::Field { base, .. } if model.is_reference(body[base].ty) => None,
        ExprKind::Field { base, field } => {
            of_part(base).or_else(|| of_field(model, body[base].ty, field))
        }
        ExprKind::Swizzle { base, components } => {
            of_part(base).or(components.repeat_one().then_some(ReadOnly::RepeatedSwizzle))
        }
        ExprKind::Index { base, .. } if model.is_reference(body[base].ty) => {
            Some(ReadOnly::Temporary)
        }
        ExprKind::Index { base: part, .. }
        | ExprKind::Cast {
            operand: part,
            keeps_place: true,
        }
        | ExprKind::NonUniform { operand: part, .. }
        | ExprKind::Sequence { last: part, .. } => of_part(part),
        ExprKind::This => None,
        // What we could not type may be anything.
        _ if body[expr].ty == Type::Unknown => None,
        ExprKind::Call(call) => of_call(&body[call]),
        ExprKind::Step { .. }
        | ExprKind::Assign { .. }
        | ExprKind::Compound { .. }
        | ExprKind::Choice { .. }
            if dialect.allows(Feature::AssignableResults) =>
        {
            None
        }
        _ => Some(ReadOnly::Temporary),
    }
}

fn of_field(model: &Model, owner: Type, field: VariableId) -> Option<ReadOnly> {
    let record = &model[owner.decayed().as_struct()?];
    if (model[field].qualifiers | record.qualifiers).contains(Qualifiers::READ_ONLY) {
        return Some(ReadOnly::Qualified);
    }
    Some(ReadOnly::Resource(owner.as_object()?.kind))
}

fn of_call(call: &Call) -> Option<ReadOnly> {
    if !call.has_tag(Tags::GivesPlace | Tags::Subscript | Tags::DoubleSubscript) {
        return Some(ReadOnly::Temporary);
    }
    let kind = call.builtin()?.bindings.object?.kind;
    (!kind.is(Traits::Storage | Traits::Address)).then_some(ReadOnly::Resource(kind))
}
