//! One error-tolerant recursive-descent parser for both languages.

mod annotations;
mod braces;
mod control;
mod declarations;
mod effects;
mod expressions;
mod functions;
mod lookahead;
mod nodes;
mod parser;
mod records;
mod recovery;
mod scopes;
mod specifiers;
mod statements;
mod templates;
mod tree;
mod types;
mod unfinished;
mod unmendable;
mod unpaired;
mod variables;

pub use functions::is_operator_name;
use parser::Parser;
pub use parser::parse;
pub use recovery::{CppForm, Failure};
pub use scopes::KnownNames;
use scopes::NameKind;
pub use tree::*;
