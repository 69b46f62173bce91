//! Shows how an entry point comes to the code that a diagnostic is about.

use crate::dialect::{Api, Feature, Version};
use crate::reflect::{Liveness, Minimum, Reach};
use crate::rules::{Diagnostic, Report, Shader};
use crate::sema::FunctionId;

const LONGEST_PATH: usize = 64;

/// Adds the calls that lead from the entry point to the function.
pub(in crate::rules) fn show_path(
    diagnostic: &mut Diagnostic,
    shader: &Shader<'_>,
    reach: &Reach<'_>,
    to: FunctionId,
) {
    if !shader.can_afford_search() {
        return;
    }
    let path = reach.path_to(to);
    if path.is_empty() || path.len() > LONGEST_PATH {
        return;
    }
    let mut names = vec![shader.model[reach.entry.function].name.as_str()];
    for step in path {
        let callee = shader.model[step.callee].name;
        names.push(callee.as_str());
        diagnostic.related(step.call, format!("`{callee}` is called here"));
    }
    diagnostic.message += &format!(" ({})", names.join(" → "));
}

/// The shader model that DXC holds the shader to. For Vulkan it goes by capabilities instead.
pub(in crate::rules) fn enforced_model(shader: &Shader<'_>) -> Option<Version> {
    if !shader.allows(Feature::ShaderModels) || shader.stated().api == Some(Api::Vulkan) {
        return None;
    }
    // DXC raises an older profile to 6.0.
    Some(shader.stated().shader_model?.max(Version(6, 0)))
}

/// Reports a need that the shader model does not meet.
pub(in crate::rules) fn beyond_model<'r>(
    shader: &Shader<'_>,
    reach: &Reach<'_>,
    need: &Minimum<Version>,
    model: Version,
    report: &'r mut Report,
) -> &'r mut Diagnostic {
    let message = format!(
        "{} needs shader model {}, and the target is {model}",
        need.cause, need.version
    );
    let diagnostic = report
        .at(need.span, message)
        .error_if(need.liveness == Liveness::Sure);
    show_path(diagnostic, shader, reach, need.function);
    diagnostic
}
