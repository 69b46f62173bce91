//! Everything that a shader has declared so far. A clone is a snapshot.

use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

use super::details::{Attribute, Details, NO_DETAILS};
use super::types::Type;
use super::uses::Use;
use super::value::Value;
use crate::source::{Name, SharedMap, SharedVec, Span};
use crate::syntax::{DeclId, Tree};
use crate::tables::modes::Modes;
use crate::tables::variables::{BuiltinVariable, VariableRow};
use crate::tables::words::Qualifiers;

macro_rules! arenas {
    ($($id:ident => $field:ident: $item:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub u32);

        impl Index<$id> for Model {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0 as usize]
            }
        }

        impl IndexMut<$id> for Model {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.0 as usize]
            }
        }

        impl $item {
            pub(super) fn add_to(self, model: &mut Model) -> $id {
                $id(model.$field.push(self) as u32)
            }
        }
    )*};
}

arenas!(
    VariableId => variables: Variable,
    FunctionId => functions: Function,
    StructId => structs: Struct,
    TemplateId => templates: Template,
    ScopeId => scopes: Scope
);

impl ScopeId {
    pub const GLOBAL: ScopeId = ScopeId(0);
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
    /// It may hold names that we have not seen.
    pub open: bool,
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
    /// Its declaration has a syntax error, or follows a missing include.
    pub doubtful: bool,
    pub has_initializer: bool,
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
            doubtful: false,
            has_initializer: false,
            details: None,
        }
    }

    pub fn details(&self) -> &Details {
        self.details.as_deref().unwrap_or(&NO_DETAILS)
    }

    pub fn is(&self, qualifiers: Qualifiers) -> bool {
        self.qualifiers.intersects(qualifiers)
    }
}

#[derive(Debug)]
pub struct Body {
    /// In the order of the text.
    pub uses: Vec<Use>,
    /// Every variable declared while it was checked. Its locals are among them.
    pub variables: Range<u32>,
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
    pub damaged: bool,
    pub body: Option<Arc<Body>>,
    pub(super) unchecked_body: Option<Saved>,
    pub(super) details: Option<Arc<Details>>,
}

impl Function {
    pub fn details(&self) -> &Details {
        self.details.as_deref().unwrap_or(&NO_DETAILS)
    }

    pub fn uses(&self) -> &[Use] {
        self.body.as_ref().map_or(&[], |body| &body.uses)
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
    /// How many structs lie inside one another in it.
    pub(super) depth: usize,
    pub(super) instance_of: Option<(TemplateId, Vec<TemplateArgument>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TemplateArgument {
    Type(Type),
    Int(i64),
}

#[derive(Clone, Debug)]
pub struct Template {
    pub name: Name,
    pub span: Span,
    pub declaration: Span,
    pub(super) primary: Saved,
    pub(super) specializations: Vec<Saved>,
}

/// `layout(local_size_x = 8) in;` and other statements that qualify no variable.
#[derive(Clone, Debug)]
pub struct StageLayout {
    pub span: Span,
    pub qualifiers: Qualifiers,
    pub details: Arc<Details>,
}

#[derive(Clone, Debug)]
pub struct Model {
    pub variables: SharedVec<Variable>,
    pub functions: SharedVec<Function>,
    pub structs: SharedVec<Struct>,
    pub scopes: SharedVec<Scope>,
    pub(super) templates: SharedVec<Template>,
    pub symbols: SharedMap<(ScopeId, Name), Symbol>,
    /// Global variables and blocks, in order.
    pub globals: SharedVec<VariableId>,
    pub stage_layouts: SharedVec<StageLayout>,
    /// Every cycle of calls has one of these in it.
    pub called_before_defined: SharedMap<FunctionId, ()>,
    pub(super) instances: SharedMap<(TemplateId, Vec<TemplateArgument>), Symbol>,
    pub(super) instance_count: usize,
    pub(super) overload_trials: usize,
    /// Builtin variables and structs, made when first named.
    pub(super) builtins: SharedMap<Name, Symbol>,
    /// Names that a broken or unreadable declaration may have declared.
    pub(super) doubtful: SharedMap<Name, ()>,
    pub(super) has_float_precision: bool,
    /// The members of `out gl_PerVertex`, if the shader declares it again.
    pub(super) vertex_outputs: Option<Vec<Name>>,
    /// The types that a `precision` statement names.
    pub(super) precise_types: SharedMap<Type, ()>,
    /// The structs that declare an operator.
    pub(super) operator_scopes: SharedMap<ScopeId, ()>,
}

impl Default for Model {
    fn default() -> Model {
        let mut scopes = SharedVec::default();
        scopes.push(Scope::default());
        Model {
            variables: SharedVec::default(),
            functions: SharedVec::default(),
            structs: SharedVec::default(),
            scopes,
            templates: SharedVec::default(),
            symbols: SharedMap::default(),
            globals: SharedVec::default(),
            stage_layouts: SharedVec::default(),
            called_before_defined: SharedMap::default(),
            instances: SharedMap::default(),
            instance_count: 0,
            overload_trials: 0,
            builtins: SharedMap::default(),
            doubtful: SharedMap::default(),
            has_float_precision: false,
            vertex_outputs: None,
            precise_types: SharedMap::default(),
            operator_scopes: SharedMap::default(),
        }
    }
}

impl Model {
    pub fn function_ids(&self) -> impl DoubleEndedIterator<Item = FunctionId> + use<> {
        (0..self.functions.len() as u32).map(FunctionId)
    }

    pub fn global_variables(&self) -> impl Iterator<Item = (VariableId, &Variable)> + Clone {
        self.globals.iter().map(|&id| (id, &self[id]))
    }

    /// The function and those declared before it under the same name, last first.
    pub fn overloads(&self, last: FunctionId) -> impl Iterator<Item = FunctionId> + Clone {
        std::iter::successors(Some(last), |&id| self[id].previous_overload)
    }

    /// The scope and those around it, innermost first.
    pub fn enclosing(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> + Clone {
        std::iter::successors(Some(scope), |&id| self[id].parent)
    }

    /// The scope and all that it includes, nearest first.
    pub fn with_included(&self, scope: ScopeId) -> Vec<ScopeId> {
        let (mut scopes, mut next) = (vec![scope], 0);
        while let Some(&current) = scopes.get(next) {
            for &included in &self[current].includes {
                if !scopes.contains(&included) {
                    scopes.push(included);
                }
            }
            next += 1;
        }
        scopes
    }

    pub fn member(&self, scope: ScopeId, name: Name) -> Option<Symbol> {
        let own = |scope: ScopeId| self.symbols.get(&(scope, name)).copied();
        let included = || self.with_included(scope).into_iter().find_map(own);
        own(scope).or_else(|| {
            if self[scope].includes.is_empty() {
                None
            } else {
                included()
            }
        })
    }

    /// The names of these scopes and of all that they include.
    pub fn members_of(
        &self,
        scopes: impl IntoIterator<Item = ScopeId>,
    ) -> impl Iterator<Item = (Name, Symbol)> {
        let scopes: Vec<ScopeId> = scopes
            .into_iter()
            .flat_map(|scope| self.with_included(scope))
            .collect();
        self.symbols
            .iter()
            .filter(move |((scope, _), _)| scopes.contains(scope))
            .map(|(&(_, name), &symbol)| (name, symbol))
    }

    /// The scope in which `name::` looks.
    pub fn scope_of(&self, symbol: Symbol) -> Option<ScopeId> {
        match symbol {
            Symbol::Namespace(scope) | Symbol::Type(Type::Enum(scope, ..), _) => Some(scope),
            Symbol::Type(Type::Struct(id, _), _) => Some(self[id].scope),
            _ => None,
        }
    }

    /// Where the symbol's name is declared.
    pub fn span_of(&self, symbol: Symbol) -> Span {
        match symbol {
            Symbol::Variable(id) => self[id].span,
            Symbol::Function(id) => self[id].span,
            Symbol::Type(_, span) => span,
            Symbol::Namespace(id) => self[id].span,
            Symbol::Template(id) => self[id].span,
        }
    }

    /// The struct and its bases, nearest first.
    pub fn lineage(&self, id: StructId) -> impl Iterator<Item = StructId> {
        std::iter::successors(Some(id), |&id| self[id].base)
    }

    /// Those of its bases first.
    pub fn all_fields(&self, id: StructId) -> Vec<VariableId> {
        let lineage: Vec<StructId> = self.lineage(id).collect();
        lineage
            .iter()
            .rev()
            .flat_map(|&id| self[id].fields.iter().copied())
            .collect()
    }

    /// Every type that a value of this type is made of, each once, itself included and without arrays.
    /// It does not look behind references, but does look into objects.
    pub fn parts(&self, ty: Type) -> Vec<Type> {
        let (mut parts, mut next) = (vec![ty.innermost()], 0);
        let mut seen = rustc_hash::FxHashSet::from_iter([ty.innermost()]);
        while let Some(&part) = parts.get(next) {
            let inner = match part {
                Type::Struct(id, _) if self[id].kind != StructKind::Reference => self
                    .all_fields(id)
                    .iter()
                    .map(|&field| self[field].ty)
                    .collect(),
                Type::Object(object) if !object.kind.has_texels() => vec![object.element],
                _ => Vec::new(),
            };
            for ty in inner.into_iter().map(Type::innermost) {
                if seen.insert(ty) {
                    parts.push(ty);
                }
            }
            next += 1;
        }
        parts
    }

    /// A stage-wide layout qualifier, such as `local_size_x`.
    pub fn stage_layout(&self, name: &str) -> Option<&Attribute> {
        self.stage_layouts
            .iter()
            .rev()
            .find_map(|layout| layout.details.attribute(name))
    }
}
