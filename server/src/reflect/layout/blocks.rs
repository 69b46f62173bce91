//! A shader's buffers, each under the rule that its declaration and the target choose.

use super::{Layout, Layouts, Member, Rule, stated_order};
use crate::dialect::{Api, VulkanLayout};
use crate::sema::{Details, StructId, Variable, VariableId};
use crate::source::Span;
use crate::tables::modes::Modes;
use crate::tables::objects::Traits;
use crate::tables::words::Qualifiers;
use crate::unit::Unit;

/// A buffer and what lies in it.
#[derive(Clone, Debug)]
pub struct Block {
    pub name: &'static str,
    pub span: Span,
    /// `None` for a buffer reference, which is a type.
    pub variable: Option<VariableId>,
    pub rule: Rule,
    /// For a structured buffer, that of one element.
    pub layout: Layout,
}

/// A member at any depth, at its place in the whole buffer.
pub struct Placed<'a> {
    pub member: &'a Member,
    pub depth: usize,
    pub offset: u64,
    /// The unused bytes between its end and whatever comes next.
    pub padding: u64,
}

impl Block {
    /// Each member before its own members, up to a number that a person might still read.
    pub fn flattened(&self) -> Vec<Placed<'_>> {
        fn walk<'a>(
            members: &'a [Member],
            start: u64,
            end: u64,
            depth: usize,
            all: &mut Vec<Placed<'a>>,
        ) {
            const MOST_MEMBERS: usize = 2_000;
            for member in members {
                if all.len() >= MOST_MEMBERS {
                    return;
                }
                let (offset, layout) = (start.saturating_add(member.offset), &member.layout);
                let later = members
                    .iter()
                    .map(|other| other.offset)
                    .filter(|&other| other > member.offset);
                let next = later.min().map_or(end, |next| start.saturating_add(next));
                all.push(Placed {
                    member,
                    depth,
                    offset,
                    padding: next.saturating_sub(offset.saturating_add(layout.size)),
                });
                let inner_end = layout
                    .members
                    .iter()
                    .map(|inner| inner.offset.saturating_add(inner.layout.size))
                    .max()
                    .unwrap_or(0);
                walk(
                    &layout.members,
                    offset,
                    offset.saturating_add(if layout.array_stride.is_some() {
                        inner_end
                    } else {
                        layout.size
                    }),
                    depth + 1,
                    all,
                );
            }
        }
        let mut all = Vec::new();
        walk(&self.layout.members, 0, self.layout.size, 0, &mut all);
        all
    }
}

fn stated_rule(details: &Details) -> Option<Rule> {
    details.attributes.iter().rev().find_map(|attribute| {
        [Rule::Std140, Rule::Std430, Rule::Scalar]
            .into_iter()
            .find(|rule| attribute.name == rule.name())
    })
}

fn hlsl_rule(unit: &Unit, holds_constants: bool) -> Rule {
    let target = unit.target();
    let (constants, storage) = match target.stated.vulkan_layout {
        _ if target.assumed_api() == Api::Direct3D => (Rule::ConstantBuffer, Rule::Structured),
        VulkanLayout::Dx => (Rule::ConstantBuffer, Rule::Structured),
        VulkanLayout::Relaxed => (Rule::Relaxed140, Rule::Relaxed430),
        VulkanLayout::Gl => (Rule::Std140, Rule::Std430),
        VulkanLayout::Scalar => (Rule::Scalar, Rule::Scalar),
    };
    if holds_constants { constants } else { storage }
}

/// Every buffer whose layout can be told, in the order of the text.
pub fn blocks(unit: &Unit) -> Vec<Block> {
    if unit.dialect().is_glsl() {
        glsl_blocks(unit)
    } else {
        hlsl_blocks(unit)
    }
}

fn hlsl_blocks(unit: &Unit) -> Vec<Block> {
    let (model, dxil) = (unit.model(), unit.target().assumed_api() == Api::Direct3D);
    let described = model.global_variables().filter_map(|(id, variable)| {
        let object = variable
            .ty
            .innermost()
            .as_object()
            .filter(|object| object.kind.is(Traits::Constants | Traits::Structured));
        let is_pushed = variable
            .mode
            .intersects(Modes::PUSH_CONSTANT | Modes::SHADER_RECORD);
        let content = object
            .map(|object| object.element)
            .or(is_pushed.then_some(variable.ty))
            .filter(|_| variable.mode != Modes::PRIVATE)?;
        let holds_constants = if dxil {
            object.is_none_or(|object| object.kind.is(Traits::Constants))
        } else {
            variable.mode == Modes::UNIFORM_BUFFER
        };
        let is_texture_buffer = object.is_some_and(|object| object.kind.is(Traits::Constants))
            && unit.target().stated.vulkan_layout == VulkanLayout::Dx
            && !is_pushed;
        let rule = hlsl_rule(unit, holds_constants || is_texture_buffer);
        let layout = Layouts::new(unit, rule).of(content, variable.is(Qualifiers::ROW_MAJOR))?;
        Some(Block {
            name: variable.name.as_str(),
            span: variable.span,
            variable: Some(id),
            rule,
            layout,
        })
    });
    let is_loose = |variable: &Variable| {
        variable.mode == Modes::UNIFORM_BUFFER
            && variable.block.is_none()
            && variable.ty.innermost().as_object().is_none()
    };
    let loose: Vec<VariableId> = model
        .global_variables()
        .filter(|(_, variable)| is_loose(variable))
        .map(|(id, _)| id)
        .collect();
    let rule = hlsl_rule(unit, true);
    let globals = loose.first().and_then(|&first| {
        Some(Block {
            name: "$Globals",
            span: model[first].span,
            variable: None,
            rule,
            layout: Layouts::new(unit, rule).fields(&loose, false, None)?,
        })
    });
    described.chain(globals).collect()
}

fn glsl_blocks(unit: &Unit) -> Vec<Block> {
    let model = unit.model();
    let described = (0..model.structs.len() as u32)
        .map(StructId)
        .filter_map(|id| {
            let record = &model[id];
            let storage = Some(record.qualifiers & (Qualifiers::UNIFORM | Qualifiers::BUFFER))
                .filter(|storage| !storage.is_empty())?;
            // `layout(std430) buffer;` sets the default for the blocks after it.
            let earlier = model.stage_layouts.iter().rev().filter(|layout| {
                layout.qualifiers == storage
                    && (layout.span.file != record.span.file || layout.span < record.span)
            });
            let details =
                std::iter::once(&record.details).chain(earlier.map(|layout| &layout.details));
            let is_uniform_buffer =
                storage == Qualifiers::UNIFORM && !record.details.has("push_constant");
            let stated = if is_uniform_buffer || storage == Qualifiers::BUFFER {
                details.clone().find_map(|details| stated_rule(details))
            } else {
                stated_rule(&record.details)
            };
            // OpenGL's default layout, `shared`, is the driver's to choose.
            let default =
                (unit.target().assumed_api() != Api::OpenGl).then_some(if is_uniform_buffer {
                    Rule::Std140
                } else {
                    Rule::Std430
                });
            let rule = stated.or(default)?;
            let layout = Layouts::new(unit, rule).record(
                id,
                details
                    .clone()
                    .find_map(|details| stated_order(details))
                    .unwrap_or(false),
            )?;
            let variable = record.fields.first().and_then(|&field| model[field].block);
            Some(Block {
                name: record.name.as_str(),
                span: record.span,
                variable,
                rule,
                layout,
            })
        });
    described.collect()
}
