//! Evaluates what follows a `:` in a declaration: semantics, registers, offsets and bit widths.

use crate::sema::{
    Checker, Details, Failure, PackOffset, PayloadAccess, Referent, Register, Symbol,
};
use crate::syntax::{Annotation, ExprId, TokenId, Tokens};
use crate::tables::words::{self, WordKind};

const ROW_BYTES: u32 = 16;
const COMPONENT_BYTES: u32 = 4;

impl Checker<'_> {
    pub fn annotate(&mut self, annotations: &[Annotation], details: &mut Details) {
        for annotation in annotations {
            match *annotation {
                Annotation::Semantic(token) => match self.named_bit_width(token) {
                    Some(width) => details.bit_width = Some(width),
                    None => self.semantic(token, details),
                },
                Annotation::Register {
                    slot,
                    offset,
                    space,
                    tokens,
                } => {
                    details
                        .registers
                        .push(self.register(slot, offset, space, tokens));
                }
                Annotation::PackOffset {
                    slot,
                    component,
                    tokens,
                } => {
                    details.pack_offset = self.pack_offset(slot, component, tokens);
                }
                Annotation::Access {
                    keyword,
                    ref parties,
                } => details.accesses.push(PayloadAccess {
                    span: self.tree.span(keyword),
                    writes: self.name(keyword) == "write",
                    parties: parties.iter().map(|&party| self.name(party)).collect(),
                }),
                Annotation::BitWidth(width) => {
                    details.bit_width = self.constant(width).int().map(|width| width as u32);
                }
            }
        }
    }

    pub fn semantic(&mut self, token: TokenId, details: &mut Details) {
        self.note(token, Referent::Semantic);
        details.semantic = Some((self.tree.span(token), self.name(token)));
    }

    /// In a struct, a constant's name after the `:` is the width of a bit field.
    fn named_bit_width(&mut self, token: TokenId) -> Option<u32> {
        self.record?;
        let symbol @ Symbol::Variable(id) = self.lookup(self.name(token))? else {
            return None;
        };
        let width = self.model[id].value.int()?;
        self.note(token, Referent::Symbol(symbol));
        Some(width as u32)
    }

    fn register(
        &mut self,
        slot: Option<TokenId>,
        offset: Option<ExprId>,
        space: Option<TokenId>,
        tokens: Tokens,
    ) -> Register {
        for token in [Some(tokens.first), slot, space].into_iter().flatten() {
            self.note(token, Referent::Register);
        }
        let offset = offset
            .and_then(|offset| self.constant(offset).int())
            .unwrap_or(0);
        let space = space.and_then(|token| {
            let number = self.number_after(token, "space".len());
            if number.is_none() {
                self.fail(
                    token,
                    Failure::BadAnnotation("a space is written as in `space1`"),
                );
            }
            number
        });
        let letter_and_number = |token: TokenId| {
            let letter = self.name(token).chars().next()?.to_ascii_lowercase();
            Some((
                letter,
                self.number_after(token, 1)?.saturating_add(offset as u32),
            ))
        };
        Register {
            span: self.tree.span(slot.map_or(tokens, Tokens::from)),
            slot: slot.and_then(letter_and_number),
            space,
            has_profile: slot.is_some_and(|slot| slot.0 > tokens.first.0 + 2),
        }
    }

    fn pack_offset(
        &mut self,
        slot: TokenId,
        component: Option<TokenId>,
        tokens: Tokens,
    ) -> Option<PackOffset> {
        if let Some(word) = words::find(
            self.language(),
            self.name(tokens.first),
            &[WordKind::Keyword],
        ) {
            for token in [Some(tokens.first), Some(slot), component]
                .into_iter()
                .flatten()
            {
                self.note(token, Referent::Word(word));
            }
        }
        let position = |token: TokenId| {
            let letter = self.name(token).chars().next()?;
            let sets = self.dialect.spelling().swizzle_sets;
            sets.iter().find_map(|set| set.find(letter))
        };
        let is_constant = self.name(slot).starts_with(['c', 'C']);
        let (true, Some(column)) = (is_constant, component.map_or(Some(0), position)) else {
            self.fail(
                tokens,
                Failure::BadAnnotation("an offset is written as in `c1` or `c1.y`"),
            );
            return None;
        };
        let within_row = column as u32 * COMPONENT_BYTES;
        let row = self.number_after(slot, 1)?;
        Some(PackOffset {
            span: self.tree.span(tokens),
            bytes: row.saturating_mul(ROW_BYTES).saturating_add(within_row),
        })
    }

    fn number_after(&self, token: TokenId, letters: usize) -> Option<u32> {
        self.name(token).get(letters..)?.parse().ok()
    }
}
