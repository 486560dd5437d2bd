//! Triangular products, and the solves that the tiles do not take, a panel of right-hand sides at a time.

use devblas_lapack::has_extreme_diagonal;
use faer::linalg::matmul::triangular::BlockStructure;
use faer::reborrow::{Reborrow, ReborrowMut};
use faer::{MatMut, MatRef, Par};

use super::Threads;
use super::dense::{Standard, conjugation, for_type, share};
use super::gemm::{product, try_solve};
use crate::ops::triangular::Triangular;
use crate::{Diagonal, Op, Result, Side, Triangle, c64};

/// A panel of about this size stays in the cache through all the passes over it.
const PANEL_BYTES: usize = 512 << 10;
/// A product of a larger order is cut in halves.
const SMALL_ORDER: usize = 64;

/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run).
pub(super) unsafe fn run(threads: &Threads, operation: &Triangular) -> Result<()> {
    let ([rows, cols, batch], panel) = (operation.sizes, for_type!(operation.data_type, panel));
    let (order, sides) = if operation.action.side == Side::Left { (rows, cols) } else { (cols, rows) };
    // SAFETY: the same contract, and A has this order.
    if unsafe {
        !for_type!(operation.data_type, has_extreme_divisor)(operation, order) && try_solve(threads, operation)?
    } {
        return Ok(());
    }
    let panels = sides.div_ceil((PANEL_BYTES / operation.data_type.size() / order).max(2 * order));
    let width = sides.div_ceil(panels).next_multiple_of(32).min(sides);
    let panels = sides.div_ceil(width);
    share(threads, panels * batch, (order * order) as f64 * width as f64, &|task, parallelism| {
        let first = task % panels * width;
        // SAFETY: the caller's contract, and each panel is visited once.
        unsafe { panel(threads, operation, task / panels, (first, width.min(sides - first)), parallelism) }
    })
}

/// Whether a solve divides by an element whose reciprocal the tiles cannot use.
///
/// # Safety
/// The descriptor's memory is valid for `T`, and A has this order.
unsafe fn has_extreme_divisor<T: Standard>(&Triangular { sizes, action, a, .. }: &Triangular, order: usize) -> bool {
    // SAFETY: the caller's contract.
    let is_extreme = |member| has_extreme_diagonal(unsafe { a.input::<T>(member, order, order) });
    action.solves && action.diagonal == Diagonal::NonUnit && (0..sizes[2]).any(is_extreme)
}

/// # Safety
/// The descriptor's memory is valid for `T`, and nothing else touches this panel of B.
unsafe fn panel<T: Standard>(
    threads: &Threads,
    operation: &Triangular,
    member: usize,
    (first, width): (usize, usize),
    parallelism: Par,
) -> Result<()> {
    let Triangular { sizes: [rows, cols, _], action, .. } = *operation;
    let on_right = action.side == Side::Right;
    let order = if on_right { cols } else { rows };
    // SAFETY: the caller's contract.
    let (a, b) = unsafe { (operation.a.input::<T>(member, order, order), operation.b.output::<T>(member, rows, cols)) };
    let b = if on_right { b.subrows_mut(first, width) } else { b.subcols_mut(first, width) };
    by_halves(threads.if_parallel(parallelism), operation, a, b, parallelism)
}

/// One half of B takes its own block of A's diagonal, then a plain product with the other half, which follows.
fn by_halves<T: Standard>(
    threads: &Threads,
    operation: &Triangular,
    a: MatRef<'_, T>,
    b: MatMut<'_, T>,
    parallelism: Par,
) -> Result<()> {
    let Triangular { action, orientation, alpha, .. } = *operation;
    let op = match (orientation.transposed, orientation.conjugated) {
        (false, false) => Some(Op::N),
        (false, true) => None,
        (true, conjugated) => Some(if conjugated { Op::C } else { Op::T }),
    };
    let Some(op) = op.filter(|_| !action.solves && a.nrows() > SMALL_ORDER) else {
        return on_faer(operation, a, b, parallelism);
    };
    let (half, on_left) = ((a.nrows() / 2).next_multiple_of(16), action.side == Side::Left);
    let (a_first, upper, lower, a_second) = a.split_at(half, half);
    let (b_first, b_second) = if on_left { b.split_at_row_mut(half) } else { b.split_at_col_mut(half) };
    let mut halves = [(a_first, b_first), (a_second, b_second)];
    if (action.triangle.transposed_if(orientation.transposed) == Triangle::Lower) == on_left {
        halves.reverse();
    }
    let [(a_own, mut b_own), (a_other, b_other)] = halves;
    by_halves(threads, operation, a_own, b_own.rb_mut(), parallelism)?;
    let mut factors = [(if action.triangle == Triangle::Lower { lower } else { upper }, op), (b_other.rb(), Op::N)];
    if !on_left {
        factors.reverse();
    }
    product(threads, None, alpha, factors, 1.0, b_own)?;
    by_halves(threads, operation, a_other, b_other, parallelism)
}

fn on_faer<T: Standard>(operation: &Triangular, a: MatRef<'_, T>, b: MatMut<'_, T>, parallelism: Par) -> Result<()> {
    let Triangular { action, orientation, alpha, .. } = *operation;
    // B A = (Aᵀ Bᵀ)ᵀ
    let on_right = action.side == Side::Right;
    let transposed = orientation.transposed != on_right;
    let (a, triangle) = (if transposed { a.transpose() } else { a }, action.triangle.transposed_if(transposed));
    let mut b = if on_right { b.transpose_mut() } else { b };
    let a = (a, structure(triangle, action.diagonal), conjugation(orientation.conjugated));
    let factor = T::from_c64(alpha);
    if !action.solves {
        return Ok((T::routines().multiply_triangle)(factor, a, b, parallelism)?);
    }
    if alpha != c64::ONE {
        faer::zip!(&mut b).for_each(|faer::unzip!(element)| *element = element.times(factor));
    }
    (T::routines().solve_triangle)(a, b, parallelism);
    Ok(())
}

fn structure(triangle: Triangle, diagonal: Diagonal) -> BlockStructure {
    match (triangle, diagonal) {
        (Triangle::Lower, Diagonal::NonUnit) => BlockStructure::TriangularLower,
        (Triangle::Lower, Diagonal::Unit) => BlockStructure::UnitTriangularLower,
        (Triangle::Upper, Diagonal::NonUnit) => BlockStructure::TriangularUpper,
        (Triangle::Upper, Diagonal::Unit) => BlockStructure::UnitTriangularUpper,
    }
}
