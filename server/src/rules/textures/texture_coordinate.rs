use crate::rules::{Hook, Level, Report, Rule, Shader, listed};
use crate::sema::{Failure, Located, Type};
use crate::tables::builtins::{Builtin, Tags};
use crate::tables::objects::{Extent, ObjectKind, Traits};
use crate::tables::signature::Role;

pub static RULE: Rule = Rule {
    name: "texture-coordinate",
    level: Level::Error,
    explanation: "A coordinate or a derivative has the wrong size for the texture. Arrays add \
        the layer, HLSL's `Load` adds the mip level, and GLSL's shadow samplers add the depth to \
        compare.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
Texture2DArray eyes;
SamplerState bilinear;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return eyes.Sample(bilinear, uv);
}",
        "// dxc: -T ps_6_6 -E main
Texture2DArray eyes;
SamplerState bilinear;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return eyes.Sample(bilinear, float3(uv, 0));
}",
    ],
    hooks: &[Hook::Failure(word)],
};

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    let Failure::NoOverload(mismatch) = &failure.what else {
        return;
    };
    let noun = match mismatch.role {
        Role::Coordinate => "coordinates",
        Role::Gradient => "derivatives",
        _ => return,
    };
    let (Some(texture), Some(builtin), Some((wanted, given))) = (
        mismatch.texture(),
        mismatch.builtin,
        mismatch.wanted_and_given(),
    ) else {
        return;
    };
    let Some(width) = wanted.width() else { return };
    let parts = listed(parts_of_coordinate(texture.kind, builtin, width), "and");
    let [owner, wanted, given] = [Type::Object(texture), wanted, given].map(|ty| shader.ty(ty));
    report
        .at(
            failure.site(),
            format!("{owner} takes {wanted} {noun} here, and this is {given}"),
        )
        .help(format!("pass {wanted} with {parts}"));
}

fn parts_of_coordinate(kind: &ObjectKind, builtin: &Builtin, width: u16) -> Vec<&'static str> {
    let dimensions = kind.extent(Extent::Dimensions);
    let mut parts = if kind.is(Traits::Cube) {
        vec!["a direction in x, y and z"]
    } else {
        ["x", "y", "z"][..dimensions.into()].to_vec()
    };
    if kind.is(Traits::Array) && width > dimensions {
        parts.push("the layer");
    }
    if width <= kind.extent(Extent::Coordinate) {
        return parts;
    }
    if kind.is(Traits::Shadow) {
        parts.push("the depth to compare");
    }
    if builtin.has(Tags::Projects) {
        parts.push("the divisor");
    }
    if builtin.has(Tags::MipInLocation) {
        parts.push("the mip level");
    }
    parts
}
