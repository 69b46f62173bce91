use crate::dialect::Feature;
use crate::rules::{Hook, Level, Report, Rule, Shader, listed};
use crate::sema::{Failure, Located, Type};
use crate::source::nearest;
use crate::tables::builtins;

pub static RULE: Rule = Rule {
    name: "unknown-member",
    level: Level::Error,
    explanation: "A struct, block or object has no member of this name.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
struct Light { float3 color; };
ConstantBuffer<Light> light;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return light.colour.xyzz;
}",
        "// dxc: -T ps_6_6 -E main
struct Light { float3 color; };
ConstantBuffer<Light> light;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return light.color.xyzz;
}",
    ],
    hooks: &[Hook::Failure(word)],
};

const MOST_NAMES: usize = 8;

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    let Failure::UnknownMember { owner, name } = failure.what else {
        return;
    };
    let diagnostic = report.at(
        failure.site(),
        format!("{} has no member `{name}`", shader.ty(owner)),
    );
    let members = members_of(shader, owner);
    if let Some(near) = nearest(&name, members.iter().copied()) {
        diagnostic.suggest(Some(near));
    } else if let Type::Array(_) = owner {
        diagnostic.help("index the array first");
    } else if (1..=MOST_NAMES).contains(&members.len()) {
        let names = members.iter().map(|name| format!("`{name}`"));
        diagnostic.help(format!("it has {}", listed(names, "and")));
    }
}

fn members_of(shader: &Shader<'_>, owner: Type) -> Vec<&'static str> {
    let mut members: Vec<&str> = match owner {
        Type::Struct(id, _) if shader.can_afford_search() => {
            let members = shader.model.members_of([shader.model[id].scope]);
            members.map(|(name, _)| name.as_str()).collect()
        }
        Type::Object(object) if shader.allows(Feature::Methods) => {
            builtins::operations_on(object.kind)
                .map(|method| method.name.as_str())
                .collect()
        }
        _ => Vec::new(),
    };
    members.sort_unstable();
    members
}
