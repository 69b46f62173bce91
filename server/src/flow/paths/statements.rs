//! Functions, branches and jumps.

use super::{Analysis, Condition, Jump, Junction, JunctionKind, TargetKind, close, loops, meet};
use crate::sema::{Body, ExprId, StmtId, StmtKind};
use crate::syntax::Tokens;
use crate::tables::words::Qualifiers;

/// Walks the body that the paths were made for.
pub(in crate::flow) fn function<'a, A: Analysis<'a>>(analysis: &mut A) {
    let paths = analysis.paths();
    let body = paths.body;
    let Some(root) = body.root else { return };
    paths.open(TargetKind::Return);
    statement(analysis, root);
    if analysis.paths().is_reached {
        analysis.leave(None, body[root].tokens.last.into());
    }
}

/// Walks another body as if it stood at its call.
pub(in crate::flow) fn inline<'a, A: Analysis<'a>>(analysis: &mut A, callee: &'a Body) {
    let Some(root) = callee.root else { return };
    let paths = analysis.paths();
    let caller = std::mem::replace(&mut paths.body, callee);
    paths.open(TargetKind::Return);
    statement(analysis, root);
    close(analysis, callee[root].tokens, JunctionKind::Branch);
    analysis.paths().body = caller;
}

/// The current path ends, as it does at a `discard`. `statement` is given if the thread does not even go on as a helper.
pub(in crate::flow) fn stop<'a, A: Analysis<'a>>(analysis: &mut A, statement: Option<StmtId>) {
    let paths = analysis.paths();
    paths.note_jump(Some(Jump {
        target: 0,
        statement,
    }));
    paths.is_reached = false;
}

pub(super) fn statement<'a, A: Analysis<'a>>(analysis: &mut A, id: StmtId) {
    let paths = analysis.paths();
    paths.state.work += 1;
    if !paths.is_reached || paths.has_given_up() {
        return;
    }
    let body = paths.body;
    match body[id].kind {
        StmtKind::Empty | StmtKind::Case(_) => {}
        StmtKind::Expr(expr) => analysis.evaluate(expr),
        StmtKind::Define(ref range) => {
            for &definition in &body[range] {
                analysis.define(definition);
            }
        }
        StmtKind::Block(ref statements) => {
            for &inner in statements {
                statement(analysis, inner);
            }
        }
        StmtKind::If {
            condition,
            then,
            otherwise,
        } => {
            let test = test(analysis, condition);
            let walk = |analysis: &mut A, holds: bool| {
                if let Some(side) = if holds { Some(then) } else { otherwise } {
                    statement(analysis, side);
                }
            };
            branch(
                analysis,
                body.tested(condition),
                body[condition].tokens,
                test,
                walk,
            );
        }
        StmtKind::Loop(ref parts) => loops::walk(analysis, parts, body[id].tokens),
        StmtKind::Switch { value, body } => switch(analysis, value, body),
        StmtKind::Return(value) => {
            analysis.leave(value, body[id].tokens);
            jump(analysis, TargetKind::Return, id);
        }
        StmtKind::Break => jump(analysis, TargetKind::Break, id),
        StmtKind::Continue => jump(analysis, TargetKind::Continue, id),
        StmtKind::Terminate(word) => stop(analysis, (!word.has(Qualifiers::DEMOTES)).then_some(id)),
    }
}

pub(super) fn test<'a, A: Analysis<'a>>(analysis: &mut A, condition: StmtId) -> A::Test {
    if let Some(expr) = analysis.paths().body.tested(condition) {
        return analysis.test(expr);
    }
    statement(analysis, condition);
    A::Test::default()
}

fn jump<'a, A: Analysis<'a>>(analysis: &mut A, kind: TargetKind, id: StmtId) {
    let paths = analysis.paths();
    let target = paths
        .targets
        .iter()
        .rposition(|target| target.kind == kind)
        .unwrap_or(0);
    // Nothing follows the outermost function, so nothing need be kept for it.
    if target > 0 {
        paths.arrive(target);
    }
    paths.note_jump(Some(Jump {
        target,
        statement: Some(id),
    }));
    paths.is_reached = false;
}

/// Walks both sides of a condition that has been evaluated, or only the one that a constant picks.
pub(super) fn branch<'a, A: Analysis<'a>>(
    analysis: &mut A,
    condition: Option<ExprId>,
    at: Tokens,
    test: A::Test,
    mut walk: impl FnMut(&mut A, bool),
) {
    let paths = analysis.paths();
    if let Some(holds) = condition.and_then(|condition| paths.body[condition].value.truth()) {
        return walk(analysis, holds);
    }
    if !paths.is_reached {
        return;
    }
    let mut meeting = paths.state.open();
    let mut lasting: Vec<Condition<A::Test>> = Vec::new();
    for holds in [true, false] {
        lasting.extend(under(analysis, test, |analysis| {
            if let Some(condition) = condition {
                analysis.assume(condition, holds);
            }
            walk(analysis, holds);
        }));
        let paths = analysis.paths();
        if paths.is_reached {
            paths.state.arrive(&mut meeting);
        }
        paths.state.rewind(&meeting);
        paths.is_reached = true;
    }
    analysis.paths().keep_lasting(lasting);
    meet(
        analysis,
        meeting,
        Junction {
            at,
            test,
            kind: JunctionKind::Branch,
        },
    );
}

/// Walks some text under a test. Returns the conditions that its jumps make last beyond it.
fn under<'a, A: Analysis<'a>>(
    analysis: &mut A,
    test: A::Test,
    walk: impl FnOnce(&mut A),
) -> Vec<Condition<A::Test>> {
    let paths = analysis.paths();
    let first = paths.conditions.len();
    paths.conditions.push(Condition {
        test,
        until: usize::MAX,
    });
    let outer_first = std::mem::replace(&mut paths.first_in_branch, first + 1);
    let outer_jump = paths.jump.take();
    walk(analysis);
    let paths = analysis.paths();
    paths.first_in_branch = outer_first;
    let mut lasting = paths.conditions.take_since(first + 1);
    paths.conditions.truncate(first);
    let jump = paths.jump;
    paths.note_jump(outer_jump);
    if let Some(jump) = jump {
        lasting.push(Condition {
            test: analysis.after_jump(test, jump.statement),
            until: jump.target,
        });
    }
    lasting
}

fn switch<'a, A: Analysis<'a>>(analysis: &mut A, value: StmtId, block: StmtId) {
    let test = test(analysis, value);
    let body = analysis.paths().body;
    let StmtKind::Block(statements) = &body[block].kind else {
        return;
    };
    let at = body[value].tokens;
    let junction = Junction {
        at,
        test,
        kind: JunctionKind::Switch,
    };
    let paths = analysis.paths();
    paths.open(TargetKind::Break);
    let own = paths.targets.len() - 1;
    paths.targets[own].test = test;
    if !statements
        .iter()
        .any(|&id| matches!(body[id].kind, StmtKind::Case(None)))
    {
        paths.arrive(own);
    }
    paths.is_reached = false;
    let mut lasting: Vec<Condition<A::Test>> = Vec::new();
    for case in statements.chunk_by(|_, &next| !matches!(body[next].kind, StmtKind::Case(_))) {
        enter_case(analysis, junction);
        lasting.extend(under(analysis, test, |analysis| {
            for &id in case {
                statement(analysis, id);
            }
        }));
    }
    analysis.paths().keep_lasting(lasting);
    close(analysis, at, JunctionKind::Switch);
}

/// Joins the path from the `switch` with one that falls through from the case above.
fn enter_case<'a, A: Analysis<'a>>(analysis: &mut A, junction: Junction<A::Test>) {
    let paths = analysis.paths();
    let start = &paths.targets.last().expect("the switch is open").meeting;
    let mut meeting = paths.state.reopen(start);
    if paths.is_reached {
        paths.state.arrive(&mut meeting);
    }
    paths.state.rewind(&meeting);
    paths.state.arrive(&mut meeting);
    meet(analysis, meeting, junction);
}
