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
/// In characters, with the bar before it.
const CELL_WIDTH: usize = 9;

impl BlockReport {
    pub fn row_map(&self) -> String {
        let rows = self.size.div_ceil(ROW);
        let mut text = String::new();
        for row in 0..rows.min(MOST_ROWS) {
            text += &self.row(row * ROW);
        }
        if rows > MOST_ROWS {
            text += &format!("     and {} more rows\n", rows - MOST_ROWS);
        }
        text
    }

    fn row(&self, start: u64) -> String {
        let cells = (start..start + ROW).step_by(CELL_BYTES);
        let owners: Vec<Option<usize>> = cells.map(|byte| self.member_at(byte)).collect();
        let mut text = format!("{start:>4} ");
        for run in owners.chunk_by(|one, other| one == other) {
            let width = run.len() * CELL_WIDTH - 1;
            let label = match run[0] {
                Some(index) => self.members[index].name.into(),
                None => "·".repeat(width),
            };
            text += &format!("│{label:width$.width$}");
        }
        text + "│\n"
    }

    /// The index of the innermost member that holds this byte. `None` for padding.
    fn member_at(&self, byte: u64) -> Option<usize> {
        let index = self.members.iter().rposition(|member| {
            (member.offset..member.offset.saturating_add(member.size)).contains(&byte)
        })?;
        let member = &self.members[index];
        let next = self.members.get(index + 1);
        let is_struct = next.is_some_and(|next| next.depth > member.depth);
        // In a struct, a byte that none of its members holds is padding. Of an array, only the first element has them.
        let is_in_first_element = byte - member.offset < member.array_stride.unwrap_or(member.size);
        if is_struct && is_in_first_element {
            return None;
        }
        Some(index)
    }
}
