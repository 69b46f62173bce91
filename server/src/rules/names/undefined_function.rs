use crate::dialect::Feature;
use crate::flow::UseKind;
use crate::reflect::{Liveness, Reach};
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::sema::Function;
use crate::source::Premise;
use crate::tables::words::Qualifiers;

pub static RULE: Rule = Rule {
    name: "undefined-function",
    level: Level::Error,
    explanation: "An entry point calls a function that is declared but has no body. In OpenGL, \
        where another shader object may supply it, nothing is reported.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float gain();
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return gain();
}",
        "// dxc: -T ps_6_6 -E main
float gain() { return 2; }
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return gain();
}",
    ],
    hooks: &[Hook::EntryPoint(check)],
};

fn check(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    if shader.allows(Feature::SeparateCompilation) {
        return;
    }
    for reached in &reach.uses {
        let UseKind::Call(id) = reached.used.kind else {
            continue;
        };
        let function = &shader.model[id];
        if lacks_body(function) && !shader.file(function.span.file).is_built_in() {
            report
                .at(
                    reached.used.span,
                    format!("`{}` has no body", function.name),
                )
                .related(function.span, "declared here")
                .error_if(reached.liveness == Liveness::Sure)
                .rests_on(Premise::WholeShader);
        }
    }
}

fn lacks_body(function: &Function) -> bool {
    let may_be_intrinsic =
        function.is(Qualifiers::SPIRV_INTRINSIC) || !function.details().attributes.is_empty();
    function.definition.is_none()
        && !function.is_instance
        && function.owner.is_none()
        && !may_be_intrinsic
}
