use crate::rules::{Context, Hook, Level, Report, Rule, listed};
use crate::sema::{Body, StmtKind, Symbol, Type, VariableId};

pub static RULE: Rule = Rule {
    name: "missing-case",
    level: Level::Warning,
    explanation: "A `switch` over an enum has no `default`, and leaves some of the enum's items out. Nothing \
        runs for those.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
enum Blend { Opaque, Additive };
cbuffer Material { Blend blend; };
float4 main(float4 color : COLOR) : SV_Target {
    switch (blend) {
    case Opaque: color.a = 1; break;
    }
    return color;
}",
        "// dxc: -T ps_6_6 -E main
enum Blend { Opaque, Additive };
cbuffer Material { Blend blend; };
float4 main(float4 color : COLOR) : SV_Target {
    switch (blend) {
    case Opaque: color.a = 1; break;
    default: break;
    }
    return color;
}",
    ],
    hooks: &[Hook::Body(check)],
};

const MOST_NAMED: usize = 4;

fn check(context: &Context<'_>, body: &Body, report: &mut Report) {
    for statement in body.stmts() {
        let StmtKind::Switch { value, body: block } = statement.kind else {
            continue;
        };
        let (Some(tested), StmtKind::Block(statements)) = (body.tested(value), &body[block].kind)
        else {
            continue;
        };
        let Type::Enum(scope, ..) = body[tested].ty else {
            continue;
        };
        let labels = statements.iter().filter_map(|&id| match body[id].kind {
            StmtKind::Case(label) => Some(label.and_then(|label| body[label].value.int())),
            _ => None,
        });
        let Some(handled) = labels.collect::<Option<Vec<i64>>>() else {
            continue;
        };
        let is_left_out = |id: &VariableId| {
            context.model[*id]
                .value
                .int()
                .is_some_and(|item| !handled.contains(&item))
        };
        let mut items: Vec<VariableId> = context
            .model
            .members_of([scope])
            .filter_map(|(_, symbol)| match symbol {
                Symbol::Variable(id) => Some(id),
                _ => None,
            })
            .filter(is_left_out)
            .collect();
        items.sort_by_key(|id| id.rank(context.model));
        if !items.is_empty() {
            let names = items
                .iter()
                .take(MOST_NAMED)
                .map(|&id| format!("`{}`", context.model[id].name));
            let others = (items.len() > MOST_NAMED).then(|| "others".to_string());
            report
                .at(
                    body.site(tested),
                    format!("no case handles {}", listed(names.chain(others), "or")),
                )
                .help("add them, or a `default`");
        }
    }
}
