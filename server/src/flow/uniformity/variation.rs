//! How one value differs between threads, and why.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;

use super::Called;
use crate::flow::paths::Test;
use crate::sema::{CallId, VariableId};
use crate::source::Span;
use crate::tables::spreads::Spread;

/// Two are equal whatever their causes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Variation {
    /// For each component of a vector. Anything else has the same in all.
    pub spreads: [Spread; 4],
    /// The author has marked it as non-uniform.
    pub is_marked: bool,
    /// If it is a thread's number, scaled or shifted: how many threads lie side by side. Else 0.
    pub run: u16,
    pub cause: Option<CauseId>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct CauseId(NonZeroU32);

impl CauseId {
    pub fn at(index: usize) -> CauseId {
        CauseId(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

pub(super) struct Cause {
    pub at: Span,
    pub kind: CauseKind,
    pub from: Option<CauseId>,
}

pub(super) enum CauseKind {
    Step(Step),
    /// The cell at this position among the function's inputs, which is of this variable.
    Input(usize, Option<VariableId>),
    /// `from` is a cause in the outcome of this call, which a later pass of a loop may replace.
    Callee(CallId, Called),
}

/// One link in the chain from a source to what it makes differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The text there names what differs of itself.
    Source,
    Assigned(VariableId),
    Condition,
    /// Only some threads take a `return`, `break` or `continue`.
    Jump,
    Call,
}

impl Variation {
    pub const UNKNOWN: Variation = Variation::of(Spread::Unknown);

    pub const fn of(spread: Spread) -> Variation {
        Variation {
            spreads: [spread; 4],
            is_marked: false,
            run: 0,
            cause: None,
        }
    }

    pub fn spread(self) -> Spread {
        self.spreads.into_iter().fold(Spread::Draw, Spread::max)
    }

    /// What is the same everywhere needs none.
    pub fn needs_cause(self) -> bool {
        self.spread() != Spread::Draw
    }

    /// As something that every component has gone into.
    pub fn mixed(self) -> Variation {
        Variation {
            spreads: [self.spread(); 4],
            ..self
        }
    }

    /// As something that is loaded or computed with it, and is no longer that number.
    pub fn derived(self) -> Variation {
        Variation {
            is_marked: false,
            run: 0,
            ..self.mixed()
        }
    }

    /// The last one fills the components that are left.
    pub fn picked(self, components: &[u8]) -> Variation {
        let spread_at = |position: usize| {
            let component = components.get(position).or(components.last());
            component.map_or(Spread::Draw, |&component| {
                self.spreads[usize::from(component) % 4]
            })
        };
        Variation {
            spreads: [0, 1, 2, 3].map(spread_at),
            ..self
        }
    }

    /// Component by component. It keeps the cause of the one that differs more.
    pub fn with(self, other: Variation) -> Variation {
        let (run, cause) = match self.spread().cmp(&other.spread()) {
            Ordering::Less => (other.run, other.cause),
            Ordering::Equal => (self.run.min(other.run), self.cause),
            Ordering::Greater => (self.run, self.cause),
        };
        let mut spreads = self.spreads;
        for (own, theirs) in spreads.iter_mut().zip(other.spreads) {
            *own = theirs.max(*own);
        }
        Variation {
            spreads,
            is_marked: self.is_marked || other.is_marked,
            run,
            cause,
        }
    }

    /// All but its cause, in one word, since long lists of them are hashed.
    fn key(self) -> u64 {
        let [x, y, z, w] = self.spreads.map(|spread| spread as u8);
        let [low, high] = self.run.to_le_bytes();
        u64::from_le_bytes([x, y, z, w, low, high, self.is_marked.into(), 0])
    }
}

impl PartialEq for Variation {
    fn eq(&self, other: &Variation) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Variation {}

impl Hash for Variation {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}

impl Test for Variation {
    fn and(self, other: Variation) -> Variation {
        self.with(other)
    }
}
