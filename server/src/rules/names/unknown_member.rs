use crate::dialect::Feature;
use crate::preprocess::{Kind, RawToken};
use crate::rules::{Context, Hook, Level, Report, Rule, Shader, listed};
use crate::sema::{Body, ExprKind, Failure, Located, Struct, StructKind, Type, Undeclared};
use crate::source::{Name, Span, nearest};
use crate::syntax::TokenId;
use crate::tables::builtins;

pub static RULE: Rule = Rule {
    name: "unknown-member",
    level: Level::Error,
    explanation: "A struct, block or object has no member of this name.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
struct Light { float3 color; };
ConstantBuffer<Light> light;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return light.colour.xyzz;
}",
        "// dxc: -T ps_6_6 -E main
struct Light { float3 color; };
ConstantBuffer<Light> light;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return light.color.xyzz;
}",
    ],
    hooks: &[Hook::Failure(word), Hook::Body(check_heaps)],
};

const MOST_NAMES: usize = 8;

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    let (owner, name, is_sure) = match failure.what {
        Failure::UnknownMember { owner, name } => (owner, name, true),
        Failure::DoubtedMember { owner, name }
            if no_macro_adds(shader, &shader.model[owner], name) =>
        {
            (Type::Struct(owner, shader.model[owner].name), name, false)
        }
        _ => return,
    };
    let diagnostic = report
        .at(
            failure.site(),
            format!("{} has no member `{name}`", shader.ty(owner)),
        )
        .error_if(is_sure);
    let members = members_of(shader, owner);
    if let Some(near) = nearest(&name, members.iter().copied()) {
        diagnostic.suggest(Some(near));
    } else if let Type::Array(_) = owner {
        diagnostic.help("index the array first");
    } else if (1..=MOST_NAMES).contains(&members.len()) {
        let names = members.iter().map(|name| format!("`{name}`"));
        diagnostic.help(format!("it has {}", listed(names, "and")));
    }
}

/// The struct is written out plainly, and no branch that is skipped knows the name.
fn no_macro_adds(shader: &Shader<'_>, record: &Struct, name: Name) -> bool {
    let file = shader.file(record.span.file);
    let is_written_out =
        record.kind == StructKind::Plain && shader.text(record.span) == record.name.as_str();
    if !is_written_out || Undeclared::looks_like_macro(name) || !shader.can_afford_search() {
        return false;
    }
    let rest = file.tokens_in(record.span.end as usize..file.text.len());
    let mut body = rest
        .windows(2)
        .take_while(|pair| pair[0].kind != Kind::CloseBrace);
    let may_add_members = |pair: &[RawToken]| {
        let starts_a_member = matches!(pair[0].kind, Kind::OpenBrace | Kind::Semicolon);
        let may_be_macro = pair[1].kind == Kind::Word && Undeclared::looks_like_macro(pair[1].name);
        matches!(pair[1].kind, Kind::Hash | Kind::OpenParen) || starts_a_member && may_be_macro
    };
    let mentions_it = |branch: Span| {
        shader
            .file(branch.file)
            .tokens_in(branch.range())
            .iter()
            .any(|token| token.name == name)
    };
    let has_own_body = rest
        .first()
        .is_some_and(|token| token.kind == Kind::OpenBrace);
    has_own_body && !body.any(may_add_members) && !shader.unit.skipped_branches().any(mentions_it)
}

fn members_of(shader: &Shader<'_>, owner: Type) -> Vec<&'static str> {
    let mut members: Vec<&str> = match owner {
        Type::Struct(id, _) if shader.can_afford_search() => {
            let members = shader.model.members_of([shader.model[id].scope]);
            members.map(|(name, _)| name.as_str()).collect()
        }
        Type::Object(object) if shader.allows(Feature::Methods) => {
            builtins::operations_on(object.kind)
                .map(|method| method.name.as_str())
                .collect()
        }
        _ => Vec::new(),
    };
    members.sort_unstable();
    members
}

/// An element of a descriptor heap has no type until it is assigned.
fn check_heaps(context: &Context<'_>, body: &Body, report: &mut Report) {
    if !context.allows(Feature::Methods) {
        return;
    }
    for (id, expr) in body.exprs() {
        if let ExprKind::Index { base, .. } = expr.kind
            && expr.ty == Type::Unknown
            && matches!(body[base].kind, ExprKind::Variable(heap) if context.model[heap].builtin.is_some())
            && body[base].ty == Type::Unknown
            && body.origin.tree[TokenId(expr.tokens.last.0 + 1)].kind == Kind::Dot
        {
            report
                .at(
                    body.site(id),
                    "an element of a descriptor heap has no members until it has a type",
                )
                .help("assign it to a variable first, as in `Texture2D image = ...;`");
        }
    }
}
