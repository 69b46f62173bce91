//! Findings as text, JSON, GitHub annotations and SARIF.

mod sarif;

use std::io::IsTerminal;

use annotate_snippets::{AnnotationKind, Group, Renderer, Snippet};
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

#[derive(Serialize)]
struct Location {
    file: String,
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
}

impl Location {
    fn of(project: &Project, finding: &FileDiagnostic, span: Span) -> Location {
        let file = finding.file(span);
        let (start, end) = (
            file.position(span.start, Encoding::Characters),
            file.position(span.end, Encoding::Characters),
        );
        Location {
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

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    location: Location,
    severity: Level,
    code: &'a str,
    message: &'a str,
    help: Option<&'a str>,
    related: Vec<Related<'a>>,
    #[serde(skip)]
    full_message: String,
}

impl<'a> Entry<'a> {
    fn of(project: &Project, finding: &'a FileDiagnostic) -> Entry<'a> {
        let diagnostic = &finding.diagnostic;
        Entry {
            location: Location::of(project, finding, diagnostic.span),
            severity: diagnostic.level,
            code: diagnostic.rule.name,
            message: &diagnostic.message,
            help: diagnostic.help.as_deref(),
            full_message: diagnostic.full_message(),
            related: diagnostic
                .related
                .iter()
                .map(|(span, message)| Related {
                    location: Location::of(project, finding, *span),
                    message,
                })
                .collect(),
        }
    }
}

/// A shader's text must not drive the terminal.
pub(super) fn printable(text: &str) -> String {
    text.chars()
        .map(|character| {
            if character.is_control() && character != '\n' {
                char::REPLACEMENT_CHARACTER
            } else {
                character
            }
        })
        .collect()
}

pub(super) fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default() + "\n"
}

impl Format {
    pub fn render(self, project: &Project, findings: &[&FileDiagnostic]) -> String {
        let entries = findings.iter().map(|finding| Entry::of(project, finding));
        match self {
            Format::Text => findings
                .iter()
                .map(|finding| text(project, finding))
                .collect(),
            Format::Json => json_line(&entries.collect::<Vec<Entry<'_>>>()),
            Format::Github => entries.map(|entry| annotation(&entry)).collect(),
            Format::Sarif => json_line(&sarif::log(entries)),
        }
    }
}

fn text(project: &Project, finding: &FileDiagnostic) -> String {
    let diagnostic = &finding.diagnostic;
    let level = match diagnostic.level {
        Level::Error => annotate_snippets::Level::ERROR,
        Level::Warning => annotate_snippets::Level::WARNING,
        _ => annotate_snippets::Level::INFO.with_name("hint"),
    };
    let snippet = |span: Span, kind: AnnotationKind, label: Option<&str>| {
        let file = finding.file(span);
        let (first, last) = (file.line_of(span.start), file.line_of(span.end));
        let start = file.line_start(first) as usize;
        let lines = &file.text[start
            ..(file.line_start(last) as usize + file.line(last).len()).max(span.end as usize)];
        let marked = kind
            .span(span.start as usize - start..span.end as usize - start)
            .label(label.map(printable));
        Snippet::source(lines)
            .line_start(first as usize + 1)
            .path(printable(&project.display(&file.path)))
            .annotation(marked)
    };
    let group = Group::with_title(
        level
            .primary_title(printable(&diagnostic.message))
            .id(diagnostic.rule.name),
    )
    .element(snippet(diagnostic.span, AnnotationKind::Primary, None))
    .elements(
        diagnostic
            .related
            .iter()
            .map(|(span, message)| snippet(*span, AnnotationKind::Context, Some(message))),
    )
    .elements(
        diagnostic
            .help
            .iter()
            .map(|help| annotate_snippets::Level::HELP.message(printable(help))),
    );
    let has_colour = std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    (if has_colour {
        Renderer::styled()
    } else {
        Renderer::plain()
    })
    .render(&[group])
        + "\n\n"
}

fn annotation(entry: &Entry<'_>) -> String {
    let data = |text: &str| {
        printable(
            &text
                .replace('%', "%25")
                .replace('\r', "%0D")
                .replace('\n', "%0A"),
        )
    };
    let Location {
        file,
        line,
        column,
        end_line,
        end_column,
    } = &entry.location;
    let (level, file) = (
        if entry.severity == Level::Hint {
            "notice"
        } else {
            entry.severity.name()
        },
        data(file).replace(':', "%3A").replace(',', "%2C"),
    );
    format!(
        "::{level} file={file},line={line},col={column},endLine={end_line},endColumn={end_column},title={}::{}\n",
        entry.code,
        data(&entry.full_message)
    )
}
