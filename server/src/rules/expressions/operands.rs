use crate::dialect::Feature;
use crate::preprocess::Kind;
use crate::rules::{Context, Hook, Level, Report, Rule, Shader};
use crate::sema::{Body, Expr, ExprKind, Failure, Located, Type, why_place_is_read_only};
use crate::tables::numeric::Scalar;
use crate::tables::objects::Traits;

pub static RULE: Rule = Rule {
    name: "operands",
    level: Level::Error,
    explanation: "An operator does not apply to these types.",
    examples: &[
        "// glslang: -V -S frag
#version 450
layout(binding = 0) uniform Scene { vec3 tint; };
layout(location = 0) out vec4 color;
void main() {
    color = vec4(1) * tint;
}",
        "// glslang: -V -S frag
#version 450
layout(binding = 0) uniform Scene { vec3 tint; };
layout(location = 0) out vec4 color;
void main() {
    color = vec4(1) * vec4(tint, 1);
}",
    ],
    hooks: &[
        Hook::Failure(word),
        Hook::Body(check_choices),
        Hook::Body(check_arithmetic),
        Hook::Body(check_handles),
    ],
};

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    let Failure::Operands {
        operator,
        left,
        right,
    } = failure.what
    else {
        return;
    };
    let types = match right {
        Some(right) => format!("{} and {}", shader.ty(left), shader.ty(right)),
        None => shader.ty(left),
    };
    let diagnostic = report.at(
        failure.site(),
        format!("`{}` does not apply to {types}", operator.text()),
    );
    if let Some(help) = way_out(shader, operator, left, right.unwrap_or(left)) {
        diagnostic.help(help);
    }
}

fn way_out(context: &Context<'_>, operator: Kind, left: Type, right: Type) -> Option<&'static str> {
    let left = left.numeric()?;
    let right = right.numeric()?;
    let has_float = left.scalar.is_float() || right.scalar.is_float();
    let widths = [left.shape.components(), right.shape.components()];
    let compares_vectors = widths != [1, 1] && !context.allows(Feature::ComponentwiseOperators);
    Some(match operator {
        Kind::Percent if has_float => "for floats, write `mod(x, y)`",
        Kind::Caret if has_float => {
            "`^` is the exclusive or of integers; for a power, write `pow(x, y)`"
        }
        Kind::Ampersand | Kind::Bar | Kind::Tilde | Kind::ShiftLeft | Kind::ShiftRight
            if has_float =>
        {
            "it takes integers"
        }
        Kind::Less | Kind::Greater | Kind::LessEqual | Kind::GreaterEqual if compares_vectors => {
            "compare vectors with `lessThan` and its kin"
        }
        Kind::Star
            if left.shape.is_matrix() != right.shape.is_matrix()
                && !widths.contains(&1)
                && context.allows(Feature::ComponentwiseOperators) =>
        {
            "in HLSL `*` multiplies component by component; for a matrix product, write `mul(a, b)`"
        }
        Kind::Star if left.shape.is_matrix() && widths == [16, 3] => {
            "a point needs a fourth component, as in `vec4(position, 1.0)`; for a direction it is 0"
        }
        _ if left.shape != right.shape && !widths.contains(&1) => "their sizes do not match",
        _ if left.scalar != right.scalar && context.dialect.is_es() => {
            "GLSL ES converts nothing by itself: write `1.0` for a float, or use a constructor"
        }
        _ => return None,
    })
}

fn check_choices(context: &Context<'_>, body: &Body, report: &mut Report) {
    for (_, expr) in body.exprs() {
        let ExprKind::Choice { .. } = expr.kind else {
            continue;
        };
        let site = body.origin.site(expr.tokens);
        match expr.ty {
            Type::Object(object)
                if object.kind.has_texels() && !context.allows(Feature::ChoiceOfOpaques) =>
            {
                report
                    .at(
                        site,
                        "`?:` cannot choose between samplers, textures or images",
                    )
                    .help("read from both, and choose between the results");
            }
            Type::Struct(..) | Type::Array(_) if !context.allows(Feature::ChoiceOfAggregates) => {
                report
                    .at(site, "`?:` cannot choose between structs or arrays")
                    .help("use `if` and `else`");
            }
            _ => {}
        }
    }
}

/// For operands that have a type, but that no GPU instruction takes.
fn check_arithmetic(context: &Context<'_>, body: &Body, report: &mut Report) {
    if !context.dialect.target.is_shader_model_6() {
        return;
    }
    for (_, expr) in body.exprs() {
        if let Some((message, help)) = why_refused(body, expr) {
            report.at(body.origin.site(expr.tokens), message).help(help);
        }
    }
}

fn why_refused(body: &Body, expr: &Expr) -> Option<(&'static str, &'static str)> {
    const ON_BOOL: (&str, &str) = (
        "a `bool` cannot be counted or computed with in place",
        "use an `int`, or `|=`, `&=` or `^=`",
    );
    let (operator, working) = match expr.kind {
        ExprKind::Step { target, .. } => {
            return match body[target].ty {
                Type::Enum(..) => Some((
                    "an enum cannot be counted up or down",
                    "count an `int`, and cast it",
                )),
                ty => (ty.scalar()? == Scalar::Bool).then_some(ON_BOOL),
            };
        }
        ExprKind::Compound { operator, .. } if expr.ty.scalar() == Some(Scalar::Bool) => {
            return (!matches!(operator, Kind::Ampersand | Kind::Bar | Kind::Caret))
                .then_some(ON_BOOL);
        }
        ExprKind::Compound {
            operator, working, ..
        } => (operator, working?),
        ExprKind::Binary { operator, .. } => (operator, expr.ty.scalar()?),
        _ => return None,
    };
    match (operator, working) {
        (Kind::Slash | Kind::Percent, Scalar::Min16Int | Scalar::Min12Int) => Some((
            "a signed integer of minimum precision cannot be divided",
            "cast it to `int` first",
        )),
        (Kind::Percent, Scalar::F64) => Some((
            "`%` does not apply to doubles",
            "cast them to `float`, or write `a - b * trunc(a / b)`",
        )),
        _ => None,
    }
}

/// Where a handle is no value, neither is a struct that holds one.
fn check_handles(context: &Context<'_>, body: &Body, report: &mut Report) {
    if context.allows(Feature::OpaqueVariables) {
        return;
    }
    for (_, expr) in body.exprs() {
        let (operand, action) = match expr.kind {
            ExprKind::Binary {
                operator: Kind::Equal | Kind::NotEqual,
                left,
                ..
            } => (left, "compared"),
            // A uniform is `read-only`'s to refuse.
            ExprKind::Assign { target, .. }
                if why_place_is_read_only(context.model, body, target, context.dialect)
                    .is_none() =>
            {
                (target, "assigned")
            }
            ExprKind::Construct(arguments)
                if expr.ty.numeric().is_some() && !body[arguments].is_empty() =>
            {
                (body[arguments][0], "converted")
            }
            _ => continue,
        };
        let ty = body[operand].ty;
        let is_handle = |part: &Type| {
            part.is_object(Traits::Combined | Traits::Texture | Traits::Storage | Traits::Sampler)
        };
        if ty.numeric().is_none() && context.model.stored_parts(ty).iter().any(is_handle) {
            report
                .at(
                    body.origin.site(expr.tokens),
                    format!(
                        "{} cannot be {action}: a sampler, a texture or an image is no value",
                        context.ty(ty)
                    ),
                )
                .help("keep an index into an array of them instead");
        }
    }
}
