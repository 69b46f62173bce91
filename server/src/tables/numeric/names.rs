//! The names of scalars, vectors and matrices. Each scalar's stem gives a whole family of them.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::scalar_rows::aliases;
use super::{Numeric, SCALARS, Scalar, Shape};
use crate::dialect::{Gate, Language, Spelling, Stem};
use crate::source::Name;
use crate::tables::per_language::PerLanguage;

/// A longer vector has no name of its own.
const LARGEST_SIZE: u8 = 4;
const DIGITS: [&str; 5] = ["0", "1", "2", "3", "4"];

/// GLSL's `mat3x3` came later than its `mat3`.
static MATRICES_WITH_TWO_SIZES: LazyLock<Gate> = LazyLock::new(|| Gate::parse("120 es300"));

#[derive(Clone, Copy, Debug)]
pub struct NumericName {
    pub numeric: Numeric,
    pub gate: &'static Gate,
    /// What to use where only FXC and Cg have it, as a phrase, or empty.
    pub successor: &'static str,
}

type Names = FxHashMap<Name, NumericName>;

pub fn names(language: Language) -> &'static Names {
    static NAMES: PerLanguage<Names> = PerLanguage::new(all_names);
    NAMES.get(language)
}

pub fn named(language: Language, name: Name) -> Option<NumericName> {
    names(language).get(&name).copied()
}

pub fn scalar_named(language: Language, word: &str) -> Option<Scalar> {
    Some(named(language, Name::new(word))?.numeric.scalar)
}

pub(super) fn spell(stem: Stem<'_>, shape: Shape, spelling: &Spelling) -> String {
    let mut name = spell_in_full(stem, shape, spelling);
    if has_short_name(shape, spelling) {
        name.truncate(name.len() - "xN".len());
    }
    name
}

fn has_short_name(shape: Shape, spelling: &Spelling) -> bool {
    shape.is_square() && spelling.has_square_names
}

fn spell_in_full(stem: Stem<'_>, shape: Shape, spelling: &Spelling) -> String {
    match shape {
        Shape::Scalar => stem.scalar.into(),
        Shape::Vector(size) if size > LARGEST_SIZE.into() => {
            format!("vector<{}, {size}>", stem.scalar)
        }
        Shape::Vector(size) => (spelling.vector)(stem, DIGITS[usize::from(size)]),
        Shape::Matrix { rows, columns } => {
            let rows = DIGITS[usize::from(rows)];
            let columns = DIGITS[usize::from(columns)];
            (spelling.matrix)(stem, rows, columns)
        }
    }
}

fn all_names(language: Language) -> Names {
    let mut names = Names::default();
    for row in SCALARS {
        if row.exists_in(language) {
            let stem = row.scalar.stem(language);
            Family::new(stem, row.scalar, row.gate(language), language).add_to(&mut names);
        }
    }
    for alias in aliases(language) {
        Family::new(alias.stem, alias.scalar, alias.gate, language).add_to(&mut names);
    }
    names
}

/// A scalar type with its vectors and matrices.
struct Family {
    stem: Stem<'static>,
    scalar: Scalar,
    gate: &'static Gate,
    successor: &'static str,
    spelling: &'static Spelling,
}

impl Family {
    fn new(stem: Stem<'static>, scalar: Scalar, gate: &str, language: Language) -> Family {
        let gate: &'static Gate = Box::leak(Box::new(Gate::parse(gate)));
        let mut successor = "";
        if gate.legacy {
            successor = format!("`{}`", scalar.name(language)).leak();
        }
        Family {
            stem,
            scalar,
            gate,
            successor,
            spelling: &language.description().spelling,
        }
    }

    fn add_to(&self, names: &mut Names) {
        let sizes = self.spelling.smallest_size..=LARGEST_SIZE;
        self.add_shape(Shape::Scalar, names);
        for size in sizes.clone() {
            self.add_shape(Shape::Vector(size.into()), names);
        }
        if !self.has_matrices() {
            return;
        }
        for rows in sizes.clone() {
            for columns in sizes.clone() {
                self.add_shape(Shape::Matrix { rows, columns }, names);
            }
        }
    }

    fn has_matrices(&self) -> bool {
        let is_usual_float = self.scalar.is_float() && !self.scalar.is_narrow_float();
        is_usual_float || self.spelling.has_matrices_of_all_scalars
    }

    fn add_shape(&self, shape: Shape, names: &mut Names) {
        let named = NumericName {
            numeric: self.scalar.with(shape),
            gate: self.gate,
            successor: self.successor,
        };
        let full_name = spell_in_full(self.stem, shape, self.spelling);
        let gate = self.gate_of_full_name(shape);
        names.insert(Name::new(&full_name), NumericName { gate, ..named });
        if has_short_name(shape, self.spelling) {
            names.insert(Name::new(&spell(self.stem, shape, self.spelling)), named);
        }
    }

    fn gate_of_full_name(&self, shape: Shape) -> &'static Gate {
        // A family with a prefix is younger than those names, so its own gate is enough.
        if shape.is_matrix() && self.spelling.has_square_names && self.stem.prefix.is_empty() {
            return &MATRICES_WITH_TWO_SIZES;
        }
        self.gate
    }
}
