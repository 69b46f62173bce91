//! Gathers a report from a shader.

use std::path::Path;

use super::{
    BlockReport, CallReport, EntryReport, MemberReport, Place, Report, Requirement, ResourceReport,
    VariableReport, VaryingReport,
};
use crate::dialect::Version;
use crate::reflect::layout::{self, Block};
use crate::reflect::{self, Liveness, Need, Reach, Resource};
use crate::sema::{Length, Referent, Type, Variable, VariableId, VariableKind, why_read_only};
use crate::source::{Encoding, FileId, Span};
use crate::tables::modes::Modes;
use crate::tables::objects::Traits;
use crate::tables::spirv::{self, Kind};
use crate::unit::Unit;

/// Whether code may change it, or for a resource what it holds.
pub fn is_writable(unit: &Unit, id: VariableId) -> bool {
    let (variable, why) = (
        &unit.model()[id],
        why_read_only(unit.model(), id, unit.dialect()),
    );
    match variable
        .ty
        .innermost()
        .as_object()
        .filter(|_| variable.kind != VariableKind::Local)
    {
        Some(object) => {
            object
                .kind
                .is(Traits::Storage | Traits::Local | Traits::Stream)
                && why != Some(crate::sema::ReadOnly::Qualified)
        }
        None => why.is_none(),
    }
}

pub struct Reporter<'a> {
    pub unit: &'a Unit,
    /// How a path is shown.
    pub display: &'a dyn Fn(&Path) -> String,
}

impl Report {
    /// Of all of a file's programs together.
    pub fn of<'a>(
        units: impl Iterator<Item = &'a Unit>,
        display: &dyn Fn(&Path) -> String,
    ) -> Report {
        let mut report = Report::default();
        for unit in units {
            let reporter = Reporter { unit, display };
            let reaches: Vec<Reach<'_>> = reflect::entry_points(unit)
                .into_iter()
                .map(|entry| Reach::of(unit, entry))
                .collect();
            reporter.add(&mut report, &reaches);
            report.variables.extend(reporter.variables());
            report.calls.extend(reporter.calls(&reaches));
        }
        report.calls.sort_by_key(|call| (call.line, call.column));
        report.calls.dedup_by(|one, other| {
            (one.line, one.column, one.name, &one.spirv)
                == (other.line, other.column, other.name, &other.spirv)
        });
        report
    }
}

impl Reporter<'_> {
    fn place(&self, span: Span) -> Place {
        let span = if span.file == FileId::GENERATED {
            Span::default()
        } else {
            span
        };
        Place {
            file: (self.display)(&self.unit.file(span.file).path),
            line: self.unit.line(span),
        }
    }

    fn spell(&self, ty: Type) -> String {
        ty.spell(self.unit.language())
    }

    fn require(&self, known: &mut Vec<Requirement>, kind: Kind, needs: &[Need]) {
        for need in needs {
            if known.iter().all(|known| known.name != need.name) {
                let vulkan =
                    spirv::find(kind, need.name).map_or(Vec::new(), |name| name.vulkan().collect());
                known.push(Requirement {
                    name: need.name.into(),
                    cause: need.cause.clone(),
                    vulkan,
                    place: self.place(need.span),
                });
            }
        }
    }

    /// Adds what these entry points need, and the shader's resources.
    pub fn add(&self, report: &mut Report, reaches: &[Reach<'_>]) {
        let (unit, resources) = (self.unit, reflect::resources(self.unit));
        report.language = unit.language().id();
        for reach in reaches {
            let capabilities = reflect::capabilities(unit, reach);
            self.require(&mut report.capabilities, Kind::Capability, &capabilities);
            self.require(
                &mut report.extensions,
                Kind::Extension,
                &reflect::extensions(unit, reach, &capabilities),
            );
            report
                .entry_points
                .push(self.entry(reach, &capabilities, &resources));
        }
        let is_used = |id: VariableId| reaches.iter().any(|reach| reach.globals.contains_key(&id));
        for resource in resources
            .iter()
            .map(|resource| self.resource(resource, is_used(resource.variable)))
        {
            match report
                .resources
                .iter_mut()
                .find(|known| known.name == resource.name && known.place == resource.place)
            {
                Some(known) => known.used |= resource.used,
                None => report.resources.push(resource),
            }
        }
        for block in layout::blocks(unit) {
            let used = block.variable.map_or_else(
                || {
                    unit.dialect().is_glsl()
                        || block
                            .layout
                            .members
                            .iter()
                            .any(|member| is_used(member.variable))
                },
                is_used,
            );
            let block = self.block(&block, used);
            if report
                .blocks
                .iter()
                .all(|known| known.name != block.name || known.place != block.place)
            {
                report.blocks.push(block);
            }
        }
    }

    fn minimum(&self, reach: &Reach<'_>) -> Requirement {
        let (name, cause, span) = if self.unit.dialect().is_glsl() {
            let lowest = reflect::lowest_glsl_version(self.unit, reach);
            (
                format!("GLSL {}", lowest.version),
                lowest.cause,
                lowest.span,
            )
        } else {
            let needs = reflect::shader_model_needs(self.unit, reach);
            let highest = needs
                .into_iter()
                .rev()
                .max_by_key(|need| (need.version, need.liveness == Liveness::Sure));
            let (version, cause, span) = highest.map_or(
                (
                    Version(6, 0),
                    String::new(),
                    self.unit.model()[reach.entry.function].span,
                ),
                |need| (need.version, need.cause, need.span),
            );
            (format!("shader model {version}"), cause, span)
        };
        Requirement {
            name,
            cause,
            vulkan: Vec::new(),
            place: self.place(span),
        }
    }

    pub fn entry(
        &self,
        reach: &Reach<'_>,
        capabilities: &[Need],
        resources: &[Resource],
    ) -> EntryReport {
        let (unit, function) = (self.unit, &self.unit.model()[reach.entry.function]);
        let (outputs, inputs) = self
            .varyings(reach)
            .into_iter()
            .partition::<Vec<_>, _>(|(is_output, _)| *is_output);
        let workgroup_size = reflect::workgroup_size(unit, reach);
        EntryReport {
            name: function.name.as_str(),
            stage: reach.entry.stage.map(|stage| stage.row().name),
            place: self.place(function.definition.unwrap_or(function.span)),
            minimum: self.minimum(reach),
            shared_bytes: workgroup_size.and(reflect::shared_bytes(unit, reach)),
            workgroup_size,
            capabilities: capabilities.iter().map(|need| need.name.into()).collect(),
            resources: resources
                .iter()
                .filter(|resource| reach.globals.contains_key(&resource.variable))
                .map(|resource| unit.model()[resource.variable].name.as_str())
                .collect(),
            inputs: inputs.into_iter().map(|(_, varying)| varying).collect(),
            outputs: outputs.into_iter().map(|(_, varying)| varying).collect(),
        }
    }

    /// In HLSL the signature, and in GLSL what the code reads and writes. Each with whether it is an output.
    fn varyings(&self, reach: &Reach<'_>) -> Vec<(bool, VaryingReport)> {
        let model = self.unit.model();
        let built_in = |name: &'static str| Some(name).filter(|name| !name.is_empty());
        if let Some(stage) = reach.entry.stage.filter(|_| !self.unit.dialect().is_glsl()) {
            let describe = |varying: reflect::Varying<'_>| {
                let (name, semantic, location) = (
                    varying.name.as_str(),
                    varying.semantic.map(|(_, name)| name.as_str()),
                    varying.details.int("vk::location"),
                );
                let built_in = varying
                    .system_value(stage)
                    .and_then(|row| built_in(row.built_in));
                (
                    varying.output,
                    VaryingReport {
                        name,
                        ty: self.spell(varying.ty),
                        semantic,
                        location,
                        built_in,
                        place: self.place(varying.span),
                    },
                )
            };
            return reflect::varyings(model, reach.entry.function, stage)
                .into_iter()
                .map(describe)
                .collect();
        }
        let is_varying = |variable: &Variable| {
            variable
                .mode
                .intersects(Modes::INPUT | Modes::OUTPUT | Modes::SYSTEM_VALUE)
                && variable.block.is_none()
        };
        let mut used: Vec<(VariableId, Span)> = reach
            .uses
            .iter()
            .filter_map(|reached| Some((reached.used.variable()?, reached.used.span)))
            .filter(|&(id, _)| is_varying(&model[id]))
            .collect();
        used.sort_by_key(|&(id, _)| id);
        used.dedup_by_key(|&mut (id, _)| id);
        let describe = |(id, first_use): (VariableId, Span)| {
            let variable = &model[id];
            let (place, built_in) = variable.builtin.map_or((variable.span, None), |(_, row)| {
                (first_use, built_in(row.built_in))
            });
            let (name, location) = (variable.name.as_str(), variable.details().int("location"));
            (
                variable.mode == Modes::OUTPUT,
                VaryingReport {
                    name,
                    ty: self.spell(variable.ty),
                    semantic: None,
                    location,
                    built_in,
                    place: self.place(place),
                },
            )
        };
        used.into_iter().map(describe).collect()
    }

    fn resource(&self, resource: &Resource, used: bool) -> ResourceReport {
        let variable = &self.unit.model()[resource.variable];
        let descriptor = resource.descriptor.map(|descriptor| descriptor.row());
        ResourceReport {
            name: variable.name.as_str(),
            ty: self.spell(variable.ty),
            register: resource
                .class
                .zip(resource.slot)
                .map(|(class, slot)| format!("{}{slot}", class.letter())),
            space: resource.class.map(|_| resource.space),
            set: descriptor.map(|_| resource.set),
            binding: resource.binding,
            descriptor: descriptor.map(|row| row.name),
            descriptor_in_words: descriptor.map_or(
                variable
                    .mode
                    .row()
                    .map_or("", |row| row.name)
                    .replace('-', " "),
                |row| row.in_words.into(),
            ),
            count: if let Length::Known(count) = resource.count {
                Some(count)
            } else {
                None
            },
            used,
            place: self.place(variable.span),
        }
    }

    pub fn block(&self, block: &Block, used: bool) -> BlockReport {
        let members = block.flattened().into_iter().map(|placed| {
            let (variable, layout) = (
                &self.unit.model()[placed.member.variable],
                &placed.member.layout,
            );
            MemberReport {
                name: variable.name.as_str(),
                ty: self.spell(variable.ty),
                depth: placed.depth,
                offset: placed.offset,
                size: layout.size,
                padding: placed.padding,
                array_stride: layout.array_stride,
                matrix_stride: layout.matrix_stride,
                row_major: layout.matrix_stride.map(|_| layout.row_major),
                place: self.place(variable.span),
            }
        });
        BlockReport {
            name: block.name,
            rule: block.rule.name(),
            size: block.layout.size,
            used,
            place: self.place(block.span),
            members: members.collect(),
        }
    }

    fn variables(&self) -> Vec<VariableReport> {
        let unit = self.unit;
        let modes = reflect::VariableModes::of(unit);
        let own = unit
            .model()
            .variables
            .iter()
            .zip(0..)
            .filter(|(variable, _)| {
                variable.span.file == unit.focus() && !variable.name.is_empty()
            });
        let describe = |(variable, id): (&Variable, u32)| {
            let row = modes.get(VariableId(id)).row()?;
            let (storage_class, writable) = (
                reflect::storage_class(unit, row.mode),
                is_writable(unit, VariableId(id)),
            );
            Some(VariableReport {
                name: variable.name.as_str(),
                ty: self.spell(variable.ty),
                mode: row.name,
                storage_class,
                nir: row.nir,
                writable,
                place: self.place(variable.span),
            })
        };
        own.filter_map(describe).collect()
    }

    fn calls(&self, reaches: &[Reach<'_>]) -> Vec<CallReport> {
        let unit = self.unit;
        let stage = reaches
            .first()
            .and_then(|reach| reach.entry.stage)
            .or(unit.target().assumed_stage());
        let calls = unit
            .occurrences()
            .filter(|occurrence| occurrence.site.file == unit.focus())
            .filter_map(|occurrence| {
                let Referent::Call(call) = &occurrence.referent else {
                    return None;
                };
                let position = unit
                    .file(unit.focus())
                    .position(occurrence.site.start, Encoding::Characters);
                let spirv = call
                    .lower(unit.dialect(), stage)
                    .instructions
                    .iter()
                    .map(ToString::to_string)
                    .collect();
                call.resolved.then(|| CallReport {
                    line: position.line + 1,
                    column: position.column + 1,
                    name: call.builtin.name.as_str(),
                    spirv,
                })
            });
        calls.collect()
    }
}
