//! What may follow a `.`.

use super::{Item, Place, Rank};
use crate::dialect::Feature;
use crate::ide::{LONGEST_SWIZZLE, Sort};
use crate::sema::{Object, StructId, Symbol, Type};
use crate::source::Name;
use crate::syntax::is_operator_name;
use crate::tables::builtins;
use crate::tables::numeric::{Numeric, Scalar, Shape};

impl Place<'_> {
    pub fn members(&self, receiver: Type) -> Vec<Item> {
        match receiver.decayed() {
            Type::Struct(id, _) => self.members_of_struct(id),
            Type::Object(object) if self.allows(Feature::Methods) => self.methods(object, receiver),
            Type::Numeric(numeric) => self.members_of_numeric(numeric),
            Type::Array(_) => self.length_method().into_iter().collect(),
            _ => Vec::new(),
        }
    }

    /// In the order of their declarations.
    fn members_of_struct(&self, id: StructId) -> Vec<Item> {
        let model = self.reader.model;
        let mut members: Vec<(Name, Symbol)> = model.members_of([model[id].scope]).collect();
        members.retain(|&(name, symbol)| {
            matches!(symbol, Symbol::Variable(_) | Symbol::Function(_)) && !is_operator_name(&name)
        });
        members.sort_by_key(|&(name, symbol)| (model.span_of(symbol), name.as_str()));
        let item = |(name, symbol)| self.symbol(name, symbol);
        members.into_iter().map(item).collect()
    }

    fn methods(&self, object: &Object, receiver: Type) -> Vec<Item> {
        let stage = self.stage();
        builtins::operations_on(object.kind)
            .filter(|method| method.name != builtins::SUBSCRIPT)
            .filter_map(|method| self.callable(&method.name, method, receiver, stage))
            .collect()
    }

    fn members_of_numeric(&self, numeric: Numeric) -> Vec<Item> {
        let mut items = match numeric.shape {
            Shape::Matrix { .. } => self.matrix_elements(numeric),
            _ => self.swizzles(numeric),
        };
        if numeric.shape != Shape::Scalar {
            items.extend(self.length_method());
        }
        items
    }

    /// It is offered also where it would take a later version.
    fn length_method(&self) -> Option<Item> {
        let description = self.reader.unit.dialect().description();
        description.gated(Feature::LengthMethod)?;
        Some(Item {
            rank: Rank::Rare,
            call: self.lacks_brackets().then_some(false),
            ..Item::plain("length", Sort::Method).detailed("int length()")
        })
    }

    fn matrix_elements(&self, matrix: Numeric) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::new();
        if let Shape::Matrix { rows, columns } = matrix.shape
            && self.allows(Feature::MatrixSwizzles)
        {
            for row in 0..rows {
                for column in 0..columns {
                    items.push(self.components(&format!("_m{row}{column}"), matrix.scalar, 1));
                }
            }
        }
        items
    }

    fn swizzles(&self, vector: Numeric) -> Vec<Item> {
        let size = usize::from(vector.shape.components()).min(LONGEST_SWIZZLE);
        let mut all: Vec<String> = Vec::new();
        for set in self.reader.unit.dialect().spelling().swizzle_sets {
            let letters = &set[..size];
            all.extend(usual_swizzles(letters));
            for swizzle in swizzles_from(self.typed, letters) {
                if !all.contains(&swizzle) {
                    all.push(swizzle);
                }
            }
        }
        let item = |swizzle: &String| self.components(swizzle, vector.scalar, swizzle.len());
        all.iter().map(item).collect()
    }

    fn components(&self, label: &str, scalar: Scalar, count: usize) -> Item {
        let result: Numeric = scalar.with(Shape::of(count as u16));
        Item::plain(label, Sort::Field).detailed(result.spell(self.reader.unit.language()))
    }
}

/// For `xyz`: `x`, `y`, `z`, `xy` and `xyz`.
fn usual_swizzles(letters: &str) -> impl Iterator<Item = String> {
    let single = letters.chars().map(String::from);
    let leading = (2..=letters.len()).map(|count| letters[..count].to_owned());
    single.chain(leading)
}

/// What is typed, if it is a swizzle of these letters, and every way to go on by one more.
fn swizzles_from(typed: &str, letters: &str) -> Vec<String> {
    if typed.is_empty() || !typed.chars().all(|letter| letters.contains(letter)) {
        return Vec::new();
    }
    let mut all: Vec<String> = vec![typed.into()];
    all.extend(letters.chars().map(|letter| format!("{typed}{letter}")));
    all.retain(|swizzle| swizzle.len() <= LONGEST_SWIZZLE);
    all
}
