//! Adds nodes to the tree. Each reaches from `start` to the last token read.

use super::{
    Decl, DeclId, DeclKind, Expr, ExprId, ExprKind, ExprList, Parser, Stmt, StmtId, StmtKind,
};
use crate::preprocess::Kind;

impl Parser<'_> {
    pub(super) fn add_expr(&mut self, start: usize, kind: ExprKind) -> ExprId {
        let tokens = self.since(start);
        self.tree.exprs.push(Expr { kind, tokens });
        ExprId(self.tree.exprs.len() as u32 - 1)
    }

    pub(super) fn add_stmt(&mut self, start: usize, kind: StmtKind) -> StmtId {
        let tokens = self.since(start);
        self.tree.stmts.push(Stmt { kind, tokens });
        StmtId(self.tree.stmts.len() as u32 - 1)
    }

    pub(super) fn add_decl(&mut self, start: usize, kind: DeclKind) -> DeclId {
        let tokens = self.since(start);
        self.tree.decls.push(Decl { kind, tokens });
        DeclId(self.tree.decls.len() as u32 - 1)
    }

    /// Returns the mark for `end_list`.
    pub(super) fn begin_list(&self) -> usize {
        self.pending_lists.len()
    }

    pub(super) fn list_item(&mut self, parse: impl FnOnce(&mut Self) -> ExprId) {
        let item = parse(self);
        self.pending_lists.push(item);
    }

    pub(super) fn end_list(&mut self, mark: usize) -> ExprList {
        let list = ExprList {
            start: self.tree.lists.len() as u32,
            length: (self.pending_lists.len() - mark) as u32,
        };
        self.tree.lists.extend(self.pending_lists.drain(mark..));
        list
    }

    pub(super) fn list_of_one(&mut self, item: fn(&mut Self) -> ExprId) -> ExprList {
        let mark = self.begin_list();
        self.list_item(item);
        self.end_list(mark)
    }

    /// Items separated by commas, up to but without `close`.
    pub(super) fn separated(&mut self, close: Kind, item: fn(&mut Self) -> ExprId) -> ExprList {
        if self.is_at(close) {
            return ExprList::default();
        }
        let mark = self.begin_list();
        self.list_item(item);
        while self.eat(Kind::Comma) {
            // Only a list in braces may end with a comma.
            if close == Kind::CloseBrace && self.is_at(close) {
                break;
            }
            self.list_item(item);
        }
        self.end_list(mark)
    }
}
