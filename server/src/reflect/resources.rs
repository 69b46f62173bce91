//! The resources that a shader declares, and where they are bound.

use super::layout::{Layouts, Rule};
use super::reach::Reach;
use crate::sema::{Length, Register, Type, Variable, VariableId};
use crate::tables::modes::Modes;
use crate::tables::objects::{RegisterClass, Traits};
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
    /// Empty for what has no descriptor, like push constants.
    pub descriptor: &'static str,
    pub count: Length,
}

pub fn resources(unit: &Unit) -> Vec<Resource> {
    unit.model()
        .global_variables()
        .filter_map(|(id, _)| Resource::of(unit, id))
        .collect()
}

impl Resource {
    pub fn of(unit: &Unit, id: VariableId) -> Option<Resource> {
        let (variable, glsl) = (&unit.model()[id], unit.dialect().is_glsl());
        let (details, kind) = (
            variable.details(),
            variable
                .ty
                .innermost()
                .as_object()
                .map(|object| object.kind),
        );
        let descriptor = match (variable.mode, kind) {
            _ if variable.block.is_some() => return None,
            (Modes::PUSH_CONSTANT | Modes::SHADER_RECORD, _) => "",
            (Modes::PRIVATE, _) => return None,
            (_, Some(kind)) if glsl || kind.register.is_some() || !kind.descriptor.is_empty() => {
                kind.descriptor
            }
            (Modes::UNIFORM_BUFFER, None) if glsl => "VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER",
            (Modes::STORAGE_BUFFER, None) if glsl => "VK_DESCRIPTOR_TYPE_STORAGE_BUFFER",
            _ => return None,
        };
        let class = kind
            .and_then(|kind| kind.register)
            .filter(|_| !descriptor.is_empty() || variable.mode != Modes::PUSH_CONSTANT);
        let fits = |register: &&Register| {
            register
                .slot
                .is_none_or(|(letter, _)| RegisterClass::of(letter) == class)
        };
        let register = details.registers.iter().find(fits);
        let (slot, space) = register.map_or((None, 0), |register| {
            (register.slot.map(|slot| slot.1), register.space)
        });
        let shift = unit.target().stated.shifts.iter().rfind(|shift| {
            class == RegisterClass::of(shift.letter) && shift.space.is_none_or(|only| only == space)
        });
        let shifted = slot.map(|slot| slot.saturating_add(shift.map_or(0, |shift| shift.by)));
        let (binding, set) = match details.attribute("vk::binding") {
            Some(attribute) => (attribute.int(0), attribute.int(1).unwrap_or(0)),
            None if glsl => (details.int("binding"), details.int("set").unwrap_or(0)),
            None => (shifted.map(i64::from), space.into()),
        };
        let binding = binding
            .map(|binding| binding as u32)
            .filter(|_| !descriptor.is_empty());
        Some(Resource {
            variable: id,
            class,
            slot,
            space,
            binding,
            set: set as u32,
            descriptor,
            count: variable.ty.element_count(),
        })
    }

    /// `t3` or `t3, space1`.
    pub fn register(&self) -> Option<String> {
        let space = if self.space == 0 {
            String::new()
        } else {
            format!(", space{}", self.space)
        };
        Some(format!("{}{}{space}", self.class?.letter(), self.slot?))
    }

    /// `sampled image` for `VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE`.
    pub fn descriptor_in_words(&self) -> String {
        self.descriptor
            .trim_start_matches("VK_DESCRIPTOR_TYPE_")
            .trim_end_matches("_KHR")
            .replace('_', " ")
            .to_lowercase()
    }
}

/// `None` in a dimension that a specialization constant decides.
pub fn workgroup_size(unit: &Unit, reach: &Reach<'_>) -> Option<[Option<i64>; 3]> {
    let model = unit.model();
    if !unit.dialect().is_glsl() {
        let threads = model[reach.entry.function]
            .details()
            .attribute("numthreads")?;
        return Some([0, 1, 2].map(|axis| threads.int(axis)));
    }
    let size = |axis: &str| match (
        model.stage_layout(&format!("local_size_{axis}_id")),
        model.stage_layout(&format!("local_size_{axis}")),
    ) {
        (Some(_), _) => None,
        (None, stated) => stated.map_or(Some(1), |stated| stated.int(0)),
    };
    reach
        .entry
        .stage
        .is_some_and(|stage| stage.has_workgroups())
        .then(|| ["x", "y", "z"].map(size))
}

/// What the shared variables that it uses take up: packed tightly in HLSL, and as in std430 in GLSL.
pub fn shared_bytes(unit: &Unit, reach: &Reach<'_>) -> Option<u64> {
    let mut layouts = Layouts::new(
        unit,
        if unit.dialect().is_glsl() {
            Rule::Std430
        } else {
            Rule::Structured
        },
    );
    let is_used = |(id, variable): &(VariableId, &Variable)| {
        variable.mode == Modes::SHARED && reach.globals.contains_key(id)
    };
    let has_size = |ty: Type| {
        matches!(ty.element_count(), Length::Known(_))
            && !ty
                .as_object()
                .is_some_and(|object| object.kind.is(Traits::Arithmetic))
    };
    let mut used = unit.model().global_variables().filter(is_used);
    used.try_fold(0u64, |sum, (_, variable)| {
        Some(
            sum.saturating_add(
                layouts
                    .of(variable.ty, false)
                    .filter(|_| has_size(variable.ty))?
                    .size,
            ),
        )
    })
}
