//! The SPIR-V capabilities and extensions that the compiler would declare, each with what first needs it.

mod glsl;
mod hlsl;

use super::reach::{Reach, Reached};
use crate::dialect::Capabilities;
use crate::dialect::{Api, Stage, Version};
use crate::sema::{
    BuiltinCall, Details, Length, Model, StructKind, Type, UseKind, Variable, VariableId,
};
use crate::source::Span;
use crate::tables::modes::Modes;
use crate::tables::numeric::Scalar;
use crate::tables::objects::{ObjectKind, Traits};
use crate::tables::spirv::{self, Kind};
use crate::tables::words::{Word, WordKind};
use crate::unit::Unit;

#[derive(Clone, Debug)]
pub struct Need {
    pub name: &'static str,
    pub span: Span,
    /// A phrase for what needs it.
    pub cause: String,
}

/// What holding 16-bit and 8-bit values needs in each kind of storage.
const SMALL_STORAGE: &[(Modes, &str, &str)] = &[
    (
        Modes::STORAGE_BUFFER.union(Modes::PHYSICAL_BUFFER),
        "StorageBuffer16BitAccess",
        "StorageBuffer8BitAccess",
    ),
    (
        Modes::UNIFORM_BUFFER,
        "UniformAndStorageBuffer16BitAccess",
        "UniformAndStorageBuffer8BitAccess",
    ),
    (
        Modes::PUSH_CONSTANT,
        "StoragePushConstant16",
        "StoragePushConstant8",
    ),
    (
        Modes::INPUT.union(Modes::OUTPUT),
        "StorageInputOutput16",
        "Int8",
    ),
];

/// The start of the capabilities for indexing an array of descriptors of each type.
const DESCRIPTOR_ARRAYS: &[(&str, &str, &str)] = &[
    ("UNIFORM_BUFFER", "UniformBufferArrayNonUniformIndexing", ""),
    ("STORAGE_BUFFER", "StorageBufferArrayNonUniformIndexing", ""),
    ("SAMPLED_IMAGE", "SampledImageArrayNonUniformIndexing", ""),
    ("SAMPLER", "SampledImageArrayNonUniformIndexing", ""),
    ("STORAGE_IMAGE", "StorageImageArrayNonUniformIndexing", ""),
    (
        "INPUT_ATTACHMENT",
        "InputAttachmentArrayNonUniformIndexing",
        "InputAttachmentArrayDynamicIndexing",
    ),
    (
        "UNIFORM_TEXEL_BUFFER",
        "UniformTexelBufferArrayNonUniformIndexing",
        "UniformTexelBufferArrayDynamicIndexing",
    ),
    (
        "STORAGE_TEXEL_BUFFER",
        "StorageTexelBufferArrayNonUniformIndexing",
        "StorageTexelBufferArrayDynamicIndexing",
    ),
];

struct Collector<'a> {
    unit: &'a Unit,
    model: &'a Model,
    stage: Option<Stage>,
    glsl: bool,
    spirv: Version,
    needs: Vec<Need>,
    /// Small types that are only converted, which a storage capability also allows.
    converted: Vec<(Scalar, Span)>,
}

pub fn capabilities(unit: &Unit, reach: &Reach<'_>) -> Vec<Need> {
    let (model, glsl, spirv) = (
        unit.model(),
        unit.dialect().is_glsl(),
        unit.target().spirv_version(),
    );
    let mut collector = Collector {
        unit,
        model,
        stage: reach.entry.stage,
        glsl,
        spirv,
        needs: Vec::new(),
        converted: Vec::new(),
    };
    collector.stage(model[reach.entry.function].span);
    // glslang emits every global. DXC drops the unused ones, but keeps what their image types need.
    for (id, variable) in model.global_variables() {
        if glsl || reach.globals.contains_key(&id) {
            collector.global(variable);
        }
        if !glsl {
            collector.hlsl_images(variable);
        }
    }
    if glsl {
        collector.glsl_directives()
    } else {
        collector.hlsl_signature(reach)
    }
    for function in reach.functions().into_iter().map(|id| &model[id]) {
        collector.details(function.details());
        for parameter in function
            .parameters
            .iter()
            .map(|&id| &model[id])
            .filter(|_| glsl)
        {
            collector.computed(parameter.ty, parameter.span);
        }
    }
    reach
        .uses
        .iter()
        .for_each(|reached| collector.used(reached));
    collector.finish()
}

impl Collector<'_> {
    fn has(&self, name: &str) -> bool {
        self.needs.iter().any(|need| need.name == name)
    }

    fn add(&mut self, name: &'static str, span: Span, cause: impl Fn() -> String) {
        match self.needs.iter_mut().find(|need| need.name == name) {
            _ if name.is_empty() => {}
            Some(known) if known.span.file == span.file && span.start < known.span.start => {
                *known = Need {
                    name,
                    span,
                    cause: cause(),
                }
            }
            Some(_) => {}
            None => self.needs.push(Need {
                name,
                span,
                cause: cause(),
            }),
        }
    }

    fn add_named(&mut self, capabilities: Capabilities, span: Span, name: &str) {
        capabilities
            .at(self.spirv)
            .for_each(|capability| self.add(capability, span, || format!("`{name}`")));
    }

    fn stage(&mut self, span: Span) {
        let Some(stage) = self.stage else {
            return self.add("Shader", span, || "every shader".into());
        };
        let enables = |name: &str| self.unit.dialect().enables(name);
        let name = match stage {
            _ if stage.traces_rays() && enables("GL_NV_ray_tracing") => "RayTracingNV",
            Stage::Task | Stage::Mesh
                if enables("GL_NV_mesh_shader") && !enables("GL_EXT_mesh_shader") =>
            {
                "MeshShadingNV"
            }
            // The EXT extension needs SPIR-V 1.4, and DXC falls back to NVIDIA's.
            Stage::Task | Stage::Mesh
                if !self.glsl
                    && self.unit.target().stated.api == Some(Api::Vulkan)
                    && self.spirv < Version(1, 4) =>
            {
                "MeshShadingNV"
            }
            _ => stage.row().capability,
        };
        self.add(name, span, || {
            format!("the {} stage", stage.name(self.unit.language()))
        });
    }

    fn word(&mut self, word: &'static Word, kinds: &'static [WordKind], span: Span) {
        let row = word
            .rows_of(kinds)
            .min_by_key(|row| row.gate.obstacle_in(self.unit.dialect(), self.stage));
        row.inspect(|row| self.add_named(row.capabilities, span, &word.name));
    }

    fn details(&mut self, details: &Details) {
        details
            .words
            .iter()
            .for_each(|&(span, word)| self.word(word, WordKind::QUALIFIERS, span));
        for attribute in &details.attributes {
            const KINDS: &[WordKind] = &[
                WordKind::Layout,
                WordKind::LayoutWithValue,
                WordKind::Format,
                WordKind::Attribute,
            ];
            attribute
                .word
                .inspect(|word| self.word(word, KINDS, attribute.span));
            let cause = || format!("`{}`", attribute.name);
            match attribute.name.as_str() {
                "vk::ext_capability" | "capabilities" => {
                    let numbers = (0..attribute.arguments.len())
                        .filter_map(|position| attribute.int(position));
                    numbers
                        .filter_map(|number| spirv::numbered(Kind::Capability, number as u32))
                        .for_each(|known| self.add(known.name, attribute.span, cause));
                }
                "vk::builtin" => {
                    let built_in = attribute
                        .text(0)
                        .and_then(|name| spirv::find(Kind::BuiltIn, &name))
                        .filter(|known| known.capabilities.iter().count() < 4);
                    self.add(
                        built_in
                            .and_then(|known| known.capabilities.iter().next())
                            .unwrap_or(""),
                        attribute.span,
                        cause,
                    );
                }
                "stream" if attribute.int(0) > Some(0) => {
                    self.add("GeometryStreams", attribute.span, cause)
                }
                _ => {}
            }
        }
    }

    fn global(&mut self, variable: &Variable) {
        let is_folded = variable.value.is_constant() && !variable.details().has("constant_id");
        if is_folded || variable.block.is_some() {
            return;
        }
        self.details(variable.details());
        let is_shared_block = variable.mode == Modes::SHARED
            && matches!(variable.ty.innermost(), Type::Struct(id, _) if self.model[id].kind == StructKind::Block);
        if is_shared_block {
            self.shared_block(variable);
        } else {
            self.stored(variable.ty, variable.mode, variable.span);
        }
        let object = variable.ty.innermost().as_object();
        if !self.glsl && variable.ty.element_count() == Length::Unsized && object.is_some() {
            self.add("RuntimeDescriptorArray", variable.span, || {
                format!("`{}[]`", variable.name)
            });
        }
    }

    fn computed(&mut self, ty: Type, span: Span) {
        self.stored(ty, Modes::LOCAL, span);
    }

    /// What it needs to hold a value of this type in this kind of storage.
    fn stored(&mut self, ty: Type, mode: Modes, span: Span) {
        let mut waiting = vec![(ty, mode)];
        let mut references = Vec::new();
        while let Some((ty, mode)) = waiting.pop() {
            for part in self.model.parts(ty) {
                match part {
                    Type::Numeric(numeric) => self.scalar(numeric.scalar, mode, span),
                    Type::Object(object) => self.object(object.kind, object.element, span),
                    Type::Struct(id, name)
                        if self.model[id].kind == StructKind::Reference
                            && !references.contains(&id) =>
                    {
                        references.push(id);
                        self.add("PhysicalStorageBufferAddresses", span, || {
                            format!("the buffer reference `{name}`")
                        });
                        waiting.extend(
                            self.model[id]
                                .fields
                                .iter()
                                .map(|&field| (self.model[field].ty, Modes::PHYSICAL_BUFFER)),
                        );
                    }
                    Type::Struct(id, _) if self.glsl => self.model[id]
                        .fields
                        .iter()
                        .for_each(|&field| self.details(self.model[field].details())),
                    _ => {}
                }
            }
        }
    }

    fn scalar(&mut self, scalar: Scalar, mode: Modes, span: Span) {
        let language = self.unit.language();
        let cause = || format!("`{}`", scalar.name(language));
        // Before SPIR-V 1.3 a storage buffer is a uniform block with a decoration.
        let is_old_buffer =
            mode == Modes::STORAGE_BUFFER && scalar.bits() == 8 && self.spirv < Version(1, 3);
        let storage = SMALL_STORAGE.iter().find(|row| {
            row.0.contains(if is_old_buffer {
                Modes::UNIFORM_BUFFER
            } else {
                mode
            })
        });
        let storage = storage
            .filter(|_| scalar.bits() == 16 || scalar.bits() == 8 && scalar.is_integer())
            .map(|&(_, sixteen, eight)| if scalar.bits() == 16 { sixteen } else { eight });
        storage.inspect(|name| self.add(name, span, cause));
        if storage.is_none() || !self.glsl || (Scalar::E2M1..=Scalar::BF16).contains(&scalar) {
            self.add(scalar.row().capability, span, cause);
        }
        // glslang takes every float of 16 bits for a half.
        if storage.is_none() && scalar == Scalar::BF16 {
            self.add("Float16", span, cause);
        }
    }

    fn object(&mut self, kind: &'static ObjectKind, element: Type, span: Span) {
        let in_ray_stage = self.stage.is_some_and(Stage::traces_rays);
        if kind.descriptor.contains("ACCELERATION_STRUCTURE") {
            let is_queried =
                !self.glsl || !in_ray_stage && self.unit.dialect().enables("GL_EXT_ray_query");
            return self.add(if is_queried { "RayQueryKHR" } else { "" }, span, || {
                format!("`{}`", kind.name)
            });
        }
        self.add_named(kind.capabilities, span, &kind.name);
        let of_element = match element.scalar().filter(|_| kind.name == "coopmat") {
            Some(Scalar::BF16) => "BFloat16CooperativeMatrixKHR",
            Some(Scalar::E4M3 | Scalar::E5M2) => "Float8CooperativeMatrixEXT",
            _ => "",
        };
        self.add(of_element, span, || format!("`{}`", kind.name));
        element
            .scalar()
            .filter(|scalar| {
                kind.has_texels() && scalar.bits() == 64 || kind.is(Traits::Arithmetic) && self.glsl
            })
            .inspect(|&scalar| self.scalar(scalar, Modes::LOCAL, span));
    }

    fn used(&mut self, reached: &Reached<'_>) {
        let span = reached.used.span;
        match &reached.used.kind {
            UseKind::Builtin(call)
                if !call.constant
                    || call.signature.result.pattern == crate::tables::signature::Pattern::Void
                    || !call.signature.capabilities.0.is_empty() =>
            {
                self.call(call, span)
            }
            UseKind::Read(id) | UseKind::Write(id) => {
                if let Some((entry, row)) = self.model[*id].builtin {
                    self.add_named(row.capabilities, span, &entry.name);
                    self.model[*id]
                        .ty
                        .scalar()
                        .inspect(|&scalar| self.scalar(scalar, Modes::LOCAL, span));
                }
            }
            UseKind::Word(word) => self.word(word, &[WordKind::Keyword, WordKind::Qualifier], span),
            UseKind::Compute(ty) if self.glsl || ty.as_struct().is_none() => {
                self.computed(*ty, span)
            }
            UseKind::Convert(ty) => match ty.scalar().filter(|scalar| scalar.bits() <= 16) {
                Some(scalar) => self.converted.push((scalar, span)),
                None => self.computed(*ty, span),
            },
            UseKind::DynamicIndex {
                root,
                array,
                non_uniform,
            } => self.index(*root, *array, *non_uniform, span),
            _ => {}
        }
    }

    fn call(&mut self, call: &BuiltinCall, span: Span) {
        let lowering = call.lower(self.unit.dialect(), self.stage);
        let cause = || format!("`{}`", call.builtin.name);
        lowering
            .capabilities
            .iter()
            .for_each(|name| self.add(name, span, cause));
        // DXC guards reads and writes of an ordered view, and not its atomics or its size.
        let accesses = ["OpImageRead", "OpImageWrite", "OpLoad", "OpStore"]
            .iter()
            .any(|name| call.signature.lowering.contains(name));
        if accesses
            && call
                .bindings
                .object
                .is_some_and(|object| object.kind.is(Traits::Ordered))
        {
            self.add("FragmentShaderPixelInterlockEXT", span, || {
                "a rasterizer-ordered view".into()
            });
        }
        let Some(image) = call.resource.map(|id| &self.model[id]).filter(|_| {
            call.bindings
                .object
                .is_some_and(|object| object.kind.is(Traits::Storage))
        }) else {
            return;
        };
        let stated = image.details().attributes.iter().any(|attribute| {
            attribute
                .word
                .is_some_and(|word| word.is(&[WordKind::Format]))
        });
        let is_unknown = image
            .details()
            .attribute("vk::image_format")
            .is_some_and(|attribute| attribute.text(0).is_some_and(|format| format == "unknown"));
        let lacks_format = self.glsl && !stated || is_unknown;
        for instruction in lowering.instructions.iter().filter(|_| lacks_format) {
            match instruction.name.as_str() {
                "OpImageRead" | "OpImageSparseRead" => {
                    self.add("StorageImageReadWithoutFormat", span, cause)
                }
                "OpImageWrite" => self.add("StorageImageWriteWithoutFormat", span, cause),
                _ => {}
            }
        }
    }

    fn index(&mut self, root: VariableId, array: Type, non_uniform: bool, span: Span) {
        let variable: &Variable = &self.model[root];
        let cause = || format!("this index into `{}`", variable.name);
        self.add(
            if non_uniform { "ShaderNonUniform" } else { "" },
            span,
            cause,
        );
        let Some(resource) = super::Resource::of(self.unit, root)
            .filter(|_| array.innermost() == variable.ty.innermost())
        else {
            return;
        };
        if self.glsl
            && array.element_count() == Length::Unsized
            && !variable.details().has("descriptor_heap")
        {
            self.add("RuntimeDescriptorArray", span, cause);
        }
        if let Some(&(_, when_non_uniform, when_dynamic)) = DESCRIPTOR_ARRAYS
            .iter()
            .find(|row| resource.descriptor.ends_with(row.0))
        {
            self.add(if non_uniform { when_non_uniform } else { "" }, span, cause);
            self.add(if self.glsl { when_dynamic } else { "" }, span, cause);
        }
    }

    fn finish(mut self) -> Vec<Need> {
        for (scalar, span) in std::mem::take(&mut self.converted) {
            let is_stored = SMALL_STORAGE.iter().any(|&(_, sixteen, eight)| {
                self.has(if scalar.bits() == 16 { sixteen } else { eight })
            });
            if !is_stored || !self.glsl {
                self.scalar(scalar, Modes::LOCAL, span);
            }
        }
        // Pixel interlock is only the default.
        if self.has("FragmentShaderSampleInterlockEXT")
            || self.has("FragmentShaderShadingRateInterlockEXT")
        {
            self.needs
                .retain(|need| need.name != "FragmentShaderPixelInterlockEXT");
        }
        let stands_alone =
            |name: &str| name.ends_with("RotateKHR") || name.ends_with("PartitionedEXT");
        let first_group = self
            .needs
            .iter()
            .find(|need| need.name.starts_with("GroupNonUniform") && !stands_alone(need.name))
            .cloned();
        if let Some(first) = first_group.filter(|_| self.glsl) {
            self.add("GroupNonUniform", first.span, || first.cause.clone());
        }
        self.needs
    }
}
