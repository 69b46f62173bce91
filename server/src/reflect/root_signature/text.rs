//! The text of a root signature, joined from its strings, and where each of its bytes was written.

use std::ops::Range;

use crate::preprocess::{Flags, Kind};
use crate::sema::{FunctionId, Item, Located};
use crate::source::{SourceFile, Span};
use crate::syntax::{TokenId, Tokens};
use crate::unit::Unit;

const ATTRIBUTE: &str = "RootSignature";

#[derive(Debug, Default)]
pub struct Text {
    pub text: String,
    /// One for each byte.
    places: Vec<Span>,
    /// The entry point that it is for, and its attribute. `None` for a subobject.
    pub owner: Option<(FunctionId, Span)>,
}

impl Text {
    /// Adds a string as `file` spells it at `span`. It may lack its closing quote.
    pub fn push_spelled(&mut self, file: &SourceFile, span: Span) {
        let mut letters = file.text[span.range()].char_indices().skip(1);
        while let Some((offset, letter)) = letters.next() {
            let start = span.start + offset as u32;
            let place = Span {
                start,
                end: start + letter.len_utf8() as u32,
                ..span
            };
            match letter {
                '"' => break,
                '\r' | '\n' => {}
                // It continues the line, or starts an escape that can only be white space.
                '\\' => {
                    if letters
                        .next()
                        .is_some_and(|(_, escaped)| escaped.is_alphabetic())
                    {
                        self.push(" ", place);
                    }
                }
                _ => self.push(letter.encode_utf8(&mut [0; 4]), place),
            }
        }
    }

    fn push(&mut self, text: &str, place: Span) {
        self.text += text;
        self.places.resize(self.text.len(), place);
    }

    /// An empty range at the end stands for the last letter.
    pub fn span(&self, range: &Range<usize>) -> Span {
        let Some(&first) = self.places.get(range.start).or(self.places.last()) else {
            return Span::default();
        };
        let last = self
            .places
            .get(range.end.saturating_sub(1))
            .filter(|last| last.start >= first.start);
        last.map_or(first, |&last| first.join(last))
    }

    /// How many of its bytes are written before this offset of their file.
    pub fn length_before(&self, offset: u32) -> usize {
        self.places.partition_point(|place| place.start < offset)
    }
}

/// Those of attributes, and those of `GlobalRootSignature` and `LocalRootSignature`.
pub fn texts(unit: &Unit) -> impl Iterator<Item = &Text> {
    unit.chunks().flat_map(|chunk| {
        let find = || {
            chunk
                .checked
                .items
                .iter()
                .filter_map(|item| written_in(unit, item))
                .collect()
        };
        chunk.root_signatures.get_or_init::<Vec<Text>>(find)
    })
}

fn written_in(unit: &Unit, item: &Located<Item>) -> Option<Text> {
    let model = unit.model();
    let tree = &item.origin.tree;
    match &item.what {
        Item::Function(declared) => {
            let mut attributes = declared
                .intact_syntax(&item.origin)?
                .specifiers
                .attributes
                .iter();
            let attribute =
                attributes.rfind(|attribute| attribute.name.eq_ignore_ascii_case(ATTRIBUTE))?;
            let text = joined(unit, item, tree[*tree[attribute.arguments].first()?].tokens)?;
            Some(Text {
                owner: Some((declared.id, tree.span(attribute.name_tokens))),
                ..text
            })
        }
        Item::Variable(declared)
            if model[declared.id]
                .ty
                .as_object()?
                .kind
                .name
                .ends_with(ATTRIBUTE) =>
        {
            joined(unit, item, tree[declared.initializer?].tokens)
        }
        _ => None,
    }
}

/// `None` if anything but strings gives it its value.
fn joined(unit: &Unit, item: &Located<Item>, tokens: Tokens) -> Option<Text> {
    let tree = &item.origin.tree;
    let mut text = Text::default();
    for id in (tokens.first.0..=tokens.last.0).map(TokenId) {
        let token = &tree[id];
        match token.kind {
            Kind::String if token.flags.contains(Flags::SYNTHETIC) => {
                text.push(tree.text(id).trim_matches('"'), token.span)
            }
            Kind::String => text.push_spelled(unit.file(token.spelled().file), token.spelled()),
            Kind::OpenBrace | Kind::CloseBrace | Kind::Comma => {}
            _ => return None,
        }
    }
    Some(text)
}
