//! From one place to others: definitions, references, links and calls.

use tower_lsp::lsp_types as lsp;

use crate::ide::calls::{self, CallItem, Calls};
use crate::ide::navigate;
use crate::ide::references::{self, Reference};
use crate::lsp::request::Request;

impl Request<'_> {
    pub fn definition(&self, offset: u32) -> Option<lsp::GotoDefinitionResponse> {
        let found = navigate::definition(self.view, offset)?;
        Some(self.state.location(&found)?.into())
    }

    pub fn type_definition(&self, offset: u32) -> Option<lsp::GotoDefinitionResponse> {
        let found = navigate::type_definition(self.view, offset)?;
        Some(self.state.location(&found)?.into())
    }

    pub fn references(
        &self,
        offset: u32,
        context: lsp::ReferenceContext,
    ) -> Option<Vec<lsp::Location>> {
        let mut all = references::references(self.view, offset)?;
        if !context.include_declaration {
            all.retain(|reference| !reference.declares);
        }
        let locate = |reference: &Reference| self.state.location(&reference.location);
        Some(all.iter().filter_map(locate).collect())
    }

    pub fn highlights(&self, offset: u32) -> Option<Vec<lsp::DocumentHighlight>> {
        let all = references::highlights(self.view, offset)?.into_iter();
        Some(all.map(|reference| self.highlight(reference)).collect())
    }

    fn highlight(&self, reference: Reference) -> lsp::DocumentHighlight {
        let kind = if reference.writes || reference.declares {
            lsp::DocumentHighlightKind::WRITE
        } else {
            lsp::DocumentHighlightKind::READ
        };
        lsp::DocumentHighlight {
            range: self.range(reference.location.range),
            kind: Some(kind),
        }
    }

    pub fn links(&self) -> Vec<lsp::DocumentLink> {
        let mut links = Vec::new();
        for (range, file) in navigate::links(self.view) {
            links.push(lsp::DocumentLink {
                range: self.range(range),
                target: self.state.uri_of(&file.path),
                tooltip: None,
                data: None,
            });
        }
        links
    }

    pub fn prepare_calls(&self, offset: u32) -> Option<Vec<lsp::CallHierarchyItem>> {
        let function = calls::prepare(self.view, offset)?;
        Some(vec![self.call_item(function)?])
    }

    pub fn incoming_calls(&self, offset: u32) -> Option<Vec<lsp::CallHierarchyIncomingCall>> {
        let make = |from, from_ranges| lsp::CallHierarchyIncomingCall { from, from_ranges };
        Some(self.calls(calls::incoming(self.view, offset)?, make))
    }

    pub fn outgoing_calls(&self, offset: u32) -> Option<Vec<lsp::CallHierarchyOutgoingCall>> {
        let make = |to, from_ranges| lsp::CallHierarchyOutgoingCall { to, from_ranges };
        Some(self.calls(calls::outgoing(self.view, offset)?, make))
    }

    fn calls<T>(
        &self,
        calls: Calls,
        make: fn(lsp::CallHierarchyItem, Vec<lsp::Range>) -> T,
    ) -> Vec<T> {
        let mut converted = Vec::new();
        for (function, places) in calls {
            let Some(item) = self.call_item(function) else {
                continue;
            };
            let places = places.into_iter();
            let ranges = places.map(|place| self.state.range(&place.file, place.range));
            converted.push(make(item, ranges.collect()));
        }
        converted
    }

    fn call_item(&self, item: CallItem) -> Option<lsp::CallHierarchyItem> {
        let name = self.state.location(&item.location)?;
        Some(lsp::CallHierarchyItem {
            name: item.name.into(),
            kind: lsp::SymbolKind::FUNCTION,
            tags: None,
            detail: Some(item.heading),
            uri: name.uri,
            range: self.state.range(&item.location.file, item.whole),
            selection_range: name.range,
            data: None,
        })
    }
}
