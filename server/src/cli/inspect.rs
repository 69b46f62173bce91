//! `shaderlens inspect`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::input::Input;
use super::{Refusal, check, complain, formats, print};
use crate::ide::host_struct::{self, HostLanguage};
use crate::ide::report;
use crate::ide::report::Report;
use crate::project::{Choices, Mode};
use crate::rules::{Level, counted};

#[derive(Args)]
pub(super) struct Inspect {
    /// A shader, or `-` for standard input
    file: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: ReportFormat,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum ReportFormat {
    #[default]
    Text,
    Json,
    /// Each buffer as a C++ struct
    Cpp,
    /// Each buffer as a Rust struct
    Rust,
}

impl Inspect {
    pub fn run(&self) -> Result<ExitCode, Refusal> {
        let project = self.input.project(std::slice::from_ref(&self.file))?;
        let file = self.input.read(&project, &self.file)?;
        let analysis = project.analyze(file, &Choices::default(), Mode::Query);
        self.input
            .require_variant(&project, std::slice::from_ref(&self.file))?;

        let show_path = |path: &Path| project.display(path);
        let report = || Report {
            assumptions: analysis.assumptions.clone(),
            pipelines: report::pipelines(&project, &analysis, &show_path),
            ..Report::of(analysis.units(), &show_path)
        };
        let output = match self.format {
            ReportFormat::Text => formats::printable(&report().text()),
            ReportFormat::Json => formats::json_line(&report()),
            ReportFormat::Cpp => host_struct::of_file(&analysis, HostLanguage::Cpp),
            ReportFormat::Rust => host_struct::of_file(&analysis, HostLanguage::Rust),
        };
        print(&output)?;

        let errors = check::count(&analysis.diagnostics(), Level::Error);
        if errors == 0 {
            return Ok(ExitCode::SUCCESS);
        }
        let errors = counted(errors, "error");
        complain(&format!(
            "the shader has {errors}, so the report may be incomplete: run `shaderlens check`"
        ));
        Ok(ExitCode::FAILURE)
    }
}
