//! Semantics and registers.

use crate::ide::doc::Doc;
use crate::ide::knowledge;
use crate::ide::meaning::Reader;
use crate::reflect;
use crate::source::Span;
use crate::tables::objects::RegisterClass;
use crate::tables::semantics::{self, Semantic, SemanticRow};

impl Reader<'_> {
    pub(super) fn describe_semantic(&self, at: Span) -> Doc {
        let name = self.unit.text(at);
        match semantics::find(name) {
            Some(semantic) => knowledge::semantic(
                semantic,
                self.semantic_row(semantic, at),
                self.unit.dialect(),
            ),
            None => self.code(name).text(
                "A semantic of your own: it links an output to the next stage's input, \
                 or an input to a vertex attribute.",
            ),
        }
    }

    /// What the semantic at this place is to the first entry point that has it in its signature.
    fn semantic_row(&self, semantic: &'static Semantic, at: Span) -> Option<&'static SemanticRow> {
        for entry in reflect::entry_points(self.unit) {
            let Some(stage) = entry.stage else {
                continue;
            };
            for varying in reflect::varyings(self.model, entry.function, stage) {
                if varying.semantic.is_some_and(|(span, _)| span == at) {
                    return semantic.row_for(stage, varying.output);
                }
            }
        }
        None
    }

    /// Any word of `register(t0, space1)`.
    pub(super) fn describe_register(&self, word: &str) -> Doc {
        let code = self.code(word);
        if let Some(sentence) = slot_in_words(word) {
            code.text(sentence)
        } else if word.starts_with("space") {
            code.text(
                "A register space, with slots of its own. In Vulkan it is the descriptor set.",
            )
        } else {
            code.text("Binds a resource to a slot, and optionally a space.")
        }
    }
}

/// `None` unless the word is like `t0`.
fn slot_in_words(word: &str) -> Option<String> {
    let class = RegisterClass::of(word.chars().next()?)?;
    let slot = &word[1..];
    if slot.parse::<u32>().is_err() {
        return None;
    }
    Some(format!(
        "Slot {slot} of the `{}` registers ({}), which hold {}.",
        class.letter(),
        class.name(),
        class.holds()
    ))
}
