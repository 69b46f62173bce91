//! What checking one tree gives, besides the symbols that it adds to the model.

use std::fmt;
use std::sync::Arc;

use super::{
    Argument, Body, Failure, FunctionId, Occurrence, StructId, Type, Variable, VariableId,
};
use crate::dialect::{Gate, Obstacle};
use crate::preprocess::Flags;
use crate::source::{Doubts, Name, Span};
use crate::syntax::{self, DeclId, DeclKind, EffectPart, Tokens, Tree};
use crate::tables::numeric::Scalar;
use crate::tables::words::Word;

#[derive(Debug, Default)]
pub struct Output {
    pub items: Vec<Located<Item>>,
    /// Its global variables and blocks.
    pub globals: Vec<VariableId>,
    pub bodies: Vec<Arc<Body>>,
    pub failures: Vec<Located<Failure>>,
    /// For each file, the first place where text that we cannot see has hidden a failure.
    pub unjudged: Vec<Span>,
    /// Each use of something that the dialect lacks, and the first use of what only some versions have.
    pub requirements: Vec<Located<Requirement>>,
    /// The names in the file in focus that no typed expression stands for: declarations, types, keywords.
    pub names: Vec<Occurrence>,
}

/// The text that something was made from.
#[derive(Clone, Debug)]
pub struct Origin {
    pub tree: Arc<Tree>,
    /// What needed the instance of a template that it is in.
    pub instantiated_at: Option<Span>,
}

impl Origin {
    pub fn site(&self, tokens: impl Into<Tokens>) -> Site<'_> {
        Site {
            origin: self,
            tokens: tokens.into(),
        }
    }
}

/// A place in the text, with all that a diagnostic needs to know of it.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub origin: &'a Origin,
    pub tokens: Tokens,
}

impl Site<'_> {
    pub fn span(self) -> Span {
        self.origin.tree.span(self.tokens)
    }

    pub fn doubts(self) -> Doubts {
        self.origin.tree.doubts_at(self.tokens.first)
    }

    /// Whether a macro supplies any of it.
    pub fn touches_macro(self) -> bool {
        let range = self.tokens.first.0 as usize..=self.tokens.last.0 as usize;
        self.origin.tree.tokens[range]
            .iter()
            .any(|token| token.flags.contains(Flags::FROM_MACRO))
    }

    /// Where it starts in a macro's definition, if it does.
    pub fn start_in_macro(self) -> Option<Span> {
        let first = &self.origin.tree[self.tokens.first];
        first
            .flags
            .contains(Flags::FROM_MACRO)
            .then(|| first.spelled())
    }
}

#[derive(Debug)]
pub struct Located<T> {
    pub origin: Origin,
    pub tokens: Tokens,
    pub what: T,
}

impl<T> Located<T> {
    pub fn site(&self) -> Site<'_> {
        self.origin.site(self.tokens)
    }

    pub fn span(&self) -> Span {
        self.site().span()
    }
}

/// One thing that a declaration says. It is located at its name, where it has one.
#[derive(Debug)]
pub enum Item {
    /// Any name that is declared, besides the item for what it names.
    Name(Name),
    Variable(VariableItem),
    Function(FunctionItem),
    /// The definition of one.
    Struct {
        id: StructId,
        has_members: bool,
        is_nested: bool,
    },
    /// A `cbuffer` or an interface block, with the type of its variable.
    Block {
        id: StructId,
        ty: Type,
        is_nested: bool,
    },
    /// It is told as if it declared a variable, which is in no scope.
    Typedef {
        written_as: Box<Variable>,
        is_nested: bool,
    },
    /// The same, for a builtin variable that is declared again.
    Redeclaration(Box<Variable>),
    /// This one of the model's, if it is a statement of its own.
    StageLayout(usize),
    /// One entry of `layout(...)`.
    Layout {
        word: &'static Word,
        value: Option<Argument>,
    },
    /// A `precision` statement for this type.
    Precision(Type),
    Effect(EffectPart),
    /// A use of a type that the compiler replaces by this wider one.
    Widened(Scalar),
    /// A static assertion, with its value where that is known.
    Assertion(Option<bool>),
}

#[derive(Debug)]
pub struct VariableItem {
    pub id: VariableId,
    pub written_type: syntax::ExprId,
    pub initializer: Option<syntax::ExprId>,
    /// It stands in a struct, as a field or a static member.
    pub is_member: bool,
}

/// One of a function's declarations. The model has what all of them say together.
#[derive(Debug)]
pub struct FunctionItem {
    pub id: FunctionId,
    pub declaration: DeclId,
    pub is_member: bool,
    /// It stands in another function.
    pub is_local: bool,
    /// Nothing above has its name.
    pub is_first: bool,
}

impl FunctionItem {
    /// As it is written, unless its heading has a syntax error.
    pub fn intact_syntax<'a>(&self, origin: &'a Origin) -> Option<&'a syntax::Function> {
        match &origin.tree[self.declaration].kind {
            DeclKind::Function(written) if !written.damaged => Some(written),
            _ => None,
        }
    }
}

/// A use of something that not every dialect has.
#[derive(Debug)]
pub struct Requirement {
    pub subject: Subject,
    pub gate: &'static Gate,
    /// What closes the gate here, if anything does.
    pub obstacle: Option<Obstacle>,
}

#[derive(Clone, Debug)]
pub enum Subject {
    /// A builtin, with what takes its place where it is gone.
    Name {
        name: Name,
        successor: &'static str,
    },
    Literal(Box<str>),
    /// A language feature, as a phrase: "an initializer list".
    Feature(&'static str),
}

impl fmt::Display for Subject {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Subject::Name { name, .. } => write!(formatter, "`{name}`"),
            Subject::Literal(text) => write!(formatter, "`{text}`"),
            Subject::Feature(phrase) => formatter.write_str(phrase),
        }
    }
}
