//! Whether the compiler cannot choose among the user's overloads.

use super::call_site::CallSite;
use super::overloads::Choice;
use crate::dialect::Feature;
use crate::sema::{Checker, Function, Type};
use crate::tables::numeric::{Scalar, Shape};
use crate::tables::words::Qualifiers;

/// An argument's type, and those of its parameter in two overloads.
struct Difference {
    given: Type,
    one: Type,
    other: Type,
}

impl Checker<'_> {
    /// Whether two overloads cost the same for the compiler too, whose ranking is finer than ours.
    pub(super) fn are_tied(&self, best: &Choice, rival: &Choice, site: &CallSite) -> bool {
        if !best.fit.fits()
            || rival.fit != best.fit
            || rival.function == best.function
            || site.has_unknown()
        {
            return false;
        }
        let pair = [best, rival].map(|choice| &self.model[choice.function]);
        let is_plain = |function: &&Function| {
            !function.is_instance
                && !function.is_doubtful()
                && function.parameters.len() == site.types.len()
        };
        if !pair.iter().all(is_plain) {
            return false;
        }
        let mut differences = Vec::new();
        for (position, &given) in site.types.iter().enumerate() {
            let [one, other] = pair.map(|function| self.model[function.parameters[position]].ty);
            if one != other {
                differences.push(Difference { given, one, other });
            }
        }
        if !self.allows(Feature::RankedOverloads) {
            // Each is exact where the other is not.
            return differences.iter().any(|at| at.given == at.one)
                && differences.iter().any(|at| at.given == at.other);
        }
        !self.allows(Feature::RankedSpreading)
            && !differences.is_empty()
            && differences.iter().all(spreads_either_way)
    }

    /// By GLSL's rule for the four usual scalar types: the winner is better for some argument, and worse for none.
    pub(super) fn lacks_a_winner(&self, candidates: &[Choice], site: &CallSite) -> bool {
        if self.allows(Feature::RankedOverloads) || self.dialect.version().is_none() {
            return false;
        }
        let mut fitting: Vec<Vec<Scalar>> = Vec::new();
        for candidate in candidates.iter().filter(|candidate| candidate.fit.fits()) {
            let parameters = self.model[candidate.function]
                .parameters
                .iter()
                .map(|&id| &self.model[id]);
            let scalars = parameters.map(|parameter| {
                usual_scalar(parameter.ty).filter(|_| !parameter.is(Qualifiers::OUT))
            });
            match scalars.collect() {
                Some(scalars) => fitting.push(scalars),
                None => return false,
            }
        }
        let Some(given) = site
            .types
            .iter()
            .map(|&ty| usual_scalar(ty))
            .collect::<Option<Vec<Scalar>>>()
        else {
            return false;
        };
        let beats = |one: &[Scalar], other: &[Scalar]| {
            is_better_somewhere(&given, one, other) && !is_better_somewhere(&given, other, one)
        };
        let wins = |one: &Vec<Scalar>| {
            fitting
                .iter()
                .all(|other| other == one || beats(one, other))
        };
        !fitting.is_empty() && !fitting.iter().any(wins)
    }
}

fn spreads_either_way(difference: &Difference) -> bool {
    let is_vector = |ty: Type| matches!(ty.shape(), Some(Shape::Vector(2..)));
    difference.given.shape() == Some(Shape::Scalar)
        && difference.one.scalar() == difference.other.scalar()
        && is_vector(difference.one)
        && is_vector(difference.other)
}

fn usual_scalar(ty: Type) -> Option<Scalar> {
    ty.scalar()
        .filter(|&scalar| scalar.is_plain() || scalar == Scalar::F64)
}

fn is_better_somewhere(given: &[Scalar], one: &[Scalar], other: &[Scalar]) -> bool {
    let mut arguments = given.iter().zip(one).zip(other);
    arguments.any(|((given, &one), &other)| {
        let is_exact = one == *given && other != *given;
        is_exact || (one, other) == (Scalar::F32, Scalar::F64) && *given != Scalar::F64
    })
}
