//! What the languages provide, as data and look-ups. `docs/tables.md` gives the format of the files.

pub mod builtins;
pub mod descriptors;
pub mod extensions;
pub mod literals;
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

use std::sync::Once;

use crate::dialect::Language;

fn loading(language: Language) -> &'static Once {
    static HLSL: Once = Once::new();
    static GLSL: Once = Once::new();
    language.pick(&HLSL, &GLSL)
}

/// Indexes now what nearly every shader will need, for a thread that would otherwise wait.
pub fn load(language: Language) {
    loading(language).call_once(|| {
        words::table(language);
        numeric::names(language);
        objects::all(language);
        builtins::functions(language);
        variables::table(language);
    });
}

pub fn are_loaded(language: Language) -> bool {
    loading(language).is_completed()
}
