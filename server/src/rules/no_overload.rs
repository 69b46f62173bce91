use super::{Context, Diagnostic, conversion, counted};
use crate::sema::{Conversions, Mismatch, Type};
use crate::source::Span;

rule!(
    "no-overload",
    Error,
    "The arguments fit no overload of the function. The message names the closest one and the argument \
     that differs.",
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
}"
);

pub(super) fn word(context: &Context<'_>, span: Span, mismatch: &Mismatch) -> Diagnostic {
    let (closest, given) = (&mismatch.closest, mismatch.arguments.len());
    let name = closest.name;
    let mut help = format!(
        "{}`{}`",
        if mismatch.overloads > 1 {
            "closest: "
        } else {
            "it is "
        },
        closest.call()
    );
    let message = match mismatch.argument.and_then(|position| {
        Some((
            closest.parameters.get(position)?,
            mismatch.arguments[position],
        ))
    }) {
        Some((parameter, argument)) => {
            help += &conversion::way_out(context, argument, parameter.ty)
                .map_or(String::new(), |way| format!("; {way}"));
            format!(
                "`{name}` cannot take {} for `{}`",
                context.ty(argument),
                parameter.text
            )
        }
        None => {
            let (least, most) = (
                closest
                    .parameters
                    .iter()
                    .filter(|parameter| !parameter.optional)
                    .count(),
                closest.parameters.len(),
            );
            help += &missing(context, mismatch, least)
                .map_or(String::new(), |name| format!("; `{name}` is missing"));
            let (bound, count) = if given < least {
                ("at least ", least)
            } else {
                ("at most ", most)
            };
            format!(
                "`{name}` takes {}{}, and this call has {given}",
                if least == most { "" } else { bound },
                counted(count, "argument")
            )
        }
    };
    mismatch
        .declared
        .into_iter()
        .fold(RULE.at(span, message).help(help), |diagnostic, declared| {
            diagnostic.related(declared, "declared here")
        })
}

/// With one argument too few, the first parameter that the arguments do not fit.
fn missing(context: &Context<'_>, mismatch: &Mismatch, least: usize) -> Option<&'static str> {
    let conversions = Conversions {
        model: context.model,
        dialect: context.unit.dialect(),
    };
    let fits = |position: usize, wanted: Type| {
        mismatch
            .arguments
            .get(position)
            .is_some_and(|&given| conversions.implicit(given, wanted).is_some())
    };
    let mut parameters = mismatch
        .closest
        .parameters
        .iter()
        .enumerate()
        .filter(|_| mismatch.arguments.len() + 1 == least);
    parameters
        .find(|(position, parameter)| !fits(*position, parameter.ty))
        .map(|(_, parameter)| parameter.name)
        .filter(|name| !name.is_empty())
}
