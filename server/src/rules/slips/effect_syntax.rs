use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{Item, Located};
use crate::syntax::EffectPart;

pub static RULE: Rule = Rule {
    name: "effect-syntax",
    level: Level::Warning,
    explanation: "DXC drops what FXC's effect files add to HLSL. A sampler's state block then sets nothing, and \
        the GPU filters as the host's sampler says. Techniques and annotations change nothing on the \
        GPU, and get a hint.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
Texture2D albedo;
SamplerState bilinear { Filter = MIN_MAG_MIP_LINEAR; };
float4 main(float2 uv : TEXCOORD0) : SV_Target { return albedo.Sample(bilinear, uv); }",
        "// dxc: -T ps_6_6 -E main
Texture2D albedo;
SamplerState bilinear : register(s0);
float4 main(float2 uv : TEXCOORD0) : SV_Target { return albedo.Sample(bilinear, uv); }",
    ],
    hooks: &[Hook::Item(check)],
};

fn check(context: &Context<'_>, item: &Located<Item>, report: &mut Report) {
    let Item::Effect(part) = item.what else {
        return;
    };
    if !context.dialect.target.is_shader_model_6() {
        return;
    }
    let (noun, level) = match part {
        EffectPart::State => ("state", Level::Warning),
        EffectPart::Technique => ("technique", Level::Hint),
        EffectPart::Annotation => ("annotation", Level::Hint),
    };
    report
        .at(item.site(), format!("DXC ignores this {noun} of an effect"))
        .help("set it in the host's code, or in a root signature")
        .level = level;
}
