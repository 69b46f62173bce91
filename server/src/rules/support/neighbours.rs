//! Finds what a new range of registers, bytes or locations may overlap, without comparing every pair.

use std::collections::BTreeMap;
use std::ops::Range;

/// Ranges that do not overlap need only the nearest. The others allow for aliases and components.
const MOST_NEIGHBOURS: usize = 32;

/// Items by their group and the start of their range.
pub struct Neighbours<G, T>(BTreeMap<(G, i64, usize), T>);

impl<G: Ord + Copy, T> Neighbours<G, T> {
    pub fn new() -> Self {
        Neighbours(BTreeMap::new())
    }

    pub fn insert(&mut self, group: G, start: i64, item: T) {
        self.0.insert((group, start, self.0.len()), item);
    }

    /// The items of the group that start closest below `end`, in the order in which they came.
    pub fn below(&self, group: G, end: i64) -> impl Iterator<Item = &T> {
        let mut nearest: Vec<_> = self
            .0
            .range((group, i64::MIN, 0)..(group, end, 0))
            .rev()
            .take(MOST_NEIGHBOURS)
            .collect();
        nearest.sort_by_key(|((_, _, order), _)| *order);
        nearest.into_iter().map(|(_, item)| item)
    }
}

pub fn overlap<T: Ord>(first: &Range<T>, second: &Range<T>) -> bool {
    first.start < second.end && second.start < first.end
}
