//! A shader that declares `gl_PerVertex` again has only the members that it lists there.

use crate::rules::{Report, Shader};
use crate::sema::ExprKind;
use crate::source::Premise;
use crate::tables::modes::Modes;
use crate::tables::variables::Tags;

pub(super) fn check(shader: &Shader<'_>, report: &mut Report) {
    let model = shader.model;
    if model.vertex_blocks.is_empty() {
        return;
    }
    for body in shader.unit.bodies() {
        for (id, expr) in body.exprs() {
            if let ExprKind::Variable(member) | ExprKind::Field { field: member, .. } = expr.kind
                && let Some((entry, row)) = model[member].builtin
                && entry.has(Tags::PerVertex)
                && row
                    .gate
                    .obstacle_in(shader.dialect, shader.stated().stage)
                    .is_none()
                && let Some(whole) = body.root_variable(id)
                && let is_output = model[whole].mode == Modes::OUTPUT
                && let Some(block) = model
                    .vertex_blocks
                    .iter()
                    .find(|block| block.is_output == is_output)
                && !block.members.contains(&entry.name)
            {
                report
                    .at(
                        body.origin.site(expr.tokens),
                        format!(
                            "the shader's own `gl_PerVertex` leaves `{}` out",
                            entry.name
                        ),
                    )
                    .help("add it to that block")
                    .related(block.span, "declared here")
                    .rests_on(Premise::Tables);
            }
        }
    }
}
