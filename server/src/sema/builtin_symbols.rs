//! Looks names up in the tables, and gives builtin variables and structs a symbol when they are first named.

use super::names::Found;
use super::{
    Bindings, Change, Checker, Failure, Length, Referent, ScopeId, StructKind, Symbol, Type, Value,
    Variable, VariableKind, Wanted,
};
use crate::source::{Name, Span};
use crate::syntax::TokenId;
use crate::tables::modes::Modes;
use crate::tables::signature::{Pattern, TypePattern};
use crate::tables::variables::{self, BuiltinVariable, Declaration, Direction, Tags, VariableRow};
use crate::tables::{builtins, numeric, objects};

impl Checker<'_> {
    pub fn find_builtin(&mut self, name: Name, token: TokenId, wanted: Wanted) -> Option<Found> {
        let language = self.language();
        if let Some(named) = numeric::named(language, name) {
            return Some(Found::Numeric(named));
        }
        let function = builtins::functions(language).get(name).map(Found::Function);
        if function.is_some() && wanted == Wanted::Function {
            return function;
        }
        if let Some(kind) = objects::named(language, name) {
            return Some(Found::Object(kind));
        }
        if let Some(symbol) = self.find_builtin_variable(name, token) {
            return Some(Found::Symbol(symbol));
        }
        if function.is_some() || name.contains("::") {
            return function;
        }
        let namespace = self.open_builtin_namespace()?;
        self.find_builtin(Name::new(&format!("{namespace}::{name}")), token, wanted)
    }

    /// Inside `namespace vk`, or after `using namespace vk`, its builtins need no qualifier.
    fn open_builtin_namespace(&self) -> Option<&'static str> {
        let model = &*self.model;
        if self.scope == ScopeId::GLOBAL && model[self.scope].includes.is_empty() {
            return None;
        }
        let is_open = |namespace: &&str| {
            let mut scopes = model
                .enclosing(self.scope)
                .flat_map(|scope| model.with_included(scope));
            scopes.any(|scope| model[scope].name.is_some_and(|name| name == *namespace))
        };
        let namespaces = self.dialect.spelling().builtin_namespaces;
        namespaces.iter().copied().find(is_open)
    }

    fn find_builtin_variable(&mut self, name: Name, token: TokenId) -> Option<Symbol> {
        let entry = variables::table(self.language()).get(name)?;
        let row = variables::row_for(entry, self.dialect, false);
        if row.direction() == Some(Direction::Member) && self.dialect.stated().stage.is_some() {
            return None;
        }
        let exists = self.require_entry(token, &row.gate, entry);
        if exists && entry.has(Tags::GroupSize) && !self.may_have_group_size() {
            self.fail(token, Failure::GroupSizeUnset);
        }
        Some(self.builtin_symbol(entry, row))
    }

    /// Any layout of the stage's input may be the one, since it can also be set by a constant's id or in SPIR-V's terms.
    fn may_have_group_size(&self) -> bool {
        self.dialect.version().is_none()
            || self
                .model
                .stage_layouts
                .iter()
                .any(|layout| !layout.details.attributes.is_empty())
    }

    /// Notes a builtin that the shader declares again, which need not exist in this stage.
    pub fn note_builtin_variable(&mut self, token: TokenId) {
        let Some(entry) = variables::table(self.language()).get(self.name(token)) else {
            return;
        };
        let row = variables::row_for(entry, self.dialect, false);
        if row
            .gate
            .obstacle_in(self.dialect, self.dialect.stage_of_text())
            .is_none()
        {
            // It counts towards the lowest version that will do.
            self.require_entry(token, &row.gate, entry);
        }
        if let Some(symbol) = self.quietly(|this| this.find_builtin_variable(entry.name, token)) {
            self.note(token, Referent::Symbol(symbol));
        }
    }

    /// For a builtin array that the shader has just declared again as `written`.
    pub fn size_builtin(&mut self, name: Name, written: Type) {
        if let Some(Symbol::Variable(id)) = self.model.builtin(name)
            && let (Type::Array(own), Type::Array(written)) = (self.model[id].ty, written)
            && own.length == Length::Unsized
        {
            self.model[id].ty = Type::array(own.element, written.length);
        }
    }

    pub fn builtin_type(&mut self, ty: TypePattern, bindings: &Bindings) -> Type {
        let Pattern::Struct(name) = ty.pattern else {
            return bindings.resolve(ty);
        };
        let Some(entry) = variables::table(self.language()).get(name) else {
            return Type::Unknown;
        };
        let row = variables::row_for(entry, self.dialect, false);
        match self.builtin_symbol(entry, row) {
            Symbol::Type(record, _) if ty.array.is_some() => Type::array(record, Length::Unsized),
            Symbol::Type(record, _) => record,
            _ => Type::Unknown,
        }
    }

    fn builtin_symbol(
        &mut self,
        entry: &'static BuiltinVariable,
        row: &'static VariableRow,
    ) -> Symbol {
        if let Some(symbol) = self.model.builtin(entry.name) {
            return symbol;
        }
        let symbol = match &row.declaration {
            Declaration::Variable(direction, ty) => {
                let ty = self.builtin_type(*ty, &Bindings::default());
                let mut variable = builtin_variable(entry, *direction, ty);
                variable.builtin = Some((entry, row));
                Symbol::Variable(variable.add_to(self.model))
            }
            Declaration::Struct(fields) => {
                Symbol::Type(self.builtin_struct(entry.name, fields), Span::BUILTIN)
            }
        };
        self.model.change(Change::Builtin(entry.name, symbol));
        symbol
    }

    fn builtin_struct(&mut self, name: Name, fields: &[(Name, TypePattern)]) -> Type {
        let id = self.new_struct(name, Span::BUILTIN, StructKind::Plain);
        let scope = self.model[id].scope;
        for &(name, ty) in fields {
            let ty = self.builtin_type(ty, &Bindings::default());
            let mut field = Variable::new(name, Span::BUILTIN, ty, VariableKind::Field(id));
            if let Some(entry) = variables::table(self.language()).get(name) {
                field.builtin = Some((entry, variables::row_for(entry, self.dialect, true)));
            }
            let field = field.add_to(self.model);
            self.model[id].fields.push(field);
            self.model.bind(scope, name, Symbol::Variable(field));
        }
        self.complete_struct(id);
        Type::Struct(id, name)
    }
}

fn builtin_variable(entry: &BuiltinVariable, direction: Direction, ty: Type) -> Variable {
    let (mode, value) = match direction {
        Direction::In => (Modes::SYSTEM_VALUE, Value::Varying),
        Direction::Out | Direction::Member => (Modes::OUTPUT, Value::Runtime),
        Direction::Uniform => (Modes::UNIFORM, Value::Varying),
        Direction::Constant(stated) => {
            let value = match stated {
                Some(value) if !entry.has(Tags::Limit) => Value::Int(value),
                _ => Value::Constant,
            };
            return Variable::constant(entry.name, Span::BUILTIN, ty, value);
        }
    };
    Variable {
        mode,
        value,
        ..Variable::new(entry.name, Span::BUILTIN, ty, VariableKind::Global)
    }
}
