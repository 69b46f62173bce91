//! The order in which an expression's parts run, and the operators that skip one.

use super::Analysis;
use super::statements::branch;
use crate::preprocess::Kind;
use crate::sema::{Body, ExprId, ExprKind};

/// `?:`, `&&` or `||`.
#[derive(Clone, Copy)]
pub(in crate::flow) struct Choice {
    condition: ExprId,
    then: Option<ExprId>,
    otherwise: Option<ExprId>,
}

impl Choice {
    pub fn of(body: &Body, expr: ExprId) -> Option<Choice> {
        let (condition, then, otherwise) = match body[expr].kind {
            ExprKind::Choice {
                condition,
                then,
                otherwise,
            } => (condition, Some(then), Some(otherwise)),
            ExprKind::Binary {
                operator: Kind::And,
                left,
                right,
            } => (left, Some(right), None),
            ExprKind::Binary {
                operator: Kind::Or,
                left,
                right,
            } => (left, None, Some(right)),
            _ => return None,
        };
        Some(Choice {
            condition,
            then,
            otherwise,
        })
    }

    /// Tests the condition, and hands each side to `walk` on a path of its own.
    pub fn walk<'a, A: Analysis<'a>>(
        self,
        analysis: &mut A,
        mut walk: impl FnMut(&mut A, ExprId),
    ) -> A::Test {
        let test = analysis.test(self.condition);
        let at = analysis.paths().body[self.condition].written();
        branch(
            analysis,
            Some(self.condition),
            at,
            test,
            |analysis, holds| {
                if let Some(side) = if holds { self.then } else { self.otherwise } {
                    walk(analysis, side);
                }
            },
        );
        test
    }
}

/// Evaluates each part in the order in which it runs.
pub(in crate::flow) fn evaluate_parts<'a, A: Analysis<'a>>(analysis: &mut A, id: ExprId) {
    let paths = analysis.paths();
    paths.state.work += 1;
    let body = paths.body;
    if let Some(choice) = Choice::of(body, id) {
        choice.walk(analysis, A::evaluate);
        return;
    }
    match body[id].kind {
        ExprKind::SizeOf(_) | ExprKind::Length { .. } => {}
        ExprKind::Assign { target, source } => {
            analysis.evaluate(source);
            analysis.evaluate(target);
        }
        _ => body.visit_parts(id, &mut |part| analysis.evaluate(part)),
    }
}
