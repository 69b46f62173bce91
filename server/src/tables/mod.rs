//! What the languages provide, as data and look-ups. `docs/tables.md` gives the format of the files.

pub mod builtins;
pub mod descriptors;
pub mod device_limits;
pub mod directives;
pub mod extensions;
pub mod literals;
pub mod lowering;
pub mod maths;
pub mod modes;
pub mod numeric;
pub mod objects;
pub mod pages;
mod per_language;
pub mod refusals;
pub mod rewrites;
pub mod root_signature;
pub mod semantics;
pub mod signature;
pub mod spirv;
pub mod spreads;
pub mod states;
mod table;
pub mod variables;
pub mod words;

use per_language::PerLanguage;
pub use table::{Head, rows_of};

use crate::dialect::Language;

static LOADED: PerLanguage<()> = PerLanguage::new(|language| {
    words::table(language);
    numeric::names(language);
    objects::all(language);
    builtins::functions(language);
    variables::table(language);
    refusals::of(language);
});

/// Indexes now what nearly every shader will need, for a thread that would otherwise wait.
pub fn load(language: Language) {
    LOADED.get(language);
}

pub fn are_loaded(language: Language) -> bool {
    LOADED.is_made(language)
}
