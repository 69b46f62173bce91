//! What an HLSL entry point takes from the stage before it and hands to the next.

use crate::dialect::Stage;
use crate::sema::{Details, FunctionId, Model, Type, Variable, VariableId};
use crate::source::{Name, Span};
use crate::tables::modes::Modes;
use crate::tables::objects::Traits;
use crate::tables::semantics::{self, SemanticRow};
use crate::tables::words::Qualifiers;

/// One scalar, vector, matrix or array of them in a signature.
#[derive(Clone, Debug)]
pub struct Varying<'a> {
    pub name: Name,
    pub span: Span,
    pub ty: Type,
    pub output: bool,
    /// Its own, or that of the struct around it.
    pub semantic: Option<(Span, Name)>,
    pub inherits_semantic: bool,
    pub details: &'a Details,
    /// The parameter that it is part of. `None` for the result.
    pub parameter: Option<VariableId>,
}

impl Varying<'_> {
    pub fn system_value(&self, stage: Stage) -> Option<&'static SemanticRow> {
        semantics::find(
            &self
                .semantic
                .filter(|(_, name)| semantics::is_system_value(name))?
                .1,
        )?
        .row_for(stage, self.output)
    }
}

/// No signature has this many, and nested structs could otherwise multiply without bound.
const MOST_FIELDS: usize = 512;

pub fn varyings(model: &Model, id: FunctionId, stage: Stage) -> Vec<Varying<'_>> {
    let (function, mut all, mut room) = (&model[id], Vec::new(), MOST_FIELDS);
    if stage.traces_rays() {
        return all;
    }
    for &parameter in function.parameters.iter().take(MOST_FIELDS) {
        let variable = &model[parameter];
        let carrier = variable
            .ty
            .as_object()
            .filter(|object| object.kind.is(Traits::Stream | Traits::Patch));
        if variable.is(Qualifiers::UNIFORM | Qualifiers::TASK_PAYLOAD | Qualifiers::INDICES) {
            continue;
        }
        let (ty, details) = (
            carrier.map_or(variable.ty, |object| object.element),
            variable.details(),
        );
        let is_stream = carrier.is_some_and(|object| object.kind.is(Traits::Stream));
        let writes =
            variable.is(Qualifiers::OUT | Qualifiers::PER_VERTEX | Qualifiers::PER_PRIMITIVE);
        let reads = !is_stream && (variable.is(Qualifiers::IN) || !writes);
        for output in [reads.then_some(false), writes.then_some(true)]
            .into_iter()
            .flatten()
        {
            let whole = Varying {
                name: variable.name,
                span: variable.span,
                ty,
                output,
                semantic: details.semantic,
                inherits_semantic: false,
                details,
                parameter: Some(parameter),
            };
            flatten(model, whole, &mut all, &mut room);
        }
    }
    let (details, span) = (
        function.details(),
        function.definition.unwrap_or(function.span),
    );
    let result = Varying {
        name: function.name,
        span,
        ty: function.result,
        output: true,
        semantic: details.semantic,
        inherits_semantic: false,
        details,
        parameter: None,
    };
    flatten(model, result, &mut all, &mut room);
    all
}

fn flatten<'a>(model: &'a Model, whole: Varying<'a>, all: &mut Vec<Varying<'a>>, room: &mut usize) {
    match whole.ty.innermost() {
        Type::Struct(id, _) if model[id].components != Some(0) => {
            for field in model.all_fields(id).into_iter().map(|field| &model[field]) {
                let Some(left) = room.checked_sub(1) else {
                    return;
                };
                *room = left;
                let (details, inherits_semantic) = (field.details(), whole.semantic.is_some());
                let semantic = whole.semantic.or(details.semantic);
                flatten(
                    model,
                    Varying {
                        name: field.name,
                        span: field.span,
                        ty: field.ty,
                        semantic,
                        inherits_semantic,
                        details,
                        ..whole
                    },
                    all,
                    room,
                );
            }
        }
        Type::Numeric(_) | Type::Enum(..) => all.push(whole),
        _ => {}
    }
}

/// Whether a GLSL input or output has one element for each vertex or primitive.
pub fn is_arrayed(variable: &Variable, stage: Stage) -> bool {
    let is_input = variable.mode == Modes::INPUT;
    match stage {
        _ if variable.is(Qualifiers::PATCH | Qualifiers::PER_TASK) => false,
        Stage::TessControl => true,
        Stage::Geometry | Stage::TessEvaluation => is_input,
        Stage::Mesh => !is_input,
        _ => is_input && variable.is(Qualifiers::PER_VERTEX),
    }
}
