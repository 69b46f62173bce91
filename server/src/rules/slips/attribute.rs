use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{Attribute, Body, Item, Located, StmtKind};
use crate::source::nearest;
use crate::syntax::AttributeStyle;
use crate::tables::words::{self, Qualifiers, WordKind};

pub static RULE: Rule = Rule {
    name: "attribute",
    level: Level::Warning,
    explanation: "An attribute is misspelled, or stands before something that it does not apply to. The \
        compiler ignores it, so the loop is not unrolled, or the branch not kept. One that is like \
        no known attribute may be another compiler's, and gets a hint.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float4 color : COLOR) : SV_Target {
    [branch] for (int i = 0; i < 4; ++i) color *= color;
    return color;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float4 color : COLOR) : SV_Target {
    [unroll] for (int i = 0; i < 4; ++i) color *= color;
    return color;
}",
    ],
    hooks: &[Hook::Body(check_statements), Hook::Item(check_declaration)],
};

const ON_STATEMENTS: Qualifiers = Qualifiers::ON_LOOP
    .union(Qualifiers::ON_IF)
    .union(Qualifiers::ON_SWITCH);

fn check_statements(context: &Context<'_>, body: &Body, report: &mut Report) {
    for (attribute, statement) in &body.attributes {
        let place = match body[*statement].kind {
            StmtKind::Loop(_) => Qualifiers::ON_LOOP,
            StmtKind::If { .. } => Qualifiers::ON_IF,
            StmtKind::Switch { .. } => Qualifiers::ON_SWITCH,
            _ => Qualifiers::empty(),
        };
        if !body.origin.tree.has_damage(body[*statement].tokens) && !attribute.is(place) {
            check(context, attribute, report);
        }
    }
}

fn check_declaration(context: &Context<'_>, item: &Located<Item>, report: &mut Report) {
    let details = match &item.what {
        Item::Function(function) => context.model[function.id].details(),
        Item::Variable(variable) => context.model[variable.id].details(),
        _ => return,
    };
    // A function has the attributes of all its declarations, and those below are not this one's.
    let at = item.span();
    let own = details
        .attributes
        .iter()
        .filter(|attribute| attribute.span.file == at.file && attribute.span.start < at.start);
    for attribute in own.filter(|attribute| attribute.word.is_none() || attribute.is(ON_STATEMENTS))
    {
        check(context, attribute, report);
    }
}

/// For one that is unknown, or out of place.
fn check(context: &Context<'_>, attribute: &Attribute, report: &mut Report) {
    let name = attribute.name;
    if attribute.style != AttributeStyle::Bracketed {
        return;
    }
    if attribute.word.is_some() {
        let place = match (
            attribute.is(Qualifiers::ON_LOOP),
            attribute.is(Qualifiers::ON_IF),
            attribute.is(Qualifiers::ON_SWITCH),
        ) {
            (true, ..) => "a loop",
            (_, true, _) => "`if` and `switch`",
            (.., true) => "`switch`",
            _ => "a declaration",
        };
        report.at(
            attribute.span,
            format!("`{name}` applies only to {place}, and is ignored here"), ).help("the GPU runs this as if the attribute were not there; move it, or use one that applies");
        return;
    }
    let known = words::table(context.language())
        .iter()
        .filter(|word| word.is(&[WordKind::Attribute]));
    let meant = nearest(&name, known.map(|word| word.name.as_str()));
    let is_written = context.text(attribute.span) == name.as_str();
    let diagnostic = report.at(
        attribute.span,
        format!("unknown attribute `{name}`, so the GPU runs this as if it were not there"),
    );
    diagnostic.suggest(meant.filter(|_| is_written));
    if meant.is_none() {
        diagnostic.level = Level::Hint;
    }
}
