//! Runs DXC and glslang from `PATH`, on many shaders at a time.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use rayon::prelude::*;

pub struct Compiled {
    pub accepted: bool,
    pub messages: String,
    /// Disassembled SPIR-V or DXIL.
    pub listing: String,
}

impl Compiled {
    fn errors(&self) -> impl Iterator<Item = &str> {
        self.messages
            .lines()
            .filter(|line| line.contains("error") || line.contains("ERROR"))
    }

    pub fn first_error(&self) -> &str {
        self.errors()
            .next()
            .unwrap_or(if self.accepted { "no error" } else { "a crash" })
    }

    pub fn error_on(&self, line: u32) -> Option<&str> {
        let place = format!(".shader:{line}:");
        self.errors()
            .find_map(|error| Some(error.split_once(&place)?.1))
    }
}

/// Each shader starts with `// dxc: FLAGS` or `// glslang: FLAGS`.
pub fn compile_all<S: AsRef<str> + Sync>(shaders: &[S]) -> Vec<Compiled> {
    // DXC is slow to start, so each thread hands it one batch.
    let share = shaders.len().div_ceil(rayon::current_num_threads()).max(1);
    shaders
        .par_chunks(share)
        .flat_map_iter(compile_share)
        .collect()
}

struct Job<'a> {
    name: String,
    is_dxc: bool,
    flags: &'a str,
}

impl Job<'_> {
    fn file(&self, suffix: &str) -> String {
        format!("{}.{suffix}", self.name)
    }

    fn writes_spirv(&self) -> bool {
        self.flags
            .split(' ')
            .any(|flag| ["-spirv", "-V", "-G", "--target-env"].contains(&flag))
    }

    fn output_flags(&self) -> String {
        match (self.is_dxc, self.writes_spirv()) {
            (true, true) => format!("-Fo {}", self.file("spv")),
            (true, false) => format!("-Fc {}", self.file("txt")),
            // Report every error, not only the first.
            (false, true) => format!("-C -o {}", self.file("spv")),
            (false, false) => "-C -l".into(),
        }
    }

    fn arguments(&self) -> String {
        format!(
            "{} {} {}",
            self.file("shader"),
            self.flags,
            self.output_flags()
        )
    }
}

fn compile_share<S: AsRef<str>>(shaders: &[S]) -> Vec<Compiled> {
    let scratch = tempfile::tempdir().unwrap();
    let folder: PathBuf = scratch.path().into();
    let read = |name: String| {
        String::from_utf8_lossy(&fs::read(folder.join(name)).unwrap_or_default()).into()
    };
    let mut jobs = Vec::new();
    for (index, shader) in shaders.iter().map(S::as_ref).enumerate() {
        let (first, rest) = shader.split_once('\n').expect("a line of flags");
        let (compiler, flags) = first.split_once(':').expect("a compiler's name");
        let job = Job {
            name: index.to_string(),
            is_dxc: compiler.ends_with("dxc"),
            flags: flags.trim(),
        };
        // GLSL ES allows nothing before `#version`.
        let is_es = rest
            .lines()
            .next()
            .is_some_and(|line| line.starts_with("#version") && line.ends_with(" es"));
        let text = if is_es { rest } else { shader };
        fs::write(folder.join(job.file("shader")), text).unwrap();
        jobs.push(job);
    }
    let batch: String = jobs
        .iter()
        .filter(|job| job.is_dxc)
        .map(|job| job.arguments() + "\n")
        .collect();
    fs::write(folder.join("batch"), batch).unwrap();
    let statuses = printed(run("dxc", "--batch batch", &folder));
    let mut statuses = statuses.lines();
    let finish = |job: &Job<'_>| {
        let (accepted, messages) = if job.is_dxc {
            (
                statuses.next().expect("a status from dxc") == "0",
                read(job.file("shader.log")),
            )
        } else {
            let output = run("glslang", &job.arguments(), &folder);
            (
                output.status.success(),
                String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into(),
            )
        };
        let listing = if accepted && job.writes_spirv() {
            // An instruction newer than spirv-dis leaves the listing empty, and so confirms nothing.
            String::from_utf8_lossy(&run("spirv-dis", &job.file("spv"), &folder).stdout).into()
        } else {
            read(job.file("txt"))
        };
        Compiled {
            accepted,
            messages,
            listing,
        }
    };
    jobs.iter().map(finish).collect()
}

fn run(tool: &str, arguments: &str, folder: &Path) -> Output {
    let output = Command::new(tool)
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .output();
    output
        .unwrap_or_else(|error| panic!("cannot run {tool}: {error}; tests/tools/setup installs it"))
}

fn printed(output: Output) -> String {
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8_lossy(&output.stdout).into()
}
