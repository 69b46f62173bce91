use crate::rules::support::foreign::report_foreign;
use crate::rules::support::suggestions::{report_slip, report_undeclared};
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::sema::{Failure, Located, ScopeId, Site, Symbol, Undeclared, Wanted};

pub static RULE: Rule = Rule {
    name: "unknown-function",
    level: Level::Error,
    explanation: "A function is not declared before this call.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return mix(0, 1, uv.x);
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return lerp(0, 1, uv.x);
}",
    ],
    hooks: &[Hook::Failure(word)],
};

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    match &failure.what {
        Failure::Undeclared(missing) if missing.wanted == Wanted::Function => {
            undeclared(shader, failure.site(), missing, report)
        }
        Failure::Slip(slip) if slip.wanted == Wanted::Function => {
            report_slip(failure.site(), slip, report)
        }
        Failure::WrongKind {
            wanted: Wanted::Function,
            name,
        } => {
            report.at(
                failure.site(),
                format!("`{name}` is a variable here, and cannot be called"),
            );
        }
        _ => {}
    }
}

fn undeclared(shader: &Shader<'_>, site: Site<'_>, missing: &Undeclared, report: &mut Report) {
    let name = missing.name;
    if let Some(Symbol::Function(later)) = shader.model.member(ScopeId::GLOBAL, name) {
        report
            .at(site, format!("`{name}` is called before it is declared"))
            .help("move it up, or declare it above")
            .related(shader.model[later].span, "declared here");
        return;
    }
    if !report_foreign(shader, site, missing, report) {
        report_undeclared(shader, site, missing, report);
    }
}
