//! Collects what one rule finds, and drops what a doubt hides.

use super::{Diagnostic, Rule};
use crate::sema::Site;
use crate::source::{Doubts, Limit, Premise, Span};

/// More of one rule than would ever be shown.
const MOST_KEPT: usize = 2 * Limit::Diagnostics.most();

/// Where a diagnostic points. One that is made from a bare span has no doubts of its own.
#[derive(Clone, Copy, Default)]
pub struct Place {
    span: Span,
    doubts: Doubts,
    touches_macro: bool,
    /// Where it starts in a macro's definition.
    in_macro: Option<Span>,
    instantiated_at: Option<Span>,
}

impl From<Span> for Place {
    fn from(span: Span) -> Place {
        Place {
            span,
            ..Place::default()
        }
    }
}

impl From<Site<'_>> for Place {
    fn from(site: Site<'_>) -> Place {
        Place {
            span: site.span(),
            doubts: site.doubts(),
            touches_macro: site.touches_macro(),
            in_macro: site.start_in_macro(),
            instantiated_at: site.origin.instantiated_at,
        }
    }
}

pub struct Report {
    rule: &'static Rule,
    /// Those that hold for every place.
    doubts: Doubts,
    /// What a diagnostic rests on unless it says otherwise.
    premise: Premise,
    /// The last one, to which the rule may still add.
    open: Option<(Place, Diagnostic)>,
    kept: Vec<Diagnostic>,
}

impl Report {
    /// For what nothing can put in doubt.
    pub fn certain(rule: &'static Rule) -> Report {
        Report::new(rule, Doubts::empty(), Premise::OwnText)
    }

    pub(super) fn new(rule: &'static Rule, doubts: Doubts, premise: Premise) -> Report {
        Report {
            rule,
            doubts,
            premise,
            open: None,
            kept: Vec::new(),
        }
    }

    pub fn at(&mut self, place: impl Into<Place>, message: impl Into<String>) -> &mut Diagnostic {
        self.close();
        let place: Place = place.into();
        let mut diagnostic = self.rule.at(place.span, message);
        diagnostic.premise = self.premise;
        &mut self.open.insert((place, diagnostic)).1
    }

    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.close();
        self.kept
    }

    fn close(&mut self) {
        let Some((place, mut diagnostic)) = self.open.take() else {
            return;
        };
        if (self.doubts | place.doubts).hide(diagnostic.premise) || self.kept.len() >= MOST_KEPT {
            return;
        }
        show_origin(&mut diagnostic, place);
        self.kept.push(diagnostic);
    }
}

/// Points at the macro or the template that the text comes from, and drops the fixes that would not reach it.
fn show_origin(diagnostic: &mut Diagnostic, place: Place) {
    if place.touches_macro {
        let is_outside = |(span, _): &(Span, String)| !place.span.contains(*span);
        diagnostic
            .fixes
            .retain(|fix| fix.edits.iter().all(is_outside));
    }
    if let Some(definition) = place.in_macro
        && definition != place.span
    {
        diagnostic.related(definition, "in this macro");
    }
    if let Some(site) = place.instantiated_at {
        diagnostic.fixes.clear();
        diagnostic.related(site, "in the template instance needed here");
    }
}
