//! An operator with some converged vectors projected out, so that a filter need not reckon with their growth.

use super::{Forcing, Operator, Solver, Step};
use crate::memory::Operand;
use crate::ops::workspace::Temporary;
use crate::{Blas, Compute, Points, Result, Untyped, View, ViewMut};

/// Each step is followed by Y ← Y − Q (S Q)ᴴ Y.
struct Deflated<'a> {
    solver: &'a Solver<'a>,
    operator: &'a dyn Operator,
    /// Q and S Q, in the type of the filter's recurrence.
    bases: [Operand<'a>; 2],
}

impl Solver<'_> {
    /// Runs `filter`, whose recurrence is in `compute`, on the operator without the orthonormal `vectors`.
    pub(super) fn deflating(
        &self,
        operator: &dyn Operator,
        vectors: Operand<'_>,
        compute: Compute,
        filter: impl FnOnce(&dyn Operator) -> Result<()>,
    ) -> Result<()> {
        if self.points.arrange(vectors.shape()).1 == 0 {
            return filter(operator);
        }
        let (narrow, length) = (self.reduced(compute, vectors.data_type)?.1, vectors.layout.rows * vectors.layout.cols);
        let copies = [self.temporary(narrow, vectors.shape())?, self.temporary(narrow, vectors.shape())?];
        let bases = copies.each_ref().map(Temporary::operand);
        let room = self.scratch(vectors.data_type, if self.metric.is_some() { length } else { 0 })?;
        self.blas.copy(vectors.view(), bases[0].view_mut())?;
        self.blas.copy(self.image(self.metric, vectors, &room)?.view(), bases[1].view_mut())?;
        drop(room);
        filter(&Deflated { solver: self, operator, bases })
    }
}

impl Deflated<'_> {
    fn project(&self, y: Operand<'_>) -> Result<()> {
        let (Solver { blas, points, .. }, [vectors, images]) = (self.solver, self.bases);
        // A wider block holds the residuals that a 32-bit recurrence starts from, and that projects them itself.
        if y.data_type != vectors.data_type {
            return Ok(());
        }
        let [deep, width] = [vectors, y].map(|block| points.arrange(block.shape()).1);
        let parts = self.solver.temporary(y.data_type, points.arrange((deep, width)))?;
        let parts = parts.operand();
        // Where points are columns, every matrix is transposed.
        let multiply = |alpha: f64, factors: [View<'_, Untyped>; 2], beta: f64, product: Operand<'_>| {
            let [left, right] = if *points == Points::Rows { factors } else { [factors[1], factors[0]] };
            blas.gemm(alpha, left, right, beta, product.view_mut())
        };
        multiply(1.0, [images.view().adjoint(), y.view()], 0.0, parts)?;
        self.solver.sum(parts)?;
        multiply(-1.0, [vectors.view(), parts.view()], 1.0, y)
    }
}

impl Operator for Deflated<'_> {
    fn apply(&self, blas: &Blas, step: Step, x: View<'_, Untyped>, mut y: ViewMut<'_, Untyped>) -> Result<()> {
        self.operator.apply(blas, step, x, y.view_mut())?;
        self.project(y.0)
    }

    fn apply_forced(
        &self,
        blas: &Blas,
        step: Step,
        forcing: Forcing<'_>,
        x: View<'_, Untyped>,
        mut y: ViewMut<'_, Untyped>,
    ) -> Result<()> {
        self.operator.apply_forced(blas, step, forcing, x, y.view_mut())?;
        self.project(y.0)
    }
}
