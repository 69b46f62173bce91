//! `check --fix`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Refusal;
use crate::project::{self, FileDiagnostic, Project};
use crate::rules::{Fix, apply_fixes};

#[derive(Default)]
pub(super) struct Fixed {
    pub count: usize,
    /// Why any file was left alone.
    pub refusals: Vec<Refusal>,
}

struct FileFixes<'a> {
    text: &'a str,
    fixes: Vec<&'a Fix>,
}

/// Applies the safe fixes in the files that were named.
pub(super) fn apply(project: &Project, diagnostics: &[FileDiagnostic], named: &[PathBuf]) -> Fixed {
    let mut fixed = Fixed::default();
    for (path, FileFixes { text, fixes }) in safe_fixes(diagnostics, named) {
        let (new_text, applied) = apply_fixes(text, fixes);
        match project::rewrite(path, text, &new_text) {
            Ok(()) => fixed.count += applied,
            Err(error) => {
                let path = project.display(path);
                fixed.refusals.push(format!("cannot fix {path}: {error}"));
            }
        }
        project.files.forget(path);
    }
    fixed
}

/// The first safe fix of each diagnostic, by file.
fn safe_fixes<'a>(
    diagnostics: &'a [FileDiagnostic],
    named: &[PathBuf],
) -> BTreeMap<&'a Path, FileFixes<'a>> {
    let named: FxHashSet<PathBuf> = named.iter().map(|path| project::identity(path)).collect();
    let mut by_file = BTreeMap::new();
    for located in diagnostics {
        let file = located.file(located.diagnostic.span);
        if !named.contains(&file.path) {
            continue;
        }
        let Some(fix) = located.diagnostic.fixes.iter().find(|fix| fix.is_safe) else {
            continue;
        };
        let of_file = by_file.entry(file.path.as_path()).or_insert(FileFixes {
            text: &file.text,
            fixes: Vec::new(),
        });
        of_file.fixes.push(fix);
    }
    by_file
}
