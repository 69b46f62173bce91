//! The uses of memory that DXC refuses where an entry point gets to them.

use crate::dialect::Stage;
use crate::flow::Summary;
use crate::reflect::{Liveness, Reach};
use crate::rules::{Report, Shader};
use crate::sema::{Access, Body, Call, ExprId, ExprKind, Resolution};
use crate::tables::builtins::Tags;
use crate::tables::numeric::Shape;
use crate::tables::objects::Traits;
use crate::tables::signature::Effects;
use crate::tables::words::Qualifiers;

pub(super) fn check_atomics(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    if !shader.dialect.target.is_shader_model_6() || shader.stated().skip_validation {
        return;
    }
    for function in reach.functions() {
        let Some(body) = &shader.model[function].body else {
            continue;
        };
        for call in body
            .calls
            .iter()
            .filter(|call| is_atomic_on_component(body, call))
        {
            report
                .at(
                    body.origin.site(body.name_tokens(call)),
                    "an atomic cannot work on one component of a texel",
                )
                .help("use a texture of `uint`, or a structured buffer")
                .error_if(reach.runs(function) == Liveness::Sure);
        }
    }
}

fn is_atomic_on_component(body: &Body, call: &Call) -> bool {
    if !call.has_effects(Effects::ATOMIC) || call.resolution != Resolution::Sure {
        return false;
    }
    let Some(&target) = body[call.arguments].first() else {
        return false;
    };
    let (ExprKind::Swizzle { base: texel, .. } | ExprKind::Index { base: texel, .. }) =
        body[target].kind
    else {
        return false;
    };
    let ExprKind::Call(lookup) = body[texel].kind else {
        return false;
    };
    let is_typed = |resource: ExprId| body[resource].ty.is_object(Traits::DIMENSIONS);
    body[lookup].has_tag(Tags::Subscript)
        && body[lookup].receiver.is_some_and(is_typed)
        && body[texel]
            .ty
            .shape()
            .is_some_and(|shape| shape != Shape::Scalar)
}

pub(super) fn check_mesh_outputs(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let is_mesh = reach.entry.stage == Some(Stage::Mesh) && shader.dialect.target.is_validated();
    let Some(body) = shader.entry_body(reach).filter(|_| is_mesh) else {
        return;
    };
    let idle = Summary::of(shader.model, body).idle_reads(shader.model);
    for (id, expr) in body.exprs() {
        let (ExprKind::Swizzle { base, .. } | ExprKind::Index { base, .. }) = expr.kind else {
            continue;
        };
        let Some(output) = body.root_variable(base).map(|root| &shader.model[root]) else {
            continue;
        };
        let is_element = matches!(body[base].kind, ExprKind::Variable(_));
        if output.is(Qualifiers::INDICES) && !is_element {
            report
                .at(
                    body.site(id),
                    "the indices of a primitive can only be written all at once",
                )
                .help(format!(
                    "assign a whole {}",
                    shader.ty(output.ty.innermost())
                ));
        } else if output
            .is(Qualifiers::PER_VERTEX | Qualifiers::PER_PRIMITIVE | Qualifiers::INDICES)
            && is_element
            && expr.access == Access::Read
        {
            report
                .at(
                    body.site(id),
                    format!("a mesh shader cannot read its output `{}`", output.name),
                )
                .help("keep the value in a local variable")
                .error_if(!idle.contains(&body.site(base).span()));
        }
    }
}
