use crate::dialect::{LATEST_SPIRV, Version};
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::sema::Argument;
use crate::tables::spirv::{Kind, SpirvName};

pub static RULE: Rule = Rule {
    name: "spirv-capability",
    level: Level::Error,
    explanation: "A SPIR-V capability lacks the extension that enables it, or an instruction in \
        SPIR-V assembly lacks its capability. In inline SPIR-V it is a warning, since the \
        compiler may add the extension for another reason.",
    examples: &[
        "// dxc: -T cs_6_6 -E main -spirv
[[vk::ext_capability(5055)]]
[numthreads(1, 1, 1)]
void main() {}",
        r#"// dxc: -T cs_6_6 -E main -spirv
[[vk::ext_capability(5055)]]
[[vk::ext_extension("SPV_KHR_shader_clock")]]
[numthreads(1, 1, 1)]
void main() {}"#,
    ],
    hooks: &[Hook::Shader(check)],
};

/// What to say of a capability that needs an extension at this SPIR-V version, unless one of them is declared.
pub fn lacking_extension(
    capability: &SpirvName,
    version: Version,
    is_declared: impl Fn(&str) -> bool,
) -> Option<String> {
    let extension = capability.needed_extension(version)?;
    if capability.extensions.iter().any(is_declared) {
        return None;
    }
    let until = capability
        .version
        .map_or(String::new(), |since| format!(" before SPIR-V {since}"));
    Some(format!(
        "the capability `{}` needs the extension `{extension}`{until}",
        capability.name
    ))
}

fn check(shader: &Shader<'_>, report: &mut Report) {
    let target = shader.unit.target();
    let version = if target.stated.api.is_some() {
        target.spirv_version()
    } else {
        LATEST_SPIRV
    };
    let all = shader.spirv_mentions();
    let is_declared = |name: &str| {
        all.iter()
            .any(|mention| matches!(mention.argument, Argument::Text(text) if text == name))
    };
    for mention in all
        .iter()
        .filter(|mention| mention.kind == Kind::Capability)
    {
        if let Some(capability) = mention.resolve()
            && let Some(message) = lacking_extension(&capability, version, is_declared)
        {
            report.at(mention.span, message).only_warn();
        }
    }
}
