use rustc_hash::FxHashMap;

use crate::dialect::{Feature, Gate};
use crate::rules::{Context, Hook, Level, Report, Rule, Shader};
use crate::sema::{Failure, Item, Located, ScopeId, Variable};
use crate::source::{Name, Premise};
use crate::tables::builtins;

pub static RULE: Rule = Rule {
    name: "redefinition",
    level: Level::Error,
    explanation: "A name is declared twice in one scope.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float gain = 1;
    float gain = 2;
    return gain;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float gain = 1;
    gain = 2;
    return gain;
}",
    ],
    hooks: &[
        Hook::Failure(word),
        Hook::Item(check_function),
        Hook::Shader(check_blocks),
    ],
};

fn already_declared(name: Name) -> String {
    format!("`{name}` is already declared in this scope")
}

fn word(_: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    if let Failure::Redefinition { name, earlier } = failure.what {
        report
            .at(failure.site(), already_declared(name))
            .related(earlier, "first declared here");
    }
}

fn check_function(context: &Context<'_>, item: &Located<Item>, report: &mut Report) {
    let Item::Function(declared) = &item.what else {
        return;
    };
    let function = &context.model[declared.id];
    if context.allows(Feature::RedefiningBuiltins) || declared.is_member || function.is_doubtful() {
        return;
    }
    let Some(builtin) = builtins::functions(context.language()).get(function.name) else {
        return;
    };
    let is_core = |gate: &Gate| {
        gate.extensions.is_empty()
            && gate
                .obstacle_in(context.dialect, context.stated().stage)
                .is_none()
    };
    if builtin.rows().iter().any(|row| is_core(&row.gate)) {
        report
            .at(
                item.site(),
                "GLSL ES does not let a shader define a function with a builtin's name",
            )
            .help("use the builtin, or choose another name");
    }
}

/// The names of blocks are in no scope, but each kind of storage may have each name only once.
fn check_blocks(shader: &Shader<'_>, report: &mut Report) {
    if shader.dialect.version().is_none() {
        return;
    }
    let mut seen = FxHashMap::default();
    for variable in shader.sure_globals() {
        if let Some(block) = shader.model.block_of(variable.ty)
            && let Some(earlier) = seen.insert((block.name, variable.mode.bits()), block.span)
        {
            report
                .at(block.span, already_declared(block.name))
                .related(earlier, "first declared here")
                .rests_on(Premise::Tables);
        }
        check_block_name(shader, variable, report);
    }
}

/// Nothing else that is global may have a block's name.
fn check_block_name(shader: &Shader<'_>, variable: &Variable, report: &mut Report) {
    let Some(block) = shader.model.block_of(variable.ty) else {
        return;
    };
    let Some(symbol) = shader.model.member(ScopeId::GLOBAL, block.name) else {
        return;
    };
    let other = shader.model.span_of(symbol);
    if other.file == block.span.file {
        report
            .at(
                other.max(block.span),
                format!(
                    "`{}` is the name of a block and of something else",
                    block.name
                ),
            )
            .help("rename one of them")
            .related(other.min(block.span), "first declared here")
            .error_if(
                shader.dialect.is_es()
                    || shader.stated().compiler.is_some()
                    || !variable.declaration.contains(other),
            )
            .rests_on(Premise::Tables);
    }
}
