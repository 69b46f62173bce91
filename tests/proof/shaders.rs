//! Puts probes together into shaders.

use super::entries::{HLSL_PRELUDE, dxc_line, glsl_stage_layout, hlsl_entry};
use super::probes::Probe;
use crate::dialect::{Gate, Stage, Version};
use crate::tables::numeric::Scalar;

/// A shader with one probe on each line from `first_line` on, each in a function `probeN`.
pub struct Shader {
    pub text: String,
    pub first_line: u32,
}

fn assemble(
    head: String,
    lines: impl Iterator<Item = String>,
    entry: impl Fn(&str) -> String,
    run: &str,
) -> Shader {
    let first_line = head.lines().count() as u32 + 1;
    let mut text = head;
    let mut calls = String::new();
    for (index, line) in lines.enumerate() {
        text += &(line.replace('@', &format!("probe{index}")) + "\n");
        calls += &format!("probe{index}{run}; ");
    }
    Shader {
        text: text + &entry(&calls) + "\n",
        first_line,
    }
}

pub fn hlsl_shader(probes: &[&Probe], stage: Stage, flags: &str) -> Shader {
    let sixteen = if probes.iter().any(|probe| probe.has_16_bit_types()) {
        " -enable-16bit-types"
    } else {
        ""
    };
    let head = dxc_line(stage, Version(6, 8), &format!("{flags}{sixteen}")) + HLSL_PRELUDE;
    let lines = probes.iter().map(|Probe { declarations, statement, before, after, .. }| {
        format!(
            "{declarations}void @() {{ {statement} }} void @_run(float4 varying) {{ {before}@(); {after}}}"
        )
    });
    let (input, run) = match stage {
        Stage::Fragment => ("nointerpolation float4 varying : VARYING", "_run(varying)"),
        _ => ("", "_run(0)"),
    };
    assemble(head, lines, |calls| hlsl_entry(stage, input, calls), run)
}

/// All that goes before a GLSL probe: probes with the same head can share a shader.
pub fn glsl_head(probe: &Probe) -> String {
    let stage = probe.stage();
    let gate = &probe.row.gate;
    let api = if probe.gates().any(|gate| gate.opengl_only) {
        "-G"
    } else {
        "-V --target-env vulkan1.2"
    };
    let needed = |gate: &Gate| {
        if gate.desktop.is_some() {
            return None;
        }
        gate.extensions.first().map(|name| name.as_str())
    };
    let mut extensions: Vec<&str> = probe.gates().filter_map(needed).collect();
    extensions.extend(companion_extensions(probe, &extensions));
    let has = |name: &str| extensions.contains(&name);
    let declarations = [
        (
            stage == Stage::RayGeneration && !has("GL_NV_ray_tracing"),
            "layout(location = 0) rayPayloadEXT vec4 payload;",
        ),
        (
            probe.builtin.name == "executeCallableEXT",
            "layout(location = 0) callableDataEXT vec4 data;",
        ),
        (
            probe.builtin.name.contains("Stream"),
            "layout(location = 0) out vec4 color;",
        ),
        (
            has("GL_NV_shader_invocation_reorder"),
            "layout(location = 1) hitObjectAttributeNV vec4 hit;",
        ),
        (
            has("GL_EXT_shader_invocation_reorder"),
            "layout(location = 1) hitObjectAttributeEXT vec4 hit;",
        ),
        (
            has("GL_KHR_compute_shader_derivatives"),
            "layout(derivative_group_linearKHR) in;",
        ),
    ];
    let declarations: String = declarations
        .iter()
        .filter(|(is_needed, _)| *is_needed)
        .map(|(_, text)| *text)
        .collect();
    let version = if gate.desktop_until.is_some() {
        450
    } else {
        460
    };
    extensions.sort_unstable();
    extensions.dedup();
    let enabled: String = extensions
        .iter()
        .map(|name| format!("#extension {name} : enable\n"))
        .collect();
    let suffix = stage.row().suffix;
    let layout = glsl_stage_layout(stage);
    format!(
        "// glslang: {api} --aml -S {suffix}\n#version {version}\n{enabled}{layout}{declarations}\n"
    )
}

/// What a probe needs besides the extensions in its gates: those of its types, its stage and its arguments.
fn companion_extensions(probe: &Probe, own: &[&str]) -> Vec<&'static str> {
    let stage = probe.stage();
    let name = probe.builtin.name;
    let is_subgroup = probe
        .row
        .gate
        .extensions
        .first()
        .is_some_and(|first| first.contains("subgroup"));
    let companions = [
        (true, "GL_EXT_shader_explicit_arithmetic_types"),
        (is_subgroup, "GL_EXT_shader_subgroup_extended_types_int8"),
        (is_subgroup, "GL_EXT_shader_subgroup_extended_types_int16"),
        (is_subgroup, "GL_EXT_shader_subgroup_extended_types_int64"),
        (is_subgroup, "GL_EXT_shader_subgroup_extended_types_float16"),
        (probe.declarations.contains("vector<"), "GL_EXT_long_vector"),
        (probe.scalar == Some(Scalar::BF16), "GL_EXT_bfloat16"),
        (
            probe
                .row
                .parameters
                .iter()
                .any(|parameter| ["scope", "execution"].contains(&parameter.name)),
            "GL_KHR_memory_scope_semantics",
        ),
        (
            name.starts_with("sparse") && own.contains(&"GL_AMD_texture_gather_bias_lod"),
            "GL_ARB_sparse_texture2",
        ),
        (
            own.contains(&"GL_EXT_shader_quad_control"),
            "GL_KHR_shader_subgroup_vote",
        ),
        (
            stage.traces_rays() && !own.contains(&"GL_NV_ray_tracing"),
            "GL_EXT_ray_tracing",
        ),
        (
            matches!(stage, Stage::Task | Stage::Mesh) && !own.contains(&"GL_NV_mesh_shader"),
            "GL_EXT_mesh_shader",
        ),
    ];
    companions
        .into_iter()
        .filter(|(is_needed, _)| *is_needed)
        .map(|(_, extension)| extension)
        .collect()
}

pub fn glsl_shader(probes: &[&Probe], head: &str) -> Shader {
    let lines = probes
        .iter()
        .map(|probe| format!("{}void @() {{ {} }}", probe.declarations, probe.statement));
    assemble(
        head.into(),
        lines,
        |calls| format!("void main() {{ {calls}}}"),
        "()",
    )
}
