//! Files on disk, configuration, inference of the target, and the choice of how to analyse a file.
//! No other module below the shells touches the disk.

mod agreement;
mod analysis;
mod baseline;
mod branches;
mod builds;
mod config;
mod config_files;
mod contexts;
mod coverage;
mod device_profile;
mod diagnostics;
mod disk;
mod evidence;
mod exports;
mod file_names;
mod files;
mod flags;
mod flags_comment;
mod foreign;
mod include_graph;
mod include_paths;
mod includes;
mod index;
mod infer;
mod inferred;
mod lacks;
mod links;
mod macro_sources;
mod open_macros;
mod planning;
mod readers;
mod running;
mod search;
pub mod second_opinion;
mod settings;
mod signs;
mod strings;
mod submodules;
mod survey;
mod switch_states;
#[cfg(test)]
mod tests;
mod tools_config;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

pub use agreement::{Proposal, Proposals, Verdict};
pub use analysis::{Analysis, Choices};
use baseline::BaselineCache;
pub use baseline::{BASELINE_NAME, Baseline, Finding};
pub use branches::{Activation, ArmsSeen, BranchCheck, Configuration, news_among};
pub use config::{CONFIG_NAME, Layer};
pub use config_files::is_settings_file;
use config_files::{ConfigFile, ConfigFiles};
pub use coverage::HeaderRead;
pub use diagnostics::FileDiagnostic;
pub use disk::{Stamp, identity, read_all, rewrite, walk};
use exports::ExportCache;
pub use exports::{Export, Exports};
pub use file_names::{is_shader_path, may_be_cpp, suffixes};
use files::Change;
pub use files::Files;
pub use flags_comment::is_flags_comment;
pub use foreign::is_foreign;
pub use index::{Index, shared_depth};
pub use inferred::Inferences;
pub use links::{Linker, Partner};
use readers::PreludeCache;
pub use running::Mode;
use rustc_hash::{FxHashMap, FxHashSet};
pub use search::shaders_in;
pub use switch_states::value_of_macro;
pub use tools_config::TOOLS_CONFIG_NAME;

pub(crate) use crate::source::lock;
use crate::unit::SharedHeaders;

/// What the user set outside the project's files.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub roots: Vec<PathBuf>,
    /// The editor's settings, which the project's files override.
    pub editor: Layer,
    /// The command line's compiler flags, which override everything, and the folder that they are relative to.
    pub flags: Vec<String>,
    pub working_folder: PathBuf,
    pub variant: Option<String>,
    /// By the path of the `shaderlens.toml` that has it.
    pub picked_variants: BTreeMap<PathBuf, String>,
    /// Something else calls `refresh_index`, and nothing waits for it.
    pub indexes_in_background: bool,
}

impl Options {
    /// The root that holds the file, or else the first.
    pub fn root_of(&self, file: &Path) -> &Path {
        let holder = self.roots.iter().find(|root| file.starts_with(root));
        let root = holder.or(self.roots.first());
        root.map_or(Path::new(""), PathBuf::as_path)
    }
}

/// The project's counters at one moment.
#[derive(Clone, Copy, PartialEq)]
pub struct Generations {
    includes: u64,
    index: u64,
    builds: u64,
}

/// What a run over many shaders works out only once.
struct Batch {
    headers: SharedHeaders,
    /// By shader and variant.
    preprocessed: Mutex<FxHashMap<(PathBuf, Option<String>), FilesRead>>,
    /// Those that apply in each folder.
    config_files: Mutex<FxHashMap<PathBuf, Vec<Arc<ConfigFile>>>>,
}

type FilesRead = Arc<OnceLock<FxHashSet<PathBuf>>>;

#[derive(Default)]
pub struct Project {
    pub files: Files,
    options: Mutex<Arc<Options>>,
    config_files: ConfigFiles,
    index: Mutex<Option<Arc<Index>>>,
    preludes: PreludeCache,
    exports: ExportCache,
    boundaries: links::BoundaryCache,
    baselines: BaselineCache,
    profiles: device_profile::ProfileCache,
    batch: Option<Batch>,
    wants_host_names: AtomicBool,
    /// Paths that were sought in vain. The index does not show them when they come, if git ignores them.
    awaited: Mutex<FxHashSet<PathBuf>>,
    /// Files that have changed since the index was made, whatever their stamps say.
    touched: Mutex<FxHashSet<PathBuf>>,
    /// Grows whenever an include might resolve differently than before.
    includes_generation: AtomicU64,
    /// Grows when the workspace's files do, which matters to headers and to shaders that lack an include.
    index_generation: AtomicU64,
    /// Grows when the build files say something else, which may change any target.
    builds_generation: AtomicU64,
}

fn may_hold_settings(path: &Path) -> bool {
    path.extension()
        .is_some_and(|suffix| suffix == "toml" || suffix == "json")
}

impl Project {
    pub fn new(options: Options) -> Project {
        Project {
            options: Mutex::new(Arc::new(options)),
            ..Project::default()
        }
    }

    /// For many shaders that change only by `forget`.
    pub fn share_headers(&mut self) {
        self.batch = Some(Batch {
            headers: SharedHeaders::many(),
            preprocessed: Mutex::default(),
            config_files: Mutex::default(),
        });
    }

    /// For a file that is about to be written.
    pub fn forget(&self, real_path: &Path) {
        self.files.forget_real(real_path);
        self.forget_boundaries();
        if let Some(batch) = &self.batch {
            batch.headers.clear();
            lock(&batch.preprocessed).clear();
            lock(&batch.config_files).clear();
        }
    }

    /// One in which edits can be tried, and no one else sees them.
    pub fn copy(&self) -> Project {
        Project {
            files: self.files.copy(),
            options: Mutex::new(self.options()),
            index: Mutex::new(self.index()),
            ..Project::default()
        }
    }

    /// A copy that shares headers. What it reads is freed with it.
    pub fn for_many_files(&self) -> Project {
        let mut copy = self.copy();
        copy.share_headers();
        copy
    }

    pub fn options(&self) -> Arc<Options> {
        lock(&self.options).clone()
    }

    pub fn change_options(&self, change: impl FnOnce(&mut Options)) {
        change(Arc::make_mut(&mut lock(&self.options)));
        self.invalidate();
    }

    pub fn generations(&self) -> Generations {
        Generations {
            includes: self.includes_generation.load(Ordering::Acquire),
            index: self.index_generation.load(Ordering::Acquire),
            builds: self.builds_generation.load(Ordering::Acquire),
        }
    }

    fn invalidate(&self) {
        self.includes_generation.fetch_add(1, Ordering::AcqRel);
    }

    /// `None` while it is being built in the background.
    pub fn index(&self) -> Option<Arc<Index>> {
        let options = self.options();
        let mut index = lock(&self.index);
        if index.is_none() && !options.indexes_in_background {
            *index = Some(Arc::new(Index::scan(
                &options.roots,
                None,
                &FxHashSet::default(),
            )));
        }
        index.clone()
    }

    /// By the index if there is one, which also knows what is ignored. A check of one file need not make it for this.
    pub fn is_in_workspace(&self, path: &Path) -> bool {
        let index = lock(&self.index).clone();
        match index {
            Some(index) => index.place_of(path).is_some(),
            None => self
                .options()
                .roots
                .iter()
                .any(|root| path.starts_with(root)),
        }
    }

    /// For a search, which would be wrong without all of the workspace.
    pub fn wait_for_index(&self, is_cancelled: &dyn Fn() -> bool) {
        while self.index().is_none() && !is_cancelled() {
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Looks at the workspace again. Returns whether its files or their includes have changed.
    pub fn refresh_index(&self, progress: &dyn Fn(usize, usize)) -> bool {
        let earlier = lock(&self.index).clone();
        let touched = std::mem::take(&mut *lock(&self.touched));
        let index = Index::scan(&self.options().roots, earlier.as_deref(), &touched);
        index.read_includes(progress);
        let builds = index.builds();
        let earlier_builds = earlier
            .as_ref()
            .map(|earlier| earlier.builds())
            .unwrap_or_default();
        let has_never_had_builds = builds.is_empty() && earlier_builds.is_empty();
        let has_other_builds = !has_never_had_builds && !Arc::ptr_eq(&builds, &earlier_builds);
        if self.wants_host_names.load(Ordering::Relaxed) {
            index.read_host_names();
        }
        let has_changed = earlier
            .is_none_or(|earlier| !earlier.is_like(&index) || !earlier.has_host_names_of(&index));
        *lock(&self.index) = Some(Arc::new(index));
        if has_other_builds {
            self.builds_generation.fetch_add(1, Ordering::AcqRel);
        }
        if has_changed {
            self.index_generation.fetch_add(1, Ordering::AcqRel);
        }
        has_changed || has_other_builds
    }

    /// Notices what has changed on disk among the files read so far, and forgets those that `is_needed` refuses.
    pub fn refresh_files(&self, is_needed: &dyn Fn(&Path) -> bool) -> bool {
        let partners = self.files_of_boundaries();
        let changes = self
            .files
            .refresh(&|path| may_hold_settings(path) || is_needed(path) || partners.contains(path));
        let may_redirect_includes =
            |change: &Change| change.came_or_went || may_hold_settings(&change.path);
        let has_come = self.notice_awaited_paths();
        if has_come || changes.iter().any(may_redirect_includes) {
            self.invalidate();
        }
        has_come || !changes.is_empty()
    }

    fn await_paths(&self, paths: impl Iterator<Item = PathBuf>) {
        if self.options().indexes_in_background {
            lock(&self.awaited).extend(paths.filter(|path| !path.exists()));
        }
    }

    /// Returns whether any has come. Those that are still missed are then sought, and awaited, again.
    fn notice_awaited_paths(&self) -> bool {
        let awaited = lock(&self.awaited).clone();
        let has_come = awaited.iter().any(|path| path.exists());
        if has_come {
            lock(&self.awaited).clear();
            self.config_files.forget_those_that_await_paths();
        }
        has_come
    }

    /// For a file that an editor has seen change, perhaps to the same size and time.
    pub fn note_change(&self, path: &Path) {
        if self.files.open_file(path).is_none() {
            self.files.forget(path);
        }
        self.note_edit(path);
        self.forget_boundaries();
        lock(&self.touched).insert(path.into());
    }

    /// For a file whose text in an editor has come, changed or gone.
    pub fn note_edit(&self, path: &Path) {
        if may_hold_settings(path) {
            self.invalidate();
        }
    }

    /// The path as a person would write it: from the workspace's root, if it is under one.
    pub fn display(&self, path: &Path) -> String {
        let options = self.options();
        let inside = std::iter::once(&options.working_folder)
            .chain(&options.roots)
            .filter(|root| root.is_absolute())
            .find_map(|root| path.strip_prefix(root).ok());
        inside.unwrap_or(path).to_string_lossy().into_owned()
    }
}
