use super::conversion;
use crate::dialect::Feature;
use crate::rules::{Context, Hook, Level, Report, Rule, Shader, counted};
use crate::sema::{
    Access, Body, Conversions, ExprKind, Failure, Located, Mismatch, Resolution, Site, Type,
    VariableId, VariableKind,
};
use crate::tables::modes::Modes;
use crate::tables::signature::{Effects, Passing, Signature};
use crate::tables::words::Qualifiers;

pub static RULE: Rule = Rule {
    name: "no-overload",
    level: Level::Error,
    explanation: "The arguments fit no overload of the function. The message names the closest \
                  one and the argument that differs.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
Texture2D albedo;
SamplerState bilinear;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return albedo.Sample(uv);
}",
        "// dxc: -T ps_6_6 -E main
Texture2D albedo;
SamplerState bilinear;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return albedo.Sample(bilinear, uv);
}",
    ],
    hooks: &[
        Hook::Failure(word),
        Hook::Body(check_objects),
        Hook::Body(check_atomics),
    ],
};

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    let site = failure.site();
    match &failure.what {
        Failure::NoOverload(mismatch) => word_mismatch(shader, site, mismatch, report),
        Failure::AmbiguousCall => {
            report
                .at(site, "two overloads fit this call equally well")
                .help("convert the arguments to the types of the one that you mean");
        }
        Failure::UncalledMethod => {
            report
                .at(site, "this is a method, and it is not called")
                .help("add its arguments in brackets");
        }
        _ => {}
    }
}

fn word_mismatch(shader: &Shader<'_>, site: Site<'_>, mismatch: &Mismatch, report: &mut Report) {
    let closest = &mismatch.closest;
    if let Some(given) = float_in_integer_atomic(mismatch) {
        report
            .at(
                site,
                format!(
                    "`{}` takes integers, and this is {}",
                    closest.name,
                    shader.ty(given)
                ),
            )
            .help(
                "keep the value as a fixed-point integer, or swap its bits in a loop that \
                 compares and exchanges",
            );
        return;
    }
    let (message, advice) = match (mismatch.argument, mismatch.wanted_and_given()) {
        (Some(position), Some((wanted, given))) => {
            let parameter = &closest.parameters[position].text;
            let message = format!(
                "`{}` cannot take {} for `{parameter}`",
                closest.name,
                shader.ty(given)
            );
            (message, conversion::way_out(shader, given, wanted))
        }
        _ => (wrong_count(mismatch), missing_parameter(shader, mismatch)),
    };
    let lead = if mismatch.overloads > 1 {
        "closest:"
    } else {
        "it is"
    };
    let mut help = format!("{lead} `{}`", closest.call());
    if let Some(advice) = advice {
        help += &format!("; {advice}");
    }
    let diagnostic = report.at(site, message).help(help);
    if let Some(declared) = mismatch.declared {
        diagnostic.related(declared, "declared here");
    }
}

/// The float, if no overload of the atomic takes one.
fn float_in_integer_atomic(mismatch: &Mismatch) -> Option<Type> {
    let (_, given) = mismatch.wanted_and_given()?;
    let takes_only_integers = |row: &Signature| {
        let scalars = row.constraints[0]
            .as_ref()
            .map(|constraint| &constraint.scalars);
        row.effects.contains(Effects::ATOMIC)
            && scalars.is_some_and(|all| all.iter().all(|scalar| scalar.is_integer()))
    };
    (given.scalar()?.is_float() && mismatch.builtin?.rows().iter().all(takes_only_integers))
        .then_some(given)
}

fn wrong_count(mismatch: &Mismatch) -> String {
    let given = mismatch.arguments.len();
    let least = mismatch.closest.required();
    let most = mismatch.closest.parameters.len();
    let wanted = if least == most {
        counted(least, "argument")
    } else if given < least {
        format!("at least {}", counted(least, "argument"))
    } else {
        format!("at most {}", counted(most, "argument"))
    };
    format!(
        "`{}` takes {wanted}, and this call has {given}",
        mismatch.closest.name
    )
}

/// With one argument too few, names the first parameter that the arguments do not fit.
fn missing_parameter(shader: &Shader<'_>, mismatch: &Mismatch) -> Option<String> {
    if mismatch.arguments.len() + 1 != mismatch.closest.required() {
        return None;
    }
    let conversions = Conversions {
        model: shader.model,
        dialect: shader.dialect,
    };
    let parameters = &mismatch.closest.parameters;
    let pairs = mismatch.arguments.iter().zip(parameters);
    let fitting = pairs
        .take_while(|&(&given, parameter)| conversions.implicit(given, parameter.ty).is_some());
    let name = parameters[fitting.count()].name;
    (!name.is_empty()).then(|| format!("`{name}` is missing"))
}

fn check_objects(context: &Context<'_>, body: &Body, report: &mut Report) {
    let is_in_template = body
        .function
        .is_some_and(|function| context.model[function].is_instance);
    if body.owner.is_some() || body.root.is_none() || is_in_template {
        return;
    }
    for (id, call) in body.function_calls() {
        let callee = &context.model[id];
        let needs_object =
            callee.owner.is_some() && !callee.is(Qualifiers::STATIC) && !callee.is_instance;
        if needs_object && call.receiver.is_none() && call.resolution == Resolution::Sure {
            report
                .at(
                    body.origin.site(body.name_tokens(call)),
                    "this method needs an object",
                )
                .help("call it as `object.method(...)`, or declare it `static`");
        }
    }
}

fn check_atomics(context: &Context<'_>, body: &Body, report: &mut Report) {
    for call in &body.calls {
        let Some(builtin) = call
            .builtin()
            .filter(|builtin| builtin.signature.effects.contains(Effects::ATOMIC))
        else {
            continue;
        };
        for (parameter, &argument) in builtin.parameters().zip(&body[call.arguments]) {
            if parameter.passing != Passing::Reference {
                continue;
            }
            if let ExprKind::Field { field, .. } = body[argument].kind
                && context.model[field].details().bit_width.is_some()
            {
                report
                    .at(body.site(argument), "an atomic cannot work on a bit field")
                    .help("give the value a member of its own");
            }
            let root = &body[body.root_of(argument)];
            // A local that holds an address is only read.
            if let ExprKind::Variable(id) = root.kind
                && context.model[id]
                    .mode
                    .intersects(Modes::LOCAL | Modes::PARAMETER | Modes::PRIVATE)
                && !context.model[id].is(Qualifiers::OTHER_STORAGE)
                && !context.model[id].is(Qualifiers::SPIRV_INTRINSIC)
                && root.access != Access::Read
                && (!context.allows(Feature::AtomicsOnLocals) || is_own_number(context, id))
            {
                let what = match context.model[id].kind {
                    VariableKind::Local => "a local variable",
                    VariableKind::Parameter => "a parameter, which is a copy even if it is `inout`",
                    _ => "a global of which each thread has its own",
                };
                report
                    .at(
                        body.site(argument),
                        format!("an atomic cannot work on {what}"),
                    )
                    .help("pass an element of a buffer, or shared memory")
                    .error_if(
                        !context.allows(Feature::AtomicsOnLocals) || is_entry_point(context, body),
                    );
            }
        }
    }
}

/// Where calls are inlined, a parameter may stand for shared memory. A thread's own number never does.
fn is_own_number(context: &Context<'_>, id: VariableId) -> bool {
    let variable = &context.model[id];
    variable.mode != Modes::PARAMETER
        && variable.ty.innermost().numeric().is_some()
        && variable.details().attributes.is_empty()
}

/// Code in any other function may be dropped before it is refused.
fn is_entry_point(context: &Context<'_>, body: &Body) -> bool {
    body.function
        .is_some_and(|id| context.model[id].details().is(Qualifiers::GROUP_SIZE))
}
