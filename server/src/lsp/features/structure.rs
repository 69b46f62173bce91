//! Folding and selection, which follow the text as it is written.

use tower_lsp::lsp_types as lsp;

use crate::ide::editor_view::{EditorView, FoldKind};
use crate::lsp::request::Request;
use crate::project::lock;

impl Request<'_> {
    fn with_editor_view<T>(&self, read: impl FnOnce(&EditorView) -> T) -> Option<T> {
        let analysis = self.view.analysis;
        let language = analysis
            .units()
            .next()
            .filter(|_| !analysis.is_of_host())?
            .language();
        let mut kept = lock(&self.document?.editor_view);
        *kept = EditorView::of(analysis.file.clone(), language, kept.take());
        kept.as_ref().map(read)
    }

    pub fn folds(&self) -> Option<Vec<lsp::FoldingRange>> {
        let mut folds = Vec::new();
        for (lines, kind) in self.with_editor_view(EditorView::folds)? {
            let kind = match kind {
                FoldKind::Code => None,
                FoldKind::Comment => Some(lsp::FoldingRangeKind::Comment),
                FoldKind::Region => Some(lsp::FoldingRangeKind::Region),
            };
            folds.push(lsp::FoldingRange {
                start_line: lines.start,
                end_line: lines.end,
                kind,
                ..lsp::FoldingRange::default()
            });
        }
        let most = self
            .state
            .abilities()
            .number("/textDocument/foldingRange/rangeLimit");
        folds.truncate(most.unwrap_or(usize::MAX));
        Some(folds)
    }

    pub fn selections(&self, positions: &[lsp::Position]) -> Option<Vec<lsp::SelectionRange>> {
        self.with_editor_view(|view| {
            let select = |&position| self.selection(view, position);
            positions.iter().filter_map(select).collect()
        })
    }

    /// The innermost range, linked to those around it.
    fn selection(&self, view: &EditorView, position: lsp::Position) -> Option<lsp::SelectionRange> {
        let mut innermost = None;
        for range in view.selections(self.offset(position)).into_iter().rev() {
            innermost = Some(lsp::SelectionRange {
                range: self.range(range),
                parent: innermost.map(Box::new),
            });
        }
        innermost
    }
}
