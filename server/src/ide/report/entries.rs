//! Entry points: their inputs and outputs, and the version, capabilities and extensions that they need.

use std::collections::BTreeMap;

use super::{EntryReport, Report, Reporter, Requirement, VaryingReport};
use crate::dialect::{Feature, Stage, Version};
use crate::reflect::{self, Liveness, Need, Reach, Resource};
use crate::sema::{FunctionId, VariableId};
use crate::source::Span;
use crate::tables::modes::Modes;
use crate::tables::spirv::{self, Kind};

/// DXC compiles for none below it.
const LOWEST_SHADER_MODEL: Version = Version(6, 0);

#[derive(Default)]
struct Interface {
    inputs: Vec<VaryingReport>,
    outputs: Vec<VaryingReport>,
}

impl Reporter<'_> {
    pub(super) fn add_entry(&self, report: &mut Report, reach: &Reach<'_>, resources: &[Resource]) {
        let capabilities = reflect::capabilities(self.unit, reach);
        let extensions = reflect::extensions(self.unit, reach, &capabilities);
        self.require(&mut report.capabilities, Kind::Capability, &capabilities);
        self.require(&mut report.extensions, Kind::Extension, &extensions);
        report
            .entry_points
            .push(self.entry(reach, &capabilities, resources));
    }

    /// Each name keeps its first cause.
    fn require(&self, requirements: &mut Vec<Requirement>, kind: Kind, needs: &[Need]) {
        for need in needs {
            if requirements.iter().any(|known| known.name == need.name) {
                continue;
            }
            let mut requirement = self.requirement(need.name.into(), need.cause.clone(), need.span);
            if let Some(known) = spirv::find(kind, need.name) {
                requirement.vulkan.extend(known.vulkan());
            }
            requirements.push(requirement);
        }
    }

    fn requirement(&self, name: String, cause: String, span: Span) -> Requirement {
        Requirement {
            name,
            cause,
            vulkan: Vec::new(),
            place: self.place(span),
        }
    }

    pub fn entry(
        &self,
        reach: &Reach<'_>,
        capabilities: &[Need],
        resources: &[Resource],
    ) -> EntryReport {
        let model = self.unit.model();
        let function = &model[reach.entry.function];
        let interface = self.interface(reach);
        let workgroup_size = reflect::workgroup_size(self.unit, reach.entry);
        let used = resources
            .iter()
            .filter(|resource| reach.globals.contains_key(&resource.variable));
        EntryReport {
            name: function.name.as_str(),
            stage: reach.entry.stage.map(|stage| stage.row().name),
            place: self.place(function.definition.unwrap_or(function.span)),
            minimum: self.minimum(reach),
            workgroup_size,
            shared_bytes: workgroup_size.and(reflect::shared_bytes(self.unit, reach)),
            capabilities: capabilities.iter().map(|need| need.name.into()).collect(),
            resources: used
                .map(|resource| model[resource.variable].name.as_str())
                .collect(),
            inputs: interface.inputs,
            outputs: interface.outputs,
        }
    }

    fn minimum(&self, reach: &Reach<'_>) -> Requirement {
        if self.unit.dialect().allows(Feature::ShaderModels) {
            return self.minimum_shader_model(reach);
        }
        let lowest = reflect::lowest_glsl_version(self.unit, reach);
        self.requirement(
            format!("GLSL {}", lowest.version),
            lowest.cause,
            lowest.span,
        )
    }

    /// Of the needs for the highest model it names the first, and a sure one if there is one.
    fn minimum_shader_model(&self, reach: &Reach<'_>) -> Requirement {
        let name = |version: Version| format!("shader model {version}");
        let last_first = reflect::shader_model_needs(self.unit, reach)
            .into_iter()
            .rev();
        let highest = last_first.max_by_key(|need| (need.version, need.liveness == Liveness::Sure));
        let Some(need) = highest else {
            let function = &self.unit.model()[reach.entry.function];
            return self.requirement(name(LOWEST_SHADER_MODEL), String::new(), function.span);
        };
        self.requirement(name(need.version), need.cause, need.span)
    }

    fn interface(&self, reach: &Reach<'_>) -> Interface {
        if self.unit.dialect().allows(Feature::NamedEntryPoints)
            && let Some(stage) = reach.entry.stage
        {
            return self.interface_of_signature(reach.entry.function, stage);
        }
        self.interface_of_globals(reach)
    }

    fn interface_of_signature(&self, function: FunctionId, stage: Stage) -> Interface {
        let mut interface = Interface::default();
        for varying in reflect::varyings(self.unit.model(), function, stage) {
            let report = VaryingReport {
                name: varying.name.as_str(),
                ty: self.spell(varying.ty),
                semantic: varying.semantic.map(|(_, name)| name.as_str()),
                location: varying.details.int("vk::location"),
                built_in: varying
                    .system_value(stage)
                    .and_then(|row| filled(row.built_in)),
                place: self.place(varying.span),
            };
            if varying.output {
                interface.outputs.push(report);
            } else {
                interface.inputs.push(report);
            }
        }
        interface
    }

    /// Only those that the code reads or writes.
    fn interface_of_globals(&self, reach: &Reach<'_>) -> Interface {
        let mut interface = Interface::default();
        for (id, first_use) in self.first_uses_of_varyings(reach) {
            let variable = &self.unit.model()[id];
            // A builtin has no declaration to point at.
            let span = if variable.builtin.is_some() {
                first_use
            } else {
                variable.span
            };
            let report = VaryingReport {
                name: variable.name.as_str(),
                ty: self.spell(variable.ty),
                semantic: None,
                location: variable.details().int("location"),
                built_in: variable.builtin.and_then(|(_, row)| filled(row.built_in)),
                place: self.place(span),
            };
            if variable.mode == Modes::OUTPUT {
                interface.outputs.push(report);
            } else {
                interface.inputs.push(report);
            }
        }
        interface
    }

    fn first_uses_of_varyings(&self, reach: &Reach<'_>) -> Vec<(VariableId, Span)> {
        let model = self.unit.model();
        let mut first_uses = BTreeMap::new();
        for reached in &reach.uses {
            let Some(used) = reached.used.variable() else {
                continue;
            };
            // A block counts as one, and its members do not.
            let whole = model[used].block.unwrap_or(used);
            if model[whole]
                .mode
                .intersects(Modes::INPUT | Modes::OUTPUT | Modes::SYSTEM_VALUE)
            {
                first_uses.entry(whole).or_insert(reached.used.span);
            }
        }
        let mut first_uses = Vec::from_iter(first_uses);
        first_uses.sort_unstable_by_key(|(id, _)| id.rank(model));
        first_uses
    }
}

/// A table's column, unless it is empty.
fn filled(column: &'static str) -> Option<&'static str> {
    (!column.is_empty()).then_some(column)
}
