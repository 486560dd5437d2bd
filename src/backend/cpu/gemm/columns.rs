//! The kernel for a matrix times a vector. Whole columns are read in order, a few at a time, so that a line
//! of the cache is fetched once even where the vectors straddle it.

use std::marker::PhantomData;
use std::mem::MaybeUninit;

use super::job::Job;
use super::outer::Outer;
use super::pointer;
use super::simd::{CACHE_LINE, Doubles, Real, Routine, Simd};
use super::tile::{alternate, signs};

/// The columns that share a pass over C.
const COLUMNS: usize = 4;
/// The most bytes in a column.
const LONGEST: usize = 32 << 10;

/// Whether a job of a full precision has n = 1, and long, contiguous columns of A whose sum stays in the cache.
#[inline]
pub(super) fn is_by_columns(job: &Job) -> bool {
    let ([m, n, k], size) = (job.sizes(), job.precision.input.size());
    n == 1
        && k >= COLUMNS
        && (1 << 10..=LONGEST).contains(&(m * size))
        && job.band.is_none()
        && job.steps()[0][0] == size
}

/// Runs a job for which [`is_by_columns`] holds, at the addresses of A, B and C. An element has `PARTS` reals.
pub(super) struct ByColumns<R, const PARTS: usize>(PhantomData<R>);

impl<R: Real, const PARTS: usize> Routine for ByColumns<R, PARTS> {
    type Setup = Job;

    #[inline(always)]
    unsafe fn run<S: Simd>(job: &mut Job, a: usize, b: usize, c: usize) {
        let ([m, _, k], [[_, a_step], [b_step, _], _]) = (job.sizes(), job.steps());
        let (bytes, signs) = (m * size_of::<[R; PARTS]>(), signs(job.orientations.map(|own| own.conjugated)));
        let mut room = MaybeUninit::<[u8; LONGEST + 2 * CACHE_LINE]>::uninit();
        let sums = room.as_mut_ptr().expose_provenance().next_multiple_of(CACHE_LINE);
        // SAFETY: the routine's contract, and the room has a whole vector for each of C's.
        unsafe {
            pointer::<u8>(sums).write_bytes(0, bytes.next_multiple_of(S::BYTES));
            let at = |l: usize| [a + l * a_step, b + l * b_step, sums];
            for group in 0..k / COLUMNS {
                Self::add::<S, COLUMNS>(at(group * COLUMNS), [a_step, b_step], bytes, signs);
            }
            for l in k - k % COLUMNS..k {
                Self::add::<S, 1>(at(l), [a_step, b_step], bytes, signs);
            }
            Outer::<R, PARTS>::column::<S>([sums, c], bytes, [job.alpha, job.beta], 1.0);
        }
    }
}

impl<R: Real, const PARTS: usize> ByColumns<R, PARTS> {
    /// Adds `N` columns of A, each times its element of B, to the sums. With signs s and t for the conjugations,
    /// a b = (a′, a″) (b′, s b′) + (a″, a′) (−s t b″, t b″).
    #[inline(always)]
    unsafe fn add<S: Simd, const N: usize>(
        [a, b, sums]: [usize; 3],
        [a_step, b_step]: [usize; 2],
        bytes: usize,
        [s, t]: [f64; 2],
    ) {
        // SAFETY: the routine's contract. What is past a column's end is masked.
        unsafe {
            let signs = [alternate::<S, R>(1.0, if PARTS == 2 { s } else { 1.0 }), alternate::<S, R>(-s * t, t)];
            let mut factors = [[S::splat(R::zeroed()); PARTS]; N];
            for (l, factors) in factors.iter_mut().enumerate() {
                for (part, factor) in factors.iter_mut().enumerate() {
                    *factor = S::multiply::<R>(S::splat(*pointer::<R>(b + l * b_step).add(part)), signs[part]);
                }
            }
            let step = std::convert::identity(
                #[inline(always)]
                |offset: usize, bytes: Option<usize>| {
                    let mut sum = S::load(sums + offset);
                    for (l, factors) in factors.iter().enumerate() {
                        let column = S::read(a + l * a_step + offset, bytes);
                        for (column, factor) in [column, S::swap_pairs::<R>(column)].into_iter().zip(factors) {
                            sum = S::multiply_add::<R>(column, *factor, sum);
                        }
                    }
                    S::store(sums + offset, sum);
                },
            );
            for vector in 0..bytes / S::BYTES {
                step(vector * S::BYTES, None);
            }
            if let rest @ 1.. = bytes % S::BYTES {
                step(bytes - rest, Some(rest));
            }
        }
    }
}
