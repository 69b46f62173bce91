//! Each feature, asked at a cursor in a small shader.

mod assistance;
mod branches;
mod changes;
mod edits;
mod navigation;
mod rename;
mod structure;

use super::{Location, View};
use crate::fixture::Fixture;
use crate::project::{Analysis, Project};

const HLSL: &str = "// dxc: -T ps_6_6
struct Light { float3 colour; float range; };
StructuredBuffer<Light> lights : register(t0);
Texture3D<float4> volume : register(t1);
SamplerState linearClamp : register(s0);
cbuffer Frame : register(b0) {
    /// Seconds since the start.
    float time;
    float4 tint;
};
static const int COUNT = 2 + 2;
#define TWICE(x) ((x) * 2)
float fade(float distance, out float rest) { rest = 1; return distance; }
float fade(float2 offset) { return offset.x; }
float4 main(float3 v : TEXCOORD0) : SV_Target {
    float rest;
    Light light = lights[COUNT];
    float amount = fade(TWICE(time), rest) * light.range;
#if FAST
    amount = time;
#endif
    return volume.Sample(linearClamp, v) * tint * amount;
}
";

const GLSL: &str = "#version 450
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform Frame { vec4 tint; } frame;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
void main() {
    colour = textureLod(albedo, uv, 0.0) * frame.tint;
}
";

fn view<'a>(project: &'a Project, analysis: &'a Analysis) -> View<'a> {
    View {
        project,
        analysis,
        uses: Box::leak(Box::default()),
        is_cancelled: &|| false,
    }
}

/// Runs a feature with the first `old` of `text` replaced by `new`, which holds the cursor.
fn ask<T>(text: &str, old: &str, new: &str, feature: impl FnOnce(View<'_>, u32) -> T) -> T {
    assert!(text.contains(old), "{old}");
    let fixture = Fixture::new(&text.replacen(old, new, 1));
    let analysis = fixture.analyze();
    feature(view(&fixture.project, &analysis), fixture.cursor)
}

/// Runs a feature at `place`, which is a part of `text` with a cursor in it.
fn at<T>(text: &str, place: &str, feature: impl FnOnce(View<'_>, u32) -> T) -> T {
    ask(text, &place.replace("$0", ""), place, feature)
}

fn line(location: &Location) -> u32 {
    location.file.line_of(location.range.start) + 1
}
