//! The words of a root signature: where each may stand, and what it takes.

use std::sync::LazyLock;

use super::objects::RegisterClass;
use super::rows_of;
use super::table::{data, named};
use crate::dialect::Stage;

named!(Role {
    Signature RootFlags Constants Descriptor Table StaticSampler Range
    Space Visibility Words Count Offset DescriptorFlags RangeFlags Filter Address Comparison
    Border Setting Denial Local Value
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    /// In parentheses: the words that may stand in it, and a register if it has a class.
    List(Option<RegisterClass>),
    /// In parentheses, joined by `|`.
    Flags,
    /// These four follow a `=`.
    Integer,
    Float,
    Word,
    Words,
}

#[derive(Debug)]
pub struct RootWord {
    pub name: &'static str,
    pub role: Role,
    pub within: Vec<Role>,
    pub takes: Takes,
    pub summary: &'static str,
}

impl RootWord {
    /// The one that a visibility or a denial names.
    pub fn stage(&self) -> Option<Stage> {
        self.name.split('_').find_map(Stage::named)
    }
}

/// Panics at a malformed row: the file is compiled in, and tests read it.
pub fn all() -> &'static [RootWord] {
    static ALL: LazyLock<Vec<RootWord>> = LazyLock::new(|| {
        let role = |word: &str| Role::named(word).expect("a role");
        let mut all = Vec::new();
        for mut columns in rows_of(data!("hlsl/root_signature.txt")) {
            let names = columns.take();
            let own = role(columns.take());
            let within: Vec<Role> = columns.take().split(' ').map(role).collect();
            let takes = parse_takes(columns.take());
            let summary = columns.take();
            all.extend(names.split(' ').map(|name| RootWord {
                name,
                role: own,
                within: within.clone(),
                takes,
                summary,
            }));
        }
        all
    });
    &ALL
}

fn parse_takes(column: &str) -> Takes {
    match column {
        "" => Takes::Nothing,
        "list" => Takes::List(None),
        "flags" => Takes::Flags,
        "integer" => Takes::Integer,
        "float" => Takes::Float,
        "word" => Takes::Word,
        "words" => Takes::Words,
        letter => Takes::List(Some(
            letter
                .parse()
                .ok()
                .and_then(RegisterClass::of)
                .expect("a register's letter"),
        )),
    }
}

pub fn within(role: Role) -> impl Iterator<Item = &'static RootWord> + Clone {
    all().iter().filter(move |word| word.within.contains(&role))
}

/// Case does not count.
pub fn find(role: Role, name: &str) -> Option<&'static RootWord> {
    within(role).find(|word| word.name.eq_ignore_ascii_case(name))
}
