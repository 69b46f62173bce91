//! What a ray carries from the shader that traces it to those that it meets.

use super::Form;
use crate::dialect::{Feature, Stage};
use crate::reflect::{EntryPoint, Reach};
use crate::sema::Variable;
use crate::source::Span;
use crate::tables::builtins::Tags;
use crate::tables::modes::Modes;
use crate::unit::Unit;

#[derive(Debug)]
pub struct Payload {
    pub span: Span,
    pub form: Form,
}

impl Payload {
    fn of(unit: &Unit, variable: &Variable) -> Payload {
        Payload {
            span: variable.span,
            form: Form::of(unit, variable.ty),
        }
    }
}

fn globals_of_mode(unit: &Unit, mode: Modes) -> impl Iterator<Item = Payload> {
    let globals = unit.model().global_variables();
    let own =
        globals.filter(move |(_, variable)| variable.mode == mode && variable.block.is_none());
    own.map(|(_, variable)| Payload::of(unit, variable))
}

pub(super) fn sent(unit: &Unit, reach: &Reach<'_>, stage: Stage) -> Vec<Payload> {
    if !stage.traces_rays() {
        return Vec::new();
    }
    if !unit.dialect().allows(Feature::NamedEntryPoints) {
        return globals_of_mode(unit, Modes::RAY_PAYLOAD).collect();
    }

    let mut all = Vec::new();
    for body in reach
        .functions()
        .into_iter()
        .filter_map(|id| unit.model()[id].body.as_ref())
    {
        for call in body
            .calls
            .iter()
            .filter(|call| call.has_tag(Tags::RayPayload))
        {
            if let Some(&last) = body[call.arguments].last() {
                all.push(Payload {
                    span: body.site(last).span(),
                    form: Form::of(unit, body[last].ty),
                });
            }
        }
    }
    all
}

pub(super) fn received(unit: &Unit, entry: EntryPoint, stage: Stage) -> Option<Payload> {
    if !stage.traces_rays() || stage.suppliers().is_empty() {
        return None;
    }
    if !unit.dialect().allows(Feature::NamedEntryPoints) {
        return globals_of_mode(unit, Modes::RAY_PAYLOAD_IN).next();
    }
    let model = unit.model();
    Some(Payload::of(
        unit,
        &model[*model[entry.function].parameters.first()?],
    ))
}
