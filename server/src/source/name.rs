//! Interned text. Names compare and hash as pointers, and are shared by all files and threads.

use std::cell::RefCell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

/// Never freed: a session meets a bounded vocabulary, and a typed name costs a few dozen bytes.
#[derive(Clone, Copy)]
pub struct Name(&'static &'static str);

type Names = FxHashMap<&'static str, Name>;

static EMPTY: &str = "";
static ALL: LazyLock<Mutex<Names>> = LazyLock::new(|| Mutex::new(Names::from_iter([("", Name::empty())])));

thread_local! {
    /// Spares the lexer a lock for each word.
    static SEEN: RefCell<Names> = RefCell::default();
}

impl Name {
    pub fn new(text: &str) -> Name {
        SEEN.with_borrow_mut(|seen| {
            if let Some(&name) = seen.get(text) {
                return name;
            }
            let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
            let name = all.get(text).copied().unwrap_or_else(|| {
                let kept: &'static str = Box::leak(text.into());
                let name = Name(Box::leak(Box::new(kept)));
                all.insert(kept, name);
                name
            });
            seen.insert(name.as_str(), name);
            name
        })
    }

    pub fn empty() -> Name {
        Name(&EMPTY)
    }

    pub fn as_str(self) -> &'static str {
        self.0
    }
}

impl std::ops::Deref for Name {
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
