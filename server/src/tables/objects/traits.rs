//! What an opaque type is and can do, and the sizes that follow from that.

bitflags::bitflags! {
    /// By the words of the table. `docs/tables.md` explains each.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traits: u64 {
        // Its class.
        const Texture = 1;
        const Combined = 1 << 1;
        const Storage = 1 << 2;
        const Sampler = 1 << 3;
        const Subpass = 1 << 4;
        const Structured = 1 << 5;
        const Bytes = 1 << 6;
        const Constants = 1 << 7;
        const Ordered = 1 << 8;

        // Its shape.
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

        // The families of methods that it has, in HLSL.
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

        // What sets a few types apart.
        const Arithmetic = 1 << 32;
        const Local = 1 << 33;
        const Stream = 1 << 34;
        const Patch = 1 << 35;
        const Indexed = 1 << 36;
        const InputAttachment = 1 << 37;
        const DefaultPrecision = 1 << 38;
        const CooperativeMatrix = 1 << 39;
        const Address = 1 << 40;
        const Parameterized = 1 << 41;
        const CooperativeVector = 1 << 42;
        const Counted = 1 << 43;
        const Grid = 1 << 44;
    }
}

impl Traits {
    pub const DIMENSIONS: Traits = Traits::D1
        .union(Traits::D2)
        .union(Traits::D3)
        .union(Traits::Cube)
        .union(Traits::Rect)
        .union(Traits::Buffer)
        .union(Traits::External);

    pub fn named(word: &str) -> Option<Traits> {
        match word {
            "1D" => Some(Traits::D1),
            "2D" => Some(Traits::D2),
            "3D" => Some(Traits::D3),
            _ => Traits::from_name(word),
        }
    }

    pub(super) fn parse(column: &str) -> Traits {
        let known =
            |word: &str| Traits::named(word).unwrap_or_else(|| panic!("unknown trait `{word}`"));
        column.split_whitespace().map(known).collect()
    }

    /// A cube is addressed by a direction, and so has three.
    fn dimensions(self) -> u16 {
        if self.intersects(Traits::D3 | Traits::Cube) {
            3
        } else if self.intersects(Traits::D2 | Traits::Rect | Traits::External) {
            2
        } else {
            1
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

    /// The number of components, which is 0 where an object with these traits has no such extent.
    pub(super) fn of(self, traits: Traits) -> u16 {
        let is_cube = traits.contains(Traits::Cube);
        let layers = u16::from(traits.contains(Traits::Array));
        let dimensions = traits.dimensions();
        match self {
            Extent::Offset if is_cube => 0,
            Extent::Size if is_cube => 2 + layers,
            Extent::Texel if is_cube => 3,
            Extent::Dimensions | Extent::Offset => dimensions,
            Extent::Coordinate | Extent::Size | Extent::Texel => dimensions + layers,
            Extent::Height => u16::from(dimensions > 1),
            Extent::Depth => u16::from(traits.contains(Traits::D3)),
            Extent::Layers => layers,
        }
    }
}
