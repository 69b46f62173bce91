//! Whether control can reach the end of a function.

use super::Checker;
use crate::syntax::{StmtId, StmtKind};

impl Checker<'_> {
    /// Whether some path surely runs through the statement. Where a compiler might see that none does, it is false.
    pub(super) fn can_complete(&self, id: StmtId) -> bool {
        let varies = |condition: &StmtId| {
            self.body
                .varying_conditions
                .contains(&self.tree[*condition].tokens.first.0)
        };
        match &self.tree[id].kind {
            StmtKind::Empty | StmtKind::Expr(_) | StmtKind::Decl(_) => true,
            // To DXC, `discard` does not leave the function.
            StmtKind::Terminate(_) => true,
            StmtKind::Block(statements) => statements
                .iter()
                .all(|&statement| self.can_complete(statement)),
            StmtKind::Attributed(_, inner) => self.can_complete(*inner),
            StmtKind::If {
                condition,
                then,
                otherwise,
            } => {
                let (then, otherwise) = (
                    self.can_complete(*then),
                    otherwise.is_none_or(|otherwise| self.can_complete(otherwise)),
                );
                if varies(condition) {
                    then || otherwise
                } else {
                    then && otherwise
                }
            }
            StmtKind::Loop {
                condition: Some(condition),
                body,
                ..
            } => {
                varies(condition)
                    && self.tree[*condition].tokens.first < self.tree[*body].tokens.first
            }
            _ => false,
        }
    }
}
