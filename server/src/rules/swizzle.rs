use super::{Context, Diagnostic};
use crate::sema::{SWIZZLE_SETS, SwizzleProblem};
use crate::source::{Name, Span};
use crate::tables::numeric::{Numeric, Shape};

rule!(
    "swizzle",
    Error,
    "A swizzle names a component that the value does not have, mixes `xyzw` with `rgba`, or has more than \
     four letters.",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return uv.xyzz;
}",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return uv.xyyy;
}"
);

pub(super) fn word(
    context: &Context<'_>,
    span: Span,
    base: Numeric,
    letters: Name,
    problem: SwizzleProblem,
) -> Diagnostic {
    let ty = context.ty(base);
    let message = match problem {
        SwizzleProblem::Beyond(letter) if !base.shape.is_matrix() => {
            format!("{ty} has no component `{letter}`")
        }
        SwizzleProblem::Beyond(_) | SwizzleProblem::NotAComponent => {
            format!("{ty} has no member `{letters}`")
        }
        SwizzleProblem::MixedSets => format!("`{letters}` mixes the letters of different sets"),
        SwizzleProblem::TooLong => format!("`{letters}` has more than four components"),
    };
    let size = usize::from(base.shape.components().min(4));
    RULE.at(span, message).help(match base.shape {
        Shape::Matrix { .. } if context.is_glsl() => "index a matrix: `m[column][row]`".into(),
        Shape::Matrix { rows, columns } => format!(
            "its elements run from `_m00` to `_m{}{}`, or from `_11` to `_{rows}{columns}`",
            rows - 1,
            columns - 1
        ),
        _ => format!(
            "its components are `{}`, or `{}`",
            &SWIZZLE_SETS[0][..size],
            &SWIZZLE_SETS[1][..size]
        ),
    })
}
