use super::{Context, Diagnostic};
use crate::dialect::{LATEST_SPIRV, Version};
use crate::sema::Argument;
use crate::source::Span;
use crate::tables::spirv::{Kind, SpirvName};

rule!(
    "spirv-capability",
    Error,
    "A SPIR-V capability lacks the extension that enables it, or an instruction in SPIR-V assembly lacks \
     its capability. In inline SPIR-V it is a warning, since the compiler may add the extension for \
     another reason.",
    "// dxc: -T cs_6_6 -E main -spirv
[[vk::ext_capability(5055)]]
[numthreads(1, 1, 1)]
void main() {}",
    r#"// dxc: -T cs_6_6 -E main -spirv
[[vk::ext_capability(5055)]]
[[vk::ext_extension("SPV_KHR_shader_clock")]]
[numthreads(1, 1, 1)]
void main() {}"#
);

/// Reports a capability that needs an extension at this SPIR-V version, unless one of them is declared.
pub fn lacking_extension(
    span: Span,
    capability: &SpirvName,
    version: Version,
    is_declared: impl Fn(&str) -> bool,
) -> Option<Diagnostic> {
    let extension = capability
        .needed_extension(version)
        .filter(|_| !capability.extensions.iter().any(is_declared))?;
    let or_newer = capability
        .version
        .map_or(String::new(), |since| format!(" before SPIR-V {since}"));
    Some(RULE.at(
        span,
        format!(
            "the capability `{}` needs the extension `{extension}`{or_newer}",
            capability.name
        ),
    ))
}

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    let (target, all) = (context.unit.target(), context.mentions());
    let version = if target.stated.api.is_some() {
        target.spirv_version()
    } else {
        LATEST_SPIRV
    };
    let is_declared = |name: &str| {
        all.iter()
            .any(|mention| matches!(mention.argument, Argument::Text(text) if text == name))
    };
    for mention in all
        .iter()
        .filter(|mention| mention.kind == Kind::Capability)
    {
        out.extend(
            mention
                .resolve()
                .and_then(|capability| {
                    lacking_extension(mention.span, &capability, version, is_declared)
                })
                .map(|found| found.error_if(false)),
        );
    }
}
