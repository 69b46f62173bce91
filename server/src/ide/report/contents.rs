//! What the file itself holds: its variables with their storage, and its calls with their instructions.

use super::{CallReport, Reporter, VariableReport};
use crate::dialect::Stage;
use crate::reflect::{self, Reach, VariableModes};
use crate::sema::{Body, Call, Callee, ReadOnly, VariableId, VariableKind, why_read_only};
use crate::source::Encoding;
use crate::tables::objects::Traits;
use crate::unit::Unit;

/// Whether code may change it, or for a resource what it holds.
pub fn is_writable(unit: &Unit, id: VariableId) -> bool {
    let variable = &unit.model()[id];
    let read_only = why_read_only(unit.model(), id, unit.dialect());
    if variable.kind != VariableKind::Local
        && let Some(object) = variable.ty.innermost().as_object()
    {
        let takes_writes = object
            .kind
            .is(Traits::Storage | Traits::Local | Traits::Stream);
        return takes_writes && read_only != Some(ReadOnly::Qualified);
    }
    read_only.is_none()
}

impl Reporter<'_> {
    pub(super) fn variables(&self) -> Vec<VariableReport> {
        let unit = self.unit;
        let modes = VariableModes::of(unit);
        let mut reports = Vec::new();
        for (id, variable) in unit.model().all_variables() {
            if variable.span.file != unit.focus() || variable.name.is_empty() {
                continue;
            }
            // A struct's field has no mode.
            let Some(mode) = modes.get(id).row() else {
                continue;
            };
            reports.push(VariableReport {
                name: variable.name.as_str(),
                ty: self.spell(variable.ty),
                mode: mode.name,
                storage_class: reflect::storage_class(unit, mode.mode),
                nir: mode.nir,
                writable: is_writable(unit, id),
                place: self.place(variable.span),
            });
        }
        reports
    }

    /// The calls of builtins, as the stage of the first entry point makes them.
    pub(super) fn calls(&self, reaches: &[Reach<'_>]) -> Vec<CallReport> {
        let first_stage = reaches.first().and_then(|reach| reach.entry.stage);
        let stage = first_stage.or(self.unit.target().assumed_stage());
        let mut reports = Vec::new();
        for body in self.unit.bodies() {
            reports.extend(
                body.calls
                    .iter()
                    .filter_map(|call| self.call(body, call, stage)),
            );
        }
        reports
    }

    fn call(&self, body: &Body, call: &Call, stage: Option<Stage>) -> Option<CallReport> {
        let Callee::Builtin(builtin) = &call.callee else {
            return None;
        };
        let name = body.span(call.name?);
        if !builtin.resolved || name.file != self.unit.focus() {
            return None;
        }
        let position = self
            .unit
            .file(name.file)
            .position(name.start, Encoding::Characters);
        let lowering = builtin.lower(self.unit.dialect(), stage);
        Some(CallReport {
            line: position.line + 1,
            column: position.column + 1,
            name: builtin.builtin.name.as_str(),
            spirv: lowering
                .instructions
                .iter()
                .map(ToString::to_string)
                .collect(),
        })
    }
}
