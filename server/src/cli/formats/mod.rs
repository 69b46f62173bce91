//! Diagnostics as text, JSON, GitHub annotations and SARIF.

mod github;
mod sarif;
mod text;

use std::path::PathBuf;

use clap::ValueEnum;
use serde::Serialize;

use crate::project::{FileDiagnostic, Project};
use crate::rules::Level;
use crate::source::{Encoding, Span};

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    Json,
    Github,
    Sarif,
}

/// Lines and columns count from 1, and the end is exclusive.
#[derive(Serialize)]
struct Location {
    #[serde(skip)]
    path: PathBuf,
    file: String,
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
}

impl Location {
    fn of(project: &Project, located: &FileDiagnostic, span: Span) -> Location {
        let file = located.file(span);
        let start = file.position(span.start, Encoding::Characters);
        let end = file.position(span.end, Encoding::Characters);
        Location {
            path: file.path.clone(),
            file: project.display(&file.path),
            line: start.line + 1,
            column: start.column + 1,
            end_line: end.line + 1,
            end_column: end.column + 1,
        }
    }
}

#[derive(Serialize)]
struct Related<'a> {
    #[serde(flatten)]
    location: Location,
    message: &'a str,
}

/// A diagnostic as programs get it. Its fields are those of the JSON format.
#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    location: Location,
    severity: Level,
    code: &'a str,
    message: &'a str,
    help: Option<&'a str>,
    related: Vec<Related<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    defines: Option<&'a [String]>,
    #[serde(skip)]
    full_message: String,
}

impl<'a> Entry<'a> {
    fn of(project: &Project, located: &'a FileDiagnostic) -> Entry<'a> {
        let diagnostic = &located.diagnostic;
        let related = |(span, message): &'a (Span, String)| Related {
            location: Location::of(project, located, *span),
            message,
        };
        Entry {
            location: Location::of(project, located, diagnostic.span),
            severity: diagnostic.level,
            code: diagnostic.rule.name,
            message: &diagnostic.message,
            help: diagnostic.help.as_deref(),
            full_message: diagnostic.full_message(),
            defines: diagnostic
                .in_branch
                .as_ref()
                .map(|branch| &branch.defines[..]),
            related: diagnostic.related.iter().map(related).collect(),
        }
    }
}

/// A shader's text must not drive the terminal.
pub(super) fn printable(text: &str) -> String {
    let is_unsafe = |character: char| character.is_control() && character != '\n';
    text.replace(is_unsafe, "\u{fffd}")
}

pub(super) fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default() + "\n"
}

impl Format {
    pub fn render(self, project: &Project, diagnostics: &[&FileDiagnostic]) -> String {
        let entries = || -> Vec<Entry<'_>> {
            diagnostics
                .iter()
                .map(|located| Entry::of(project, located))
                .collect()
        };
        match self {
            Format::Text => text::render(project, diagnostics),
            Format::Json => json_line(&entries()),
            Format::Github => entries().iter().map(github::annotation).collect(),
            Format::Sarif => json_line(&sarif::log(project, diagnostics)),
        }
    }
}
