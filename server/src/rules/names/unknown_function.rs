use crate::dialect::Language;
use crate::rules::support::suggestions::{report_foreign, report_undeclared, translated_type};
use crate::rules::{Hook, Level, Report, Rule, Shader};
use crate::sema::{Failure, Located, ScopeId, Site, Symbol, Undeclared, Wanted};
use crate::source::Name;
use crate::tables::builtins;

pub static RULE: Rule = Rule {
    name: "unknown-function",
    level: Level::Error,
    explanation: "A function is not declared before this call.",
    examples: &[
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return mix(0, 1, uv.x);
}",
        "// dxc: -T ps_6_6 -E main
float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return lerp(0, 1, uv.x);
}",
    ],
    hooks: &[Hook::Failure(word)],
};

fn word(shader: &Shader<'_>, failure: &Located<Failure>, report: &mut Report) {
    match &failure.what {
        Failure::Undeclared(missing) if missing.wanted == Wanted::Function => {
            undeclared(shader, failure.site(), missing, report)
        }
        Failure::WrongKind {
            wanted: Wanted::Function,
            name,
        } => {
            report.at(
                failure.site(),
                format!("`{name}` is a variable here, and cannot be called"),
            );
        }
        _ => {}
    }
}

fn undeclared(shader: &Shader<'_>, site: Site<'_>, missing: &Undeclared, report: &mut Report) {
    let name = missing.name;
    if let Some(Symbol::Function(later)) = shader.model.member(ScopeId::GLOBAL, name) {
        report
            .at(site, format!("`{name}` is called before it is declared"))
            .help("move it up, or declare it above")
            .related(shader.model[later].span, "declared here");
        return;
    }
    let language = shader.language();
    match translated_function(name, language).or_else(|| translated_type(name, language)) {
        Some(own) => report_foreign(shader, site, name, &own, report),
        None => report_undeclared(shader, site, missing, report),
    }
}

fn translated_function(name: Name, language: Language) -> Option<String> {
    let counterpart = builtins::functions(language.other()).get(name)?.counterpart;
    let own = builtins::functions(language).get(Name::new(counterpart))?;
    Some(own.name.to_string())
}
