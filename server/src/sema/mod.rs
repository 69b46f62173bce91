//! Names, types, overloads and constants.
//!
//! `declare` turns items into symbols and signatures, and `infer` turns one function at a time into a
//! typed body. They take turns in the order of the text, since a name means what was declared above it.
//!
//! A failure is only what keeps something from having a type. That thing becomes `Type::Unknown`, which
//! raises no further failure. Whether a well-typed thing is allowed is for the rules to say.

mod body;
mod builtin_symbols;
mod call;
mod checker;
mod contribution;
mod convert;
mod declare;
mod details;
mod failure;
mod heading;
mod infer;
mod locals;
mod matching;
mod model;
mod names;
mod occurrence;
mod output;
mod symbols;
#[cfg(test)]
mod tests;
mod types;
mod value;
mod writable;

use std::sync::Arc;

pub use body::*;
pub use call::{BuiltinCall, Call, Callee, Resolution};
use checker::{Checker, Context, Shared};
pub use contribution::{Contribution, Reuse};
pub use convert::Conversions;
pub use details::{Argument, Attribute, Details, PackOffset, PayloadAccess, Register};
pub use failure::*;
pub use heading::{Heading, passing};
pub use matching::{Bindings, Fit};
use model::Change;
pub use model::Model;
pub use occurrence::{Occurrence, Referent};
pub use output::*;
pub use symbols::*;
pub use types::{Length, Object, Type};
pub use value::Value;
pub use writable::{ReadOnly, why_place_is_read_only, why_read_only};

use crate::dialect::Dialect;
use crate::source::{Doubts, FileId};
use crate::syntax::Tree;

/// In the densest usual text, so that the list of items seldom has to grow.
const TOKENS_PER_ITEM: usize = 3;

/// Adds a tree's declarations to the model. Names in the `focus` file are noted for the editor.
pub fn check(
    tree: &Arc<Tree>,
    model: &mut Model,
    dialect: &Dialect,
    focus: Option<FileId>,
) -> Output {
    for &word in &tree.skipped_words {
        model.doubt_name(word, Doubts::DAMAGED);
    }

    let mut output = Output::default();
    output.items.reserve(tree.tokens.len() / TOKENS_PER_ITEM);
    let shared = Shared {
        model,
        out: &mut output,
        dialect,
        focus,
    };
    let mut checker = Checker::new(shared, tree, ScopeId::GLOBAL, Context::default());
    checker.body.is_of_whole_chunk = true;
    for &declaration in &tree.top {
        checker.declaration(declaration);
    }
    for &(token, part) in &tree.effects {
        checker.item(token, Item::Effect(part));
    }
    checker.finish();
    output.items.shrink_to_fit();
    for body in &output.bodies {
        body.note_callees(model);
    }
    output
}
