//! `shaderlens init`.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;

use super::shaders::Shaders;
use super::{Refusal, parallel, print};
use crate::project::{self, CONFIG_NAME, Choices, Inferences, Mode, Options, Project};

#[derive(Args)]
pub(super) struct Init {
    /// The root of the project
    #[arg(default_value = ".")]
    folder: PathBuf,
}

impl Init {
    pub fn run(&self) -> Result<ExitCode, Refusal> {
        let root = dunce::canonicalize(&self.folder)
            .map_err(|error| format!("cannot use {}: {error}", self.folder.display()))?;
        let path = root.join(CONFIG_NAME);
        if path.symlink_metadata().is_ok() {
            return Err(format!(
                "there is a {CONFIG_NAME} already, and it is left as it is"
            ));
        }
        let text = config_text(&root)?;
        let written = File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        print(&format!(
            "wrote {}\n",
            self.folder.join(CONFIG_NAME).display()
        ))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn config_text(root: &Path) -> Result<String, Refusal> {
    let Shaders {
        files,
        mut refusals,
    } = Shaders::at(&[root.into()])?;
    if let Some(refusal) = refusals.pop() {
        return Err(refusal);
    }
    let mut project = Project::new(Options {
        roots: vec![root.into()],
        ..Options::default()
    });
    project.share_headers();
    let mut all = Inferences::default();
    for of_one in parallel::map_files(&files, |path| infer(&project, path)) {
        all.add(of_one?.unwrap_or_default());
    }
    Ok(all.config_text(&project, root))
}

/// `None` for what is no whole shader.
fn infer(project: &Project, path: &Path) -> Option<Inferences> {
    let file = project.files.read(path).ok()?;
    let is_shader = !project::is_foreign(&file) && project.stands_alone(&file);
    is_shader.then(|| Inferences::of(&project.analyze(file, &Choices::default(), Mode::Check)))
}
