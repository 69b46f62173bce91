//! Places with a short list of their own: after `.`, `::` and `:`, and in `register(`, `layout(` and `[`.

use std::ops::Range;

use super::{About, Completions, Item, Place, Rank};
use crate::dialect::STAGES;
use crate::ide::Sort;
use crate::ide::meaning::Meaning;
use crate::ide::signature::open_bracket;
use crate::preprocess::{Kind, RawToken};
use crate::reflect::first_free_slot;
use crate::sema::{Referent, ScopeId, Variable, VariableId};
use crate::tables::objects::RegisterClass;
use crate::tables::spirv::NAMING_ATTRIBUTES;
use crate::tables::words::{Qualifiers, WordKind};
use crate::tables::{semantics, spirv};

impl Place<'_> {
    fn before(&self, back: usize) -> Option<&RawToken> {
        self.reader.before(self.index, back)
    }

    /// `None` where any name may stand.
    pub(super) fn special(&self) -> Option<Vec<Item>> {
        let (reader, glsl) = (self.reader, self.reader.unit.dialect().is_glsl());
        let previous = self.before(1)?.kind;
        let bracket = open_bracket(reader, self.offset - self.typed.len() as u32);
        let opener = bracket
            .and_then(|(bracket, _)| reader.before(bracket, 1))
            .map_or("", |token| token.name.as_str());
        let starts_item = matches!(previous, Kind::OpenParen | Kind::OpenBracket | Kind::Comma);
        match previous {
            Kind::Dot => Some(self.members(reader.receiver(self.index - 1))),
            _ if bracket.is_some_and(|(bracket, _)| self.opens_attribute(bracket))
                && (starts_item || previous == Kind::Scope) =>
            {
                Some(self.attributes(previous))
            }
            Kind::Scope => Some(self.scoped()),
            Kind::Colon if !glsl => self.annotations(),
            _ if starts_item && opener == "register" && !glsl => {
                Some(self.registers(previous == Kind::Comma))
            }
            _ if starts_item && opener == "layout" && glsl => {
                Some(self.words(WordKind::LAYOUTS, Sort::Attribute, |name| {
                    Some(name.as_str())
                }))
            }
            _ => self.spirv_kind().map(|kind| spirv_items(kind, false)),
        }
    }

    fn opens_attribute(&self, bracket: usize) -> bool {
        let (token, before) = (
            &self.reader.file.tokens[bracket],
            self.reader.before(bracket, 1),
        );
        let is_double = before
            .is_some_and(|before| before.kind == Kind::OpenBracket && before.end == token.start);
        let starts_statement = before.is_none_or(|before| {
            matches!(
                before.kind,
                Kind::Semicolon
                    | Kind::OpenBrace
                    | Kind::CloseBrace
                    | Kind::OpenParen
                    | Kind::Comma
            )
        }) || token.starts_line();
        token.kind == Kind::OpenBracket
            && (is_double || starts_statement && !self.reader.unit.dialect().is_glsl())
    }

    fn attributes(&self, previous: Kind) -> Vec<Item> {
        let namespace = if previous == Kind::Scope { "vk::" } else { "" };
        self.words(&[WordKind::Attribute], Sort::Attribute, |name| {
            name.as_str().strip_prefix(namespace)
        })
    }

    fn scoped(&self) -> Vec<Item> {
        let (reader, model) = (self.reader, self.reader.model);
        let qualifier = self.before(2).filter(|token| token.kind == Kind::Word);
        let scope = match qualifier.and_then(|_| reader.meaning(self.index - 2)) {
            Some(Meaning::Code(Referent::Symbol(symbol))) => model.scope_of(symbol),
            _ => qualifier.is_none().then_some(ScopeId::GLOBAL),
        };
        let mut items: Vec<Item> = model
            .members_of(scope)
            .map(|(name, symbol)| self.symbol(name, symbol, Rank::Local))
            .collect();
        items.sort_by(|one, other| one.label.cmp(&other.label));
        let namespace = qualifier.map(|token| {
            if token.name == "HitObject" {
                "dx::HitObject::".into()
            } else {
                format!("{}::", token.name)
            }
        });
        items.extend(
            namespace
                .into_iter()
                .flat_map(|namespace| self.builtins(&namespace)),
        );
        items
    }

    /// The variable whose declarator the cursor is in.
    fn declared_variable(&self) -> Option<(VariableId, &Variable)> {
        let own = self
            .reader
            .model
            .variables
            .iter()
            .zip(0..)
            .filter(|(variable, _)| {
                variable.span.file == self.reader.unit.focus() && variable.span.end <= self.offset
            });
        own.map(|(variable, id)| (VariableId(id), variable))
            .max_by_key(|(_, variable)| variable.span.start)
    }

    /// After the `:` of a declaration. `None` after that of `?:`, a label or a base.
    fn annotations(&self) -> Option<Vec<Item>> {
        let tokens = &self.reader.file.tokens[..self.index - 1];
        let statement = &tokens[tokens
            .iter()
            .rposition(|token| {
                matches!(
                    token.kind,
                    Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace
                )
            })
            .map_or(0, |end| end + 1)..];
        let is_other = |token: &RawToken| {
            token.kind == Kind::Question
                || ["case", "default", "struct", "class", "enum"].contains(&token.name.as_str())
        };
        if statement.iter().any(is_other) {
            return None;
        }
        let is_result = self.before(2)?.kind == Kind::CloseParen;
        let variable = self
            .declared_variable()
            .map(|(_, variable)| variable)
            .filter(|_| !is_result);
        let keyword = |name: &str| {
            self.words(&[WordKind::Keyword], Sort::Keyword, |word| {
                Some(word.as_str()).filter(|word| *word == name)
            })
        };
        if statement
            .iter()
            .any(|token| token.name == "cbuffer" || token.name == "tbuffer")
            || variable.is_some_and(|variable| variable.ty.innermost().as_object().is_some())
        {
            return Some(keyword("register"));
        }
        if variable.is_some_and(|variable| variable.block.is_some()) {
            return Some(keyword("packoffset"));
        }
        // A struct's field may be either an input or an output, and of any stage in the file.
        let is_parameter =
            variable.is_some_and(|variable| variable.kind == crate::sema::VariableKind::Parameter);
        let output = if is_parameter {
            variable.map(|variable| variable.is(Qualifiers::OUT))
        } else {
            is_result.then_some(true)
        };
        let stage = self
            .stage()
            .filter(|_| output.is_some() || self.reader.unit.target().stated.stage.is_some());
        let item = |semantic: &'static semantics::Semantic| {
            let rows = semantic
                .rows()
                .iter()
                .filter(|row| output.is_none_or(|output| row.output == output));
            self.gated(rows.map(|row| &row.gate), stage, || {
                Item::new(
                    semantic.name.as_str(),
                    Sort::Attribute,
                    Rank::Builtin,
                    About::Semantic(semantic),
                )
            })
        };
        Some(semantics::table().iter().filter_map(item).collect())
    }

    fn registers(&self, is_space: bool) -> Vec<Item> {
        let unit = self.reader.unit;
        if is_space {
            let highest = crate::reflect::resources(unit)
                .iter()
                .map(|resource| resource.space)
                .max()
                .unwrap_or(0)
                .min(16);
            return (0..=highest + 1)
                .map(|space| {
                    Item::new(
                        format!("space{space}"),
                        Sort::Constant,
                        Rank::Local,
                        About::Nothing,
                    )
                })
                .collect();
        }
        let variable = self.declared_variable();
        let own =
            variable.and_then(|(_, variable)| variable.ty.innermost().as_object()?.kind.register);
        let item = |class: RegisterClass| {
            let slot = first_free_slot(unit, class, 0, 0, variable.map(|(id, _)| id));
            Item::new(
                format!("{}{slot}", class.letter()),
                Sort::Constant,
                Rank::Local,
                About::Nothing,
            )
            .detailed(format!("the next free slot for {}", class.holds()))
        };
        RegisterClass::ALL
            .iter()
            .map(|row| row.0)
            .filter(|&class| own.is_none_or(|own| own == class))
            .map(item)
            .collect()
    }

    /// The word that an argument at the cursor belongs to: `ext_capability` before `(`, or `capabilities` before `= [`.
    fn argument_owner(&self) -> Option<&'static str> {
        let tokens = &self.reader.file.tokens[..self.index];
        let is_between = |token: &&RawToken| {
            matches!(
                token.kind,
                Kind::OpenParen
                    | Kind::OpenBracket
                    | Kind::Assign
                    | Kind::Stray
                    | Kind::Comma
                    | Kind::Number
                    | Kind::String
            )
        };
        let owner = tokens
            .iter()
            .rev()
            .take(32)
            .find(|token| !is_between(token))?;
        let is_first = matches!(
            tokens.last()?.kind,
            Kind::OpenParen | Kind::Stray | Kind::Assign
        ) || owner.name.ends_with('s');
        (is_first && owner.end <= tokens.last()?.start).then(|| owner.name.as_str())
    }

    fn spirv_kind(&self) -> Option<spirv::Kind> {
        let (owner, dialect) = (self.argument_owner()?, self.reader.unit.dialect());
        let in_qualifier = || {
            self.reader
                .file
                .line(self.reader.file.line_of(self.offset))
                .contains("spirv_")
        };
        let is_named = |name: &str| {
            if dialect.is_glsl() {
                name == owner && in_qualifier()
            } else {
                name.strip_prefix("vk::") == Some(owner)
            }
        };
        NAMING_ATTRIBUTES
            .iter()
            .find(|row| is_named(row.0))
            .map(|row| row.1)
    }

    /// In the quotes of `vk::ext_extension("` or `shader("`.
    pub(super) fn in_string(&self, range: Range<u32>) -> Option<Completions> {
        self.reader.file.text[..range.start as usize]
            .ends_with('"')
            .then_some(())?;
        let stages = || {
            STAGES
                .iter()
                .map(|row| Item::new(row.hlsl, Sort::Constant, Rank::Local, About::Nothing))
                .collect()
        };
        let items = self
            .spirv_kind()
            .map(|kind| spirv_items(kind, true))
            .or_else(|| (self.argument_owner()? == "shader").then(stages))?;
        Some(Completions::whole(range, items))
    }
}

/// Outside quotes, picking a name writes its number.
fn spirv_items(kind: spirv::Kind, is_quoted: bool) -> Vec<Item> {
    let text = |known: &spirv::SpirvName| {
        known
            .number
            .map_or(format!("\"{}\"", known.name), |number| {
                format!("/* {} */ {number}", known.name)
            })
    };
    spirv::of_kind(kind)
        .filter(|known| known.successor.is_none())
        .map(|known| Item {
            text: (!is_quoted).then(|| text(known)),
            ..Item::of_spirv(known)
        })
        .collect()
}
