//! Counts what an entry point takes of each limit that the floor has.

use rustc_hash::FxHashSet;

use crate::dialect::Stage;
use crate::reflect::boundary::slots_of;
use crate::reflect::{
    Reach, Resource, largest_shared, launch, layout, resources, shared_bytes, size_attribute,
};
use crate::rules::{Report, Shader};
use crate::source::Span;
use crate::tables::descriptors::Descriptor;
use crate::tables::device_limits::{self, Counted, DeviceLimit};
use crate::tables::modes::Modes;

/// One thing that is held against a limit.
struct Amount {
    span: Span,
    value: u64,
    axis: usize,
    /// What has it, as the start of a sentence.
    words: String,
}

impl Amount {
    fn new(span: Span, value: u64, words: String) -> Amount {
        Amount {
            span,
            value,
            axis: 0,
            words,
        }
    }
}

pub(super) fn check(shader: &Shader<'_>, reach: &Reach<'_>, report: &mut Report) {
    let floor = &shader.settings.floor;
    for limit in device_limits::all()
        .iter()
        .filter(|limit| floor.allowed(limit, 0, shader.dialect).is_some())
    {
        for amount in amounts(shader, reach, limit) {
            let Some(most) = floor
                .allowed(limit, amount.axis, shader.dialect)
                .filter(|&most| amount.value > most)
            else {
                continue;
            };
            // Descriptors that are updated after binding have limits of their own.
            let is_sure = !matches!(limit.counted, Counted::Descriptors(_));
            report
                .at(
                    amount.span,
                    format!("{}, and the weakest device allows {most}", amount.words),
                )
                .help(format!(
                    "if all of your devices allow more, state `{}` under `[floor.limits]`",
                    limit.name
                ))
                .error_if(is_sure);
        }
    }
}

fn amounts(shader: &Shader<'_>, reach: &Reach<'_>, limit: &DeviceLimit) -> Vec<Amount> {
    let is_compute = reach.entry.stage == Some(Stage::Compute);
    let mut used = resources(shader.unit);
    used.retain(|resource| reach.globals.contains_key(&resource.variable));
    match &limit.counted {
        Counted::SharedBytes if is_compute => Vec::from_iter(shared_memory(shader, reach)),
        Counted::Threads if is_compute => Vec::from_iter(threads(shader, reach)),
        Counted::GroupSize if is_compute => group_size(shader, reach),
        Counted::PushedBytes => buffers(shader, &used, Modes::PUSH_CONSTANT),
        Counted::UniformBytes => buffers(shader, &used, Modes::UNIFORM_BUFFER),
        Counted::Sets => used
            .iter()
            .filter_map(|resource| set(shader, resource))
            .collect(),
        Counted::Descriptors(types) => descriptors(shader, &used, types),
        &Counted::Varyings {
            stage,
            is_output,
            each,
        } if reach.entry.stage == Some(stage) => varyings(shader, reach, stage, is_output, each),
        _ => Vec::new(),
    }
}

fn shared_memory(shader: &Shader<'_>, reach: &Reach<'_>) -> Option<Amount> {
    let bytes = shared_bytes(shader.unit, reach)?;
    Some(Amount::new(
        largest_shared(shader.unit, reach)?,
        bytes,
        format!("a group shares {bytes} bytes"),
    ))
}

fn threads(shader: &Shader<'_>, reach: &Reach<'_>) -> Option<Amount> {
    let threads: u64 = launch(shader.unit, reach.entry)
        .threads()?
        .try_into()
        .ok()?;
    Some(Amount::new(
        size_attribute(shader.unit, reach.entry)?,
        threads,
        format!("a group has {threads} threads"),
    ))
}

fn group_size(shader: &Shader<'_>, reach: &Reach<'_>) -> Vec<Amount> {
    let along = |(axis, size): (usize, Option<i64>)| {
        let value: u64 = size?.try_into().ok()?;
        let words = format!(
            "a group has {value} threads along {}",
            ["x", "y", "z"][axis]
        );
        Some(Amount {
            span: size_attribute(shader.unit, reach.entry)?,
            value,
            axis,
            words,
        })
    };
    launch(shader.unit, reach.entry)
        .size
        .into_iter()
        .enumerate()
        .filter_map(along)
        .collect()
}

fn buffers(shader: &Shader<'_>, used: &[Resource], mode: Modes) -> Vec<Amount> {
    let own = used
        .iter()
        .filter(|resource| shader.model[resource.variable].mode == mode);
    let size = |block: layout::Block| {
        let bytes = block.layout.end_of_members();
        Amount::new(
            block.span,
            bytes,
            format!("`{}` takes {bytes} bytes", block.name),
        )
    };
    own.filter_map(|resource| layout::block_of(shader.unit, resource.variable))
        .map(size)
        .collect()
}

fn set(shader: &Shader<'_>, resource: &Resource) -> Option<Amount> {
    let variable = &shader.model[resource.variable];
    let count = u64::from(resource.set) + 1;
    let words = format!(
        "`{}` is in set {}, which takes {count} sets",
        variable.name, resource.set
    );
    resource
        .descriptor
        .and(Some(Amount::new(variable.span, count, words)))
}

/// Each resource comes with the sum up to it.
fn descriptors(shader: &Shader<'_>, used: &[Resource], types: &[Descriptor]) -> Vec<Amount> {
    let mut sum: u64 = 0;
    let mut bindings: FxHashSet<(u32, u32)> = FxHashSet::default();
    let mut all = Vec::new();
    for resource in used
        .iter()
        .filter(|resource| resource.descriptor.is_some_and(|own| types.contains(&own)))
    {
        let is_alias = resource
            .binding
            .is_some_and(|binding| !bindings.insert((resource.set, binding)));
        if let Some(count) = resource.count.known().filter(|_| !is_alias) {
            let variable = &shader.model[resource.variable];
            sum += u64::from(count);
            let words = format!(
                "with `{}` the stage uses {sum} {}s",
                variable.name,
                types[0].row().in_words
            );
            all.push(Amount::new(variable.span, sum, words));
        }
    }
    all
}

fn varyings(
    shader: &Shader<'_>,
    reach: &Reach<'_>,
    stage: Stage,
    is_output: bool,
    each: u64,
) -> Vec<Amount> {
    let slots = slots_of(shader.unit, reach, stage);
    let side = if is_output {
        slots.outputs
    } else {
        slots.inputs
    };
    let mut next: i64 = 0;
    let mut all = Vec::new();
    for slot in side.iter().filter(|slot| !slot.is_system && !slot.is_patch) {
        // Without a location, the compiler may pack it with others.
        let is_packed =
            !slot.states_location && slot.ty.innermost().width().is_some_and(|width| width < 3);
        let first = if slot.states_location {
            slot.location.unwrap_or(next)
        } else {
            next
        };
        next = first.saturating_add(if is_packed { 0 } else { slot.rows });
        let value = next.unsigned_abs().saturating_mul(each);
        let unit = if each == 1 { "locations" } else { "components" };
        all.push(Amount::new(
            slot.span,
            value,
            format!("with `{}` the stage takes {value} {unit}", slot.name),
        ));
    }
    all
}
