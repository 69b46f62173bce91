use crate::rules::{Fix, Hook, Level, Report, Rule, Shader, counted};
use crate::sema::{Failure, Located, TemplateProblem};

pub static RULE: Rule = Rule {
    name: "texture-template",
    level: Level::Error,
    explanation: "A resource type lacks its element type, has too many template arguments, or \
        has an element that no texture format can hold.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
RWTexture2D history;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return history[uint2(uv)];
}",
        "// dxc: -T ps_6_6 -E main
RWTexture2D<float4> history;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return history[uint2(uv)];
}",
    ],
    hooks: &[Hook::Failure(word)],
};

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    let Failure::ObjectTemplate { kind, problem } = failure.what else {
        return;
    };
    let site = failure.site();
    let name = kind.name;
    match problem {
        TemplateProblem::Missing if kind.holds_texels() => report
            .at(site, format!("`{name}` needs its element type"))
            .help(format!("write `{name}<float4>`"))
            .fix(Fix::new("Add `<float4>`", site.span().at_end(), "<float4>")),
        TemplateProblem::Missing => report
            .at(site, format!("`{name}` needs a template argument"))
            .help(format!("write `{name}<...>`")),
        TemplateProblem::Extra { most: 0 } => report
            .at(site, format!("`{name}` takes no template arguments"))
            .help("remove the `<...>`"),
        TemplateProblem::Extra { most } => {
            let most = counted(most, "template argument");
            report
                .at(site, format!("`{name}` takes at most {most}"))
                .help("only multisampled textures take a sample count after the element type")
        }
        TemplateProblem::NotStruct(ty) => {
            let ty = shader.ty(ty);
            report
                .at(
                    site,
                    format!("`{name}` holds a struct, and cannot hold {ty}"),
                )
                .help("wrap it in a struct")
        }
        TemplateProblem::Element(ty) => {
            let ty = shader.ty(ty);
            let message =
                format!("an element of `{name}` has at most four components, and cannot be {ty}");
            report.at(site, message).help("use a `StructuredBuffer`")
        }
    };
}
