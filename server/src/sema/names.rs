//! Declaring names and looking them up: locals, then scopes from the inside out, then builtins.

use rustc_hash::FxHashMap;

use super::matching::Bindings;
use super::{
    Checker, Failure, Referent, Scope, ScopeId, StructKind, Subject, Symbol, Type, Value, Variable,
    VariableKind, Wanted,
};
use crate::source::{Name, Span};
use crate::syntax::{DeclId, ExprId, ExprKind, TokenId, Tokens};
use crate::tables::builtins::{self, Builtin};
use crate::tables::modes::Modes;
use crate::tables::numeric::{self, NumericName};
use crate::tables::objects::{self, ObjectKind};
use crate::tables::signature::{Pattern, TypePattern};
use crate::tables::variables::{self, BuiltinVariable, Declaration, Direction, VariableRow};
use crate::tables::words::{self, Qualifiers, WordKind};

/// The names of a function's open blocks.
#[derive(Default)]
pub(super) struct Locals {
    /// Each with the entry that it hides.
    entries: Vec<(Name, Symbol, Option<usize>)>,
    visible: FxHashMap<Name, usize>,
    /// Where each open block's entries start.
    blocks: Vec<usize>,
}

impl Locals {
    pub fn is_open(&self) -> bool {
        !self.blocks.is_empty()
    }

    pub fn reserve(&mut self, count: usize) {
        self.entries.reserve(count);
        self.visible.reserve(count);
    }

    pub fn open(&mut self) {
        self.blocks.push(self.entries.len());
    }

    /// Keeps the locals visible, but sends declarations to the enclosing scope until `resume`.
    pub fn suspend(&mut self) -> Vec<usize> {
        std::mem::take(&mut self.blocks)
    }

    pub fn resume(&mut self, blocks: Vec<usize>) {
        self.blocks = blocks;
    }

    /// Returns what the block declared.
    pub fn close(&mut self) -> impl Iterator<Item = Symbol> {
        let start = self.blocks.pop().unwrap_or(0);
        self.entries
            .drain(start..)
            .rev()
            .map(|(name, symbol, hidden)| {
                match hidden {
                    Some(index) => self.visible.insert(name, index),
                    None => self.visible.remove(&name),
                };
                symbol
            })
    }

    fn get(&self, name: Name) -> Option<Symbol> {
        self.visible.get(&name).map(|&index| self.entries[index].1)
    }

    fn in_this_block(&self, name: Name) -> Option<Symbol> {
        self.visible
            .get(&name)
            .filter(|&index| Some(index) >= self.blocks.last())
            .map(|&index| self.entries[index].1)
    }

    pub fn insert(&mut self, name: Name, symbol: Symbol) {
        let hidden = self.visible.insert(name, self.entries.len());
        self.entries.push((name, symbol, hidden));
    }
}

pub(super) enum Found {
    Symbol(Symbol),
    Numeric(NumericName),
    Object(&'static ObjectKind),
    Function(&'static Builtin),
    /// Nothing has this name. It holds the scope that was searched.
    Nothing(ScopeId),
    /// Its qualifier is unknown or was already reported.
    Unknown,
}

/// What DXC refuses as a name, besides its qualifiers.
const RESERVED_IN_DXC: &[&str] = &[
    "line",
    "lineadj",
    "point",
    "triangle",
    "triangleadj",
    "shared",
    "default",
    "class",
    "new",
    "delete",
    "case",
    "struct",
    "switch",
];

/// The namespaces whose members the tables spell out in full.
const BUILTIN_NAMESPACES: &[&str] = &["vk", "dx", "dx::HitObject"];

impl Checker<'_> {
    pub(super) fn lookup(&self, name: Name) -> Option<Symbol> {
        self.body.locals.get(name).or_else(|| {
            self.model
                .enclosing(self.scope)
                .find_map(|scope| self.model.member(scope, name))
        })
    }

    /// What the name already means in the very scope that is open.
    pub(super) fn declared_here(&self, name: Name) -> Option<Symbol> {
        if self.body.locals.is_open() {
            self.body.locals.in_this_block(name)
        } else {
            self.model.symbols.get(&(self.scope, name)).copied()
        }
    }

    pub(super) fn bind(&mut self, name: Name, symbol: Symbol) {
        if self.body.locals.is_open() {
            self.body.locals.insert(name, symbol);
        } else {
            if name.starts_with("operator") {
                self.model.operator_scopes.insert(self.scope, ());
            }
            self.model.symbols.insert((self.scope, name), symbol);
        }
    }

    /// Binds a name, and reports it if it is taken.
    pub(super) fn declare(&mut self, token: TokenId, symbol: Symbol) {
        let name = self.name(token);
        self.note_as(token, Referent::Symbol(symbol), true);
        self.check_not_reserved(token);
        if let Some(earlier) = self.declared_here(name) {
            let may_coexist = match (earlier, symbol) {
                // What we assume that a host declares gives way to the shader's own declaration.
                _ if self.model.span_of(earlier).file == crate::source::FileId::GENERATED => true,
                (Symbol::Function(_), Symbol::Function(_)) => true,
                (Symbol::Type(first, _), Symbol::Type(second, _)) => {
                    first == second || first == Type::Unknown || second == Type::Unknown
                }
                // As in C++, a variable or function may share a struct's name, and hides it.
                (Symbol::Type(Type::Struct(..) | Type::Enum(..), _), _) => !self.glsl,
                (_, Symbol::Type(Type::Struct(..) | Type::Enum(..), _)) if !self.glsl => {
                    self.model.doubtful.insert(name, ());
                    return;
                }
                (Symbol::Variable(first), _) => self.model[first].doubtful,
                _ => false,
            };
            if may_coexist && matches!(earlier, Symbol::Type(..)) {
                self.model.doubtful.insert(name, ());
            } else if !may_coexist {
                self.fault(
                    token,
                    Failure::Redefinition {
                        name,
                        earlier: self.model.span_of(earlier),
                    },
                );
            }
        }
        self.bind(name, symbol);
    }

    pub(super) fn check_not_reserved(&mut self, token: TokenId) {
        let name = self.name(token);
        let kinds: &[WordKind] = if self.glsl {
            &[WordKind::Qualifier, WordKind::Keyword, WordKind::Reserved]
        } else {
            &[WordKind::Qualifier]
        };
        let applies = self.glsl || self.dialect.target.is_shader_model_6();
        let is_keyword = words::table(self.language()).get(name).is_some_and(|word| {
            word.rows_of(kinds)
                .any(|row| row.gate.is_surely_open(self.dialect))
        });
        let is_builtins = self.glsl
            && name.starts_with("gl_")
            && self.dialect.version().is_some()
            && !self.dialect.enables("GL_EXT_spirv_intrinsics");
        let is_taken = match self.glsl {
            true => numeric::named(self.language(), name).is_some_and(|named| {
                named.numeric.scalar == numeric::Scalar::F32
                    && named.gate.is_surely_open(self.dialect)
                    && !name.contains("32")
            }),
            false => RESERVED_IN_DXC.contains(&name.as_str()),
        };
        if applies && (is_keyword || is_taken)
            || is_builtins && variables::table(self.language()).get(name).is_none()
        {
            self.fault(token, Failure::ReservedName(name));
        }
    }

    /// Looks up `a` or `a::b`. Where a name is both a builtin function and a type, `wanted` decides.
    pub(super) fn find(&mut self, path: ExprId, wanted: Wanted) -> Found {
        match self.tree[path].kind {
            ExprKind::Name(token) => {
                let name = self.name(token);
                let user = self.lookup(name).map(Found::Symbol);
                user.or_else(|| self.find_builtin(name, token, wanted))
                    .unwrap_or(Found::Nothing(self.scope))
            }
            ExprKind::Scoped {
                scope: qualifier,
                name: token,
            } => {
                let name = self.name(token);
                let prefix = qualifier.and_then(|qualifier| self.builtin_namespace(qualifier));
                let full = prefix
                    .as_ref()
                    .map_or(name, |prefix| Name::new(&format!("{prefix}::{name}")));
                let (scope, _) = match (qualifier, &prefix) {
                    (None, _) => (Some(ScopeId::GLOBAL), true),
                    (Some(qualifier), Some(_)) => {
                        self.quietly(|this| this.qualifier_scope(qualifier))
                    }
                    (Some(qualifier), None) => (self.qualifier_scope(qualifier), true),
                };
                let user = scope
                    .and_then(|scope| self.model.member(scope, name))
                    .map(Found::Symbol);
                let builtin = |this: &mut Self| {
                    this.find_builtin(full, token, wanted)
                        .filter(|_| prefix.is_some() || qualifier.is_none())
                };
                // Each DXC release adds to `vk::`, so what we lack there may well exist.
                user.or_else(|| builtin(self)).unwrap_or(
                    scope
                        .filter(|_| prefix.is_none())
                        .map_or(Found::Unknown, Found::Nothing),
                )
            }
            _ => Found::Unknown,
        }
    }

    fn builtin_namespace(&self, path: ExprId) -> Option<String> {
        let text = match self.tree[path].kind {
            ExprKind::Name(token)
            | ExprKind::Scoped {
                scope: None,
                name: token,
            } => self.name(token).to_string(),
            ExprKind::Scoped {
                scope: Some(outer),
                name,
            } if self.name(name) == "HitObject" => {
                format!("{}::HitObject", self.builtin_namespace(outer)?)
            }
            _ => return None,
        };
        BUILTIN_NAMESPACES.contains(&text.as_str()).then_some(text)
    }

    /// The scope that `path::` names, unless it is unknown.
    pub(super) fn qualifier_scope(&mut self, path: ExprId) -> Option<ScopeId> {
        self.nested(self.tokens(path), |this| {
            if let ExprKind::Generic { .. } = this.tree[path].kind {
                let ty = this.resolve_type(path);
                return this.model.scope_of(Symbol::Type(ty, Span::BUILTIN));
            }
            let token = this.tree.last_name(path)?;
            match this.find(path, Wanted::Type) {
                Found::Symbol(symbol) => {
                    this.note(token, Referent::Symbol(symbol));
                    return this.model.scope_of(symbol);
                }
                Found::Nothing(scope) => this.undeclared(token, Wanted::Type, scope),
                _ => {}
            }
            None
        })
    }

    pub(super) fn find_builtin(
        &mut self,
        name: Name,
        token: TokenId,
        wanted: Wanted,
    ) -> Option<Found> {
        let language = self.language();
        let function = || builtins::functions(language).get(name).map(Found::Function);
        let found = numeric::named(language, name)
            .map(Found::Numeric)
            .or_else(|| {
                if wanted == Wanted::Function {
                    function()
                } else {
                    None
                }
            })
            .or_else(|| objects::named(language, name).map(Found::Object));
        if found.is_some() {
            return found;
        }
        if let Some(entry) = variables::table(language).get(name) {
            let row = variables::row_for(entry, self.dialect, false);
            if row.direction() != Some(Direction::Member)
                || self.dialect.target.stated.stage.is_none()
            {
                let is_omitted = [
                    "gl_Position",
                    "gl_PointSize",
                    "gl_ClipDistance",
                    "gl_CullDistance",
                ]
                .contains(&name.as_str())
                    && self
                        .model
                        .vertex_outputs
                        .as_ref()
                        .is_some_and(|declared| !declared.contains(&name));
                if self.require(token, Subject::Name(name), &row.gate) && is_omitted {
                    self.forbid(token, super::Construct::OmittedFromBlock);
                }
                return Some(Found::Symbol(self.builtin_symbol(entry, row)));
            }
        }
        // Inside `namespace vk`, or after `using namespace vk`, its builtins need no qualifier.
        let in_scope = |space: &&&str| {
            self.model
                .enclosing(self.scope)
                .flat_map(|scope| self.model.with_included(scope))
                .any(|scope| self.model[scope].name.is_some_and(|name| name == **space))
        };
        let qualified = BUILTIN_NAMESPACES
            .iter()
            .find(in_scope)
            .filter(|_| !name.contains("::"));
        function().or_else(|| {
            self.find_builtin(Name::new(&format!("{}::{name}", qualified?)), token, wanted)
        })
    }

    pub(super) fn builtin_type(&mut self, ty: TypePattern, bindings: &Bindings) -> Type {
        let Pattern::Struct(name) = ty.pattern else {
            return bindings.resolve(ty);
        };
        let entry = variables::table(self.language()).get(name);
        let symbol = entry.map(|entry| {
            self.builtin_symbol(entry, variables::row_for(entry, self.dialect, false))
        });
        let Some(Symbol::Type(record, _)) = symbol else {
            return Type::Unknown;
        };
        ty.array
            .map_or(record, |_| Type::array(record, super::Length::Unsized))
    }

    fn builtin_symbol(
        &mut self,
        entry: &'static BuiltinVariable,
        row: &'static VariableRow,
    ) -> Symbol {
        if let Some(&symbol) = self.model.builtins.get(&entry.name) {
            return symbol;
        }
        let symbol = match &row.declaration {
            Declaration::Variable(direction, ty) => Symbol::Variable(
                self.builtin_variable(entry, row, *direction, *ty)
                    .add_to(self.model),
            ),
            Declaration::Struct(fields) => {
                let id = self.new_struct(entry.name, Span::BUILTIN, StructKind::Plain);
                for &(name, ty) in fields {
                    let mut field = Variable::new(
                        name,
                        Span::BUILTIN,
                        self.builtin_type(ty, &Bindings::default()),
                        VariableKind::Field(id),
                    );
                    field.builtin = variables::table(self.language())
                        .get(name)
                        .map(|entry| (entry, variables::row_for(entry, self.dialect, true)));
                    let (field, scope) = (field.add_to(self.model), self.model[id].scope);
                    self.model[id].fields.push(field);
                    self.model
                        .symbols
                        .insert((scope, name), Symbol::Variable(field));
                }
                self.complete_struct(id);
                Symbol::Type(Type::Struct(id, entry.name), Span::BUILTIN)
            }
        };
        self.model.builtins.insert(entry.name, symbol);
        symbol
    }

    fn builtin_variable(
        &mut self,
        entry: &'static BuiltinVariable,
        row: &'static VariableRow,
        direction: Direction,
        ty: TypePattern,
    ) -> Variable {
        let mut variable = Variable::new(
            entry.name,
            Span::BUILTIN,
            self.builtin_type(ty, &Bindings::default()),
            VariableKind::Global,
        );
        variable.builtin = Some((entry, row));
        (variable.mode, variable.value) = match direction {
            Direction::In => (Modes::SYSTEM_VALUE, Value::Varying),
            Direction::Out | Direction::Member => (Modes::OUTPUT, Value::Runtime),
            Direction::Uniform => (Modes::UNIFORM, Value::Varying),
            // The limits differ from one GPU to the next.
            Direction::Constant(value) => (
                Modes::empty(),
                value
                    .filter(|_| !entry.name.starts_with("gl_Max"))
                    .map_or(Value::Constant, Value::Int),
            ),
        };
        if let Direction::Constant(_) = direction {
            (variable.kind, variable.qualifiers) = (VariableKind::Constant, Qualifiers::CONST);
        }
        variable
    }

    pub(super) fn undeclared(&mut self, token: TokenId, wanted: Wanted, scope: ScopeId) {
        let name = self.name(token);
        let in_open_scope = self
            .model
            .enclosing(scope)
            .any(|scope| self.model[scope].open);
        let may_be_hosts = self
            .dialect
            .target
            .host
            .doubts
            .contains(crate::source::Doubts::HOST_MACROS)
            && !name.contains(|letter: char| letter.is_ascii_lowercase());
        if self.is_incomplete_at(token)
            || in_open_scope
            || may_be_hosts
            || self.model.doubtful.get(&name).is_some()
        {
            return self.note(token, Referent::Unknown);
        }
        const MOST_LOCALS_TO_SUGGEST: usize = 500;
        let locals = self
            .body
            .locals
            .entries
            .iter()
            .rev()
            .take(MOST_LOCALS_TO_SUGGEST)
            .map(|local| local.0)
            .collect();
        self.fault(
            token,
            Failure::Undeclared {
                wanted,
                name,
                scope,
                locals,
            },
        );
    }

    pub(super) fn wrong_kind(&mut self, token: TokenId, wanted: Wanted) {
        let name = self.name(token);
        if !self.is_incomplete_at(token) && self.model.doubtful.get(&name).is_none() {
            self.fault(token, Failure::WrongKind { wanted, name });
        }
    }

    pub(super) fn new_scope(&mut self, name: Option<Name>, span: Span) -> ScopeId {
        Scope {
            name,
            span,
            parent: Some(self.scope),
            ..Scope::default()
        }
        .add_to(self.model)
    }

    pub(super) fn within<T>(&mut self, scope: ScopeId, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = check(self);
        self.scope = outer;
        result
    }

    pub(super) fn namespace(&mut self, token: Option<TokenId>, members: &[DeclId], tokens: Tokens) {
        let scope = token.map_or(self.scope, |token| {
            let name = self.name(token);
            let scope = match self.declared_here(name) {
                Some(Symbol::Namespace(scope)) => scope,
                _ => self.new_scope(Some(name), self.tree.span(token)),
            };
            self.bind(name, Symbol::Namespace(scope));
            self.note_as(token, Referent::Symbol(Symbol::Namespace(scope)), true);
            self.model[scope].extents.push(self.tree.span(tokens));
            scope
        });
        self.within(scope, |this| {
            members.iter().for_each(|&member| this.declaration(member))
        });
    }

    pub(super) fn using_namespace(&mut self, path: ExprId) {
        let scope = match self.builtin_namespace(path) {
            Some(name) => self
                .quietly(|this| this.qualifier_scope(path))
                .0
                .or_else(|| Some(self.new_scope(Some(Name::new(&name)), Span::BUILTIN))),
            None => self.qualifier_scope(path),
        };
        // In a function it lasts a little too long, which at worst misses an error.
        let current = self.scope;
        self.model[current].includes.extend(scope);
    }

    pub(super) fn using(&mut self, path: ExprId) {
        let Some(token) = self.tree.last_name(path) else {
            return;
        };
        match self.find(path, Wanted::Value) {
            Found::Symbol(symbol) => {
                self.note(token, Referent::Symbol(symbol));
                self.bind(self.name(token), symbol);
            }
            Found::Nothing(scope) => self.undeclared(token, Wanted::Value, scope),
            _ => drop(self.model.doubtful.insert(self.name(token), ())),
        }
    }
}
