//! faer's solvers with LAPACK's conventions, for the CPU back end of devblas, whose suite tests them.
//!
//! They take minutes to compile. As a crate of their own, behind function pointers, they are
//! compiled once and not with each change to devblas.

mod cholesky;
mod eigen;
mod extreme;
mod lu;
mod qr;
mod scratch;
mod triangular;

pub use extreme::has_extreme_diagonal;
use faer::dyn_stack::{MemStack, StackReq};
use faer::linalg::matmul::triangular::BlockStructure;
use faer::traits::ComplexField;
use faer::{Conj, MatMut, MatRef, Par, c32, c64};
pub use scratch::{KEPT_BYTES, NoRoom, with_stack};

type Result<T, E = NoRoom> = std::result::Result<T, E>;

/// A matrix, which triangle of it is meant, and whether that is conjugated.
pub type Triangle<'a, T> = (MatRef<'a, T>, BlockStructure, Conj);

/// The routines for one type. A `usize` result is LAPACK's `info`.
#[expect(clippy::type_complexity)]
pub struct Routines<T: ComplexField> {
    /// L replaces the lower triangle, and the upper one is not touched. The callback does that for small blocks.
    pub cholesky: fn(MatMut<'_, T>, fn(MatMut<'_, T>) -> usize, Par) -> usize,
    /// L and U replace A. The callback gets each row and its pivot, counted from 1.
    pub lu: fn(MatMut<'_, T>, &dyn Fn(usize, i64), Par) -> Result<usize>,
    /// B ← A⁻¹ B, from A's factors and pivots.
    pub lu_solve: fn(MatRef<'_, T>, &[i64], MatMut<'_, T>, Par) -> Result<()>,
    /// Q replaces A, and R goes into the upper triangle of the second matrix.
    pub qr: fn(MatMut<'_, T>, MatMut<'_, T>, Par) -> Result<()>,
    /// The callback gets each eigenvalue of the lower triangle, and this many vectors go into A.
    /// If they do not converge, A is as it was.
    pub eigen: fn(MatMut<'_, T>, &dyn Fn(usize, T::Real), usize, Par) -> Result<usize>,
    /// The eigenvalues, and the vectors if asked, of a real matrix given by its diagonal and the one
    /// below. The three slices are equally long.
    pub tridiagonal: fn([&[T::Real]; 2], &mut [T::Real], Option<MatMut<'_, T::Real>>, &mut MemStack) -> usize,
    /// What that needs for an order, with or without the vectors.
    pub tridiagonal_scratch: fn(usize, bool) -> StackReq,
    /// B ← A⁻¹ B
    pub solve_triangle: fn(Triangle<'_, T>, MatMut<'_, T>, Par),
    /// B ← α A B
    pub multiply_triangle: fn(T, Triangle<'_, T>, MatMut<'_, T>, Par) -> Result<()>,
}

/// One of the four types of BLAS.
pub trait Lapack: ComplexField + Copy + 'static {
    /// Its routines.
    fn routines() -> &'static Routines<Self>;
}

macro_rules! instantiate {
    ($($type:ty),*) => {$(
        impl Lapack for $type {
            fn routines() -> &'static Routines<Self> {
                static ROUTINES: Routines<$type> = Routines {
                    cholesky: cholesky::factor,
                    lu: lu::factor,
                    lu_solve: lu::solve,
                    qr: qr::thin,
                    eigen: eigen::pairs,
                    tridiagonal: eigen::tridiagonal,
                    tridiagonal_scratch: eigen::tridiagonal_scratch::<<$type as ComplexField>::Real>,
                    solve_triangle: triangular::solve,
                    multiply_triangle: triangular::multiply,
                };
                &ROUTINES
            }
        }
    )*};
}

instantiate!(f64, f32, c64, c32);
