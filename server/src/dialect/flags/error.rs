//! Why flags cannot be read.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FlagError {
    MissingValue(&'static str),
    BadValue {
        flag: &'static str,
        value: String,
        example: &'static str,
    },
}

impl fmt::Display for FlagError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            FlagError::MissingValue(flag) => write!(formatter, "{flag} needs a value"),
            FlagError::BadValue {
                flag,
                value,
                example,
            } => {
                write!(
                    formatter,
                    "{flag} cannot be `{value}`: it takes a value such as {example}"
                )
            }
        }
    }
}

impl FlagError {
    pub fn bad_value(flag: &'static str, value: &str, example: &'static str) -> FlagError {
        let value = value.into();
        FlagError::BadValue {
            flag,
            value,
            example,
        }
    }
}

pub type Result<T> = std::result::Result<T, FlagError>;
