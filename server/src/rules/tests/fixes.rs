//! Quick fixes and comments that silence rules.

use super::{only, pixel};
use crate::fixture::{Fixture, problems};
use crate::rules::{self, Fix, apply_fixes, silencing_fix};
use crate::source::{SourceFile, Span};

/// Applies each fix of the shader's one problem, which must leave none. The first must give `expected`.
#[track_caller]
fn assert_mends(text: &str, expected: &str) {
    let fixes = only(text).fixes;
    assert!(!fixes.is_empty(), "no fix for {text}");
    let fixed: Vec<String> = fixes.iter().map(|fix| apply_fixes(text, [fix]).0).collect();
    assert!(fixed[0].contains(expected), "{}", fixed[0]);
    fixed
        .iter()
        .for_each(|text| assert_eq!(problems(text), [""; 0], "{text}"));
}

#[test]
fn the_fixes_of_the_examples_mend_them() {
    let mut mended = Vec::new();
    for rule in rules::all().iter().filter(|rule| !rule.examples.is_empty()) {
        if super::diagnostics(rule.examples[0])
            .iter()
            .any(|found| !found.fixes.is_empty())
        {
            assert_mends(rule.examples[0], "");
            mended.push(rule.name);
        }
    }
    let expected = [
        "flat",
        "register-class",
        "register-overlap",
        "semantic",
        "spirv-name",
        "stage",
        "texture-method",
        "texture-template",
        "truncation",
        "unavailable",
        "unknown-extension",
        "unknown-function",
        "unknown-member",
        "unknown-name",
        "unknown-type",
    ];
    assert!(
        expected.iter().all(|name| mended.contains(name)),
        "{mended:?}"
    );
}

#[test]
fn mends_hlsl() {
    assert_mends(&pixel("", "float gain = 2\nreturn gain;"), "gain = 2;\n");
    assert_mends(&pixel("", "float x = uv + uv; return x;"), "(uv + uv).x");
    assert_mends(
        &pixel(
            "float4x4 world;",
            "float3x3 turn = world; return turn[0].x;",
        ),
        "(float3x3)world",
    );
    assert_mends(&pixel("#defien GAIN 2", "return 1;"), "#define GAIN");
    assert_mends(&pixel("", "return normalise(uv).x;"), "normalize(uv)");
    assert_mends(
        &pixel("struct Light { float power; };", "Ligth light; return 1;"),
        "Light light",
    );
    assert_mends(
        &pixel(
            "RWTexture2D<float4> last; SamplerState s;",
            "return last.Sample(s, uv);",
        ),
        "last.Load(int2(uv))",
    );
    assert_mends(
        "// dxc: -T ps_6_6 -E main\nfloat4 main() : COLOR1 { return 1; }",
        "SV_Target1",
    );
}

#[test]
fn names_the_mip_level_in_a_vertex_shader() {
    let calls = [
        ("Sample(s, uv)", "SampleLevel(s, uv, 0)"),
        ("SampleBias(s, uv, 1)", "SampleLevel(s, uv, 1)"),
        ("SampleCmp(c, uv, 1)", "SampleCmpLevelZero(c, uv, 1)"),
    ];
    for (call, expected) in calls {
        let globals = "// dxc: -T vs_6_6 -E main\nTexture2D<float> t; SamplerState s; SamplerComparisonState c;";
        assert_mends(
            &format!("{globals}\nfloat4 main(float2 uv : A) : SV_Position {{ return t.{call}; }}"),
            expected,
        );
    }
}

#[test]
fn mends_glsl() {
    assert_mends(
        "// glslang: -S frag\n#version 300 es\nout vec4 color;\nvoid main() { color = vec4(1); }",
        "es\nprecision highp float;\n",
    );
    let shader = |globals: &str, value: &str| {
        format!(
            "// glslang: -V -S frag\r\n#version 450\r\n{globals}\r\nlayout(location = 0) out vec4 color;\r\nvoid main() {{ color = {value}; }}\r\n"
        )
    };
    assert_mends(
        &shader("layout(locaton = 1) in vec4 tint;", "tint"),
        "location = 1",
    );
    assert_mends(
        &shader(
            "layout(binding = 0) uniform sampler2DMS scene;",
            "texture(scene, vec2(0))",
        ),
        "texelFetch(scene, ivec2(vec2(0)), 0)",
    );
    let including =
        shader("#include \"a.glsl\"", "tint") + "\n//- a.glsl\nconst vec4 tint = vec4(1);";
    assert_mends(
        &including,
        "450\r\n#extension GL_GOOGLE_include_directive : require\r\n",
    );
}

#[test]
fn mends_the_path_of_an_include() {
    let shader =
        |path: &str| pixel(&format!("#include \"{path}\""), "return 1;") + "\n//- lights.hlsli\n";
    assert_mends(&shader("ligths.hlsli"), "\"lights.hlsli\"");
    if cfg!(target_os = "linux") {
        assert_mends(&shader("Lights.hlsli"), "\"lights.hlsli\"");
    }
}

#[test]
fn offers_no_fix_for_text_inside_a_macro() {
    assert!(
        only(&pixel("#define LENGTH lenght(uv)", "return LENGTH;"))
            .fixes
            .is_empty()
    );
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

#[test]
fn a_comment_silences_the_rules_that_it_names() {
    let count = |body: &str| problems(&pixel("", &format!("{body}\nreturn x;"))).len();
    assert_eq!(count("float x = uv;"), 1);
    assert_eq!(count("float x = uv; // shaderlens-ignore"), 0);
    assert_eq!(
        count("float x = uv; /* shaderlens-ignore: swizzle, truncation */"),
        0
    );
    assert_eq!(
        count("// shaderlens-ignore-next-line: truncation\nfloat x = uv;"),
        0
    );
    assert_eq!(count("float x = uv; // shaderlens-ignore: swizzle"), 1);
    assert_eq!(count("float x = uv; // shaderlens-ignore-next-line"), 1);
    assert_eq!(count("// shaderlens-ignore\nfloat x = uv;"), 1);
}

#[test]
fn the_silencing_fix_adds_a_comment_and_then_extends_it() {
    let mut text = pixel("", "    float x = uv, y = uv.z;\n    return x + y;");
    for left in [1, 0] {
        let analysis = Fixture::new(&text).analyze();
        let fix = silencing_fix(&analysis.file, &analysis.diagnostics()[0].diagnostic).unwrap();
        text = apply_fixes(&text, [&fix]).0;
        assert_eq!(problems(&text).len(), left, "{text}");
    }
    assert!(
        text.contains("\n    // shaderlens-ignore-next-line: swizzle, truncation\n"),
        "{text}"
    );
}

#[test]
fn no_comment_is_put_inside_a_continued_line() {
    let text = pixel("", "return \\\nuv.z;");
    assert!(silencing_fix(&SourceFile::new("a", text.as_str()), &only(&text)).is_none());
}
