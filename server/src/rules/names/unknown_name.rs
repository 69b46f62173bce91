mod objects;

use crate::dialect::Feature;
use crate::rules::support::suggestions::{report_slip, report_undeclared};
use crate::rules::{Fix, Hook, Level, Report, Rule, Shader};
use crate::sema::{
    Failure, Located, Loop, Site, StmtKind, Struct, StructKind, Undeclared, Variable, VariableKind,
    Wanted,
};
use crate::source::{Name, nearest};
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
    hooks: &[Hook::Failure(word), Hook::Body(objects::check)],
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
        // What the shader declares in another branch is not the engine's.
        Failure::DoubtedName(name)
            if !Undeclared::looks_like_macro(*name)
                && shader.can_afford_search()
                && shader.unit.skips_declaration_of(*name) =>
        {
            report
                .at(site, format!("unknown name `{name}`"))
                .help("only a branch that is not compiled declares it")
                .only_warn();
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
    if let Some(ended) = ended_local(shader, site, name) {
        return out_of_scope(shader, site, ended, report);
    }
    if let Some(block) = block_with_member(shader, name) {
        let path = format!("{}.{name}", block.name);
        report
            .at(site, format!("unknown name `{name}`"))
            .help(format!(
                "it is a member of a block with an instance name: write `{path}`"
            ))
            .fix(Fix::new(format!("Change to `{path}`"), site.span(), path));
        return;
    }
    let is_its_block = |record: &Struct| record.kind == StructKind::Block && record.name == name;
    if !shader.model.structs.iter().any(is_its_block) {
        return report_undeclared(shader, site, missing, report);
    }
    report
        .at(site, format!("`{name}` names a block, not a variable"))
        .help("use the block's instance name, or if it has none, the member's name alone");
}

/// A local of this name above, in a scope of the same function that has ended, and whether a loop declares it.
fn ended_local<'a>(
    shader: &Shader<'a>,
    site: Site<'_>,
    name: Name,
) -> Option<(&'a Variable, bool)> {
    let at = site.span();
    if !shader.can_afford_search() {
        return None;
    }
    let body = shader
        .model
        .functions
        .iter()
        .find(|function| function.declaration.contains(at))?
        .body
        .as_deref()?;
    let mut last_first = body.definitions.iter().enumerate().rev();
    let (position, definition) = last_first.find(|(_, definition)| {
        let local = &shader.model[definition.variable];
        local.name == name && local.visible_until <= at.start
    })?;
    let is_of_loop = body.stmts().any(|statement| match statement.kind {
        StmtKind::Loop(Loop {
            start: Some(start), ..
        }) => matches!(&body[start].kind, StmtKind::Define(range) if range.contains(&position)),
        _ => false,
    });
    Some((&shader.model[definition.variable], is_of_loop))
}

fn out_of_scope(
    shader: &Shader<'_>,
    site: Site<'_>,
    (local, is_of_loop): (&Variable, bool),
    report: &mut Report,
) {
    let help = match is_of_loop {
        true if shader.allows(Feature::ShaderModels) => {
            "since HLSL 2021 a loop's variable ends with the loop: declare it above the loop, or compile with `-HV 2018`"
        }
        true => "a loop's variable ends with the loop: declare it above the loop",
        false => "a variable ends with the braces around it: declare it above them",
    };
    report
        .at(site, format!("unknown name `{}`", local.name))
        .help(help)
        .related(local.span, "declared here");
}

fn block_with_member<'a>(shader: &Shader<'a>, name: Name) -> Option<&'a Variable> {
    if !shader.can_afford_search() {
        return None;
    }
    shader.sure_globals().find(|variable| {
        let block = shader.model.struct_of_kind(variable.ty, StructKind::Block);
        variable.kind == VariableKind::Global
            && block.is_some_and(|block| shader.model.member(block.scope, name).is_some())
    })
}
