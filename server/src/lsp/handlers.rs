//! The protocol's methods. Notifications do their work before any await, so that edits stay in order.

use serde_json::Value;
use tower_lsp::LanguageServer;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::request::{GotoTypeDefinitionParams, GotoTypeDefinitionResponse};
use tower_lsp::lsp_types::*;

use super::capabilities::Abilities;
use super::request::Request;
use super::state::State;
use super::{Backend, lifetime, settings};
use crate::project::lock;

impl Backend {
    /// A request about the offset of a position.
    async fn at<T: Send + 'static>(
        &self,
        place: TextDocumentPositionParams,
        work: impl FnOnce(&Request<'_>, u32) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let work = move |request: &Request<'_>| work(request, request.offset(place.position));
        self.whole(place.text_document, work).await
    }

    /// A request that may have no answer.
    pub async fn whole<T: Send + 'static>(
        &self,
        document: TextDocumentIdentifier,
        work: impl FnOnce(&Request<'_>) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let work = |request: &Request<'_>| Ok(work(request));
        self.state.ask(&document.uri, work).await
    }

    /// A request that is either met or refused.
    async fn attempt<T: Send + 'static>(
        &self,
        document: TextDocumentIdentifier,
        work: impl FnOnce(&Request<'_>) -> Result<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let work = |request: &Request<'_>| work(request).map(Some);
        self.state.ask(&document.uri, work).await
    }

    /// One that may search the whole workspace.
    async fn slowly<T: Send + 'static>(
        &self,
        title: &str,
        given: WorkDoneProgressParams,
        place: TextDocumentPositionParams,
        work: impl FnOnce(&Request<'_>, Position) -> Result<Option<T>> + Send + 'static,
    ) -> Result<Option<T>> {
        let progress = self.state.progress(title, given.work_done_token);
        let work = move |request: &Request<'_>| work(request, place.position);
        self.state
            .ask_showing(Some(progress), &place.text_document.uri, work)
            .await
    }

    pub async fn outline(&self, parameters: DocumentSymbolParams) -> Result<Option<String>> {
        self.whole(parameters.text_document, |request| request.symbols())
            .await
    }

    /// `is_wanted` tells an answer from a client that merely has no settings of ours.
    fn pull_settings(&self, is_wanted: fn(&Value) -> bool) {
        if !self.state.abilities().has("/workspace/configuration") {
            return;
        }
        let state = self.state.clone();
        let item = ConfigurationItem {
            scope_uri: None,
            section: Some(settings::SECTION.into()),
        };
        self.state.tell(|client| async move {
            if let Ok(sections) = client.configuration(vec![item]).await
                && let Some(section) = sections.first().filter(|section| is_wanted(section))
            {
                state.configure(section);
            }
        });
    }

    fn ask_for_changes_of_settings(&self) {
        if self
            .state
            .abilities()
            .has("/workspace/didChangeConfiguration/dynamicRegistration")
        {
            let registration = Registration {
                id: "shaderlens/settings".into(),
                method: "workspace/didChangeConfiguration".into(),
                register_options: None,
            };
            self.state
                .tell(|client| async move { client.register_capability(vec![registration]).await });
        }
    }
}

fn name_of(item: CallHierarchyItem) -> TextDocumentPositionParams {
    let document = TextDocumentIdentifier::new(item.uri);
    TextDocumentPositionParams::new(document, item.selection_range.start)
}

fn uris_of(folders: Vec<WorkspaceFolder>) -> Vec<Url> {
    folders.into_iter().map(|folder| folder.uri).collect()
}

#[tower_lsp::async_trait]
impl LanguageServer for Backend {
    async fn initialize(&self, parameters: InitializeParams) -> Result<InitializeResult> {
        let state = &self.state;
        let abilities = state
            .abilities
            .get_or_init(|| Abilities::of(&parameters.capabilities));
        let mut roots = uris_of(parameters.workspace_folders.unwrap_or_default());
        if roots.is_empty()
            && let Some(root) = parameters.root_uri
        {
            roots.push(root);
        }
        state.change_roots(&roots, &[]);
        if let Some(settings) = &parameters.initialization_options {
            state.configure(settings);
            state.restore_picks(settings);
        }
        if let Some(process) = parameters.process_id {
            lifetime::end_with(process);
        }
        Ok(InitializeResult {
            capabilities: abilities.offer(),
            server_info: Some(ServerInfo {
                name: "shaderlens".into(),
                version: Some(env!("CARGO_PKG_VERSION").into()),
            }),
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        self.state.start_thread(State::publish_forever);
        self.state.start_thread(State::explore_forever);
        self.state.start_thread(State::watch_forever);
        self.state.start_thread(State::check_closed_files_forever);
        self.state.ask_client_to_watch();
        self.ask_for_changes_of_settings();
        self.pull_settings(settings::is_ours);
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, parameters: DidOpenTextDocumentParams) {
        let state = &self.state;
        state.guarded(|| state.open(parameters.text_document));
    }

    async fn did_change(&self, parameters: DidChangeTextDocumentParams) {
        let state = &self.state;
        state.guarded(|| state.change(parameters));
    }

    async fn did_save(&self, parameters: DidSaveTextDocumentParams) {
        self.state
            .note_change_on_disk(&parameters.text_document.uri);
        self.state
            .ask_for_second_opinion(parameters.text_document.uri);
    }

    async fn did_close(&self, parameters: DidCloseTextDocumentParams) {
        let state = &self.state;
        state.guarded(|| state.close(&parameters.text_document.uri));
    }

    async fn did_change_configuration(&self, parameters: DidChangeConfigurationParams) {
        if settings::is_ours(&parameters.settings) {
            self.state.configure(&parameters.settings);
        } else {
            self.pull_settings(Value::is_object);
        }
    }

    async fn did_change_watched_files(&self, parameters: DidChangeWatchedFilesParams) {
        for change in parameters.changes {
            self.state.note_change_on_disk(&change.uri);
        }
        self.state.disk_changed.raise();
    }

    async fn did_change_workspace_folders(&self, parameters: DidChangeWorkspaceFoldersParams) {
        let WorkspaceFoldersChangeEvent { added, removed } = parameters.event;
        self.state.change_roots(&uris_of(added), &uris_of(removed));
        self.state.disk_changed.raise();
    }

    async fn diagnostic(
        &self,
        parameters: DocumentDiagnosticParams,
    ) -> Result<DocumentDiagnosticReportResult> {
        let work = |request: &Request<'_>| {
            let analysis = request.view.analysis;
            Some(request.state.diagnostics(request.document, analysis))
        };
        let items = self.whole(parameters.text_document, work).await?;
        let report = RelatedFullDocumentDiagnosticReport {
            related_documents: None,
            full_document_diagnostic_report: FullDocumentDiagnosticReport {
                result_id: None,
                items: items.unwrap_or_default(),
            },
        };
        Ok(DocumentDiagnosticReport::Full(report).into())
    }

    async fn hover(&self, parameters: HoverParams) -> Result<Option<Hover>> {
        let place = parameters.text_document_position_params;
        self.at(place, |request, offset| request.hover(offset))
            .await
    }

    async fn completion(&self, parameters: CompletionParams) -> Result<Option<CompletionResponse>> {
        let place = parameters.text_document_position;
        *lock(&self.state.last_completion) = Some(place.clone());
        let is_triggered = parameters
            .context
            .is_some_and(|context| context.trigger_character.is_some());
        let work = move |request: &Request<'_>, offset| request.completion(offset, is_triggered);
        self.at(place, work).await
    }

    async fn completion_resolve(&self, mut item: CompletionItem) -> Result<CompletionItem> {
        let Some(place) = lock(&self.state.last_completion).clone() else {
            return Ok(item);
        };
        let label = item.label.clone();
        let work =
            move |request: &Request<'_>, offset| request.completion_documentation(offset, &label);
        item.documentation = self.at(place, work).await?;
        Ok(item)
    }

    async fn signature_help(
        &self,
        parameters: SignatureHelpParams,
    ) -> Result<Option<SignatureHelp>> {
        let place = parameters.text_document_position_params;
        self.at(place, |request, offset| request.signature_help(offset))
            .await
    }

    async fn goto_definition(
        &self,
        parameters: GotoDefinitionParams,
    ) -> Result<Option<GotoDefinitionResponse>> {
        let place = parameters.text_document_position_params;
        self.at(place, |request, offset| request.definition(offset))
            .await
    }

    async fn goto_type_definition(
        &self,
        parameters: GotoTypeDefinitionParams,
    ) -> Result<Option<GotoTypeDefinitionResponse>> {
        let place = parameters.text_document_position_params;
        self.at(place, |request, offset| request.type_definition(offset))
            .await
    }

    async fn references(&self, parameters: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let context = parameters.context;
        let work = move |request: &Request<'_>, position| {
            Ok(request.references(request.offset(position), context))
        };
        self.slowly(
            "Finding references",
            parameters.work_done_progress_params,
            parameters.text_document_position,
            work,
        )
        .await
    }

    async fn document_highlight(
        &self,
        parameters: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        let place = parameters.text_document_position_params;
        self.at(place, |request, offset| request.highlights(offset))
            .await
    }

    async fn prepare_rename(
        &self,
        place: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        let work = move |request: &Request<'_>| request.prepare_rename(place.position);
        self.state.ask(&place.text_document.uri, work).await
    }

    async fn rename(&self, parameters: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let work = move |request: &Request<'_>, position| {
            request.rename(position, &parameters.new_name).map(Some)
        };
        self.slowly(
            "Renaming",
            parameters.work_done_progress_params,
            parameters.text_document_position,
            work,
        )
        .await
    }

    async fn prepare_call_hierarchy(
        &self,
        parameters: CallHierarchyPrepareParams,
    ) -> Result<Option<Vec<CallHierarchyItem>>> {
        let place = parameters.text_document_position_params;
        self.at(place, |request, offset| request.prepare_calls(offset))
            .await
    }

    async fn incoming_calls(
        &self,
        parameters: CallHierarchyIncomingCallsParams,
    ) -> Result<Option<Vec<CallHierarchyIncomingCall>>> {
        let work =
            |request: &Request<'_>, position| Ok(request.incoming_calls(request.offset(position)));
        self.slowly(
            "Finding callers",
            parameters.work_done_progress_params,
            name_of(parameters.item),
            work,
        )
        .await
    }

    async fn outgoing_calls(
        &self,
        parameters: CallHierarchyOutgoingCallsParams,
    ) -> Result<Option<Vec<CallHierarchyOutgoingCall>>> {
        let place = name_of(parameters.item);
        self.at(place, |request, offset| request.outgoing_calls(offset))
            .await
    }

    async fn document_link(
        &self,
        parameters: DocumentLinkParams,
    ) -> Result<Option<Vec<DocumentLink>>> {
        self.whole(parameters.text_document, |request| Some(request.links()))
            .await
    }

    async fn symbol(
        &self,
        parameters: WorkspaceSymbolParams,
    ) -> Result<Option<Vec<SymbolInformation>>> {
        let progress = self.state.progress(
            "Finding symbols",
            parameters.work_done_progress_params.work_done_token,
        );
        let search = self.state.spawn(move |state, is_cancelled| {
            Ok(state.workspace_symbols(&parameters.query, &|| {
                is_cancelled() || progress.is_stopped()
            }))
        });
        search.await.map(Some)
    }

    async fn inlay_hint(&self, parameters: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let work = move |request: &Request<'_>| Some(request.inlay_hints(parameters.range));
        self.whole(parameters.text_document, work).await
    }

    async fn code_lens(&self, parameters: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.whole(parameters.text_document, |request| request.lenses())
            .await
    }

    async fn code_action(
        &self,
        parameters: CodeActionParams,
    ) -> Result<Option<CodeActionResponse>> {
        let only = parameters.context.only;
        let work = move |request: &Request<'_>| request.actions(parameters.range, only.as_deref());
        self.whole(parameters.text_document, work).await
    }

    async fn execute_command(&self, parameters: ExecuteCommandParams) -> Result<Option<LSPAny>> {
        self.carry_out(parameters).await?;
        Ok(None)
    }

    async fn semantic_tokens_full(
        &self,
        parameters: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        let work = |request: &Request<'_>| Some(request.semantic_tokens(0..u32::MAX).into());
        self.whole(parameters.text_document, work).await
    }

    async fn semantic_tokens_range(
        &self,
        parameters: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        let work = move |request: &Request<'_>| {
            let within = request.offsets(parameters.range);
            Some(request.semantic_tokens(within).into())
        };
        self.whole(parameters.text_document, work).await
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
        let work = move |request: &Request<'_>| request.selections(&parameters.positions);
        self.whole(parameters.text_document, work).await
    }

    async fn formatting(
        &self,
        parameters: DocumentFormattingParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        let work = move |request: &Request<'_>| request.format(None, &parameters.options);
        self.attempt(parameters.text_document, work).await
    }

    async fn range_formatting(
        &self,
        parameters: DocumentRangeFormattingParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        let within = Some(parameters.range);
        let work = move |request: &Request<'_>| request.format(within, &parameters.options);
        self.attempt(parameters.text_document, work).await
    }
}
