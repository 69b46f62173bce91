//! Finds what other configurations declare in place of the sought declaration, such as a function's other definition.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Sought;
use super::sought::declaration_of;
use crate::ide::meaning::{Meaning, Reader, sort_of};
use crate::ide::{Location, Sort};
use crate::sema::{Model, Symbol, VariableId, VariableKind};
use crate::source::Name;

/// What a declaration keeps from one configuration to another.
#[derive(Clone, PartialEq)]
pub(super) struct Shape {
    sort: Sort,
    owner: Option<Name>,
    /// The types of a function's parameters.
    parameters: Vec<String>,
}

impl Shape {
    /// `None` for a local, of which a function may have many under one name.
    pub fn of(reader: Reader<'_>, symbol: Symbol) -> Option<Shape> {
        let model = reader.model;
        let (owner, parameters) = match symbol {
            Symbol::Variable(id) => match model[id].kind {
                VariableKind::Local | VariableKind::Parameter => return None,
                VariableKind::Field(record) => (Some(record), &[][..]),
                _ => (None, &[][..]),
            },
            Symbol::Function(id) => (model[id].owner, &model[id].parameters[..]),
            _ => (None, &[][..]),
        };
        let sort = match sort_of(model, symbol) {
            Sort::Constant | Sort::EnumMember => Sort::Variable,
            Sort::Struct | Sort::Enum => Sort::Type,
            other => other,
        };
        let spell = |&id: &VariableId| model[id].ty.spell(reader.unit.language());
        Some(Shape {
            sort,
            owner: owner
                .map(|record| model[record].name)
                .or_else(|| namespace_of(model, symbol)),
            parameters: parameters.iter().map(spell).collect(),
        })
    }

    fn is_kin(&self, other: &Shape) -> bool {
        self.sort == other.sort && self.owner == other.owner
    }
}

fn namespace_of(model: &Model, symbol: Symbol) -> Option<Name> {
    let span = model.span_of(symbol);
    let around = model.scopes.iter().rfind(|scope| {
        scope.extents.iter().any(|extent| extent.contains(span)) && scope.span != span
    });
    around?.name
}

/// What a word means in one configuration, if it means the sought one in another.
pub(super) fn by_use(readers: &[Reader<'_>], sought: &Sought) -> Vec<Location> {
    let meant: Vec<FxHashMap<u32, Vec<Location>>> = readers
        .iter()
        .map(|&reader| meant_at_each_use(reader, sought.name))
        .collect();
    let has_sought = |all: &Vec<Location>| all.iter().any(|one| sought.is_declared_at(one));
    let uses: FxHashSet<u32> = meant
        .iter()
        .flatten()
        .filter(|(_, all)| has_sought(all))
        .map(|(&offset, _)| offset)
        .collect();
    let others = meant
        .into_iter()
        .flatten()
        .filter(|(offset, all)| uses.contains(offset) && !has_sought(all));
    others.flat_map(|(_, all)| all).collect()
}

/// In the file in focus, by offset. A macro's argument counts, and its body does not.
fn meant_at_each_use(reader: Reader<'_>, name: Name) -> FxHashMap<u32, Vec<Location>> {
    let mut meant: FxHashMap<u32, Vec<Location>> = FxHashMap::default();
    for occurrence in reader
        .unit
        .occurrences()
        .filter(|occurrence| occurrence.name == name)
    {
        if occurrence.span == occurrence.site
            && !occurrence.synthetic
            && occurrence.span.file == reader.unit.focus()
        {
            let declaration = declaration_of(reader, &Meaning::Code(occurrence.referent.clone()));
            meant
                .entry(occurrence.span.start)
                .or_default()
                .extend(declaration);
        }
    }
    meant
}

/// Those of its name and kind that no configuration has beside it. Their uses may all lie in other files.
pub(super) fn by_shape(readers: &[Reader<'_>], sought: &Sought) -> Vec<Location> {
    let Some(shape) = &sought.shape else {
        return Vec::new();
    };
    let mut beside: Vec<Location> = Vec::new();
    let mut instead: Vec<(Location, Shape)> = Vec::new();
    for &reader in readers {
        let mut kin = namesakes(reader, sought.name);
        kin.retain(|(_, other)| other.is_kin(shape));
        if kin.iter().any(|(place, _)| sought.is_declared_at(place)) {
            beside.extend(kin.into_iter().map(|(place, _)| place));
        } else {
            instead.extend(kin);
        }
    }
    instead.retain(|(place, _)| {
        !beside.iter().any(|other| other.is_at(place)) && may_be_conditional(place, sought)
    });
    let has_exact_twin = instead.iter().any(|(_, other)| other == shape);
    if has_exact_twin {
        instead.retain(|(_, other)| other == shape);
    } else if instead.iter().any(|(_, other)| *other != instead[0].1) {
        // No overload is plainly its twin, so all of them must keep one name.
        return instead
            .into_iter()
            .map(|(place, _)| place)
            .chain(beside)
            .collect();
    }
    instead.into_iter().map(|(place, _)| place).collect()
}

/// The passes of one file may each declare the name for themselves.
fn may_be_conditional(place: &Location, sought: &Sought) -> bool {
    let Location { file, range } = place;
    file.arms().at(file, range.start).is_some()
        || sought
            .declarations()
            .all(|own| own.file.real_path() != file.real_path())
}

fn namesakes(reader: Reader<'_>, name: Name) -> Vec<(Location, Shape)> {
    let model = reader.model;
    let named = model.symbols().filter(|(_, other, _)| *other == name);
    let symbols = named.flat_map(|(.., symbol)| match symbol {
        Symbol::Function(last) => model.overloads(last).map(Symbol::Function).collect(),
        other => vec![other],
    });
    let describe = |symbol: Symbol| {
        Some((
            Location::of(reader.unit, model.span_of(symbol))?,
            Shape::of(reader, symbol)?,
        ))
    };
    symbols.filter_map(describe).collect()
}
