//! Files, spans, names and the containers that everything above is built from.

mod arena;
mod doubt;
mod file;
mod intervals;
mod limit;
mod memo;
mod name;
mod shared;
mod span;
mod spelling;
mod threads;
pub mod wording;

pub use arena::{Arena, Growth};
pub use doubt::{Doubts, Premise};
pub use file::{Encoding, Position, SourceFile};
pub use intervals::Intervals;
pub use limit::Limit;
pub use memo::Memo;
pub use name::Name;
pub use shared::{SharedMap, SharedVec};
pub use span::{FileId, Span};
pub use spelling::{is_identifier, is_slip, nearest, nearest_few};
pub use threads::{
    STACK_BYTES, both, deep_thread, in_parallel, is_one_of_many, lock, make_room_on_heap,
    with_threads_for,
};
