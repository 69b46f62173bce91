//! Qualifiers, attributes and layouts before a declaration, and semantics and registers after it.

use super::{Annotation, Attribute, AttributeStyle, ExprKind, ExprList, Parser, Specifiers};
use crate::preprocess::Kind;
use crate::source::Name;
use crate::tables::words::Qualifiers;

impl Parser<'_> {
    pub(super) fn specifiers(&mut self, specifiers: &mut Specifiers) {
        loop {
            self.attributes(&mut specifiers.attributes);
            let Some(word) = self.qualifier_at(self.at) else {
                return;
            };
            let start = self.at;
            specifiers.qualifiers |= Qualifiers::of(self.dialect.language(), &word.name);
            specifiers.words.push((self.bump(), word));
            match word.name.as_str() {
                _ if !self.is_at(Kind::OpenParen) => {}
                "layout" => self.layout(&mut specifiers.attributes),
                "subroutine" => self.skip_group(Kind::OpenParen, Kind::CloseParen),
                _ => self.spirv_qualifier(start, &mut specifiers.attributes),
            }
        }
    }

    pub(super) fn attributes(&mut self, attributes: &mut Vec<Attribute>) {
        while self.is_at(Kind::OpenBracket) {
            if self.glsl && self.kind_ahead(1) != Kind::OpenBracket {
                if self.at != self.unit_start {
                    return;
                }
                self.expected("`[[` before an attribute");
            }
            self.bump();
            let double = self.eat(Kind::OpenBracket);
            while self.is_at(Kind::Word) {
                let start = self.at;
                let mut name = self.current().name.to_string();
                self.bump();
                while self.kind_ahead(1) == Kind::Word && self.eat(Kind::Scope) {
                    name += "::";
                    name += &self.current().name;
                    self.bump();
                }
                let (name, name_tokens) = (Name::new(&name), self.since(start));
                let arguments = if self.is_at(Kind::OpenParen) {
                    self.call_arguments()
                } else {
                    ExprList::default()
                };
                attributes.push(Attribute {
                    style: AttributeStyle::Bracketed,
                    name,
                    name_tokens,
                    arguments,
                });
                if !self.eat(Kind::Comma) {
                    break;
                }
            }
            if self.expect(Kind::CloseBracket) && double {
                self.expect(Kind::CloseBracket);
            }
        }
    }

    fn layout(&mut self, attributes: &mut Vec<Attribute>) {
        self.bump();
        while let Some(name) = self.expect_name() {
            let mut has_value = self.eat(Kind::Assign);
            let arguments =
                self.list(|this| std::mem::take(&mut has_value).then(|| this.conditional()));
            attributes.push(Attribute {
                style: AttributeStyle::Layout,
                name: self.tree[name].name,
                name_tokens: name.into(),
                arguments,
            });
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.expect(Kind::CloseParen);
    }

    /// `spirv_instruction(extensions = ["SPV_x"], capabilities = [1], id = 2)` and its kin.
    fn spirv_qualifier(&mut self, keyword: usize, attributes: &mut Vec<Attribute>) {
        let mut own_tokens = Some(self.since(keyword));
        self.bump();
        while !self.is_at(Kind::CloseParen) {
            let key = (self.kind_ahead(1) == Kind::Assign).then(|| (self.bump(), self.bump()).0);
            let arguments = if self.eat(Kind::OpenBracket) {
                let items = self.separated(Kind::CloseBracket, Self::conditional);
                self.expect(Kind::CloseBracket);
                items
            } else {
                let mut once = true;
                self.list(|this| std::mem::take(&mut once).then(|| this.conditional()))
            };
            // Without a key, only the first value says what the qualifier is: the rest are its operands.
            if let Some(name_tokens) = key.map(Into::into).or_else(|| own_tokens.take()) {
                attributes.push(Attribute {
                    style: AttributeStyle::Spirv,
                    name: self.tree[name_tokens.first].name,
                    name_tokens,
                    arguments,
                });
            }
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.expect(Kind::CloseParen);
    }

    /// `: TEXCOORD0`, `: register(t0)`, `: packoffset(c0)`, `: 4`, and an effect's `< ... >`.
    pub(super) fn annotations(&mut self) -> Vec<Annotation> {
        let mut annotations = Vec::new();
        while !self.glsl && self.eat(Kind::Colon) {
            let is_call = self.kind_ahead(1) == Kind::OpenParen;
            match self.word() {
                "register" if is_call => annotations.push(self.register()),
                "packoffset" if is_call => annotations.extend(self.pack_offset()),
                "read" | "write" if is_call => {
                    self.bump();
                    self.skip_group(Kind::OpenParen, Kind::CloseParen);
                }
                "" if matches!(self.current().kind, Kind::Number | Kind::OpenParen) => {
                    annotations.push(Annotation::BitWidth(self.conditional()))
                }
                _ => annotations.extend(self.expect_name().map(Annotation::Semantic)),
            }
        }
        if self.glsl || !self.is_at(Kind::Less) {
            return annotations;
        }
        // Anything else would be skipped up to some far `>`.
        let holds_declarations = matches!(
            (self.kind_ahead(1), self.kind_ahead(2)),
            (Kind::Greater, _) | (Kind::Word, Kind::Word | Kind::Less)
        );
        let is_specialized = !self.in_function && self.angle_end(self.at).is_some();
        if holds_declarations || is_specialized {
            self.skip_group(Kind::Less, Kind::Greater);
        }
        annotations
    }

    fn register(&mut self) -> Annotation {
        let start = self.at;
        self.bump();
        self.bump();
        let (mut slot, mut offset, mut space) = (None, None, None);
        while let Some(word) = self.expect_name() {
            // A profile such as `ps` may come first; the slot then replaces it.
            if self.tree[word].name.starts_with("space") {
                space = Some(word)
            } else {
                slot = Some(word)
            }
            if self.is_at(Kind::OpenBracket) {
                offset = Some(self.subscript())
                    .filter(|&index| !matches!(self.tree[index].kind, ExprKind::Omitted));
            }
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.expect(Kind::CloseParen);
        Annotation::Register {
            slot,
            offset,
            space,
            tokens: self.since(start),
        }
    }

    fn pack_offset(&mut self) -> Option<Annotation> {
        let start = self.at;
        self.bump();
        self.bump();
        let slot = self.expect_name();
        let component = if self.eat(Kind::Dot) {
            self.expect_name()
        } else {
            None
        };
        self.expect(Kind::CloseParen);
        Some(Annotation::PackOffset {
            slot: slot?,
            component,
            tokens: self.since(start),
        })
    }
}
