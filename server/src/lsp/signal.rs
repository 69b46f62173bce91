//! Wakes a thread, and hands it things to do first.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::project::lock;

pub(super) struct Signal<T> {
    /// `None` until it is raised.
    raised: Mutex<Option<Vec<T>>>,
    condition: Condvar,
}

impl<T> Default for Signal<T> {
    fn default() -> Signal<T> {
        Signal {
            raised: Mutex::new(None),
            condition: Condvar::new(),
        }
    }
}

impl<T> Signal<T> {
    pub fn raise(&self) {
        lock(&self.raised).get_or_insert_default();
        self.condition.notify_one();
    }

    pub fn raise_with(&self, item: T) {
        lock(&self.raised).get_or_insert_default().push(item);
        self.condition.notify_one();
    }

    pub fn is_raised(&self) -> bool {
        lock(&self.raised).is_some()
    }

    /// Lowers it again. `None` if it was not raised in time.
    pub fn wait(&self, longest: Duration) -> Option<Vec<T>> {
        let (mut raised, _) = self
            .condition
            .wait_timeout_while(lock(&self.raised), longest, |raised| raised.is_none())
            .unwrap_or_else(PoisonError::into_inner);
        raised.take()
    }
}
