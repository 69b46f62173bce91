//! The protocol's methods. Notifications do their work before any await, so that edits stay in order.

use serde_json::json;
use tower_lsp::LanguageServer;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::request::{GotoTypeDefinitionParams, GotoTypeDefinitionResponse};
use tower_lsp::lsp_types::*;

use super::capabilities::Abilities;
use super::features::COMPLETION_FORMATS;
use super::state::{Request, refusal};
use super::{Backend, background};
use crate::ide::{calls, completion, navigate, references, rename};
use crate::project::{CONFIG_NAME, TOOLS_CONFIG_NAME, lock, suffixes};

impl Backend {
    async fn at<T: Send + 'static>(
        &self,
        place: TextDocumentPositionParams,
        work: impl FnOnce(&Request<'_>, u32) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.0
            .ask(&place.text_document.uri, move |request| {
                Ok(work(request, request.offset(place.position)))
            })
            .await
    }

    async fn whole<T: Send + 'static>(
        &self,
        document: TextDocumentIdentifier,
        work: impl FnOnce(&Request<'_>) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.0.ask(&document.uri, |request| Ok(work(request))).await
    }
}

fn name_of(item: CallHierarchyItem) -> TextDocumentPositionParams {
    TextDocumentPositionParams::new(
        TextDocumentIdentifier::new(item.uri),
        item.selection_range.start,
    )
}

#[tower_lsp::async_trait]
impl LanguageServer for Backend {
    async fn initialize(&self, parameters: InitializeParams) -> Result<InitializeResult> {
        let abilities = self
            .0
            .abilities
            .get_or_init(|| Abilities::of(&parameters.capabilities));
        let folders = parameters
            .workspace_folders
            .filter(|folders| !folders.is_empty())
            .map(|folders| folders.into_iter().map(|folder| folder.uri).collect());
        self.0.change_roots(
            folders.unwrap_or_else(|| Vec::from_iter(parameters.root_uri)),
            &[],
        );
        parameters
            .initialization_options
            .inspect(|settings| self.0.configure(settings));
        let server_info = Some(ServerInfo {
            name: "shaderlens".into(),
            version: Some(env!("CARGO_PKG_VERSION").into()),
        });
        Ok(InitializeResult {
            capabilities: abilities.offer(),
            server_info,
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        background::start(&self.0);
        if self
            .0
            .abilities()
            .has("/workspace/didChangeWatchedFiles/dynamicRegistration")
        {
            let suffixes = suffixes().collect::<Vec<&str>>().join(",");
            let patterns = [
                format!("**/*.{{{suffixes}}}"),
                format!("**/{{{CONFIG_NAME},{TOOLS_CONFIG_NAME}}}"),
            ];
            let watchers =
                json!({"watchers": patterns.map(|pattern| json!({"globPattern": pattern}))});
            let registration = Registration {
                id: "shaderlens/watch".into(),
                method: "workspace/didChangeWatchedFiles".into(),
                register_options: Some(watchers),
            };
            self.0
                .tell(|client| async move { client.register_capability(vec![registration]).await });
        }
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, parameters: DidOpenTextDocumentParams) {
        self.0.guarded(|| self.0.open(parameters.text_document));
    }

    async fn did_change(&self, parameters: DidChangeTextDocumentParams) {
        self.0.guarded(|| self.0.change(parameters));
    }

    async fn did_save(&self, parameters: DidSaveTextDocumentParams) {
        self.ask_compiler(parameters.text_document.uri);
    }

    async fn did_close(&self, parameters: DidCloseTextDocumentParams) {
        self.0
            .guarded(|| self.0.close(&parameters.text_document.uri));
    }

    async fn did_change_configuration(&self, parameters: DidChangeConfigurationParams) {
        if !parameters.settings.is_null() {
            self.0.configure(&parameters.settings);
        } else if self.0.abilities().has("/workspace/configuration") {
            let (state, item) = (
                self.0.clone(),
                ConfigurationItem {
                    scope_uri: None,
                    section: Some("shaderlens".into()),
                },
            );
            self.0.tell(|client| async move {
                client
                    .configuration(vec![item])
                    .await
                    .ok()?
                    .first()
                    .map(|settings| state.configure(settings))
            });
        }
    }

    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        self.0.disk_changed.raise(None);
    }

    async fn did_change_workspace_folders(&self, parameters: DidChangeWorkspaceFoldersParams) {
        let removed: Vec<Url> = parameters
            .event
            .removed
            .into_iter()
            .map(|folder| folder.uri)
            .collect();
        self.0.change_roots(
            parameters.event.added.into_iter().map(|folder| folder.uri),
            &removed,
        );
        self.0.disk_changed.raise(None);
    }

    async fn diagnostic(
        &self,
        parameters: DocumentDiagnosticParams,
    ) -> Result<DocumentDiagnosticReportResult> {
        let items = self
            .whole(parameters.text_document, |request| {
                Some(
                    request
                        .state
                        .diagnostics(request.document, request.view.analysis),
                )
            })
            .await?
            .unwrap_or_default();
        let report = RelatedFullDocumentDiagnosticReport {
            related_documents: None,
            full_document_diagnostic_report: FullDocumentDiagnosticReport {
                result_id: None,
                items,
            },
        };
        Ok(DocumentDiagnosticReport::Full(report).into())
    }

    async fn hover(&self, parameters: HoverParams) -> Result<Option<Hover>> {
        self.at(
            parameters.text_document_position_params,
            |request, offset| request.hover(offset),
        )
        .await
    }

    async fn completion(&self, parameters: CompletionParams) -> Result<Option<CompletionResponse>> {
        *lock(&self.0.last_completion) = Some(parameters.text_document_position.clone());
        let trigger = parameters
            .context
            .and_then(|context| context.trigger_character);
        self.at(parameters.text_document_position, move |request, offset| {
            request.completion(offset, trigger.as_deref())
        })
        .await
    }

    async fn completion_resolve(&self, item: CompletionItem) -> Result<CompletionItem> {
        let (Some(place), label) = (lock(&self.0.last_completion).clone(), item.label.clone())
        else {
            return Ok(item);
        };
        let markup = self
            .at(place, move |request, offset| {
                Some(request.state.markup(
                    &completion::document(request.view, offset, &label)?,
                    COMPLETION_FORMATS,
                ))
            })
            .await?;
        Ok(CompletionItem {
            documentation: markup.map(Documentation::MarkupContent),
            ..item
        })
    }

    async fn signature_help(
        &self,
        parameters: SignatureHelpParams,
    ) -> Result<Option<SignatureHelp>> {
        self.at(
            parameters.text_document_position_params,
            |request, offset| request.signature_help(offset),
        )
        .await
    }

    async fn goto_definition(
        &self,
        parameters: GotoDefinitionParams,
    ) -> Result<Option<GotoDefinitionResponse>> {
        self.at(
            parameters.text_document_position_params,
            |request, offset| {
                request
                    .state
                    .location(&navigate::definition(request.view, offset)?)
                    .map(Into::into)
            },
        )
        .await
    }

    async fn goto_type_definition(
        &self,
        parameters: GotoTypeDefinitionParams,
    ) -> Result<Option<GotoTypeDefinitionResponse>> {
        self.at(
            parameters.text_document_position_params,
            |request, offset| {
                request
                    .state
                    .location(&navigate::type_definition(request.view, offset)?)
                    .map(Into::into)
            },
        )
        .await
    }

    async fn references(&self, parameters: ReferenceParams) -> Result<Option<Vec<Location>>> {
        self.at(parameters.text_document_position, move |request, offset| {
            let found = references::references(request.view, offset)?
                .into_iter()
                .filter(|found| parameters.context.include_declaration || !found.declares);
            Some(
                found
                    .filter_map(|found| request.state.location(&found.location))
                    .collect(),
            )
        })
        .await
    }

    async fn document_highlight(
        &self,
        parameters: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        self.at(
            parameters.text_document_position_params,
            |request, offset| request.highlights(offset),
        )
        .await
    }

    async fn prepare_rename(
        &self,
        place: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        let prepare = move |request: &Request<'_>| {
            rename::prepare(request.view, request.offset(place.position))
                .map(|range| Some(PrepareRenameResponse::Range(request.range(range))))
                .map_err(refusal)
        };
        self.0.ask(&place.text_document.uri, prepare).await
    }

    async fn rename(&self, parameters: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let (place, name) = (parameters.text_document_position, parameters.new_name);
        self.0
            .ask(&place.text_document.uri, move |request| {
                request.rename(request.offset(place.position), &name)
            })
            .await
    }

    async fn prepare_call_hierarchy(
        &self,
        parameters: CallHierarchyPrepareParams,
    ) -> Result<Option<Vec<CallHierarchyItem>>> {
        self.at(
            parameters.text_document_position_params,
            |request, offset| {
                Some(vec![
                    request.call_item(calls::prepare(request.view, offset)?)?,
                ])
            },
        )
        .await
    }

    async fn incoming_calls(
        &self,
        parameters: CallHierarchyIncomingCallsParams,
    ) -> Result<Option<Vec<CallHierarchyIncomingCall>>> {
        self.at(name_of(parameters.item), |request, offset| {
            request.calls(
                calls::incoming(request.view, offset),
                |from, from_ranges| CallHierarchyIncomingCall { from, from_ranges },
            )
        })
        .await
    }

    async fn outgoing_calls(
        &self,
        parameters: CallHierarchyOutgoingCallsParams,
    ) -> Result<Option<Vec<CallHierarchyOutgoingCall>>> {
        self.at(name_of(parameters.item), |request, offset| {
            request.calls(calls::outgoing(request.view, offset), |to, from_ranges| {
                CallHierarchyOutgoingCall { to, from_ranges }
            })
        })
        .await
    }

    async fn document_link(
        &self,
        parameters: DocumentLinkParams,
    ) -> Result<Option<Vec<DocumentLink>>> {
        self.whole(parameters.text_document, |request| {
            let links = navigate::links(request.view).into_iter();
            Some(
                links
                    .map(|(range, file)| DocumentLink {
                        range: request.range(range),
                        target: request.state.uri_of(&file.path),
                        tooltip: None,
                        data: None,
                    })
                    .collect(),
            )
        })
        .await
    }

    async fn document_symbol(
        &self,
        parameters: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        self.whole(parameters.text_document, |request| request.symbols())
            .await
    }

    async fn symbol(
        &self,
        parameters: WorkspaceSymbolParams,
    ) -> Result<Option<Vec<SymbolInformation>>> {
        self.0
            .spawn(move |state, is_cancelled| {
                Ok(Some(
                    state.workspace_symbols(&parameters.query, is_cancelled),
                ))
            })
            .await
    }

    async fn inlay_hint(&self, parameters: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.whole(parameters.text_document, move |request| {
            Some(request.inlay_hints(request.offsets(parameters.range)))
        })
        .await
    }

    async fn code_lens(&self, parameters: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.whole(parameters.text_document, |request| request.lenses())
            .await
    }

    async fn code_action(
        &self,
        parameters: CodeActionParams,
    ) -> Result<Option<CodeActionResponse>> {
        let is_wanted = parameters.context.only.is_none_or(|kinds| {
            kinds
                .iter()
                .any(|kind| "quickfix".starts_with(kind.as_str()))
        });
        self.whole(parameters.text_document, move |request| {
            is_wanted.then(|| request.actions(request.offsets(parameters.range)))
        })
        .await
    }

    async fn semantic_tokens_full(
        &self,
        parameters: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        self.whole(parameters.text_document, |request| {
            Some(request.semantic_tokens(0..u32::MAX).into())
        })
        .await
    }

    async fn semantic_tokens_range(
        &self,
        parameters: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        self.whole(parameters.text_document, move |request| {
            Some(
                request
                    .semantic_tokens(request.offsets(parameters.range))
                    .into(),
            )
        })
        .await
    }

    async fn folding_range(
        &self,
        parameters: FoldingRangeParams,
    ) -> Result<Option<Vec<FoldingRange>>> {
        self.whole(parameters.text_document, |request| request.folds())
            .await
    }

    async fn selection_range(
        &self,
        parameters: SelectionRangeParams,
    ) -> Result<Option<Vec<SelectionRange>>> {
        self.whole(parameters.text_document, move |request| {
            request.selections(&parameters.positions)
        })
        .await
    }

    async fn formatting(
        &self,
        parameters: DocumentFormattingParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        self.0
            .ask(&parameters.text_document.uri, move |request| {
                request.format(None, &parameters.options)
            })
            .await
    }

    async fn range_formatting(
        &self,
        parameters: DocumentRangeFormattingParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        let (Range { start, end }, options) = (parameters.range, parameters.options);
        self.0
            .ask(&parameters.text_document.uri, move |request| {
                request.format(
                    Some(
                        start.line
                            ..end
                                .line
                                .saturating_sub(u32::from(end.character == 0))
                                .max(start.line),
                    ),
                    &options,
                )
            })
            .await
    }
}
