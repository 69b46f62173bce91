//! What the languages provide, as data and look-ups. `docs/tables.md` gives the format of the files.

pub mod builtins;
pub mod extensions;
pub mod lowering;
pub mod modes;
pub mod numeric;
pub mod objects;
pub mod semantics;
pub mod signature;
pub mod spirv;
mod table;
pub mod variables;
pub mod words;

pub use table::Head;

/// Indexes now what nearly every shader will need, for a thread that would otherwise wait.
pub fn load(language: crate::dialect::Language) {
    words::table(language);
    numeric::names(language);
    objects::all(language);
    builtins::functions(language);
    variables::table(language);
}
