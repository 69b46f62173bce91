//! Our own requests, which `docs/protocol.md` describes, and the second opinion on save.

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{Range, TextDocumentIdentifier, Url};

use super::Backend;
use super::state::{Request, refusal};
use super::uri::path_of;
use crate::dialect::Stage;
use crate::ide::report::Report;
use crate::ide::status;
use crate::project::{Choices, Mode, identity, lock, second_opinion};
use crate::source::Name;

/// The most includers that are offered for a header.
const MOST_INCLUDERS: usize = 200;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct About {
    text_document: TextDocumentIdentifier,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Choice {
    Variant,
    Entry,
    Context,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Selection {
    text_document: TextDocumentIdentifier,
    kind: Choice,
    value: Option<String>,
}

fn status_of(request: &Request<'_>) -> Value {
    let (view, state, analysis) = (request.view, request.state, request.view.analysis);
    let chosen = request
        .document
        .and_then(|document| lock(&document.choices).entry);
    // With one entry point chosen, the others are still on offer.
    let unchosen = chosen.map(|_| {
        view.project
            .analyze(analysis.file.clone(), &Choices::default(), Mode::Check)
    });
    let (active, offered) = (
        status::entries(view),
        status::entries(crate::ide::View {
            analysis: unchosen.as_ref().unwrap_or(analysis),
            ..view
        }),
    );
    let (unit, only) = (
        analysis.units().next(),
        active.first().filter(|_| active.len() == 1),
    );
    let includers = analysis
        .is_header
        .then(|| view.project.contexts(&analysis.file.path))
        .into_iter()
        .flatten()
        .take(MOST_INCLUDERS);
    let assumed = unit
        .filter(|_| active.is_empty())
        .and_then(|unit| unit.target().assumed_stage());
    let name_of = |stage: Option<Stage>| stage.map(|stage| stage.row().name);
    let offered = offered
        .into_iter()
        .map(|(name, stage)| json!({"name": name, "stage": name_of(stage)}));
    let inactive = analysis
        .inactive()
        .into_iter()
        .map(|span| request.range(span.start..span.end));
    json!({
        "language": unit.map_or("spirv", |unit| unit.language().id()),
        "stage": name_of(only.and_then(|entry| entry.1).or(assumed)),
        "entry": only.map(|entry| entry.0),
        "entryPoints": offered.collect::<Value>(),
        "variant": analysis.settings.variant,
        "variants": analysis.settings.variants,
        "context": analysis.context.as_ref().and_then(|path| state.uri_of(path)),
        "includers": includers.filter_map(|file| state.uri_of(&file.path)).collect::<Vec<Url>>(),
        "assumptions": status::assumptions(view),
        "inactive": inactive.collect::<Vec<Range>>(),
    })
}

fn inspection_of(request: &Request<'_>) -> Value {
    let (state, units) = (request.state, request.view.analysis.units());
    let absolute = |path: &Path| {
        let as_spelled = state.uri_of(path).and_then(|uri| path_of(&uri));
        as_spelled
            .as_deref()
            .unwrap_or(path)
            .to_string_lossy()
            .into_owned()
    };
    let text = Report::of(units.clone(), &|path| state.project.display(path)).text();
    json!({"report": Report::of(units, &absolute), "text": text})
}

fn disassembly_of(request: &Request<'_>) -> Result<Option<Value>> {
    let Some(unit) = request.view.analysis.units().next() else {
        return Ok(None);
    };
    let (settings, key) = (
        request.state.settings(),
        if unit.dialect().is_glsl() {
            "glslang"
        } else {
            "dxc"
        },
    );
    let compiler = settings.compiler(unit.language()).ok_or_else(|| {
        refusal(format!(
            "to see SPIR-V, name your compiler in the setting `shaderlens.compiler.{key}`"
        ))
    })?;
    let text =
        second_opinion::disassemble(unit, compiler, settings.disassembler()).map_err(refusal)?;
    Ok(Some(json!({"text": text})))
}

impl Backend {
    pub async fn status(&self, about: About) -> Result<Option<Value>> {
        self.0
            .ask(&about.text_document.uri, |request| {
                Ok(Some(status_of(request)))
            })
            .await
    }

    pub async fn select(&self, selection: Selection) -> Result<Value> {
        let document = self
            .0
            .documents
            .get(&selection.text_document.uri)
            .ok_or_else(|| refusal("the document is not open".into()))?;
        match selection.kind {
            Choice::Variant => self
                .0
                .project
                .change_options(|options| options.variant = selection.value),
            Choice::Entry => {
                lock(&document.choices).entry = selection.value.as_deref().map(Name::new)
            }
            Choice::Context => {
                lock(&document.choices).context = selection
                    .value
                    .and_then(|uri| path_of(&Url::parse(&uri).ok()?))
                    .map(|path| identity(&path))
            }
        }
        self.0.edited.raise(None);
        self.0.ask_for_refresh();
        Ok(Value::Null)
    }

    pub async fn inspect(&self, about: About) -> Result<Option<Value>> {
        self.0
            .ask(&about.text_document.uri, |request| {
                Ok(Some(inspection_of(request)))
            })
            .await
    }

    pub async fn preprocess(&self, about: About) -> Result<Option<Value>> {
        self.0
            .ask(&about.text_document.uri, |request| {
                Ok(Some(json!({"text": status::preprocessed(request.view)})))
            })
            .await
    }

    pub async fn spirv(&self, about: About) -> Result<Option<Value>> {
        self.0.ask(&about.text_document.uri, disassembly_of).await
    }

    /// Asks the user's compiler about a shader that was just saved.
    pub fn ask_compiler(&self, uri: Url) {
        let Some(version) = self
            .0
            .documents
            .get(&uri)
            .map(|document| document.text().version)
        else {
            return;
        };
        let state = Arc::clone(&self.0);
        let work = move |request: &Request<'_>| {
            let (analysis, settings) = (request.view.analysis, request.state.settings());
            // A compiler can only be given a whole shader that is one program.
            let unit = analysis.units().next().filter(|unit| {
                analysis.units().count() == 1
                    && !unit
                        .target()
                        .host
                        .doubts
                        .contains(crate::source::Doubts::UNSEEN_INCLUDER)
                    && !unit
                        .target()
                        .host
                        .doubts
                        .contains(crate::source::Doubts::HOST_MACROS)
            })?;
            let findings = request
                .view
                .project
                .second_opinion(unit, settings.compiler(unit.language())?)
                .map_err(|reason| request.state.warn(reason))
                .ok()?;
            let document = request.document?;
            *lock(&document.second_opinion) = (version, findings);
            *lock(&document.published) = Default::default();
            request.state.edited.raise(None);
            Some(())
        };
        tokio::spawn(async move { state.ask(&uri, move |request| Ok(work(request))).await });
    }
}
