//! Items from the tables. One is offered only where it exists, or would with an `#extension` line.

use super::{About, Item, Place, Rank};
use crate::dialect::{Gate, Obstacle, Stage};
use crate::ide::Sort;
use crate::ide::meaning::Meaning;
use crate::preprocess::RawToken;
use crate::rules::extension_fix;
use crate::sema::{Referent, Type};
use crate::source::Name;
use crate::tables::builtins::{self, Builtin, Tags};
use crate::tables::numeric::{self, Numeric, Shape};
use crate::tables::signature::Signature;
use crate::tables::variables::{self, Direction};
use crate::tables::words::{self, Grammar, WordKind};
use crate::tables::{extensions, objects};

/// Gives the label for a name in the tables, or `None` to leave it out.
type Label<'a> = &'a dyn Fn(Name) -> Option<&'static str>;

impl Place<'_> {
    /// Those directly in a namespace, given as `vk::`, or as nothing for the global one.
    pub fn builtins(&self, namespace: &str) -> Vec<Item> {
        const WORDS: &[WordKind] = &[WordKind::Keyword, WordKind::Qualifier, WordKind::Modifier];
        let label = |name: Name| {
            let rest = name.as_str().strip_prefix(namespace)?;
            // Only the global namespace is too large to send whole.
            let is_wanted = !namespace.is_empty() || self.fits(rest);
            (is_wanted && !rest.contains("::")).then_some(rest)
        };
        let mut items = self.builtin_functions(&label);
        items.extend(self.numeric_types(&label));
        items.extend(self.object_types(&label));
        items.extend(self.builtin_variables(&label));
        items.extend(self.words(WORDS, Sort::Keyword, &label));
        items
    }

    fn builtin_functions(&self, label: Label<'_>) -> Vec<Item> {
        let stage = self.stage();
        let mut items: Vec<Item> = Vec::new();
        for function in builtins::functions(self.reader.unit.language()).iter() {
            if let Some(label) = label(function.name) {
                items.extend(self.callable(label, function, Type::Unknown, stage));
            }
        }
        items
    }

    /// A method of the receiver, or a function if that is unknown.
    pub fn callable(
        &self,
        label: &str,
        builtin: &'static Builtin,
        receiver: Type,
        stage: Option<Stage>,
    ) -> Option<Item> {
        let object = receiver.as_object();
        let applies = |row: &&Signature| object.is_none_or(|object| row.admits(object.kind));
        let rows = builtin.rows().iter().filter(applies);
        let sort = match object {
            // As in `texture.mips[level][texel]`.
            _ if builtin.has(Tags::DoubleSubscript) => Sort::Field,
            Some(_) => Sort::Method,
            None => Sort::Function,
        };
        let mut item = Item::builtin(label, sort, About::Method(builtin, receiver));
        if sort != Sort::Field && self.lacks_brackets() {
            item.call = Some(rows.clone().any(|row| !row.parameters.is_empty()));
        }
        self.gated(item, rows.map(|row| &row.gate), stage)
    }

    fn numeric_types(&self, label: Label<'_>) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::new();
        for (&name, named) in numeric::names(self.reader.unit.language()).iter() {
            let Some(label) = label(name) else {
                continue;
            };
            let mut item = type_item(label, named.numeric.into());
            if !is_common(label, named.numeric) {
                item.rank = Rank::Rare;
            }
            items.extend(self.gated(item, [named.gate], None));
        }
        items
    }

    fn object_types(&self, label: Label<'_>) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::new();
        for kind in objects::all(self.reader.unit.language()) {
            if let Some(label) = label(kind.name) {
                let item = type_item(label, Type::plain_object(kind));
                items.extend(self.gated(item, [&kind.gate], None));
            }
        }
        items
    }

    fn builtin_variables(&self, label: Label<'_>) -> Vec<Item> {
        let stage = self.stage();
        let mut items: Vec<Item> = Vec::new();
        for variable in variables::table(self.reader.unit.language()).iter() {
            let Some(label) = label(variable.name) else {
                continue;
            };
            let about = About::Meaning(Meaning::BuiltinVariable(variable));
            let item = Item::builtin(label, Sort::Variable, about);
            let rows = variable.rows().iter();
            let free = rows.filter(|row| row.direction() != Some(Direction::Member));
            items.extend(self.gated(item, free.map(|row| &row.gate), stage));
        }
        items
    }

    pub fn words(&self, kinds: &'static [WordKind], sort: Sort, label: Label<'_>) -> Vec<Item> {
        let stage = self.stage();
        let mut items: Vec<Item> = Vec::new();
        for word in words::table(self.reader.unit.language()).iter() {
            if let Some(label) = label(word.name) {
                let item = Item::builtin(label, sort, Referent::Word(word).into());
                let gates = word.rows_of(kinds).map(|row| &row.gate);
                items.extend(self.gated(item, gates, stage));
            }
        }
        items
    }

    pub fn parses_as(&self, token: &RawToken, grammar: Grammar) -> bool {
        let word = words::table(self.reader.unit.language()).get(token.name);
        word.is_some_and(|word| word.parses_as(grammar))
    }

    /// The item if one of the gates is open, or if an `#extension` line would open one.
    pub fn gated<'g>(
        &self,
        item: Item,
        gates: impl IntoIterator<Item = &'g Gate>,
        stage: Option<Stage>,
    ) -> Option<Item> {
        let dialect = self.reader.unit.dialect();
        let distance =
            |gate: &&Gate| (gate.obstacle_in(dialect, stage), gate.extensions.is_empty());
        let nearest: &Gate = gates.into_iter().min_by_key(distance)?;
        match nearest.obstacle_in(dialect, stage) {
            None if nearest.legacy || nearest.documented || !nearest.is_surely_open(dialect) => {
                Some(item.ranked(Rank::Rare))
            }
            None => Some(item),
            Some(Obstacle::VersionOrExtension) => self.with_extension(item, nearest),
            Some(_) => None,
        }
    }

    fn with_extension(&self, item: Item, gate: &Gate) -> Option<Item> {
        let unit = self.reader.unit;
        let extension = extensions::to_open(gate, unit.dialect())?;
        Some(Item {
            rank: Rank::NeedsExtension,
            fix: Some(extension_fix(unit, unit.focus(), extension)),
            ..item.detailed(extension.as_str())
        })
    }
}

fn type_item(label: &str, ty: Type) -> Item {
    Item::builtin(label, Sort::Type, Referent::BuiltinType(ty).into())
}

/// Not so `float1`, `float32_t` and `float2x3`.
fn is_common(name: &str, numeric: Numeric) -> bool {
    let is_oblong = matches!(numeric.shape, Shape::Matrix { rows, columns } if rows != columns);
    numeric.scalar.is_plain() && !is_oblong && !name.contains(['1', '_'])
}
