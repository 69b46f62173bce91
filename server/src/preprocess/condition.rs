//! The arithmetic of `#if`.

use super::number::{Number, parse_number};
use super::token::{Kind, Token};
use super::{Failure, Malformed, Run};
use crate::source::Limit;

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
}

/// Evaluates tokens whose macros are expanded. A name that remains counts as 0.
pub(super) fn evaluate(tokens: &[Token], run: &Run<'_>) -> Result<bool, Failure> {
    let mut condition = Condition {
        run,
        rest: tokens,
        depth: 0,
    };
    let value = condition.ternary(true)?;
    if condition.rest.is_empty() {
        Ok(value.bits != 0)
    } else {
        Err(Malformed::BadCondition.into())
    }
}

struct Condition<'a> {
    run: &'a Run<'a>,
    rest: &'a [Token],
    depth: usize,
}

impl Condition<'_> {
    fn eat(&mut self, kind: Kind) -> bool {
        let found = self.rest.first().is_some_and(|token| token.kind == kind);
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn expect(&mut self, kind: Kind) -> Result<(), Failure> {
        if self.eat(kind) {
            Ok(())
        } else {
            Err(Malformed::BadCondition.into())
        }
    }

    fn nested(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<Value, Failure>,
    ) -> Result<Value, Failure> {
        self.depth += 1;
        let value = if self.depth > Limit::Nesting.most() {
            Err(Failure::Limit(Limit::Nesting))
        } else {
            parse(self)
        };
        self.depth -= 1;
        value
    }

    /// `live` is false where the value is not needed, and a division by zero is then no error.
    fn ternary(&mut self, live: bool) -> Result<Value, Failure> {
        let test = self.binary(0, live)?;
        if !self.eat(Kind::Question) {
            return Ok(test);
        }
        let then = self.nested(|this| this.ternary(live && test.bits != 0))?;
        self.expect(Kind::Colon)?;
        let otherwise = self.nested(|this| this.ternary(live && test.bits == 0))?;
        Ok(if test.bits != 0 { then } else { otherwise })
    }

    fn binary(&mut self, above: u8, live: bool) -> Result<Value, Failure> {
        let mut left = self.nested(|this| this.unary(live))?;
        while let Some((operator, precedence)) = self
            .rest
            .first()
            .and_then(|token| Some((token.kind, token.kind.precedence()?)))
        {
            if precedence <= above {
                break;
            }
            self.eat(operator);
            let decided =
                operator == Kind::And && left.bits == 0 || operator == Kind::Or && left.bits != 0;
            let right = self.binary(precedence, live && !decided)?;
            let unsigned = left.unsigned || right.unsigned;
            left = match operator
                .compare(left.bits as u64, right.bits as u64)
                .filter(|_| unsigned)
            {
                Some(holds) => Value::signed(holds),
                None => {
                    let bits = operator
                        .fold(left.bits, right.bits)
                        .or((!live).then_some(0))
                        .ok_or(Malformed::DivisionByZero)?;
                    Value { bits, unsigned }
                }
            };
        }
        Ok(left)
    }

    fn unary(&mut self, live: bool) -> Result<Value, Failure> {
        let (token, rest) = self.rest.split_first().ok_or(Malformed::BadCondition)?;
        self.rest = rest;
        let mut operand = || self.nested(|this| this.unary(live));
        Ok(match token.kind {
            Kind::Plus => operand()?,
            Kind::Minus => operand().map(|value| Value {
                bits: value.bits.wrapping_neg(),
                ..value
            })?,
            Kind::Tilde => operand().map(|value| Value {
                bits: !value.bits,
                ..value
            })?,
            Kind::Bang => Value::signed(operand()?.bits == 0),
            Kind::OpenParen => {
                let value = self.ternary(live)?;
                self.expect(Kind::CloseParen)?;
                value
            }
            Kind::Word if token.name != "defined" => Value::signed(token.name == "true"),
            Kind::Character => Value::signed(self.run.text(token).as_bytes()[1]),
            Kind::Number => {
                match parse_number(&self.run.text(token)).ok_or(Malformed::BadCondition)? {
                    (Number::Integer(bits), suffix) => Value {
                        bits: bits as i64,
                        unsigned: suffix.contains(['u', 'U']),
                    },
                    (Number::Float(value), _) => Value::signed(value as i64),
                }
            }
            _ => return Err(Malformed::BadCondition.into()),
        })
    }
}
