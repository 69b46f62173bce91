//! Code that is right for some plausible target, which no compiler that we can run confirms.

use crate::fixture::problems;

const EFFECT: &str = r#"
float4x4 WorldViewProj : WORLDVIEWPROJECTION;
float Gain < string UIName = "Gain"; float UIMax = 2; > = 1;
shared float4 Tint : register(c4) = { 1, 1, 1, 1 };
texture Albedo < string ResourceName = "a.dds"; >;
sampler2D AlbedoSampler : register(s0) = sampler_state { Texture = <Albedo>; MinFilter = LINEAR; };
sampler Plain = sampler_state { Texture = (Albedo); AddressU = Clamp; };
samplerCUBE Sky;
struct Corner { float4 position : POSITION; float2 uv : TEXCOORD0; half fog : FOG; };
Corner vertex(float4 position : POSITION, float2 uv : TEXCOORD0, uniform bool flip) {
    Corner corner = (Corner)0;
    corner.position = mul(position, WorldViewProj);
    corner.uv = flip ? 1 - uv : uv + tex2Dlod(Plain, float4(uv, 0, 0)).xy;
    return corner;
}
float4 main(Corner corner, float2 screen : VPOS, float face : VFACE) : COLOR0 {
    float4 sum = tex2D(AlbedoSampler, corner.uv) + texCUBE(Sky, corner.uv.xyx) + tex2Dproj(Plain, Tint);
    for (int i = 0; i < 2; i++) sum *= Gain;
    for (int i = 0; i < 2; i++) sum += i;
    return sum > 1 ? i : sum;
}
technique Lit < string Script = "Pass=p0;"; > {
    pass p0 { VertexShader = compile vs_3_0 vertex(true); PixelShader = compile ps_3_0 main(); ZEnable = false; }
}
"#;

const EFFECT_11: &str = r#"
Texture2D Albedo;
SamplerState Linear { Filter = MIN_MAG_MIP_LINEAR; AddressU = Wrap; };
BlendState Additive { BlendEnable[0] = TRUE; SrcBlend = ONE; };
RasterizerState TwoSided { CullMode = NONE; };
interface Shade { float4 color(); };
class Flat : Shade { float4 tint; float4 color() { return tint; } };
cbuffer Material { float4 Tint = 1; Flat Plain; }
float4 main(float2 uv : TEXCOORD) : SV_Target { return Albedo.Sample(Linear, uv) * Tint * Plain.color(); }
PixelShader Compiled = CompileShader(ps_5_0, main());
technique11 Lit { pass { SetPixelShader(CompileShader(ps_5_0, main())); SetBlendState(Additive, float4(0, 0, 0, 0), 0xFF); } }
"#;

const CG: &str = "
uniform sampler2D Albedo : TEXUNIT0;
const static fixed3 Luma = fixed3(0.3, 0.6, 0.1);
void main(in float2 uv : TEXCOORD0, uniform sampler2D mask : TEXUNIT1, out fixed4 color : COLOR) {
    half[2] weights = { 0.5h, 0.5h };
    color = dot(tex2D(Albedo, uv).rgb, Luma) * tex2D(mask, uv) * weights[0];
}";

#[test]
fn fxc_and_cg_code_passes_without_flags_and_with_an_old_profile() {
    for (text, profile) in [
        (EFFECT, "ps_3_0"),
        (EFFECT, "fx_2_0"),
        (EFFECT_11, "ps_5_0"),
        (CG, "ps_3_0"),
    ] {
        assert_eq!(problems(text), [""; 0]);
        assert_eq!(
            problems(&format!("// dxc: -T {profile}\n{text}")),
            [""; 0],
            "{profile}"
        );
    }
}

#[test]
fn fxc_code_is_still_checked() {
    assert_eq!(
        problems(&EFFECT.replace("corner.uv)", "corner.vu)")),
        ["17 error[unknown-member] vu"]
    );
}

#[test]
fn shader_model_6_refuses_fxc_sampling() {
    let found = problems(
        "// dxc: -T ps_6_6\nsampler2D albedo;\nfloat4 main(float2 uv : A) : SV_Target { return tex2D(albedo, uv); }",
    );
    assert!(
        found.contains(&"3 error[unavailable] tex2D".into()),
        "{found:?}"
    );
}

#[test]
fn a_helper_that_launches_meshes_shows_the_stage() {
    let text = "struct Load { uint first; };
groupshared Load load;
void launch() { DispatchMesh(1, 1, 1, load); }
[numthreads(1, 1, 1)] void main() { launch(); }";
    assert_eq!(problems(text), [""; 0]);
}

#[test]
fn fxc_knows_the_length_of_a_texture() {
    let text = "Texture2D image;\nfloat4 main() : SV_Target { return image.Length.x; }";
    assert_eq!(problems(text), [""; 0]);
    assert_eq!(
        problems(&format!("// dxc: -T ps_6_6\n{text}")),
        ["3 error[unknown-member] Length"]
    );
}

#[test]
fn a_macro_of_the_build_may_stand_before_a_declaration() {
    let text =
        "IMAGE_FORMAT(\"rgba8\") RWTexture2D<float4> image;\n[numthreads(1, 1, 1)] void main() {}";
    assert_eq!(problems(text), ["1 warning[syntax] ("]);
    assert_eq!(
        problems(&format!("#define IMAGE_FORMATS(x)\n{text}")),
        ["2 error[syntax] ("]
    );
}

#[test]
fn a_mark_that_is_defined_away_still_counts() {
    let text = "#ifndef NEW_COMPILER\n#define NonUniformResourceIndex(x) x\n#endif\nTexture2D sheets[4];
float4 main(float sheet : SHEET) : SV_Target { return sheets[NonUniformResourceIndex(sheet)].Load(0); }";
    assert_eq!(problems(text), [""; 0]);
}
