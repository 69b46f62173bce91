use serde_json::{Value, json};

use crate::WRONG;
use crate::client::Client;

const SHADER: &str = "#include \"light.hlsli\"
float4 main(float3 normal : NORMAL) : SV_Target {
    Light sun = light;
    return shade(sun, 2.0) * sun.colour;
}
";
const HEADER: &str = "struct Light { float4 colour; };
cbuffer Frame { Light light; };
/// Scales <b>the</b> light.
float4 shade(Light source, float strength) { return source.colour * strength; }
";
const CALL: (u32, u32) = (3, 12);

fn start(capabilities: Value) -> Client {
    Client::start(&[("a.hlsl", SHADER), ("light.hlsli", HEADER)], capabilities)
}

#[test]
fn every_feature_answers() {
    let mut client = start(json!({}));
    let cases = [
        ("hover", CALL, "/contents/value", "float strength"),
        ("completion", (3, 33), "/items/0/label", "colour"),
        ("signatureHelp", (3, 22), "/signatures/0/label", "shade("),
        ("definition", CALL, "/uri", "light.hlsli"),
        ("typeDefinition", (2, 11), "/range/start/character", "7"),
        ("references", CALL, "/1/uri", ".hlsl"),
        ("documentHighlight", (2, 11), "/2/range/start/line", "3"),
        ("prepareRename", CALL, "/start/character", "11"),
        ("rename", CALL, "", "light.hlsli"),
        ("documentLink", CALL, "/0/target", "light.hlsli"),
        ("documentSymbol", CALL, "/0/name", "main"),
        ("inlayHint", (3, 0), "", "strength"),
        ("codeLens", CALL, "/0/command/command", "shaderlens.inspect"),
        ("semanticTokens/full", CALL, "/data/0", "0"),
        ("semanticTokens/range", (3, 0), "/data/0", "3"),
        ("foldingRange", CALL, "/0/startLine", "1"),
        ("selectionRange", CALL, "/0/range/start/character", "11"),
    ];
    for (method, place, pointer, wanted) in cases {
        let more = match method {
            "references" => json!({"context": {"includeDeclaration": true}}),
            _ => json!({"newName": "illuminate"}),
        };
        let answer = client.ask(method, place, more);
        let part = answer
            .pointer(pointer)
            .map(Value::to_string)
            .unwrap_or_default();
        assert!(part.contains(wanted), "{method}: {answer}");
    }
    let item = client.ask("prepareCallHierarchy", CALL, json!({}))[0].clone();
    let caller =
        client.request("callHierarchy/incomingCalls", json!({"item": item}))[0]["from"].clone();
    assert_eq!(
        client.request("callHierarchy/outgoingCalls", json!({"item": caller}))[0]["to"]["name"],
        "shade"
    );
    assert_eq!(
        client.request("workspace/symbol", json!({"query": "shad"}))[0]["name"],
        "shade"
    );
    let document = json!({"textDocument": {"uri": client.uri("a.hlsl")}});
    assert_eq!(
        client.request("shaderlens/status", document.clone())["stage"],
        "fragment"
    );
    assert_eq!(
        client.request("shaderlens/inspect", document.clone())["report"]["blocks"][0]["size"],
        16
    );
    assert!(
        client.request("shaderlens/preprocess", document)["text"]
            .as_str()
            .unwrap()
            .contains("cbuffer")
    );
}

#[test]
fn markdown_snippets_and_documentation_come_when_asked_for() {
    let completion = json!({"completionItem": {"snippetSupport": true}});
    let mut client = start(
        json!({"textDocument": {"hover": {"contentFormat": ["markdown"]}, "completion": completion}}),
    );
    let hover = client.ask("hover", CALL, json!({}))["contents"]["value"].to_string();
    assert!(
        hover.contains("```hlsl") && !hover.contains(" <b>"),
        "{hover}"
    );
    let items = client.ask("completion", (3, 14), json!({}))["items"].clone();
    let item = items
        .as_array()
        .unwrap()
        .iter()
        .find(|item| item["label"] == "shade")
        .unwrap()
        .clone();
    assert!(item.get("documentation").is_none());
    assert!(
        client.request("completionItem/resolve", item)["documentation"]
            .to_string()
            .contains("Scales")
    );
    assert!(
        !start(json!({}))
            .ask("hover", CALL, json!({}))
            .to_string()
            .contains("```")
    );
}

#[test]
fn columns_follow_the_agreed_encoding_and_a_fix_is_offered() {
    for (encoding, column) in [("utf-8", 30), ("utf-16", 27), ("utf-32", 26)] {
        let mut client = Client::start(
            &[("a.hlsl", WRONG)],
            json!({"general": {"positionEncodings": [encoding]}}),
        );
        let found = client.diagnostics(1);
        assert_eq!(
            found[0]["range"]["start"],
            json!({"line": 2, "character": column})
        );
        let actions = client.ask(
            "codeAction",
            (2, column),
            json!({"context": {"diagnostics": found}}),
        );
        assert!(actions[0].to_string().contains("Load"), "{actions}");
    }
}

#[test]
fn diagnostics_can_be_pulled() {
    let mut client = Client::start(
        &[("a.hlsl", WRONG)],
        json!({"textDocument": {"diagnostic": {}}}),
    );
    assert_eq!(
        client.ask("diagnostic", (0, 0), json!({}))["items"][0]["code"],
        "texture-method"
    );
}

#[test]
fn a_header_refreshes_its_includer_from_the_editor_and_from_the_disk() {
    let mut client = start(json!({}));
    client.diagnostics(0);
    client.open("light.hlsli", HEADER);
    client.change(
        "light.hlsli",
        2,
        json!({"text": HEADER.replace("shade", "glow")}),
    );
    client.diagnostics(1);
    client.close("light.hlsli");
    client.diagnostics(0);
    client
        .workspace
        .write("light.hlsli", HEADER.replace("shade", "glow").as_bytes());
    client.notify(
        "workspace/didChangeWatchedFiles",
        json!({"changes": [{"uri": client.uri("light.hlsli"), "type": 2}]}),
    );
    assert!(client.diagnostics(1).to_string().contains("shade"));
}

#[test]
fn indexing_reports_its_progress() {
    let mut client = start(json!({"window": {"workDoneProgress": true}}));
    for kind in ["begin", "report", "end"] {
        let message = client.wait(|message| message["params"]["value"]["kind"] == kind);
        assert_eq!(message["method"], "$/progress");
    }
}

#[test]
fn careless_clients_are_borne() {
    let mut client = start(json!({}));
    let far = json!({"line": 999, "character": 999});
    client.change("unopened.hlsl", 2, json!({"text": "x"}));
    client.change(
        "a.hlsl",
        2,
        json!({"range": {"start": far, "end": far}, "text": "// end"}),
    );
    std::fs::remove_file(client.workspace.path("a.hlsl")).unwrap();
    assert_eq!(client.ask("hover", (999, 999), json!({})), Value::Null);
    assert!(
        client
            .ask("hover", CALL, json!({}))
            .to_string()
            .contains("strength")
    );
    drop(client.server.stdin.take());
    assert!(client.server.wait().unwrap().code().is_some());
}

#[test]
fn shutdown_and_exit_end_the_server() {
    let mut client = start(json!({}));
    assert_eq!(client.request("shutdown", Value::Null), Value::Null);
    client.notify("exit", Value::Null);
    assert!(client.server.wait().unwrap().success());
}

#[test]
#[ignore = "needs clang-format"]
fn formatting_honours_the_projects_style() {
    let files = [
        ("a.hlsl", "void f() {\nint a;\nint b;\n}\n"),
        (".clang-format", "IndentWidth: 7"),
    ];
    let options = json!({"options": {"tabSize": 4, "insertSpaces": true}});
    let edits = Client::start(&files, json!({})).ask("formatting", (0, 0), options);
    assert!(edits.to_string().contains("       int a;"), "{edits}");
}

#[test]
#[ignore = "needs dxc and spirv-dis"]
fn the_users_compiler_gives_the_disassembly_once_it_is_named() {
    let mut client = start(json!({}));
    let document = json!({"textDocument": {"uri": client.uri("a.hlsl")}});
    assert!(client.request("shaderlens/spirv", document.clone())["message"].is_string());
    let settings = json!({"settings": {"shaderlens": {"compiler": {"dxc": "dxc"}}}});
    client.notify("workspace/didChangeConfiguration", settings);
    let answer = client.request("shaderlens/spirv", document);
    assert!(
        answer["text"]
            .as_str()
            .is_some_and(|text| text.contains("OpEntryPoint")),
        "{answer}"
    );
}

#[test]
fn rename_reaches_a_shader_that_was_just_made_and_an_include_that_is_not_saved() {
    let header = "static float gain;\n";
    let user = "#include \"gain.hlsli\"\nfloat4 main() : SV_Target { return gain; }\n";
    let mut client = Client::pulling(crate::Workspace::with(&[
        ("gain.hlsli", header),
        ("old.hlsl", ""),
    ]));
    client.open("gain.hlsli", header);
    client.request("workspace/symbol", json!({"query": "gain"}));
    client.open("old.hlsl", user);
    client.workspace.write("new.hlsl", user.as_bytes());
    let place = json!({"position": {"line": 0, "character": 14}, "newName": "level"});
    let edit = client
        .request_about("gain.hlsli", "textDocument/rename", place)
        .to_string();
    assert!(
        edit.contains("old.hlsl") && edit.contains("new.hlsl"),
        "{edit}"
    );
}
