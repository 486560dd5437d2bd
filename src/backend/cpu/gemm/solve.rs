//! Triangular solves with many right-hand sides, as X T = α B, a strip of X's rows at a time.
//!
//! A strip is copied to the cache and solved there, panel by panel: a tile takes off what the solved
//! columns give, and substitution does the rest. Meanwhile the tiles fetch the next strip.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::cast_slice_mut;

use super::job::Stored;
use super::kernels::{InstructionSet, Kernels};
use super::prefetch::Prefetch;
use super::scratch::{Scratch, with_scratch};
use super::simd::{Real, Routine, Simd};
use super::split::Split;
use super::tile::{Tiles, WIDEST, load_column, scale, scale_add};
use super::{Threads, for_type, pointer, useful_threads};
use crate::ops::triangular::Triangular;
use crate::{Diagonal, Element, Result, Side, Triangle, c64};

thread_local! {
    static STRIP: Scratch = const { Cell::new(Vec::new()) };
}

/// One member's X T = α B. A solve from the left is its transpose.
struct System<'a> {
    operation: &'a Triangular,
    kernels: &'a Kernels,
    order: usize,
    /// Whether T is upper, so that the first column is solved first.
    is_forward: bool,
    /// Each is an address, and the bytes down and across.
    t: (usize, [usize; 2]),
    x: (usize, [usize; 2]),
}

/// Runs a solve if its triangle fits the cache and its right-hand sides fill a strip, and says whether it did.
///
/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run).
pub(in super::super) unsafe fn try_solve(threads: &Threads, operation: &Triangular) -> Result<bool> {
    let &Triangular { data_type, sizes: [rows, cols, batch], action, orientation, a, b, .. } = operation;
    let (kernels, on_left) = (InstructionSet::chosen()?.kernels(data_type), action.side == Side::Left);
    let ((order, sides), size) = (if on_left { (rows, cols) } else { (cols, rows) }, kernels.size);
    let strip = kernels.elements(kernels.strip_bytes());
    if !action.solves || order > 1024 || order * order * size > 8 << 20 || 2 * sides < strip {
        return Ok(false);
    }
    let transposed = orientation.transposed != on_left;
    let steps = |leading: usize, transposed| if transposed { [leading * size, size] } else { [size, leading * size] };
    let useful = useful_threads(threads, data_type, [sides, order, order.div_ceil(2)], batch);
    let strips = sides.div_ceil(strip);
    let parts = Split::into_parts(strips, if useful == 1 { 1 } else { (4 * useful).div_ceil(batch).min(strips) });
    let task = |index: usize| {
        let (member, (first, count)) = (index / parts.count(), parts.part(index % parts.count()));
        let system = System {
            operation,
            kernels,
            order,
            is_forward: action.triangle.transposed_if(transposed) == Triangle::Upper,
            t: (a.member(member, data_type), steps(a.leading_dimension, transposed)),
            x: (b.member(member, data_type), steps(b.leading_dimension, on_left)),
        };
        // SAFETY: the caller's contract, and each task has its own rows.
        unsafe { system.solve(first * strip..sides.min((first + count) * strip)) }
    };
    match useful {
        1 => (0..batch).for_each(task),
        _ => threads.for_each(batch * parts.count(), &task)?,
    }
    Ok(true)
}

impl System<'_> {
    /// The first column and the width of each panel, in the order of solving.
    fn panels(&self) -> impl Iterator<Item = (usize, usize)> {
        let widest = self.kernels.tiles[self.kernels.strip - 1].len();
        let mirrored = |(first, width)| (if self.is_forward { first } else { self.order - first - width }, width);
        Split::at_most(self.order, widest).parts().map(mirrored)
    }

    /// A panel's columns, in the order of solving.
    fn columns(&self, (first, width): (usize, usize)) -> impl Iterator<Item = usize> + Clone {
        (0..width).map(move |index| first + if self.is_forward { index } else { width - 1 - index })
    }

    /// What [`Substitute`] takes of T, for one panel after another.
    unsafe fn list_factors(&self, factors: &mut [c64]) {
        unsafe fn read<T: Element>(address: usize) -> c64 {
            // SAFETY: the contract of `try_solve`, and the element is in T's triangle.
            unsafe { pointer::<T>(address).read() }.to_c64()
        }
        let (Triangular { data_type, action, orientation, .. }, (t, [down, across])) = (self.operation, self.t);
        let element = |l: usize, j: usize| {
            // SAFETY: as above.
            let value = unsafe { for_type!(data_type, read)(t + l * down + j * across) };
            if orientation.conjugated { value.conj() } else { value }
        };
        let factor = |l, j| match (l == j, action.diagonal) {
            (false, _) => -element(l, j),
            (true, Diagonal::Unit) => c64::ONE,
            (true, _) if element(j, j).im == 0.0 => element(j, j).re.recip().into(),
            (true, _) => element(j, j).finv(),
        };
        let mut slots = factors.iter_mut();
        for columns in self.panels().map(|panel| self.columns(panel)) {
            for (index, j) in columns.clone().enumerate() {
                columns.clone().take(index + 1).zip(&mut slots).for_each(|(l, slot)| *slot = factor(l, j));
            }
        }
    }

    /// # Safety
    /// As for [`try_solve`], on these rows of X.
    unsafe fn solve(&self, rows: Range<usize>) {
        let Self { kernels, order, x: (x, [down, across]), .. } = *self;
        let (line, size) = (kernels.strip_bytes(), kernels.size);
        let strip = |first: usize| (x + first * down, kernels.elements(line).min(rows.end - first));
        let conjugated = [false, self.operation.orientation.conjugated];
        let mut tiles = Tiles::new([[size, line], self.t.1, [size, line]], conjugated, -c64::ONE, self.operation.alpha);
        tiles.last_bytes = kernels.vector_bytes;
        with_scratch(&STRIP, order * (line + WIDEST * size_of::<c64>()), |room| {
            let (copy, factors) = room.split_at_mut(order * line);
            // SAFETY: the caller's contract.
            unsafe { self.list_factors(cast_slice_mut(factors)) };
            for first in rows.clone().step_by(kernels.elements(line)) {
                let ((address, height), next) = (strip(first), strip((first + kernels.elements(line)).min(rows.end)));
                if height * size < line {
                    // The unused rows are solved too, and what an earlier call left there could be slow.
                    copy.fill(0);
                }
                let next = Stored::new(next.0, [next.1, order], [down, across]);
                let steps = self.panels().count() * order / 2;
                tiles.prefetch = Prefetch::new([next, Stored::default(), Stored::default()], steps);
                let copy = copy.as_mut_ptr().expose_provenance();
                // SAFETY: the caller's contract, and the copy holds a strip.
                unsafe {
                    kernels.copy([height, order], (address, [down, across]), (copy, line));
                    self.solve_strip(&mut tiles, copy, factors.as_ptr().expose_provenance());
                    match down == size {
                        true => kernels.copy([height, order], (copy, [size, line]), (address, across)),
                        false => kernels.copy([order, height], (copy, [line, size]), (address, down)),
                    }
                }
            }
        });
    }

    unsafe fn solve_strip(&self, tiles: &mut Tiles, strip: usize, mut factors: usize) {
        let (kernels, line, (t, [down, across])) = (self.kernels, self.kernels.strip_bytes(), self.t);
        for (j, width) in self.panels() {
            let solved = if self.is_forward { 0..j } else { j + width..self.order };
            let (first, mut step) = if self.is_forward { (j, line) } else { (j + width - 1, line.wrapping_neg()) };
            tiles.depth = solved.len();
            let (a, b) = (strip + solved.start * line, t + solved.start * down + j * across);
            // SAFETY: the contract of `solve`, and the factors are the panel's.
            unsafe {
                kernels.tiles[kernels.strip - 1][width - 1](tiles, a, b, strip + j * line);
                (kernels.substitute)(&mut step, strip + first * line, width, factors);
            }
            factors += width * (width + 1) / 2 * size_of::<c64>();
        }
    }
}

/// xⱼ ← (xⱼ + Σ fₗ xₗ) fⱼ over l < j, for each column of `HEIGHT` vectors in turn. It takes the step
/// between columns, the first one's address, their number, and the address of all the factors.
pub(super) struct Substitute<R, const PARTS: usize, const HEIGHT: usize>(PhantomData<R>);

impl<R: Real, const PARTS: usize, const HEIGHT: usize> Routine for Substitute<R, PARTS, HEIGHT> {
    type Setup = usize;

    #[inline(always)]
    unsafe fn run<S: Simd>(&mut step: &mut usize, first: usize, width: usize, factors: usize) {
        let (column, mut factor) = (|j: usize| first.wrapping_add(j.wrapping_mul(step)), pointer::<c64>(factors));
        for j in 0..width {
            // SAFETY: the routine's contract.
            unsafe {
                let mut sums = load_column::<S, HEIGHT>(column(j), None);
                for l in 0..j {
                    for (sum, solved) in sums.iter_mut().zip(&load_column::<S, HEIGHT>(column(l), None)) {
                        *sum = scale_add::<S, R, PARTS>(*factor.add(l), *solved, *sum);
                    }
                }
                let last = *factor.add(j);
                for (i, sum) in sums.iter().enumerate() {
                    S::store(column(j) + i * S::BYTES, scale::<S, R, PARTS>(last, *sum));
                }
                factor = factor.add(j + 1);
            }
        }
    }
}
