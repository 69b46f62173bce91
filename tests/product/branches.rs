//! The arms of `#if` that the active configuration leaves out.

use std::process::Command;

use serde_json::{Value, json};

use crate::client::Client;
use crate::{Workspace, items};

const NONE: [&str; 0] = [];

const FOG: &str = "cbuffer Air : register(b0) { float3 haze; float density; };
Texture2DMS<float> depths : register(t0); SamplerState nearest : register(s0);
float4 main(float3 colour : COLOR, float2 uv : UV) : SV_Target {
#if FOG == 1
    colour = lerp(colour, haze, densty);
#elif FOG == 2
    colour.r = depths.Sample(nearest, uv);
#ifdef DITHER
    colour.g += frac(uv.x * 52.9) / 255
#endif
#endif
    return float4(colour, 1);
}
";

fn in_main(before: &str, body: &str) -> String {
    format!(
        "{before}\nfloat4 main(float4 colour : COLOR) : SV_Target {{\n{body}\nreturn colour; }}\n"
    )
}

/// Each `inactive-branch` finding that is no hint, as `file:line defines`.
fn in_branches(workspace: &Workspace, arguments: &[&str]) -> Vec<String> {
    let all = workspace.json(&[&["check", "--format", "json"], arguments].concat());
    let is_shown =
        |found: &&Value| found["code"] == "inactive-branch" && found["severity"] == "warning";
    let show = |found: &Value| {
        format!("{}:{} {}", found["file"], found["line"], found["defines"]).replace('"', "")
    };
    items(&all).iter().filter(is_shown).map(show).collect()
}

fn of_shader(text: &str) -> Vec<String> {
    in_branches(&Workspace::with(&[("a.hlsl", text)]), &["."])
}

#[test]
fn each_arm_is_checked_and_says_what_lights_it() {
    let workspace = Workspace::with(&[("a.hlsl", FOG)]);
    let expected = [
        "a.hlsl:5 [-DFOG=1]",
        "a.hlsl:7 [-DFOG=2]",
        "a.hlsl:9 [-DDITHER=1,-DFOG=2]",
    ];
    assert_eq!(in_branches(&workspace, &["."]), expected);
    let (status, text) = workspace.run(&["check", "a.hlsl"]);
    assert_eq!(status, 0);
    assert!(
        text.contains("unknown name `densty`, when FOG is 1")
            && text.contains("did you mean `density`"),
        "{text}"
    );
}

#[test]
fn an_entry_point_in_an_arm_is_not_held_to_the_active_profile() {
    let text = "struct V { float4 p : SV_Position; };
#if defined(VERTEX)
V main(V v) { return v; }
#elif defined(GEOMETRY)
[maxvertexcount(1)] void main(point V i[1], inout PointStream<V> o) { o.Append(i[0]); }
#elif defined(PIXEL)
[shader(\"pixel\")] float4 main(V v) : SV_Target { return v.q; }
#elif defined(DOMAIN)
struct C { float e[3] : SV_TessFactor; float i : SV_InsideTessFactor; };
[domain(\"tri\")] V main(C c, OutputPatch<V, 3> p) { return p[0]; }
#else
[numthreads(1, 1, 1)] void main() {}
#endif
";
    let workspace = Workspace::with(&[("a.hlsl", text)]);
    let as_compute = in_branches(&workspace, &["a.hlsl", "--", "-T", "cs_6_6"]);
    assert_eq!(as_compute, ["a.hlsl:7 [-DPIXEL=1]"]);
    let as_domain = in_branches(&workspace, &["a.hlsl", "--", "-T", "ds_6_6", "-DDOMAIN"]);
    assert_eq!(as_domain, ["a.hlsl:7 [-DPIXEL=1]"]);
}

#[test]
fn the_defines_start_from_the_users_own() {
    let text = in_main(
        "",
        "#ifndef FAST\ncolour.q = 1;\n#endif\n#if !LEVEL\ncolour = coluor;\n#endif",
    );
    let workspace = Workspace::with(&[("a.hlsl", &text)]);
    let found = in_branches(
        &workspace,
        &["a.hlsl", "--", "-T", "ps_6_0", "-DFAST", "-DLEVEL=2"],
    );
    assert_eq!(found, ["a.hlsl:4 [-UFAST]", "a.hlsl:7 [-DLEVEL=0]"]);
}

#[test]
#[ignore = "needs the real compilers"]
fn the_compiler_rejects_the_shader_with_a_findings_defines() {
    let workspace = Workspace::with(&[("a.hlsl", FOG)]);
    let all = workspace.json(&["check", "a.hlsl", "--format", "json"]);
    assert_eq!(items(&all).len(), 3);
    for found in items(&all) {
        let defines = items(&found["defines"])
            .iter()
            .map(|flag| flag.as_str().unwrap());
        let mut dxc = Command::new(crate::in_repository("tests/tools/dxc"));
        let output = dxc
            .arg(workspace.path("a.hlsl"))
            .args(["-T", "ps_6_0"])
            .args(defines)
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            said.contains(&format!("a.hlsl:{}:", found["line"])),
            "{found} {said}"
        );
    }
}

#[test]
fn what_depends_on_how_an_arm_is_reached_stays_quiet() {
    let cases = [
        (
            "",
            "#if SHADOWS\nfloat sunlit = 1;\n#endif\n#if SOFT && !SHADOWS\ncolour *= sunlit;\n#endif",
        ),
        ("", "#ifdef __CONSOLE__\ncolour.a = __lane_id();\n#endif"),
        ("", "#ifdef PLATFORM_PS5\ncolour.a = lane_id();\n#endif"),
        (
            "",
            "#if WIDE\nif (colour.r > 0.5) {\n#else\nif (colour.r > 0.2) {\n#endif\n}",
        ),
        (
            "",
            "#if OPENS\nif (colour.r > 0.5) {\n#endif\n#if CLOSES\n}\n#endif",
        ),
        ("", "#if FOG\ncolour *= FOG_DENSITY;\n#endif"),
        (
            "",
            "#ifdef FORMAT\nFORMAT value = 1; colour = value.xxxx;\n#endif",
        ),
        ("", "#if OLD\ncolour = coluor;\n#error gone\n#endif"),
        ("", "#if TAPS > 8\nThis shader has too many taps.\n#endif"),
        (
            "#if 0\nTry another falloff.\n#endif\n#ifdef __cplusplus\nusing namespace std;\n#endif",
            "",
        ),
        (
            "#if OTHER\nvec4 tint(vec4 v) { return mix(v, vec4(1), 0.5); }\n#endif",
            "",
        ),
        (
            "#if ONE\nstatic float gain;\n#endif\n#if TWO\nstatic float gain;\n#endif",
            "",
        ),
        (
            "#if WIDE\nstatic float4 v;\n#else\nstatic float2 v;\n#endif",
            "#if DEEP && !defined(WIDE)\ncolour.a = v.z;\n#endif",
        ),
        (
            "struct A { float a; }; struct B { float other; };\n#if B_SIDE\n#define T B\n#else\n#define T A\n#endif",
            "#if DEEP && !B_SIDE\nT t = (T)0; colour = t.other + t.xy.x; t.Load(0);\n#endif",
        ),
        (
            "#if KIT\n#include \"generated.h\"\n#endif",
            "#if USES_KIT\ncolour = kit_colour();\n#endif",
        ),
    ];
    for (before, body) in cases {
        assert_eq!(of_shader(&in_main(before, body)), NONE, "{before}{body}");
    }
}

#[test]
fn what_no_other_arm_could_mend_is_reported() {
    let cases = [
        ("", "#if FOG\ncolour = apply_fog(colour);\n#endif"),
        (
            "",
            "#ifdef __CONSOLE__\ncolour.a = __lane_id() * coluor.a;\n#endif",
        ),
        (
            "struct Light { float range; }; static Light sun;",
            "#if FOG\ncolour *= sun.radius;\n#endif",
        ),
        (
            "struct Light { float range; }; static Light sun;",
            "#if FOG\ncolour *= sun.radius;\n#else\nLight sun = (Light)0;\n#endif",
        ),
        ("", "#if (FLAGS & 4) != 0\ncolour = float3(1, 2);\n#endif"),
        (
            "#define MAX_LIGHTS 4",
            "#if FOG\ncolour *= MAX_LIGTHS;\n#endif",
        ),
        ("#define DEBUG 0", "#if DEBUG\ncolour = coluor;\n#endif"),
        (
            "#define NEWER(a) 0",
            "#if NEWER(5)\ncolour = coluor;\n#endif",
        ),
    ];
    for (before, body) in cases {
        let found = of_shader(&in_main(before, body));
        assert!(
            found.len() == 1 && found[0].starts_with("a.hlsl:4 "),
            "{body} {found:?}"
        );
    }
}

#[test]
fn a_macro_that_the_shader_derives_is_set_through_its_switch() {
    let text = in_main(
        "#if QUALITY > 1\n#define SOFT\n#endif",
        "#ifdef SOFT\ncolour = coluor;\n#endif",
    );
    assert_eq!(of_shader(&text), ["a.hlsl:6 [-DQUALITY=2]"]);
}

#[test]
fn a_headers_arm_is_reported_once_and_not_if_a_shader_compiles_it() {
    let header =
        "float4 tint(float4 colour) {\n#if WARM\nreturn coluor;\n#endif\nreturn colour; }\n";
    let plain = in_main("#include \"tint.hlsli\"", "");
    let workspace = Workspace::with(&[
        ("tint.hlsli", header),
        ("a.hlsl", &plain),
        ("b.hlsl", &plain),
    ]);
    assert_eq!(in_branches(&workspace, &["."]), ["tint.hlsli:3 [-DWARM=1]"]);
    assert_eq!(
        in_branches(&workspace, &["a.hlsl"]),
        ["tint.hlsli:3 [-DWARM=1]"]
    );
    workspace.write("c.hlsl", format!("#define WARM 1\n{plain}").as_bytes());
    assert_eq!(workspace.findings(), ["tint.hlsli:3 unknown-name"]);
}

#[test]
fn a_headers_arm_may_use_what_another_includer_declares() {
    let header = "float4 tint() {\n#if TRACED\nreturn trace_ray();\n#endif\nreturn 1; }\n";
    let workspace = Workspace::with(&[
        ("tint.hlsli", header),
        ("rays.hlsli", "float4 trace_ray() { return 0; }\n"),
        ("a.hlsl", &in_main("#include \"tint.hlsli\"", "")),
    ]);
    assert_eq!(workspace.findings(), NONE);
}

#[test]
fn an_empty_header_stands_in_for_one_that_the_host_supplies() {
    let text = in_main(
        "#if MOD\n#include \"mod.h\"\n#endif",
        "#if MOD\ncolour = mod_light();\n#endif",
    );
    let workspace = Workspace::with(&[("a.hlsl", &text), ("mod.h", "// The mod replaces this.\n")]);
    assert_eq!(workspace.findings(), NONE);
}

const NEEDS_SHADOWS: &str = "#if SHADOWS\nfloat sunlit = 1;\n#endif\ncolour *= sunlit;";

#[test]
fn a_variant_reports_everything() {
    let config = "variant = \"high\"\n[variants.high]\ndefines = { SHADOWS = 1 }\n[variants.low]\ndefines = { SHADOWS = 0 }\n";
    let workspace = Workspace::with(&[
        ("a.hlsl", &in_main("", NEEDS_SHADOWS)),
        ("shaderlens.toml", config),
    ]);
    assert_eq!(in_branches(&workspace, &["."]), ["a.hlsl:6 [-DSHADOWS=0]"]);
    assert!(
        workspace
            .run(&["check", "."])
            .1
            .contains("in the variant `low`")
    );
    assert_eq!(in_branches(&workspace, &[".", "--all-variants"]), NONE);
    assert_eq!(workspace.run(&["check", ".", "--all-variants"]).0, 1);
}

#[test]
fn so_does_each_command_of_the_build() {
    let builds = [
        (
            "build.sh",
            "dxc -DSHADOWS=1 a.hlsl\ndxc -DSHADOWS=0 a.hlsl\n",
        ),
        ("shaders.cfg", "a.hlsl -T ps -D SHADOWS={1,0}\n"),
    ];
    for build in builds {
        let workspace = Workspace::with(&[("a.hlsl", &in_main("", NEEDS_SHADOWS)), build]);
        assert_eq!(in_branches(&workspace, &["."]), ["a.hlsl:6 [-DSHADOWS=0]"]);
    }
}

#[test]
fn so_does_each_of_unitys_keywords() {
    let text = "#pragma kernel Main\n#pragma multi_compile SHADOWS PLAIN\n#include \"UnityCG.cginc\"\nRWBuffer<float> result;[numthreads(1, 1, 1)] void Main() {\n#if SHADOWS\nfloat sunlit = 1;\n#endif\nresult[0] = sunlit; }\n";
    let workspace = Workspace::with(&[("a.compute", text)]);
    assert_eq!(
        in_branches(&workspace, &["."]),
        ["a.compute:8 [-USHADOWS,-DPLAIN=1]"]
    );
}

#[test]
fn it_can_be_silenced_under_either_name() {
    for rule in ["inactive-branch", "unknown-name"] {
        let body = format!("#if FOG\ncolour = coluor; // shaderlens-ignore: {rule}\n#endif");
        assert_eq!(of_shader(&in_main("", &body)), NONE);
        let workspace = Workspace::with(&[
            ("a.hlsl", &in_main("", "#if FOG\ncolour = coluor;\n#endif")),
            ("shaderlens.toml", &format!("[rules]\n{rule} = \"off\"")),
        ]);
        assert_eq!(workspace.findings(), NONE);
    }
}

#[test]
fn many_switches_take_few_configurations_and_many_values_pass_the_limit() {
    let is_partial = |body: String| {
        let workspace = Workspace::with(&[("a.hlsl", &in_main("", &body))]);
        workspace
            .json(&["check", ".", "--format", "json"])
            .to_string()
            .contains("partly-checked")
    };
    assert!(!is_partial(
        (0..200)
            .map(|n| format!("#if S{n}\ncolour.r = 1;\n#else\ncolour.g = 1;\n#endif\n"))
            .collect()
    ));
    assert!(is_partial(
        (1..100)
            .map(|n| format!("#if MODE == {n}\ncolour.r = 1;\n#endif\n"))
            .collect()
    ));
}

#[test]
fn the_editor_gets_the_active_diagnostics_first_and_keeps_findings_while_typing() {
    let mut client = Client::start(&[("a.hlsl", FOG)], json!({}));
    client.diagnostics(0);
    assert_eq!(client.diagnostics(3)[0]["code"], "inactive-branch");
    let start = json!({"line": 0, "character": 0});
    client.change(
        "a.hlsl",
        2,
        json!({"range": {"start": start, "end": start}, "text": "\n"}),
    );
    let next = client.wait(|message| message["params"]["version"] == 2);
    assert_eq!(
        next["params"]["diagnostics"][0]["range"]["start"]["line"],
        5
    );
}

#[test]
fn a_finding_has_its_fix_and_an_action_makes_its_arm_active() {
    let mut client = Client::pulling(Workspace::with(&[("a.hlsl", FOG)]));
    client.open("a.hlsl", FOG);
    let codes = |client: &mut Client| -> Vec<Value> {
        client
            .pull_diagnostics("a.hlsl")
            .iter()
            .map(|found| found["code"].clone())
            .collect()
    };
    assert_eq!(codes(&mut client), ["inactive-branch"; 3]);
    let run_action = |client: &mut Client, title: &str| {
        let actions = client.ask(
            "codeAction",
            (4, 4),
            json!({"context": {"diagnostics": []}}),
        );
        assert!(
            actions.to_string().contains("Change to `density`"),
            "{actions}"
        );
        let action = items(&actions)
            .iter()
            .find(|action| action["title"] == title)
            .unwrap();
        assert_eq!(
            client.request("workspace/executeCommand", action["command"].clone()),
            Value::Null
        );
    };
    run_action(&mut client, "Make this branch active: FOG is 1");
    assert_eq!(codes(&mut client)[0], "unknown-name");
    assert!(
        client
            .ask("hover", (3, 5), json!({}))
            .to_string()
            .contains("You chose this")
    );
    run_action(&mut client, "Go back to the default branches");
    assert_eq!(codes(&mut client), ["inactive-branch"; 3]);
}
