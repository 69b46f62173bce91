//! What a file declares outside its functions, as a flat list in no order.

use super::Outline;
use crate::ide::Sort;
use crate::ide::meaning::sort_of;
use crate::preprocess::{Kind, LexedFile, RawToken};
use crate::sema::{Heading, ScopeId, Symbol, VariableKind};
use crate::source::Span;
use crate::unit::Unit;

/// In the program's file in focus.
pub(super) fn in_code(unit: &Unit) -> Vec<Outline> {
    let mut list = List {
        unit,
        symbols: Vec::new(),
    };
    list.add_functions();
    list.add_variables();
    list.add_structs();
    list.add_namespaces_and_other_types();
    list.symbols
}

struct List<'a> {
    unit: &'a Unit,
    symbols: Vec<Outline>,
}

impl List<'_> {
    /// Gives the new symbol, unless it has no name or lies in another file.
    fn add(&mut self, name: &str, sort: Sort, at: Span, whole: Span) -> Option<&mut Outline> {
        if at.file != self.unit.focus() || name.is_empty() {
            return None;
        }
        let whole = at.join(whole);
        let symbol = Outline::new(name, sort, at.start..at.end, whole.start..whole.end);
        self.symbols.push(symbol);
        self.symbols.last_mut()
    }

    fn add_functions(&mut self) {
        let model = self.unit.model();
        let language = self.unit.language();
        for id in model.function_ids() {
            let function = &model[id];
            let sort = sort_of(model, Symbol::Function(id));
            let at: Span = function.definition.unwrap_or(function.span);
            if let Some(added) = self.add(&function.name, sort, at, function.declaration) {
                added.detail = Heading::of_function(model, id, language).to_string();
            }
        }
    }

    fn add_variables(&mut self) {
        let model = self.unit.model();
        let language = self.unit.language();
        for (id, variable) in model.all_variables() {
            let sort = sort_of(model, Symbol::Variable(id));
            let is_listed = variable.kind == VariableKind::Global
                || matches!(sort, Sort::Field | Sort::EnumMember);
            if is_listed
                && let Some(added) = self.add(&variable.name, sort, variable.span, variable.span)
            {
                added.detail = variable.ty.spell(language);
            }
        }
    }

    fn add_structs(&mut self) {
        for record in self.unit.model().structs.iter() {
            // The template stands for its instances.
            if !record.is_instance() {
                self.add(&record.name, Sort::Struct, record.span, record.declaration);
            }
        }
    }

    fn add_namespaces_and_other_types(&mut self) {
        let model = self.unit.model();
        for (scope, name, symbol) in model.symbols() {
            // A template's parameters are types too, in a scope without a name.
            if scope != ScopeId::GLOBAL && model[scope].name.is_none() {
                continue;
            }
            let at = model.span_of(symbol);
            match (sort_of(model, symbol), model.scope_of(symbol)) {
                (sort @ (Sort::Namespace | Sort::Enum), Some(own)) => {
                    self.add_extents(&name, sort, at, &model[own].extents);
                }
                (Sort::Type, _) => {
                    self.add(&name, Sort::Type, at, at);
                }
                _ => {}
            }
        }
    }

    /// A namespace is listed each time that it is opened. Only the first time do we know where its name is.
    fn add_extents(&mut self, name: &str, sort: Sort, first_name: Span, extents: &[Span]) {
        for &extent in extents {
            let is_first = extent.contains(first_name);
            let at = if is_first {
                first_name
            } else {
                extent.at_start()
            };
            self.add(name, sort, at, extent);
        }
    }
}

/// Each `#define`, active or not.
pub(super) fn macros(file: &LexedFile) -> impl Iterator<Item = Outline> {
    file.directives().filter_map(macro_defined_by)
}

fn macro_defined_by(line: &[RawToken]) -> Option<Outline> {
    let [directive, name, ..] = line else {
        return None;
    };
    if directive.name != "define" || name.kind != Kind::Word {
        return None;
    }
    let whole = directive.start..line.last()?.end;
    Some(Outline::new(
        &name.name,
        Sort::Macro,
        name.start..name.end,
        whole,
    ))
}
