//! Declarations of functions, and the checking of their bodies.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::heading::passing;
use super::names::Locals;
use super::{
    Body, Checker, DeclarationProblem, Failure, Function, FunctionId, Guard, Referent,
    ReturnProblem, Saved, Sink, StructId, Symbol, Type, Use, UseKind, VariableId, VariableKind,
};
use crate::source::Span;
use crate::syntax::{self, DeclId, DeclKind, Tokens};
use crate::tables::words::Qualifiers;

/// What is known while one function's body is checked.
pub(super) struct BodyState {
    pub locals: Locals,
    pub uses: Vec<Use>,
    pub result: Type,
    pub owner: Option<StructId>,
    pub guard: Guard,
    /// How sure it is that the code after an earlier `return` is kept.
    pub after_return: Guard,
    pub returns_value: bool,
    pub loops: usize,
    /// The labels so far of each enclosing switch. `None` is `default`.
    pub switches: Vec<FxHashSet<Option<i64>>>,
    /// The first token of each condition that no compiler can decide.
    pub varying_conditions: FxHashSet<u32>,
}

impl Default for BodyState {
    fn default() -> BodyState {
        BodyState {
            locals: Locals::default(),
            uses: Vec::new(),
            result: Type::Unknown,
            owner: None,
            guard: Guard::Kept,
            after_return: Guard::Kept,
            returns_value: false,
            loops: 0,
            switches: Vec::new(),
            varying_conditions: FxHashSet::default(),
        }
    }
}

impl Checker<'_> {
    pub(super) fn add_use(&mut self, at: Tokens, kind: UseKind) -> usize {
        let guard = self.body.guard.max(self.body.after_return);
        self.body.uses.push(Use {
            span: self.tree.span(at),
            kind,
            guard,
            sink: Sink::Effect,
        });
        self.body.uses.len() - 1
    }

    /// Says where the value goes that the uses since `mark` compute.
    pub(super) fn flow_into(&mut self, mark: usize, sink: Sink) {
        let has_effect = |used: &Use| match &used.kind {
            UseKind::Builtin(call) => {
                call.signature
                    .parameters
                    .iter()
                    .any(|parameter| parameter.passing.writes() && !parameter.optional)
                    || call.has_effect()
            }
            UseKind::Call(id) => {
                self.model[*id].result == Type::Void
                    || self.model[*id]
                        .parameters
                        .iter()
                        .any(|&id| self.model[id].is(Qualifiers::OUT))
            }
            UseKind::Write(id) => Sink::Local(*id) != sink,
            _ => false,
        };
        if !self.body.uses[mark..].iter().any(has_effect) {
            self.body.uses[mark..]
                .iter_mut()
                .for_each(|used| used.sink = sink);
        }
    }

    pub(super) fn function(&mut self, declaration: DeclId) {
        let tree = self.tree;
        let DeclKind::Function(written) = &tree[declaration].kind else {
            return;
        };
        let scope = match written.scope {
            Some(path) => self.qualifier_scope(path).unwrap_or_else(|| {
                let unknown = self.new_scope(None, Span::BUILTIN);
                self.model[unknown].open = true;
                unknown
            }),
            None if self.body.locals.is_open() => super::ScopeId::GLOBAL,
            None => self.scope,
        };
        // A prototype inside a function declares a function outside it.
        let locals = self.body.locals.suspend();
        let id = self.within(scope, |this| {
            let function = this.function_heading(declaration, written);
            this.restrict_function(&function, written);
            this.declare_function(function, written)
        });
        self.body.locals.resume(locals);
        if self.record.is_none() {
            self.check_saved_body(id, None);
        }
    }

    /// The function with its parameters, not yet under any name. Its body is saved to be checked.
    pub(super) fn function_heading(
        &mut self,
        declaration: DeclId,
        written: &syntax::Function,
    ) -> Function {
        let tree = self.tree;
        let mut details = self.details(&written.specifiers);
        written
            .semantic
            .inspect(|&token| self.semantic(token, &mut details));
        let result = self.resolve_type(written.result);
        let owner = self.record.take();
        self.body.locals.open();
        let mut parameters: Vec<VariableId> = Vec::with_capacity(written.parameters.len());
        for parameter in &written.parameters {
            self.variables(parameter, Some(VariableKind::Parameter), |id| {
                parameters.push(id)
            });
        }
        self.body.locals.close().for_each(drop);
        self.record = owner;
        let span = tree.span(written.name_tokens);
        Function {
            name: written.name,
            span,
            definition: written.body.map(|_| span),
            declaration: tree.span(tree[declaration].tokens),
            result,
            required: parameters
                .iter()
                .take_while(|&&id| !self.model[id].has_initializer)
                .count(),
            parameters,
            owner,
            qualifiers: written.specifiers.qualifiers,
            previous_overload: None,
            template: None,
            is_instance: self.context.generic || self.context.instantiated_at.is_some(),
            damaged: written.damaged,
            body: None,
            unchecked_body: written.body.map(|_| Saved {
                tree: tree.clone(),
                declaration,
                scope: self.scope,
            }),
            details: details.shared(),
        }
    }

    pub(super) fn declare_function(
        &mut self,
        mut function: Function,
        written: &syntax::Function,
    ) -> FunctionId {
        let token = written.name_tokens.first;
        let last = if let Some(Symbol::Function(last)) = self.declared_here(function.name) {
            Some(last)
        } else {
            None
        };
        let Some(id) = last
            .filter(|&last| self.may_try_overloads(last, written.name_tokens))
            .and_then(|last| {
                self.model
                    .overloads(last)
                    .find(|&earlier| self.is_same_overload(&self.model[earlier], &function))
            })
        else {
            function.previous_overload = last;
            let name = function.name;
            let id = function.add_to(self.model);
            if self.name(token) == name {
                self.declare(token, Symbol::Function(id))
            } else {
                self.bind(name, Symbol::Function(id))
            }
            return id;
        };
        self.note_as(token, Referent::Symbol(Symbol::Function(id)), true);
        let earlier = self.model[id].clone();
        if let (Some(span), true) = (earlier.definition, function.definition.is_some()) {
            // HLSL tells types apart by more than we keep: `unorm`, a sample count, `half` from `min16float`.
            let is_blurred = |ty: Type| {
                ty.as_object().is_some() || ty.scalar().is_some_and(|scalar| scalar.bits() == 16)
            };
            let may_differ = function.name == "operator conversion"
                || function
                    .parameters
                    .iter()
                    .any(|&id| is_blurred(self.model[id].ty.innermost()))
                || self.names_packed_type(written);
            if (self.glsl || !may_differ) && !function.is_instance {
                self.fault(
                    token,
                    Failure::Redefinition {
                        name: function.name,
                        earlier: span,
                    },
                );
            }
            return function.add_to(self.model);
        }
        if earlier.result != function.result
            && ![earlier.result, function.result].contains(&Type::Unknown)
        {
            self.fault(
                token,
                Failure::Declaration(DeclarationProblem::ResultDiffers(earlier.span)),
            );
        }
        if function.definition.is_some() {
            let (span, owner, previous_overload) =
                (earlier.span, earlier.owner, earlier.previous_overload);
            let (required, details) = (
                earlier.required.min(function.required),
                function.details.take().or(earlier.details),
            );
            self.model[id] = Function {
                span,
                owner,
                previous_overload,
                required,
                details,
                qualifiers: earlier.qualifiers | function.qualifiers,
                ..function
            };
        }
        id
    }

    /// `int8_t4_packed` is a `uint` to us, but a type of its own in an overload.
    fn names_packed_type(&self, written: &syntax::Function) -> bool {
        let mut names = written
            .parameters
            .iter()
            .filter_map(|parameter| self.tree.last_name(parameter.ty));
        names.any(|token| self.name(token).ends_with("_packed"))
    }

    fn is_same_overload(&self, first: &Function, second: &Function) -> bool {
        let alike = |(&first, &second): (&VariableId, &VariableId)| {
            let (first, second) = (&self.model[first], &self.model[second]);
            let is_sure = !first.ty.innermost().is_opaque_to_us()
                && first.ty.element_count() != super::Length::Unknown;
            let same_passing = self.glsl
                || passing(first.qualifiers).writes() == passing(second.qualifiers).writes();
            first.ty == second.ty && is_sure && same_passing
        };
        let plain = |function: &Function| function.template.is_none() && !function.damaged;
        plain(first)
            && plain(second)
            && first.parameters.len() == second.parameters.len()
            && first.parameters.iter().zip(&second.parameters).all(alike)
    }

    /// Checks the function's body if that is still to do. `called_at` is the call that needs a template's.
    pub(super) fn check_saved_body(&mut self, id: FunctionId, called_at: Option<Span>) {
        if self.model[id].unchecked_body.is_none() {
            return;
        }
        let Some(saved) = self.model[id].unchecked_body.take() else {
            return;
        };
        let mut checker = self.elsewhere(&saved.tree, saved.scope);
        checker.context.instantiated_at = checker.context.instantiated_at.or(called_at);
        checker.context.template_depth += usize::from(called_at.is_some());
        if let DeclKind::Function(written) = &saved.tree[saved.declaration].kind {
            checker.function_body(id, written);
        }
    }

    fn function_body(&mut self, id: FunctionId, written: &syntax::Function) {
        let Some(block) = written.body else { return };
        let (tree, first_variable) = (self.tree, self.model.variables.len() as u32);
        // Room for a usual body, so that its lists seldom have to grow.
        let length = (tree[block].tokens.last.0 - tree[block].tokens.first.0) as usize;
        self.body.uses.reserve(length / 3);
        self.body
            .locals
            .reserve(self.model[id].parameters.len() + length / 24);
        (self.body.result, self.body.owner) = (self.model[id].result, self.model[id].owner);
        self.body.locals.open();
        for &parameter in &self.model[id].parameters {
            self.body
                .locals
                .insert(self.model[parameter].name, Symbol::Variable(parameter));
        }
        // The parameters and the outermost block share one scope, except in old GLSL.
        if self.glsl
            && self
                .dialect
                .version()
                .is_none_or(|version| version.number == 100)
            || written.damaged
        {
            self.body.locals.open();
        }
        self.statements_of(block);
        self.close_block(tree[block].tokens);
        let tokens = tree[block].tokens;
        let damaged = tree.has_damage(tokens);
        let returns_something = !matches!(self.body.result, Type::Void | Type::Unknown);
        if returns_something
            && !damaged
            && !self.is_incomplete_at(tokens.last)
            && !self
                .dialect
                .target
                .host
                .doubts
                .contains(crate::source::Doubts::HOST_MACROS)
        {
            let is_plain = !self.glsl
                && !self.model[id].is_instance
                && self.dialect.target.stated.hlsl_version != Some(2016);
            if !self.body.returns_value {
                self.fault(
                    written.name_tokens,
                    Failure::Return(ReturnProblem::NoReturn(self.body.result)),
                );
            } else if is_plain && self.can_complete(block) {
                self.fault(
                    tokens.last,
                    Failure::Return(ReturnProblem::FallsOff(self.body.result)),
                );
            }
        }
        let mut uses = std::mem::take(&mut self.body.uses);
        uses.shrink_to_fit();
        self.model[id].body = Some(Arc::new(Body {
            uses,
            variables: first_variable..self.model.variables.len() as u32,
        }));
    }

    pub(super) fn close_block(&mut self, block: Tokens) {
        let end = self.tree.span(block).end;
        for symbol in self.body.locals.close() {
            if let Symbol::Variable(id) = symbol {
                self.model[id].visible_until = end;
            }
        }
    }
}
