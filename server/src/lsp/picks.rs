//! The variants, entry points and includers that the user has picked. They outlive a document, and the editor can
//! store them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tower_lsp::lsp_types::notification::Notification;

use super::state::State;
use crate::project::{Choices, lock};
use crate::source::Name;

/// As the editor stores them.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Stored {
    /// By `shaderlens.toml`.
    pub variants: BTreeMap<PathBuf, String>,
    pub entries: BTreeMap<PathBuf, String>,
    pub contexts: BTreeMap<PathBuf, PathBuf>,
}

enum PicksChanged {}

impl Notification for PicksChanged {
    type Params = Stored;
    const METHOD: &'static str = "shaderlens/picks";
}

#[derive(Default)]
pub(super) struct Picks {
    stored: Mutex<Stored>,
    is_kept_by_editor: AtomicBool,
}

impl Picks {
    pub fn choices_for(&self, path: &Path, others: Choices) -> Choices {
        let stored = lock(&self.stored);
        Choices {
            entry: stored.entries.get(path).map(|name| Name::new(name)),
            context: stored.contexts.get(path).cloned(),
            ..others
        }
    }
}

/// `None` goes back to the default.
pub(super) fn set<T>(picks: &mut BTreeMap<PathBuf, T>, path: &Path, value: Option<T>) {
    match value {
        Some(value) => picks.insert(path.into(), value),
        None => picks.remove(path),
    };
}

impl State {
    /// From the options of `initialize`.
    pub fn restore_picks(&self, options: &Value) {
        if let Some(picks) = options.get("picks") {
            self.change_picks(|stored| *stored = Stored::deserialize(picks).unwrap_or_default());
            self.picks.is_kept_by_editor.store(true, Ordering::Relaxed);
        }
    }

    /// For all the shaders under the same `shaderlens.toml`.
    pub fn pick_variant(&self, shader: &Path, name: Option<String>) {
        if let Some(config) = self.project.config_path_for(shader) {
            self.change_picks(|stored| set(&mut stored.variants, &config, name));
        }
    }

    pub fn picked_variant(&self, shader: &Path) -> Option<String> {
        let config = self.project.config_path_for(shader)?;
        lock(&self.picks.stored).variants.get(&config).cloned()
    }

    pub fn change_picks(&self, change: impl FnOnce(&mut Stored)) {
        let mut stored = lock(&self.picks.stored);
        change(&mut stored);
        let now = stored.clone();
        drop(stored);
        if self.project.options().picked_variants != now.variants {
            self.project
                .change_options(|options| options.picked_variants = now.variants.clone());
        }
        for document in self.documents.all() {
            let mut choices = lock(&document.choices);
            *choices = self.picks.choices_for(&document.path, choices.clone());
        }
        if self.picks.is_kept_by_editor.load(Ordering::Relaxed) {
            self.tell(|client| async move { client.send_notification::<PicksChanged>(now).await });
        }
    }
}
