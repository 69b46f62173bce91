//! The diagnostics that an editor shows in one file, and their quick fixes.

use std::ops::Range;

use crate::project::{Analysis, FileDiagnostic};
use crate::rules::{self, Fix, Level};

/// The findings in the file itself. A header's first error shows on the `#include` that leads to it.
pub fn shown_in(analysis: &Analysis, findings: &[FileDiagnostic]) -> Vec<FileDiagnostic> {
    let is_own = |finding: &FileDiagnostic, span| finding.file(span).path == analysis.file.path;
    let (mut shown, mut marked) = (Vec::new(), Vec::new());
    for finding in findings {
        let diagnostic = &finding.diagnostic;
        if is_own(finding, diagnostic.span) {
            shown.push(finding.clone());
            continue;
        }
        // A call from this file is a better place than the include, if there is one.
        let place = diagnostic
            .related
            .iter()
            .rev()
            .map(|related| related.0)
            .find(|&span| is_own(finding, span));
        if let Some(span) =
            place.filter(|span| diagnostic.level == Level::Error && !marked.contains(span))
        {
            let file = finding.file(diagnostic.span);
            let origin = format!(
                "{}:{}",
                file.path.file_name().unwrap_or_default().to_string_lossy(),
                file.line_of(diagnostic.span.start) + 1
            );
            let mut moved = rules::Diagnostic {
                help: diagnostic.help.clone(),
                level: diagnostic.level,
                ..diagnostic
                    .rule
                    .at(span, format!("in {origin}: {}", diagnostic.message))
            };
            moved.related(diagnostic.span, diagnostic.message.as_str());
            shown.push(FileDiagnostic {
                diagnostic: moved,
                files: finding.files.clone(),
            });
            marked.push(span);
        }
    }
    shown
}

/// Each fix with the finding that it mends, and whether it is the one to prefer.
pub fn quick_fixes(analysis: &Analysis, range: Range<u32>) -> Vec<(FileDiagnostic, Fix, bool)> {
    let touches = |finding: &FileDiagnostic| {
        finding.file(finding.diagnostic.span).path == analysis.file.path
            && finding.diagnostic.span.start <= range.end
            && range.start <= finding.diagnostic.span.end
    };
    let mut all: Vec<(FileDiagnostic, Fix, bool)> = Vec::new();
    for finding in analysis.diagnostics().into_iter().filter(touches) {
        let diagnostic = &finding.diagnostic;
        let silencing = rules::silencing_fix(&analysis.file, diagnostic).filter(|_| {
            !analysis.is_assembly && diagnostic.rule.name != rules::text::limit::RULE.name
        });
        let fixes = diagnostic
            .fixes
            .iter()
            .cloned()
            .enumerate()
            .map(|(position, fix)| (fix, position == 0))
            .chain(silencing.map(|fix| (fix, false)));
        all.extend(fixes.map(|(fix, is_preferred)| (finding.clone(), fix, is_preferred)));
    }
    all.sort_by_key(|(_, _, is_preferred)| !is_preferred);
    all
}
