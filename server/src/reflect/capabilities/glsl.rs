//! What only glslang declares: for directives, builtin constants and shared blocks.

use super::Collector;
use crate::dialect::Capabilities;
use crate::dialect::Stage;
use crate::sema::{Referent, Symbol, Variable};
use crate::tables::extensions as glsl_extensions;
use crate::tables::numeric::Scalar;
use crate::tables::variables::Direction;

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

impl Collector<'_> {
    pub(super) fn glsl_directives(&mut self) {
        for notes in self.unit.notes() {
            for &(span, name) in notes
                .extensions
                .iter()
                .filter(|(_, name)| self.unit.dialect().extensions().contains(name))
            {
                glsl_extensions::row(name)
                    .inspect(|row| self.add_named(row.capabilities, span, &name));
                for &(extension, stages, capability) in STAGE_EXTENSIONS {
                    if name == extension && self.stage.is_some_and(|stage| stages.contains(&stage))
                    {
                        self.add(capability, span, || format!("`{name}`"));
                    }
                }
            }
            for (span, words) in &notes.pragmas {
                let name = match words.first().map(|word| word.as_str()) {
                    Some("use_vulkan_memory_model") => "VulkanMemoryModel",
                    Some("use_variable_pointers") => "VariablePointers",
                    Some("use_replicated_composites") => "ReplicatedCompositesEXT",
                    Some("shader_64bit_indexing") => "Shader64BitIndexingEXT",
                    _ => "",
                };
                self.add(name, *span, || "the pragma".into());
            }
        }
        self.model
            .stage_layouts
            .iter()
            .for_each(|layout| self.details(&layout.details));
        self.glsl_constants();
    }

    /// Some builtin constants, such as scopes and ray flags, need a capability where they are passed.
    fn glsl_constants(&mut self) {
        let has_memory_model = self.has("VulkanMemoryModel");
        for occurrence in self.unit.occurrences() {
            let Referent::Symbol(Symbol::Variable(id)) = occurrence.referent else {
                continue;
            };
            let Some((entry, row)) = self.model[id].builtin else {
                continue;
            };
            if matches!(row.direction(), Some(Direction::Constant(_))) {
                self.add_named(row.capabilities, occurrence.site, &entry.name);
            }
            if has_memory_model && entry.name == "gl_ScopeDevice" {
                self.add_named(
                    Capabilities("VulkanMemoryModelDeviceScope"),
                    occurrence.site,
                    &entry.name,
                );
            }
        }
    }

    pub(super) fn shared_block(&mut self, variable: &Variable) {
        let cause = || "a shared block".to_string();
        self.add("WorkgroupMemoryExplicitLayoutKHR", variable.span, cause);
        for part in self.model.parts(variable.ty) {
            match part.scalar().map(Scalar::bits) {
                Some(8) => self.add(
                    "WorkgroupMemoryExplicitLayout8BitAccessKHR",
                    variable.span,
                    cause,
                ),
                Some(16) => self.add(
                    "WorkgroupMemoryExplicitLayout16BitAccessKHR",
                    variable.span,
                    cause,
                ),
                Some(_) => self.computed(part, variable.span),
                None => {}
            }
        }
    }
}
