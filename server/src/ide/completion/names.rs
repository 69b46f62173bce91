//! The names that an expression or a declaration may start with, and the members of a value.

use super::{About, Item, Place, Rank, closeness};
use crate::dialect::Stage;
use crate::dialect::{Gate, Obstacle};
use crate::ide::Sort;
use crate::ide::meaning::{Meaning, sort_of};
use crate::preprocess::Kind;
use crate::rules::extension_fix;
use crate::sema::{Heading, Referent, Symbol, Type};
use crate::source::Name;
use crate::tables::builtins::{self, Builtin, Tags};
use crate::tables::numeric::{self, Numeric, Shape};
use crate::tables::objects;
use crate::tables::variables::{self, Direction};
use crate::tables::words::{self, WordKind};

impl Place<'_> {
    fn fits(&self, name: &str) -> bool {
        closeness(self.typed, name).is_some()
    }

    /// The stage, where it is sure enough to hide what other stages have. A header may serve any.
    pub(super) fn stage(&self) -> Option<Stage> {
        let unit = self.reader.unit;
        let stage = if unit.dialect().is_glsl() {
            unit.target().stated.stage
        } else {
            self.reader.stage_at(self.offset)
        };
        stage.filter(|_| !self.view.analysis.is_header)
    }

    /// The item if one of the gates is open, or if an `#extension` line would open one.
    pub(super) fn gated<'g>(
        &self,
        gates: impl Iterator<Item = &'g Gate>,
        stage: Option<Stage>,
        item: impl FnOnce() -> Item,
    ) -> Option<Item> {
        let (unit, dialect) = (self.reader.unit, self.reader.unit.dialect());
        let (gate, obstacle) = gates
            .map(|gate| (gate, gate.obstacle_in(dialect, stage)))
            .min_by_key(|&(gate, obstacle)| (obstacle, gate.extensions.is_empty()))?;
        let is_usable = |name: &&Name| {
            crate::tables::extensions::row(**name).is_some_and(|row| row.gate.is_open(dialect))
        };
        match obstacle {
            None if gate.legacy || gate.documented || !gate.is_surely_open(dialect) => Some(Item {
                rank: Rank::Rare,
                ..item()
            }),
            None => Some(item()),
            Some(Obstacle::VersionOrExtension) => {
                gate.extensions.iter().find(is_usable).map(|&name| Item {
                    rank: Rank::NeedsExtension,
                    fix: Some(extension_fix(unit, unit.focus(), name)),
                    ..item().detailed(name.as_str())
                })
            }
            Some(_) => None,
        }
    }

    /// Unless the brackets are already there.
    fn as_call(&self, takes_arguments: bool) -> Option<bool> {
        let tokens = &self.reader.file.tokens;
        let next = tokens.get(tokens.partition_point(|token| token.start < self.offset));
        next.is_none_or(|next| next.kind != Kind::OpenParen)
            .then_some(takes_arguments)
    }

    pub(super) fn symbol(&self, name: Name, symbol: Symbol, rank: Rank) -> Item {
        let (model, language) = (self.reader.model, self.reader.unit.language());
        let item = Item::new(
            name.as_str(),
            sort_of(model, symbol),
            rank,
            About::Meaning(Meaning::Code(Referent::Symbol(symbol))),
        );
        match symbol {
            Symbol::Variable(id) => item.detailed(model[id].ty.spell(language)),
            Symbol::Function(id) => Item {
                call: self.as_call(
                    model
                        .overloads(id)
                        .any(|id| !model[id].parameters.is_empty()),
                ),
                ..item.detailed(Heading::of_function(model, id, language).to_string())
            },
            _ => item,
        }
    }

    fn function(
        &self,
        label: &str,
        builtin: &'static Builtin,
        receiver: Type,
        stage: Option<Stage>,
    ) -> Option<Item> {
        let rows = builtin.rows().iter().filter(|row| {
            receiver
                .as_object()
                .is_none_or(|object| row.admits(object.kind))
        });
        let is_subscripted = builtin.has(Tags::DoubleSubscript);
        let call = self
            .as_call(rows.clone().any(|row| !row.parameters.is_empty()))
            .filter(|_| !is_subscripted);
        let sort = if is_subscripted {
            Sort::Field
        } else if receiver == Type::Unknown {
            Sort::Function
        } else {
            Sort::Method
        };
        self.gated(rows.map(|row| &row.gate), stage, || Item {
            call,
            ..Item::new(label, sort, Rank::Builtin, About::Method(builtin, receiver))
        })
    }

    pub(super) fn macros(&self) -> impl Iterator<Item = Item> {
        let unit = self.reader.unit;
        unit.preprocessor()
            .macros
            .iter()
            .filter(|(name, _)| self.fits(name))
            .map(move |(name, definition)| {
                let rank = if definition.span.file == unit.focus() {
                    Rank::OwnFile
                } else {
                    Rank::Header
                };
                Item::new(
                    name.as_str(),
                    Sort::Macro,
                    rank,
                    About::Meaning(Meaning::Macro(
                        definition.clone(),
                        definition.span.at_start(),
                    )),
                )
            })
    }

    pub(super) fn names(&self) -> Vec<Item> {
        let (reader, model) = (self.reader, self.reader.model);
        let locals = reader.locals_at(self.offset).into_iter().filter(|&id| {
            self.fits(&model[id].name)
                && !model[id].name.is_empty()
                && model[id].span.end != self.offset
        });
        let mut items: Vec<Item> = locals
            .map(|id| self.symbol(model[id].name, Symbol::Variable(id), Rank::Local))
            .collect();
        for (name, symbol) in model
            .members_of(reader.scopes_at(self.offset))
            .filter(|(name, _)| self.fits(name) && !name.starts_with("operator"))
        {
            let span = model.span_of(symbol);
            let is_own = span.file == reader.unit.focus();
            // What is declared below is not in scope yet, except in a struct.
            if !is_own
                || span.end < self.offset
                || matches!(sort_of(model, symbol), Sort::Field | Sort::Method)
                    && span.end != self.offset
            {
                items.push(self.symbol(
                    name,
                    symbol,
                    if is_own { Rank::OwnFile } else { Rank::Header },
                ));
            }
        }
        items.extend(self.macros());
        items.extend(self.builtins(""));
        items
    }

    /// The builtins directly in a namespace, given as `vk::`, or as nothing for the global one.
    pub(super) fn builtins(&self, namespace: &str) -> Vec<Item> {
        let (language, stage) = (self.reader.unit.language(), self.stage());
        let label = |name: Name| {
            name.as_str()
                .strip_prefix(namespace)
                .filter(|rest| !rest.contains("::") && (self.fits(rest) || !namespace.is_empty()))
        };
        let code = |referent: Referent| About::Meaning(Meaning::Code(referent));
        let mut items: Vec<Item> = builtins::functions(language)
            .iter()
            .filter_map(|builtin| {
                self.function(label(builtin.name)?, builtin, Type::Unknown, stage)
            })
            .collect();
        for (name, named) in numeric::names(language)
            .iter()
            .filter_map(|(&name, named)| Some((label(name)?, named)))
        {
            let is_common = named.numeric.scalar.is_plain()
                && !name.contains(['1', '_'])
                && !matches!(named.numeric.shape, Shape::Matrix { rows, columns } if rows != columns);
            items.extend(self.gated([named.gate].into_iter(), None, || {
                Item::new(
                    name,
                    Sort::Type,
                    if is_common { Rank::Builtin } else { Rank::Rare },
                    code(Referent::BuiltinType(named.numeric.into())),
                )
            }));
        }
        for (name, kind) in objects::all(language)
            .iter()
            .filter_map(|kind| Some((label(kind.name)?, kind)))
        {
            items.extend(self.gated([&kind.gate].into_iter(), None, || {
                Item::new(
                    name,
                    Sort::Type,
                    Rank::Builtin,
                    code(Referent::BuiltinType(Type::plain_object(kind))),
                )
            }));
        }
        for (name, entry) in variables::table(language)
            .iter()
            .filter_map(|entry| Some((label(entry.name)?, entry)))
        {
            let rows = entry
                .rows()
                .iter()
                .filter(|row| row.direction() != Some(Direction::Member));
            items.extend(self.gated(rows.map(|row| &row.gate), stage, || {
                Item::new(
                    name,
                    Sort::Variable,
                    Rank::Builtin,
                    About::Meaning(Meaning::BuiltinVariable(entry)),
                )
            }));
        }
        items.extend(self.words(
            &[WordKind::Keyword, WordKind::Qualifier, WordKind::Modifier],
            Sort::Keyword,
            label,
        ));
        items
    }

    pub(super) fn words(
        &self,
        kinds: &'static [WordKind],
        sort: Sort,
        label: impl Fn(Name) -> Option<&'static str>,
    ) -> Vec<Item> {
        let stage = self.stage();
        let item = |word: &'static words::Word| {
            let label = label(word.name)?;
            self.gated(word.rows_of(kinds).map(|row| &row.gate), stage, || {
                Item::new(
                    label,
                    sort,
                    Rank::Builtin,
                    About::Meaning(Meaning::Code(Referent::Word(word))),
                )
            })
        };
        words::table(self.reader.unit.language())
            .iter()
            .filter_map(item)
            .collect()
    }

    pub(super) fn members(&self, receiver: Type) -> Vec<Item> {
        let (model, glsl) = (self.reader.model, self.reader.unit.dialect().is_glsl());
        let length = || Item {
            call: self.as_call(false),
            ..Item::new("length", Sort::Method, Rank::Rare, About::Nothing).detailed("int length()")
        };
        match receiver.decayed() {
            Type::Struct(id, _) => {
                let mut members: Vec<(Name, Symbol)> = model
                    .members_of([model[id].scope])
                    .filter(|(name, symbol)| {
                        matches!(symbol, Symbol::Variable(_) | Symbol::Function(_))
                            && !name.starts_with("operator")
                    })
                    .collect();
                members.sort_by_key(|&(name, symbol)| (model.span_of(symbol), name.as_str()));
                members
                    .into_iter()
                    .map(|(name, symbol)| self.symbol(name, symbol, Rank::Local))
                    .collect()
            }
            Type::Object(object) if !glsl => {
                let (methods, stage) = (
                    builtins::operations_on(object.kind)
                        .filter(|method| method.name != builtins::SUBSCRIPT),
                    self.stage(),
                );
                methods
                    .filter_map(|method| self.function(&method.name, method, receiver, stage))
                    .collect()
            }
            Type::Numeric(numeric) => self
                .swizzles(numeric)
                .into_iter()
                .chain((glsl && numeric.shape != Shape::Scalar).then(length))
                .collect(),
            Type::Array(_) if glsl => vec![length()],
            _ => Vec::new(),
        }
    }

    /// The usual swizzles, and every way to go on from what is typed.
    fn swizzles(&self, numeric: Numeric) -> Vec<Item> {
        let (language, glsl) = (
            self.reader.unit.language(),
            self.reader.unit.dialect().is_glsl(),
        );
        let item = |letters: String, count: usize| {
            Item::new(letters, Sort::Field, Rank::Local, About::Nothing)
                .detailed(numeric.scalar.with(Shape::of(count as u16)).spell(language))
        };
        if let Shape::Matrix { rows, columns } = numeric.shape {
            return (0..rows)
                .flat_map(|row| (0..columns).map(move |column| format!("_m{row}{column}")))
                .filter(|_| !glsl)
                .map(|name| item(name, 1))
                .collect();
        }
        let mut all: Vec<String> = Vec::new();
        for set in self
            .reader
            .unit
            .dialect()
            .spelling()
            .swizzle_sets
            .iter()
            .map(|set| &set[..usize::from(numeric.shape.components().min(4))])
        {
            all.extend(
                set.chars()
                    .map(String::from)
                    .chain((2..=set.len()).map(|count| set[..count].into())),
            );
            if (1..=4).contains(&self.typed.len())
                && self.typed.chars().all(|letter| set.contains(letter))
            {
                let longer = set
                    .chars()
                    .map(|letter| format!("{}{letter}", self.typed))
                    .filter(|letters| letters.len() <= 4);
                all.extend(
                    std::iter::once(self.typed.into())
                        .chain(longer)
                        .filter(|letters| !all.contains(letters))
                        .collect::<Vec<String>>(),
                );
            }
        }
        all.into_iter()
            .map(|letters| item(letters.clone(), letters.len()))
            .collect()
    }
}
