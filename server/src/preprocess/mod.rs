//! Tokens, macros, conditionals and includes.

mod arms;
mod boundary;
mod chunk;
mod condition;
mod directives;
mod excerpt;
mod expand;
mod failure;
mod include;
mod kind;
mod lexed_file;
mod lexeme;
mod lexer;
mod literals;
mod macros;
mod notes;
mod number;
mod opening;
mod outline;
mod pending;
mod predefined;
mod read_files;
mod resume;
mod run;
mod state;

mod substitute;
pub mod switches;
#[cfg(test)]
mod tests;
mod token;

pub use arms::{Arm, Arms, code_lines, lines};
pub use chunk::TokenChunk;
pub use condition::{Operands, evaluate};
pub use directives::BEHAVIOURS;
pub use excerpt::{Excerpt, HOLE_FOR_VALUE};
pub use failure::{Failure, Malformed};
pub use include::{IncludeRequest, Included, Includes, included_path, is_include};
pub use kind::Kind;
pub use lexed_file::{LexedFile, Unreadable};
pub use lexer::lex;
pub use literals::Literals;
pub use macros::{Macro, Macros};
pub use notes::{MacroUse, Notes};
pub use number::{Number, parse_number};
pub use opening::{Opening, ReadHeader, Stop};

pub use predefined::predefined;
pub use read_files::{FileSet, ReadFile, ReadFiles};
pub use resume::Landmark;
use run::{Run, Step};
pub use state::Preprocessor;

pub use token::{Flags, RawToken, Token, spell};
