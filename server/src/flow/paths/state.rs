//! The cells' values on one path. Only what a branch changes is copied, so the work does not grow with the variables.

use std::ops::Index;

pub(in crate::flow) struct State<V> {
    values: Vec<V>,
    /// For each cell, how many meetings were open where it was declared.
    depths: Vec<usize>,
    /// Each write, with the value before it.
    trail: Vec<(usize, V)>,
    open_meetings: usize,
    pub(super) work: usize,
}

/// A place where paths come together that parted when it was opened.
pub(super) struct Meeting<V> {
    mark: usize,
    depth: usize,
    arrivals: usize,
    /// What each arrival has changed.
    changes: Vec<(usize, V)>,
}

impl<V> Meeting<V> {
    pub fn is_reached(&self) -> bool {
        self.arrivals > 0
    }
}

impl<V> Index<usize> for State<V> {
    type Output = V;

    fn index(&self, cell: usize) -> &V {
        &self.values[cell]
    }
}

impl<V: Clone + PartialEq> State<V> {
    pub(super) fn new() -> State<V> {
        State {
            values: Vec::new(),
            depths: Vec::new(),
            trail: Vec::new(),
            open_meetings: 0,
            work: 0,
        }
    }

    /// Adds cells that have had these values from the start, and returns the first.
    pub fn add(&mut self, values: impl IntoIterator<Item = V>) -> usize {
        let first = self.values.len();
        self.values.extend(values);
        self.depths.resize(self.values.len(), 0);
        first
    }

    /// For a local. The meetings that are open now lie outside its scope.
    pub fn declare(&mut self, cell: usize, value: V) {
        self.values[cell] = value;
        self.depths[cell] = self.open_meetings;
    }

    pub fn set(&mut self, cell: usize, value: V) {
        let before = std::mem::replace(&mut self.values[cell], value);
        self.trail.push((cell, before));
    }

    pub(super) fn open(&mut self) -> Meeting<V> {
        self.open_meetings += 1;
        Meeting {
            mark: self.trail.len(),
            depth: self.open_meetings,
            arrivals: 0,
            changes: Vec::new(),
        }
    }

    /// Another for paths that parted at the same place.
    pub(super) fn reopen(&mut self, meeting: &Meeting<V>) -> Meeting<V> {
        Meeting {
            mark: meeting.mark,
            ..self.open()
        }
    }

    pub(super) fn arrive(&mut self, meeting: &mut Meeting<V>) {
        let written = self.trail[meeting.mark..].iter().map(|&(cell, _)| cell);
        let mut cells: Vec<usize> = written
            .filter(|&cell| self.depths[cell] < meeting.depth)
            .collect();
        cells.sort_unstable();
        cells.dedup();
        self.work += self.trail.len() - meeting.mark;
        meeting.arrivals += 1;
        meeting.changes.extend(
            cells
                .into_iter()
                .map(|cell| (cell, self.values[cell].clone())),
        );
    }

    /// Goes back to where the paths parted.
    pub(super) fn rewind(&mut self, meeting: &Meeting<V>) {
        for (cell, before) in self.trail.drain(meeting.mark..).rev() {
            self.values[cell] = before;
        }
    }

    /// Gives, for each cell that any arrival has changed, its value on each of them.
    pub(super) fn close(&mut self, mut meeting: Meeting<V>) -> Vec<(usize, V)> {
        self.rewind(&meeting);
        self.open_meetings -= 1;
        meeting.changes.sort_by_key(|&(cell, _)| cell);
        let of_each_cell = meeting.changes.chunk_by(|one, other| one.0 == other.0);
        let on_some = of_each_cell.filter(|changes| changes.len() < meeting.arrivals);
        let unchanged: Vec<(usize, V)> = on_some
            .map(|changes| (changes[0].0, self.values[changes[0].0].clone()))
            .collect();
        meeting.changes.extend(unchanged);
        meeting.changes.sort_by_key(|&(cell, _)| cell);
        meeting.changes
    }
}
