//! Our own requests, and the editor's settings.

use serde_json::{Value, json};

use super::{TEXT, assert_holds, has_released_rule};
use crate::client::Client;
use crate::{Workspace, items};

const SHADER: &str = "#include \"light.hlsli\"
#if SHADOWS
static const float lit = 0.5;
#else
static const float lit = 1;
#endif
float4 VSMain(float4 corner : POSITION) : SV_Position { return corner; }
float4 PSMain() : SV_Target { return tint * lit; }
";
const HEADER: &str = "cbuffer Frame : register(b0) { float4 tint; };\n";
const VARIANTS: &str = "variant = 'low'
variants.low.defines.SHADOWS = 0
variants.high.defines.SHADOWS = 1
";

fn start() -> Client {
    let files = [
        ("a.hlsl", SHADER),
        ("b.hlsl", SHADER),
        ("light.hlsli", HEADER),
        ("shaderlens.toml", VARIANTS),
    ];
    Client::start(&files, json!({}))
}

fn ask(client: &mut Client, name: &str, request: &str) -> Value {
    client.request_about(name, &format!("shaderlens/{request}"), json!({}))
}

/// The status after a choice.
fn select(client: &mut Client, name: &str, kind: &str, value: Value) -> Value {
    let answer = client.request_about(
        name,
        "shaderlens/select",
        json!({"kind": kind, "value": value}),
    );
    assert_eq!(answer, Value::Null);
    ask(client, name, "status")
}

#[test]
fn the_status_and_the_choice_of_variant_and_entry() {
    let mut client = start();
    let entry_points =
        json!([{"name": "VSMain", "stage": "vertex"}, {"name": "PSMain", "stage": "fragment"}]);
    let expected = json!({
        "language": "hlsl", "stage": null, "entry": null, "entryPoints": entry_points,
        "variant": "low", "variants": ["high", "low"], "context": null, "includers": [], "assumptions": [TEXT],
        "inactive": [{"start": {"line": 2, "character": 0}, "end": {}}],
    });
    assert_holds(&ask(&mut client, "a.hlsl", "status"), expected);

    let status = select(&mut client, "a.hlsl", "variant", json!("high"));
    assert_holds(
        &status,
        json!({"variant": "high", "inactive": [{"start": {"line": 4}}]}),
    );
    let status = select(&mut client, "a.hlsl", "variant", Value::Null);
    assert_eq!(status["variant"], "low");

    let status = select(&mut client, "a.hlsl", "entry", json!("PSMain"));
    assert_holds(
        &status,
        json!({"entry": "PSMain", "stage": "fragment", "entryPoints": entry_points}),
    );
}

#[test]
fn the_choice_of_a_headers_context() {
    let mut client = start();
    client.wait_for_index();
    client.open("light.hlsli", HEADER);
    let includers = [client.uri("a.hlsl"), client.uri("b.hlsl")];
    for includer in &includers {
        let status = select(&mut client, "light.hlsli", "context", json!(includer));
        assert_holds(
            &status,
            json!({"context": includer, "includers": includers}),
        );
    }
}

#[test]
fn inspect_preprocess_and_spirv() {
    let mut client = start();
    let header = client.workspace.path("light.hlsli");
    let report = json!({"language": "hlsl", "blocks": [{"name": "Frame", "file": header}]});
    assert_holds(
        &ask(&mut client, "a.hlsl", "inspect"),
        json!({"report": report, "text": TEXT}),
    );

    let preprocessed = ask(&mut client, "a.hlsl", "preprocess");
    let text = preprocessed["text"].as_str().unwrap();
    assert!(text.contains("Frame") && !text.contains("0.5"), "{text}");

    let refusal = ask(&mut client, "a.hlsl", "spirv");
    assert!(
        refusal["message"]
            .to_string()
            .contains("shaderlens.compiler.dxc"),
        "{refusal}"
    );
}

#[test]
fn the_code_lens_names_its_command() {
    let mut client = start();
    let command = json!({"command": "shaderlens.inspect", "title": TEXT, "arguments": [client.uri("a.hlsl")]});
    assert_holds(
        &client.ask("codeLens", (0, 0), json!({})),
        json!([{"command": command}]),
    );
}

#[test]
fn an_inactive_branch_has_its_token_modifier() {
    let mut client = start();
    let legend = &client.server_capabilities["semanticTokensProvider"]["legend"];
    let bit = items(&legend["tokenModifiers"])
        .iter()
        .position(|name| name == "inactive")
        .unwrap();
    let mut is_inactive = |line: u32| {
        let tokens = client.ask("semanticTokens/range", (line, 0), json!({}));
        let first_modifiers = tokens["data"][4].as_u64().unwrap();
        first_modifiers >> bit & 1 == 1
    };
    assert!(is_inactive(2));
    assert!(!is_inactive(4));
}

#[test]
fn the_settings_that_shaderlens_toml_has_too() {
    let shader = "#include <tint.hlsli>
#include \"/Game/fog.hlsli\"
float2 main(float4 v : V, float idle : I) : SV_Target { return v * tint * fog * injected * fromFlags * fromDefines; }
";
    let workspace = Workspace::with(&[
        ("a.hlsl", shader),
        ("far/headers/tint.hlsli", "#define tint 1\n"),
        ("far/game/fog.hlsli", "#define fog 1\n"),
        ("far/injected.h", "#define injected 1\n"),
        ("near/tint.hlsli", ""),
        ("Game/fog.hlsli", ""),
    ]);
    let settings = json!({
        "flags": "-DfromFlags=1", "include": ["far/headers"], "defines": {"fromDefines": 1},
        "virtualPaths": {"/Game": "far/game"}, "preludes": ["far/injected.h"],
        "rules": {"truncation": "error"}, "unused": ["parameter"],
    });
    let capabilities = json!({"textDocument": {"diagnostic": {}}});
    let mut client = Client::launch(
        workspace,
        json!({"capabilities": capabilities, "initializationOptions": settings}),
    );
    client.open("a.hlsl", shader);
    let mut diagnostics = client.pull_diagnostics("a.hlsl");
    diagnostics.retain(has_released_rule);
    assert_eq!(diagnostics.len(), 2, "{diagnostics:#?}");
    let expected = json!([{"code": "truncation", "severity": 1, "source": "shaderlens"}, {"code": "unused-variable"}]);
    assert_holds(&json!(diagnostics), expected);
}

#[test]
fn the_settings_for_hints_and_lenses() {
    const HINTS: [&str; 5] = [
        "parameterNames",
        "outArguments",
        "offsets",
        "bindings",
        "opcodes",
    ];
    let shader = "// dxc: -T ps_6_6 -spirv
cbuffer Frame : register(b2) { float4 tint; };
void split(float whole, out float part) { part = sin(whole); }
float4 main() : SV_Target { float x; split(1.5, x); return tint * x; }
";
    let mut client = Client::start(&[("a.hlsl", shader)], json!({}));
    let whole_file = json!({"range": {"start": {"line": 0, "character": 0}, "end": {"line": 4, "character": 0}}});
    let mut count = |settings: Value, method: &str| {
        client.notify(
            "workspace/didChangeConfiguration",
            json!({"settings": {"shaderlens": settings}}),
        );
        let answer = client.request_about("a.hlsl", method, whole_file.clone());
        answer.as_array().map_or(0, Vec::len)
    };
    let all_off: Value = HINTS.into_iter().map(|hint| (hint, false)).collect();
    assert_eq!(
        count(json!({"inlayHints": all_off}), "textDocument/inlayHint"),
        0
    );
    for hint in HINTS {
        let mut one_on = all_off.clone();
        one_on[hint] = json!(true);
        assert_ne!(
            count(json!({"inlayHints": one_on}), "textDocument/inlayHint"),
            0,
            "{hint}"
        );
    }
    assert_eq!(count(json!({"codeLens": true}), "textDocument/codeLens"), 1);
    assert_eq!(
        count(json!({"codeLens": false}), "textDocument/codeLens"),
        0
    );
}

#[test]
fn the_settings_that_name_programs() {
    let mut client = start();
    client.open("a.frag", "#version 450\nvoid main() {}\n");
    let settings = json!({"compiler": {"dxc": "no-such-dxc", "glslang": "no-such-glslang"}, "clangFormat": "no-such-formatter"});
    client.notify(
        "workspace/didChangeConfiguration",
        json!({"settings": {"shaderlens": settings}}),
    );
    let options = json!({"options": {"tabSize": 4, "insertSpaces": true}});
    let refusals = [
        ("no-such-dxc", ask(&mut client, "a.hlsl", "spirv")),
        ("no-such-glslang", ask(&mut client, "a.frag", "spirv")),
        (
            "no-such-formatter",
            client.ask("formatting", (0, 0), options),
        ),
    ];
    for (program, refusal) in refusals {
        assert!(
            refusal.to_string().contains(program),
            "{program}: {refusal}"
        );
    }
}
