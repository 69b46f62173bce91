//! The array that ends a GLSL buffer has no size until the shader runs, so it is no value.

use crate::dialect::Feature;
use crate::rules::{Context, Report};
use crate::sema::{Body, ExprId, ExprKind, Length, Type};
use crate::tables::modes::Modes;
use crate::tables::words::Qualifiers;

pub(super) fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    if !context.allows(Feature::ImplicitlySizedArrays) {
        return;
    }
    for value in whole_values(context, body) {
        let value = body.unconverted(value);
        if let ExprKind::Variable(member) | ExprKind::Field { field: member, .. } = body[value].kind
            && let Type::Array(array) = body[value].ty
            && array.length == Length::Unsized
            && context.model[member].mode == Modes::STORAGE_BUFFER
        {
            let name = context.model[member].name;
            report
                .at(body.site(value), format!("`{name}` has no size until the shader runs, so it cannot be copied or passed"))
                .help("use its elements one by one; a function can index the buffer itself");
        }
    }
}

/// What is passed, assigned or assigned to. glslang lets one such array be assigned to another.
fn whole_values(context: &Context<'_>, body: &Body) -> Vec<ExprId> {
    let initializers = body
        .definitions
        .iter()
        .filter_map(|definition| definition.initializer);
    let mut values: Vec<ExprId> = initializers.collect();
    for (_, expr) in body.exprs() {
        if let ExprKind::Assign { target, source } = expr.kind
            && body[target].ty != body[body.unconverted(source)].ty
        {
            values.extend([target, source]);
        }
    }
    for (id, call) in body.function_calls() {
        if !context.model[id].is(Qualifiers::SPIRV_INTRINSIC) {
            values.extend(&body[call.arguments]);
        }
    }
    values
}
