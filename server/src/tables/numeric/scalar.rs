//! What is asked of a scalar type.

use super::scalar_rows::ScalarRow;
use super::{Class, Numeric, SCALARS, Scalar, Shape};
use crate::dialect::{Language, Stem};

impl Scalar {
    pub fn row(self) -> &'static ScalarRow {
        &SCALARS[self as usize]
    }

    pub fn class(self) -> Class {
        self.row().class
    }

    pub fn bits(self) -> u8 {
        self.row().bits
    }

    pub fn is_float(self) -> bool {
        self.class() == Class::Float
    }

    pub fn is_integer(self) -> bool {
        matches!(self.class(), Class::Signed | Class::Unsigned)
    }

    pub fn is_unsigned(self) -> bool {
        self.class() == Class::Unsigned
    }

    pub fn is_literal(self) -> bool {
        matches!(self, Scalar::LiteralInt | Scalar::LiteralFloat)
    }

    /// One of the four types that need no extension or flag.
    pub fn is_plain(self) -> bool {
        matches!(self, Scalar::Bool | Scalar::I32 | Scalar::U32 | Scalar::F32)
    }

    /// A float of 16 bits or fewer that is no half.
    pub fn is_narrow_float(self) -> bool {
        (Scalar::E2M1..=Scalar::BF16).contains(&self)
    }

    /// Four packed bytes are a `uint` to all but overloading.
    pub fn unpacked(self) -> Scalar {
        match self {
            Scalar::PackedI8 | Scalar::PackedU8 => Scalar::U32,
            other => other,
        }
    }

    /// What an HLSL literal becomes when nothing else decides.
    pub fn concrete(self) -> Scalar {
        match self {
            Scalar::LiteralInt => Scalar::I32,
            Scalar::LiteralFloat => Scalar::F32,
            other => other,
        }
    }

    /// What DXC makes of a type that DXIL lacks.
    pub fn widened(self) -> Option<Scalar> {
        match self {
            Scalar::Min10Float => Some(Scalar::Min16Float),
            Scalar::Min12Int => Some(Scalar::Min16Int),
            _ => None,
        }
    }

    /// What it is when HLSL's 16-bit types are enabled.
    pub fn native_16_bit(self) -> Scalar {
        match self {
            Scalar::Half | Scalar::Min16Float | Scalar::Min10Float => Scalar::F16,
            Scalar::Min16Int | Scalar::Min12Int => Scalar::I16,
            Scalar::Min16Uint => Scalar::U16,
            other => other,
        }
    }

    /// The other language's name, where this one lacks the type.
    pub fn name(self, language: Language) -> &'static str {
        let row = self.concrete().row();
        if row.exists_in(language) {
            row.name(language)
        } else {
            row.name(language.other())
        }
    }

    pub fn stem(self, language: Language) -> Stem<'static> {
        Stem {
            scalar: self.name(language),
            prefix: self.concrete().row().glsl_prefix,
        }
    }

    pub fn with(self, shape: Shape) -> Numeric {
        Numeric {
            scalar: self,
            shape,
        }
    }
}
