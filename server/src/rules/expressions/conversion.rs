use crate::dialect::Feature;
use crate::rules::{Context, Hook, Level, Report, Rule, Shader};
use crate::sema::{ConversionPlace, Failure, Located, Type};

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
    hooks: &[Hook::Failure(word)],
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
    let have = from.width()?;
    if have == 1 && to.as_struct().is_some() && context.allows(Feature::FunctionalCasts) {
        return Some(format!("to fill every field, cast it: `({name})0`"));
    }
    let missing = to.width()?.saturating_sub(have);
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
