//! The passes of an effect's techniques, each of which names the functions of its stages.

use super::entry::{EntryPoint, defined};
use crate::dialect::Stage;
use crate::preprocess::{Kind, Token};
use crate::syntax::EffectPart;
use crate::unit::Unit;

pub fn passes(unit: &Unit) -> Vec<Vec<EntryPoint>> {
    let mut all = Vec::new();
    for tree in unit.chunks().map(|chunk| &chunk.tree) {
        for &(start, part) in &tree.effects {
            if matches!(part, EffectPart::Technique) {
                add_passes(unit, &tree.tokens[start.0 as usize..], &mut all);
            }
        }
    }
    all
}

/// `tokens` start at the technique, and may go on past it.
fn add_passes(unit: &Unit, tokens: &[Token], all: &mut Vec<Vec<EntryPoint>>) {
    let mut depth = 0;
    let mut stage: Option<Stage> = None;
    for token in tokens {
        match token.kind {
            Kind::OpenBrace => depth += 1,
            Kind::CloseBrace if depth <= 1 => return,
            Kind::CloseBrace => depth -= 1,
            Kind::Semicolon => stage = None,
            Kind::Word if token.name.eq_ignore_ascii_case("pass") => all.push(Vec::new()),
            Kind::Word if stage.is_none() => stage = stage_of_state(&token.name),
            Kind::Word => {
                if let Some(function) = defined(unit.model(), token.name)
                    && let Some(pass) = all.last_mut()
                {
                    pass.push(EntryPoint {
                        function,
                        stage: stage.take(),
                        is_sure: true,
                    });
                }
            }
            _ => {}
        }
    }
}

/// `VertexShader = ...` or `SetVertexShader(...)`, in any case.
fn stage_of_state(word: &str) -> Option<Stage> {
    let word = word.to_ascii_lowercase();
    Stage::named(word.trim_start_matches("set").strip_suffix("shader")?)
}
