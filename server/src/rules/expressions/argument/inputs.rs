//! The builtins that take a stage's input itself, and not its value.

use crate::dialect::{Api, Feature};
use crate::reflect::{Liveness, Reach};
use crate::rules::{Context, Report, Shader};
use crate::sema::{Body, BuiltinCall, ExprId, ExprKind, Model, Type, VariableId, VariableKind};
use crate::tables::builtins::Tags;
use crate::tables::modes::Modes;
use crate::tables::numeric::Scalar;
use crate::tables::words::Qualifiers;

pub(super) fn check(
    context: &Context<'_>,
    body: &Body,
    call: &BuiltinCall,
    argument: ExprId,
    report: &mut Report,
) {
    // Where inputs are parameters, they may come through any number of calls and copies.
    if context.allows(Feature::NamedEntryPoints) {
        return;
    }
    let site = body.site(argument);
    let name = call.builtin.name;
    let Some(variable) = body.root_variable(argument).map(|id| &context.model[id]) else {
        if body[argument].ty != Type::Unknown {
            let message =
                format!("`{name}` interpolates an input anew, and cannot take a computed value");
            report.at(site, message);
        }
        return;
    };
    let others = Modes::LOCAL | Modes::PARAMETER | Modes::PRIVATE | Modes::UNIFORM;
    if variable.mode.intersects(others) {
        let own = variable.name;
        let message = format!("`{name}` interpolates an input anew, and `{own}` is none");
        report
            .at(site, message)
            .help("pass the `in` variable itself");
    } else if context.dialect.is_es() && is_part(context.model, body, argument) {
        report
            .at(
                site,
                format!("in GLSL ES `{name}` takes a whole input, or an element of an array"),
            )
            .help("pick the component from the result, and pass a struct's members one by one");
    }
}

/// Of a vector or a struct. A block's member is an input of its own.
fn is_part(model: &Model, body: &Body, expr: ExprId) -> bool {
    match body[expr].kind {
        ExprKind::Swizzle { .. } => true,
        ExprKind::Field { base, .. } => model.block_of(body[base].ty).is_none(),
        ExprKind::Index { base, .. } => {
            let shape = body[base].ty.shape();
            shape.is_some_and(|shape| !shape.is_matrix()) || is_part(model, body, base)
        }
        _ => false,
    }
}

/// Only in the entry point is it plain which input is meant.
pub(super) fn check_flat(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let Some(body) = shader.entry_body(reach) else {
        return;
    };
    let is_kept = || {
        reach.uses.iter().any(|reached| {
            let call = reached.used.builtin();
            reached.liveness == Liveness::Sure
                && call.is_some_and(|call| call.builtin.has(Tags::TakesFlat))
        })
    };
    for call in body
        .calls
        .iter()
        .filter(|call| call.has_tag(Tags::TakesFlat))
    {
        let Some(&argument) = body[call.arguments].first() else {
            continue;
        };
        let is_float = body[argument].ty.scalar().is_some_and(Scalar::is_float);
        if is_float && is_interpolated(shader.model, body, argument) {
            let is_refused =
                shader.dialect.target.is_validated() || shader.stated().api == Some(Api::Vulkan);
            report
                .at(
                    body.site(argument),
                    "only a `nointerpolation` input has a value for each vertex",
                )
                .help("declare it `nointerpolation`")
                .error_if(is_refused && is_kept());
        }
    }
}

fn is_interpolated(model: &Model, body: &Body, input: ExprId) -> bool {
    let is_plain = |id: VariableId| !model[id].is(Qualifiers::FLAT) && !model[id].is_doubtful();
    match body[input].kind {
        ExprKind::Variable(id) => model[id].kind == VariableKind::Parameter && is_plain(id),
        ExprKind::Field { base, field } => is_plain(field) && is_interpolated(model, body, base),
        ExprKind::Swizzle { base, .. } | ExprKind::Index { base, .. } => {
            is_interpolated(model, body, base)
        }
        _ => false,
    }
}
