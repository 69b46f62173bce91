//! Statements, and the scopes that they open.

use crate::dialect::Feature;
use crate::sema::{
    Checker, ConversionPlace, ExprId, Failure, Loop, StmtId, StmtKind, Symbol, Type, VariableId,
};
use crate::syntax::{self, StmtKind as Written, TokenId, Tokens};
use crate::tables::numeric::Scalar;
use crate::tables::words::{self, WordKind};

impl Checker<'_> {
    /// As `statement`, but a block opens no scope of its own.
    pub(super) fn statements_in_this_scope(&mut self, id: syntax::StmtId) -> StmtId {
        let tree = self.tree;
        let Written::Block(statements) = &tree[id].kind else {
            let body = self.statement(id);
            self.strand_declarations(body);
            return body;
        };
        let typed = statements
            .iter()
            .map(|&statement| self.statement(statement))
            .collect();
        self.body.add_stmt(StmtKind::Block(typed), tree[id].tokens)
    }

    pub(super) fn close_block(&mut self, block: Tokens) {
        let end = self.tree.span(block).end;
        self.locals.close(|symbol| {
            if let Symbol::Variable(id) = symbol {
                self.model[id].visible_until = end;
            }
        });
    }

    fn one_level_deeper(
        &mut self,
        tokens: Tokens,
        infer: impl FnOnce(&mut Self) -> StmtId,
    ) -> StmtId {
        let typed = self.nested(tokens, infer);
        typed.unwrap_or_else(|| self.body.add_stmt(StmtKind::Empty, tokens))
    }

    fn scoped(&mut self, tokens: Tokens, infer: impl FnOnce(&mut Self) -> StmtId) -> StmtId {
        self.locals.open();
        let typed = self.one_level_deeper(tokens, infer);
        self.close_block(tokens);
        typed
    }

    fn branch(&mut self, id: syntax::StmtId) -> StmtId {
        self.scoped(self.tree[id].tokens, |this| {
            this.statements_in_this_scope(id)
        })
    }

    /// A header that is still being typed takes the line below it for its body, though that is not indented.
    fn strand_declarations(&mut self, body: StmtId) {
        let first = self.body[body].tokens.first;
        if let StmtKind::Define(range) = &self.body[body].kind
            && self.tree[first].starts_afresh()
        {
            for definition in &self.body[range] {
                self.locals
                    .strand(self.model[definition.variable].name, TokenId(first.0 - 1));
            }
        }
    }

    fn statement(&mut self, id: syntax::StmtId) -> StmtId {
        let tree = self.tree;
        let tokens = tree[id].tokens;
        let kind = match tree[id].kind {
            Written::Empty => StmtKind::Empty,
            Written::Expr(expr) => StmtKind::Expr(self.expression(expr)),
            Written::Decl(declaration) => {
                let first = self.body.definitions.len();
                self.declaration(declaration);
                StmtKind::Define(first..self.body.definitions.len())
            }
            Written::Block(_) => return self.branch(id),
            Written::Attributed(ref attributes, inner) => {
                let attributes = self.attributes(attributes);
                let typed = self.one_level_deeper(tokens, |this| this.statement(inner));
                self.body
                    .attributes
                    .extend(attributes.into_iter().map(|attribute| (attribute, typed)));
                return typed;
            }
            Written::If {
                condition,
                then,
                otherwise,
            } => {
                return self.scoped(tokens, |this| {
                    this.if_statement(condition, then, otherwise, tokens)
                });
            }
            Written::Loop {
                start,
                condition,
                step,
                body,
            } => {
                return self.loop_statement(start, condition, step, body, tokens);
            }
            Written::Switch { value, body } => {
                return self.scoped(tokens, |this| this.switch(value, body, tokens));
            }
            Written::Case(label) => StmtKind::Case(label.map(|label| self.case_label(label))),
            Written::Return(value) => StmtKind::Return(value.map(|value| self.returned(value))),
            Written::Break => StmtKind::Break,
            Written::Continue => StmtKind::Continue,
            Written::Terminate(word) => {
                self.use_word(tokens.first.into(), word, &[WordKind::Keyword]);
                StmtKind::Terminate(word)
            }
        };
        self.body.add_stmt(kind, tokens)
    }

    fn if_statement(
        &mut self,
        condition: syntax::StmtId,
        then: syntax::StmtId,
        otherwise: Option<syntax::StmtId>,
        tokens: Tokens,
    ) -> StmtId {
        let kind = StmtKind::If {
            condition: self.statement(condition),
            then: self.branch(then),
            otherwise: otherwise.map(|otherwise| self.branch(otherwise)),
        };
        self.body.add_stmt(kind, tokens)
    }

    fn loop_statement(
        &mut self,
        start: Option<syntax::StmtId>,
        condition: Option<syntax::StmtId>,
        step: Option<syntax::ExprId>,
        body: syntax::StmtId,
        tokens: Tokens,
    ) -> StmtId {
        let tree = self.tree;
        let shares_scope = start.is_some() && !self.allows(Feature::ShadowingLoopVariables);
        let id = self.scoped(tokens, |this| {
            let typed = Loop {
                start: start.map(|start| this.statement(start)),
                condition: condition.map(|condition| this.statement(condition)),
                step: step.map(|step| this.expression(step)),
                body: if shares_scope {
                    this.statements_in_this_scope(body)
                } else {
                    this.branch(body)
                },
                tests_last: condition.is_some_and(|condition| {
                    tree[condition].tokens.first > tree[body].tokens.first
                }),
            };
            this.body.add_stmt(StmtKind::Loop(typed), tokens)
        });
        if self.allows(Feature::LoopVariableOutlivesLoop) {
            for variable in self.loop_variables(id) {
                self.keep_after_loop(variable);
            }
        }
        id
    }

    fn loop_variables(&self, id: StmtId) -> Vec<VariableId> {
        let StmtKind::Loop(Loop {
            start: Some(start), ..
        }) = self.body[id].kind
        else {
            return Vec::new();
        };
        let StmtKind::Define(range) = &self.body[start].kind else {
            return Vec::new();
        };
        self.body[range]
            .iter()
            .map(|definition| definition.variable)
            .collect()
    }

    /// The variable stays visible unless it would hide one that is not of its own kind.
    fn keep_after_loop(&mut self, id: VariableId) {
        let name = self.model[id].name;
        let is_free = match self.lookup(name) {
            None => true,
            Some(Symbol::Variable(other)) => {
                self.model[other].outlives_loop || self.model[other].is_doubtful()
            }
            Some(_) => false,
        };
        if is_free {
            self.model[id].outlives_loop = true;
            self.locals.insert(name, Symbol::Variable(id));
        }
    }

    fn switch(&mut self, value: syntax::StmtId, body: syntax::StmtId, tokens: Tokens) -> StmtId {
        if let Some(word) = words::find(
            self.language(),
            self.name(tokens.first),
            &[WordKind::Keyword],
        ) {
            self.require_entry(tokens.first, &word.rows()[0].gate, word);
        }
        let value = self.statement(value);
        if let Some(expr) = self.body.tested(value) {
            let ty = self.ty(expr);
            let is_number = ty.width() == Some(1) && self.allows(Feature::NumbersAsAnyScalar);
            if !is_number && !ty.is_integer_scalar() && ty != Type::Unknown {
                self.not_an_integer(ty, self.body[value].tokens);
            }
        }
        let body = self.branch(body);
        self.body.add_stmt(StmtKind::Switch { value, body }, tokens)
    }

    fn case_label(&mut self, written: syntax::ExprId) -> ExprId {
        let label = self.expression(written);
        let ty = self.ty(label);
        let is_refused = if self.allows(Feature::NumbersAsAnyScalar) {
            ty.scalar().is_some_and(Scalar::is_float) && !self.allows(Feature::FloatCaseLabels)
        } else {
            !ty.is_integer_scalar() && ty != Type::Unknown
        };
        if is_refused {
            self.not_an_integer(ty, self.tokens(written));
            return self.hole(&[label], self.tokens(written));
        }
        label
    }

    fn not_an_integer(&mut self, from: Type, at: Tokens) {
        let to = Scalar::I32.into();
        let place = ConversionPlace::Assignment;
        self.fail(at, Failure::Conversion { from, to, place });
    }

    fn returned(&mut self, value: syntax::ExprId) -> ExprId {
        match self.body.function.map(|id| self.model[id].result) {
            None | Some(Type::Void) => self.expression(value),
            Some(result) => self.value_for(result, value, ConversionPlace::Return),
        }
    }
}
