//! What each kind of fix writes, and where none is offered. `proof` compiles the results.

use super::{diagnostics, only, pixel};
use crate::fixture::{CLEAN, problems};
use crate::rules::{self, Fix, FixKind, apply_fixes};
use crate::source::Span;

/// A shader with one problem, and a piece of the text after its fix.
type Case = (String, &'static str);

fn fragment(globals: &str, body: &str) -> String {
    format!(
        "// glslang: -V -S frag --target-env vulkan1.2\n#version 450\n{globals}\nlayout(location = 0) in vec2 uv;\n\
        layout(location = 0) out vec4 color;\nvoid main() {{\n    {body}\n}}\n"
    )
}

fn vertex(globals: &str, value: &str) -> String {
    format!(
        "// dxc: -T vs_6_6 -E main\nTexture2D<float> t; SamplerState s; SamplerComparisonState c;\n{globals}\n\
        float4 main(float2 uv : A) : SV_Position {{ return {value}; }}"
    )
}

#[rustfmt::skip]
fn hazards() -> Vec<Case> {
    let sheets = "layout(binding = 0) uniform sampler2D sheets[4]; layout(location = 1) flat in int id;";
    vec![
        (pixel("", "float sum, gain = 2; sum += uv.x; return sum * gain;"), "float sum = 0, gain"),
        (fragment("", "vec2 sum; sum += uv; color = sum.xyxy;"), "vec2 sum = vec2(0);"),
        (fragment(sheets, "color = texture(sheets[id], uv) + texture(sheets[id], -uv);"), "uv) + texture(sheets[nonuniformEXT(id)], -uv)"),
        (pixel("Buffer<float> all[4];", "return all[uint(uv.x)][0];"), "all[NonUniformResourceIndex(uint(uv.x))]"),
        (pixel("", "return clamp(0, 1, uv.x);"), "clamp(uv.x, 0, 1)"),
        (fragment("", "color = clamp(uv.xyxy, 1.0, 0.0);"), "clamp(uv.xyxy, 0.0, 1.0)"),
        (pixel("", "return uv.x * (1 / 3);"), "(1.0 / 3)"),
        (pixel("", "if (uv.x = 2) return 0; return 1;"), "uv.x == 2"),
        (pixel("", "if (uv.x > 2);\n{ uv.x = 0; } return uv.x;"), "> 2)\n{"),
        (pixel("", "uv *= (2, 3); return uv.x;"), "uv *= float2(2, 3)"),
        (pixel("", "normalize(uv); return uv.x;"), "uv = normalize(uv);"),
        (pixel("", "uv.x == 1; return uv.x;"), "uv.x = 1;"),
        (pixel("uint flags;", "return flags & 4 == 0 ? 1 : 0;"), "(flags & 4) == 0"),
        (pixel("uint flags;", "return 0 != flags & 4 ? 1 : 0;"), "0 != (flags & 4)"),
        (pixel("", "[unrol] for (int i = 0; i < 2; ++i) uv *= uv; return uv.x;"), "[unroll]"),
        (pixel("const float GAIN = 2;", "return GAIN;"), "static const float GAIN"),
    ]
}

#[rustfmt::skip]
fn small_mends() -> Vec<Case> {
    let es = |top: &str| format!("// glslang: -S frag\n#version 300 es\n{top}out vec4 color;\nvoid main() {{ color = vec4(1); }}");
    let subgroup = "// glslang: -V -S comp --target-env vulkan1.1\n#version 450 /* a\r\n b */ // c\r\nvoid main() { subgroupBarrier(); }\r\n";
    vec![
        (pixel("", "float gain = 2\nreturn gain;"), "gain = 2;\n"),
        (pixel("", "float x = uv + uv; return x;"), "x = (uv + uv).x;"),
        (pixel("", "float x = (uv + uv); return x;"), "x = (uv + uv).x;"),
        (pixel("", "float x = -uv; return x;"), "x = (-uv).x;"),
        (pixel("", "float x = (int2)uv; return x;"), "x = ((int2)uv).x;"),
        (pixel("float4x4 world;", "float3x3 turn = world; return turn[0].x;"), "(float3x3)world"),
        (pixel("#defien GAIN 2", "return 1;"), "#define GAIN"),
        (pixel("", "return normalise(uv).x;"), "normalize(uv)"),
        (pixel("struct Light { float power; };", "Ligth light; return 1;"), "Light light"),
        ("// dxc: -T ps_6_6 -E main\nfloat4 main() : COLOR1 { return 1; }".into(), "SV_Target1"),
        (vertex("", "t.Sample(s, uv)"), "SampleLevel(s, uv, 0)"),
        (vertex("", "t.SampleBias(s, uv, 1)"), "SampleLevel(s, uv, 1)"),
        (vertex("", "t.SampleCmp(c, uv, 1)"), "SampleCmpLevelZero(c, uv, 1)"),
        (vertex("float height(float2 uv) { return t.Sample(s, uv); }", "height(uv)"), "SampleLevel(s, uv, 0)"),
        (es(""), "es\nprecision highp float;\n"),
        (es("#ifndef NO\n#extension GL_OES_sample_variables : enable\n#endif\n"), "#endif\nprecision highp float;\n"),
        (fragment("layout(locaton = 1) in vec4 tint;", "color = tint;"), "location = 1"),
        (fragment("layout(location = 1) smooth in int id;", "color = vec4(id);"), "1) flat in int id"),
        (subgroup.into(), "b */ // c\n#extension GL_KHR_shader_subgroup_basic : require\r\n"),
    ]
}

#[rustfmt::skip]
fn texel_reads() -> Vec<Case> {
    let hlsl = |kind: &str, body: &str| pixel(&format!("{kind}<float4> t; SamplerState s;"), body);
    let glsl = |kind: &str, value: &str| fragment(&format!("layout(binding = 0{kind} t;"), &format!("color = {value};"));
    vec![
        (hlsl("Texture2DMS", "  return t.Sample(s, uv + 1);"),
            "  uint2 tSize;\n  uint tSamples;\n  t.GetDimensions(tSize.x, tSize.y, tSamples);\n  return t.Load(int2((uv + 1) * tSize), 0);"),
        (hlsl("Texture2DMS", "return t.SampleLevel(s, uv, 0, int2(1, 0));"), "t.Load(int2(uv * tSize) + int2(1, 0), 0)"),
        (hlsl("Texture2DMSArray", "return t.Sample(s, float3(uv, 2), int2(1, 0));"),
            "int3(float3(uv, 2) * float3(tSize, 1.0) + float3(0.0, 0.0, 0.5)) + int3(int2(1, 0), 0), 0)"),
        (hlsl("RWTexture2D", "float tSize = 1; return tSize * t.Sample(s, uv);"), "t.Load(int2(uv * tSize2))"),
        (hlsl("RWTexture3D", "return t.Sample(s, uv.xyx);"), "t.GetDimensions(tSize.x, tSize.y, tSize.z);"),
        (hlsl("Buffer", "return t.Sample(s, uv.x);"), "t.Load(int(uv.x * tSize))"),
        (hlsl("RWTexture2D", "return t.Sample(s, int2(1, 2));"), "\nreturn t.Load(int2(int2(1, 2)));"),
        (hlsl("RWTexture2D", "if (uv.x > 0) return t.Sample(s, uv); else return 0;"), "tSize)); } else return 0;"),
        (hlsl("RWTexture2D", "[branch] if (t.Sample(s, uv).x > 0) discard; return 0;"), "tSize.y);\n[branch] if"),
        (pixel("RWTexture2D<float4> t[2]; SamplerState s;", "float4 c = 0; for (int i = 0; i < 2; i++) c += t[i].Sample(s, uv); return c;"),
            "i++) { uint2 tSize; t[i].GetDimensions"),
        (glsl(") uniform sampler2DMS", "texture(t, uv)"), "texelFetch(t, ivec2(uv * vec2(textureSize(t))), 0)"),
        (glsl(") uniform sampler2DMS", "textureOffset(t, uv, ivec2(1))"), "vec2(textureSize(t))) + ivec2(1), 0)"),
        (glsl(") uniform texture2DMS", "texture(t, uv)"), "#extension GL_EXT_samplerless_texture_functions"),
        (glsl(") uniform sampler2DMSArray", "textureLod(t, vec3(uv, 1), 0.0)"), "* vec3(vec2(textureSize(t)), 1.0) + vec3(0.0, 0.0, 0.5))"),
        (glsl(", rgba8) uniform image2D", "texture(t, uv)"), "imageLoad(t, ivec2(uv * vec2(imageSize(t))))"),
    ]
}

#[rustfmt::skip]
fn foreign_names() -> Vec<Case> {
    let glsl = |body: &str| fragment("#define TWO 1.0 + 1.0\nconst mat2 m = mat2(1);", body);
    vec![
        (glsl("color.xy = saturate(uv);"), "= clamp(uv, 0.0, 1.0);"),
        (glsl("color.xy = fmod(uv + 1, 2);"), "= (uv + 1) - 2.0 * trunc((uv + 1) / 2.0);"),
        (glsl("color.x = 2 * fmod(uv.x, uv.y);"), "2 * (uv.x - uv.y * trunc(uv.x / uv.y));"),
        (glsl("color.xy = select(lessThan(uv, uv.yx), uv, vec2(0));"), "mix(vec2(0), uv, lessThan(uv, uv.yx))"),
        (glsl("color.x = select(uv.x > 0, 1.0, 2.0);"), "= (uv.x > 0) ? 1.0 : 2.0;"),
        (glsl("color.x = mul(m, uv).y;"), "(m * uv).y"),
        (glsl("color.x = mul(uv, uv);"), "dot(uv, uv)"),
        (glsl("color.x = rcp(TWO);"), "1.0 / (TWO)"),
        (glsl("color.xy = lerp(uv, 0.0, uv.x);"), "mix(uv, vec2(0.0), vec2(uv.x))"),
        (glsl("color.x = asfloat(1);"), "intBitsToFloat(1)"),
        (glsl("color.x = countbits(3u);"), "uint(bitCount(3u))"),
        (glsl("clip(uv.x - 0.5);"), "    if ((uv.x - 0.5) < 0.0) discard;\n"),
        (glsl("color = vec4(0); if (uv.y > 0) clip(uv); else color.x = 1;"), "{ if (any(lessThan(uv, vec2(0.0)))) discard; } else"),
        (glsl("color.x = WaveActiveSum(uv.x);"), "#extension GL_KHR_shader_subgroup_arithmetic"),
        (glsl("color = float4(uv, 0, 1);"), "= vec4(uv, 0, 1)"),
        (pixel("", "return mod(uv.x, 2);"), "return uv.x - 2.0 * floor(uv.x / 2.0);"),
        (pixel("", "return mix(0, 1, uv.x);"), "lerp(0, 1, uv.x)"),
        (pixel("", "return mix(uv, uv.yx, uv > 0).x;"), "select(uv > 0, uv.yx, uv).x"),
        (pixel("", "return vec4(uv.x + 1);"), "return (float4)(uv.x + 1);"),
        (pixel("float4x4 m;", "return mat3(m)[0].x;"), "((float3x3)m)[0]"),
    ]
}

fn cases() -> Vec<Case> {
    let has_fix = |text: &&str| {
        diagnostics(text)
            .iter()
            .any(|found| !found.fixes.is_empty())
    };
    let examples = rules::all()
        .iter()
        .filter_map(|rule| rule.examples.first().copied());
    let mut all: Vec<Case> = examples
        .filter(has_fix)
        .map(|text| (text.into(), ""))
        .collect();
    assert!(all.len() >= 15);
    all.extend([small_mends(), hazards(), texel_reads(), foreign_names()].concat());
    all
}

fn fixed(text: &str) -> String {
    let fixes = only(text).fixes;
    assert_eq!(fixes.len(), 1, "{text}");
    apply_fixes(text, &fixes).0
}

/// Each case after its fix.
pub fn results() -> Vec<String> {
    cases().iter().map(|(text, _)| fixed(text)).collect()
}

#[test]
fn each_fix_writes_what_was_meant_and_leaves_no_problem() {
    for (text, expected) in cases() {
        let result = fixed(&text);
        assert!(result.contains(expected), "{result}");
        assert_eq!(problems(&result), CLEAN, "{result}");
    }
}

#[test]
fn with_no_exact_rewrite_it_explains_and_offers_no_edit() {
    let multisampled = |body: &str| pixel("Texture2DMS<float4> t[2]; SamplerState s;", body);
    let helper = "float height(float2 uv) { return t.Sample(s, uv); }\nfloat4 pixel(float2 uv : A) : SV_Target { return height(uv); }";
    #[rustfmt::skip]
    let cases = [
        pixel("#define LENGTH lenght(uv)", "return LENGTH;"),
        pixel("", "float x = 1; return mod(x++, 2);"),
        pixel("", "return mod(uv.x, /* period */ 2);"),
        pixel("", "return mat2(1, 2, 3, 4)[0].x;"),
        pixel("", "return mat2(1.0)[0].x;"),
        pixel("", "float lerp = 1; return mix(lerp, 2.0, uv.x);"),
        pixel("RWBuffer<uint> counts;", "return atomicAdd(counts[0], 1);"),
        pixel("image2D target;", "return 1;"),
        fragment("float rand(float x) { return x; }", "color.x = fmod(rand(uv.x), 1.0);"),
        fragment("", "color.xy = mul(vec3(1), mat2(1));"),
        fragment("", "float a = uv.x; sincos(a, a, color.x);"),
        multisampled("int i = 0; return t[i++].Sample(s, uv);"),
        multisampled("int i = 0, j = t[i].Sample(s, uv).x; return j;"),
        multisampled("uint status; return t[0].Sample(s, uv, int2(0, 0), 0, status);"),
        fragment("layout(binding = 0) uniform sampler2DMS t;", "color = textureProj(t, uv.xyx);"),
        vertex(helper, "height(uv)"),
        "// dxc: -T ps_6_6 -E main\nfloat4 main() : TEXCOORD1 { return 1; }".into(),
    ];
    for text in cases {
        let found = only(&text);
        assert!(
            found.fixes.is_empty() && found.help.is_some(),
            "{text}\n{found:#?}"
        );
    }
}

#[test]
fn flat_is_safe_only_where_it_overrides_and_flattens_nothing_else() {
    let kind = |globals: &str| only(&fragment(globals, "")).fixes[0].kind;
    assert_eq!(kind("layout(location = 1) in ivec2 id;"), FixKind::Safe);
    assert_eq!(
        kind("layout(location = 1) in Block { vec2 a; int id; };"),
        FixKind::Safe
    );
    assert_eq!(
        kind("layout(location = 1) smooth in int id;"),
        FixKind::Likely
    );
    assert_eq!(
        kind("struct S { int id; float f; }; layout(location = 1) in S s;"),
        FixKind::Likely
    );
    assert_eq!(
        kind("#define IO in\nlayout(location = 1) IO int id;"),
        FixKind::Likely
    );
}

#[test]
fn mends_includes() {
    let shader = |path: &str| {
        pixel(&format!("#include {path}"), "return 1;")
            + "\n//- lights.hlsli\n\n//- Inc/inc/h.hlsli\n"
    };
    assert!(fixed(&shader("<ligths.hlsli>")).contains("<lights.hlsli>"));
    let including = fragment("#include \"a.glsl\"", "color = tint;")
        + "\n//- a.glsl\nconst vec4 tint = vec4(1);";
    assert!(fixed(&including).contains("450\n#extension GL_GOOGLE_include_directive : require\n"));
    if cfg!(target_os = "linux") {
        assert!(fixed(&shader("\"Lights.hlsli\"")).contains("\"lights.hlsli\""));
        assert!(fixed(&shader("\"Inc/inc/H.hlsli\"")).contains("\"Inc/inc/h.hlsli\""));
        assert!(fixed(&shader("\"./inc\\INC/h.hlsli\"")).contains("\"./Inc\\inc/h.hlsli\""));
    }
}

#[test]
fn of_two_fixes_that_touch_only_the_first_is_applied() {
    let fix = |start, end, text: &str| {
        Fix::new(
            "",
            Span {
                start,
                end,
                ..Span::default()
            },
            text,
        )
    };
    assert_eq!(
        apply_fixes("abcdef", &[fix(0, 2, "X"), fix(1, 3, "Y"), fix(4, 5, "Z")]),
        ("XcdZf".into(), 2)
    );
}
