//! ShaderLab and shaders in strings, through an editor and through `check`.

use serde_json::{Value, json};

use crate::client::Client;
use crate::{Workspace, items};

const LAB: &str = r#"Shader "Glow" {
    Properties { _MainTex ("Texture", 2D) = "white" {}
        _Cull ("Cull", Float) = 2 }
    Dependency "Base" = "Diffuse"
    SubShader { Pass {
        Blend One OneMinusSrcAlpha
        Cull [_Cull]
        CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        float4 _MainTex_ST;
        v2f_img vert(appdata_img v) { v2f_img o; o.pos = UnityObjectToClipPos(v.vertex); o.uv = TRANSFORM_TEX(v.texcoord, _MainTex); return o; }
        fixed4 frag(v2f_img i) : SV_Target { return tex2D(_MainTex, i.uv); }
        ENDCG
    } }
    CGINCLUDE
    #include "UnityCG.cginc"
    sampler2D _MainTex;
    ENDCG
}"#;

const SCRIPT: &str = "const é = 1, fragment = \"precision highp float;\\nuniform vec4 tint;\\nvoid main() { gl_FragColor = tint.xyzq; }\";\nuse(fragment);";

fn labels(list: &Value) -> Vec<&str> {
    items(&list["items"])
        .iter()
        .filter_map(|item| item["label"].as_str())
        .collect()
}

fn editing(name: &str, language: &str, text: &str) -> Client {
    let mut client = Client::launch(
        Workspace::with(&[(name, text)]),
        json!({"capabilities": {}}),
    );
    client.wait_for_index();
    client.open_as(name, language, text);
    client
}

fn marked_files(workspace: &Workspace) -> Vec<String> {
    let output = workspace
        .command(&["check", ".", "--format", "json"])
        .output()
        .unwrap();
    let found: Value = serde_json::from_slice(&output.stdout).unwrap();
    let errors = items(&found)
        .iter()
        .filter(|found| found["severity"] == "error");
    errors
        .map(|found| {
            found["file"]
                .as_str()
                .unwrap()
                .trim_start_matches("./")
                .into()
        })
        .collect()
}

#[test]
fn shader_lab_has_hover_completion_and_definition_without_unity() {
    let mut client = editing("a.shader", "shaderlab", LAB);
    assert!(
        client
            .pull_diagnostics("a.shader")
            .iter()
            .all(|found| found["severity"] == 4)
    );
    for (word, told) in [
        ("OneMinusSrcAlpha", "alpha"),
        ("UnityObjectToClipPos", "float4"),
    ] {
        let hover = client
            .ask_at("a.shader", word, "hover", json!({}))
            .to_string();
        assert!(hover.contains(told), "{hover}");
    }
    assert!(
        labels(&client.ask_at("a.shader", "OneMinusSrcAlpha", "completion", json!({})))
            .contains(&"DstColor")
    );
    assert!(
        labels(&client.ask_at("a.shader", "vertex);", "completion", json!({})))
            .contains(&"texcoord")
    );
    assert_eq!(
        client.ask_at("a.shader", "_Cull]", "definition", json!({}))["range"]["start"]["line"],
        2
    );
}

#[test]
fn a_property_is_renamed_with_its_variables() {
    let mut client = editing("a.shader", "shaderlab", LAB);
    let edit = client.ask_at(
        "a.shader",
        "_MainTex",
        "rename",
        json!({"newName": "_Base"}),
    );
    assert_eq!(
        items(&edit["changes"][client.uri("a.shader")]).len(),
        LAB.matches("_MainTex").count(),
        "{edit}"
    );
}

#[test]
fn the_headers_of_the_editor_that_the_project_names_are_found() {
    let headers = "home/Unity/Hub/Editor/2022.3.1f1/Editor/Data/CGIncludes";
    let shader = "#pragma kernel Main\n#include \"UnityCG.cginc\"\n[numthreads(1, 1, 1)] void Main() { float a[UNITY_VERSION == 202231]; a[0] = onlyThere + nowhere; }";
    let workspace = Workspace::with(&[
        (
            "game/ProjectSettings/ProjectVersion.txt",
            "m_EditorVersion: 2022.3.1f1",
        ),
        ("game/Assets/a.compute", shader),
        (&format!("{headers}/HLSLSupport.cginc"), ""),
        (&format!("{headers}/UnityCG.cginc"), "float onlyThere;"),
    ]);
    let mut command = workspace.command(&["check", "Assets"]);
    let output = command
        .current_dir(workspace.path("game"))
        .env("HOME", workspace.path("home"))
        .output()
        .unwrap();
    let shown = String::from_utf8(output.stdout).unwrap();
    assert!(
        shown.contains("name `nowhere`") && shown.matches("error[").count() == 1,
        "{shown}"
    );
}

#[test]
fn a_string_is_served_past_its_escapes_and_the_code_around_it_is_not() {
    let mut client = editing("a.js", "javascript", SCRIPT);
    let column = |word: &str| SCRIPT[..SCRIPT.find(word).unwrap()].chars().count();
    assert_eq!(
        client.diagnostics_of("a.js", 1)[0]["range"]["start"]["character"],
        column("xyzq")
    );
    assert_eq!(
        client.ask_at("a.js", "tint.", "definition", json!({}))["range"]["start"]["character"],
        column("tint;")
    );
    assert!(labels(&client.ask_at("a.js", "tint.", "completion", json!({}))).contains(&"tint"));
    for method in ["hover", "completion", "definition", "signatureHelp"] {
        assert_eq!(
            client.ask_at("a.js", "fragment);", method, json!({})),
            Value::Null,
            "{method}"
        );
    }
    client.change("a.js", 2, json!({"text": "// no shader\nuse(1);"}));
    assert_eq!(
        client.request_about("a.js", "textDocument/semanticTokens/full", json!({}))["data"],
        json!([])
    );
}

#[test]
fn check_passes_over_dependencies_bundles_and_what_is_turned_off() {
    let minified = format!("{}{}", "a();".repeat(500), SCRIPT.replace('\n', ""));
    let workspace = Workspace::with(&[
        ("a.js", SCRIPT),
        ("node_modules/b.js", SCRIPT),
        ("c.min.js", SCRIPT),
        ("d.js", &minified),
        ("off/e.js", SCRIPT),
        ("off/shaderlens.toml", "embedded = false"),
        (
            "Library/PackageCache/f.hlsl",
            "float4 main() : SV_Target { return absent; }",
        ),
    ]);
    assert_eq!(marked_files(&workspace), ["a.js"]);
}

#[test]
fn what_an_engine_only_includes_is_no_shader_of_its_own() {
    let workspace = Workspace::with(&[
        (
            "Assets/pass.hlsl",
            "float4 frag(Varyings input) : SV_Target { return Shade(input); }",
        ),
        ("Assets/pass.hlsl.meta", ""),
        ("shaders/shaders.properties", ""),
        (
            "shaders/program/sky.glsl",
            "void main() { gl_FragColor = skyOfTheIncluder; }",
        ),
        (
            "shaders/lib/sway.glsl",
            "position.x += sway;\nif (wet) { position.y = vec2(0).z; }",
        ),
    ]);
    assert_eq!(marked_files(&workspace), ["shaders/lib/sway.glsl"]);
}
