//! `check --update-baseline`, and the refusal of a baseline that is damaged.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use tempfile::Builder;

use super::Refusal;
use crate::project::{BASELINE_NAME, Baseline, FileDiagnostic, Finding, Project};

/// Those that apply to the files, by their paths.
pub(super) fn read_all(
    project: &Project,
    files: &[PathBuf],
) -> Result<BTreeMap<PathBuf, Baseline>, Refusal> {
    let mut all: BTreeMap<PathBuf, Baseline> = BTreeMap::new();
    for stored in files
        .iter()
        .filter_map(|file| project.baseline_of(&project.files.identity(file)))
    {
        if all.contains_key(stored.path()) {
            continue;
        }
        let baseline = stored.contents.clone().map_err(|reason| {
            let path = project.display(stored.path());
            format!("the baseline {path} cannot be used: {reason}. Restore it, or delete it and run `check --update-baseline`")
        })?;
        all.insert(stored.path().into(), baseline);
    }
    Ok(all)
}

/// What is recorded of files that were not checked stays, unless they are gone.
pub(super) fn update(
    project: &Project,
    files: &[PathBuf],
    diagnostics: &[FileDiagnostic],
) -> Result<(), Refusal> {
    let marked = diagnostics
        .iter()
        .map(|placed| placed.marked_file().path.clone());
    let checked: FxHashSet<PathBuf> = files
        .iter()
        .map(|file| project.files.identity(file))
        .chain(marked)
        .collect();
    let mut all = read_all(project, &Vec::from_iter(checked.iter().cloned()))?;
    for (path, baseline) in &mut all {
        baseline.retain(|finding| {
            let file = path.with_file_name("").join(&finding.file);
            !checked.contains(&file) && file.exists()
        });
    }
    for file in files {
        all.entry(place_for(project, &project.files.identity(file)))
            .or_default();
    }
    for placed in diagnostics.iter().filter(|placed| placed.may_be_accepted()) {
        let path = place_for(project, &placed.marked_file().path);
        let finding = Finding::of(placed, &path.with_file_name(""));
        all.entry(path).or_default().add(finding, 1);
    }
    for (path, baseline) in &all {
        let text = baseline.text();
        let refuse = |reason: String| format!("cannot write {}: {reason}", project.display(path));
        Baseline::parse(&text).map_err(refuse)?;
        replace(path, &text).map_err(|error| refuse(error.to_string()))?;
        project.files.forget(path);
    }
    Ok(())
}

/// The baseline that applies to the file, or else a new one at the workspace's root.
fn place_for(project: &Project, file: &Path) -> PathBuf {
    match project.baseline_of(file) {
        Some(stored) => stored.path().into(),
        None => project.options().root_of(file).join(BASELINE_NAME),
    }
}

/// In one step, so that a full disk leaves the old one.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let create = |temporary: &Path| std::fs::File::create_new(temporary);
    let mut new = Builder::new().make_in(path.with_file_name(""), create)?;
    new.write_all(text.as_bytes())?;
    new.persist(path)?;
    Ok(())
}
