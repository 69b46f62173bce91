use crate::dialect::{Api, Stage, Version};
use crate::reflect::marked_stage;
use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{
    Access, Body, ExprKind, Item, Located, PayloadAccess, Type, Variable, VariableId, VariableKind,
};
use crate::source::{Name, Span};
use crate::syntax::TokenId;
use crate::tables::builtins::Tags;

pub static RULE: Rule = Rule {
    name: "payload-access",
    level: Level::Warning,
    explanation: "From shader model 6.7, each field of a ray's payload says which stages `read` \
                  and `write` it, and the GPU carries only those values. A write by another stage \
                  is dropped, and a read gives garbage. Qualifiers that no stage can honour, and \
                  a payload without `[raypayload]`, are errors.",
    examples: &[
        r#"// dxc: -T lib_6_7
struct [raypayload] Hit { float3 color : read(caller) : write(closesthit); };
[shader("miss")]
void sky(inout Hit hit) { hit.color = 1; }"#,
        r#"// dxc: -T lib_6_7
struct [raypayload] Hit { float3 color : read(caller) : write(closesthit, miss); };
[shader("miss")]
void sky(inout Hit hit) { hit.color = 1; }"#,
    ],
    hooks: &[Hook::Item(check_field), Hook::Body(check_body)],
};

const CALLER: &str = "caller";

/// In the order in which they get the payload. Those of one step are alternatives.
const STEPS: &[&[&str]] = &[
    &[CALLER],
    &["anyhit"],
    &["anyhit"],
    &["closesthit", "miss"],
    &[CALLER],
];

const FIRST_MODEL: Version = Version(6, 7);

fn are_honoured(context: &Context<'_>) -> bool {
    let stated = context.stated();
    let by_default = stated
        .shader_model
        .is_some_and(|model| model >= FIRST_MODEL);
    stated.api == Some(Api::Direct3D) && stated.payload_qualifiers.unwrap_or(by_default)
}

fn lets(field: &Variable, party: &str, writes: bool) -> bool {
    let mut accesses = field.details().accesses.iter();
    accesses.any(|access| {
        access.writes == writes && access.parties.iter().any(|listed| *listed == party)
    })
}

/// Whether a later party reads what this one writes, or an earlier one writes what it reads.
fn has_counterpart(field: &Variable, party: &str, writes: bool) -> bool {
    let is_own = |step: &&[&str]| step.contains(&party);
    let others = if writes {
        &STEPS[STEPS.iter().position(is_own).map_or(0, |own| own + 1)..]
    } else {
        &STEPS[..STEPS.iter().rposition(is_own).unwrap_or(0)]
    };
    others
        .iter()
        .copied()
        .flatten()
        .any(|other| lets(field, other, !writes))
}

fn check_field(context: &Context<'_>, item: &Located<Item>, report: &mut Report) {
    let Item::Variable(declared) = &item.what else {
        return;
    };
    let field = &context.model[declared.id];
    for access in &field.details().accesses {
        if let Some(message) = why_wrong(field, access) {
            report.at(access.span, message).level = Level::Error;
            return;
        }
    }
    if let Some(access) = field.details().accesses.first()
        && context.stated().api == Some(Api::Direct3D)
        && !are_honoured(context)
    {
        report
            .at(
                access.span,
                "this target ignores the qualifiers of payloads",
            )
            .help("compile for `lib_6_7`, or with `-enable-payload-qualifiers`")
            .level = Level::Hint;
    }
}

fn why_wrong(field: &Variable, access: &PayloadAccess) -> Option<String> {
    let name = field.name;
    if !matches!(field.kind, VariableKind::Field(_)) {
        return Some("only a field of a payload can have this qualifier".into());
    }
    let is_known = |party: &Name| STEPS.iter().any(|step| step.contains(&party.as_str()));
    if let Some(party) = access.parties.iter().find(|party| !is_known(party)) {
        return Some(format!(
            "`{party}` has no access to a payload: only `caller`, `anyhit`, `closesthit` and \
             `miss` do"
        ));
    }
    let party = access
        .parties
        .iter()
        .find(|party| !has_counterpart(field, party, access.writes))?;
    Some(if access.writes {
        format!("`{party}` writes `{name}`, and nothing after it may read it")
    } else {
        format!("`{party}` reads `{name}`, and nothing before it may write it")
    })
}

fn check_body(context: &Context<'_>, body: &Body, report: &mut Report) {
    let Some(function) = body.function.map(|id| &context.model[id]) else {
        return;
    };
    if !are_honoured(context) {
        return;
    }
    if let Some(stage @ (Stage::AnyHit | Stage::ClosestHit | Stage::Miss)) = marked_stage(function)
        && let Some(&payload) = function.parameters.first()
        && is_marked(
            context,
            context.model[payload].ty,
            context.model[payload].span,
            report,
        )
    {
        check_accesses(context, body, payload, stage.row().hlsl, TokenId(0), report);
    }
    for call in body
        .calls
        .iter()
        .filter(|call| call.has_tag(Tags::RayPayload))
    {
        if let Some(&argument) = body[call.arguments].last()
            && is_marked(
                context,
                body[argument].ty,
                body.site(argument).span(),
                report,
            )
            && let ExprKind::Variable(payload) = body[argument].kind
            && context.model[payload].kind == VariableKind::Local
        {
            check_accesses(
                context,
                body,
                payload,
                CALLER,
                body[argument].tokens.last,
                report,
            );
        }
    }
}

/// Reports a struct that is not.
fn is_marked(context: &Context<'_>, ty: Type, at: Span, report: &mut Report) -> bool {
    let Some(record) = ty.as_struct().map(|id| &context.model[id]) else {
        return false;
    };
    let is_marked = record.details.has("raypayload");
    if !is_marked {
        report
            .at(
                at,
                format!(
                    "from shader model {FIRST_MODEL} a payload must be marked `[raypayload]`, and \
                     {} is not",
                    context.ty(ty)
                ),
            )
            .help(
                "mark it and give each field `read(...)` and `write(...)`, or compile with \
                 `-disable-payload-qualifiers`",
            )
            .related(record.span, "declared here")
            .level = Level::Error;
    }
    is_marked
}

/// The party gets the payload at the token `arrival`. A caller hands it over there too.
fn check_accesses(
    context: &Context<'_>,
    body: &Body,
    payload: VariableId,
    party: &str,
    arrival: TokenId,
    report: &mut Report,
) {
    let mut written: Vec<VariableId> = Vec::new();
    for (id, expr) in body.exprs() {
        let ExprKind::Field {
            base,
            field: member,
        } = expr.kind
        else {
            continue;
        };
        let field = &context.model[member];
        if !matches!(body[base].kind, ExprKind::Variable(whole) if whole == payload)
            || field.details().accesses.is_empty()
        {
            continue;
        }
        let has_arrived = expr.tokens.first > arrival;
        let is_handed_on = party != CALLER || !has_arrived;
        let name = field.name;
        let message = if expr.access != Access::Read && is_handed_on && !lets(field, party, true) {
            format!("this write is dropped: `{name}` lacks `write({party})`")
        } else if expr.access != Access::Write
            && has_arrived
            && !written.contains(&member)
            && !lets(field, party, false)
        {
            format!("this reads garbage: `{name}` lacks `read({party})`")
        } else {
            written.extend((expr.access != Access::Read && has_arrived).then_some(member));
            continue;
        };
        report
            .at(body.site(id), message)
            .related(field.span, "declared here");
    }
}
