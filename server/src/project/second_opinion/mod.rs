//! Runs the user's own tools: DXC or glslang for a second opinion and for SPIR-V, and clang-format.
//!
//! Only the editor's settings name a program. Its arguments are rebuilt from the target and never passed
//! on as written, since a workspace's flags could otherwise make it load or write any file.

mod arguments;
mod messages;
mod process;

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use arguments::{Product, arguments};
use messages::{Message, reason_of_failure};
pub use process::run;

use super::{FileDiagnostic, Project, identity};
use crate::preprocess::LexedFile;
use crate::rules::{self, Level};
use crate::source::{FileId, Span};
use crate::unit::Unit;

impl Project {
    /// The compiler's messages about the shader as it is saved, each over its whole line.
    pub fn second_opinion(
        &self,
        unit: &Unit,
        compiler: &str,
    ) -> Result<Vec<FileDiagnostic>, String> {
        let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
        let arguments = arguments(unit, Product::Messages, &folder.path().join("out"))?;
        let output = run(compiler, &arguments, "")?;
        let mut all = Vec::new();
        for message in output.lines().filter_map(Message::parse) {
            if let Ok(file) = self.files.read(&identity(Path::new(message.path))) {
                all.push(over_line(&file, message.line, message.level, message.text));
            }
        }
        let has_error = all
            .iter()
            .any(|placed| placed.diagnostic.level == Level::Error);
        if !output.succeeded && !has_error {
            let text = &reason_of_failure(output.lines());
            all.push(over_line(unit.file(FileId::ROOT), 1, Level::Error, text));
        }
        Ok(all)
    }
}

/// `number` is counted from 1.
fn over_line(file: &Arc<LexedFile>, number: u32, level: Level, text: &str) -> FileDiagnostic {
    let line = number.saturating_sub(1);
    let written = file.line(line);
    let end = file.line_start(line) + written.len() as u32;
    let span = Span {
        file: FileId::ROOT,
        start: end - written.trim_start().len() as u32,
        end,
    };
    let mut diagnostic = rules::setup::compiler::RULE.at(span, text);
    diagnostic.level = level;
    FileDiagnostic::in_file(file, diagnostic)
}

pub fn disassemble(unit: &Unit, compiler: &str, disassembler: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
    let module = folder.path().join("out.spv");
    run_to_success(compiler, &arguments(unit, Product::Spirv, &module)?)?;
    run_to_success(disassembler, &[module.into()])
}

/// Returns its standard output.
fn run_to_success(program: &str, arguments: &[OsString]) -> Result<String, String> {
    let output = run(program, arguments, "")?;
    if !output.succeeded {
        return Err(format!(
            "`{program}` failed:\n{}{}",
            output.stdout, output.stderr
        ));
    }
    Ok(output.stdout)
}
