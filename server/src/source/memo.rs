//! Room in a shared value for what a later module works out from it once.

use std::any::Any;
use std::sync::OnceLock;

/// It lives as long as its owner, so what it holds is kept with every snapshot that has the owner.
#[derive(Debug, Default)]
pub struct Memo(OnceLock<Box<dyn Any + Send + Sync>>);

impl Memo {
    pub fn is_empty(&self) -> bool {
        self.0.get().is_none()
    }

    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.get()?.downcast_ref()
    }

    /// Each memo serves one caller, and so holds one type.
    pub fn get_or_init<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> &T {
        let kept = self.0.get_or_init(|| Box::new(make()));
        kept.downcast_ref().expect("a memo holds one type")
    }
}
