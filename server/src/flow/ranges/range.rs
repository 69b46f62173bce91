//! Ranges and their arithmetic.

use crate::preprocess::Kind;
use crate::sema::{ExprId, Value};
use crate::tables::maths::Domain;

/// How far a dot product of unit vectors may be rounded beyond 1. It need only be told from the error of our own doubles.
const ROUNDING: f64 = 1e-6;
const OUR_ERROR: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// The code shows that it takes these values.
    Shown,
    /// It does for some inputs.
    Possible,
}

/// For a vector, that of each component.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: f64,
    pub high: f64,
    pub evidence: Evidence,
    /// The expression that it comes from, in the same body.
    pub source: ExprId,
}

impl Range {
    pub(super) fn shown(low: f64, high: f64, source: ExprId) -> Range {
        Range {
            low,
            high,
            evidence: Evidence::Shown,
            source,
        }
    }

    pub(super) fn possible(low: f64, high: f64, source: ExprId) -> Range {
        Range {
            low,
            high,
            evidence: Evidence::Possible,
            source,
        }
    }

    pub(super) fn of_constant(value: Value, source: ExprId) -> Option<Range> {
        let number = value.float()?;
        Some(Range::shown(number, number, source))
    }

    pub(super) fn of_cosine(source: ExprId) -> Range {
        Range::possible(-1.0 - ROUNDING, 1.0 + ROUNDING, source)
    }

    /// Of something unknown, which nothing shows to be at most 1.
    pub(super) fn of_square(source: ExprId) -> Range {
        Range::possible(0.0, 2.0, source)
    }

    pub fn single(self) -> Option<f64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn leaves(self, domain: Domain) -> bool {
        self.low < domain.low - OUR_ERROR || self.high > domain.high + OUR_ERROR
    }

    pub fn leaves_by_rounding(self, domain: Domain) -> bool {
        let margin = 100.0 * ROUNDING;
        !self.leaves(Domain {
            low: domain.low - margin,
            high: domain.high + margin,
        })
    }

    /// Through a function that only rises or only falls.
    pub(super) fn mapped(self, function: impl Fn(f64) -> f64) -> Option<Range> {
        let (one, other) = (function(self.low), function(self.high));
        let range = Range {
            low: one.min(other),
            high: one.max(other),
            ..self
        };
        (one.is_finite() && other.is_finite()).then_some(range)
    }

    pub(super) fn magnitude(self) -> Option<Range> {
        let ends = self.mapped(f64::abs)?;
        let has_zero = self.low < 0.0 && self.high > 0.0;
        Some(Range {
            low: if has_zero { 0.0 } else { ends.low },
            ..ends
        })
    }

    /// One of the two must be a single number, since two that vary may do so together.
    pub(super) fn combined(
        self,
        other: Range,
        function: impl Fn(f64, f64) -> f64,
    ) -> Option<Range> {
        let range = match (self.single(), other.single()) {
            (_, Some(right)) => self.mapped(|left| function(left, right))?,
            (Some(left), _) => other.mapped(|right| function(left, right))?,
            _ => return None,
        };
        Some(Range {
            evidence: self.evidence.max(other.evidence),
            ..range
        })
    }

    pub(super) fn binary(self, operator: Kind, other: Range, is_integer: bool) -> Option<Range> {
        match operator {
            Kind::Plus => self.combined(other, |left, right| left + right),
            Kind::Minus => self.combined(other, |left, right| left - right),
            Kind::Star => self.combined(other, |left, right| left * right),
            Kind::Slash if other.single().is_some() && is_integer => {
                self.combined(other, |left, right| (left / right).trunc())
            }
            Kind::Slash if other.single().is_some() => {
                self.combined(other, |left, right| left / right)
            }
            _ => None,
        }
    }
}
