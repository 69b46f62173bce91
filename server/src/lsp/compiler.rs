//! What the user's own compiler is asked: a second opinion on save, and SPIR-V.

use std::sync::Arc;

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::Url;

use super::documents::{Document, SecondOpinion};
use super::request::{Request, refusal};
use super::state::State;
use crate::project::{Analysis, FileDiagnostic, lock, second_opinion};
use crate::rules::text::syntax;
use crate::source::Premise;
use crate::unit::Unit;

impl State {
    /// Asks about a shader that was just saved, and does not wait for the answer.
    pub fn ask_for_second_opinion(self: &Arc<State>, uri: Url) {
        let Some(document) = self.documents.get(&uri) else {
            return;
        };
        let version = document.text().version;
        let state = self.clone();
        let work = move |request: &Request<'_>| {
            request.keep_second_opinion(version);
            Ok(Some(()))
        };
        tokio::spawn(async move { state.ask(&uri, work).await });
    }
}

/// A compiler can only be given one program, to which no host or includer adds anything.
fn compilable_unit(analysis: &Analysis) -> Option<&Unit> {
    let mut units = analysis.units();
    let unit = units.next()?;
    if units.next().is_some() || unit.target().host.doubts.hide(Premise::AllMacros) {
        return None;
    }
    Some(unit)
}

impl Request<'_> {
    fn keep_second_opinion(&self, version: i32) {
        let Some(document) = self.document else {
            return;
        };
        let Some(unit) = compilable_unit(self.view.analysis) else {
            return;
        };
        let settings = self.state.settings();
        let Some(compiler) = settings.compiler(unit.dialect().compiler()).program else {
            return;
        };
        match self.view.project.second_opinion(unit, compiler) {
            Ok(diagnostics) => {
                *lock(&document.second_opinion) = SecondOpinion {
                    version,
                    diagnostics,
                };
                document.forget_published();
                self.state.edited.raise();
            }
            Err(reason) => self.state.warn(reason),
        }
    }

    pub fn disassembly(&self) -> Result<Option<String>> {
        let Some(unit) = self.view.analysis.units().next() else {
            return Ok(None);
        };
        let settings = self.state.settings();
        let setting = settings.compiler(unit.dialect().compiler());
        let Some(compiler) = setting.program else {
            return Err(refusal(format!(
                "to see SPIR-V, name your compiler in the setting `shaderlens.compiler.{}`",
                setting.key
            )));
        };
        let text = second_opinion::disassemble(unit, compiler, settings.disassembler());
        text.map(Some).map_err(refusal)
    }
}

impl Document {
    /// Adds what the compiler said of this version, on lines where we have nothing as severe.
    pub fn add_second_opinion(&self, analysis: &Analysis, shown: &mut Vec<FileDiagnostic>) {
        let opinion = lock(&self.second_opinion).clone();
        if opinion.version != self.text().version {
            return;
        }
        for mut theirs in opinion.diagnostics {
            let is_elsewhere = theirs.marked_file().path != analysis.file.path;
            if is_elsewhere || shown.iter().any(|ours| covers(ours, &theirs, analysis)) {
                continue;
            }
            let is_enabled = analysis.settings.rules.grade(&mut theirs.diagnostic);
            if is_enabled {
                shown.push(theirs);
            }
        }
    }
}

fn covers(ours: &FileDiagnostic, theirs: &FileDiagnostic, analysis: &Analysis) -> bool {
    let line = |placed: &FileDiagnostic| analysis.file.line_of(placed.diagnostic.span.start);
    // A missing `;` may be blamed on the line before it or the one after.
    let is_syntax = ours.diagnostic.rule.name == syntax::RULE.name;
    let tolerance = if is_syntax { 1 } else { 0 };
    line(ours).abs_diff(line(theirs)) <= tolerance
        && ours.diagnostic.level <= theirs.diagnostic.level
}
