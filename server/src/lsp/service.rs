//! Mends what tower-lsp 0.20 gets wrong about the start and the end of a session.

use std::future::{Future, ready};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Request, Response};
use tower_lsp::{ExitedError, LspService};
use tower_service::Service;

use super::Backend;
use super::lifetime::exit_soon;
use super::transport::{PREWRITTEN, PREWRITTEN_INSIDE};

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
        // It would not answer at all.
        if method.starts_with("$/")
            && let Some(id) = id
        {
            let refusal = Response::from_error(id, Error::method_not_found());
            return Box::pin(ready(Ok(Some(refusal))));
        }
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
        let mut builder = Request::build(if method == PREWRITTEN {
            PREWRITTEN_INSIDE.into()
        } else {
            method
        });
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

/// lsp-types reads this capability under the wrong name.
fn respell_diagnostics_capability(parameters: &mut Value) {
    if let Some(Value::Object(workspace)) = parameters.pointer_mut("/capabilities/workspace")
        && let Some(capability) = workspace.remove("diagnostics")
    {
        workspace.insert("diagnostic".into(), capability);
    }
}
