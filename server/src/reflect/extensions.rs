//! The SPIR-V extensions that the compiler would declare.

use super::capabilities::Need;
use super::reach::Reach;
use crate::dialect::Version;
use crate::sema::UseKind;
use crate::source::Name;
use crate::tables::extensions as glsl_extensions;
use crate::tables::signature::Signature;
use crate::tables::spirv::{self, Kind, SpirvName};
use crate::unit::Unit;

/// The SPIR-V extensions that these capabilities need at the target's version, and those that the shader names.
pub fn extensions(unit: &Unit, reach: &Reach<'_>, capabilities: &[Need]) -> Vec<Need> {
    let model = unit.model();
    let needed = capabilities.iter().filter_map(|need| {
        Some(Need {
            name: extension_for(unit, spirv::find(Kind::Capability, need.name)?)?,
            ..need.clone()
        })
    });
    let functions = reach.functions();
    let attributes = functions
        .iter()
        .flat_map(|&id| &model[id].details().attributes)
        .filter(|attribute| {
            attribute.name == "vk::ext_extension" || attribute.name == "extensions"
        });
    let named = attributes.flat_map(|attribute| {
        let texts = (0..attribute.arguments.len()).filter_map(|position| attribute.text(position));
        texts.map(|name| Need {
            name: name.as_str(),
            span: attribute.span,
            cause: format!("`{}`", attribute.name),
        })
    });
    let called = reach.uses.iter().filter_map(|reached| {
        let UseKind::Builtin(call) = &reached.used.kind else {
            return None;
        };
        let name = extension_of_call(unit, call.signature)?;
        Some(Need {
            name,
            span: reached.used.span,
            cause: format!("`{}`", call.builtin.name),
        })
    });
    let mut all: Vec<Need> = Vec::new();
    for need in needed.chain(named).chain(called) {
        if all.iter().all(|known| known.name != need.name) {
            all.push(need);
        }
    }
    all
}

fn counterparts(glsl_extension: Name) -> impl Iterator<Item = &'static str> {
    glsl_extensions::table()
        .get(glsl_extension)
        .into_iter()
        .flat_map(|entry| entry.counterpart.split_whitespace())
}

/// Of several that would do, the one whose GLSL counterpart the shader enables.
fn extension_for(unit: &Unit, capability: SpirvName) -> Option<&'static str> {
    let dialect = unit.dialect();
    // glslang declares this one's extension even where it is core, if the shader enables it.
    let is_always_declared = dialect.is_glsl()
        && capability.name == "DemoteToHelperInvocation"
        && dialect.enables("GL_EXT_demote_to_helper_invocation");
    let usual = capability.needed_extension(if is_always_declared {
        Version(1, 0)
    } else {
        unit.target().spirv_version()
    })?;
    let is_enabled = |name: &&str| {
        dialect
            .extensions()
            .iter()
            .any(|&enabled| counterparts(enabled).any(|other| other == *name))
    };
    Some(
        std::iter::once(usual)
            .chain(capability.extensions.iter())
            .find(is_enabled)
            .unwrap_or(usual),
    )
}

/// Some instructions need an extension that no capability brings.
fn extension_of_call(unit: &Unit, signature: &Signature) -> Option<&'static str> {
    let dialect = unit.dialect();
    if signature.lowering.contains("DebugPrintf") {
        let is_needed = dialect.is_glsl() || unit.target().spirv_version() < Version(1, 6);
        return is_needed.then_some("SPV_KHR_non_semantic_info");
    }
    // glslang imports AMD's extended instruction sets without declaring their extensions.
    let is_amd_opcode =
        signature.lowering.contains("AMD") && !signature.lowering.starts_with("OpExtInst");
    let enabled = signature
        .gate
        .enabled_extension(dialect)
        .filter(|_| is_amd_opcode)?;
    counterparts(enabled).next()
}
