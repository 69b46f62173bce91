//! What helps at the cursor: hover, completion and signatures.

use tower_lsp::lsp_types as lsp;

use crate::ide::completion::{self, Item};
use crate::ide::doc::Doc;
use crate::ide::signature::{self, Overload};
use crate::ide::{Sort, hover};
use crate::lsp::request::Request;

const HOVER_FORMATS: &str = "/textDocument/hover/contentFormat";
const COMPLETION_FORMATS: &str = "/textDocument/completion/completionItem/documentationFormat";
const SNIPPETS: &str = "/textDocument/completion/completionItem/snippetSupport";
const SIGNATURE_FORMATS: &str =
    "/textDocument/signatureHelp/signatureInformation/documentationFormat";
const LABEL_OFFSETS: &str =
    "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport";

impl Request<'_> {
    pub fn hover(&self, offset: u32) -> Option<lsp::Hover> {
        let (range, doc) = hover::hover(self.view, offset)?;
        Some(lsp::Hover {
            contents: lsp::HoverContents::Markup(self.state.markup(&doc, HOVER_FORMATS)),
            range: Some(self.range(range)),
        })
    }

    /// After `(`, `[`, `<`, `/`, `:` or `"` a list only opens by itself where that character asks for one.
    pub fn completion(&self, offset: u32, is_triggered: bool) -> Option<lsp::CompletionResponse> {
        let completions = completion::complete(self.view, offset)?;
        if is_triggered && completions.is_general {
            return None;
        }
        let replaced = self.range(completions.range);
        let takes_snippets = self.client_has(SNIPPETS);
        let ranked = completions.items.into_iter().enumerate();
        let items = ranked.map(|(rank, item)| lsp::CompletionItem {
            sort_text: Some(format!("{rank:05}")),
            ..self.completion_item(item, replaced, takes_snippets)
        });
        Some(lsp::CompletionResponse::List(lsp::CompletionList {
            is_incomplete: completions.is_incomplete,
            items: items.collect(),
        }))
    }

    fn completion_item(
        &self,
        item: Item,
        replaced: lsp::Range,
        takes_snippets: bool,
    ) -> lsp::CompletionItem {
        let mut converted = lsp::CompletionItem::default();
        if takes_snippets && let Some(takes_arguments) = item.call {
            converted.insert_text = Some(call_snippet(&item.label, takes_arguments));
            converted.insert_text_format = Some(lsp::InsertTextFormat::SNIPPET);
        }
        if !is_plain_word(&item) {
            let text = item.text.unwrap_or_else(|| item.label.clone());
            converted.text_edit = Some(lsp::TextEdit::new(replaced, text).into());
        }
        if let Some(fix) = item.fix {
            let edits = fix.edits.into_iter();
            let edits = edits.map(|(span, text)| self.text_edit(span.start..span.end, text));
            converted.additional_text_edits = Some(edits.collect());
        }
        converted.kind = Some(self.state.completion_kind(item.sort));
        converted.detail = item.detail;
        converted.label = item.label;
        converted
    }

    pub fn completion_documentation(&self, offset: u32, label: &str) -> Option<lsp::Documentation> {
        let doc = completion::document(self.view, offset, label)?;
        Some(self.documentation(&doc, COMPLETION_FORMATS))
    }

    fn documentation(&self, doc: &Doc, formats: &str) -> lsp::Documentation {
        let markup = self.state.markup(doc, formats);
        if self.client_has(formats) {
            lsp::Documentation::MarkupContent(markup)
        } else {
            lsp::Documentation::String(markup.value)
        }
    }

    pub fn signature_help(&self, offset: u32) -> Option<lsp::SignatureHelp> {
        let help = signature::signature_help(self.view, offset)?;
        let overloads = help.overloads.into_iter();
        Some(lsp::SignatureHelp {
            signatures: overloads.map(|overload| self.signature(overload)).collect(),
            active_signature: Some(help.active as u32),
            active_parameter: Some(help.parameter as u32),
        })
    }

    fn signature(&self, overload: Overload) -> lsp::SignatureInformation {
        // Only in ASCII are our offsets the same in every encoding.
        let labels = if self.client_has(LABEL_OFFSETS) && overload.label.is_ascii() {
            parameter_offsets(&overload)
        } else {
            let texts = overload.parameters.into_iter();
            texts.map(lsp::ParameterLabel::Simple).collect()
        };
        let parameters = labels.into_iter().map(|label| lsp::ParameterInformation {
            label,
            documentation: None,
        });
        let has_text = !overload.doc.render(false).is_empty();
        lsp::SignatureInformation {
            label: overload.label,
            documentation: has_text.then(|| self.documentation(&overload.doc, SIGNATURE_FORMATS)),
            parameters: Some(parameters.collect()),
            active_parameter: None,
        }
    }
}

fn call_snippet(name: &str, takes_arguments: bool) -> String {
    let cursor = if takes_arguments { "$0" } else { "" };
    format!("{}({cursor})", name.replace('$', "\\$"))
}

/// An editor finds the start of such a word by itself.
fn is_plain_word(item: &Item) -> bool {
    item.text.is_none()
        && !matches!(item.sort, Sort::File | Sort::Folder)
        && !item.label.contains([':', ' '])
}

fn parameter_offsets(overload: &Overload) -> Vec<lsp::ParameterLabel> {
    let mut labels = Vec::new();
    let mut end = overload.label.find('(').unwrap_or(0);
    for text in &overload.parameters {
        let start = end + overload.label[end..].find(text).unwrap_or(0);
        end = start + text.len();
        labels.push(lsp::ParameterLabel::LabelOffsets([
            start as u32,
            end as u32,
        ]));
    }
    labels
}
