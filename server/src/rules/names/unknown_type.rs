use crate::rules::support::foreign::report_foreign;
use crate::rules::support::suggestions::{report_slip, report_undeclared};
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::sema::{Failure, Located, Wanted};

pub static RULE: Rule = Rule {
    name: "unknown-type",
    level: Level::Error,
    explanation: "A type is not declared.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    vec4 color = uv.xyxy;
    return color;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 color = uv.xyxy;
    return color;
}",
    ],
    hooks: &[Hook::Failure(word)],
};

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    let site = failure.site();
    match &failure.what {
        Failure::Undeclared(missing) if missing.wanted == Wanted::Type => {
            let is_foreign = report_foreign(shader, site, missing, report);
            if !is_foreign {
                report_undeclared(shader, site, missing, report);
            }
        }
        Failure::Slip(slip) if slip.wanted == Wanted::Type => {
            report_slip(failure.site(), slip, report)
        }
        Failure::WrongKind {
            wanted: Wanted::Type,
            name,
        } => {
            report.at(site, format!("`{name}` is not a type"));
        }
        _ => {}
    }
}
