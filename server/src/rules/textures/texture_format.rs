use crate::reflect::{Reach, shader_model_needs};
use crate::rules::support::call_paths::{beyond_model, enforced_model};
use crate::rules::{Hook, Level, Report, Rule, Shader};

pub static RULE: Rule = Rule {
    name: "texture-format",
    level: Level::Error,
    explanation: "A texture of integers is filtered. Shader models before 6.7 cannot do that.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
Texture2D<uint4> ids;
SamplerState nearest;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return ids.Sample(nearest, uv);
}",
        "// dxc: -T ps_6_6 -E main
Texture2D<uint4> ids;
SamplerState nearest;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return ids.Load(int3(uv, 0));
}",
    ],
    hooks: &[Hook::EntryPoint(check)],
};

fn check(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let Some(model) = enforced_model(shader) else {
        return;
    };
    for need in shader_model_needs(shader.unit, reach) {
        if need.version <= model || !need.is_texture_format {
            continue;
        }
        let diagnostic = beyond_model(shader, reach, &need, model, report);
        diagnostic.help("integers cannot be filtered: read them with `Load` or `Gather`");
        if shader.stated().skip_validation {
            diagnostic.only_warn();
        }
    }
}
