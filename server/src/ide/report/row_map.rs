//! A picture of a buffer's 16-byte rows, with a cell for every four bytes and dots for padding.
//!
//! ```text
//!    0 │time    │··························│
//!   16 │tint                               │
//! ```

use super::BlockReport;
use crate::reflect::layout::ROW;

const MOST_ROWS: u64 = 12;
const CELL_BYTES: usize = 4;
/// In characters, with the bar before it. Cells grow to fit the names.
const NARROWEST_CELL: usize = 9;
const WIDEST_CELL: usize = 21;

/// Neighbouring cells of one member, or of padding.
struct Run {
    member: Option<usize>,
    cells: usize,
}

impl BlockReport {
    pub fn row_map(&self) -> String {
        let count = self.stride.unwrap_or(self.size).div_ceil(ROW);
        let rows: Vec<Vec<Run>> = (0..count.min(MOST_ROWS))
            .map(|row| self.runs(row * ROW))
            .collect();
        let needed = |run: &Run| {
            Some((self.members[run.member?].name.chars().count() + 1).div_ceil(run.cells))
        };
        let cell = rows
            .iter()
            .flatten()
            .filter_map(needed)
            .max()
            .unwrap_or(0)
            .clamp(NARROWEST_CELL, WIDEST_CELL);

        let mut text = String::new();
        for (runs, row) in rows.iter().zip(0..) {
            text += &format!("{:>4} ", row * ROW);
            for run in runs {
                let width = run.cells * cell - 1;
                let label = run
                    .member
                    .map_or("·".repeat(width), |index| self.members[index].name.into());
                text += &format!("│{label:width$.width$}");
            }
            text += "│\n";
        }
        if count > MOST_ROWS {
            text += &format!("     and {} more rows\n", count - MOST_ROWS);
        }
        text
    }

    fn runs(&self, start: u64) -> Vec<Run> {
        let cells = (start..start + ROW).step_by(CELL_BYTES);
        let owners: Vec<Option<usize>> = cells.map(|byte| self.member_at(byte)).collect();
        owners
            .chunk_by(|one, other| one == other)
            .map(|run| Run {
                member: run[0],
                cells: run.len(),
            })
            .collect()
    }

    /// The index of the innermost member that holds this byte. `None` for padding.
    fn member_at(&self, mut byte: u64) -> Option<usize> {
        let mut depth = 0;
        for (index, member) in self.members.iter().enumerate() {
            if member.depth < depth {
                return None;
            }
            if member.depth > depth
                || !(member.offset..member.offset.saturating_add(member.size)).contains(&byte)
            {
                continue;
            }
            // Only an array's first element is listed, and the others lie alike.
            let inside = (byte - member.offset) % member.piece_stride.unwrap_or(member.size).max(1);
            let is_struct = self
                .members
                .get(index + 1)
                .is_some_and(|next| next.depth > depth);
            if !is_struct {
                return (inside < member.piece_size.unwrap_or(member.size)).then_some(index);
            }
            byte = member.offset + inside;
            depth += 1;
        }
        None
    }
}
