//! The real compilers' verdicts on the shaders in `tests/cases`. `tests/product` holds shaderlens to the same marks.

use std::path::{Path, PathBuf};
use std::process::Command;

fn folder() -> PathBuf {
    dunce::canonicalize(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases")).unwrap()
}

/// Whether the compiler that line 1 names accepts the text. It must be on the `PATH`.
pub(super) fn compiles(path: &Path, text: &str) -> bool {
    let (first, rest) = text.split_once('\n').unwrap();
    let (compiler, flags) = first.trim_start_matches("// ").split_once(':').unwrap();
    let scratch = tempfile::tempdir().unwrap();
    let copy = scratch.path().join(path.file_name().unwrap());
    // GLSL ES allows no comment before `#version`.
    std::fs::write(&copy, rest).unwrap();
    let output = Command::new(compiler)
        .arg(copy)
        .args(flags.split_whitespace())
        .arg(format!("-I{}", folder().display()))
        .current_dir(scratch.path())
        .output()
        .unwrap_or_else(|error| panic!("cannot run {compiler}: {error}"));
    output.status.success()
}

#[test]
#[ignore = "needs the real compilers"]
fn the_compilers_agree_with_the_marks() {
    let mut wrong = Vec::new();
    for entry in std::fs::read_dir(folder()).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        if compiles(&path, &text) == text.contains("// error:") {
            wrong.push(path);
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
