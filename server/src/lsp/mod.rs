//! The language server: a thin shell over `ide`. Only this module knows tower-lsp, tokio and dashmap.

mod branches;
mod capabilities;
mod closed_files;
mod commands;
mod compiler;
mod convert;
mod documents;
mod edits;
mod explore;
mod extensions;
mod features;
mod handlers;
mod lifetime;
mod picks;
mod progress;
mod publish;
mod request;
mod service;
mod settings;
mod signal;
mod state;
#[cfg(test)]
mod tests;
pub(crate) mod transport;
mod uri;
mod watch;

use std::process::ExitCode;
use std::sync::Arc;

use state::State;
use tower_lsp::{Client, LspService};

use crate::source::STACK_BYTES;

const MOST_WORKERS: usize = 16;

struct Backend {
    state: Arc<State>,
}

impl Backend {
    fn new(client: Client) -> Backend {
        let state = Arc::new(State::new(client));
        Backend { state }
    }
}

pub fn serve(client_process: Option<u32>) -> ExitCode {
    if let Some(process) = client_process {
        lifetime::end_with(process);
    }
    let built = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .thread_stack_size(STACK_BYTES)
        .max_blocking_threads(MOST_WORKERS)
        .build();
    let runtime = match built {
        Ok(runtime) => runtime,
        Err(error) => {
            eprintln!("shaderlens: cannot start: {error}");
            return ExitCode::from(2);
        }
    };
    runtime.block_on(serve_standard_streams());
    // The client has gone. A read of standard input cannot be cancelled, so nothing is waited for.
    std::process::exit(0)
}

async fn serve_standard_streams() {
    let (service, socket) = LspService::build(Backend::new)
        .custom_method("shaderlens/status", Backend::status)
        .custom_method("shaderlens/select", Backend::select)
        .custom_method("shaderlens/inspect", Backend::inspect)
        .custom_method("shaderlens/preprocess", Backend::preprocess)
        .custom_method("shaderlens/spirv", Backend::spirv)
        .custom_method(transport::PREWRITTEN_INSIDE, Backend::outline)
        .custom_method("window/workDoneProgress/cancel", Backend::cancel_progress)
        .finish();
    transport::serve(service::Mended::new(service), socket).await;
}
