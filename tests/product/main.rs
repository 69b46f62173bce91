//! The built program, used as a user or an editor uses it.
//!
//! `SHADERLENS=/path/to/another/build` runs these tests on that build.

mod adopting;
mod branches;
mod cases;
mod client;
mod command_line;
mod engines;
mod fixing;
mod flags;
mod floor;
mod host_structs;
mod pipelines;
mod protocol;
mod released;
mod repositories;
mod sessions;
mod wording;

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

const WRONG: &str = "Texture2DMS<float4> scene; SamplerState s;
float4 main(float2 uv : UV) : SV_Target {
    /* é😀 */ return scene.Sample(s, uv);
}
";

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn program() -> PathBuf {
    match std::env::var_os("SHADERLENS") {
        Some(other_build) => other_build.into(),
        None => env!("CARGO_BIN_EXE_shaderlens").into(),
    }
}

/// The elements of a JSON array.
#[track_caller]
fn items(list: &serde_json::Value) -> &[serde_json::Value] {
    list.as_array()
        .unwrap_or_else(|| panic!("expected a list, and got {list}"))
}

/// A folder with a space and an accent in its path.
struct Workspace(TempDir);

impl Workspace {
    fn with(files: &[(&str, &str)]) -> Workspace {
        let folder = tempfile::Builder::new().prefix("mes shaders é").tempdir();
        let workspace = Workspace(folder.unwrap());
        for (name, text) in files {
            workspace.write(name, text.as_bytes());
        }
        workspace
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(program());
        command.args(arguments).current_dir(self.0.path());
        command
    }

    /// The exit status, and standard output followed by standard error.
    fn run(&self, arguments: &[&str]) -> (i32, String) {
        let output = self.command(arguments).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code().unwrap(), text)
    }

    /// The errors and warnings of `check .`, each as `file:line rule`.
    fn findings(&self) -> Vec<String> {
        let all = self.json(&["check", ".", "--format", "json"]);
        let grave = items(&all)
            .iter()
            .filter(|found| found["severity"] != "hint");
        grave
            .map(|found| {
                format!("{}:{} {}", found["file"], found["line"], found["code"]).replace('"', "")
            })
            .collect()
    }

    fn json(&self, arguments: &[&str]) -> serde_json::Value {
        let output = self.command(arguments).output().unwrap();
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("no JSON: {output:?}"))
    }
}
