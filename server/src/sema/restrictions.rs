//! What the shared grammar parses but one language does not allow.

use super::{
    Checker, DeclarationProblem, Failure, Function, Object, ScopeId, StructKind, Subject, Type,
    Variable, VariableKind,
};
use crate::dialect::gate::{Gate, gate};
use crate::source::Name;
use crate::syntax::{self, Annotation, Declarator, ExprKind, TokenId, Variables};
use crate::tables::builtins;
use crate::tables::modes::Modes;
use crate::tables::objects::Traits;
use crate::tables::words::Qualifiers;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construct {
    AmbiguousCall,
    AtomicOnLocal,
    BuiltinRedefined,
    ChoiceOfAggregates,
    ChoiceOfOpaques,
    CombinedSampler,
    JumpPastInitializer,
    OmittedFromBlock,
    BracketsBeforeName,
    BufferOutsideBlock,
    DefaultArgument,
    DefaultNotLast,
    DirectionOutsideParameter,
    EmptyStruct,
    FieldInitializer,
    LayoutNeedsValue,
    LayoutTakesNoValue,
    ListOutsideDeclaration,
    LocalGroupShared,
    LocalSemantic,
    MainSignature,
    MatrixAmongArguments,
    Method,
    MethodWithoutObject,
    NegativeLayout,
    OpaqueInBlock,
    OpaqueOutput,
    SecondDefault,
    SharedInitializer,
    StatementBeforeCase,
    StorageOnFunction,
    StructConstructor,
    UncalledMethod,
}

impl Checker<'_> {
    pub(super) fn forbid(&mut self, at: impl Into<syntax::Tokens>, construct: Construct) {
        self.fault(at, Failure::Forbidden(construct));
    }

    pub(super) fn restrict_variable(
        &mut self,
        variable: &Variable,
        written: &Variables,
        declarator: &Declarator,
    ) {
        let Some(token) = declarator.name else { return };
        let construct = match variable.kind {
            _ if self.glsl => self.forbidden_in_glsl(variable, declarator),
            // Cg and FXC allow more, and only shader model 6 rules them out.
            _ if !self.dialect.target.is_shader_model_6() => None,
            _ if matches!(self.tree[written.ty].kind, ExprKind::Index { .. }) => {
                Some(Construct::BracketsBeforeName)
            }
            VariableKind::Field(_) if variable.has_initializer => Some(Construct::FieldInitializer),
            VariableKind::Local | VariableKind::Global
                if variable.is(Qualifiers::IN | Qualifiers::OUT) =>
            {
                Some(Construct::DirectionOutsideParameter)
            }
            VariableKind::Local if variable.is(Qualifiers::SHARED) => {
                Some(Construct::LocalGroupShared)
            }
            VariableKind::Local => declarator
                .annotations
                .iter()
                .any(|annotation| matches!(annotation, Annotation::Semantic(_)))
                .then_some(Construct::LocalSemantic),
            _ => None,
        };
        match construct {
            Some(construct) => self.forbid(token, construct),
            None if self.glsl && variable.kind == VariableKind::Global => {
                self.restrict_glsl_global(variable, token)
            }
            None => {}
        }
    }

    fn forbidden_in_glsl(&self, variable: &Variable, declarator: &Declarator) -> Option<Construct> {
        let is_handle = variable
            .ty
            .innermost()
            .as_object()
            .is_some_and(|object| object.kind.has_texels() || object.kind.is(Traits::Sampler));
        let is_opaque = is_handle
            && !self.has_bindless_handles()
            && !self.dialect.target.stated.relaxed_vulkan
            && !self.dialect.enables("GL_EXT_descriptor_heap");
        let is_null = |value: syntax::ExprId| matches!(self.tree[value].kind, ExprKind::List(items) if self.tree[items].is_empty());
        Some(match variable.kind {
            VariableKind::Parameter if variable.has_initializer => Construct::DefaultArgument,
            VariableKind::Parameter if is_opaque && variable.is(Qualifiers::OUT) => {
                Construct::OpaqueOutput
            }
            VariableKind::Field(_) if variable.has_initializer => Construct::FieldInitializer,
            VariableKind::Field(id) if is_opaque && self.model[id].kind == StructKind::Block => {
                Construct::OpaqueInBlock
            }
            VariableKind::Global
                if variable
                    .qualifiers
                    .contains(Qualifiers::IN | Qualifiers::OUT)
                    && !self.dialect.enables("GL_EXT_shader_framebuffer_fetch")
                    && !self
                        .dialect
                        .enables("GL_EXT_shader_framebuffer_fetch_non_coherent") =>
            {
                Construct::DirectionOutsideParameter
            }
            VariableKind::Global
                if variable.mode == Modes::STORAGE_BUFFER
                    && variable.ty.innermost().numeric().is_some() =>
            {
                Construct::BufferOutsideBlock
            }
            VariableKind::Global
                if variable.mode == Modes::SHARED
                    && declarator.initializer.is_some_and(|value| !is_null(value)) =>
            {
                Construct::SharedInitializer
            }
            _ => return None,
        })
    }

    fn restrict_glsl_global(&mut self, variable: &Variable, token: TokenId) {
        if variable.is(Qualifiers::IN | Qualifiers::OUT) {
            self.require(
                token,
                Subject::Feature("`in` or `out` outside a function"),
                gate!("130 es300"),
            );
        }
        let element = variable.ty.innermost();
        let Some(kind) = element
            .as_object()
            .map(|object| object.kind)
            .filter(|kind| self.dialect.is_es() && kind.has_texels())
        else {
            return;
        };
        let has_default =
            kind.is(Traits::External) || ["sampler2D", "samplerCube"].contains(&kind.name.as_str());
        // One statement mends them all, so one message is enough.
        if !has_default
            && !variable.is(Qualifiers::PRECISION)
            && !self.is_incomplete_at(token)
            && kind.is(Traits::Combined | Traits::Storage)
            && self.model.precise_types.insert(element, ()).is_none()
        {
            self.fault(
                token,
                Failure::Declaration(DeclarationProblem::NoOpaquePrecision(element)),
            );
        }
    }

    fn is_core_builtin(&self, name: Name) -> bool {
        let is_core = |gate: &Gate| {
            gate.extensions.is_empty()
                && gate
                    .obstacle_in(self.dialect, self.dialect.target.stated.stage)
                    .is_none()
        };
        builtins::functions(self.language())
            .get(name)
            .is_some_and(|builtin| builtin.rows().iter().any(|row| is_core(&row.gate)))
    }

    /// The two sides of `?:`.
    pub(super) fn restrict_choice(&mut self, ty: Type, at: syntax::Tokens) {
        if self.glsl
            && ty
                .as_object()
                .is_some_and(|object| object.kind.has_texels())
            && !self.has_bindless_handles()
        {
            self.forbid(at, Construct::ChoiceOfOpaques);
        } else if matches!(ty, Type::Struct(..) | Type::Array(_))
            && self.dialect.target.is_shader_model_6()
        {
            self.forbid(at, Construct::ChoiceOfAggregates);
        }
    }

    /// `sampler2D(texture, sampler)`
    pub(super) fn restrict_combination(
        &mut self,
        made: &Object,
        arguments: &[Type],
        at: syntax::Tokens,
    ) {
        const FORM: Traits = Traits::D1
            .union(Traits::D2)
            .union(Traits::D3)
            .union(Traits::Cube)
            .union(Traits::Array)
            .union(Traits::MS);
        let fits = match arguments {
            _ if arguments.contains(&Type::Unknown) || !made.kind.is(Traits::Combined) => true,
            [Type::Object(texture), Type::Object(sampler)] => {
                sampler.kind.is(Traits::Sampler)
                    && texture.kind.traits & FORM == made.kind.traits & FORM
            }
            [Type::Numeric(_)] => true,
            _ => self.has_bindless_handles(),
        };
        if !fits {
            self.forbid(at, Construct::CombinedSampler);
        }
    }

    pub(super) fn restrict_function(&mut self, function: &Function, written: &syntax::Function) {
        let name = written.name_tokens;
        if written.damaged {
            return;
        }
        if !self.glsl {
            // An earlier declaration may have given the later defaults.
            let is_first =
                self.lookup(function.name).is_none() && self.dialect.target.is_shader_model_6();
            let mut optional = written
                .parameters
                .iter()
                .skip(function.required)
                .flat_map(|parameter| &parameter.declarators);
            if let Some(bare) =
                optional.find(|declarator| is_first && declarator.initializer.is_none())
            {
                self.forbid(
                    bare.name.map_or(name, Into::into),
                    Construct::DefaultNotLast,
                );
            }
            return;
        }
        let is_storage = |word: &str| {
            matches!(
                word,
                "uniform" | "in" | "out" | "buffer" | "shared" | "varying" | "attribute"
            )
        };
        let is_plain =
            matches!(function.result, Type::Void | Type::Unknown) && function.parameters.is_empty();
        if self.record.is_some() {
            self.forbid(name, Construct::Method);
        } else if let Some(&(token, _)) = written
            .specifiers
            .words
            .iter()
            .find(|(_, word)| is_storage(&word.name))
        {
            self.forbid(token, Construct::StorageOnFunction);
        } else if function.name == "main"
            && self.scope == ScopeId::GLOBAL
            && !is_plain
            && self.dialect.version().is_some()
        {
            self.forbid(name, Construct::MainSignature);
        } else if self
            .dialect
            .version()
            .is_some_and(|version| version.is_es() && version.number >= 300)
            && self.is_core_builtin(function.name)
        {
            self.forbid(name, Construct::BuiltinRedefined);
        }
    }
}
