use crate::rules::{Diagnostic, Fix, Hook, Level, Report, Rule, Shader};
use crate::sema::Argument;
use crate::source::{Span, nearest};
use crate::tables::spirv::{self, Kind};

pub static RULE: Rule = Rule {
    name: "spirv-name",
    level: Level::Error,
    explanation: "Inline SPIR-V or SPIR-V assembly names a capability, extension or instruction \
        that does not exist. In inline SPIR-V it is a warning, since the number may be newer \
        than our grammar.",
    examples: &[
        r#"// dxc: -T cs_6_6 -E main -spirv
[[vk::ext_extension("SPV_KHR_shader_clok")]]
[numthreads(1, 1, 1)]
void main() {}"#,
        r#"// dxc: -T cs_6_6 -E main -spirv
[[vk::ext_extension("SPV_KHR_shader_clock")]]
[numthreads(1, 1, 1)]
void main() {}"#,
    ],
    hooks: &[Hook::Shader(check)],
};

fn check(shader: &Shader<'_>, report: &mut Report) {
    for mention in shader
        .spirv_mentions()
        .iter()
        .filter(|mention| mention.resolve().is_none())
    {
        let diagnostic = match mention.argument {
            Argument::Text(name) => unknown_name(mention.span, mention.kind, &name, true, report),
            Argument::Int(number) => unknown_number(mention.span, mention.kind, number, report),
            Argument::Other => continue,
        };
        diagnostic.only_warn();
    }
}

pub fn unknown_name<'r>(
    span: Span,
    kind: Kind,
    name: &str,
    is_quoted: bool,
    report: &'r mut Report,
) -> &'r mut Diagnostic {
    let diagnostic = report.at(span, format!("SPIR-V has no {} `{name}`", kind.noun()));
    let Some(near) = nearest(name, spirv::of_kind(kind).map(|known| known.name)) else {
        return diagnostic;
    };
    let text = if is_quoted {
        format!("\"{near}\"")
    } else {
        near.into()
    };
    diagnostic
        .help(format!("did you mean `{near}`?"))
        .fix(Fix::new(format!("Change to `{near}`"), span, text))
}

fn unknown_number(span: Span, kind: Kind, number: i64, report: &mut Report) -> &mut Diagnostic {
    let diagnostic = report.at(
        span,
        format!("SPIR-V has no {} with the number {number}", kind.noun()),
    );
    let numbered = spirv::of_kind(kind).filter_map(|known| Some((known.name, known.number?)));
    match numbered.min_by_key(|&(_, known)| number.abs_diff(known.into())) {
        Some((name, nearest)) => diagnostic.help(format!("the nearest is {nearest}, `{name}`")),
        None => diagnostic,
    }
}
