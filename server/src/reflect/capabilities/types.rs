//! What it needs to hold a value of some type in some kind of storage.

use super::Collector;
use crate::dialect::{Stage, Version};
use crate::sema::{Object, StructId, StructKind, Type};
use crate::source::Span;
use crate::tables::descriptors::Descriptor;
use crate::tables::modes::Modes;
use crate::tables::numeric::Scalar;
use crate::tables::objects::Traits;

/// What holding small values needs in some kinds of storage.
struct SmallStorage {
    modes: Modes,
    sixteen_bit: &'static str,
    eight_bit: &'static str,
}

const SMALL_STORAGE: &[SmallStorage] = &[
    SmallStorage {
        modes: Modes::STORAGE_BUFFER.union(Modes::PHYSICAL_BUFFER),
        sixteen_bit: "StorageBuffer16BitAccess",
        eight_bit: "StorageBuffer8BitAccess",
    },
    SmallStorage {
        modes: Modes::UNIFORM_BUFFER,
        sixteen_bit: "UniformAndStorageBuffer16BitAccess",
        eight_bit: "UniformAndStorageBuffer8BitAccess",
    },
    SmallStorage {
        modes: Modes::PUSH_CONSTANT,
        sixteen_bit: "StoragePushConstant16",
        eight_bit: "StoragePushConstant8",
    },
    SmallStorage {
        modes: Modes::INPUT.union(Modes::OUTPUT),
        sixteen_bit: "StorageInputOutput16",
        eight_bit: "Int8",
    },
];

impl SmallStorage {
    fn capability_for(&self, scalar: Scalar) -> &'static str {
        if scalar.bits() == 16 {
            self.sixteen_bit
        } else {
            self.eight_bit
        }
    }
}

impl Collector<'_> {
    pub(super) fn computed(&mut self, ty: Type, span: Span) {
        self.stored(ty, Modes::LOCAL, span);
    }

    pub(super) fn stored(&mut self, ty: Type, mode: Modes, span: Span) {
        let model = self.model;
        let mut waiting = vec![(ty, mode)];
        let mut references: Vec<StructId> = Vec::new();
        while let Some((ty, mode)) = waiting.pop() {
            for part in model.parts(ty) {
                match part {
                    Type::Numeric(numeric) => self.scalar(numeric.scalar, mode, span),
                    Type::Object(object) => self.object(object, span),
                    Type::Struct(id, name)
                        if model[id].kind == StructKind::Reference && !references.contains(&id) =>
                    {
                        references.push(id);
                        self.add("PhysicalStorageBufferAddresses", span, || {
                            format!("the buffer reference `{name}`")
                        });
                        let fields = model[id].fields.iter();
                        waiting
                            .extend(fields.map(|&field| (model[field].ty, Modes::PHYSICAL_BUFFER)));
                    }
                    Type::Struct(id, _) if self.backend.keeps_structs => {
                        self.qualifiers_of_fields(id)
                    }
                    _ => {}
                }
            }
        }
    }

    fn qualifiers_of_fields(&mut self, id: StructId) {
        for &field in &self.model[id].fields {
            self.details(self.model[field].details());
        }
    }

    pub(super) fn scalar(&mut self, scalar: Scalar, mode: Modes, span: Span) {
        let name = scalar.name(self.dialect.language());
        let storage = self.storage_capability(scalar, mode);
        if let Some(storage) = storage {
            self.add_named(storage, span, name);
        }
        if storage.is_none() || !self.backend.stores_without_arithmetic || scalar.is_narrow_float()
        {
            self.add_named(scalar.row().capability, span, name);
        }
        // glslang takes every float of 16 bits for a half.
        if storage.is_none() && scalar == Scalar::BF16 {
            self.add_named("Float16", span, name);
        }
    }

    fn storage_capability(&self, scalar: Scalar, mut mode: Modes) -> Option<&'static str> {
        let is_byte = scalar.bits() == 8 && scalar.is_integer();
        if scalar.bits() != 16 && !is_byte {
            return None;
        }
        // Before SPIR-V 1.3 a storage buffer is a uniform block with a decoration.
        if is_byte && mode == Modes::STORAGE_BUFFER && self.spirv < Version(1, 3) {
            mode = Modes::UNIFORM_BUFFER;
        }
        let row = SMALL_STORAGE.iter().find(|row| row.modes.contains(mode))?;
        Some(row.capability_for(scalar))
    }

    /// Adds what the small types need that were only converted, now that all storage is known.
    pub(super) fn conversions(&mut self) {
        for (scalar, span) in std::mem::take(&mut self.converted) {
            let is_stored = SMALL_STORAGE
                .iter()
                .any(|row| self.has(row.capability_for(scalar)));
            if !is_stored || !self.backend.stores_without_arithmetic {
                self.scalar(scalar, Modes::LOCAL, span);
            }
        }
    }

    fn object(&mut self, object: &Object, span: Span) {
        let kind = object.kind;
        if matches!(
            kind.descriptor,
            Some(Descriptor::AccelerationStructure | Descriptor::AccelerationStructureNv)
        ) {
            let is_queried = self.dialect.enables("GL_EXT_ray_query")
                && !self.stage().is_some_and(Stage::traces_rays);
            if is_queried || self.backend.assumes_ray_queries {
                self.add_named("RayQueryKHR", span, &kind.name);
            }
            return;
        }
        self.add_all(kind.capabilities, span, &kind.name);
        let Some(scalar) = object.element.scalar() else {
            return;
        };
        if kind.is(Traits::CooperativeMatrix) {
            match scalar {
                Scalar::BF16 => self.add_named("BFloat16CooperativeMatrixKHR", span, &kind.name),
                Scalar::E4M3 | Scalar::E5M2 => {
                    self.add_named("Float8CooperativeMatrixEXT", span, &kind.name)
                }
                _ => {}
            }
        }
        let computes_with_elements = kind.traits.contains(Traits::Arithmetic | Traits::Local);
        if computes_with_elements || kind.has_texels() && scalar.bits() == 64 {
            self.scalar(scalar, Modes::LOCAL, span);
        }
    }
}
