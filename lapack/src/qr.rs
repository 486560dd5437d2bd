//! Recursive Householder QR on faer's reflections.
//!
//! faer's own drops what is left of a column once that is below 16 m ε of its norm, which in f32 is
//! a fifth of it at m = 100,000.

use faer::dyn_stack::MemStack;
use faer::linalg::householder::{
    apply_block_householder_on_the_left_in_place_with_conj,
    apply_block_householder_transpose_on_the_left_in_place_with_conj, make_householder_in_place,
};
use faer::linalg::matmul::matmul;
use faer::linalg::matmul::triangular::{self, BlockStructure};
use faer::linalg::qr::no_pivoting::factor::recommended_block_size;
use faer::linalg::{temp_mat_scratch, temp_mat_uninit, temp_mat_zeroed};
use faer::mat::AsMatMut;
use faer::reborrow::{Reborrow, ReborrowMut};
use faer::traits::math_utils::{eps, mul_real};
use faer::{Accum, ColMut, Conj, MatMut, Par};

use crate::extreme::{is_tiny, lifted};
use crate::{Lapack, Result, with_stack};

pub(crate) fn thin<T: Lapack>(mut a: MatMut<'_, T>, mut r: MatMut<'_, T>, parallelism: Par) -> Result<()> {
    let (rows, cols) = a.shape();
    let width = recommended_block_size::<T>(rows, cols);
    let panels = || (0..cols).step_by(width).map(move |first| (first, width.min(cols - first)));
    with_stack(temp_mat_scratch::<T>(width, cols).array(2).and(temp_mat_scratch::<T>(rows, width)), |stack| {
        let (mut factors, stack) = temp_mat_zeroed::<T, _, _>(width, cols, stack);
        let mut factors = factors.as_mat_mut();
        for (first, size) in panels() {
            let factor = factors.rb_mut().submatrix_mut(0, first, size, size);
            eliminate(a.rb_mut().get_mut(first.., first..), factor, parallelism, stack);
        }
        r.copy_from_triangular_upper(a.rb().subrows(0, cols));

        // Q is the reflections applied to the identity, last first. Each panel makes way for its columns.
        // SAFETY: what is used of it is copied first.
        let (mut basis, stack) = unsafe { temp_mat_uninit::<T, _, _>(rows, width, stack) };
        for (first, size) in panels().rev() {
            let mut basis = basis.as_mat_mut().get_mut(first.., ..size);
            let mut panel = a.rb_mut().subcols_mut(first, size);
            basis.copy_from(panel.rb().get(first.., ..));
            panel.fill(T::zero_impl());
            panel.get_mut(first.., ..).diagonal_mut().fill(T::one_impl());
            let (factor, rest) = (factors.rb().submatrix(0, first, size, size), a.rb_mut().get_mut(first.., first..));
            apply_block_householder_on_the_left_in_place_with_conj(
                basis.rb(),
                factor,
                Conj::No,
                rest,
                parallelism,
                stack,
            );
        }
    })
}

/// Clears as many columns as `factor` has below the diagonal, where the vectors V then lie, and
/// updates the other columns. The reflections are I − V factor⁻¹ Vᴴ.
fn eliminate<T: Lapack>(a: MatMut<'_, T>, mut factor: MatMut<'_, T>, parallelism: Par, stack: &mut MemStack) {
    let size = factor.ncols();
    let (mut panel, rest) = a.split_at_col_mut(size);
    if size == 1 {
        factor[(0, 0)] = reflect(panel.rb_mut().col_mut(0));
    } else {
        let half = size / 2;
        let (first, mut coupling, _, second) = factor.rb_mut().split_at_mut(half, half);
        eliminate(panel.rb_mut(), first, parallelism, stack);
        eliminate(panel.rb_mut().get_mut(half.., half..), second, parallelism, stack);
        // V₁ᴴ V₂, where V₂ starts with a unit lower triangle.
        let (left_top, right_top, left, right) = panel.rb().get(half.., ..).split_at(size - half, half);
        let (full, unit, one) = (BlockStructure::Rectangular, BlockStructure::UnitTriangularLower, T::one_impl());
        triangular::matmul(
            coupling.rb_mut(),
            full,
            Accum::Replace,
            left_top.adjoint(),
            full,
            right_top,
            unit,
            one,
            Par::Seq,
        );
        matmul(coupling, Accum::Add, left.adjoint(), right, one, parallelism);
    }
    if rest.ncols() > 0 {
        apply_block_householder_transpose_on_the_left_in_place_with_conj(
            panel.rb(),
            factor.rb(),
            Conj::Yes,
            rest,
            parallelism,
            stack,
        );
    }
}

/// Replaces x with R's element and the rest of v, and returns the τ of the reflection I − v vᴴ / τ.
fn reflect<T: Lapack>(mut x: ColMut<'_, T>) -> T {
    // faer takes a subnormal norm for zero. Only R's element depends on the scale of x.
    let lifts = x.rb().iter().all(is_tiny);
    if lifts {
        x.rb_mut().iter_mut().for_each(|element| *element = lifted(element));
    }
    let (mut head, tail) = x.split_at_row_mut(1);
    let tau = make_householder_in_place(&mut head[0], tail).tau;
    if lifts {
        head[0] = mul_real(&head[0], &eps());
    }
    T::from_real_impl(&tau)
}
