//! Textures, buffers, samplers and other opaque types: what each can do, and where it is bound.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::descriptors::Descriptor;
use super::numeric::{self, Scalar};
use super::table::{Columns, Head, NoTags, Row, table_for_each_language};
use crate::dialect::Language;
use crate::dialect::{Capabilities, Gate};
use crate::source::Name;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traits: u64 {
        const Texture = 1;
        const Combined = 1 << 1;
        const Storage = 1 << 2;
        const Sampler = 1 << 3;
        const Subpass = 1 << 4;
        const Structured = 1 << 5;
        const Bytes = 1 << 6;
        const Constants = 1 << 7;
        const Ordered = 1 << 8;

        const D1 = 1 << 10;
        const D2 = 1 << 11;
        const D3 = 1 << 12;
        const Cube = 1 << 13;
        const Rect = 1 << 14;
        const Buffer = 1 << 15;
        const External = 1 << 16;
        const Array = 1 << 17;
        const MS = 1 << 18;
        const Shadow = 1 << 19;

        const Load = 1 << 20;
        const LoadMS = 1 << 21;
        const LoadRW = 1 << 22;
        const Subscript = 1 << 23;
        const Mips = 1 << 24;
        const Sample = 1 << 25;
        const SampleCmp = 1 << 26;
        const Gather = 1 << 27;
        const GatherRaw = 1 << 28;
        const CalcLOD = 1 << 29;
        const GetDims = 1 << 30;
        const Feedback = 1 << 31;

        const Arithmetic = 1 << 32;
        const Local = 1 << 33;
        const Stream = 1 << 34;
        const Patch = 1 << 35;
        const Indexed = 1 << 36;
        const InputAttachment = 1 << 37;
        const DefaultPrecision = 1 << 38;
        const CooperativeMatrix = 1 << 39;
        const Address = 1 << 40;
    }
}

impl Traits {
    pub const DIMENSIONS: Traits = Traits::from_bits_truncate(0x7F << 10);

    pub fn named(word: &str) -> Option<Traits> {
        match word {
            "1D" => Some(Traits::D1),
            "2D" => Some(Traits::D2),
            "3D" => Some(Traits::D3),
            _ => Traits::from_name(word),
        }
    }
}

/// A size that follows from a texture's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Dimensions,
    Coordinate,
    Size,
    Offset,
    Texel,
    Height,
    Depth,
    Layers,
}

impl Extent {
    pub fn named(word: &str) -> Option<Extent> {
        Some(match word {
            "dim" => Extent::Dimensions,
            "coord" => Extent::Coordinate,
            "size" => Extent::Size,
            "offset" => Extent::Offset,
            "texel" => Extent::Texel,
            "height" => Extent::Height,
            "depth" => Extent::Depth,
            "layers" => Extent::Layers,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    None,
    /// An HLSL template argument that defaults to `float4`.
    Optional,
    Required,
    /// The scalar type of a GLSL texel.
    Fixed(Scalar),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RegisterClass {
    ConstantBuffer,
    ShaderResource,
    UnorderedAccess,
    Sampler,
}

impl RegisterClass {
    /// Each class with its letter, its short name and what it holds.
    pub const ALL: [(RegisterClass, char, &'static str, &'static str); 4] = [
        (
            RegisterClass::ConstantBuffer,
            'b',
            "CBV",
            "constant buffers",
        ),
        (
            RegisterClass::ShaderResource,
            't',
            "SRV",
            "read-only textures and buffers",
        ),
        (
            RegisterClass::UnorderedAccess,
            'u',
            "UAV",
            "writable textures and buffers",
        ),
        (RegisterClass::Sampler, 's', "Sampler", "samplers"),
    ];

    pub fn of(letter: char) -> Option<RegisterClass> {
        Self::ALL
            .iter()
            .find(|row| row.1 == letter.to_ascii_lowercase())
            .map(|row| row.0)
    }

    pub fn letter(self) -> char {
        Self::ALL[self as usize].1
    }

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].2
    }

    pub fn holds(self) -> &'static str {
        Self::ALL[self as usize].3
    }
}

#[derive(Debug)]
pub struct ObjectRow {
    pub traits: Traits,
    pub element: Element,
    pub gate: Gate,
    pub capabilities: Capabilities,
    pub register: Option<RegisterClass>,
    /// Wrong register letters that DXC lets pass.
    pub tolerated_letters: &'static str,
    pub register_type: &'static str,
    pub descriptor: Option<Descriptor>,
}

impl Row for ObjectRow {
    type Tags = NoTags;

    fn parse(mut columns: Columns, language: Language) -> ObjectRow {
        let known =
            |word: &str| Traits::named(word).unwrap_or_else(|| panic!("unknown trait `{word}`"));
        let traits = columns.take().split_whitespace().map(known).collect();
        let element = match columns.take() {
            "" => Element::None,
            "optional" => Element::Optional,
            "required" => Element::Required,
            name => Element::Fixed(
                numeric::named(language, Name::new(name))
                    .expect("a scalar type")
                    .numeric
                    .scalar,
            ),
        };
        let (gate, capabilities, letters) = (
            Gate::parse(columns.take()),
            Capabilities(columns.take()),
            columns.take(),
        );
        ObjectRow {
            traits,
            element,
            gate,
            capabilities,
            register: letters.chars().next().and_then(RegisterClass::of),
            tolerated_letters: letters.get(1..).unwrap_or(""),
            register_type: columns.take(),
            descriptor: match columns.take() {
                "" => None,
                name => Some(Descriptor::named(name).expect("a descriptor type")),
            },
        }
    }
}

/// One opaque type, or in HLSL one template.
pub struct ObjectKind {
    pub name: Name,
    pub head: &'static Head,
    row: &'static ObjectRow,
}

impl std::ops::Deref for ObjectKind {
    type Target = ObjectRow;

    fn deref(&self) -> &ObjectRow {
        self.row
    }
}

impl PartialEq for ObjectKind {
    fn eq(&self, other: &ObjectKind) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for ObjectKind {}

impl std::hash::Hash for ObjectKind {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl std::fmt::Debug for ObjectKind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.name.fmt(formatter)
    }
}

impl ObjectKind {
    /// Whether it has any of these traits.
    pub fn is(&self, traits: Traits) -> bool {
        self.traits.intersects(traits)
    }

    /// A texture, image or typed buffer.
    pub fn has_texels(&self) -> bool {
        self.is(Traits::DIMENSIONS)
    }

    /// Its template argument is the type of a texel.
    pub fn holds_texels(&self) -> bool {
        self.has_texels() && !self.is(Traits::Feedback)
    }

    /// Whether both are addressed alike, as `texture2DArray` and `sampler2DArray` are.
    pub fn has_form_of(&self, other: &ObjectKind) -> bool {
        let form = Traits::D1 | Traits::D2 | Traits::D3 | Traits::Cube | Traits::Array | Traits::MS;
        self.traits & form == other.traits & form
    }

    pub fn extent(&self, extent: Extent) -> u16 {
        let (cube, layers) = (self.is(Traits::Cube), u16::from(self.is(Traits::Array)));
        let dimensions = if self.is(Traits::D3 | Traits::Cube) {
            3
        } else {
            1 + u16::from(self.is(Traits::D2 | Traits::Rect | Traits::External))
        };
        match extent {
            Extent::Dimensions => dimensions,
            Extent::Offset if cube => 0,
            Extent::Offset => dimensions,
            Extent::Size if cube => 2 + layers,
            Extent::Texel if cube => 3,
            Extent::Coordinate | Extent::Size | Extent::Texel => dimensions + layers,
            Extent::Height => u16::from(dimensions > 1),
            Extent::Depth => u16::from(self.is(Traits::D3)),
            Extent::Layers => layers,
        }
    }
}

table_for_each_language!(pub(super) fn table -> ObjectRow = "objects.txt");

struct Kinds {
    all: Vec<ObjectKind>,
    by_name: FxHashMap<Name, usize>,
}

fn kinds(language: Language) -> &'static Kinds {
    static HLSL: LazyLock<Kinds> = LazyLock::new(|| expand(Language::Hlsl));
    static GLSL: LazyLock<Kinds> = LazyLock::new(|| expand(Language::Glsl));
    if language == Language::Hlsl {
        &HLSL
    } else {
        &GLSL
    }
}

fn expand(language: Language) -> Kinds {
    let mut all = Vec::new();
    for entry in table(language).iter() {
        for row in entry.rows() {
            let name = match row.element {
                Element::Fixed(scalar) => {
                    Name::new(&format!("{}{}", scalar.row().glsl_prefix, entry.name))
                }
                _ => entry.name,
            };
            all.push(ObjectKind {
                name,
                head: entry,
                row,
            });
        }
    }
    let by_name = all
        .iter()
        .enumerate()
        .map(|(index, kind)| (kind.name, index))
        .collect();
    Kinds { all, by_name }
}

pub fn all(language: Language) -> &'static [ObjectKind] {
    &kinds(language).all
}

pub fn named(language: Language, name: Name) -> Option<&'static ObjectKind> {
    let kinds = kinds(language);
    kinds.by_name.get(&name).map(|&index| &kinds.all[index])
}

/// Names that mean the same type as another.
pub fn canonical(kind: &'static ObjectKind) -> &'static ObjectKind {
    let other = match (kind.head.language, kind.name.as_str()) {
        (Language::Hlsl, "sampler") => "SamplerState",
        (Language::Glsl, "accelerationStructureNV") => "accelerationStructureEXT",
        _ => return kind,
    };
    named(kind.head.language, Name::new(other)).unwrap_or(kind)
}
