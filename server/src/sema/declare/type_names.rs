//! From the expression that names a type to the type.

use crate::dialect::Feature;
use crate::sema::names::Found;
use crate::sema::symbols::TemplateArgument;
use crate::sema::{
    Checker, Failure, Item, Length, Referent, Subject, Symbol, Type, TypeProblem, Variable,
    VariableKind, Wanted,
};
use crate::syntax::{ExprId, ExprKind, TokenId, Variables};
use crate::tables::numeric::{Class, Numeric, NumericName, SCALARS, Scalar, Shape};
use crate::tables::words::{self, WordKind};

const MOST_DIMENSIONS: usize = 32;
const USUAL_SIZE: i64 = 4;
const LONGEST_VECTOR: i64 = 1024;

/// A type that is named by a word of the grammar, which no table holds.
#[derive(Clone, Copy)]
enum KeywordType {
    Void,
    String,
    Vector,
    Matrix,
    Unknown,
}

impl Checker<'_> {
    pub fn resolve_type(&mut self, expr: ExprId) -> Type {
        let resolved = self.nested(self.tokens(expr), |this| this.type_named_by(expr));
        resolved.unwrap_or_default()
    }

    fn type_named_by(&mut self, expr: ExprId) -> Type {
        let tree = self.tree;
        match tree[expr].kind {
            ExprKind::Name(_) | ExprKind::Scoped { .. } => self.named_type(expr, None),
            ExprKind::Generic { base, arguments } => self.named_type(base, Some(&tree[arguments])),
            ExprKind::Index { .. } => self.array_type(expr),
            ExprKind::Unsigned(base) => self.unsigned_type(base),
            ExprKind::Paren(inner) => self.resolve_type(inner),
            ExprKind::Definition(definition) => self.definition(definition),
            _ => Type::Unknown,
        }
    }

    fn array_type(&mut self, mut expr: ExprId) -> Type {
        let mut dimensions = Vec::new();
        while let ExprKind::Index { base, index } = self.tree[expr].kind {
            dimensions.push(index);
            expr = base;
        }
        dimensions.reverse();
        let element = self.resolve_type(expr);
        self.with_dimensions(element, &dimensions)
    }

    fn unsigned_type(&mut self, base: ExprId) -> Type {
        if let ExprKind::Omitted = self.tree[base].kind {
            return Scalar::U32.into();
        }
        let Some(Numeric { scalar, shape }) = self.resolve_type(base).numeric() else {
            return Type::Unknown;
        };
        if !scalar.is_integer() {
            let problem = TypeProblem::Unsigned(scalar.with(shape).into());
            self.fail(self.tokens(base), Failure::BadType(problem));
            return Type::Unknown;
        }
        let partner = SCALARS[scalar as usize..]
            .iter()
            .find(|row| row.class == Class::Unsigned);
        partner.map_or(scalar, |row| row.scalar).with(shape).into()
    }

    /// Whether an expression in a place that takes either is a type and not a value.
    pub fn names_type(&mut self, mut expr: ExprId) -> bool {
        loop {
            match self.tree[expr].kind {
                ExprKind::Index { base, .. }
                | ExprKind::Paren(base)
                | ExprKind::Generic { base, .. } => expr = base,
                ExprKind::Unsigned(_) | ExprKind::Definition(_) => return true,
                ExprKind::Name(token) | ExprKind::Scoped { name: token, .. } => {
                    let found = self.quietly(|this| this.find(expr, Wanted::Type));
                    return self.is_type(found, token);
                }
                _ => return false,
            }
        }
    }

    pub fn is_type(&self, found: Found, token: TokenId) -> bool {
        match found {
            Found::Nothing(_) | Found::Unknown => self.keyword_type(token).is_some(),
            _ => found.is_type(),
        }
    }

    fn keyword_type(&self, token: TokenId) -> Option<KeywordType> {
        match self.name(token).as_str() {
            "void" => Some(KeywordType::Void),
            // In the preludes that we supply, it declares something whose type only the host knows.
            "__any" => Some(KeywordType::Unknown),
            _ if !self.allows(Feature::TypeKeywords) => None,
            "string" => Some(KeywordType::String),
            "vector" => Some(KeywordType::Vector),
            "matrix" => Some(KeywordType::Matrix),
            "__decltype" => Some(KeywordType::Unknown),
            _ => None,
        }
    }

    fn named_type(&mut self, path: ExprId, arguments: Option<&[ExprId]>) -> Type {
        let Some(token) = self.tree.last_name(path) else {
            return Type::Unknown;
        };
        let found = self.find(path, Wanted::Type);
        self.found_type(found, token, arguments)
    }

    pub fn found_type(
        &mut self,
        found: Found,
        token: TokenId,
        arguments: Option<&[ExprId]>,
    ) -> Type {
        let ty = match found {
            Found::Numeric(named) => self.numeric_type(named, token),
            Found::Object(kind) => self.object_type(kind, token, arguments.unwrap_or_default()),
            Found::Symbol(symbol) if found.is_type() => {
                return self.declared_type(symbol, token, arguments);
            }
            _ => {
                let arguments = self.template_arguments(arguments.unwrap_or_default());
                return self.type_of_keyword(found, token, &arguments);
            }
        };
        self.note(token, Referent::BuiltinType(ty));
        ty
    }

    fn numeric_type(&mut self, named: NumericName, token: TokenId) -> Type {
        let name = self.name(token);
        let successor = named.successor;
        self.require(token, named.gate, || Subject::Name { name, successor });
        if let Some(wider) = named.numeric.scalar.widened() {
            self.item(
                token,
                Item::Widened(self.for_target(wider.with(Shape::Scalar)).scalar),
            );
        }
        self.for_target(named.numeric).into()
    }

    pub fn for_target(&self, numeric: Numeric) -> Numeric {
        if !self.dialect.stated().sixteen_bit {
            return numeric;
        }
        numeric.scalar.native_16_bit().with(numeric.shape)
    }

    fn declared_type(
        &mut self,
        symbol: Symbol,
        token: TokenId,
        arguments: Option<&[ExprId]>,
    ) -> Type {
        self.note(token, Referent::Symbol(symbol));
        let template = match symbol {
            Symbol::Type(ty, _) if arguments.is_none() => return ty,
            // Inside a template, its own name may come with other arguments.
            Symbol::Type(Type::Struct(id, _), _) => self.model[id]
                .instance_of
                .as_ref()
                .map(|instance| instance.template),
            Symbol::Template(template) => Some(template),
            _ => None,
        };
        let Some(arguments) = arguments else {
            return Type::Unknown;
        };
        let given = self.template_arguments(arguments);
        template.map_or(Type::Unknown, |template| {
            self.instantiate_type(template, token, given)
        })
    }

    fn type_of_keyword(
        &mut self,
        found: Found,
        token: TokenId,
        arguments: &[TemplateArgument],
    ) -> Type {
        let Some(keyword) = self.keyword_type(token) else {
            self.not_found(found, token, Wanted::Type);
            return Type::Unknown;
        };
        if let Some(word) = words::find(self.language(), self.name(token), &[WordKind::Keyword]) {
            self.note(token, Referent::Word(word));
        }
        let numeric = match keyword {
            KeywordType::Void => return Type::Void,
            KeywordType::String => return Type::String,
            KeywordType::Vector if self.allows(Feature::LongVectors) => {
                self.shaped(token, arguments, LONGEST_VECTOR, vector_type)
            }
            KeywordType::Vector => self.shaped(token, arguments, USUAL_SIZE, vector_type),
            KeywordType::Matrix => self.shaped(token, arguments, USUAL_SIZE, matrix_type),
            KeywordType::Unknown => None,
        };
        numeric.map_or(Type::Unknown, Type::Numeric)
    }

    /// A vector or a matrix, if none of its sizes is more than `most`.
    fn shaped(
        &mut self,
        token: TokenId,
        arguments: &[TemplateArgument],
        most: i64,
        make: fn(&[TemplateArgument]) -> Option<Numeric>,
    ) -> Option<Numeric> {
        let component = arguments.first().map_or(Type::Unknown, |first| first.ty());
        if component.shape() != Some(Shape::Scalar) && !component.is_opaque_to_us() {
            self.fail(token, Failure::BadType(TypeProblem::Component(component)));
        }
        for &argument in arguments.iter().skip(1) {
            if let TemplateArgument::Int(given) = argument
                && !(1..=most).contains(&given)
            {
                self.fail(token, Failure::BadType(TypeProblem::Size { given, most }));
                return None;
            }
        }
        make(arguments)
    }

    /// `dimensions` are as written, the outermost first.
    pub fn with_dimensions(&mut self, element: Type, dimensions: &[ExprId]) -> Type {
        if dimensions.is_empty() {
            return element;
        }
        if let [_, .., last] = *dimensions {
            self.require_feature(self.tokens(last), Feature::ArraysOfArrays);
        }
        let lengths: Vec<Length> = dimensions
            .iter()
            .map(|&size| self.array_length(size))
            .collect();
        if element.dimensions() + lengths.len() >= MOST_DIMENSIONS {
            return Type::Unknown;
        }
        lengths.into_iter().rev().fold(element, Type::array)
    }

    fn array_length(&mut self, size: ExprId) -> Length {
        if let ExprKind::Omitted = self.tree[size].kind {
            return Length::Unsized;
        }
        let expr = self.expression(size);
        let ty = self.ty(expr);
        let value = self.value(expr);
        let is_refused_float =
            self.dialect.target.is_shader_model_6() && ty.scalar().is_some_and(Scalar::is_float);
        let may_be_size = ty.is_integer_scalar()
            || ty == Type::Unknown
            || self.allows(Feature::NumbersAsAnyScalar) && !is_refused_float;
        let failure = match value.int() {
            _ if !may_be_size => Failure::ArraySizeType(ty),
            Some(length @ 1..=0xFFFF_FFFF) => return Length::Known(length as u32),
            Some(0) if self.allows(Feature::EmptyArrays) => return Length::Unknown,
            Some(length @ ..=0) => Failure::ArraySize(length),
            _ if value.is_constant() => return Length::Unknown,
            _ => Failure::VaryingArraySize,
        };
        self.fail(self.tokens(size), failure);
        Length::Unknown
    }

    pub fn typedef(&mut self, written: &Variables) {
        let tree = self.tree;
        let details = self.details(&written.specifiers);
        let base = self.resolve_type(written.ty);
        for declarator in &written.declarators {
            let ty = self.with_dimensions(base, &tree[declarator.dimensions]);
            if let Some(name) = declarator.name {
                self.declare(name, Symbol::Type(ty, tree.span(name)));
                let mut details = details.clone();
                self.annotate(&declarator.annotations, &mut details);
                let written_as = Variable {
                    qualifiers: written.specifiers.qualifiers,
                    has_initializer: declarator.initializer.is_some(),
                    details: details.shared(),
                    ..Variable::new(self.name(name), tree.span(name), ty, VariableKind::Constant)
                };
                let is_nested =
                    self.record.is_some() && !tree[written.tokens.first].is_word("using");
                self.item(
                    name,
                    Item::Typedef {
                        written_as: Box::new(written_as),
                        is_nested,
                    },
                );
            }
        }
    }
}

/// `vector<float, 4>`, whose arguments are those by default.
fn vector_type(arguments: &[TemplateArgument]) -> Option<Numeric> {
    let size = size_argument(arguments.get(1))?;
    Some(scalar_argument(arguments.first())?.with(Shape::Vector(size)))
}

fn matrix_type(arguments: &[TemplateArgument]) -> Option<Numeric> {
    let rows = size_argument(arguments.get(1))? as u8;
    let columns = size_argument(arguments.get(2))? as u8;
    Some(scalar_argument(arguments.first())?.with(Shape::Matrix { rows, columns }))
}

fn scalar_argument(argument: Option<&TemplateArgument>) -> Option<Scalar> {
    let Some(argument) = argument else {
        return Some(Scalar::F32);
    };
    let numeric = argument.ty().numeric()?;
    (numeric.shape == Shape::Scalar).then_some(numeric.scalar)
}

fn size_argument(argument: Option<&TemplateArgument>) -> Option<u16> {
    match argument {
        None => Some(USUAL_SIZE as u16),
        Some(&TemplateArgument::Int(size)) => Some(size as u16),
        Some(TemplateArgument::Type(_)) => None,
    }
}
