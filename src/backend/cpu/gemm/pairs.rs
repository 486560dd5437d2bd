//! The kernel for products whose rows would leave half a vector empty. A vector holds two columns of A,
//! interleaved, and meets two consecutive elements of a column of B, repeated. A complex product runs as
//! the real one of twice the rows and twice the depth, so each element of B is a pair.

use std::marker::PhantomData;

use super::dots::add_neighbours;
use super::pointer;
use super::simd::{Real, Routine, Simd};
use super::tile::{Columns, Tiles, load_column, update};

/// Tiles of `HEIGHT` vectors of pairs by `WIDTH` columns, whose totals take `TOTALS` vectors. A is a
/// column-major matrix of pairs with no gaps, where an odd k is padded with zeros. The reals of
/// a pair of B are adjacent, and an element has `PARTS` reals.
pub(super) struct Pairs<R, const PARTS: usize, const HEIGHT: usize, const WIDTH: usize, const TOTALS: usize>(
    PhantomData<R>,
);

impl<R: Real, const PARTS: usize, const HEIGHT: usize, const WIDTH: usize, const TOTALS: usize> Routine
    for Pairs<R, PARTS, HEIGHT, WIDTH, TOTALS>
{
    type Setup = Tiles;

    #[inline(always)]
    unsafe fn run<S: Simd>(tiles: &mut Tiles, a: usize, b: usize, c: usize) {
        // SAFETY: the routine's contract.
        unsafe {
            let mask = S::partial(tiles.last_bytes);
            for [a, b, c] in tiles.repeat.from([a, b, c]) {
                let mut totals = [[S::splat(R::zeroed()); TOTALS]; WIDTH];
                for (totals, sums) in totals.iter_mut().zip(&mut Self::sum::<S>(tiles, a, b)) {
                    totals.copy_from_slice(add_neighbours::<S, R>(sums, 2));
                }
                update::<S, R, PARTS, TOTALS, WIDTH>(tiles, c, mask, totals, false);
            }
        }
    }
}

impl<R: Real, const PARTS: usize, const HEIGHT: usize, const WIDTH: usize, const TOTALS: usize>
    Pairs<R, PARTS, HEIGHT, WIDTH, TOTALS>
{
    #[inline(always)]
    unsafe fn sum<S: Simd>(tiles: &mut Tiles, a: usize, b: usize) -> Columns<S, HEIGHT, WIDTH> {
        let (depth, mut cursor) = (tiles.depth * PARTS, tiles.prefetch.cursor);
        let b_step = tiles.steps[1][0] * (2 / PARTS);
        let at = |pair: usize| [a + pair * HEIGHT * S::BYTES, b + pair * b_step];
        // SAFETY: the routine's contract, and each pair starts within the depth.
        unsafe {
            let mut sums = [[S::splat(R::zeroed()); HEIGHT]; WIDTH];
            if cursor.is_moving() {
                for pair in 0..depth / 2 {
                    cursor.step(&mut tiles.prefetch.queue);
                    Self::step::<S>(&mut sums, tiles, at(pair), true);
                }
                tiles.prefetch.cursor = cursor;
            } else {
                for pair in 0..depth / 2 {
                    Self::step::<S>(&mut sums, tiles, at(pair), true);
                }
            }
            if depth % 2 == 1 {
                Self::step::<S>(&mut sums, tiles, at(depth / 2), false);
            }
            sums
        }
    }

    /// Without a second element, zero stands in for it.
    #[inline(always)]
    unsafe fn step<S: Simd>(sums: &mut Columns<S, HEIGHT, WIDTH>, tiles: &Tiles, [a, b]: [usize; 2], has_second: bool) {
        // SAFETY: the routine's contract.
        unsafe {
            let column = load_column::<S, HEIGHT>(a, None);
            for (j, sums) in sums.iter_mut().enumerate() {
                let first = pointer::<R>(b + tiles.b_column(j));
                let factors = S::splat_pair(if has_second { *first.cast() } else { [*first, R::zeroed()] });
                for (sum, vector) in sums.iter_mut().zip(&column) {
                    *sum = S::multiply_add::<R>(*vector, factors, *sum);
                }
            }
        }
    }
}
