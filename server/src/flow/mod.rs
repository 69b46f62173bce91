//! Analyses of typed bodies.
//!
//! Shaders have structured control flow and no recursion, so each analysis is one walk of a body, with a summary
//! for each function that it calls. A summary is made when first asked for, and stays with its body through edits below it.

pub mod assignment;
mod calls;
mod cells;
mod completion;
pub mod emission;
mod guard;
mod paths;
pub mod races;
pub mod ranges;
mod summary;
#[cfg(test)]
mod tests;
mod traits;
pub mod uniformity;
mod walk;

pub use calls::Flow;
pub use cells::Leaf;
pub use completion::can_complete;
pub use guard::Guard;
pub use summary::{Sink, Summary, Use, UseKind, initializer_uses, uses};
pub use traits::{Traits, is_group_barrier};
