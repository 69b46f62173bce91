use super::{Context, Diagnostic};
use crate::sema::UseKind;
use crate::tables::modes::Modes;

rule!(
    "dynamic-index",
    Off,
    "A local array is indexed by a value that is not constant. Many GPUs then keep the array in slow \
     memory instead of registers. This rule is off until you give it a level.",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float weights[2] = { 0.25, 0.75 };
    return weights[uint(uv.x)];
}",
    "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float weights[2] = { 0.25, 0.75 };
    return weights[1];
}"
);

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    for used in context
        .model
        .functions
        .iter()
        .flat_map(|function| function.uses())
    {
        if let UseKind::DynamicIndex { root, .. } = used.kind
            && context.model[root].mode == Modes::LOCAL
        {
            out.push(RULE.at(
                used.span,
                format!(
                    "`{}` is indexed dynamically, which may move it out of registers",
                    context.model[root].name
                ),
            ));
        }
    }
}
