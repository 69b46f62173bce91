use crate::preprocess::Kind;
use crate::rules::{Context, Fix, Hook, Level, Report, Rule};
use crate::sema::{Body, Loop, Stmt, StmtKind};
use crate::source::{Premise, Span};
use crate::syntax::TokenId;

pub static RULE: Rule = Rule {
    name: "empty-body",
    level: Level::Warning,
    explanation: "A `;` right after the parentheses of an `if` or a loop is its whole body. What follows looks \
        like the body, but always runs, once.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float4 color : COLOR) : SV_Target {
    if (color.a < 0.5);
        color.rgb *= 0.25;
    return color;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float4 color : COLOR) : SV_Target {
    if (color.a < 0.5)
        color.rgb *= 0.25;
    return color;
}",
    ],
    hooks: &[Hook::Body(check)],
};

fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    for statement in body.stmts() {
        let (inner, what) = match statement.kind {
            StmtKind::If {
                then,
                otherwise: None,
                ..
            } => (then, "`if`"),
            StmtKind::Loop(Loop {
                body: inner,
                tests_last: false,
                ..
            }) => (inner, "loop"),
            _ => continue,
        };
        if !matches!(body[inner].kind, StmtKind::Empty)
            || !follows_parenthesis(context, body, body[inner].tokens.first)
        {
            continue;
        }
        // A loop may do all its work in its header.
        if matches!(statement.kind, StmtKind::Loop(_))
            && !seems_to_have_body(context, body, statement)
        {
            continue;
        }
        let site = body.origin.site(body[inner].tokens);
        report
            .at(site, format!("this `;` is the whole body of the {what}"))
            .help("what follows does not depend on it")
            .fix(
                seems_to_have_body(context, body, statement)
                    .then(|| Fix::new("Remove the `;`", site.span(), "")),
            )
            .rests_on(Premise::OwnText);
    }
}

/// With no macro between them that expands to nothing.
fn follows_parenthesis(context: &Context<'_>, body: &Body, semicolon: TokenId) -> bool {
    let tree = &body.origin.tree;
    let (before, own) = (&tree[TokenId(semicolon.0 - 1)], &tree[semicolon]);
    let is_written = own.kind == Kind::Semicolon && !body.origin.site(semicolon).touches_macro();
    is_written
        && before.span.file == own.span.file
        && before.span.end <= own.span.start
        && context
            .text(Span {
                start: before.span.end,
                end: own.span.start,
                ..own.span
            })
            .trim_matches([' ', '\t'])
            .is_empty()
}

fn seems_to_have_body(context: &Context<'_>, body: &Body, statement: &Stmt) -> bool {
    let tree = &body.origin.tree;
    let Some(next) = tree.tokens.get(statement.tokens.last.0 as usize + 1) else {
        return false;
    };
    let indentation = |span: Span| context.file(span.file).indentation_at(span.start);
    next.kind == Kind::OpenBrace
        || next.kind != Kind::CloseBrace
            && indentation(next.span) > indentation(tree[statement.tokens.first].span)
}
