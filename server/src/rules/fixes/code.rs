//! The text of an expression, which gets parentheses only where its new place needs them.

use crate::preprocess::Kind;
use crate::sema::{Body, ExprId};

/// From the loosest to the tightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    /// It can only be a whole argument or value: `a + b`.
    Whole,
    /// It can be an operand: `-a`, `(float3)a`.
    Operand,
    /// A `.` or a `[` can follow: `a`, `f(a)`.
    Primary,
}

#[derive(Clone, Debug)]
pub struct Code {
    pub text: String,
    pub binding: Binding,
}

impl Code {
    /// `text` is how the expression is written. It binds as it does once its macros are expanded.
    pub fn of(body: &Body, expr: ExprId, text: &str) -> Code {
        let written = body[expr].written();
        let tokens = &body.origin.tree.tokens[written.first.0 as usize..=written.last.0 as usize];
        Code {
            text: text.into(),
            binding: binding_of(tokens.iter().map(|token| token.kind)),
        }
    }

    pub fn call(name: &str, arguments: &[&str]) -> Code {
        Code {
            text: format!("{name}({})", arguments.join(", ")),
            binding: Binding::Primary,
        }
    }

    /// For a place that needs it to bind at least so tightly.
    pub fn at(&self, needed: Binding) -> String {
        if self.binding >= needed {
            return self.text.clone();
        }
        format!("({})", self.text)
    }
}

pub(super) fn binding_of(tokens: impl Iterator<Item = Kind>) -> Binding {
    let mut binding = Binding::Primary;
    let mut depth = 0;
    let mut before: Option<Kind> = None;
    for kind in tokens {
        match kind {
            // Only a cast has parentheses or a word right after its own. `f(a)(b)` is taken for one.
            _ if depth == 0 && before == Some(Kind::CloseParen) && starts_operand(kind) => {
                binding = Binding::Operand;
            }
            Kind::OpenParen | Kind::OpenBracket | Kind::Dot | Kind::Scope => {}
            _ if depth > 0 || kind.is_word_or_literal() => {}
            Kind::Minus | Kind::Bang | Kind::Tilde if before.is_none() => {
                binding = Binding::Operand
            }
            _ => return Binding::Whole,
        }
        match kind {
            Kind::OpenParen | Kind::OpenBracket => depth += 1,
            Kind::CloseParen | Kind::CloseBracket => depth -= 1,
            _ => {}
        }
        before = Some(kind);
    }
    binding
}

fn starts_operand(kind: Kind) -> bool {
    kind == Kind::OpenParen || kind.is_word_or_literal()
}
