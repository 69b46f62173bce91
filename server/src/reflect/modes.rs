//! Where a variable lives in SPIR-V.

use rustc_hash::FxHashMap;

use super::entry::entry_points;
use crate::dialect::{Api, Stage, Version};
use crate::sema::{Model, StructKind, UseKind, Variable, VariableId, VariableKind};
use crate::tables::modes::Modes;
use crate::tables::semantics;
use crate::tables::words::Qualifiers;
use crate::unit::Unit;

/// The HLSL intrinsics whose last argument is copied to storage of its own.
const PAYLOADS: &[(&str, Modes)] = &[
    ("TraceRay", Modes::RAY_PAYLOAD),
    ("CallShader", Modes::CALLABLE_DATA),
    ("ReportHit", Modes::HIT_ATTRIBUTE),
    ("DispatchMesh", Modes::TASK_PAYLOAD),
];

/// The modes of variables, with what their role in an HLSL entry point adds to their declaration.
pub struct VariableModes<'a> {
    model: &'a Model,
    by_role: FxHashMap<VariableId, Modes>,
}

impl<'a> VariableModes<'a> {
    pub fn of(unit: &'a Unit) -> VariableModes<'a> {
        let (model, mut by_role) = (unit.model(), FxHashMap::default());
        for entry in entry_points(unit)
            .into_iter()
            .filter(|_| !unit.dialect().is_glsl())
        {
            let function = &model[entry.function];
            for used in function.uses() {
                let UseKind::Builtin(call) = &used.kind else {
                    continue;
                };
                by_role.extend(
                    call.payload.zip(
                        PAYLOADS
                            .iter()
                            .find(|row| call.builtin.name == row.0)
                            .map(|row| row.1),
                    ),
                );
            }
            by_role.extend(
                function
                    .parameters
                    .iter()
                    .map(|&id| (id, parameter_mode(&model[id], entry.stage))),
            );
        }
        VariableModes { model, by_role }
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
    match stage {
        _ if parameter.is(Qualifiers::UNIFORM) => Modes::UNIFORM_BUFFER,
        _ if parameter.is(Qualifiers::TASK_PAYLOAD) => Modes::TASK_PAYLOAD,
        Some(Stage::Callable) => Modes::CALLABLE_DATA_IN,
        Some(stage) if stage.traces_rays() && writes => Modes::RAY_PAYLOAD_IN,
        Some(stage) if stage.traces_rays() => Modes::HIT_ATTRIBUTE,
        _ if writes => Modes::OUTPUT,
        _ if parameter
            .details()
            .semantic
            .is_some_and(|(_, name)| semantics::is_system_value(&name)) =>
        {
            Modes::SYSTEM_VALUE
        }
        _ => Modes::INPUT,
    }
}

/// Before SPIR-V 1.3 a storage buffer is a `Uniform` with the `BufferBlock` decoration.
pub fn storage_class(unit: &Unit, mode: Modes) -> Option<&'static str> {
    let target = unit.target();
    let is_old = target.stated.api.is_some_and(|api| api != Api::Direct3D)
        && target.spirv_version() < Version(1, 3);
    if mode == Modes::STORAGE_BUFFER && is_old {
        Some("Uniform (BufferBlock)")
    } else {
        mode.row().map(|row| row.storage_class)
    }
}
