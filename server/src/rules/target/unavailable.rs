use std::fmt::Display;

use crate::dialect::{Gate, Obstacle};
use crate::reflect::{Reach, shader_model_needs};
use crate::rules::report::Place;
use crate::rules::support::call_paths::{beyond_model, enforced_model};
use crate::rules::support::versions::{extension_to_offer, ways_to_open};
use crate::rules::{Hook, Level, Report, Rule, Shader, extension_fix};
use crate::sema::{Located, Requirement, Subject};
use crate::source::Premise;

pub static RULE: Rule = Rule {
    name: "unavailable",
    level: Level::Error,
    explanation: "A builtin, type or feature needs another version, extension, shader model, API \
        or flag than the shader has.",
    examples: &[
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
}",
    ],
    hooks: &[
        Hook::Requirement(word),
        Hook::EntryPoint(check_shader_model),
        Hook::Shader(check_stage),
    ],
};

fn word(shader: &Shader<'_>, unmet: &Located<Requirement>, report: &mut Report) {
    let Requirement {
        subject,
        gate,
        obstacle: Some(obstacle),
    } = &unmet.what
    else {
        return;
    };
    let (problem, help) = match *obstacle {
        Obstacle::VersionOrExtension => {
            return needs_version(shader, unmet.site().into(), subject, gate, report);
        }
        // These only count where an entry point reaches, or have a rule of their own.
        Obstacle::ShaderModel(_) | Obstacle::Stage => return,
        Obstacle::HlslVersion(year) => (
            format!("needs HLSL {year}"),
            Some(format!("compile with `-HV {year}`")),
        ),
        Obstacle::SixteenBit => (
            "needs 16-bit types".into(),
            Some("compile with `-enable-16bit-types`, for shader model 6.2 or later".into()),
        ),
        Obstacle::Removed(version) => (
            format!("was removed in GLSL {version}"),
            use_successor(subject),
        ),
        Obstacle::Legacy => (
            "is from FXC or Cg, and shader model 6 does not have it".into(),
            use_successor(subject),
        ),
        Obstacle::NeedsVulkan => ("only exists in Vulkan".into(), use_successor(subject)),
        Obstacle::NotInVulkan => ("does not exist in Vulkan".into(), use_successor(subject)),
    };
    report.at(unmet.site(), format!("{subject} {problem}")).help = help;
}

fn use_successor(subject: &Subject) -> Option<String> {
    match subject {
        Subject::Name { successor, .. } if !successor.is_empty() => {
            Some(format!("use {successor}"))
        }
        _ => None,
    }
}

fn needs_version(
    shader: &Shader<'_>,
    place: Place,
    subject: &dyn Display,
    gate: &Gate,
    report: &mut Report,
) {
    let message = match ways_to_open(shader.dialect, gate) {
        Some(ways) => format!("{subject} needs {ways}"),
        None if shader.dialect.is_es() => format!("{subject} does not exist in GLSL ES"),
        None => format!("{subject} does not exist in desktop GLSL"),
    };
    // An includer may enable the extension.
    let diagnostic = report.at(place, message).rests_on(Premise::AllNames);
    if let Some(name) = extension_to_offer(shader.dialect, gate) {
        let file = diagnostic.span.file;
        diagnostic.fix(extension_fix(shader.unit, file, name));
    }
}

fn check_shader_model(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let Some(model) = enforced_model(shader) else {
        return;
    };
    for need in shader_model_needs(shader.unit, reach) {
        if need.version <= model || need.is_texture_format {
            continue;
        }
        let diagnostic = beyond_model(shader, reach, &need, model, report);
        if shader.stated().skip_validation {
            diagnostic.only_warn();
        }
    }
}

fn check_stage(shader: &Shader<'_>, report: &mut Report) {
    let (Some(stage), Some(version)) = (shader.stated().stage, shader.unit.version_directive())
    else {
        return;
    };
    let gate = Gate::parse(stage.row().glsl_gate);
    if !gate.is_open(shader.dialect) {
        let subject = format!("a {} shader", stage.row().name);
        needs_version(shader, version.into(), &subject, &gate, report);
    }
}
