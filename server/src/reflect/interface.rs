//! What an entry point takes from the stage before it and hands to the next.

use crate::dialect::Stage;
use crate::sema::{Details, FunctionId, Model, StructKind, Type, Variable, VariableId};
use crate::source::{Name, Span};
use crate::tables::modes::Modes;
use crate::tables::numeric::{Numeric, Shape};
use crate::tables::objects::Traits;
use crate::tables::semantics::{self, Semantic, SemanticRow};
use crate::tables::words::Qualifiers;

/// No signature has this many, and nested structs could otherwise multiply without bound.
const MOST_FIELDS: usize = 512;
/// A larger struct is taken for one location, since counting could take long.
const MOST_COMPONENTS: usize = 1_000;

/// One scalar, vector, matrix or array of them in the signature of an HLSL entry point.
#[derive(Clone, Copy, Debug)]
pub struct Varying<'a> {
    pub name: Name,
    pub span: Span,
    pub ty: Type,
    pub output: bool,
    /// Its own, or that of the struct around it.
    pub semantic: Option<(Span, Name)>,
    pub inherits_semantic: bool,
    /// Of a struct.
    pub is_member: bool,
    pub details: &'a Details,
    /// The parameter that it is part of. `None` for the result.
    pub parameter: Option<VariableId>,
}

impl Varying<'_> {
    pub fn known_semantic(&self) -> Option<&'static Semantic> {
        semantics::find(&self.semantic?.1)
    }

    pub fn system_value(&self, stage: Stage) -> Option<&'static SemanticRow> {
        if !semantics::is_system_value(&self.semantic?.1) {
            return None;
        }
        self.known_semantic()?.row_for(stage, self.output)
    }
}

pub fn varyings(model: &Model, id: FunctionId, stage: Stage) -> Vec<Varying<'_>> {
    if stage.traces_rays() {
        return Vec::new();
    }
    let function = &model[id];
    let mut signature = Signature {
        model,
        varyings: Vec::new(),
        room: MOST_FIELDS,
    };
    for &parameter in function.parameters.iter().take(MOST_FIELDS) {
        signature.add_parameter(parameter);
    }
    signature.add(Varying {
        name: function.name,
        span: function.definition.unwrap_or(function.span),
        ty: function.result,
        output: true,
        semantic: function.details().semantic,
        inherits_semantic: false,
        is_member: false,
        details: function.details(),
        parameter: None,
    });
    signature.varyings
}

struct Signature<'a> {
    model: &'a Model,
    varyings: Vec<Varying<'a>>,
    /// How many more fields may be visited.
    room: usize,
}

impl<'a> Signature<'a> {
    fn add_parameter(&mut self, id: VariableId) {
        let variable = &self.model[id];
        if variable.is(Qualifiers::UNIFORM | Qualifiers::TASK_PAYLOAD | Qualifiers::INDICES) {
            return;
        }
        let input = Varying {
            name: variable.name,
            span: variable.span,
            ty: match variable.ty {
                Type::Object(carrier) if carrier.kind.is(Traits::Stream | Traits::Patch) => {
                    carrier.element
                }
                ty => ty,
            },
            output: false,
            semantic: variable.details().semantic,
            inherits_semantic: false,
            is_member: false,
            details: variable.details(),
            parameter: Some(id),
        };
        let is_output =
            variable.is(Qualifiers::OUT | Qualifiers::PER_VERTEX | Qualifiers::PER_PRIMITIVE);
        let is_input =
            !variable.ty.is_object(Traits::Stream) && (variable.is(Qualifiers::IN) || !is_output);
        if is_input {
            self.add(input);
        }
        if is_output {
            self.add(Varying {
                output: true,
                ..input
            });
        }
    }

    fn add(&mut self, whole: Varying<'a>) {
        let model = self.model;
        let id = match whole.ty.innermost() {
            Type::Numeric(_) | Type::Enum(..) => return self.varyings.push(whole),
            Type::Struct(id, _) if model[id].components != Some(0) => id,
            _ => return,
        };
        for field in model.all_fields(id).into_iter().map(|field| &model[field]) {
            if self.room == 0 {
                return;
            }
            self.room -= 1;
            self.add(Varying {
                name: field.name,
                span: field.span,
                ty: field.ty,
                semantic: whole.semantic.or(field.details().semantic),
                inherits_semantic: whole.semantic.is_some(),
                is_member: true,
                details: field.details(),
                ..whole
            });
        }
    }
}

/// Whether a GLSL input or output has one element for each vertex or primitive.
pub fn is_arrayed(variable: &Variable, stage: Stage) -> bool {
    if variable.is(Qualifiers::PATCH | Qualifiers::PER_TASK) {
        return false;
    }
    let is_input = variable.mode == Modes::INPUT;
    match stage {
        Stage::TessControl => true,
        Stage::Geometry | Stage::TessEvaluation => is_input,
        Stage::Mesh => !is_input,
        _ => is_input && variable.is(Qualifiers::PER_VERTEX),
    }
}

/// The locations that a value takes. `None` if a size is unknown.
pub fn locations(model: &Model, ty: Type, is_vertex_input: bool) -> Option<i64> {
    if let Type::Array(array) = ty {
        let each = locations(model, array.element, is_vertex_input)?;
        return each.checked_mul(array.length.known()?.into());
    }
    if let Some(record) = ty.as_struct().map(|id| &model[id]) {
        if record.kind == StructKind::Reference || record.components? >= MOST_COMPONENTS {
            return None;
        }
        let mut sum: i64 = 0;
        for &field in &record.fields {
            sum = sum.checked_add(locations(model, model[field].ty, is_vertex_input)?)?;
        }
        return Some(sum);
    }
    let Numeric { scalar, shape } = ty.numeric()?;
    let (vectors, size) = match shape {
        Shape::Matrix { rows, columns } => (columns, rows.into()),
        _ => (1, shape.components()),
    };
    let is_double_wide = scalar.bits() == 64 && size > 2 && !is_vertex_input;
    Some(i64::from(vectors) * if is_double_wide { 2 } else { 1 })
}
