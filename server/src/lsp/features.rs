//! Each feature's answer in the protocol's types.

use std::ops::Range;
use std::path::PathBuf;

use serde_json::json;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types as lsp;

use super::convert::{TOKEN_TYPES, located, looks, position};
use super::state::{Request, State, refusal};
use crate::ide::calls::CallItem;
use crate::ide::editor_view::{EditorView, FoldKind};
use crate::ide::symbols::{Outline, WorkspaceSymbol};
use crate::ide::{self, Sort};
use crate::preprocess::LexedFile;
use crate::project::lock;

pub(super) const COMPLETION_FORMATS: &str =
    "/textDocument/completion/completionItem/documentationFormat";

/// Built as JSON, since lsp-types makes its deprecated fields mandatory.
fn flat_symbol(
    name: String,
    sort: Sort,
    location: lsp::Location,
    container: Option<String>,
) -> Option<lsp::SymbolInformation> {
    let symbol = json!({"name": name, "kind": looks(sort).2, "location": location, "containerName": container});
    serde_json::from_value(symbol).ok()
}

impl State {
    pub fn workspace_symbols(
        &self,
        query: &str,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Vec<lsp::SymbolInformation> {
        self.project.wait_for_index(is_cancelled);
        let convert = |(path, symbol): (PathBuf, WorkspaceSymbol)| {
            let range = lsp::Range::new(position(symbol.start), position(symbol.end));
            flat_symbol(
                symbol.name,
                symbol.sort,
                lsp::Location::new(self.uri_of(&path)?, range),
                symbol.container,
            )
        };
        let found = self.symbols.search(
            &self.project,
            query,
            self.abilities().encoding,
            is_cancelled,
        );
        found.into_iter().filter_map(convert).collect()
    }
}

impl Request<'_> {
    pub fn file(&self) -> &LexedFile {
        &self.view.analysis.file
    }

    pub fn offset(&self, position: lsp::Position) -> u32 {
        self.state.offset(self.file(), position)
    }

    pub fn offsets(&self, range: lsp::Range) -> Range<u32> {
        self.state.offsets(self.file(), range)
    }

    pub fn range(&self, range: Range<u32>) -> lsp::Range {
        self.state.range(self.file(), range)
    }

    pub fn hover(&self, offset: u32) -> Option<lsp::Hover> {
        let (range, doc) = ide::hover::hover(self.view, offset)?;
        Some(lsp::Hover {
            contents: lsp::HoverContents::Markup(
                self.state.markup(&doc, "/textDocument/hover/contentFormat"),
            ),
            range: Some(self.range(range)),
        })
    }

    /// After `(`, `[`, `<`, `/`, `:` or `"` a list only opens by itself where that character asks for one.
    pub fn completion(
        &self,
        offset: u32,
        trigger: Option<&str>,
    ) -> Option<lsp::CompletionResponse> {
        let completions = ide::completion::complete(self.view, offset)
            .filter(|completions| trigger.is_none() || !completions.is_general)?;
        let (range, takes_snippets) = (
            self.range(completions.range.clone()),
            self.state
                .abilities()
                .has("/textDocument/completion/completionItem/snippetSupport"),
        );
        let items = completions
            .items
            .into_iter()
            .enumerate()
            .map(|(position, item)| {
                let snippet = item.call.filter(|_| takes_snippets).map(|takes_arguments| {
                    format!(
                        "{}({})",
                        item.label.replace('$', "\\$"),
                        if takes_arguments { "$0" } else { "" }
                    )
                });
                let edit = |(span, new_text): (crate::source::Span, String)| lsp::TextEdit {
                    range: self.range(span.start..span.end),
                    new_text,
                };
                // An editor finds the start of a plain word by itself.
                let is_plain = item.text.is_none()
                    && !matches!(item.sort, Sort::File | Sort::Folder)
                    && !item.label.contains([':', ' ']);
                lsp::CompletionItem {
                    kind: Some(looks(item.sort).1),
                    detail: item.detail,
                    sort_text: Some(format!("{position:05}")),
                    insert_text_format: snippet.as_ref().map(|_| lsp::InsertTextFormat::SNIPPET),
                    text_edit: (!is_plain).then(|| {
                        lsp::TextEdit {
                            range,
                            new_text: item.text.unwrap_or_else(|| item.label.clone()),
                        }
                        .into()
                    }),
                    insert_text: snippet,
                    additional_text_edits: item
                        .fix
                        .map(|fix| fix.edits.into_iter().map(edit).collect()),
                    label: item.label,
                    ..lsp::CompletionItem::default()
                }
            });
        Some(lsp::CompletionResponse::List(lsp::CompletionList {
            is_incomplete: completions.is_incomplete,
            items: items.collect(),
        }))
    }

    pub fn signature_help(&self, offset: u32) -> Option<lsp::SignatureHelp> {
        const INFORMATION: &str = "/textDocument/signatureHelp/signatureInformation";
        let (help, takes_offsets) = (
            ide::signature::signature_help(self.view, offset)?,
            self.state.abilities().has(&format!(
                "{INFORMATION}/parameterInformation/labelOffsetSupport"
            )),
        );
        let signature = |overload: ide::signature::Overload| {
            let mut from = overload.label.find('(').unwrap_or(0);
            let parameter = |text: String| {
                let start = from + overload.label[from..].find(&text).unwrap_or(0);
                from = start + text.len();
                let label = if takes_offsets && overload.label.is_ascii() {
                    lsp::ParameterLabel::LabelOffsets([start as u32, from as u32])
                } else {
                    lsp::ParameterLabel::Simple(text)
                };
                lsp::ParameterInformation {
                    label,
                    documentation: None,
                }
            };
            let parameters = Some(overload.parameters.into_iter().map(parameter).collect());
            let documentation = Some(
                self.state
                    .markup(&overload.doc, &format!("{INFORMATION}/documentationFormat")),
            )
            .filter(|markup| !markup.value.is_empty());
            lsp::SignatureInformation {
                label: overload.label,
                documentation: documentation.map(lsp::Documentation::MarkupContent),
                parameters,
                active_parameter: None,
            }
        };
        Some(lsp::SignatureHelp {
            signatures: help.overloads.into_iter().map(signature).collect(),
            active_signature: Some(help.active as u32),
            active_parameter: Some(help.parameter as u32),
        })
    }

    pub fn highlights(&self, offset: u32) -> Option<Vec<lsp::DocumentHighlight>> {
        let highlight = |found: ide::references::Reference| {
            let kind = if found.writes || found.declares {
                lsp::DocumentHighlightKind::WRITE
            } else {
                lsp::DocumentHighlightKind::READ
            };
            lsp::DocumentHighlight {
                range: self.range(found.location.range),
                kind: Some(kind),
            }
        };
        Some(
            ide::references::highlights(self.view, offset)?
                .into_iter()
                .map(highlight)
                .collect(),
        )
    }

    pub fn rename(&self, offset: u32, new_name: &str) -> Result<Option<lsp::WorkspaceEdit>> {
        let renaming = ide::rename::rename(self.view, offset, new_name).map_err(refusal)?;
        renaming
            .warning
            .into_iter()
            .for_each(|warning| self.state.warn(warning));
        Ok(Some(
            self.state.workspace_edit(
                renaming
                    .edits
                    .into_iter()
                    .map(|location| (location, new_name.into())),
            ),
        ))
    }

    pub fn call_item(&self, item: CallItem) -> Option<lsp::CallHierarchyItem> {
        let (
            lsp::Location {
                uri,
                range: selection_range,
            },
            range,
        ) = (
            self.state.location(&item.location)?,
            self.state.range(&item.location.file, item.whole),
        );
        Some(lsp::CallHierarchyItem {
            name: item.name.into(),
            kind: lsp::SymbolKind::FUNCTION,
            tags: None,
            detail: Some(item.heading),
            uri,
            range,
            selection_range,
            data: None,
        })
    }

    pub fn calls<T>(
        &self,
        calls: Option<ide::calls::Calls>,
        make: fn(lsp::CallHierarchyItem, Vec<lsp::Range>) -> T,
    ) -> Option<Vec<T>> {
        let convert = |(item, places): (CallItem, Vec<ide::Location>)| {
            Some(make(
                self.call_item(item)?,
                places
                    .into_iter()
                    .map(|place| self.state.range(&place.file, place.range))
                    .collect(),
            ))
        };
        Some(calls?.into_iter().filter_map(convert).collect())
    }

    pub fn symbols(&self) -> Option<lsp::DocumentSymbolResponse> {
        fn nested(request: &Request<'_>, symbol: Outline) -> serde_json::Value {
            let children: Vec<_> = symbol
                .children
                .into_iter()
                .map(|child| nested(request, child))
                .collect();
            let (range, name_range) = (
                request.range(symbol.whole),
                request.range(symbol.name_range),
            );
            json!({
                "name": symbol.name,
                "detail": symbol.detail,
                "kind": looks(symbol.sort).2,
                "range": range,
                "selectionRange": name_range,
                "children": children,
            })
        }
        let mut symbols = ide::symbols::outline(self.view);
        if self
            .state
            .abilities()
            .has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport")
        {
            return serde_json::from_value(
                symbols
                    .into_iter()
                    .map(|symbol| nested(self, symbol))
                    .collect(),
            )
            .ok()
            .map(lsp::DocumentSymbolResponse::Nested);
        }
        let (uri, mut flat) = (self.state.uri_of(&self.file().path)?, Vec::new());
        symbols.reverse();
        while let Some(symbol) = symbols.pop() {
            let location = lsp::Location::new(uri.clone(), self.range(symbol.whole));
            flat.extend(flat_symbol(symbol.name, symbol.sort, location, None));
            symbols.extend(symbol.children.into_iter().rev());
        }
        Some(lsp::DocumentSymbolResponse::Flat(flat))
    }

    pub fn inlay_hints(&self, within: Range<u32>) -> Vec<lsp::InlayHint> {
        let convert = |hint: ide::hints::Hint| lsp::InlayHint {
            position: self.range(hint.offset..hint.offset).start,
            label: hint.label.into(),
            kind: hint.is_parameter.then_some(lsp::InlayHintKind::PARAMETER),
            padding_left: Some(!hint.is_parameter),
            padding_right: Some(hint.is_parameter),
            text_edits: None,
            tooltip: None,
            data: None,
        };
        ide::hints::hints(self.view, within, self.state.settings().inlay_hints)
            .into_iter()
            .map(convert)
            .collect()
    }

    pub fn lenses(&self) -> Option<Vec<lsp::CodeLens>> {
        let uri = self
            .state
            .uri_of(&self.file().path)
            .filter(|_| self.state.settings().code_lens != Some(false))?;
        let lens = |(range, title): (Range<u32>, String)| lsp::CodeLens {
            range: self.range(range),
            command: Some(lsp::Command {
                title,
                command: "shaderlens.inspect".into(),
                arguments: Some(vec![json!(uri)]),
            }),
            data: None,
        };
        Some(
            ide::hints::lenses(self.view)
                .into_iter()
                .map(lens)
                .collect(),
        )
    }

    pub fn actions(&self, within: Range<u32>) -> lsp::CodeActionResponse {
        let action = |(finding, fix, is_preferred): (
            crate::project::FileDiagnostic,
            crate::rules::Fix,
            bool,
        )| {
            lsp::CodeAction {
                title: fix.title,
                kind: Some(lsp::CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![self.state.diagnostic(&finding)]),
                edit: Some(
                    self.state.workspace_edit(
                        fix.edits
                            .into_iter()
                            .map(|(span, text)| (located(&finding, span), text)),
                    ),
                ),
                is_preferred: Some(is_preferred),
                ..lsp::CodeAction::default()
            }
        };
        ide::actions::quick_fixes(self.view.analysis, within)
            .into_iter()
            .map(action)
            .map(Into::into)
            .collect()
    }

    pub fn semantic_tokens(&self, within: Range<u32>) -> lsp::SemanticTokens {
        let mut previous = lsp::Position::default();
        let token = |coloured: ide::semantic_tokens::Coloured| {
            let lsp::Range { start, end } = self.range(coloured.range);
            let before = std::mem::replace(&mut previous, start);
            lsp::SemanticToken {
                delta_line: start.line - before.line,
                delta_start: if start.line == before.line {
                    start.character - before.character
                } else {
                    start.character
                },
                length: end.character - start.character,
                token_type: TOKEN_TYPES
                    .iter()
                    .position(|name| *name == looks(coloured.sort).0)
                    .unwrap_or(0) as u32,
                token_modifiers_bitset: coloured.modifiers.bits(),
            }
        };
        lsp::SemanticTokens {
            result_id: None,
            data: ide::semantic_tokens::colours(self.view, within)
                .into_iter()
                .map(token)
                .collect(),
        }
    }

    fn with_editor_view<T>(&self, read: impl FnOnce(&EditorView) -> T) -> Option<T> {
        let (analysis, mut kept) = (self.view.analysis, lock(&self.document?.editor_view));
        *kept = EditorView::of(
            analysis.file.clone(),
            analysis.units().next()?.language(),
            kept.take(),
        );
        kept.as_ref().map(read)
    }

    pub fn folds(&self) -> Option<Vec<lsp::FoldingRange>> {
        let fold = |(lines, kind): (Range<u32>, FoldKind)| {
            let kind = match kind {
                FoldKind::Code => None,
                FoldKind::Comment => Some(lsp::FoldingRangeKind::Comment),
                FoldKind::Region => Some(lsp::FoldingRangeKind::Region),
            };
            lsp::FoldingRange {
                start_line: lines.start,
                end_line: lines.end,
                kind,
                ..lsp::FoldingRange::default()
            }
        };
        self.with_editor_view(|view| view.folds().into_iter().map(fold).collect())
    }

    pub fn selections(&self, positions: &[lsp::Position]) -> Option<Vec<lsp::SelectionRange>> {
        let link = |parent: Option<lsp::SelectionRange>, range: Range<u32>| {
            Some(lsp::SelectionRange {
                range: self.range(range),
                parent: parent.map(Box::new),
            })
        };
        self.with_editor_view(|view| {
            positions
                .iter()
                .filter_map(|&position| {
                    view.selections(self.offset(position))
                        .into_iter()
                        .rev()
                        .fold(None, link)
                })
                .collect()
        })
    }

    pub fn format(
        &self,
        lines: Option<Range<u32>>,
        options: &lsp::FormattingOptions,
    ) -> Result<Option<Vec<lsp::TextEdit>>> {
        if self.view.analysis.is_assembly
            || self
                .file()
                .path
                .extension()
                .is_some_and(|suffix| suffix == "shader")
        {
            return Err(refusal(
                "clang-format cannot format this kind of file".into(),
            ));
        }
        let edit = ide::format::format(
            self.file(),
            self.state.settings().formatter(),
            lines,
            (options.tab_size, options.insert_spaces),
        )
        .map_err(refusal)?;
        Ok(Some(
            edit.into_iter()
                .map(|(range, new_text)| lsp::TextEdit {
                    range: self.range(range),
                    new_text,
                })
                .collect(),
        ))
    }
}
