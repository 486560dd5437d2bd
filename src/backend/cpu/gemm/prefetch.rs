//! Fetching the next block at an even pace while the current one is multiplied.

use super::job::Stored;
use super::simd::{CACHE_LINE, prefetch};

/// A walk over up to three matrices, a little way for each step of a kernel along k.
#[derive(Clone, Copy, Default)]
pub(super) struct Prefetch {
    pub cursor: Cursor,
    pub queue: Queue,
}

/// The part of a walk that a kernel keeps in registers.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    next: usize,
    column_end: usize,
    /// Bytes per step. It is zero once the walk is over.
    pace: usize,
}

/// The columns that a walk has yet to start.
#[derive(Clone, Copy, Default)]
pub(super) struct Queue {
    matrices: [Stored; 3],
    current: usize,
}

impl Prefetch {
    /// A walk that takes about `steps`, unless that is too fast. Then it is left unfinished.
    #[inline]
    pub(super) fn new(matrices: [Stored; 3], steps: usize) -> Self {
        let matrices = matrices.map(Stored::joined);
        let bytes: usize = matrices.iter().map(|matrix| matrix.columns * (matrix.column_bytes + CACHE_LINE)).sum();
        let pace = (bytes / steps.max(1) + 1).min(2 * CACHE_LINE);
        Self { cursor: Cursor { next: 0, column_end: 0, pace }, queue: Queue { matrices, current: 0 } }
    }

    /// The same walk, not yet begun, over matrices at other addresses.
    #[inline]
    pub(super) fn at(mut self, addresses: [usize; 3]) -> Self {
        self.queue.matrices.iter_mut().zip(addresses).for_each(|(matrix, address)| matrix.address = address);
        self
    }
}

impl Cursor {
    #[inline(always)]
    pub(super) fn is_moving(self) -> bool {
        self.pace > 0
    }

    #[inline(always)]
    pub(super) fn step(&mut self, queue: &mut Queue) {
        if self.next >= self.column_end {
            std::hint::cold_path();
            *self = queue.next_column(*self);
        }
        prefetch(self.next);
        prefetch(self.next + CACHE_LINE);
        self.next += self.pace;
    }
}

impl Queue {
    /// It is inlined because a call would spill a kernel's sums.
    #[inline(always)]
    fn next_column(&mut self, cursor: Cursor) -> Cursor {
        while let Some(matrix) = self.matrices.get_mut(self.current) {
            if matrix.columns > 0 {
                let start = matrix.address;
                (matrix.address, matrix.columns) = (start.wrapping_add(matrix.step), matrix.columns - 1);
                return Cursor { next: start & !(CACHE_LINE - 1), column_end: start + matrix.column_bytes, ..cursor };
            }
            self.current += 1;
        }
        Cursor { column_end: usize::MAX, pace: 0, ..cursor }
    }
}
