//! y ← α A x + β y from one triangle of A, which is read from memory once.

use devblas_lapack::with_stack;
use faer::dyn_stack::StackReq;

use super::Threads;
use super::dense::{Standard, for_type, share};
use super::geam::rows_in;
use super::gemm::add_hermitian_product;
use super::simd::vectorised;
use crate::ops::matrix_vector::Hemv;
use crate::{Result, Triangle, c64};

/// Independent sums along a column, so that the compiler vectorises its dot.
const LANES: usize = 8;

/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run).
pub(super) unsafe fn run(threads: &Threads, hemv: &Hemv) -> Result<()> {
    let member = for_type!(hemv.data_type, member);
    // SAFETY: the caller's contract, and each member is visited once.
    share(threads, hemv.batch, (8 * hemv.order) as f64 * hemv.order as f64, &|index, _| unsafe { member(hemv, index) })
}

/// # Safety
/// The descriptor's memory is valid for `T`, and nothing else touches this member of y.
unsafe fn member<T: Standard>(hemv: &Hemv, index: usize) -> Result<()> {
    let Hemv { order, mirror, operands: [a, x, y], .. } = *hemv;
    // SAFETY: the caller's contract.
    let (a, x, mut y) =
        unsafe { (a.input::<T>(index, order, order), x.input::<T>(index, 1, order), y.output::<T>(index, 1, order)) };
    // Σ ā x is the conjugate of Σ a x̄.
    let mirrored = |value: T| if mirror.hermitian { T::conj_impl(&value) } else { value };
    // The eigensolver's kernel takes several columns at once.
    let has_kernel = mirror.stored == Triangle::Lower && (mirror.hermitian || !T::DATA_TYPE.is_complex());
    with_stack(StackReq::new::<T>(2 * order), |stack| {
        let (packed, stack) = stack.make_with(order, |j| if has_kernel { x[(0, j)] } else { mirrored(x[(0, j)]) });
        let (mut sums, _) = stack.make_with(order, |_| T::zeroed());
        if has_kernel {
            add_hermitian_product(a, 0..order, &packed, &mut sums)?;
        } else {
            vectorised(
                &mut *sums,
                #[inline(always)]
                |sums| {
                    for (j, column) in a.col_iter().filter_map(|column| column.try_as_col_major()).enumerate() {
                        let (column, rows, own) =
                            (column.as_slice(), rows_in(mirror.stored, false, j, 0..order), x[(0, j)]);
                        let dot = add_and_dot(&column[rows.clone()], own, &mut sums[rows.clone()], &packed[rows]);
                        sums[j] +=
                            mirrored(dot) + if mirror.hermitian { column[j].real_part() } else { column[j] } * own;
                    }
                },
            );
        }
        let (alpha, beta) = (T::from_c64(hemv.alpha), T::from_c64(hemv.beta));
        for (j, sum) in sums.iter().enumerate() {
            y[(0, j)] = sum.times(alpha) + if hemv.beta == c64::ZERO { T::zeroed() } else { y[(0, j)].times(beta) };
        }
        Ok(())
    })?
}

/// Adds `factor` times the column to `sums`, and returns its dot with `x`.
#[inline(always)]
fn add_and_dot<T: Standard>(column: &[T], factor: T, sums: &mut [T], x: &[T]) -> T {
    let ((column, column_rest), (x, x_rest)) = (column.as_chunks::<LANES>(), x.as_chunks::<LANES>());
    let ((sums, sums_rest), mut lanes, mut dot) = (sums.as_chunks_mut::<LANES>(), [T::zeroed(); LANES], T::zeroed());
    for ((&a, &x), sums) in column.iter().zip(x).zip(sums) {
        let mut added = *sums;
        for lane in 0..LANES {
            added[lane] += a[lane] * factor;
            lanes[lane] += a[lane] * x[lane];
        }
        *sums = added;
    }
    for ((&a, &x), sum) in column_rest.iter().zip(x_rest).zip(sums_rest) {
        *sum += a * factor;
        dot += a * x;
    }
    lanes.into_iter().fold(dot, |sum, lane| sum + lane)
}
