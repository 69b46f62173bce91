//! Finds a template's arguments by matching the types as it writes them against actual ones.

use crate::sema::symbols::TemplateArgument::{self, Int};
use crate::sema::{Model, Type};
use crate::source::Name;
use crate::syntax::{ExprId, ExprKind, TemplateParameter, TokenId, Tree};
use crate::tables::numeric::Shape;

pub(super) struct Deduction<'a> {
    tree: &'a Tree,
    parameters: &'a [TemplateParameter],
    pub arguments: Vec<Option<TemplateArgument>>,
    /// How many of them the call gave itself.
    explicit: usize,
    /// The patterns that name no parameter directly, with what they must equal.
    pub rest: Vec<(ExprId, TemplateArgument)>,
}

impl<'a> Deduction<'a> {
    pub fn new(
        tree: &'a Tree,
        parameters: &'a [TemplateParameter],
        given: &[TemplateArgument],
    ) -> Deduction<'a> {
        let arguments = (0..parameters.len()).map(|position| given.get(position).copied());
        Deduction {
            tree,
            parameters,
            arguments: arguments.collect(),
            explicit: given.len(),
            rest: Vec::new(),
        }
    }

    /// Whether each parameter has a known argument or a default.
    pub fn is_complete(&self) -> bool {
        let mut pairs = self.arguments.iter().zip(self.parameters);
        pairs.all(|(argument, parameter)| match argument {
            Some(argument) => *argument != TemplateArgument::UNKNOWN,
            None => parameter.default.is_some(),
        })
    }

    fn position_of(&self, token: TokenId) -> Option<usize> {
        let is_it = |name: TokenId| self.tree[name].name == self.tree[token].name;
        self.parameters
            .iter()
            .position(|parameter| parameter.name.is_some_and(is_it))
    }

    /// Returns false if they cannot match.
    pub fn unify_all(
        &mut self,
        model: &Model,
        patterns: &[ExprId],
        actuals: &[TemplateArgument],
    ) -> bool {
        let mut pairs = patterns.iter().zip(actuals);
        pairs.all(|(&pattern, &actual)| self.unify(model, pattern, actual))
    }

    fn unify(&mut self, model: &Model, pattern: ExprId, actual: TemplateArgument) -> bool {
        let tree = self.tree;
        match (tree[pattern].kind, actual.ty()) {
            (ExprKind::Name(token), _) => {
                if let Some(position) = self.position_of(token) {
                    let deduced = *self.arguments[position].get_or_insert(actual);
                    return deduced == actual || position < self.explicit;
                }
            }
            (ExprKind::Index { base, index }, array @ Type::Array(_)) => {
                return self.unify_array(model, base, &[index], array);
            }
            (ExprKind::Generic { base, arguments }, ty) => {
                if let Some(inside) = self.arguments_giving(model, base, ty) {
                    return self.unify_all(model, &tree[arguments], &inside);
                }
            }
            _ => {}
        }
        self.rest.push((pattern, actual));
        true
    }

    pub fn unify_array(
        &mut self,
        model: &Model,
        element: ExprId,
        dimensions: &[ExprId],
        mut actual: Type,
    ) -> bool {
        for &dimension in dimensions {
            let Type::Array(array) = actual else {
                return false;
            };
            let length = array.length.known().map(|length| Int(length.into()));
            self.unify(
                model,
                dimension,
                length.unwrap_or(TemplateArgument::UNKNOWN),
            );
            actual = array.element;
        }
        self.unify(model, element, TemplateArgument::Type(actual))
    }

    /// The arguments with which the template at `path` gives this type.
    fn arguments_giving(
        &self,
        model: &Model,
        path: ExprId,
        ty: Type,
    ) -> Option<Vec<TemplateArgument>> {
        let name: Name = self.tree[self.tree.last_name(path)?].name;
        if let Some(numeric) = ty.numeric() {
            let is_qualified = matches!(
                self.tree[path].kind,
                ExprKind::Scoped { scope: Some(_), .. }
            );
            let scalar = TemplateArgument::Type(numeric.scalar.concrete().into());
            return match (name.as_str(), numeric.shape) {
                _ if is_qualified => None,
                ("vector", Shape::Vector(size)) => Some(vec![scalar, Int(size.into())]),
                ("matrix", Shape::Matrix { rows, columns }) => {
                    Some(vec![scalar, Int(rows.into()), Int(columns.into())])
                }
                _ => None,
            };
        }
        if let Some(object) = ty.as_object() {
            let arguments = vec![
                TemplateArgument::Type(object.element),
                TemplateArgument::UNKNOWN,
            ];
            return (object.kind.name == name).then_some(arguments);
        }
        let mut instances = model
            .lineage(ty.as_struct()?)
            .filter_map(|id| model[id].instance_of.as_ref());
        let instance = instances.find(|instance| model[instance.template].name == name)?;
        Some(instance.arguments.clone())
    }
}
