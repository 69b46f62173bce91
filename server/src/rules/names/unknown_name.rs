use crate::rules::support::suggestions::{report_slip, report_undeclared};
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::sema::{Failure, Located, Site, Struct, StructKind, Undeclared, Wanted};
use crate::source::nearest;
use crate::tables::words::{self, WordKind};

pub static RULE: Rule = Rule {
    name: "unknown-name",
    level: Level::Error,
    explanation: "A name is not declared. With no compiler flags, a name in capitals that \
        resembles no other is only a warning, since the build may define it.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float3 normal = float3(uv, 1);
    return nromal.xyzz;
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    float3 normal = float3(uv, 1);
    return normal.xyzz;
}",
    ],
    hooks: &[Hook::Failure(word)],
};

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    let site = failure.site();
    match &failure.what {
        Failure::Undeclared(missing) if missing.wanted == Wanted::Value => {
            undeclared(shader, site, missing, report)
        }
        Failure::Slip(slip) if slip.wanted == Wanted::Value => {
            report_slip(failure.site(), slip, report)
        }
        Failure::WrongKind {
            wanted: Wanted::Value,
            name,
        } => {
            report.at(
                site,
                format!("`{name}` is a type or a function, not a value"),
            );
        }
        Failure::UnknownLayout(name) => {
            let known = words::table(shader.language())
                .iter()
                .filter(|word| word.is(WordKind::LAYOUTS));
            let near = nearest(name, known.map(|word| word.name.as_str()));
            report
                .at(site, format!("unknown layout qualifier `{name}`"))
                .suggest(near);
        }
        _ => {}
    }
}

fn undeclared(shader: &Shader<'_>, site: Site<'_>, missing: &Undeclared, report: &mut Report) {
    let name = missing.name;
    let is_its_block = |record: &Struct| record.kind == StructKind::Block && record.name == name;
    if !shader.model.structs.iter().any(is_its_block) {
        return report_undeclared(shader, site, missing, report);
    }
    report
        .at(site, format!("`{name}` names a block, not a variable"))
        .help("use the block's instance name, or if it has none, the member's name alone");
}
