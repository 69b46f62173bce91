//! The symbols of a document and of the workspace.
//!
//! They have types of their own, since lsp-types makes their deprecated fields mandatory.

use serde::Serialize;
use tower_lsp::lsp_types as lsp;

use crate::ide::symbols::{self, Outline};
use crate::lsp::convert::position;
use crate::lsp::request::Request;
use crate::lsp::state::State;

const OF_DOCUMENT: &str = "/textDocument/documentSymbol";
const OF_WORKSPACE: &str = "/workspace/symbol";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Nested {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
    kind: lsp::SymbolKind,
    range: lsp::Range,
    selection_range: lsp::Range,
    children: Vec<Nested>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Flat {
    name: String,
    kind: lsp::SymbolKind,
    location: lsp::Location,
    #[serde(skip_serializing_if = "Option::is_none")]
    container_name: Option<String>,
}

impl State {
    pub fn workspace_symbols(
        &self,
        query: &str,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Vec<lsp::SymbolInformation> {
        let project = &self.project;
        project.wait_for_index(is_cancelled);
        let encoding = self.abilities().encoding;
        let found = self.symbols.search(project, query, encoding, is_cancelled);
        let converted = found.into_iter().filter_map(|(path, symbol)| {
            let range = lsp::Range::new(position(symbol.start), position(symbol.end));
            let flat = Flat {
                name: symbol.name,
                kind: self.symbol_kind(symbol.sort, OF_WORKSPACE),
                location: lsp::Location::new(self.uri_of(&path)?, range),
                container_name: symbol.container,
            };
            serde_json::to_value(flat)
                .and_then(serde_json::from_value)
                .ok()
        });
        converted.collect()
    }
}

impl Request<'_> {
    /// As JSON text.
    pub fn symbols(&self) -> Option<String> {
        let outline = symbols::outline(self.view);
        if self.client_has(&format!("{OF_DOCUMENT}/hierarchicalDocumentSymbolSupport")) {
            return serde_json::to_string(&self.nested(outline)).ok();
        }
        let uri = self.state.uri_of(&self.file().path)?;
        let mut flat: Vec<Flat> = Vec::new();
        self.flatten(outline, &uri, &mut flat);
        serde_json::to_string(&flat).ok()
    }

    fn nested(&self, symbols: Vec<Outline>) -> Vec<Nested> {
        let convert = |symbol: Outline| Nested {
            name: symbol.name,
            detail: symbol.detail.into(),
            kind: self.state.symbol_kind(symbol.sort, OF_DOCUMENT),
            range: self.range(symbol.whole),
            selection_range: self.range(symbol.name_range),
            children: self.nested(symbol.children),
        };
        symbols.into_iter().map(convert).collect()
    }

    fn flatten(&self, symbols: Vec<Outline>, uri: &lsp::Url, flat: &mut Vec<Flat>) {
        for symbol in symbols {
            flat.push(Flat {
                name: symbol.name,
                kind: self.state.symbol_kind(symbol.sort, OF_DOCUMENT),
                location: lsp::Location::new(uri.clone(), self.range(symbol.whole)),
                container_name: None,
            });
            self.flatten(symbol.children, uri, flat);
        }
    }
}
