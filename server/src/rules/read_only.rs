use super::{Context, Diagnostic};
use crate::sema::{ReadOnly, VariableId};
use crate::source::Span;
use crate::tables::objects::Traits;

rule!(
    "read-only",
    Error,
    "Code writes to what cannot be written: a constant, an input, a uniform, a read-only resource or a \
     temporary. An `out` argument counts as a write.",
    "// dxc: -T cs_6_6 -E main
Texture2D<float4> result;
[numthreads(8, 8, 1)]
void main(uint2 texel : SV_DispatchThreadID) {
    result[texel] = 1;
}",
    "// dxc: -T cs_6_6 -E main
RWTexture2D<float4> result;
[numthreads(8, 8, 1)]
void main(uint2 texel : SV_DispatchThreadID) {
    result[texel] = 1;
}"
);

pub(super) fn word(
    context: &Context<'_>,
    span: Span,
    why: ReadOnly,
    variable: Option<VariableId>,
    as_argument: bool,
) -> Diagnostic {
    let variable = variable
        .map(|id| &context.model[id])
        .filter(|_| !matches!(why, ReadOnly::Temporary | ReadOnly::RepeatedSwizzle));
    let name = variable.map_or("this".into(), |variable| format!("`{}`", variable.name));
    let copy = "copy it to a local variable first";
    let (reason, help) = match why {
        ReadOnly::Temporary => (
            "a temporary value".into(),
            "store it in a variable first".into(),
        ),
        ReadOnly::Const => (
            "`const`".into(),
            "remove `const` from its declaration".into(),
        ),
        ReadOnly::Input => ("an input".into(), format!("{copy}, or declare it `out`")),
        ReadOnly::Uniform if context.is_glsl() => ("a uniform".into(), copy.into()),
        ReadOnly::Uniform => (
            "a uniform".into(),
            format!("{copy}, or declare it `static`"),
        ),
        ReadOnly::Qualified => (
            "`readonly`".into(),
            "remove `readonly` from its declaration".into(),
        ),
        ReadOnly::Resource(kind) if kind.is(Traits::Texture | Traits::Structured) => (
            format!("a read-only `{}`", kind.name),
            format!("declare it as `RW{}`", kind.name),
        ),
        ReadOnly::Resource(kind) => (format!("a read-only `{}`", kind.name), copy.into()),
        ReadOnly::RepeatedSwizzle => (
            "a swizzle that repeats a component".into(),
            "name each component once".into(),
        ),
        ReadOnly::InThisStage => ("read-only in this stage".into(), copy.into()),
    };
    let action = if as_argument {
        "passed as an `out` argument"
    } else {
        "written"
    };
    let diagnostic = RULE
        .at(span, format!("{name} is {reason}, and cannot be {action}"))
        .help(help);
    variable
        .into_iter()
        .fold(diagnostic, |diagnostic, variable| {
            diagnostic.related(variable.span, "declared here")
        })
}

pub(super) fn write_only(context: &Context<'_>, span: Span, id: VariableId) -> Diagnostic {
    let variable = &context.model[id];
    RULE.at(
        span,
        format!("`{}` is `writeonly`, and cannot be read", variable.name),
    )
    .related(variable.span, "declared here")
}
