//! The Cholesky factorisation, which touches only the lower triangle.

use faer::dyn_stack::MemStack;
use faer::linalg::cholesky::llt::factor::{LltError, cholesky_in_place, cholesky_in_place_scratch};
use faer::linalg::matmul::triangular::BlockStructure::{Rectangular, TriangularLower};
use faer::linalg::matmul::triangular::matmul;
use faer::linalg::triangular_solve::solve_lower_triangular_in_place;
use faer::linalg::{temp_mat_scratch, temp_mat_zeroed};
use faer::mat::AsMatMut;
use faer::reborrow::{Reborrow, ReborrowMut};
use faer::{Accum, MatMut, Par};

use crate::{Lapack, Result, with_stack};

/// faer's Cholesky works on both triangles, so it is given copies of diagonal blocks up to this order.
const LEAF: usize = 64;
/// The most columns that update the rest together.
const PANEL: usize = 128;

pub(crate) fn factor<T: Lapack>(a: MatMut<'_, T>, parallelism: Par) -> Result<usize> {
    let leaf = a.nrows().min(LEAF);
    let needed = cholesky_in_place_scratch::<T>(leaf, Par::Seq, Default::default());
    with_stack(needed.and(temp_mat_scratch::<T>(leaf, leaf)), |stack| {
        by_panels(a, parallelism, stack).map_or_else(|row| row + 1, |()| 0)
    })
}

/// L₁₁ L₁₁ᴴ = A₁₁, L₂₁ = A₂₁ L₁₁⁻ᴴ, and A₂₂ − L₂₁ L₂₁ᴴ is left. An error is the row whose pivot is not positive.
fn by_panels<T: Lapack>(mut a: MatMut<'_, T>, parallelism: Par, stack: &mut MemStack) -> Result<(), usize> {
    let order = a.nrows();
    if order <= LEAF {
        let (mut copy, stack) = temp_mat_zeroed::<T, _, _>(order, order, stack);
        let mut copy = copy.as_mat_mut();
        copy.copy_from_triangular_lower(a.rb());
        cholesky_in_place(copy.rb_mut(), Default::default(), Par::Seq, stack, Default::default())
            .map_err(|LltError::NonPositivePivot { index }| index)?;
        a.copy_from_triangular_lower(copy.rb());
        return Ok(());
    }
    let width = PANEL.min(order.next_power_of_two() / 2);
    for first in (0..order).step_by(width) {
        let size = width.min(order - first);
        let (mut corner, _, mut below, rest) = a.rb_mut().get_mut(first.., first..).split_at_mut(size, size);
        by_panels(corner.rb_mut(), parallelism, stack).map_err(|row| first + row)?;
        solve_lower_triangular_in_place(corner.rb().conjugate(), below.rb_mut().transpose_mut(), parallelism);
        let (below, minus_one) = (below.rb(), -T::one_impl());
        matmul(
            rest,
            TriangularLower,
            Accum::Add,
            below,
            Rectangular,
            below.adjoint(),
            Rectangular,
            minus_one,
            parallelism,
        );
    }
    Ok(())
}
