//! `check .` on a repository as it is cloned.

use crate::{WRONG, Workspace, items};

const NONE: [&str; 0] = [];
const NEEDS_TAPS: &str =
    "float4 main() : SV_Target { float weights[TAPS]; weights[0] = 1; return weights[0]; }\n";

fn assumptions(workspace: &Workspace, file: &str) -> String {
    workspace.json(&["inspect", file, "--format", "json"])["assumptions"].to_string()
}

fn in_main(before: &str, body: &str) -> String {
    format!(
        "{before}\nfloat4 main(float2 uv : UV) : SV_Target {{ float strength = uv.x;\n{body}\nreturn strength; }}\n"
    )
}

#[test]
fn the_build_gives_defines_and_says_where() {
    let builds = [
        (
            "build.bat",
            "@echo off\r\nset D=-D TAPS=4\r\ndxc %D% a.hlsl\r\n",
            3,
        ),
        ("build.sh", "D=-DTAPS=4\ndxc $D a.hlsl\n", 2),
        ("Makefile", "D = -DTAPS=4\nall:\n\tdxc $(D) a.hlsl\n", 3),
        (
            "CMakeLists.txt",
            "add_custom_command(OUTPUT a COMMAND dxc -DTAPS=4 a.hlsl)\n",
            1,
        ),
        ("shaders.cfg", "a.hlsl -T ps -D TAPS={4,8}\n", 1),
    ];
    for (name, text, line) in builds {
        let workspace = Workspace::with(&[("a.hlsl", NEEDS_TAPS), (name, text)]);
        assert_eq!(workspace.findings(), NONE, "{name}");
        let said = assumptions(&workspace, "a.hlsl");
        assert!(
            said.contains(&format!("{name}:{line}")) && said.contains("TAPS"),
            "{said}"
        );
    }
}

#[test]
fn what_the_user_states_wins() {
    let workspace = Workspace::with(&[
        ("a.hlsl", NEEDS_TAPS),
        ("build.sh", "dxc -DTAPS=4 a.hlsl\n"),
        ("shaderlens.toml", "defines = { TAPS = false }"),
    ]);
    assert_eq!(workspace.findings(), ["a.hlsl:1 unknown-name"]);
}

#[test]
fn a_library_that_is_built_without_the_validator_is_not_held_to_its_model() {
    let shader = "[shader(\"raygeneration\")] void main() {}\n";
    let workspace = Workspace::with(&[("a.hlsl", shader), ("build.sh", "dxc -T lib_6_1 a.hlsl\n")]);
    assert_eq!(workspace.findings(), NONE);
}

#[test]
fn open_macros_get_values_that_declare_the_names_in_use() {
    let header = "#if defined(KIT_GLSL)\n#define Colour vec4\n#elif defined(KIT_HLSL)\n#define Colour float4\n#else\n#error no language\n#endif\n";
    let shader = in_main(
        "#include \"kit.h\"",
        "Colour tint = 1; strength *= tint.x * tnit.y;",
    );
    let workspace = Workspace::with(&[("kit.h", header), ("a.hlsl", &shader)]);
    assert_eq!(workspace.findings(), ["a.hlsl:3 unknown-name"]);
    assert!(assumptions(&workspace, "a.hlsl").contains("`KIT_HLSL` is taken as `1`"));
}

#[test]
fn open_macros_choose_the_declarations_that_suit_their_uses() {
    let before = "#ifdef WRITES\nRWBuffer<float> all;\n#else\nBuffer<float> all;\n#endif\nstruct S { float a;\n#if HAS_FOG\nfloat fog;\n#endif\n};";
    let workspace = Workspace::with(&[(
        "a.hlsl",
        &in_main(before, "S s = (S)0; all[0] = s.fog;\nstrength = s.fgo;"),
    )]);
    assert_eq!(workspace.findings(), ["a.hlsl:13 unknown-member"]);
}

#[test]
fn a_name_in_the_hosts_strings_is_a_macro_but_no_misspelling_and_no_plain_word_is() {
    let shader = in_main(
        "",
        "strength *= Buckets;\nstrength *= Bukcets;\nstrength *= color;",
    );
    let workspace = Workspace::with(&[
        ("a.hlsl", &shader),
        ("app.cpp", "add(\"Buckets\", 4); find(\"color\");\n"),
    ]);
    assert_eq!(
        workspace.findings(),
        ["a.hlsl:4 unknown-name", "a.hlsl:5 unknown-name"]
    );
}

#[test]
fn a_file_is_seen_through_its_includer_wherever_the_include_stands() {
    let workspace = Workspace::with(&[
        ("a.hlsl", &in_main("", "#include \"body.hlsli\"")),
        ("body.hlsli", "strength *= 2;\nstrength *= uv.z;\n"),
        (
            "b.vert",
            "#version 450\nconst vec4 origin = vec4(0);\n#ifdef FLAT\n#include \"flat.vert\"\n#else\nvoid main() {}\n#endif\n",
        ),
        ("flat.vert", "void main() { gl_Position = origin; }\n"),
    ]);
    assert_eq!(workspace.findings(), ["body.hlsli:2 swizzle"]);
}

#[test]
fn a_header_is_not_seen_through_the_includer_of_its_namesake() {
    let workspace = Workspace::with(&[
        (
            "one/a.hlsl",
            &in_main("static float scale = 2;\n#include \"common.hlsli\"", ""),
        ),
        ("one/common.hlsli", "float scaled() { return scale; }\n"),
        ("two/common.hlsli", "float scaled() { return other; }\n"),
    ]);
    assert!(assumptions(&workspace, "one/common.hlsli").contains("seen from"));
    assert!(assumptions(&workspace, "two/common.hlsli").contains("no shader here includes"));
}

#[test]
fn what_is_no_shader_is_left_alone_unless_it_is_named() {
    let workspace = Workspace::with(&[
        ("a.frag", "void main() { float x = ; }\n"),
        ("rock.mesh", "RSRC\0\0\u{1}\0data"),
        (
            "Program.fs",
            "module Program\n[<EntryPoint>]\nlet main argv =\n    printfn \"hello\"\n    0\n",
        ),
        ("deploy.task", "name: deploy\nsteps:\n  - run: make\n"),
    ]);
    assert_eq!(workspace.findings(), ["a.frag:1 syntax"]);
    assert!(
        workspace
            .run(&["check", "."])
            .1
            .contains("3 other files left alone")
    );
    assert_eq!(workspace.run(&["check", "rock.mesh"]).0, 1);
}

#[test]
fn what_no_unseen_text_explains_is_still_reported() {
    let mistakes = [
        ("strength *= strenght;", "unknown-name"),
        ("strength *= ambeint;", "unknown-name"),
        ("strength = satruate(strength);", "unknown-function"),
        ("strength = uv.z;", "swizzle"),
        ("Light sun; strength = sun.power;", "unknown-member"),
        ("strength = uv.x * ;", "syntax"),
        ("strength = max(uv.x, 1;", "syntax"),
        ("strength = 2", "syntax"),
    ];
    for (body, rule) in mistakes {
        let shader = in_main(
            "#include \"gone.h\"\nstatic float ambient; struct Light { float3 color; };",
            body,
        );
        let workspace = Workspace::with(&[("a.hlsl", &shader)]);
        assert_eq!(
            workspace.findings(),
            [
                "a.hlsl:1 unknown-include".into(),
                format!("a.hlsl:4 {rule}")
            ],
            "{body}"
        );
    }
}

#[test]
fn what_unseen_text_may_explain_is_not() {
    let before = "#include \"gone.h\"\nstruct A { float a;\n#ifdef FOG\nfloat fog;\n#endif\n}; struct B { float b; FOG_COORDS(1) };\nDeclare_thing(A);";
    let body = "A a; B b; strength = a.fog + b.depth + strength2 + strengths + SAMPLE(uv, +);\nUNROLL for (int i = 0; i < 2; i++) {}";
    let workspace = Workspace::with(&[("a.hlsl", &in_main(before, body))]);
    assert_eq!(workspace.findings(), ["a.hlsl:1 unknown-include"]);
}

#[test]
fn a_file_that_is_partly_checked_says_so_and_can_fail() {
    let workspace = Workspace::with(&[
        ("a.hlsl", &in_main("", "")),
        ("whole.hlsli", "float twice(float x) { return 2 * x; }\n"),
        ("lone.hlsli", "\nfloat lit() { return sunlight; }\n"),
    ]);
    let (status, text) = workspace.run(&["check", ".", "--hints"]);
    assert_eq!(status, 0);
    assert!(
        text.contains("`sunlight`") && text.contains("2 checked in full, 1 in part\n"),
        "{text}"
    );
    workspace.write("shaderlens.toml", b"rules = { partly-checked = \"error\" }");
    assert_eq!(workspace.findings(), ["lone.hlsli:2 partly-checked"]);
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_read_is_no_success() {
    // Permissions do not stop the superuser, and a path past the system's limit does.
    let workspace = Workspace::with(&[("a.hlsl", &in_main("", ""))]);
    let name = "d".repeat(200);
    std::fs::create_dir(workspace.path(&name)).unwrap();
    for _ in 0..24 {
        std::fs::create_dir(workspace.path("outer")).unwrap();
        std::fs::rename(workspace.path(&name), workspace.path("outer").join(&name)).unwrap();
        std::fs::rename(workspace.path("outer"), workspace.path(&name)).unwrap();
    }
    let (status, text) = workspace.run(&["check", "."]);
    assert_eq!(status, 2);
    assert!(text.contains("cannot read"), "{text}");
}

#[test]
fn shaders_that_share_headers_get_what_each_gets_alone() {
    let lines = [
        "#define WIDE",
        "#define N 2",
        "#define N 3",
        "#undef N",
        "#include \"a.h\"",
        "#include \"b.h\"",
        "#include \"c.h\"",
        "#include \"wide.h\"",
        "#include \"wrapped.h\"",
        "static float2 own;",
    ];
    let mut random = fastrand::Rng::with_seed(15);
    let workspace = Workspace::with(&[
        (
            "a.h",
            "#pragma once\n#ifdef WIDE\nstruct S { float4 v; };\n#else\nstruct S { float2 v; };\n#endif\n",
        ),
        (
            "b.h",
            "#include \"a.h\"\nfloat third(S s) { return s.v.z; }\n",
        ),
        (
            "c.h",
            "#ifndef C\n#define C\n#define PASTE(a, b) a##b\nstatic vector<float, N> row;\nfloat last() { return row.z + PASTE(o, wn).x; }\n#endif\n",
        ),
        ("wide.h", "#define WIDE\n#include \"b.h\"\n"),
        (
            "wrapped.h",
            "#define N 3\n#include \"wide.h\"\n#include \"c.h\"\n",
        ),
        ("wrong.hlsl", WRONG),
    ]);
    let check = |paths: &[&str]| {
        let all = workspace.json(
            &[
                &["check", "--format", "json"],
                paths,
                &["--", "-T", "ps_6_0"],
            ]
            .concat(),
        );
        let own = items(&all)
            .iter()
            .filter(|found| found["file"].as_str().unwrap().ends_with(".hlsl"));
        own.cloned().collect::<Vec<_>>()
    };
    let mut alone = Vec::new();
    for number in 10..60 {
        let opening: Vec<&str> = (0..4).map(|_| lines[random.usize(..lines.len())]).collect();
        let name = format!("{number}.hlsl");
        workspace.write(
            &name,
            in_main(
                &opening.join("\n"),
                "S s; strength = s.v.w + third(s) + row.z + N;",
            )
            .as_bytes(),
        );
        alone.extend(check(&[&name]));
    }
    alone.extend(check(&["wrong.hlsl"]));
    assert_eq!(check(&["."]), alone);
}

#[test]
fn an_open_macro_is_found_behind_one_that_a_shader_defines() {
    let includer = "#if VARIANT_BIT\n#define FLAT\n#endif\n#ifdef FLAT\nstatic float height;\n#include \"plane.hlsli\"\n#endif\nfloat4 main() : SV_Target { return 1; }\n";
    let header = "float lift() { return height; }\n";
    let workspace = Workspace::with(&[("a.hlsl", includer), ("plane.hlsli", header)]);
    assert_eq!(workspace.findings(), NONE);
    assert!(assumptions(&workspace, "plane.hlsli").contains("VARIANT_BIT"));
}

#[test]
fn only_the_headers_after_a_missing_include_are_partly_checked() {
    let includes = "#include \"before.hlsli\"\n#include \"gone.h\"\n#include \"after.hlsli\"";
    let workspace = Workspace::with(&[
        ("a.hlsl", &in_main(includes, "")),
        ("before.hlsli", "float one() { return 1; }\n"),
        ("after.hlsli", "float two() { return unseen; }\n"),
    ]);
    let all = workspace.json(&["check", ".", "--format", "json"]);
    let partial = items(&all)
        .iter()
        .filter(|found| found["code"] == "partly-checked");
    let files: Vec<_> = partial
        .map(|found| found["file"].as_str().unwrap())
        .collect();
    assert_eq!(files, ["a.hlsl", "after.hlsli"]);
}

#[test]
fn a_header_of_an_empty_submodule_is_no_mistake() {
    let modules =
        "[submodule \"a\"]\n\tpath = External/Donut\n[submodule \"b\"]\n\tpath = cloned\n";
    for (path, expected) in [
        ("donut/brdf.hlsli", None),
        ("cloned/brdf.hlsli", Some("a.hlsl:1 unknown-include")),
        ("other/brdf.hlsli", Some("a.hlsl:1 unknown-include")),
    ] {
        let shader = in_main(&format!("#include <{path}>"), "");
        let workspace = Workspace::with(&[
            (".gitmodules", modules),
            ("cloned/README", ""),
            ("a.hlsl", &shader),
        ]);
        assert_eq!(workspace.findings(), Vec::from_iter(expected), "{path}");
    }
}

#[test]
fn a_program_may_resolve_includes_without_quotes() {
    let shader = "#version 330\n#include common/light2.glsl\nout vec4 color;\nvoid main() { color = vec4(light(), dark()); }\n";
    let workspace = Workspace::with(&[
        ("common/light2.glsl", "vec3 light() { return vec3(1); }\n"),
        ("a.frag", shader),
    ]);
    assert_eq!(workspace.findings(), ["a.frag:4 unknown-function"]);
}

#[test]
fn the_hint_of_a_partly_checked_file_is_at_its_first_doubt() {
    let text = "static float row[DEPTH];\nDeclare_Row(float a, b);\n";
    let workspace = Workspace::with(&[
        ("a.hlsl", &in_main("", "")),
        ("lone.hlsli", text),
        ("shaderlens.toml", "rules = { partly-checked = \"error\" }"),
    ]);
    assert_eq!(workspace.findings(), ["lone.hlsli:1 partly-checked"]);
}
