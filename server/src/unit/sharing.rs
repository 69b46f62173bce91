//! Checks the headers that shaders open with once for all of them.
//!
//! A header is shared if only directives and other shared headers stand before it. The model after it
//! then follows from its tokens and from the model before it. All other text goes to `reuse`, chunk by chunk.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use super::reuse::TypedChunks;
use super::{Chunk, Purpose, Unit};
use crate::dialect::Target;
use crate::preprocess::{
    Failure, Includes, LexedFile, Opening, Preprocessor, ReadHeader, Stop, TokenChunk,
};
use crate::sema::Model;
use crate::source::lock;
use crate::syntax::KnownNames;

const MOST_KEPT: usize = 3_000;

/// Stands for the model after some shared headers.
#[derive(Clone, Copy, PartialEq, Eq)]
struct ModelId(u64);

const EMPTY_MODEL: ModelId = ModelId(0);

struct Shared {
    after: ModelId,
    /// All that decides, besides the target, which file an include names.
    search: String,
    /// False if those of its functions were left out.
    has_bodies: bool,
    read: ReadHeader,
    chunks: Vec<Arc<Chunk>>,
    /// Made when it is first taken over. Most never are, and a model that has a copy is slow to write to.
    declared: OnceLock<(KnownNames, Model)>,
}

/// With what a search needs at hand.
struct Kept {
    before: ModelId,
    /// Without those of the shared headers that it includes.
    own_tokens: usize,
    shared: Arc<Shared>,
}

/// For files that do not change meanwhile.
pub struct SharedHeaders {
    /// The one that was used last comes first.
    kept: Mutex<Vec<Kept>>,
    made: AtomicU64,
    most_tokens: usize,
    typed: TypedChunks,
}

impl SharedHeaders {
    /// For a check of many files.
    pub fn many() -> SharedHeaders {
        SharedHeaders::up_to(2_000_000)
    }

    /// For an editor's work on one file, which should stay small.
    pub fn few() -> SharedHeaders {
        SharedHeaders::up_to(60_000)
    }

    /// With its tree, its typed body and its share of the models, a token takes about 200 bytes.
    fn up_to(most_tokens: usize) -> SharedHeaders {
        SharedHeaders {
            kept: Mutex::default(),
            made: AtomicU64::default(),
            typed: TypedChunks::new(most_tokens / 3 * 2),
            most_tokens,
        }
    }

    fn kept(&self) -> MutexGuard<'_, Vec<Kept>> {
        lock(&self.kept)
    }

    pub fn clear(&self) {
        self.kept().clear();
        self.typed.clear();
    }

    fn find(&self, before: ModelId, is_wanted: impl Fn(&Shared) -> bool) -> Option<Arc<Shared>> {
        let mut kept = self.kept();
        let position = kept
            .iter()
            .position(|kept| kept.before == before && is_wanted(&kept.shared))?;
        kept[..=position].rotate_right(1);
        Some(kept[0].shared.clone())
    }

    fn keep(&self, new: Kept) {
        let mut kept = self.kept();
        kept.insert(0, new);
        let mut tokens = 0;
        let is_too_much = |kept: &Kept| {
            tokens += kept.own_tokens;
            tokens > self.most_tokens
        };
        let count = kept
            .iter()
            .position(is_too_much)
            .unwrap_or(kept.len())
            .min(MOST_KEPT);
        let oldest = kept.split_off(count);
        // Freeing them takes time, which the other threads need not wait for.
        drop(kept);
        drop(oldest);
    }

    /// Gives what `Unit::analyze` does, but no snapshots to resume from.
    pub fn analyze(
        &self,
        root: Arc<LexedFile>,
        target: Arc<Target>,
        includes: &dyn Includes,
        search: String,
        purpose: Purpose<'_>,
    ) -> Unit {
        let mut unit = Unit::unread(root, target, purpose);
        unit.reader.preprocessor.opening = Some(Opening::default());
        let mut sharer = Sharer {
            headers: self,
            includes,
            search,
            purpose,
            unit,
            model: Some(EMPTY_MODEL),
        };
        sharer.read_until(None);
        sharer.unit
    }
}

struct Sharer<'a> {
    headers: &'a SharedHeaders,
    includes: &'a dyn Includes,
    search: String,
    purpose: Purpose<'a>,
    unit: Unit,
    /// `None` once text that is not shared has added to the model.
    model: Option<ModelId>,
}

impl Sharer<'_> {
    /// Reads to the end of the shader, or until only `depth` files are open. Returns whether a chunk ended just there.
    fn read_until(&mut self, depth: Option<usize>) -> bool {
        loop {
            let state = &mut self.unit.reader.preprocessor;
            if depth.is_some_and(|depth| state.depth() <= depth) {
                return false;
            }
            if let Some(opening) = &mut state.opening {
                opening.stops_at_headers = self.model.is_some();
                opening.stops_at_depth = depth;
            }
            let Some(read) = self.unit.reader.read(self.includes, self.purpose) else {
                return false;
            };
            let stop = read.stop;
            self.add(read);
            match (stop, self.model) {
                (Some(Stop::AfterHeader), _) => return true,
                (Some(Stop::InHeader), Some(before)) => self.model = self.header(before),
                _ => {}
            }
        }
    }

    fn add(&mut self, mut read: TokenChunk) {
        if !read.tokens.is_empty() {
            self.model = None;
        } else if read.notes.is_empty() && read.failures.is_empty() {
            return;
        }
        let state = self.unit.preprocessor();
        let (focus, named) = (state.focus, self.purpose.named_file(state));
        let typed = self.headers.typed.add_to(&mut self.unit, &mut read, named);
        self.unit.checked.push(read, typed, focus);
    }

    /// Takes the header that was just entered from those that are kept, or reads it and keeps it.
    fn header(&mut self, before: ModelId) -> Option<ModelId> {
        let entered = self.unit.reader.preprocessor.clone();
        let search = self.search.clone();
        let first_chunk = self.unit.checked.chunks.len();
        let has_bodies = self.purpose.needs_all_bodies();
        let fits = |shared: &Shared| {
            (shared.has_bodies || !has_bodies)
                && shared.search == search
                && shared.read.holds_for(&entered)
        };
        if let Some(shared) = self.headers.find(before, fits) {
            self.unit.reader.preprocessor.skip_header(&shared.read);
            return Some(self.adopt(&shared));
        }
        let has_ended_cleanly = self.read_until(Some(entered.depth() - 1));
        let chunks = self.unit.checked.chunks[first_chunk..].to_vec();
        let state = &self.unit.reader.preprocessor;
        let is_shareable = has_ended_cleanly
            && state.has_stayed_in_header(&entered)
            && !state.has_left_focus()
            && chunks
                .iter()
                .all(|chunk| points_only_at_itself(chunk, state));
        if !is_shareable {
            return None;
        }
        // Another thread may have read the same meanwhile.
        let is_twin = |shared: &Shared| fits(shared) && declare_the_same(&shared.chunks, &chunks);
        let twin = self.headers.find(before, is_twin);
        let read = self.unit.reader.preprocessor.finish_header(entered)?;
        if let Some(twin) = twin {
            return Some(twin.after);
        }
        let after = ModelId(self.headers.made.fetch_add(1, Ordering::Relaxed) + 1);
        // The unit and `chunks` hold each, and any further holder is a header that is kept.
        let own = chunks.iter().filter(|chunk| Arc::strong_count(chunk) == 2);
        let own_tokens = own.map(|chunk| chunk.tree.tokens.len()).sum();
        let shared = Arc::new(Shared {
            after,
            search,
            has_bodies,
            read,
            chunks,
            declared: OnceLock::new(),
        });
        self.headers.keep(Kept {
            before,
            own_tokens,
            shared,
        });
        Some(after)
    }

    fn adopt(&mut self, shared: &Shared) -> ModelId {
        let unit = &mut self.unit;
        let (known, model) = shared.declared.get_or_init(|| {
            for chunk in &shared.chunks {
                unit.take_in(chunk);
            }
            (unit.reader.known.clone(), unit.checked.model.clone())
        });
        unit.reader.known = known.clone();
        unit.checked.model = model.clone();
        unit.checked.chunks.extend_from_slice(&shared.chunks);
        shared.after
    }
}

/// Whether both have added the very same to a model.
fn declare_the_same(one: &[Arc<Chunk>], other: &[Arc<Chunk>]) -> bool {
    let typed = |chunk: &Arc<Chunk>| {
        chunk
            .contribution
            .is_some()
            .then(|| Arc::as_ptr(&chunk.typed))
    };
    one.iter()
        .filter_map(typed)
        .eq(other.iter().filter_map(typed))
}

/// It includes none of its includers, and has no failure that may hold one of their macros.
fn points_only_at_itself(chunk: &Chunk, after: &Preprocessor) -> bool {
    let mut includes = chunk.notes.includes.iter();
    let mut failures = chunk.preprocessor_failures.iter();
    !includes.any(|&(_, file)| after.is_open(file))
        && !failures
            .any(|(_, failure)| matches!(failure, Failure::Redefined(_) | Failure::Malformed(_)))
}
