//! What a declaration's qualifiers, attributes, semantics and registers say.

use std::sync::Arc;

use super::Body;
use crate::source::{Doubts, Name, Span};
use crate::syntax::AttributeStyle;
use crate::tables::words::{Qualifiers, Word, WordKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Argument {
    Int(i64),
    Text(Name),
    Other,
}

/// An attribute or a layout qualifier, with its arguments evaluated.
#[derive(Clone, Debug)]
pub struct Attribute {
    pub style: AttributeStyle,
    /// In the table's spelling, where the table has it.
    pub name: Name,
    pub span: Span,
    pub word: Option<&'static Word>,
    pub arguments: Vec<(Span, Argument)>,
}

impl Attribute {
    pub fn int(&self, position: usize) -> Option<i64> {
        match self.arguments.get(position)?.1 {
            Argument::Int(value) => Some(value),
            _ => None,
        }
    }

    pub fn text(&self, position: usize) -> Option<Name> {
        match self.arguments.get(position)?.1 {
            Argument::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Whether its word has any of these tags.
    pub fn is(&self, tags: Qualifiers) -> bool {
        self.word.is_some_and(|word| word.has(tags))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Register {
    /// Of `t0`, or of the whole annotation if it gives only a space.
    pub span: Span,
    pub slot: Option<(char, u32)>,
    pub space: Option<u32>,
    /// As in `register(ps, t0)`.
    pub has_profile: bool,
}

impl Register {
    /// Whether both hold for every profile, and give one kind of register two numbers.
    pub fn clashes_with(&self, other: &Register) -> bool {
        let differ = matches!((self.slot, other.slot), (Some(own), Some(theirs)) if own.0 == theirs.0 && own.1 != theirs.1);
        differ && !self.has_profile && !other.has_profile
    }
}

#[derive(Clone, Copy, Debug)]
pub struct PackOffset {
    pub span: Span,
    pub bytes: u32,
}

/// `read(...)` or `write(...)`: who may do that to a field of a ray's payload.
#[derive(Clone, Debug)]
pub struct PayloadAccess {
    pub span: Span,
    pub writes: bool,
    /// Stages, or `caller`.
    pub parties: Vec<Name>,
}

/// What few declarations have.
#[derive(Clone, Debug, Default)]
pub struct Details {
    pub words: Vec<(Span, &'static Word)>,
    pub attributes: Vec<Attribute>,
    pub semantic: Option<(Span, Name)>,
    pub registers: Vec<Register>,
    pub pack_offset: Option<PackOffset>,
    pub bit_width: Option<u32>,
    pub accesses: Vec<PayloadAccess>,
    /// Of a variable that is no local.
    pub initializer: Option<Arc<Body>>,
}

pub(super) static NO_DETAILS: Details = Details {
    words: Vec::new(),
    attributes: Vec::new(),
    semantic: None,
    registers: Vec::new(),
    pack_offset: None,
    bit_width: None,
    accesses: Vec::new(),
    initializer: None,
};

impl Details {
    /// The last one of that name, which is the one that counts.
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes
            .iter()
            .rfind(|attribute| attribute.name == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.attribute(name).is_some()
    }

    /// Whether one of its attributes has any of these tags.
    pub fn is(&self, tags: Qualifiers) -> bool {
        self.attributes.iter().any(|attribute| attribute.is(tags))
    }

    pub fn int(&self, name: &str) -> Option<i64> {
        self.attribute(name)?.int(0)
    }

    /// Its first qualifier that has any of these tags.
    pub fn word(&self, tags: Qualifiers) -> Option<(Span, &'static Word)> {
        self.words.iter().copied().find(|(_, word)| word.has(tags))
    }

    pub fn has_image_format(&self) -> bool {
        let mut words = self
            .attributes
            .iter()
            .filter_map(|attribute| attribute.word);
        words.any(|word| word.is(&[WordKind::Format]))
    }

    /// A misspelled qualifier may be the one that the declaration seems to lack.
    pub(super) fn doubts(&self) -> Doubts {
        let is_unknown = |attribute: &Attribute| {
            attribute.style == AttributeStyle::Layout && attribute.word.is_none()
        };
        if self.attributes.iter().any(is_unknown) {
            Doubts::DAMAGED
        } else {
            Doubts::empty()
        }
    }

    pub(super) fn shared(self) -> Option<Arc<Details>> {
        let says_nothing = self.words.is_empty()
            && self.attributes.is_empty()
            && self.semantic.is_none()
            && self.registers.is_empty()
            && self.pack_offset.is_none()
            && self.bit_width.is_none()
            && self.accesses.is_empty()
            && self.initializer.is_none();
        (!says_nothing).then(|| Arc::new(self))
    }
}
