//! The ranges that calls give, and those that they ask for.

use std::f64::consts::{FRAC_PI_2, PI};

use super::walk::{Known, Walk};
use super::{Demand, ExcessKind, Range};
use crate::flow::Traits;
use crate::flow::cells::may_write_argument;
use crate::sema::{Body, Call, ExprId, Value};
use crate::tables::maths::Math;

/// An author's pi may be 3.14.
const ERROR_OF_PI: f64 = 0.01;

impl<'a> Walk<'_, 'a> {
    pub(super) fn call(&mut self, call: &Call) -> Known {
        let body = self.body;
        if let Some(receiver) = call.receiver {
            self.value(receiver);
        }
        let arguments = &body[call.arguments];
        let known: Vec<Known> = arguments
            .iter()
            .map(|&argument| self.value(argument))
            .collect();
        for (position, &argument) in arguments.iter().enumerate() {
            if known[position] != Known::Nothing
                && may_write_argument(self.flow.model, call, position)
            {
                self.write(argument, Known::Nothing);
            }
        }
        let is_of_concern = |callee: &&'a Body| {
            body[call.expr].ty.numeric().is_some()
                || self.flow.traits(callee).contains(Traits::HAS_DOMAIN)
        };
        if let Some(callee) = self.flow.callee(call).filter(is_of_concern) {
            let summary = self.flow.ranges(callee);
            for &(position, demand) in summary
                .demands
                .iter()
                .filter(|(position, _)| *position < known.len())
            {
                self.demand(
                    arguments[position],
                    known[position],
                    demand.domain,
                    ExcessKind::Argument(demand),
                );
            }
            return summary
                .result
                .map(|range| Range {
                    source: call.expr,
                    ..range
                })
                .into();
        }
        let (Some(builtin), Some(math)) = (call.builtin(), call.math()) else {
            return Known::Nothing;
        };
        if let (Some(domain), [first, ..]) = (math.domain(), arguments) {
            let demand = Demand {
                builtin: builtin.builtin.name,
                math,
                domain,
                elsewhere: None,
            };
            self.demand(*first, known[0], domain, ExcessKind::Argument(demand));
        }
        self.result(math, call, &known)
    }

    fn result(&self, math: Math, call: &Call, known: &[Known]) -> Known {
        let source = call.expr;
        let range = match (math, known) {
            (Math::Normalize, _) => return Known::Unit,
            (Math::Dot, _) => self.dot(call, known),
            (Math::Fraction, [Known::Nothing | Known::Parameter(_)]) => {
                Some(Range::shown(0.0, 1.0, source))
            }
            (Math::Oscillation, [Known::Nothing | Known::Parameter(_)]) => {
                Some(self.oscillation(call))
            }
            (Math::Magnitude, [Known::Range(range)]) => range.magnitude(),
            (Math::Minimum, [Known::Range(one), Known::Range(other)]) => {
                one.combined(*other, f64::min)
            }
            (Math::Maximum, [Known::Range(one), Known::Range(other)]) => {
                one.combined(*other, f64::max)
            }
            (Math::SmoothStep, _) => Some(Range::possible(0.0, 1.0, source)),
            (Math::Clamp, [value]) => clamped(*value, 0.0, 1.0, source),
            (Math::Clamp, [value, Known::Range(low), Known::Range(high)]) => {
                let bounds = low.single().zip(high.single());
                bounds.and_then(|(low, high)| clamped(*value, low, high, source))
            }
            _ => None,
        };
        range.into()
    }

    fn dot(&self, call: &Call, known: &[Known]) -> Option<Range> {
        let [one, other] = self.body[call.arguments] else {
            return None;
        };
        if self.body[one].value.is_constant() || self.body[other].value.is_constant() {
            return None;
        }
        match (self.are_same(one, other), known) {
            (true, [Known::Nothing | Known::Parameter(_), _]) => Some(Range::of_square(call.expr)),
            (false, [Known::Unit, _] | [_, Known::Unit]) => Some(Range::of_cosine(call.expr)),
            _ => None,
        }
    }

    /// An angle that is passed in, or is scaled by half a turn, may be kept to where the result is positive.
    fn oscillation(&self, call: &Call) -> Range {
        let angle = self.body[call.arguments][0];
        if self.body[angle].value == Value::Varying && !self.has_part_of_turn(angle) {
            return Range::shown(-1.0, 1.0, call.expr);
        }
        Range::possible(-1.0, 1.0, call.expr)
    }

    fn has_part_of_turn(&self, expr: ExprId) -> bool {
        if let Some(constant) = self.body[expr].value.float() {
            return [PI, FRAC_PI_2]
                .iter()
                .any(|part| (constant.abs() - part).abs() < ERROR_OF_PI);
        }
        let mut has_one = false;
        self.body.visit_parts(expr, &mut |part| {
            has_one = has_one || self.has_part_of_turn(part)
        });
        has_one
    }
}

fn clamped(value: Known, low: f64, high: f64, source: ExprId) -> Option<Range> {
    match value {
        _ if low > high => None,
        Known::Range(range) => range.mapped(|value| value.max(low).min(high)),
        _ => Some(Range::possible(low, high, source)),
    }
}
