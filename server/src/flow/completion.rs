//! Whether control can reach the end of a statement.

use crate::preprocess::Kind;
use crate::sema::{Body, ExprId, ExprKind, StmtId, StmtKind, Type};

/// Whether some path surely runs through the statement. Where a compiler might see that none does, it is false.
pub fn can_complete(body: &Body, id: StmtId) -> bool {
    match body[id].kind {
        StmtKind::Empty | StmtKind::Expr(_) | StmtKind::Define(_) => true,
        // To DXC, `discard` does not leave the function.
        StmtKind::Terminate(_) => true,
        StmtKind::Block(ref statements) => statements
            .iter()
            .all(|&statement| can_complete(body, statement)),
        StmtKind::If {
            condition,
            then,
            otherwise,
        } => {
            let then = can_complete(body, then);
            let otherwise = otherwise.is_none_or(|otherwise| can_complete(body, otherwise));
            if may_go_either_way(body, condition) {
                then || otherwise
            } else {
                then && otherwise
            }
        }
        StmtKind::Loop(parts) => {
            !parts.tests_last
                && parts
                    .condition
                    .is_some_and(|condition| may_go_either_way(body, condition))
        }
        _ => false,
    }
}

/// Whether no compiler can decide the condition.
fn may_go_either_way(body: &Body, condition: StmtId) -> bool {
    let Some(expr) = body.tested(condition) else {
        return false;
    };
    !body[expr].value.is_constant() && body[expr].ty != Type::Unknown && !has_logic(body, expr)
}

/// A constant on one side of `&&` or `||` may decide it.
fn has_logic(body: &Body, expr: ExprId) -> bool {
    let mut found = matches!(
        body[expr].kind,
        ExprKind::Binary {
            operator: Kind::And | Kind::Or,
            ..
        }
    );
    body.visit_parts(expr, &mut |part| found = found || has_logic(body, part));
    found
}
