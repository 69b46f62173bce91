//! What the client can do, and what the server offers.

use serde_json::{Value, json};
use tower_lsp::lsp_types::{ClientCapabilities, ServerCapabilities};

use super::commands::COMMANDS;
use super::convert::{TOKEN_MODIFIERS, TOKEN_TYPES};
use crate::source::Encoding;

/// The client's capabilities, asked for by their path in the protocol.
#[derive(Default)]
pub(super) struct Abilities {
    all: Value,
    pub encoding: Encoding,
}

const PUBLISHING: &str = "/textDocument/publishDiagnostics";

const ENCODINGS: [(&str, Encoding); 3] = [
    ("utf-8", Encoding::Utf8),
    ("utf-16", Encoding::Utf16),
    ("utf-32", Encoding::Characters),
];

/// The first in the client's list that we have.
fn preferred_encoding(capabilities: &Value) -> Option<Encoding> {
    let offered = capabilities.pointer("/general/positionEncodings")?;
    for wanted in offered.as_array()? {
        if let Some(&(_, encoding)) = ENCODINGS.iter().find(|(name, _)| wanted == name) {
            return Some(encoding);
        }
    }
    None
}

fn name_of(wanted: Encoding) -> Option<&'static str> {
    let (name, _) = ENCODINGS.iter().find(|(_, encoding)| *encoding == wanted)?;
    Some(name)
}

impl Abilities {
    pub fn of(capabilities: &ClientCapabilities) -> Abilities {
        let all = serde_json::to_value(capabilities).unwrap_or_default();
        let encoding = preferred_encoding(&all).unwrap_or_default();
        Abilities { all, encoding }
    }

    pub fn has(&self, path: &str) -> bool {
        self.all
            .pointer(path)
            .is_some_and(|value| !value.is_null() && *value != false)
    }

    pub fn number(&self, path: &str) -> Option<usize> {
        Some(self.all.pointer(path)?.as_u64()? as usize)
    }

    /// `path` leads to a list of formats, the preferred one first.
    pub fn takes_markdown(&self, path: &str) -> bool {
        self.all
            .pointer(path)
            .and_then(|formats| formats.get(0))
            .is_some_and(|format| format == "markdown")
    }

    /// Whether the list at `path` has the value.
    pub fn lists(&self, path: &str, value: &str) -> bool {
        let list = self.all.pointer(path).and_then(Value::as_array);
        list.is_some_and(|list| list.iter().any(|item| item == value))
    }

    /// A client that cannot be told to pull again would keep stale ones, so they are pushed if it takes that too.
    pub fn pulls_diagnostics(&self) -> bool {
        self.has("/textDocument/diagnostic")
            && (self.refreshes("diagnostic") || !self.has(PUBLISHING))
    }

    /// Whether a diagnostic may have what this capability stands for. The protocol has none for those that are pulled.
    pub fn takes_in_diagnostics(&self, capability: &str) -> bool {
        self.pulls_diagnostics() && !self.has(PUBLISHING)
            || self.has(&format!("{PUBLISHING}/{capability}"))
    }

    /// A client with no list of kinds knows only those of the first protocol. One with a list bears any.
    pub fn known_kind<Kind: serde::Serialize>(&self, list: &str, kind: Kind) -> Option<Kind> {
        /// As it happens, both of symbols and of completions.
        const KINDS_OF_OLD: u64 = 18;
        let number = serde_json::to_value(&kind).ok()?.as_u64()?;
        (self.has(list) || number <= KINDS_OF_OLD).then_some(kind)
    }

    /// Whether it can be told to ask again for what a feature gives.
    pub fn refreshes(&self, feature: &str) -> bool {
        self.has(&format!("/workspace/{feature}/refreshSupport"))
    }

    pub fn offer(&self) -> ServerCapabilities {
        let prepares = self.has("/textDocument/rename/prepareSupport");
        let pulled = json!({"interFileDependencies": true, "workspaceDiagnostics": false});
        let legend = json!({"tokenTypes": TOKEN_TYPES, "tokenModifiers": TOKEN_MODIFIERS});
        let triggers = [".", ":", "#", "\"", "<", "/", "(", "["];
        let offer = json!({
            "positionEncoding": name_of(self.encoding),
            "textDocumentSync": {"openClose": true, "change": 2, "save": {}},
            "hoverProvider": true,
            "completionProvider": {"triggerCharacters": triggers, "resolveProvider": true},
            "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
            "definitionProvider": true,
            "typeDefinitionProvider": true,
            "referencesProvider": {"workDoneProgress": true},
            "documentHighlightProvider": true,
            "renameProvider": if prepares { json!({"prepareProvider": true}) } else { json!(true) },
            "callHierarchyProvider": true,
            "documentLinkProvider": {},
            "documentSymbolProvider": true,
            "workspaceSymbolProvider": true,
            "inlayHintProvider": true,
            "codeLensProvider": {},
            "codeActionProvider": {"codeActionKinds": ["quickfix", "refactor"]},
            "executeCommandProvider": {"commands": COMMANDS, "workDoneProgress": true},
            "semanticTokensProvider": {"legend": legend, "full": true, "range": true},
            "foldingRangeProvider": true,
            "selectionRangeProvider": true,
            "documentFormattingProvider": true,
            "documentRangeFormattingProvider": true,
            "diagnosticProvider": self.pulls_diagnostics().then_some(pulled),
            "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
        });
        serde_json::from_value(offer).unwrap_or_default()
    }
}
