//! The pass that looks a matrix over before it is factored.

use std::marker::PhantomData;

use faer::MatRef;

use super::geam::rows_in;
use super::simd::{Doubles, Real, Routine, Simd, Stored, compiled};
use crate::ops::solvers::Survey;
use crate::{DataType, Diagonal, Element, Triangle};

/// A's columns are contiguous, and its type is standard.
pub(super) fn survey<T: Element>(a: MatRef<'_, T>, part: Option<(Triangle, Diagonal)>) -> Survey {
    let (rows, with_diagonal) = (a.nrows(), !matches!(part, Some((_, Diagonal::Unit))));
    assert!(a.row_stride() == 1 && T::DATA_TYPE.alignment() >= 4);
    let kernel =
        if T::DATA_TYPE.real() == DataType::F64 { compiled::<Largest<f64>>() } else { compiled::<Largest<f32>>() };
    let mut pass = Pass { sizes: [rows, a.ncols()], triangle: part.map(|part| part.0), with_diagonal, largest: 0.0 };
    // SAFETY: the matrix is borrowed, and has that type and leading dimension.
    unsafe { kernel(&mut pass, a.as_ptr().expose_provenance(), size_of::<T>(), a.col_stride() as usize) };
    let zero = (0..rows.min(a.ncols())).find(|&row| with_diagonal && a[(row, row)] == T::zeroed());
    Survey { largest: pass.largest, rows_from_zero: zero.map_or(0, |row| (rows - row) as u64) }
}

struct Pass {
    sizes: [usize; 2],
    triangle: Option<Triangle>,
    with_diagonal: bool,
    largest: f64,
}

/// Finds the largest part, or a NaN. It takes the address, the bytes in an element and the leading dimension.
struct Largest<R>(PhantomData<R>);

impl<R: Real> Routine for Largest<R> {
    type Setup = Pass;

    #[inline(always)]
    unsafe fn run<S: Simd>(pass: &mut Pass, a: usize, size: usize, step: usize) {
        let (Pass { sizes: [rows, cols], triangle, with_diagonal, .. }, parts) = (&*pass, size / size_of::<R>());
        // SAFETY: the routine's contract. What is past a column's part is masked, and a vector is lanes.
        unsafe {
            let mut largest = S::splat(0f64);
            for j in 0..*cols {
                let rows = triangle.map_or(0..*rows, |triangle| rows_in(triangle, *with_diagonal, j, 0..*rows));
                let (start, reals) = (a + (j * step + rows.start) * size, rows.len() * parts);
                let at = |vector: usize| start + vector * S::LANES * size_of::<R>();
                let mut own = S::abs::<f64>(R::zeroed().load::<S>(at(reals / S::LANES), Some(reals % S::LANES)));
                for vector in 0..reals / S::LANES {
                    own = S::larger(own, S::abs::<f64>(R::zeroed().load::<S>(at(vector), None)));
                }
                largest = S::larger(largest, own);
            }
            let bits = std::slice::from_raw_parts((&raw const largest).cast::<u64>(), S::LANES);
            pass.largest = f64::from_bits(bits.iter().fold(0, |most, &bits| most.max(bits)));
        }
    }
}
