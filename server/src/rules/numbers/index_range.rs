use crate::flow::Flow;
use crate::flow::ranges::{Evidence, ExcessKind};
use crate::rules::support::numbers::{show_source, takes};
use crate::rules::{Context, Hook, Level, Report, Rule, counted};
use crate::sema::{Body, ExprId};
use crate::tables::modes::Modes;

pub static RULE: Rule = Rule {
    name: "index-range",
    level: Level::Warning,
    explanation: "A loop takes an index past the end of an array or a vector, or below its start. What such a \
        read gives is undefined, and a write may change another variable.",
    examples: &[
        "// dxc: -T ps_6_6 -E main -spirv
cbuffer Blur { float4 weights[4]; };
float4 main(float4 color : COLOR) : SV_Target {
    float sum = 0;
    for (int i = 0; i <= 4; ++i) sum += weights[i].x;
    return color * sum;
}",
        "// dxc: -T ps_6_6 -E main -spirv
cbuffer Blur { float4 weights[4]; };
float4 main(float4 color : COLOR) : SV_Target {
    float sum = 0;
    for (int i = 0; i < 4; ++i) sum += weights[i].x;
    return color * sum;
}",
    ],
    hooks: &[Hook::Flow(check)],
};

fn check<'a>(context: &Context<'a>, flow: &Flow<'a>, body: &'a Body, report: &mut Report) {
    for excess in flow.excesses(body) {
        let ExcessKind::Index(base, length) = excess.kind else {
            continue;
        };
        // `index` judges constants.
        if excess.range.evidence != Evidence::Shown
            || body[excess.at].value.is_constant()
            || is_open_ended(context, body, base, length)
        {
            continue;
        }
        let message = format!(
            "this index {}, and {} has {}",
            takes(excess.range),
            context.ty(body[base].ty),
            counted(length as usize, "element")
        );
        let diagnostic = report.at(body.site(excess.at), message);
        diagnostic.help("what lies outside is undefined, and differs between GPUs");
        show_source(diagnostic, body, excess.range);
    }
}

/// `float data[1]` at the end of a buffer is an old way to leave its length open.
fn is_open_ended(context: &Context<'_>, body: &Body, base: ExprId, length: u32) -> bool {
    length == 1
        && body
            .root_variable(base)
            .is_some_and(|id| context.model[id].mode == Modes::STORAGE_BUFFER)
}
