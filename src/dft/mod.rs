//! The inner loop of a DFT solver: operators, the Chebyshev filter and the subspace steps.
//!
//! An [`Operator`] applies a Hamiltonian to a block of vectors. A [`Solver`] does the rest, on one
//! rank or across [`Ranks`]. Nothing here knows which device it runs on.

mod cells;
mod deflation;
mod eigensolve;
mod filter;
mod host;
mod lanczos;
mod operator;
mod products;
mod ranks;
mod solver;
mod storage;
mod subspace;

pub use cells::{Atom, CellOperator, CellSubset, Mesh};
pub use eigensolve::{Goal, Progress};
pub use filter::Filter;
pub use lanczos::Bounds;
pub use operator::{DenseOperator, Forcing, Operator, Step};
pub use ranks::Ranks;
pub use solver::Solver;
