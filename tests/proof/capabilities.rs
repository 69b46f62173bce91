//! Capabilities and extensions that come from declarations and directives, not from a builtin's row.

use super::assert_none;
use super::compilers::compile_all;
use super::listing::{capability_difference, declared};
use super::product::Answer;

/// A shader, and the capabilities and extensions of its compiled module.
const CASES: &[(&str, &[&str], &[&str])] = &[
    (
        "// glslang: -V --target-env vulkan1.2 -S rchit\n#version 460
        #extension GL_EXT_ray_tracing : enable
        #extension GL_EXT_ray_tracing_position_fetch : enable
        void main() {}",
        &["RayTracingKHR", "RayTracingPositionFetchKHR"],
        &["SPV_KHR_ray_tracing", "SPV_KHR_ray_tracing_position_fetch"],
    ),
    (
        "// glslang: -V --target-env vulkan1.2 -S rgen\n#version 460
        #extension GL_EXT_ray_tracing : enable
        #extension GL_EXT_ray_tracing_position_fetch : enable
        void main() {}",
        &["RayTracingKHR"],
        &["SPV_KHR_ray_tracing"],
    ),
    (
        "// glslang: -V --target-env vulkan1.2 -S comp\n#version 460
        #extension GL_EXT_shared_memory_block : enable
        shared Tile { float depth; } tile;
        void main() { tile.depth = 1; }",
        &["Shader", "WorkgroupMemoryExplicitLayoutKHR"],
        &["SPV_KHR_workgroup_memory_explicit_layout"],
    ),
    (
        "// glslang: -V --target-env vulkan1.2 -S comp\n#version 460
        #extension GL_KHR_memory_scope_semantics : enable
        #pragma use_vulkan_memory_model
        shared uint count;
        void main() { atomicAdd(count, 1u, gl_ScopeDevice, 0, 0); }",
        &[
            "Shader",
            "VulkanMemoryModel",
            "VulkanMemoryModelDeviceScope",
        ],
        &[],
    ),
    (
        "// dxc: -T ps_6_6 -E main -spirv
        RasterizerOrderedTexture2D<float4> layers;
        void main() { layers[uint2(0, 0)] = 1; }",
        &["Shader", "FragmentShaderPixelInterlockEXT"],
        &["SPV_EXT_fragment_shader_interlock"],
    ),
    (
        "// dxc: -T ps_6_6 -E main -spirv
        Texture1D<float4> unused;
        void main() {}",
        &["Shader", "Sampled1D"],
        &[],
    ),
    (
        "// glslang: -V -S frag\n#version 460
        #extension GL_AMD_shader_ballot : enable
        layout(location = 0) out float depth;
        void main() { depth = minInvocationsNonUniformAMD(depth); }",
        &["Shader", "Groups"],
        &["SPV_AMD_shader_ballot"],
    ),
];

#[test]
fn derivatives_in_a_workgroup_need_a_grouping() {
    for (size, grouping) in [
        ("8, 8", "ComputeDerivativeGroupQuadsKHR"),
        ("64, 1", "ComputeDerivativeGroupLinearKHR"),
    ] {
        let shader = format!(
            "// dxc: -T cs_6_6 -E main -spirv\nRWStructuredBuffer<float> data;
            [numthreads({size}, 1)] void main() {{ data[0] = ddx(data[1]); }}"
        );
        assert_eq!(Answer::of(&shader).capabilities(), ["Shader", grouping]);
    }
}

#[test]
fn declarations_and_directives_need_capabilities() {
    for &(shader, capabilities, extensions) in CASES {
        let answer = Answer::of(shader);
        assert_eq!(
            (answer.capabilities(), answer.extensions()),
            (capabilities.into(), extensions.into()),
            "{shader}"
        );
    }
}

#[test]
#[ignore = "needs the real compilers"]
fn the_compilers_declare_the_same() {
    let results = compile_all(&CASES.iter().map(|case| case.0).collect::<Vec<_>>());
    let mut wrong = Vec::new();
    for (&(shader, capabilities, extensions), compiled) in CASES.iter().zip(results) {
        let emitted = declared(&compiled.listing, "OpExtension");
        if let Some(difference) = capability_difference(capabilities, &compiled.listing) {
            wrong.push(format!("{shader}: {difference}"));
        }
        if emitted != extensions {
            wrong.push(format!("{shader}: declares {emitted:?}"));
        }
    }
    assert_none(&wrong);
}
