//! The conditions that decide whether the current statement runs.

use crate::sema::StmtId;

/// What an analysis knows of a condition, or of several together.
pub(in crate::flow) trait Test: Copy + Default + PartialEq {
    fn and(self, other: Self) -> Self;
}

impl Test for () {
    fn and(self, (): ()) {}
}

/// A `break`, `continue`, `return` or `discard`.
#[derive(Clone, Copy)]
pub(super) struct Jump {
    /// Among the open targets, from the outermost.
    pub target: usize,
    pub statement: Option<StmtId>,
}

#[derive(Clone, Copy)]
pub(super) struct Condition<T> {
    pub test: T,
    /// If a jump lay under it, it holds past its own statement, until this target.
    pub until: usize,
}

#[derive(Default)]
pub(super) struct Conditions<T> {
    /// Each with what it and those before it say together.
    all: Vec<(Condition<T>, T)>,
}

impl<T: Test> Conditions<T> {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn total(&self) -> T {
        self.all.last().map(|&(_, total)| total).unwrap_or_default()
    }

    pub fn since(&self, first: usize) -> T {
        let tests = self.all[first..]
            .iter()
            .map(|(condition, _)| condition.test);
        tests.fold(T::default(), T::and)
    }

    /// Those that last equally long are kept as one, so that many early returns cost no more than one.
    pub fn add_lasting(&mut self, first: usize, mut condition: Condition<T>) {
        if self.all.len() > first
            && let Some((last, _)) = self.all.pop_if(|(last, _)| last.until == condition.until)
        {
            condition.test = last.test.and(condition.test);
        }
        self.push(condition);
    }

    pub fn push(&mut self, condition: Condition<T>) {
        self.all.push((condition, self.total().and(condition.test)));
    }

    pub fn truncate(&mut self, count: usize) {
        self.all.truncate(count);
    }

    pub fn take_since(&mut self, first: usize) -> Vec<Condition<T>> {
        self.all
            .drain(first..)
            .map(|(condition, _)| condition)
            .collect()
    }
}
