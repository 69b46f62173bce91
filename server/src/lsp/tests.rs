//! What no client can provoke at will: a panic, and work that goes stale half way.

use std::cell::Cell;
use std::sync::{Arc, mpsc};

use futures_util::{FutureExt, StreamExt};
use tower_lsp::jsonrpc::{ErrorCode, Result};
use tower_lsp::lsp_types::{TextDocumentItem, Url};
use tower_lsp::{ClientSocket, LspService};

use super::Backend;
use super::state::State;

/// Runs `test` against a server with one open document of many chunks and one mistake.
fn with_server(test: impl AsyncFnOnce(Arc<State>, Url, ClientSocket)) {
    let runtime = tokio::runtime::Builder::new_current_thread().build();
    runtime.unwrap().block_on(async {
        let (service, socket) = LspService::new(Backend::new);
        let state = service.inner().state.clone();
        let uri = Url::parse("untitled:a.hlsl").unwrap();
        let functions: String = (0..2_000)
            .map(|n| format!("float f{n}() {{ return {n}; }}\n"))
            .collect();
        let text = format!("{functions}float4 main() : SV_Target {{ return missing; }}");
        state.open(TextDocumentItem::new(uri.clone(), "hlsl".into(), 1, text));
        test(state, uri, socket).await
    })
}

#[test]
fn a_panic_costs_one_request_and_is_logged() {
    with_server(async |state, uri, mut socket| {
        let document = state.documents.get(&uri).unwrap();
        // It strikes in the middle of an analysis, with the document's lock held.
        let failed = state.spawn(move |state, _| {
            let calls = Cell::new(0);
            let strike = || calls.replace(calls.get() + 1) == 3 && panic!("a bug");
            Ok(document
                .analysis(&state.project, &document.text().file, &strike)
                .is_some())
        });
        assert_eq!(failed.await.unwrap_err().code, ErrorCode::InternalError);
        assert_eq!(socket.next().await.unwrap().method(), "window/logMessage");
        let found = state
            .ask(&uri, |request| {
                Ok(Some(request.view.analysis.diagnostics().len()))
            })
            .await;
        assert_eq!(found, Ok(Some(1)));
    });
}

#[test]
fn a_stale_analysis_stops_at_the_next_chunk_and_is_not_kept() {
    with_server(async |state, uri, _| {
        let document = state.documents.get(&uri).unwrap();
        let calls = Cell::new(0);
        let analyze = |stale_from: usize| {
            calls.set(0);
            let is_stale = || calls.replace(calls.get() + 1) >= stale_from;
            document.analysis(&state.project, &document.text().file, &is_stale)
        };
        assert!(analyze(2).is_none() && document.last_analysis().is_none());
        assert_eq!(calls.get(), 3);
        assert_eq!(analyze(usize::MAX).unwrap().diagnostics().len(), 1);
        assert!(calls.get() > 5);
    });
}

#[test]
fn a_dropped_request_tells_its_worker() {
    with_server(async |state, _, _| {
        let (reporter, reports) = mpsc::channel();
        let (resume, pause) = mpsc::channel::<()>();
        let mut request = Box::pin(state.spawn(move |_, is_cancelled| -> Result<()> {
            reporter.send(is_cancelled()).unwrap();
            pause.recv().unwrap();
            reporter.send(is_cancelled()).unwrap();
            Ok(())
        }));
        assert!(request.as_mut().now_or_never().is_none());
        assert_eq!(reports.recv(), Ok(false));
        drop(request);
        resume.send(()).unwrap();
        assert_eq!(reports.recv(), Ok(true));
    });
}
