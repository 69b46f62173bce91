//! Statements.

use super::expressions::Operand;
use super::{
    Checker, ConstantNeed, Construct, ConversionPlace, Failure, Guard, ReturnProblem, Sink, Type,
    UseKind, Value, VariableKind,
};
use crate::preprocess::Kind;
use crate::source::Name;
use crate::syntax::{DeclKind, ExprId, ExprKind, StmtId, StmtKind, Tokens};
use crate::tables::modes::Modes;
use crate::tables::numeric::Scalar;
use crate::tables::words::{self, Qualifiers, WordKind};

impl Checker<'_> {
    /// The statements of a block, in the scope that is open.
    pub(super) fn statements_of(&mut self, id: StmtId) {
        let tree = self.tree;
        match &tree[id].kind {
            StmtKind::Block(statements) => statements
                .iter()
                .for_each(|&statement| self.statement(statement)),
            _ => self.statement(id),
        }
    }

    fn scoped(&mut self, tokens: Tokens, check: impl FnOnce(&mut Self)) {
        self.body.locals.open();
        self.nested(tokens, check);
        self.close_block(tokens);
    }

    fn branch(&mut self, id: StmtId, guard: Guard) {
        self.guarded(guard, |this| {
            this.scoped(this.tree[id].tokens, |this| this.statements_of(id))
        });
    }

    pub(super) fn guarded<T>(&mut self, guard: Guard, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.body.guard;
        self.body.guard = outer.max(guard);
        let result = check(self);
        self.body.guard = outer;
        result
    }

    fn statement(&mut self, id: StmtId) {
        let tree = self.tree;
        let tokens = tree[id].tokens;
        match tree[id].kind {
            StmtKind::Empty => {}
            StmtKind::Expr(expr) => self.expression_statement(expr),
            StmtKind::Decl(declaration) => self.declaration(declaration),
            StmtKind::Block(_) => self.branch(id, Guard::Kept),
            StmtKind::Attributed(ref attributes, inner) => {
                self.attributes(attributes);
                self.nested(tokens, |this| this.statement(inner));
            }
            StmtKind::If {
                condition,
                then,
                otherwise,
            } => self.scoped(tokens, |this| {
                let value = this.condition(condition);
                this.branch(then, Guard::under(value, true));
                otherwise.inspect(|&otherwise| this.branch(otherwise, Guard::under(value, false)));
            }),
            StmtKind::Loop {
                start,
                condition,
                step,
                body,
            } => self.loop_statement(tokens, start, condition, step, body),
            StmtKind::Switch { value, body } => self.scoped(tokens, |this| {
                let operand = this.header_value(value);
                let is_integer = operand.ty.numeric().is_some_and(|numeric| {
                    numeric.shape.components() == 1 && (numeric.scalar.is_integer() || !this.glsl)
                });
                if !is_integer && operand.ty != Type::Unknown {
                    this.fault(
                        tree[value].tokens,
                        Failure::Conversion {
                            from: operand.ty,
                            to: Scalar::I32.into(),
                            place: ConversionPlace::Assignment,
                        },
                    );
                }
                this.restrict_switch(tokens, body);
                this.body.switches.push(Default::default());
                this.branch(body, Guard::under(operand.value.derived(), true));
                this.body.switches.pop();
            }),
            StmtKind::Case(label) => self.case(label, tokens),
            StmtKind::Return(value) => self.return_statement(value, tokens),
            StmtKind::Break if self.body.loops > 0 || !self.body.switches.is_empty() => {}
            StmtKind::Continue if self.body.loops > 0 => {}
            StmtKind::Break | StmtKind::Continue => self.misplaced(tokens),
            StmtKind::Terminate(word) => {
                self.use_word(tokens.first.into(), word, &[WordKind::Keyword]);
                self.add_use(tokens.first.into(), UseKind::Word(word));
            }
        }
    }

    fn restrict_switch(&mut self, tokens: Tokens, body: StmtId) {
        let tree = self.tree;
        let StmtKind::Block(statements) = &tree[body].kind else {
            return;
        };
        if !self.glsl {
            let initializes = |statement: StmtId| {
                let StmtKind::Decl(id) = tree[statement].kind else {
                    return false;
                };
                let DeclKind::Variables(variables) = &tree[id].kind else {
                    return false;
                };
                !variables.specifiers.qualifiers.contains(Qualifiers::STATIC)
                    && variables
                        .declarators
                        .iter()
                        .any(|declarator| declarator.initializer.is_some())
            };
            let mut later = statements
                .iter()
                .skip_while(|&&statement| !initializes(statement));
            let label = later.find(|&&statement| matches!(tree[statement].kind, StmtKind::Case(_)));
            if let Some(&label) = label.filter(|_| self.dialect.target.is_shader_model_6()) {
                self.forbid(tree[label].tokens, Construct::JumpPastInitializer);
            }
            return;
        }
        if let Some(word) = words::find(
            self.language(),
            self.name(tokens.first),
            &[WordKind::Keyword],
        ) {
            self.require(
                tokens.first,
                super::Subject::Name(word.name),
                &word.rows()[0].gate,
            );
        }
        if let Some(&first) = statements
            .first()
            .filter(|&&first| matches!(tree[first].kind, StmtKind::Expr(_)))
        {
            self.forbid(tree[first].tokens, Construct::StatementBeforeCase);
        }
    }

    fn misplaced(&mut self, statement: Tokens) {
        // A macro that we cannot see may have opened a loop.
        if !self.is_incomplete_at(statement.first)
            && !self.tree.has_damage(Tokens {
                first: crate::syntax::TokenId(0),
                ..statement
            })
        {
            self.fault(
                statement.first,
                Failure::Misplaced(Name::new(self.tree[statement.first].text())),
            );
        }
    }

    fn loop_statement(
        &mut self,
        tokens: Tokens,
        start: Option<StmtId>,
        condition: Option<StmtId>,
        step: Option<ExprId>,
        body: StmtId,
    ) {
        // Before HLSL 2021 a loop's variable outlives the loop, and a later one of its name hides it.
        let leaks = !self.glsl
            && self
                .dialect
                .allows(crate::dialect::Feature::LoopVariableOutlivesLoop);
        let first_variable = self.model.variables.len() as u32;
        let mut declared = first_variable..first_variable;
        self.scoped(tokens, |this| {
            start.inspect(|&start| this.statement(start));
            declared.end = this.model.variables.len() as u32;
            let value = condition.map_or(Value::Int(1), |condition| this.condition(condition));
            let runs_once = condition.is_some_and(|condition| {
                this.tree[condition].tokens.first > this.tree[body].tokens.first
            });
            step.inspect(|&step| this.expression_statement(step));
            this.body.loops += 1;
            let guard = if runs_once {
                Guard::Kept
            } else {
                Guard::under(value, true)
            };
            // In GLSL the body shares the scope of the loop's variable. Desktop drivers tend not to mind.
            let is_strict =
                this.dialect.is_es() || this.glsl && this.dialect.target.stated.compiler.is_some();
            if is_strict && start.is_some() {
                this.guarded(guard, |this| this.statements_of(body))
            } else {
                this.branch(body, guard)
            }
            this.body.loops -= 1;
        });
        for id in declared.map(super::VariableId).filter(|_| leaks) {
            let name = self.model[id].name;
            if self.model[id].kind == VariableKind::Local
                && self.lookup(name).is_none_or(
                    |symbol| matches!(symbol, super::Symbol::Variable(other) if self.model[other].doubtful),
                )
            {
                self.model[id].doubtful = true;
                self.body.locals.insert(name, super::Symbol::Variable(id));
            }
        }
    }

    fn expression_statement(&mut self, expr: ExprId) {
        let mark = self.body.uses.len();
        self.expression(expr);
        let written = self.body.uses[mark..].iter().find_map(|used| {
            if let UseKind::Write(id) = used.kind {
                Some(id)
            } else {
                None
            }
        });
        match (self.tree[expr].kind, written) {
            (ExprKind::Assign(..), Some(id))
                if (Modes::LOCAL | Modes::PARAMETER | Modes::PRIVATE)
                    .contains(self.model[id].mode) =>
            {
                self.flow_into(mark, Sink::Local(id))
            }
            (ExprKind::Call { .. }, None)
                if !self.body.uses[mark..]
                    .iter()
                    .any(|used| matches!(used.kind, UseKind::Call(_))) =>
            {
                self.flow_into(mark, Sink::Dropped)
            }
            _ => {}
        }
    }

    fn header_value(&mut self, id: StmtId) -> Operand {
        if let StmtKind::Expr(expr) = self.tree[id].kind {
            return self.expression(expr);
        }
        self.statement(id);
        Operand::new(Type::Unknown, Value::Runtime)
    }

    fn condition(&mut self, id: StmtId) -> Value {
        let operand = self.header_value(id);
        let tokens = self.tree[id].tokens;
        self.check_condition(operand.ty, tokens);
        // A constant on one side of `&&` or `||` may decide it.
        let is_compound = || {
            self.tree.tokens[tokens.first.0 as usize..=tokens.last.0 as usize]
                .iter()
                .any(|token| matches!(token.kind, Kind::And | Kind::Or))
        };
        if !self.glsl
            && !operand.value.is_constant()
            && operand.ty != Type::Unknown
            && !is_compound()
        {
            self.body.varying_conditions.insert(tokens.first.0);
        }
        operand.value
    }

    pub(super) fn check_condition(&mut self, ty: Type, at: Tokens) {
        let is_scalar = ty.numeric().is_some_and(|numeric| {
            numeric.shape.components() == 1 && (numeric.scalar == Scalar::Bool || !self.glsl)
        });
        if !is_scalar && !ty.is_opaque_to_us() && !self.converts_itself(ty) {
            self.fault(at, Failure::Condition(ty));
        }
    }

    fn case(&mut self, label: Option<ExprId>, tokens: Tokens) {
        if self.body.switches.is_empty() {
            return self.misplaced(tokens);
        }
        let Some(label) = label else {
            if self
                .body
                .switches
                .last_mut()
                .is_some_and(|labels| !labels.insert(None))
            {
                self.forbid(tokens.first, Construct::SecondDefault);
            }
            return;
        };
        let (Operand { ty, value, .. }, at) = (self.expression(label), self.tokens(label));
        match (value.int(), self.body.switches.last_mut()) {
            _ if ty.scalar().is_some_and(|scalar| scalar.is_float())
                && (self.glsl || self.dialect.target.is_shader_model_6()) =>
            {
                self.fault(
                    at,
                    Failure::Conversion {
                        from: ty,
                        to: Scalar::I32.into(),
                        place: ConversionPlace::Assignment,
                    },
                )
            }
            (Some(value), Some(labels)) => {
                let is_new = labels.insert(Some(value));
                if !is_new {
                    self.fault(at, Failure::DuplicateCase(value))
                }
            }
            _ if !value.is_constant() => self.fault(at, Failure::NotConstant(ConstantNeed::Case)),
            _ => {}
        }
    }

    fn return_statement(&mut self, value: Option<ExprId>, tokens: Tokens) {
        let (mark, result) = (self.body.uses.len(), self.body.result);
        self.body.returns_value = true;
        match value {
            None if !matches!(result, Type::Void | Type::Unknown) => self.fault(
                tokens.first,
                Failure::Return(ReturnProblem::MissingValue(result)),
            ),
            None => {}
            Some(value) if matches!(self.tree[value].kind, ExprKind::List(_)) => {
                self.list_outside_declaration(result, value)
            }
            Some(value) => match self.expression(value).ty {
                Type::Void | Type::Unknown if result == Type::Void => {}
                _ if result == Type::Void => self.fault(
                    self.tokens(value),
                    Failure::Return(ReturnProblem::UnwantedValue),
                ),
                ty => self.convert(ty, result, self.tokens(value), ConversionPlace::Return),
            },
        }
        self.flow_into(mark, Sink::Result);
        if self.body.guard != Guard::Dead {
            self.body.after_return = self.body.after_return.max(self.body.guard);
        }
    }
}
