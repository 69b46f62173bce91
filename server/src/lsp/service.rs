//! Mends what tower-lsp 0.20 gets wrong about the start and the end of a session.

use std::future::{Future, ready};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use tower_lsp::jsonrpc::{Request, Response};
use tower_lsp::{ExitedError, LspService};
use tower_service::Service;

use super::Backend;

pub(super) struct Mended {
    inner: LspService<Backend>,
    was_shut_down: bool,
}

impl Mended {
    pub fn new(inner: LspService<Backend>) -> Mended {
        Mended {
            inner,
            was_shut_down: false,
        }
    }
}

impl Service<Request> for Mended {
    type Response = Option<Response>;
    type Error = ExitedError;
    type Future = Pin<Box<dyn Future<Output = Result<Option<Response>, ExitedError>> + Send>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), ExitedError>> {
        self.inner.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let (method, id, mut parameters) = request.into_parts();
        match &*method {
            // It would wait for more input first. The replies already in hand are written before the end.
            "exit" => {
                let status = i32::from(!self.was_shut_down);
                std::thread::spawn(move || {
                    std::thread::sleep(std::time::Duration::from_millis(50));
                    std::process::exit(status)
                });
                return Box::pin(ready(Ok(None)));
            }
            // It would refuse `"params": null`.
            "shutdown" => (self.was_shut_down, parameters) = (true, None),
            "initialized" => parameters = Some(serde_json::json!({})),
            // It reads this capability under the wrong name.
            "initialize" => {
                if let Some(workspace) = parameters.as_mut().and_then(|parameters| {
                    parameters
                        .pointer_mut("/capabilities/workspace")?
                        .as_object_mut()
                }) {
                    workspace
                        .remove("diagnostics")
                        .and_then(|diagnostics| workspace.insert("diagnostic".into(), diagnostics));
                }
            }
            _ => {}
        }
        let is_first = method == "initialize";
        let builder = id
            .into_iter()
            .fold(Request::build(method), |builder, id| builder.id(id));
        let mut reply = self.inner.call(
            parameters
                .into_iter()
                .fold(builder, |builder, parameters| builder.params(parameters))
                .finish(),
        );
        // Our `initialize` never waits, so it can finish now. Messages right behind it would otherwise be refused.
        match is_first.then(|| reply.as_mut().poll(&mut Context::from_waker(Waker::noop()))) {
            Some(Poll::Ready(response)) => Box::pin(ready(response)),
            _ => reply,
        }
    }
}
