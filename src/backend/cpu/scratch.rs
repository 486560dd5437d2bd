//! Memory that a thread keeps from one call to the next.

use std::cell::Cell;
use std::thread::LocalKey;

use super::simd::CACHE_LINE;

/// A thread's memory for one purpose.
pub(super) type Scratch = Cell<Vec<u8>>;

/// Lends `bytes` of memory that starts on a cache line and holds anything.
#[inline]
pub(super) fn with_scratch<T>(key: &'static LocalKey<Scratch>, bytes: usize, body: impl FnOnce(&mut [u8]) -> T) -> T {
    // Taking the memory out makes a nested call, or one during the thread's exit, merely allocate.
    let mut memory = key.try_with(Cell::take).unwrap_or_default();
    if memory.len() < bytes + CACHE_LINE {
        memory = vec![0; bytes + CACHE_LINE];
    }
    let start = memory.as_ptr().addr().wrapping_neg() % CACHE_LINE;
    let outcome = body(&mut memory[start..][..bytes]);
    let _ = key.try_with(|cell| cell.set(memory));
    outcome
}
