//! A shader's buffers, each under the rule that its declaration and the target choose.

use super::records::stated_order;
use super::{Layout, Layouts, Rule};
use crate::dialect::{Api, Feature, VulkanLayout};
use crate::sema::{Details, Item, Located, Struct, StructId, Type, Variable, VariableId};
use crate::source::Span;
use crate::tables::modes::Modes;
use crate::tables::objects::Traits;
use crate::tables::words::Qualifiers;
use crate::unit::{Chunk, Unit};

pub const GLOBALS: &str = "$Globals";

/// A buffer and what lies in it.
#[derive(Clone, Debug)]
pub struct Block {
    pub name: &'static str,
    pub span: Span,
    /// `None` for a buffer reference, which is a type.
    pub variable: Option<VariableId>,
    pub rule: Rule,
    /// A vector may state any offset that suits its components, and overlaps are not judged.
    /// glslang allows both in a Vulkan buffer that names no rule.
    pub frees_vectors: bool,
    /// For a structured buffer, that of one element.
    pub layout: Layout,
    /// The type that `layout` is of. `Void` for `$Globals`.
    pub content: Type,
    /// Of a structured buffer: how far apart its elements lie.
    pub stride: Option<u64>,
}

/// A buffer whose layout cannot be told.
#[derive(Clone, Debug)]
pub struct Unplaced {
    pub name: &'static str,
    pub span: Span,
    /// A sentence that says why, and how to mend it.
    pub reason: String,
}

type Attempt = Result<Block, Unplaced>;

/// Every buffer whose layout can be told, in the order of the text.
pub fn blocks(unit: &Unit) -> Vec<Block> {
    attempts(unit).into_iter().flatten().collect()
}

/// Every buffer, in the order of the text.
pub fn attempts(unit: &Unit) -> Vec<Attempt> {
    let declared = unit.chunks().flat_map(|chunk| attempts_in(unit, chunk));
    declared.chain(loose_globals(unit)).collect()
}

/// The buffers that one chunk declares.
pub(super) fn attempts_in(unit: &Unit, chunk: &Chunk) -> Vec<Attempt> {
    if !unit.dialect().allows(Feature::LayoutQualifiers) {
        let globals = chunk.checked.globals.iter();
        return globals
            .filter_map(|&id| buffer(unit, id, &unit.model()[id]))
            .collect();
    }
    let of_item = |item: &Located<Item>| match item.what {
        Item::Block { id, .. } => interface_block(unit, id),
        _ => None,
    };
    chunk.checked.items.iter().filter_map(of_item).collect()
}

pub fn block_of(unit: &Unit, id: VariableId) -> Option<Block> {
    let variable = &unit.model()[id];
    if unit.dialect().allows(Feature::LayoutQualifiers) {
        return interface_block(unit, variable.ty.innermost().as_struct()?)?.ok();
    }
    buffer(unit, id, variable)?.ok()
}

fn unplaced(
    unit: &Unit,
    name: &'static str,
    span: Span,
    rule: Rule,
    fields: &[VariableId],
) -> Unplaced {
    let layouts = Layouts::new(unit, rule);
    let mut members = fields.iter().map(|&field| &unit.model()[field]);
    let reason = match members.find(|member| layouts.of(member.ty, false).is_none()) {
        Some(member) => format!("The type or the length of `{}` is not known.", member.name),
        None => "The type of what it holds is not known.".into(),
    };
    Unplaced { name, span, reason }
}

/// The rule that DXC's flags give to buffers of constants, or to the others.
fn rule_by_flags(unit: &Unit, holds_constants: bool) -> Rule {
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

fn buffer(unit: &Unit, id: VariableId, variable: &Variable) -> Option<Attempt> {
    let element = variable.ty.innermost();
    let is_pushed = variable
        .mode
        .intersects(Modes::PUSH_CONSTANT | Modes::SHADER_RECORD);
    let content = match element {
        _ if variable.mode == Modes::PRIVATE => return None,
        Type::Object(object) if object.kind.is(Traits::Constants | Traits::Structured) => {
            object.element
        }
        _ if is_pushed => variable.ty,
        _ => return None,
    };
    let holds_constants = if unit.target().assumed_api() == Api::Direct3D {
        !element.is_object(Traits::Structured)
    } else {
        let has_dx_layout = unit.target().stated.vulkan_layout == VulkanLayout::Dx;
        variable.mode == Modes::UNIFORM_BUFFER
            || has_dx_layout && element.is_object(Traits::Constants) && !is_pushed
    };
    let rule = rule_by_flags(unit, holds_constants);
    let name = variable.name.as_str();
    let layouts = Layouts::new(unit, rule);
    let row_major = variable.is(Qualifiers::ROW_MAJOR);
    let Some(layout) = layouts.of(content, row_major) else {
        let fields = content.as_struct().map(|id| unit.model().all_fields(id));
        return Some(Err(unplaced(
            unit,
            name,
            variable.span,
            rule,
            &fields.unwrap_or_default(),
        )));
    };
    let is_structured = element.is_object(Traits::Structured);
    Some(Ok(Block {
        name,
        span: variable.span,
        variable: Some(id),
        rule,
        frees_vectors: false,
        stride: layouts
            .repeated(layout.clone(), 1)
            .array_stride
            .filter(|_| is_structured),
        layout,
        content,
    }))
}

/// Those that DXC gathers in `$Globals`.
pub fn loose_uniforms(unit: &Unit) -> Vec<VariableId> {
    let model = unit.model();
    if unit.dialect().allows(Feature::LayoutQualifiers) {
        return Vec::new();
    }
    let is_loose = |id: &VariableId| {
        let variable = &model[*id];
        variable.mode == Modes::UNIFORM_BUFFER
            && variable.block.is_none()
            && variable.ty.innermost().as_object().is_none()
    };
    model.globals.iter().copied().filter(is_loose).collect()
}

pub(super) fn loose_globals(unit: &Unit) -> Option<Attempt> {
    let model = unit.model();
    let loose = loose_uniforms(unit);
    let rule = rule_by_flags(unit, true);
    let span = model[*loose.first()?].span;
    let Some(layout) = Layouts::new(unit, rule).fields(&loose, false, None) else {
        return Some(Err(unplaced(unit, GLOBALS, span, rule, &loose)));
    };
    Some(Ok(Block {
        name: GLOBALS,
        span,
        variable: None,
        rule,
        frees_vectors: false,
        layout,
        content: Type::Void,
        stride: None,
    }))
}

fn interface_block(unit: &Unit, id: StructId) -> Option<Attempt> {
    let model = unit.model();
    let record = &model[id];
    let storage = record.qualifiers & (Qualifiers::UNIFORM | Qualifiers::BUFFER);
    if storage.is_empty() {
        return None;
    }
    let layouts = layouts_for(unit, record, storage);
    let name = record.name.as_str();
    let Some(rule) = rule_of_block(unit, storage, &layouts) else {
        let reason =
            "In OpenGL the driver lays out a block that names no rule. State `std140` or `std430`."
                .into();
        return Some(Err(Unplaced {
            name,
            span: record.span,
            reason,
        }));
    };
    let row_major = layouts.iter().find_map(|details| stated_order(details));
    let Some(layout) = Layouts::new(unit, rule).record(id, row_major.unwrap_or(false)) else {
        return Some(Err(unplaced(unit, name, record.span, rule, &record.fields)));
    };
    Some(Ok(Block {
        name,
        span: record.span,
        variable: record.fields.first().and_then(|&field| model[field].block),
        rule,
        frees_vectors: !record.details.is(Qualifiers::PUSH_CONSTANT)
            && stated_rule(&record.details).is_none(),
        layout,
        content: Type::Struct(id, record.name),
        stride: None,
    }))
}

/// The block's own layout, and then the defaults above it, such as `layout(std430) buffer;`, nearest first.
fn layouts_for<'a>(unit: &'a Unit, record: &'a Struct, storage: Qualifiers) -> Vec<&'a Details> {
    let mut layouts = vec![&*record.details];
    for default in unit.model().stage_layouts.iter().rev() {
        let is_above = default.span.file != record.span.file || default.span < record.span;
        if default.qualifiers == storage && is_above {
            layouts.push(&default.details);
        }
    }
    layouts
}

fn rule_of_block(unit: &Unit, storage: Qualifiers, layouts: &[&Details]) -> Option<Rule> {
    let is_uniform_buffer =
        storage == Qualifiers::UNIFORM && !layouts[0].is(Qualifiers::PUSH_CONSTANT);
    let takes_defaults = is_uniform_buffer || storage == Qualifiers::BUFFER;
    let applying = if takes_defaults {
        layouts
    } else {
        &layouts[..1]
    };
    if let Some(stated) = applying.iter().find_map(|details| stated_rule(details)) {
        return Some(stated);
    }
    // OpenGL's default layout, `shared`, is the driver's to choose.
    if unit.target().assumed_api() == Api::OpenGl {
        return None;
    }
    Some(if is_uniform_buffer {
        Rule::Std140
    } else {
        Rule::Std430
    })
}

fn stated_rule(details: &Details) -> Option<Rule> {
    details.attributes.iter().rev().find_map(|attribute| {
        let mut named = [Rule::Std140, Rule::Std430, Rule::Scalar].into_iter();
        named.find(|rule| attribute.name == rule.name())
    })
}
