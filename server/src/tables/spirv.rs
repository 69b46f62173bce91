//! SPIR-V's names and numbers, and what Vulkan asks for each.

use std::sync::LazyLock;

use crate::dialect::Version;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Capability,
    Extension,
    Opcode,
    ExtendedInstruction,
    BuiltIn,
    StorageClass,
    Decoration,
    ExecutionMode,
}

/// Each kind with its word in the table, and in a sentence.
const KINDS: [(Kind, &str, &str); 8] = [
    (Kind::Capability, "capability", "capability"),
    (Kind::Extension, "extension", "extension"),
    (Kind::Opcode, "opcode", "instruction"),
    (
        Kind::ExtendedInstruction,
        "glsl450",
        "GLSL.std.450 instruction",
    ),
    (Kind::BuiltIn, "builtin", "BuiltIn"),
    (Kind::StorageClass, "storage-class", "storage class"),
    (Kind::Decoration, "decoration", "decoration"),
    (Kind::ExecutionMode, "execution-mode", "execution mode"),
];

impl Kind {
    pub fn noun(self) -> &'static str {
        KINDS[self as usize].2
    }
}

/// The attributes and GLSL keys whose first argument names something of SPIR-V's.
pub const NAMING_ATTRIBUTES: &[(&str, Kind)] = &[
    ("vk::ext_capability", Kind::Capability),
    ("vk::ext_extension", Kind::Extension),
    ("vk::ext_instruction", Kind::Opcode),
    ("vk::ext_decorate", Kind::Decoration),
    ("vk::ext_decorate_id", Kind::Decoration),
    ("vk::ext_decorate_string", Kind::Decoration),
    ("vk::ext_storage_class", Kind::StorageClass),
    ("vk::ext_builtin_input", Kind::BuiltIn),
    ("vk::ext_builtin_output", Kind::BuiltIn),
    ("vk::builtin", Kind::BuiltIn),
    ("vk::spvexecutionmode", Kind::ExecutionMode),
    ("capabilities", Kind::Capability),
    ("extensions", Kind::Extension),
    ("id", Kind::Opcode),
    ("spirv_decorate", Kind::Decoration),
    ("spirv_decorate_id", Kind::Decoration),
    ("spirv_decorate_string", Kind::Decoration),
    ("spirv_storage_class", Kind::StorageClass),
    ("spirv_execution_mode", Kind::ExecutionMode),
    ("spirv_execution_mode_id", Kind::ExecutionMode),
];

pub fn kind_named_by(attribute: &str) -> Option<Kind> {
    let row = NAMING_ATTRIBUTES.iter().find(|row| row.0 == attribute)?;
    Some(row.1)
}

/// Names separated by spaces.
#[derive(Clone, Copy, Debug)]
pub struct Names(&'static str);

impl Names {
    pub fn iter(self) -> std::str::SplitWhitespace<'static> {
        self.0.split_whitespace()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SpirvName {
    pub name: &'static str,
    pub kind: Kind,
    pub number: Option<u32>,
    pub aliases: Names,
    /// Those that a capability implies; for anything else, those that enable it.
    pub capabilities: Names,
    /// Any one of them enables it.
    pub extensions: Names,
    /// The first SPIR-V version that has it without an extension.
    pub version: Option<Version>,
    /// The Vulkan versions, features or extensions that turn it on, any one of which will do.
    vulkan: &'static str,
    /// Today's name for an alias or a retired name.
    pub successor: Option<&'static str>,
}

impl SpirvName {
    fn parse(line: &'static str) -> SpirvName {
        let mut columns = line
            .split('\t')
            .map(|column| if column == "-" { "" } else { column });
        let mut take = || columns.next().unwrap_or("");
        let (name, kind) = (take(), take());
        SpirvName {
            name,
            kind: KINDS
                .iter()
                .find(|row| row.1 == kind)
                .expect("a kind of SPIR-V name")
                .0,
            number: take().parse().ok(),
            aliases: Names(take()),
            capabilities: Names(take()),
            extensions: Names(take()),
            version: Version::parse(take()),
            vulkan: take(),
            successor: Some(take()).filter(|name| !name.is_empty()),
        }
    }

    pub fn vulkan(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.vulkan.split(", ").filter(|way| !way.is_empty())
    }

    /// The extension that a module of this SPIR-V version must declare for it.
    pub fn needed_extension(&self, spirv: Version) -> Option<&'static str> {
        let is_core = self.version.is_some_and(|since| spirv >= since);
        let preferred = |name: &&str| (!name.contains("_KHR_"), !name.contains("_EXT_"));
        self.extensions
            .iter()
            .min_by_key(preferred)
            .filter(|_| !is_core)
    }
}

/// Sorted by name.
fn lines() -> &'static [&'static str] {
    static LINES: LazyLock<Vec<&str>> = LazyLock::new(|| {
        include_str!("../../data/spirv/names.txt")
            .lines()
            .filter(|line| !line.starts_with('#'))
            .collect()
    });
    &LINES
}

pub fn all() -> &'static [SpirvName] {
    static ALL: LazyLock<Vec<SpirvName>> =
        LazyLock::new(|| lines().iter().map(|line| SpirvName::parse(line)).collect());
    &ALL
}

pub fn of_kind(kind: Kind) -> impl Iterator<Item = &'static SpirvName> {
    all().iter().filter(move |name| name.kind == kind)
}

/// Everything with this name: `Geometry` is a capability, and more.
pub fn named(name: &str) -> impl Iterator<Item = SpirvName> {
    let name_of = |line: &'static str| line.split('\t').next().unwrap_or("");
    let first = lines().partition_point(|line| name_of(line) < name);
    lines()[first..]
        .iter()
        .take_while(move |line| name_of(line) == name)
        .map(|line| SpirvName::parse(line))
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
        if !found.contains(&capability.name) {
            found.push(capability.name);
            for next in capability
                .capabilities
                .iter()
                .chain(capability.aliases.iter())
                .chain(capability.successor)
            {
                waiting.push(next);
            }
        }
    }
    found
}
