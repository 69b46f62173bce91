//! A parameter of a builtin: `[out uint status]`.

use super::{Pattern, ShapePattern, Size, TypePattern};
use crate::dialect::Language;
use crate::tables::objects::ObjectKind;

#[derive(Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub ty: TypePattern,
    pub passing: Passing,
    pub optional: bool,
    pub role: Role,
}

impl Parameter {
    pub(super) fn parse(text: &'static str, language: Language) -> Parameter {
        let in_brackets = text
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'));
        let Some((before_name, name)) = in_brackets.unwrap_or(text).rsplit_once(' ') else {
            panic!("no name in `{text}`");
        };
        let (modifier, ty) = before_name.split_once(' ').unwrap_or(("", before_name));
        let passing = Passing::parse(modifier);
        Parameter {
            name,
            ty: TypePattern::parse(ty, language),
            passing,
            optional: in_brackets.is_some(),
            role: Role::of(name, passing),
        }
    }

    pub fn is_offset(&self) -> bool {
        matches!(
            self.role,
            Role::Offset | Role::Offsets | Role::EarlierOffset
        )
    }

    /// It does not where it would have no components.
    pub(super) fn exists_for(&self, kind: &ObjectKind) -> bool {
        match self.ty.pattern {
            Pattern::Numeric(_, ShapePattern::Vector(Size::Extent { extent, plus })) => {
                kind.extent(extent) + plus > 0
            }
            _ => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    In,
    Out,
    InOut,
    Constant,
    /// A place in buffer or shared memory.
    Reference,
    /// A stage input.
    Input,
}

impl Passing {
    fn parse(modifier: &str) -> Passing {
        match modifier {
            "" => Passing::In,
            "out" => Passing::Out,
            "inout" => Passing::InOut,
            "const" => Passing::Constant,
            "ref" => Passing::Reference,
            "input" => Passing::Input,
            _ => panic!("unknown modifier `{modifier}`"),
        }
    }

    pub fn writes(self) -> bool {
        matches!(self, Passing::Out | Passing::InOut | Passing::Reference)
    }

    /// As a signature shows it.
    pub fn keyword(self) -> &'static str {
        match self {
            Passing::In | Passing::Input => "",
            Passing::Out => "out ",
            Passing::InOut | Passing::Reference => "inout ",
            Passing::Constant => "const ",
        }
    }
}

/// What a parameter means to an image instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Other,
    Coordinate,
    Compare,
    Residency,
    Bias,
    Lod,
    Gradient,
    Offset,
    Offsets,
    /// One of the first three of a gather's four offsets.
    EarlierOffset,
    Sample,
    MinLod,
}

impl Role {
    /// The format of the tables reserves these names: a row states a role by using one.
    fn of(name: &str, passing: Passing) -> Role {
        match name {
            "P" | "coord" | "location" => Role::Coordinate,
            "compare" => Role::Compare,
            "status" | "texel" if passing == Passing::Out => Role::Residency,
            "bias" => Role::Bias,
            "lod" => Role::Lod,
            "dPdx" | "ddx" => Role::Gradient,
            "offset" => Role::Offset,
            "offsets" | "offset4" => Role::Offsets,
            "offset1" | "offset2" | "offset3" => Role::EarlierOffset,
            "sample" | "sampleIndex" => Role::Sample,
            "lodClamp" | "clamp" => Role::MinLod,
            _ => Role::Other,
        }
    }
}
