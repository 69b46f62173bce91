//! What the tables know, in words. Hover, completion and `explain` all show this.

mod functions;
mod links;
mod names;
mod phrases;
mod rules;
mod spirv;
mod types;
mod users;

pub(super) use functions::{BoundRow, builtin, call, overloads, whole_builtin};
pub(super) use names::{extension, semantic, variable, word};
pub(super) use phrases::{in_order_of, ticked};
pub(super) use rules::rule;
pub(super) use spirv::{mode, spirv_name};
#[cfg(test)]
pub(super) use types::abilities;
pub(super) use types::{numeric, object};
