//! What is known of one cell at one place.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::dialect::Dialect;
use crate::flow::Leaf;
use crate::flow::paths::{Junction, JunctionKind, Test};
use crate::sema::{Length, Model, Type};
use crate::source::Span;

/// Of a scalar, a vector or a matrix. A matrix has four bits for each index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Components(u16);

impl Components {
    pub(super) const ANY: Components = Components(u16::MAX);

    pub(super) fn of(leaf: Leaf, model: &Model, dialect: &Dialect) -> Components {
        let Type::Numeric(numeric) = leaf.ty else {
            return Components::default();
        };
        if leaf.field.is_some_and(|field| model[field].has_initializer) {
            return Components::default();
        }
        match leaf.ty.elements(dialect) {
            Some((line, Length::Known(count @ ..=4))) if numeric.shape.is_matrix() => {
                let of_line = Components::first(line.width().unwrap_or(0));
                Components((0..count).map(|index| of_line.0 << (4 * index)).sum())
            }
            _ => Components::first(numeric.shape.components()),
        }
    }

    /// None of a long vector's.
    pub(super) fn first(count: u16) -> Components {
        Components(if count > 4 { 0 } else { (1 << count) - 1 })
    }

    pub(super) fn at(positions: &[u8]) -> Components {
        Components(
            positions
                .iter()
                .fold(0, |bits, &position| bits | 1 << (position % 16)),
        )
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// As a swizzle. `None` if they are a matrix's.
    pub fn letters(self) -> Option<String> {
        let letters = "xyzw"
            .char_indices()
            .filter(|(position, _)| self.0 & 1 << position != 0);
        (self.0 < 16).then(|| letters.map(|(_, letter)| letter).collect())
    }
}

impl BitAnd for Components {
    type Output = Components;

    fn bitand(self, other: Components) -> Components {
        Components(self.0 & other.0)
    }
}

impl BitOr for Components {
    type Output = Components;

    fn bitor(self, other: Components) -> Components {
        Components(self.0 | other.0)
    }
}

impl BitOrAssign for Components {
    fn bitor_assign(&mut self, other: Components) {
        self.0 |= other.0;
    }
}

impl Sub for Components {
    type Output = Components;

    fn sub(self, other: Components) -> Components {
        Components(self.0 & !other.0)
    }
}

/// Text that runs whenever its first statement does. It is known by the last condition that it lies under.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Region(pub u32);

impl Test for Region {
    fn and(self, other: Region) -> Region {
        self.max(other)
    }
}

/// Where a path goes without a write that another has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    pub at: Span,
    pub kind: GapKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GapKind {
    Branch,
    Switch,
    Loop,
    Call,
    /// A `return`, or the function's end.
    Exit,
}

impl Gap {
    /// `None` where only a later pass of a loop may get out.
    pub(super) fn of(junction: Junction<Region>, at: Span) -> Option<Gap> {
        let kind = match junction.kind {
            JunctionKind::Branch => GapKind::Branch,
            JunctionKind::Switch => GapKind::Switch,
            JunctionKind::Loop => GapKind::Loop,
            JunctionKind::EndlessLoop => return None,
        };
        Some(Gap { at, kind })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Setness {
    pub always: Components,
    pub ever: Components,
    /// With the region in which a read surely meets it. Under another condition, the path may be one that has the write.
    pub gap: Option<(Gap, Region)>,
}

impl Setness {
    pub const SET: Setness = Setness {
        always: Components::ANY,
        ever: Components::ANY,
        gap: None,
    };

    pub fn with(self, written: Components) -> Setness {
        let (always, ever) = (self.always | written, self.ever | written);
        Setness {
            always,
            ever,
            gap: self.gap.filter(|_| always != ever),
        }
    }

    pub fn join(self, other: Setness, here: Option<Gap>, region: Region) -> Setness {
        let always = self.always & other.always;
        let ever = self.ever | other.ever;
        let lacks_surely = |side: Setness| !(ever - side.ever).is_empty();
        let lacks_maybe = |side: Setness| side.always != side.ever;
        let gap = if lacks_surely(self) || lacks_surely(other) {
            here
        } else if self.gap == other.gap {
            return Setness {
                always,
                ever,
                gap: self.gap,
            };
        } else {
            // What an earlier statement has left out, this one may be there to make up for.
            let is_made_here = |(_, inner): &(Gap, Region)| *inner > region;
            let sides = [self, other].into_iter().filter(|&side| lacks_maybe(side));
            sides
                .filter_map(|side| side.gap)
                .find(is_made_here)
                .map(|(gap, _)| gap)
        };
        Setness {
            always,
            ever,
            gap: gap.map(|gap| (gap, region)),
        }
    }

    pub fn gap_in(self, region: Region) -> Option<Gap> {
        let (gap, own) = self.gap?;
        (own == region).then_some(gap)
    }
}
