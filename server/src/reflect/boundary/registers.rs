//! The registers in which Direct3D passes varyings. Each stage is packed alone, and both must come out alike.

use std::fmt;

use super::Slot;
use crate::tables::semantics::Tags;

const COMPONENTS: usize = 4;
const MOST_REGISTERS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    pub row: usize,
    pub column: usize,
}

impl fmt::Display for Register {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{}.{}",
            self.row,
            &"xyzw"[self.column..=self.column]
        )
    }
}

/// All that shares a register is interpolated alike.
type Mode = (Option<&'static str>, Option<&'static str>);

#[derive(Clone, Copy, Default)]
struct Row {
    taken: [bool; COMPONENTS],
    mode: Option<Mode>,
}

/// One for each slot, as the compiler packs them in order. `None` if we do not know how it would.
pub(super) fn pack(slots: &[&Slot]) -> Option<Vec<Register>> {
    let mut rows = [Row::default(); MOST_REGISTERS];
    slots.iter().map(|slot| place(slot, &mut rows)).collect()
}

fn place(slot: &Slot, rows: &mut [Row]) -> Option<Register> {
    let numeric = slot.ty.innermost().numeric()?;
    let is_plain = numeric.scalar.is_plain() && !numeric.shape.is_matrix();
    if !is_plain || slot.is_system && !slot.is(Tags::Position) {
        return None;
    }

    let width = usize::from(numeric.shape.components());
    let height = usize::try_from(slot.rows).ok()?;
    let is_flat = !numeric.scalar.is_float() || slot.interpolation == Some("nointerpolation");
    let mode: Mode = if is_flat {
        (Some("nointerpolation"), None)
    } else {
        (slot.interpolation, slot.sampling)
    };
    for row in 0..=MOST_REGISTERS.checked_sub(height)? {
        for column in 0..=COMPONENTS.checked_sub(width)? {
            let has_room = |other: &Row| {
                other.mode.is_none_or(|theirs| theirs == mode)
                    && !other.taken[column..column + width].contains(&true)
            };
            if rows[row..row + height].iter().all(has_room) {
                for own in &mut rows[row..row + height] {
                    own.taken[column..column + width].fill(true);
                    own.mode = Some(mode);
                }
                return Some(Register { row, column });
            }
        }
    }
    None
}
