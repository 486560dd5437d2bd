//! Lays a reduction's elements out as the lanes of its kernels, so that memory is read in order.

use std::ops::Range;

use super::terms::*;
use crate::DataType;
use crate::backend::cpu::gemm::{Repeat, advance};
use crate::backend::cpu::runs::offset;
use crate::backend::cpu::simd::{CACHED_BYTES, Compiled, Real, compiled, vector_bytes};
use crate::ops::reduce::{Reduce, Reduction};

/// The lanes that fill every chain of the widest vectors.
pub(super) const GROUP: usize = 8 * CHAINS;
/// The most lanes whose sums are kept at once.
const KEPT: usize = 2048;
/// The rows that stay in the first-level cache through several passes.
const BLOCK_BYTES: usize = 16 << 10;
/// The vectors whose lanes are joined together.
const BATCH: usize = 128;
/// The bytes that a scan needs, for each of two parts.
pub(super) const ROOM: usize = 2 * (KEPT + 8 * BATCH) * size_of::<f64>();

pub(super) struct Scan<'a> {
    reduce: &'a Reduce,
    terms: Compiled<Grid>,
    neighbours: Compiled<()>,
    /// Whether the lanes run across the vectors, and not along each.
    is_across: bool,
    /// Bytes to the next place, vector and member, in X, Y and the weights.
    steps: [[usize; 3]; 3],
    /// Reals in an element, and lanes in one of the processor's vectors.
    parts: usize,
    lanes: usize,
    /// Whether there is an imaginary part to sum.
    has_second: bool,
    /// Whether X is too large to be in the cache.
    is_large: bool,
}

impl<'a> Scan<'a> {
    pub(super) fn new(reduce: &'a Reduce) -> Self {
        let Reduce { reduction, data_type, x, y, weights, .. } = *reduce;
        let is_across = reduce.is_interleaved() && y.steps[1] == 1;
        let size = data_type.size();
        // The steps of an empty operand may be anything.
        let steps = std::array::from_fn(|axis| match reduce.sizes[0] {
            0 => [0; 3],
            _ => [x.steps[axis] * size, y.steps[axis] * size, weights.steps[axis] * data_type.alignment()],
        });
        let is_large = reduce.sizes.iter().fold(size, |bytes, &count| bytes.saturating_mul(count)) > CACHED_BYTES;
        let has_second = reduce.result_is_complex && matches!(reduction, Reduction::Dot | Reduction::WeightedDot);
        let kernel = if data_type.real() == DataType::F64 { kernel::<f64> } else { kernel::<f32> };
        let neighbours =
            if takes_largest(reduction) { compiled::<Neighbours<LARGEST>>() } else { compiled::<Neighbours<SIZE>>() };
        let (parts, lanes) = (1 + usize::from(data_type.is_complex()), vector_bytes() / size_of::<f64>());
        Self {
            reduce,
            terms: kernel(reduce, is_across, has_second),
            neighbours,
            is_across,
            steps,
            parts,
            lanes,
            has_second,
            is_large,
        }
    }

    /// How many vectors one run should take.
    pub(super) fn most_vectors(&self) -> usize {
        if self.is_across { KEPT / self.parts } else { ((1 << 15) / self.reduce.sizes[0].max(1)).clamp(1, KEPT) }
    }

    /// The real and the imaginary parts of each vector's sum, or its largest size, over some places. A real
    /// result leaves the second unspecified.
    ///
    /// # Safety
    /// The descriptor's inputs are valid, and the ranges are within its sizes. There are at most
    /// [`Self::most_vectors`], and the room has [`ROOM`] bytes.
    pub(super) unsafe fn run<'b>(
        &self,
        member: usize,
        vectors: Range<usize>,
        places: Range<usize>,
        room: &'b mut [f64],
    ) -> [&'b mut [f64]; 2] {
        let (Reduce { x, y, weights, .. }, [along, across, members]) = (*self.reduce, self.steps);
        let starts = [x.address, y.address, weights.address];
        let addresses = std::array::from_fn(|operand| {
            let steps = [along[operand], across[operand], members[operand]];
            starts[operand].wrapping_add(offset([places.start, vectors.start, member], steps))
        });
        let (first, second) = room.split_at_mut(room.len() / 2);
        let (mut sums, sizes) = ([first, second], [places.len(), vectors.len()]);
        // SAFETY: the same contract.
        unsafe {
            if self.is_across {
                self.across(addresses, sizes, &mut sums)
            } else {
                self.along(addresses, sizes, &mut sums)
            }
        };
        let [first, second] = sums.map(|sums| &mut sums[..vectors.len()]);
        if self.reduce.result_is_complex && !self.has_second {
            second.fill(0.0);
        }
        [first, second]
    }

    /// Each vector is a slot, whose lanes are then joined. If its elements are apart, each is a term.
    unsafe fn along(&self, addresses: [usize; 3], [length, count]: [usize; 2], sums: &mut [&mut [f64]; 2]) {
        let (Reduce { reduction, x, y, weights, .. }, [along, across, _]) = (*self.reduce, self.steps);
        let is_contiguous =
            [x, y, weights].map(|operand| operand.steps[0]) == [1, 1, usize::from(reduction == Reduction::WeightedDot)];
        let elements = if is_contiguous { self.lanes / self.parts } else { 1 };
        let terms = Repeat { count: length / elements, steps: advance([0; 3], along, elements) };
        for first in (0..count).step_by(BATCH) {
            let (addresses, slots) =
                (advance(addresses, across, first), Repeat { count: BATCH.min(count - first), steps: across });
            let (sums, rest) = (locate(sums, first), length % elements);
            // SAFETY: the contract of `run`.
            unsafe {
                if terms.count > 0 || rest == 0 {
                    self.sum(addresses, [slots, terms], elements * self.parts, false, sums);
                }
                if rest > 0 {
                    let (addresses, last) =
                        (advance(addresses, terms.steps, terms.count), Repeat { count: 1, ..terms });
                    self.sum(addresses, [slots, last], rest * self.parts, terms.count > 0, sums);
                }
                self.join_neighbours(sums, slots.count, self.lanes);
            }
        }
    }

    /// Each real of a row has a lane. Narrow rows with no gaps are folded: several make one that fills the chains.
    unsafe fn across(&self, addresses: [usize; 3], [length, count]: [usize; 2], sums: &mut [&mut [f64]; 2]) {
        let (width, size, step) = (count * self.parts, self.reduce.data_type.size(), self.steps[0]);
        let is_dense = step == [count * size, count * size, 0] && self.reduce.reduction != Reduction::WeightedDot;
        let filling = GROUP >> width.trailing_zeros().min(GROUP.ilog2());
        // The processor fetches memory best in order, so a large block goes one long row at a time.
        let is_in_order = self.is_large && is_dense && filling * width > GROUP;
        let most = if is_dense { 1 << (KEPT / width).min(length / 4).max(1).ilog2() } else { 1 };
        let fold = if is_in_order { most } else { filling.min(most) };
        let (rows, step) = (length / fold, advance([0; 3], step, fold));
        // Otherwise the kernel goes down a block of rows for each group of lanes, so a block should stay in the cache.
        let block = match fold * width {
            _ if is_in_order => 1,
            lanes if lanes == GROUP || lanes <= self.lanes => rows.max(1),
            _ => (BLOCK_BYTES / (fold * count * size)).max(if self.is_large { 4 } else { 2 }),
        };
        // SAFETY: the contract of `run`.
        unsafe {
            for first in (0..rows.max(1)).step_by(block) {
                let terms = Repeat { count: block.min(rows - first), steps: step };
                self.sum_rows(advance(addresses, step, first), fold * width, terms, first > 0, sums);
            }
            let (rest, last) = (length % fold * width, Repeat { count: 1, steps: step });
            self.sum_rows(advance(addresses, step, rows), rest, last, true, sums);
        }
        for sums in &mut sums[..1 + usize::from(self.has_second)] {
            for round in 1..=fold.ilog2() {
                let (own, other) = sums[..2 * (fold >> round) * width].split_at_mut((fold >> round) * width);
                let pairs = own.iter_mut().zip(other);
                match takes_largest(self.reduce.reduction) {
                    true => pairs.for_each(|(own, other)| *own = f64::from_bits(own.to_bits().max(other.to_bits()))),
                    false => pairs.for_each(|(own, other)| *own += *other),
                }
            }
        }
        // SAFETY: the room has the lanes.
        unsafe { self.join_neighbours(locate(sums, 0), count, self.parts) };
    }

    /// Sums rows of `width` reals, lane by lane.
    unsafe fn sum_rows(
        &self,
        addresses: [usize; 3],
        width: usize,
        rows: Repeat,
        continues: bool,
        sums: &mut [&mut [f64]; 2],
    ) {
        let (bytes, shift) = (self.lanes * self.reduce.data_type.alignment(), self.lanes.trailing_zeros());
        let (whole, rest, steps) = (width >> shift, width & (self.lanes - 1), [bytes, bytes, 0]);
        for (first, count, lanes) in [(0, whole, self.lanes), (whole, usize::from(rest > 0), rest)] {
            if count > 0 {
                let (addresses, sums) = (advance(addresses, steps, first), locate(sums, first << shift));
                // SAFETY: the contract of `run`.
                unsafe { self.sum(addresses, [Repeat { count, steps }, rows], lanes, continues, sums) };
            }
        }
    }

    /// With signs s and t for the conjugations, x y = (x′ y′ − s t x″ y″) + i (t x′ y″ + s x″ y′).
    #[inline]
    unsafe fn sum(
        &self,
        addresses: [usize; 3],
        [slots, terms]: [Repeat; 2],
        lanes: usize,
        continues: bool,
        sums: [usize; 2],
    ) {
        let (s, t) = (self.reduce.x.imaginary_sign, self.reduce.y.imaginary_sign);
        let signs = [[1.0, if self.parts == 2 { -s * t } else { 1.0 }], [t, s]];
        let mut grid = Grid { addresses, slots, terms, lanes: (lanes < self.lanes).then_some(lanes), signs, continues };
        // SAFETY: the contract of `run`.
        unsafe { (self.terms)(&mut grid, sums[0], sums[1], 0) };
    }

    unsafe fn join_neighbours(&self, sums: [usize; 2], groups: usize, group: usize) {
        for &sums in &sums[..1 + usize::from(self.has_second)] {
            // SAFETY: the room has the lanes, and whole pairs of vectors.
            unsafe { (self.neighbours)(&mut (), sums, groups * group, group) };
        }
    }
}

/// The addresses of one lane's two sums.
fn locate(sums: &mut [&mut [f64]; 2], lane: usize) -> [usize; 2] {
    sums.each_mut().map(|sums| sums[lane..].as_mut_ptr().expose_provenance())
}

fn takes_largest(reduction: Reduction) -> bool {
    matches!(reduction, Reduction::Largest | Reduction::IndexOfLargest)
}

fn kernel<R: Real>(reduce: &Reduce, is_across: bool, has_second: bool) -> Compiled<Grid> {
    match (reduce.reduction, reduce.data_type.is_complex(), has_second) {
        (Reduction::Dot, _, false) => compiled::<Terms<R, PRODUCT, UNWEIGHTED>>(),
        (Reduction::Dot, _, true) => compiled::<Terms<R, COMPLEX_PRODUCT, UNWEIGHTED>>(),
        (Reduction::WeightedDot, _, false) if is_across => compiled::<Terms<R, PRODUCT, ALL_LANES>>(),
        (Reduction::WeightedDot, _, true) if is_across => compiled::<Terms<R, COMPLEX_PRODUCT, ALL_LANES>>(),
        (Reduction::WeightedDot, false, _) => compiled::<Terms<R, PRODUCT, ONE_LANE>>(),
        (Reduction::WeightedDot, true, false) => compiled::<Terms<R, PRODUCT, TWO_LANES>>(),
        (Reduction::WeightedDot, true, true) => compiled::<Terms<R, COMPLEX_PRODUCT, TWO_LANES>>(),
        (Reduction::Norm, ..) => compiled::<Terms<R, SQUARE, UNWEIGHTED>>(),
        (Reduction::AbsoluteSum, ..) => compiled::<Terms<R, SIZE, UNWEIGHTED>>(),
        (_, false, _) => compiled::<Terms<R, LARGEST, UNWEIGHTED>>(),
        (_, true, _) => compiled::<Terms<R, COMPLEX_LARGEST, UNWEIGHTED>>(),
    }
}
