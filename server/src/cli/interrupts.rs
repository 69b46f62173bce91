//! Makes Ctrl-C wait while a file is half written.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

pub(super) struct Interrupts {
    may_stop: Arc<AtomicBool>,
    /// The signal that came, or 0.
    received: Arc<AtomicUsize>,
}

impl Interrupts {
    pub fn watch() -> io::Result<Interrupts> {
        let may_stop = Arc::new(AtomicBool::new(true));
        let received = Arc::new(AtomicUsize::new(0));
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, received.clone(), signal as usize)?;
            flag::register_conditional_default(signal, may_stop.clone())?;
        }
        Ok(Interrupts { may_stop, received })
    }

    /// A signal that comes meanwhile ends the process afterwards.
    pub fn held_during<T>(&self, work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        self.may_stop.store(false, Ordering::SeqCst);
        let result = work();
        self.may_stop.store(true, Ordering::SeqCst);
        match self.received.load(Ordering::SeqCst) {
            0 => result,
            signal => low_level::raise(signal as i32).and(result),
        }
    }
}
