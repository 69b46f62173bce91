//! Chooses among the user's overloads.

use super::calls::CallSite;
use super::convert::Cost;
use super::heading::passing;
use super::matching::Fit;
use super::{Checker, FunctionId, Type};
use crate::source::Limit;
use crate::syntax::Tokens;
use crate::tables::numeric::Shape;

pub(super) struct Choice {
    pub function: FunctionId,
    pub fit: Fit,
    /// Another overload with another result may be the one that the compiler takes.
    pub is_unsure: bool,
    /// The compiler surely cannot choose.
    pub is_ambiguous: bool,
}

impl Checker<'_> {
    /// The one overload that takes just these types. Most calls have one, which spares ranking the others.
    fn exact_overload(&self, last: FunctionId, site: &CallSite<'_>) -> Option<FunctionId> {
        let takes_them = |&id: &FunctionId| {
            let function = &self.model[id];
            let types = function
                .parameters
                .iter()
                .map(|&parameter| self.model[parameter].ty);
            function.template.is_none()
                && types.eq(site.arguments.iter().map(|argument| argument.ty))
        };
        let mut exact = self.model.overloads(last).filter(takes_them);
        exact
            .next()
            .filter(|_| !site.has_unknown() && exact.next().is_none())
    }

    /// Counts a pass over the overloads against the limit, and says whether it is allowed.
    pub(super) fn may_try_overloads(&mut self, last: FunctionId, at: Tokens) -> bool {
        if self.model.overload_trials > Limit::OverloadTrials.most() {
            self.passed_limit(at, Limit::OverloadTrials);
            return false;
        }
        self.model.overload_trials += self.model.overloads(last).count();
        true
    }

    pub(super) fn choose(&mut self, last: FunctionId, site: &CallSite<'_>) -> Choice {
        let unsure = Choice {
            function: last,
            fit: Fit::Fits(Cost::EXACT),
            is_unsure: true,
            is_ambiguous: false,
        };
        if !self.may_try_overloads(last, site.name_tokens()) {
            return unsure;
        }
        if let Some(function) = self.exact_overload(last, site) {
            return Choice {
                function,
                is_unsure: false,
                ..unsure
            };
        }
        let mut candidates: Vec<(Fit, FunctionId)> = Vec::new();
        for id in self.model.overloads(last).collect::<Vec<FunctionId>>() {
            let instance = if self.model[id].template.is_some() {
                self.instantiate_function(id, site)
            } else {
                Some(id)
            };
            candidates.extend(instance.map(|id| (self.fit_function(id, site), id)));
        }
        // Of two that fit alike, the one that is no template wins.
        let best = candidates
            .iter()
            .copied()
            .min_by_key(|&(fit, id)| (fit, self.model[id].is_instance, id));
        let Some((fit, function)) = best else {
            return unsure;
        };
        let rivals = |&(other_fit, other): &(Fit, FunctionId)| {
            let may_win = other_fit == fit
                && self.model[other].is_instance == self.model[function].is_instance
                || site.has_unknown() && matches!(other_fit, Fit::Fits(_));
            may_win && self.model[other].result != self.model[function].result
        };
        let is_ambiguous = matches!(fit, Fit::Fits(_))
            && !site.has_unknown()
            && candidates.iter().any(|&(other_fit, other)| {
                other_fit == fit && other != function && self.are_ambiguous([function, other], site)
            });
        Choice {
            function,
            fit,
            is_unsure: is_ambiguous || candidates.iter().any(rivals),
            is_ambiguous,
        }
    }

    /// Whether two overloads that cost the same are tied for the compiler too, whose ranking is finer than ours.
    fn are_ambiguous(&self, pair: [FunctionId; 2], site: &CallSite<'_>) -> bool {
        let [first, second] = pair.map(|id| &self.model[id]);
        let is_plain = |function: &super::Function| {
            !function.is_instance
                && !function.damaged
                && function.parameters.len() == site.arguments.len()
        };
        if !is_plain(first)
            || !is_plain(second)
            || self
                .dialect
                .target
                .host
                .doubts
                .contains(crate::source::Doubts::UNSEEN_INCLUDER)
        {
            return false;
        }
        let types = |position: usize| {
            [
                site.arguments[position].ty,
                self.model[first.parameters[position]].ty,
                self.model[second.parameters[position]].ty,
            ]
        };
        let differing: Vec<[Type; 3]> = (0..site.arguments.len())
            .map(types)
            .filter(|[_, one, other]| one != other)
            .collect();
        if self.glsl {
            // Each is exact where the other is not.
            return differing.iter().any(|[given, one, _]| given == one)
                && differing.iter().any(|[given, _, other]| given == other);
        }
        let shape = |ty: &Type| ty.numeric().map(|numeric| numeric.shape);
        let spreads = |[given, one, other]: &[Type; 3]| {
            shape(given) == Some(Shape::Scalar)
                && one.scalar() == other.scalar()
                && [one, other]
                    .into_iter()
                    .all(|ty| matches!(shape(ty), Some(Shape::Vector(2..))))
        };
        self.dialect.target.is_shader_model_6()
            && !differing.is_empty()
            && differing.iter().all(spreads)
    }

    fn fit_function(&self, id: FunctionId, site: &CallSite<'_>) -> Fit {
        let (function, conversions, given) =
            (&self.model[id], self.conversions(), site.arguments.len());
        if function.damaged {
            return Fit::Fits(Cost::EXACT);
        }
        let costs = function
            .parameters
            .iter()
            .zip(site.arguments)
            .map(|(&parameter, argument)| {
                let parameter = &self.model[parameter];
                let size = |ty: Type| ty.numeric().map_or(0, |numeric| numeric.shape.components());
                let (have, want) = (size(argument.ty), size(parameter.ty));
                // DXC neither widens nor cuts a vector that is written back.
                if passing(parameter.qualifiers).writes()
                    && have != want
                    && have.min(want) > 1
                    && self.dialect.target.is_shader_model_6()
                {
                    return None;
                }
                conversions
                    .pass_as(argument.ty, parameter.ty, passing(parameter.qualifiers))
                    .or_else(|| self.converts_itself(argument.ty).then_some(Cost::EXACT))
            });
        Fit::of(
            costs,
            function.required.saturating_sub(given)
                + given.saturating_sub(function.parameters.len()),
        )
    }
}
