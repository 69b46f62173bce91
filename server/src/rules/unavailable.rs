use super::{Context, Diagnostic, Rule, extension_fix, listed, stage};
use crate::dialect::{Api, Version};
use crate::dialect::{Gate, Obstacle};
use crate::reflect::{Liveness, Minimum, shader_model_needs};
use crate::sema::Subject;
use crate::source::Span;

rule!(
    "unavailable",
    Error,
    "A builtin, type or feature needs another version, extension, shader model, API or flag than the \
     shader has.",
    "// glslang: -V -S frag
#version 450
layout(location = 0) in float alpha;
layout(location = 0) out vec4 color;
void main() {
    if (alpha < 0.5) demote;
    color = vec4(1);
}",
    "// glslang: -V -S frag
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in float alpha;
layout(location = 0) out vec4 color;
void main() {
    if (alpha < 0.5) demote;
    color = vec4(1);
}"
);

/// What took the place of a name that Vulkan or a newer version dropped. A name matches by its start.
const SUCCESSORS: &[(&str, &str)] = &[
    ("gl_VertexID", "`gl_VertexIndex`"),
    ("gl_InstanceID", "`gl_InstanceIndex`"),
    ("gl_VertexIndex", "`gl_VertexID`"),
    ("gl_InstanceIndex", "`gl_InstanceID`"),
    ("gl_FragColor", "an `out vec4` of your own"),
    ("gl_FragData", "`out` variables of your own"),
    ("attribute", "`in`"),
    ("varying", "`in` or `out`"),
    ("texture", "`texture` or one of its kin"),
    ("shadow", "`texture` or one of its kin"),
    ("tex", "a texture's `Sample` methods"),
    ("sampler", "a texture and a `SamplerState`"),
    ("fixed", "`half`"),
];

pub(super) fn word(
    context: &Context<'_>,
    span: Span,
    subject: Subject,
    gate: &Gate,
    obstacle: Obstacle,
) -> Diagnostic {
    let at = |rest: &str| RULE.at(span, format!("{subject} {rest}"));
    let diagnostic = match obstacle {
        Obstacle::VersionOrExtension => return needs_version(context, span, subject, gate),
        Obstacle::ShaderModel(model) => return at(&format!("needs shader model {model}")),
        Obstacle::HlslVersion(year) => {
            return at(&format!("needs HLSL {year}")).help(format!("compile with `-HV {year}`"));
        }
        Obstacle::SixteenBit => {
            return at("needs 16-bit types")
                .help("compile with `-enable-16bit-types`, for shader model 6.2 or later");
        }
        Obstacle::Removed(version) => at(&format!("was removed in GLSL {version}")),
        Obstacle::Legacy => at("is from FXC or Cg, and shader model 6 does not have it"),
        Obstacle::NeedsVulkan => at("only exists in Vulkan"),
        Obstacle::NotInVulkan | Obstacle::Stage => at("does not exist in Vulkan"),
    };
    let successor = SUCCESSORS.iter().find(|row| {
        matches!(subject, Subject::Name(name) if name.starts_with(row.0))
            && (obstacle != Obstacle::NeedsVulkan || row.0.starts_with("gl_"))
    });
    Diagnostic {
        help: successor.map(|row| format!("use {}", row.1)),
        ..diagnostic
    }
}

fn needs_version(context: &Context<'_>, span: Span, subject: Subject, gate: &Gate) -> Diagnostic {
    let dialect = context.unit.dialect();
    let version = gate.since(dialect.is_es()).map(|since| {
        format!(
            "`#version {since}{}`",
            if dialect.is_es() { " es" } else { "" }
        )
    });
    let is_defined_here = |name: &&crate::source::Name| {
        crate::tables::extensions::row(**name)
            .is_none_or(|row| row.gate.is_open(dialect) && !row.gate.never)
    };
    let extension = gate
        .extensions
        .iter()
        .find(is_defined_here)
        .or(gate.extensions.first())
        .copied();
    let ways = listed(
        version
            .into_iter()
            .chain(extension.map(|name| format!("the extension `{name}`"))),
        "or",
    );
    let message = if ways.is_empty() {
        format!(
            "{subject} does not exist in {}",
            if dialect.is_es() {
                "GLSL ES"
            } else {
                "desktop GLSL"
            }
        )
    } else {
        format!("{subject} needs {ways}")
    };
    RULE.at(span, message)
        .fix(extension.map(|name| extension_fix(context.unit, span.file, name)))
}

/// What the entry points need beyond the stated shader model, either of texture formats or of all else.
pub(super) fn beyond_stated_model(context: &Context<'_>, texture_formats: bool) -> Vec<Diagnostic> {
    let target = context.unit.target();
    // For Vulkan, DXC goes by capabilities and hardly looks at the shader model.
    let Some(stated) = target
        .stated
        .shader_model
        .filter(|_| target.stated.api != Some(Api::Vulkan))
    else {
        return Vec::new();
    };
    let is_wanted = |need: &Minimum<Version>| need.is_texture_format == texture_formats;
    let found = beyond_model(context, &RULE, stated.max(Version(6, 0)), is_wanted).into_iter();
    found
        .map(|diagnostic| {
            if target.stated.skip_validation {
                diagnostic.error_if(false)
            } else {
                diagnostic
            }
        })
        .collect()
}

/// Each wanted need of an entry point that this shader model does not meet, with the calls that lead to it.
pub(super) fn beyond_model(
    context: &Context<'_>,
    rule: &'static Rule,
    model: Version,
    is_wanted: impl Fn(&Minimum<Version>) -> bool,
) -> Vec<Diagnostic> {
    let mut all = Vec::new();
    for reach in context.reaches() {
        let needs = shader_model_needs(context.unit, reach).into_iter();
        for need in needs.filter(|need| need.version > model && is_wanted(need)) {
            let message = format!(
                "{} needs shader model {}, and the target is {model}",
                need.cause, need.version
            );
            let diagnostic = rule
                .at(need.span, message)
                .error_if(need.liveness == Liveness::Sure);
            all.push(stage::with_path(context, reach, need.function, diagnostic));
        }
    }
    all
}

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    let unit = context.unit;
    if !context.is_glsl() {
        return out.extend(beyond_stated_model(context, false));
    }
    let version = unit.notes().find_map(|notes| notes.version).filter(|_| {
        unit.is_whole()
            && !unit
                .dialect()
                .doubts()
                .contains(crate::source::Doubts::UNMODELLED)
    });
    if let Some((stage, version)) = unit.target().stated.stage.zip(version) {
        let gate = Gate::parse(stage.row().glsl_gate);
        if !gate.is_open(unit.dialect()) {
            let diagnostic = needs_version(context, version, Subject::Feature("this stage"), &gate);
            out.push(Diagnostic {
                message: diagnostic
                    .message
                    .replace("this stage", &format!("a {} shader", stage.row().name)),
                ..diagnostic
            });
        }
    }
}
