use std::ops::Range;

use crate::reflect::layout::{Layout, Layouts, ROW, Rule as LayoutRule};
use crate::rules::support::neighbours::{Neighbours, overlap};
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::sema::{PackOffset, Variable, VariableId};
use crate::tables::words::Qualifiers;

pub static RULE: Rule = Rule {
    name: "packoffset",
    level: Level::Error,
    explanation: "A `packoffset` is impossible: a vector would cross a 16-byte row, a struct, \
        array or matrix would not start one, or two members would overlap.",
    examples: &[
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
}",
    ],
    hooks: &[Hook::Shader(check)],
};

struct Placed<'a> {
    variable: &'a Variable,
    bytes: Range<u64>,
}

fn check(shader: &Shader<'_>, report: &mut Report) {
    let layouts = Layouts::new(shader.unit, LayoutRule::ConstantBuffer);
    let mut placed: Neighbours<VariableId, Placed<'_>> = Neighbours::new();
    for (_, variable) in shader.model.global_variables() {
        let Some(offset) = variable.details().pack_offset else {
            continue;
        };
        let Some(layout) = layouts.of(variable.ty, variable.is(Qualifiers::ROW_MAJOR)) else {
            continue;
        };
        let Some(buffer) = variable.block else {
            report.at(offset.span, "`packoffset` only applies inside a `cbuffer`");
            continue;
        };
        let start = u64::from(offset.bytes);
        let bytes = start..start.saturating_add(layout.size);
        let end = bytes.end.try_into().unwrap_or(i64::MAX);
        if fits_its_row(shader, variable, &layout, offset, report)
            && let Some(other) = placed
                .below(buffer, end)
                .find(|other| overlap(&other.bytes, &bytes))
        {
            let is_used = shader
                .reaches()
                .iter()
                .any(|reach| reach.globals.contains_key(&buffer));
            report
                .at(
                    offset.span,
                    format!("`{}` overlaps `{}`", variable.name, other.variable.name),
                )
                .related(other.variable.span, "placed here")
                .error_if(is_used);
        }
        placed.insert(buffer, offset.bytes.into(), Placed { variable, bytes });
    }
}

/// Reports it if it does not.
fn fits_its_row(
    shader: &Shader<'_>,
    variable: &Variable,
    layout: &Layout,
    offset: PackOffset,
    report: &mut Report,
) -> bool {
    let start = u64::from(offset.bytes);
    let left = ROW - start % ROW;
    let is_vector = variable.ty.numeric().is_some() && layout.matrix_stride.is_none();
    if left == ROW || is_vector && layout.size <= left {
        return true;
    }
    let name = variable.name;
    if is_vector {
        report.at(
            offset.span,
            format!(
                "`{name}` takes {} bytes, and only {left} are left in this row",
                layout.size
            ),
        );
    } else {
        report
            .at(
                offset.span,
                format!(
                    "`{name}` is {}, which must start a row",
                    shader.ty(variable.ty)
                ),
            )
            .help(format!("write `packoffset(c{})`", start / ROW + 1));
    }
    false
}
