use super::{Context, Diagnostic};
use crate::preprocess::Kind;
use crate::sema::Type;
use crate::source::Span;

rule!(
    "operands",
    Error,
    "An operator does not apply to these types.",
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
}"
);

pub(super) fn word(
    context: &Context<'_>,
    span: Span,
    operator: Kind,
    left: Type,
    right: Option<Type>,
) -> Diagnostic {
    let types = right.map_or(context.ty(left), |right| {
        format!("{} and {}", context.ty(left), context.ty(right))
    });
    let help = left.numeric().zip(right.unwrap_or(left).numeric()).and_then(|(left, right)| {
        let has_float = left.scalar.is_float() || right.scalar.is_float();
        let is_wide = left.shape.components() > 1 || right.shape.components() > 1;
        Some(match operator {
            Kind::Percent if has_float => "for floats, write `mod(x, y)`",
            Kind::Ampersand | Kind::Bar | Kind::Caret | Kind::Tilde | Kind::ShiftLeft | Kind::ShiftRight
                if has_float =>
            {
                "it takes integers"
            }
            Kind::Less | Kind::Greater | Kind::LessEqual | Kind::GreaterEqual
                if is_wide && context.is_glsl() =>
            {
                "compare vectors with `lessThan` and its kin"
            }
            _ if left.shape != right.shape && left.shape.components().min(right.shape.components()) > 1 => {
                "their sizes do not match"
            }
            _ if left.scalar != right.scalar && context.unit.dialect().is_es() => {
                "GLSL ES converts nothing by itself: write `1.0` for a float, or use a constructor"
            }
            _ => return None,
        })
    });
    Diagnostic {
        help: help.map(String::from),
        ..RULE.at(
            span,
            format!("`{}` does not apply to {types}", operator.text()),
        )
    }
}
