//! What a thread needs in order to analyse.

use std::thread::Builder;

/// Only the pages that deep input touches cost memory.
pub const STACK_BYTES: usize = 256 << 20;

pub fn deep_thread() -> Builder {
    Builder::new().stack_size(STACK_BYTES)
}

/// glibc grows a thread's heap by a page at a time, with a system call each, unless it has had room to spare.
/// The first block teaches it to serve such sizes from the heap, and the second makes the room. Neither is touched.
pub fn make_room_on_heap() {
    const ROOM: usize = 8 << 20;
    for bytes in [2 * ROOM, ROOM] {
        drop(std::hint::black_box(Vec::<u8>::with_capacity(bytes)));
    }
}
