//! Inlay hints, and the code lens over each entry point.

use std::ops::Range;

use serde::Deserialize;

use super::View;
use super::meaning::Reader;
use super::report::Reporter;
use crate::reflect::{self, Reach, layout};
use crate::rules::call_arguments;
use crate::sema::{Heading, Occurrence, Referent, Symbol};
use crate::source::Span;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct HintSettings {
    pub parameter_names: bool,
    pub out_arguments: bool,
    pub offsets: bool,
    pub bindings: bool,
    pub opcodes: bool,
}

impl Default for HintSettings {
    fn default() -> HintSettings {
        HintSettings {
            parameter_names: true,
            out_arguments: true,
            offsets: false,
            bindings: false,
            opcodes: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hint {
    pub offset: u32,
    pub label: String,
    /// It stands before an argument. Other hints follow what they are about.
    pub is_parameter: bool,
}

fn of_call(
    reader: Reader<'_>,
    occurrence: &Occurrence,
    settings: HintSettings,
) -> Option<Vec<Hint>> {
    let heading = match &occurrence.referent {
        Referent::Symbol(Symbol::Function(id)) if !occurrence.declares => {
            Heading::of_function(reader.model, *id, reader.unit.language())
        }
        Referent::Call(call) if call.resolved => {
            Heading::of_builtin(call.builtin, call.signature, &call.bindings)
        }
        _ => return None,
    };
    let ((arguments, whole), mut hints) =
        (call_arguments(reader.file, occurrence.span)?, Vec::new());
    for (&argument, parameter) in arguments.iter().zip(&heading.parameters) {
        // A name helps only where the argument does not say it already.
        let says_nothing = parameter.name.len() <= 2
            || arguments.len() == 1
            || reader
                .unit
                .text(argument)
                .to_lowercase()
                .contains(&parameter.name.to_lowercase());
        let name =
            (settings.parameter_names && !says_nothing).then(|| format!("{}:", parameter.name));
        let passing = (settings.out_arguments && parameter.passing.writes())
            .then(|| parameter.passing.keyword().trim().into());
        let label = passing
            .into_iter()
            .chain(name)
            .collect::<Vec<String>>()
            .join(" ");
        hints.extend((!label.is_empty()).then_some(Hint {
            offset: argument.start,
            label,
            is_parameter: true,
        }));
    }
    if let (Referent::Call(call), true) = (&occurrence.referent, settings.opcodes) {
        let names: Vec<String> = call
            .lower(reader.unit.dialect(), reader.unit.target().assumed_stage())
            .instructions
            .into_iter()
            .map(|instruction| instruction.name)
            .collect();
        hints.extend((!names.is_empty()).then(|| Hint {
            offset: whole.end,
            label: names.join(" + "),
            is_parameter: false,
        }));
    }
    Some(hints)
}

fn of_program(reader: Reader<'_>, within: &Range<u32>, settings: HintSettings) -> Vec<Hint> {
    let (unit, model) = (reader.unit, reader.model);
    let is_shown =
        |span: Span| span.file == unit.focus() && (within.start..=within.end).contains(&span.start);
    let calls = unit.occurrences().filter(|occurrence| {
        occurrence.span == occurrence.site && !occurrence.synthetic && is_shown(occurrence.span)
    });
    let mut hints: Vec<Hint> = calls
        .filter_map(|occurrence| of_call(reader, occurrence, settings))
        .flatten()
        .collect();
    let mut after = |span: Span, label: String| {
        hints.extend(is_shown(span).then_some(Hint {
            offset: span.end,
            label,
            is_parameter: false,
        }))
    };
    for block in settings
        .offsets
        .then(|| layout::blocks(unit))
        .into_iter()
        .flatten()
    {
        for placed in block.flattened() {
            let padding = if placed.padding > 0 {
                format!(", {} padding", placed.padding)
            } else {
                String::new()
            };
            after(
                model[placed.member.variable].declaration,
                format!(
                    "offset {}, size {}{padding}",
                    placed.member.offset, placed.member.layout.size
                ),
            );
        }
    }
    for resource in settings
        .bindings
        .then(|| reflect::resources(unit))
        .into_iter()
        .flatten()
    {
        resource.binding.inspect(|binding| {
            after(
                model[resource.variable].span,
                format!("set {}, binding {binding}", resource.set),
            )
        });
    }
    hints
}

pub fn hints(view: View<'_>, within: Range<u32>, settings: HintSettings) -> Vec<Hint> {
    let mut hints: Vec<Hint> = view
        .analysis
        .units()
        .flat_map(|unit| of_program(Reader::of(unit), &within, settings))
        .collect();
    // A struct in two buffers, or a call in two instances, keeps its first hint.
    hints.sort_by_key(|hint| (hint.offset, hint.is_parameter));
    hints.dedup_by_key(|hint| (hint.offset, hint.is_parameter));
    hints
}

/// Each entry point's name, with its summary.
pub fn lenses(view: View<'_>) -> Vec<(Range<u32>, String)> {
    let mut lenses = Vec::new();
    for unit in view.analysis.units() {
        let (reporter, resources) = (
            Reporter {
                unit,
                display: &|_| String::new(),
            },
            reflect::resources(unit),
        );
        for entry in reflect::entry_points(unit) {
            let Some(span) = unit.model()[entry.function]
                .definition
                .filter(|span| span.file == unit.focus())
            else {
                continue;
            };
            let reach = Reach::of(unit, entry);
            lenses.push((
                span.start..span.end,
                reporter
                    .entry(&reach, &reflect::capabilities(unit, &reach), &resources)
                    .summary(),
            ));
        }
    }
    lenses.dedup();
    lenses
}
