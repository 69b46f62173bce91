//! Variables, parameters and fields.

use std::iter::repeat_n;

use crate::dialect::{Feature, Stage};
use crate::preprocess::Flags;
use crate::sema::{
    Checker, Definition, Details, Failure, Item, Length, StmtKind, StructKind, Symbol, Type, Value,
    Variable, VariableId, VariableItem, VariableKind,
};
use crate::source::{Doubts, Name};
use crate::syntax::{Declarator, ExprId, TokenId, Variables};
use crate::tables::modes::Modes;
use crate::tables::numeric::Scalar;
use crate::tables::objects::Traits;
use crate::tables::variables;
use crate::tables::words::Qualifiers;

impl Checker<'_> {
    /// `kind` is given for parameters. Otherwise it follows from where the declaration is.
    pub fn variables(
        &mut self,
        written: &Variables,
        kind: Option<VariableKind>,
        declared: &mut dyn FnMut(VariableId),
    ) {
        let details = self.details(&written.specifiers);
        let base = self.resolve_type(written.ty);
        if base == Type::Unknown {
            self.require_template_arguments(written.ty);
        }
        if let (Some(owner), Type::Struct(_, name)) = (self.record, base)
            && name.is_empty()
            && written.declarators.is_empty()
        {
            // Its members become those of the struct around it.
            let scope = self.model[owner].scope;
            self.model[scope].doubts |= Doubts::UNMODELLED;
        }
        let is_static = written.specifiers.qualifiers.contains(Qualifiers::STATIC);
        let kind = kind.unwrap_or(match self.record {
            Some(record) if !is_static => VariableKind::Field(record),
            None if self.locals.is_open() => VariableKind::Local,
            _ => VariableKind::Global,
        });
        let each_details = repeat_n(details, written.declarators.len());
        for (declarator, mut details) in written.declarators.iter().zip(each_details) {
            let variable = self.variable_as_written(written, declarator, base, kind, &mut details);
            if let Some(id) = self.add_variable(variable, details, written, declarator) {
                declared(id);
            }
        }
    }

    fn variable_as_written(
        &mut self,
        written: &Variables,
        declarator: &Declarator,
        base: Type,
        kind: VariableKind,
        details: &mut Details,
    ) -> Variable {
        let tree = self.tree;
        let token = declarator.name.unwrap_or(written.tokens.last);
        let name = declarator
            .name
            .map_or(Name::empty(), |name| tree[name].name);
        let ty = self.with_dimensions(base, &tree[declarator.dimensions]);
        self.annotate(&declarator.annotations, details);
        let mut variable = Variable {
            declaration: tree.span(written.tokens),
            qualifiers: written.specifiers.qualifiers,
            doubts: tree.doubts_at(token) | details.doubts(),
            has_initializer: declarator.initializer.is_some(),
            ..Variable::new(name, tree.span(token), ty, kind)
        };
        if tree[token].flags.contains(Flags::ROW_MAJOR) && !variable.is(Qualifiers::COLUMN_MAJOR) {
            variable.qualifiers |= Qualifiers::ROW_MAJOR;
        }
        if self.model.relaxes_floats
            && !variable.is(Qualifiers::PRECISION)
            && ty.innermost().scalar() == Some(Scalar::F32)
        {
            variable.qualifiers |= Qualifiers::RELAXED;
        }
        variable.mode = self.mode(&variable, details);
        variable.value = match variable.mode {
            Modes::PARAMETER => Value::Parameter,
            Modes::LOCAL | Modes::PRIVATE | Modes::OUTPUT => Value::Runtime,
            mode if mode.is_empty() => Value::Runtime,
            _ => Value::Varying,
        };
        variable
    }

    /// Returns `None` if it only says more of a variable that exists.
    fn add_variable(
        &mut self,
        mut variable: Variable,
        mut details: Details,
        written: &Variables,
        declarator: &Declarator,
    ) -> Option<VariableId> {
        let token = declarator.name.unwrap_or(written.tokens.last);
        if self.redeclares_builtin(&variable) {
            self.note_builtin_variable(token);
            self.size_builtin(variable.name, variable.ty);
            self.add_stage_layout(variable.span, Qualifiers::empty(), details.clone());
            variable.details = details.shared();
            self.item(token, Item::Redeclaration(Box::new(variable)));
            return None;
        }
        if let Some(scope) = declarator.scope {
            self.define_static_member(scope, variable.ty, declarator.initializer);
            return None;
        }
        self.require_complete_type(&mut variable, token);
        self.require_features_of(&variable, &details, token);
        let kind = variable.kind;
        let is_repeat = self.may_repeat(&variable);
        let id = variable.add_to(self.model);
        let is_early = self.allows(Feature::NameInOwnInitializer);
        if is_early {
            self.name_variable(id, declarator.name, is_repeat);
        }
        self.define(id, declarator.initializer, &mut details);
        if !is_early {
            self.name_variable(id, declarator.name, is_repeat);
        }
        self.model[id].details = details.shared();
        self.model.note_if_marked(id);
        match kind {
            VariableKind::Field(record) => self.model[record].fields.push(id),
            VariableKind::Global if !self.context.generic => self.add_global(id),
            _ => {}
        }
        if let Some(token) = declarator.name {
            let item = VariableItem {
                id,
                written_type: written.ty,
                initializer: declarator.initializer,
                is_member: self.record.is_some(),
            };
            self.item(token, Item::Variable(item));
        }
        Some(id)
    }

    fn redeclares_builtin(&self, variable: &Variable) -> bool {
        variable.kind == VariableKind::Global
            && self.dialect.spelling().reserves(&variable.name)
            && !variable.is(Qualifiers::SPIRV_INTRINSIC)
            && variables::table(self.language())
                .get(variable.name)
                .is_some()
    }

    /// `int S::member = 1;`
    fn define_static_member(&mut self, path: ExprId, ty: Type, initializer: Option<ExprId>) {
        if let Some(scope) = self.qualifier_scope(path)
            && let Some(initializer) = initializer
        {
            self.within(scope, |this| this.initializer(ty, initializer));
        }
    }

    fn require_complete_type(&mut self, variable: &mut Variable, token: TokenId) {
        let element = match variable.ty.innermost() {
            Type::Object(buffer)
                if buffer.kind.is(Traits::Constants | Traits::Structured)
                    && variable.kind == VariableKind::Global =>
            {
                buffer.element
            }
            other => other,
        };
        let Some(record) = element.as_struct().map(|id| &self.model[id]) else {
            return;
        };
        if record.complete || record.kind == StructKind::Reference {
            return;
        }
        let may_wait = record.kind == StructKind::Block
            || record.is_instance()
            || variable.kind == VariableKind::Parameter
            || variable.is(Qualifiers::STATIC);
        if !may_wait {
            self.fail(token, Failure::IncompleteType(element));
            variable.doubts |= Doubts::DAMAGED;
        }
        // A struct must not hold itself, or nothing that walks its fields would end.
        if matches!(variable.kind, VariableKind::Field(_)) {
            variable.ty = Type::Unknown;
        }
    }

    fn require_features_of(&mut self, variable: &Variable, details: &Details, token: TokenId) {
        match variable.kind {
            VariableKind::Local => self.require_arithmetic(token.into(), variable.ty.innermost()),
            VariableKind::Global if variable.is(Qualifiers::IN | Qualifiers::OUT) => {
                self.require_feature(token, Feature::StageVariables);
            }
            _ => {}
        }
        if !details.has("location") {
            return;
        }
        match (variable.mode, self.dialect.stated().stage) {
            (Modes::UNIFORM, _) => self.require_feature(token, Feature::UniformLocations),
            // These got locations first.
            (Modes::INPUT, Some(Stage::Vertex)) | (Modes::OUTPUT, Some(Stage::Fragment)) => {}
            (Modes::INPUT | Modes::OUTPUT, Some(_)) => {
                self.require_feature(token, Feature::VaryingLocations)
            }
            _ => {}
        }
    }

    /// An `extern` global may be declared again, and so may an array in order to give its size.
    fn may_repeat(&self, variable: &Variable) -> bool {
        if variable.kind == VariableKind::Global && variable.is(Qualifiers::EXTERN) {
            return self.declared_here(variable.name).is_some();
        }
        if !self.allows(Feature::ImplicitlySizedArrays) {
            return false;
        }
        match self.declared_here(variable.name) {
            Some(Symbol::Variable(earlier)) => {
                let earlier = self.model[earlier].ty;
                earlier.element_count() == Length::Unsized
                    && earlier.array_element() == variable.ty.array_element()
            }
            _ => false,
        }
    }

    fn name_variable(&mut self, id: VariableId, name: Option<TokenId>, is_repeat: bool) {
        match name {
            Some(token) if is_repeat => self.bind(self.name(token), Symbol::Variable(id)),
            Some(token) => self.declare(token, Symbol::Variable(id)),
            None => {}
        }
    }

    /// A local is defined in its function's body. Any other initializer is a body of its own.
    fn define(&mut self, id: VariableId, initializer: Option<ExprId>, details: &mut Details) {
        if self.model[id].kind == VariableKind::Local {
            return self.add_definition(id, initializer, details);
        }
        let Some(written) = initializer else { return };
        let (mut body, ()) = self.in_new_body(|this| this.add_definition(id, initializer, details));
        body.owner = self.record;
        body.root = Some(body.add_stmt(StmtKind::Define(0..1), self.tokens(written)));
        details.initializer = Some(self.keep_body(body));
    }

    fn add_definition(&mut self, id: VariableId, initializer: Option<ExprId>, details: &Details) {
        let mut definition = Definition {
            variable: id,
            initializer: None,
        };
        if let Some(written) = initializer {
            let (ty, expr) = self.initializer(self.model[id].ty, written);
            definition.initializer = Some(expr);
            let variable = &mut self.model[id];
            variable.ty = ty;
            if variable.is(Qualifiers::CONST) && variable.kind != VariableKind::Parameter {
                // The host may replace a default, but only DXC holds that against a uniform.
                variable.value = match variable.mode {
                    _ if details.is(Qualifiers::SPECIALIZED) => Value::Constant,
                    Modes::UNIFORM_BUFFER if self.dialect.target.is_shader_model_6() => {
                        Value::Varying
                    }
                    Modes::UNIFORM_BUFFER => Value::Constant,
                    _ => self.body[expr].value,
                };
                self.note_specialization(id, details);
            }
        }
        self.body.definitions.push(definition);
    }

    /// A global that is computed from a specialization constant is one too.
    fn note_specialization(&mut self, id: VariableId, details: &Details) {
        let is_computed = || {
            self.model[id].kind == VariableKind::Global
                && self
                    .body
                    .variables()
                    .any(|used| self.model[used].is(Qualifiers::SPECIALIZED))
        };
        if details.is(Qualifiers::SPECIALIZED) || is_computed() {
            self.model[id].qualifiers |= Qualifiers::SPECIALIZED;
        }
    }
}
