//! The size of a workgroup, and of the memory that it shares.

use super::EntryPoint;
use super::layout::{Layouts, Packing};
use super::reach::Reach;
use crate::dialect::Feature;
use crate::flow::uniformity::Launch;
use crate::sema::Model;
use crate::source::Span;
use crate::tables::modes::Modes;
use crate::tables::objects::Traits;
use crate::tables::words::Qualifiers;
use crate::unit::Unit;

/// `None` in a dimension that a specialization constant decides.
pub fn workgroup_size(unit: &Unit, entry: EntryPoint) -> Option<[Option<i64>; 3]> {
    let model = unit.model();
    if !unit.dialect().allows(Feature::LayoutQualifiers) {
        let threads = model[entry.function].details().attribute("numthreads")?;
        return Some([0, 1, 2].map(|axis| threads.int(axis)));
    }
    if !entry.stage?.has_workgroups() {
        return None;
    }
    Some(["x", "y", "z"].map(|axis| local_size(model, axis)))
}

pub fn launch(unit: &Unit, entry: EntryPoint) -> Launch {
    Launch {
        stage: entry.stage,
        size: workgroup_size(unit, entry).unwrap_or_default(),
    }
}

fn local_size(model: &Model, axis: &str) -> Option<i64> {
    if model
        .stage_layout(&format!("local_size_{axis}_id"))
        .is_some()
    {
        return None;
    }
    match model.stage_layout(&format!("local_size_{axis}")) {
        Some(stated) => stated.int(0),
        None => Some(1),
    }
}

/// What the shared variables that it uses take up.
pub fn shared_bytes(unit: &Unit, reach: &Reach<'_>) -> Option<u64> {
    let layouts = Layouts::new(unit, Packing::of(unit).shared_memory);
    let mut sum: u64 = 0;
    for (id, variable) in unit.model().global_variables() {
        if variable.mode != Modes::SHARED || !reach.globals.contains_key(&id) {
            continue;
        }
        if variable.ty.element_count().known().is_none()
            || variable.ty.is_object(Traits::Arithmetic)
        {
            return None;
        }
        sum = sum.saturating_add(layouts.of(variable.ty, false)?.size);
    }
    Some(sum)
}

/// Where the size is stated.
pub fn size_attribute(unit: &Unit, entry: EntryPoint) -> Option<Span> {
    let model = unit.model();
    let of_stage = model
        .stage_layouts
        .iter()
        .flat_map(|layout| &layout.details.attributes);
    let mut attributes = model[entry.function]
        .details()
        .attributes
        .iter()
        .chain(of_stage);
    Some(
        attributes
            .find(|attribute| attribute.is(Qualifiers::GROUP_SIZE))?
            .span,
    )
}

/// The name of the shared variable that has the most elements.
pub fn largest_shared(unit: &Unit, reach: &Reach<'_>) -> Option<Span> {
    let model = unit.model();
    let used = reach
        .globals
        .keys()
        .copied()
        .filter(|&id| model[id].mode == Modes::SHARED);
    Some(model[used.max_by_key(|&id| (model[id].ty.element_count().known(), id.rank(model)))?].span)
}
