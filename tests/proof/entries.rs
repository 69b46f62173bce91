//! What each stage needs around the code under test.

use crate::dialect::{Stage, Version};

pub fn glsl_stage_layout(stage: Stage) -> &'static str {
    match stage {
        Stage::TessControl => "layout(vertices = 3) out;",
        Stage::TessEvaluation => "layout(triangles) in;",
        Stage::Geometry => "layout(points) in; layout(points, max_vertices = 1) out;",
        Stage::Mesh => {
            "layout(local_size_x = 8) in; layout(triangles, max_vertices = 3, max_primitives = 1) out;"
        }
        Stage::Compute | Stage::Task => "layout(local_size_x = 8) in;",
        _ => "",
    }
}

pub fn dxc_line(stage: Stage, model: Version, flags: &str) -> String {
    let Version(major, minor) = model;
    match stage.row().profile {
        "" => format!("// dxc: -T lib_{major}_{minor} -disable-payload-qualifiers {flags}\n"),
        profile => format!("// dxc: -T {profile}_{major}_{minor} -E main {flags}\n"),
    }
}

/// The same shader for another shader model.
pub fn retargeted(shader: &str, Version(major, minor): Version) -> String {
    shader.replacen("_6_8", &format!("_{major}_{minor}"), 1)
}

/// Types and buffers that the entry points and the probes use, on one line.
pub const HLSL_PRELUDE: &str = "struct Payload { float4 value; }; struct Vertex { float4 position : SV_Position; }; \
    struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; }; \
    StructuredBuffer<uint> source; RWStructuredBuffer<uint> sink;\n";

/// An entry point `main` that runs `body`, with `input` as a further parameter.
pub fn hlsl_entry(stage: Stage, input: &str, body: &str) -> String {
    let shader = format!("[shader(\"{}\")]", stage.row().hlsl);
    let with = |own: &str| {
        [own, input]
            .into_iter()
            .filter(|text| !text.is_empty())
            .collect::<Vec<_>>()
            .join(", ")
    };
    let threads = "[numthreads(8, 8, 1)]";
    match stage {
        Stage::Vertex => format!("float4 main({input}) : SV_Position {{ {body} return 0; }}"),
        Stage::Fragment => format!("float4 main({input}) : SV_Target {{ {body} return 0; }}"),
        Stage::TessControl => format!(
            "Factors factors() {{ return (Factors)1; }} [domain(\"tri\")] [partitioning(\"integer\")] \
             [outputtopology(\"triangle_cw\")] [outputcontrolpoints(3)] [patchconstantfunc(\"factors\")] \
             Vertex main({}) {{ {body} return patch[0]; }}",
            with("InputPatch<Vertex, 3> patch")
        ),
        Stage::TessEvaluation => format!(
            "[domain(\"tri\")] Vertex main({}) {{ {body} return patch[0]; }}",
            with("Factors factors, const OutputPatch<Vertex, 3> patch")
        ),
        Stage::Geometry => format!(
            "[maxvertexcount(1)] void main({}) {{ {body} stream.Append(points[0]); }}",
            with("point Vertex points[1], inout PointStream<Vertex> stream")
        ),
        Stage::Compute => format!("{threads} void main({input}) {{ {body} }}"),
        Stage::Task => format!(
            "groupshared Payload group; {threads} void main({input}) {{ {body} DispatchMesh(1, 1, 1, group); }}"
        ),
        Stage::Mesh => {
            format!("{threads} [outputtopology(\"triangle\")] void main({input}) {{ {body} }}")
        }
        Stage::RayGeneration | Stage::Intersection => format!("{shader} void main() {{ {body} }}"),
        Stage::AnyHit | Stage::ClosestHit => {
            format!("{shader} void main(inout Payload payload, Payload attributes) {{ {body} }}")
        }
        Stage::Miss | Stage::Callable => {
            format!("{shader} void main(inout Payload payload) {{ {body} }}")
        }
        Stage::Node => format!(
            "{shader} [NodeLaunch(\"broadcasting\")] [NodeDispatchGrid(1, 1, 1)] {threads} \
             void main({input}) {{ {body} }}"
        ),
    }
}
