use crate::dialect::Feature;
use crate::rules::{Context, Hook, Level, Report, Rule, Shader};
use crate::sema::{Body, ConversionPlace, ExprKind, Failure, Located, Type};

pub static RULE: Rule = Rule {
    name: "conversion",
    level: Level::Error,
    explanation: "A value cannot become the type that is needed. HLSL never widens a vector. \
        GLSL never changes a size, and GLSL ES does not even turn `int` into `float`.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 color = uv;
    return color;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 color = float4(uv, 0, 1);
    return color;
}",
    ],
    hooks: &[Hook::Failure(word), Hook::Body(check_casts)],
};

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    let Failure::Conversion { from, to, place } = failure.what else {
        return;
    };
    let given = shader.ty(from);
    let wanted = shader.ty(to);
    let message = match place {
        ConversionPlace::Assignment => format!("expected {wanted}, and this is {given}"),
        ConversionPlace::Return => format!("the function returns {wanted}, and this is {given}"),
        ConversionPlace::Cast => format!("{given} cannot be cast to {wanted}"),
        ConversionPlace::Branches => format!("the two sides of `?:` are {wanted} and {given}"),
    };
    report.at(failure.site(), message).help = way_out(shader, from, to);
}

pub(super) fn way_out(context: &Context<'_>, from: Type, to: Type) -> Option<String> {
    let name = context.spell(to);
    if from
        .as_object()
        .is_some_and(|object| object.kind.has_texels())
        && to.numeric().is_some()
    {
        let sampling = context.dialect.spelling().sampling;
        return Some(format!("read a texel from it, as in `{sampling}`"));
    }
    let have = from.width()?;
    if have == 1 && to.as_struct().is_some() && context.allows(Feature::FunctionalCasts) {
        return Some(format!("to fill every field, cast it: `({name})0`"));
    }
    let missing = to.width()?.saturating_sub(have);
    let is_cut = to.width()? < have && have <= 4 && !from.shape()?.is_matrix();
    if is_cut {
        return Some(format!(
            "pick the components that you mean, as in `.{}`",
            &"xyz"[..to.width()?.into()]
        ));
    }
    if have == 1 && missing == 0 && from.scalar()?.is_integer() && to.scalar()?.is_float() {
        return Some(format!(
            "an integer does not become a float here: write `1.0` for `1`, or `{name}(...)`"
        ));
    }
    if have == 1 || missing == 0 {
        return Some(format!("convert it with `{name}(...)`"));
    }
    let noun = if missing == 1 {
        "component"
    } else {
        "components"
    };
    Some(format!("supply the missing {noun} with `{name}(...)`"))
}

/// A cast matches the scalars and resources of both types one by one, and a number is no resource.
fn check_casts(context: &Context<'_>, body: &Body, report: &mut Report) {
    if !context.dialect.target.is_shader_model_6() {
        return;
    }
    let is_number = |part: &Type| part.numeric().is_some();
    let is_resource = |part: &Type| {
        part.as_object()
            .is_some_and(|object| object.kind.register.is_some())
    };
    for (_, expr) in body.exprs() {
        let ExprKind::Cast { operand, .. } = expr.kind else {
            continue;
        };
        let from = body[operand].ty.decayed();
        if is_number(&from) && is_number(&expr.ty) {
            continue;
        }
        let [given, wanted] = [from, expr.ty.decayed()].map(|ty| context.model.stored_parts(ty));
        let has_only = |parts: &[Type], test: &dyn Fn(&Type) -> bool| {
            parts.iter().any(test)
                && parts
                    .iter()
                    .all(|part| test(part) || part.as_struct().is_some())
        };
        if has_only(&given, &is_number) && wanted.iter().any(is_resource)
            || has_only(&given, &is_resource) && wanted.iter().any(is_number)
        {
            report
                .at(
                    body.origin.site(expr.tokens),
                    format!(
                        "{} cannot be cast to {}: a number is no resource",
                        context.ty(from),
                        context.ty(expr.ty)
                    ),
                )
                .help("set the members one by one");
        }
    }
}
