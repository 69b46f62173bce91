//! Between our plain types and the protocol's.

use std::collections::HashMap;
use std::ops::Range;

use tower_lsp::lsp_types as lsp;
use tower_lsp::lsp_types::{CompletionItemKind as Item, SymbolKind as Symbol};

use super::state::State;
use crate::ide::doc::Doc;
use crate::ide::{Location, Sort};
use crate::project::FileDiagnostic;
use crate::rules::{self, Level};
use crate::source::{Position, SourceFile, Span};

pub(super) const TOKEN_TYPES: [&str; 18] = [
    "namespace",
    "type",
    "struct",
    "enum",
    "enumMember",
    "parameter",
    "variable",
    "property",
    "function",
    "method",
    "macro",
    "keyword",
    "modifier",
    "decorator",
    "comment",
    "string",
    "number",
    "operator",
];
pub(super) const TOKEN_MODIFIERS: [&str; 5] = [
    "declaration",
    "readonly",
    "static",
    "defaultLibrary",
    "inactive",
];

/// How an editor shows a sort of thing.
pub(super) struct Looks {
    pub token_type: &'static str,
    pub completion: Item,
    pub symbol: Symbol,
}

pub(super) fn looks(sort: Sort) -> Looks {
    let (token_type, completion, symbol) = match sort {
        Sort::Namespace => ("namespace", Item::MODULE, Symbol::NAMESPACE),
        Sort::Type => ("type", Item::CLASS, Symbol::CLASS),
        Sort::Struct => ("struct", Item::STRUCT, Symbol::STRUCT),
        Sort::Enum => ("enum", Item::ENUM, Symbol::ENUM),
        Sort::EnumMember => ("enumMember", Item::ENUM_MEMBER, Symbol::ENUM_MEMBER),
        Sort::Parameter => ("parameter", Item::VARIABLE, Symbol::VARIABLE),
        Sort::Variable => ("variable", Item::VARIABLE, Symbol::VARIABLE),
        Sort::Constant => ("variable", Item::CONSTANT, Symbol::CONSTANT),
        Sort::Field => ("property", Item::FIELD, Symbol::FIELD),
        Sort::Function => ("function", Item::FUNCTION, Symbol::FUNCTION),
        Sort::Method => ("method", Item::METHOD, Symbol::METHOD),
        Sort::Macro => ("macro", Item::CONSTANT, Symbol::CONSTANT),
        Sort::Keyword => ("keyword", Item::KEYWORD, Symbol::KEY),
        Sort::Modifier => ("modifier", Item::KEYWORD, Symbol::KEY),
        Sort::Attribute => ("decorator", Item::PROPERTY, Symbol::PROPERTY),
        Sort::Comment => ("comment", Item::TEXT, Symbol::STRING),
        Sort::String => ("string", Item::TEXT, Symbol::STRING),
        Sort::Number => ("number", Item::VALUE, Symbol::NUMBER),
        Sort::Operator => ("operator", Item::OPERATOR, Symbol::OPERATOR),
        Sort::File => ("string", Item::FILE, Symbol::FILE),
        Sort::Folder => ("string", Item::FOLDER, Symbol::FILE),
    };
    Looks {
        token_type,
        completion,
        symbol,
    }
}

pub(super) fn position(position: Position) -> lsp::Position {
    lsp::Position {
        line: position.line,
        character: position.column,
    }
}

impl State {
    pub fn offset(&self, file: &SourceFile, position: lsp::Position) -> u32 {
        let position = Position {
            line: position.line,
            column: position.character,
        };
        file.offset(position, self.abilities().encoding)
    }

    /// In order, even if the range is backwards.
    pub fn offsets(&self, file: &SourceFile, range: lsp::Range) -> Range<u32> {
        let start = self.offset(file, range.start);
        let end = self.offset(file, range.end);
        start.min(end)..start.max(end)
    }

    pub fn range(&self, file: &SourceFile, range: Range<u32>) -> lsp::Range {
        let convert = |offset: u32| position(file.position(offset, self.abilities().encoding));
        lsp::Range {
            start: convert(range.start),
            end: convert(range.end),
        }
    }

    pub fn completion_kind(&self, sort: Sort) -> Item {
        const KINDS: &str = "/textDocument/completion/completionItemKind/valueSet";
        let fallback = if sort == Sort::Struct {
            Item::CLASS
        } else {
            Item::VALUE
        };
        self.abilities()
            .known_kind(KINDS, looks(sort).completion)
            .unwrap_or(fallback)
    }

    /// `feature` is the path of the capability.
    pub fn symbol_kind(&self, sort: Sort, feature: &str) -> Symbol {
        let fallback = if sort == Sort::Struct {
            Symbol::CLASS
        } else {
            Symbol::CONSTANT
        };
        self.abilities()
            .known_kind(
                &format!("{feature}/symbolKind/valueSet"),
                looks(sort).symbol,
            )
            .unwrap_or(fallback)
    }

    pub fn location(&self, location: &Location) -> Option<lsp::Location> {
        Some(lsp::Location {
            uri: self.uri_of(&location.file.path)?,
            range: self.range(&location.file, location.range.clone()),
        })
    }

    /// `formats` is the path of the client's list of formats for this feature.
    pub fn markup(&self, doc: &Doc, formats: &str) -> lsp::MarkupContent {
        let is_markdown = self.abilities().takes_markdown(formats);
        lsp::MarkupContent {
            kind: if is_markdown {
                lsp::MarkupKind::Markdown
            } else {
                lsp::MarkupKind::PlainText
            },
            value: doc.render(is_markdown),
        }
    }

    pub fn workspace_edit(
        &self,
        edits: impl IntoIterator<Item = (Location, String)>,
    ) -> lsp::WorkspaceEdit {
        let mut changes: HashMap<lsp::Url, Vec<lsp::TextEdit>> = HashMap::new();
        for (location, text) in edits {
            if let Some(lsp::Location { uri, range }) = self.location(&location) {
                let edit = lsp::TextEdit::new(range, text);
                changes.entry(uri).or_default().push(edit);
            }
        }
        lsp::WorkspaceEdit::new(changes)
    }

    pub fn diagnostic(&self, placed: &FileDiagnostic) -> lsp::Diagnostic {
        let diagnostic = &placed.diagnostic;
        let span = diagnostic.span;
        let mut converted = lsp::Diagnostic {
            range: self.range(placed.marked_file(), span.start..span.end),
            severity: Some(severity(diagnostic.level)),
            code: Some(lsp::NumberOrString::String(diagnostic.rule.name.into())),
            source: Some("shaderlens".into()),
            message: diagnostic.full_message(),
            ..lsp::Diagnostic::default()
        };
        let abilities = self.abilities();
        for (span, message) in diagnostic
            .related
            .iter()
            .filter(|_| abilities.takes_in_diagnostics("relatedInformation"))
        {
            if let Some(location) = self.location(&located(placed, *span)) {
                let message = message.clone();
                let related = converted.related_information.get_or_insert_default();
                related.push(lsp::DiagnosticRelatedInformation { location, message });
            }
        }
        if diagnostic.rule.name == rules::names::unused_variable::RULE.name
            && abilities.takes_in_diagnostics("tagSupport")
        {
            converted.tags = Some(vec![lsp::DiagnosticTag::UNNECESSARY]);
        }
        converted
    }
}

fn severity(level: Level) -> lsp::DiagnosticSeverity {
    match level {
        Level::Error => lsp::DiagnosticSeverity::ERROR,
        Level::Warning => lsp::DiagnosticSeverity::WARNING,
        Level::Hint | Level::Off => lsp::DiagnosticSeverity::HINT,
    }
}

pub(super) fn located(placed: &FileDiagnostic, span: Span) -> Location {
    Location {
        file: placed.file(span).clone(),
        range: span.start..span.end,
    }
}
