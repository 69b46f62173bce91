use super::neighbours::Neighbours;
use super::{Context, Diagnostic};
use crate::reflect::layout::{Layouts, ROW, Rule};
use crate::sema::Variable;
use crate::tables::words::Qualifiers;

rule!(
    "packoffset",
    Error,
    "A `packoffset` is impossible: a vector would cross a 16-byte row, a struct, array or matrix would \
     not start one, or two members would overlap.",
    "// dxc: -T ps_6_6 -E main
cbuffer Light {
    float power : packoffset(c0.x);
    float3 tint : packoffset(c0.z);
};
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return float4(tint * power, 1);
}",
    "// dxc: -T ps_6_6 -E main
cbuffer Light {
    float power : packoffset(c0.x);
    float3 tint : packoffset(c0.y);
};
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return float4(tint * power, 1);
}"
);

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    let mut layouts = Layouts::new(context.unit, Rule::ConstantBuffer);
    let mut placed: Neighbours<_, (&Variable, std::ops::Range<u64>)> = Neighbours::new();
    for (_, variable) in context.model.global_variables() {
        let Some(offset) = variable.details().pack_offset else {
            continue;
        };
        let Some(layout) = layouts.of(variable.ty, variable.is(Qualifiers::ROW_MAJOR)) else {
            continue;
        };
        let (start, name) = (u64::from(offset.bytes), variable.name);
        let bytes = start..start.saturating_add(layout.size);
        let is_vector = variable.ty.numeric().is_some() && layout.matrix_stride.is_none();
        let overlapped = placed
            .below(variable.block, bytes.end.try_into().unwrap_or(i64::MAX))
            .find(|(_, taken)| taken.start < bytes.end && bytes.start < taken.end);
        if variable.block.is_none() {
            out.push(RULE.at(offset.span, "`packoffset` only applies inside a `cbuffer`"));
        } else if start % ROW != 0 && !is_vector {
            out.push(
                RULE.at(
                    offset.span,
                    format!(
                        "`{name}` is {}, which must start a row",
                        context.ty(variable.ty)
                    ),
                )
                .help(format!("write `packoffset(c{})`", start / ROW + 1)),
            );
        } else if start % ROW != 0 && start % ROW + layout.size > ROW {
            out.push(RULE.at(
                offset.span,
                format!(
                    "`{name}` takes {} bytes, and only {} are left in this row",
                    layout.size,
                    ROW - start % ROW
                ),
            ));
        } else if let Some((other, _)) = overlapped {
            let is_used = |reach: &crate::reflect::Reach<'_>| {
                variable
                    .block
                    .is_some_and(|block| reach.globals.contains_key(&block))
            };
            out.push(
                RULE.at(offset.span, format!("`{name}` overlaps `{}`", other.name))
                    .related(other.span, "placed here")
                    .error_if(context.reaches().iter().any(is_used)),
            );
        }
        placed.insert(variable.block, offset.bytes.into(), (variable, bytes));
    }
}
