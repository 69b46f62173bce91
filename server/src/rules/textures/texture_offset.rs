mod unfolded;

use std::ops::RangeInclusive;

use crate::dialect::{Api, Feature};
use crate::flow::{Guard, Summary};
use crate::rules::{Context, Hook, Level, Report, Rule, Shader};
use crate::sema::{Body, ExprId, Failure, Located, Mismatch, Type};
use crate::tables::builtins::Tags;
use crate::tables::numeric::Scalar;
use crate::tables::objects::Traits;
use crate::tables::signature::{Passing, Role};

pub static RULE: Rule = Rule {
    name: "texture-offset",
    level: Level::Error,
    explanation: "A texel offset has the wrong size, is not constant, lies outside -8 to 7, or \
        is given to a cube.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
Texture2D albedo;
SamplerState bilinear;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return albedo.Sample(bilinear, uv, int2(9, 0));
}",
        "// dxc: -T ps_6_6 -E main
Texture2D albedo;
SamplerState bilinear;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return albedo.Sample(bilinear, uv, int2(7, 0));
}",
    ],
    hooks: &[
        Hook::Failure(word),
        Hook::Body(check),
        Hook::EntryPoint(unfolded::check),
    ],
};

/// The texel offsets that every GPU supports, except in gathers.
const OFFSETS: RangeInclusive<i64> = -8..=7;

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    let Failure::NoOverload(mismatch) = &failure.what else {
        return;
    };
    let Some(kind) = mismatch.texture().map(|texture| texture.kind) else {
        return;
    };
    let name = kind.name;
    if kind.is(Traits::Cube) && seems_to_give_offset(mismatch) {
        report
            .at(
                failure.site(),
                format!("`{name}` takes no offset: it would cross the cube's faces"),
            )
            .help("move the direction instead");
    } else if mismatch.role == Role::Offset
        && let Some((wanted, given)) = mismatch.wanted_and_given()
    {
        let [wanted, given] = [wanted, given].map(|ty| shader.ty(ty));
        report
            .at(
                failure.site(),
                format!("an offset into `{name}` is {wanted}, and this is {given}"),
            )
            .help(format!("pass {wanted}: whole texels, without the layer"));
    }
}

fn seems_to_give_offset(mismatch: &Mismatch) -> bool {
    let is_integer_vector =
        |ty: &Type| ty.scalar().is_some_and(Scalar::is_integer) && ty.width() > Some(1);
    mismatch
        .arguments
        .get(mismatch.closest.required())
        .is_some_and(is_integer_vector)
}

fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    for call in &body.calls {
        let Some(builtin) = call
            .builtin()
            .filter(|builtin| builtin.bindings.object.is_some())
        else {
            continue;
        };
        for (parameter, &argument) in builtin.parameters().zip(&body[call.arguments]) {
            if parameter.role != Role::Offset || parameter.passing != Passing::Constant {
                continue;
            }
            check_constant(context, body, argument, report);
            if !call.has_tag(Tags::Gathers) {
                check_range(context, body, argument, report);
            }
        }
    }
}

fn check_constant(context: &Context<'_>, body: &Body, offset: ExprId, report: &mut Report) {
    let may_vary =
        context.dialect.habits().folds_arguments || context.allows(Feature::VaryingOffsets);
    if !may_vary && !body[offset].value.is_constant() {
        report
            .at(
                body.site(offset),
                "a texel offset must be a constant expression",
            )
            .help("add it to the coordinate instead, or enable `GL_EXT_texture_offset_non_const`");
    }
}

fn check_range(context: &Context<'_>, body: &Body, offset: ExprId, report: &mut Report) {
    let written = &body[body.unconverted(offset)];
    let Some(mut values) = written.value.ints(written.ty.width().unwrap_or(0).into()) else {
        return;
    };
    let Some(value) = values.find(|value| !OFFSETS.contains(value)) else {
        return;
    };
    // Only the validator of DXIL looks, and only at code that is kept.
    let is_overlooked = context.dialect.habits().drops_dead_code
        && (context.stated().api == Some(Api::Vulkan)
            || Summary::of(context.model, body).guard_at(offset) == Guard::Dead);
    if !is_overlooked {
        let (least, most) = OFFSETS.into_inner();
        report
            .at(
                body.site(offset),
                format!("a texel offset must lie from {least} to {most}, and this has {value}"),
            )
            .help("add it to the coordinate instead");
    }
}
