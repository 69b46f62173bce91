use crate::dialect::{Api, Feature};
use crate::flow::{Guard, Summary};
use crate::rules::{Context, Hook, Level, Report, Rule, Shader};
use crate::sema::{Body, ExprId, ExprKind, Failure, Length, Located, Type, Variable, VariableKind};
use crate::source::Premise;
use crate::tables::modes::Modes;
use crate::tables::variables::Tags;
use crate::tables::words::Qualifiers;

pub static RULE: Rule = Rule {
    name: "index",
    level: Level::Error,
    explanation: "Something that has no elements is indexed, an index is no integer, or a \
                  constant index is out of range. A GLSL array without a size takes only constant \
                  indices, unless it ends a buffer or holds resources.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return uv[2];
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return uv[1];
}",
    ],
    hooks: &[
        Hook::Failure(word),
        Hook::Body(check_range),
        Hook::Body(check_unsized),
    ],
};

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    let message = match failure.what {
        Failure::NotIndexable(ty) => format!("{} cannot be indexed", shader.ty(ty)),
        Failure::IndexType(ty) => format!(
            "an index must be a single integer, and this is {}",
            shader.ty(ty)
        ),
        _ => return,
    };
    report.at(failure.site(), message);
}

fn check_range(context: &Context<'_>, body: &Body, report: &mut Report) {
    for (id, expr) in body.exprs() {
        let ExprKind::Index { base, index } = expr.kind else {
            continue;
        };
        let Some(position) = body[index].value.int() else {
            continue;
        };
        let of = body[base].ty;
        let Some((_, Length::Known(length))) = of.elements(context.dialect) else {
            continue;
        };
        if !(0..length.into()).contains(&position) && is_refused(context, body, id, of) {
            report
                .at(
                    body.site(index),
                    format!("{} has no element {position}", context.ty(of)),
                )
                .help(format!(
                    "the indices run from 0 to {}",
                    length.saturating_sub(1)
                ))
                // DXC takes the index for that of a later register.
                .error_if(
                    !context.dialect.habits().drops_dead_code
                        || of.innermost().as_object().is_none(),
                );
        }
    }
}

/// For an index that is out of range.
fn is_refused(context: &Context<'_>, body: &Body, expr: ExprId, of: Type) -> bool {
    if !context.dialect.habits().drops_dead_code || of.shape().is_some() {
        return true;
    }
    // In an array only the validator of DXIL refuses it, and only in code that is kept.
    let stated = context.stated();
    stated.api != Some(Api::Vulkan)
        && stated.hlsl_version != Some(2016)
        && body.origin.instantiated_at.is_none()
        && Summary::of(context.model, body).guard_at(expr) == Guard::Kept
}

fn check_unsized(context: &Context<'_>, body: &Body, report: &mut Report) {
    if !context.allows(Feature::ImplicitlySizedArrays) || context.dialect.version().is_none() {
        return;
    }
    for (id, expr) in body.exprs() {
        let (array, message) = match expr.kind {
            ExprKind::Index { base, index } if !body[index].value.is_constant() => {
                (base, "cannot be indexed by a variable")
            }
            ExprKind::Length { base, .. } => (base, "has no length to ask for"),
            _ => continue,
        };
        if let Some(variable) = never_sized(context, body, array) {
            let name = variable.name;
            let diagnostic = report.at(
                body.site(id),
                format!("`{name}` is declared without a size, and so {message}"),
            );
            if variable.builtin.is_some() {
                diagnostic
                    .help(format!(
                        "declare it again with one, as in `out float {name}[2];`"
                    ))
                    .rests_on(Premise::AllNames);
            } else {
                diagnostic.help("give it a size; only the last member of a `buffer` block gets one when the shader runs").related(variable.span, "declared here");
            }
        }
    }
}

/// The array, if neither the host nor the stage gives it the size that it lacks.
fn never_sized<'a>(context: &Context<'a>, body: &Body, array: ExprId) -> Option<&'a Variable> {
    if !matches!(body[array].ty, Type::Array(written) if written.length == Length::Unsized) {
        return None;
    }
    let (ExprKind::Variable(id) | ExprKind::Field { field: id, .. }) = body[array].kind else {
        return None;
    };
    let variable = &context.model[id];
    let is_sized_elsewhere = match variable.kind {
        _ if let Some((entry, _)) = variable.builtin => {
            !(entry.has(Tags::PerVertex)
                && variable.kind == VariableKind::Global
                && context.dialect.is_strict())
        }
        _ if variable.mode.intersects(Modes::INPUT | Modes::OUTPUT) => true,
        VariableKind::Field(owner) => {
            let may_end_open = variable.mode != Modes::UNIFORM_BUFFER
                || context
                    .dialect
                    .enables("GL_EXT_uniform_buffer_unsized_array");
            may_end_open && context.model[owner].fields.last() == Some(&id)
        }
        _ => variable.ty.innermost().numeric().is_none() || variable.is(Qualifiers::OTHER_STORAGE),
    };
    (!is_sized_elsewhere).then_some(variable)
}
