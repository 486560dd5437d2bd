//! Shares a box among threads, as runs along its innermost dimension.

use std::ops::Range;

use super::Threads;
use crate::Result;

/// Bytes of traffic that pay for waking one more thread.
const BYTES_PER_TASK: usize = 1 << 20;

/// Consecutive positions of a box. Each item is a run: its first position and its length.
pub(super) struct Runs {
    shape: [usize; 3],
    position: [usize; 3],
    left: usize,
    longest: usize,
}

impl Runs {
    fn new(shape @ [rows, cols, _]: [usize; 3], Range { start, end }: Range<usize>) -> Self {
        let position = if start == 0 { [0; 3] } else { [start % rows, start / rows % cols, start / rows / cols] };
        Self { shape, position, left: end - start, longest: usize::MAX }
    }

    pub(super) fn all(shape: [usize; 3]) -> Self {
        Self::new(shape, 0..shape.iter().product())
    }

    pub(super) fn no_longer_than(self, longest: usize) -> Self {
        Self { longest, ..self }
    }

    /// The next run, and how many columns have it. Short whole columns of a member come together.
    #[inline]
    pub(super) fn next_columns(&mut self) -> Option<([usize; 3], [usize; 2])> {
        let (position, length) = self.next()?;
        let [rows, cols, _] = self.shape;
        let mut columns = 1;
        if length == rows && 2 * rows <= self.longest && position[1] + 1 < cols {
            let more = (self.left.min(self.longest - rows) / rows).min(cols - 1 - position[1]);
            (self.left, columns) = (self.left - more * rows, 1 + more);
            self.position = if position[1] + columns < cols {
                [0, position[1] + columns, position[2]]
            } else {
                [0, 0, position[2] + 1]
            };
        }
        Some((position, [length, columns]))
    }
}

impl Iterator for Runs {
    type Item = ([usize; 3], usize);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let position @ [row, col, member] = self.position;
        let length = (self.shape[0] - row).min(self.left).min(self.longest);
        self.left -= length;
        self.position = match (row + length < self.shape[0], col + 1 < self.shape[1]) {
            (true, _) => [row + length, col, member],
            (false, true) => [0, col + 1, member],
            (false, false) => [0, 0, member + 1],
        };
        (length > 0).then_some((position, length))
    }
}

/// How far a position is from the first.
#[inline]
pub(super) fn offset(position: [usize; 3], steps: [usize; 3]) -> usize {
    position[0] * steps[0] + position[1] * steps[1] + position[2] * steps[2]
}

/// Gives each position of a box to one call of `task`. A position moves `bytes` bytes.
pub(super) fn share(threads: &Threads, shape: [usize; 3], bytes: usize, task: &(dyn Fn(Runs) + Sync)) -> Result<()> {
    let total: usize = shape.iter().product();
    let tasks = (total.saturating_mul(bytes) / BYTES_PER_TASK).min(threads.count());
    if tasks <= 1 {
        task(Runs::all(shape));
        return Ok(());
    }
    // Shares of a contiguous box end on whole cache lines.
    let start = |index: usize| (index * total.div_ceil(tasks).next_multiple_of(64)).min(total);
    threads.for_each(tasks, &|index| task(Runs::new(shape, start(index)..start(index + 1))))
}
