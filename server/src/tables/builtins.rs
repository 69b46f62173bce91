//! Builtin functions, and the methods of HLSL's objects.

use std::sync::LazyLock;

use super::objects::ObjectKind;
use super::signature::Signature;
use super::table::{Entry, Table, data, table_for_each_language};
use crate::dialect::Language;
use crate::source::Name;

pub type Builtin = Entry<Signature>;

bitflags::bitflags! {
    /// What a builtin is for, where its signatures do not show it. `docs/tables.md` explains each.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Tags: u64 {
        const Filters = 1;
        const Compares = 1 << 1;
        const Gathers = 1 << 2;
        const Addresses = 1 << 3;
        const PicksMip = 1 << 4;
        const PicksSample = 1 << 5;
        const Samples = 1 << 6;
        const Image = 1 << 7;
        const Offsets = 1 << 8;
        const Projects = 1 << 9;
        const MipInLocation = 1 << 10;
        const Raw = 1 << 11;
        const Subscript = 1 << 12;
        const DoubleSubscript = 1 << 13;
        const GivesPlace = 1 << 14;
        const NonUniform = 1 << 15;
        const RayPayload = 1 << 16;
        const CallableData = 1 << 17;
        const HitAttribute = 1 << 18;
        const TaskPayload = 1 << 19;
        const NonSemantic = 1 << 20;
        const Family = 1 << 21;
        const GivesSize = 1 << 22;
        const GroupBarrier = 1 << 23;
        const TakesGroupSync = 1 << 24;
        const ImplicitLod = 1 << 25;
        const Clips = 1 << 26;
        const Unconverted = 1 << 27;
        const OnlyInMain = 1 << 28;
        const Counts = 1 << 29;
        const CountsOutputs = 1 << 30;
        const TakesFlat = 1 << 31;
        const NamesLane = 1 << 32;
    }
}

/// The names under which the method table holds `t[i]`, read and written.
pub const SUBSCRIPT: &str = "operator[]";
pub const SUBSCRIPT_STORE: &str = "operator[]=";

table_for_each_language!(pub fn functions -> Signature = "functions.txt");

pub fn methods() -> &'static Table<Signature> {
    static METHODS: LazyLock<Table<Signature>> =
        LazyLock::new(|| Table::new(data!("hlsl/methods.txt"), Language::Hlsl));
    &METHODS
}

/// The method of that name, if this kind of object has it.
pub fn method_of(kind: &ObjectKind, name: Name) -> Option<&'static Builtin> {
    methods()
        .get(name)
        .filter(|method| applies_to(method, kind))
}

pub fn applies_to(builtin: &Builtin, kind: &ObjectKind) -> bool {
    builtin.rows().iter().any(|row| row.admits(kind))
}

/// The builtins that take objects: HLSL's methods, or GLSL's functions.
pub fn operations(language: Language) -> &'static Table<Signature> {
    match language {
        Language::Hlsl => methods(),
        Language::Glsl => functions(language),
    }
}

pub fn operations_on(kind: &'static ObjectKind) -> impl Iterator<Item = &'static Builtin> {
    operations(kind.head.language)
        .iter()
        .filter(move |builtin| builtin.name != SUBSCRIPT_STORE && applies_to(builtin, kind))
}

/// One operation on textures of each family, which stands for its kin.
pub fn families(language: Language) -> impl Iterator<Item = &'static Builtin> {
    operations(language)
        .iter()
        .filter(|builtin| builtin.has(Tags::Family))
}
