//! Diagnostics for people, with the lines that they point at.

use std::io::IsTerminal;

use annotate_snippets::{AnnotationKind, Group, Level as Heading, Origin, Renderer, Snippet};

use super::printable;
use crate::project::{FileDiagnostic, Project};
use crate::rules::Level;
use crate::source::{Encoding, Span};

/// In bytes, on each side of what is marked. A minified shader is one line.
const MOST_CONTEXT: usize = 400;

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
    let mut group = with_snippet(
        Group::with_title(title),
        project,
        located,
        diagnostic.span,
        None,
    );
    for (span, message) in &diagnostic.related {
        group = with_snippet(group, project, located, *span, Some(message));
    }
    if let Some(help) = &diagnostic.help {
        group = group.element(Heading::HELP.message(printable(help)));
    }
    group
}

/// Adds the lines of a span, with the span marked. Only a related place has a label.
fn with_snippet<'a>(
    group: Group<'a>,
    project: &Project,
    located: &'a FileDiagnostic,
    span: Span,
    label: Option<&str>,
) -> Group<'a> {
    let file = located.file(span);
    let first_line = file.line_of(span.start);
    let last_line = file.line_of(span.end);
    let line_start = file.line_start(first_line) as usize;
    let start = line_start.max(
        file.text
            .floor_char_boundary((span.start as usize).saturating_sub(MOST_CONTEXT)),
    );
    let end_of_line = file.line_start(last_line) as usize + file.line(last_line).len();
    let end = end_of_line.min(
        file.text
            .floor_char_boundary(span.end as usize + MOST_CONTEXT),
    );
    let lines = &file.text[start..end.max(span.end as usize)];

    let kind = match label {
        Some(_) => AnnotationKind::Context,
        None => AnnotationKind::Primary,
    };
    let within_lines = span.start as usize - start..span.end as usize - start;
    let path = printable(&project.display(&file.path));
    let snippet = Snippet::source(lines)
        .line_start(first_line as usize + 1)
        .annotation(kind.span(within_lines).label(label.map(printable)));
    if start == line_start {
        return group.element(snippet.path(path));
    }
    // The snippet would count the columns from where it is cut.
    let column = file.position(span.start, Encoding::Characters).column;
    group
        .element(
            Origin::path(path)
                .line(first_line as usize + 1)
                .char_column(column as usize + 1),
        )
        .element(snippet)
}
