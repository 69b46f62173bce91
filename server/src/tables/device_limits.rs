//! What every device of an API has: the limits that a shader can pass, and the mandatory features.

use std::sync::LazyLock;

use super::descriptors::Descriptor;
use super::table::{Columns, data, rows_of};
use crate::dialect::{Stage, Version};

/// The first version that raised a limit.
const RAISED_IN: Version = Version(1, 4);

#[derive(Debug, PartialEq)]
pub enum Counted {
    SharedBytes,
    Threads,
    /// It has a value for each axis.
    GroupSize,
    PushedBytes,
    UniformBytes,
    Sets,
    Descriptors(Vec<Descriptor>),
    /// The limit counts `each` for a location.
    Varyings {
        stage: Stage,
        is_output: bool,
        each: u64,
    },
}

#[derive(Debug)]
pub struct DeviceLimit {
    pub name: &'static str,
    pub counted: Counted,
    vulkan: Vec<u64>,
    raised: Vec<u64>,
    /// Empty if it has no such limit.
    pub direct3d: Vec<u64>,
}

impl DeviceLimit {
    pub fn in_vulkan(&self, version: Version) -> &[u64] {
        if version >= RAISED_IN && !self.raised.is_empty() {
            &self.raised
        } else {
            &self.vulkan
        }
    }

    /// Panics at a malformed row: the file is compiled in, and tests read it.
    fn parse(mut columns: Columns) -> DeviceLimit {
        let name = columns.take();
        let counted = parse_counted(&Vec::from_iter(columns.take().split(' ')));
        let mut numbers = || {
            Vec::from_iter(
                columns
                    .take()
                    .split_whitespace()
                    .map(|digits| digits.parse::<u64>().expect("a number")),
            )
        };
        DeviceLimit {
            name,
            counted,
            vulkan: numbers(),
            raised: numbers(),
            direct3d: numbers(),
        }
    }
}

fn parse_counted(words: &[&str]) -> Counted {
    let descriptor = |name: &&str| {
        Descriptor::named(&format!("VK_DESCRIPTOR_TYPE_{name}")).expect("a descriptor type")
    };
    match *words {
        ["SharedBytes"] => Counted::SharedBytes,
        ["Threads"] => Counted::Threads,
        ["GroupSize"] => Counted::GroupSize,
        ["PushedBytes"] => Counted::PushedBytes,
        ["UniformBytes"] => Counted::UniformBytes,
        ["Sets"] => Counted::Sets,
        ["Descriptors", ref types @ ..] => {
            Counted::Descriptors(types.iter().map(descriptor).collect())
        }
        [unit, direction, stage] => Counted::Varyings {
            stage: Stage::named(stage).expect("a stage"),
            is_output: direction == "out",
            each: if unit == "Components" { 4 } else { 1 },
        },
        _ => panic!("unknown measure {words:?}"),
    }
}

pub fn all() -> &'static [DeviceLimit] {
    static ALL: LazyLock<Vec<DeviceLimit>> = LazyLock::new(|| {
        rows_of(data!("device_limits.txt"))
            .map(DeviceLimit::parse)
            .collect()
    });
    &ALL
}

pub fn named(name: &str) -> Option<&'static DeviceLimit> {
    all().iter().find(|limit| limit.name == name)
}

/// The features and the values of properties that each device of this version has.
pub fn mandatory_in(version: Version) -> impl Iterator<Item = &'static str> {
    let names = move |mut columns: Columns| {
        (Version::parse(columns.take())? <= version).then(|| columns.take().split(' '))
    };
    rows_of(data!("spirv/mandatory.txt"))
        .filter_map(names)
        .flatten()
}
