//! The routines. Each has a typed method, a check of its arguments, and a descriptor.

pub(crate) mod arguments;
pub(crate) mod cells;
pub(crate) mod elementwise;
pub(crate) mod geam;
pub(crate) mod gemm;
mod gemm_mixed;
pub(crate) mod indexed;
pub(crate) mod matrix_vector;
mod rank_update;
pub(crate) mod reduce;
pub(crate) mod solvers;
pub(crate) mod squarish;
pub(crate) mod symmetric;
pub(crate) mod transfer;
pub(crate) mod triangular;
pub(crate) mod workspace;

/// A checked operation with its types erased: all that a back end sees. It owns everything but the
/// memory that its addresses point to.
#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "a box would allocate in every call")]
pub(crate) enum Operation {
    Map(crate::kernel::Map),
    Copy(transfer::Copy),
    Fill(transfer::Fill),
    Gemm(gemm::Gemm),
    Geam(geam::Geam),
    Hemv(matrix_vector::Hemv),
    Squarish(squarish::Squarish),
    Triangular(triangular::Triangular),
    Reduce(reduce::Reduce),
    Sparse(indexed::Sparse),
    Solve(solvers::Solve),
    Cells(cells::CellStep),
}
