//! Loops.

use super::statements::{statement, test};
use super::{Analysis, Condition, Junction, JunctionKind, TargetKind, close, meet};
use crate::sema::Loop;
use crate::syntax::Tokens;

pub(super) fn walk<'a, A: Analysis<'a>>(analysis: &mut A, parts: &Loop, tokens: Tokens) {
    if let Some(start) = parts.start {
        statement(analysis, start);
    }
    let body = analysis.paths().body;
    let tested = parts.condition.and_then(|condition| body.tested(condition));
    let truth = match parts.condition {
        Some(_) => tested.and_then(|tested| body[tested].value.truth()),
        None => Some(true),
    };
    if truth == Some(false) && !parts.tests_last {
        return;
    }
    let at = parts
        .condition
        .map_or(tokens.first.into(), |condition| body[condition].tokens);
    let paths = analysis.paths();
    paths.open(TargetKind::Break);
    let exit = Exit {
        target: paths.targets.len() - 1,
        is_endless: truth == Some(true),
    };
    for _ in 0..A::MOST_PASSES {
        if !pass(analysis, parts, exit, at) {
            break;
        }
    }
    analysis.paths().is_reached = false;
    close(
        analysis,
        at,
        if exit.is_endless {
            JunctionKind::EndlessLoop
        } else {
            JunctionKind::Loop
        },
    );
}

#[derive(Clone, Copy)]
struct Exit {
    target: usize,
    is_endless: bool,
}

/// Returns whether another pass would start from anything new.
fn pass<'a, A: Analysis<'a>>(analysis: &mut A, parts: &Loop, exit: Exit, at: Tokens) -> bool {
    let paths = analysis.paths();
    let mut head = paths.state.open();
    paths.state.arrive(&mut head);
    if !parts.tests_last {
        test_condition(analysis, parts, exit, A::MAY_SKIP_LOOPS);
    }
    let control = analysis.paths().control();
    analysis.begin_pass(parts);
    analysis.paths().open(TargetKind::Continue);
    statement(analysis, parts.body);
    close(analysis, at, JunctionKind::Loop);
    if analysis.paths().is_reached {
        if let Some(step) = parts.step {
            analysis.evaluate(step);
        }
        if parts.tests_last {
            test_condition(analysis, parts, exit, false);
        }
        // With a single pass, its end stands for what a later one takes to a `break`.
        let paths = analysis.paths();
        let stands_for_break =
            A::MOST_PASSES == 1 && paths.targets[exit.target].meeting.is_reached();
        if !exit.is_endless || stands_for_break {
            paths.arrive(exit.target);
        }
    }
    analysis.end_pass();
    let paths = analysis.paths();
    if paths.is_reached && A::MOST_PASSES > 1 {
        paths.state.arrive(&mut head);
    }
    let has_new_control = paths.control() != control;
    // The threads that start a pass together have made the same choices so far.
    let junction = Junction {
        at,
        test: A::Test::default(),
        kind: JunctionKind::Loop,
    };
    meet(analysis, head, junction) || has_new_control
}

fn test_condition<'a, A: Analysis<'a>>(
    analysis: &mut A,
    parts: &Loop,
    exit: Exit,
    may_leave: bool,
) {
    let Some(condition) = parts.condition else {
        return;
    };
    let test = test(analysis, condition);
    let paths = analysis.paths();
    paths.conditions.push(Condition {
        test,
        until: exit.target,
    });
    if may_leave && !exit.is_endless {
        paths.arrive(exit.target);
    }
}
