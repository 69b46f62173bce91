//! The types that `T` or `U` may stand for: `floats sints gen`.

use crate::dialect::Language;
use crate::tables::numeric::{self, Class, SCALARS, Scalar, Shape};

#[derive(Debug, Default)]
pub struct Constraint {
    /// The plain types come first, so that they win a tie.
    pub scalars: Vec<Scalar>,
    pub shapes: ShapeClass,
}

impl Constraint {
    pub(super) fn parse(text: &str, language: Language) -> Constraint {
        let mut scalars: Vec<Scalar> = Vec::new();
        let mut shapes = ShapeClass::All;
        for word in text.split_whitespace() {
            if let Some(class) = ShapeClass::named(word) {
                shapes = class;
            } else if let Some(is_member) = group_named(word) {
                scalars.extend(grouped_scalars(language).filter(|&scalar| is_member(scalar)));
            } else {
                let scalar = numeric::scalar_named(language, word);
                scalars.push(scalar.unwrap_or_else(|| panic!("unknown scalar type `{word}`")));
            }
        }
        scalars.sort_by_key(|scalar| !scalar.is_plain());
        Constraint { scalars, shapes }
    }
}

/// The test for a member of the group.
fn group_named(word: &str) -> Option<fn(Scalar) -> bool> {
    Some(match word {
        "floats" => Scalar::is_float,
        "singles" => |scalar| scalar.is_float() && scalar != Scalar::F64,
        "sints" => |scalar| scalar.class() == Class::Signed,
        "uints" => |scalar| scalar.class() == Class::Unsigned,
        "ints" => Scalar::is_integer,
        "numbers" => |scalar| scalar != Scalar::Bool,
        "scalars" => |_| true,
        _ => return None,
    })
}

/// Narrow floats and packed bytes are in no group: a row that takes one names it.
fn grouped_scalars(language: Language) -> impl Iterator<Item = Scalar> {
    SCALARS
        .iter()
        .filter(move |row| row.exists_in(language))
        .map(|row| row.scalar)
        .filter(|&scalar| !scalar.is_narrow_float() && scalar.unpacked() == scalar)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ShapeClass {
    #[default]
    Scalar,
    Vector,
    ScalarOrVector,
    Matrix,
    Square,
    All,
}

impl ShapeClass {
    fn named(word: &str) -> Option<ShapeClass> {
        Some(match word {
            "scalar" => ShapeClass::Scalar,
            "vec" => ShapeClass::Vector,
            "gen" => ShapeClass::ScalarOrVector,
            "mat" => ShapeClass::Matrix,
            "square" => ShapeClass::Square,
            "all" => ShapeClass::All,
            _ => return None,
        })
    }

    pub fn admits(self, shape: Shape) -> bool {
        match self {
            ShapeClass::Scalar => shape == Shape::Scalar,
            ShapeClass::Vector => matches!(shape, Shape::Vector(_)),
            ShapeClass::ScalarOrVector => !shape.is_matrix(),
            ShapeClass::Matrix => shape.is_matrix(),
            ShapeClass::Square => shape.is_square(),
            ShapeClass::All => true,
        }
    }
}
