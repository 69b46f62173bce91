//! The hover of each sort of name. A `$` stands before each word to hover.

use std::fmt::Write;

use serde_json::json;

use super::assert_snapshot;
use crate::Workspace;
use crate::client::Client;

const HEADER: &str = "/// A light at one point.
struct Light {
    float3 position;
    /// In candela.
    float power;
    float3 towards(float3 from) { return position - from; }
};
";

const HLSL: &str = r#"// dxc: -T ps_6_6 -E main -spirv
#include $"light.hlsli"
#define $TAPS 4
#define SQUARE(x) ((x) * (x))
$cbuffer $Scene : $register($b0) {
    $row_major $float4x4 $view;
    float2 scale;
    float3 $ambient;
};
[[vk::$binding(3, 1)]] $Texture2D<float4> $albedo : register(t1);
$Texture2DMS<float4> resolved : register(t2);
$SamplerState bilinear : register(s4);
$StructuredBuffer<$Light> $lights : register(t5);
$RWByteAddressBuffer counters : register(u6);
static const uint $COUNT = $TAPS * 2;
$typedef float3 $Colour;
enum $Mode { Lit, $Unlit = 3 };
namespace $tone { float curve(float x) { return x / (1 + x); } }
template <typename T> T twice($T value) { return value + value; }
/// Dims a colour.
Colour dim(Colour colour, float by = 0.5) { return colour * $by; }
float dim(float grey) { return grey / 2; }
void split(float whole, $out float $part) { part = frac(whole); }

[$earlydepthstencil]
float4 $main(float4 $clip : $SV_Position, $nointerpolation float2 $uv : $TEXCOORD0) : $SV_Target {
    float4 $texel = $albedo.$Sample($bilinear, uv * $scale);
    Light light = lights[0];
    float3 direction = $normalize(light.$towards(texel.$rgb));
    [$unroll] for (uint i = 0; i < $COUNT; ++i)
        texel.x += $SQUARE(light.$power) + tone::$curve($view.$_m01);
    if (texel.a < 0.5) $discard;
    counters.$InterlockedAdd(0, $WaveActiveSum(1u));
    texel += resolved.$Load(int2(uv), 0) + $mul(view, texel) + $ddx_fine(uv.x);
    return $float4($dim(direction + ambient), $twice($saturate($dim(texel.a))));
}
"#;

const GLSL: &str = "// glslang: -V -S frag --target-env vulkan1.2
#version 460
#extension $GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#define TAPS 4
/// A light at one point.
struct $Light { $vec3 position; float $power; };
$layout($set = 0, $binding = 0, $std140) $uniform $Scene {
    $mat4 $view;
    vec2 scale;
    float $weights[$TAPS];
} $scene;
layout(set = 0, binding = 1, $std430) $readonly $buffer Lights { Light $lights[]; };
layout($push_constant) uniform Draw { uint material; } $draw;
layout(set = 1, binding = 0) uniform $sampler2D $albedo[];
layout(set = 1, binding = 1) uniform $sampler2DShadow shadow;
layout(set = 1, binding = 2, $rgba8) uniform $image2D $history;
layout($constant_id = 0) const int $QUALITY = 2;
const float $HALF = 1.0 / 2.0;
layout($location = 0) $in vec2 $uv;
layout(location = 1) $flat in int tile;
layout(location = 0) out $highp vec4 $colour;
/// Dims a colour.
vec3 dim(vec3 colour, $inout float by) { return colour * $by; }

void $main() {
    vec4 $texel = $texture(albedo[$nonuniformEXT(tile)], uv * scene.$scale);
    float lit = $texture(shadow, texel.$xyz) * lights[draw.$material].$power;
    if (lights.$length() == 0) $discard;
    $imageStore(history, $ivec2($gl_FragCoord.xy), texel);
    $gl_FragDepth = $subgroupAdd($dFdx(lit));
    colour = vec4($mix($dim(texel.rgb, lit), vec3(0), $HALF), 1);
}
";

fn hovers(name: &str, marked: &str) -> String {
    let text = marked.replace('$', "");
    let workspace = Workspace::with(&[(name, &text), ("light.hlsli", HEADER)]);
    let mut client = Client::pulling(workspace);
    client.open(name, &text);
    let mut page = String::new();
    for (line, marked_line) in marked.lines().enumerate() {
        for (marks_before, (start, _)) in marked_line.match_indices('$').enumerate() {
            let position = json!({"line": line, "character": start - marks_before});
            let hover =
                client.request_about(name, "textDocument/hover", json!({"position": position}));
            let Some(contents) = hover["contents"]["value"].as_str() else {
                panic!("no hover at {}: {hover}", &marked_line[start..]);
            };
            let column = |end: &str| hover["range"][end]["character"].as_u64().unwrap() as usize;
            let word = &marked_line.replace('$', "")[column("start")..column("end")];
            writeln!(
                page,
                "======== {word}, line {}\n{}\n",
                line + 1,
                contents.trim_end()
            )
            .unwrap();
        }
    }
    page
}

#[test]
fn in_hlsl() {
    assert_snapshot("hovers-hlsl", &hovers("a.hlsl", HLSL));
}

#[test]
fn in_glsl() {
    assert_snapshot("hovers-glsl", &hovers("a.frag", GLSL));
}
