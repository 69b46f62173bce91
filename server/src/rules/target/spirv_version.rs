use crate::dialect::{Api, Compiler, Stage, Version};
use crate::flow::UseKind;
use crate::reflect::Reach;
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::source::Span;
use crate::tables::extensions;
use crate::tables::spirv::{self, Kind};

pub static RULE: Rule = Rule {
    name: "spirv-version",
    level: Level::Error,
    explanation: "The shader needs a newer SPIR-V than the flags ask for. The compilers write SPIR-V 1.0 unless \
        they are told otherwise, and subgroups need 1.3, ray tracing and mesh shaders 1.4.",
    examples: &[
        "// dxc: -T ps_6_6 -E main -spirv
float4 main(float4 color : COLOR) : SV_Target { return WaveActiveSum(color); }",
        "// dxc: -T ps_6_6 -E main -spirv -fspv-target-env=vulkan1.1
float4 main(float4 color : COLOR) : SV_Target { return WaveActiveSum(color); }",
    ],
    hooks: &[Hook::Shader(check_extensions), Hook::EntryPoint(check_uses)],
};

const RAY_TRACING: Version = Version(1, 4);
const VULKAN_VERSIONS: [Version; 3] = [Version(1, 1), Version(1, 2), Version(1, 3)];

/// `None` unless the user's own flags say that SPIR-V is written.
fn stated_version(shader: &Shader<'_>) -> Option<Version> {
    let stated = shader.stated();
    (stated.compiler.is_some() && stated.api == Some(Api::Vulkan))
        .then(|| shader.dialect.target.spirv_version())
}

fn too_old(shader: &Shader<'_>, span: Span, subject: &str, needed: Version, report: &mut Report) {
    let Some(version) = stated_version(shader).filter(|&version| version < needed) else {
        return;
    };
    let flag = match shader.stated().compiler {
        Some(Compiler::Dxc) => "-fspv-target-env=",
        Some(Compiler::Glslc) => "--target-env=",
        _ => "--target-env ",
    };
    let vulkan = VULKAN_VERSIONS
        .into_iter()
        .find(|vulkan| vulkan.spirv_of_vulkan() >= needed);
    let diagnostic = report.at(
        span,
        format!("{subject} needs SPIR-V {needed}, and the flags ask for {version}"),
    );
    diagnostic.help = vulkan.map(|vulkan| format!("compile with `{flag}vulkan{vulkan}`"));
}

fn check_extensions(shader: &Shader<'_>, report: &mut Report) {
    for &(span, name) in shader.unit.notes().flat_map(|notes| &notes.extensions) {
        if let Some(needed) = extensions::row(name).and_then(|row| row.gate.spirv)
            && shader.dialect.enables(&name)
        {
            too_old(shader, span, &format!("`{name}`"), needed, report);
        }
    }
}

fn check_uses(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let Some(version) = stated_version(shader) else {
        return;
    };
    let takes_older_rays = shader
        .stated()
        .spirv_extensions
        .iter()
        .any(|name| *name == "SPV_NV_ray_tracing");
    if shader.dialect.compiler() == Compiler::Dxc
        && reach.entry.stage.is_some_and(Stage::traces_rays)
        && !takes_older_rays
    {
        too_old(
            shader,
            shader.model[reach.entry.function].span,
            "ray tracing",
            RAY_TRACING,
            report,
        );
    }
    // One flag mends them all, so the first will do.
    let first = reach.uses.iter().find_map(|reached| {
        let UseKind::Builtin(call) = &reached.used.kind else {
            return None;
        };
        let capabilities = call
            .signature
            .capabilities
            .at(version)
            .filter_map(|name| spirv::find(Kind::Capability, name));
        let needed = capabilities
            .filter(|known| known.extensions.iter().next().is_none())
            .filter_map(|known| known.version)
            .max()?;
        (needed > version).then_some((reached.used.span, call.builtin.name, needed))
    });
    if let Some((span, name, needed)) = first {
        too_old(shader, span, &format!("`{name}`"), needed, report);
    }
}
