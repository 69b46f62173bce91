//! A typed body: each expression with its type, its constant value and what it refers to.
//!
//! Parts come before what they are part of. A body may hold holes, which have `Type::Unknown`.

mod expr;
mod stmt;

use std::ops::{Index, IndexMut, Range};
use std::sync::OnceLock;

pub use expr::{Access, Components, Expr, ExprKind};
pub use stmt::{Definition, Loop, Stmt, StmtKind};

use super::{Attribute, Call, Callee, FunctionId, Model, Origin, Site, StructId, VariableId};
use crate::preprocess::Kind;
use crate::source::{Memo, Span};
use crate::syntax::{TokenId, Tokens};
use crate::tables::builtins::Tags;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExprId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StmtId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallId(u32);

#[derive(Clone, Copy, Debug, Default)]
pub struct ExprList {
    start: u32,
    end: u32,
}

/// An expression that is assigned to.
#[derive(Clone, Copy, Debug)]
pub struct Write {
    pub target: ExprId,
    /// It is an `out` or `inout` argument.
    pub as_argument: bool,
}

/// Of a function, of the initializer of a variable outside one, or of the constants in declarations.
#[derive(Debug)]
pub struct Body {
    pub origin: Origin,
    pub function: Option<FunctionId>,
    /// Where the function's definition names it.
    pub function_name: Option<Tokens>,
    /// The struct whose members it can name without an object.
    pub owner: Option<StructId>,
    /// `None` for the constants in declarations, such as the sizes of arrays.
    pub root: Option<StmtId>,
    /// It gathers those constants for all of a chunk's declarations.
    pub is_of_whole_chunk: bool,
    pub calls: Vec<Call>,
    /// In the order of the text.
    pub definitions: Vec<Definition>,
    pub writes: Vec<Write>,
    /// Those before its statements, each with the statement.
    pub attributes: Vec<(Attribute, StmtId)>,
    has_its_callees: OnceLock<bool>,
    /// For `flow`.
    pub summary: Memo,
    /// For `reflect`.
    pub demands: Memo,
    exprs: Vec<Expr>,
    lists: Vec<ExprId>,
    stmts: Vec<Stmt>,
}

impl ExprId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl CallId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Body {
    pub fn exprs(&self) -> impl ExactSizeIterator<Item = (ExprId, &Expr)> + DoubleEndedIterator {
        let numbered = self.exprs.iter().enumerate();
        numbered.map(|(index, expr)| (ExprId(index as u32), expr))
    }

    pub fn stmts(&self) -> impl Iterator<Item = &Stmt> {
        self.stmts.iter()
    }

    /// With any parentheses around it.
    pub fn site(&self, expr: ExprId) -> Site<'_> {
        self.origin.site(self[expr].written())
    }

    pub fn span(&self, tokens: impl Into<Tokens>) -> Span {
        self.origin.tree.span(tokens)
    }

    /// The expression as it is written, without the conversion that its place asks for.
    pub fn unconverted(&self, expr: ExprId) -> ExprId {
        match self[expr].kind {
            ExprKind::Convert(operand) => operand,
            _ => expr,
        }
    }

    /// The expression that a condition tests, unless the condition is a declaration.
    pub fn tested(&self, condition: StmtId) -> Option<ExprId> {
        match self[condition].kind {
            StmtKind::Expr(expr) => Some(expr),
            _ => None,
        }
    }

    /// The expression that stands for the whole of the memory or the object that this one is a part of.
    pub fn root_of(&self, mut expr: ExprId) -> ExprId {
        while let Some(whole) = self.whole_of(expr) {
            expr = whole;
        }
        expr
    }

    fn whole_of(&self, expr: ExprId) -> Option<ExprId> {
        match self[expr].kind {
            ExprKind::Field { base: whole, .. }
            | ExprKind::Swizzle { base: whole, .. }
            | ExprKind::Index { base: whole, .. }
            | ExprKind::Cast { operand: whole, .. }
            | ExprKind::Convert(whole)
            | ExprKind::NonUniform { operand: whole, .. }
            | ExprKind::Sequence { last: whole, .. } => Some(whole),
            ExprKind::Call(call) if self[call].has_tag(Tags::Subscript | Tags::DoubleSubscript) => {
                self[call].receiver
            }
            // `sampler2D(texture, sampler)` stands for its texture.
            ExprKind::Construct(arguments) if self[expr].ty.as_object().is_some() => {
                self[arguments].first().copied()
            }
            _ => None,
        }
    }

    pub fn root_variable(&self, expr: ExprId) -> Option<VariableId> {
        match self[self.root_of(expr)].kind {
            ExprKind::Variable(id) => Some(id),
            _ => None,
        }
    }

    /// The variables and fields that it names, once for each time.
    pub fn variables(&self) -> impl Iterator<Item = VariableId> {
        self.exprs.iter().filter_map(|expr| match expr.kind {
            ExprKind::Variable(id) | ExprKind::Field { field: id, .. } => Some(id),
            _ => None,
        })
    }

    /// Each `.`, with the expression before it.
    pub fn receivers(&self) -> impl Iterator<Item = (TokenId, &Expr)> {
        let tokens = &self.origin.tree.tokens;
        self.exprs.iter().filter_map(|expr| {
            let next = expr.written().last.0 + 1;
            let is_dot = tokens.get(next as usize)?.kind == Kind::Dot;
            is_dot.then_some((TokenId(next), expr))
        })
    }

    /// The user's functions that it surely calls, with the calls.
    pub fn function_calls(&self) -> impl Iterator<Item = (FunctionId, &Call)> {
        self.calls.iter().filter_map(|call| match call.callee {
            Callee::Function(id) if call.is_made() => Some((id, call)),
            _ => None,
        })
    }

    /// Whether all the functions that it calls had their bodies by the end of its chunk.
    pub fn has_its_callees(&self) -> bool {
        self.has_its_callees.get() == Some(&true)
    }

    /// The name of a call, or all of it if it is an operator.
    pub fn name_tokens(&self, call: &Call) -> Tokens {
        call.name.map_or(self[call.expr].tokens, Tokens::from)
    }
}

/// Building one.
impl Body {
    pub(super) fn new(origin: Origin) -> Body {
        Body {
            origin,
            function: None,
            function_name: None,
            owner: None,
            root: None,
            is_of_whole_chunk: false,
            calls: Vec::new(),
            definitions: Vec::new(),
            writes: Vec::new(),
            attributes: Vec::new(),
            has_its_callees: OnceLock::new(),
            summary: Memo::default(),
            demands: Memo::default(),
            exprs: Vec::new(),
            lists: Vec::new(),
            stmts: Vec::new(),
        }
    }

    /// Makes room for a usual body of this many tokens, so that its arenas seldom have to grow.
    pub(super) fn reserve(&mut self, tokens: usize) {
        self.exprs.reserve(tokens * 2 / 3);
        self.stmts.reserve(tokens / 8);
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.exprs.shrink_to_fit();
        self.stmts.shrink_to_fit();
    }

    /// At the end of its chunk.
    pub(super) fn note_callees(&self, model: &Model) {
        let lacks_body =
            |call: &Call| matches!(call.callee, Callee::Function(id) if model[id].body.is_none());
        self.has_its_callees
            .get_or_init(|| !self.calls.iter().any(lacks_body));
    }

    pub(super) fn add_expr(&mut self, expr: Expr) -> ExprId {
        self.exprs.push(expr);
        ExprId(self.exprs.len() as u32 - 1)
    }

    pub(super) fn add_stmt(&mut self, kind: StmtKind, tokens: Tokens) -> StmtId {
        self.stmts.push(Stmt { kind, tokens });
        StmtId(self.stmts.len() as u32 - 1)
    }

    pub(super) fn add_list(&mut self, items: &[ExprId]) -> ExprList {
        let start = self.lists.len() as u32;
        self.lists.extend(items);
        let end = self.lists.len() as u32;
        ExprList { start, end }
    }

    /// The ids that the next call and the next expression will get.
    pub(super) fn next_call(&self) -> (CallId, ExprId) {
        (
            CallId(self.calls.len() as u32),
            ExprId(self.exprs.len() as u32),
        )
    }
}

macro_rules! index_by {
    ($($id:ty => $field:ident: $item:ty),*) => {$(
        impl Index<$id> for Body {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0 as usize]
            }
        }
    )*};
}
index_by!(ExprId => exprs: Expr, StmtId => stmts: Stmt, CallId => calls: Call);

impl IndexMut<ExprId> for Body {
    fn index_mut(&mut self, id: ExprId) -> &mut Expr {
        &mut self.exprs[id.index()]
    }
}

impl Index<ExprList> for Body {
    type Output = [ExprId];

    fn index(&self, list: ExprList) -> &[ExprId] {
        &self.lists[list.start as usize..list.end as usize]
    }
}

impl Index<&Range<usize>> for Body {
    type Output = [Definition];

    fn index(&self, range: &Range<usize>) -> &[Definition] {
        &self.definitions[range.clone()]
    }
}
