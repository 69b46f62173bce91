//! Inlay hints, and the code lens over each entry point.

use std::ops::Range;

use serde::Deserialize;

use super::View;
use super::report::Reporter;
use crate::preprocess::Flags;
use crate::reflect::{self, Reach, layout};
use crate::rules::call_arguments;
use crate::sema::{Body, BuiltinCall, Call, Callee, Heading};
use crate::source::Span;
use crate::unit::Unit;

/// A parameter's name must be this long to tell the reader something.
const SHORTEST_NAME: usize = 3;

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

impl Hint {
    fn before(argument: Span, label: String) -> Hint {
        Hint {
            offset: argument.start,
            label,
            is_parameter: true,
        }
    }

    fn after(subject: Span, label: String) -> Hint {
        Hint {
            offset: subject.end,
            label,
            is_parameter: false,
        }
    }
}

pub fn hints(view: View<'_>, within: Range<u32>, settings: HintSettings) -> Vec<Hint> {
    let mut hints: Vec<Hint> = Vec::new();
    for unit in view
        .project
        .units_of_all_arms(view.analysis, view.is_cancelled)
    {
        let mut hinter = Hinter {
            unit,
            within: &within,
            settings,
            hints: &mut hints,
        };
        hinter.add_all();
    }
    // A struct in two buffers, or a call in two instances, keeps its first hint.
    hints.sort_by_key(|hint| (hint.offset, hint.is_parameter));
    hints.dedup_by_key(|hint| (hint.offset, hint.is_parameter));
    hints
}

/// Gathers the hints of one unit.
struct Hinter<'a> {
    unit: &'a Unit,
    within: &'a Range<u32>,
    settings: HintSettings,
    hints: &'a mut Vec<Hint>,
}

impl Hinter<'_> {
    fn add_all(&mut self) {
        for body in self.unit.bodies() {
            for call in &body.calls {
                self.add_call(body, call);
            }
        }
        if self.settings.offsets {
            self.add_offsets();
        }
        if self.settings.bindings {
            self.add_bindings();
        }
    }

    fn is_shown(&self, span: Span) -> bool {
        span.file == self.unit.focus()
            && (self.within.start..=self.within.end).contains(&span.start)
    }

    fn add_call(&mut self, body: &Body, call: &Call) {
        let Some(name) = self.shown_name(body, call) else {
            return;
        };
        let Some(heading) = self.heading(call) else {
            return;
        };
        // A typed argument may start inside a macro's parentheses, so the places are taken from the text.
        let Some((arguments, whole)) = call_arguments(self.unit.file(name.file), name) else {
            return;
        };
        self.add_parameters(&heading, &arguments);
        if self.settings.opcodes
            && let Callee::Builtin(builtin) = &call.callee
        {
            self.add_opcodes(builtin, whole);
        }
    }

    /// `None` for an operator, and for a name that a macro supplies or that is out of view.
    fn shown_name(&self, body: &Body, call: &Call) -> Option<Span> {
        let name = &body.origin.tree[call.name?];
        let is_written_here = name.span == name.spelled() && !name.flags.contains(Flags::SYNTHETIC);
        (is_written_here && self.is_shown(name.span)).then_some(name.span)
    }

    fn heading(&self, call: &Call) -> Option<Heading> {
        match &call.callee {
            Callee::Function(id) => Some(Heading::of_function(
                self.unit.model(),
                *id,
                self.unit.language(),
            )),
            Callee::Builtin(call) if call.resolved => Some(Heading::of_builtin(
                call.builtin,
                call.signature,
                &call.bindings,
            )),
            Callee::Builtin(_) => None,
        }
    }

    fn add_parameters(&mut self, heading: &Heading, arguments: &[Span]) {
        let shows_names = self.settings.parameter_names && arguments.len() > 1;
        for (&argument, parameter) in arguments.iter().zip(&heading.parameters) {
            let mut words: Vec<String> = Vec::new();
            if self.settings.out_arguments && parameter.passing.writes() {
                words.push(parameter.passing.keyword().trim().into());
            }
            if shows_names && adds_meaning(parameter.name, self.unit.text(argument)) {
                words.push(format!("{}:", parameter.name));
            }
            if !words.is_empty() {
                self.hints.push(Hint::before(argument, words.join(" ")));
            }
        }
    }

    fn add_opcodes(&mut self, call: &BuiltinCall, whole: Span) {
        let lowering = call.lower(self.unit.dialect(), self.unit.target().assumed_stage());
        let instructions = lowering.instructions.into_iter();
        let names: Vec<String> = instructions.map(|instruction| instruction.name).collect();
        if !names.is_empty() {
            self.hints.push(Hint::after(whole, names.join(" + ")));
        }
    }

    fn add_offsets(&mut self) {
        for block in layout::blocks(self.unit) {
            for placed in block.flattened() {
                let member = placed.member;
                let declaration = self.unit.model()[member.variable].declaration;
                if !self.is_shown(declaration) {
                    continue;
                }
                let mut label = format!("offset {}, size {}", member.offset, member.layout.size);
                if placed.padding > 0 {
                    label += &format!(", {} padding", placed.padding);
                }
                self.hints.push(Hint::after(declaration, label));
            }
        }
    }

    fn add_bindings(&mut self) {
        for resource in reflect::resources(self.unit) {
            let name = self.unit.model()[resource.variable].span;
            if let Some(binding) = resource.binding
                && self.is_shown(name)
            {
                let label = format!("set {}, binding {binding}", resource.set);
                self.hints.push(Hint::after(name, label));
            }
        }
    }
}

/// A parameter's name helps only where the argument does not say it already.
fn adds_meaning(parameter: &str, argument: &str) -> bool {
    parameter.len() >= SHORTEST_NAME && !argument.to_lowercase().contains(&parameter.to_lowercase())
}

/// Each entry point's name, with its summary.
pub fn lenses(view: View<'_>) -> Vec<(Range<u32>, String)> {
    let mut lenses = Vec::new();
    for unit in view.analysis.units() {
        let resources = reflect::resources(unit);
        for entry in reflect::entry_points(unit) {
            if let Some(name) = unit.model()[entry.function].definition
                && name.file == unit.focus()
            {
                let reach = Reach::of(unit, entry);
                let capabilities = reflect::capabilities(unit, &reach);
                let report = Reporter::without_paths(unit).entry(&reach, &capabilities, &resources);
                lenses.push((name.start..name.end, report.summary()));
            }
        }
    }
    lenses.dedup();
    lenses
}
