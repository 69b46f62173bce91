//! What only an object gives a meaning to: `this`, and the members that are not `static`.

use crate::rules::{Context, Report};
use crate::sema::{Body, ExprKind, VariableKind};
use crate::tables::words::Qualifiers;

pub(super) fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    let model = context.model;
    let Some(function) = body.function.map(|id| &model[id]) else {
        return;
    };
    if function.owner.is_none() || !function.is(Qualifiers::STATIC) {
        return;
    }
    for (id, expr) in body.exprs() {
        let name = match expr.kind {
            ExprKind::This => "this",
            ExprKind::Variable(used) if matches!(model[used].kind, VariableKind::Field(_)) => {
                model[used].name.as_str()
            }
            _ => continue,
        };
        report
            .at(
                body.site(id),
                format!("`{name}` needs an object, and a `static` method has none"),
            )
            .help("remove `static`, or pass the object as a parameter");
    }
}
