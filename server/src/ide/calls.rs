//! Call hierarchy.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::meaning::{Meaning, Reader};
use super::references::references;
use super::{Location, View};
use crate::sema::{FunctionId, Heading, Referent, Symbol};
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

/// A function, and the calls that connect it to the one asked about.
pub type Calls = Vec<(CallItem, Vec<Location>)>;

impl CallItem {
    fn of(unit: &Unit, id: FunctionId) -> Option<CallItem> {
        let function = &unit.model()[id];
        let name = function.definition.unwrap_or(function.span);
        let (whole, heading) = (
            name.join(function.declaration),
            Heading::of_function(unit.model(), id, unit.language()).to_string(),
        );
        Some(CallItem {
            name: function.name.as_str(),
            heading,
            location: Location::of(unit, name)?,
            whole: whole.start..whole.end,
        })
    }

    pub(super) fn around(reader: Reader<'_>, site: Span) -> Option<CallItem> {
        CallItem::of(
            reader.unit,
            reader
                .function_at(site.start)
                .filter(|_| site.file == reader.unit.focus())?
                .0,
        )
    }
}

fn function_at(view: View<'_>, offset: u32) -> Option<(&Unit, FunctionId)> {
    let reader = Reader::of(view.analysis.unit_at(offset)?);
    if let Meaning::Code(Referent::Symbol(Symbol::Function(id))) =
        reader.meaning(reader.word_at(offset)?)?
    {
        Some((reader.unit, id))
    } else {
        None
    }
}

fn grouped(calls: impl Iterator<Item = (CallItem, Location)>) -> Calls {
    let (mut groups, mut positions) = (Calls::new(), FxHashMap::default());
    for (item, call) in calls {
        let place = (item.location.file.path.clone(), item.location.range.start);
        let position = *positions.entry(place).or_insert(groups.len());
        groups.extend((position == groups.len()).then(|| (item, Vec::new())));
        groups[position].1.push(call);
    }
    groups
}

pub fn prepare(view: View<'_>, offset: u32) -> Option<CallItem> {
    function_at(view, offset).and_then(|(unit, id)| CallItem::of(unit, id))
}

pub fn incoming(view: View<'_>, offset: u32) -> Option<Calls> {
    let uses = references(view, offset)?
        .into_iter()
        .filter(|found| !found.declares);
    Some(grouped(uses.filter_map(|found| {
        let caller = found.caller?;
        // A call in a macro's body lies outside its caller.
        let is_inside = found.location.file.path == caller.location.file.path
            && caller.whole.contains(&found.location.range.start);
        let call = if is_inside {
            found.location
        } else {
            caller.location.clone()
        };
        Some((caller, call))
    })))
}

pub fn outgoing(view: View<'_>, offset: u32) -> Option<Calls> {
    let (unit, id) = function_at(view, offset)?;
    let bodies = unit.model()[id].body.iter();
    let calls = bodies.flat_map(|body| {
        body.function_calls().filter_map(|(callee, call)| {
            let name = body.span(body.name_tokens(call));
            CallItem::of(unit, callee).zip(Location::of(unit, name))
        })
    });
    Some(grouped(calls))
}
