//! Resources with their bindings, and buffers with their layouts.

use super::{BlockReport, MemberReport, Report, Reporter, ResourceReport};
use crate::dialect::Feature;
use crate::reflect::layout::{self, Block};
use crate::reflect::{Reach, Resource};
use crate::sema::{Length, VariableId};

impl Reporter<'_> {
    /// A resource that several units declare is listed once, and is used if any of them uses it.
    pub(super) fn add_resources(
        &self,
        report: &mut Report,
        resources: &[Resource],
        reaches: &[Reach<'_>],
    ) {
        for resource in resources {
            let new = self.resource(resource, reaches);
            let mut listed = report.resources.iter_mut();
            match listed.find(|known| known.name == new.name && known.place == new.place) {
                Some(known) => known.used |= new.used,
                None => report.resources.push(new),
            }
        }
    }

    fn resource(&self, resource: &Resource, reaches: &[Reach<'_>]) -> ResourceReport {
        let variable = &self.unit.model()[resource.variable];
        let descriptor = resource.descriptor.map(|descriptor| descriptor.row());
        let register = resource.class.zip(resource.slot);
        ResourceReport {
            name: variable.name.as_str(),
            ty: self.spell(variable.ty),
            register: register.map(|(class, slot)| format!("{}{slot}", class.letter())),
            space: resource.class.and(Some(resource.space)),
            set: descriptor.and(Some(resource.set)),
            binding: resource.binding,
            descriptor: descriptor.map(|row| row.name),
            descriptor_in_words: self.descriptor_in_words(resource),
            count: match resource.count {
                Length::Known(count) => Some(count),
                Length::Unsized | Length::Unknown => None,
            },
            used: is_used(resource.variable, reaches),
            place: self.place(variable.span),
        }
    }

    /// What has no descriptor, such as a push constant, goes by its mode.
    fn descriptor_in_words(&self, resource: &Resource) -> String {
        if let Some(descriptor) = resource.descriptor {
            return descriptor.row().in_words.into();
        }
        let mode = self.unit.model()[resource.variable].mode.row();
        mode.map_or(String::new(), |row| row.name.replace('-', " "))
    }

    /// A buffer that several units declare is listed as the first has it.
    pub(super) fn add_blocks(&self, report: &mut Report, reaches: &[Reach<'_>]) {
        for block in layout::blocks(self.unit) {
            let new = BlockReport {
                used: self.is_block_used(&block, reaches),
                ..self.block(&block)
            };
            let mut listed = report.blocks.iter();
            if !listed.any(|known| known.name == new.name && known.place == new.place) {
                report.blocks.push(new);
            }
        }
    }

    fn is_block_used(&self, block: &Block, reaches: &[Reach<'_>]) -> bool {
        if let Some(variable) = block.variable {
            return is_used(variable, reaches);
        }
        // `layout(buffer_reference)` declares a type, whose uses we do not follow.
        if self.unit.dialect().allows(Feature::LayoutQualifiers) {
            return true;
        }
        // The members of `$Globals` are variables of their own.
        let mut members = block.layout.members.iter();
        members.any(|member| is_used(member.variable, reaches))
    }

    /// Its layout alone: it is not marked as used.
    pub fn block(&self, block: &Block) -> BlockReport {
        BlockReport {
            name: block.name,
            rule: block.rule.name(),
            size: block.layout.size,
            used: false,
            place: self.place(block.span),
            members: self.members(block),
        }
    }

    fn members(&self, block: &Block) -> Vec<MemberReport> {
        let mut members = Vec::new();
        for placed in block.flattened() {
            let variable = &self.unit.model()[placed.member.variable];
            let layout = &placed.member.layout;
            members.push(MemberReport {
                name: variable.name.as_str(),
                ty: self.spell(variable.ty),
                depth: placed.depth,
                offset: placed.offset,
                size: layout.size,
                padding: placed.padding,
                array_stride: layout.array_stride,
                matrix_stride: layout.matrix_stride,
                row_major: layout.matrix_stride.and(Some(layout.row_major)),
                place: self.place(variable.span),
            });
        }
        members
    }
}

fn is_used(variable: VariableId, reaches: &[Reach<'_>]) -> bool {
    reaches
        .iter()
        .any(|reach| reach.globals.contains_key(&variable))
}
