//! From the expression that names a type to the type.

use super::names::Found;
use super::{
    Checker, ConstantNeed, DeclarationProblem, Failure, Length, Referent, Subject, Symbol,
    TemplateArgument, TemplateProblem, Type, Wanted,
};
use crate::dialect::gate::gate;
use crate::syntax::{ExprId, ExprKind, TokenId, Variables};
use crate::tables::numeric::{Class, Numeric, SCALARS, Scalar, Shape};
use crate::tables::objects::{Element, ObjectKind, Traits};
use crate::tables::words::{self, WordKind};

/// Declares something whose type only the host knows, in the preludes that we supply.
const UNTYPED: &str = "__any";

impl Checker<'_> {
    pub(super) fn resolve_type(&mut self, expr: ExprId) -> Type {
        self.nested(self.tokens(expr), |this| match this.tree[expr].kind {
            ExprKind::Name(_) | ExprKind::Scoped { .. } => this.named_type(expr, None),
            ExprKind::Generic { base, arguments } => {
                let tree = this.tree;
                this.named_type(base, Some(&tree[arguments]))
            }
            ExprKind::Index { .. } => {
                let (mut base, mut dimensions) = (expr, Vec::new());
                while let ExprKind::Index { base: inner, index } = this.tree[base].kind {
                    dimensions.push(index);
                    base = inner;
                }
                dimensions.reverse();
                let element = this.resolve_type(base);
                this.with_dimensions(element, &dimensions)
            }
            ExprKind::Unsigned(base) => {
                let signed = if matches!(this.tree[base].kind, ExprKind::Omitted) {
                    Scalar::I32.into()
                } else {
                    this.resolve_type(base)
                };
                signed.numeric().map_or(Type::Unknown, |numeric| {
                    let partner = SCALARS[numeric.scalar as usize..]
                        .iter()
                        .find(|row| row.class == Class::Unsigned);
                    partner
                        .map_or(numeric.scalar, |row| row.scalar)
                        .with(numeric.shape)
                        .into()
                })
            }
            ExprKind::Paren(inner) => this.resolve_type(inner),
            ExprKind::Definition(definition) => this.definition(definition),
            _ => Type::Unknown,
        })
    }

    /// Whether an expression in a place that takes either is a type and not a value.
    pub(super) fn names_type(&mut self, mut expr: ExprId) -> bool {
        loop {
            match self.tree[expr].kind {
                ExprKind::Index { base, .. }
                | ExprKind::Paren(base)
                | ExprKind::Generic { base, .. } => expr = base,
                ExprKind::Unsigned(_) | ExprKind::Definition(_) => return true,
                ExprKind::Name(token) | ExprKind::Scoped { name: token, .. } => {
                    return match self.quietly(|this| this.find(expr, Wanted::Type)).0 {
                        Found::Symbol(symbol) => {
                            matches!(symbol, Symbol::Type(..) | Symbol::Template(_))
                        }
                        Found::Numeric(_) | Found::Object(_) => true,
                        _ => self.is_keyword_type(token),
                    };
                }
                _ => return false,
            }
        }
    }

    pub(super) fn is_keyword_type(&self, token: TokenId) -> bool {
        let name = self.name(token);
        name == "void"
            || name == UNTYPED
            || !self.glsl && matches!(name.as_str(), "vector" | "matrix" | "string" | "__decltype")
    }

    fn named_type(&mut self, path: ExprId, arguments: Option<&[ExprId]>) -> Type {
        let Some(token) = self.tree.last_name(path) else {
            return Type::Unknown;
        };
        let found = self.find(path, Wanted::Type);
        self.found_type(found, token, arguments)
    }

    pub(super) fn found_type(
        &mut self,
        found: Found,
        token: TokenId,
        arguments: Option<&[ExprId]>,
    ) -> Type {
        let name = self.name(token);
        let ty = match found {
            Found::Numeric(named) => {
                self.require(token, Subject::Name(name), named.gate);
                self.for_target(named.numeric).into()
            }
            Found::Object(kind) => {
                self.require(token, Subject::Name(kind.name), &kind.gate);
                self.object_type(kind, token, arguments)
            }
            Found::Symbol(symbol @ Symbol::Type(ty, _)) => {
                self.note(token, Referent::Symbol(symbol));
                // Inside a template, its own name may come with other arguments.
                let template = ty
                    .as_struct()
                    .and_then(|id| self.model[id].instance_of.as_ref())
                    .map(|instance| instance.0);
                return match (arguments, template) {
                    (None, _) => ty,
                    (Some(arguments), Some(template)) => {
                        self.instantiate_type(template, token, arguments)
                    }
                    (Some(arguments), None) => drop_arguments(self, arguments),
                };
            }
            Found::Symbol(symbol @ Symbol::Template(template)) => {
                self.note(token, Referent::Symbol(symbol));
                return arguments.map_or(Type::Unknown, |arguments| {
                    self.instantiate_type(template, token, arguments)
                });
            }
            _ if self.is_keyword_type(token) => {
                return self.keyword_type(token, arguments.unwrap_or_default());
            }
            other => {
                match other {
                    Found::Nothing(scope) => self.undeclared(token, Wanted::Type, scope),
                    Found::Unknown => self.note(token, Referent::Unknown),
                    _ => self.wrong_kind(token, Wanted::Type),
                }
                return drop_arguments(self, arguments.unwrap_or_default());
            }
        };
        self.note(token, Referent::BuiltinType(ty));
        ty
    }

    pub(super) fn for_target(&self, numeric: Numeric) -> Numeric {
        if self.dialect.target.stated.sixteen_bit {
            numeric.scalar.native_16_bit().with(numeric.shape)
        } else {
            numeric
        }
    }

    fn keyword_type(&mut self, token: TokenId, arguments: &[ExprId]) -> Type {
        let name = self.name(token);
        if let Some(word) = words::find(self.language(), name, &[WordKind::Keyword]) {
            self.note(token, Referent::Word(word));
        }
        let arguments = self.template_arguments(arguments);
        let size = |position: usize| match arguments.get(position) {
            None => Some(4),
            Some(TemplateArgument::Int(size @ 1..=1024)) => Some(*size as u16),
            Some(_) => None,
        };
        let scalar = match arguments.first() {
            Some(TemplateArgument::Type(ty)) => ty
                .numeric()
                .filter(|numeric| numeric.shape == Shape::Scalar)
                .map(|numeric| numeric.scalar),
            Some(TemplateArgument::Int(_)) => None,
            None => Some(Scalar::F32),
        };
        let shape = match name.as_str() {
            UNTYPED | "__decltype" => return Type::Unknown,
            "void" => return Type::Void,
            "string" => return Type::String,
            "vector" => size(1).map(Shape::Vector),
            _ => size(1)
                .zip(size(2))
                .filter(|&(rows, columns)| rows.max(columns) <= 4)
                .map(|(rows, columns)| Shape::Matrix {
                    rows: rows as u8,
                    columns: columns as u8,
                }),
        };
        scalar
            .zip(shape)
            .map_or(Type::Unknown, |(scalar, shape)| scalar.with(shape).into())
    }

    fn object_type(
        &mut self,
        kind: &'static ObjectKind,
        token: TokenId,
        arguments: Option<&[ExprId]>,
    ) -> Type {
        let given = self.template_arguments(arguments.unwrap_or_default());
        let element = match given.first() {
            Some(&TemplateArgument::Type(ty)) => ty,
            _ => Type::Unknown,
        };
        if self.glsl || kind.is(Traits::Arithmetic) {
            return if given.is_empty() {
                Type::plain_object(kind)
            } else {
                Type::object(kind, element)
            };
        }
        let takes_count = kind.is(Traits::MS | Traits::Patch | Traits::Local);
        let most = usize::from(kind.element != Element::None) + usize::from(takes_count);
        let holds_texels = kind.has_texels() && !kind.is(Traits::Feedback);
        let too_large = element
            .numeric()
            .is_some_and(|numeric| numeric.shape.components() > 4);
        // FXC gives every texture a default element.
        let problem = if given.is_empty()
            && kind.element == Element::Required
            && (!holds_texels || self.dialect.target.is_shader_model_6())
        {
            Some(TemplateProblem::Missing)
        } else if given.len() > most {
            Some(TemplateProblem::Extra { most })
        } else if kind.is(Traits::Constants) && matches!(element, Type::Numeric(_)) {
            Some(TemplateProblem::NotStruct(element))
        } else {
            (holds_texels && (too_large || element.as_object().is_some()))
                .then_some(TemplateProblem::Element(element))
        };
        match problem {
            Some(problem) => self.fault(token, Failure::TextureTemplate { kind, problem }),
            None if given.is_empty() => return Type::plain_object(kind),
            None => return Type::object(kind, element),
        }
        Type::object(kind, Type::Unknown)
    }

    /// `dimensions` are as written, the outermost first.
    pub(super) fn with_dimensions(&mut self, element: Type, dimensions: &[ExprId]) -> Type {
        const MOST_DIMENSIONS: usize = 32;
        if let (Some(&last), true) = (dimensions.last(), self.glsl && dimensions.len() > 1) {
            self.require(
                self.tokens(last),
                Subject::Feature("an array of arrays"),
                gate!("430 es310 GL_ARB_arrays_of_arrays"),
            );
        }
        let lengths: Vec<Length> = dimensions
            .iter()
            .map(|&size| self.array_length(size))
            .collect();
        let depth = std::iter::successors(Some(element), |ty| {
            if let Type::Array(array) = ty {
                Some(array.element)
            } else {
                None
            }
        })
        .count();
        if depth + lengths.len() > MOST_DIMENSIONS {
            return Type::Unknown;
        }
        lengths.into_iter().rev().fold(element, Type::array)
    }

    fn array_length(&mut self, size: ExprId) -> Length {
        if let ExprKind::Omitted = self.tree[size].kind {
            return Length::Unsized;
        }
        let (operand, at) = (self.expression(size), self.tokens(size));
        let is_integer = operand
            .ty
            .numeric()
            .is_some_and(|numeric| numeric.scalar.is_integer() && numeric.shape == Shape::Scalar);
        match operand.value.int() {
            _ if self.glsl && !is_integer && operand.ty != Type::Unknown => self.fault(
                at,
                Failure::Declaration(DeclarationProblem::ArraySizeType(operand.ty)),
            ),
            Some(length @ 1..=0xFFFF_FFFF) => return Length::Known(length as u32),
            Some(length @ ..=0) if self.glsl || length < 0 => self.fault(
                at,
                Failure::Declaration(DeclarationProblem::ArraySize(length)),
            ),
            _ if !operand.value.is_constant() => {
                self.fault(at, Failure::NotConstant(ConstantNeed::ArraySize))
            }
            _ => {}
        }
        Length::Unknown
    }

    pub(super) fn typedef(&mut self, variables: &Variables) {
        let tree = self.tree;
        self.details(&variables.specifiers);
        let base = self.resolve_type(variables.ty);
        for declarator in &variables.declarators {
            let ty = self.with_dimensions(base, &tree[declarator.dimensions]);
            declarator
                .name
                .inspect(|&name| self.declare(name, Symbol::Type(ty, tree.span(name))));
        }
    }
}

/// Checks arguments that no known template takes.
fn drop_arguments(checker: &mut Checker<'_>, arguments: &[ExprId]) -> Type {
    checker.template_arguments(arguments);
    Type::Unknown
}
