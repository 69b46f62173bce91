use crate::flow::UseKind;
use crate::reflect::{Liveness, Reach};
use crate::rules::support::call_paths::show_path;
use crate::rules::{Hook, Level, Report, Rule, Shader};

pub static RULE: Rule = Rule {
    name: "resource-choice",
    level: Level::Error,
    explanation: "A texture, a buffer or a sampler is chosen among several while the shader runs. DXC must know of \
        each access which one global it goes to. Only an array of resources can be indexed at run time.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
Texture2D day, night;
Texture2D skies[2];
cbuffer Clock { float hour; };
float4 main(float4 pixel : SV_Position) : SV_Target {
    Texture2D sky = hour < 18 ? day : night;
    return sky[uint2(pixel.xy)];
}",
        "// dxc: -T ps_6_6 -E main
Texture2D day, night;
Texture2D skies[2];
cbuffer Clock { float hour; };
float4 main(float4 pixel : SV_Position) : SV_Target {
    Texture2D sky = skies[hour < 18 ? 0 : 1];
    return sky[uint2(pixel.xy)];
}",
    ],
    hooks: &[Hook::EntryPoint(check)],
};

fn check(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    if !shader.dialect.target.is_shader_model_6() || shader.stated().skip_validation {
        return;
    }
    let chosen = reach
        .uses
        .iter()
        .filter_map(|reached| match reached.used.kind {
            UseKind::ResourceChoice(resources) => Some((reached, resources)),
            _ => None,
        });
    for (reached, [first, second]) in chosen {
        let message = format!(
            "DXC cannot choose between `{}` and `{}` while the shader runs",
            shader.model[first].name, shader.model[second].name
        );
        let diagnostic = report.at(reached.used.span, message);
        diagnostic
            .help("read from each in a branch of its own, or put both in one array and choose the index")
            .error_if(reached.liveness == Liveness::Sure);
        show_path(diagnostic, shader, reach, reached.function);
    }
}
