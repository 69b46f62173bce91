//! The command line.

mod check;
mod fix;
mod formats;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::dialect::Target;
use crate::ide::report::Report;
use crate::preprocess::LexedFile;
use crate::project::{self, CONFIG_NAME, Choices, Mode, Options, Project};
use crate::source::SourceFile;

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
}

#[derive(Subcommand)]
enum Command {
    /// Run the language server (the default)
    Lsp(Server),
    /// Report the mistakes in files and folders
    Check(check::Check),
    /// Show what a shader needs from the GPU: capabilities, bindings and layouts
    Inspect(Inspect),
    /// Describe a type, builtin, semantic, capability, extension, opcode, mode or rule
    Explain {
        /// A name, or the number of a capability or opcode
        name: String,
    },
}

#[derive(Args)]
struct Input {
    /// Use this variant of shaderlens.toml
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// The path that standard input stands for
    #[arg(long, value_name = "PATH", default_value = "stdin")]
    stdin_name: PathBuf,
    /// Your DXC, glslang or glslc flags
    #[arg(last = true, value_name = "COMPILER FLAGS")]
    flags: Vec<String>,
}

#[derive(Args)]
struct Inspect {
    /// A shader, or `-` for standard input
    file: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: ReportFormat,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum ReportFormat {
    #[default]
    Text,
    Json,
}

/// What went wrong with the call itself. It ends the program with status 2.
type Refusal = String;

pub fn run() -> ExitCode {
    let outcome = match Cli::parse().command {
        None | Some(Command::Lsp(_)) => return crate::lsp::serve(),
        Some(Command::Check(check)) => check.run(),
        Some(Command::Inspect(inspect)) => inspect.run(),
        Some(Command::Explain { name }) => explain(&name),
    };
    outcome.unwrap_or_else(|refusal| {
        complain(&refusal);
        ExitCode::from(2)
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
        Ok(text) => print(&text).map(|()| ExitCode::SUCCESS),
        Err(message) => {
            complain(&message);
            Ok(ExitCode::FAILURE)
        }
    }
}

impl Input {
    /// The workspace is the folder of `shaderlens.toml`, or else the working folder if the paths are in it.
    fn project(&self, paths: &[PathBuf]) -> Result<Project, Refusal> {
        Target::default()
            .apply_flags(&self.flags, Path::new(""))
            .map_err(|error| error.to_string())?;
        let working_folder = dunce::canonicalize(".")
            .map_err(|error| format!("cannot use the working folder: {error}"))?;
        let mut roots: Vec<PathBuf> = Vec::new();
        for path in paths.iter().map(|path| {
            dunce::canonicalize(path)
                .ok()
                .filter(|path| path.is_dir())
                .unwrap_or_else(|| project::identity(path))
        }) {
            let configured = || {
                path.ancestors()
                    .find(|folder| folder.join(CONFIG_NAME).is_file())
            };
            let own = || {
                if path.is_dir() {
                    path.as_path()
                } else {
                    path.parent().unwrap_or(&path)
                }
            };
            if !roots.iter().any(|root| path.starts_with(root)) {
                roots.push(
                    configured()
                        .or(Some(working_folder.as_path())
                            .filter(|folder| path.starts_with(folder) && folder.parent().is_some()))
                        .unwrap_or_else(own)
                        .into(),
                );
            }
        }
        Ok(Project::new(Options {
            roots,
            flags: self.flags.clone(),
            working_folder,
            variant: self.variant.clone(),
            ..Options::default()
        }))
    }

    fn read(&self, project: &Project, path: &Path) -> Result<Arc<LexedFile>, Refusal> {
        if path != "-" {
            return project
                .files
                .read(&project::identity(path))
                .map_err(|error| format!("cannot read {}: {error}", path.display()));
        }
        let text = project::read_all(io::stdin(), 0)
            .map_err(|error| format!("cannot read standard input: {error}"))?;
        Ok(project
            .files
            .set_open(SourceFile::new(project::identity(&self.stdin_name), text)))
    }

    fn require_variant(&self, known: &[String]) -> Result<(), Refusal> {
        match self.variant.as_ref().filter(|name| !known.contains(name)) {
            Some(name) if known.is_empty() => Err(format!(
                "there is no variant `{name}`: no {CONFIG_NAME} declares any"
            )),
            Some(name) => Err(format!(
                "there is no variant `{name}`, only {}",
                crate::rules::listed(known, "and")
            )),
            None => Ok(()),
        }
    }
}

impl Inspect {
    fn run(&self) -> Result<ExitCode, Refusal> {
        let project = self.input.project(std::slice::from_ref(&self.file))?;
        let analysis = project.analyze(
            self.input.read(&project, &self.file)?,
            &Choices::default(),
            Mode::Query,
        );
        self.input.require_variant(&analysis.settings.variants)?;
        let report = Report::of(analysis.units(), &|path| project.display(path));
        print(&match self.format {
            ReportFormat::Text => formats::printable(&report.text()),
            ReportFormat::Json => formats::json_line(&report),
        })?;
        let errors = analysis
            .diagnostics()
            .iter()
            .filter(|finding| finding.diagnostic.level == crate::rules::Level::Error)
            .count();
        if errors > 0 {
            complain(&format!(
                "the shader has {}, so the report may be incomplete: run `shaderlens check`",
                crate::rules::counted(errors, "error")
            ));
        }
        Ok(ExitCode::from(u8::from(errors > 0)))
    }
}
