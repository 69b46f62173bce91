//! What a declaration's qualifiers, attributes, semantics and registers say.

use std::sync::Arc;

use super::uses::Use;
use crate::source::{Name, Span};
use crate::syntax::AttributeStyle;
use crate::tables::words::Word;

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
        if let Argument::Int(value) = self.arguments.get(position)?.1 {
            Some(value)
        } else {
            None
        }
    }

    pub fn text(&self, position: usize) -> Option<Name> {
        if let Argument::Text(text) = self.arguments.get(position)?.1 {
            Some(text)
        } else {
            None
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Register {
    /// Of `t0`, or of the whole annotation if it gives only a space.
    pub span: Span,
    pub slot: Option<(char, u32)>,
    pub space: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct PackOffset {
    pub span: Span,
    pub bytes: u32,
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
    /// What a global's initializer uses.
    pub initializer: Vec<Use>,
}

pub(super) static NO_DETAILS: Details = Details {
    words: Vec::new(),
    attributes: Vec::new(),
    semantic: None,
    registers: Vec::new(),
    pack_offset: None,
    bit_width: None,
    initializer: Vec::new(),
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

    pub fn int(&self, name: &str) -> Option<i64> {
        self.attribute(name)?.int(0)
    }

    /// A misspelled qualifier may be the one that the declaration seems to lack.
    pub(super) fn has_unknown_layout(&self) -> bool {
        self.attributes
            .iter()
            .any(|attribute| attribute.style == AttributeStyle::Layout && attribute.word.is_none())
    }

    pub(super) fn shared(self) -> Option<Arc<Details>> {
        let is_empty = self.words.is_empty()
            && self.attributes.is_empty()
            && self.registers.is_empty()
            && self.initializer.is_empty();
        let says_nothing = is_empty
            && self.semantic.is_none()
            && self.pack_offset.is_none()
            && self.bit_width.is_none();
        (!says_nothing).then(|| Arc::new(self))
    }
}
