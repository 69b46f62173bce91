//! What only glslang declares: for directives, shared blocks, memory scopes and subgroups.

use super::{Backend, Collector};
use crate::dialect::StageSet;
use crate::flow::{self, Use, UseKind};
use crate::sema::{StructKind, Variable};
use crate::source::{Name, Span};
use crate::tables::modes::Modes;
use crate::tables::numeric::Scalar;
use crate::tables::spirv::{self, Kind};
use crate::tables::variables::Tags;
use crate::tables::{directives, extensions};

pub(super) static BACKEND: Backend = Backend {
    declarations,
    finish,
    stores_without_arithmetic: true,
    keeps_structs: true,
    marks_dynamic_indices: true,
    infers_image_formats: false,
    assumes_ray_queries: false,
    has_mesh_fallback: false,
};

const MEMORY_MODEL: &str = "VulkanMemoryModel";
const SUBGROUPS: &str = "GroupNonUniform";

/// It emits every global, used or not.
fn declarations(collector: &mut Collector<'_>) {
    let model = collector.model;
    for (_, variable) in model.global_variables() {
        if Collector::is_emitted(variable) {
            global(collector, variable);
        }
    }
    as_parsed(collector);
    for notes in collector.unit.notes() {
        for &(span, name) in &notes.extensions {
            extension(collector, span, name);
        }
        for (span, words) in &notes.pragmas {
            let pragma = words.first().and_then(|word| directives::pragma(word));
            if let Some(name) = pragma.and_then(|pragma| pragma.capability) {
                collector.add(name, *span, || "the pragma".into());
            }
        }
    }
    for layout in model.stage_layouts.iter() {
        collector.details(&layout.details);
    }
    for function in collector.reach.functions() {
        collector.details(model[function].details());
        for &parameter in &model[function].parameters {
            collector.computed(model[parameter].ty, model[parameter].span);
        }
    }
}

/// What it notes while it parses, and so declares even if nothing calls or uses the code.
fn as_parsed(collector: &mut Collector<'_>) {
    let model = collector.model;
    if let Some(record) = model
        .structs
        .iter()
        .find(|record| record.kind == StructKind::Reference)
    {
        collector.add("PhysicalStorageBufferAddresses", record.span, || {
            format!("the buffer reference `{}`", record.name)
        });
    }
    let uncalled = model
        .function_ids()
        .filter(|&function| !collector.reach.reaches(function));
    let uses: Vec<&Use> = uncalled
        .flat_map(|function| flow::uses(model, function))
        .collect();
    for used in uses {
        if let UseKind::DynamicIndex { root, array, .. } = used.kind {
            collector.index_of_unsized(root, array, used.span);
        }
    }
    for variable in model.variables.iter() {
        if let Some(object) = variable.ty.innermost().as_object()
            && object
                .kind
                .capabilities
                .at(collector.spirv)
                .any(|name| name == MEMORY_MODEL)
        {
            collector.add_named(MEMORY_MODEL, variable.span, &object.kind.name);
        }
    }
}

fn global(collector: &mut Collector<'_>, variable: &Variable) {
    collector.details(variable.details());
    if variable.mode != Modes::SHARED || collector.model.block_of(variable.ty).is_none() {
        return collector.stored(variable.ty, variable.mode, variable.span);
    }
    let cause = || "a shared block".to_string();
    collector.add("WorkgroupMemoryExplicitLayoutKHR", variable.span, cause);
    for part in collector.model.parts(variable.ty) {
        match part.scalar().map(Scalar::bits) {
            Some(8) => collector.add(
                "WorkgroupMemoryExplicitLayout8BitAccessKHR",
                variable.span,
                cause,
            ),
            Some(16) => collector.add(
                "WorkgroupMemoryExplicitLayout16BitAccessKHR",
                variable.span,
                cause,
            ),
            Some(_) => collector.computed(part, variable.span),
            None => {}
        }
    }
}

fn extension(collector: &mut Collector<'_>, span: Span, name: Name) {
    if !collector.dialect.extensions().contains(&name) {
        return;
    }
    let Some(entry) = extensions::table().get(name) else {
        return;
    };
    for row in entry.rows() {
        let stages = row.gate.stages(None);
        let is_in_stage = collector
            .stage()
            .is_some_and(|stage| stages.contains(stage));
        if is_in_stage || stages == StageSet::ALL {
            collector.add_all(row.capabilities, span, &name);
        }
    }
}

fn finish(collector: &mut Collector<'_>) {
    if collector.has(MEMORY_MODEL) {
        device_scope(collector);
    }
    if let Some(first) = collector
        .needs
        .iter()
        .find(|need| builds_on_subgroups(need.name))
        .cloned()
    {
        collector.add(SUBGROUPS, first.span, || first.cause.clone());
    }
}

/// Beside these it declares the capability that they imply, but not beside those of extensions.
fn builds_on_subgroups(name: &str) -> bool {
    let Some(capability) = spirv::find(Kind::Capability, name) else {
        return false;
    };
    capability.version.is_some()
        && capability
            .capabilities
            .iter()
            .any(|implied| implied == SUBGROUPS)
}

fn device_scope(collector: &mut Collector<'_>) {
    for reached in &collector.reach.uses {
        if let UseKind::Read(id) = reached.used.kind
            && let Some((entry, _)) = collector.model[id].builtin
            && entry.has(Tags::DeviceScope)
        {
            collector.add_named(
                "VulkanMemoryModelDeviceScope",
                reached.used.span,
                &entry.name,
            );
        }
    }
}
