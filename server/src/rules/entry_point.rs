use super::{Context, Diagnostic};
use crate::source::{Span, nearest};
use crate::target::Stage;

rule!(
    "entry-point",
    Error,
    "The entry point that the flags name does not exist, or lacks an attribute that its stage needs.",
    "// dxc: -T cs_6_6 -E main
void main() {}",
    "// dxc: -T cs_6_6 -E main
[numthreads(8, 8, 1)]
void main() {}"
);

const REQUIRED: &[(Stage, &str)] = &[
    (Stage::Compute, "numthreads"),
    (Stage::Task, "numthreads"),
    (Stage::Mesh, "numthreads"),
    (Stage::Mesh, "outputtopology"),
    (Stage::Geometry, "maxvertexcount"),
    (Stage::TessControl, "patchconstantfunc"),
];

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    let (unit, model) = (context.unit, context.model);
    if context.is_glsl() || !unit.is_whole() || unit.has_syntax_errors() {
        return;
    }
    if let Some(name) = unit.target().entry.filter(|&name| !unit.target().library && model.functions.iter().all(|function| function.name != name)) {
        let near = nearest(&name, model.functions.iter().map(|function| function.name.as_str()));
        out.push(Diagnostic { help: near.map(|near| format!("did you mean `{near}`?")), ..RULE.at(Span::default(), format!("there is no entry point `{name}`")) });
    }
    for entry in context.reaches().iter().map(|reach| reach.entry).filter(|entry| entry.is_sure && !unit.target().host_macros) {
        let function = &model[entry.function];
        for (stage, attribute) in REQUIRED.iter().filter(|&&(stage, attribute)| entry.stage == Some(stage) && !function.details().has(attribute)) {
            out.push(RULE.at(function.definition.unwrap_or(function.span), format!("a {} shader needs `[{attribute}(...)]`", stage.row().hlsl)));
        }
    }
}
