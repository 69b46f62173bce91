//! SPIR-V's names, instructions and storage classes.

use super::phrases::{labelled, ticked};
use super::users::needed_by;
use crate::dialect::Language;
use crate::ide::doc::{Doc, Link};
use crate::rules::listed;
use crate::tables::lowering::Instruction;
use crate::tables::modes::ModeRow;
use crate::tables::spirv::{self, Kind, SpirvName};

const SPECIFICATION: &str = "https://registry.khronos.org/SPIR-V/specs/unified1/SPIRV.html";
const EXTENDED_SPECIFICATION: &str =
    "https://registry.khronos.org/SPIR-V/specs/unified1/GLSL.std.450.html";

const EXTENSIONS: &str = "https://github.khronos.org/SPIRV-Registry/extensions";

pub fn spirv_name(known: &SpirvName) -> Doc {
    let mut title = format!("`{}`: SPIR-V {}", known.name, known.kind.noun());
    if let Some(number) = known.number {
        title += &format!(", number {number}");
    }
    let link = page(known.kind, known.name).map(|page| Link::new("SPIR-V specification", page));
    Doc::default()
        .text(title + ".")
        .text(known.sentence().unwrap_or_default())
        .then(users(known))
        .facts([other_names(known)])
        .facts([related_capabilities(known), enabled_capabilities(known)])
        .facts([
            known
                .version
                .map(|version| format!("Core since SPIR-V {version}")),
            labelled("Extension", ticked(known.extensions.iter(), "or")),
        ])
        .facts([labelled("Vulkan:", listed(known.vulkan(), "or"))])
        .links(link)
}

fn other_names(known: &SpirvName) -> Option<String> {
    match known.successor {
        Some(name) => Some(format!("Today it is `{name}`")),
        None => labelled("Also called", ticked(known.aliases.iter(), "and")),
    }
}

fn related_capabilities(known: &SpirvName) -> Option<String> {
    let names = known.capabilities.iter();
    match known.kind {
        Kind::Capability => labelled("Implies", ticked(names, "and")),
        _ => labelled("Needs capability", ticked(names, "or")),
    }
}

/// The capability under all its names, or those that the extension enables.
fn capabilities_of(known: &SpirvName) -> Vec<&'static str> {
    match known.kind {
        Kind::Capability => [known.name]
            .into_iter()
            .chain(known.aliases.iter())
            .chain(known.successor)
            .collect(),
        Kind::Extension => {
            let current = spirv::of_kind(Kind::Capability)
                .filter(|capability| capability.successor.is_none());
            let enabled = current
                .filter(|capability| capability.extensions.iter().any(|name| name == known.name));
            enabled.map(|capability| capability.name).collect()
        }
        _ => Vec::new(),
    }
}

fn enabled_capabilities(known: &SpirvName) -> Option<String> {
    if known.kind != Kind::Extension {
        return None;
    }
    labelled("Enables", ticked(capabilities_of(known), "and"))
}

fn users(known: &SpirvName) -> Doc {
    let capabilities = capabilities_of(known);
    let mut doc = Doc::default();
    for language in Language::BOTH
        .into_iter()
        .filter(|_| !capabilities.is_empty())
    {
        doc = doc.facts([needed_by(&capabilities, language).map(|list| list + ".")]);
    }
    doc
}

/// Only instructions and extensions have an address of their own.
fn page(kind: Kind, name: &str) -> Option<String> {
    match kind {
        Kind::Opcode => Some(format!("{SPECIFICATION}#{name}")),
        Kind::ExtendedInstruction => Some(EXTENDED_SPECIFICATION.into()),
        Kind::Extension => {
            // An experimental vendor's folder lacks the `X`.
            let author = name
                .split('_')
                .nth(1)?
                .replace("NVX", "NV")
                .replace("AMDX", "AMD");
            Some(format!("{EXTENSIONS}/{author}/{name}.html"))
        }
        _ => None,
    }
}

fn kind_of(instruction: &Instruction) -> Kind {
    if instruction.extended {
        Kind::ExtendedInstruction
    } else {
        Kind::Opcode
    }
}

fn number_of(kind: Kind, name: &str) -> Option<u32> {
    spirv::find(kind, name)?.number
}

/// With its number and its operands.
pub fn instruction(instruction: &Instruction) -> String {
    let name = &instruction.name;
    let (mut text, numbering) = if instruction.extended {
        (format!("`OpExtInst {name}`"), "GLSL.std.450")
    } else {
        (format!("`{name}`"), "opcode")
    };
    if let Some(number) = number_of(kind_of(instruction), name) {
        text += &format!(" ({numbering} {number})");
    }
    if !instruction.operands.is_empty() {
        text += &format!(" with `{}`", instruction.operands);
    }
    text
}

pub fn instruction_link(instruction: &Instruction) -> Option<Link> {
    let page = page(kind_of(instruction), &instruction.name)?;
    Some(Link::new(&instruction.name, page))
}

/// `name` is a table's column, which may be empty.
pub fn built_in(name: &str) -> Option<String> {
    if name.is_empty() {
        return None;
    }
    let mut text = format!("SPIR-V: `BuiltIn {name}`");
    if let Some(number) = number_of(Kind::BuiltIn, name) {
        text += &format!(" ({number})");
    }
    Some(text)
}

pub fn mode(row: &ModeRow) -> Doc {
    let access = if row.writable {
        "may be writable"
    } else {
        "read-only"
    };
    Doc::default()
        .text(format!("`{}`: variable mode. {}", row.name, row.summary))
        .facts([
            Some(format!("Storage class `{}`", row.storage_class)),
            Some(format!("`{}`", row.nir)),
            labelled("formerly", ticked(row.former_nir, "and")),
            Some(access.into()),
        ])
}
