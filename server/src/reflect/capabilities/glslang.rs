//! What only glslang declares: for directives, shared blocks, memory scopes and subgroups.

use super::{Backend, Collector};
use crate::dialect::Stage;
use crate::flow::UseKind;
use crate::sema::Variable;
use crate::source::{Name, Span};
use crate::tables::extensions;
use crate::tables::modes::Modes;
use crate::tables::numeric::Scalar;
use crate::tables::variables::Tags;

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

/// What enabling an extension declares, in only some stages.
const STAGE_EXTENSIONS: &[(&str, &[Stage], &str)] = &[
    ("GL_EXT_ray_cull_mask", HIT_AND_MISS, "RayCullMaskKHR"),
    (
        "GL_EXT_ray_tracing_position_fetch",
        HIT_AND_MISS,
        "RayTracingPositionFetchKHR",
    ),
];
const HIT_AND_MISS: &[Stage] = &[
    Stage::Intersection,
    Stage::AnyHit,
    Stage::ClosestHit,
    Stage::Miss,
];

const PRAGMAS: &[(&str, &str)] = &[
    ("use_vulkan_memory_model", "VulkanMemoryModel"),
    ("use_variable_pointers", "VariablePointers"),
    ("use_replicated_composites", "ReplicatedCompositesEXT"),
    ("shader_64bit_indexing", "Shader64BitIndexingEXT"),
];

/// The subgroup capabilities beside which it does not declare `GroupNonUniform`.
const STANDING_ALONE: &[&str] = &["GroupNonUniformRotateKHR", "GroupNonUniformPartitionedEXT"];

/// It emits every global, used or not.
fn declarations(collector: &mut Collector<'_>) {
    let model = collector.model;
    for (_, variable) in model.global_variables() {
        if Collector::is_emitted(variable) {
            global(collector, variable);
        }
    }
    for notes in collector.unit.notes() {
        for &(span, name) in &notes.extensions {
            extension(collector, span, name);
        }
        for (span, words) in &notes.pragmas {
            if let Some(&(_, name)) = PRAGMAS
                .iter()
                .find(|row| words.first().is_some_and(|word| *word == row.0))
            {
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
    if let Some(row) = extensions::row(name) {
        collector.add_all(row.capabilities, span, &name);
    }
    for &(extension, stages, capability) in STAGE_EXTENSIONS {
        if name == extension
            && collector
                .stage()
                .is_some_and(|stage| stages.contains(&stage))
        {
            collector.add_named(capability, span, &name);
        }
    }
}

fn finish(collector: &mut Collector<'_>) {
    if collector.has("VulkanMemoryModel") {
        device_scope(collector);
    }
    let is_of_subgroups =
        |name: &str| name.starts_with("GroupNonUniform") && !STANDING_ALONE.contains(&name);
    if let Some(first) = collector
        .needs
        .iter()
        .find(|need| is_of_subgroups(need.name))
        .cloned()
    {
        collector.add("GroupNonUniform", first.span, || first.cause);
    }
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
