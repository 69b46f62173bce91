//! `check --fix`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Refusal;
use crate::project::{self, FileDiagnostic, Project};
use crate::rules::{Fix, apply_fixes};

/// Applies the safe fixes in the files that were named. Returns how many, and why any file was left alone.
pub(super) fn apply(
    project: &Project,
    findings: &[FileDiagnostic],
    named: &[PathBuf],
) -> (usize, Vec<Refusal>) {
    let named: rustc_hash::FxHashSet<PathBuf> =
        named.iter().map(|path| project::identity(path)).collect();
    let mut by_file: BTreeMap<&Path, (&str, Vec<&Fix>)> = BTreeMap::new();
    for finding in findings {
        let file = finding.file(finding.diagnostic.span);
        if let Some(fix) = finding
            .diagnostic
            .fixes
            .iter()
            .find(|fix| fix.is_safe && named.contains(&file.path))
        {
            by_file
                .entry(&file.path)
                .or_insert((&file.text, Vec::new()))
                .1
                .push(fix);
        }
    }
    let (mut count, mut refusals) = (0, Vec::new());
    for (path, (text, fixes)) in by_file {
        let (fixed, applied) = apply_fixes(text, fixes);
        match project::rewrite(path, text, &fixed) {
            Ok(()) => count += applied,
            Err(error) => refusals.push(format!("cannot fix {}: {error}", project.display(path))),
        }
        project.files.forget(path);
    }
    (count, refusals)
}
