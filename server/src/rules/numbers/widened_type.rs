use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{Item, Located};

pub static RULE: Rule = Rule {
    name: "widened-type",
    level: Level::Hint,
    explanation: "Shader model 6 has no `min10float` or `min12int`. DXC warns, and the GPU computes with at least \
        16 bits, so the narrower type saves nothing.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float4 color : COLOR) : SV_Target {
    min10float gain = 2;
    return color * gain;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float4 color : COLOR) : SV_Target {
    min16float gain = 2;
    return color * gain;
}",
    ],
    hooks: &[Hook::Item(check)],
};

fn check(context: &Context<'_>, item: &Located<Item>, report: &mut Report) {
    if let Item::Widened(wider) = item.what
        && context.dialect.target.is_shader_model_6()
    {
        report
            .at(
                item.site(),
                format!("shader model 6 widens this to {}", context.ty(wider)),
            )
            .help("write the wider type");
    }
}
