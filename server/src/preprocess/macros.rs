//! A macro's definition, one call of it, and the macros in force.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::{Kind, Token};
use crate::source::{Name, SharedMap, Span};

const SIEVE_WORDS: usize = 128;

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

/// Those in force. A clone shares them.
#[derive(Clone, Debug)]
pub struct Macros {
    by_name: SharedMap<Name, Arc<Macro>>,
    /// Two bits for each name that was ever defined, by its hash. Every word is looked up, and few are macros.
    sieve: [u64; SIEVE_WORDS],
}

impl Default for Macros {
    fn default() -> Macros {
        Macros {
            by_name: SharedMap::default(),
            sieve: [0; SIEVE_WORDS],
        }
    }
}

impl Macros {
    #[inline]
    pub fn get(&self, name: &Name) -> Option<&Arc<Macro>> {
        let (word, bits) = place_in_sieve(*name);
        if self.sieve[word] & bits != bits {
            return None;
        }
        self.by_name.get(name)
    }

    /// In no stable order.
    pub fn iter(&self) -> impl Iterator<Item = (&Name, &Arc<Macro>)> {
        self.by_name.iter()
    }

    /// Defines or undefines it. Returns what it was.
    pub(super) fn set(&mut self, name: Name, definition: Option<Arc<Macro>>) -> Option<Arc<Macro>> {
        let Some(definition) = definition else {
            return self.by_name.remove(&name);
        };
        let (word, bits) = place_in_sieve(name);
        self.sieve[word] |= bits;
        self.by_name.insert(name, definition)
    }
}

#[inline]
fn place_in_sieve(name: Name) -> (usize, u64) {
    let hash = FxBuildHasher.hash_one(name);
    let bits = 1 << (hash % 64) | 1 << (hash / 64 % 64);
    ((hash / (64 * 64)) as usize % SIEVE_WORDS, bits)
}
