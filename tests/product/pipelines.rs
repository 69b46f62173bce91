//! Stages against the stages beside them.

use serde_json::{Value, json};

use crate::client::Client;
use crate::{Workspace, items};

/// Line 2 declares, and line 3 is `main`.
fn vertex(declarations: &str, statements: &str) -> String {
    format!(
        "#version 330 core\n{declarations}\nvoid main() {{ {statements} gl_Position = vec4(0); }}\n"
    )
}

fn fragment(declarations: &str, value: &str) -> String {
    format!(
        "#version 330 core\n{declarations}\nout vec4 colour; void main() {{ colour = vec4({value}); }}\n"
    )
}

fn writes(name: &str) -> String {
    vertex(&format!("out float {name};"), &format!("{name} = 1.0;"))
}

fn reads(name: &str) -> String {
    fragment(&format!("in float {name};"), name)
}

fn messages(files: &[(&str, &str)]) -> Vec<String> {
    let all = Workspace::with(files).json(&["check", ".", "--format", "json"]);
    let linked = items(&all)
        .iter()
        .filter(|found| found["severity"] != "hint" || found["code"] == "unread-output");
    linked
        .map(|found| found["message"].as_str().unwrap().into())
        .collect()
}

#[test]
#[rustfmt::skip]
fn opengl_joins_by_name() {
    for (output, statements, input, value, expected) in [
        ("out float a;", "a = 1.0;", "in float a;", "a", None),
        ("", "", "in float unused;", "1", None),
        ("out float a;", "a = 1.0;", "in float b;", "b", Some("the vertex shader does not write `b`")),
        ("out float a;", "a = 1.0;", "in vec4 a;", "a", Some("`a` is `vec4` here, and the vertex shader writes `float`")),
        ("out float a;", "a = 1.0;", "flat in float a;", "a", Some("`a` is `flat` here, and `smooth` in the vertex shader")),
        ("out float a;", "a = 1.0;", "", "1", Some("`a` is not read by x.frag")),
        ("uniform float u;", "gl_PointSize = u;", "uniform vec4 u;", "u", Some("`u` is `vec4` here, and `float` in the vertex shader")),
    ] {
        let found = messages(&[("x.vert", &vertex(output, statements)), ("x.frag", &fragment(input, value))]);
        assert_eq!(found, Vec::from_iter(expected), "{output} {input}");
    }
}

#[test]
#[rustfmt::skip]
fn vulkan_joins_by_location_and_binding() {
    let vulkans = |text: String| text.replace("330 core", "450").replace("out vec4 colour", "layout(location = 0) out vec4 colour");
    let output = "layout(location = 1) out float a; layout(set = 0, binding = 0) uniform U { float s; float t; };";
    for (input, value, expected) in [
        ("layout(location = 1) in float other;", "other", None),
        ("layout(location = 0) in float a;", "a", Some("`a` is read at location 0, and the vertex shader writes it at location 1")),
        ("layout(location = 1) in float a; layout(set = 0, binding = 0) uniform U { float t; };", "a * t", Some("`t` lies at offset 0 here, and at 4 in the vertex shader")),
    ] {
        let found = messages(&[("x.vert", &vulkans(vertex(output, "a = s;"))), ("x.frag", &vulkans(fragment(input, value)))]);
        assert_eq!(found, Vec::from_iter(expected), "{input}");
    }
}

#[test]
fn direct3d_joins_by_semantic_and_register() {
    let producer = "struct O { float4 p : SV_Position; float4 a : A; float4 b : B; };\nO VSMain() { return (O)0; }\n";
    let found = |inputs: &str| {
        let consumer = format!(
            "float4 PSMain(float4 p : SV_Position, {inputs}) : SV_Target {{ return a + b; }}\n"
        );
        messages(&[("a.hlsl", &format!("{producer}{consumer}"))])
    };
    assert!(found("float4 a : A, float4 b : B").is_empty());
    assert_eq!(
        found("float4 a : A, float4 b : C"),
        ["the vertex shader writes no `C`, which `b` reads"]
    );
    assert_eq!(
        found("float4 b : B, float4 a : A"),
        ["`b` is read from register 1.x, and the vertex shader writes it to 2.x"]
    );
}

#[test]
fn a_stage_may_leave_out_the_end_of_a_buffers_struct() {
    let found = |members: &str| {
        let buffer = |members: &str| {
            format!("struct U {{ {members} }}; cbuffer C : register(b0) {{ U u; }}\n")
        };
        let vertex = buffer("float4 a;") + "float4 main() : SV_Position { return u.a; }";
        let pixel = buffer(members) + "float4 main() : SV_Target { return u.a; }";
        messages(&[("xVS.hlsl", &vertex), ("xPS.hlsl", &pixel)])
    };
    assert!(found("float4 a; float b;").is_empty());
    assert_eq!(
        found("float b; float4 a;"),
        ["`u` is a `U` with other members than in the vertex shader"]
    );
}

#[test]
fn fxc_takes_centroid_as_part_of_a_semantic() {
    let shader = "float4 VSMain(out float2 uv : TEXCOORD0) : POSITION { uv = 0; return 0; }
float4 PSMain(float4 at : SV_Position, float2 uv : TEXCOORD0_centroid) : SV_Target { return uv.xyxy; }";
    assert!(messages(&[("a.hlsl", shader)]).is_empty());
}

#[test]
fn a_technique_names_its_stages() {
    let effect = "float4 first(out float2 uv : TEXCOORD0) : POSITION { uv = 0; return 0; }
float4 second(float2 uv : TEXCOORD1) : COLOR { return uv.xyxy; }
technique T { pass P { VertexShader = compile vs_3_0 first(); PixelShader = compile ps_3_0 second(); } }\n";
    assert_eq!(
        Workspace::with(&[("a.fx", effect)]).findings(),
        ["a.fx:2 stage-mismatch"]
    );
}

#[test]
fn the_hosts_code_and_the_configuration_overrule_names() {
    let (a, b, reader) = (writes("a"), writes("b"), reads("b"));
    let with = |other: (&str, &str)| {
        Workspace::with(&[("x.vert", &a), ("y.vert", &b), ("x.frag", &reader), other]).findings()
    };
    assert_eq!(with(("main.cpp", "")), ["x.frag:2 stage-mismatch"]);
    assert!(with(("main.cpp", "Shader s(\"y.vert\", \"x.frag\");")).is_empty());
    assert!(with(("shaderlens.toml", "pipelines = [[\"y.vert\", \"x.frag\"]]")).is_empty());
}

#[test]
fn without_a_namesake_any_candidate_may_fit() {
    let (a, b) = (writes("a"), writes("b"));
    let with = |reader: &str| {
        Workspace::with(&[("x.vert", &a), ("far/y.vert", &b), ("z.frag", reader)]).findings()
    };
    assert!(with(&reads("b")).is_empty());
    assert_eq!(with(&reads("c")), ["z.frag:2 stage-mismatch"]);
}

#[test]
fn a_payload_is_held_against_its_callers() {
    let library = |received: &str| {
        format!(
            "struct Colour {{ float4 value; }}; struct Shadow {{ bool hit; }}; RaytracingAccelerationStructure scene;
[shader(\"raygeneration\")] void generate() {{ Colour c = (Colour)0; TraceRay(scene, 0, 1, 0, 0, 0, (RayDesc)0, c); }}
[shader(\"miss\")] void miss(inout {received} payload) {{}}\n"
        )
    };
    assert!(
        Workspace::with(&[("a.hlsl", &library("Colour"))])
            .findings()
            .is_empty()
    );
    assert_eq!(
        Workspace::with(&[("a.hlsl", &library("Shadow"))]).findings(),
        ["a.hlsl:3 payload-mismatch"]
    );
}

fn editing(consumer: &str) -> Client {
    Client::start(
        &[("x.frag", consumer), ("x.vert", &writes("fog"))],
        json!({"textDocument": {"publishDiagnostics": {"relatedInformation": true}}}),
    )
}

fn at(client: &mut Client, method: &str, character: u32, mut more: Value) -> Value {
    more["position"] = json!({"line": 1, "character": character});
    client.request_about("x.frag", &format!("textDocument/{method}"), more)
}

#[test]
fn definition_references_and_rename_cross_to_the_partner() {
    let mut client = editing(&reads("fog"));
    let partner = client.uri("x.vert");
    assert!(
        at(&mut client, "definition", 10, json!({}))
            .to_string()
            .contains(&partner)
    );
    let references = at(
        &mut client,
        "references",
        10,
        json!({"context": {"includeDeclaration": true}}),
    );
    assert_eq!(items(&references).len(), 4);
    let edit = at(&mut client, "rename", 10, json!({"newName": "mist"}));
    assert_eq!(items(&edit["changes"][&partner]).len(), 2, "{edit}");
}

#[test]
fn completion_after_in_offers_what_the_stage_before_writes() {
    let mut client = editing(&fragment("in \n", "1"));
    let list = at(&mut client, "completion", 3, json!({}));
    assert!(
        items(&list["items"])
            .iter()
            .any(|item| item["label"] == "float fog"),
        "{list}"
    );
}

#[test]
fn an_edit_of_one_stage_refreshes_the_other() {
    let mut client = editing(&reads("fog"));
    client.open("x.vert", &writes("mist"));
    let shown = client.diagnostics_of("x.frag", 1);
    assert!(
        shown[0]["relatedInformation"]
            .to_string()
            .contains("x.vert")
    );
    client.change("x.vert", 2, json!({"text": writes("fog")}));
    client.diagnostics_of("x.frag", 0);
}

#[test]
fn inspect_joins_the_varyings() {
    let workspace = Workspace::with(&[("x.vert", &writes("fog")), ("x.frag", &reads("fog"))]);
    let report = workspace.json(&["inspect", "x.vert", "--format", "json"]);
    let varying = &report["pipelines"][0]["varyings"][0];
    assert_eq!(
        (&varying["output"]["file"], &varying["input"]["file"]),
        (&json!("x.vert"), &json!("x.frag"))
    );
    assert!(
        workspace
            .run(&["inspect", "x.frag"])
            .1
            .contains("→  float fog")
    );
}

#[test]
fn hover_and_completion_work_inside_a_root_signature() {
    let shader = "#define RS \"CBV(b0), \" \\\n\"DescriptorTable(SRV(t0, numDescriptors = 2))\"\n";
    let mut client = Client::start(&[("a.hlsl", shader)], json!({}));
    assert!(
        client
            .ask("hover", (1, 28), json!({}))
            .to_string()
            .contains("How many registers")
    );
    let list = client.ask("completion", (1, 25), json!({}));
    let mut labels = Vec::from_iter(
        items(&list["items"])
            .iter()
            .map(|item| item["label"].as_str().unwrap()),
    );
    labels.sort_unstable();
    assert_eq!(labels, ["flags", "numDescriptors", "offset", "space"]);
}

#[test]
fn a_flood_of_mismatches_is_one_warning() {
    let inputs: String = (0..9).map(|n| format!("in float v{n};\n")).collect();
    let sum: Vec<String> = (0..9).map(|n| format!("v{n}")).collect();
    let consumer = format!(
        "#version 330\n{inputs}out float c;\nvoid main() {{ c = {}; }}",
        sum.join(" + ")
    );
    let workspace = Workspace::with(&[
        ("x.frag", &consumer),
        ("x.vert", "#version 330\nvoid main() {}"),
    ]);
    let (_, shown) = workspace.run(&["check", "."]);
    assert_eq!(shown.matches("warning[").count(), 1, "{shown}");
    assert!(shown.contains("9 inputs differ"), "{shown}");
}

#[test]
fn a_file_of_several_stages_is_not_paired_with_its_neighbour() {
    let neighbour = "float4 VSQuad(out float2 uv : TEXCOORD) : SV_Position { uv = 0; return 0; }\n";
    let pixel = "float4 PSTint(float4 tint : COLOR, float2 uv : TEXCOORD) : SV_Target { return tint * uv.x; }";
    for first_stages in [
"void Place(inout float4 tint : COLOR, inout float2 uv : TEXCOORD, inout float4 at : SV_Position) { at *= 2; }",
"struct Given { float4 at : SV_Position; }; struct Made { float4 tint : COLOR; float2 uv : TEXCOORD; float4 at : SV_Position; };
Made Place(Given given) { return (Made)given.at.x; }",
"struct Seed { float size : SIZE; }; struct Made { float4 tint : COLOR; float2 uv : TEXCOORD; float4 at : SV_Position; };
Seed Place(Seed seed) { return seed; }
[maxvertexcount(1)] void Grow(point Seed seeds[1], inout PointStream<Made> stream) { stream.Append((Made)seeds[0].size); }",
] {
let found = messages(&[("quad.hlsl", neighbour), ("sprite.hlsl", &format!("{first_stages}\n{pixel}\n"))]);
assert_eq!(found, [""; 0], "{first_stages}");
}
}

#[test]
fn a_subroutine_may_write_an_output() {
    let declarations = "out float a; subroutine void Pass(); subroutine uniform Pass pass; subroutine(Pass) void draw() { a = 1.0; }";
    let producer = vertex(declarations, "pass();").replace("330", "400");
    assert_eq!(
        messages(&[("x.vert", &producer), ("x.frag", &reads("a"))]),
        [""; 0]
    );
}

#[test]
fn a_stage_between_may_be_hidden() {
    let (producer, consumer) = (writes("a"), reads("b"));
    let with = |name: &str, text: &str| {
        messages(&[("x.vert", &producer), ("x.frag", &consumer), (name, text)])
    };
    assert_eq!(with("x.es", "#version 400\n"), [""; 0]);
    assert_eq!(with("x.txt", "notes").len(), 1);
    let passing = "#version 450\n#extension GL_NV_geometry_shader_passthrough : require\nlayout(triangles) in;\nlayout(passthrough) in float a[];\nvoid main() {}\n";
    assert_eq!(
        messages(&[
            ("x.vert", &producer),
            ("x.geom", passing),
            ("x.frag", &reads("a"))
        ]),
        [""; 0]
    );
}

#[test]
fn a_pass_has_only_the_stages_that_it_names() {
    let shader = r#"Shader "A" { CGINCLUDE
struct Seed { float4 at : SV_Position; float size : SIZE; };
[maxvertexcount(1)] void grow(point Seed seeds[1], inout PointStream<Seed> stream) { stream.Append(seeds[0]); }
ENDCG
SubShader { Pass { CGPROGRAM
#pragma vertex vert
#pragma fragment frag
float4 vert(out float2 uv : TEXCOORD0) : SV_Position { uv = 0; return 0; }
float4 frag(float2 uv : TEXCOORD0) : SV_Target { return uv.x; }
ENDCG } } }"#;
    assert_eq!(messages(&[("a.shader", shader)]), [""; 0]);
}
