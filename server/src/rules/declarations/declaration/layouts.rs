//! Layout qualifiers that are malformed, or do not suit their declaration.

use crate::dialect::{Api, Feature};
use crate::rules::{Report, Shader};
use crate::sema::{Argument, Attribute, Site, Type, Variable};
use crate::source::{Name, Premise, Span};
use crate::tables::modes::Modes;
use crate::tables::numeric::Class;
use crate::tables::objects::Traits;
use crate::tables::words::{Qualifiers, Word, WordKind};

/// The tag of a format, the texels that go with it, and what to say if the image has others.
const TEXELS: &[(Qualifiers, Class, &str)] = &[
    (
        Qualifiers::FLOAT_TEXELS,
        Class::Float,
        "holds floats, so the type must start with `image`",
    ),
    (
        Qualifiers::SIGNED_TEXELS,
        Class::Signed,
        "holds signed integers, so the type must start with `iimage`",
    ),
    (
        Qualifiers::UNSIGNED_TEXELS,
        Class::Unsigned,
        "holds unsigned integers, so the type must start with `uimage`",
    ),
];

pub(super) fn check_value(
    site: Site<'_>,
    word: &'static Word,
    value: Option<Argument>,
    report: &mut Report,
) {
    let (message, help) = match value {
        None if !word.is(&[WordKind::Layout, WordKind::Format]) => (
            "this layout qualifier needs a value",
            "add one, as in `= 0`",
        ),
        Some(_) if !word.is(&[WordKind::LayoutWithValue]) => {
            ("this layout qualifier takes no value", "remove the value")
        }
        Some(Argument::Int(..0)) => ("a layout value cannot be negative", "count from 0"),
        _ => return,
    };
    report.at(site, message).help(help);
}

pub(super) fn check(shader: &Shader<'_>, report: &mut Report) {
    if shader.dialect.version().is_none() || !shader.may_rest_on(Premise::Tables) {
        return;
    }
    for variable in shader
        .sure_globals()
        .filter(|variable| variable.ty != Type::Unknown)
    {
        let mut attributes = variable.details().attributes.iter();
        match attributes.find_map(|format| Some((format, why_format_differs(variable, format)?))) {
            Some((format, reason)) => {
                report.at(format.span, format!("`{}` {reason}", format.name));
            }
            None => check_image(shader, variable, report),
        }
    }
}

fn why_format_differs(image: &Variable, format: &Attribute) -> Option<&'static str> {
    let &(_, class, reason) = TEXELS.iter().find(|row| format.is(row.0))?;
    let texel = image.ty.innermost().as_object()?.element.scalar()?;
    (texel.class() != class).then_some(reason)
}

fn check_image(shader: &Shader<'_>, variable: &Variable, report: &mut Report) {
    let details = variable.details();
    let name = variable.name;
    if variable.ty.innermost().is_object(Traits::InputAttachment)
        && !details.has("input_attachment_index")
        && !shader
            .dialect
            .enables("GL_EXT_optional_input_attachment_index")
    {
        report
            .at(
                variable.span,
                format!("`{name}` needs the index of its attachment"),
            )
            .help("add `input_attachment_index = N` to its layout")
            .rests_on(Premise::AllNames);
    }
    if variable.mode == Modes::IMAGE
        && !details.has_image_format()
        && !variable.is(Qualifiers::WRITE_ONLY)
        && !shader.allows(Feature::FormatlessImages)
    {
        report
            .at(variable.span, format!("the image `{name}` needs a format"))
            .help("add one such as `rgba8` to its layout, or declare it `writeonly`")
            .rests_on(Premise::AllNames);
    }
}

pub(super) fn check_push_constants(shader: &Shader<'_>, report: &mut Report) {
    if shader.dialect.enables("GL_NV_push_constant_bank") {
        return;
    }
    let pushed = shader
        .sure_globals()
        .filter(|variable| variable.mode == Modes::PUSH_CONSTANT);
    let named = |variable: &Variable| match shader.model.block_of(variable.ty) {
        Some(block) => Some((block.name, block.span)),
        None => Some((
            variable.name,
            variable.details().attribute("vk::push_constant")?.span,
        )),
    };
    let blocks: Vec<(Name, Span)> = pushed.filter_map(named).collect();
    let is_vulkan = shader.stated().api == Some(Api::Vulkan);
    // HLSL may have one for each entry point of a library, and Direct3D ignores the attribute.
    let is_shared_by_all =
        shader.dialect.version().is_some() || is_vulkan && !shader.stated().library;
    for pair in blocks.windows(2) {
        // One with the same name is a redefinition.
        if is_shared_by_all && pair[0].0 != pair[1].0 {
            report
                .at(
                    pair[1].1,
                    "a shader can have only one block of push constants",
                )
                .help("merge the two")
                .related(pair[0].1, "the other is here")
                .error_if(is_vulkan)
                .rests_on(Premise::Tables);
        }
    }
}
