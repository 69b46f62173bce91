//! The symbols of a document and of the workspace.
//!
//! They are built as JSON, since lsp-types makes their deprecated fields mandatory.

use serde_json::{Value, json};
use tower_lsp::lsp_types as lsp;

use crate::ide::Sort;
use crate::ide::symbols::{self, Outline};
use crate::lsp::convert::{looks, position};
use crate::lsp::request::Request;
use crate::lsp::state::State;

const NESTING: &str = "/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport";

fn flat_symbol(
    name: String,
    sort: Sort,
    location: lsp::Location,
    container: Option<String>,
) -> Option<lsp::SymbolInformation> {
    let symbol = json!({
        "name": name,
        "kind": looks(sort).symbol,
        "location": location,
        "containerName": container,
    });
    serde_json::from_value(symbol).ok()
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
            let location = lsp::Location::new(self.uri_of(&path)?, range);
            flat_symbol(symbol.name, symbol.sort, location, symbol.container)
        });
        converted.collect()
    }
}

impl Request<'_> {
    pub fn symbols(&self) -> Option<lsp::DocumentSymbolResponse> {
        let outline = symbols::outline(self.view);
        if self.client_has(NESTING) {
            let nested = serde_json::from_value(self.nested(outline)).ok()?;
            return Some(lsp::DocumentSymbolResponse::Nested(nested));
        }
        let uri = self.state.uri_of(&self.file().path)?;
        let mut flat = Vec::new();
        self.flatten(outline, &uri, &mut flat);
        Some(lsp::DocumentSymbolResponse::Flat(flat))
    }

    fn nested(&self, symbols: Vec<Outline>) -> Value {
        let convert = |symbol: Outline| {
            json!({
                "name": symbol.name,
                "detail": symbol.detail,
                "kind": looks(symbol.sort).symbol,
                "range": self.range(symbol.whole),
                "selectionRange": self.range(symbol.name_range),
                "children": self.nested(symbol.children),
            })
        };
        symbols.into_iter().map(convert).collect()
    }

    fn flatten(
        &self,
        symbols: Vec<Outline>,
        uri: &lsp::Url,
        flat: &mut Vec<lsp::SymbolInformation>,
    ) {
        for symbol in symbols {
            let location = lsp::Location::new(uri.clone(), self.range(symbol.whole));
            if let Some(converted) = flat_symbol(symbol.name, symbol.sort, location, None) {
                flat.push(converted);
            }
            self.flatten(symbol.children, uri, flat);
        }
    }
}
