//! Work on many files, with every core and a line of progress.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Refusal;
use crate::source::{STACK_BYTES, make_room_on_heap};

/// The results are in the order of the files. A panic costs one file, not the run.
pub(super) fn map_files<T: Send>(
    files: &[PathBuf],
    work: impl Fn(&Path) -> T + Sync,
) -> Vec<Result<T, Refusal>> {
    let work = |path: &Path| {
        let outcome = catch_unwind(AssertUnwindSafe(|| work(path)));
        outcome.map_err(|_| {
            format!(
                "a bug in shaderlens stopped the check of {}",
                path.display()
            )
        })
    };
    if files.len() <= 1 {
        return files.iter().map(|only| work(only)).collect();
    }
    let progress = progress_line(files.len());
    let counted_work = |file: &PathBuf| {
        progress.inc(1);
        work(file)
    };
    let results = match pool_for(files.len()) {
        // Shaders differ a hundredfold in cost, so each is a task of its own.
        Some(pool) => pool.install(|| files.par_iter().with_max_len(1).map(counted_work).collect()),
        None => files.iter().map(counted_work).collect(),
    };
    progress.finish_and_clear();
    results
}

/// `None` where there is one core, or the system gives no more threads.
fn pool_for(file_count: usize) -> Option<ThreadPool> {
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    if cores == 1 {
        return None;
    }
    ThreadPoolBuilder::new()
        .num_threads(cores.min(file_count))
        .stack_size(STACK_BYTES)
        .start_handler(|_| make_room_on_heap())
        .build()
        .ok()
}

/// It shows only on a terminal.
fn progress_line(file_count: usize) -> ProgressBar {
    let progress = ProgressBar::new(file_count as u64);
    if let Ok(style) = ProgressStyle::with_template("checking {pos} of {len}") {
        progress.set_style(style);
    }
    progress
}
