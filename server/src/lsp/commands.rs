//! What `workspace/executeCommand` carries out.

use serde::de::DeserializeOwned;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{ExecuteCommandParams, MessageType, TextDocumentPositionParams};

use super::Backend;
use super::branches::{ACTIVATE, RESET};
use super::request::Request;
use crate::project::Configuration;

pub(super) const APPLY_EDIT: &str = "shaderlens.applyEdit";
const CHECK_WORKSPACE: &str = "shaderlens.checkWorkspace";
pub(super) const COMMANDS: &[&str] = &[ACTIVATE, RESET, APPLY_EDIT, CHECK_WORKSPACE];

fn argument<T: DeserializeOwned>(parameters: &ExecuteCommandParams) -> Result<T> {
    let first = parameters.arguments.first().cloned().unwrap_or_default();
    serde_json::from_value(first).map_err(|error| Error::invalid_params(error.to_string()))
}

impl Backend {
    pub async fn carry_out(&self, parameters: ExecuteCommandParams) -> Result<()> {
        match parameters.command.as_str() {
            ACTIVATE | RESET => {
                self.change_branches(argument(&parameters)?, parameters.command == RESET)
                    .await
            }
            APPLY_EDIT => {
                let edit = argument(&parameters)?;
                self.state
                    .tell(|client| async move { client.apply_edit(edit).await });
                Ok(())
            }
            CHECK_WORKSPACE => self.check_workspace(parameters).await,
            _ => Err(Error::invalid_params("there is no such command")),
        }
    }

    async fn change_branches(&self, place: TextDocumentPositionParams, resets: bool) -> Result<()> {
        let work = move |request: &Request<'_>| match resets {
            true => request.choose(|_| Configuration::default()).map(Some),
            false => request.activate(place.position).map(Some),
        };
        self.state.ask(&place.text_document.uri, work).await?;
        self.state.edited.raise();
        self.state.ask_for_refresh();
        Ok(())
    }

    async fn check_workspace(&self, parameters: ExecuteCommandParams) -> Result<()> {
        let progress = self.state.progress(
            "Checking shaders",
            parameters.work_done_progress_params.work_done_token,
        );
        let check = self.state.spawn(move |state, is_cancelled| {
            Ok(state.check_workspace(&progress, &|| is_cancelled() || progress.is_stopped()))
        });
        let summary = check.await?;
        self.state
            .tell(|client| async move { client.show_message(MessageType::INFO, summary).await });
        Ok(())
    }
}
