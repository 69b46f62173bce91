//! The members of a buffer at any depth, each at its place in the whole.

use super::{Block, Member};

/// More than a person would read.
const MOST_MEMBERS: usize = 2_000;

pub struct Placed<'a> {
    pub member: &'a Member,
    pub depth: usize,
    pub offset: u64,
    /// The unused bytes between its end and whatever comes next.
    pub padding: u64,
}

impl Block {
    /// Each member comes before its own members.
    pub fn flattened(&self) -> Vec<Placed<'_>> {
        let mut all = Vec::new();
        place(&self.layout.members, 0, self.layout.size, 0, &mut all);
        all
    }
}

/// `start` is the offset of the struct that has these members, and `size` the bytes that it shows.
fn place<'a>(
    members: &'a [Member],
    start: u64,
    size: u64,
    depth: usize,
    all: &mut Vec<Placed<'a>>,
) {
    for member in members {
        if all.len() >= MOST_MEMBERS {
            return;
        }
        let offsets = members.iter().map(|other| other.offset);
        let next = offsets
            .filter(|&other| other > member.offset)
            .min()
            .unwrap_or(size);
        let offset = start.saturating_add(member.offset);
        let padding = next.saturating_sub(member.end());
        all.push(Placed {
            member,
            depth,
            offset,
            padding,
        });
        let layout = &member.layout;
        // Of an array, only the first element is shown.
        let shown = match layout.array_stride {
            Some(_) => layout.end_of_members(),
            None => layout.size,
        };
        place(&layout.members, offset, shown, depth + 1, all);
    }
}
