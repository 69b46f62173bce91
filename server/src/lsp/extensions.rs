//! Our own requests, which `docs/protocol.md` describes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{Range, TextDocumentIdentifier, Url};

use super::Backend;
use super::picks::set;
use super::request::{Request, refusal};
use super::uri::path_of;
use crate::dialect::Stage;
use crate::ide::report::{self, Report, ShowPath};
use crate::ide::{View, status};
use crate::preprocess::LexedFile;
use crate::project::{Choices, Mode, identity, lock};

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

impl Backend {
    pub async fn status(&self, about: About) -> Result<Option<Value>> {
        self.whole(about.text_document, |request| Some(request.status()))
            .await
    }

    pub async fn select(&self, selection: Selection) -> Result<Value> {
        let state = &self.state;
        let Some(document) = state.documents.get(&selection.text_document.uri) else {
            return Err(refusal("the document is not open".into()));
        };
        let value = selection.value;
        match selection.kind {
            Choice::Variant => state.pick_variant(&document.path, value),
            Choice::Entry => {
                state.change_picks(|picks| set(&mut picks.entries, &document.path, value))
            }
            Choice::Context => {
                let includer = value.as_deref().and_then(file_at);
                state.change_picks(|picks| set(&mut picks.contexts, &document.path, includer));
            }
        }
        state.edited.raise();
        state.ask_for_refresh();
        Ok(Value::Null)
    }

    pub async fn inspect(&self, about: About) -> Result<Option<Value>> {
        self.whole(about.text_document, |request| Some(request.inspection()))
            .await
    }

    pub async fn preprocess(&self, about: About) -> Result<Option<Value>> {
        let work = |request: &Request<'_>| Some(status::preprocessed(request.view));
        let text = self.whole(about.text_document, work).await?;
        Ok(text.map(|text| json!({"text": text})))
    }

    pub async fn spirv(&self, about: About) -> Result<Option<Value>> {
        let work = |request: &Request<'_>| request.disassembly();
        let text = self.state.ask(&about.text_document.uri, work).await?;
        Ok(text.map(|text| json!({"text": text})))
    }
}

fn file_at(uri: &str) -> Option<PathBuf> {
    let path = path_of(&Url::parse(uri).ok()?)?;
    Some(identity(&path))
}

fn name_of(stage: Option<Stage>) -> Option<&'static str> {
    stage.map(|stage| stage.row().name)
}

fn entry_points_of(view: View<'_>) -> Value {
    let describe = |(name, stage)| json!({"name": name, "stage": name_of(stage)});
    status::entries(view).into_iter().map(describe).collect()
}

impl Request<'_> {
    fn status(&self) -> Value {
        let analysis = self.view.analysis;
        let unit = analysis.units().next();
        let (entry, stage) = match status::entries(self.view)[..] {
            [] => (None, unit.and_then(|unit| unit.target().assumed_stage())),
            [(name, stage)] => (Some(name), stage),
            _ => (None, None),
        };
        let inactive = analysis.inactive().into_iter();
        let inactive: Vec<Range> = inactive
            .map(|span| self.range(span.start..span.end))
            .collect();
        json!({
            "language": unit.map_or("spirv", |unit| unit.language().id()),
            "stage": name_of(stage),
            "entry": entry,
            "entryPoints": self.offered_entry_points(),
            "variant": analysis.settings.variant,
            "variants": analysis.settings.variants,
            "context": analysis.context.as_ref().and_then(|path| self.state.uri_of(path)),
            "includers": self.offered_includers(),
            "assumptions": status::assumptions(self.view),
            "inactive": inactive,
            "picked": self.picked(entry),
        })
    }

    /// A pick that no longer works is none.
    fn picked(&self, entry: Option<&str>) -> Value {
        let analysis = self.view.analysis;
        let path = &analysis.file.path;
        let choices = self.state.picks.choices_for(path, Choices::default());
        let variant = self
            .state
            .picked_variant(path)
            .filter(|name| analysis.settings.variants.contains(name));
        let context = choices
            .context
            .filter(|picked| analysis.context.as_ref() == Some(picked));
        json!({
            "variant": variant,
            "entry": entry.filter(|&name| choices.entry.is_some_and(|picked| picked == name)),
            "context": context.and_then(|path| self.state.uri_of(&path)),
        })
    }

    /// With one entry point chosen, the others are still on offer.
    fn offered_entry_points(&self) -> Value {
        let view = self.view;
        if !view.analysis.takes_entry_point() {
            return json!([]);
        }
        let chosen = self
            .document
            .and_then(|document| lock(&document.choices).entry);
        if chosen.is_none() {
            return entry_points_of(view);
        }
        let file = view.analysis.file.clone();
        let analysis = &view.project.analyze(file, &Choices::default(), Mode::Check);
        entry_points_of(View { analysis, ..view })
    }

    fn offered_includers(&self) -> Vec<Url> {
        if !self.view.analysis.is_header {
            return Vec::new();
        }
        let (project, header) = (self.view.project, &self.file().path);
        let includers = project.contexts(header).take(MOST_INCLUDERS);
        let works = |includer: &Arc<LexedFile>| match self.document {
            Some(document) => document.is_seen_from(includer, project),
            None => project.is_context_of(includer, header),
        };
        includers
            .filter(works)
            .filter_map(|file| self.state.uri_of(&file.path))
            .collect()
    }

    fn inspection(&self) -> Value {
        let state = self.state;
        let units = self.view.analysis.units();
        let absolute = |path: &Path| {
            let as_spelled = state.uri_of(path).and_then(|uri| path_of(&uri));
            let path = as_spelled.as_deref().unwrap_or(path);
            path.to_string_lossy().into_owned()
        };
        let report = |show_path: ShowPath<'_>| Report {
            pipelines: report::pipelines(&state.project, self.view.analysis, show_path),
            ..Report::of(units.clone(), show_path)
        };
        let text = report(&|path| state.project.display(path)).text();
        json!({"report": report(&absolute), "text": text})
    }
}
