//! SPIR-V's names and numbers, and what Vulkan asks for each.

mod kind;
mod row;
mod sentences;

use std::sync::LazyLock;

pub use kind::{Kind, NAMING_ATTRIBUTES, NAMING_OPERANDS, kind_named_by};
pub use row::SpirvName;

use super::table::data;

/// Sorted by name, so that a look-up parses only what it finds.
static LINES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let lines = data!("spirv/names.txt").lines();
    lines.filter(|line| !line.starts_with('#')).collect()
});

fn name_on(line: &str) -> &str {
    line.split('\t').next().unwrap_or(line)
}

pub fn all() -> &'static [SpirvName] {
    static ALL: LazyLock<Vec<SpirvName>> =
        LazyLock::new(|| LINES.iter().copied().map(SpirvName::parse).collect());
    &ALL
}

pub fn of_kind(kind: Kind) -> impl Iterator<Item = &'static SpirvName> {
    all().iter().filter(move |name| name.kind == kind)
}

/// Everything with this name: `Geometry` is a capability, and more.
pub fn named(name: &str) -> impl Iterator<Item = SpirvName> {
    let first = LINES.partition_point(|line| name_on(line) < name);
    LINES[first..]
        .iter()
        .copied()
        .take_while(move |line| name_on(line) == name)
        .map(SpirvName::parse)
}

pub fn find(kind: Kind, name: &str) -> Option<SpirvName> {
    named(name).find(|found| found.kind == kind)
}

/// Today's name for the number, or else a retired one.
pub fn numbered(kind: Kind, number: u32) -> Option<SpirvName> {
    of_kind(kind)
        .filter(|name| name.number == Some(number))
        .min_by_key(|name| name.successor.is_some())
        .copied()
}

/// The capabilities and all that they imply, by today's names.
pub fn with_implied<'a>(capabilities: impl IntoIterator<Item = &'a str>) -> Vec<&'static str> {
    let mut found: Vec<&'static str> = Vec::new();
    let mut waiting: Vec<&str> = capabilities.into_iter().collect();
    while let Some(name) = waiting.pop() {
        let Some(capability) = find(Kind::Capability, name) else {
            continue;
        };
        if found.contains(&capability.name) {
            continue;
        }
        found.push(capability.name);
        let others = capability
            .capabilities
            .iter()
            .chain(capability.aliases.iter());
        for other in others.chain(capability.successor) {
            waiting.push(other);
        }
    }
    found
}
