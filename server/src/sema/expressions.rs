//! Expressions: the dispatch, names and literals.

use super::names::Found;
use super::places::Place;
use super::{
    Checker, ConversionPlace, Failure, Referent, Subject, Symbol, Type, UseKind, Value, VariableId,
    Wanted,
};
use crate::dialect::gate::gate;
use crate::preprocess::{Kind, Number, parse_number};
use crate::source::Name;
use crate::syntax::{ExprId, ExprKind, TokenId, Tokens};
use crate::tables::numeric::{self, Scalar, Shape};
use crate::tables::words::{self, Qualifiers, WordKind};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Operand {
    pub ty: Type,
    pub value: Value,
    pub place: Place,
    pub non_uniform: bool,
}

impl Operand {
    /// A value that cannot be written.
    pub fn new(ty: Type, value: Value) -> Operand {
        Operand {
            ty,
            value,
            place: Place::TEMPORARY,
            non_uniform: false,
        }
    }
}

/// Each suffix, in lower case, with its type in HLSL and in GLSL.
type Suffixes = &'static [(&'static str, Option<Scalar>, Option<Scalar>)];

const INTEGER_SUFFIXES: Suffixes = &[
    ("", Some(Scalar::LiteralInt), Some(Scalar::I32)),
    ("u", Some(Scalar::U32), Some(Scalar::U32)),
    ("l", Some(Scalar::I32), Some(Scalar::I64)),
    ("ul", Some(Scalar::U32), Some(Scalar::U64)),
    ("lu", Some(Scalar::U32), None),
    ("ll", Some(Scalar::I64), None),
    ("ull", Some(Scalar::U64), None),
    ("llu", Some(Scalar::U64), None),
    ("s", None, Some(Scalar::I16)),
    ("us", None, Some(Scalar::U16)),
];

const FLOAT_SUFFIXES: Suffixes = &[
    ("", Some(Scalar::LiteralFloat), Some(Scalar::F32)),
    ("f", Some(Scalar::F32), Some(Scalar::F32)),
    ("h", Some(Scalar::Half), None),
    ("l", Some(Scalar::F64), None),
    ("lf", None, Some(Scalar::F64)),
    ("hf", None, Some(Scalar::F16)),
];

impl Checker<'_> {
    pub(super) fn expression(&mut self, id: ExprId) -> Operand {
        let tree = self.tree;
        let at = tree[id].tokens;
        self.nested(at, |this| match tree[id].kind {
            ExprKind::Literal(token) => this.literal(token),
            ExprKind::Name(token) | ExprKind::Scoped { name: token, .. } => {
                this.named_value(id, token)
            }
            ExprKind::Paren(inner) => this.expression(inner),
            ExprKind::Prefix(operator, operand) | ExprKind::Postfix(operator, operand) => {
                this.unary(operator, operand, at)
            }
            ExprKind::Binary(operator, left, right) => this.binary(operator, left, right, at),
            ExprKind::Assign(operator, target, value) => {
                this.assignment(operator, target, value, at)
            }
            ExprKind::Ternary(condition, then, otherwise) => {
                this.ternary(condition, then, otherwise, at)
            }
            ExprKind::Call { callee, arguments } => this.call(callee, &tree[arguments], at),
            ExprKind::Index { base, index } => this.index(base, index, at),
            ExprKind::Member { base, dot, name } => this.member(base, dot, name),
            ExprKind::Cast { ty, value } => {
                let ty = this.resolve_type(ty);
                this.cast(ty, value, at)
            }
            ExprKind::List(items) => {
                this.operands(&tree[items]);
                Operand::default()
            }
            ExprKind::Generic { base, arguments } => {
                this.quietly(|this| this.expression(base));
                this.template_arguments(&tree[arguments]);
                Operand::default()
            }
            ExprKind::Hole
            | ExprKind::Omitted
            | ExprKind::Unsigned(_)
            | ExprKind::Definition(_)
            | ExprKind::OpaqueType => Operand::default(),
        })
    }

    pub(super) fn operands(&mut self, exprs: &[ExprId]) -> Vec<Operand> {
        exprs.iter().map(|&expr| self.expression(expr)).collect()
    }

    fn literal(&mut self, token: TokenId) -> Operand {
        let text = self.tree.text(token);
        match self.tree[token].kind {
            Kind::String => return Operand::new(Type::String, Value::Constant),
            Kind::Character => return Operand::new(Scalar::LiteralInt.into(), Value::Constant),
            Kind::Word => {
                return Operand::new(Scalar::Bool.into(), Value::Int((text == "true").into()));
            }
            _ => {}
        }
        let parsed = parse_number(text).and_then(|(number, suffix)| {
            let (suffixes, value) = match number {
                Number::Integer(bits) => (INTEGER_SUFFIXES, Value::Int(bits as i64)),
                Number::Float(value) => (FLOAT_SUFFIXES, Value::Float(value)),
            };
            // FXC and most drivers take `1f`.
            let is_strict = self.dialect.is_es()
                || self.dialect.target.is_shader_model_6()
                || self.glsl && self.dialect.target.stated.compiler.is_some();
            if is_strict
                && suffix.eq_ignore_ascii_case("f")
                && !text.contains(['.', 'e', 'E', 'p', 'P'])
            {
                return None;
            }
            if self.glsl && suffix.starts_with("fe") {
                let row = numeric::SCALARS
                    .iter()
                    .find(|row| row.glsl_prefix == suffix)?;
                return Some((row.scalar, value, true));
            }
            let row = suffixes
                .iter()
                .find(|row| row.0.eq_ignore_ascii_case(suffix))?;
            Some((
                if self.glsl { row.2? } else { row.1? },
                value,
                !suffix.is_empty(),
            ))
        });
        let Some((scalar, value, has_suffix)) = parsed else {
            self.fault(token, Failure::BadLiteral(Name::new(text)));
            return Operand::default();
        };
        if self.glsl && has_suffix {
            let name = Name::new(scalar.name(self.language()));
            let gate = numeric::named(self.language(), name)
                .filter(|_| scalar != Scalar::F32)
                .map_or(gate!("120 es300"), |named| named.gate);
            // Only a message needs the text, and a name is never freed.
            let is_noted = self
                .out
                .gates
                .iter()
                .any(|passed| std::ptr::eq(passed.gate, gate));
            let shown = if is_noted && gate.is_open(self.dialect) {
                name
            } else {
                Name::new(text)
            };
            if self.require(token, Subject::Name(shown), gate) {
                self.require_arithmetic(token.into(), scalar.into());
            }
        }
        let ty = self.for_target(scalar.with(Shape::Scalar)).into();
        self.note_computed(token.into(), ty);
        Operand::new(ty, value.converted(ty))
    }

    fn named_value(&mut self, path: ExprId, token: TokenId) -> Operand {
        match self.find(path, Wanted::Value) {
            Found::Symbol(Symbol::Variable(id)) => return self.variable_operand(id, token),
            // Cooperative matrices take functions as arguments.
            Found::Symbol(symbol @ Symbol::Function(_))
                if self.glsl && !self.dialect.extensions().is_empty() =>
            {
                self.note(token, Referent::Symbol(symbol))
            }
            Found::Symbol(symbol @ Symbol::Type(Type::Unknown, _)) => {
                self.note(token, Referent::Symbol(symbol))
            }
            Found::Nothing(_) if self.name(token) == "this" && !self.glsl => {
                words::find(self.language(), self.name(token), &[WordKind::Keyword])
                    .inspect(|word| self.note(token, Referent::Word(word)));
                let ty = self
                    .body
                    .owner
                    .map_or(Type::Unknown, |id| Type::Struct(id, self.model[id].name));
                return Operand {
                    ty,
                    value: Value::Runtime,
                    ..Operand::default()
                };
            }
            Found::Nothing(scope) => self.undeclared(token, Wanted::Value, scope),
            Found::Unknown => self.note(token, Referent::Unknown),
            _ => self.wrong_kind(token, Wanted::Value),
        }
        Operand::default()
    }

    fn variable_operand(&mut self, id: VariableId, token: TokenId) -> Operand {
        self.note(token, Referent::Symbol(Symbol::Variable(id)));
        let read = self.add_use(token.into(), UseKind::Read(id));
        let variable = &self.model[id];
        let value = if matches!(variable.ty, Type::Unknown) {
            Value::Constant
        } else {
            variable.value
        };
        Operand {
            ty: variable.ty,
            value,
            place: self.place_of(id, read, token),
            non_uniform: variable.is(Qualifiers::NON_UNIFORM),
        }
    }

    /// Reports an implicit conversion that is impossible or that drops components.
    pub(super) fn convert(&mut self, from: Type, to: Type, at: Tokens, place: ConversionPlace) {
        match self.conversions().implicit(from, to) {
            None if self.converts_itself(from) => {}
            None => self.fault(at, Failure::Conversion { from, to, place }),
            Some(cost) if cost.truncates() => self.truncation(from, to, at),
            Some(_) => {}
        }
        if from.scalar() != to.scalar()
            && super::variables::needs_noting(to)
            && to.numeric().is_some()
        {
            self.add_use(at, UseKind::Convert(to));
        }
    }

    pub(super) fn truncation(&mut self, from: Type, to: Type, at: Tokens) {
        if let (Some(from), Some(to)) = (from.numeric(), to.numeric())
            && from.shape.components() > to.shape.components()
        {
            self.fault(at, Failure::Truncation { from, to });
        }
    }

    /// Whether it is a struct with a conversion operator.
    pub(super) fn converts_itself(&self, ty: Type) -> bool {
        ty.as_struct().is_some_and(|id| {
            self.model
                .member(self.model[id].scope, Name::new("operator conversion"))
                .is_some()
        })
    }
}
