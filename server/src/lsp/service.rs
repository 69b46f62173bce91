//! Mends what tower-lsp 0.20 gets wrong about the start and the end of a session.

use std::future::{Future, ready};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use serde_json::{Value, json};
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
            // It would wait for more input first.
            "exit" => {
                exit_soon(if self.was_shut_down { 0 } else { 1 });
                return Box::pin(ready(Ok(None)));
            }
            // It would refuse `"params": null`.
            "shutdown" => {
                self.was_shut_down = true;
                parameters = None;
            }
            "initialized" => parameters = Some(json!({})),
            "initialize" => {
                if let Some(parameters) = &mut parameters {
                    respell_diagnostics_capability(parameters);
                }
            }
            _ => {}
        }
        let is_initialize = method == "initialize";
        let mut builder = Request::build(method);
        if let Some(id) = id {
            builder = builder.id(id);
        }
        if let Some(parameters) = parameters {
            builder = builder.params(parameters);
        }
        let mut reply = self.inner.call(builder.finish());
        // Our `initialize` never waits, so it can finish now. Messages right behind it would otherwise be refused.
        let mut context = Context::from_waker(Waker::noop());
        if is_initialize && let Poll::Ready(response) = reply.as_mut().poll(&mut context) {
            return Box::pin(ready(response));
        }
        reply
    }
}

/// The pause lets the replies that are already in hand be written.
fn exit_soon(status: i32) {
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(50));
        std::process::exit(status)
    });
}

/// lsp-types reads this capability under the wrong name.
fn respell_diagnostics_capability(parameters: &mut Value) {
    if let Some(Value::Object(workspace)) = parameters.pointer_mut("/capabilities/workspace")
        && let Some(capability) = workspace.remove("diagnostics")
    {
        workspace.insert("diagnostic".into(), capability);
    }
}
