mod inputs;
mod payloads;

use crate::dialect::Feature;
use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{Body, BuiltinCall, Call, Callee, ExprId, ExprKind, Resolution, Type};
use crate::tables::builtins::Tags;
use crate::tables::numeric::{Class, Scalar};
use crate::tables::objects::Traits;
use crate::tables::signature::{Parameter, Passing, Pattern, TypePattern};
use crate::tables::words::Qualifiers;

pub static RULE: Rule = Rule {
    name: "argument",
    level: Level::Error,
    explanation: "An argument of a builtin has a fitting type, but is not what the builtin needs: \
                  a constant outside its range, a number that would have to be converted first, \
                  a sampler that is combined too early, or a location that no payload has.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(nointerpolation int flags : FLAGS) : SV_Target {
    return WaveActiveBitOr(flags);
}",
        "// dxc: -T ps_6_6 -E main
float4 main(nointerpolation int flags : FLAGS) : SV_Target {
    return WaveActiveBitOr(uint(flags));
}",
    ],
    hooks: &[
        Hook::Body(check),
        Hook::Shader(payloads::check),
        Hook::EntryPoint(inputs::check_flat),
    ],
};

/// What a constant may be, by the name that the tables give its parameter.
struct Bounds {
    parameter: &'static str,
    admits: fn(i64) -> bool,
    phrase: &'static str,
}

const BOUNDS: &[Bounds] = &[
    Bounds {
        parameter: "clusterSize",
        admits: |size| size > 0 && size.count_ones() == 1,
        phrase: "a power of two",
    },
    Bounds {
        parameter: "comp",
        admits: |component| (0..4).contains(&component),
        phrase: "from 0 to 3",
    },
    Bounds {
        parameter: "memoryTypes",
        admits: |flags| (0..16).contains(&flags),
        phrase: "made of the flags such as `UAV_MEMORY`",
    },
    Bounds {
        parameter: "semanticFlags",
        admits: |flags| (0..8).contains(&flags),
        phrase: "made of `GROUP_SYNC`, `GROUP_SCOPE` and `DEVICE_SCOPE`",
    },
];

fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    for call in body
        .calls
        .iter()
        .filter(|call| call.resolution == Resolution::Sure)
    {
        let Some(builtin) = call.builtin() else {
            check_combined_samplers(context, body, call, report);
            continue;
        };
        for (parameter, &argument) in builtin.parameters().zip(&body[call.arguments]) {
            check_bounds(body, parameter, argument, report);
            if parameter.passing == Passing::Input {
                inputs::check(context, body, builtin, argument, report);
            }
        }
        if call.has_tag(Tags::Raw) {
            check_raw_texels(context, body, call, report);
        }
        if call.has_tag(Tags::Unconverted) {
            check_unconverted(context, body, call, builtin, report);
        }
        if call.has_tag(Tags::Subscript) && context.dialect.target.is_shader_model_6() {
            check_subscript(context, body, call, report);
        }
        if call
            .has_tag(Tags::RayPayload | Tags::CallableData | Tags::HitAttribute | Tags::TaskPayload)
        {
            check_payload(context, body, call, report);
        }
        if let Some(ty) = builtin.bindings.template_argument {
            check_template_argument(context, body, call, ty, report);
        }
    }
}

fn check_bounds(body: &Body, parameter: &Parameter, argument: ExprId, report: &mut Report) {
    let Some(value) = body[body.unconverted(argument)].value.int() else {
        return;
    };
    if let Some(bounds) = BOUNDS
        .iter()
        .find(|bounds| bounds.parameter == parameter.name)
        && !(bounds.admits)(value)
    {
        report.at(
            body.site(argument),
            format!(
                "`{}` must be {}, and this is {value}",
                parameter.name, bounds.phrase
            ),
        );
    }
}

/// It gives the bits as they lie in memory, so the texture's type must be one unsigned integer.
fn check_raw_texels(context: &Context<'_>, body: &Body, call: &Call, report: &mut Report) {
    let Some(texture) = call
        .receiver
        .and_then(|texture| body[texture].ty.as_object())
    else {
        return;
    };
    let Some(texel) = texture.element.numeric() else {
        return;
    };
    if texel.scalar.class() != Class::Unsigned || texel.shape.components() > 1 {
        let held = context.ty(texture.element);
        report
            .at(
                body.origin.site(body.name_tokens(call)),
                format!("raw texels can only be gathered from a texture of `uint`, and this holds {held}"),
            )
            .help("view it as `uint16_t`, `uint` or `uint64_t`, whichever has the size of a texel");
    }
}

fn check_unconverted(
    context: &Context<'_>,
    body: &Body,
    call: &Call,
    builtin: &BuiltinCall,
    report: &mut Report,
) {
    // The overload of `asuint` that splits a double does convert.
    let is_generic = builtin.signature.constraints[0].is_some();
    if !is_generic || !context.dialect.target.is_shader_model_6() {
        return;
    }
    for &argument in &body[call.arguments] {
        let given = body[body.unconverted(argument)].ty;
        let (Some(have), Some(want)) = (given.scalar(), body[argument].ty.scalar()) else {
            continue;
        };
        // Without 16-bit types a `half` is a `float`.
        if have.unpacked() != want && !have.is_literal() && have != Scalar::Half {
            report
                .at(
                    body.site(argument),
                    format!(
                        "`{}` cannot take {}, and does not convert it",
                        builtin.builtin.name,
                        context.ty(given)
                    ),
                )
                .help(format!(
                    "convert it with `{}(...)`",
                    context.spell(body[argument].ty)
                ));
            return;
        }
    }
}

fn check_payload(context: &Context<'_>, body: &Body, call: &Call, report: &mut Report) {
    if let Some(&payload) = body[call.arguments].last()
        && body[payload].ty.innermost().numeric().is_some()
        && context.allows(Feature::NamedEntryPoints)
    {
        report
            .at(
                body.site(payload),
                format!(
                    "what is handed to another shader must be a struct, and this is {}",
                    context.ty(body[payload].ty)
                ),
            )
            .help("wrap it in one");
    }
}

/// A method spreads a scalar to a vector, and cuts a vector down. A subscript does neither.
fn check_subscript(context: &Context<'_>, body: &Body, call: &Call, report: &mut Report) {
    let Some(&index) = body[call.arguments].last() else {
        return;
    };
    let (given, wanted) = (body[body.unconverted(index)].ty, body[index].ty);
    if wanted.width().is_some() && given.width().is_some() && given.width() != wanted.width() {
        report
            .at(
                body.site(index),
                format!(
                    "an index here is {}, and this is {}",
                    context.ty(wanted),
                    context.ty(given)
                ),
            )
            .help(match wanted.width() {
                Some(1) => "compute one number from it, as in `id.y * width + id.x`".into(),
                _ => format!("write `{}(...)`", context.spell(wanted)),
            });
    }
}

fn check_template_argument(
    context: &Context<'_>,
    body: &Body,
    call: &Call,
    ty: Type,
    report: &mut Report,
) {
    let is_of_bytes = call
        .receiver
        .is_some_and(|buffer| body[buffer].ty.is_object(Traits::Bytes));
    let Some(builtin) = call.builtin() else {
        return;
    };
    let is_any = |ty: TypePattern| matches!(ty.pattern, Pattern::TemplateArgument | Pattern::Any);
    let takes_one = is_any(builtin.signature.result)
        || builtin.parameters().any(|parameter| is_any(parameter.ty));
    if !takes_one && context.allows(Feature::Templates) && !builtin.builtin.name.contains("::") {
        report
            .at(
                body.origin.site(body.name_tokens(call)),
                format!("`{}` takes no template argument", builtin.builtin.name),
            )
            .help("remove the `<...>`");
    }
    let is_resource = |part: &Type| part.as_object().is_some() && !part.is_opaque_to_us();
    if is_of_bytes && context.model.stored_parts(ty).iter().any(is_resource) {
        report
            .at(
                body.origin.site(body.name_tokens(call)),
                format!(
                    "a buffer of bytes holds only numbers, and not {}",
                    context.ty(ty)
                ),
            )
            .help("store an index, and look the resource up with it");
    }
}

fn check_combined_samplers(context: &Context<'_>, body: &Body, call: &Call, report: &mut Report) {
    let is_intrinsic = matches!(call.callee, Callee::Function(id) if context.model[id].is(Qualifiers::SPIRV_INTRINSIC));
    for &argument in &body[call.arguments] {
        if let ExprKind::Construct(parts) = body[argument].kind
            && body[parts].len() == 2
            && body[argument].ty.is_object(Traits::Combined)
            && !is_intrinsic
        {
            report
                .at(
                    body.site(argument),
                    "a texture and a sampler can only be combined in the call of a builtin",
                )
                .help("pass the two apart, and combine them where they are sampled");
        }
    }
}
