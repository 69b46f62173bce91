use crate::dialect::Feature;
use crate::rules::{Context, Hook, Level, Report, Rule, Shader};
use crate::sema::{Failure, Located, SwizzleProblem};
use crate::tables::numeric::Shape;

pub static RULE: Rule = Rule {
    name: "swizzle",
    level: Level::Error,
    explanation: "A swizzle names a component that the value does not have, mixes `xyzw` with \
        `rgba`, or has more than four letters.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return uv.xyzz;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return uv.xyyy;
}",
    ],
    hooks: &[Hook::Failure(word)],
};

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    let Failure::Swizzle {
        base,
        letters,
        problem,
    } = failure.what
    else {
        return;
    };
    let ty = shader.ty(base);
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
    report
        .at(failure.site(), message)
        .help(components_of(shader, base.shape));
}

fn components_of(context: &Context<'_>, shape: Shape) -> String {
    let Shape::Matrix { rows, columns } = shape else {
        let size = usize::from(shape.components().min(4));
        let sets = context.dialect.spelling().swizzle_sets;
        return format!(
            "its components are `{}`, or `{}`",
            &sets[0][..size],
            &sets[1][..size]
        );
    };
    if !context.allows(Feature::MatrixSwizzles) {
        return "index a matrix: `m[column][row]`".into();
    }
    let last = format!("_m{}{}", rows - 1, columns - 1);
    format!("its elements run from `_m00` to `{last}`, or from `_11` to `_{rows}{columns}`")
}
