use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::sema::{Failure, Located};
use crate::tables::objects::Traits;

pub static RULE: Rule = Rule {
    name: "texture-sampler",
    level: Level::Error,
    explanation: "The `Cmp` methods need a `SamplerComparisonState`, and the others a plain \
        `SamplerState`.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
Texture2D<float> shadow;
SamplerState closer;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return shadow.SampleCmp(closer, uv, 0.5);
}",
        "// dxc: -T ps_6_6 -E main
Texture2D<float> shadow;
SamplerComparisonState closer;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return shadow.SampleCmp(closer, uv, 0.5);
}",
    ],
    hooks: &[Hook::Failure(word)],
};

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    let Failure::NoOverload(mismatch) = &failure.what else {
        return;
    };
    let Some((wanted, given)) = mismatch.wanted_and_given() else {
        return;
    };
    if mismatch.texture().is_none()
        || !wanted.is_object(Traits::Sampler)
        || !given.is_object(Traits::Sampler)
    {
        return;
    }
    let (does, other) = if wanted.is_object(Traits::Shadow) {
        ("compares depths", "`Sample`")
    } else {
        ("does not compare", "`SampleCmp`")
    };
    let name = mismatch.closest.name;
    let [wanted, given] = [wanted, given].map(|ty| shader.ty(ty));
    report
        .at(
            failure.site(),
            format!("`{name}` {does}, so it needs {wanted}, and this is {given}"),
        )
        .help(format!(
            "declare the sampler as {wanted}, or call {other} or one of its kin"
        ));
}
