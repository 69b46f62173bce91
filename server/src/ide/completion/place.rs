//! Tells from the tokens before the cursor which list belongs there.

use std::ops::Range;

use super::{Completions, Item, ranking};
use crate::dialect::{Feature, Stage};
use crate::ide::View;
use crate::ide::meaning::Reader;
use crate::ide::signature::open_bracket;
use crate::preprocess::{Kind, RawToken};

/// The cursor, and the part of a word that is typed before it.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub view: View<'a>,
    pub reader: Reader<'a>,
    pub offset: u32,
    pub typed: &'a str,
    /// The index that the word being typed has, or would have.
    pub index: usize,
}

impl<'a> Place<'a> {
    pub fn new(view: View<'a>, reader: Reader<'a>, offset: u32, typed: &'a str) -> Place<'a> {
        let start = offset - typed.len() as u32;
        let tokens: &[RawToken] = &reader.file.tokens;
        Place {
            view,
            reader,
            offset,
            typed,
            index: tokens.partition_point(|token| token.end <= start),
        }
    }

    pub fn complete(&self) -> Completions {
        if let Some(completions) = self.in_directive() {
            return completions;
        }
        match self.short_list() {
            Some(items) => Completions::whole(self.range(), items),
            None => self.any_name(),
        }
    }

    fn any_name(&self) -> Completions {
        let from_headers = self.names_in_other_headers();
        let mut items = self.names();
        items.extend(from_headers.items);
        items.extend(self.unread_varyings());
        let mut completions = Completions::narrowed(self.range(), items, self.typed);
        completions.is_incomplete |= from_headers.is_incomplete;
        completions
    }

    /// `None` where any name may stand.
    fn short_list(&self) -> Option<Vec<Item>> {
        if let Some(items) = self.in_string() {
            return Some(items);
        }
        if self.is_in_literal() || self.reader.declares_at(self.index, self.range().start) {
            return Some(self.unread_varyings());
        }
        match self.before(1)?.kind {
            Kind::Dot => Some(self.members(self.reader.receiver(self.index - 1))),
            Kind::Scope if self.is_in_attribute() => Some(self.vulkan_attributes()),
            Kind::Scope => Some(self.qualified_names()),
            Kind::Colon if self.allows(Feature::Semantics) => self.annotations(),
            Kind::OpenParen | Kind::OpenBracket | Kind::Comma => self.in_brackets(),
            _ => self.spirv_operands(),
        }
    }

    /// Right after a bracket or a comma.
    fn in_brackets(&self) -> Option<Vec<Item>> {
        if self.is_in_attribute() {
            return Some(self.attributes());
        }
        match self.word_before_bracket() {
            Some("register") if self.allows(Feature::Semantics) => Some(self.registers_or_spaces()),
            Some("layout") if self.allows(Feature::LayoutQualifiers) => Some(self.layouts()),
            _ => self.spirv_operands(),
        }
    }

    fn is_in_literal(&self) -> bool {
        let Some(token) = self.reader.file.tokens.get(self.index) else {
            return false;
        };
        token.start < self.offset && matches!(token.kind, Kind::Number | Kind::String)
    }

    /// The index of the innermost `(` or `[` that is open.
    fn bracket(&self) -> Option<usize> {
        let (index, _) = open_bracket(self.reader, self.range().start)?;
        Some(index)
    }

    fn word_before_bracket(&self) -> Option<&'static str> {
        let word = self.reader.before(self.bracket()?, 1)?;
        Some(word.name.as_str())
    }

    fn is_in_attribute(&self) -> bool {
        let Some(index) = self.bracket() else {
            return false;
        };
        let bracket: &RawToken = &self.reader.file.tokens[index];
        if bracket.kind != Kind::OpenBracket {
            return false;
        }
        let previous = self.reader.before(index, 1);
        if previous
            .is_some_and(|token| token.kind == Kind::OpenBracket && token.end == bracket.start)
        {
            return true;
        }
        // After a value, a single bracket holds an index.
        let follows_no_value = previous.is_none_or(|token| {
            ends_statement(token) || matches!(token.kind, Kind::OpenParen | Kind::Comma)
        });
        self.allows(Feature::BracketAttributes) && (follows_no_value || bracket.starts_line())
    }

    /// Of what is typed.
    pub fn range(&self) -> Range<u32> {
        self.offset - self.typed.len() as u32..self.offset
    }

    /// The token `back` places before the word being typed.
    pub fn before(&self, back: usize) -> Option<&'a RawToken> {
        self.reader.before(self.index, back)
    }

    pub fn fits(&self, name: &str) -> bool {
        ranking::fits(self.typed, name)
    }

    pub fn allows(&self, feature: Feature) -> bool {
        self.reader.unit.dialect().allows(feature)
    }

    /// Whether a function that is picked here must bring its own brackets.
    pub fn lacks_brackets(&self) -> bool {
        let tokens: &[RawToken] = &self.reader.file.tokens;
        let next = tokens.get(tokens.partition_point(|token| token.start < self.offset));
        next.is_none_or(|next| next.kind != Kind::OpenParen)
    }

    /// The stage, where it is sure enough to hide what other stages have.
    pub fn stage(&self) -> Option<Stage> {
        // A header may serve any.
        if self.view.analysis.is_header {
            return None;
        }
        if self.allows(Feature::NamedEntryPoints) {
            return self.reader.stage_at(self.offset);
        }
        self.reader.unit.dialect().stage_of_text()
    }
}

pub(super) fn ends_statement(token: &RawToken) -> bool {
    matches!(
        token.kind,
        Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace
    )
}
