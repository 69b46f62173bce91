//! GLSL layout qualifiers that do not suit their declaration. They are reported under `declaration`.

use rustc_hash::FxHashMap;

use super::declaration::RULE;
use super::{Context, Diagnostic};
use crate::dialect::Api;
use crate::sema::{Attribute, StructKind, Type, Variable};
use crate::tables::modes::Modes;
use crate::tables::numeric::{Class, Shape};
use crate::tables::objects::Traits;
use crate::tables::words::{Qualifiers, WordKind};

pub(super) fn check(context: &Context<'_>, out: &mut Vec<Diagnostic>) {
    let (model, dialect) = (context.model, context.unit.dialect());
    if dialect.version().is_none() || dialect.doubts().contains(crate::source::Doubts::UNMODELLED) {
        return;
    }
    let (mut blocks, mut push_constants) = (FxHashMap::default(), None);
    for (_, variable) in model
        .global_variables()
        .filter(|(_, variable)| !variable.doubtful && variable.ty != Type::Unknown)
    {
        let attributes = &variable.details().attributes;
        out.extend(
            attributes
                .iter()
                .find_map(|attribute| misplaced(context, variable, attribute))
                .or_else(|| lacking(context, variable)),
        );
        let Some(block) = variable
            .ty
            .innermost()
            .as_struct()
            .map(|id| &model[id])
            .filter(|block| block.kind == StructKind::Block)
        else {
            continue;
        };
        if let Some(earlier) = blocks.insert((block.name, variable.mode.bits()), block.span) {
            out.push(super::redefinition::word(block.span, block.name, earlier));
        } else if variable.mode == Modes::PUSH_CONSTANT
            && !dialect.enables("GL_NV_push_constant_bank")
            && let Some(earlier) = push_constants.replace(block.span)
        {
            out.push(
                RULE.at(
                    block.span,
                    "a shader can have only one block of push constants",
                )
                .help("merge the two")
                .related(earlier, "the other is here")
                .error_if(dialect.target.stated.api == Some(Api::Vulkan)),
            );
        }
    }
    let sizes = model
        .stage_layouts
        .iter()
        .flat_map(|layout| &layout.details.attributes);
    for size in sizes.filter(|size| {
        ["local_size_x", "local_size_y", "local_size_z"].contains(&size.name.as_str())
            && size.int(0) == Some(0)
    }) {
        out.push(RULE.at(size.span, format!("`{}` must be at least 1", size.name)));
    }
}

fn misplaced(
    context: &Context<'_>,
    variable: &Variable,
    attribute: &Attribute,
) -> Option<Diagnostic> {
    let dialect = context.unit.dialect();
    let is_scalar = variable
        .ty
        .numeric()
        .is_some_and(|numeric| numeric.shape == Shape::Scalar);
    let reason = match attribute.name.as_str() {
        "binding" | "set" if variable.mode == Modes::PUSH_CONSTANT => {
            "does not apply to push constants"
        }
        "binding" if variable.mode.intersects(Modes::INPUT | Modes::OUTPUT) => {
            "is for resources: inputs and outputs have a `location`"
        }
        "set"
            if attribute.int(0).is_some_and(|set| set != 0)
                && dialect
                    .target
                    .stated
                    .api
                    .is_some_and(|api| api != Api::Vulkan) =>
        {
            "must be 0 outside Vulkan"
        }
        "std430"
            if variable.mode == Modes::UNIFORM_BUFFER
                && !dialect.enables("GL_EXT_scalar_block_layout")
                && !dialect
                    .target
                    .host
                    .doubts
                    .contains(crate::source::Doubts::UNSEEN_INCLUDER) =>
        {
            "is for `buffer` blocks, and needs `GL_EXT_scalar_block_layout` on a uniform block"
        }
        "constant_id" if !is_scalar || !variable.is(Qualifiers::CONST) => {
            "only applies to a `const` scalar"
        }
        format if attribute.word?.is(&[WordKind::Format]) && !format.starts_with("size") => {
            let holds = if format.ends_with("ui") {
                Class::Unsigned
            } else if format.ends_with('i') {
                Class::Signed
            } else {
                Class::Float
            };
            match variable
                .ty
                .innermost()
                .as_object()?
                .element
                .scalar()?
                .class()
            {
                class if class == holds => return None,
                _ if holds == Class::Unsigned => {
                    "holds unsigned integers, so the type must start with `uimage`"
                }
                _ if holds == Class::Signed => {
                    "holds signed integers, so the type must start with `iimage`"
                }
                _ => "holds floats, so the type must start with `image`",
            }
        }
        _ => return None,
    };
    Some(RULE.at(attribute.span, format!("`{}` {reason}", attribute.name)))
}

fn lacking(context: &Context<'_>, variable: &Variable) -> Option<Diagnostic> {
    let (dialect, details, name) = (context.unit.dialect(), variable.details(), variable.name);
    let kind = variable
        .ty
        .innermost()
        .as_object()
        .filter(|_| {
            !dialect
                .target
                .host
                .doubts
                .contains(crate::source::Doubts::UNSEEN_INCLUDER)
        })?
        .kind;
    let has_format = details.attributes.iter().any(|attribute| {
        attribute
            .word
            .is_some_and(|word| word.is(&[WordKind::Format]))
    });
    let needs_none = [
        "GL_EXT_shader_image_load_formatted",
        "GL_ARB_bindless_texture",
        "GL_EXT_descriptor_heap",
    ]
    .iter()
    .any(|name| dialect.enables(name));
    if kind.is(Traits::Subpass)
        && kind.name.contains("ubpassInput")
        && !details.has("input_attachment_index")
        && !dialect.enables("GL_EXT_optional_input_attachment_index")
    {
        Some(
            RULE.at(
                variable.span,
                format!("`{name}` needs the index of its attachment"),
            )
            .help("add `input_attachment_index = N` to its layout"),
        )
    } else if variable.mode == Modes::IMAGE
        && !has_format
        && !needs_none
        && !variable.is(Qualifiers::WRITE_ONLY)
    {
        Some(
            RULE.at(variable.span, format!("the image `{name}` needs a format"))
                .help("add one such as `rgba8` to its layout, or declare it `writeonly`"),
        )
    } else {
        None
    }
}
