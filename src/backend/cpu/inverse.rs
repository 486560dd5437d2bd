//! The inverse of a triangle, in place, by halves, and with it that of a factored matrix.

use std::cell::Cell;

use faer::perm::swap_cols_idx;
use faer::reborrow::ReborrowMut;

use super::dense::Standard;
use super::gemm::Band;
use super::scratch::{Scratch, with_scratch};
use super::{Threads, triangular};
use crate::ops::arguments::Placement;
use crate::ops::triangular::{Action, Triangular};
use crate::{Diagonal, Result, Side, Triangle};

/// Up to this order, the inverse is the solution for the identity.
const SMALL_ORDER: usize = 32;

thread_local! {
    static IDENTITY: Scratch = const { Cell::new(Vec::new()) };
}

/// B ← U⁻¹ L⁻¹ P, where B is the identity. Inverting L first spares a third of a solve's flops.
///
/// # Safety
/// Both are one matrix of `T` with a row for each pivot, which is in range. Nothing else touches B.
pub(super) unsafe fn from_factors<T: Standard>(
    threads: &Threads,
    factors: Placement,
    pivots: &[i64],
    b: Placement,
) -> Result<()> {
    let (order, size) = (pivots.len(), size_of::<T>());
    let action = Action { side: Side::Left, triangle: Triangle::Upper, diagonal: Diagonal::NonUnit, solves: true };
    let (data_type, sizes, orientation, alpha) = (T::DATA_TYPE, [order, order, 1], Default::default(), 1.0.into());
    let [from, to] = [factors, b].map(|matrix| (matrix.address, matrix.leading_dimension * size));
    // SAFETY: the caller's contract.
    let mut inverse = unsafe {
        Band::new(Triangle::Lower).seen_from(0, 1).copy([order; 2], size, from, to);
        invert::<T>(threads, b, order, (Triangle::Lower, Diagonal::Unit))?;
        triangular::run(
            threads,
            &Triangular { data_type, sizes, action, orientation, alpha, a: factors, b, source: b },
        )?;
        b.output::<T>(0, order, order)
    };
    for (column, &pivot) in pivots.iter().enumerate().rev() {
        swap_cols_idx(inverse.rb_mut(), column, pivot as usize - 1);
    }
    Ok(())
}

/// With P and Q on the diagonal, the block B between them becomes −P⁻¹ B Q⁻¹, where P has B's rows.
///
/// # Safety
/// `a` is one matrix of `T` with this order, and nothing else touches its triangle.
pub(super) unsafe fn invert<T: Standard>(
    threads: &Threads,
    a: Placement,
    order: usize,
    (triangle, diagonal): (Triangle, Diagonal),
) -> Result<()> {
    let solve = |side, alpha: f64, [rows, cols]: [usize; 2], a, b| {
        let (action, sizes) = (Action { side, triangle, diagonal, solves: true }, [rows, cols, 1]);
        let (data_type, orientation, alpha) = (T::DATA_TYPE, Default::default(), alpha.into());
        // SAFETY: the caller's contract, and each B is apart from its A.
        unsafe {
            triangular::run(threads, &Triangular { data_type, sizes, action, orientation, alpha, a, b, source: b })
        }
    };
    if order <= SMALL_ORDER {
        return with_scratch(&IDENTITY, order * order * size_of::<T>(), |room| {
            let (identity, size) = (bytemuck::cast_slice_mut::<_, T>(room), size_of::<T>());
            identity.fill(T::zeroed());
            identity.iter_mut().step_by(order + 1).for_each(|element| *element = T::one_impl());
            let address = identity.as_mut_ptr().expose_provenance();
            solve(Side::Left, 1.0, [order; 2], a, Placement { address, leading_dimension: order, ..a })?;
            // Seen from one row or column on, a triangle leaves out the diagonal.
            let skipped = usize::from(diagonal == Diagonal::Unit);
            let (i, j) = if triangle == Triangle::Lower { (0, skipped) } else { (skipped, 0) };
            let (band, to) = (Band::new(triangle).seen_from(i, j), (a.address, a.leading_dimension * size));
            // SAFETY: the caller's contract, and the room has the inverse.
            unsafe { band.copy([order; 2], size, (address, order * size), to) };
            Ok(())
        });
    }
    let half = (order / 2).next_multiple_of(16);
    let at =
        |i: usize, j: usize| Placement { address: a.address + (i + j * a.leading_dimension) * size_of::<T>(), ..a };
    let halves = [(0, half), (half, order - half)];
    let [(i, rows), (j, cols)] = if triangle == Triangle::Upper { halves } else { [halves[1], halves[0]] };
    solve(Side::Left, -1.0, [rows, cols], at(i, i), at(i, j))?;
    solve(Side::Right, 1.0, [rows, cols], at(j, j), at(i, j))?;
    // SAFETY: the caller's contract, and both halves are within the triangle.
    halves
        .into_iter()
        .try_for_each(|(first, order)| unsafe { invert::<T>(threads, at(first, first), order, (triangle, diagonal)) })
}
