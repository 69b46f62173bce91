//! What is in scope at an offset, for a name that does not stand there yet or was never compiled.

use super::Reader;
use crate::sema::{Function, FunctionId, ScopeId, Symbol, Variable, VariableId, VariableKind};
use crate::source::Name;

impl<'a> Reader<'a> {
    /// The function whose text holds the offset.
    pub fn function_at(&self, offset: u32) -> Option<(FunctionId, &'a Function)> {
        let around = self.unit.function_around(offset);
        let id = around.or_else(|| self.unclosed_function_above(offset))?;
        Some((id, &self.model[id]))
    }

    /// A function that lacks its `}` goes on to the end of the file.
    fn unclosed_function_above(&self, offset: u32) -> Option<FunctionId> {
        let last = self.model.function_ids().next_back()?;
        let function = &self.model[last];
        let whole = function.declaration;
        if function.body.is_none() || whole.file != self.unit.focus() || whole.end > offset {
            return None;
        }
        let is_closed = self.unit.text(whole).ends_with(['}', ';']);
        (!is_closed).then_some(last)
    }

    /// The parameters and locals in scope, innermost first.
    pub fn locals_at(&self, offset: u32) -> Vec<VariableId> {
        let Some((_, function)) = self.function_at(offset) else {
            return Vec::new();
        };
        let mut locals: Vec<VariableId> = Vec::new();
        if let Some(body) = &function.body {
            locals.extend(body.definitions.iter().rev().map(|local| local.variable));
            locals.retain(|&id| is_visible(&self.model[id], function, offset));
        }
        locals.extend(&function.parameters);
        locals
    }

    /// The scopes whose names need no qualifier here, innermost first.
    pub fn scopes_at(&self, offset: u32) -> impl Iterator<Item = ScopeId> + use<'a> {
        // A method may be defined outside the text of its struct.
        let function = self.function_at(offset);
        let owner = function.and_then(|(_, function)| function.owner);
        let owner_scope = owner.map(|id| self.model[id].scope);
        // A scope is made after those around it.
        let innermost = self
            .unit
            .scopes_around(offset)
            .chain(owner_scope)
            .max_by_key(|scope| scope.rank(self.model));
        self.model.enclosing(innermost.unwrap_or(ScopeId::GLOBAL))
    }

    /// What the user has declared under this name, as seen from here.
    pub fn lookup(&self, name: Name, offset: u32) -> Option<Symbol> {
        let mut locals = self.locals_at(offset).into_iter();
        if let Some(local) = locals.find(|&id| self.model[id].name == name) {
            return Some(Symbol::Variable(local));
        }
        let mut scopes = self.scopes_at(offset);
        scopes.find_map(|scope| self.model.member(scope, name))
    }
}

fn is_visible(local: &Variable, function: &Function, offset: u32) -> bool {
    // Below a function that is not closed, what is visible at its end stays so.
    let within_function = offset.min(function.declaration.end);
    local.kind == VariableKind::Local
        && function.declaration.contains(local.span)
        && local.span.end < offset
        && within_function <= local.visible_until
}
