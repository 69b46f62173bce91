//! The resources that a shader declares, and where they are bound.

use std::ops::Range;

use crate::dialect::{Api, BindingShift, BoundRegister, Feature, Stated};
use crate::sema::{Details, Length, Register, Variable, VariableId};
use crate::tables::descriptors::Descriptor;
use crate::tables::modes::Modes;
use crate::tables::objects::RegisterClass;
use crate::unit::Unit;

#[derive(Clone, Copy, Debug)]
pub struct Resource {
    pub variable: VariableId,
    pub class: Option<RegisterClass>,
    /// The register's number, where the shader states it.
    pub slot: Option<u32>,
    pub space: u32,
    /// `None` where the compiler or the host chooses.
    pub binding: Option<u32>,
    pub set: u32,
    /// Push constants and the like have none.
    pub descriptor: Option<Descriptor>,
    pub count: Length,
}

pub fn resources(unit: &Unit) -> Vec<Resource> {
    let globals = unit.model().global_variables();
    globals
        .filter_map(|(id, _)| Resource::of(unit, id))
        .collect()
}

/// The slots or bindings that this many resources take from `first` on.
pub fn extent(first: u32, count: Length) -> Range<u32> {
    match count {
        Length::Known(count) => first..first.saturating_add(count),
        Length::Unsized => first..u32::MAX,
        Length::Unknown => first..first.saturating_add(1),
    }
}

/// The first slot from `from` on that has room for the variable, or for one resource.
pub fn first_free_slot(
    unit: &Unit,
    class: RegisterClass,
    space: u32,
    from: u32,
    variable: Option<VariableId>,
) -> u32 {
    let mut taken: Vec<Range<u32>> = Vec::new();
    for other in resources(unit) {
        if let Some(slot) = other.slot
            && Some(other.variable) != variable
            && other.class == Some(class)
            && other.space == space
        {
            taken.push(extent(slot, other.count));
        }
    }
    taken.sort_by_key(|range| range.start);
    let count = variable.map_or(Length::Known(1), |id| unit.model()[id].ty.element_count());
    let mut slot = from;
    for range in taken {
        let wanted = extent(slot, count);
        if wanted.start < range.end && range.start < wanted.end {
            slot = range.end;
        }
    }
    slot
}

impl Resource {
    pub fn of(unit: &Unit, id: VariableId) -> Option<Resource> {
        let variable = &unit.model()[id];
        if variable.block.is_some() || variable.mode == Modes::PRIVATE {
            return None;
        }
        let kind = variable
            .ty
            .innermost()
            .as_object()
            .map(|object| object.kind);
        let mut resource = Resource {
            variable: id,
            class: kind.and_then(|kind| kind.register),
            slot: None,
            space: 0,
            binding: None,
            set: 0,
            descriptor: None,
            count: variable.ty.element_count(),
        };
        let has_layouts = unit.dialect().allows(Feature::LayoutQualifiers);
        match (variable.mode, kind) {
            (Modes::PUSH_CONSTANT, _) => resource.class = None,
            (Modes::SHADER_RECORD, _) => {}
            (_, Some(kind))
                if has_layouts || kind.register.is_some() || kind.descriptor.is_some() =>
            {
                resource.descriptor = kind.descriptor;
            }
            (Modes::UNIFORM_BUFFER, None) if has_layouts => {
                resource.descriptor = Some(Descriptor::UniformBuffer)
            }
            (Modes::STORAGE_BUFFER, None) if has_layouts => {
                resource.descriptor = Some(Descriptor::StorageBuffer)
            }
            _ => return None,
        }
        let space = resource.read_register(variable);
        let stated = &unit.target().stated;
        // For Direct3D, a register without a space is in space 0.
        let takes_default = resource.slot.is_none() || stated.api == Some(Api::Vulkan);
        resource.space = space.unwrap_or(if takes_default {
            stated.default_space
        } else {
            0
        });
        resource.read_binding(variable.details(), stated);
        Some(resource)
    }

    /// Returns the space, if it is stated.
    fn read_register(&mut self, variable: &Variable) -> Option<u32> {
        let fits = |register: &&Register| {
            register
                .slot
                .is_none_or(|(letter, _)| RegisterClass::of(letter) == self.class)
        };
        let register = variable.details().registers.iter().find(fits)?;
        self.slot = register.slot.map(|(_, number)| number);
        register.space
    }

    /// A binding is stated by an attribute or a layout, or else follows from the register.
    fn read_binding(&mut self, details: &Details, stated: &Stated) {
        let is_own = |bound: &&BoundRegister| {
            (
                RegisterClass::of(bound.slot.0),
                Some(bound.slot.1),
                bound.space,
            ) == (self.class, self.slot, self.space)
        };
        let (binding, set) = match (
            stated.bound_registers.iter().find(is_own),
            details.attribute("vk::binding"),
        ) {
            (Some(bound), _) => (Some(bound.binding.into()), bound.set.into()),
            (_, Some(attribute)) => (
                attribute.int(0),
                attribute.int(1).unwrap_or(stated.default_space.into()),
            ),
            _ => (
                details
                    .int("binding")
                    .or(self.shifted_slot(&stated.shifts).map(i64::from)),
                details.int("set").unwrap_or(self.space.into()),
            ),
        };
        self.set = set as u32;
        if self.descriptor.is_some() {
            self.binding = binding.map(|binding| binding as u32);
        }
    }

    fn shifted_slot(&self, shifts: &[BindingShift]) -> Option<u32> {
        let applies = |shift: &&BindingShift| {
            self.class == RegisterClass::of(shift.letter)
                && shift.space.is_none_or(|only| only == self.space)
        };
        let by = shifts.iter().rfind(applies).map_or(0, |shift| shift.by);
        Some(self.slot?.saturating_add(by))
    }

    /// `t3` or `t3, space1`.
    pub fn register(&self) -> Option<String> {
        let slot = format!("{}{}", self.class?.letter(), self.slot?);
        if self.space == 0 {
            return Some(slot);
        }
        Some(format!("{slot}, space{}", self.space))
    }
}
