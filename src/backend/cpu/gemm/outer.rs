//! The kernel for k = 1. There is no sum to keep in registers, and C streams best a column at a time.

use std::marker::PhantomData;

use super::job::Job;
use super::pointer;
use super::simd::{Real, Routine, Simd, prefetch};
use super::tile::{alternate, load_column, scale, scale_add, store_column};
use crate::backend::cpu::simd::AHEAD;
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
        let [a_sign, b_sign] = job.orientations.map(|orientation| if orientation.conjugated { -1.0 } else { 1.0 });
        for j in 0..n {
            // SAFETY: the routine's contract. What is past a column's end is masked.
            unsafe {
                let part = |part: usize| pointer::<R>(b + j * b_step).add(part).read().to_c64().re;
                let element = c64::new(part(0), if PARTS == 2 { b_sign * part(1) } else { 0.0 });
                let (c, signs) = (c + j * c_step, alternate::<S, R>(1.0, a_sign));
                let factors = [job.alpha, element, beta];
                for offset in (0..bytes / S::BYTES).map(|vector| vector * S::BYTES) {
                    prefetch(c + offset + AHEAD);
                    Self::step::<S>([a + offset, c + offset], factors, signs, None);
                }
                if let rest @ 1.. = bytes % S::BYTES {
                    Self::step::<S>([a + bytes - rest, c + bytes - rest], factors, signs, Some(S::mask(rest)));
                }
            }
        }
    }
}

impl<R: Real, const PARTS: usize> Outer<R, PARTS> {
    /// c ← α (a b) + β c, on one vector. The signs conjugate a.
    #[inline(always)]
    unsafe fn step<S: Simd>([a, c]: [usize; 2], [alpha, b, beta]: [c64; 3], signs: S::Vector, mask: Option<S::Mask>) {
        // SAFETY: the routine's contract.
        unsafe {
            let [a] = load_column::<S, 1>(a, mask);
            let product = scale::<S, R, PARTS>(b, if PARTS == 2 { S::multiply::<R>(a, signs) } else { a });
            let mut sum = scale::<S, R, PARTS>(alpha, product);
            if beta != c64::ZERO {
                sum = scale_add::<S, R, PARTS>(beta, load_column::<S, 1>(c, mask)[0], sum);
            }
            store_column::<S, 1>(c, mask, &[sum]);
        }
    }
}
