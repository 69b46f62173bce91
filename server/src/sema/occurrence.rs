//! What each name in the text refers to.

use std::sync::Arc;

use super::{Access, Body, BuiltinCall, Callee, Expr, ExprKind, Symbol, Type};
use crate::preprocess::{Flags, Token};
use crate::source::{FileId, Name, Span};
use crate::syntax::TokenId;
use crate::tables::builtins::Builtin;
use crate::tables::numeric::Numeric;
use crate::tables::words::Word;

#[derive(Clone, Debug)]
pub struct Occurrence {
    pub name: Name,
    /// Where the name is spelled, which may be in a macro's definition.
    pub span: Span,
    /// What the user wrote there: the name, or the macro call that it came from.
    pub site: Span,
    pub referent: Referent,
    pub declares: bool,
    pub writes: bool,
    /// Pasted together by a macro, so its span holds other text.
    pub synthetic: bool,
}

#[derive(Clone, Debug)]
pub enum Referent {
    Symbol(Symbol),
    BuiltinType(Type),
    Call(Arc<BuiltinCall>),
    /// A builtin whose overload is not known.
    Builtin(&'static Builtin),
    Swizzle {
        base: Numeric,
        result: Type,
    },
    Length,
    Word(&'static Word),
    Semantic,
    Register,
    /// A name that is no mistake but that we know nothing of, such as a member of a template parameter.
    Unknown,
}

impl Occurrence {
    /// `None` unless the token is written or spelled in that file.
    pub(super) fn in_file(file: FileId, token: &Token, referent: Referent) -> Option<Occurrence> {
        if token.span.file != file && token.spelled().file != file {
            return None;
        }
        Some(Occurrence {
            name: token.name,
            span: token.spelled(),
            site: token.span,
            referent,
            declares: false,
            writes: false,
            synthetic: token.flags.contains(Flags::SYNTHETIC),
        })
    }
}

impl Body {
    /// The names of its expressions that lie in this file.
    pub fn occurrences(&self, file: FileId) -> impl Iterator<Item = Occurrence> {
        self.exprs().filter_map(move |(_, expr)| {
            let (token, referent) = self.named_by(expr)?;
            let mut found = Occurrence::in_file(file, &self.origin.tree[token], referent)?;
            found.writes =
                matches!(expr.kind, ExprKind::Variable(_)) && expr.access != Access::Read;
            Some(found)
        })
    }

    fn named_by(&self, expr: &Expr) -> Option<(TokenId, Referent)> {
        let last = expr.tokens.last;
        Some(match expr.kind {
            ExprKind::Variable(id) | ExprKind::Field { field: id, .. } => {
                (last, Referent::Symbol(Symbol::Variable(id)))
            }
            ExprKind::Swizzle { base, .. } => {
                let base = self[base].ty.decayed().numeric()?;
                let result = expr.ty;
                (last, Referent::Swizzle { base, result })
            }
            ExprKind::Length { name, .. } => (name, Referent::Length),
            ExprKind::Call(call) => {
                let referent = match &self[call].callee {
                    Callee::Function(id) => Referent::Symbol(Symbol::Function(*id)),
                    Callee::Builtin(builtin) => Referent::Call(builtin.clone()),
                };
                (self[call].name?, referent)
            }
            _ => return None,
        })
    }
}
