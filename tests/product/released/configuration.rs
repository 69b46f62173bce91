//! Every key of `shaderlens.toml`, and the other ways to configure a shader.

use serde_json::json;

use super::{assert_holds, has_released_rule};
use crate::{Workspace, items};

const EVERY_KEY: &str = r#"
flags = "-T ps_6_6 -E main -spirv -fspv-target-env=vulkan1.3 -D FROM_FLAGS=1"
language = "hlsl"
include = ["far/headers"]
defines = { NUMBER = 8, REAL = 0.5, WORD = "float4", ON = true, OFF = false }
virtual-paths = { "/Game" = "far/game" }
preludes = ["far/injected.h"]
unused = ["local", "parameter"]
variant = "high"

[rules]
truncation = "error"
macro-redefinition = "hint"
texture-method = "warning"
recursion = "off"

[floor]
shader-model = "6.5"
vulkan = "1.0"
allow = ["Int64"]
deny = ["DerivativeControl"]
profile = "devices.json"
profile-name = "strong"

[variants.high]
defines = { QUALITY = 2 }
[variants.low]
defines = { QUALITY = 1 }

[[overrides]]
files = ["post/**/*.hlsl"]
flags = ["-D", "POST=1"]
"#;

const DEVICES: &str = r#"{
  "capabilities": {
    "nothing": {},
    "doubles": {"features": {"VkPhysicalDeviceFeatures": {"shaderFloat64": true, "shaderInt16": false}}}
  },
  "profiles": {
    "weak": {"api-version": "1.0.0", "capabilities": ["nothing"]},
    "strong": {"api-version": "1.0.0", "capabilities": ["doubles"]}
  }
}"#;

fn pixel(globals: &str, body: &str) -> String {
    format!("{globals}\nfloat4 main(float4 v : V) : SV_Target {{\n{body}\n}}\n")
}

fn project(config: &str, name: &str, shader: &str) -> Workspace {
    Workspace::with(&[
        ("shaderlens.toml", config),
        ("devices.json", DEVICES),
        ("far/headers/tint.hlsli", "#define tint 1\n"),
        ("far/game/fog.hlsli", "#define fog 1\n"),
        ("far/injected.h", "#define injected 1\n"),
        // Nearer, so that a search of the workspace finds these and not those above.
        ("near/tint.hlsli", ""),
        ("Game/fog.hlsli", ""),
        (name, shader),
    ])
}

/// Each diagnostic as `severity[rule]`.
fn check(workspace: &Workspace, more_arguments: &[&str]) -> Vec<String> {
    let arguments = [&["check", "--format", "json"], more_arguments].concat();
    let mut found = Vec::new();
    for diagnostic in items(&workspace.json(&arguments)) {
        if !has_released_rule(diagnostic) {
            continue;
        }
        let severity = diagnostic["severity"].as_str().unwrap();
        let rule = diagnostic["code"].as_str().unwrap();
        found.push(format!("{severity}[{rule}]"));
    }
    found
}

/// The shader gets `expected` with every key, and something else once the line that starts with `key` is gone.
#[track_caller]
fn assert_effect_in(name: &str, key: &str, shader: &str, expected: &[&str]) {
    let workspace = project(EVERY_KEY, name, shader);
    assert_eq!(check(&workspace, &[name]), expected, "with `{key}`");

    let others: Vec<&str> = EVERY_KEY
        .lines()
        .filter(|line| !line.starts_with(key))
        .collect();
    workspace.write("shaderlens.toml", others.join("\n").as_bytes());
    assert_ne!(check(&workspace, &[name]), expected, "without `{key}`");
}

#[track_caller]
fn assert_effect(key: &str, shader: &str, expected: &[&str]) {
    assert_effect_in("near/a.hlsl", key, shader, expected);
}

/// A shader that is clean only where the preprocessor finds the condition true.
fn requiring(condition: &str) -> String {
    pixel(
        "",
        &format!("#if !({condition})\nv = missing;\n#endif\nreturn v;"),
    )
}

#[test]
fn flags_and_defines() {
    assert_effect("flags = \"", &requiring("FROM_FLAGS"), &[]);
    assert_effect(
        "defines = { NUMBER",
        &requiring("NUMBER == 8 && ON == 1 && !defined(OFF)"),
        &[],
    );
    assert_effect(
        "defines = { NUMBER",
        &pixel("", "WORD w = REAL; return v * w;"),
        &[],
    );
}

#[test]
fn language() {
    let shader = "float half_of(float x) { return x / 2.0; }\n";
    for language in ["hlsl", "glsl"] {
        let workspace = project(&format!("language = '{language}'"), "a.h", shader);
        let report = workspace.json(&["inspect", "a.h", "--format", "json"]);
        assert_eq!(report["language"], language);
    }
}

#[test]
fn include_folders_virtual_paths_and_preludes() {
    assert_effect_in(
        "a.hlsl",
        "include",
        &pixel("#include <tint.hlsli>", "return v * tint;"),
        &[],
    );
    assert_effect(
        "virtual-paths",
        &pixel("#include \"/Game/fog.hlsli\"", "return v * fog;"),
        &[],
    );
    assert_effect("preludes", &pixel("", "return v * injected;"), &[]);
}

#[test]
fn unused_modes() {
    let shader = pixel(
        "float4 first(float4 a, float4 b) { return a; }",
        "return first(v, v);",
    );
    assert_effect("unused", &shader, &["hint[unused-variable]"]);
}

#[test]
fn every_mode_keeps_its_name() {
    let config = "unused = ['input', 'output', 'private', 'local', 'parameter', 'uniform', 'uniform-buffer',
        'storage-buffer', 'push-constant', 'image', 'system-value', 'shared', 'task-payload', 'ray-payload',
        'ray-payload-in', 'callable-data', 'callable-data-in', 'hit-attribute', 'shader-record', 'physical-buffer']";
    let workspace = project(config, "a.hlsl", &pixel("Texture2D idle;", "return v;"));
    assert_eq!(check(&workspace, &["a.hlsl"]), ["hint[unused-variable]"]);
}

#[test]
fn rule_levels() {
    let truncating = pixel("", "float2 narrow = v; return narrow.xyxy;");
    assert_effect("truncation", &truncating, &["error[truncation]"]);
    let filtering = pixel(
        "Texture2DMS<float4> t; SamplerState s;",
        "return t.Sample(s, v.xy);",
    );
    assert_effect("texture-method", &filtering, &["warning[texture-method]"]);
    let redefining = pixel("#define A 1\n#define A 2", "return v * A;");
    assert_effect(
        "macro-redefinition",
        &redefining,
        &["hint[macro-redefinition]"],
    );
    let recursing = pixel(
        "float4 again(float4 x) { return again(x); }",
        "return again(v);",
    );
    assert_effect("recursion", &recursing, &[]);
}

#[test]
fn the_floors_capabilities() {
    let too_much = &["error[target-floor]"];
    assert_effect(
        "allow",
        &pixel("", "return (float)((int64_t)v.x * (int64_t)v.y);"),
        &[],
    );
    assert_effect("deny", &pixel("", "return ddx_fine(v);"), too_much);
    let doubles = pixel("", "return (float)((double)v.x * v.y);");
    let strong = project(EVERY_KEY, "a.hlsl", &doubles);
    assert_eq!(check(&strong, &["a.hlsl"]), [""; 0]);
    let weak = project(&EVERY_KEY.replace("strong", "weak"), "a.hlsl", &doubles);
    assert_eq!(check(&weak, &["a.hlsl"]), too_much);
}

#[test]
fn the_floors_versions() {
    let heap = pixel(
        "// dxc: -T ps_6_6",
        "Texture2D t = ResourceDescriptorHeap[0]; return t[v.xy];",
    );
    let wave = pixel(
        "// dxc: -T ps_6_6 -spirv -fspv-target-env=vulkan1.1",
        "return WaveIsFirstLane() * v;",
    );
    for (key, too_low, enough, shader) in [
        ("shader-model", "6.5", "6.6", heap),
        ("vulkan", "1.0", "1.1", wave),
    ] {
        let floor =
            |version: &str| project(&format!("floor.{key} = '{version}'"), "a.hlsl", &shader);
        assert_eq!(
            check(&floor(too_low), &["a.hlsl"]),
            ["error[target-floor]"],
            "{key}"
        );
        assert_eq!(check(&floor(enough), &["a.hlsl"]), [""; 0], "{key}");
    }
}

#[test]
fn variants() {
    let shader = requiring("QUALITY == 2");
    assert_effect("variant =", &shader, &[]);

    let workspace = project(EVERY_KEY, "a.hlsl", &shader);
    assert_eq!(
        check(&workspace, &["a.hlsl", "--variant", "low"]),
        ["error[unknown-name]"]
    );
    assert_eq!(
        check(&workspace, &["a.hlsl", "--all-variants"]),
        ["error[unknown-name]"]
    );
    assert_eq!(
        workspace.run(&["inspect", "a.hlsl", "--variant", "low"]).0,
        1
    );
    assert_eq!(
        workspace.run(&["check", "a.hlsl", "--variant", "middle"]).0,
        2
    );
}

#[test]
fn overrides() {
    assert_effect_in("post/blur/a.hlsl", "flags = [", &requiring("POST"), &[]);
    let elsewhere = project(EVERY_KEY, "a.hlsl", &requiring("POST"));
    assert_eq!(check(&elsewhere, &["a.hlsl"]), ["error[unknown-name]"]);
}

#[test]
fn the_comment_beats_the_file_and_the_command_line_beats_both() {
    for mark in ["shaderlens", "dxc"] {
        let shader = format!("// {mark}: -D NUMBER=2\n{}", requiring("NUMBER == 2"));
        let workspace = project(EVERY_KEY, "a.hlsl", &shader);
        assert_eq!(check(&workspace, &["a.hlsl"]), [""; 0]);
        assert_eq!(
            check(&workspace, &["a.hlsl", "--", "-DNUMBER=3"]),
            ["error[unknown-name]"]
        );
    }
    for mark in ["glslang", "glslc"] {
        let shader =
            format!("// {mark}: -DTYPE=int\n#version 450\nin TYPE id;\nvoid main() {{}}\n");
        let diagnostics =
            project("", "a.frag", &shader).json(&["check", "a.frag", "--format", "json"]);
        assert_holds(&diagnostics, json!([{"code": "flat"}]));
    }
}

#[test]
fn comments_silence_a_line() {
    let body = "v = a; // shaderlens-ignore: unknown-name
// shaderlens-ignore-next-line: unknown-name
v = b;
v = c; // shaderlens-ignore
return d; // shaderlens-ignore: truncation";
    let workspace = project("", "a.hlsl", &pixel("", body));
    assert_eq!(check(&workspace, &["a.hlsl"]), ["error[unknown-name]"]);
}
