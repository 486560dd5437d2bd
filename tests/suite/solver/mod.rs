//! The filter, the subspace steps and the eigensolver, on operators whose spectra are known.

mod eigenpairs;
mod emulated;
mod filter;
mod subspace;

use devblas::dft::{DenseOperator, Solver};
use devblas::{Op, Points};

use crate::support::dense::Dense;
use crate::support::trial::{Block, Trial};

const ORDER: usize = 96;

/// A solver in either layout, with panels narrower than the blocks.
struct Setting<'a> {
    solver: Solver<'a>,
    /// Puts points in rows, and back.
    op: Op,
}

impl Setting<'_> {
    fn new(trial: &mut Trial) -> Self {
        trial.batch = 1;
        let (points, op) = trial.pick(&[(Points::Rows, Op::N), (Points::Columns, Op::T)]);
        Self { solver: Solver::new(trial.blas.stream(), points).with_panel(trial.pick(&[8, 256])), op }
    }

    fn upload(&self, trial: &mut Trial, x: &Dense) -> Block {
        trial.upload(&[x.op(self.op)])
    }

    fn read(&self, x: &Block) -> Dense {
        x.read()[0].op(self.op)
    }
}

/// Q diag(f) Qᴴ for the reflection Q in `normal`.
fn with_spectrum(normal: &Dense, f: impl Fn(usize) -> f64) -> Dense {
    let reflection =
        Dense::identity(normal.rows) - (normal * &normal.op(Op::C)).times(2.0 / gram(normal, normal)[(0, 0)]);
    &(&reflection * &Dense::diagonal(normal.rows, f)) * &reflection
}

fn gram(x: &Dense, y: &Dense) -> Dense {
    &x.op(Op::C) * y
}

fn dense_operator(trial: &mut Trial, h: &Dense) -> DenseOperator {
    DenseOperator::new(&trial.blas.clone(), trial.upload(std::slice::from_ref(h)).view()).unwrap()
}

fn column(trial: &mut Trial, length: usize) -> Block {
    trial.block_of(trial.data_type.real(), length, 1)
}

fn residuals(h: &Dense, s: &Dense, x: &Dense, values: &Dense) -> Dense {
    h * x - (s * x).map(|_, j, value| value * values[(j, 0)])
}
