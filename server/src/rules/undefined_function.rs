use super::{Context, Diagnostic};
use crate::dialect::Api;
use crate::reflect::Liveness;
use crate::sema::UseKind;
use crate::tables::words::Qualifiers;

rule!(
    "undefined-function",
    Error,
    "An entry point calls a function that is declared but has no body. In OpenGL, where another shader \
     object may supply it, nothing is reported.",
    "// dxc: -T ps_6_6 -E main
float gain();
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return gain();
}",
    "// dxc: -T ps_6_6 -E main
float gain() { return 2; }
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return gain();
}"
);

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    let (unit, target) = (context.unit, context.unit.target());
    let links_later = target.stated.library
        || if context.is_glsl() {
            target.stated.api != Some(Api::Vulkan)
        } else {
            target.stated.compiler.is_none()
        };
    if links_later || !unit.is_whole() || unit.has_syntax_errors() {
        return;
    }
    for reached in context.reaches().iter().flat_map(|reach| &reach.uses) {
        let UseKind::Call(id) = reached.used.kind else {
            continue;
        };
        let function = &context.model[id];
        let is_intrinsic = function.qualifiers.intersects(Qualifiers::SPIRV_INTRINSIC)
            || !function.details().attributes.is_empty();
        if function.definition.is_none()
            && !function.is_instance
            && !is_intrinsic
            && function.owner.is_none()
        {
            let diagnostic = RULE
                .at(
                    reached.used.span,
                    format!("`{}` has no body", function.name),
                )
                .related(function.span, "declared here");
            out.push(diagnostic.error_if(reached.liveness == Liveness::Sure));
        }
    }
}
