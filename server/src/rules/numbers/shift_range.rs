use crate::flow::Flow;
use crate::flow::ranges::{Evidence, ExcessKind};
use crate::rules::support::numbers::{show_source, takes};
use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::Body;

pub static RULE: Rule = Rule {
    name: "shift-range",
    level: Level::Warning,
    explanation: "A number is shifted by its whole width or more, or by a negative count. Direct3D keeps only \
        the count's low bits, so `x << 32` is `x` and not 0. In SPIR-V and GLSL the result is \
        undefined.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(nointerpolation uint flags : FLAGS) : SV_Target {
    return (flags << 32) - 1;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(nointerpolation uint flags : FLAGS) : SV_Target {
    return (flags << 31) - 1;
}",
    ],
    hooks: &[Hook::Flow(check)],
};

fn check<'a>(_: &Context<'a>, flow: &Flow<'a>, body: &'a Body, report: &mut Report) {
    for excess in flow.excesses(body) {
        if let ExcessKind::Shift(bits) = excess.kind
            && excess.range.evidence == Evidence::Shown
        {
            let message = format!(
                "a number of {bits} bits is shifted by a count that {}",
                takes(excess.range)
            );
            let diagnostic = report.at(body.site(excess.at), message);
            diagnostic.help(format!(
                "the result is not 0, and differs between GPUs; the count must be from 0 to {}",
                bits - 1
            ));
            show_source(diagnostic, body, excess.range);
        }
    }
}
