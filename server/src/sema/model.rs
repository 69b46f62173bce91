//! Everything that a shader has declared so far. A clone is a snapshot.

use std::ops::{Index, IndexMut};

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::contribution::{ContributionId, Journal, Topic, TopicKey};
use super::symbols::Instance;
use super::{
    Attribute, Function, FunctionId, Scope, ScopeId, StageLayout, Struct, StructId, StructKind,
    Symbol, Template, TemplateId, Type, Variable, VariableId, VertexBlock,
};
use crate::source::{Arena, Doubts, Limit, Name, SharedMap, SharedVec, Span};
use crate::syntax::is_operator_name;

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub variables: Arena<Variable>,
    pub functions: Arena<Function>,
    pub structs: Arena<Struct>,
    pub scopes: Arena<Scope>,
    pub(super) templates: Arena<Template>,
    global_names: SharedMap<Name, Symbol>,
    /// Global variables and blocks, in order.
    pub globals: SharedVec<VariableId>,
    /// The few variables that have an attribute or a semantic, in order.
    marked: SharedVec<VariableId>,
    pub stage_layouts: SharedVec<StageLayout>,
    /// `in gl_PerVertex` and `out gl_PerVertex`, if the shader declares them again.
    pub vertex_blocks: Vec<VertexBlock>,
    /// Every cycle of calls has one of these in it.
    pub called_before_defined: SharedMap<FunctionId, ()>,
    instances: SharedMap<Instance, Symbol>,
    /// The last `precision` statement for floats has made them `mediump` or `lowp`.
    pub(super) relaxes_floats: bool,
    pub(super) effort: Effort,
    /// Builtin variables and structs, made when first named.
    builtins: SharedMap<Name, Symbol>,
    /// Names that may mean more than their symbols say, and why.
    doubtful_names: SharedMap<Name, Doubts>,
    pub(super) journal: Option<Box<Journal>>,
    /// For each topic, the last contribution that has changed it.
    pub(super) settled_by: SharedMap<TopicKey, ContributionId>,
}

/// All that `sema` does to a model outside its arenas. It goes through `Model::change`, so that it can be done again.
#[derive(Clone, Debug)]
pub(super) enum Change {
    GlobalName(Name, Symbol),
    Builtin(Name, Symbol),
    Doubt(Name, Doubts),
    Instance(Instance, Symbol),
    Global(VariableId),
    Marked(VariableId),
    CalledBeforeDefined(FunctionId),
    StageLayout(StageLayout),
    VertexBlock(VertexBlock),
    RelaxesFloats(bool),
}

/// The work that has limits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Effort {
    pub instances: usize,
    pub overload_trials: usize,
}

impl Effort {
    pub fn plus(self, more: Effort) -> Effort {
        Effort {
            instances: self.instances + more.instances,
            overload_trials: self.overload_trials + more.overload_trials,
        }
    }

    pub fn since(self, earlier: Effort) -> Effort {
        Effort {
            instances: self.instances - earlier.instances,
            overload_trials: self.overload_trials - earlier.overload_trials,
        }
    }

    pub fn is_within_limits(self) -> bool {
        self.instances <= Limit::Instantiations.most()
            && self.overload_trials <= Limit::OverloadTrials.most()
    }
}

macro_rules! arenas {
    ($($id:ident => $field:ident: $item:ident),*) => {$(
        impl Index<$id> for Model {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0]
            }
        }

        impl IndexMut<$id> for Model {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.0]
            }
        }

        impl $item {
            pub(super) fn add_to(self, model: &mut Model) -> $id {
                $id(model.$field.push(self))
            }
        }
    )*};
}
arenas!(
    VariableId => variables: Variable,
    FunctionId => functions: Function,
    StructId => structs: Struct,
    TemplateId => templates: Template,
    ScopeId => scopes: Scope );

macro_rules! ranks {
    ($($id:ident => $field:ident),*) => {$(
        impl $id {
            /// It sorts them in the order in which they were declared.
            pub fn rank(self, model: &Model) -> impl Ord + use<> {
                model.$field.rank(self.0)
            }
        }
    )*};
}
ranks!(VariableId => variables, FunctionId => functions, ScopeId => scopes);

impl Model {
    /// With only the global scope.
    pub fn new() -> Model {
        let mut model = Model::default();
        Scope::default().add_to(&mut model);
        model
    }

    pub(super) fn change(&mut self, change: Change) {
        if let Some(journal) = &mut self.journal {
            journal.changes.push(change.clone());
        }
        match change {
            Change::GlobalName(name, symbol) => _ = self.global_names.insert(name, symbol),
            Change::Builtin(name, symbol) => _ = self.builtins.insert(name, symbol),
            Change::Doubt(name, doubts) => _ = self.doubtful_names.insert(name, doubts),
            Change::Instance(instance, symbol) => _ = self.instances.insert(instance, symbol),
            Change::Global(id) => _ = self.globals.push(id),
            Change::Marked(id) => _ = self.marked.push(id),
            Change::CalledBeforeDefined(id) => _ = self.called_before_defined.insert(id, ()),
            Change::StageLayout(layout) => _ = self.stage_layouts.push(layout),
            Change::VertexBlock(block) => self.vertex_blocks.push(block),
            Change::RelaxesFloats(relaxes) => self.relaxes_floats = relaxes,
        }
    }

    pub(super) fn bind(&mut self, scope: ScopeId, name: Name, symbol: Symbol) {
        if scope == ScopeId::GLOBAL {
            return self.change(Change::GlobalName(name, symbol));
        }
        let scope = &mut self[scope];
        scope.has_operators |= is_operator_name(&name);
        Arc::make_mut(scope.members.get_or_insert_default()).insert(name, symbol);
    }

    pub(super) fn instance(&mut self, instance: &Instance) -> Option<Symbol> {
        self.ask_about(Topic::Instance(instance));
        self.instances.get(instance).copied()
    }

    pub(super) fn builtin(&mut self, name: Name) -> Option<Symbol> {
        self.ask_about(Topic::Name(name));
        self.builtins.get(&name).copied()
    }

    pub(super) fn doubt_name(&mut self, name: Name, doubts: Doubts) {
        self.change(Change::Doubt(name, doubts));
    }

    pub(super) fn doubts_of_name(&self, name: Name) -> Doubts {
        self.doubtful_names.get(&name).copied().unwrap_or_default()
    }

    pub fn function_ids(&self) -> impl DoubleEndedIterator<Item = FunctionId> {
        self.functions.with_ids().map(|(id, _)| FunctionId(id))
    }

    pub fn all_functions(&self) -> impl Iterator<Item = (FunctionId, &Function)> {
        self.functions
            .with_ids()
            .map(|(id, function)| (FunctionId(id), function))
    }

    pub fn all_variables(&self) -> impl DoubleEndedIterator<Item = (VariableId, &Variable)> {
        self.variables
            .with_ids()
            .map(|(id, variable)| (VariableId(id), variable))
    }

    pub(super) fn note_if_marked(&mut self, id: VariableId) {
        let details = self[id].details();
        if details.semantic.is_some() || !details.attributes.is_empty() {
            self.change(Change::Marked(id));
        }
    }

    /// Those that have an attribute or a semantic.
    pub fn marked_variables(&self) -> impl Iterator<Item = &Variable> {
        self.marked.iter().map(|&id| &self[id])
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

    /// Not those of the scopes that it includes.
    #[inline]
    pub(super) fn own_member(&self, scope: ScopeId, name: Name) -> Option<Symbol> {
        match scope {
            ScopeId::GLOBAL => self.global_names.get(&name).copied(),
            _ => self[scope].members.as_ref()?.get(&name).copied(),
        }
    }

    fn own_members(&self, scope: ScopeId) -> impl Iterator<Item = (Name, Symbol)> {
        let global = (scope == ScopeId::GLOBAL).then(|| self.global_names.iter());
        let own = self[scope]
            .members
            .iter()
            .flat_map(|members| members.iter());
        let all = global.into_iter().flatten().chain(own);
        all.map(|(&name, &symbol)| (name, symbol))
    }

    pub fn member(&self, scope: ScopeId, name: Name) -> Option<Symbol> {
        let own = |scope: ScopeId| self.own_member(scope, name);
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
        let scopes: FxHashSet<ScopeId> = scopes.collect();
        scopes.into_iter().flat_map(|scope| self.own_members(scope))
    }

    /// Each name outside functions, with its scope. They come in no stable order.
    pub fn symbols(&self) -> impl Iterator<Item = (ScopeId, Name, Symbol)> {
        let scopes = self.scopes.with_ids().map(|(id, _)| ScopeId(id));
        scopes.flat_map(|scope| {
            self.own_members(scope)
                .map(move |(name, symbol)| (scope, name, symbol))
        })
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
