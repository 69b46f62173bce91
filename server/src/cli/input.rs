//! The options that `check` and `inspect` share, and the project and files that they lead to.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::Refusal;
use crate::dialect::Target;
use crate::preprocess::LexedFile;
use crate::project::{self, CONFIG_NAME, Options, Project};
use crate::rules::listed;
use crate::source::SourceFile;

#[derive(Args)]
pub(super) struct Input {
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

pub(super) fn is_standard_input(path: &Path) -> bool {
    path == "-"
}

/// A folder that is a link is followed. A file that is one stays where the user sees it.
fn absolute(path: &Path) -> PathBuf {
    match dunce::canonicalize(path) {
        Ok(folder) if folder.is_dir() => folder,
        _ => project::identity(path),
    }
}

/// The folder of `shaderlens.toml`, or else the working folder if the path is in it, or else the path's own.
fn workspace_of<'a>(path: &'a Path, working_folder: &'a Path) -> &'a Path {
    let is_configured = |folder: &&Path| folder.join(CONFIG_NAME).is_file();
    if let Some(configured) = path.ancestors().find(is_configured) {
        return configured;
    }
    let is_whole_disk = working_folder.parent().is_none();
    if path.starts_with(working_folder) && !is_whole_disk {
        return working_folder;
    }
    if path.is_dir() {
        return path;
    }
    path.parent().unwrap_or(path)
}

impl Input {
    pub fn project(&self, paths: &[PathBuf]) -> Result<Project, Refusal> {
        if let Err(error) = Target::default().apply_flags(&self.flags, Path::new("")) {
            return Err(error.to_string());
        }
        let working_folder = dunce::canonicalize(".")
            .map_err(|error| format!("cannot use the working folder: {error}"))?;
        let mut roots: Vec<PathBuf> = Vec::new();
        for path in paths {
            let path = absolute(path);
            if !roots.iter().any(|root| path.starts_with(root)) {
                roots.push(workspace_of(&path, &working_folder).into());
            }
        }
        let project = Project::new(Options {
            roots,
            flags: self.flags.clone(),
            working_folder: working_folder.clone(),
            variant: self.variant.clone(),
            ..Options::default()
        });
        for complaint in project.complaints_about(&self.flags, &working_folder) {
            eprintln!("warning: {}", complaint.message);
        }
        Ok(project)
    }

    pub fn read(&self, project: &Project, path: &Path) -> Result<Arc<LexedFile>, Refusal> {
        if !is_standard_input(path) {
            let file = project.files.read(&project.files.identity(path));
            return file.map_err(|error| format!("cannot read {}: {error}", path.display()));
        }
        let text = project::read_all(io::stdin(), 0)
            .map_err(|error| format!("cannot read standard input: {error}"))?;
        let file = SourceFile::new(project::identity(&self.stdin_name), text);
        Ok(project.files.set_open(file))
    }

    /// Refuses a `--variant` that no file's configuration declares.
    pub fn require_variant(&self, project: &Project, files: &[PathBuf]) -> Result<(), Refusal> {
        let Some(name) = &self.variant else {
            return Ok(());
        };
        let mut declared: BTreeSet<String> = BTreeSet::new();
        for file in files {
            let path = if is_standard_input(file) {
                &self.stdin_name
            } else {
                file
            };
            declared.extend(project.variants_of(&project::identity(path)));
        }
        if declared.contains(name) {
            return Ok(());
        }
        if declared.is_empty() {
            return Err(format!(
                "there is no variant `{name}`: no {CONFIG_NAME} declares any"
            ));
        }
        let others = listed(declared, "and");
        Err(format!("there is no variant `{name}`, only {others}"))
    }
}
