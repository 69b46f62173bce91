//! What shaderlens says of a shader.

use crate::fixture::Fixture;
use crate::flow::{self, Use, UseKind};
use crate::ide::report::Report;
use crate::project::Analysis;
use crate::rules::Level;
use crate::tables::signature::Signature;

pub struct Error {
    pub line: u32,
    pub rule: &'static str,
    pub message: String,
}

pub struct Used {
    pub line: u32,
    pub name: &'static str,
    pub row: &'static Signature,
    pub spirv: Vec<String>,
}

pub struct Answer {
    pub analysis: Analysis,
    pub errors: Vec<Error>,
    /// The rules that warn.
    pub warnings: Vec<&'static str>,
    pub report: Report,
}

impl Answer {
    /// The shader's first line holds its flags.
    pub fn of(shader: &str) -> Answer {
        let analysis = Fixture::new(shader).analyze();
        let mut errors = Vec::new();
        let mut warnings = Vec::new();
        for located in analysis.diagnostics() {
            let diagnostic = &located.diagnostic;
            let span = diagnostic.span;
            match diagnostic.level {
                Level::Error => errors.push(Error {
                    line: located.file(span).line_of(span.start) + 1,
                    rule: diagnostic.rule.name,
                    message: diagnostic.message.clone(),
                }),
                Level::Warning => warnings.push(diagnostic.rule.name),
                Level::Hint | Level::Off => {}
            }
        }
        let report = Report::of(analysis.units(), &|path| path.display().to_string());
        Answer {
            errors,
            warnings,
            report,
            analysis,
        }
    }

    pub fn first_error(&self) -> &str {
        self.errors
            .first()
            .map_or("no error", |error| &error.message)
    }

    pub fn capabilities(&self) -> Vec<&str> {
        self.report
            .capabilities
            .iter()
            .map(|capability| capability.name.as_str())
            .collect()
    }

    pub fn extensions(&self) -> Vec<&str> {
        self.report
            .extensions
            .iter()
            .map(|extension| extension.name.as_str())
            .collect()
    }

    /// Every use of a builtin, subscripts too, with its line and its instructions.
    pub fn uses(&self) -> Vec<Used> {
        let unit = self.analysis.units().next().unwrap();
        let describe = |used: &Use| {
            let UseKind::Builtin(call) = &used.kind else {
                return None;
            };
            let lowering = call.lower(unit.dialect(), unit.target().stated.stage);
            let spirv = lowering
                .instructions
                .iter()
                .map(ToString::to_string)
                .collect();
            Some(Used {
                line: unit.line(used.span),
                name: call.builtin.name.as_str(),
                row: call.signature,
                spirv,
            })
        };
        unit.model()
            .function_ids()
            .flat_map(|function| flow::uses(unit.model(), function))
            .filter_map(describe)
            .collect()
    }

    /// The instructions of each call of this builtin on the line.
    pub fn calls(&self, line: u32, name: &str) -> Vec<&[String]> {
        let calls = self
            .report
            .calls
            .iter()
            .filter(|call| call.line == line && call.name == name);
        calls.map(|call| call.spirv.as_slice()).collect()
    }
}
