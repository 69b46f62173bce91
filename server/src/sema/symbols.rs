//! What a name can stand for: variables, functions, structs, templates and scopes.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::details::NO_DETAILS;
use super::{Body, Details, Type, Value, passing};
use crate::source::{Doubts, Memo, Name, Premise, Span};
use crate::syntax::{DeclId, Tree};
use crate::tables::modes::Modes;
use crate::tables::signature::Passing;
use crate::tables::variables::{BuiltinVariable, VariableRow};
use crate::tables::words::Qualifiers;

macro_rules! ids {
    ($($id:ident)*) => {$(
        /// Its order is only for maps. `rank` gives the order of declaration.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub u32);
    )*};
}
ids!(VariableId FunctionId StructId TemplateId ScopeId);

impl ScopeId {
    pub const GLOBAL: ScopeId = ScopeId(0);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symbol {
    Variable(VariableId),
    /// The last of its overloads.
    Function(FunctionId),
    /// The span is of the name's declaration, which for a typedef is not the type's own.
    Type(Type, Span),
    Namespace(ScopeId),
    Template(TemplateId),
}

#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub name: Option<Name>,
    pub span: Span,
    /// The text in which its names need no qualification. A namespace has one for each time it is opened.
    pub extents: Vec<Span>,
    pub parent: Option<ScopeId>,
    /// Base structs, and namespaces named by `using`.
    pub includes: Vec<ScopeId>,
    /// Why it may hold names that we have not seen.
    pub doubts: Doubts,
    pub(super) has_operators: bool,
    /// The model itself holds those of the global scope, to which every chunk adds.
    pub(super) members: Option<Arc<FxHashMap<Name, Symbol>>>,
}

impl Scope {
    pub fn may_hold_more(&self) -> bool {
        self.doubts.hide(Premise::AllNames)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    Global,
    Local,
    Parameter,
    Field(StructId),
    /// A `cbuffer`, or a GLSL block without an instance name: its members are global names.
    Block,
    /// An enum's item or a template's parameter.
    Constant,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Name,
    pub span: Span,
    /// From the first qualifier to the end of the statement.
    pub declaration: Span,
    pub ty: Type,
    pub kind: VariableKind,
    /// One mode, or none for a struct's field.
    pub mode: Modes,
    pub qualifiers: Qualifiers,
    pub value: Value,
    /// The block that it is a member of.
    pub block: Option<VariableId>,
    pub builtin: Option<(&'static BuiltinVariable, &'static VariableRow)>,
    /// For a local, the offset at which its scope ends.
    pub visible_until: u32,
    /// Those of its declaration.
    pub doubts: Doubts,
    pub has_initializer: bool,
    /// Its loop has ended, and another variable may take its name.
    pub(super) outlives_loop: bool,
    pub(super) details: Option<Arc<Details>>,
}

impl Variable {
    pub(super) fn new(name: Name, span: Span, ty: Type, kind: VariableKind) -> Variable {
        Variable {
            name,
            span,
            declaration: span,
            ty,
            kind,
            mode: Modes::empty(),
            qualifiers: Qualifiers::empty(),
            value: Value::Runtime,
            block: None,
            builtin: None,
            visible_until: u32::MAX,
            doubts: Doubts::empty(),
            has_initializer: false,
            outlives_loop: false,
            details: None,
        }
    }

    pub(super) fn constant(name: Name, span: Span, ty: Type, value: Value) -> Variable {
        Variable {
            qualifiers: Qualifiers::CONST,
            value,
            ..Variable::new(name, span, ty, VariableKind::Constant)
        }
    }

    pub fn details(&self) -> &Details {
        self.details.as_deref().unwrap_or(&NO_DETAILS)
    }

    /// Whether it has any of these.
    pub fn is(&self, qualifiers: Qualifiers) -> bool {
        self.qualifiers.intersects(qualifiers)
    }

    /// It is `out`, and not `inout`.
    pub fn is_only_out(&self) -> bool {
        passing(self.qualifiers) == Passing::Out
    }

    /// Whether its declaration may mean something else than we read.
    pub fn is_doubtful(&self) -> bool {
        self.doubts.hide(Premise::Declarations)
    }
}

/// A declaration to be checked later, or again.
#[derive(Clone, Debug)]
pub struct Saved {
    pub tree: Arc<Tree>,
    pub declaration: DeclId,
    pub scope: ScopeId,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Name,
    /// Of the name where it is first declared.
    pub span: Span,
    /// Of the name where it has its body.
    pub definition: Option<Span>,
    pub declaration: Span,
    pub result: Type,
    pub parameters: Vec<VariableId>,
    /// The parameters without a default.
    pub required: usize,
    pub owner: Option<StructId>,
    pub qualifiers: Qualifiers,
    pub previous_overload: Option<FunctionId>,
    /// Set on a template itself, whose types are unknown.
    pub template: Option<TemplateId>,
    /// It was made from a template, or is a member of one.
    pub is_instance: bool,
    /// Those of its heading.
    pub doubts: Doubts,
    /// A method of a template's instance has none until something calls it.
    pub body: Option<Arc<Body>>,
    pub(super) untyped_body: Option<Saved>,
    pub(super) details: Option<Arc<Details>>,
}

impl Function {
    pub fn details(&self) -> &Details {
        self.details.as_deref().unwrap_or(&NO_DETAILS)
    }

    /// Whether its parameters may be others than we read.
    pub fn is_doubtful(&self) -> bool {
        self.doubts.hide(Premise::OwnText)
    }

    pub fn is(&self, qualifiers: Qualifiers) -> bool {
        self.qualifiers.intersects(qualifiers)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StructKind {
    Plain,
    Block,
    /// A GLSL `buffer_reference`: a value of this type is an address.
    Reference,
}

#[derive(Clone, Debug)]
pub struct Struct {
    pub name: Name,
    pub span: Span,
    pub declaration: Span,
    pub kind: StructKind,
    pub scope: ScopeId,
    pub base: Option<StructId>,
    pub fields: Vec<VariableId>,
    pub complete: bool,
    /// How many scalars and objects it holds, if that is known.
    pub components: Option<usize>,
    /// A block's own qualifiers and layout.
    pub qualifiers: Qualifiers,
    pub details: Arc<Details>,
    /// For `flow`, once it is complete.
    pub cells: Arc<Memo>,
    /// The same for `reflect`.
    pub layouts: Arc<Memo>,
    /// How many structs lie inside one another in it.
    pub(super) depth: usize,
    pub(super) instance_of: Option<Instance>,
}

impl Struct {
    pub fn is_instance(&self) -> bool {
        self.instance_of.is_some()
    }
}

/// A template with arguments for its parameters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Instance {
    pub template: TemplateId,
    pub arguments: Vec<TemplateArgument>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum TemplateArgument {
    Type(Type),
    Int(i64),
}

impl TemplateArgument {
    pub const UNKNOWN: TemplateArgument = TemplateArgument::Type(Type::Unknown);

    pub fn ty(self) -> Type {
        match self {
            TemplateArgument::Type(ty) => ty,
            TemplateArgument::Int(_) => Type::Unknown,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Template {
    pub name: Name,
    pub span: Span,
    pub declaration: Span,
    pub primary: Saved,
    pub(super) specializations: Vec<Saved>,
}

/// `layout(local_size_x = 8) in;` and other statements that qualify no variable.
#[derive(Clone, Debug)]
pub struct StageLayout {
    pub span: Span,
    pub qualifiers: Qualifiers,
    pub details: Arc<Details>,
}

/// A shader's own `gl_PerVertex`.
#[derive(Clone, Debug)]
pub struct VertexBlock {
    pub span: Span,
    pub is_output: bool,
    pub members: Vec<Name>,
}
