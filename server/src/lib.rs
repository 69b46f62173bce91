//! shaderlens: a language server and command-line checker for HLSL and GLSL.
//!
//! The crate's interface is its command line and its protocol. `docs/architecture.md` describes the inside.

mod assembly;
mod cli;
mod dialect;
#[cfg(test)]
mod fixture;
mod flow;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod hosts;
mod ide;
mod lsp;
mod preprocess;
mod project;
#[cfg(test)]
#[path = "../../tests/proof/mod.rs"]
mod proof;
mod reflect;
mod rules;
mod sema;
mod source;
mod syntax;
mod tables;
mod unit;

use std::process::ExitCode;

/// Does what the process's arguments say.
pub fn run() -> ExitCode {
    // Deeply nested shaders need more stack than a main thread has.
    let worker = source::deep_thread().spawn(cli::run);
    worker.map_or_else(
        |_| cli::run(),
        |worker| worker.join().unwrap_or(ExitCode::from(2)),
    )
}
