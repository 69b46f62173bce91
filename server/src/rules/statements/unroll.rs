use crate::dialect::Api;
use crate::reflect::{Liveness, Reach};
use crate::rules::support::call_paths::show_path;
use crate::rules::support::loop_bounds::Bounds;
use crate::rules::{Context, Hook, Level, Report, Rule, Shader};
use crate::sema::{Body, StmtKind};

pub static RULE: Rule = Rule {
    name: "unroll",
    level: Level::Error,
    explanation: "A loop is marked `[unroll]`, but the number of its passes depends on a uniform or an input. DXC \
        cannot unroll it for Direct3D, and stops. It also refuses `[unroll]` beside `[loop]` or `[fastopt]`.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
cbuffer Noise { uint octaves; };
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float sum = 0;
    [unroll] for (uint n = 0; n < octaves; ++n) sum += sin(uv.x * n);
    return sum;
}",
        "// dxc: -T ps_6_6 -E main
cbuffer Noise { uint octaves; };
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float sum = 0;
    [loop] for (uint n = 0; n < octaves; ++n) sum += sin(uv.x * n);
    return sum;
}",
    ],
    hooks: &[Hook::EntryPoint(check), Hook::Body(check_rivals)],
};

fn check(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let stated = shader.stated();
    let unrolls = stated.api == Some(Api::Direct3D)
        && shader.dialect.target.is_shader_model_6()
        && !stated.skip_validation;
    if !unrolls || stated.hlsl_version == Some(2016) {
        return;
    }
    for function in reach.functions() {
        let Some(body) = shader.model[function].body.as_deref() else {
            continue;
        };
        let bounds = Bounds::new(shader.model, reach, body);
        for (attribute, statement) in &body.attributes {
            if attribute.name == "unroll"
                && attribute.arguments.is_empty()
                && let StmtKind::Loop(parts) = &body[*statement].kind
                && let Some(bound) = bounds.varying_bound(parts)
                && reach.runs(function) == Liveness::Sure
                && bounds.is_kept(bound)
            {
                let diagnostic = report.at(
                    attribute.span,
                    "this loop cannot be unrolled: its passes are not known when compiling",
                );
                diagnostic
                    .help("write `[loop]`, or give the most passes, as in `[unroll(8)]`")
                    .related(
                        body.site(bound).span(),
                        "this is only known when the shader runs",
                    );
                show_path(diagnostic, shader, reach, function);
            }
        }
    }
}

fn check_rivals(context: &Context<'_>, body: &Body, report: &mut Report) {
    if !context.dialect.target.is_shader_model_6() {
        return;
    }
    for of_loop in body.attributes.chunk_by(|(_, one), (_, next)| one == next) {
        let named = |name: &str| {
            of_loop
                .iter()
                .map(|(attribute, _)| attribute)
                .find(|attribute| attribute.name == name)
        };
        if let (Some(unroll), Some(rival)) = (named("unroll"), named("loop").or(named("fastopt"))) {
            report
                .at(
                    unroll.span,
                    format!("`unroll` cannot stand with `{}`", rival.name),
                )
                .help("keep one of them");
        }
    }
}
