//! The shaders in `tests/cases`. Line 1 names the compiler and its flags, and `// error:` marks each wrong line.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::project::{Choices, Mode, Options, Project};
use crate::rules::Level;

fn folder() -> PathBuf {
    dunce::canonicalize(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases")).unwrap()
}

/// Each case with its text and its marked lines.
fn cases() -> Vec<(PathBuf, String, Vec<u32>)> {
    let paths = std::fs::read_dir(folder())
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file());
    let read = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let marked = text
            .lines()
            .zip(1..)
            .filter(|(line, _)| line.contains("// error:"))
            .map(|(_, number)| number)
            .collect();
        (path, text, marked)
    };
    let all: Vec<_> = paths.map(read).collect();
    assert!(all.len() > 100);
    all
}

#[test]
fn each_marked_line_has_one_error_and_no_other_line_has_any() {
    let project = Project::new(Options {
        roots: vec![folder()],
        working_folder: folder(),
        ..Options::default()
    });
    let mut wrong = Vec::new();
    for (path, _, marked) in cases() {
        let findings = project
            .analyze(
                project.files.read(&path).unwrap(),
                &Choices::default(),
                Mode::Check,
            )
            .diagnostics();
        let errors = findings
            .iter()
            .filter(|finding| finding.diagnostic.level == Level::Error);
        let lines: Vec<u32> = errors
            .map(|error| {
                error
                    .file(error.diagnostic.span)
                    .line_of(error.diagnostic.span.start)
                    + 1
            })
            .collect();
        if lines != marked {
            wrong.push(format!(
                "{}: errors on {lines:?}, marks on {marked:?}",
                path.display()
            ));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Whether the compiler that line 1 names accepts the text. It must be on the `PATH`.
pub(super) fn compiles(path: &Path, text: &str) -> bool {
    let (first, rest) = text.split_once('\n').unwrap();
    let (compiler, flags) = first.trim_start_matches("// ").split_once(':').unwrap();
    let scratch = tempfile::tempdir().unwrap();
    let copy = scratch.path().join(path.file_name().unwrap());
    // GLSL ES allows no comment before `#version`.
    std::fs::write(&copy, rest).unwrap();
    let mut command = Command::new(compiler);
    command
        .arg(copy)
        .args(flags.split_whitespace())
        .arg(format!("-I{}", folder().display()))
        .current_dir(scratch.path());
    command
        .output()
        .unwrap_or_else(|error| panic!("cannot run {compiler}: {error}"))
        .status
        .success()
}

#[test]
#[ignore = "needs the real compilers"]
fn the_compilers_agree_with_the_marks() {
    let disagrees = |(path, text, marked): &(PathBuf, String, Vec<u32>)| {
        compiles(path, text) != marked.is_empty()
    };
    let wrong: Vec<PathBuf> = cases()
        .into_iter()
        .filter(disagrees)
        .map(|(path, ..)| path)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
