//! When the server ends.

use std::thread::{sleep, spawn};
use std::time::Duration;

use process_alive::{Pid, State, state};

const POLL: Duration = Duration::from_secs(1);

/// The pause lets the replies that are already in hand be written.
pub(super) fn exit_soon(status: i32) {
    spawn(move || {
        sleep(Duration::from_millis(50));
        std::process::exit(status)
    });
}

/// A process that cannot be seen at the start runs elsewhere, as outside a container.
pub(super) fn end_with(process: u32) {
    let process = Pid::from(process);
    if state(process) != State::Alive {
        return;
    }
    spawn(move || {
        while state(process) != State::Dead {
            sleep(POLL);
        }
        std::process::exit(1)
    });
}
