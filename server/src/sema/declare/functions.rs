//! The signatures of functions, and which declarations are of one function.

use crate::dialect::Feature;
use crate::sema::symbols::Saved;
use crate::sema::{
    Checker, Failure, Function, FunctionId, FunctionItem, Item, Length, ScopeId, Symbol, Type,
    Variable, VariableId, VariableKind, passing,
};
use crate::source::{Doubts, Span};
use crate::syntax::{self, DeclId, TokenId};

impl Checker<'_> {
    pub fn function(&mut self, declaration: DeclId, written: &syntax::Function) {
        let scope = self.scope_of_function(written);
        let is_local = self.locals.is_open();
        let locals = self.locals.suspend();
        let id = self.within(scope, |this| {
            let function = this.signature(declaration, written);
            let is_first = this.lookup(written.name).is_none();
            let id = this.declare_function(function, written);
            let is_member = this.record.is_some();
            let item = FunctionItem {
                id,
                declaration,
                is_member,
                is_local,
                is_first,
            };
            this.item(written.name_tokens, Item::Function(item));
            id
        });
        self.locals.resume(locals);
        self.infer_body_in_turn(id);
    }

    /// A method may use members that are declared after it, so it waits for them.
    pub fn infer_body_in_turn(&mut self, id: FunctionId) {
        if self.record.is_some() {
            self.waiting_methods.push(id);
        } else {
            self.infer_saved_body(id, None);
        }
    }

    fn scope_of_function(&mut self, written: &syntax::Function) -> ScopeId {
        let Some(path) = written.scope else {
            // A prototype inside a function declares a function outside it.
            return if self.locals.is_open() {
                ScopeId::GLOBAL
            } else {
                self.scope
            };
        };
        self.qualifier_scope(path).unwrap_or_else(|| {
            let unknown = self.new_scope(None, Span::BUILTIN);
            self.model[unknown].doubts = Doubts::UNMODELLED;
            unknown
        })
    }

    /// The function with its parameters, not yet under any name. Its body is saved for `infer`.
    pub fn signature(&mut self, declaration: DeclId, written: &syntax::Function) -> Function {
        let tree = self.tree;
        let mut details = self.details(&written.specifiers);
        if let Some(token) = written.semantic {
            self.semantic(token, &mut details);
        }
        let result = self.resolve_type(written.result);
        let parameters = self.parameters(written);
        let required = parameters
            .iter()
            .take_while(|&&id| !self.model[id].has_initializer);
        let span = tree.span(written.name_tokens);
        let has_body = written.body.is_some();
        Function {
            name: written.name,
            span,
            definition: has_body.then_some(span),
            declaration: tree.span(tree[declaration].tokens),
            result,
            required: required.count(),
            parameters,
            owner: self.record,
            qualifiers: written.specifiers.qualifiers,
            previous_overload: None,
            template: None,
            is_instance: self.context.generic || self.context.instantiated_at.is_some(),
            doubts: if written.damaged {
                Doubts::DAMAGED
            } else {
                Doubts::empty()
            },
            body: None,
            untyped_body: has_body.then(|| self.save(declaration)),
            details: details.shared(),
        }
    }

    pub fn save(&self, declaration: DeclId) -> Saved {
        Saved {
            tree: self.tree.clone(),
            declaration,
            scope: self.scope,
        }
    }

    fn parameters(&mut self, written: &syntax::Function) -> Vec<VariableId> {
        let mut parameters = Vec::with_capacity(written.parameters.len());
        let owner = self.record.take();
        self.locals.open();
        for parameter in &written.parameters {
            self.variables(parameter, Some(VariableKind::Parameter), &mut |id| {
                parameters.push(id)
            });
        }
        self.locals.close(|_| {});
        self.record = owner;
        parameters
    }

    pub fn declare_function(
        &mut self,
        mut function: Function,
        written: &syntax::Function,
    ) -> FunctionId {
        let token = written.name_tokens.first;
        let name = function.name;
        if let Some(Symbol::Function(last)) = self.declared_here(name) {
            if self.may_try_overloads(last, written.name_tokens)
                && let Some(earlier) = self.same_overload(last, &function)
            {
                return self.declare_again(earlier, function, token);
            }
            function.previous_overload = Some(last);
        }
        let id = function.add_to(self.model);
        // An operator's name is more than its first token.
        if self.name(token) == name {
            self.declare(token, Symbol::Function(id));
        } else {
            self.bind(name, Symbol::Function(id));
        }
        id
    }

    fn declare_again(&mut self, id: FunctionId, function: Function, token: TokenId) -> FunctionId {
        self.note_declaration(token, Symbol::Function(id));
        let earlier = self.model[id].clone();
        if let Some(span) = earlier.definition
            && function.definition.is_some()
        {
            if !function.is_instance && !self.may_be_another_overload(&function) {
                let name = function.name;
                self.fail(
                    token,
                    Failure::Redefinition {
                        name,
                        earlier: span,
                    },
                );
            }
            return function.add_to(self.model);
        }
        if let Some(failure) = self.disagreement(&earlier, &function) {
            self.fail(token, failure);
        }
        if function.definition.is_some() {
            self.model[id] = Function {
                span: earlier.span,
                owner: earlier.owner,
                previous_overload: earlier.previous_overload,
                required: earlier.required.min(function.required),
                details: function.details.or(earlier.details),
                qualifiers: earlier.qualifiers | function.qualifiers,
                ..function
            };
        }
        id
    }

    /// Between two declarations of one function.
    fn disagreement(&self, first: &Function, second: &Function) -> Option<Failure> {
        let earlier = first.span;
        let results = [first.result, second.result];
        if results[0] != results[1] && !results.contains(&Type::Unknown) {
            return Some(Failure::ResultDiffers { earlier });
        }
        let any_pair = |test: fn(&Variable, &Variable) -> bool| {
            let mut pairs = first.parameters.iter().zip(&second.parameters);
            pairs.any(|(&one, &other)| test(&self.model[one], &self.model[other]))
        };
        if !self.allows(Feature::FineOverloads)
            && any_pair(|one, other| passing(one.qualifiers) != passing(other.qualifiers))
        {
            return Some(Failure::DirectionDiffers { earlier });
        }
        let repeats_default = !self.allows(Feature::RepeatedDefaults)
            && !self.may_be_another_overload(second)
            && any_pair(|one, other| one.has_initializer && other.has_initializer);
        repeats_default.then_some(Failure::DefaultRepeated { earlier })
    }

    /// HLSL tells types apart by more than we keep: `unorm`, a sample count, `half` from `min16float`.
    fn may_be_another_overload(&self, function: &Function) -> bool {
        if !self.allows(Feature::FineOverloads) {
            return false;
        }
        let is_blurred = |&id: &VariableId| {
            let ty = self.model[id].ty.innermost();
            ty.as_object().is_some() || ty.scalar().is_some_and(|scalar| scalar.bits() == 16)
        };
        function.name == "operator conversion" || function.parameters.iter().any(is_blurred)
    }

    fn same_overload(&self, last: FunctionId, function: &Function) -> Option<FunctionId> {
        let is_plain = |function: &Function| function.template.is_none() && !function.is_doubtful();
        if !is_plain(function) {
            return None;
        }
        self.model.overloads(last).find(|&id| {
            let earlier = &self.model[id];
            let mut pairs = earlier.parameters.iter().zip(&function.parameters);
            is_plain(earlier)
                && earlier.parameters.len() == function.parameters.len()
                && pairs.all(|(&one, &other)| {
                    self.is_same_parameter(&self.model[one], &self.model[other])
                })
        })
    }

    fn is_same_parameter(&self, first: &Variable, second: &Variable) -> bool {
        let is_known =
            !first.ty.innermost().is_opaque_to_us() && first.ty.element_count() != Length::Unknown;
        let differ_in_direction =
            passing(first.qualifiers).writes() != passing(second.qualifiers).writes();
        first.ty == second.ty
            && is_known
            && !(differ_in_direction && self.allows(Feature::FineOverloads))
    }
}
