//! What exists once for each language.

use std::sync::OnceLock;

use crate::dialect::Language;

/// Each value is made when first asked for, so a run in one language never pays for the other.
pub struct PerLanguage<T> {
    make: fn(Language) -> T,
    hlsl: OnceLock<T>,
    glsl: OnceLock<T>,
}

impl<T> PerLanguage<T> {
    pub const fn new(make: fn(Language) -> T) -> PerLanguage<T> {
        PerLanguage {
            make,
            hlsl: OnceLock::new(),
            glsl: OnceLock::new(),
        }
    }

    pub fn get(&self, language: Language) -> &T {
        self.cell(language).get_or_init(|| (self.make)(language))
    }

    pub fn is_made(&self, language: Language) -> bool {
        self.cell(language).get().is_some()
    }

    fn cell(&self, language: Language) -> &OnceLock<T> {
        language.pick(&self.hlsl, &self.glsl)
    }
}
