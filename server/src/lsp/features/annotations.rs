//! What the editor draws on the text: hints, lenses and colours.

use std::ops::Range;

use serde_json::json;
use tower_lsp::lsp_types as lsp;

use crate::ide::hints::{self, Hint};
use crate::ide::{Sort, semantic_tokens};
use crate::lsp::convert::{TOKEN_TYPES, looks};
use crate::lsp::request::Request;

impl Request<'_> {
    pub fn inlay_hints(&self, within: lsp::Range) -> Vec<lsp::InlayHint> {
        let wanted = self.state.settings().inlay_hints;
        let all = hints::hints(self.view, self.offsets(within), wanted);
        all.into_iter().map(|hint| self.inlay_hint(hint)).collect()
    }

    fn inlay_hint(&self, hint: Hint) -> lsp::InlayHint {
        lsp::InlayHint {
            position: self.range(hint.offset..hint.offset).start,
            label: hint.label.into(),
            kind: hint.is_parameter.then_some(lsp::InlayHintKind::PARAMETER),
            padding_left: Some(!hint.is_parameter),
            padding_right: Some(hint.is_parameter),
            text_edits: None,
            tooltip: None,
            data: None,
        }
    }

    pub fn lenses(&self) -> Option<Vec<lsp::CodeLens>> {
        if self.state.settings().code_lens == Some(false) {
            return None;
        }
        let uri = self.state.uri_of(&self.file().path)?;
        let mut lenses = Vec::new();
        for (range, title) in hints::lenses(self.view) {
            let command = lsp::Command {
                title,
                command: "shaderlens.inspect".into(),
                arguments: Some(vec![json!(uri)]),
            };
            lenses.push(lsp::CodeLens {
                range: self.range(range),
                command: Some(command),
                data: None,
            });
        }
        Some(lenses)
    }

    pub fn semantic_tokens(&self, within: Range<u32>) -> lsp::SemanticTokens {
        let colours = semantic_tokens::colours(self.view, within);
        let mut data = Vec::with_capacity(colours.len());
        let mut previous = lsp::Position::default();
        for coloured in colours {
            let lsp::Range { start, end } = self.range(coloured.range);
            if start.line != previous.line {
                previous.character = 0;
            }
            data.push(lsp::SemanticToken {
                delta_line: start.line - previous.line,
                delta_start: start.character - previous.character,
                length: end.character - start.character,
                token_type: token_type(coloured.sort),
                token_modifiers_bitset: coloured.modifiers.bits(),
            });
            previous = start;
        }
        lsp::SemanticTokens {
            result_id: None,
            data,
        }
    }
}

/// Its place in the legend.
fn token_type(sort: Sort) -> u32 {
    let wanted = looks(sort).token_type;
    let place = TOKEN_TYPES.iter().position(|&name| name == wanted);
    place.unwrap_or(0) as u32
}
