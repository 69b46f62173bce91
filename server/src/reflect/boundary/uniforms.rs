//! The uniforms and resources that an entry point uses, which another stage may declare too.

use super::Form;
use crate::dialect::Stage;
use crate::reflect::layout::{self, Block};
use crate::reflect::{Reach, Resource};
use crate::sema::{Item, Model, Type, Variable, VariableId};
use crate::source::{Name, Span};
use crate::syntax::TokenId;
use crate::tables::modes::Modes;
use crate::tables::words::Qualifiers;
use crate::unit::Unit;

#[derive(Debug)]
pub struct Uniform {
    /// Of a block, that of its type.
    pub name: Name,
    pub span: Span,
    pub form: Form,
    pub resource: Option<Resource>,
    pub is_pushed: bool,
    /// In GLSL ES, where both stages must agree on it.
    pub precision: Option<&'static str>,
    /// Empty unless it is a buffer.
    pub members: Vec<UniformMember>,
    /// The text that lists them.
    pub list: Span,
}

#[derive(Debug)]
pub struct UniformMember {
    pub name: Name,
    pub span: Span,
    pub form: Form,
    /// `None` where the driver chooses.
    pub offset: Option<u64>,
}

pub(super) fn of(unit: &Unit, reach: &Reach<'_>, stage: Stage) -> Vec<Uniform> {
    let mut used: Vec<VariableId> = reach.globals.keys().copied().collect();
    used.sort_unstable_by_key(|id| id.rank(unit.model()));
    used.into_iter()
        .filter_map(|id| uniform(unit, id, stage))
        .collect()
}

fn uniform(unit: &Unit, id: VariableId, stage: Stage) -> Option<Uniform> {
    let model = unit.model();
    let variable = &model[id];
    let resource = Resource::of(unit, id);
    let is_loose =
        variable.mode == Modes::UNIFORM && variable.block.is_none() && variable.builtin.is_none();
    if resource.is_none() && !is_loose || variable.is_doubtful() {
        return None;
    }

    let content = variable
        .ty
        .innermost()
        .as_object()
        .map_or(variable.ty, |object| object.element);
    let record = content
        .innermost()
        .as_struct()
        .filter(|_| !is_loose || resource.is_some())
        .map(|id| &model[id]);
    let block = record.and_then(|_| layout::block_of(unit, id));
    let member = |&field: &VariableId| UniformMember {
        name: model[field].name,
        span: model[field].span,
        form: Form::of(unit, model[field].ty),
        offset: block
            .as_ref()
            .and_then(|block| offset_in(model, block, field)),
    };
    Some(Uniform {
        name: model
            .block_of(variable.ty)
            .map_or(variable.name, |block| block.name),
        span: variable.span,
        form: Form::of(unit, variable.ty),
        resource,
        is_pushed: variable.mode == Modes::PUSH_CONSTANT,
        precision: precision(unit, variable, stage),
        members: record
            .iter()
            .flat_map(|record| &record.fields)
            .map(member)
            .collect(),
        list: record.map_or(variable.declaration, |record| record.declaration),
    })
}

fn offset_in(model: &Model, block: &Block, field: VariableId) -> Option<u64> {
    let members = &block.layout.members;
    let position = members
        .binary_search_by_key(&field.rank(model), |member| member.variable.rank(model))
        .ok()?;
    Some(members[position].offset)
}

fn precision(unit: &Unit, variable: &Variable, stage: Stage) -> Option<&'static str> {
    let scalar = variable
        .ty
        .innermost()
        .scalar()
        .filter(|scalar| scalar.is_float() || scalar.is_integer())?;
    if !unit.dialect().is_es() {
        return None;
    }
    if let Some((_, word)) = variable.details().word(Qualifiers::PRECISION) {
        return Some(word.name.as_str());
    }

    let is_default = |ty: Type| {
        ty.scalar()
            .is_some_and(|other| other.is_float() == scalar.is_float())
    };
    let is_above = |span: Span| span.file != variable.span.file || span < variable.span;
    let statements = unit.items().filter(|item| {
        matches!(item.what, Item::Precision(ty) if is_default(ty)) && is_above(item.span())
    });
    match statements.last() {
        Some(item) => Some(
            item.origin.tree[TokenId(item.tokens.first.0 + 1)]
                .name
                .as_str(),
        ),
        None if stage != Stage::Fragment => Some("highp"),
        None => scalar.is_integer().then_some("mediump"),
    }
}
