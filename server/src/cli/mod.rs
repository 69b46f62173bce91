//! The command line.

mod baseline;
mod check;
mod checking;
mod fix;
mod formats;
mod init;
mod input;
mod inspect;
mod interrupts;
mod parallel;
mod shaders;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

/// A language server and checker for HLSL and GLSL.
#[derive(Parser)]
#[command(name = "shaderlens", version, args_conflicts_with_subcommands = true)]
#[command(
    after_help = "Exit status: 0 no errors, 1 errors or an unknown name, 2 a wrong call or an unreadable file."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    server: Server,
}

#[derive(Args)]
struct Server {
    /// Speak on standard input and output, which is the only way
    #[arg(long)]
    stdio: bool,
    /// End when this process does
    #[arg(long = "clientProcessId", value_name = "ID")]
    client_process_id: Option<u32>,
}

#[derive(Subcommand)]
enum Command {
    /// Run the language server (the default)
    Lsp(Server),
    /// Report the mistakes in files and folders
    Check(check::Check),
    /// Write a shaderlens.toml from what can be inferred
    Init(init::Init),
    /// Show what a shader needs from the GPU: capabilities, bindings and layouts
    Inspect(inspect::Inspect),
    /// Describe a type, builtin, semantic, capability, extension, opcode, mode or rule
    Explain {
        /// A name, or the number of a capability or opcode
        name: String,
    },
}

/// What went wrong with the call itself. It ends the program with the status [`REFUSED`].
type Refusal = String;

const REFUSED: u8 = 2;

pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command {
        None => return crate::lsp::serve(cli.server.client_process_id),
        Some(Command::Lsp(server)) => return crate::lsp::serve(server.client_process_id),
        Some(Command::Check(check)) => check.run(),
        Some(Command::Init(init)) => init.run(),
        Some(Command::Inspect(inspect)) => inspect.run(),
        Some(Command::Explain { name }) => explain(&name),
    };
    outcome.unwrap_or_else(|refusal| {
        complain(&refusal);
        ExitCode::from(REFUSED)
    })
}

fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "shaderlens: {}", formats::printable(message));
}

/// A reader that has seen enough, like `head`, is no failure.
fn print(text: &str) -> Result<(), Refusal> {
    match io::stdout().lock().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}"))
        }
        _ => Ok(()),
    }
}

fn explain(name: &str) -> Result<ExitCode, Refusal> {
    match crate::ide::explain::explain(name) {
        Ok(text) => {
            print(&text)?;
            Ok(ExitCode::SUCCESS)
        }
        Err(message) => {
            complain(&message);
            Ok(ExitCode::FAILURE)
        }
    }
}
