use crate::preprocess::Failure;
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::source::Span;

pub static RULE: Rule = Rule {
    name: "error-directive",
    level: Level::Error,
    explanation: "An `#error` or `#warning` is active. With no compiler flags it is only a \
        warning, since the build may define what it asks for.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
#ifndef QUALITY
#error QUALITY is not set
#endif
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return 1;
}",
        "// dxc: -T ps_6_6 -E main
#define QUALITY 2
#ifndef QUALITY
#error QUALITY is not set
#endif
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return 1;
}",
    ],
    hooks: &[Hook::PreprocessorFailure(word)],
};

fn word(shader: &Shader<'_>, span: Span, failure: &Failure, report: &mut Report) {
    match failure {
        Failure::WarningDirective(text) => {
            report.at(span, format!("#warning {text}")).only_warn();
        }
        Failure::ErrorDirective(text) => {
            let diagnostic = report.at(span, format!("#error {text}"));
            if shader.stated().compiler.is_none() {
                diagnostic.only_warn().help(
                    "if your build defines macros, list them under `defines` in shaderlens.toml",
                );
            }
        }
        _ => {}
    }
}
