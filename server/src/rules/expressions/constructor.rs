use crate::dialect::Feature;
use crate::rules::{Context, Hook, Level, Report, Rule, Shader, counted};
use crate::sema::{Body, ExprId, ExprKind, Failure, Located, Object, Type};
use crate::tables::numeric::Shape;
use crate::tables::objects::Traits;

pub static RULE: Rule = Rule {
    name: "constructor",
    level: Level::Error,
    explanation: "A constructor or initializer list has too few or too many components for its \
        type.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return float4(uv, 1);
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return float4(uv, 0, 1);
}",
    ],
    hooks: &[Hook::Failure(word), Hook::Body(check)],
};

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    let (ty, wanted, given, noun) = match failure.what {
        Failure::Components { ty, wanted, given } => (ty, wanted, given, "component"),
        Failure::Items { ty, wanted, given } => (ty, wanted, given, "value"),
        Failure::ConstructorArgument { ty, argument } => {
            report.at(
                failure.site(),
                format!(
                    "{} cannot be made from {}",
                    shader.ty(ty),
                    shader.ty(argument)
                ),
            );
            return;
        }
        _ => return,
    };
    let help = if given == 1 && shader.allows(Feature::FunctionalCasts) {
        format!("to repeat one value, cast it: `({})x`", shader.spell(ty))
    } else if given < wanted {
        format!("add {}", counted(wanted - given, noun))
    } else {
        format!("remove {}", counted(given - wanted, noun))
    };
    let message = format!(
        "{} needs {}, and this gives {given}",
        shader.ty(ty),
        counted(wanted, noun)
    );
    report.at(failure.site(), message).help(help);
}

fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    for (_, expr) in body.exprs() {
        let ExprKind::Construct(arguments) = expr.kind else {
            continue;
        };
        let arguments = &body[arguments];
        let is_matrix = |ty: Type| ty.shape().is_some_and(Shape::is_matrix);
        let has_matrix = || {
            arguments
                .iter()
                .any(|&argument| is_matrix(body[argument].ty))
        };
        let (message, help) = match expr.ty {
            Type::Struct(..) | Type::Array(_)
                if arguments.len() > 1 && !context.allows(Feature::StructConstructors) =>
            {
                (
                    "HLSL has no constructors for structs and arrays",
                    "declare a variable with a list, as in `Light light = { color, power };`",
                )
            }
            Type::Struct(..)
                if arguments.is_empty() && context.dialect.target.is_shader_model_6() =>
            {
                (
                    "an HLSL struct has no default constructor",
                    "to fill it with zeros, cast one, as in `(Light)0`",
                )
            }
            Type::Object(made)
                if context.allows(Feature::HandleConstructors)
                    && !can_combine(context, body, made, arguments) =>
            {
                (
                    "a combined sampler is made from a texture of the same shape and a sampler",
                    "write it as in `sampler2D(albedo, bilinear)`",
                )
            }
            ty if is_matrix(ty)
                && arguments.len() > 1
                && !context.allows(Feature::MatrixAmongArguments)
                && has_matrix() =>
            {
                (
                    "a matrix that is made from a matrix takes no other argument",
                    "pass its columns one by one",
                )
            }
            _ => continue,
        };
        report.at(body.origin.site(expr.tokens), message).help(help);
    }
}

/// `sampler2D(texture, sampler)`, or a bindless handle from a number.
fn can_combine(context: &Context<'_>, body: &Body, made: &Object, arguments: &[ExprId]) -> bool {
    let types: Vec<Type> = arguments
        .iter()
        .map(|&argument| body[argument].ty)
        .collect();
    if !made.kind.is(Traits::Combined) || types.contains(&Type::Unknown) {
        return true;
    }
    match types[..] {
        [Type::Object(texture), Type::Object(sampler)] => {
            sampler.kind.is(Traits::Sampler) && texture.kind.has_form_of(made.kind)
        }
        [Type::Numeric(_)] => true,
        _ => context.allows(Feature::OpaqueVariables),
    }
}
