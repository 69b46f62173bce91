//! The built program, used as a user or an editor uses it.

mod client;
mod command_line;
mod protocol;

use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

const WRONG: &str = "Texture2DMS<float4> scene; SamplerState s;
float4 main(float2 uv : UV) : SV_Target {
    /* é😀 */ return scene.Sample(s, uv);
}
";

/// A folder with a space and an accent in its path.
struct Workspace(TempDir);

impl Workspace {
    fn with(files: &[(&str, &str)]) -> Workspace {
        let workspace = Workspace(
            tempfile::Builder::new()
                .prefix("mes shaders é")
                .tempdir()
                .unwrap(),
        );
        files
            .iter()
            .for_each(|(name, text)| workspace.write(name, text.as_bytes()));
        workspace
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shaderlens"));
        command.args(arguments).current_dir(self.0.path());
        command
    }

    /// The exit status, and standard output followed by standard error.
    fn run(&self, arguments: &[&str]) -> (i32, String) {
        let output = self.command(arguments).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    }

    fn json(&self, arguments: &[&str]) -> serde_json::Value {
        serde_json::from_slice(&self.command(arguments).output().unwrap().stdout).unwrap()
    }
}
