use super::{Context, Diagnostic, unavailable};

rule!(
    "texture-format",
    Error,
    "A texture of integers is filtered. Shader models before 6.7 cannot do that.",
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
}"
);

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    let found = unavailable::beyond_stated_model(context, true).into_iter();
    out.extend(found.map(|diagnostic| {
        Diagnostic {
            rule: &RULE,
            ..diagnostic
        }
        .help("integers cannot be filtered: read them with `Load` or `Gather`")
    }));
}
