//! Builtin functions, and the methods of HLSL's objects.

use std::sync::LazyLock;

use super::objects::ObjectKind;
use super::signature::Signature;
use super::table::{Entry, Table, table_for_each_language};
use crate::dialect::Language;

pub type Builtin = Entry<Signature>;

/// The names under which the method table holds `t[i]` read and written, `t.mips[m][i]` and `t.sample[s][i]`.
pub const SUBSCRIPT: &str = "operator[]";
pub const SUBSCRIPT_STORE: &str = "operator[]=";
pub const DOUBLE_SUBSCRIPTS: [&str; 2] = ["mips", "sample"];

table_for_each_language!(pub fn functions -> Signature = "functions.txt");

pub fn methods() -> &'static Table<Signature> {
    static METHODS: LazyLock<Table<Signature>> =
        LazyLock::new(|| Table::new(include_str!("../../data/hlsl/methods.txt"), Language::Hlsl));
    &METHODS
}

pub fn applies_to(builtin: &Builtin, kind: &ObjectKind) -> bool {
    builtin
        .rows()
        .iter()
        .any(|signature| signature.admits(kind))
}

/// What takes this object: HLSL's methods, or GLSL's functions.
pub fn operations_on(kind: &'static ObjectKind) -> impl Iterator<Item = &'static Builtin> {
    let table = if kind.head.language == Language::Hlsl {
        methods()
    } else {
        functions(Language::Glsl)
    };
    table
        .iter()
        .filter(move |builtin| builtin.name != SUBSCRIPT_STORE && applies_to(builtin, kind))
}
