//! Products of a tall block: with itself or its image, and with a small matrix. Each has a mixed-precision
//! form, which converts a bounded stretch of points at a time.

use super::operator::{multiply, per_vector};
use super::ranks::Next;
use super::solver::{Scratch, even_ranges, ranges, unreduced};
use super::{Operator, Solver};
use crate::memory::Operand;
use crate::ops::geam::{Form, Source};
use crate::ops::symmetric::Mirror;
use crate::{Compute, Op, Points, Result, Triangle, View, ViewMut};

/// An emulated product takes an operator's image this many panels at a time. It needs 2,048 columns to fill a GPU.
const EMULATED_PANELS: usize = 8;

impl Solver<'_> {
    /// S ← Xᴴ X, or with a metric between the two, summed over ranks. Both triangles are written.
    ///
    /// With `F32` or `Tf32`, only the diagonal blocks, each a panel wide, are in full precision. The others
    /// have f32's range. `Emulated` takes wider panels, and waits for the stream.
    pub fn overlap<T>(&self, compute: Compute, x: View<'_, T>, s: ViewMut<'_, T>) -> Result<()> {
        self.call("overlap", &x.0, compute, || {
            self.check_beside(&x.0, "S", &s.0, false)?;
            self.inner_products(self.metric, compute, x.0, s.0)
        })
    }

    /// A ← Xᴴ H X for a Hermitian H, as in [`Self::overlap`].
    pub fn subspace_matrix<T>(
        &self,
        operator: &dyn Operator,
        compute: Compute,
        x: View<'_, T>,
        a: ViewMut<'_, T>,
    ) -> Result<()> {
        self.call("subspace_matrix", &x.0, compute, || {
            self.check_beside(&x.0, "A", &a.0, false)?;
            self.inner_products(Some(operator), compute, x.0, a.0)
        })
    }

    /// X ← X U in place, for a square U. On one rank it only queues work, unless it is emulated.
    ///
    /// With `F32` or `Tf32`, only U's diagonal is in full precision, so the error shrinks with the rest of U.
    pub fn rotate<T>(&self, compute: Compute, x: ViewMut<'_, T>, u: View<'_, T>) -> Result<()> {
        self.call("rotate", &x.0, compute, || {
            self.check_beside(&x.0, "U", &u.0, false)?;
            self.reduced(compute, x.data_type())?;
            self.team.meet(Next::Write)?;
            self.rotate_block(compute, x.0, u.0)
        })
    }

    /// H X in `room`, or X itself without an operator.
    pub(super) fn image<'a>(
        &self,
        operator: Option<&dyn Operator>,
        x: Operand<'a>,
        room: &'a Scratch<'_>,
    ) -> Result<Operand<'a>> {
        let Some(operator) = operator else { return Ok(x) };
        let image = room.matrix(x.data_type, 0, x.shape())?;
        for panel in self.panels(self.points.arrange(x.shape()).1) {
            let blocks = [x.vectors(self.points, panel.clone())?, image.vectors(self.points, panel)?];
            self.apply((operator, &self.blas), [1.0, 0.0, 0.0], None, blocks)?;
        }
        Ok(image)
    }

    /// Stretches of a block's points that are small beside it, and on the CPU stay in the cache. An emulated
    /// product must be long to repay the residues of its other factor.
    fn stretches(&self, compute: Compute, x: Operand<'_>) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let (count, vectors) = self.points.arrange(x.shape());
        let (bytes, least) = match (self.blas.stream().device().is_gpu(), compute) {
            (true, Compute::Emulated) => (512 << 20, 4096),
            (true, _) => (128 << 20, 1024),
            (false, _) => (2 << 20, 1024),
        };
        ranges(count, (bytes / (vectors * x.data_type.size()).max(1)).max(least) / 64 * 64)
    }

    /// The factors of Xᴴ Y, or where points are columns of its conjugate, which every BLAS can form.
    fn factors<'a>(&self, [x, y]: [Operand<'a>; 2]) -> [View<'a, crate::Untyped>; 2] {
        if self.points == Points::Rows { [x.view().adjoint(), y.view()] } else { [x.view(), y.view().adjoint()] }
    }

    /// The lower triangle is formed and summed a panel at a time.
    pub(super) fn inner_products(
        &self,
        operator: Option<&dyn Operator>,
        compute: Compute,
        x: Operand<'_>,
        s: Operand<'_>,
    ) -> Result<()> {
        let (blas, (count, vectors)) = (self.blas.with_compute(unreduced(compute)), self.points.arrange(x.shape()));
        self.reduced(compute, x.data_type)?;
        // It is the same on every device, since the ranks' sums must match.
        let widest = match (compute, operator) {
            // As in `herk`, the whole of Xᴴ X is one triangle whose two factors share their residues.
            (Compute::Emulated, None) => usize::MAX,
            (Compute::Emulated, _) => {
                vectors.div_ceil(2).next_multiple_of(8).clamp(self.panel, self.panel.saturating_mul(EMULATED_PANELS))
            }
            _ => self.panel,
        };
        for panel in even_ranges(vectors, widest) {
            let (own, later, width) = (x.vectors(self.points, panel.clone())?, panel.end..vectors, panel.len());
            let room = self.scratch(x.data_type, if operator.is_some() { count * width } else { 0 })?;
            let (image, sums) =
                (self.image(operator, own, &room)?, self.temporary(x.data_type, (vectors - panel.start, width))?);
            let (sums, [left, right]) = (sums.operand(), self.factors([own, image]));
            let (diagonal, below) = (sums.block(..width, ..)?, sums.block(width.., ..)?);
            blas.stream().memset(0, sums.view_mut())?;
            blas.gemmt(Triangle::Lower, 1.0, left, right, 0.0, diagonal.view_mut())?;
            if !later.is_empty() {
                self.add_products(compute, [x.vectors(self.points, later.clone())?, image], below)?;
            }
            self.panels(width).try_for_each(|columns| self.sum(sums.block(columns.start.., columns)?))?;
            if self.points == Points::Columns && x.data_type.is_complex() {
                blas.copy(sums.view().adjoint().transpose(), sums.view_mut())?;
            }
            let mirrored = Form::copy(Source::Mirrored(Mirror { stored: Triangle::Lower, hermitian: true }));
            // SAFETY: S is a checked output of X's type, and this block of it has the shape of the workspace's.
            unsafe { blas.combine(mirrored, diagonal, s.block(panel.clone(), panel.clone())?)? };
            blas.geam(1.0, below.view(), 0.0, s.block(later.clone(), panel.clone())?.view_mut())?;
            blas.geam(1.0, below.view().adjoint(), 0.0, s.block(panel, later)?.view_mut())?;
        }
        Ok(())
    }

    /// Adds the product of [`Self::factors`] to `sums`.
    fn add_products(&self, compute: Compute, blocks: [Operand<'_>; 2], sums: Operand<'_>) -> Result<()> {
        let (reduced, narrow) = self.reduced(compute, sums.data_type)?;
        if narrow == sums.data_type {
            let [left, right] = self.factors(blocks);
            return reduced.gemm(1.0, left, right, 1.0, sums.view_mut());
        }
        for stretch in self.stretches(compute, blocks[0]) {
            let convert = |block: Operand<'_>| {
                let part = block.points(self.points, stretch.clone())?;
                let copy = self.temporary(narrow, part.shape())?;
                self.blas.copy(part.view(), copy.operand().view_mut()).map(|()| copy)
            };
            let x = convert(blocks[0])?;
            let y = convert(blocks[1])?;
            let (product, [left, right]) =
                (self.temporary(narrow, sums.shape())?, self.factors([x.operand(), y.operand()]));
            reduced.gemm(1.0, left, right, 0.0, product.operand().view_mut())?;
            self.blas.axpy(1.0, product.operand().view(), sums.view_mut())?;
        }
        Ok(())
    }

    pub(super) fn rotate_block(&self, compute: Compute, x: Operand<'_>, u: Operand<'_>) -> Result<()> {
        let (blas, (reduced, narrow)) = (&self.blas, self.reduced(compute, x.data_type)?);
        let is_mixed = narrow != x.data_type || compute == Compute::Tf32;
        let (rest, diagonal) = (self.temporary(narrow, if is_mixed { u.shape() } else { (0, 0) })?, u.diagonal());
        // The diagonal as a column, with U's conjugation.
        let diagonal = diagonal.op(if u.orientation.transposed { Op::N } else { Op::T });
        if is_mixed {
            blas.copy(u.view(), rest.operand().view_mut())?;
            blas.stream().memset(0, rest.operand().diagonal().view_mut())?;
        }
        for stretch in self.stretches(compute, x) {
            let part = x.points(self.points, stretch)?;
            let room = self.scratch(narrow, part.layout.rows * part.layout.cols)?;
            let copy = room.matrix(narrow, 0, part.shape())?;
            blas.copy(part.view(), copy.view_mut())?;
            if !is_mixed {
                self.times_small(&reduced, [copy, u, part])?;
                continue;
            }
            let product = self.temporary(narrow, part.shape())?;
            self.times_small(&reduced, [copy, rest.operand(), product.operand()])?;
            blas.axpby(1.0, product.operand().view(), per_vector(self.points, diagonal), part.view_mut())?;
        }
        Ok(())
    }

    /// Y ← X U, which acts on the vectors as an operator does on the points.
    fn times_small(&self, blas: &crate::Blas, [x, u, y]: [Operand<'_>; 3]) -> Result<()> {
        let (vectors, _) = self.points.arrange((Points::Columns, Points::Rows));
        multiply(blas, vectors, [1.0, 0.0], [u, x, y])
    }
}
