use crate::dialect::Feature;
use crate::flow::{Flow, can_complete};
use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{Body, StmtId, StmtKind, Type};
use crate::source::Premise;

pub static RULE: Rule = Rule {
    name: "missing-return",
    level: Level::Warning,
    explanation: "A path gets to the end of a function without returning a value. The caller then gets an \
        undefined one, and some drivers refuse the shader.",
    examples: &[
        "// glslang: -S frag
#version 330 core
uniform int channel;
out vec4 color;
float pick(vec2 pair) {
    switch (channel) {
    case 0: return pair.x;
    case 1: return pair.y;
    }
}
void main() { color = vec4(pick(gl_FragCoord.xy)); }",
        "// glslang: -S frag
#version 330 core
uniform int channel;
out vec4 color;
float pick(vec2 pair) {
    switch (channel) {
    case 0: return pair.x;
    default: return pair.y;
    }
}
void main() { color = vec4(pick(gl_FragCoord.xy)); }",
    ],
    hooks: &[Hook::Flow(check)],
};

fn check<'a>(context: &Context<'a>, flow: &Flow<'a>, body: &'a Body, report: &mut Report) {
    let (Some(id), Some(root)) = (body.function, body.root) else {
        return;
    };
    let function = &context.model[id];
    if matches!(function.result, Type::Void | Type::Unknown)
        || ends_in_return(body, root)
        || !flow.assignment(body).reaches_end
    {
        return;
    }
    // `return-value` reports what the compiler refuses.
    let is_refused = !context.allows(Feature::FallingOffTheEnd)
        && !function.is_instance
        && can_complete(body, root);
    if is_refused
        || !body
            .stmts()
            .any(|statement| matches!(statement.kind, StmtKind::Return(_)))
    {
        return;
    }
    let message = format!(
        "some paths end here without returning {}",
        context.ty(function.result)
    );
    report
        .at(body.origin.site(body[root].tokens.last), message)
        .help("the caller then gets an undefined value; end with a `return`, an `else` or a `default`")
        .rests_on(Premise::AllMacros);
}

fn ends_in_return(body: &Body, root: StmtId) -> bool {
    let StmtKind::Block(statements) = &body[root].kind else {
        return false;
    };
    statements
        .last()
        .is_some_and(|&last| matches!(body[last].kind, StmtKind::Return(_)))
}
