//! Buffers against the host's structs, and as the host's structs.

use serde_json::json;

use crate::client::Client;
use crate::{Workspace, items};

const SHADER: &str = "#include \"shared.h\"
ConstantBuffer<Light> light : register(b0);
float4 main() : SV_Target { return light.colour.xyzz; }
";

fn sharing(float3: &str, members: &str) -> Workspace {
    let header = format!("#ifdef __cplusplus\n{float3}\n#endif\nstruct Light {{\n{members}\n}};\n");
    Workspace::with(&[
        ("a.hlsl", SHADER),
        ("shared.h", &header),
        ("main.cpp", "#include \"shared.h\"\n"),
    ])
}

const PLAIN: &str = "struct float3 { float x, y, z; };";
const TWO_VECTORS: &str = "float3 at;\nfloat3 colour;";

#[test]
fn a_member_at_two_offsets_is_reported_with_both() {
    let found = sharing(PLAIN, TWO_VECTORS).json(&["check", ".", "--format", "json"]);
    let warning = items(&found)
        .iter()
        .find(|found| found["code"] == "host-layout")
        .unwrap();
    let message = warning["message"].as_str().unwrap();
    assert!(
        message.contains("offset 16") && message.contains("at 12 in C++"),
        "{message}"
    );
    assert_eq!(
        (&warning["file"], &warning["line"]),
        (&json!("shared.h"), &json!(6))
    );
}

#[test]
fn nothing_is_said_where_both_agree_or_the_hosts_type_is_unknown() {
    assert!(
        sharing(PLAIN, "float3 at; float pad0; float3 colour;")
            .findings()
            .is_empty()
    );
    assert!(
        sharing("struct alignas(16) float3 { float x, y, z; };", TWO_VECTORS)
            .findings()
            .is_empty()
    );
    assert!(
        sharing("using float3 = glm::vec3;", TWO_VECTORS)
            .findings()
            .is_empty()
    );
}

#[test]
fn an_inl_file_is_read_only_if_the_shared_header_includes_it() {
    let findings = |in_header: &str, in_program: &str| {
        let header = format!(
            "#ifdef __cplusplus\n{in_header}\n#endif\nstruct Light {{\n{TWO_VECTORS}\n}};\n"
        );
        let program = format!("{in_program}\n#include \"shared.h\"\n");
        let files = [
            ("a.hlsl", SHADER),
            ("shared.h", &header),
            ("main.cpp", &program),
            ("maths.inl", PLAIN),
        ];
        Workspace::with(&files).findings()
    };
    let include = "#include \"maths.inl\"";
    assert_eq!(findings(include, "").len(), 1);
    assert!(findings("", include).is_empty());
}

#[test]
fn the_fix_adds_the_padding() {
    let workspace = sharing(PLAIN, TWO_VECTORS);
    let header = std::fs::read_to_string(workspace.path("shared.h")).unwrap();
    let mut client = Client::launch(workspace, json!({"capabilities": {}}));
    client.open("shared.h", &header);
    let diagnostics = client.diagnostics_of("shared.h", 1);
    let about = json!({"range": diagnostics[0]["range"], "context": {"diagnostics": diagnostics}});
    let actions = client.request_about("shared.h", "textDocument/codeAction", about);
    assert!(actions.to_string().contains(r"float pad0;\n"), "{actions}");
}

#[test]
fn a_code_action_writes_a_buffer_for_the_host() {
    let shader = "cbuffer Scene { float2 size; float3 tint; };\n";
    let capabilities = json!({"workspace": {"workspaceEdit": {"documentChanges": true, "resourceOperations": ["create"]}}});
    let mut client = Client::start(&[("a.hlsl", shader)], capabilities);
    let actions = client
        .ask(
            "codeAction",
            (0, 10),
            json!({"context": {"diagnostics": []}}),
        )
        .to_string();
    assert!(
        actions.contains("static_assert(offsetof(Scene, tint) == 16);"),
        "{actions}"
    );
    assert!(actions.contains("pub tint: [f32; 3],"), "{actions}");
}

#[test]
fn inspect_lists_what_the_compiler_adds_and_says_what_it_cannot_know() {
    let shader = "#include \"missing.h\"
float gain; AppendStructuredBuffer<float3> points; cbuffer Lacking { Unknown what; };
[numthreads(1, 1, 1)] void main() { points.Append(gain); }\n";
    let (_, text) = Workspace::with(&[("a.hlsl", shader)]).run(&["inspect", "a.hlsl"]);
    for expected in [
        "  $Globals",
        "counter.var.points",
        "[i]  float3",
        "Layout of Lacking (not known)",
    ] {
        assert!(text.contains(expected), "{expected} in {text}");
    }
}
