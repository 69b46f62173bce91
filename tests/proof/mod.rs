//! Holds the tables and the reflection against measured facts and against the real compilers.
//!
//! The tests that need DXC, glslang and spirv-dis on `PATH` run with `cargo test -- --ignored`.

mod builtins;
mod capabilities;
mod compilers;
mod derivatives;
mod entries;
mod examples;
mod facts;
mod fixes;
mod host_structs;
mod layouts;
mod listing;
mod models;
mod probes;
mod product;
mod random_blocks;
mod refusals;
mod root_signatures;
mod shaders;
mod tables;
mod varyings;

use std::path::{Path, PathBuf};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// Fails with every disagreement at once, since one run of the compilers is slow.
#[track_caller]
fn assert_none(disagreements: &[String]) {
    assert!(
        disagreements.is_empty(),
        "{} disagreements:\n{}",
        disagreements.len(),
        disagreements.join("\n")
    );
}
