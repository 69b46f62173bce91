//! Resources with their bindings, and buffers with their layouts.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{BlockReport, MemberReport, Place, Report, Reporter, ResourceReport, UnknownLayout};
use crate::dialect::{Api, Feature};
use crate::flow::UseKind;
use crate::reflect::layout::{self, Block};
use crate::reflect::{Reach, Resource};
use crate::sema::{Length, Type, VariableId};
use crate::source::{Name, Span};
use crate::tables::builtins::Tags;
use crate::tables::descriptors::Descriptor;
use crate::tables::objects::Traits;

impl Reporter<'_> {
    /// A resource that several units declare is listed once, and is used if any of them uses it.
    pub(super) fn add_resources(
        &self,
        report: &mut Report,
        resources: &[Resource],
        reaches: &[Reach<'_>],
    ) {
        let mut listed: FxHashMap<(&str, Place), usize> = FxHashMap::default();
        listed.extend(
            report
                .resources
                .iter()
                .map(|known| (known.name, known.place.clone()))
                .zip(0..),
        );
        let counted = self.counted_buffers(reaches);
        let mut all = Vec::from_iter(self.globals_buffer(reaches));
        for resource in resources {
            all.push(self.resource(resource, reaches));
            all.extend(self.counter(resource, &counted, reaches));
        }
        for new in all {
            match listed.get(&(new.name, new.place.clone())) {
                Some(&position) => report.resources[position].used |= new.used,
                None => report.resources.push(new),
            }
        }
    }

    /// The buffer that the compiler makes of the loose uniforms.
    fn globals_buffer(&self, reaches: &[Reach<'_>]) -> Option<ResourceReport> {
        let model = self.unit.model();
        let loose = layout::loose_uniforms(self.unit);
        let bound = self.unit.target().stated.globals_binding;
        Some(ResourceReport {
            name: layout::GLOBALS,
            ty: "cbuffer".into(),
            register: None,
            space: Some(self.unit.target().stated.default_space),
            set: Some(bound.map_or(self.unit.target().stated.default_space, |(_, set)| set)),
            binding: bound.map(|(binding, _)| binding),
            descriptor: Some(Descriptor::UniformBuffer.row().name),
            kind: Descriptor::UniformBuffer.row().in_words.into(),
            count: Some(1),
            used: loose.iter().any(|&id| is_used(id, reaches)),
            place: self.place(model[*loose.first()?].span),
        })
    }

    fn counted_buffers(&self, reaches: &[Reach<'_>]) -> FxHashSet<VariableId> {
        let uses = reaches.iter().flat_map(|reach| &reach.uses);
        let counted = uses.filter_map(|reached| match &reached.used.kind {
            UseKind::Builtin(call) if call.builtin.has(Tags::Counts) => call.resource,
            _ => None,
        });
        counted.collect()
    }

    /// Direct3D binds it with its buffer, and Vulkan as a buffer of its own.
    fn counter(
        &self,
        resource: &Resource,
        counted: &FxHashSet<VariableId>,
        reaches: &[Reach<'_>],
    ) -> Option<ResourceReport> {
        let variable = &self.unit.model()[resource.variable];
        if !counted.contains(&resource.variable)
            && !variable.ty.innermost().is_object(Traits::Counted)
        {
            return None;
        }
        Some(ResourceReport {
            name: Name::new(&format!("counter.var.{}", variable.name)).as_str(),
            ty: "uint".into(),
            binding: variable
                .details()
                .int("vk::counter_binding")
                .and_then(|binding| binding.try_into().ok()),
            kind: format!("the counter of {}", variable.name),
            ..self.resource(resource, reaches)
        })
    }

    fn resource(&self, resource: &Resource, reaches: &[Reach<'_>]) -> ResourceReport {
        let variable = &self.unit.model()[resource.variable];
        let descriptor = resource.descriptor.map(|descriptor| descriptor.row());
        let register = resource.class.zip(resource.slot);
        let has_sets = !matches!(
            self.unit.target().assumed_api(),
            Api::OpenGl | Api::OpenGlSpirv
        );
        ResourceReport {
            name: variable.name.as_str(),
            ty: self.spell(variable.ty),
            register: register.map(|(class, slot)| format!("{}{slot}", class.letter())),
            space: resource.class.and(Some(resource.space)),
            set: descriptor.and(Some(resource.set)).filter(|_| has_sets),
            binding: resource.binding,
            descriptor: descriptor.map(|row| row.name),
            kind: self.descriptor_in_words(resource),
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
        let known = report
            .blocks
            .iter()
            .map(|known| (known.name, known.place.clone()));
        let unknown = report
            .unknown_layouts
            .iter()
            .map(|unknown| (unknown.name, unknown.place.clone()));
        let mut listed: FxHashSet<(&str, Place)> = known.chain(unknown).collect();
        for attempt in layout::attempts(self.unit) {
            match attempt {
                Ok(block) if listed.insert((block.name, self.place(block.span))) => {
                    report.blocks.push(BlockReport {
                        used: self.is_block_used(&block, reaches),
                        ..self.block(&block)
                    });
                }
                Err(unplaced) if listed.insert((unplaced.name, self.place(unplaced.span))) => {
                    report.unknown_layouts.push(UnknownLayout {
                        name: unplaced.name,
                        reason: unplaced.reason,
                        place: self.place(unplaced.span),
                    });
                }
                _ => {}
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
            stride: block.stride,
            used: false,
            place: self.place(block.span),
            members: self.members(block),
        }
    }

    /// A buffer of plain values has one member, which stands for each of them.
    fn members(&self, block: &Block) -> Vec<MemberReport> {
        if block.layout.members.is_empty() && block.content.innermost().numeric().is_some() {
            let padding = block.stride.unwrap_or(0).saturating_sub(block.layout.size);
            return vec![MemberReport {
                padding,
                ..self.member("[i]", block.span, block.content, &block.layout)
            }];
        }
        let member = |placed: layout::Placed<'_>| {
            let variable = &self.unit.model()[placed.member.variable];
            MemberReport {
                depth: placed.depth,
                offset: placed.offset,
                padding: placed.padding,
                ..self.member(
                    variable.name.as_str(),
                    variable.span,
                    variable.ty,
                    &placed.member.layout,
                )
            }
        };
        block.flattened().into_iter().map(member).collect()
    }

    fn member(
        &self,
        name: &'static str,
        span: Span,
        ty: Type,
        layout: &layout::Layout,
    ) -> MemberReport {
        MemberReport {
            name,
            ty: self.spell(ty),
            depth: 0,
            offset: 0,
            size: layout.size,
            padding: 0,
            array_stride: layout.array_stride,
            matrix_stride: layout.matrix_stride,
            row_major: layout.matrix_stride.and(Some(layout.row_major)),
            piece_size: layout.piece.map(|piece| piece.size),
            piece_stride: layout.piece.map(|piece| piece.stride),
            place: self.place(span),
        }
    }
}

fn is_used(variable: VariableId, reaches: &[Reach<'_>]) -> bool {
    reaches
        .iter()
        .any(|reach| reach.globals.contains_key(&variable))
}
