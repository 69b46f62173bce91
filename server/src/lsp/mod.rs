//! The language server: a thin shell over `ide`. Only this module knows tower-lsp, tokio and dashmap.

mod background;
mod capabilities;
mod convert;
mod documents;
mod extensions;
mod features;
mod handlers;
mod service;
mod settings;
mod state;
#[cfg(test)]
mod tests;
mod uri;

use std::process::ExitCode;
use std::sync::Arc;

use tower_lsp::{LspService, Server};

use crate::source::STACK_BYTES;
use state::State;

/// How many messages may be in hand at once. A cancellation needs a place among them too.
const MOST_IN_FLIGHT: usize = 256;

#[derive(Clone)]
struct Backend(Arc<State>);

pub fn serve() -> ExitCode {
    let runtime = match tokio::runtime::Builder::new_current_thread()
        .thread_stack_size(STACK_BYTES)
        .max_blocking_threads(16)
        .build()
    {
        Ok(runtime) => runtime,
        Err(error) => {
            eprintln!("shaderlens: cannot start: {error}");
            return ExitCode::from(2);
        }
    };
    runtime.block_on(async {
        let (service, socket) = LspService::build(|client| Backend(Arc::new(State::new(client))))
            .custom_method("shaderlens/status", Backend::status)
            .custom_method("shaderlens/select", Backend::select)
            .custom_method("shaderlens/inspect", Backend::inspect)
            .custom_method("shaderlens/preprocess", Backend::preprocess)
            .custom_method("shaderlens/spirv", Backend::spirv)
            .finish();
        Server::new(tokio::io::stdin(), tokio::io::stdout(), socket)
            .concurrency_level(MOST_IN_FLIGHT)
            .serve(service::Mended::new(service))
            .await;
    });
    // The client has gone. A read of standard input cannot be cancelled, so nothing is waited for.
    std::process::exit(0)
}
