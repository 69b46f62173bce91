use crate::dialect::Feature;
use crate::preprocess::Failure;
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::source::{Premise, Span};

pub static RULE: Rule = Rule {
    name: "macro-redefinition",
    level: Level::Warning,
    explanation: "A macro is defined again with another body. DXC takes the new one, and glslang \
        refuses.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
#define GAIN 1
#define GAIN 2
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return GAIN;
}",
        "// dxc: -T ps_6_6 -E main
#define GAIN 1
#undef GAIN
#define GAIN 2
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return GAIN;
}",
    ],
    hooks: &[Hook::PreprocessorFailure(word)],
};

fn word(shader: &Shader<'_>, span: Span, failure: &Failure, report: &mut Report) {
    let Failure::Redefined(earlier) = failure else {
        return;
    };
    report
        .at(
            span,
            format!("`{}` is already defined as something else", earlier.name),
        )
        .help("`#undef` it first")
        .related(earlier.span, "first defined here")
        .error_if(
            !shader.allows(Feature::RedefiningMacros) && shader.may_rest_on(Premise::AllNames),
        );
}
