use crate::flow::Flow;
use crate::flow::ranges::{Evidence, ExcessKind};
use crate::preprocess::Kind;
use crate::rules::support::numbers::{number, show_source, takes};
use crate::rules::{Context, Fix, Hook, Level, Report, Rule};
use crate::sema::{Body, ExprKind};
use crate::tables::maths::{Domain, Math};

pub static RULE: Rule = Rule {
    name: "math-domain",
    level: Level::Warning,
    explanation: "`pow`, `sqrt`, `log`, `acos` or one of their kin gets an argument for which it \
                  has no result. One GPU gives NaN, which spreads through blending and bloom as \
                  black or white blocks, and another gives what the author hoped for. That holds \
                  for `pow(x, 2.0)` too. It is a warning where the code shows such an argument, \
                  and a hint where only some inputs give one.",
    examples: &[
        "// glslang: -S frag
#version 330 core
in vec2 uv;
out vec4 color;
void main() {
    color = vec4(pow(fract(uv.x) - 0.5, 2.0));
}",
        "// glslang: -S frag
#version 330 core
in vec2 uv;
out vec4 color;
void main() {
    color = vec4(pow(abs(fract(uv.x) - 0.5), 2.0));
}",
    ],
    hooks: &[
        Hook::Flow(check),
        Hook::Body(check_squares),
        Hook::Body(check_cosines),
    ],
};

const KEEP_IN_RANGE: &str =
    "some GPUs then give NaN; keep it in range with `abs`, `max` or `clamp`";

fn outside(domain: Domain) -> String {
    if domain.high.is_finite() {
        return format!("outside {} to {}", number(domain.low), number(domain.high));
    }
    format!("below {}", number(domain.low))
}

fn check<'a>(_: &Context<'a>, flow: &Flow<'a>, body: &'a Body, report: &mut Report) {
    for excess in flow.excesses(body) {
        let ExcessKind::Argument(demand) = excess.kind else {
            continue;
        };
        let (range, builtin, outside) = (excess.range, demand.builtin, outside(demand.domain));
        let is_rounding =
            range.evidence == Evidence::Possible && range.leaves_by_rounding(demand.domain);
        let message = match range.evidence {
            _ if is_rounding => {
                format!("rounding may take this just {outside}, where `{builtin}` is undefined")
            }
            Evidence::Shown => format!(
                "`{builtin}` is undefined {outside}, and this {}",
                takes(range)
            ),
            Evidence::Possible => format!("this may be {outside}, where `{builtin}` is undefined"),
        };
        let diagnostic = report.at(body.site(excess.at), message);
        diagnostic.help(KEEP_IN_RANGE);
        show_source(diagnostic, body, range);
        if let Some(call) = demand.elsewhere {
            diagnostic.related(call, format!("`{builtin}` gets it here"));
        }
        // `sqrt(-1.0)` is how one writes a NaN.
        if range.evidence == Evidence::Possible
            || body[excess.at].value.is_constant() && demand.math != Math::Power
        {
            diagnostic.level = Level::Hint;
        }
    }
}

/// Who squares a difference expects it to be negative at times.
fn check_squares(context: &Context<'_>, body: &Body, report: &mut Report) {
    for call in body
        .calls
        .iter()
        .filter(|call| call.math() == Some(Math::Power))
    {
        let [base, exponent] = body[call.arguments] else {
            continue;
        };
        let ExprKind::Binary {
            operator: Kind::Minus,
            left,
            ..
        } = body[base].kind
        else {
            continue;
        };
        if body[body.unconverted(exponent)].value.float() != Some(2.0)
            || body[left].value.is_constant()
        {
            continue;
        }
        let span = body.site(base).span();
        let diagnostic = report.at(
            body.site(base),
            "this difference may be negative, and `pow` is then undefined, even to square it",
        );
        diagnostic.help("some GPUs then give NaN; multiply it by itself, or take `abs` first");
        diagnostic.fix(Fix::new(
            "Take its magnitude first",
            span,
            format!("abs({})", context.text(span)),
        ));
        diagnostic.level = Level::Hint;
    }
}

/// Who takes the angle of a dot product knows its vectors for unit ones, though the code may not show it.
fn check_cosines(_: &Context<'_>, body: &Body, report: &mut Report) {
    for call in &body.calls {
        if let Some(domain) = call
            .math()
            .and_then(Math::domain)
            .filter(|domain| domain.high.is_finite())
            && let (Some(builtin), &[cosine]) = (call.builtin(), &body[call.arguments])
            && matches!(body[cosine].kind, ExprKind::Call(inner) if body[inner].math() == Some(Math::Dot))
        {
            let message = format!(
                "rounding may take this just {}, where `{}` is undefined",
                outside(domain),
                builtin.builtin.name
            );
            report
                .at(body.site(cosine), message)
                .help(KEEP_IN_RANGE)
                .level = Level::Hint;
        }
    }
}
