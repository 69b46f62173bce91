//! Typed expressions.

use super::{Body, CallId, ExprId, ExprList};
use crate::preprocess::Kind;
use crate::sema::{Type, Value, VariableId};
use crate::syntax::{TokenId, Tokens};
use crate::tables::numeric::Scalar;
use crate::tables::words::Word;

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub value: Value,
    /// Without parentheses around it.
    pub tokens: Tokens,
    /// How many pairs of them it stands in.
    pub parentheses: u16,
    pub access: Access,
}

/// What is done to the memory that an expression stands for. A variable is written if a part of it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    ReadWrite,
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    /// Something that we could not resolve, with those of its parts that are expressions.
    Hole(ExprList),
    Literal,
    Variable(VariableId),
    This,
    Field {
        base: ExprId,
        field: VariableId,
    },
    Swizzle {
        base: ExprId,
        components: Components,
    },
    /// `a.length()` or `a.Length`.
    Length {
        base: ExprId,
        name: TokenId,
    },
    /// Of an array, a vector or a matrix. A resource's subscript is a call.
    Index {
        base: ExprId,
        index: ExprId,
    },
    Unary {
        operator: Kind,
        operand: ExprId,
    },
    /// `++` or `--`, on either side.
    Step {
        operator: Kind,
        target: ExprId,
    },
    Binary {
        operator: Kind,
        left: ExprId,
        right: ExprId,
    },
    /// The comma operator.
    Sequence {
        first: ExprId,
        last: ExprId,
    },
    Assign {
        target: ExprId,
        source: ExprId,
    },
    /// `+=` and its kin, with the scalar type that the operator works in.
    Compound {
        /// Without its `=`.
        operator: Kind,
        working: Option<Scalar>,
        target: ExprId,
        source: ExprId,
    },
    Choice {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    Call(CallId),
    Construct(ExprList),
    /// Only `(T)x` keeps the place of its operand, and `T(x)` does not.
    Cast {
        operand: ExprId,
        keeps_place: bool,
    },
    /// A conversion that the text leaves implicit.
    Convert(ExprId),
    /// In braces.
    List(ExprList),
    /// `nonuniformEXT(x)`.
    NonUniform {
        word: &'static Word,
        operand: ExprId,
    },
    /// Its operand is never evaluated. There is none if it is given a type.
    SizeOf(Option<ExprId>),
}

/// What a swizzle picks. An element of a matrix counts as four times its row, plus its column.
#[derive(Clone, Copy, Debug, Default)]
pub struct Components {
    picked: [u8; 4],
    count: u8,
}

impl Components {
    /// Returns false if there is no room for another.
    pub(in crate::sema) fn push(&mut self, component: u8) -> bool {
        let Some(slot) = self.picked.get_mut(usize::from(self.count)) else {
            return false;
        };
        *slot = component;
        self.count += 1;
        true
    }

    pub fn as_slice(&self) -> &[u8] {
        &self.picked[..self.count.into()]
    }

    pub fn repeat_one(&self) -> bool {
        let picked = self.as_slice();
        (1..picked.len()).any(|position| picked[..position].contains(&picked[position]))
    }
}

impl Expr {
    /// With the parentheses around it.
    pub fn written(&self) -> Tokens {
        let pairs = u32::from(self.parentheses);
        Tokens {
            first: TokenId(self.tokens.first.0 - pairs),
            last: TokenId(self.tokens.last.0 + pairs),
        }
    }
}

impl Body {
    /// Visits the expressions that this one is directly made of, in the order of the text.
    pub fn visit_parts(&self, expr: ExprId, visit: &mut dyn FnMut(ExprId)) {
        let parts: &[ExprId] = match self[expr].kind {
            ExprKind::Literal | ExprKind::Variable(_) | ExprKind::This | ExprKind::SizeOf(None) => {
                &[]
            }
            ExprKind::Field { base: only, .. }
            | ExprKind::Swizzle { base: only, .. }
            | ExprKind::Length { base: only, .. }
            | ExprKind::Unary { operand: only, .. }
            | ExprKind::Step { target: only, .. }
            | ExprKind::Cast { operand: only, .. }
            | ExprKind::Convert(only)
            | ExprKind::NonUniform { operand: only, .. }
            | ExprKind::SizeOf(Some(only)) => &[only],
            ExprKind::Index { base, index } => &[base, index],
            ExprKind::Binary { left, right, .. } => &[left, right],
            ExprKind::Sequence { first, last } => &[first, last],
            ExprKind::Assign { target, source } | ExprKind::Compound { target, source, .. } => {
                &[target, source]
            }
            ExprKind::Choice {
                condition,
                then,
                otherwise,
            } => &[condition, then, otherwise],
            ExprKind::Hole(list) | ExprKind::Construct(list) | ExprKind::List(list) => &self[list],
            ExprKind::Call(call) => {
                if let Some(receiver) = self[call].receiver {
                    visit(receiver);
                }
                &self[self[call].arguments]
            }
        };
        for &part in parts {
            visit(part);
        }
    }
}
