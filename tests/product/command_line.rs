use std::process::Stdio;

use serde_json::json;

use crate::{WRONG, Workspace};

const CHECK: &[&str] = &["check", "a.hlsl", "--format", "json"];

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

#[test]
fn the_status_tells_clean_from_wrong_from_misuse() {
    let workspace = Workspace::with(&[
        ("a.hlsl", WRONG),
        ("b.hlsl", "float4 main() : SV_Target { return 1; }"),
    ]);
    assert_eq!(workspace.run(&["check", "b.hlsl"]).0, 0);
    assert_eq!(workspace.run(&["check", "."]).0, 1);
    assert_eq!(
        workspace.run(&["check", "b.hlsl", "--", "-T", "pixel"]).0,
        2
    );
    let (status, text) = workspace.run(&["check", "missing.hlsl"]);
    assert!(status == 2 && text.contains("missing.hlsl"), "{text}");
}

#[test]
fn every_format_gives_the_place_and_the_rule() {
    let workspace = Workspace::with(&[("a.hlsl", WRONG)]);
    let found = &workspace.json(CHECK)[0];
    assert_eq!(
        json!([found["line"], found["column"], found["code"]]),
        json!([3, 27, "texture-method"])
    );
    let sarif = workspace.json(&["check", "a.hlsl", "--format", "sarif"]);
    assert_eq!(sarif["runs"][0]["results"][0]["ruleId"], "texture-method");
    let (_, annotations) = workspace.run(&["check", "a.hlsl", "--format", "github"]);
    assert!(
        annotations.starts_with("::error file=a.hlsl,"),
        "{annotations}"
    );
    let (_, text) = workspace.run(&["check", "a.hlsl"]);
    assert!(text.contains("scene.Load("), "{text}");
}

#[test]
fn a_file_as_people_save_it_gives_the_clean_result() {
    let workspace = Workspace::with(&[("a.hlsl", WRONG)]);
    let clean = workspace.json(CHECK);
    let saved = [
        format!("\u{feff}{WRONG}").into_bytes(),
        WRONG.replace('\n', "\r\n").into_bytes(),
        WRONG.trim_end().into(),
        utf16(WRONG),
        [WRONG.as_bytes(), b"// caf\xe9\n"].concat(),
    ];
    for bytes in saved {
        workspace.write("a.hlsl", &bytes);
        assert_eq!(workspace.json(CHECK), clean);
    }
}

#[test]
fn configuration_as_people_save_it_gives_the_clean_result() {
    let configs = [
        ("shaderlens.toml", "#", "[defines]\n\tVALUE = 1\n"),
        (
            "shadertoolsconfig.json",
            "//",
            "{\n\t\"hlsl.preprocessorDefinitions\": { \"VALUE\": 1 }\n}\n",
        ),
    ];
    for (name, comment, clean) in configs {
        let workspace =
            Workspace::with(&[("a.hlsl", "float4 main() : SV_Target { return VALUE; }")]);
        assert_eq!(workspace.json(CHECK)[0]["code"], "unknown-name");
        let saved = [
            format!("\u{feff}{comment} é😀\n{clean}").into_bytes(),
            clean.replace('\n', "\r\n").into_bytes(),
            clean.trim_end().into(),
            utf16(clean),
            [comment.as_bytes(), b" caf\xe9\n", clean.as_bytes()].concat(),
        ];
        for bytes in saved {
            workspace.write(name, &bytes);
            assert_eq!(workspace.json(CHECK), json!([]), "{name}: {bytes:?}");
        }
        #[cfg(unix)]
        {
            std::fs::rename(workspace.path(name), workspace.path("real")).unwrap();
            std::os::unix::fs::symlink("real", workspace.path(name)).unwrap();
            assert_eq!(workspace.json(CHECK), json!([]), "{name} as a link");
        }
    }
}

#[test]
fn a_fault_in_the_configuration_is_named() {
    let workspace = Workspace::with(&[
        ("a.hlsl", WRONG),
        ("shaderlens.toml", "[rules]\ntexture-metod = \"off\""),
    ]);
    let (status, text) = workspace.run(&["check", "a.hlsl"]);
    assert!(
        status != 0 && text.contains("shaderlens.toml") && text.contains("did you mean"),
        "{text}"
    );
}

#[test]
fn a_reader_that_leaves_ends_the_output_quietly() {
    let workspace = Workspace::with(&[(
        "a.hlsl",
        &format!("void f() {{ {} }}", "nothing = 1;\n".repeat(450)),
    )]);
    let mut command = workspace.command(&["check", "a.hlsl"]);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(
        !String::from_utf8_lossy(&output.stderr)
            .to_lowercase()
            .contains("pipe"),
        "{output:?}"
    );
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_a_folder_or_pipe_is_no_header() {
    let workspace = Workspace::with(&[
        ("real.hlsl", WRONG),
        ("b.hlsl", "#include \"pipe\"\n#include \".\"\n"),
    ]);
    std::os::unix::fs::symlink("real.hlsl", workspace.path("a.hlsl")).unwrap();
    assert_eq!(workspace.json(CHECK)[0]["code"], "texture-method");
    let made = std::process::Command::new("mkfifo")
        .arg(workspace.path("pipe"))
        .status();
    assert!(made.unwrap().success());
    let diagnostics = workspace.json(&["check", "b.hlsl", "--format", "json"]);
    let codes = crate::items(&diagnostics)
        .iter()
        .map(|found| &found["code"]);
    assert_eq!(
        Vec::from_iter(codes),
        ["partly-checked", "unknown-include", "unknown-include"]
    );
}

#[test]
fn inspect_and_explain_answer_from_the_tables() {
    let shader =
        "cbuffer C { float3 a; float2 b; };\nfloat4 main() : SV_Target { return sin(b.x); }";
    let workspace = Workspace::with(&[("a.hlsl", shader)]);
    let report = workspace.json(&["inspect", "a.hlsl", "--format", "json"]);
    assert_eq!(report["blocks"][0]["members"][1]["offset"], 16);
    let instruction = report["calls"][0]["spirv"][0].as_str().unwrap();
    assert!(instruction.contains("Sin"), "{instruction}");
    let (_, texture) = workspace.run(&["explain", "Texture2DMS"]);
    assert!(texture.contains("Load"), "{texture}");
    let (_, packed) = workspace.run(&["explain", "int8_t4_packed"]);
    assert!(packed.contains("32-bit integer that packs"), "{packed}");
    let (_, misspelt) = workspace.run(&["explain", "texture-metod"]);
    assert!(misspelt.contains("texture-method"), "{misspelt}");
}

#[test]
fn a_mesh_shader_needs_the_version_that_glslang_asks_of_its_stage() {
    let shader = "#version 460\n#extension GL_EXT_mesh_shader : require\nvoid main() {}";
    let workspace = Workspace::with(&[("a.task", shader)]);
    let report = workspace.json(&["inspect", "a.task", "--format", "json"]);
    assert_eq!(report["entry_points"][0]["minimum"]["name"], "GLSL 450");
}

#[test]
fn inspect_counts_a_redeclared_builtin_and_a_block_without_a_name() {
    let shader = "#version 450
out float gl_CullDistance[2];
layout(location = 1) out Corner { vec2 uv; };
void main() { uv = vec2(0); }";
    let workspace = Workspace::with(&[("a.vert", shader)]);
    let report = workspace.json(&["inspect", "a.vert", "--format", "json"]);
    let entry = &report["entry_points"][0];
    assert_eq!(entry["minimum"]["cause"], "`gl_CullDistance`");
    assert_eq!(entry["outputs"][0]["name"], "Corner");
}
