//! The inverse of a triangle, in place, by halves.

use faer::Par;

use super::dense::Standard;
use super::triangular::structure;
use super::{Threads, triangular};
use crate::ops::arguments::Placement;
use crate::ops::triangular::{Action, Triangular};
use crate::{Diagonal, Result, Side, Triangle};

/// Up to this order, faer inverts a copy.
const SMALL_ORDER: usize = 32;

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
    if order <= SMALL_ORDER {
        // SAFETY: the caller's contract.
        let a = unsafe { a.output::<T>(0, order, order) };
        return Ok((T::routines().invert_triangle)(a, structure(triangle, diagonal), Par::Seq)?);
    }
    let half = (order / 2).next_multiple_of(16);
    let at =
        |i: usize, j: usize| Placement { address: a.address + (i + j * a.leading_dimension) * size_of::<T>(), ..a };
    let halves = [(0, half), (half, order - half)];
    let [(i, rows), (j, cols)] = if triangle == Triangle::Upper { halves } else { [halves[1], halves[0]] };
    for (side, corner, alpha) in [(Side::Left, i, -1.0), (Side::Right, j, 1.0)] {
        let solve = Triangular {
            data_type: T::DATA_TYPE,
            sizes: [rows, cols, 1],
            action: Action { side, triangle, diagonal, solves: true },
            orientation: Default::default(),
            alpha: alpha.into(),
            a: at(corner, corner),
            b: at(i, j),
            source: at(i, j),
        };
        // SAFETY: the caller's contract, and both blocks are within the triangle and apart.
        unsafe { triangular::run(threads, &solve) }?;
    }
    // SAFETY: as above.
    halves
        .into_iter()
        .try_for_each(|(first, order)| unsafe { invert::<T>(threads, at(first, first), order, (triangle, diagonal)) })
}
