use crate::dialect::Feature;
use crate::flow::can_complete;
use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{Body, Function, StmtId, StmtKind, Type};
use crate::source::Premise;

pub static RULE: Rule = Rule {
    name: "return-value",
    level: Level::Error,
    explanation: "A function that has a result returns none, or a `void` function returns one.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float shade = uv.x + 1;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return uv.x + 1;
}",
    ],
    hooks: &[Hook::Body(check)],
};

fn is_value(ty: Type) -> bool {
    !matches!(ty, Type::Void | Type::Unknown)
}

fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    let (Some(id), Some(root)) = (body.function, body.root) else {
        return;
    };
    let function = &context.model[id];
    for statement in body.stmts() {
        match statement.kind {
            StmtKind::Return(None) if is_value(function.result) => {
                report.at(
                    body.origin.site(statement.tokens.first),
                    format!("the function must return {}", context.ty(function.result)),
                );
            }
            StmtKind::Return(Some(value))
                if function.result == Type::Void && is_value(body[value].ty) =>
            {
                report.at(body.site(value), "a `void` function cannot return a value");
            }
            _ => {}
        }
    }
    if is_value(function.result) {
        check_end(context, body, root, function, report);
    }
}

fn check_end(
    context: &Context<'_>,
    body: &Body,
    root: StmtId,
    function: &Function,
    report: &mut Report,
) {
    let block = body[root].tokens;
    let end = body.origin.site(block.last);
    // The `return` may be in what did not parse, or in a macro that we cannot see.
    if body.origin.tree.has_damage(block) || end.doubts().hide(Premise::AllMacros) {
        return;
    }
    let is_refused = !context.stated().tolerates_missing_returns;
    if !body
        .stmts()
        .any(|statement| matches!(statement.kind, StmtKind::Return(_)))
    {
        let name = body.origin.site(body.function_name.unwrap_or(block));
        report
            .at(
                name,
                format!(
                    "the function never returns its {}",
                    context.ty(function.result)
                ),
            )
            .error_if(is_refused);
    } else if !context.allows(Feature::FallingOffTheEnd)
        && !function.is_instance
        && can_complete(body, root)
    {
        // FXC only minds in the functions that it keeps.
        report
            .at(
                end,
                format!(
                    "some paths end here without returning {}",
                    context.ty(function.result)
                ),
            )
            .error_if(is_refused && context.dialect.target.is_shader_model_6());
    }
}
