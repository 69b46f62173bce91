//! Constant evaluation: what is known of an expression's value before the shader runs.

use super::Type;
use crate::preprocess::Kind;
use crate::tables::numeric::{Class, Numeric, Scalar, Shape};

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

    pub fn float(self) -> Option<f64> {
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
    pub fn ints(self, size: usize) -> Option<impl Iterator<Item = i64>> {
        match self {
            Value::Int(value) => Some([value; 4].into_iter().take(1)),
            Value::Ints(values) => Some(values.map(i64::from).into_iter().take(size)),
            _ => None,
        }
    }

    /// Something computed from this.
    pub fn derived(self) -> Value {
        self.with(Value::Constant)
    }

    /// Something computed from both.
    pub fn with(self, other: Value) -> Value {
        match (self, other) {
            (Value::Varying, _) | (_, Value::Varying) => Value::Varying,
            (Value::Parameter, _) | (_, Value::Parameter) => Value::Parameter,
            (Value::Runtime, _) | (_, Value::Runtime) => Value::Runtime,
            _ => Value::Constant,
        }
    }

    pub fn converted(self, to: Type) -> Value {
        let Some(Numeric { scalar, shape }) = to.numeric() else {
            return self.derived();
        };
        match (self, shape) {
            (Value::Ints(_), Shape::Vector(..=4)) if scalar.is_integer() => self,
            (Value::Int(value), Shape::Vector(..=4)) if scalar.is_integer() => {
                Value::Ints([value as i32; 4])
            }
            (Value::Int(_) | Value::Float(_), Shape::Scalar) => {
                self.as_scalar(scalar).unwrap_or(Value::Constant)
            }
            _ => self.derived(),
        }
    }

    fn as_scalar(self, scalar: Scalar) -> Option<Value> {
        match (scalar.class(), self) {
            (Class::Bool, _) => Some(Value::Int(self.truth()?.into())),
            (Class::Float, _) => Some(Value::Float(self.float()?)),
            (_, Value::Int(value)) => Some(Value::Int(wrap(value, scalar))),
            _ => {
                let value = self.float()?;
                // The compiler rounds to 32 bits as it goes, so near a whole number our result may differ.
                let is_clear = value == value.round() || (value - value.round()).abs() > 1e-3;
                is_clear.then(|| Value::Int(wrap(value as i64, scalar)))
            }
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
