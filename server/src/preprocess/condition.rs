//! The arithmetic of `#if`.

use std::borrow::Cow;

use super::{Failure, Kind, Malformed, Number, Token, parse_number};
use crate::source::{Limit, Name};
use crate::tables::directives::DEFINED;

#[derive(Clone, Copy)]
struct Value {
    bits: i64,
    unsigned: bool,
}

impl Value {
    fn signed(bits: impl Into<i64>) -> Value {
        Value {
            bits: bits.into(),
            unsigned: false,
        }
    }

    fn of_number(text: &str) -> Result<Value, Failure> {
        let (number, suffix) = parse_number(text).ok_or(Malformed::BadCondition)?;
        Ok(match number {
            Number::Integer(bits) => Value {
                bits: bits as i64,
                unsigned: suffix.contains(['u', 'U']),
            },
            Number::Float(value) => Value::signed(value as i64),
        })
    }

    fn holds(self) -> bool {
        self.bits != 0
    }

    fn with_bits(self, bits: i64) -> Value {
        Value { bits, ..self }
    }

    fn apply(self, operator: Kind, right: Value, is_needed: bool) -> Result<Value, Failure> {
        let unsigned = self.unsigned || right.unsigned;
        if unsigned && let Some(holds) = operator.compare(self.bits as u64, right.bits as u64) {
            return Ok(Value::signed(holds));
        }
        match operator.fold(self.bits, right.bits) {
            Some(bits) => Ok(Value { bits, unsigned }),
            None if is_needed => Err(Malformed::DivisionByZero.into()),
            None => Ok(Value { bits: 0, unsigned }),
        }
    }
}

/// What the words and literals of a condition stand for.
pub struct Operands<'a> {
    pub text: &'a dyn Fn(&Token) -> Cow<'a, str>,
    pub word: &'a dyn Fn(Name) -> i64,
}

/// Of tokens whose macros are expanded, or are given by `operands`.
pub fn evaluate(tokens: &[Token], operands: Operands<'_>) -> Result<i64, Failure> {
    let mut condition = Condition {
        operands,
        rest: tokens,
        depth: 0,
    };
    let value = condition.ternary(true)?;
    if !condition.rest.is_empty() {
        return Err(Malformed::BadCondition.into());
    }
    Ok(value.bits)
}

struct Condition<'a, 'b> {
    operands: Operands<'a>,
    rest: &'b [Token],
    depth: usize,
}

impl Condition<'_, '_> {
    fn eat(&mut self, kind: Kind) -> bool {
        let found = self.rest.first().is_some_and(|token| token.kind == kind);
        if found {
            self.rest = &self.rest[1..];
        }
        found
    }

    fn expect(&mut self, kind: Kind) -> Result<(), Failure> {
        if !self.eat(kind) {
            return Err(Malformed::BadCondition.into());
        }
        Ok(())
    }

    fn nested(
        &mut self,
        parse: fn(&mut Self, bool) -> Result<Value, Failure>,
        is_needed: bool,
    ) -> Result<Value, Failure> {
        if self.depth >= Limit::Nesting.most() {
            return Err(Failure::Limit(Limit::Nesting));
        }
        self.depth += 1;
        let value = parse(self, is_needed);
        self.depth -= 1;
        value
    }

    /// Where the value is not needed, a division by zero is no error.
    fn ternary(&mut self, is_needed: bool) -> Result<Value, Failure> {
        let test = self.binary(0, is_needed)?;
        if !self.eat(Kind::Question) {
            return Ok(test);
        }
        let then = self.nested(Self::ternary, is_needed && test.holds())?;
        self.expect(Kind::Colon)?;
        let otherwise = self.nested(Self::ternary, is_needed && !test.holds())?;
        Ok(if test.holds() { then } else { otherwise })
    }

    fn binary(&mut self, above: u8, is_needed: bool) -> Result<Value, Failure> {
        let mut left = self.nested(Self::unary, is_needed)?;
        while let Some((operator, rest)) = self.rest.split_first()
            && let Some(precedence) = operator.kind.precedence()
            && precedence > above
        {
            self.rest = rest;
            let is_decided = match operator.kind {
                Kind::And => !left.holds(),
                Kind::Or => left.holds(),
                _ => false,
            };
            let right = self.binary(precedence, is_needed && !is_decided)?;
            left = left.apply(operator.kind, right, is_needed)?;
        }
        Ok(left)
    }

    fn unary(&mut self, is_needed: bool) -> Result<Value, Failure> {
        let (token, rest) = self.rest.split_first().ok_or(Malformed::BadCondition)?;
        self.rest = rest;
        let mut operand = || self.nested(Self::unary, is_needed);
        match token.kind {
            Kind::Plus => operand(),
            Kind::Minus => operand().map(|value| value.with_bits(value.bits.wrapping_neg())),
            Kind::Tilde => operand().map(|value| value.with_bits(!value.bits)),
            Kind::Bang => operand().map(|value| Value::signed(!value.holds())),
            Kind::OpenParen => {
                let value = self.ternary(is_needed)?;
                self.expect(Kind::CloseParen)?;
                Ok(value)
            }
            Kind::Word if token.name == "true" => Ok(Value::signed(true)),
            Kind::Word if token.name != DEFINED => {
                Ok(Value::signed((self.operands.word)(token.name)))
            }
            Kind::Character => Ok(Value::signed((self.operands.text)(token).as_bytes()[1])),
            Kind::Number => Value::of_number(&(self.operands.text)(token)),
            _ => Err(Malformed::BadCondition.into()),
        }
    }
}
