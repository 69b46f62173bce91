//! Vulkan's descriptor types, and what indexing an array of each needs.

pub struct DescriptorRow {
    pub descriptor: Descriptor,
    /// As Vulkan's headers have it.
    pub name: &'static str,
    pub in_words: &'static str,
    /// The capability for an index that differs within a draw, or empty.
    pub non_uniform_indexing: &'static str,
    /// The one for any index that is no constant, or empty.
    pub dynamic_indexing: &'static str,
}

macro_rules! descriptors {
    ($($descriptor:ident $name:literal $in_words:literal $non_uniform:literal $dynamic:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Descriptor { $($descriptor),* }

        const DESCRIPTORS: &[DescriptorRow] = &[$(DescriptorRow {
            descriptor: Descriptor::$descriptor, name: concat!("VK_DESCRIPTOR_TYPE_", $name), in_words: $in_words,
            non_uniform_indexing: $non_uniform, dynamic_indexing: $dynamic,
        }),*];
    };
}

descriptors! {
    Sampler "SAMPLER" "sampler" "SampledImageArrayNonUniformIndexing" "";
    CombinedImageSampler "COMBINED_IMAGE_SAMPLER" "combined image sampler" "SampledImageArrayNonUniformIndexing" "";
    SampledImage "SAMPLED_IMAGE" "sampled image" "SampledImageArrayNonUniformIndexing" "";
    StorageImage "STORAGE_IMAGE" "storage image" "StorageImageArrayNonUniformIndexing" "";
    UniformTexelBuffer "UNIFORM_TEXEL_BUFFER" "uniform texel buffer"
        "UniformTexelBufferArrayNonUniformIndexing" "UniformTexelBufferArrayDynamicIndexing";
    StorageTexelBuffer "STORAGE_TEXEL_BUFFER" "storage texel buffer"
        "StorageTexelBufferArrayNonUniformIndexing" "StorageTexelBufferArrayDynamicIndexing";
    UniformBuffer "UNIFORM_BUFFER" "uniform buffer" "UniformBufferArrayNonUniformIndexing" "";
    StorageBuffer "STORAGE_BUFFER" "storage buffer" "StorageBufferArrayNonUniformIndexing" "";
    InputAttachment "INPUT_ATTACHMENT" "input attachment"
        "InputAttachmentArrayNonUniformIndexing" "InputAttachmentArrayDynamicIndexing";
    AccelerationStructure "ACCELERATION_STRUCTURE_KHR" "acceleration structure" "" "";
    AccelerationStructureNv "ACCELERATION_STRUCTURE_NV" "acceleration structure nv" "" "";
    Tensor "TENSOR_ARM" "tensor arm" "" "";
}

impl Descriptor {
    pub fn row(self) -> &'static DescriptorRow {
        &DESCRIPTORS[self as usize]
    }

    pub fn named(name: &str) -> Option<Descriptor> {
        let row = DESCRIPTORS.iter().find(|row| row.name == name)?;
        Some(row.descriptor)
    }
}
