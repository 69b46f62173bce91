//! A row of `objects.txt`.

use super::{RegisterClass, Traits};
use crate::dialect::{Capabilities, Gate, Language};
use crate::source::Name;
use crate::tables::descriptors::Descriptor;
use crate::tables::numeric::{self, Scalar};
use crate::tables::table::{Columns, NoTags, Row};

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
    /// The type that it is another name for.
    pub(super) same_as: Option<Name>,
}

impl Row for ObjectRow {
    type Tags = NoTags;

    fn parse(mut columns: Columns, language: Language) -> ObjectRow {
        let traits = Traits::parse(columns.take());
        let element = Element::parse(columns.take(), language);
        let gate = Gate::parse(columns.take());
        let capabilities = Capabilities(columns.take());
        let mut letters = columns.take().chars();
        ObjectRow {
            traits,
            element,
            gate,
            capabilities,
            register: letters.next().and_then(RegisterClass::of),
            tolerated_letters: letters.as_str(),
            register_type: columns.take(),
            descriptor: columns.take_optional().map(parse_descriptor),
            same_as: columns.take_optional().map(Name::new),
        }
    }
}

fn parse_descriptor(name: &str) -> Descriptor {
    Descriptor::named(name).unwrap_or_else(|| panic!("unknown descriptor type `{name}`"))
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

impl Element {
    fn parse(column: &str, language: Language) -> Element {
        match column {
            "" => Element::None,
            "optional" => Element::Optional,
            "required" => Element::Required,
            _ => Element::Fixed(numeric::scalar_named(language, column).expect("a scalar type")),
        }
    }
}
