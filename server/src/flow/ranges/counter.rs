//! The counter of a loop whose passes the header shows.

use super::Range;
use crate::preprocess::Kind;
use crate::sema::{Body, ExprId, ExprKind, Loop, StmtKind, VariableId};

/// Of a loop such as `for (int i = 0; i < 4; ++i)`. Its body must not write the counter.
pub(super) fn counter_of(body: &Body, parts: &Loop) -> Option<(VariableId, Range)> {
    let condition = body.tested(parts.condition?)?;
    let ExprKind::Binary {
        operator,
        left,
        right,
    } = body[condition].kind
    else {
        return None;
    };
    let counter = variable(body, left)?;
    let first = first_value(body, parts, counter)?;
    let stride = stride(body, parts.step?, counter)?;
    let bound = body[right].value.int()?;
    let furthest = match (operator, stride > 0) {
        (Kind::Less, true) => bound.checked_sub(1)?,
        (Kind::Greater, false) => bound.checked_add(1)?,
        (Kind::LessEqual, true) | (Kind::GreaterEqual, false) => bound,
        _ => return None,
    };
    if operator.compare(first, bound) != Some(true) {
        return None;
    }
    let last = first + furthest.checked_sub(first)?.checked_div(stride)? * stride;
    Some((
        counter,
        Range::shown(first.min(last) as f64, first.max(last) as f64, condition),
    ))
}

fn variable(body: &Body, expr: ExprId) -> Option<VariableId> {
    match body[body.unconverted(expr)].kind {
        ExprKind::Variable(id) => Some(id),
        _ => None,
    }
}

fn first_value(body: &Body, parts: &Loop, counter: VariableId) -> Option<i64> {
    let value = match &body[parts.start?].kind {
        StmtKind::Define(range) => {
            body[range]
                .iter()
                .find(|defined| defined.variable == counter)?
                .initializer?
        }
        &StmtKind::Expr(expr) => match body[expr].kind {
            ExprKind::Assign { target, source } if variable(body, target) == Some(counter) => {
                source
            }
            _ => return None,
        },
        _ => return None,
    };
    body[value].value.int()
}

fn stride(body: &Body, step: ExprId, counter: VariableId) -> Option<i64> {
    let (target, stride) = match body[step].kind {
        ExprKind::Step { operator, target } => {
            (target, if operator == Kind::Increment { 1 } else { -1 })
        }
        ExprKind::Compound {
            operator: Kind::Plus,
            target,
            source,
            ..
        } => (target, body[source].value.int()?),
        ExprKind::Compound {
            operator: Kind::Minus,
            target,
            source,
            ..
        } => (target, body[source].value.int()?.checked_neg()?),
        _ => return None,
    };
    (variable(body, target) == Some(counter)).then_some(stride)
}
