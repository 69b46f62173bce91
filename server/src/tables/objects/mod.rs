//! Textures, buffers, samplers and other opaque types: what each can do, and where it is bound.

mod kind;
mod registers;
mod row;
mod traits;

pub use kind::ObjectKind;
pub use registers::RegisterClass;
pub use row::Element;
use row::ObjectRow;
use rustc_hash::FxHashMap;
pub use traits::{Extent, Traits};

use super::per_language::PerLanguage;
use super::table::{Head, table_for_each_language};
use crate::dialect::Language;
use crate::source::Name;

table_for_each_language!(pub(super) fn table -> ObjectRow = "objects.txt");

static KINDS: PerLanguage<Kinds> = PerLanguage::new(Kinds::new);

/// One for each row of the table.
struct Kinds {
    all: Vec<ObjectKind>,
    by_name: FxHashMap<Name, usize>,
}

impl Kinds {
    fn new(language: Language) -> Kinds {
        let mut all: Vec<ObjectKind> = Vec::new();
        for entry in table(language).iter() {
            let head: &Head = entry;
            for row in entry.rows() {
                let name = name_of(head, row);
                all.push(ObjectKind { name, head, row });
            }
        }
        let names = all.iter().map(|kind| kind.name);
        let by_name = names.zip(0..).collect();
        Kinds { all, by_name }
    }
}

/// The row for `int` under `sampler2D` declares `isampler2D`.
fn name_of(head: &Head, row: &ObjectRow) -> Name {
    match row.element {
        Element::Fixed(scalar) => Name::new(&[scalar.row().glsl_prefix, &head.name].concat()),
        _ => head.name,
    }
}

pub fn all(language: Language) -> &'static [ObjectKind] {
    &KINDS.get(language).all
}

pub fn named(language: Language, name: Name) -> Option<&'static ObjectKind> {
    let kinds = KINDS.get(language);
    let index = *kinds.by_name.get(&name)?;
    Some(&kinds.all[index])
}

/// The type that this one is another name for, or else itself.
pub fn canonical(kind: &'static ObjectKind) -> &'static ObjectKind {
    let Some(other) = kind.same_as else {
        return kind;
    };
    named(kind.head.language, other).unwrap_or(kind)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_name_is_for_a_type_that_exists() {
        for kind in Language::BOTH.into_iter().flat_map(all) {
            assert_eq!(canonical(kind).name, kind.same_as.unwrap_or(kind.name));
        }
    }
}
