use std::fmt::Display;

use crate::dialect::{Dialect, Gate, Obstacle};
use crate::reflect::{Reach, shader_model_needs};
use crate::rules::report::Place;
use crate::rules::support::call_paths::{beyond_model, enforced_model};
use crate::rules::{Hook, Level, Report, Rule, Shader, extension_fix, listed};
use crate::sema::{Located, Requirement, Subject};
use crate::source::{Name, Premise};
use crate::tables::extensions;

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
    let is_es = shader.dialect.is_es();
    let extension = extension_to_offer(shader.dialect, gate);
    let mut ways = Vec::new();
    if let Some(since) = gate.since(is_es) {
        ways.push(format!(
            "`#version {since}{}`",
            if is_es { " es" } else { "" }
        ));
    }
    if let Some(name) = extension {
        ways.push(format!("the extension `{name}`"));
    }
    let message = if !ways.is_empty() {
        format!("{subject} needs {}", listed(ways, "or"))
    } else if is_es {
        format!("{subject} does not exist in GLSL ES")
    } else {
        format!("{subject} does not exist in desktop GLSL")
    };
    // An includer may enable the extension.
    let diagnostic = report.at(place, message).rests_on(Premise::AllNames);
    if let Some(name) = extension {
        let file = diagnostic.span.file;
        diagnostic.fix(extension_fix(shader.unit, file, name));
    }
}

/// The first that this version can enable, or else the first.
fn extension_to_offer(dialect: &Dialect, gate: &Gate) -> Option<Name> {
    let exists_here = |name: &&Name| {
        extensions::row(**name).is_none_or(|row| row.gate.is_open(dialect) && !row.gate.never)
    };
    gate.extensions
        .iter()
        .find(exists_here)
        .or(gate.extensions.first())
        .copied()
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
