//! The Cholesky factorisation, which touches only the lower triangle.

use faer::linalg::matmul::triangular::BlockStructure::{Rectangular, TriangularLower};
use faer::linalg::matmul::triangular::matmul;
use faer::linalg::triangular_solve::solve_lower_triangular_in_place;
use faer::reborrow::{Reborrow, ReborrowMut};
use faer::{Accum, MatMut, Par};

use crate::Lapack;

/// faer's Cholesky works on both triangles, so the caller's takes the diagonal blocks up to this order.
const LEAF: usize = 64;
/// The most columns that update the rest together.
const PANEL: usize = 128;

/// L₁₁ L₁₁ᴴ = A₁₁, L₂₁ = A₂₁ L₁₁⁻ᴴ, and A₂₂ − L₂₁ L₂₁ᴴ is left.
pub(crate) fn factor<T: Lapack>(mut a: MatMut<'_, T>, leaf: fn(MatMut<'_, T>) -> usize, parallelism: Par) -> usize {
    let order = a.nrows();
    if order <= LEAF {
        return leaf(a);
    }
    let width = PANEL.min(order.next_power_of_two() / 2);
    for first in (0..order).step_by(width) {
        let size = width.min(order - first);
        let (mut corner, _, mut below, rest) = a.rb_mut().get_mut(first.., first..).split_at_mut(size, size);
        if let minor @ 1.. = factor(corner.rb_mut(), leaf, parallelism) {
            return first + minor;
        }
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
    0
}
