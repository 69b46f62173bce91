//! The arguments of attributes that name something of SPIR-V's.

use crate::sema::{Argument, Attribute, Details};
use crate::source::Span;
use crate::syntax::AttributeStyle;
use crate::tables::spirv::{self, Kind, SpirvName};
use crate::unit::Unit;

#[derive(Clone, Copy)]
pub struct Mention {
    pub span: Span,
    pub kind: Kind,
    pub argument: Argument,
}

impl Mention {
    pub fn resolve(&self) -> Option<SpirvName> {
        match self.argument {
            Argument::Int(number) => spirv::numbered(self.kind, number.try_into().ok()?),
            Argument::Text(name) => spirv::find(self.kind, &name),
            Argument::Other => None,
        }
    }
}

pub fn mentions(unit: &Unit) -> Vec<Mention> {
    let model = unit.model();
    let of_functions = model.functions.iter().map(|function| function.details());
    let of_variables = model.marked_variables().map(|variable| variable.details());
    let of_stage = model.stage_layouts.iter().map(|layout| &*layout.details);
    let mut found = Vec::new();
    for details in of_functions.chain(of_variables).chain(of_stage) {
        for attribute in &details.attributes {
            let Some(kind) = kind_named_by(attribute, details) else {
                continue;
            };
            // An HLSL attribute names one thing, and GLSL's keys take lists.
            let count = if attribute.style == AttributeStyle::Spirv {
                usize::MAX
            } else {
                1
            };
            for &(span, argument) in attribute.arguments.iter().take(count) {
                found.push(Mention {
                    span,
                    kind,
                    argument,
                });
            }
        }
    }
    found
}

fn kind_named_by(attribute: &Attribute, details: &Details) -> Option<Kind> {
    if attribute.style == AttributeStyle::Layout {
        return None;
    }
    let kind = spirv::kind_named_by(&attribute.name)?;
    if kind != Kind::Opcode {
        return Some(kind);
    }
    let set = attribute
        .text(1)
        .or_else(|| details.attribute("set")?.text(0));
    match set.as_deref() {
        None | Some("") => Some(Kind::Opcode),
        Some("GLSL.std.450") => Some(Kind::ExtendedInstruction),
        Some(_) => None,
    }
}
