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

#[test]
fn completion_offers_nothing_where_a_name_is_declared() {
    #[rustfmt::skip]
    let hlsl = [
        "struct Surf$0", "cbuffer Fra$0", "Light li$0", "Unknown mat$0", "static const float3 ma$0", "Texture2D<float4> te$0",
        "float4 sh$0(", "void f(float2 uv, out Light li$0", "float a = max(1, 2), ma$0", "struct S { float x; } sa$0",
        "enum Mode { Fast, Sl$0", "#define SCALE(x, fa$0", "#define REAL float\nREAL re$0", "void f() { for (int i = 0, ma$0",
    ];
    for typed in hlsl {
        assert!(
            offered(HLSL, "static const", &format!("{typed}\nstatic const")).is_empty(),
            "{typed}"
        );
    }
    for typed in ["float[2] we$0", "uniform Lights { vec4 a; } li$0"] {
        assert!(
            offered(GLSL, "void main", &format!("{typed}\nvoid main")).is_empty(),
            "{typed}"
        );
    }
    #[rustfmt::skip]
    let uses = [
        "return ti$0", "const fl$0", "void f(float a, fl$0", "rest = max(1, ti$0", "rest = time > ti$0", "if (rest) { } el$0",
        "#define REAL float\nti$0", "#define float3x fl$0", "rest = time\nti$0", "float a[2] = { 1, ti$0", "vector<fl$0",
    ];
    for typed in uses {
        assert!(
            !offered(HLSL, "float rest;\n", &format!("float rest;\n{typed}\n")).is_empty(),
            "{typed}"
        );
    }
}

#[test]
fn a_function_gets_no_signature_help_in_its_own_parameters() {
    assert!(at(HLSL, "fade(float distance, $0out", signature_help).is_none());
    assert!(at(HLSL, "#define TWICE($0x)", signature_help).is_none());
    assert!(at(HLSL, "fade(TWICE(time), $0rest", signature_help).is_some());
}

#[test]
fn include_completion_offers_all_that_would_resolve_once() {
    let text = "//- pass/main.hlsl\n#include \"x\"\n//- pass/near.hlsli\n\n//- lib/deep/far.hlsli\n\n//- a/twin.hlsli\n\n//- b/twin.hlsli\n\n\
        //- shaderlens.toml\n[virtual-paths]\n\"/Engine\" = \"lib\"";
    let labels = |typed: &str| -> Vec<String> {
        offered(text, "\"x\"", typed)
            .into_iter()
            .map(|item| item.label)
            .collect()
    };
    assert_eq!(
        labels("\"$0\""),
        [
            "/Engine",
            "a",
            "b",
            "lib",
            "near.hlsli",
            "pass",
            "deep",
            "far.hlsli"
        ]
    );
    assert_eq!(labels("\"deep/$0\""), ["far.hlsli"]);
    assert_eq!(labels("\"/Engine/$0\""), ["deep"]);
}

#[test]
fn a_name_from_another_header_completes_with_its_include() {
    let text = "//- pass/main.hlsl\n#include \"own.hlsli\"\nfloat4 main() : SV_Target { return 1; }\n//- pass/own.hlsli\nstruct Light { float a; };\n\
        //- lib/brdf.hlsli\nfloat ggxTerm(float x) { return x; }\n//- copy/own.hlsli\nstruct Light { float a; };\nfloat ggxTwin;\n\
        //- lib/other.glsl\nvec3 ggxOther;";
    let items = offered(text, "return 1", "return ggx$0");
    let [item] = &items[..] else {
        panic!("{} items", items.len())
    };
    assert_eq!(item.label, "ggxTerm");
    assert_eq!(
        item.fix.as_ref().unwrap().edits[0].1,
        "\n#include \"../lib/brdf.hlsli\""
    );
}

#[test]
fn hover_says_whether_a_variable_is_uniform_and_why_not() {
    let text = "uint count; RWBuffer<uint> data;
uint twice(uint given) { return given * 2; }
[numthreads(64, 1, 1)] void main(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID) {
    uint own = id.x + 1, tile = group.x, half_count = count / 2, row = id.y;
    uint flag = 0;
    if (own > 3) flag = 1;
    data[twice(flag)] = tile + half_count + row + WaveReadLaneFirst(own);
}";
    for (place, expected) in [
        (
            "uint o$0wn",
            "Not uniform: it differs between threads, because of `id` (line 3).",
        ),
        (
            "= ti$0le +",
            "Uniform within a workgroup, because of `group` (line 3).",
        ),
        (
            "+ half_$0count",
            "Uniform: the same for the whole dispatch.",
        ),
        ("+ r$0ow", "Uniform within a workgroup"),
        ("uint fl$0ag", "Uniform: the same"),
        (
            "twice(fl$0ag)",
            "because of `id` (line 3), through the condition on line 6.",
        ),
        ("return gi$0ven", "through the condition on line 6."),
        ("uint3 i$0d", "Not uniform: it differs between threads."),
    ] {
        let shown = at(text, place, hover::hover).unwrap().1.markdown();
        assert!(shown.contains(expected), "{place}: {shown}");
    }
}
