//! Exact overlap tests. Blocks of one array interleave without touching, so comparing the first and
//! last addresses can only prove that two regions are apart.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Layout;

/// The bytes `start + i + Σ x · step`, for i < width and x < count in each dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub start: usize,
    pub width: usize,
    /// Columns, then batch members.
    pub dimensions: [Dimension; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dimension {
    pub count: usize,
    pub step: usize,
}

impl Dimension {
    const SINGLE: Self = Self { count: 1, step: 0 };

    fn reach(&self) -> usize {
        (self.count - 1) * self.step
    }
}

impl Region {
    /// The bytes of a layout whose extent has been checked.
    #[inline(always)]
    pub(crate) fn new(start: usize, layout: Layout, element_size: usize) -> Self {
        if layout.is_empty() {
            return Self { start, width: 0, dimensions: [Dimension::SINGLE; 2] };
        }
        let layout = layout.tidied();
        let dimension = |count, step| Dimension { count, step: step * element_size };
        Self {
            start,
            width: layout.rows * element_size,
            dimensions: [dimension(layout.cols, layout.leading_dimension), dimension(layout.batch, layout.stride)],
        }
    }

    /// Bytes in a column, columns and members.
    #[inline]
    pub(crate) fn shape(&self) -> [usize; 3] {
        [self.width, self.dimensions[0].count, self.dimensions[1].count]
    }

    /// Bytes from one position to the next, in each dimension of the shape.
    #[inline]
    pub(crate) fn steps(&self) -> [usize; 3] {
        [1, self.dimensions[0].step, self.dimensions[1].step]
    }

    /// Just past the last byte.
    #[inline]
    pub(crate) fn end(&self) -> usize {
        self.start + self.width + self.dimensions[0].reach() + self.dimensions[1].reach()
    }

    #[inline(always)]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.width > 0 && other.width > 0 && self.start < other.end() && other.start < self.end() && self.meets(other)
    }

    /// Whether two batch members share a byte. By translation, it is enough to try the first.
    #[inline]
    pub(crate) fn overlaps_itself(&self) -> bool {
        let [columns, Dimension { count, step }] = self.dimensions;
        count > 1 && {
            let first = Self { dimensions: [columns, Dimension::SINGLE], ..*self };
            let rest = [columns, Dimension { count: count - 1, step }];
            first.overlaps(&Self { start: self.start + step, dimensions: rest, ..*self })
        }
    }

    /// Counts forward from this region's first byte and backward from the other's last. They meet
    /// if steps from both, plus some bytes within a column of each, add up to the distance.
    fn meets(&self, other: &Self) -> bool {
        let mut terms = [self.dimensions[0], self.dimensions[1], other.dimensions[0], other.dimensions[1]];
        terms.sort_unstable_by_key(|term| Reverse(term.step));
        for index in 1..terms.len() {
            if terms[index].step == terms[index - 1].step {
                terms[index].count = terms[index].count.saturating_add(terms[index - 1].count - 1);
                terms[index - 1] = Dimension::SINGLE;
            }
        }
        sums_to(other.end() - 1 - self.start, &terms, self.width + other.width - 2)
    }
}

/// Whether `target = Σ x · step + r`, with x < count in each term and r ≤ slack.
fn sums_to(target: usize, terms: &[Dimension], slack: usize) -> bool {
    match terms {
        [] => target <= slack,
        [first, rest @ ..] if first.reach() == 0 => sums_to(target, rest, slack),
        [first, rest @ ..] => {
            let reach = slack + rest.iter().map(Dimension::reach).sum::<usize>();
            let fewest = target.saturating_sub(reach).div_ceil(first.step);
            let most = (target / first.step).min(first.count - 1);
            (fewest..=most).any(|steps| sums_to(target - steps * first.step, rest, slack))
        }
    }
}

thread_local! {
    /// The heap of [`find_conflict`], kept so that a warm call allocates nothing.
    static RUNS: Cell<BinaryHeap<Reverse<(usize, usize)>>> = const { Cell::new(BinaryHeap::new()) };
}

/// Finds an output that shares a byte with another matrix. `region` gives `count` single matrices,
/// of which the first `outputs` are written. The result is (the output, the other).
pub(crate) fn find_conflict(outputs: usize, count: usize, region: impl Fn(usize) -> Region) -> Option<(usize, usize)> {
    let filled = |indices: std::ops::Range<usize>| indices.map(&region).filter(|region| region.width > 0);

    // The usual case, settled in one pass with no allocation: ascending outputs, inputs elsewhere.
    let (mut low, mut high) = (usize::MAX, 0);
    let ascending = filled(0..outputs).all(|output| {
        low = low.min(output.start);
        std::mem::replace(&mut high, output.end()) <= output.start
    });
    if ascending && filled(outputs..count).all(|input| input.end() <= low || input.start >= high) {
        return None;
    }

    // Sweep upward through memory, first with whole matrices and, if those meet, column by column.
    let mut runs = RUNS.try_with(Cell::take).unwrap_or_default();
    let mut sweep = |by_column: bool| {
        let first_runs = (0..count).map(|index| (region(index), index)).filter(|(region, _)| region.width > 0);
        runs.clear();
        runs.extend(first_runs.map(|(region, index)| Reverse((region.start, index))));
        let (mut last_written, mut last_read) = ((0, 0), (0, 0));
        while let Some(Reverse((start, index))) = runs.pop() {
            let region = region(index);
            let end = if by_column { start + region.width } else { region.end() };
            if start < last_written.0 {
                return Some((last_written.1, index));
            } else if index >= outputs {
                last_read = last_read.max((end, index));
            } else if start < last_read.0 {
                return Some((index, last_read.1));
            } else {
                last_written = (end, index);
            }
            if end < region.end() {
                runs.push(Reverse((start + region.dimensions[0].step, index)));
            }
        }
        None
    };
    let conflict = sweep(false).and_then(|_| sweep(true));
    let _ = RUNS.try_with(|cell| cell.set(runs));
    conflict
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::prelude::*;

    use super::*;

    fn random_region(random: &mut StdRng, batch: usize) -> Region {
        let rows = random.random_range(0..4);
        let layout = Layout::new(rows, random.random_range(0..5))
            .with_leading_dimension(rows + random.random_range(0..9))
            .strided(batch, random.random_range(0..30));
        Region::new(random.random_range(0..120), layout, 1 << random.random_range(0..3))
    }

    fn bytes(region: &Region) -> Vec<usize> {
        let [columns, members] = region.dimensions;
        let starts =
            (0..members.count).flat_map(|b| (0..columns.count).map(move |j| b * members.step + j * columns.step));
        starts.flat_map(|start| (0..region.width).map(move |i| region.start + start + i)).collect()
    }

    fn share_a_byte(first: &Region, second: &Region) -> bool {
        let taken: HashSet<_> = bytes(first).into_iter().collect();
        bytes(second).iter().any(|byte| taken.contains(byte))
    }

    #[test]
    fn overlap_agrees_with_listing_every_byte() {
        let random = &mut StdRng::seed_from_u64(1);
        for trial in 0..20_000 {
            let (first, second) = (random_region(random, trial % 4), random_region(random, trial % 5));
            assert_eq!(first.overlaps(&second), share_a_byte(&first, &second), "{first:?} {second:?}");
            let repeats = bytes(&first).into_iter().collect::<HashSet<_>>().len() < bytes(&first).len();
            assert_eq!(first.overlaps_itself(), repeats, "{first:?}");
        }
    }

    #[test]
    fn conflicts_in_a_list_agree_with_trying_every_pair() {
        let random = &mut StdRng::seed_from_u64(2);
        for _ in 0..10_000 {
            let regions: Vec<_> = (0..5).map(|_| random_region(random, 1)).collect();
            let conflict = |(output, other): (usize, usize)| {
                output < 2 && output != other && share_a_byte(&regions[output], &regions[other])
            };
            match find_conflict(2, 5, |index| regions[index]) {
                Some(pair) => assert!(conflict(pair), "{regions:?}"),
                None => assert!(!(0..10).any(|pair| conflict((pair / 5, pair % 5))), "{regions:?}"),
            }
        }
    }
}
