//! The locations that HLSL states with `vk::location`.

use std::ops::Range;

use super::locations;
use crate::dialect::{Api, Stage};
use crate::reflect::{Reach, Varying, varyings};
use crate::rules::support::neighbours::{Neighbours, overlap};
use crate::rules::{Report, Shader};
use crate::tables::numeric::Shape;
use crate::tables::semantics;
use crate::tables::words::Qualifiers;

pub(super) fn check(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let Some(stage @ (Stage::Vertex | Stage::Fragment)) = reach.entry.stage else {
        return;
    };
    if shader.stated().api != Some(Api::Vulkan)
        || !shader.dialect.target.is_shader_model_6()
        || !reach.entry.is_sure
    {
        return;
    }
    let mut taken: Neighbours<(bool, Option<i64>), (Range<i64>, Varying<'_>)> = Neighbours::new();
    let all = varyings(shader.model, reach.entry.function, stage);
    check_all_or_none(&all, report);
    for varying in all {
        let Some(first) = varying.details.int("vk::location") else {
            continue;
        };
        // DXC lays a matrix out by rows.
        let is_matrix = varying.ty.innermost().shape().is_some_and(Shape::is_matrix);
        let count = locations(shader.model, varying.ty, false)
            .filter(|_| !is_matrix)
            .unwrap_or(1);
        let own = first..first.saturating_add(count);
        let side = (
            varying.output,
            varying.details.int("vk::index").filter(|&index| index != 0),
        );
        if let Some((theirs, other)) = taken
            .below(side, own.end)
            .find(|(theirs, _)| overlap(theirs, &own))
        {
            report
                .at(
                    varying.span,
                    format!(
                        "`{}` overlaps `{}` at location {}",
                        varying.name,
                        other.name,
                        first.max(theirs.start)
                    ),
                )
                .related(other.span, "first taken here");
        }
        taken.insert(side, first, (own, varying));
    }
}

/// DXC numbers the inputs, or the outputs, only if none of them has a location.
fn check_all_or_none(all: &[Varying<'_>], report: &mut Report) {
    let takes_location = |varying: &&Varying<'_>| {
        let is_own = varying
            .semantic
            .is_some_and(|(_, name)| !semantics::is_system_value(&name));
        is_own && !varying.inherits_semantic && !varying.details.is(Qualifiers::REPLACES_SEMANTIC)
    };
    for output in [false, true] {
        let side = all
            .iter()
            .filter(takes_location)
            .filter(|varying| varying.output == output);
        let (placed, bare): (Vec<&Varying<'_>>, Vec<&Varying<'_>>) =
            side.partition(|varying| varying.details.has("vk::location"));
        if let (Some(placed), Some(bare)) = (placed.first(), bare.first()) {
            report
                .at(
                    bare.span,
                    format!(
                        "`{}` needs a location, since `{}` has one",
                        bare.name, placed.name
                    ),
                )
                .help("add `[[vk::location(N)]]`")
                .related(placed.span, "this has one");
        }
    }
}
