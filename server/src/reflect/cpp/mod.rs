//! Where a C++ compiler puts the members of plain structs. What takes more of C++ than that is left unknown.

mod constants;
mod reader;
#[cfg(test)]
mod tests;
mod words;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
pub use words::Word;

use crate::source::{Name, Span};
use crate::tables::rows_of;

/// How much room a type takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub size: u64,
    pub alignment: u64,
}

#[derive(Clone, Debug)]
pub struct HostStruct {
    pub name: Name,
    pub span: Span,
    /// Up to the first whose place is not known.
    pub members: Vec<HostMember>,
    pub extent: Option<Extent>,
}

#[derive(Clone, Debug)]
pub struct HostMember {
    pub name: Name,
    pub span: Span,
    /// Where its statement starts, if it is the first that the statement declares and no macro writes it.
    pub statement: Option<Span>,
    pub offset: u64,
    pub size: u64,
    pub stride: Option<u64>,
}

/// `words` are preprocessed.
pub fn structs_in(words: &[Word]) -> Vec<HostStruct> {
    reader::read(words)
}

/// By its last name, whatever its namespace.
fn known_type(name: Name) -> Option<Extent> {
    static TYPES: LazyLock<FxHashMap<Name, Extent>> = LazyLock::new(|| {
        let mut types = FxHashMap::default();
        for mut columns in rows_of(include_str!("../../../data/cpp_types.txt")) {
            let names = columns.take();
            let mut number = || columns.take().parse().expect("a number of bytes");
            let extent = Extent {
                size: number(),
                alignment: number(),
            };
            types.extend(names.split(' ').map(|name| (Name::new(name), extent)));
        }
        types
    });
    TYPES.get(&name).copied()
}
