mod specialization;

use crate::dialect::{Feature, Version};
use crate::rules::{Context, Hook, Level, Report, Rule, Shader};
use crate::sema::{Body, ExprId, Failure, Item, Located, Site, StmtKind, Variable, VariableKind};
use crate::tables::builtins::Tags;
use crate::tables::signature::{Passing, Role};
use crate::tables::words::Qualifiers;

pub static RULE: Rule = Rule {
    name: "constant-expression",
    level: Level::Error,
    explanation: "The compiler must know this value: an array size, a case label, a layout \
        value, some builtin arguments and some GLSL initializers.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
uniform int taps;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float weights[taps];
    weights[0] = uv.x;
    return weights[0];
}",
        "// dxc: -T ps_6_6 -E main
static const int taps = 4;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float weights[taps];
    weights[0] = uv.x;
    return weights[0];
}",
    ],
    hooks: &[
        Hook::Failure(word),
        Hook::Item(check_assertion),
        Hook::Body(check_labels),
        Hook::Body(check_initializers),
        Hook::Body(specialization::check),
        Hook::Body(check_arguments),
    ],
};

fn not_constant(context: &Context<'_>, site: Site<'_>, what: &str, report: &mut Report) {
    let constant = context.dialect.spelling().constant;
    report
        .at(site, format!("{what} must be a constant expression"))
        .help(format!("build it from literals and `{constant}` variables"));
}

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    match failure.what {
        Failure::VaryingArraySize => {
            not_constant(shader, failure.site(), "an array's size", report)
        }
        Failure::VaryingLayout => not_constant(shader, failure.site(), "a layout value", report),
        _ => {}
    }
}

fn check_assertion(_: &Context<'_>, item: &Located<Item>, report: &mut Report) {
    if let Item::Assertion(Some(false)) = item.what {
        report.at(item.site(), "the static assertion does not hold");
    }
}

fn check_labels(context: &Context<'_>, body: &Body, report: &mut Report) {
    for statement in body.stmts() {
        if let StmtKind::Case(Some(label)) = statement.kind
            && !body[label].value.is_constant()
        {
            not_constant(context, body.site(label), "a case label", report);
        }
    }
}

fn check_initializers(context: &Context<'_>, body: &Body, report: &mut Report) {
    for definition in &body.definitions {
        if let Some(initializer) = definition.initializer
            && !body[initializer].value.is_constant()
            && !may_vary(context, &context.model[definition.variable])
        {
            report
                .at(
                    body.site(initializer),
                    "this initializer must be a constant expression",
                )
                .help("drop `const`, or assign the value inside a function");
        }
    }
}

fn may_vary(context: &Context<'_>, variable: &Variable) -> bool {
    let is_fixed = variable.is(Qualifiers::CONST | Qualifiers::UNIFORM);
    match variable.kind {
        VariableKind::Global if is_fixed => context.allows(Feature::VaryingGlobalConstants),
        VariableKind::Global => context.allows(Feature::VaryingGlobalInitializers),
        _ => !is_fixed || context.allows(Feature::VaryingLocalConstants),
    }
}

fn check_lane(context: &Context<'_>, body: &Body, lane: ExprId, report: &mut Report) {
    const FIRST_WITH_ANY_LANE: Version = Version(1, 5);
    let is_old = context.stated().compiler.is_some()
        && context.dialect.target.spirv_version() < FIRST_WITH_ANY_LANE;
    if is_old && !body[lane].value.is_constant() {
        report
            .at(
                body.site(lane),
                "before SPIR-V 1.5 the invocation must be a constant expression",
            )
            .help("compile for Vulkan 1.2 or later, or use `subgroupShuffle`");
    }
}

fn check_arguments(context: &Context<'_>, body: &Body, report: &mut Report) {
    if context.dialect.habits().folds_arguments {
        return;
    }
    for call in &body.calls {
        let Some(builtin) = call.builtin() else {
            continue;
        };
        if let Some(&lane) = body[call.arguments].last()
            && call.has_tag(Tags::NamesLane)
        {
            check_lane(context, body, lane, report);
        }
        for (parameter, &argument) in builtin.parameters().zip(&body[call.arguments]) {
            // Offsets have a rule of their own.
            let must_be_constant =
                parameter.passing == Passing::Constant && parameter.role != Role::Offset;
            if must_be_constant && !body[argument].value.is_constant() {
                not_constant(
                    context,
                    body.site(argument),
                    &format!("the argument `{}`", parameter.name),
                    report,
                );
            }
        }
    }
}
