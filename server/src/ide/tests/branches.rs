//! Features in the arms that are not active.

use super::{line, view};
use crate::fixture::Fixture;
use crate::ide::hints::{HintSettings, hints};
use crate::ide::{View, completion, hover, navigate, rename};

fn ask<T>(text: &str, feature: impl FnOnce(View<'_>, u32) -> T) -> T {
    let fixture = Fixture::new(text);
    let analysis = fixture.analyze();
    feature(view(&fixture.project, &analysis), fixture.cursor)
}

fn hovered(text: &str) -> String {
    format!("{:?}", ask(text, hover::hover).unwrap().1)
}

/// Each edit as `file:line`, where the first file has no name.
fn renamed(text: &str) -> Vec<String> {
    ask(text, |view, offset| {
        let renaming = rename::rename(view, offset, "fresh").unwrap();
        assert_eq!(renaming.warnings, [""; 0]);
        let show = |edit: &crate::ide::Location| {
            let name = view.project.display(&edit.file.path);
            format!("{}{}", name.replace("main.hlsl", ""), line(edit))
        };
        renaming.edits.iter().map(show).collect()
    })
}

const OVERLOADS: &str = "float fade(float x) { return x; }
float fade(float2 v) { return v.x; }
Texture2D sky; SamplerState point_clamp;
float4 main(float2 uv : UV) : SV_Target {
#if FAST
    float2 pair[2] = { uv, uv };
    return fade(pair[0] * 2) + sky.SampleLevel(point_clamp, uv, 0);
#endif
    return 0;
}";

#[test]
fn a_dimmed_call_has_its_overload_and_its_opcode() {
    let definition = ask(
        &OVERLOADS.replace("return fade", "return fa$0de"),
        navigate::definition,
    );
    assert_eq!(line(&definition.unwrap()), 2);
    assert!(
        hovered(&OVERLOADS.replace("SampleL", "Sam$0pleL")).contains("OpImageSampleExplicitLod")
    );
    let settings = HintSettings {
        opcodes: true,
        ..HintSettings::default()
    };
    let shown = ask(OVERLOADS, |view, _| hints(view, 0..u32::MAX, settings));
    assert!(
        shown
            .iter()
            .any(|hint| hint.label.contains("OpImageSampleExplicitLod"))
    );
}

#[test]
fn completion_knows_a_dimmed_arms_locals_also_those_of_another_switch() {
    let text = "struct Hit { float depth; };\nfloat4 main() : SV_Target {\n#if TRACE\nHit hits[2];\n#endif\n#if SOFT\nhits[0].$0\n#endif\nreturn 0; }";
    let items = ask(text, completion::complete).unwrap().items;
    assert_eq!(
        items.iter().map(|item| &*item.label).collect::<Vec<_>>(),
        ["depth"]
    );
}

#[test]
fn a_switch_shows_its_value_and_where_that_comes_from() {
    let test = "\n#if LE$0VEL > 1\n#endif\nfloat4 main() : SV_Target { return 0; }";
    let cases = [
        (format!("//{test}"), "not defined here"),
        (
            format!("#define BASE 2\n#define LEVEL (BASE + 1){test}"),
            "Its value is 3",
        ),
        (format!("#define LEVEL 2{test}"), "Defined at main.hlsl:1"),
        (format!("// dxc: -DLEVEL=2{test}"), "first comments"),
        (
            format!("//{test}\n//- build.sh\ndxc -DLEVEL=2 main.hlsl"),
            "build.sh:1",
        ),
        (
            format!(
                "//{test}\n//- shaderlens.toml\nvariant = \"low\"\n[variants.low]\ndefines = {{ LEVEL = 1 }}"
            ),
            "variant low in shaderlens.toml",
        ),
    ];
    for (text, expected) in cases {
        assert!(hovered(&text).contains(expected), "{}", hovered(&text));
    }
}

#[test]
fn rename_follows_types_through_every_arm() {
    let text = "struct Light { float ra$0nge; }; struct Dbg { float range; };
StructuredBuffer<Light> lights;
#if EXTRA
#include \"extra.hlsli\"
#endif
float4 main() : SV_Target {
#if DEBUG
    Dbg state = (Dbg)0; return state.range;
#elif MANY
    return lights[0].range;
#endif
#if 0
    return lights[1].range;
#endif
    return 0;
}
//- extra.hlsli
float reach(Light light) { return light.range; }";
    assert_eq!(renamed(text), ["extra.hlsli1", "1", "10", "13"]);
}

#[test]
fn rename_keeps_overloads_apart() {
    assert_eq!(
        renamed(&OVERLOADS.replace("fade(float2", "fa$0de(float2")),
        ["2", "7"]
    );
    assert_eq!(
        renamed(&OVERLOADS.replace("fade(float x", "fa$0de(float x")),
        ["1"]
    );
}

#[test]
fn rename_takes_what_each_arm_declares_in_the_others_place() {
    let main = "float4 main() : SV_Target { return to$0ne(1); }";
    let arms = "#if HALF\nhalf tone(half x) { return x; }\n#else\nfloat tone(float x) { return x; }\n#endif";
    assert_eq!(renamed(&format!("{arms}\n{main}")), ["2", "4", "6"]);
    let in_header = format!("#include \"a.hlsli\"\n{main}\n//- a.hlsli\n{arms}");
    assert_eq!(renamed(&in_header), ["a.hlsli2", "a.hlsli4", "2"]);
    let in_two_headers = format!(
        "#include \"a.hlsli\"\n{main}\n//- a.hlsli\n#if HALF\n#include \"b.hlsli\"\n#else\n#include \"c.hlsli\"\n#endif
//- b.hlsli\nhalf tone(half x) {{ return x; }}\n//- c.hlsli\nfloat tone(float x) {{ return x; }}"
    );
    assert_eq!(renamed(&in_two_headers), ["b.hlsli1", "c.hlsli1", "2"]);
    let locals = "float4 main() : SV_Target {\n#if A\nfloat ga$0in = 1;\n#else\nfloat gain = 2;\n#endif\nreturn gain; }";
    assert_eq!(renamed(locals), ["3", "5", "7"]);
}

#[test]
fn rename_refuses_a_name_that_another_arm_has_taken() {
    let text = "static float ga$0in;\nfloat4 main() : SV_Target {\n#if A\nfloat fresh = 2; return gain * fresh;\n#endif\nreturn 0; }";
    assert!(ask(text, |view, offset| rename::rename(view, offset, "fresh")).is_err());
}
