//! The diagnostics that an editor shows in one file, and their quick fixes.

use std::ops::Range;

use crate::project::{Analysis, FileDiagnostic};
use crate::rules::{self, Diagnostic, Fix, Level};
use crate::source::Span;

/// A fix with the diagnostic that it mends, and whether it is the one to prefer.
pub type QuickFix = (FileDiagnostic, Fix, bool);

/// The diagnostics in the file itself. A header's first error shows on the `#include` that leads to it.
pub fn shown_in(analysis: &Analysis, all: &[FileDiagnostic]) -> Vec<FileDiagnostic> {
    let mut shown: Vec<FileDiagnostic> = Vec::new();
    let mut taken: Vec<Span> = Vec::new();
    for placed in all {
        if is_own(analysis, placed, placed.diagnostic.span) {
            shown.push(placed.clone());
        } else if placed.diagnostic.level == Level::Error
            && let Some(span) = own_place(analysis, placed)
            && !taken.contains(&span)
        {
            shown.push(moved_to(span, placed));
            taken.push(span);
        }
    }
    shown
}

fn is_own(analysis: &Analysis, placed: &FileDiagnostic, span: Span) -> bool {
    placed.file(span).path == analysis.file.path
}

/// A call from this file is a better place than the include, if there is one.
fn own_place(analysis: &Analysis, placed: &FileDiagnostic) -> Option<Span> {
    let mut related = placed.diagnostic.related.iter().map(|&(span, _)| span);
    related.rfind(|&span| is_own(analysis, placed, span))
}

fn moved_to(span: Span, placed: &FileDiagnostic) -> FileDiagnostic {
    let original = &placed.diagnostic;
    let header = placed.file(original.span);
    let name = header.path.file_name().unwrap_or_default().display();
    let line = header.line_of(original.span.start) + 1;
    let message = format!("in {name}:{line}: {}", original.message);
    let mut diagnostic = Diagnostic {
        help: original.help.clone(),
        level: original.level,
        ..original.rule.at(span, message)
    };
    diagnostic.related(original.span, original.message.as_str());
    let files = placed.files.clone();
    FileDiagnostic { diagnostic, files }
}

/// For the diagnostics that touch the range. The preferred ones come first.
pub fn quick_fixes(analysis: &Analysis, range: Range<u32>) -> Vec<QuickFix> {
    let mut all: Vec<QuickFix> = Vec::new();
    for placed in analysis.diagnostics() {
        let span = placed.diagnostic.span;
        let touches = span.start <= range.end && range.start <= span.end;
        if !touches || !is_own(analysis, &placed, span) {
            continue;
        }
        for (position, fix) in placed.diagnostic.fixes.iter().enumerate() {
            all.push((placed.clone(), fix.clone(), position == 0));
        }
        if let Some(fix) = silencing_fix(analysis, &placed.diagnostic) {
            all.push((placed, fix, false));
        }
    }
    all.sort_by_key(|(_, _, is_preferred)| !is_preferred);
    all
}

fn silencing_fix(analysis: &Analysis, diagnostic: &Diagnostic) -> Option<Fix> {
    if analysis.is_assembly || diagnostic.rule.name == rules::text::limit::RULE.name {
        return None;
    }
    rules::silencing_fix(&analysis.file, diagnostic)
}
