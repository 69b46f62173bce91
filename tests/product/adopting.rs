//! `init`, baselines and SARIF.

use crate::client::Client;
use crate::{WRONG, Workspace};

const BASELINE: &str = "shaderlens-baseline.json";

fn read(workspace: &Workspace, name: &str) -> String {
    std::fs::read_to_string(workspace.path(name)).unwrap()
}

fn with_baseline() -> Workspace {
    let workspace = Workspace::with(&[("a.hlsl", WRONG), ("more/b.hlsl", WRONG)]);
    assert_eq!(workspace.run(&["check", ".", "--update-baseline"]).0, 0);
    workspace
}

#[test]
fn init_states_what_was_inferred_and_never_overwrites() {
    let workspace = Workspace::with(&[
        (
            "src/a.hlsl",
            "#include \"lib/taps.hlsli\"\nfloat4 main() : SV_Target { return weights[0]; }\n",
        ),
        ("headers/lib/taps.hlsli", "static float weights[TAPS];\n"),
        ("build.sh", "dxc -DTAPS=4 src/a.hlsl\n"),
    ]);
    assert_eq!(workspace.run(&["init"]).0, 0);
    let written = read(&workspace, "shaderlens.toml");
    assert!(
        written.contains("\ninclude = [\"headers\"]\n") && written.contains("\nTAPS = 4 "),
        "{written}"
    );
    std::fs::remove_file(workspace.path("build.sh")).unwrap();
    assert_eq!(workspace.findings(), [""; 0]);
    assert_eq!(workspace.run(&["init"]).0, 2);
    assert_eq!(read(&workspace, "shaderlens.toml"), written);
}

#[test]
fn a_baseline_has_this_format() {
    let expected = r#"{
  "version": 1,
  "findings": [
    {"file":"a.hlsl","rule":"texture-method","code":"/* é😀 */ return scene.Sample(s, uv);","marked":"Sample","count":1},
    {"file":"more/b.hlsl","rule":"texture-method","code":"/* é😀 */ return scene.Sample(s, uv);","marked":"Sample","count":1}
  ]
}
"#;
    assert_eq!(read(&with_baseline(), BASELINE), expected);
}

#[test]
fn a_baseline_survives_moved_lines_and_fails_on_new_findings() {
    let workspace = with_baseline();
    workspace.write(
        "a.hlsl",
        format!("\n\n{WRONG}")
            .replace("    ", "\t")
            .replace('\n', "\r\n")
            .as_bytes(),
    );
    assert_eq!(workspace.findings(), [""; 0]);
    assert_eq!(workspace.run(&["check", ".", "--no-baseline"]).0, 1);
    let line = WRONG.lines().nth(2).unwrap();
    workspace.write(
        "more/b.hlsl",
        WRONG.replace(line, &format!("{line}\n{line}")).as_bytes(),
    );
    assert_eq!(
        workspace.findings(),
        [
            "more/b.hlsl:4 unreachable-code",
            "more/b.hlsl:4 texture-method"
        ]
    );
}

#[test]
fn an_update_of_some_files_keeps_the_findings_of_the_others() {
    let workspace = with_baseline();
    workspace.write("more/b.hlsl", b"float4 main() : SV_Target { return 0; }");
    assert_eq!(workspace.run(&["check", "more", "--update-baseline"]).0, 0);
    let text = read(&workspace, BASELINE);
    assert!(
        text.contains("a.hlsl") && !text.contains("b.hlsl"),
        "{text}"
    );
}

#[test]
fn a_damaged_baseline_is_refused_and_kept() {
    let workspace = with_baseline();
    let damaged = read(&workspace, BASELINE).replace("[", "[\n<<<<<<< ours");
    workspace.write(BASELINE, damaged.as_bytes());
    for arguments in [&["check", "."][..], &["check", ".", "--update-baseline"]] {
        let (status, text) = workspace.run(arguments);
        assert_eq!(status, 2);
        assert!(text.contains(BASELINE) && text.contains("line 4"), "{text}");
    }
    assert_eq!(read(&workspace, BASELINE), damaged);
}

#[test]
fn the_editor_honours_the_baseline() {
    let mut client = Client::pulling(with_baseline());
    client.open("a.hlsl", &format!("\n{WRONG}"));
    assert_eq!(client.pull_diagnostics("a.hlsl").len(), 0);
    client.open("new.hlsl", WRONG);
    assert_eq!(client.pull_diagnostics("new.hlsl").len(), 1);
}

#[test]
fn sarif_is_as_code_scanning_wants_it() {
    let shader =
        "float4 main() : SV_Target { float a[2]; return a.size; }\nfloat f() { return 1 + }\n";
    let workspace = Workspace::with(&[(".git/HEAD", ""), ("my shaders/a.hlsl", shader)]);
    let run = || {
        let mut command = workspace.command(&["check", ".", "--format", "sarif"]);
        let output = command
            .current_dir(workspace.path("my shaders"))
            .output()
            .unwrap();
        serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()
    };
    let log = run();
    assert!(
        log["$schema"].is_string()
            && log["runs"][0]["tool"]["driver"]["rules"][0]["help"]["text"].is_string()
    );
    let results = &log["runs"][0]["results"];
    assert_eq!(
        results[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "my%20shaders/a.hlsl"
    );
    assert!(
        results[0]["message"]["text"]
            .as_str()
            .unwrap()
            .contains(r"`float\[2\]`"),
        "{results}"
    );
    assert!(
        results[1]["message"]["text"]
            .as_str()
            .unwrap()
            .contains("`}}`"),
        "{results}"
    );
    workspace.write("my shaders/a.hlsl", format!("\n{shader}").as_bytes());
    let fingerprints = &results[0]["partialFingerprints"];
    assert_eq!(
        &run()["runs"][0]["results"][0]["partialFingerprints"],
        fingerprints
    );
    assert_ne!(&results[1]["partialFingerprints"], fingerprints);
}
