//! The thread that checks the open documents' other configurations, and the commands that make one the active one.

use std::time::Duration;

use serde_json::json;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{self as lsp, ExecuteCommandParams, TextDocumentPositionParams};

use super::Backend;
use super::documents::Document;
use super::publish::LONGEST_SLEEP;
use super::request::{Request, refusal};
use super::state::State;
use crate::ide::branches;
use crate::project::{Activation, Analysis, Configuration, FileDiagnostic, lock};

const ACTIVATE: &str = "shaderlens.activateBranch";
const RESET: &str = "shaderlens.resetBranches";
pub(super) const COMMANDS: &[&str] = &[ACTIVATE, RESET];

/// So that the requests which follow an edit have the cores to themselves.
const PAUSE: Duration = Duration::from_millis(20);

impl State {
    pub fn explore_forever(&self) {
        loop {
            if self.analysed.wait(LONGEST_SLEEP).is_none() {
                continue;
            }
            while self.analysed.wait(PAUSE).is_some() {}
            for document in self.documents.all() {
                self.guarded(|| self.explore(&document));
            }
        }
    }

    fn explore(&self, document: &Document) {
        let Some(analysis) = document.last_analysis() else {
            return;
        };
        if analysis.known_branch_findings().is_some() {
            return;
        }
        let version = document.text().version;
        let must_yield = || document.text().version != version || self.analysed.is_raised();
        let Some(found) = self.project.branch_findings(&analysis, &must_yield) else {
            return;
        };
        let earlier = std::mem::replace(&mut *lock(&document.branch_findings), found.to_vec());
        if !earlier.is_empty() || !found.is_empty() {
            document.forget_published();
            self.edited.raise();
        }
    }

    /// Until they are known, the last ones stand in for them, so that they do not flicker with each key.
    pub fn branch_findings(
        &self,
        document: Option<&Document>,
        analysis: &Analysis,
    ) -> Vec<FileDiagnostic> {
        if let Some(known) = analysis.known_branch_findings() {
            return known.to_vec();
        }
        let abilities = self.abilities();
        let can_tell_later = !abilities.pulls_diagnostics() || abilities.refreshes("diagnostic");
        match document.filter(|_| can_tell_later) {
            Some(document) => {
                let earlier = lock(&document.branch_findings);
                earlier
                    .iter()
                    .filter_map(|finding| finding.after_edit(&analysis.file))
                    .collect()
            }
            None => self
                .project
                .branch_findings(analysis, &|| false)
                .unwrap_or_default()
                .to_vec(),
        }
    }
}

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
