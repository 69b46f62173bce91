//! Direct3D 12's root signatures, which a shader writes as a string.

mod bindings;
mod parser;
#[cfg(test)]
mod tests;
mod text;

pub use bindings::{Binding, Bindings};
pub use parser::{Clause, Mistake, parse, role_at_end};
pub use text::{Text, texts};
