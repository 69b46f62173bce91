use crate::rules::{Context, Fix, Hook, Level, Report, Rule};
use crate::sema::{Item, Located, VariableKind};
use crate::tables::modes::Modes;
use crate::tables::words::Qualifiers;

pub static RULE: Rule = Rule {
    name: "ignored-initializer",
    level: Level::Warning,
    explanation: "In HLSL a global without `static` is a uniform, even if it is `const`. Its initializer is \
        ignored, as is that of a `cbuffer`'s member or of `groupshared` memory, so a uniform holds \
        whatever the host has put there, most often zero. An effect framework may read the \
        initializer as a default, so without shader model 6 only a `const` gets a warning.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
const float3 LUMA = float3(0.25, 0.65, 0.10);
float4 main(float4 color : COLOR) : SV_Target {
    return dot(color.rgb, LUMA);
}",
        "// dxc: -T ps_6_6 -E main
static const float3 LUMA = float3(0.25, 0.65, 0.10);
float4 main(float4 color : COLOR) : SV_Target {
    return dot(color.rgb, LUMA);
}",
    ],
    hooks: &[Hook::Item(check)],
};

fn check(context: &Context<'_>, item: &Located<Item>, report: &mut Report) {
    let Item::Variable(declared) = &item.what else {
        return;
    };
    let variable = &context.model[declared.id];
    if !context.dialect.habits().ignores_initializers
        || declared.initializer.is_none()
        || variable.kind != VariableKind::Global
        || variable.is_doubtful()
    {
        return;
    }
    let name = variable.name;
    if variable.mode == Modes::SHARED {
        report
            .at(
                item.site(),
                format!("the initializer of `{name}` is ignored, since it is `groupshared`"),
            )
            .help("it starts undefined; let a thread write it, and then wait at a barrier");
        return;
    }
    let is_meant_constant =
        variable.is(Qualifiers::CONST) && !variable.is(Qualifiers::UNIFORM | Qualifiers::EXTERN);
    let is_dxc = context.dialect.target.is_shader_model_6();
    if variable.mode != Modes::UNIFORM_BUFFER || variable.is(Qualifiers::UNIFORM) && !is_dxc {
        return;
    }
    let diagnostic = report.at(
        item.site(),
        format!("the initializer of `{name}` is ignored, since it is a uniform"),
    );
    diagnostic
        .help("it holds what the host puts there; only a `static` global takes its initializer");
    if is_meant_constant && variable.block.is_none() && variable.details().registers.is_empty() {
        diagnostic.fix(Fix::new(
            "Make it `static`",
            variable.declaration.at_start(),
            "static ",
        ));
    }
    if !is_meant_constant && !is_dxc {
        diagnostic.level = Level::Hint;
    }
}
