//! Analyses of typed bodies.
//!
//! Shaders have structured control flow and no recursion, so each analysis is one walk of a body.
//! A body's summary is made when first asked for, and stays with the body through edits below it.

mod completion;
mod guard;
mod summary;
#[cfg(test)]
mod tests;
mod walk;

pub use completion::can_complete;
pub use guard::Guard;
pub use summary::{Sink, Summary, Use, UseKind, initializer_uses, uses};
