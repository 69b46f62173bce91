use crate::dialect::Feature;
use crate::rules::{Context, Hook, Level, Report, Rule};
use crate::sema::{
    Body, BuiltinCall, ReadOnly, Site, Type, Variable, VariableKind, why_place_is_read_only,
};
use crate::tables::objects::Traits;
use crate::tables::signature::Effects;
use crate::tables::words::Qualifiers;

pub static RULE: Rule = Rule {
    name: "read-only",
    level: Level::Error,
    explanation: "Code writes to what cannot be written: a constant, an input, a uniform, a \
        read-only resource or a temporary. An `out` argument counts as a write.",
    examples: &[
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
}",
    ],
    hooks: &[Hook::Body(check_writes), Hook::Body(check_images)],
};

const COPY_IT: &str = "copy it to a local variable first";

fn check_writes(context: &Context<'_>, body: &Body, report: &mut Report) {
    for write in &body.writes {
        let Some(why) = why_place_is_read_only(context.model, body, write.target, context.dialect)
        else {
            continue;
        };
        let variable = match why {
            ReadOnly::Temporary | ReadOnly::RepeatedSwizzle => None,
            _ => body
                .root_variable(write.target)
                .map(|id| &context.model[id]),
        };
        let action = if write.as_argument {
            "passed as an `out` argument"
        } else {
            "written"
        };
        cannot_be(
            context,
            body.site(write.target),
            action,
            variable,
            why,
            report,
        );
    }
}

fn cannot_be(
    context: &Context<'_>,
    site: Site<'_>,
    action: &str,
    variable: Option<&Variable>,
    why: ReadOnly,
    report: &mut Report,
) {
    let name = variable.map_or("this".into(), |variable| format!("`{}`", variable.name));
    let diagnostic = report
        .at(
            site,
            format!("{name} is {}, and cannot be {action}", reason(why)),
        )
        .help(way_out(context, why));
    if let Some(variable) = variable {
        diagnostic.related(variable.span, "declared here");
    }
}

fn reason(why: ReadOnly) -> String {
    match why {
        ReadOnly::Temporary => "a temporary value".into(),
        ReadOnly::Const => "`const`".into(),
        ReadOnly::Input => "an input".into(),
        ReadOnly::Uniform => "a uniform".into(),
        ReadOnly::Qualified => "`readonly`".into(),
        ReadOnly::Resource(kind) => format!("a read-only `{}`", kind.name),
        ReadOnly::RepeatedSwizzle => "a swizzle that repeats a component".into(),
        ReadOnly::InThisStage => "read-only in this stage".into(),
    }
}

fn way_out(context: &Context<'_>, why: ReadOnly) -> String {
    match why {
        ReadOnly::Temporary => "store it in a variable first".into(),
        ReadOnly::Const => "remove `const` from its declaration".into(),
        ReadOnly::Input => format!("{COPY_IT}, or declare it `out`"),
        ReadOnly::Uniform if !context.allows(Feature::LayoutQualifiers) => {
            format!("{COPY_IT}, or declare it `static`")
        }
        ReadOnly::Qualified => "remove `readonly` from its declaration".into(),
        ReadOnly::Resource(kind) if kind.is(Traits::Texture | Traits::Structured) => {
            format!("declare it as `RW{}`", kind.name)
        }
        ReadOnly::RepeatedSwizzle => "name each component once".into(),
        ReadOnly::Uniform | ReadOnly::Resource(_) | ReadOnly::InThisStage => COPY_IT.into(),
    }
}

fn check_images(context: &Context<'_>, body: &Body, report: &mut Report) {
    for call in &body.calls {
        let Some(builtin) = call.builtin() else {
            continue;
        };
        let Some(image) = image_of(context, builtin) else {
            continue;
        };
        let site = body.origin.site(body.name_tokens(call));
        let effects = builtin.signature.effects;
        if image.is(Qualifiers::READ_ONLY)
            && effects.intersects(Effects::WRITES_IMAGE | Effects::ATOMIC)
        {
            cannot_be(
                context,
                site,
                "written",
                Some(image),
                ReadOnly::Qualified,
                report,
            );
        } else if image.is(Qualifiers::WRITE_ONLY)
            && effects.intersects(Effects::READS_IMAGE | Effects::ATOMIC)
        {
            report
                .at(
                    site,
                    format!("`{}` is `writeonly`, and cannot be read", image.name),
                )
                .related(image.span, "declared here");
        }
    }
}

/// The global or the parameter that is the storage image of a call.
fn image_of<'a>(context: &Context<'a>, call: &BuiltinCall) -> Option<&'a Variable> {
    let ty = Type::Object(call.bindings.object?);
    let variable = &context.model[call.resource?];
    let is_image = ty.is_object(Traits::Storage) && variable.ty.innermost() == ty;
    (is_image && variable.kind != VariableKind::Local).then_some(variable)
}
