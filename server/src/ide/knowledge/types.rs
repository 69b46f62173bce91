//! Builtin types: numbers, and objects with what they can do.

use super::links::page;
use super::phrases::{counterpart, in_order_of, labelled, latest_capabilities, needs};
use crate::dialect::{Capabilities, Dialect, Feature, Language};
use crate::ide::doc::Doc;
use crate::tables::builtins;
use crate::tables::numeric::{Class, Numeric, Scalar, Shape};
use crate::tables::objects::ObjectKind;

const MOST_METHODS: usize = 12;

/// The names of operations.
#[derive(Default)]
pub struct Abilities {
    pub can: Vec<&'static str>,
    pub cannot: Vec<&'static str>,
}

/// A texture is held against every family of operations. Another object only lists its methods.
pub fn abilities(kind: &'static ObjectKind) -> Abilities {
    let language = kind.head.language;
    let mut abilities = Abilities::default();
    if kind.has_texels() {
        for operation in builtins::families(language) {
            let name = operation.name.as_str();
            if builtins::applies_to(operation, kind) {
                abilities.can.push(name);
            } else {
                abilities.cannot.push(name);
            }
        }
    } else if Dialect::unstated(language).allows(Feature::Methods) {
        let methods = builtins::operations_on(kind).take(MOST_METHODS);
        abilities.can = methods.map(|method| method.name.as_str()).collect();
    }
    abilities
}

/// What a type can and cannot do, and where it is bound.
pub fn object(kind: &'static ObjectKind, dialect: &Dialect) -> Doc {
    let abilities = abilities(kind);
    let of_language = Doc::default().facts([
        kind.register
            .map(|class| format!("Register `{}` ({})", class.letter(), class.name())),
        (!kind.register_type.is_empty()).then(|| format!("`{}`", kind.register_type)),
        needs(&kind.gate, kind.head.language),
        counterpart(kind.head),
    ]);
    let of_spirv = Doc::default().facts([
        kind.descriptor
            .map(|descriptor| format!("Vulkan: `{}`", descriptor.row().name)),
        latest_capabilities(kind.capabilities),
    ]);
    Doc::default()
        .text(kind.head.summary)
        .facts([labelled("Can:", with_commas(&abilities.can))])
        .facts([labelled("Cannot:", with_commas(&abilities.cannot))])
        .then(in_order_of(dialect, of_language, of_spirv))
        .links(page(kind.head, &kind.gate))
}

fn with_commas(names: &[&str]) -> String {
    let names: Vec<String> = names.iter().map(|name| format!("`{name}`")).collect();
    names.join(", ")
}

pub fn numeric(numeric: Numeric, language: Language) -> Doc {
    let element = scalar_in_words(numeric.scalar);
    let sentence = match numeric.shape {
        Shape::Scalar => format!("One {element}."),
        Shape::Vector(size) => format!("A vector of {size} components, each one {element}."),
        Shape::Matrix { rows, columns } => {
            format!("A matrix of {rows} rows and {columns} columns, each element one {element}.")
        }
    };
    let row = numeric.scalar.row();
    let other = language.other();
    let is_in_both = !row.glsl.is_empty() && !row.hlsl.is_empty();
    Doc::default().text(sentence).facts([
        latest_capabilities(Capabilities(row.capability)),
        is_in_both.then(|| format!("{other}: `{}`", numeric.spell(other))),
    ])
}

fn scalar_in_words(scalar: Scalar) -> String {
    let bits = scalar.bits();
    let has_loose_width = scalar.native_16_bit() != scalar;
    match scalar.class() {
        Class::Bool => "boolean".into(),
        _ if scalar.unpacked() != scalar => format!("{bits}-bit integer that packs four bytes"),
        Class::Float if has_loose_width => "float that may have only 16 bits".into(),
        _ if has_loose_width => "integer that may have only 16 bits".into(),
        Class::Float => format!("{bits}-bit float"),
        Class::Signed => format!("{bits}-bit signed integer"),
        Class::Unsigned => format!("{bits}-bit unsigned integer"),
    }
}
