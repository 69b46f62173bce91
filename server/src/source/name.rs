//! Interned text. Names compare and hash as pointers, and are shared by all files and threads.

use std::cell::Cell;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::{LazyLock, Mutex};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::lock;

/// Never freed: a session meets a bounded vocabulary, and a typed name costs a few dozen bytes.
/// Numbers and strings are no bounded vocabulary, and must not become names.
#[derive(Clone, Copy)]
pub struct Name(&'static &'static str);

/// The tables and one engine shader have about this many names.
const USUAL_NAMES: usize = 7_000;
const RECENT_NAMES: usize = 2_048;

static EMPTY: &str = "";
static ALL: LazyLock<Mutex<Names>> = LazyLock::new(|| {
    let mut by_text = FxHashMap::with_capacity_and_hasher(USUAL_NAMES, FxBuildHasher);
    by_text.insert("", Name::empty());
    Mutex::new(Names {
        by_text,
        spare_bytes: &mut [],
        spare_slots: &mut [],
    })
});

/// Names lie side by side, since every stage reads them.
struct Names {
    by_text: FxHashMap<&'static str, Name>,
    spare_bytes: &'static mut [u8],
    spare_slots: &'static mut [&'static str],
}

impl Names {
    fn intern(&mut self, text: &str) -> Name {
        if let Some(&name) = self.by_text.get(text) {
            return name;
        }
        let kept = take_spare(&mut self.spare_bytes, text.len());
        kept.copy_from_slice(text.as_bytes());
        let slot = &mut take_spare(&mut self.spare_slots, 1)[0];
        *slot = str::from_utf8(kept).unwrap_or_default();
        let name = Name(slot);
        self.by_text.insert(name.as_str(), name);
        name
    }
}

fn take_spare<T: Clone + Default>(spare: &mut &'static mut [T], count: usize) -> &'static mut [T] {
    const BLOCK_BYTES: usize = 8 << 10;
    if spare.len() < count {
        *spare = vec![T::default(); count.max(BLOCK_BYTES / size_of::<T>())].leak();
    }
    let (taken, rest) = std::mem::take(spare).split_at_mut(count);
    *spare = rest;
    taken
}

thread_local! {
    /// Indexed by hash. It spares the lexer a lock for most words.
    static RECENT: [Cell<Option<Name>>; RECENT_NAMES] = const { [const { Cell::new(None) }; RECENT_NAMES] };
}

impl Name {
    #[inline]
    pub fn new(text: &str) -> Name {
        let slot = FxBuildHasher.hash_one(text) as usize % RECENT_NAMES;
        if let Some(name) = RECENT.with(|recent| recent[slot].get())
            && name == text
        {
            return name;
        }
        let name = lock(&ALL).intern(text);
        RECENT.with(|recent| recent[slot].set(Some(name)));
        name
    }

    #[cfg(test)]
    pub fn is_interned(text: &str) -> bool {
        lock(&ALL).by_text.contains_key(text)
    }

    pub fn empty() -> Name {
        Name(&EMPTY)
    }

    pub fn as_str(self) -> &'static str {
        self.0
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.0
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Name) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Name {}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.0 == other
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.0)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.0)
    }
}
