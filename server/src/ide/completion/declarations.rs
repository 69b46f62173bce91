//! What a declaration says beside its type and name: attributes, layouts, semantics and registers.

use super::place::ends_statement;
use super::{About, Item, Place};
use crate::ide::Sort;
use crate::preprocess::{Kind, RawToken};
use crate::reflect::{self, first_free_slot};
use crate::sema::{Variable, VariableId, VariableKind};
use crate::source::Name;
use crate::tables::objects::{self, Element, RegisterClass, Traits};
use crate::tables::semantics;
use crate::tables::words::{Grammar, Qualifiers, WordKind};

const HIGHEST_SPACE: u32 = 16;

/// Which way the value goes that a semantic is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Input,
    Output,
    /// As for a struct's field.
    Either,
}

impl Place<'_> {
    pub fn attributes(&self) -> Vec<Item> {
        self.words(&[WordKind::Attribute], Sort::Attribute, &whole_name)
    }

    /// After `[[vk::`.
    pub fn vulkan_attributes(&self) -> Vec<Item> {
        let label = |name: Name| name.as_str().strip_prefix("vk::");
        self.words(&[WordKind::Attribute], Sort::Attribute, &label)
    }

    pub fn layouts(&self) -> Vec<Item> {
        self.words(WordKind::LAYOUTS, Sort::Attribute, &whole_name)
    }

    /// After a `:`. `None` if that is no declaration's.
    pub fn annotations(&self) -> Option<Vec<Item>> {
        let above: &[RawToken] = &self.reader.file.tokens[..self.index - 1];
        let statement = above.rsplit(ends_statement).next()?;
        let is_choice = statement.iter().any(|token| token.kind == Kind::Question);
        if is_choice
            || statement
                .iter()
                .any(|token| self.parses_as(token, Grammar::OwnColon))
        {
            return None;
        }
        let is_result = above.last()?.kind == Kind::CloseParen;
        if statement.iter().any(|token| self.starts_block(token)) {
            return Some(self.keyword("register"));
        }
        if is_result {
            return Some(self.semantics(Flow::Output));
        }
        Some(match self.declared_variable() {
            Some(id) => self.annotations_of(&self.reader.model[id]),
            None => self.semantics(Flow::Either),
        })
    }

    /// `cbuffer` and its kin, which unlike `ConstantBuffer` have no element type.
    fn starts_block(&self, token: &RawToken) -> bool {
        let kind = objects::named(self.reader.unit.language(), token.name);
        kind.is_some_and(|kind| kind.is(Traits::Constants) && kind.element == Element::None)
    }

    fn annotations_of(&self, variable: &Variable) -> Vec<Item> {
        if variable.ty.innermost().as_object().is_some() {
            return self.keyword("register");
        }
        if variable.block.is_some() {
            return self.keyword("packoffset");
        }
        self.semantics(match variable.kind {
            VariableKind::Parameter if variable.is(Qualifiers::OUT) => Flow::Output,
            VariableKind::Parameter => Flow::Input,
            _ => Flow::Either,
        })
    }

    /// The variable whose declarator the cursor is in, which is the last that is named above it.
    fn declared_variable(&self) -> Option<VariableId> {
        let model = self.reader.model;
        let is_above = |&id: &VariableId| {
            model[id].span.file == self.reader.unit.focus() && model[id].span.end <= self.offset
        };
        let all = model.all_variables().map(|(id, _)| id);
        all.filter(is_above).max_by_key(|&id| model[id].span.start)
    }

    fn keyword(&self, keyword: &'static str) -> Vec<Item> {
        let label = |name: Name| (name == keyword).then_some(keyword);
        self.words(&[WordKind::Keyword], Sort::Keyword, &label)
    }

    fn semantics(&self, flow: Flow) -> Vec<Item> {
        // A struct may serve any stage in the file.
        let is_stated = self.reader.unit.dialect().stated().stage.is_some();
        let stage = match flow {
            Flow::Either if !is_stated => None,
            _ => self.stage(),
        };
        let mut items: Vec<Item> = Vec::new();
        for semantic in semantics::table().iter() {
            let item = Item::builtin(&semantic.name, Sort::Attribute, About::Semantic(semantic));
            let rows = semantic.rows().iter().filter(|row| match flow {
                Flow::Input => !row.output,
                Flow::Output => row.output,
                Flow::Either => true,
            });
            items.extend(self.gated(item, rows.map(|row| &row.gate), stage));
        }
        items
    }

    /// In `register(`.
    pub fn registers_or_spaces(&self) -> Vec<Item> {
        if self.reader.follows(self.index, Kind::Comma) {
            self.spaces()
        } else {
            self.registers()
        }
    }

    fn registers(&self) -> Vec<Item> {
        let variable = self.declared_variable();
        let own_class = variable.and_then(|id| register_class(&self.reader.model[id]));
        let mut items: Vec<Item> = Vec::new();
        for (class, ..) in RegisterClass::ALL {
            if own_class.is_none_or(|own| own == class) {
                let slot = first_free_slot(self.reader.unit, class, 0, 0, variable);
                let item = Item::plain(format!("{}{slot}", class.letter()), Sort::Constant);
                items.push(item.detailed(format!("the next free slot for {}", class.holds())));
            }
        }
        items
    }

    /// Up to the first above those in use.
    fn spaces(&self) -> Vec<Item> {
        let resources = reflect::resources(self.reader.unit);
        let highest = resources.iter().map(|resource| resource.space).max();
        let last = highest.unwrap_or(0).min(HIGHEST_SPACE) + 1;
        let item = |space: u32| Item::plain(format!("space{space}"), Sort::Constant);
        (0..=last).map(item).collect()
    }
}

fn whole_name(name: Name) -> Option<&'static str> {
    Some(name.as_str())
}

fn register_class(variable: &Variable) -> Option<RegisterClass> {
    variable.ty.innermost().as_object()?.kind.register
}
