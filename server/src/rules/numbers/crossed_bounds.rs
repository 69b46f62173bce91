use crate::dialect::Api;
use crate::rules::support::numbers::number;
use crate::rules::{Context, Fix, FixKind, Hook, Level, Report, Rule};
use crate::sema::{Body, Call, ExprId, ExprKind};
use crate::tables::maths::Math;

pub static RULE: Rule = Rule {
    name: "crossed-bounds",
    level: Level::Warning,
    explanation: "The lower bound of a `clamp` is above its upper one, most often because the value was put \
        last. GPUs differ in which bound then wins. For `smoothstep` with falling edges, GLSL and \
        SPIR-V promise nothing, though most GPUs give the falling curve; that is a hint.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float4 color : COLOR) : SV_Target {
    return clamp(0.0, 1.0, color.r);
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float4 color : COLOR) : SV_Target {
    return clamp(color.r, 0.0, 1.0);
}",
    ],
    hooks: &[Hook::Body(check)],
};

/// Also of a vector that is spread from one.
fn constant(body: &Body, expr: ExprId) -> Option<f64> {
    match body[expr].kind {
        _ if body[expr].value.float().is_some() => body[expr].value.float(),
        ExprKind::Convert(operand) => constant(body, operand),
        ExprKind::Construct(arguments) if body[arguments].len() == 1 => {
            constant(body, body[arguments][0])
        }
        _ => None,
    }
}

fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    for call in &body.calls {
        match (call.math(), &body[call.arguments]) {
            (Some(Math::Clamp), &[value, low, high]) => {
                check_clamp(context, body, call, [value, low, high], report)
            }
            (Some(Math::SmoothStep), &[low, high, _])
                if context.dialect.target.assumed_api() != Api::Direct3D =>
            {
                check_edges(body, call, [low, high], report);
            }
            _ => {}
        }
    }
}

fn check_clamp(
    context: &Context<'_>,
    body: &Body,
    call: &Call,
    arguments: [ExprId; 3],
    report: &mut Report,
) {
    let site = body.site(call.expr);
    let (message, order) = match arguments.map(|argument| constant(body, argument)) {
        [Some(low), Some(high), None] if low < high && !body[arguments[2]].value.is_constant() => (
            "`clamp` takes the value first, and then its bounds".into(),
            [2, 0, 1],
        ),
        [_, Some(low), Some(high)] if low > high => (
            format!(
                "the lower bound {} is above the upper one, {}",
                number(low),
                number(high)
            ),
            [0, 2, 1],
        ),
        _ => return,
    };
    let spans = arguments.map(|argument| body.site(argument).span());
    let edits = spans
        .iter()
        .zip(order)
        .map(|(&span, from)| (span, context.text(spans[from]).into()));
    let fix = Fix {
        edits: edits.collect(),
        title: "Put the arguments in order".into(),
        kind: FixKind::Likely,
    };
    report
        .at(site, message)
        .help("where the bounds cross, the result differs between GPUs")
        .fix(fix);
}

fn check_edges(body: &Body, call: &Call, edges: [ExprId; 2], report: &mut Report) {
    let [Some(low), Some(high)] = edges.map(|edge| constant(body, edge)) else {
        return;
    };
    if low >= high {
        let diagnostic = report.at(
            body.site(call.expr),
            "`smoothstep` is undefined unless its first edge is below its second",
        );
        diagnostic.help("for a falling curve, write `1.0 - smoothstep(low, high, x)`");
        diagnostic.level = Level::Hint;
    }
}
