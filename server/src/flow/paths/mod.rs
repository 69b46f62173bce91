//! Takes an analysis along every path of a body: through branches, loops and jumps.

mod conditions;
mod expressions;
mod loops;
mod state;
mod statements;

pub(super) use conditions::Test;
use conditions::{Condition, Conditions, Jump};
pub(super) use expressions::{Choice, evaluate_parts};
use state::{Meeting, State};
pub(super) use statements::{function, inline, stop};

use crate::sema::{Body, Definition, ExprId, Loop, StmtId};
use crate::syntax::Tokens;

/// For each of a body's expressions. Only nested loops and many jumps out of one come near it.
const WORK_PER_EXPRESSION: usize = 64;
const LEAST_WORK: usize = 20_000;

/// Where paths come together.
#[derive(Clone, Copy)]
pub(super) struct Junction<T> {
    /// Of the condition, or of the loop.
    pub at: Tokens,
    /// What has decided between the paths.
    pub test: T,
    pub kind: JunctionKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum JunctionKind {
    Branch,
    Switch,
    Loop,
    /// The way out of a loop that only jumps leave.
    EndlessLoop,
}

pub(super) trait Analysis<'a>: Sized {
    type Value: Clone + PartialEq;
    type Test: Test;

    /// A loop is walked again while that changes anything, up to this many times.
    const MOST_PASSES: usize;
    /// Otherwise each loop is taken to run at least once.
    const MAY_SKIP_LOOPS: bool = false;

    fn paths(&mut self) -> &mut Paths<'a, Self::Value, Self::Test>;
    fn evaluate(&mut self, expr: ExprId);
    /// Evaluates a condition.
    fn test(&mut self, expr: ExprId) -> Self::Test;
    fn define(&mut self, definition: Definition);
    fn join(
        &mut self,
        one: Self::Value,
        other: Self::Value,
        junction: Junction<Self::Test>,
    ) -> Self::Value;

    /// At a `return`, and at the function's end.
    fn leave(&mut self, value: Option<ExprId>, _at: Tokens) {
        if let Some(value) = value {
            self.evaluate(value);
        }
    }

    /// At the start of a branch.
    fn assume(&mut self, _condition: ExprId, _holds: bool) {}

    /// What a test says of the text below it, where some paths under it have jumped away.
    fn after_jump(&mut self, test: Self::Test, _jump: Option<StmtId>) -> Self::Test {
        test
    }

    /// After the loop's condition, and before its body.
    fn begin_pass(&mut self, _loop: &Loop) {}

    fn end_pass(&mut self) {}
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TargetKind {
    Return,
    Break,
    Continue,
}

/// Where a jump may lead.
struct Target<V, T> {
    kind: TargetKind,
    meeting: Meeting<V>,
    first_condition: usize,
    /// What has decided between the arrivals.
    test: T,
}

pub(super) struct Paths<'a, V, T> {
    pub body: &'a Body,
    pub state: State<V>,
    is_reached: bool,
    conditions: Conditions<T>,
    /// The first condition of the innermost branch.
    first_in_branch: usize,
    targets: Vec<Target<V, T>>,
    /// Of those in the innermost branch, the one that leads furthest.
    jump: Option<Jump>,
    most_work: usize,
}

impl<'a, V: Clone + PartialEq, T: Test> Paths<'a, V, T> {
    pub fn new(body: &'a Body) -> Self {
        Paths {
            body,
            state: State::new(),
            is_reached: true,
            conditions: Conditions::default(),
            first_in_branch: 0,
            targets: Vec::new(),
            jump: None,
            most_work: LEAST_WORK + WORK_PER_EXPRESSION * body.exprs().len(),
        }
    }

    /// All that decides whether the current expression runs.
    pub fn control(&self) -> T {
        self.conditions.total()
    }

    /// Then the walk has left statements out, and its result means nothing.
    pub fn has_given_up(&self) -> bool {
        self.state.work > self.most_work
    }

    fn open(&mut self, kind: TargetKind) {
        self.targets.push(Target {
            kind,
            meeting: self.state.open(),
            first_condition: self.conditions.len(),
            test: T::default(),
        });
    }

    fn arrive(&mut self, target: usize) {
        if !self.is_reached {
            return;
        }
        let target = &mut self.targets[target];
        self.state.arrive(&mut target.meeting);
        target.test = target
            .test
            .and(self.conditions.since(target.first_condition));
    }

    fn note_jump(&mut self, jump: Option<Jump>) {
        let jumps = self.jump.into_iter().chain(jump);
        self.jump = jumps.min_by_key(|jump| jump.target);
    }

    /// Keeps those whose target is still ahead.
    fn keep_lasting(&mut self, conditions: Vec<Condition<T>>) {
        let innermost = self
            .targets
            .last()
            .map_or(0, |target| target.first_condition);
        for condition in conditions {
            if condition.until < self.targets.len() {
                self.conditions
                    .add_lasting(self.first_in_branch.max(innermost), condition);
            }
        }
    }
}

/// Joins the paths that have arrived. Returns whether any cell differs from what it was where they parted.
fn meet<'a, A: Analysis<'a>>(
    analysis: &mut A,
    meeting: Meeting<A::Value>,
    junction: Junction<A::Test>,
) -> bool {
    let paths = analysis.paths();
    paths.is_reached = meeting.is_reached();
    let arrivals = paths.state.close(meeting);
    let mut has_changed = false;
    for of_cell in arrivals.chunk_by(|one, other| one.0 == other.0) {
        let (cell, mut joined) = of_cell[0].clone();
        for (_, other) in &of_cell[1..] {
            joined = analysis.join(joined, other.clone(), junction);
        }
        let state = &mut analysis.paths().state;
        has_changed |= state[cell] != joined;
        state.set(cell, joined);
    }
    has_changed
}

/// Ends the innermost target, where the current path arrives too.
fn close<'a, A: Analysis<'a>>(analysis: &mut A, at: Tokens, kind: JunctionKind) {
    let paths = analysis.paths();
    paths.arrive(paths.targets.len() - 1);
    let target = paths.targets.pop().expect("a target is open");
    paths
        .jump
        .take_if(|jump| jump.target >= paths.targets.len());
    let inside = paths.conditions.take_since(target.first_condition);
    paths.keep_lasting(inside);
    meet(
        analysis,
        target.meeting,
        Junction {
            at,
            test: target.test,
            kind,
        },
    );
}
