//! What stands before a declaration: qualifiers, attributes and layouts.

use super::{Attribute, AttributeStyle, ExprList, Parser, Specifiers, TokenId};
use crate::dialect::Feature;
use crate::preprocess::Kind;
use crate::source::Name;
use crate::tables::words::{self, Grammar, Word, WordKind};

impl Parser<'_> {
    /// The qualifier at `index`, unless the word is being used as a name there.
    pub(super) fn qualifier_at(&self, index: usize) -> Option<&'static Word> {
        let token = self.token(index);
        if token.kind != Kind::Word {
            return None;
        }
        let word = words::find(self.language, token.name, WordKind::QUALIFIERS)?;
        let fits = match self.kind_at(index + 1) {
            Kind::Word => !self.is_type(index),
            Kind::OpenParen => word.parses_as(Grammar::LISTS),
            Kind::Semicolon => !self.in_function && word.parses_as(Grammar::Alone),
            Kind::Scope | Kind::OpenBracket => !self.is_glsl() && word.is(&[WordKind::Qualifier]),
            _ => false,
        };
        fits.then_some(word)
    }

    pub(super) fn specifiers(&mut self, specifiers: &mut Specifiers) {
        self.attributes(&mut specifiers.attributes);
        while let Some(word) = self.qualifier_at(self.at) {
            let token = self.bump();
            specifiers.qualifiers |= word.tags;
            specifiers.words.push((token, word));
            if self.is_at(Kind::OpenParen) {
                self.qualifier_list(token, word, &mut specifiers.attributes);
            }
            self.attributes(&mut specifiers.attributes);
        }
    }

    fn qualifier_list(&mut self, qualifier: TokenId, word: &Word, attributes: &mut Vec<Attribute>) {
        if word.parses_as(Grammar::LayoutList) {
            self.layout_list(attributes);
        } else if word.parses_as(Grammar::SpirvList) {
            self.spirv_list(qualifier, attributes);
        } else {
            self.skip_group(Kind::OpenParen, Kind::CloseParen);
        }
    }

    fn layout_list(&mut self, attributes: &mut Vec<Attribute>) {
        self.bump();
        while let Some(name) = self.expect_name() {
            let mut arguments = ExprList::default();
            if self.eat(Kind::Assign) {
                arguments = self.list_of_one(Self::conditional);
            }
            attributes.push(self.list_attribute(AttributeStyle::Layout, name, arguments));
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.expect(Kind::CloseParen);
    }

    /// `(extensions = ["SPV_x"], capabilities = [1], id = 2)`, after `spirv_instruction` or its kin.
    fn spirv_list(&mut self, qualifier: TokenId, attributes: &mut Vec<Attribute>) {
        // Without a key, only the first value says what the qualifier is: the rest are its operands.
        let mut name_of_first = Some(qualifier);
        self.bump();
        while !self.is_at(Kind::CloseParen) {
            let name = self.spirv_key().or_else(|| name_of_first.take());
            let arguments = self.spirv_values();
            if let Some(name) = name {
                attributes.push(self.list_attribute(AttributeStyle::Spirv, name, arguments));
            }
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.expect(Kind::CloseParen);
    }

    fn spirv_key(&mut self) -> Option<TokenId> {
        if self.kind_ahead(1) != Kind::Assign {
            return None;
        }
        let key = self.bump();
        self.bump();
        Some(key)
    }

    fn spirv_values(&mut self) -> ExprList {
        if !self.eat(Kind::OpenBracket) {
            return self.list_of_one(Self::conditional);
        }
        let values = self.separated(Kind::CloseBracket, Self::conditional);
        self.expect(Kind::CloseBracket);
        values
    }

    fn list_attribute(
        &self,
        style: AttributeStyle,
        name: TokenId,
        arguments: ExprList,
    ) -> Attribute {
        Attribute {
            style,
            name: self.tree[name].name,
            name_tokens: name.into(),
            arguments,
        }
    }

    /// Whether the `[` here, if there is one, starts an attribute and not a subscript.
    pub(super) fn is_at_attribute(&self) -> bool {
        if !self.is_at(Kind::OpenBracket) {
            return false;
        }
        let next = self.token(self.at + 1);
        if next.kind == Kind::OpenBracket {
            return true;
        }
        self.allows(Feature::BracketAttributes)
            && self.is_at_line_start()
            && words::find_ignoring_case(self.language, next.name, &[WordKind::Attribute]).is_some()
    }

    pub(super) fn attributes(&mut self, attributes: &mut Vec<Attribute>) {
        while self.is_at(Kind::OpenBracket) {
            let is_double = self.kind_ahead(1) == Kind::OpenBracket;
            if !is_double && !self.allows(Feature::BracketAttributes) {
                if self.at != self.statement_start {
                    return;
                }
                self.expected("`[[` before an attribute");
            }
            self.attribute_group(attributes);
        }
    }

    /// `[a, b(1)]` or `[[a, b(1)]]`
    fn attribute_group(&mut self, attributes: &mut Vec<Attribute>) {
        self.bump();
        let is_double = self.eat(Kind::OpenBracket);
        while self.is_at(Kind::Word) {
            attributes.push(self.attribute());
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        if self.expect(Kind::CloseBracket) && is_double {
            self.expect(Kind::CloseBracket);
        }
    }

    fn attribute(&mut self) -> Attribute {
        let start = self.at;
        let name = self.attribute_name();
        let name_tokens = self.since(start);
        let mut arguments = ExprList::default();
        if self.is_at(Kind::OpenParen) {
            arguments = self.call_arguments();
        }
        Attribute {
            style: AttributeStyle::Bracketed,
            name,
            name_tokens,
            arguments,
        }
    }

    /// With its namespace.
    fn attribute_name(&mut self) -> Name {
        let mut name = self.word().to_owned();
        self.bump();
        while self.kind_ahead(1) == Kind::Word && self.eat(Kind::Scope) {
            name += "::";
            name += self.word();
            self.bump();
        }
        Name::new(&name)
    }
}
