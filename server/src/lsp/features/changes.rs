//! What changes the text: rename, quick fixes and formatting.

use std::ops::Range;

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types as lsp;

use crate::hosts;
use crate::ide::{actions, format, rename};
use crate::lsp::convert::located;
use crate::lsp::request::{Request, refusal};

impl Request<'_> {
    pub(super) fn text_edit(&self, range: Range<u32>, text: String) -> lsp::TextEdit {
        lsp::TextEdit::new(self.range(range), text)
    }

    pub fn prepare_rename(&self, position: lsp::Position) -> Result<lsp::PrepareRenameResponse> {
        let name = rename::prepare(self.view, self.offset(position)).map_err(refusal)?;
        Ok(lsp::PrepareRenameResponse::Range(self.range(name)))
    }

    pub fn rename(&self, position: lsp::Position, new_name: &str) -> Result<lsp::WorkspaceEdit> {
        let offset = self.offset(position);
        // A shader that was made a moment ago must not be left behind.
        let project = &self.state.project;
        if project.index().is_some() && project.refresh_index(&|_, _| {}) {
            self.state.edited.raise();
        }
        let renaming = rename::rename(self.view, offset, new_name).map_err(refusal)?;
        for warning in renaming.warnings {
            self.state.warn(warning);
        }
        let places = renaming.edits.into_iter();
        let edits = places.map(|place| (place, new_name.into()));
        Ok(self.state.workspace_edit(edits))
    }

    /// `only` holds the kinds of action that the client wants, or their starts.
    pub fn actions(
        &self,
        within: lsp::Range,
        only: Option<&[lsp::CodeActionKind]>,
    ) -> Option<lsp::CodeActionResponse> {
        const KIND: lsp::CodeActionKind = lsp::CodeActionKind::QUICKFIX;
        let is_ours = |wanted: &lsp::CodeActionKind| KIND.as_str().starts_with(wanted.as_str());
        if only.is_some_and(|kinds| !kinds.iter().any(is_ours)) {
            return None;
        }
        let fixes = actions::quick_fixes(self.view, self.offsets(within));
        let mut all = Vec::new();
        for (placed, fix, is_preferred) in fixes {
            let edits = fix.edits.into_iter();
            let edits = edits.map(|(span, text)| (located(&placed, span), text));
            let action = lsp::CodeAction {
                title: fix.title,
                kind: Some(KIND),
                diagnostics: Some(vec![self.state.diagnostic(&placed)]),
                edit: Some(self.state.workspace_edit(edits)),
                is_preferred: Some(is_preferred),
                ..lsp::CodeAction::default()
            };
            all.push(action.into());
        }
        all.extend(
            self.branch_actions(within.start)
                .into_iter()
                .map(Into::into),
        );
        Some(all)
    }

    pub fn format(
        &self,
        within: Option<lsp::Range>,
        options: &lsp::FormattingOptions,
    ) -> Result<Vec<lsp::TextEdit>> {
        let suffix = self.file().path.extension().unwrap_or_default();
        let embeds_shaders = hosts::embeddings().any(|embedding| suffix == embedding.suffix);
        if embeds_shaders || self.view.analysis.is_assembly {
            return Err(refusal(
                "clang-format cannot format this kind of file".into(),
            ));
        }
        let settings = self.state.settings();
        let lines = within.map(first_and_last_line);
        let indentation = (options.tab_size, options.insert_spaces);
        let edits = format::format(self.file(), settings.formatter(), lines, indentation);
        let edits = edits.map_err(refusal)?.into_iter();
        Ok(edits
            .map(|(range, text)| self.text_edit(range, text))
            .collect())
    }
}

/// A selection that ends at the start of a line does not take in that line.
fn first_and_last_line(lsp::Range { start, end }: lsp::Range) -> Range<u32> {
    let last = match end.character {
        0 => end.line.saturating_sub(1),
        _ => end.line,
    };
    start.line..last.max(start.line)
}
