//! `check --fix`.

use std::fs;

use crate::Workspace;
use crate::command_line::utf16;

const MAIN: &str = "float4 main(float4 p : P) : SV_Target { return get(p); }";
const GET: &str = "T get(float4 v) { return v; }\n";

/// The first file after `check --fix` of it alone.
fn fixed(files: &[(&str, &str)]) -> String {
    let workspace = Workspace::with(files);
    let (status, output) = workspace.run(&["check", files[0].0, "--fix"]);
    assert_ne!(status, 2, "{output}");
    fs::read_to_string(workspace.path(files[0].0)).unwrap()
}

fn includer(ty: &str) -> String {
    format!("typedef {ty} T;\n#include \"get.hlsli\"\n{MAIN}")
}

#[test]
fn it_keeps_the_encoding_and_the_line_ends() {
    let shader =
        |flat: &str| format!("#version 450\r\n// é\r\n{flat}in int id;\r\nvoid main() {{}}");
    let workspace = Workspace::with(&[]);
    workspace.write("a.frag", &utf16(&shader("")));
    assert_eq!(workspace.run(&["check", "a.frag", "--fix"]).0, 0);
    assert_eq!(
        fs::read(workspace.path("a.frag")).unwrap(),
        utf16(&shader("flat "))
    );
}

#[test]
fn a_header_is_fixed_only_if_all_its_includers_agree() {
    let with = |other: &str| {
        fixed(&[
            ("get.hlsli", GET),
            ("a.hlsl", &includer("float")),
            ("b.hlsl", other),
        ])
    };
    assert!(with(&includer("half")).contains("v.x;"));
    assert_eq!(with(&includer("float4")), GET);
    assert_eq!(with(&includer("float2")), GET);
    assert_eq!(
        with(&format!(
            "#if X\n{}\n#endif\nfloat4 other() : SV_Target {{ return 1; }}",
            includer("float4")
        )),
        GET
    );
    assert_eq!(
        with(&includer("float4").replace(
            "#include \"get.hlsli\"",
            "#define FILE \"get.hlsli\"\n#include FILE"
        )),
        GET
    );
    let varying = "in int id;\n";
    let stage = "#version 450\n#include \"io.glsl\"\nvoid main() {}";
    assert_eq!(
        fixed(&[("io.glsl", varying), ("a.frag", stage)]),
        "flat in int id;\n"
    );
    assert_eq!(
        fixed(&[("io.glsl", varying), ("a.frag", stage), ("a.vert", stage)]),
        varying
    );
}

#[test]
fn text_that_is_compiled_in_several_ways_is_left_alone() {
    let variants = "variant = \"a\"\n[variants.a]\ndefines = { T = \"float\" }\n[variants.b]\ndefines = { T = \"float4\" }";
    let text = format!("{GET}{MAIN}");
    assert_eq!(
        fixed(&[("a.hlsl", &text), ("shaderlens.toml", variants)]),
        text
    );
    let others = [
        format!("#ifdef WIDE\ntypedef float4 T;\n#else\ntypedef float T;\n#endif\n{text}"),
        format!("#ifndef T\n#define T float\n#endif\n{text}"),
        format!(
            "float4 get(float4 v) {{\n#if WIDE\nfloat4 x;\n#else\nfloat x;\n#endif\nx = v; return x; }}\n{MAIN}"
        ),
        format!(
            "#define BOTH(v) a = v; b = v\nfloat4 get(float4 p) {{ float a; float4 b; BOTH(p); return a + b; }}\n{MAIN}"
        ),
        "#version 450\n#pragma shader_stage(fragment)\nsmooth in int id;\nvoid main() {}".into(),
    ];
    for text in others {
        assert_eq!(fixed(&[("a.hlsl", &text)]), text);
    }
    let twice = format!(
        "#define T float\n#include \"get.hlsli\"\n#undef T\n#define T float4\n#define get get4\n#include \"get.hlsli\"\n{MAIN}"
    );
    assert_eq!(fixed(&[("get.hlsli", GET), ("a.hlsl", &twice)]), GET);
}

#[test]
fn it_applies_every_fix_however_many_and_however_nested() {
    let body = "x += y = v;\n".repeat(1200);
    let text = format!(
        "float half2of(float2 a) {{ return a.y; }}\nfloat get(float4 v) {{ float x = 0; float2 y;\n{body}return half2of(v) * v; }}\n{MAIN}"
    );
    let workspace = Workspace::with(&[("a.hlsl", &text)]);
    let (status, output) = workspace.run(&["check", "a.hlsl", "--fix", "--deny-warnings"]);
    assert_eq!(status, 0, "{output}");
    assert!(
        fs::read_to_string(workspace.path("a.hlsl"))
            .unwrap()
            .contains("return (half2of(v.xy) * v).x;")
    );
}

#[cfg(unix)]
#[test]
fn it_writes_the_file_itself_once_whatever_links_lead_to_it() {
    use std::os::unix::fs::{MetadataExt, symlink};

    let workspace = Workspace::with(&[("b.hlsl", &format!("typedef float T;\n{GET}{MAIN}"))]);
    symlink("b.hlsl", workspace.path("a.hlsl")).unwrap();
    fs::hard_link(workspace.path("b.hlsl"), workspace.path("c.hlsl")).unwrap();
    let inode = || fs::metadata(workspace.path("b.hlsl")).unwrap().ino();
    let before = inode();
    let (status, output) = workspace.run(&["check", ".", "--fix", "--deny-warnings"]);
    assert_eq!(status, 0, "{output}");
    assert!(
        fs::read_to_string(workspace.path("c.hlsl"))
            .unwrap()
            .contains("return v.x; }")
    );
    assert_eq!(inode(), before);
    assert!(workspace.path("a.hlsl").is_symlink());
    assert_eq!(fs::read_dir(workspace.path("")).unwrap().count(), 3);
}
