//! Quick fixes.

use super::{GLSL, HLSL, ask, view};
use crate::fixture::{CLEAN, Fixture, problems};
use crate::ide::View;
use crate::ide::actions::quick_fixes;
use crate::rules::apply_fixes;

/// The fixture after the preferred fix, and after the one that silences the diagnostic.
fn mended_and_silenced(view: View<'_>, offset: u32) -> [String; 2] {
    let file = &view.analysis.file;
    let fixes = quick_fixes(view, offset..offset);
    let [(_, preferred, _), .., (_, silencing, _)] = &fixes[..] else {
        panic!("no fix besides silencing in {}", file.text);
    };
    let name = file.path.file_name().unwrap().display();
    [preferred, silencing].map(|fix| format!("//- {name}\n{}", apply_fixes(&file.text, [fix]).0))
}

#[test]
fn each_preferred_fix_mends_its_fault_and_makes_no_other() {
    let fragment: &str = &format!("//- main.frag\n{GLSL}");
    let vertex = "// dxc: -T vs_6_0
Texture2D t; SamplerState s;
float4 main() : SV_Position { return t.Sample(s, 0); }";
    let multisampled = "// dxc: -T ps_6_0
Texture2DMS<float4> t; SamplerState s;
float4 main(float2 uv : UV) : SV_Target { return t.Sample(s, uv); }";
    #[rustfmt::skip]
    let cases = [
        (HLSL, "* tint", "* tnit$0"),
        (HLSL, "register(t1)", "register(u1$0)"),
        (HLSL, "register(t1)", "register(t0$0)"),
        (HLSL, "SV_Target", "SV_Targte$0"),
        (HLSL, "float rest;\n", "float rest; float2 pair = v$0; rest = pair.x;\n"),
        (GLSL, "frame.tint", "float(subgroupElect$0())"),
        (fragment, "in vec2 uv;", "in vec2 uv; layout(location = 1) in int id$0;"),
        (vertex, "Sample(", "Sample$0("),
        (multisampled, "Sample(", "Sample$0("),
    ];
    for (text, old, new) in cases {
        for fixed in ask(text, old, new, mended_and_silenced) {
            assert_eq!(problems(&fixed), CLEAN, "{fixed}");
        }
    }
}

fn titles_at_cursor(text: &str) -> Vec<String> {
    let fixture = Fixture::new(text);
    let analysis = fixture.analyze();
    let fixes = quick_fixes(
        view(&fixture.project, &analysis),
        fixture.cursor..fixture.cursor,
    );
    fixes.into_iter().map(|(_, fix, _)| fix.title).collect()
}

#[test]
fn no_fix_is_offered_that_is_wrong_for_another_use_of_the_text() {
    let includer = |name: &str, ty: &str| {
        format!(
            "\n//- {name}.hlsl\n#define T {ty}\n#include \"get.hlsli\"\nfloat4 main() : SV_Target {{ return get(1); }}"
        )
    };
    let header = format!(
        "//- get.hlsli\nT get(float4 v) {{ return v$0; }}{}",
        includer("a", "float")
    );
    let silence = "Silence `truncation` on this line";
    assert_eq!(
        titles_at_cursor(&(header.clone() + &includer("b", "float"))),
        ["Make the truncation explicit", silence]
    );
    assert_eq!(
        titles_at_cursor(&(header + &includer("b", "float4"))),
        [silence]
    );
    let repeated = "#define BOTH(v) a = v; b = v\nfloat4 main(float4 p : P) : SV_Target { float a; float4 b; BOTH(p$0); return a + b; }";
    assert_eq!(titles_at_cursor(repeated), [silence]);
}

#[test]
fn a_syntax_error_cannot_be_silenced_by_a_fix() {
    assert_eq!(
        titles_at_cursor("float4 main() : SV_Target {\nfloat x = 1$0\nreturn x; }"),
        ["Add `;`"]
    );
}

#[test]
fn a_name_from_another_header_has_a_fix_that_includes_it() {
    let header = "\n//- lib/noise.glsl\nfloat perlin(vec2 p) { return p.x; }";
    let text = format!("// glslang: -V -S frag\n{GLSL}{header}");
    let [mended, _] = ask(&text, "frame.tint", "perlin$0(uv)", mended_and_silenced);
    assert!(
        mended.contains(
            "450\n#extension GL_GOOGLE_include_directive : require\n#include \"lib/noise.glsl\"\n"
        ),
        "{mended}"
    );
    assert_eq!(problems(&(mended + header)), CLEAN);
    let guarded = "//- a.hlsli\n#ifndef A\n#define A\n#if B\n#include \"b.hlsli\"\n#endif\nfloat f() { return gain$0; }\n#endif\n\
        //- gain.hlsli\nfloat gain;\n//- main.hlsl\n#include \"a.hlsli\"\nfloat4 main() : SV_Target { return f(); }";
    let [mended, _] = ask(guarded, "", "", mended_and_silenced);
    assert!(
        mended.contains("#endif\n#include \"gain.hlsli\"\nfloat f"),
        "{mended}"
    );
}
