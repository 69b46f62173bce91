//! The suffixes of number literals.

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

/// GLSL's narrow floats, as in `1.5fe4m3`. Unlike the others, these suffixes must be in lower case.
const OF_NARROW_FLOATS: Suffixes = &[
    ("fe2m1", None, Some(E2M1)),
    ("fe2m3", None, Some(E2M3)),
    ("fe3m2", None, Some(E3M2)),
    ("fe4m3", None, Some(E4M3)),
    ("fe5m2", None, Some(E5M2)),
];

pub fn integer_type(language: Language, suffix: &str) -> Option<Scalar> {
    find(OF_INTEGERS, language, |known| {
        known.eq_ignore_ascii_case(suffix)
    })
}

pub fn float_type(language: Language, suffix: &str) -> Option<Scalar> {
    find(OF_FLOATS, language, |known| {
        known.eq_ignore_ascii_case(suffix)
    })
    .or_else(|| find(OF_NARROW_FLOATS, language, |known| known == suffix))
}

fn find(suffixes: Suffixes, language: Language, fits: impl Fn(&str) -> bool) -> Option<Scalar> {
    let &(_, hlsl, glsl) = suffixes.iter().find(|(known, ..)| fits(known))?;
    language.pick(hlsl, glsl)
}
