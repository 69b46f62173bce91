use crate::dialect::Api;
use crate::flow::{Guard, Summary};
use crate::rules::{Context, Hook, Level, Report, Rule, Shader};
use crate::sema::{Body, ExprId, ExprKind, Failure, Length, Located, Type};
use crate::tables::numeric::Shape;

pub static RULE: Rule = Rule {
    name: "index",
    level: Level::Error,
    explanation: "Something that has no elements is indexed, an index is no integer, or a \
        constant index is out of range.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return uv[2];
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return uv[1];
}",
    ],
    hooks: &[Hook::Failure(word), Hook::Body(check_range)],
};

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    let message = match failure.what {
        Failure::NotIndexable(ty) => format!("{} cannot be indexed", shader.ty(ty)),
        Failure::IndexType(ty) => format!(
            "an index must be a single integer, and this is {}",
            shader.ty(ty)
        ),
        _ => return,
    };
    report.at(failure.site(), message);
}

fn check_range(context: &Context<'_>, body: &Body, report: &mut Report) {
    for (id, expr) in body.exprs() {
        let ExprKind::Index { base, index } = expr.kind else {
            continue;
        };
        let Some(position) = body[index].value.int() else {
            continue;
        };
        let of = body[base].ty;
        let Some((_, Length::Known(length))) = of.elements(context.dialect) else {
            continue;
        };
        if !(0..length.into()).contains(&position) && is_refused(context, body, id, of, position) {
            report
                .at(
                    body.site(index),
                    format!("{} has no element {position}", context.ty(of)),
                )
                .help(format!(
                    "the indices run from 0 to {}",
                    length.saturating_sub(1)
                ));
        }
    }
}

/// For an index that is out of range.
fn is_refused(context: &Context<'_>, body: &Body, expr: ExprId, of: Type, position: i64) -> bool {
    if !context.dialect.habits().drops_dead_code {
        return true;
    }
    match of.shape() {
        Some(Shape::Matrix { .. }) => return position > 3,
        Some(_) => return true,
        None => {}
    }
    // In an array only the validator of DXIL refuses it, and only in code that is kept.
    let stated = context.stated();
    stated.api != Some(Api::Vulkan)
        && stated.hlsl_version != Some(2016)
        && body.origin.instantiated_at.is_none()
        && Summary::of(context.model, body).guard_at(expr) == Guard::Kept
}
