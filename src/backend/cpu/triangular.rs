//! Triangular products and solves on faer, a panel of right-hand sides at a time.

use devblas_lapack::has_tiny_diagonal;
use faer::Par;
use faer::linalg::matmul::triangular::BlockStructure;

use super::Threads;
use super::dense::{Standard, conjugation, for_type, share};
use super::gemm::try_solve;
use crate::ops::triangular::Triangular;
use crate::{Diagonal, Result, Side, Triangle, c64};

/// A panel of about this size stays in the cache through all the passes over it.
const PANEL_BYTES: usize = 512 << 10;

/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run).
pub(super) unsafe fn run(threads: &Threads, operation: &Triangular) -> Result<()> {
    let ([rows, cols, batch], panel) = (operation.sizes, for_type!(operation.data_type, panel));
    let (order, sides) = if operation.action.side == Side::Left { (rows, cols) } else { (cols, rows) };
    // SAFETY: the same contract, and A has this order.
    if unsafe { !for_type!(operation.data_type, has_tiny_divisor)(operation, order) && try_solve(threads, operation)? }
    {
        return Ok(());
    }
    let panels = sides.div_ceil((PANEL_BYTES / operation.data_type.size() / order).max(2 * order));
    let width = sides.div_ceil(panels).next_multiple_of(32).min(sides);
    let panels = sides.div_ceil(width);
    share(threads, panels * batch, (order * order) as f64 * width as f64, &|task, parallelism| {
        let first = task % panels * width;
        // SAFETY: the caller's contract, and each panel is visited once.
        unsafe { panel(operation, task / panels, (first, width.min(sides - first)), parallelism) }
    })
}

/// Whether a solve divides by an element whose reciprocal the tiles cannot use.
///
/// # Safety
/// The descriptor's memory is valid for `T`, and A has this order.
unsafe fn has_tiny_divisor<T: Standard>(&Triangular { sizes, action, a, .. }: &Triangular, order: usize) -> bool {
    // SAFETY: the caller's contract.
    let is_tiny = |member| has_tiny_diagonal(unsafe { a.input::<T>(member, order, order) });
    action.solves && action.diagonal == Diagonal::NonUnit && (0..sizes[2]).any(is_tiny)
}

/// # Safety
/// The descriptor's memory is valid for `T`, and nothing else touches this panel of B.
unsafe fn panel<T: Standard>(
    operation: &Triangular,
    member: usize,
    (first, width): (usize, usize),
    parallelism: Par,
) -> Result<()> {
    let Triangular { sizes: [rows, cols, _], action, orientation, alpha, .. } = *operation;
    let on_right = action.side == Side::Right;
    let order = if on_right { cols } else { rows };
    // SAFETY: the caller's contract.
    let (a, b) = unsafe { (operation.a.input::<T>(member, order, order), operation.b.output::<T>(member, rows, cols)) };
    // B A = (Aᵀ Bᵀ)ᵀ
    let transposed = orientation.transposed != on_right;
    let (a, triangle) = (if transposed { a.transpose() } else { a }, action.triangle.transposed_if(transposed));
    let mut b = if on_right { b.transpose_mut() } else { b }.subcols_mut(first, width);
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

pub(super) fn structure(triangle: Triangle, diagonal: Diagonal) -> BlockStructure {
    match (triangle, diagonal) {
        (Triangle::Lower, Diagonal::NonUnit) => BlockStructure::TriangularLower,
        (Triangle::Lower, Diagonal::Unit) => BlockStructure::UnitTriangularLower,
        (Triangle::Upper, Diagonal::NonUnit) => BlockStructure::TriangularUpper,
        (Triangle::Upper, Diagonal::Unit) => BlockStructure::UnitTriangularUpper,
    }
}
