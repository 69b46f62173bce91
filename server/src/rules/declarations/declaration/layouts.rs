//! Layout qualifiers that are malformed, or do not suit their declaration.

use crate::dialect::{Api, Feature};
use crate::rules::{Report, Shader};
use crate::sema::{Argument, Attribute, Site, Type, Variable};
use crate::source::Premise;
use crate::tables::modes::Modes;
use crate::tables::numeric::{Class, Shape};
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
        match attributes
            .find_map(|attribute| Some((attribute, why_misplaced(shader, variable, attribute)?)))
        {
            Some((attribute, reason)) => {
                report.at(attribute.span, format!("`{}` {reason}", attribute.name));
            }
            None => check_image(shader, variable, report),
        }
    }
    check_push_constants(shader, report);
    for layout in shader.model.stage_layouts.iter() {
        for size in &layout.details.attributes {
            if size.is(Qualifiers::GROUP_SIZE) && size.int(0) == Some(0) {
                report.at(size.span, format!("`{}` must be at least 1", size.name));
            }
        }
    }
}

fn why_misplaced(
    shader: &Shader<'_>,
    variable: &Variable,
    attribute: &Attribute,
) -> Option<&'static str> {
    let is_outside_vulkan = shader.stated().api.is_some_and(|api| api != Api::Vulkan);
    let is_constant_scalar =
        variable.is(Qualifiers::CONST) && variable.ty.shape() == Some(Shape::Scalar);
    let lacks_scalar_layout = || {
        !shader.dialect.enables("GL_EXT_scalar_block_layout")
            && shader.may_rest_on(Premise::AllNames)
    };
    Some(match attribute.name.as_str() {
        "binding" | "set" if variable.mode == Modes::PUSH_CONSTANT => {
            "does not apply to push constants"
        }
        "binding" if variable.mode.intersects(Modes::INPUT | Modes::OUTPUT) => {
            "is for resources: inputs and outputs have a `location`"
        }
        "set" if is_outside_vulkan && attribute.int(0).is_some_and(|set| set != 0) => {
            "must be 0 outside Vulkan"
        }
        "std430" if variable.mode == Modes::UNIFORM_BUFFER && lacks_scalar_layout() => {
            "is for `buffer` blocks, and needs `GL_EXT_scalar_block_layout` on a uniform block"
        }
        "constant_id" if !is_constant_scalar => "only applies to a `const` scalar",
        _ => return why_format_differs(variable, attribute),
    })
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

fn check_push_constants(shader: &Shader<'_>, report: &mut Report) {
    if shader.dialect.enables("GL_NV_push_constant_bank") {
        return;
    }
    let pushed = shader
        .sure_globals()
        .filter(|variable| variable.mode == Modes::PUSH_CONSTANT);
    let blocks = Vec::from_iter(pushed.filter_map(|variable| shader.model.block_of(variable.ty)));
    for pair in blocks.windows(2) {
        // One with the same name is a redefinition.
        if pair[0].name != pair[1].name {
            report
                .at(
                    pair[1].span,
                    "a shader can have only one block of push constants",
                )
                .help("merge the two")
                .related(pair[0].span, "the other is here")
                .error_if(shader.stated().api == Some(Api::Vulkan));
        }
    }
}
