//! Chooses among the user's overloads, and calls the one that is chosen.

use super::call_site::CallSite;
use crate::dialect::Feature;
use crate::sema::convert::Cost;
use crate::sema::matching::Fit;
use crate::sema::{
    Callee, Change, Checker, ExprId, Failure, Function, FunctionId, Heading, Mismatch, Resolution,
    Type, Value, Variable, passing,
};
use crate::source::Limit;
use crate::syntax::Tokens;
use crate::tables::signature::Role;
use crate::tables::words::Qualifiers;

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub function: FunctionId,
    pub fit: Fit,
    rivalry: Rivalry,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rivalry {
    None,
    /// The compiler may take another overload, with another result.
    Possible,
    /// The compiler surely cannot choose.
    Tie,
}

impl Checker<'_> {
    pub(super) fn call_function(&mut self, last: FunctionId, site: CallSite) -> ExprId {
        let choice = self.choose(last, &site);
        self.call_choice(last, choice, site)
    }

    pub(super) fn call_choice(
        &mut self,
        last: FunctionId,
        choice: Choice,
        mut site: CallSite,
    ) -> ExprId {
        let id = choice.function;
        if !choice.fit.fits() {
            self.no_overload(last, choice, &site);
            return self.failed_call(site, Callee::Function(id));
        }
        if choice.rivalry == Rivalry::Tie {
            self.fail(site.name_tokens(), Failure::AmbiguousCall);
        }
        self.prepare_callee(id, site.at);
        if choice.rivalry != Rivalry::None {
            return self.add_call(
                site,
                Callee::Function(id),
                Resolution::Likely,
                Type::Unknown,
                Value::Constant,
            );
        }
        if !self.model[id].is_doubtful() {
            for (position, argument) in site.arguments.iter_mut().enumerate() {
                let parameter = &self.model[self.model[id].parameters[position]];
                *argument =
                    self.pass_argument(*argument, parameter.ty, passing(parameter.qualifiers));
            }
        }
        let result = self.model[id].result;
        let may_be_constant =
            result == Type::Unknown || self.model[id].is(Qualifiers::SPIRV_INTRINSIC);
        let value = if may_be_constant {
            Value::Constant
        } else {
            Value::Runtime
        };
        self.add_call(site, Callee::Function(id), Resolution::Sure, result, value)
    }

    /// An instance gets its body when something calls it.
    fn prepare_callee(&mut self, id: FunctionId, at: Tokens) {
        let function = &self.model[id];
        let waits_for_call =
            function.is_instance && function.template.is_none() && function.untyped_body.is_some();
        if waits_for_call && !self.context.generic && self.may_instantiate(at) {
            self.infer_saved_body(id, Some(at));
        }
        if self.model[id].body.is_none() {
            self.model.change(Change::CalledBeforeDefined(id));
        }
    }

    fn no_overload(&mut self, last: FunctionId, closest: Choice, site: &CallSite) {
        let mismatch = Mismatch {
            closest: Heading::of_function(self.model, closest.function, self.language()),
            declared: Some(self.model[closest.function].span),
            builtin: None,
            overloads: self.model.overloads(last).count(),
            arguments: site.types.clone(),
            argument: closest.fit.first_wrong_argument(),
            role: Role::Other,
            object: None,
        };
        self.mismatch(mismatch, closest.fit, site);
    }

    /// Counts a pass over the overloads against the limit, and says whether it is allowed.
    pub fn may_try_overloads(&mut self, last: FunctionId, at: Tokens) -> bool {
        if self.model.effort.overload_trials > Limit::OverloadTrials.most() {
            self.passed_limit(at, Limit::OverloadTrials);
            return false;
        }
        self.model.effort.overload_trials += self.model.overloads(last).count();
        true
    }

    pub(super) fn choose(&mut self, last: FunctionId, site: &CallSite) -> Choice {
        let guess = Choice {
            function: last,
            fit: Fit::Fits(Cost::EXACT),
            rivalry: Rivalry::Possible,
        };
        if !self.may_try_overloads(last, site.name_tokens()) {
            return guess;
        }
        if let Some(function) = self.exact_overload(last, site) {
            return Choice {
                function,
                rivalry: Rivalry::None,
                ..guess
            };
        }
        let candidates = self.candidates_among(last, site);
        // Of two that fit alike, the one that is no template wins.
        let rank = |choice: &&Choice| {
            (
                choice.fit,
                self.model[choice.function].is_instance,
                choice.function.rank(self.model),
            )
        };
        let Some(&best) = candidates.iter().min_by_key(rank) else {
            return guess;
        };
        let rivalry = if self.lacks_a_winner(&candidates, site)
            || candidates
                .iter()
                .any(|other| self.are_tied(&best, other, site))
        {
            Rivalry::Tie
        } else if candidates
            .iter()
            .any(|other| self.may_beat(other, &best, site))
        {
            Rivalry::Possible
        } else {
            Rivalry::None
        };
        Choice { rivalry, ..best }
    }

    /// The one overload that takes just these types. Most calls have one, which spares ranking the others.
    fn exact_overload(&self, last: FunctionId, site: &CallSite) -> Option<FunctionId> {
        if site.has_unknown() {
            return None;
        }
        let mut exact = self.model.overloads(last).filter(|&id| {
            let function = &self.model[id];
            let types = function
                .parameters
                .iter()
                .map(|&parameter| &self.model[parameter].ty);
            function.template.is_none() && types.eq(&site.types)
        });
        let first = exact.next()?;
        exact.next().is_none().then_some(first)
    }

    fn candidates_among(&mut self, last: FunctionId, site: &CallSite) -> Vec<Choice> {
        let mut candidates = Vec::new();
        let mut next = Some(last);
        while let Some(id) = next {
            next = self.model[id].previous_overload;
            let instance = match self.model[id].template {
                Some(_) => {
                    self.instantiate_function(id, &site.template_arguments, &site.types, site.at)
                }
                None => Some(id),
            };
            if let Some(function) = instance {
                let fit = self.fit_function(&self.model[function], site);
                candidates.push(Choice {
                    function,
                    fit,
                    rivalry: Rivalry::None,
                });
            }
        }
        candidates
    }

    /// Whether the compiler may take the rival, and get another type for the call.
    fn may_beat(&self, rival: &Choice, best: &Choice, site: &CallSite) -> bool {
        let [one, other] = [best, rival].map(|choice| &self.model[choice.function]);
        let ranks_alike = rival.fit == best.fit && one.is_instance == other.is_instance;
        let may_win = ranks_alike || site.has_unknown() && rival.fit.fits();
        may_win && one.result != other.result
    }

    fn fit_function(&self, function: &Function, site: &CallSite) -> Fit {
        if function.is_doubtful() {
            return Fit::Fits(Cost::EXACT);
        }
        let pairs = function.parameters.iter().zip(&site.types);
        let costs =
            pairs.map(|(&parameter, &given)| self.cost_of_passing(given, &self.model[parameter]));
        let given = site.types.len();
        let off_by = function.required.saturating_sub(given)
            + given.saturating_sub(function.parameters.len());
        Fit::of(costs, off_by)
    }

    fn cost_of_passing(&self, given: Type, parameter: &Variable) -> Option<Cost> {
        let passing = passing(parameter.qualifiers);
        if passing.writes()
            && !self.allows(Feature::ResizedOutArguments)
            && let (Some(have @ 2..), Some(want)) = (given.width(), parameter.ty.width())
            && have != want
        {
            return None;
        }
        let cost = self.conversions().pass_as(given, parameter.ty, passing);
        cost.or_else(|| self.model.converts_itself(given).then_some(Cost::EXACT))
    }
}
