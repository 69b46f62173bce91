//! Textures, buffers and other builtin objects, with their template arguments.

use crate::dialect::Feature;
use crate::sema::{Checker, Failure, Subject, TemplateProblem, Type};
use crate::syntax::{ExprId, TokenId};
use crate::tables::objects::{Element, ObjectKind, Traits};

impl Checker<'_> {
    pub fn object_type(
        &mut self,
        kind: &'static ObjectKind,
        token: TokenId,
        arguments: &[ExprId],
    ) -> Type {
        self.require(token, &kind.gate, || Subject::Name {
            name: kind.name,
            successor: kind.head.successor,
        });
        let given = self.template_arguments(arguments);
        let element = given.first().map(|first| first.ty());
        // The tables have no rows for what is read through such a sampler.
        if element.is_some() && kind.is(Traits::Combined) && self.allows(Feature::TypedSamplers) {
            return Type::Unknown;
        }
        if let Some(problem) = self.template_problem(kind, element, given.len()) {
            self.fail(token, Failure::ObjectTemplate { kind, problem });
            return Type::object(kind, Type::Unknown);
        }
        match element {
            Some(element) => Type::object(kind, element),
            None => Type::plain_object(kind),
        }
    }

    fn template_problem(
        &self,
        kind: &ObjectKind,
        element: Option<Type>,
        given: usize,
    ) -> Option<TemplateProblem> {
        // We do not know what arguments the others take.
        if kind.is(Traits::Arithmetic) || !self.dialect.spelling().shows_elements {
            return None;
        }
        let Some(element) = element else {
            let has_default = kind.holds_texels() && self.allows(Feature::DefaultTexels);
            return (kind.element == Element::Required && !has_default)
                .then_some(TemplateProblem::Missing);
        };
        let takes_count = kind.is(Traits::MS | Traits::Patch | Traits::Local);
        let most = usize::from(kind.element != Element::None) + usize::from(takes_count);
        if given > most {
            return Some(TemplateProblem::Extra { most });
        }
        if kind.is(Traits::Constants) && matches!(element, Type::Numeric(_)) {
            return Some(TemplateProblem::NotStruct(element));
        }
        let is_no_texel =
            element.width().is_some_and(|width| width > 4) || element.as_object().is_some();
        (kind.holds_texels() && is_no_texel).then_some(TemplateProblem::Element(element))
    }
}
