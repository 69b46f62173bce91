//! What a variable, a parameter or a field may not be.

use crate::dialect::Feature;
use crate::rules::{Context, Report};
use crate::sema::{Length, Site, StructKind, Type, Variable, VariableItem, VariableKind};
use crate::syntax::{self, Tree};
use crate::tables::modes::Modes;
use crate::tables::objects::Traits;
use crate::tables::words::Qualifiers;

/// A variable with its declaration.
struct Declared<'a> {
    context: &'a Context<'a>,
    variable: &'a Variable,
    item: &'a VariableItem,
    tree: &'a Tree,
}

struct Problem {
    message: String,
    help: Option<&'static str>,
}

fn plain(message: String) -> Option<Problem> {
    Some(Problem {
        message,
        help: None,
    })
}

fn with_help(message: impl Into<String>, help: &'static str) -> Option<Problem> {
    Some(Problem {
        message: message.into(),
        help: Some(help),
    })
}

pub(super) fn check(
    context: &Context<'_>,
    site: Site<'_>,
    item: &VariableItem,
    report: &mut Report,
) {
    let declared = Declared {
        context,
        variable: &context.model[item.id],
        item,
        tree: &site.origin.tree,
    };
    let problem = declared
        .of_type()
        .or_else(|| declared.of_initializer())
        .or_else(|| declared.of_qualifiers())
        .or_else(|| declared.of_opaque_type());
    if let Some(problem) = problem {
        report.at(site, problem.message).help = problem.help.map(String::from);
    }
}

impl Declared<'_> {
    fn forbids(&self, feature: Feature) -> bool {
        !self.context.allows(feature)
    }

    fn is_stored(&self) -> bool {
        matches!(
            self.variable.kind,
            VariableKind::Local | VariableKind::Global
        )
    }

    fn is_opaque(&self) -> bool {
        let element = self.variable.ty.innermost();
        element.as_object().is_some() && !element.is_object(Traits::Local)
    }

    fn of_type(&self) -> Option<Problem> {
        let variable = self.variable;
        let name = variable.name;
        if variable.ty.innermost() == Type::Void {
            return plain(format!("`{name}` cannot be `void`"));
        }
        let is_shaders_own = variable.kind == VariableKind::Local
            || variable.is(Qualifiers::STATIC) && self.is_stored() && !self.item.is_member;
        let lacks_size =
            variable.ty.element_count() == Length::Unsized && !variable.has_initializer;
        if lacks_size
            && is_shaders_own
            && !self.is_opaque()
            && self.forbids(Feature::ImplicitlySizedArrays)
        {
            return plain(format!("the array `{name}` needs a size or an initializer"));
        }
        let has_brackets = matches!(
            self.tree[self.item.written_type].kind,
            syntax::ExprKind::Index { .. }
        );
        if has_brackets && self.forbids(Feature::BracketsBeforeNames) {
            return with_help(
                "in HLSL an array's size comes after its name",
                "write it as in `float weights[4]`",
            );
        }
        None
    }

    fn of_initializer(&self) -> Option<Problem> {
        let variable = self.variable;
        let name = variable.name;
        let Some(initializer) = self.item.initializer else {
            if variable.is(Qualifiers::CONST)
                && self.is_stored()
                && self.forbids(Feature::UninitializedConstants)
            {
                return plain(format!("the constant `{name}` needs a value"));
            }
            return None;
        };
        let comes_from_outside = match variable.mode {
            Modes::INPUT | Modes::OUTPUT => self.context.allows(Feature::LayoutQualifiers),
            Modes::UNIFORM => self.forbids(Feature::UniformInitializers),
            _ => false,
        };
        let is_null = matches!(self.tree[initializer].kind, syntax::ExprKind::List(items) if self.tree[items].is_empty());
        match variable.kind {
            VariableKind::Parameter if self.forbids(Feature::DefaultArguments) => with_help(
                "GLSL has no default arguments",
                "add an overload without this parameter",
            ),
            VariableKind::Field(_) if self.forbids(Feature::FieldInitializers) => with_help(
                "a member cannot have an initializer",
                "set it where the value is made",
            ),
            VariableKind::Global if comes_from_outside => plain(format!(
                "`{name}` gets its value from outside or from code, and cannot have an initializer"
            )),
            VariableKind::Global
                if variable.mode == Modes::SHARED
                    && !is_null
                    && self.forbids(Feature::SharedInitializers) =>
            {
                with_help(
                    "a `shared` variable cannot have an initializer",
                    "assign it in `main`, and then call `barrier()`",
                )
            }
            _ => None,
        }
    }

    fn of_qualifiers(&self) -> Option<Problem> {
        const DIRECTIONS: Qualifiers = Qualifiers::IN.union(Qualifiers::OUT);
        let variable = self.variable;
        if !self.is_stored() {
            return None;
        }
        if variable.kind == VariableKind::Local
            && let Some(problem) = self.of_local()
        {
            return Some(problem);
        }
        if variable.is(DIRECTIONS) && self.forbids(Feature::DirectionsOnVariables)
            || variable.qualifiers.contains(DIRECTIONS) && self.forbids(Feature::InOutGlobals)
        {
            return with_help(
                "only a parameter can have this direction",
                "remove the `in`, `out` or `inout`",
            );
        }
        if variable.is(Qualifiers::BUFFER)
            && variable.mode == Modes::STORAGE_BUFFER
            && variable.ty.innermost().numeric().is_some()
        {
            return with_help(
                "only a block can be a `buffer`",
                "write it as in `buffer Data { float values[]; };`",
            );
        }
        None
    }

    fn of_local(&self) -> Option<Problem> {
        if self.context.allows(Feature::GlobalQualifiersOnLocals) {
            return None;
        }
        let details = self.variable.details();
        let storage = if self.context.allows(Feature::LayoutQualifiers) {
            Qualifiers::PER_SHADER
        } else {
            Qualifiers::SHARED
        };
        if let Some((_, word)) = details.word(storage) {
            return with_help(
                format!("a local variable cannot be `{}`", word.name),
                "declare it outside the function",
            );
        }
        if details.semantic.is_some() {
            return with_help(
                "a local variable cannot have a semantic",
                "remove the semantic",
            );
        }
        None
    }

    fn of_opaque_type(&self) -> Option<Problem> {
        let variable = self.variable;
        let element = variable.ty.innermost();
        let kind = element.as_object()?.kind;
        if self.is_stored()
            && self.is_opaque()
            && !variable.is(Qualifiers::UNIFORM | Qualifiers::OTHER_STORAGE)
            && self.forbids(Feature::OpaqueVariables)
        {
            return plain(format!(
                "a {} can only be a uniform or a parameter",
                self.context.ty(element)
            ));
        }
        let is_handle = kind.has_texels() || kind.is(Traits::Sampler);
        if !is_handle || self.context.allows(Feature::OpaqueMembers) {
            return None;
        }
        match variable.kind {
            VariableKind::Parameter if variable.is(Qualifiers::OUT) => with_help(
                "a sampler, a texture or an image cannot be an `out` parameter",
                "return an index instead",
            ),
            VariableKind::Field(owner) if self.context.model[owner].kind == StructKind::Block => {
                with_help(
                    "a block cannot hold a sampler, a texture or an image",
                    "declare it as a uniform of its own",
                )
            }
            _ => None,
        }
    }
}
