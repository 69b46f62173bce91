//! What changes the text: rename, quick fixes and formatting.

use std::ops::Range;

use serde_json::json;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types as lsp;

use crate::hosts;
use crate::ide::host_struct::{Buffer, HostLanguage};
use crate::ide::{actions, format, rename};
use crate::lsp::commands::APPLY_EDIT;
use crate::lsp::convert::located;
use crate::lsp::request::{Request, refusal};

impl Request<'_> {
    pub(super) fn text_edit(&self, range: Range<u32>, text: String) -> lsp::TextEdit {
        lsp::TextEdit::new(self.range(range), text)
    }

    /// In the code around a shader there is no answer, so that the editor asks that language's server.
    pub fn prepare_rename(
        &self,
        position: lsp::Position,
    ) -> Result<Option<lsp::PrepareRenameResponse>> {
        let offset = self.offset(position);
        let analysis = self.view.analysis;
        if analysis.is_of_host() && analysis.unit_at(offset).is_none() {
            return Ok(None);
        }
        let name = rename::prepare(self.view, offset).map_err(refusal)?;
        Ok(Some(lsp::PrepareRenameResponse::Range(self.range(name))))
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
        let is_wanted = |kind: lsp::CodeActionKind| {
            only.is_none_or(|kinds| {
                kinds
                    .iter()
                    .any(|wanted| kind.as_str().starts_with(wanted.as_str()))
            })
        };
        let mut all: Vec<lsp::CodeAction> = Vec::new();
        if is_wanted(lsp::CodeActionKind::QUICKFIX) {
            all.extend(self.quick_fixes(within));
            all.extend(self.branch_actions(within.start));
        }
        if is_wanted(lsp::CodeActionKind::REFACTOR) {
            all.extend(self.host_struct_actions(within.start));
        }
        (only.is_none() || !all.is_empty()).then(|| {
            all.into_iter()
                .filter_map(|action| self.in_clients_form(action))
                .collect()
        })
    }

    /// Without literals an action is a command, unless the client could not be given its edit that way either.
    fn in_clients_form(&self, action: lsp::CodeAction) -> Option<lsp::CodeActionOrCommand> {
        let takes_literals = self.client_has("/textDocument/codeAction/codeActionLiteralSupport");
        if takes_literals || !self.client_has("/workspace/applyEdit") {
            return Some(action.into());
        }
        let apply = |edit: lsp::WorkspaceEdit| {
            lsp::Command::new(action.title, APPLY_EDIT.into(), Some(vec![json!(edit)]))
        };
        Some(action.command.or(action.edit.map(apply))?.into())
    }

    /// Each makes a new file beside the shader.
    fn host_struct_actions(&self, position: lsp::Position) -> Vec<lsp::CodeAction> {
        let creates_files = self
            .state
            .abilities()
            .lists("/workspace/workspaceEdit/resourceOperations", "create");
        let Some(buffer) = creates_files
            .then(|| Buffer::at(self.view, self.offset(position)))
            .flatten()
        else {
            return Vec::new();
        };
        let action = |language: HostLanguage| {
            let path_of = |copy: usize| {
                self.file().path.with_file_name(format!(
                    "{}{}.{}",
                    buffer.name,
                    "_".repeat(copy),
                    language.suffix()
                ))
            };
            let uri = self
                .state
                .uri_of(&(0..).map(path_of).find(|path| !path.exists())?)?;
            let text = lsp::TextEdit::new(lsp::Range::default(), buffer.text(language));
            let edit = json!({"textDocument": {"uri": uri, "version": null}, "edits": [text]});
            let changes = json!([{"kind": "create", "uri": uri}, edit]);
            Some(lsp::CodeAction {
                title: format!(
                    "Write `{}` as a {} struct in a new file",
                    buffer.name,
                    language.name()
                ),
                kind: Some(lsp::CodeActionKind::REFACTOR),
                edit: serde_json::from_value(json!({"documentChanges": changes})).ok(),
                ..lsp::CodeAction::default()
            })
        };
        HostLanguage::BOTH.into_iter().filter_map(action).collect()
    }

    fn quick_fixes(&self, within: lsp::Range) -> Vec<lsp::CodeAction> {
        let fixes = actions::quick_fixes(self.view, self.offsets(within));
        let mut all = Vec::new();
        for (placed, fix, is_preferred) in fixes {
            let edits = fix.edits.into_iter();
            let edits = edits.map(|(span, text)| (located(&placed, span), text));
            let action = lsp::CodeAction {
                title: fix.title,
                kind: Some(lsp::CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![self.state.diagnostic(&placed)]),
                edit: Some(self.state.workspace_edit(edits)),
                is_preferred: self
                    .client_has("/textDocument/codeAction/isPreferredSupport")
                    .then_some(is_preferred),
                ..lsp::CodeAction::default()
            };
            all.push(action);
        }
        all
    }

    pub fn format(
        &self,
        within: Option<lsp::Range>,
        options: &lsp::FormattingOptions,
    ) -> Result<Vec<lsp::TextEdit>> {
        // The host's own formatter is asked too.
        if self.view.analysis.is_of_host() {
            return Ok(Vec::new());
        }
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
