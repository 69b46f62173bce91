use super::{Context, Diagnostic};
use crate::dialect::{Api, Stage};
use crate::source::{Span, nearest};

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
    if let Some(name) = unit.target().stated.entry.filter(|&name| {
        !unit.target().stated.library
            && model.functions.iter().all(|function| function.name != name)
    }) {
        let near = nearest(
            &name,
            model
                .functions
                .iter()
                .map(|function| function.name.as_str()),
        );
        out.push(Diagnostic {
            help: near.map(|near| format!("did you mean `{near}`?")),
            ..RULE.at(Span::default(), format!("there is no entry point `{name}`"))
        });
    }
    for entry in context
        .reaches()
        .iter()
        .map(|reach| reach.entry)
        .filter(|entry| {
            entry.is_sure
                && !unit
                    .target()
                    .host
                    .doubts
                    .contains(crate::source::Doubts::HOST_MACROS)
        })
    {
        let function = &model[entry.function];
        out.extend(
            function
                .details()
                .attribute("numthreads")
                .and_then(|threads| group_size(context, threads)),
        );
        for (stage, attribute) in REQUIRED.iter().filter(|&&(stage, attribute)| {
            entry.stage == Some(stage) && !function.details().has(attribute)
        }) {
            out.push(RULE.at(
                function.definition.unwrap_or(function.span),
                format!("a {} shader needs `[{attribute}(...)]`", stage.row().hlsl),
            ));
        }
    }
}

fn group_size(context: &Context<'_>, threads: &crate::sema::Attribute) -> Option<Diagnostic> {
    if threads.arguments.len() != 3 {
        return Some(
            RULE.at(threads.span, "`numthreads` takes three sizes")
                .help("write 1 for a dimension that is not used"),
        );
    }
    let [x, y, z] = [threads.int(0)?, threads.int(1)?, threads.int(2)?];
    let total = x.saturating_mul(y).saturating_mul(z);
    let target = context.unit.target();
    let message = match total {
        _ if x.min(y).min(z) < 1 => "each size of a group must be at least 1".into(),
        _ if target.assumed_api() != Api::Direct3D => return None,
        1025.. => format!("a group has at most 1024 threads, and this has {total}"),
        _ if z > 64 => format!("a group is at most 64 deep, and this is {z}"),
        _ => return None,
    };
    Some(
        RULE.at(threads.span, message)
            .error_if(target.stated.api == Some(Api::Direct3D)),
    )
}
