//! Runs a program to its end, within a time limit.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use wait_timeout::ChildExt;

use crate::project::read_all;

const TIME_LIMIT: Duration = Duration::from_secs(20);

pub struct Output {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub(super) fn lines(&self) -> impl Iterator<Item = &str> {
        self.stdout.lines().chain(self.stderr.lines())
    }
}

pub fn run(program: &str, arguments: &[OsString], input: &str) -> Result<Output, String> {
    // A relative path would be looked up in the workspace.
    let path = Path::new(program);
    if path.is_relative() && path.components().count() > 1 {
        return Err(format!(
            "`{program}` must be an absolute path, or a name on the PATH"
        ));
    }
    match run_in_time(program, arguments, input) {
        Ok(Some(output)) => Ok(output),
        Ok(None) => Err(format!(
            "`{program}` did not finish in {} s",
            TIME_LIMIT.as_secs()
        )),
        Err(error) => Err(format!("cannot run `{program}`: {error}")),
    }
}

/// `None` if it took too long. Files stand in for pipes, so that nothing can block on a full one.
fn run_in_time(program: &str, arguments: &[OsString], input: &str) -> io::Result<Option<Output>> {
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let stdout = tempfile::tempfile()?;
    let stderr = tempfile::tempfile()?;
    let mut child = Command::new(program)
        .args(arguments)
        .current_dir(std::env::temp_dir())
        .stdin(stdin)
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?)
        .spawn()?;
    let Some(status) = child.wait_timeout(TIME_LIMIT)? else {
        let killed = child.kill();
        child.wait()?;
        return killed.map(|()| None);
    };
    Ok(Some(Output {
        succeeded: status.success(),
        stdout: read_from_start(stdout)?,
        stderr: read_from_start(stderr)?,
    }))
}

fn read_from_start(mut file: File) -> io::Result<String> {
    file.rewind()?;
    read_all(file, 0)
}
