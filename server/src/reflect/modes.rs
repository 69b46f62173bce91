//! Where a variable lives in SPIR-V.

use rustc_hash::FxHashMap;

use super::entry::entry_points;
use crate::dialect::{Api, Feature, Stage, Version};
use crate::sema::{Body, Model, StructKind, Variable, VariableId, VariableKind};
use crate::tables::builtins::Tags;
use crate::tables::modes::Modes;
use crate::tables::semantics;
use crate::tables::words::Qualifiers;
use crate::unit::Unit;

/// The storage to which a builtin with each tag copies its last argument.
const PAYLOADS: &[(Tags, Modes)] = &[
    (Tags::RayPayload, Modes::RAY_PAYLOAD),
    (Tags::CallableData, Modes::CALLABLE_DATA),
    (Tags::HitAttribute, Modes::HIT_ATTRIBUTE),
    (Tags::TaskPayload, Modes::TASK_PAYLOAD),
];

/// The modes of variables, with what their role in an HLSL entry point adds to their declaration.
pub struct VariableModes<'a> {
    model: &'a Model,
    by_role: FxHashMap<VariableId, Modes>,
}

impl<'a> VariableModes<'a> {
    pub fn of(unit: &'a Unit) -> VariableModes<'a> {
        let model = unit.model();
        let mut modes = VariableModes {
            model,
            by_role: FxHashMap::default(),
        };
        if !unit.dialect().allows(Feature::NamedEntryPoints) {
            return modes;
        }
        for entry in entry_points(unit) {
            let function = &model[entry.function];
            if let Some(body) = &function.body {
                modes.add_payloads(body);
            }
            for &id in &function.parameters {
                modes
                    .by_role
                    .insert(id, parameter_mode(&model[id], entry.stage));
            }
        }
        modes
    }

    fn add_payloads(&mut self, body: &Body) {
        for call in &body.calls {
            if let Some(&(_, mode)) = PAYLOADS.iter().find(|row| call.has_tag(row.0))
                && let Some(&last) = body[call.arguments].last()
                && let Some(payload) = body.root_variable(last)
            {
                self.by_role.insert(payload, mode);
            }
        }
    }

    pub fn get(&self, id: VariableId) -> Modes {
        match self.model[id].kind {
            VariableKind::Field(owner) if self.model[owner].kind == StructKind::Reference => {
                Modes::PHYSICAL_BUFFER
            }
            _ => self
                .by_role
                .get(&id)
                .copied()
                .unwrap_or(self.model[id].mode),
        }
    }
}

fn parameter_mode(parameter: &Variable, stage: Option<Stage>) -> Modes {
    let writes = parameter.is(Qualifiers::OUT);
    let semantic = parameter.details().semantic;
    match stage {
        _ if parameter.is(Qualifiers::UNIFORM) => Modes::UNIFORM_BUFFER,
        _ if parameter.is(Qualifiers::TASK_PAYLOAD) => Modes::TASK_PAYLOAD,
        Some(Stage::Callable) => Modes::CALLABLE_DATA_IN,
        Some(stage) if stage.traces_rays() && writes => Modes::RAY_PAYLOAD_IN,
        Some(stage) if stage.traces_rays() => Modes::HIT_ATTRIBUTE,
        _ if writes => Modes::OUTPUT,
        _ if semantic.is_some_and(|(_, name)| semantics::is_system_value(&name)) => {
            Modes::SYSTEM_VALUE
        }
        _ => Modes::INPUT,
    }
}

/// Before SPIR-V 1.3 a storage buffer is a `Uniform` with the `BufferBlock` decoration.
pub fn storage_class(unit: &Unit, mode: Modes) -> Option<&'static str> {
    let target = unit.target();
    let writes_spirv = target.stated.api.is_some_and(|api| api != Api::Direct3D);
    if mode == Modes::STORAGE_BUFFER && writes_spirv && target.spirv_version() < Version(1, 3) {
        return Some("Uniform (BufferBlock)");
    }
    Some(mode.row()?.storage_class)
}
