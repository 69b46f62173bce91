//! Everything that a shader has declared so far. A clone is a snapshot.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashSet;

use super::symbols::Instance;
use super::{
    Attribute, Function, FunctionId, Scope, ScopeId, StageLayout, Struct, StructId, StructKind,
    Symbol, Template, TemplateId, Type, Variable, VariableId, VertexBlock,
};
use crate::source::{Doubts, Name, SharedMap, SharedVec, Span};

#[derive(Clone, Debug, Default)]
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
    /// `in gl_PerVertex` and `out gl_PerVertex`, if the shader declares them again.
    pub vertex_blocks: Vec<VertexBlock>,
    /// Every cycle of calls has one of these in it.
    pub called_before_defined: SharedMap<FunctionId, ()>,
    pub(super) instances: SharedMap<Instance, Symbol>,
    pub(super) trees_taken: u32,
    /// The last `precision` statement for floats has made them `mediump` or `lowp`.
    pub(super) relaxes_floats: bool,
    pub(super) instance_count: usize,
    pub(super) overload_trials: usize,
    /// Builtin variables and structs, made when first named.
    pub(super) builtins: SharedMap<Name, Symbol>,
    /// The structs that declare an operator.
    pub(super) operator_scopes: SharedMap<ScopeId, ()>,
    /// Names that may mean more than `symbols` says, and why.
    doubtful_names: SharedMap<Name, Doubts>,
}

macro_rules! arenas {
    ($($id:ident => $field:ident: $item:ident),*) => {$(
        impl Index<$id> for Model {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.index()]
            }
        }

        impl IndexMut<$id> for Model {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.index()]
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

impl Model {
    /// With only the global scope.
    pub fn new() -> Model {
        let mut model = Model::default();
        Scope::default().add_to(&mut model);
        model
    }

    pub(super) fn doubt_name(&mut self, name: Name, doubts: Doubts) {
        self.doubtful_names.insert(name, doubts);
    }

    pub(super) fn doubts_of_name(&self, name: Name) -> Doubts {
        self.doubtful_names.get(&name).copied().unwrap_or_default()
    }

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
        let mut scopes = vec![scope];
        let mut next = 0;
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
        if self[scope].includes.is_empty() {
            return own(scope);
        }
        own(scope).or_else(|| self.with_included(scope).into_iter().find_map(own))
    }

    /// The names of these scopes and of all that they include.
    pub fn members_of(
        &self,
        scopes: impl IntoIterator<Item = ScopeId>,
    ) -> impl Iterator<Item = (Name, Symbol)> {
        let scopes = scopes
            .into_iter()
            .flat_map(|scope| self.with_included(scope));
        let scopes: Vec<ScopeId> = scopes.collect();
        self.symbols
            .iter()
            .filter(move |((scope, _), _)| scopes.contains(scope))
            .map(|(&(_, name), &symbol)| (name, symbol))
    }

    /// The scope in which `name::` looks.
    pub fn scope_of(&self, symbol: Symbol) -> Option<ScopeId> {
        match symbol {
            Symbol::Namespace(scope) => Some(scope),
            Symbol::Type(ty, _) => self.scope_of_type(ty),
            _ => None,
        }
    }

    pub fn scope_of_type(&self, ty: Type) -> Option<ScopeId> {
        match ty {
            Type::Enum(scope, ..) => Some(scope),
            Type::Struct(id, _) => Some(self[id].scope),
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

    /// The struct of this kind that the type is.
    pub fn struct_of_kind(&self, ty: Type, kind: StructKind) -> Option<&Struct> {
        let record = &self[ty.as_struct()?];
        (record.kind == kind).then_some(record)
    }

    /// The interface block that the type is, or is an array of.
    pub fn block_of(&self, ty: Type) -> Option<&Struct> {
        self.struct_of_kind(ty.innermost(), StructKind::Block)
    }

    pub fn is_reference(&self, ty: Type) -> bool {
        self.struct_of_kind(ty, StructKind::Reference).is_some()
    }

    /// Whether it is a struct with a conversion operator.
    pub fn converts_itself(&self, ty: Type) -> bool {
        let Some(id) = ty.as_struct() else {
            return false;
        };
        let operator = Name::new("operator conversion");
        self.member(self[id].scope, operator).is_some()
    }

    /// The struct and its bases, nearest first.
    pub fn lineage(&self, id: StructId) -> impl Iterator<Item = StructId> {
        std::iter::successors(Some(id), |&id| self[id].base)
    }

    /// Those of its bases first.
    pub fn all_fields(&self, id: StructId) -> Vec<VariableId> {
        let mut fields = Vec::new();
        for record in self.lineage(id) {
            fields.splice(0..0, self[record].fields.iter().copied());
        }
        fields
    }

    /// Every type that a value of this type is made of, each once, itself included and without arrays.
    /// It does not look behind references, but does look into objects.
    pub fn parts(&self, ty: Type) -> Vec<Type> {
        self.parts_within(ty, |_| true)
    }

    /// As `parts`, but without what objects hold.
    pub fn stored_parts(&self, ty: Type) -> Vec<Type> {
        self.parts_within(ty, |part| part.as_object().is_none())
    }

    fn parts_within(&self, ty: Type, looks_into: fn(Type) -> bool) -> Vec<Type> {
        let mut parts = vec![ty.innermost()];
        let mut seen = FxHashSet::from_iter([ty.innermost()]);
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            next += 1;
            if !looks_into(part) {
                continue;
            }
            for inner in self.direct_parts(part) {
                if seen.insert(inner.innermost()) {
                    parts.push(inner.innermost());
                }
            }
        }
        parts
    }

    fn direct_parts(&self, ty: Type) -> Vec<Type> {
        match ty {
            Type::Struct(id, _) if self[id].kind != StructKind::Reference => {
                let fields = self.all_fields(id);
                fields.iter().map(|&field| self[field].ty).collect()
            }
            Type::Object(object) if !object.kind.has_texels() => vec![object.element],
            _ => Vec::new(),
        }
    }

    /// A stage-wide layout qualifier, such as `local_size_x`.
    pub fn stage_layout(&self, name: &str) -> Option<&Attribute> {
        let mut last_first = self.stage_layouts.iter().rev();
        last_first.find_map(|layout| layout.details.attribute(name))
    }
}
