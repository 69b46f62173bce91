//! GLSL as glslang takes it. Without its flags, what desktop drivers tend to take is allowed too.

use std::sync::OnceLock;

use super::description::When::{Always, If, With};
use super::description::{When, gated};
use super::{Api, Compiler, Description, Dialect, Feature, Habits, Spelling};

pub(super) static DESCRIPTION: Description = Description {
    features: FEATURES,
    spelling: Spelling {
        non_uniform: "nonuniformEXT",
        sampling: "texture(image, uv)",
        group_barrier: "barrier",
        swizzle_sets: &["xyzw", "rgba", "stpq"],
        reserved_prefix: Some("gl_"),
        builtin_namespaces: &[],
        entry_points: &["main", "mainImage"],
        constant: "const",
        has_square_names: true,
        has_matrices_of_all_scalars: false,
        shows_elements: false,
        smallest_size: 2,
        vector: |stem, size| [stem.prefix, "vec", size].concat(),
        matrix: |stem, rows, columns| [stem.prefix, "mat", columns, "x", rows].concat(),
    },
    habits: Habits {
        compiler: Compiler::Glslang,
        usual_api: Api::OpenGl,
        drops_dead_code: false,
        folds_arguments: false,
        declares_all_builtins: false,
        falls_back_to_level_zero: true,
        marks_sign_of_texels: true,
        indexes_columns: true,
        ignores_initializers: false,
    },
    gates: OnceLock::new(),
};

#[rustfmt::skip]
const FEATURES: &[(Feature, When)] = &[
    (Feature::AggregateEquality, Always),
    (Feature::AnyMainSignature, If(has_no_version)),
    (Feature::ArrayConstructors, gated("an array constructor", "120 es300 GL_3DL_array_objects")),
    (Feature::ArraysOfArrays, gated("an array of arrays", "430 es310 GL_ARB_arrays_of_arrays")),
    (Feature::ArraysAsValues, gated("assigning or comparing arrays", "120 es300 GL_3DL_array_objects")),
    (Feature::BlockInstances, Always),
    (Feature::BracketsBeforeNames, Always),
    (Feature::ByteArithmetic, gated("arithmetic on 8-bit integers",
        "GL_EXT_shader_explicit_arithmetic_types_int8 GL_EXT_shader_explicit_arithmetic_types")),
    (Feature::ChoiceOfAggregates, Always),
    (Feature::ChoiceOfOpaques, If(has_bindless_handles)),
    (Feature::DefaultPrecisions, If(is_desktop)),
    (Feature::DefaultsInAnyOrder, Always),
    (Feature::DefiningReservedMacros, If(may_define_reserved_macros)),
    (Feature::DirectionsOnVariables, Always),
    (Feature::EmptyInitializers, gated("an empty initializer", "GL_EXT_null_initializer")),
    (Feature::FallingOffTheEnd, Always),
    (Feature::FloatSuffix, gated("a suffix on a float", "120 es300")),
    (Feature::FloatSuffixOnInteger, If(may_be_desktop_driver)),
    (Feature::FloatsInConditions, If(may_be_desktop_driver)),
    (Feature::FunctionsAsArguments, If(has_extensions)),
    (Feature::HalfArithmetic, gated("arithmetic on `float16_t`",
        "GL_EXT_shader_explicit_arithmetic_types_float16 GL_EXT_shader_explicit_arithmetic_types \
         GL_AMD_gpu_shader_half_float")),
    (Feature::HalfShadowLookups, With(&["GL_AMD_gpu_shader_half_float_fetch"])),
    (Feature::HandleConstructors, Always),
    (Feature::ImplicitlySizedArrays, Always),
    (Feature::InOutGlobals, With(&[
        "GL_EXT_shader_framebuffer_fetch", "GL_EXT_shader_framebuffer_fetch_non_coherent"])),
    (Feature::IndexingBlocks, gated("a variable index into an array of blocks",
        "110 es320 GL_EXT_gpu_shader5 GL_OES_gpu_shader5")),
    (Feature::ComputedLayouts, gated("a layout's value that is no plain number", "440 GL_ARB_enhanced_layouts")),
    (Feature::ReferenceArithmetic, gated("arithmetic on a buffer reference", "GL_EXT_buffer_reference2")),
    (Feature::IndexingFragmentOutputs, gated("a variable index into the fragment outputs", "110")),
    (Feature::IndexingSamplers, gated("a variable index into an array of samplers",
        "400 es320 GL_ARB_gpu_shader5 GL_NV_gpu_shader5 GL_EXT_gpu_shader5 GL_OES_gpu_shader5")),
    (Feature::IndexingUnsizedResources, gated("a variable index into an array without a size",
        "GL_EXT_nonuniform_qualifier")),
    (Feature::InitializerLists, gated("an initializer list", "420 GL_ARB_shading_language_420pack")),
    (Feature::IntegerOperators, gated("this integer operator", "130 es300")),
    (Feature::InterfaceBlocks, gated("an input or output block",
        "150 es320 GL_ARB_separate_shader_objects GL_EXT_shader_io_blocks GL_OES_shader_io_blocks")),
    (Feature::JumpsPastInitializers, Always),
    (Feature::LayoutQualifiers, Always),
    (Feature::LengthMethod, gated("`length()`", "120 es300 GL_3DL_array_objects")),
    (Feature::LogicalXor, Always),
    (Feature::MatrixFromMatrix, gated("a matrix made from a matrix", "120 es100")),
    (Feature::OpaqueMembers, If(has_opaque_members)),
    (Feature::OpaqueVariables, If(has_bindless_handles)),
    (Feature::Promotion, If(promotes)),
    (Feature::RedefiningBuiltins, If(is_desktop_or_es_100)),
    (Feature::RepeatedDefaults, Always),
    (Feature::ReservedPrefixInNames, If(may_use_reserved_prefix)),
    (Feature::ResizedOutArguments, Always),
    (Feature::ResizingConstructors, Always),
    (Feature::SamplersForAnyUse, Always),
    (Feature::ScalarSwizzles, gated("a swizzle of a scalar", "420 GL_ARB_shading_language_420pack")),
    (Feature::SeparateCompilation, If(may_be_opengl)),
    (Feature::ShadowingLoopVariables, If(may_be_desktop_driver)),
    (Feature::ShadowingParameters, If(may_be_es_100)),
    (Feature::SharedBlocks, gated("a shared block", "GL_EXT_shared_memory_block")),
    (Feature::ShortArithmetic, gated("arithmetic on 16-bit integers",
        "GL_EXT_shader_explicit_arithmetic_types_int16 GL_EXT_shader_explicit_arithmetic_types \
         GL_AMD_gpu_shader_int16")),
    (Feature::SignedToUnsigned, If(converts_signed_to_unsigned)),
    (Feature::SpreadingConstructors, Always),
    (Feature::StageVariables, gated("`in` or `out` outside a function", "130 es300")),
    (Feature::StructConstructors, Always),
    (Feature::TextAfterDirectives, If(may_be_desktop_driver)),
    (Feature::UncheckedSamplerIndices, If(may_not_check_sampler_indices)),
    (Feature::UniformBlocks, gated("a uniform block", "140 es300 GL_ARB_uniform_buffer_object")),
    (Feature::UniformInitializers, If(is_desktop)),
    (Feature::FormatlessImages, With(&["GL_EXT_shader_image_load_formatted","GL_ARB_bindless_texture","GL_EXT_descriptor_heap"])),
    (Feature::UniformLocations, gated("a location on a uniform", "430 es310 GL_ARB_explicit_uniform_location")),
    (Feature::VariadicParameters, If(has_extensions)),
    (Feature::VaryingGlobalConstants, If(has_varying_global_constants)),
    (Feature::VaryingGlobalInitializers, gated("a global's initializer that is not constant",
        "110 GL_EXT_shader_non_constant_global_initializers")),
    (Feature::VaryingLocalConstants, gated("a constant's initializer that is not constant",
        "420 GL_ARB_shading_language_420pack")),
    (Feature::VaryingLocations, gated("a location between two stages", "410 es310 GL_ARB_separate_shader_objects")),
    (Feature::VaryingOffsets, With(&["GL_EXT_texture_offset_non_const"])),
    (Feature::VersionDirective, Always),
];

fn has_no_version(dialect: &Dialect) -> bool {
    dialect.version().is_none()
}

fn has_extensions(dialect: &Dialect) -> bool {
    !dialect.extensions().is_empty()
}

fn is_desktop(dialect: &Dialect) -> bool {
    !dialect.is_es()
}

fn may_be_es_100(dialect: &Dialect) -> bool {
    dialect
        .version()
        .is_none_or(|version| version.number == 100)
}

fn is_desktop_or_es_100(dialect: &Dialect) -> bool {
    is_desktop(dialect) || may_be_es_100(dialect)
}

fn may_be_desktop_from(number: u16, dialect: &Dialect) -> bool {
    dialect
        .version()
        .is_none_or(|version| !version.is_es() && version.number >= number)
}

fn may_be_desktop_driver(dialect: &Dialect) -> bool {
    is_desktop(dialect) && dialect.stated().compiler.is_none()
}

fn may_be_opengl(dialect: &Dialect) -> bool {
    dialect.stated().api != Some(Api::Vulkan)
}

/// The extensions for sized types bring implicit conversions with them, in ES too.
const CONVERSION_EXTENSIONS: &[&str] = &[
    "GL_EXT_shader_implicit_conversions",
    "GL_EXT_shader_explicit_arithmetic_types",
    "GL_EXT_shader_explicit_arithmetic_types_float16",
    "GL_EXT_shader_explicit_arithmetic_types_float32",
    "GL_EXT_shader_explicit_arithmetic_types_float64",
    "GL_EXT_shader_explicit_arithmetic_types_int8",
    "GL_EXT_shader_explicit_arithmetic_types_int16",
    "GL_EXT_shader_explicit_arithmetic_types_int32",
    "GL_EXT_shader_explicit_arithmetic_types_int64",
];

fn has_conversion_extension(dialect: &Dialect) -> bool {
    CONVERSION_EXTENSIONS
        .iter()
        .any(|name| dialect.enables(name))
}

fn promotes(dialect: &Dialect) -> bool {
    may_be_desktop_from(120, dialect) || has_conversion_extension(dialect)
}

fn converts_signed_to_unsigned(dialect: &Dialect) -> bool {
    may_be_desktop_from(400, dialect)
        || has_conversion_extension(dialect)
        || dialect.enables("GL_ARB_gpu_shader5")
        || dialect.enables("GL_NV_gpu_shader5")
}

fn has_bindless_handles(dialect: &Dialect) -> bool {
    may_be_opengl(dialect)
        && (has_no_version(dialect) || dialect.enables("GL_ARB_bindless_texture"))
}

fn has_opaque_members(dialect: &Dialect) -> bool {
    has_bindless_handles(dialect)
        || dialect.stated().relaxed_vulkan
        || dialect.enables("GL_EXT_descriptor_heap")
}

fn has_varying_global_constants(dialect: &Dialect) -> bool {
    has_no_version(dialect) || dialect.enables("GL_EXT_shader_non_constant_global_initializers")
}

fn may_define_reserved_macros(dialect: &Dialect) -> bool {
    dialect.stated().compiler.is_none() || dialect.enables("GL_EXT_spirv_intrinsics")
}

fn may_use_reserved_prefix(dialect: &Dialect) -> bool {
    has_no_version(dialect) || dialect.enables("GL_EXT_spirv_intrinsics")
}

fn may_not_check_sampler_indices(dialect: &Dialect) -> bool {
    may_be_desktop_driver(dialect) || dialect.version().is_none_or(|version| version.number < 130)
}
