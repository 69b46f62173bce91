use crate::dialect::Stage;
use crate::flow::Traits;
use crate::reflect::Reach;
use crate::rules::support::causes::show_causes;
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::source::Premise;
use crate::tables::spreads::Spread;

pub static RULE: Rule = Rule {
    name: "divergent-derivative",
    level: Level::Hint,
    explanation: "A derivative is taken, or a texture is sampled at an implicit mip level, where \
                  some pixels of a quad have gone another way. Their values are then undefined, \
                  which shows as sparkles or blurred seams along the edge of the condition. It \
                  does no harm to a texture without mip levels, so this is a hint unless you \
                  raise it.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
Texture2D decal;
SamplerState trilinear;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    if (uv.x > 0.5) return decal.Sample(trilinear, uv * 2);
    return 0;
}",
        "// dxc: -T ps_6_6 -E main
Texture2D decal;
SamplerState trilinear;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float4 color = decal.Sample(trilinear, uv * 2);
    if (uv.x > 0.5) return color;
    return 0;
}",
    ],
    hooks: &[Hook::EntryPoint(check)],
};

fn check(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    if reach.entry.stage != Some(Stage::Fragment) {
        return;
    }
    let Some(uniformity) = shader.uniformity(reach, Traits::DERIVES) else {
        return;
    };
    uniformity.visit(shader.model, &mut |visit| {
        let body = visit.body;
        for (position, call, control) in visit.calls() {
            let Some(builtin) = call
                .builtin()
                .filter(|builtin| control == Spread::Thread && builtin.derives())
            else {
                continue;
            };
            if body[call.arguments]
                .iter()
                .all(|&argument| visit.spread_of(argument) < Spread::Unknown)
            {
                continue;
            }
            let message = format!(
                "`{}` takes derivatives where only some pixels of a quad may run",
                builtin.builtin.name
            );
            let diagnostic = report.at(body.origin.site(body.name_tokens(call)), message);
            diagnostic
                .help(
                    "they are undefined there; take them before the condition, or state the mip \
                     level",
                )
                .rests_on(Premise::Tables);
            show_causes(diagnostic, shader, &visit.why_diverges(position), "pixels");
        }
    });
}
