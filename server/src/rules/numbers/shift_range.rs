use crate::flow::ranges::{Evidence, ExcessKind};
use crate::flow::{Flow, Guard, Summary};
use crate::preprocess::Kind;
use crate::rules::support::numbers::{show_source, takes};
use crate::rules::{Context, Diagnostic, Hook, Level, Report, Rule};
use crate::sema::{Body, ExprId, ExprKind};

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
    hooks: &[Hook::Flow(check), Hook::Body(check_constants)],
};

fn check<'a>(_: &Context<'a>, flow: &Flow<'a>, body: &'a Body, report: &mut Report) {
    for excess in flow.excesses(body) {
        if let ExcessKind::Shift(bits) = excess.kind
            && excess.range.evidence == Evidence::Shown
        {
            let diagnostic = report_count(body, excess.at, bits, &takes(excess.range), report);
            show_source(diagnostic, body, excess.range);
        }
    }
}

/// `flow` does not look into what is computed beforehand.
fn check_constants(context: &Context<'_>, body: &Body, report: &mut Report) {
    for (id, expr) in body.exprs() {
        if let ExprKind::Binary {
            operator: Kind::ShiftLeft | Kind::ShiftRight,
            right,
            ..
        } = expr.kind
            && let (Some(scalar), Some(count)) = (expr.ty.scalar(), body[right].value.int())
            && expr.value.is_constant()
            && !scalar.is_literal()
            && !(0..scalar.bits().into()).contains(&count)
            && Summary::of(context.model, body).guard_at(id) != Guard::Dead
        {
            report_count(body, right, scalar.bits(), &format!("is {count}"), report);
        }
    }
}

fn report_count<'r>(
    body: &Body,
    count: ExprId,
    bits: u8,
    takes: &str,
    report: &'r mut Report,
) -> &'r mut Diagnostic {
    report
        .at(
            body.site(count),
            format!("a number of {bits} bits is shifted by a count that {takes}"),
        )
        .help(format!(
            "the result need not be 0, and differs between GPUs; the count must be from 0 to {}",
            bits - 1
        ))
}
