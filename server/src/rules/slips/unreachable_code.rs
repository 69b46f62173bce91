use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{Body, Stmt, StmtKind};
use crate::source::{Premise, Span};

pub static RULE: Rule = Rule {
    name: "unreachable-code",
    level: Level::Warning,
    explanation: "A statement follows a `return`, `break` or `continue`, and so never runs.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float4 color : COLOR) : SV_Target {
    return color;
    color.rgb *= color.a;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float4 color : COLOR) : SV_Target {
    color.rgb *= color.a;
    return color;
}",
    ],
    hooks: &[Hook::Body(check)],
};

fn is_jump(statement: &Stmt) -> bool {
    matches!(
        statement.kind,
        StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue
    )
}

fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    for block in body.stmts() {
        let StmtKind::Block(statements) = &block.kind else {
            continue;
        };
        for pair in statements.windows(2) {
            let (jump, next) = (&body[pair[0]], &body[pair[1]]);
            let is_harmless = matches!(
                next.kind,
                StmtKind::Case(_) | StmtKind::Empty | StmtKind::Break | StmtKind::Return(None)
            );
            if !is_jump(jump)
                || is_harmless
                || body.origin.tree.has_damage(block.tokens)
                || is_for_another_build(context, body, jump, next)
            {
                continue;
            }
            report
                .at(body.origin.site(next.tokens.first), "this never runs")
                .help(
                    "the compiler drops it, so the GPU does none of its work; move it above the \
                     jump, or remove it",
                )
                .related(body.span(jump.tokens.first), "every path leaves here")
                .rests_on(Premise::OwnText);
        }
    }
}

/// A macro or an `#if` may take the jump away.
fn is_for_another_build(context: &Context<'_>, body: &Body, jump: &Stmt, next: &Stmt) -> bool {
    let (from, to) = (body.span(jump.tokens), body.span(next.tokens.first));
    let is_written = body.origin.site(jump.tokens).start_in_macro().is_none()
        && from.file == to.file
        && from.end <= to.start;
    !is_written
        || context
            .text(Span {
                start: from.end,
                ..to
            })
            .contains('#')
}
