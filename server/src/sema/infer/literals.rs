//! Literals.

use crate::dialect::Feature;
use crate::preprocess::{Kind, Number, parse_number};
use crate::sema::{Checker, ExprId, ExprKind, Failure, Subject, Type, Value};
use crate::source::Name;
use crate::syntax::TokenId;
use crate::tables::literals;
use crate::tables::numeric::{self, Scalar, Shape};

impl Checker<'_> {
    pub(super) fn literal(&mut self, token: TokenId) -> ExprId {
        let (ty, value) = match self.tree[token].kind {
            Kind::String => (Type::String, Value::Constant),
            Kind::Character => (Scalar::LiteralInt.into(), Value::Constant),
            Kind::Word => (
                Scalar::Bool.into(),
                Value::Int((self.name(token) == "true").into()),
            ),
            _ => self.number(token).unwrap_or_else(|| {
                self.fail(token, Failure::BadLiteral);
                (Type::Unknown, Value::Constant)
            }),
        };
        self.add(ExprKind::Literal, ty, value, token.into())
    }

    fn number(&mut self, token: TokenId) -> Option<(Type, Value)> {
        let tree = self.tree;
        let text = tree.text(token);
        let (number, suffix) = parse_number(text)?;
        let is_suffixed_integer =
            suffix.eq_ignore_ascii_case("f") && !text.contains(['.', 'e', 'E', 'p', 'P']);
        if is_suffixed_integer && !self.allows(Feature::FloatSuffixOnInteger) {
            return None;
        }
        let (scalar, value) = match number {
            Number::Integer(bits) => (
                literals::integer_type(self.language(), suffix)?,
                Value::Int(bits as i64),
            ),
            Number::Float(value) => (
                literals::float_type(self.language(), suffix)?,
                Value::Float(value),
            ),
        };
        let is_oversized = matches!(number, Number::Integer(bits) if scalar.bits() == 32 && bits > u32::MAX.into());
        if is_oversized && !self.allows(Feature::OversizedLiterals) {
            self.fail(token, Failure::OversizedLiteral);
        }
        if !suffix.is_empty() {
            self.require_suffix(token, scalar);
        }
        let ty = self.for_target(scalar.with(Shape::Scalar)).into();
        Some((ty, value.converted(ty)))
    }

    /// Where suffixes came with a version, each needs what the name of its type needs.
    fn require_suffix(&mut self, token: TokenId, scalar: Scalar) {
        let Some(of_floats) = self.dialect.description().gated(Feature::FloatSuffix) else {
            return;
        };
        let gate = match numeric::named(self.language(), Name::new(scalar.name(self.language()))) {
            Some(named) if scalar != Scalar::F32 => named.gate,
            _ => &of_floats.gate,
        };
        let tree = self.tree;
        if self.require(token, gate, || Subject::Literal(tree.text(token).into())) {
            self.require_arithmetic(token.into(), scalar.into());
        }
    }
}
