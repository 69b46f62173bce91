//! Where data lies: bindings, and the layouts of buffers.

use crate::dialect::{Api, Feature};
use crate::ide::doc::Doc;
use crate::ide::meaning::Reader;
use crate::ide::report::Reporter;
use crate::reflect::Resource;
use crate::reflect::layout::{self, Block};
use crate::sema::{StructId, Type, VariableId, VariableKind};
use crate::tables::modes::Modes;

impl Reader<'_> {
    /// The first buffer whose own members are this struct's.
    pub(super) fn block_of_struct(&self, id: StructId) -> Option<Block> {
        let last_field = *self.model[id].fields.last()?;
        layout::blocks(self.unit).into_iter().find(|block| {
            let last_member = block.layout.members.last();
            last_member.is_some_and(|member| member.variable == last_field)
        })
    }

    /// The buffer that this resource is, if it holds a struct.
    pub(super) fn block_of_resource(&self, id: VariableId) -> Option<Block> {
        let content = match self.model[id].ty.innermost() {
            Type::Object(object) => object.element,
            other => other,
        };
        if content.as_struct().is_none() || Resource::of(self.unit, id).is_none() {
            return None;
        }
        let mut blocks = layout::blocks(self.unit).into_iter();
        blocks.find(|block| block.variable == Some(id))
    }

    /// A buffer's size and rule, and a picture of its rows.
    pub(super) fn block_map(&self, block: &Block) -> Doc {
        let report = Reporter::without_paths(self.unit).block(block);
        let padding: u64 = report.members.iter().map(|member| member.padding).sum();
        // A buffer that has a variable's name shows its binding there.
        let binding = match block.variable {
            Some(id) if self.model[id].kind == VariableKind::Block => self.binding(id),
            _ => None,
        };
        Doc::default()
            .facts([
                Some(format!("{} bytes, {padding} of them padding", report.size)),
                Some(report.rule.into()),
                binding,
            ])
            .figure(&report.row_map())
    }

    pub(super) fn binding(&self, id: VariableId) -> Option<String> {
        let resource = Resource::of(self.unit, id)?;
        let places = match (resource.register(), self.binding_number(&resource)) {
            (Some(register), Some(number)) => format!("`{register}`; in Vulkan {number}"),
            (Some(register), None) => format!("`{register}`"),
            (None, number) => number?,
        };
        Some(format!("Bound at {places}"))
    }

    /// Vulkan has sets of bindings, OpenGL only the binding of a layout qualifier, and Direct3D neither.
    fn binding_number(&self, resource: &Resource) -> Option<String> {
        let binding = resource.binding?;
        let dialect = self.unit.dialect();
        match dialect.stated().api {
            None | Some(Api::Vulkan) => Some(format!("set {}, binding {binding}", resource.set)),
            _ if dialect.allows(Feature::LayoutQualifiers) => Some(format!("binding {binding}")),
            _ => None,
        }
    }

    /// Where a member lies in the first buffer that has it.
    pub(super) fn placement(&self, id: VariableId) -> Option<String> {
        let variable = &self.model[id];
        let may_be_member = matches!(variable.kind, VariableKind::Field(_))
            || variable.mode == Modes::UNIFORM_BUFFER
            || variable.block.is_some();
        if !may_be_member {
            return None;
        }
        let blocks = layout::blocks(self.unit);
        blocks.iter().find_map(|block| placement_in(block, id))
    }
}

fn placement_in(block: &Block, id: VariableId) -> Option<String> {
    let members = block.flattened();
    let placed = members.iter().find(|placed| placed.member.variable == id)?;
    let layout = &placed.member.layout;
    let mut text = format!("Offset {}, size {}", placed.offset, layout.size);
    if let Some(stride) = layout.array_stride {
        text += &format!(", stride {stride}");
    }
    if placed.padding > 0 {
        text += &format!(", then {} bytes of padding", placed.padding);
    }
    Some(format!(
        "{text} in `{}` ({})",
        block.name,
        block.rule.name()
    ))
}
