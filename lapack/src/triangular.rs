//! Products and solves with a triangle.

use faer::linalg::matmul;
use faer::linalg::matmul::triangular::BlockStructure::*;
use faer::linalg::matmul::triangular::matmul_with_conj;
use faer::linalg::{temp_mat_scratch, temp_mat_uninit, triangular_solve};
use faer::mat::AsMatMut;
use faer::reborrow::{Reborrow, ReborrowMut};
use faer::{Accum, Conj, MatMut, MatRef, Par};

use crate::extreme::{divide, has_extreme_diagonal};
use crate::{Lapack, Result, Triangle, with_stack};

pub(crate) fn solve<T: Lapack>((a, structure, conjugate): Triangle<'_, T>, b: MatMut<'_, T>, parallelism: Par) {
    let solve = match structure {
        TriangularLower if has_extreme_diagonal(a) => solve_by_dividing,
        TriangularUpper if has_extreme_diagonal(a) => {
            return solve_by_dividing(a.reverse_rows_and_cols(), conjugate, b.reverse_rows_mut(), parallelism);
        }
        TriangularLower => triangular_solve::solve_lower_triangular_in_place_with_conj,
        UnitTriangularLower => triangular_solve::solve_unit_lower_triangular_in_place_with_conj,
        TriangularUpper => triangular_solve::solve_upper_triangular_in_place_with_conj,
        _ => triangular_solve::solve_unit_upper_triangular_in_place_with_conj,
    };
    solve(a, conjugate, b, parallelism);
}

/// Halves a lower triangle until each extreme element of its diagonal stands alone.
fn solve_by_dividing<T: Lapack>(a: MatRef<'_, T>, conjugate: Conj, b: MatMut<'_, T>, parallelism: Par) {
    let half = a.nrows() / 2;
    if half == 0 {
        let divisor = if conjugate == Conj::Yes { T::conj_impl(&a[(0, 0)]) } else { a[(0, 0)] };
        return divide(b.row_mut(0).transpose_mut(), divisor);
    }
    let ((first, _, link, second), (mut top, mut bottom)) = (a.split_at(half, half), b.split_at_row_mut(half));
    solve((first, TriangularLower, conjugate), top.rb_mut(), parallelism);
    matmul::matmul_with_conj(
        bottom.rb_mut(),
        Accum::Add,
        link,
        conjugate,
        top.rb(),
        Conj::No,
        -T::one_impl(),
        parallelism,
    );
    solve((second, TriangularLower, conjugate), bottom, parallelism);
}

pub(crate) fn multiply<T: Lapack>(alpha: T, a: Triangle<'_, T>, mut b: MatMut<'_, T>, parallelism: Par) -> Result<()> {
    let is_row_major = b.row_stride() != 1;
    let (rows, cols) = if is_row_major { b.rb().transpose().shape() } else { b.shape() };
    with_stack(temp_mat_scratch::<T>(rows, cols), |stack| {
        // SAFETY: the copy is written before it is read.
        let (mut copy, _) = unsafe { temp_mat_uninit::<T, _, _>(rows, cols, stack) };
        let mut copy = if is_row_major { copy.as_mat_mut().transpose_mut() } else { copy.as_mat_mut() };
        copy.copy_from(b.rb());
        let (b, copy) = (b.rb_mut(), copy.rb());
        matmul_with_conj(
            b,
            Rectangular,
            Accum::Replace,
            a.0,
            a.1,
            a.2,
            copy,
            Rectangular,
            Conj::No,
            alpha,
            parallelism,
        );
    })
}
