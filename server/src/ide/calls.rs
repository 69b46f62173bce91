//! Call hierarchy.

use std::ops::Range;
use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::meaning::Reader;
use super::references::references;
use super::{Location, View};
use crate::sema::{FunctionId, Heading, Symbol};
use crate::source::Span;
use crate::unit::Unit;

#[derive(Clone, Debug)]
pub struct CallItem {
    pub name: &'static str,
    pub heading: String,
    /// Of its name.
    pub location: Location,
    pub whole: Range<u32>,
}

/// Functions, each with the calls that connect it to the one asked about.
pub type Calls = Vec<(CallItem, Vec<Location>)>;

impl CallItem {
    fn of(unit: &Unit, id: FunctionId) -> Option<CallItem> {
        let function = &unit.model()[id];
        let name: Span = function.definition.unwrap_or(function.span);
        let whole = name.join(function.declaration);
        Some(CallItem {
            name: function.name.as_str(),
            heading: Heading::of_function(unit.model(), id, unit.language()).to_string(),
            location: Location::of(unit, name)?,
            whole: whole.start..whole.end,
        })
    }

    /// The function that holds this place, if that is in the file in focus.
    pub(super) fn around(reader: Reader<'_>, site: Span) -> Option<CallItem> {
        if site.file != reader.unit.focus() {
            return None;
        }
        let (id, _) = reader.function_at(site.start)?;
        CallItem::of(reader.unit, id)
    }

    fn holds(&self, place: &Location) -> bool {
        place.file.path == self.location.file.path && self.whole.contains(&place.range.start)
    }
}

pub fn prepare(view: View<'_>, offset: u32) -> Option<CallItem> {
    let reader = Reader::at(view, offset)?;
    CallItem::of(reader.unit, function_named_at(reader, offset)?)
}

pub fn incoming(view: View<'_>, offset: u32) -> Option<Calls> {
    let mut callers = Groups::default();
    for reference in references(view, offset)? {
        if let Some(caller) = reference.caller
            && !reference.declares
        {
            // A call in a macro's body lies outside its caller.
            let call = if caller.holds(&reference.location) {
                reference.location
            } else {
                caller.location.clone()
            };
            callers.add(caller, call);
        }
    }
    Some(callers.calls)
}

pub fn outgoing(view: View<'_>, offset: u32) -> Option<Calls> {
    let reader = Reader::at(view, offset)?;
    let caller = function_named_at(reader, offset)?;
    let Some(body) = &reader.model[caller].body else {
        return Some(Calls::new());
    };
    let mut callees = Groups::default();
    for (id, call) in body.function_calls() {
        let name: Span = body.span(body.name_tokens(call));
        if let Some(callee) = CallItem::of(reader.unit, id)
            && let Some(call) = Location::of(reader.unit, name)
        {
            callees.add(callee, call);
        }
    }
    Some(callees.calls)
}

fn function_named_at(reader: Reader<'_>, offset: u32) -> Option<FunctionId> {
    match reader.symbol_at(offset)? {
        Symbol::Function(id) => Some(id),
        _ => None,
    }
}

/// Gathers calls by function, in the order in which the functions first come.
#[derive(Default)]
struct Groups {
    calls: Calls,
    /// By the file and the offset of the function's name.
    positions: FxHashMap<(PathBuf, u32), usize>,
}

impl Groups {
    fn add(&mut self, function: CallItem, call: Location) {
        let Location { file, range } = &function.location;
        let known = self.positions.entry((file.path.clone(), range.start));
        let position = *known.or_insert(self.calls.len());
        match self.calls.get_mut(position) {
            Some((_, calls)) => calls.push(call),
            None => self.calls.push((function, vec![call])),
        }
    }
}
