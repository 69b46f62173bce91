use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{Body, StmtKind};
use crate::source::Premise;
use crate::syntax::TokenId;

pub static RULE: Rule = Rule {
    name: "dangling-else",
    level: Level::Warning,
    explanation: "An `else` is indented like an outer `if`, but belongs to the nearest one.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float4 color : COLOR) : SV_Target {
    if (color.a > 0)
        if (color.r > 1) color.r = 1;
    else
        discard;
    return color;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float4 color : COLOR) : SV_Target {
    if (color.a > 0) {
        if (color.r > 1) color.r = 1;
    } else
        discard;
    return color;
}",
    ],
    hooks: &[Hook::Body(check)],
};

fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    for outer in body.stmts() {
        let StmtKind::If {
            then: inner,
            otherwise: None,
            ..
        } = outer.kind
        else {
            continue;
        };
        let StmtKind::If {
            then,
            otherwise: Some(_),
            ..
        } = body[inner].kind
        else {
            continue;
        };
        let word = TokenId(body[then].tokens.last.0 + 1);
        let [of_outer, of_inner, of_else] = [outer.tokens.first, body[inner].tokens.first, word]
            .map(|token| {
                let span = body.span(token);
                context.file(span.file).indentation_at(span.start)
            });
        if body.origin.tree[word].starts_line() && of_else == of_outer && of_else < of_inner {
            report
                .at(
                    body.origin.site(word),
                    "this `else` belongs to the inner `if`, though it is indented like the outer",
                )
                .help("put braces around the outer one's body")
                .related(
                    body.span(body[inner].tokens.first),
                    "it belongs to this one",
                )
                .rests_on(Premise::OwnText);
        }
    }
}
