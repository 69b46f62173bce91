//! Constant evaluation: what is known of an expression's value before the shader runs.

use super::types::Type;
use crate::preprocess::Kind;
use crate::tables::numeric::{Class, Scalar, Shape};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Value {
    /// Booleans are 0 and 1.
    Int(i64),
    Float(f64),
    /// An integer vector, padded with zeros.
    Ints([i32; 4]),
    /// A constant whose value we do not compute, or anything of an unknown type.
    #[default]
    Constant,
    /// No constant expression, though an optimizer may still find its value.
    Runtime,
    /// It depends on a parameter, and so varies if the function is an entry point.
    Parameter,
    /// It depends on a uniform, a resource or an input.
    Varying,
}

impl Value {
    pub fn is_constant(self) -> bool {
        !matches!(self, Value::Runtime | Value::Parameter | Value::Varying)
    }

    pub fn int(self) -> Option<i64> {
        if let Value::Int(value) = self {
            Some(value)
        } else {
            None
        }
    }

    fn float(self) -> Option<f64> {
        match self {
            Value::Int(value) => Some(value as f64),
            Value::Float(value) if !value.is_nan() => Some(value),
            _ => None,
        }
    }

    pub fn truth(self) -> Option<bool> {
        self.float().map(|value| value != 0.0)
    }

    /// The integers of a scalar or of a vector of this size.
    pub fn ints(self, size: usize) -> Option<Vec<i64>> {
        match self {
            Value::Int(value) => Some(vec![value]),
            Value::Ints(values) => Some(
                values
                    .iter()
                    .take(size)
                    .map(|&value| value.into())
                    .collect(),
            ),
            _ => None,
        }
    }

    /// Something computed from this.
    pub fn derived(self) -> Value {
        self.with(Value::Constant)
    }

    /// Something computed from both.
    pub fn with(self, other: Value) -> Value {
        let either = |value: Value| self == value || other == value;
        [Value::Varying, Value::Parameter, Value::Runtime]
            .into_iter()
            .find(|&value| either(value))
            .unwrap_or(Value::Constant)
    }

    pub fn converted(self, to: Type) -> Value {
        let Some(numeric) = to.numeric() else {
            return self.derived();
        };
        let scalar = numeric.scalar;
        match (self, numeric.shape) {
            (Value::Ints(_), Shape::Vector(..=4)) if scalar.is_integer() => self,
            (Value::Int(value), Shape::Vector(..=4)) if scalar.is_integer() => {
                Value::Ints([value as i32; 4])
            }
            (Value::Int(_) | Value::Float(_), Shape::Scalar) => match (scalar.class(), self) {
                (Class::Bool, _) => self
                    .truth()
                    .map_or(Value::Constant, |holds| Value::Int(holds.into())),
                (Class::Float, _) => self.float().map_or(Value::Constant, Value::Float),
                (_, Value::Int(value)) => Value::Int(wrap(value, scalar)),
                // The compiler rounds to 32 bits as it goes, so near a whole number our result may differ.
                (_, Value::Float(value))
                    if value == value.round() || (value - value.round()).abs() > 1e-3 =>
                {
                    Value::Int(wrap(value as i64, scalar))
                }
                _ => Value::Constant,
            },
            _ => self.derived(),
        }
    }

    pub fn unary(self, operator: Kind, ty: Type) -> Value {
        match (operator, self) {
            (Kind::Plus, _) => self,
            (Kind::Minus, Value::Float(value)) => Value::Float(-value),
            (Kind::Minus, Value::Int(value)) => Value::Int(value.wrapping_neg()).converted(ty),
            (Kind::Minus, Value::Ints(values)) => Value::Ints(values.map(i32::wrapping_neg)),
            (Kind::Tilde, Value::Int(value)) => Value::Int(!value).converted(ty),
            (Kind::Bang, Value::Int(value)) => Value::Int((value == 0).into()),
            _ => self.derived(),
        }
    }

    /// Both operands already have the type in which the operator works.
    pub fn binary(self, operator: Kind, other: Value, result: Type) -> Value {
        let folded = match (self, other) {
            (Value::Int(left), Value::Int(right)) => operator.fold(left, right).map(Value::Int),
            (Value::Float(left), Value::Float(right)) => match operator {
                Kind::Plus => Some(Value::Float(left + right)),
                Kind::Minus => Some(Value::Float(left - right)),
                Kind::Star => Some(Value::Float(left * right)),
                Kind::Slash => Some(Value::Float(left / right)),
                _ => operator
                    .compare(left, right)
                    .map(|holds| Value::Int(holds.into())),
            },
            // The side that does not vary may decide the result alone.
            _ if matches!(operator, Kind::And | Kind::Or)
                && self != other
                && !(self.is_constant() && other.is_constant()) =>
            {
                Some(Value::Runtime)
            }
            _ => None,
        };
        folded.map_or(self.with(other), |value| value.converted(result))
    }
}

fn wrap(value: i64, scalar: Scalar) -> i64 {
    let unused = if scalar.is_literal() {
        0
    } else {
        64 - u32::from(scalar.bits())
    };
    if scalar.class() == Class::Signed {
        value << unused >> unused
    } else {
        ((value as u64) << unused >> unused) as i64
    }
}
