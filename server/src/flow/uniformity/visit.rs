//! Goes from an entry point through the functions that it calls, and tells why something varies there.

use rustc_hash::FxHashSet;

use super::variation::{CauseId, CauseKind};
use super::{Called, Lookup, Outcome, Step, Uniformity, Variation};
use crate::flow::Traits;
use crate::sema::{Body, Call, Callee, ExprId, ExprKind, Model, VariableId};
use crate::source::Span;
use crate::tables::spreads::Spread;

/// Of a longer chain, the middle is left out.
const LONGEST_CHAIN: usize = 8;
const MOST_STEPS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub at: Span,
    pub step: Step,
}

/// One function, as it is reached through some calls.
#[derive(Clone, Copy)]
pub struct Visit<'v> {
    pub body: &'v Body,
    model: &'v Model,
    outcome: &'v Outcome,
    /// As the caller has given them.
    inputs: &'v [Variation],
    /// With the position of the call among its own.
    caller: Option<(&'v Visit<'v>, usize)>,
    /// Among which threads it is the same whether they make that call.
    inherited: Spread,
}

impl Uniformity<'_> {
    /// A function is visited again only if its inputs, or the threads that call it, vary in another way.
    pub fn visit(&self, model: &Model, visit: &mut dyn FnMut(&Visit<'_>)) {
        let entry = Visit {
            body: self.body,
            model,
            outcome: &self.outcome,
            inputs: &[],
            caller: None,
            inherited: Spread::Draw,
        };
        entry.descend(self.concerns, &mut FxHashSet::default(), visit);
    }
}

impl<'v> Visit<'v> {
    fn descend(
        &self,
        concerns: Traits,
        seen: &mut FxHashSet<(*const Outcome, Spread)>,
        visit: &mut dyn FnMut(&Visit<'_>),
    ) {
        visit(self);
        for (position, made) in self.outcome.calls.iter().enumerate() {
            if let Some(callee) = made
                .callee
                .as_ref()
                .filter(|called| called.outcome.traits.contains(concerns))
                .and_then(|called| self.enter(position, called))
                && seen.insert((callee.outcome, callee.inherited))
            {
                callee.descend(concerns, seen, visit);
            }
        }
    }

    fn enter<'c>(&'c self, position: usize, called: &'c Called) -> Option<Visit<'c>> {
        let Callee::Function(id) = self.body.calls[position].callee else {
            return None;
        };
        Some(Visit {
            body: self.model[id].body.as_deref()?,
            model: self.model,
            outcome: &called.outcome,
            inputs: &called.inputs,
            caller: Some((self, position)),
            inherited: self
                .inherited
                .max(self.outcome.calls[position].control.spread()),
        })
    }

    /// Each with its position, and with the threads among which it is the same whether they make it.
    pub fn calls(&self) -> impl Iterator<Item = (usize, &'v Call, Spread)> {
        let made = self.body.calls.iter().zip(&self.outcome.calls).enumerate();
        made.filter(|(_, (_, made))| made.is_reached)
            .map(|(position, (call, made))| {
                (position, call, self.inherited.max(made.control.spread()))
            })
    }

    /// Those whose index is not marked as non-uniform.
    pub fn unmarked_lookups(&self) -> impl Iterator<Item = Lookup> {
        let lookups = self.outcome.lookups.iter().copied();
        lookups.filter(|lookup| !self.outcome.values[lookup.index.index()].is_marked)
    }

    pub fn spread_of(&self, expr: ExprId) -> Spread {
        self.outcome.spread_of(expr)
    }

    /// From the source to the expression.
    pub fn why_varies(&self, expr: ExprId) -> Vec<Link> {
        self.chain(self.outcome.values[expr.index()])
    }

    /// From the source to what keeps some threads from the call at this position.
    pub fn why_diverges(&self, position: usize) -> Vec<Link> {
        let control = self.outcome.calls[position].control;
        match self.caller {
            Some((caller, call)) if self.inherited > control.spread() => {
                let mut chain = caller.why_diverges(call);
                let at = caller
                    .body
                    .span(caller.body.name_tokens(&caller.body.calls[call]));
                chain.push(Link {
                    at,
                    step: Step::Call,
                });
                shortened(chain)
            }
            _ => self.chain(control),
        }
    }

    /// Of a variable or a member where this span names it, in a use or in its declaration.
    pub fn of_name(&self, variable: VariableId, name: Span) -> Option<(Spread, Vec<Link>)> {
        let value = self
            .at_use(variable, name)
            .or_else(|| self.at_declaration(variable, name))?;
        Some((value.spread(), self.chain(value)))
    }

    fn at_use(&self, variable: VariableId, name: Span) -> Option<Variation> {
        let body = self.body;
        let (mut id, _) = body.exprs().find(|(_, expr)| {
            matches!(expr.kind, ExprKind::Variable(named) | ExprKind::Field { field: named, .. } if named == variable)
                && body.span(expr.tokens.last) == name
        })?;
        // Only the whole of a place such as `id.xy` has been given a value.
        for (outer, expr) in body.exprs().skip(id.index()) {
            if let ExprKind::Field { base, .. }
            | ExprKind::Swizzle { base, .. }
            | ExprKind::Index { base, .. } = expr.kind
                && base == id
                && self.outcome.spread_of(id) == Spread::Unknown
            {
                id = outer;
            }
        }
        Some(self.outcome.values[id.index()])
    }

    fn at_declaration(&self, variable: VariableId, name: Span) -> Option<Variation> {
        if self.model[variable].span != name {
            return None;
        }
        if let Some(defined) = self
            .body
            .definitions
            .iter()
            .find(|defined| defined.variable == variable)
        {
            return Some(self.outcome.values[defined.initializer?.index()]);
        }
        if !self.model[self.body.function?]
            .parameters
            .contains(&variable)
        {
            return None;
        }
        let is_own = |input: &Variation| {
            let kind = input
                .cause
                .map(|cause| &self.outcome.causes[cause.index()].kind);
            matches!(kind, Some(&CauseKind::Input(_, Some(owner))) if owner == variable)
        };
        Some(
            self.outcome
                .inputs
                .iter()
                .copied()
                .filter(is_own)
                .fold(Variation::default(), Variation::with),
        )
    }

    fn chain(&self, value: Variation) -> Vec<Link> {
        let mut links: Vec<Link> = Vec::new();
        self.trace(value.cause, &mut links, MOST_STEPS);
        links.reverse();
        // A condition on the left of `&&` is only a part of the whole one.
        links.dedup_by(|outer, inner| outer.step == inner.step && outer.at.contains(inner.at));
        shortened(links)
    }

    /// Backwards, into the functions that give the value and out to those that pass it.
    fn trace(&self, mut next: Option<CauseId>, links: &mut Vec<Link>, mut steps: usize) {
        while let Some(id) = next.filter(|_| steps > 0) {
            steps -= 1;
            let cause = &self.outcome.causes[id.index()];
            next = cause.from;
            match (&cause.kind, self.caller) {
                (&CauseKind::Step(step), _) => links.push(Link { at: cause.at, step }),
                (CauseKind::Input(..), None) => links.push(Link {
                    at: cause.at,
                    step: Step::Source,
                }),
                (&CauseKind::Input(position, _), Some((caller, _))) => {
                    return caller.trace(self.inputs[position].cause, links, steps);
                }
                (CauseKind::Callee(call, called), _) => {
                    if let Some(callee) = self.enter(call.index(), called) {
                        callee.trace(next, links, steps);
                    }
                    return;
                }
            }
        }
    }
}

fn shortened(mut chain: Vec<Link>) -> Vec<Link> {
    if chain.len() > LONGEST_CHAIN {
        chain.drain(LONGEST_CHAIN / 2..chain.len() - LONGEST_CHAIN / 2);
    }
    chain
}
