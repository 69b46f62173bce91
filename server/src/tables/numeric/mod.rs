//! Scalars, vectors and matrices, and their names in both languages. `float3` and `vec3` are one type.

mod names;
mod scalar;
mod scalar_rows;

pub use names::{NumericName, named, names, scalar_named};
pub use scalar_rows::{Class, SCALARS, Scalar};

use crate::dialect::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numeric {
    pub scalar: Scalar,
    pub shape: Shape,
}

impl Numeric {
    pub fn spell(self, language: Language) -> String {
        let spelling = &language.description().spelling;
        names::spell(self.scalar.stem(language), self.shape, spelling)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Scalar,
    Vector(u16),
    /// `float3x4` and `mat4x3` both have three rows.
    Matrix {
        rows: u8,
        columns: u8,
    },
}

impl Shape {
    /// A scalar for one component.
    pub fn of(components: u16) -> Shape {
        match components {
            1 => Shape::Scalar,
            _ => Shape::Vector(components),
        }
    }

    pub fn components(self) -> u16 {
        match self {
            Shape::Scalar => 1,
            Shape::Vector(size) => size,
            Shape::Matrix { rows, columns } => u16::from(rows) * u16::from(columns),
        }
    }

    /// A scalar, a vector, or a matrix of one row or one column.
    pub fn is_line(self) -> bool {
        match self {
            Shape::Scalar | Shape::Vector(_) => true,
            Shape::Matrix { rows, columns } => rows < 2 || columns < 2,
        }
    }

    pub fn is_matrix(self) -> bool {
        matches!(self, Shape::Matrix { .. })
    }

    pub fn is_square(self) -> bool {
        matches!(self, Shape::Matrix { rows, columns } if rows == columns)
    }
}
