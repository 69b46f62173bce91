//! The SPIR-V extensions that the compiler would declare.

use super::capabilities::Need;
use super::reach::Reach;
use crate::dialect::{Compiler, Dialect, Version};
use crate::flow::UseKind;
use crate::sema::{Argument, Attribute, BuiltinCall};
use crate::source::Name;
use crate::tables::builtins::Tags;
use crate::tables::extensions as glsl_extensions;
use crate::tables::spirv::{self, Kind};
use crate::unit::Unit;

/// The SPIR-V extensions that these capabilities need at the target's version, and those that the shader names.
pub fn extensions(unit: &Unit, reach: &Reach<'_>, capabilities: &[Need]) -> Vec<Need> {
    let dialect = unit.dialect();
    let mut all: Vec<Need> = Vec::new();
    let mut add = |need: Need| {
        if all.iter().all(|known| known.name != need.name) {
            all.push(need);
        }
    };
    for need in capabilities {
        if let Some(name) = extension_for(dialect, need.name) {
            add(Need {
                name,
                ..need.clone()
            });
        }
    }
    for function in reach.functions() {
        for attribute in &unit.model()[function].details().attributes {
            for name in extensions_named_by(attribute) {
                add(Need::named(name, attribute.span, &attribute.name));
            }
        }
    }
    for reached in &reach.uses {
        if let UseKind::Builtin(call) = &reached.used.kind
            && let Some(name) = extension_of_call(dialect, call)
        {
            add(Need::named(name, reached.used.span, &call.builtin.name));
        }
    }
    all
}

fn extensions_named_by(attribute: &Attribute) -> Vec<&'static str> {
    if spirv::kind_named_by(&attribute.name) != Some(Kind::Extension) {
        return Vec::new();
    }
    let texts = attribute
        .arguments
        .iter()
        .filter_map(|(_, argument)| match argument {
            Argument::Text(name) => Some(name.as_str()),
            _ => None,
        });
    texts.collect()
}

fn counterparts(glsl_extension: Name) -> impl Iterator<Item = &'static str> {
    let entry = glsl_extensions::table().get(glsl_extension);
    entry
        .map_or("", |entry| entry.counterpart)
        .split_whitespace()
}

/// Of several that would do, the one whose GLSL counterpart the shader enables.
fn extension_for(dialect: &Dialect, capability: &str) -> Option<&'static str> {
    let capability = spirv::find(Kind::Capability, capability)?;
    let is_always_declared = glsl_extensions::enabled(dialect).any(|enabled| {
        enabled.has(glsl_extensions::Tags::AlwaysDeclared)
            && capability
                .extensions
                .iter()
                .any(|name| name == enabled.counterpart)
    });
    let version = if is_always_declared {
        Version(1, 0)
    } else {
        dialect.target.spirv_version()
    };
    let usual = capability.needed_extension(version)?;
    let is_enabled = |name: &&str| {
        let mut enabled = dialect
            .extensions()
            .iter()
            .flat_map(|&extension| counterparts(extension));
        enabled.any(|other| other == *name)
    };
    let mut choices = std::iter::once(usual).chain(capability.extensions.iter());
    Some(choices.find(is_enabled).unwrap_or(usual))
}

/// Some instructions need an extension that no capability brings.
fn extension_of_call(dialect: &Dialect, call: &BuiltinCall) -> Option<&'static str> {
    let version = dialect.target.spirv_version();
    if call.builtin.has(Tags::NonSemantic) {
        let is_left_out = dialect.habits().compiler == Compiler::Dxc && version >= Version(1, 6);
        return (!is_left_out).then_some("SPV_KHR_non_semantic_info");
    }
    // Only opcodes count: glslang imports AMD's extended instruction sets without declaring their extensions.
    let enabled = call.signature.gate.enabled_extension(dialect)?;
    let instructions = call.lower(dialect, None).instructions;
    let opcodes = instructions
        .iter()
        .filter_map(|instruction| spirv::find(Kind::Opcode, &instruction.name));
    let mut needed = opcodes.filter_map(|opcode| opcode.needed_extension(version));
    needed.find(|name| counterparts(enabled).any(|other| other == *name))
}
