//! The diagnostics that an editor shows in one file, and their quick fixes.

use std::ops::Range;

use super::View;
use super::unincluded::Unincluded;
use crate::project::{Analysis, FileDiagnostic, Proposal, Proposals, Verdict};
use crate::rules::{self, Diagnostic, Fix, FixKind, Level, include_fix, names, text};
use crate::source::Span;

/// How many other shaders and variants are asked about a fix, since the user waits for them.
const MOST_WITNESSES: usize = 12;
/// Of those that declare a name, the nearest are offered.
const MOST_HEADERS: usize = 3;

/// A fix with the diagnostic that it mends, and whether it is the one to prefer.
pub type QuickFix = (FileDiagnostic, Fix, bool);

/// The diagnostics in the file itself. A header's first error shows on the `#include` that leads to it.
pub fn shown_in(analysis: &Analysis, all: &[FileDiagnostic]) -> Vec<FileDiagnostic> {
    let mut shown: Vec<FileDiagnostic> = Vec::new();
    let mut taken: Vec<Span> = Vec::new();
    for placed in all {
        if is_own(analysis, placed, placed.diagnostic.span) {
            shown.push(placed.clone());
        } else if concerns_others(&placed.diagnostic)
            && let Some(span) = own_place(analysis, placed)
            && !taken.contains(&span)
        {
            shown.push(moved_to(span, placed));
            taken.push(span);
        }
    }
    shown
}

/// Whether it is also shown in the other files that it points at.
fn concerns_others(diagnostic: &Diagnostic) -> bool {
    let is_of_pair = diagnostic.rule.compares_stages() && diagnostic.level == Level::Warning;
    diagnostic.level == Level::Error || diagnostic.in_branch.is_some() || is_of_pair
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
pub fn quick_fixes(view: View<'_>, range: Range<u32>) -> Vec<QuickFix> {
    let analysis = view.analysis;
    let mut all: Vec<QuickFix> = Vec::new();
    let in_branches = analysis.known_branch_findings().unwrap_or_default();
    for placed in analysis
        .diagnostics()
        .into_iter()
        .chain(in_branches.iter().cloned())
        .chain(analysis.known_link_findings().unwrap_or_default())
    {
        let span = placed.diagnostic.span;
        let touches = span.start <= range.end && range.start <= span.end;
        if !touches || !is_own(analysis, &placed, span) {
            continue;
        }
        let mut fixes = including_fixes(view, &placed.diagnostic);
        fixes.extend_from_slice(&placed.diagnostic.fixes);
        for (position, fix) in fixes.into_iter().enumerate() {
            all.push((placed.clone(), fix, position == 0));
        }
        if let Some(fix) = silencing_fix(analysis, &placed.diagnostic) {
            all.push((placed, fix.harmless(), false));
        }
    }
    all.retain(|(_, fix, _)| fix.fits_in(&analysis.file));
    drop_opposed(view, &mut all);
    all.sort_by_key(|(_, _, is_preferred)| !is_preferred);
    all
}

/// For a name that a header of the workspace declares.
fn including_fixes(view: View<'_>, diagnostic: &Diagnostic) -> Vec<Fix> {
    let lacks_name = [
        &names::unknown_name::RULE,
        &names::unknown_function::RULE,
        &names::unknown_type::RULE,
    ];
    let used = diagnostic.span;
    let Some(unit) = view.unit_at(used.start) else {
        return Vec::new();
    };
    if !lacks_name.contains(&diagnostic.own_rule()) {
        return Vec::new();
    }
    let name = &view.analysis.file.text[used.range()];
    let mut unincluded = Unincluded::new(view, unit, u64::MAX);
    let headers = std::iter::from_fn(|| unincluded.next_with(&|declared| declared == name));
    headers
        .take(MOST_HEADERS)
        .map(|header| include_fix(unit, used, &header.path))
        .collect()
}

/// Drops the fixes that would be wrong for another use of the same text.
fn drop_opposed(view: View<'_>, all: &mut Vec<QuickFix>) {
    let is_harmless = |(_, fix, _): &QuickFix| fix.kind == FixKind::Harmless;
    if all.iter().all(is_harmless) {
        return;
    }
    let project = view.project;
    let file = &view.analysis.file;
    let proposed: Vec<Proposal> = all
        .iter()
        .map(|(placed, fix, _)| Proposal::new(placed, fix))
        .collect();
    let proposals = Proposals::new(project, &proposed);
    let mut objections = proposals.objections(view.analysis);
    let has_variants = !view.analysis.settings.variants.is_empty();
    let shaders = has_variants
        .then(|| file.clone())
        .into_iter()
        .chain(project.contexts(&file.path));
    let others = shaders.flat_map(|shader| project.in_each_variant(shader));
    for other in others
        .take(MOST_WITNESSES)
        .take_while(|_| !(view.is_cancelled)())
    {
        objections.extend(proposals.objections(&other));
    }
    for (position, fix) in std::mem::take(all).into_iter().enumerate() {
        if is_harmless(&fix) || !objections.contains(&(position, Verdict::Disagrees)) {
            all.push(fix);
        }
    }
}

fn silencing_fix(analysis: &Analysis, diagnostic: &Diagnostic) -> Option<Fix> {
    // After these, the rest of the file is not what the compiler would see.
    let is_fatal = [&text::limit::RULE, &text::syntax::RULE].contains(&diagnostic.own_rule());
    if analysis.is_assembly || is_fatal {
        return None;
    }
    rules::silencing_fix(&analysis.file, diagnostic)
}
