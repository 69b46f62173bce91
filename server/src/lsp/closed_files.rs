//! Diagnostics of files that are not open: the includers of what was saved, or the whole workspace.
//!
//! They are pushed, since no client pulls them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rustc_hash::FxHashMap;
use tower_lsp::lsp_types::Diagnostic;

use super::explore::late_findings_now;
use super::progress::Progress;
use super::publish::LONGEST_SLEEP;
use super::signal::Signal;
use super::state::State;
use crate::ide::actions::shown_in;
use crate::project::{Choices, Mode, Project, is_shader_path, lock, news_among, shaders_in};
use crate::rules::{Level, counted};
use crate::source::in_parallel;

#[derive(Default)]
pub(super) struct ClosedFiles {
    /// Wakes their thread, with the files that have changed on disk.
    pub changed: Signal<PathBuf>,
    /// What the client shows. No list is empty.
    shown: Mutex<FxHashMap<PathBuf, Vec<Diagnostic>>>,
    /// From then on each file gets all the checks, and keeps its problems when it is closed.
    has_checked_workspace: AtomicBool,
}

impl ClosedFiles {
    fn is_thorough(&self) -> bool {
        self.has_checked_workspace.load(Ordering::Relaxed)
    }
}

impl State {
    pub fn check_closed_files_forever(&self) {
        let closed = &self.closed_files;
        let mut waiting: BTreeSet<PathBuf> = BTreeSet::new();
        loop {
            let changed = closed.changed.wait(LONGEST_SLEEP).unwrap_or_default();
            waiting.extend(
                self.guarded(|| self.touched_by(changed))
                    .unwrap_or_default(),
            );
            let project = self.project.for_many_files();
            // After a newer save its copy of the files is stale.
            while !closed.changed.is_raised()
                && let Some(path) = waiting.pop_first()
            {
                self.guarded(|| self.check_closed(&project, &path, &|| false));
            }
        }
    }

    fn touched_by(&self, changed: Vec<PathBuf>) -> Vec<PathBuf> {
        let mut touched: Vec<PathBuf> = lock(&self.closed_files.shown).keys().cloned().collect();
        for path in BTreeSet::from_iter(changed) {
            let includers = self
                .project
                .shaders_among(self.project.readers_by_name(&path));
            touched.extend(includers.map(|includer| includer.path.clone()));
            if self.closed_files.is_thorough() && is_shader_path(&path) {
                touched.push(path);
            }
        }
        touched
    }

    /// Returns what to tell the user.
    pub fn check_workspace(
        &self,
        progress: &Progress,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> String {
        self.closed_files
            .has_checked_workspace
            .store(true, Ordering::Relaxed);
        self.project.wait_for_index(is_cancelled);
        self.project.refresh_index(&|_, _| {});
        let project = self.project.for_many_files();
        let roots = &project.options().roots;
        let paths: Vec<PathBuf> = roots.iter().flat_map(|root| shaders_in(root).0).collect();
        let done = AtomicUsize::new(0);
        in_parallel(&paths, |path| {
            if !is_cancelled() {
                self.guarded(|| self.check_closed(&project, path, is_cancelled));
                progress.report(done.fetch_add(1, Ordering::Relaxed) + 1, paths.len());
            }
        });
        let troubled = lock(&self.closed_files.shown).len();
        format!(
            "shaderlens checked {}, and found problems in {troubled} of those that are not open.",
            counted(done.into_inner(), "file")
        )
    }

    fn check_closed(
        &self,
        project: &Project,
        path: &Path,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) {
        if self.documents.at(path).is_some() {
            return;
        }
        let Ok(file) = project.files.read(&project.files.identity(path)) else {
            return self.show_closed(path, Vec::new());
        };
        let analysis = project.analyze(
            file,
            &self.picks.choices_for(path, Choices::default()),
            Mode::Check,
        );
        let mut all = analysis.diagnostics();
        if self.closed_files.is_thorough() {
            let Some(late) = late_findings_now(project, &analysis, is_cancelled) else {
                return;
            };
            all.extend(news_among(late, &all));
        }
        project.drop_accepted(&mut all);
        let mut shown = shown_in(&analysis, &all);
        shown.retain(|placed| placed.diagnostic.level <= Level::Warning);
        self.show_closed(
            path,
            shown.iter().map(|placed| self.diagnostic(placed)).collect(),
        );
    }

    fn show_closed(&self, path: &Path, diagnostics: Vec<Diagnostic>) {
        let mut shown = lock(&self.closed_files.shown);
        let is_news = shown.get(path).map_or(&[][..], Vec::as_slice) != diagnostics;
        if !is_news || self.documents.at(path).is_some() {
            return;
        }
        if diagnostics.is_empty() {
            shown.remove(path);
        } else {
            shown.insert(path.into(), diagnostics.clone());
        }
        if let Some(uri) = self.uri_of(path) {
            self.send(uri, diagnostics, None);
        }
    }

    /// For a file that is now open. Returns whether the client still shows what was found while it was closed.
    pub fn take_over_from_closed(&self, path: &Path) -> bool {
        lock(&self.closed_files.shown).remove(path).is_some()
    }

    pub fn note_closing(&self, path: &Path) {
        if self.closed_files.is_thorough() {
            self.closed_files.changed.raise_with(path.into());
        }
    }
}
