//! A compiler's arguments, read one flag at a time.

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

pub struct Arguments<'a> {
    pub current: &'a str,
    rest: std::slice::Iter<'a, String>,
}

impl<'a> Arguments<'a> {
    /// It stands before the first one.
    pub fn new(all: &'a [String]) -> Arguments<'a> {
        Arguments {
            current: "",
            rest: all.iter(),
        }
    }

    /// Returns whether there was another.
    pub fn advance(&mut self) -> bool {
        let Some(next) = self.rest.next() else {
            return false;
        };
        self.current = next;
        true
    }

    pub fn skip_value(&mut self) {
        self.rest.next();
    }

    pub fn next_value(&mut self, flag: &'static str) -> Result<&'a str> {
        match self.rest.next() {
            Some(value) => Ok(value),
            None => Err(FlagError::MissingValue(flag)),
        }
    }

    /// The flag's value, joined to it or in the next argument, if the current argument is that flag.
    pub fn value(&mut self, flag: &'static str) -> Result<Option<&'a str>> {
        match self.current.strip_prefix(flag) {
            None => Ok(None),
            Some("") => self.next_value(flag).map(Some),
            Some(joined) => Ok(Some(joined.strip_prefix('=').unwrap_or(joined))),
        }
    }

    pub fn value_of_any(&mut self, flags: &[&'static str]) -> Result<Option<&'a str>> {
        for flag in flags {
            if let Some(value) = self.value(flag)? {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    /// The example is for the error, should `parse` refuse the value.
    pub fn parsed_value<T>(
        &mut self,
        flag: &'static str,
        example: &'static str,
        parse: fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(value) = self.value(flag)? else {
            return Ok(None);
        };
        match parse(value) {
            Some(parsed) => Ok(Some(parsed)),
            None => Err(FlagError::bad_value(flag, value, example)),
        }
    }
}
