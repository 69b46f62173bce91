//! What a thread needs in order to analyse.

use std::num::NonZero;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread::Builder;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Only the pages that deep input touches cost memory.
pub const STACK_BYTES: usize = 256 << 20;

/// A panic elsewhere leaves these caches whole, so their poison means nothing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn deep_thread() -> Builder {
    Builder::new().stack_size(STACK_BYTES)
}

/// glibc grows a thread's heap by a page at a time, with a system call each, unless it has had room to spare.
/// The first block teaches it to serve such sizes from the heap, and the second makes the room. Neither is touched.
pub fn make_room_on_heap() {
    const ROOM: usize = 8 << 20;
    static TAUGHT: Once = Once::new();
    let allocate = |bytes: usize| drop(std::hint::black_box(Vec::<u8>::with_capacity(bytes)));
    TAUGHT.call_once(|| allocate(2 * ROOM));
    allocate(ROOM);
}

/// With every core. The results are in the order of the items.
pub fn in_parallel<Item: Sync, T: Send>(
    items: &[Item],
    work: impl Fn(&Item) -> T + Sync + Send,
) -> Vec<T> {
    let with_room = |item: &Item| {
        make_room_on_heap();
        work(item)
    };
    with_threads_for(items.len(), || {
        if !is_one_of_many() {
            return items.iter().map(&work).collect();
        }
        // Shaders differ a hundredfold in cost, so each is a task of its own.
        items.par_iter().with_max_len(1).map(with_room).collect()
    })
}

/// All that `work` does in parallel gets the same threads, and so reuses the memory that they have freed.
pub fn with_threads_for<T: Send>(task_count: usize, work: impl FnOnce() -> T + Send) -> T {
    if is_one_of_many() {
        return work();
    }
    match pool_for(task_count) {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

/// Side by side within `with_threads_for`, and else one after the other.
pub fn both<A: Send, B: Send>(
    one: impl FnOnce() -> A + Send,
    other: impl FnOnce() -> B + Send,
) -> (A, B) {
    if is_one_of_many() {
        return rayon::join(one, other);
    }
    (one(), other())
}

/// Whether this thread works for `in_parallel`, so that no core is left for a helper.
pub fn is_one_of_many() -> bool {
    rayon::current_thread_index().is_some()
}

/// `None` where one thread is all there is use for, or the system gives no more.
fn pool_for(task_count: usize) -> Option<ThreadPool> {
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let count = Some(cores.min(task_count)).filter(|&count| count > 1)?;
    ThreadPoolBuilder::new()
        .num_threads(count)
        .stack_size(STACK_BYTES)
        .build()
        .ok()
}
