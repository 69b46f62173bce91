//! The commands that make another configuration the active one.

use serde_json::json;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{self as lsp};

use super::request::{Request, refusal};
use crate::ide::branches;
use crate::project::{Activation, Configuration, lock};

pub(super) const ACTIVATE: &str = "shaderlens.activateBranch";
pub(super) const RESET: &str = "shaderlens.resetBranches";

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

    pub fn activate(&self, position: lsp::Position) -> Result<()> {
        match branches::activation(self.view, self.offset(position)) {
            Some(Activation::Macros(more)) => self.choose(|chosen| chosen.followed_by(&more)),
            Some(Activation::Variant(name)) => {
                self.state.pick_variant(&self.file().path, Some(name));
                self.choose(|_| Configuration::default())
            }
            None => Err(refusal("no macro makes a dimmed branch active here".into())),
        }
    }

    pub fn choose(&self, change: impl FnOnce(&Configuration) -> Configuration) -> Result<()> {
        let document = self
            .document
            .ok_or_else(|| refusal("the document is not open".into()))?;
        let mut choices = lock(&document.choices);
        choices.configuration = change(&choices.configuration);
        Ok(())
    }
}
