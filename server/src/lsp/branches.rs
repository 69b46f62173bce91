//! The commands that make another configuration the active one.

use serde_json::json;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{self as lsp, ExecuteCommandParams, TextDocumentPositionParams};

use super::Backend;
use super::request::{Request, refusal};
use crate::ide::branches;
use crate::project::{Activation, Configuration, lock};

const ACTIVATE: &str = "shaderlens.activateBranch";
const RESET: &str = "shaderlens.resetBranches";
pub(super) const COMMANDS: &[&str] = &[ACTIVATE, RESET];

impl Backend {
    pub async fn carry_out(&self, parameters: ExecuteCommandParams) -> Result<()> {
        let argument = parameters.arguments.into_iter().next().unwrap_or_default();
        let place: TextDocumentPositionParams = serde_json::from_value(argument)
            .map_err(|error| Error::invalid_params(error.to_string()))?;
        let work = move |request: &Request<'_>| match parameters.command.as_str() {
            ACTIVATE => request.activate(place.position).map(Some),
            RESET => request.choose(|_| Configuration::default()).map(Some),
            _ => Err(Error::invalid_params("there is no such command")),
        };
        self.state.ask(&place.text_document.uri, work).await?;
        self.state.edited.raise();
        self.state.ask_for_refresh();
        Ok(())
    }
}

impl Request<'_> {
    pub fn branch_actions(&self, position: lsp::Position) -> Vec<lsp::CodeAction> {
        let Some(document) = self.document else {
            return Vec::new();
        };
        let action = |title: String, command: &str| {
            let place = json!({"textDocument": {"uri": document.uri}, "position": position});
            lsp::CodeAction {
                command: Some(lsp::Command::new(
                    title.clone(),
                    command.into(),
                    Some(vec![place]),
                )),
                title,
                kind: Some(lsp::CodeActionKind::QUICKFIX),
                ..lsp::CodeAction::default()
            }
        };
        let offset = self.offset(position);
        let mut actions: Vec<lsp::CodeAction> = Vec::new();
        if let Some(activation) = branches::activation(self.view, offset) {
            actions.push(action(branches::title_of(&activation), ACTIVATE));
        }
        let has_chosen = !lock(&document.choices).configuration.is_active_one();
        if has_chosen && branches::is_in_conditional(self.view, offset) {
            actions.push(action("Go back to the default branches".into(), RESET));
        }
        actions
    }

    fn activate(&self, position: lsp::Position) -> Result<()> {
        match branches::activation(self.view, self.offset(position)) {
            Some(Activation::Macros(more)) => self.choose(|chosen| chosen.followed_by(&more)),
            Some(Activation::Variant(name)) => {
                self.state
                    .project
                    .change_options(|options| options.variant = Some(name));
                self.choose(|_| Configuration::default())
            }
            None => Err(refusal("no macro makes a dimmed branch active here".into())),
        }
    }

    fn choose(&self, change: impl FnOnce(&Configuration) -> Configuration) -> Result<()> {
        let document = self
            .document
            .ok_or_else(|| refusal("the document is not open".into()))?;
        let mut choices = lock(&document.choices);
        choices.configuration = change(&choices.configuration);
        Ok(())
    }
}
