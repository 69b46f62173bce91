//! Commands, options, rule names and the formats that programs read.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use super::{RULES, TEXT, assert_holds};
use crate::{WRONG, Workspace};

/// An error with a related place, a warning and a hint.
const EACH_SEVERITY: &str = "float a;
float a;
float4 main(float4 v : V) : SV_Target {
    float2 narrow = v;
    float idle;
    return narrow.xyxy;
}
";

const COMPUTE: &str = "// dxc: -T cs_6_6 -E main -spirv
cbuffer Scene : register(b1) { float3 tint; float4x4 view; float weights[2]; };
RWTexture2D<float4> image : register(u2, space1);
groupshared float sums[8];
[numthreads(8, 4, 2)]
void main(uint3 id : SV_DispatchThreadID) {
    RayQuery<RAY_FLAG_NONE> query;
    query.Proceed();
    sums[id.x] = (float)((double)tint.x * weights[1]);
    image[id.xy] = sin(sums[0]);
}
";

fn each_severity() -> Workspace {
    Workspace::with(&[("a.hlsl", EACH_SEVERITY), ("b.hlsl", WRONG)])
}

#[test]
fn every_rule_keeps_its_name() {
    let levels: String = RULES
        .split_whitespace()
        .map(|rule| format!("{rule} = 'off'\n"))
        .collect();
    let config = format!("[rules]\n{levels}");
    let workspace = Workspace::with(&[("a.hlsl", WRONG), ("shaderlens.toml", &config)]);
    // A file that named an unknown rule would be refused whole, and the error would stay.
    assert_eq!(
        workspace.json(&["check", "a.hlsl", "--format", "json"]),
        json!([])
    );

    let sarif = workspace.json(&["check", "a.hlsl", "--format", "sarif"]);
    for rule in RULES.split_whitespace() {
        assert_holds(
            &sarif["runs"][0]["tool"]["driver"]["rules"],
            json!([{"id": rule}]),
        );
    }
}

#[test]
fn the_json_of_check() {
    let diagnostics = each_severity().json(&["check", ".", "--format", "json"]);
    let first = json!({"file": "a.hlsl", "line": 1, "column": 7, "end_line": 1, "end_column": 8, "message": TEXT});
    let expected = json!([
        {"file": "a.hlsl", "line": 2, "column": 7, "end_line": 2, "end_column": 8, "severity": "error",
         "code": "redefinition", "message": TEXT, "help": null, "related": [first]},
        {"line": 4, "severity": "warning", "code": "truncation"},
        {"line": 5, "severity": "hint", "code": "unused-variable"},
        {"file": "b.hlsl", "code": "texture-method", "help": TEXT, "related": []},
    ]);
    assert_holds(&diagnostics, expected);
}

#[test]
fn the_sarif_of_check() {
    let log = each_severity().json(&["check", "a.hlsl", "--format", "sarif"]);
    let on_line = |line: u32| {
        json!({"artifactLocation": {"uri": "a.hlsl"},
               "region": {"startLine": line, "startColumn": 7, "endLine": line, "endColumn": 8}})
    };
    let rule = json!({"id": "truncation", "shortDescription": {"text": TEXT}, "fullDescription": {"text": TEXT},
                      "defaultConfiguration": {"level": "warning"}});
    let results = json!([
        {"ruleId": "redefinition", "level": "error", "message": {"text": TEXT},
         "locations": [{"physicalLocation": on_line(2)}],
         "relatedLocations": [{"id": 0, "physicalLocation": on_line(1), "message": {"text": TEXT}}]},
        {"ruleId": "truncation", "level": "warning"},
        {"ruleId": "unused-variable", "level": "note"},
    ]);
    let run = json!({"tool": {"driver": {"name": "shaderlens", "version": TEXT, "rules": [rule]}},
                     "columnKind": "unicodeCodePoints", "results": results});
    assert_holds(&log, json!({"version": "2.1.0", "runs": [run]}));
}

#[test]
fn the_github_annotations_of_check() {
    let (_, text) = each_severity().run(&["check", ".", "--format", "github", "--hints"]);
    let starts = [
        "::error file=a.hlsl,line=2,col=7,endLine=2,endColumn=8,title=redefinition::",
        "::warning file=a.hlsl,line=4,",
        "::notice file=a.hlsl,line=5,",
    ];
    for start in starts {
        assert!(
            text.lines().any(|line| line.starts_with(start)),
            "{start} in {text}"
        );
    }
    assert!(text.contains("%0Ahelp: "), "{text}");
}

#[test]
fn the_json_of_inspect() {
    let workspace = Workspace::with(&[("a.hlsl", COMPUTE)]);
    let report = workspace.json(&["inspect", "a.hlsl", "--format", "json"]);
    let input = json!({"name": "id", "type": "uint3", "semantic": "SV_DispatchThreadID", "location": null,
                       "built_in": "GlobalInvocationId", "file": "a.hlsl", "line": 6});
    let members = json!([
        {"name": "tint", "type": "float3", "depth": 0, "offset": 0, "size": 12, "padding": 4,
         "array_stride": null, "matrix_stride": null, "row_major": null, "file": "a.hlsl", "line": 2},
        {"name": "view", "matrix_stride": 16, "row_major": false},
        {"name": "weights", "array_stride": 16},
    ]);
    let expected = json!({
        "language": "hlsl",
        "entry_points": [{"name": "main", "stage": "compute", "file": "a.hlsl", "line": 6,
            "minimum": {"name": "shader model 6.5", "cause": TEXT, "vulkan": [], "file": "a.hlsl", "line": 8},
            "workgroup_size": [8, 4, 2], "shared_bytes": 32, "capabilities": ["Shader", "Float64"],
            "resources": ["Scene", "image"], "inputs": [input], "outputs": []}],
        "capabilities": [{"name": "Float64", "cause": TEXT, "vulkan": ["feature shaderFloat64"], "file": "a.hlsl", "line": 9}],
        "extensions": [{"name": "SPV_KHR_ray_query", "cause": TEXT, "vulkan": ["VK_KHR_ray_query"], "file": "a.hlsl", "line": 7}],
        "resources": [{"name": "image", "type": "RWTexture2D<float4>", "register": "u2", "space": 1, "set": 1,
            "binding": 2, "descriptor": "VK_DESCRIPTOR_TYPE_STORAGE_IMAGE", "count": 1, "used": true,
            "file": "a.hlsl", "line": 3}],
        "blocks": [{"name": "Scene", "rule": "relaxed std140", "size": 112, "used": true, "file": "a.hlsl", "line": 2,
            "members": members}],
        "variables": [{"name": "sums", "type": "float[8]", "mode": "shared", "storage_class": "Workgroup",
            "nir": "nir_var_mem_shared", "writable": true, "file": "a.hlsl", "line": 4}],
        "calls": [{"line": 10, "column": 20, "name": "sin", "spirv": ["OpExtInst Sin"]}],
    });
    assert_holds(&report, expected);
}

#[test]
fn the_json_of_inspect_gives_glsl_locations() {
    let shader =
        "#version 450\nlayout(location = 2) out vec4 colour;\nvoid main() { colour = vec4(1); }\n";
    let report =
        Workspace::with(&[("a.frag", shader)]).json(&["inspect", "a.frag", "--format", "json"]);
    let output = json!({"name": "colour", "type": "vec4", "semantic": null, "location": 2, "built_in": null,
                        "file": "a.frag", "line": 2});
    let entry = json!({"stage": "fragment", "workgroup_size": null, "shared_bytes": null, "outputs": [output]});
    assert_holds(
        &report,
        json!({"language": "glsl", "entry_points": [entry]}),
    );
}

#[test]
fn warnings_fail_and_hints_show_only_when_asked() {
    let shader = EACH_SEVERITY.replacen("float a;\n", "", 2);
    let workspace = Workspace::with(&[("a.hlsl", &shader)]);
    let (status, text) = workspace.run(&["check", "a.hlsl", "--format", "text"]);
    assert_eq!(status, 0);
    assert!(
        text.contains("warning[truncation]") && !text.contains("hint["),
        "{text}"
    );
    assert!(
        text.ends_with("0 errors and 1 warning in 1 file\n"),
        "{text}"
    );

    let (status, text) = workspace.run(&["check", "a.hlsl", "--deny-warnings", "--hints"]);
    assert_eq!(status, 1);
    assert!(text.contains("hint[unused-variable]"), "{text}");
}

#[test]
fn standard_input_has_a_name_and_takes_compiler_flags() {
    let workspace = Workspace::with(&[]);
    let answer = |command: &str| -> Value {
        let arguments = [
            command,
            "-",
            "--stdin-name",
            "a.frag",
            "--format",
            "json",
            "--",
            "-V",
            "-DTYPE=int",
        ];
        let mut command = workspace.command(&arguments);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let shader = b"#version 450\nlayout(location = 0) in TYPE id;\nvoid main() {}\n";
        child.stdin.take().unwrap().write_all(shader).unwrap();
        serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap()
    };
    assert_holds(
        &answer("check"),
        json!([{"file": "a.frag", "code": "flat"}]),
    );
    assert_holds(
        &answer("inspect")["variables"],
        json!([{"file": "a.frag", "type": "int"}]),
    );
}

#[test]
fn a_folder_is_searched_less_what_is_ignored() {
    let workspace = Workspace::with(&[
        ("kept/a.hlsl", WRONG),
        ("built/a.hlsl", WRONG),
        ("vendor/a.hlsl", WRONG),
        (".gitignore", "built\n"),
        (".shaderlensignore", "vendor\n"),
    ]);
    let (_, text) = workspace.run(&["check", "."]);
    assert!(
        text.contains("kept") && text.ends_with("in 1 file\n"),
        "{text}"
    );
}

#[test]
fn every_way_to_start_the_server_is_taken() {
    let workspace = Workspace::with(&[]);
    for arguments in [&[][..], &["--stdio"], &["lsp"], &["lsp", "--stdio"]] {
        // Its input is empty, so it ends at once.
        let (status, text) = workspace.run(arguments);
        assert!(status != 2 && text.is_empty(), "{arguments:?}: {text}");
    }
    assert!(workspace.run(&["--version"]).1.starts_with("shaderlens "));
}

#[test]
fn explain_fails_only_on_an_unknown_name() {
    let workspace = Workspace::with(&[]);
    for name in [
        "truncation",
        "saturate",
        "SV_Target",
        "GL_EXT_ray_query",
        "Float64",
    ] {
        let (status, text) = workspace.run(&["explain", name]);
        assert!(status == 0 && text.contains(name), "{text}");
    }
    assert_eq!(workspace.run(&["explain", "nothing-at-all"]).0, 1);
}
