//! A line of `spirv/names.txt`.

use super::Kind;
use crate::dialect::Version;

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
    pub(super) fn parse(line: &'static str) -> SpirvName {
        let mut columns = line.split('\t');
        let mut take = || columns.next().filter(|&column| column != "-");
        SpirvName {
            name: take().expect("a name"),
            kind: Kind::parse(take().expect("a kind")),
            number: take().and_then(|digits| digits.parse().ok()),
            aliases: Names(take().unwrap_or("")),
            capabilities: Names(take().unwrap_or("")),
            extensions: Names(take().unwrap_or("")),
            version: take().and_then(Version::parse),
            vulkan: take().unwrap_or(""),
            successor: take(),
        }
    }

    pub fn vulkan(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.vulkan.split(", ").filter(|way| !way.is_empty())
    }

    /// The extension that a module of this SPIR-V version must declare for it.
    pub fn needed_extension(&self, spirv: Version) -> Option<&'static str> {
        if self.version.is_some_and(|since| spirv >= since) {
            return None;
        }
        self.extensions.iter().min_by_key(|name| Author::of(name))
    }
}

/// Whose extension it is, the most widely supported first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Author {
    Khronos,
    SeveralVendors,
    OneVendor,
}

impl Author {
    /// Khronos's naming rules put it second: `SPV_KHR_ray_query`.
    fn of(extension: &str) -> Author {
        match extension.split('_').nth(1) {
            Some("KHR") => Author::Khronos,
            Some("EXT") => Author::SeveralVendors,
            _ => Author::OneVendor,
        }
    }
}

/// Names separated by spaces.
#[derive(Clone, Copy, Debug)]
pub struct Names(&'static str);

impl Names {
    pub fn iter(self) -> std::str::SplitWhitespace<'static> {
        self.0.split_whitespace()
    }
}
