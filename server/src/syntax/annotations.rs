//! What stands after a declared name: semantics, registers, offsets and bit widths.

use super::{Annotation, ExprId, ExprKind, Parser};
use crate::dialect::Feature;
use crate::preprocess::Kind;

impl Parser<'_> {
    /// `: TEXCOORD0`, `: register(t0)`, `: packoffset(c0)`, `: 4`, and an effect's `< ... >`.
    pub(super) fn annotations(&mut self) -> Vec<Annotation> {
        let mut annotations = Vec::new();
        if !self.allows(Feature::Semantics) {
            return annotations;
        }
        while self.eat(Kind::Colon) {
            if let Some(annotation) = self.annotation() {
                annotations.push(annotation);
            }
        }
        self.skip_effect_annotations();
        annotations
    }

    /// `None` for one that is damaged, or that we keep nothing of.
    fn annotation(&mut self) -> Option<Annotation> {
        if self.is_at_any(&[Kind::Number, Kind::OpenParen]) {
            return Some(Annotation::BitWidth(self.conditional()));
        }
        let is_call = self.kind_ahead(1) == Kind::OpenParen;
        match self.word() {
            "register" if is_call => Some(self.register()),
            "packoffset" if is_call => self.pack_offset(),
            "read" | "write" if is_call => Some(self.access()),
            _ => self.expect_name().map(Annotation::Semantic),
        }
    }

    fn access(&mut self) -> Annotation {
        let keyword = self.bump();
        self.bump();
        let mut parties = Vec::new();
        while let Some(party) = self.take(Kind::Word) {
            parties.push(party);
            self.eat(Kind::Comma);
        }
        self.expect(Kind::CloseParen);
        Annotation::Access { keyword, parties }
    }

    fn register(&mut self) -> Annotation {
        let start = self.at;
        self.bump();
        self.expect(Kind::OpenParen);
        let mut slot = None;
        let mut offset = None;
        let mut space = None;
        while let Some(word) = self.expect_name() {
            // A profile such as `ps` may come first; the slot then replaces it.
            if self.tree[word].name.starts_with("space") {
                space = Some(word);
            } else {
                slot = Some(word);
            }
            if self.is_at(Kind::OpenBracket) {
                offset = self.register_offset();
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

    /// The `[2]` of `t0[2]`.
    fn register_offset(&mut self) -> Option<ExprId> {
        let index = self.subscript();
        match self.tree[index].kind {
            ExprKind::Omitted => None,
            _ => Some(index),
        }
    }

    fn pack_offset(&mut self) -> Option<Annotation> {
        let start = self.at;
        self.bump();
        self.expect(Kind::OpenParen);
        let slot = self.expect_name();
        let mut component = None;
        if self.eat(Kind::Dot) {
            component = self.expect_name();
        }
        self.expect(Kind::CloseParen);
        Some(Annotation::PackOffset {
            slot: slot?,
            component,
            tokens: self.since(start),
        })
    }
}
