//! A macro's definition, and one call of it.

use super::{Kind, Token};
use crate::source::{Name, Span};

/// What the body calls a parameter that is written `...`.
pub(super) const UNNAMED_REST: &str = "__VA_ARGS__";

#[derive(Debug)]
pub struct Macro {
    pub name: Name,
    /// Of its name in the definition.
    pub span: Span,
    /// `None` for an object-like macro. The last of a variadic macro takes the remaining arguments.
    pub parameters: Option<Vec<Name>>,
    pub variadic: bool,
    pub body: Vec<Token>,
}

impl Macro {
    /// The position of the parameter that a token of the body names.
    pub(super) fn parameter(&self, token: &Token) -> Option<usize> {
        if token.kind != Kind::Word {
            return None;
        }
        let parameters = self.parameters.as_ref()?;
        parameters.iter().position(|&name| name == token.name)
    }

    /// `NAME(a, b)`
    pub fn heading(&self) -> String {
        let Some(parameters) = &self.parameters else {
            return self.name.to_string();
        };
        let as_written = |name: &Name| match name.as_str() {
            UNNAMED_REST => "...",
            other => other,
        };
        let names: Vec<&str> = parameters.iter().map(as_written).collect();
        format!("{}({})", self.name, names.join(", "))
    }
}

pub(super) struct Call {
    /// The name, with the arguments if there are any.
    pub site: Span,
    pub arguments: Vec<Vec<Token>>,
}

impl Call {
    /// Makes it one argument for each parameter. Returns false if they are too many or too few.
    pub fn fit(&mut self, parameters: usize, variadic: bool) -> bool {
        if parameters == 0 && matches!(&self.arguments[..], [only] if only.is_empty()) {
            self.arguments.clear();
        }
        if variadic && self.arguments.len() + 1 == parameters {
            self.arguments.push(Vec::new());
        }
        self.arguments.len() == parameters
    }
}
