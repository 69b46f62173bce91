//! Tells the arms that may be written for another platform, compiler or language.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::dialect::Language;
use crate::preprocess::{Arm, LexedFile};
use crate::project::signs::SIGNS;
use crate::source::Name;
use crate::tables::directives::{COMPILER_MACRO_PREFIX, EXTENSION_MACRO_PREFIX};

/// No shader compiler defines it.
pub(super) const CPP_MACRO: &str = "__cplusplus";

static WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    let rows = include_str!("../../../data/foreign_switches.txt").lines();
    rows.filter(|row| !row.starts_with('#'))
        .flat_map(str::split_whitespace)
        .collect()
});

pub(super) fn is_foreign_switch(name: Name) -> bool {
    name.starts_with(COMPILER_MACRO_PREFIX)
        || name.starts_with(EXTENSION_MACRO_PREFIX)
        || name
            .to_ascii_uppercase()
            .split('_')
            .any(|word| WORDS.contains(word))
}

/// One word of the other language among our own is rather a mistake.
pub(super) fn is_in_other_language(file: &LexedFile, arm: &Arm, language: Language) -> bool {
    let signs = arm
        .tokens(file)
        .iter()
        .filter_map(|token| SIGNS.get(&token.name)?.language);
    let (own, other): (Vec<Language>, Vec<Language>) = signs.partition(|&sign| sign == language);
    other.len() > own.len()
}
