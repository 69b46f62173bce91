use super::{Context, Diagnostic, Fix};
use crate::dialect::Stage;
use crate::sema::{StructKind, Variable};
use crate::tables::modes::Modes;
use crate::tables::numeric::Scalar;
use crate::tables::words::Qualifiers;

rule!(
    "flat",
    Error,
    "Integers and doubles cannot be interpolated, so a GLSL fragment input that holds one must be `flat`.",
    "// glslang: -V -S frag
#version 450
layout(location = 0) in uint tile;
layout(location = 0) out vec4 color;
void main() {
    color = vec4(tile);
}",
    "// glslang: -V -S frag
#version 450
layout(location = 0) flat in uint tile;
layout(location = 0) out vec4 color;
void main() {
    color = vec4(tile);
}"
);

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    let (model, dialect) = (context.model, context.unit.dialect());
    let mode = match dialect.target.stated.stage.filter(|_| context.is_glsl()) {
        Some(Stage::Fragment) => Modes::INPUT,
        Some(Stage::Vertex)
            if dialect
                .version()
                .is_some_and(|version| version.is_es() && version.number == 300) =>
        {
            Modes::OUTPUT
        }
        _ => return,
    };
    let is_interpolated = |variable: &&Variable| {
        !variable.is(Qualifiers::FLAT | Qualifiers::PER_VERTEX | Qualifiers::PER_PRIMITIVE)
            && !variable.doubtful
    };
    for whole in model
        .global_variables()
        .map(|(_, variable)| variable)
        .filter(|variable| variable.mode == mode)
        .filter(is_interpolated)
    {
        let block = whole
            .ty
            .innermost()
            .as_struct()
            .filter(|&id| model[id].kind == StructKind::Block);
        let variables = block.map_or(vec![whole], |id| {
            model[id]
                .fields
                .iter()
                .map(|&field| &model[field])
                .filter(is_interpolated)
                .collect()
        });
        for variable in variables {
            let Some(scalar) = model
                .parts(variable.ty)
                .iter()
                .filter_map(|part| part.scalar())
                .find(|&scalar| needs_flat(whole, scalar))
            else {
                continue;
            };
            // Old versions want it before the storage qualifier, and after any layout.
            let words = variable
                .details()
                .words
                .iter()
                .filter(|(_, word)| word.name != "layout");
            let at = words
                .map(|(span, _)| *span)
                .next()
                .unwrap_or(variable.declaration)
                .at_start();
            let message = format!(
                "`{}` holds {}, which cannot be interpolated",
                variable.name,
                context.ty(scalar)
            );
            out.push(
                RULE.at(variable.span, message)
                    .help("declare it `flat`")
                    .fix(Fix::new("Add `flat`", at, "flat ").safe()),
            );
        }
    }
}

/// In a struct or a block, glslang only looks for the plain types.
fn needs_flat(variable: &Variable, scalar: Scalar) -> bool {
    scalar == Scalar::F64
        || scalar.is_integer()
            && (scalar.bits() == 32 || variable.ty.innermost().as_struct().is_none())
}
