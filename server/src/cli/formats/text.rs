//! Diagnostics for people, with the lines that they point at.

use std::io::IsTerminal;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level as Heading, Renderer, Snippet};

use super::printable;
use crate::project::{FileDiagnostic, Project};
use crate::rules::Level;
use crate::source::Span;

pub(super) fn render(project: &Project, diagnostics: &[&FileDiagnostic]) -> String {
    let has_colour = std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let renderer = if has_colour {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    let mut text = String::new();
    for located in diagnostics {
        text += &renderer.render(&[group(project, located)]);
        text += "\n\n";
    }
    text
}

fn group<'a>(project: &Project, located: &'a FileDiagnostic) -> Group<'a> {
    let diagnostic = &located.diagnostic;
    let heading = match diagnostic.level {
        Level::Error => Heading::ERROR,
        Level::Warning => Heading::WARNING,
        Level::Hint | Level::Off => Heading::INFO.with_name("hint"),
    };
    let title = heading
        .primary_title(printable(&diagnostic.message))
        .id(diagnostic.rule.name);
    let mut group =
        Group::with_title(title).element(snippet(project, located, diagnostic.span, None));
    for (span, message) in &diagnostic.related {
        group = group.element(snippet(project, located, *span, Some(message)));
    }
    if let Some(help) = &diagnostic.help {
        group = group.element(Heading::HELP.message(printable(help)));
    }
    group
}

/// The whole lines of a span, with the span marked. Only a related place has a label.
fn snippet<'a>(
    project: &Project,
    located: &'a FileDiagnostic,
    span: Span,
    label: Option<&str>,
) -> Snippet<'a, Annotation<'a>> {
    let file = located.file(span);
    let first_line = file.line_of(span.start);
    let last_line = file.line_of(span.end);
    let start = file.line_start(first_line) as usize;
    let end_of_line = file.line_start(last_line) as usize + file.line(last_line).len();
    let lines = &file.text[start..end_of_line.max(span.end as usize)];

    let kind = match label {
        Some(_) => AnnotationKind::Context,
        None => AnnotationKind::Primary,
    };
    let within_lines = span.start as usize - start..span.end as usize - start;
    Snippet::source(lines)
        .line_start(first_line as usize + 1)
        .path(printable(&project.display(&file.path)))
        .annotation(kind.span(within_lines).label(label.map(printable)))
}
