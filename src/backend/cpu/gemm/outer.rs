//! The kernel for k = 1. There is no sum to keep in registers, and C streams best a column at a time.

use std::marker::PhantomData;

use super::job::Job;
use super::pointer;
use super::simd::{AHEAD, Real, Routine, Simd, prefetch};
use super::tile::{alternate, load_column, scale, scale_add, signs, store_column};
use crate::c64;

/// Whether a job of a full precision has k = 1, and long, contiguous columns of A and C.
#[inline]
pub(super) fn is_outer(job: &Job) -> bool {
    let ([m, _, k], size) = (job.sizes(), job.precision.input.size());
    k == 1 && m * size >= 1024 && job.band.is_none() && job.steps()[0][0] == size
}

/// Runs a job for which [`is_outer`] holds, at the addresses of A, B and C. An element has `PARTS` reals.
pub(super) struct Outer<R, const PARTS: usize>(PhantomData<R>);

impl<R: Real, const PARTS: usize> Routine for Outer<R, PARTS> {
    type Setup = Job;

    #[inline(always)]
    unsafe fn run<S: Simd>(job: &mut Job, a: usize, b: usize, c: usize) {
        let ([m, n, _], [_, [_, b_step], [_, c_step]]) = (job.sizes(), job.steps());
        let (bytes, beta) = (m * size_of::<[R; PARTS]>(), job.beta);
        let [a_sign, b_sign] = signs(job.orientations.map(|orientation| orientation.conjugated));
        for j in 0..n {
            // SAFETY: the routine's contract.
            unsafe {
                let part = |part: usize| pointer::<R>(b + j * b_step).add(part).read().to_c64().re;
                let element = c64::new(part(0), if PARTS == 2 { b_sign * part(1) } else { 0.0 });
                let factor = if job.alpha.im == 0.0 { element * job.alpha.re } else { element * job.alpha };
                // Each call is compiled apart, so that the usual β costs nothing.
                match beta == c64::ONE {
                    true => Self::column::<S>([a, c + j * c_step], bytes, [factor, c64::ONE], a_sign),
                    false => Self::column::<S>([a, c + j * c_step], bytes, [factor, beta], a_sign),
                }
            }
        }
    }
}

impl<R: Real, const PARTS: usize> Outer<R, PARTS> {
    /// c ← factor a + β c, where the sign goes with the imaginary parts of a.
    #[inline(always)]
    pub(super) unsafe fn column<S: Simd>([a, c]: [usize; 2], bytes: usize, [factor, beta]: [c64; 2], sign: f64) {
        // SAFETY: the routine's contract. What is past the column's end is masked.
        unsafe {
            let signs = alternate::<S, R>(1.0, sign);
            let step = std::convert::identity(
                #[inline(always)]
                |offset: usize, mask| {
                    let [a] = load_column::<S, 1>(a + offset, mask);
                    let a = if PARTS == 2 { S::multiply::<R>(a, signs) } else { a };
                    let sum = match beta == c64::ZERO {
                        true => scale::<S, R, PARTS>(factor, a),
                        false => scale_add::<S, R, PARTS>(
                            factor,
                            a,
                            scale::<S, R, PARTS>(beta, load_column::<S, 1>(c + offset, mask)[0]),
                        ),
                    };
                    store_column::<S, 1>(c + offset, mask, &[sum]);
                },
            );
            for offset in (0..bytes / S::BYTES).map(|vector| vector * S::BYTES) {
                prefetch(c + offset + AHEAD);
                step(offset, None);
            }
            if let rest @ 1.. = bytes % S::BYTES {
                step(bytes - rest, Some(S::mask(rest)));
            }
        }
    }
}
