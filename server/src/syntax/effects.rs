//! What FXC's effect files add to HLSL. It is passed over, and the tree only notes where.

use super::{DeclKind, EffectPart, Parser, TokenId};
use crate::preprocess::{Kind, Token};
use crate::syntax::Tree;

/// In any case.
const TECHNIQUE_WORDS: &[&str] = &["technique", "technique10", "technique11", "fxgroup"];
/// Each starts an initializer that is no expression.
const STATE_WORDS: &[&str] = &[
    "sampler_state",
    "compile",
    "asm",
    "stateblock_state",
    "CompileShader",
    "ConstructGSWithSO",
];

const AFTER_ANNOTATIONS: &[Kind] = &[Kind::Assign, Kind::Semicolon, Kind::OpenBrace, Kind::Comma];

impl Parser<'_> {
    fn note_effect(&mut self, part: EffectPart) {
        self.tree.effects.push((TokenId(self.at as u32), part));
    }

    pub(super) fn is_at_technique(&self) -> bool {
        let word = self.word();
        TECHNIQUE_WORDS
            .iter()
            .any(|known| known.eq_ignore_ascii_case(word))
    }

    pub(super) fn technique(&mut self) -> DeclKind {
        self.note_effect(EffectPart::Technique);
        self.bump();
        self.eat(Kind::Word);
        self.annotations();
        self.skip_group(Kind::OpenBrace, Kind::CloseBrace);
        DeclKind::Other
    }

    /// `sampler_state { ... }` and its kin, after a `=`.
    pub(super) fn eat_state_initializer(&mut self) -> bool {
        if self.is_glsl() || !STATE_WORDS.contains(&self.word()) {
            return false;
        }
        self.note_effect(EffectPart::State);
        while !self.is_at_any(&[Kind::OpenBrace, Kind::Semicolon, Kind::End]) {
            self.bump();
        }
        if self.is_at(Kind::OpenBrace) {
            self.skip_group(Kind::OpenBrace, Kind::CloseBrace);
        }
        true
    }

    /// `{ Filter = Linear; }`, after a declarator.
    pub(super) fn eat_state_block(&mut self) -> bool {
        if self.is_glsl() || self.failed || !self.is_at(Kind::OpenBrace) {
            return false;
        }
        let sets_a_state = self.kind_ahead(2) == Kind::Assign && !self.is_at_line_start();
        if self.in_function && !sets_a_state {
            return false;
        }
        self.note_effect(EffectPart::State);
        self.skip_group(Kind::OpenBrace, Kind::CloseBrace);
        true
    }

    /// `< string name = "a"; >`, after a declarator.
    pub(super) fn skip_effect_annotations(&mut self) {
        if !self.is_at(Kind::Less) {
            return;
        }
        // Anything else would be skipped up to some far `>`.
        let holds_declarations = match self.kind_ahead(1) {
            Kind::Greater => true,
            // ReShade leaves out their types.
            Kind::Word => matches!(self.kind_ahead(2), Kind::Word | Kind::Less | Kind::Assign),
            _ => false,
        };
        let is_specialized = !self.in_function && self.angle_end(self.at).is_some();
        if is_specialized {
            self.skip_group(Kind::Less, Kind::Greater);
        } else if holds_declarations {
            self.note_effect(EffectPart::Annotation);
            self.skip_annotation_list();
        }
    }

    /// In a value, `<` and `>` may compare.
    fn skip_annotation_list(&mut self) {
        let mut depth = 0;
        let mut is_in_value = false;
        while !self.is_at(Kind::End) {
            match self.current().kind {
                Kind::Assign => is_in_value = true,
                Kind::Semicolon => is_in_value = false,
                Kind::Less if !is_in_value => depth += 1,
                Kind::Greater
                    if !is_in_value || AFTER_ANNOTATIONS.contains(&self.kind_ahead(1)) =>
                {
                    depth -= 1
                }
                _ => {}
            }
            self.pass_over();
            if depth == 0 {
                break;
            }
        }
    }
}

impl Tree {
    /// Each `Key = value` in the innermost braces of the state block or the technique that starts here.
    pub fn settings_from(&self, start: TokenId) -> Vec<&[Token]> {
        let tokens = &self.tokens[start.0 as usize..];
        let mut settings = Vec::new();
        let mut depth = 0;
        let mut is_in_annotation = false;
        for (position, token) in tokens.iter().enumerate() {
            let ends_setting =
                |next: &Token| matches!(next.kind, Kind::Semicolon | Kind::CloseBrace | Kind::End);
            let starts_setting = position > 0
                && matches!(tokens[position - 1].kind, Kind::OpenBrace | Kind::Semicolon);
            match token.kind {
                Kind::OpenBrace => (depth, is_in_annotation) = (depth + 1, false),
                Kind::CloseBrace if depth <= 1 => break,
                Kind::CloseBrace => depth -= 1,
                Kind::Word if token.is_word("pass") => is_in_annotation = true,
                Kind::Word if starts_setting && depth > 0 && !is_in_annotation => {
                    let setting = tokens[position..]
                        .split(ends_setting)
                        .next()
                        .unwrap_or_default();
                    settings.extend(Some(setting).filter(
                        |setting| matches!(setting, [_, sign, ..] if sign.kind == Kind::Assign),
                    ));
                }
                _ => {}
            }
        }
        settings
    }
}
