//! Analyses of typed bodies.

use crate::sema::{FunctionId, Model};
pub use crate::sema::{Use, UseKind};

/// What a function's body does, in the order of the text.
pub fn uses(model: &Model, function: FunctionId) -> &[Use] {
    model[function].uses()
}
