//! DXC takes any offset that its optimizer makes a constant. These it cannot.

use crate::dialect::Api;
use crate::reflect::{ADVANCED_TEXTURES, Liveness, Reach};
use crate::rules::support::call_paths::show_path;
use crate::rules::support::loop_bounds::Bounds;
use crate::rules::{Report, Shader};
use crate::sema::{Body, Call, ExprId, ExprKind, StmtKind, Value, VariableId};
use crate::tables::builtins::Tags;
use crate::tables::signature::Role;

pub(super) fn check(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let stated = shader.stated();
    let is_vulkan = stated.api == Some(Api::Vulkan);
    let needs_constants = is_vulkan || stated.shader_model < Some(ADVANCED_TEXTURES);
    if !shader.dialect.target.is_shader_model_6() || !needs_constants || stated.skip_validation {
        return;
    }
    for reached in &reach.uses {
        let Some(builtin) = reached.used.builtin() else {
            continue;
        };
        if builtin.offsets.is_constant()
            || builtin.builtin.has(Tags::Gathers)
            || reached.liveness != Liveness::Sure
        {
            continue;
        }
        let Some(body) = shader.model[reached.function].body.as_deref() else {
            continue;
        };
        let is_this =
            |call: &&Call| body.origin.site(body.name_tokens(call)).span() == reached.used.span;
        let Some(offset) = body
            .calls
            .iter()
            .find(is_this)
            .and_then(|call| offset_of(body, call))
        else {
            continue;
        };
        // For Direct3D, `unavailable` says which shader model takes a uniform.
        let is_uniform = is_vulkan && body[offset].value == Value::Varying;
        let bounds = Bounds::new(shader.model, reach, body);
        if is_uniform || counts_rolled_loop(&bounds, body, offset) {
            let diagnostic = report.at(
                body.site(offset),
                "a texel offset must be known when compiling, and this is not",
            );
            diagnostic.help("add it to the coordinate instead");
            show_path(diagnostic, shader, reach, reached.function);
        }
    }
}

fn offset_of(body: &Body, call: &Call) -> Option<ExprId> {
    let mut pairs = call.builtin()?.parameters().zip(&body[call.arguments]);
    let (_, &offset) = pairs.find(|(parameter, _)| parameter.role == Role::Offset)?;
    Some(offset)
}

/// Whether a component of the offset is the counter of a loop that stays one.
fn counts_rolled_loop(bounds: &Bounds<'_>, body: &Body, offset: ExprId) -> bool {
    let is_counter = |variable: VariableId| {
        body.stmts().any(|statement| {
            let StmtKind::Loop(parts) = &statement.kind else {
                return false;
            };
            let stepped = parts.step.and_then(|step| match body[step].kind {
                ExprKind::Step { target, .. } => body.root_variable(target),
                _ => None,
            });
            let is_unrolled = body.attributes.iter().any(|(attribute, marked)| {
                attribute.name == "unroll" && body[*marked].tokens.first == statement.tokens.first
            });
            stepped == Some(variable) && !is_unrolled && bounds.varying_bound(parts).is_some()
        })
    };
    let offset = body.unconverted(offset);
    let components = match body[offset].kind {
        ExprKind::Construct(arguments) => &body[arguments],
        _ => std::slice::from_ref(&offset),
    };
    components.iter().any(|&component| {
        matches!(body[body.unconverted(component)].kind, ExprKind::Variable(variable) if is_counter(variable))
    })
}
