//! The suffixes of number literals.

use super::numeric::SCALARS;
use super::numeric::Scalar::{self, *};
use crate::dialect::Language;

/// Each suffix, in lower case, with its type in HLSL and in GLSL.
type Suffixes = &'static [(&'static str, Option<Scalar>, Option<Scalar>)];

const OF_INTEGERS: Suffixes = &[
    ("", Some(LiteralInt), Some(I32)),
    ("u", Some(U32), Some(U32)),
    ("l", Some(I32), Some(I64)),
    ("ul", Some(U32), Some(U64)),
    ("lu", Some(U32), None),
    ("ll", Some(I64), None),
    ("ull", Some(U64), None),
    ("llu", Some(U64), None),
    ("s", None, Some(I16)),
    ("us", None, Some(U16)),
];

const OF_FLOATS: Suffixes = &[
    ("", Some(LiteralFloat), Some(F32)),
    ("f", Some(F32), Some(F32)),
    ("h", Some(Half), None),
    ("l", Some(F64), None),
    ("lf", None, Some(F64)),
    ("hf", None, Some(F16)),
];

fn find(suffixes: Suffixes, language: Language, suffix: &str) -> Option<Scalar> {
    let row = suffixes
        .iter()
        .find(|row| row.0.eq_ignore_ascii_case(suffix))?;
    language.pick(row.1, row.2)
}

pub fn integer_type(language: Language, suffix: &str) -> Option<Scalar> {
    find(OF_INTEGERS, language, suffix)
}

pub fn float_type(language: Language, suffix: &str) -> Option<Scalar> {
    // The narrow floats take their vectors' prefix, as in `1.5fe4m3`.
    let narrow = || {
        let mut rows = SCALARS.iter();
        let row = rows.find(|row| suffix.starts_with("fe") && row.glsl_prefix == suffix)?;
        language.pick(None, Some(row.scalar))
    };
    find(OF_FLOATS, language, suffix).or_else(narrow)
}
