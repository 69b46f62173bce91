//! A global constant that is computed from a specialization constant can use only what `OpSpecConstantOp` has.

use crate::dialect::Feature;
use crate::preprocess::Kind;
use crate::rules::{Context, Report};
use crate::sema::{Body, ExprId, ExprKind, VariableKind};
use crate::tables::numeric::Scalar;
use crate::tables::words::Qualifiers;

pub(super) fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    let [definition] = body.definitions[..] else {
        return;
    };
    let constant = &context.model[definition.variable];
    if constant.kind != VariableKind::Global
        || !constant.is(Qualifiers::SPECIALIZED)
        || context.allows(Feature::VaryingGlobalConstants)
    {
        return;
    }
    // An expression comes after its parts.
    let mut is_specialized: Vec<bool> = Vec::new();
    for (id, expr) in body.exprs() {
        let mut operands: Vec<ExprId> = Vec::new();
        body.visit_parts(id, &mut |part| {
            operands.extend((is_specialized.get(part.index()) == Some(&true)).then_some(part))
        });
        if let Some(what) = operands
            .iter()
            .find_map(|&operand| refused_use(body, id, operand))
        {
            report
                .at(
                    body.site(id),
                    format!("a global `const` cannot {what} a specialization constant"),
                )
                .help("drop `const`, or move the constant into a function");
            return;
        }
        let is_named = matches!(expr.kind, ExprKind::Variable(named) if context.model[named].is(Qualifiers::SPECIALIZED));
        is_specialized.push(is_named || !operands.is_empty());
    }
}

fn refused_use(body: &Body, expr: ExprId, operand: ExprId) -> Option<&'static str> {
    let is_float = |id: ExprId| body[id].ty.scalar().map(Scalar::is_float);
    let (result, given) = (is_float(expr)?, is_float(operand)?);
    match body[expr].kind {
        ExprKind::Call(_) => Some("call a function with"),
        ExprKind::Unary {
            operator: Kind::Minus,
            ..
        }
        | ExprKind::Binary { .. }
            if given =>
        {
            Some("compute in floats with")
        }
        ExprKind::Convert(_) | ExprKind::Construct(_) if result != given => {
            Some("convert between floats and integers with")
        }
        _ => None,
    }
}
