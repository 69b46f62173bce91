//! The user's own flags: how they are read, and what the compiler is given for them.

use std::process::Command;

use serde_json::{Value, json};

use crate::client::Client;
use crate::{Workspace, items};

const NEEDS_COUNT: &str = "float4 main() : SV_Target { return count; }\n";

fn check(workspace: &Workspace, file: &str, flags: &str) -> Vec<Value> {
    let mut arguments = vec!["check", file, "--format", "json", "--"];
    arguments.extend(flags.split(' '));
    items(&workspace.json(&arguments)).to_vec()
}

#[test]
fn slashes_and_response_files_are_flags_too() {
    let workspace = Workspace::with(&[
        ("a.hlsl", NEEDS_COUNT),
        ("flags.rsp", "-T ps_6_6\r\n-D count=2\r\n"),
    ]);
    assert_eq!(check(&workspace, "a.hlsl", "/T ps_6_6").len(), 1);
    assert!(check(&workspace, "a.hlsl", "/T ps_6_6 /D count=2").is_empty());
    assert!(check(&workspace, "a.hlsl", "@flags.rsp").is_empty());
}

#[test]
fn an_unknown_flag_gets_one_warning() {
    let shader = "float4 main() : SV_Target { return 1; }\n";
    let config = "flags = \"-T ps_6_6 -frobnicate\"\n";
    let workspace = Workspace::with(&[
        ("a.hlsl", shader),
        ("b.hlsl", shader),
        ("shaderlens.toml", config),
    ]);
    assert_eq!(workspace.findings(), ["shaderlens.toml:1 config"]);
}

#[test]
fn flags_that_lift_a_refusal_lift_our_error() {
    let unbound = "Texture1D<float> sky : register(t3);\n#define OTHER DescriptorTable(SRV(t3))\n\
        [RootSignature(\"SRV(t0)\")] float main(uint i : I) : SV_Target { return sky[i]; }\n";
    let unfinished = "float main(float a : A) : SV_Target { if (a > 0) return 1; }\n";
    for (shader, flag) in [
        (unbound, "-rootsig-define OTHER"),
        (unfinished, "-Wno-return-type"),
    ] {
        let workspace = Workspace::with(&[("a.hlsl", shader)]);
        let has_error = |flags: &str| {
            let found = check(&workspace, "a.hlsl", flags);
            found.iter().any(|one| one["severity"] == "error")
        };
        assert!(has_error("-T ps_6_6"), "{flag}");
        assert!(!has_error(&format!("-T ps_6_6 {flag}")), "{flag}");
    }
}

#[test]
fn a_forced_version_overrides_the_text() {
    let shader = "#version 110\nout vec4 colour;\nvoid main() { colour = vec4(1u); }\n";
    let workspace = Workspace::with(&[("a.frag", shader)]);
    assert!(!check(&workspace, "a.frag", "-S frag").is_empty());
    assert!(check(&workspace, "a.frag", "-S frag --glsl-version 330").is_empty());
}

#[test]
fn a_bound_register_gives_the_binding() {
    let shader =
        "Texture2D sky : register(t3);\nfloat4 main() : SV_Target { return sky[uint2(0, 0)]; }\n";
    let workspace = Workspace::with(&[("a.hlsl", shader)]);
    let command = "inspect a.hlsl --format json -- -T ps_6_6 -spirv -fvk-bind-register t3 0 7 1";
    let sky = &workspace.json(&Vec::from_iter(command.split(' ')))["resources"][0];
    assert_eq!((&sky["binding"], &sky["set"]), (&json!(7), &json!(1)));
}

/// The disassembly of the module that the compiler writes with the flags as they are.
fn own_module(workspace: &Workspace, file: &str, compiler: &str, flags: &str) -> String {
    let output = if compiler == "dxc" { "-Fo" } else { "-o" };
    let run = |program: &str, arguments: &str| {
        let mut command = Command::new(program);
        let done = command
            .args(arguments.split(' '))
            .current_dir(workspace.path(""))
            .output()
            .unwrap();
        assert!(done.status.success(), "{done:?}");
        String::from_utf8(done.stdout).unwrap()
    };
    run(compiler, &format!("{file} {flags} {output} own.spv"));
    run("spirv-dis", "own.spv")
}

#[test]
#[ignore = "needs the real compilers"]
fn the_rebuilt_flags_give_the_users_own_module() {
    let hlsl = "cbuffer C : register(b1) { float3 a; float4x4 m; };\n\
        float4 main(float4 p : P) : SV_Position { return mul(m, p) * a.x * SCALE; }\n";
    let glsl = "#version 450\nuniform float gain;\nout vec4 colour;\nvoid main() { colour = vec4(gain); }\n";
    let cases = [
        (
            "a.hlsl",
            hlsl,
            "dxc",
            "-T vs_6_6 -spirv -HV 2018 -DSCALE=2 -Zpr -fvk-invert-y",
        ),
        (
            "a.hlsl",
            hlsl,
            "dxc",
            "-T vs_6_0 -spirv -DSCALE -fspv-target-env=vulkan1.1spirv1.4 -fvk-b-shift 4 0 -O0",
        ),
        ("a.hlsl", hlsl, "glslang", "-V -D -e main -S vert -DSCALE=3"),
        (
            "a.frag",
            glsl,
            "glslang",
            "-V -R --aml --amb --target-env spirv1.4",
        ),
    ];
    for (file, text, compiler, flags) in cases {
        let config = format!("flags = \"{flags}\"\n");
        let mut client = Client::start(&[(file, text), ("shaderlens.toml", &config)], json!({}));
        let settings = json!({"settings": {"shaderlens": {"compiler": {compiler: compiler}}}});
        client.notify("workspace/didChangeConfiguration", settings);
        let answer = client.request_about(file, "shaderlens/spirv", json!({}));
        assert_eq!(
            answer["text"],
            own_module(&client.workspace, file, compiler, flags),
            "{flags}: {answer}"
        );
    }
}
