//! The kernel for thin products: dot products of rows of A and columns of B, with vectors along k.

use std::marker::PhantomData;

use super::pointer;
use super::simd::{Real, Routine, Simd};
use super::tile::{Tiles, alternate, load_column, scale, scale_add};

/// The most reals in a tile, rounded up to whole vectors.
const SUMS: usize = 32;

/// Tiles of `ROWS` by `WIDTH` elements, at the addresses of A, B and C. An element has `PARTS` reals.
pub(super) struct Dots<R, const PARTS: usize, const ROWS: usize, const WIDTH: usize>(PhantomData<R>);

/// A tile's reals, column by column, each spread over the lanes of a vector.
type Sums<S, const PARTS: usize, const ROWS: usize, const WIDTH: usize> = [[[<S as Simd>::Vector; PARTS]; ROWS]; WIDTH];

impl<R: Real, const PARTS: usize, const ROWS: usize, const WIDTH: usize> Routine for Dots<R, PARTS, ROWS, WIDTH> {
    type Setup = Tiles;

    #[inline(always)]
    unsafe fn run<S: Simd>(tiles: &mut Tiles, a: usize, b: usize, c: usize) {
        for [a, b, c] in tiles.repeat.from([a, b, c]) {
            // SAFETY: the routine's contract.
            unsafe {
                let mut sums = Self::sum::<S>(tiles, a, b);
                let sums = sums.as_flattened_mut().as_flattened_mut();
                Self::update::<S>(tiles, add_neighbours::<S, R>(sums, S::BYTES / size_of::<R>()), c);
            }
        }
    }
}

impl<R: Real, const PARTS: usize, const ROWS: usize, const WIDTH: usize> Dots<R, PARTS, ROWS, WIDTH> {
    #[inline(always)]
    unsafe fn sum<S: Simd>(tiles: &mut Tiles, a: usize, b: usize) -> Sums<S, PARTS, ROWS, WIDTH> {
        let (bytes, mut cursor) = (tiles.depth * PARTS * size_of::<R>(), tiles.prefetch.cursor);
        let offsets = (0..bytes / S::BYTES).map(|vector| vector * S::BYTES);
        // SAFETY: the routine's contract. What is past the depth is masked.
        unsafe {
            let mut sums = [[[S::splat(R::zeroed()); PARTS]; ROWS]; WIDTH];
            if cursor.is_moving() {
                for offset in offsets {
                    cursor.step(&mut tiles.prefetch.queue);
                    Self::step::<S>(&mut sums, tiles, [a + offset, b + offset], None);
                }
                tiles.prefetch.cursor = cursor;
            } else {
                for offset in offsets {
                    Self::step::<S>(&mut sums, tiles, [a + offset, b + offset], None);
                }
            }
            if let rest @ 1.. = bytes % S::BYTES {
                Self::step::<S>(&mut sums, tiles, [a + bytes - rest, b + bytes - rest], Some(S::mask(rest)));
            }
            if PARTS == 2 {
                // The lanes hold (a′ b′, a″ b″) and (a″ b′, a′ b″).
                let [s, t] = tiles.signs();
                let signs = [alternate::<S, R>(1.0, -s * t), alternate::<S, R>(s, t)];
                for (index, sum) in sums.as_flattened_mut().as_flattened_mut().iter_mut().enumerate() {
                    *sum = S::multiply::<R>(*sum, signs[index % 2]);
                }
            }
            sums
        }
    }

    #[inline(always)]
    unsafe fn step<S: Simd>(
        sums: &mut Sums<S, PARTS, ROWS, WIDTH>,
        tiles: &Tiles,
        [a, b]: [usize; 2],
        mask: Option<S::Mask>,
    ) {
        // SAFETY: the routine's contract.
        unsafe {
            let mut rows = [[S::splat(R::zeroed()); PARTS]; ROWS];
            for (i, row) in rows.iter_mut().enumerate() {
                let [vector] = load_column::<S, 1>(a + i * tiles.steps[0][0], mask);
                row[PARTS - 1] = S::swap_pairs::<R>(vector);
                row[0] = vector;
            }
            for (j, sums) in sums.iter_mut().enumerate() {
                let [vector] = load_column::<S, 1>(b + tiles.b_column(j), mask);
                for (sum, row) in sums.as_flattened_mut().iter_mut().zip(rows.as_flattened()) {
                    *sum = S::multiply_add::<R>(*row, vector, *sum);
                }
            }
        }
    }

    /// C ← α totals + β C, where the lanes of the totals are the tile's reals.
    #[inline(always)]
    unsafe fn update<S: Simd>(tiles: &Tiles, totals: &[S::Vector], c: usize) {
        let &Tiles { alpha, beta, reads_c, steps: [_, _, [down, across]], .. } = tiles;
        let mut values = [R::zeroed(); SUMS];
        let values = values.as_mut_ptr();
        let places = |i: usize, j: usize| {
            (values.cast::<[R; PARTS]>().wrapping_add(j * ROWS + i), pointer::<[R; PARTS]>(c + i * down + j * across))
        };
        // SAFETY: the routine's contract, and the values have room for the totals.
        unsafe {
            for j in 0..if reads_c { WIDTH } else { 0 } {
                (0..ROWS).map(|i| places(i, j)).for_each(|(value, element)| *value = *element);
            }
            for (index, total) in totals.iter().enumerate() {
                let (vector, product) = (values.cast::<S::Vector>().add(index), scale::<S, R, PARTS>(alpha, *total));
                vector.write_unaligned(match reads_c {
                    false => product,
                    true => scale_add::<S, R, PARTS>(beta, vector.read_unaligned(), product),
                });
            }
            for j in 0..WIDTH {
                if down == size_of::<[R; PARTS]>() {
                    let (value, element) = places(0, j);
                    element.copy_from_nonoverlapping(value, ROWS);
                } else {
                    (0..ROWS).map(|i| places(i, j)).for_each(|(value, element)| *element = *value);
                }
            }
        }
    }
}

/// Adds up each `count` consecutive lanes, a power of two up to 16. The totals stay in order.
///
/// # Safety
/// The processor has `S`.
#[inline(always)]
pub(super) unsafe fn add_neighbours<S: Simd, R: Real>(vectors: &mut [S::Vector], count: usize) -> &[S::Vector] {
    // A loop over the rounds would not be unrolled, and would keep the vectors in memory.
    #[inline(always)]
    unsafe fn halve<S: Simd, R: Real>(vectors: &mut [S::Vector], is_wanted: bool) -> &mut [S::Vector] {
        let length = vectors.len();
        if !is_wanted {
            return vectors;
        }
        for pair in 0..length.div_ceil(2) {
            // SAFETY: the caller's contract.
            vectors[pair] = unsafe { S::add_pairs::<R>(vectors[2 * pair], vectors[(2 * pair + 1).min(length - 1)]) };
        }
        &mut vectors[..length.div_ceil(2)]
    }
    // SAFETY: the caller's contract.
    unsafe {
        let vectors = halve::<S, R>(halve::<S, R>(vectors, count >= 2), count >= 4);
        halve::<S, R>(halve::<S, R>(vectors, count >= 8), count >= 16)
    }
}
