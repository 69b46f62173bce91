//! Declarations of variables, parameters and fields.

use std::iter::repeat_n;

use super::{
    Checker, ConstantNeed, DeclarationProblem, Details, Failure, Length, Sink, Subject, Symbol,
    Type, UseKind, Value, Variable, VariableId, VariableKind,
};
use crate::dialect::gate::gate;
use crate::dialect::{Api, Stage};
use crate::preprocess::Flags;
use crate::source::Name;
use crate::syntax::{Declarator, ExprId, TokenId, Variables};
use crate::tables::modes::Modes;
use crate::tables::objects::{RegisterClass, Traits};
use crate::tables::variables;
use crate::tables::words::Qualifiers;

/// The storage that a GLSL qualifier gives a global.
const QUALIFIED_MODES: &[(Qualifiers, Modes)] = &[
    (Qualifiers::SHARED, Modes::SHARED),
    (Qualifiers::TASK_PAYLOAD, Modes::TASK_PAYLOAD),
    (Qualifiers::RAY_PAYLOAD, Modes::RAY_PAYLOAD),
    (Qualifiers::RAY_PAYLOAD_IN, Modes::RAY_PAYLOAD_IN),
    (Qualifiers::CALLABLE, Modes::CALLABLE_DATA),
    (Qualifiers::CALLABLE_IN, Modes::CALLABLE_DATA_IN),
    (Qualifiers::HIT_ATTRIBUTE, Modes::HIT_ATTRIBUTE),
    (Qualifiers::BUFFER, Modes::STORAGE_BUFFER),
    (Qualifiers::UNIFORM, Modes::UNIFORM),
    (Qualifiers::OUT, Modes::OUTPUT),
    (Qualifiers::IN.union(Qualifiers::ATTRIBUTE), Modes::INPUT),
];

const PER_SHADER_STORAGE: Qualifiers = Qualifiers::IN
    .union(Qualifiers::OUT)
    .union(Qualifiers::UNIFORM)
    .union(Qualifiers::BUFFER)
    .union(Qualifiers::SHARED);

impl Checker<'_> {
    /// `kind` is given for parameters. Otherwise it follows from where the declaration is.
    pub(super) fn variables(
        &mut self,
        variables: &Variables,
        kind: Option<VariableKind>,
        mut declared: impl FnMut(VariableId),
    ) {
        let details = self.details(&variables.specifiers);
        let base = self.resolve_type(variables.ty);
        let is_static = variables.specifiers.qualifiers.contains(Qualifiers::STATIC);
        let kind = kind.unwrap_or(match self.record {
            Some(record) if !is_static => VariableKind::Field(record),
            None if self.body.locals.is_open() => VariableKind::Local,
            _ => VariableKind::Global,
        });
        for (declarator, details) in variables
            .declarators
            .iter()
            .zip(repeat_n(details, variables.declarators.len()))
        {
            self.variable(variables, declarator, base, kind, details)
                .into_iter()
                .for_each(&mut declared);
        }
    }

    fn variable(
        &mut self,
        written: &Variables,
        declarator: &Declarator,
        base: Type,
        kind: VariableKind,
        mut details: Details,
    ) -> Option<VariableId> {
        let tree = self.tree;
        let token = declarator.name.unwrap_or(written.tokens.last);
        let name = declarator
            .name
            .map_or(Name::empty(), |name| tree[name].name);
        let ty = self.with_dimensions(base, &tree[declarator.dimensions]);
        self.annotate(&declarator.annotations, &mut details);
        let is_global = kind == VariableKind::Global;
        if is_global
            && self.glsl
            && name.starts_with("gl_")
            && !written
                .specifiers
                .qualifiers
                .contains(Qualifiers::SPIRV_INTRINSIC)
            && variables::table(self.language()).get(name).is_some()
        {
            self.note_builtin_variable(token);
            self.model.stage_layouts.push(super::StageLayout {
                span: tree.span(token),
                qualifiers: Qualifiers::empty(),
                details: details.into(),
            });
            return None;
        }
        let mut variable = Variable::new(name, tree.span(token), ty, kind);
        variable.declaration = tree.span(written.tokens);
        variable.qualifiers = written.specifiers.qualifiers;
        if !variable.is(Qualifiers::COLUMN_MAJOR) && tree[token].flags.contains(Flags::ROW_MAJOR) {
            variable.qualifiers |= Qualifiers::ROW_MAJOR;
        }
        variable.doubtful = details.has_unknown_layout()
            || tree.is_damaged(token)
            || tree[token].flags.contains(Flags::AFTER_MISSING_INCLUDE);
        variable.has_initializer = declarator.initializer.is_some();
        variable.mode = self.mode(&variable, &details);
        variable.value = match variable.mode {
            Modes::PARAMETER => Value::Parameter,
            Modes::LOCAL | Modes::PRIVATE | Modes::OUTPUT => Value::Runtime,
            mode if mode.is_empty() => Value::Runtime,
            _ => Value::Varying,
        };
        if let Some(scope) = declarator.scope {
            // The definition of a static member that its struct already declares.
            let scope = self.qualifier_scope(scope)?;
            self.within(scope, |this| {
                declarator
                    .initializer
                    .map(|value| this.initialize(ty, value))
            });
            return None;
        }
        let faults = self.out.faults.len();
        self.check_declaration(&variable, written, declarator);
        if self.out.faults.len() == faults {
            self.restrict_variable(&variable, written, declarator);
        }
        // What is wrong with it has been said.
        variable.doubtful |= self.out.faults.len() > faults;
        if details.has("location") {
            self.require_location(&variable, token);
        }
        // A struct must not hold itself, or nothing that walks its fields would end.
        if matches!(kind, VariableKind::Field(_))
            && ty.innermost().as_struct().is_some_and(|id| {
                !self.model[id].complete && self.model[id].kind != super::StructKind::Reference
            })
        {
            variable.ty = Type::Unknown;
        }
        let is_resized = self.glsl
            && matches!(self.declared_here(name), Some(Symbol::Variable(earlier)) if self.model[earlier].ty.element_count() == Length::Unsized);
        let is_extern_again = !self.glsl
            && is_global
            && details.words.iter().any(|(_, word)| word.name == "extern")
            && self.declared_here(name).is_some();
        let id = variable.add_to(self.model);
        let declare = |this: &mut Self| match declarator.name {
            Some(_) if is_resized || is_extern_again => this.bind(name, Symbol::Variable(id)),
            Some(token) => this.declare(token, Symbol::Variable(id)),
            None => {}
        };
        // In GLSL a name is not yet in scope in its own initializer.
        if !self.glsl {
            declare(self);
        }
        let mark = self.body.uses.len();
        if kind == VariableKind::Local {
            self.note_computed(token.into(), ty);
        }
        declarator
            .initializer
            .inspect(|&value| self.variable_initializer(id, value, &details));
        if self.glsl {
            declare(self);
        }
        match kind {
            VariableKind::Local => self.flow_into(mark, Sink::Local(id)),
            _ => details.initializer = self.body.uses.split_off(mark),
        }
        self.model[id].details = details.shared();
        match kind {
            VariableKind::Field(record) => self.model[record].fields.push(id),
            VariableKind::Global if !self.context.generic => drop(self.model.globals.push(id)),
            _ => {}
        }
        Some(id)
    }

    fn variable_initializer(&mut self, id: VariableId, initializer: ExprId, details: &Details) {
        let (ty, value) = self.initialize(self.model[id].ty, initializer);
        let variable = &mut self.model[id];
        variable.ty = ty;
        let (is_const, is_global) = (
            variable.is(Qualifiers::CONST),
            variable.kind == VariableKind::Global,
        );
        if is_const && variable.kind != VariableKind::Parameter {
            let is_specialized = details.has("constant_id") || details.has("vk::constant_id");
            // FXC takes the default of a `const` uniform as its value.
            variable.value = if is_specialized || variable.mode == Modes::UNIFORM_BUFFER {
                Value::Constant
            } else {
                value
            };
        }
        let may_vary = match (is_global, is_const || variable.is(Qualifiers::UNIFORM)) {
            (true, true) => {
                self.dialect.version().is_none()
                    || self
                        .dialect
                        .enables("GL_EXT_shader_non_constant_global_initializers")
            }
            (true, false) => {
                gate!("110 GL_EXT_shader_non_constant_global_initializers").is_open(self.dialect)
            }
            (false, true) => gate!("420 GL_ARB_shading_language_420pack").is_open(self.dialect),
            (false, false) => true,
        };
        if self.glsl && !may_vary && !value.is_constant() {
            self.fault(
                self.tokens(initializer),
                Failure::NotConstant(ConstantNeed::Initializer),
            );
        }
    }

    pub(super) fn mode(&self, variable: &Variable, details: &Details) -> Modes {
        let object = variable
            .ty
            .innermost()
            .as_object()
            .map(|object| object.kind);
        let is_block = variable
            .ty
            .innermost()
            .as_struct()
            .is_some_and(|id| self.model[id].kind == super::StructKind::Block);
        let has = |names: &[&str]| names.iter().any(|name| details.has(name));
        match variable.kind {
            VariableKind::Parameter => return Modes::PARAMETER,
            VariableKind::Local if variable.is(Qualifiers::STATIC) => return Modes::PRIVATE,
            VariableKind::Local => return Modes::LOCAL,
            VariableKind::Field(_) | VariableKind::Constant => return Modes::empty(),
            VariableKind::Global | VariableKind::Block => {}
        }
        if has(&["push_constant", "vk::push_constant"]) {
            return Modes::PUSH_CONSTANT;
        }
        if has(&[
            "shaderRecordEXT",
            "shaderRecordNV",
            "vk::shader_record_ext",
            "vk::shader_record_nv",
        ]) {
            return Modes::SHADER_RECORD;
        }
        let is_image = object.is_some_and(|kind| kind.has_texels() && kind.is(Traits::Storage));
        if !self.glsl {
            return match object {
                _ if variable.is(Qualifiers::SHARED) => Modes::SHARED,
                _ if has(&["vk::ext_builtin_output"]) => Modes::OUTPUT,
                _ if variable.is(Qualifiers::STATIC)
                    || has(&["vk::constant_id", "vk::ext_storage_class"]) =>
                {
                    Modes::PRIVATE
                }
                _ if is_image => Modes::IMAGE,
                Some(kind) if kind.register == Some(RegisterClass::ConstantBuffer) => {
                    Modes::UNIFORM_BUFFER
                }
                Some(kind) if kind.is(Traits::Structured | Traits::Bytes | Traits::Constants) => {
                    Modes::STORAGE_BUFFER
                }
                Some(_) => Modes::UNIFORM,
                None => Modes::UNIFORM_BUFFER,
            };
        }
        match QUALIFIED_MODES
            .iter()
            .find(|(qualifiers, _)| variable.is(*qualifiers))
            .map(|&(_, mode)| mode)
        {
            Some(Modes::UNIFORM) if is_block => Modes::UNIFORM_BUFFER,
            Some(Modes::UNIFORM) if is_image => Modes::IMAGE,
            Some(mode) => mode,
            None if !variable.is(Qualifiers::VARYING) => Modes::PRIVATE,
            None if self.dialect.target.stated.stage == Some(Stage::Fragment) => Modes::INPUT,
            None => Modes::OUTPUT,
        }
    }

    fn check_declaration(
        &mut self,
        variable: &Variable,
        written: &Variables,
        declarator: &Declarator,
    ) {
        let Some(token) = declarator.name else { return };
        let (ty, element) = (variable.ty, variable.ty.innermost());
        let is_local = variable.kind == VariableKind::Local;
        let is_stored = is_local || variable.kind == VariableKind::Global;
        let is_opaque = element
            .as_object()
            .is_some_and(|object| !object.kind.is(Traits::Local));
        let lacks_precision = self.dialect.is_es()
            && self.dialect.target.stated.stage == Some(Stage::Fragment)
            && element.scalar() == Some(crate::tables::numeric::Scalar::F32)
            && !variable.is(Qualifiers::PRECISION)
            && !self.model.has_float_precision;
        let is_incomplete = |id: super::StructId| {
            !self.model[id].complete
                && self.model[id].kind == super::StructKind::Plain
                && self.model[id].instance_of.is_none()
        };
        let problem = if element == Type::Void {
            DeclarationProblem::Void
        } else if element.as_struct().is_some_and(is_incomplete)
            && variable.kind != VariableKind::Parameter
            && !variable.is(Qualifiers::STATIC)
        {
            DeclarationProblem::Incomplete(element)
        } else if (is_local
            || is_stored && variable.is(Qualifiers::STATIC) && self.record.is_none())
            && !variable.has_initializer
            && !self.glsl
            && ty.element_count() == Length::Unsized
            && !is_opaque
        {
            DeclarationProblem::NeedsSize
        } else if !self.glsl {
            return;
        } else if lacks_precision {
            // One statement mends them all, so one message is enough.
            self.model.has_float_precision = true;
            DeclarationProblem::NoPrecision
        } else if is_stored && variable.is(Qualifiers::CONST) && !variable.has_initializer {
            DeclarationProblem::NeedsInitializer
        } else if variable.has_initializer
            && (variable.mode.intersects(Modes::INPUT | Modes::OUTPUT)
                || variable.mode == Modes::UNIFORM && self.dialect.is_es())
        {
            DeclarationProblem::NoInitializerAllowed
        } else if is_local && variable.is(PER_SHADER_STORAGE) {
            let storage = written.specifiers.words.iter().find(|(_, word)| {
                Qualifiers::of(self.language(), &word.name).intersects(PER_SHADER_STORAGE)
            });
            DeclarationProblem::LocalStorage(storage.map_or(Name::empty(), |(_, word)| word.name))
        } else if is_stored
            && is_opaque
            && !variable.is(Qualifiers::UNIFORM | Qualifiers::OTHER_STORAGE)
            && !self.has_bindless_handles()
        {
            DeclarationProblem::OpaqueOutsideUniform(element)
        } else {
            return self
                .require_arithmetic(token.into(), if is_local { element } else { Type::Unknown });
        };
        self.fault(token, Failure::Declaration(problem));
    }

    /// Vertex inputs and fragment outputs got locations first.
    fn require_location(&mut self, variable: &Variable, token: TokenId) {
        let (feature, gate) = match (variable.mode, self.dialect.target.stated.stage) {
            (Modes::UNIFORM, _) => (
                "a location on a uniform",
                gate!("430 es310 GL_ARB_explicit_uniform_location"),
            ),
            (Modes::INPUT, Some(Stage::Vertex)) | (Modes::OUTPUT, Some(Stage::Fragment)) => return,
            (Modes::INPUT | Modes::OUTPUT, Some(_)) => (
                "a location between two stages",
                gate!("410 es310 GL_ARB_separate_shader_objects"),
            ),
            _ => return,
        };
        self.require(token, Subject::Feature(feature), gate);
    }

    pub(super) fn has_bindless_handles(&self) -> bool {
        self.dialect.target.stated.api != Some(Api::Vulkan)
            && (self.dialect.enables("GL_ARB_bindless_texture") || self.dialect.version().is_none())
    }

    /// Records that a value of this type is computed, if that may need a capability.
    pub(super) fn note_computed(&mut self, at: crate::syntax::Tokens, ty: Type) {
        if needs_noting(ty) {
            self.add_use(at, UseKind::Compute(ty));
        }
    }
}

pub(super) fn needs_noting(ty: Type) -> bool {
    match ty.innermost() {
        Type::Numeric(numeric) => !numeric.scalar.row().capability.is_empty(),
        Type::Struct(..) | Type::Object(_) => true,
        _ => false,
    }
}
