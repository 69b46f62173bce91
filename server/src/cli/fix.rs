//! `check --fix`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::interrupts::Interrupts;
use super::{Refusal, complain, parallel};
use crate::project::{self, Project, Proposal, Proposals};
use crate::rules::{apply_fixes, counted};
use crate::source::Limit;

/// A fix that touches another waits for the next round. The limit is for fixes that might undo one another.
const MOST_ROUNDS: usize = 100;

#[derive(Default)]
struct Fixed {
    count: usize,
    /// The safe fixes that were left, since their text is compiled in other ways too.
    shared: usize,
    refusals: Vec<Refusal>,
}

/// Says what it did, and returns why any file was left alone.
pub(super) fn run(project: &Project, named: &[PathBuf]) -> Result<Vec<Refusal>, Refusal> {
    let fixed = apply(project, named)?;
    complain(&format!("fixed {}", counted(fixed.count, "problem")));
    if fixed.shared > 0 {
        let left = counted(fixed.shared, "problem");
        complain(&format!(
            "left {left} in text that other shaders, variants or defines may compile differently"
        ));
    }
    Ok(fixed.refusals)
}

/// Applies the safe fixes that the named files have in any variant, where every shader that compiles their text agrees.
fn apply(project: &Project, named: &[PathBuf]) -> Result<Fixed, Refusal> {
    let interrupts =
        Interrupts::watch().map_err(|error| format!("cannot watch for Ctrl-C: {error}"))?;
    let named: Vec<PathBuf> = named.iter().map(|path| project::identity(path)).collect();
    let mut writable: FxHashSet<PathBuf> = FxHashSet::default();
    for file in named
        .iter()
        .filter_map(|path| project.files.read(path).ok())
    {
        writable.insert(file.real_path().into());
    }
    let mut fixed = Fixed::default();
    for _ in 0..MOST_ROUNDS {
        let proposed = propose(project, &named, &writable);
        let proposed_count = proposed.len();
        let agreed = keep_agreed(project, &named, proposed);
        fixed.shared = proposed_count - agreed.len();
        let count_before = fixed.count;
        for of_file in agreed.chunk_by(|one, next| one.file.real_path() == next.file.real_path()) {
            let path = of_file[0].file.real_path();
            match interrupts.held_during(|| write(project, of_file)) {
                Ok(count) => fixed.count += count,
                Err(error) => {
                    fixed
                        .refusals
                        .push(format!("cannot fix {}: {error}", project.display(path)));
                    writable.remove(path);
                }
            }
        }
        let applied = fixed.count - count_before;
        // A rule stops reporting at some point past the limit, so there may be more.
        let may_be_more = applied < agreed.len() || proposed_count >= Limit::Diagnostics.most();
        if applied == 0 || !may_be_more {
            break;
        }
    }
    Ok(fixed)
}

/// One for each mistake, in the order of the files.
fn propose(project: &Project, named: &[PathBuf], writable: &FxHashSet<PathBuf>) -> Vec<Proposal> {
    let of_file = |path: &Path| -> Vec<Proposal> {
        let analyses = project
            .files
            .read(path)
            .into_iter()
            .flat_map(|file| project.in_each_variant(file));
        let all = analyses.flat_map(|analysis| analysis.safe_fixes());
        all.filter(|proposal| writable.contains(proposal.file.real_path()))
            .collect()
    };
    let results = parallel::map_files(named, of_file).into_iter();
    let mut all: Vec<Proposal> = results.flatten().flatten().collect();
    all.sort_by_cached_key(Proposal::mistake);
    all.dedup_by_key(|proposal| proposal.mistake());
    all
}

fn keep_agreed(project: &Project, named: &[PathBuf], proposed: Vec<Proposal>) -> Vec<Proposal> {
    let proposals = Proposals::new(project, &proposed);
    let objections_of = |path: &Path| -> Vec<usize> {
        let analyses = project
            .files
            .read(path)
            .into_iter()
            .flat_map(|file| project.in_each_variant(file));
        let all = analyses.flat_map(|analysis| proposals.objections(&analysis));
        all.map(|(position, _)| position).collect()
    };
    let mut opposed: FxHashSet<usize> = FxHashSet::default();
    for result in parallel::map_files(&witnesses(project, named, &proposed), objections_of) {
        // A shader that could not be asked might have objected to any.
        let Ok(positions) = result else {
            return Vec::new();
        };
        opposed.extend(positions);
    }
    let numbered = proposed.into_iter().enumerate();
    numbered
        .filter_map(|(position, proposal)| (!opposed.contains(&position)).then_some(proposal))
        .collect()
}

/// The shaders that may compile a file with a proposal. The index does not know a named file that is ignored.
fn witnesses(project: &Project, named: &[PathBuf], proposed: &[Proposal]) -> Vec<PathBuf> {
    let files: BTreeSet<&Path> = proposed
        .iter()
        .map(|proposal| proposal.file.path.as_path())
        .collect();
    let mut all: BTreeSet<PathBuf> = BTreeSet::new();
    for &file in &files {
        all.extend(project.contexts(file).map(|shader| shader.path.clone()));
        all.extend(project.names_of(file));
    }
    if !files.is_empty() {
        all.extend(named.iter().cloned());
    }
    all.into_iter().collect()
}

/// Returns how many fixes it applied.
fn write(project: &Project, of_file: &[Proposal]) -> std::io::Result<usize> {
    let file = &of_file[0].file;
    let (text, count) = apply_fixes(&file.text, of_file.iter().map(|proposal| &proposal.fix));
    project.forget(file.real_path());
    project::rewrite(file.real_path(), &file.text, &text)?;
    Ok(count)
}
