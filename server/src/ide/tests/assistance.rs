//! Completion, hover and signature help.

use super::{GLSL, HLSL, ask, at};
use crate::ide::completion::{Item, complete};
use crate::ide::hover;
use crate::ide::signature::signature_help;

fn offered(text: &str, old: &str, new: &str) -> Vec<Item> {
    ask(text, old, new, complete).unwrap().items
}

#[test]
fn completion_fits_the_place() {
    let statement = "float rest;\n";
    let header = "//- main.hlsl\n#include \"x\"\n//- shadows.hlsli\nfloat bias;";
    #[rustfmt::skip]
    let cases = [
        (HLSL, statement, "v.$0\n", "z", "w"),
        (HLSL, statement, "lights[0].$0\n", "colour", "Load"),
        (HLSL, statement, "lights[0].ra$0\n", "range", "radians"),
        (HLSL, statement, "volume.$0\n", "SampleLevel", "SampleCmp"),
        (HLSL, statement, "float a = ti$0\n", "time", "SV_Target"),
        (HLSL, "SV_Target", "SV_$0", "SV_Target", "SV_DispatchThreadID"),
        (HLSL, "register(t1)", "register($0)", "t1", "t0"),
        (HLSL, "#if FAST", "#$0\n#if FAST", "define", "float"),
        (HLSL, "amount = time;", "light.$0", "range", "time"),
        (GLSL, "layout(binding = 0)", "layout($0)", "binding", "texture"),
        (GLSL, "450\n", "450\n#extension GL_EXT_nonu$0\n", "GL_EXT_nonuniform_qualifier", "texture"),
        (GLSL, "frame.tint", "frame.$0", "tint", "uv"),
        (GLSL, "frame.tint", "gl_Fr$0", "gl_FragCoord", "gl_VertexIndex"),
        (header, "\"x\"", "\"$0\"", "shadows.hlsli", "float"),
    ];
    for (text, old, new, wanted, unwanted) in cases {
        let items = offered(text, old, new);
        let labels: Vec<&str> = items.iter().map(|item| item.label.as_str()).collect();
        assert!(labels.contains(&wanted), "{new} lacks {wanted}: {labels:?}");
        assert!(!labels.contains(&unwanted), "{new} offers {unwanted}");
    }
}

#[test]
fn completion_ranks_locals_first() {
    let items = offered(HLSL, "* tint", "* a$0");
    let first = items.iter().min_by_key(|item| item.rank).unwrap();
    assert_eq!(first.label, "amount");
}

#[test]
fn completion_adds_the_extension_line() {
    let items = offered(GLSL, "frame.tint", "subgroupEle$0");
    let item = items.iter().find(|item| item.label == "subgroupElect");
    let fix = format!("{:?}", item.unwrap().fix);
    assert!(fix.contains("#extension GL_KHR_shader_subgroup_basic"));
}

#[test]
fn hover_explains_every_sort_of_name() {
    let cases = [
        (HLSL, "TWICE(ti$0me)", "Seconds since the start"),
        (HLSL, "[COU$0NT]", "4"),
        (HLSL, "TWI$0CE(time)", "* 2"),
        (HLSL, "fa$0de(TWICE", "out float rest"),
        (HLSL, "SV_Tar$0get", "SV_Target"),
        (HLSL, "volume.Sam$0ple", "OpImageSampleImplicitLod"),
        (HLSL, "amount = ti$0me;", "float time"),
        (
            "Texture2DMS<float4> t; SamplerState s;\nvoid f() { t.Sample(s, 0); }",
            "t.Sam$0ple",
            "has no",
        ),
        (GLSL, "texture$0Lod", "sampler2D"),
        (GLSL, "texture$0Lod", "OpImageSampleExplicitLod"),
        (GLSL, "frame.ti$0nt", "vec4 tint"),
        (GLSL, "vo$0id", "No value"),
    ];
    for (text, place, wanted) in cases {
        let shown = at(text, place, hover::hover)
            .map(|(_, doc)| doc.render(false))
            .unwrap_or_default();
        assert!(shown.contains(wanted), "{place}: {shown}");
    }
}

#[test]
fn signature_help_lists_overloads_and_picks_one() {
    let call = "fade(TWICE(time), rest)";
    let help = ask(HLSL, call, "fade(1, $0)", signature_help).unwrap();
    assert_eq!(help.overloads.len(), 2);
    assert_eq!(help.parameter, 1);
    let chosen = &help.overloads[help.active];
    assert_eq!(chosen.parameters, ["float distance", "out float rest"]);

    let help = at(GLSL, "uv, $00.0", signature_help).unwrap();
    assert!(help.overloads[help.active].label.contains("sampler2D "));
}
