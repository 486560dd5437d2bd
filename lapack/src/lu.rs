//! The LU factorisation with row pivoting. It is recursive, as faer's is, but can divide by a tiny or a huge pivot.

use faer::dyn_stack::StackReq;
use faer::linalg::matmul::matmul;
use faer::linalg::matmul::triangular::BlockStructure::{TriangularUpper, UnitTriangularLower};
use faer::perm::swap_rows_idx;
use faer::reborrow::{Reborrow, ReborrowMut};
use faer::traits::math_utils::{abs1, zero};
use faer::utils::thread::join_raw;
use faer::{Accum, Conj, MatMut, MatRef, Par};

use crate::extreme::divide;
use crate::{Lapack, Result, triangular, with_stack};

/// A panel up to this wide is eliminated a column at a time.
const LEAF: usize = 16;
/// The exchanges of elements that pay for another thread.
const PARALLEL_EXCHANGES: usize = 1 << 14;

pub(crate) fn factor<T: Lapack>(mut a: MatMut<'_, T>, store: &dyn Fn(usize, i64), parallelism: Par) -> Result<usize> {
    let order = a.nrows();
    with_stack(StackReq::new::<i64>(order), |stack| {
        let (mut pivots, _) = stack.make_with(order, |_| 0);
        by_halves(a.rb_mut(), &mut pivots, parallelism);
        pivots.iter().enumerate().for_each(|(row, &pivot)| store(row, pivot));
        (0..order).find(|&row| a[(row, row)] == zero()).map_or(0, |row| row + 1)
    })
}

/// Factors a tall panel: its left half, then U₁₂ = L₁₁⁻¹ A₁₂, and then A₂₂ − L₂₁ U₁₂.
fn by_halves<T: Lapack>(a: MatMut<'_, T>, pivots: &mut [i64], parallelism: Par) {
    if pivots.len() <= LEAF {
        return by_columns(a, pivots);
    }
    let half = (pivots.len() / 2).next_multiple_of(LEAF);
    let ((mut left, mut right), (early, late)) = (a.split_at_col_mut(half), pivots.split_at_mut(half));
    by_halves(left.rb_mut(), early, parallelism);
    exchange_rows(right.rb_mut(), early, parallelism);
    let ((corner, below), (mut beside, mut rest)) = (left.split_at_row_mut(half), right.split_at_row_mut(half));
    triangular::solve((corner.rb(), UnitTriangularLower, Conj::No), beside.rb_mut(), parallelism);
    matmul(rest.rb_mut(), Accum::Add, below.rb(), beside.rb(), -T::one_impl(), parallelism);
    by_halves(rest, late, parallelism);
    exchange_rows(below, late, parallelism);
    late.iter_mut().for_each(|pivot| *pivot += half as i64);
}

/// The same, a column at a time. A column of zeros is left as it is.
fn by_columns<T: Lapack>(mut a: MatMut<'_, T>, pivots: &mut [i64]) {
    for (j, pivot) in pivots.iter_mut().enumerate() {
        let (mut row, mut largest) = (j, zero());
        for (offset, size) in a.rb().get(j.., j).iter().map(abs1).enumerate() {
            if size > largest {
                (row, largest) = (j + offset, size);
            }
        }
        *pivot = row as i64 + 1;
        swap_rows_idx(a.rb_mut(), j, row);
        let (corner, beside, mut below, rest) = a.rb_mut().get_mut(j.., j..).split_at_mut(1, 1);
        if corner[(0, 0)] != zero() {
            divide(below.rb_mut().col_mut(0), corner[(0, 0)]);
            matmul(rest, Accum::Add, below.rb(), beside.rb(), -T::one_impl(), Par::Seq);
        }
    }
}

pub(crate) fn solve<T: Lapack>(
    factors: MatRef<'_, T>,
    pivots: &[i64],
    mut b: MatMut<'_, T>,
    parallelism: Par,
) -> Result<()> {
    exchange_rows(b.rb_mut(), pivots, parallelism);
    triangular::solve((factors, UnitTriangularLower, Conj::No), b.rb_mut(), parallelism);
    triangular::solve((factors, TriangularUpper, Conj::No), b, parallelism);
    Ok(())
}

fn exchange_rows<T: Lapack>(a: MatMut<'_, T>, pivots: &[i64], parallelism: Par) {
    let cols = a.ncols();
    if parallelism.degree() > 1 && cols * pivots.len() > PARALLEL_EXCHANGES {
        let (left, right) = a.split_at_col_mut(cols / 2);
        return join_raw(
            |share| exchange_rows(left, pivots, share),
            |share| exchange_rows(right, pivots, share),
            parallelism,
        );
    }
    for column in a.col_iter_mut().filter_map(|column| column.try_as_col_major_mut()) {
        exchange(column.as_slice_mut(), pivots);
    }
}

fn exchange<T>(column: &mut [T], pivots: &[i64]) {
    pivots.iter().enumerate().for_each(|(row, &pivot)| column.swap(row, pivot as usize - 1));
}
