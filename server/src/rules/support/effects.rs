//! Whether an expression does anything besides giving its value.

use crate::flow::Flow;
use crate::sema::{Body, ExprId, ExprKind, Type};

/// It errs toward yes.
pub(in crate::rules) fn has_effect(flow: &Flow<'_>, body: &Body, expr: ExprId) -> bool {
    let mut has_one = match body[expr].kind {
        ExprKind::Assign { .. } | ExprKind::Compound { .. } | ExprKind::Step { .. } => true,
        ExprKind::Call(call) => flow.has_effect(&body[call]),
        _ => false,
    };
    has_one |= matches!(body[expr].ty, Type::Unknown | Type::Void);
    if !has_one {
        body.visit_parts(expr, &mut |part| {
            has_one = has_one || has_effect(flow, body, part)
        });
    }
    has_one
}
