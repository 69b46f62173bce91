use rustc_hash::FxHashMap;

use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{Body, ExprKind, Loop, StmtId, StmtKind, VariableId};
use crate::source::Name;

pub static RULE: Rule = Rule {
    name: "loop-variable",
    level: Level::Warning,
    explanation: "Before HLSL 2021, the variable of a `for` loop lives on after it. If the block \
                  has another of that name, the code below the loop reads the loop's counter on \
                  the GPU, and not the variable that it seems to. One that only replaces an \
                  earlier loop's counter gets a hint.",
    examples: &[
        "// dxc: -T ps_6_6 -E main -HV 2018
float4 main(float4 color : COLOR) : SV_Target {
    int i = 1;
    for (int i = 0; i < 3; ++i) color *= color;
    return color[i];
}",
        "// dxc: -T ps_6_6 -E main -HV 2018
float4 main(float4 color : COLOR) : SV_Target {
    int i = 1;
    for (int n = 0; n < 3; ++n) color *= color;
    return color[i];
}",
    ],
    hooks: &[Hook::Body(check)],
};

fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    if context
        .stated()
        .hlsl_version
        .is_none_or(|year| year >= 2021)
    {
        return;
    }
    for block in body.stmts() {
        if let StmtKind::Block(statements) = &block.kind {
            check_block(context, body, statements, report);
        }
    }
}

fn check_block(context: &Context<'_>, body: &Body, statements: &[StmtId], report: &mut Report) {
    // Each name so far, with whether a loop declares it.
    let mut declared: FxHashMap<Name, (VariableId, bool)> = FxHashMap::default();
    for &statement in statements {
        let (declaration, is_loop) = match body[statement].kind {
            StmtKind::Loop(Loop {
                start: Some(start), ..
            }) => (start, true),
            _ => (statement, false),
        };
        let StmtKind::Define(range) = &body[declaration].kind else {
            continue;
        };
        for definition in &body[range] {
            let variable = &context.model[definition.variable];
            let Some((earlier, was_loop)) =
                declared.insert(variable.name, (definition.variable, is_loop))
            else {
                continue;
            };
            if !is_loop && !was_loop {
                continue;
            }
            let end = body[statement].tokens.last;
            let is_read_below = !was_loop
                && body.exprs().any(|(_, expr)| {
                    expr.tokens.first > end
                        && matches!(expr.kind, ExprKind::Variable(id) if id == earlier)
                });
            let diagnostic = report.at(
                variable.span,
                format!(
                    "before HLSL 2021, this `{}` replaces the earlier one for the rest of the \
                     block",
                    variable.name
                ),
            );
            diagnostic
                .help("give it another name, or compile with `-HV 2021`")
                .related(context.model[earlier].span, "the earlier one");
            if !is_read_below {
                diagnostic.level = Level::Hint;
            }
        }
    }
}
