//! The exact words of the messages that matter most.

use super::{only, pixel};
use crate::rules::Level;

#[test]
fn sampling_a_multisampled_texture_is_explained_however_it_is_reached() {
    let ways = [
        (
            "Texture2DMS<float4> color;",
            "color.Sample(s, uv)",
            "color.",
        ),
        (
            "#include \"targets.hlsli\"",
            "color.Sample(s, uv)",
            "color.",
        ),
        (
            "#define TARGET(name) Texture2DMS<float4> name\nTARGET(color);",
            "color.Sample(s, uv)",
            "color.",
        ),
        (
            "Texture2DMS<float4> color;\n#define READ(t) t.Sample(s, uv)",
            "READ(color)",
            "",
        ),
        (
            "Texture2DMS<float4> colors[2];",
            "colors[1].Sample(s, uv)",
            "",
        ),
        (
            "struct Targets { Texture2DMS<float4> color; }; static Targets all;",
            "all.color.Sample(s, uv)",
            "color.",
        ),
        (
            "typedef Texture2DMS<float4, 4> Target; Target color;",
            "color.Sample(s, uv)",
            "color.",
        ),
        (
            "float4 read(Texture2DMS<float4> source) { return source.Sample(s, 0); }",
            "1",
            "source.",
        ),
    ];
    for (globals, value, receiver) in ways {
        let shader = pixel(
            &format!("SamplerState s;\n{globals}"),
            &format!("return {value};"),
        );
        let found = only(&format!(
            "{shader}\n//- targets.hlsli\nTexture2DMS<float4> color;"
        ));
        assert_eq!(
            (found.rule.name, found.level),
            ("texture-method", Level::Error)
        );
        assert_eq!(
            found.message,
            "Texture2DMS has no Sample: multisampled textures cannot be filtered"
        );
        assert_eq!(
            found.help.unwrap(),
            format!("read one sample with {receiver}Load(int2 texel, int sampleIndex)")
        );
    }
}

fn vertex(value: &str) -> String {
    format!(
        "// dxc: -T vs_6_6 -E main
Texture2D<float> heights; SamplerState s;
float height(float2 uv) {{ return heights.Sample(s, uv); }}
float displace(float2 uv) {{ return height(uv); }}
float4 main(float2 uv : POSITION) : SV_Position {{ return {value}; }}"
    )
}

#[test]
fn a_builtin_in_the_wrong_stage_shows_the_calls_that_reach_it() {
    let found = only(&vertex("displace(uv)"));
    assert_eq!(
        found.message,
        "`Sample` needs derivatives, which a vertex shader does not have (main → displace → height)"
    );
    let related: Vec<&str> = found
        .related
        .iter()
        .map(|(_, message)| message.as_str())
        .collect();
    assert_eq!(
        related,
        ["`displace` is called here", "`height` is called here"]
    );
}

#[test]
fn code_that_is_never_reached_may_belong_to_another_stage() {
    for value in ["1", "false ? displace(uv) : 1"] {
        assert_eq!(crate::fixture::problems(&vertex(value)), [""; 0]);
    }
}

#[test]
fn a_call_that_does_not_fit_names_the_argument() {
    let found = only(&pixel(
        "float shade(float3 normal) { return normal.z; }",
        "return shade(uv);",
    ));
    assert_eq!(
        found.message,
        "`shade` cannot take `float2` for `float3 normal`"
    );
}

#[test]
fn a_path_without_a_result_is_an_error_only_for_dxc() {
    let text = "float4 main(float x : A) : SV_Target { if (x > 0) return 1; }";
    assert_eq!(only(text).level, Level::Warning);
    assert_eq!(
        only(&format!("// dxc: -T ps_6_6\n{text}")).level,
        Level::Error
    );
}
