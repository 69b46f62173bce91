//! Work on many files, with every core and a line of progress.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};

use super::Refusal;
use crate::source::in_parallel;

/// The results are in the order of the files. A panic costs one file, not the run.
pub(super) fn map_files<T: Send>(
    files: &[PathBuf],
    work: impl Fn(&Path) -> T + Sync,
) -> Vec<Result<T, Refusal>> {
    if files.len() <= 1 {
        return map_files_quietly(files, work);
    }
    let progress = progress_line(files.len());
    let results = map_files_quietly(files, |file| {
        progress.inc(1);
        work(file)
    });
    progress.finish_and_clear();
    results
}

/// For work that runs beside other work, which has the line of progress.
pub(super) fn map_files_quietly<T: Send>(
    files: &[PathBuf],
    work: impl Fn(&Path) -> T + Sync,
) -> Vec<Result<T, Refusal>> {
    in_parallel(files, |path| {
        let outcome = catch_unwind(AssertUnwindSafe(|| work(path)));
        outcome.map_err(|_| {
            format!(
                "a bug in shaderlens stopped the check of {}",
                path.display()
            )
        })
    })
}

/// It shows only on a terminal.
fn progress_line(file_count: usize) -> ProgressBar {
    let progress = ProgressBar::new(file_count as u64);
    if let Ok(style) = ProgressStyle::with_template("checking {pos} of {len}") {
        progress.set_style(style);
    }
    progress
}
