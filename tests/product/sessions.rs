//! What the server remembers and notices over a working day, and how it keeps to the protocol.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::client::Client;
use crate::{Workspace, items};

const TWO: &str =
    "float4 VSMain() : SV_Position { return 0; }\nfloat4 PSMain() : SV_Target { return 1; }";
const USER: &str = "#include \"tone.hlsli\"\nfloat4 main() : SV_Target { return Tone(); }";
const TONE: &str = "float Tone() { return 1; }";
const TINT: &str = "float Tint() { return 1; }";
const GAINED: &str = "// dxc: -T ps_6_0\nfloat4 main() : SV_Target { return GAIN; }";

fn select(client: &mut Client, name: &str, kind: &str, value: &str) {
    client.request_about(
        name,
        "shaderlens/select",
        json!({"kind": kind, "value": value}),
    );
}

fn status(client: &mut Client, name: &str) -> Value {
    client.request_about(name, "shaderlens/status", json!({}))
}

#[test]
fn each_settings_file_keeps_its_own_variant_and_the_editor_can_store_them() {
    let variants = "[variants.low]\n[variants.high]";
    let files = [
        ("a/a.hlsl", TWO),
        ("b/b.hlsl", TWO),
        ("a/shaderlens.toml", variants),
        ("b/shaderlens.toml", variants),
    ];
    let mut client = Client::launch(
        Workspace::with(&files),
        json!({"capabilities": {}, "initializationOptions": {"picks": {}}}),
    );
    for (name, variant) in [("a/a.hlsl", "low"), ("b/b.hlsl", "high")] {
        client.open(name, TWO);
        select(&mut client, name, "variant", variant);
    }
    assert_eq!(status(&mut client, "a/a.hlsl")["variant"], "low");
    assert_eq!(status(&mut client, "b/b.hlsl")["picked"]["variant"], "high");
}

#[test]
fn a_picked_entry_point_outlives_its_tab_and_gives_way_when_it_is_renamed() {
    let mut client = Client::start(&[("a.hlsl", TWO)], json!({}));
    select(&mut client, "a.hlsl", "entry", "PSMain");
    client.close("a.hlsl");
    client.open("a.hlsl", TWO);
    assert_eq!(status(&mut client, "a.hlsl")["picked"]["entry"], "PSMain");
    client.change("a.hlsl", 2, json!({"text": TWO.replace("PSMain", "Shade")}));
    assert_eq!(client.pull_diagnostics("a.hlsl"), [] as [Value; 0]);
    assert_eq!(
        status(&mut client, "a.hlsl")["picked"]["entry"],
        Value::Null
    );
}

#[test]
fn only_includers_that_get_to_a_header_are_offered() {
    let skipping =
        "#if 0\n#include \"tone.hlsli\"\n#endif\nfloat4 main() : SV_Target { return 1; }";
    let mut client = Client::start(
        &[("tone.hlsli", TONE), ("a.hlsl", USER), ("b.hlsl", skipping)],
        json!({}),
    );
    client.request("workspace/symbol", json!({"query": "Tone"}));
    let status = status(&mut client, "tone.hlsli");
    assert_eq!(status["includers"], json!([client.uri("a.hlsl")]));
    assert_eq!(status["entryPoints"], json!([]));
}

#[test]
fn a_saved_header_is_reported_in_its_closed_includers_for_every_client() {
    let pulling = json!({"textDocument": {"diagnostic": {}}, "workspace": {"diagnostics": {"refreshSupport": true}}});
    for capabilities in [json!({}), pulling] {
        let mut client = Client::start(&[("tone.hlsli", TONE), ("a.hlsl", USER)], capabilities);
        for (version, text, count) in [(2, TINT, 1), (3, TONE, 0)] {
            client.change("tone.hlsli", version, json!({"text": text}));
            client.write("tone.hlsli", text);
            client.notify(
                "textDocument/didSave",
                json!({"textDocument": {"uri": client.uri("tone.hlsli")}}),
            );
            client.diagnostics(count);
        }
    }
}

#[test]
fn a_command_checks_the_workspace_with_progress() {
    let mut client = Client::start(&[("b.hlsl", TWO), ("a.hlsl", GAINED)], json!({}));
    let parameters = json!({"command": "shaderlens.checkWorkspace", "workDoneToken": "mine"});
    client.send_text(&json!({"jsonrpc": "2.0", "id": 99, "method": "workspace/executeCommand", "params": parameters}).to_string());
    client.wait(|message| message["params"]["token"] == "mine");
    assert_eq!(client.diagnostics(1)[0]["code"], "unknown-name");
}

#[test]
fn a_header_is_noticed_when_it_comes_though_git_ignores_it() {
    let user = USER.replace("tone.hlsli", "made/tone.hlsli");
    let mut client = Client::start(&[("a.hlsl", &user), (".gitignore", "made")], json!({}));
    for _ in 0..2 {
        client.wait(|message| message.to_string().contains("cannot find"));
        client.write("made/tone.hlsli", TONE);
        client.diagnostics(0);
        fs::remove_file(client.workspace.path("made/tone.hlsli")).unwrap();
    }
}

#[test]
fn a_change_event_counts_though_the_size_and_the_time_are_the_same() {
    let mut client = Client::start(&[("a.hlsl", USER), ("tone.hlsli", TONE)], json!({}));
    client.diagnostics(0);
    let path = client.workspace.path("tone.hlsli");
    let time = fs::metadata(&path).unwrap().modified().unwrap();
    client.write("new", TINT);
    fs::File::options()
        .write(true)
        .open(client.workspace.path("new"))
        .unwrap()
        .set_modified(time)
        .unwrap();
    fs::rename(client.workspace.path("new"), path).unwrap();
    client.tell_of_change("tone.hlsli");
    client.diagnostics(1);
}

#[test]
fn a_settings_file_shows_all_its_mistakes_and_keeps_its_good_keys() {
    let text = "incldue = []\ninclude = [\"gone\"]\ndefines = { GAIN = 1 }\n[variants.a]\nflags = \"-nonsense\"";
    let mut client = Client::launch(
        Workspace::with(&[("shaderlens.toml", ""), ("a.hlsl", GAINED)]),
        json!({"capabilities": {}}),
    );
    client.open_as("shaderlens.toml", "toml", text);
    let lines: Vec<Value> = items(&client.diagnostics_of("shaderlens.toml", 3))
        .iter()
        .map(|found| found["range"]["start"]["line"].clone())
        .collect();
    assert_eq!(lines, [0, 1, 4]);
    client.write("gone/a.h", "");
    client.diagnostics_of("shaderlens.toml", 2);
    client.open("a.hlsl", GAINED);
    client.diagnostics(0);
}

#[test]
fn hlsl_tools_settings_may_be_null_and_define_its_macro() {
    let settings = r#"{"root": null, "hlsl.additionalIncludeDirectories": null, "hlsl.preprocessorDefinitions": null}"#;
    let shader = GAINED.replace("GAIN", "__INTELLISENSE__");
    let workspace = Workspace::with(&[("shadertoolsconfig.json", settings), ("a.hlsl", &shader)]);
    assert!(
        workspace
            .command(&["check", "."])
            .output()
            .unwrap()
            .status
            .success()
    );
}

#[test]
fn settings_are_pulled_and_an_empty_change_does_not_wipe_them() {
    let settings = json!({"defines": {"GAIN": 1}});
    let pulling =
        json!({"capabilities": {"workspace": {"configuration": true}}, "settings": settings});
    let given = json!({"capabilities": {}, "initializationOptions": settings});
    for parameters in [pulling, given] {
        let mut client = Client::launch(Workspace::with(&[("a.hlsl", GAINED)]), parameters);
        client.open("a.hlsl", GAINED);
        client.diagnostics(0);
        client.notify("workspace/didChangeConfiguration", json!({"settings": {}}));
        assert_eq!(client.pull_diagnostics("a.hlsl"), [] as [Value; 0]);
    }
}

#[test]
fn unknown_requests_and_unreadable_messages_are_answered_and_cost_nothing_more() {
    let mut client = Client::start(&[("a.hlsl", TWO)], json!({}));
    assert_eq!(client.request("$/unknown", json!({}))["code"], -32601);
    client.send_text("{ not JSON");
    client.wait(|message| message["error"]["code"] == -32700);
    let change = json!({"textDocument": {"uri": client.uri("a.hlsl"), "version": 2}, "contentChanges": [{"text": format!("{GAINED} // HALF")}]});
    client.send_text(
        &json!({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": change})
            .to_string()
            .replace("HALF", r"\ud83d"),
    );
    client.diagnostics(1);
}

#[test]
fn a_client_gets_only_what_it_says_it_takes() {
    let text = "struct Light { float a; };\nfloat4 main() : SV_Target { float idle; float idle; return 1; }";
    let old = json!({"textDocument": {"diagnostic": {}, "publishDiagnostics": {}}});
    let mut client = Client::start(&[("a.hlsl", text)], old);
    assert_eq!(
        client.server_capabilities["diagnosticProvider"],
        Value::Null
    );
    let found = client
        .wait(|message| message["params"]["diagnostics"][0].is_object())
        .to_string();
    assert!(
        !found.contains("relatedInformation") && !found.contains("tags"),
        "{found}"
    );
    assert_eq!(
        client.ask("documentSymbol", (0, 0), json!({}))[0]["kind"],
        5
    );
}

#[test]
fn the_server_ends_with_the_clients_process() {
    let workspace = Workspace::with(&[]);
    let mut editor = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let flag = format!("--clientProcessId={}", editor.id());
    assert!(
        workspace
            .command(&[&flag])
            .stdin(Stdio::null())
            .status()
            .unwrap()
            .success()
    );
    let mut client = Client::launch(
        workspace,
        json!({"capabilities": {}, "processId": editor.id()}),
    );
    editor.kill().unwrap();
    editor.wait().unwrap();
    let _open_input = client.server.stdin.take();
    assert_eq!(client.server.wait().unwrap().code(), Some(1));
}

#[test]
fn remembered_references_follow_edits_of_the_shaders_and_of_the_header() {
    let mut client = Client::start(
        &[("tone.hlsli", TONE), ("a.hlsl", USER), ("b.hlsl", USER)],
        json!({}),
    );
    let count = |client: &mut Client| {
        let asked = json!({"position": {"line": 0, "character": 7}, "context": {"includeDeclaration": false}});
        items(&client.request_about("tone.hlsli", "textDocument/references", asked)).len()
    };
    assert_eq!((count(&mut client), count(&mut client)), (2, 2));
    client.write("b.hlsl", &USER.replace("Tone()", "Tone() + Tone(1)"));
    client.tell_of_change("b.hlsl");
    client.change(
        "tone.hlsli",
        2,
        json!({"text": format!("{TONE}\nfloat Tone(int a) {{ return a; }}")}),
    );
    assert_eq!(count(&mut client), 2);
    client.change(
        "tone.hlsli",
        3,
        json!({"text": "float Tone(int a = 0) { return a; }"}),
    );
    assert_eq!(count(&mut client), 3);
}

#[test]
fn a_long_line_is_cut_around_what_is_marked() {
    let text = format!(
        "/* é{} */ float4 main() : SV_Target {{ return absent; }}",
        " ".repeat(5000)
    );
    let output = Workspace::with(&[("a.hlsl", &text)])
        .command(&["check", "a.hlsl"])
        .output()
        .unwrap();
    let shown = String::from_utf8(output.stdout).unwrap();
    assert!(
        shown.contains("a.hlsl:1:5044") && shown.contains("^^^^^^") && shown.len() < 1000,
        "{shown}"
    );
}
