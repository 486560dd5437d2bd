//! Cholesky orthonormalisation, Rayleigh-Ritz and residual norms.

use super::operator::per_vector;
use super::solver::unreduced;
use super::{Operator, Solver};
use crate::error::error;
use crate::memory::Operand;
use crate::{Compute, DataType, Diagonal, Error, ErrorKind, Result, Side, Triangle, Update, View, ViewMut};

/// Vectors of unit length whose overlap S has tr S⁻¹ − n below this lose at most as many roundoffs to one
/// Cholesky pass, since the excess bounds ‖S⁻¹‖.
const WELL_CONDITIONED: f64 = 64.0;
/// Each pass gains about half the digits of the type.
const MOST_PASSES: usize = 8;

pub(super) fn unit_roundoff(data_type: DataType) -> f64 {
    if data_type.real() == DataType::F64 { f64::EPSILON / 2.0 } else { f64::from(f32::EPSILON) / 2.0 }
}

fn least_normal(data_type: DataType) -> f64 {
    if data_type.real() == DataType::F64 { f64::MIN_POSITIVE } else { f32::MIN_POSITIVE.into() }
}

fn rank_deficient(vector: usize) -> Error {
    error!(Singular, "X is rank-deficient: vector {vector} is zero, or a combination of those before it")
}

/// What to do with vectors that are independent only through their rounding errors.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dependent {
    Report,
    /// They become new directions, which is all that an iteration needs.
    Keep,
}

impl Solver<'_> {
    /// Makes the vectors orthonormal, so that the first j still span what they did, for each j.
    ///
    /// An ill-conditioned block is shifted and factored again. A rank-deficient one gives
    /// [`ErrorKind::Singular`], and X then holds other combinations of its vectors. `F32` and `Tf32` use
    /// the mixed forms of [`Self::overlap`] and [`Self::rotate`] if the block is well conditioned.
    pub fn orthonormalize<T>(&self, compute: Compute, x: ViewMut<'_, T>) -> Result<()> {
        self.call("orthonormalize", &x.0, compute, || {
            let vectors = self.check_block(&x.0)?.1;
            let factor = self.temporary(x.data_type(), (vectors, vectors))?;
            let compute = self.condition(compute, Dependent::Report, x.0, factor.operand())?;
            // A triangular factor has sums of one term, which emulation would examine and then decline.
            self.rotate_block(if compute == Compute::Emulated { Compute::Full } else { compute }, x.0, factor.operand())
        })
    }

    /// Replaces X by the orthonormal Ritz vectors of its span, and the real column W by their ascending values.
    ///
    /// X need not be orthonormal: this includes [`Self::orthonormalize`], and shares its rotation.
    pub fn rayleigh_ritz<T, W>(
        &self,
        operator: &dyn Operator,
        compute: Compute,
        x: ViewMut<'_, T>,
        values: ViewMut<'_, W>,
    ) -> Result<()> {
        self.call("rayleigh_ritz", &x.0, compute, || {
            self.check_beside(&x.0, "W", &values.0, true)?;
            self.ritz_pairs(operator, compute, Dependent::Report, x.0, values.0)
        })
    }

    /// ‖H x − λ S x‖ for each vector and its value, into a real column.
    pub fn residual_norms<T, W>(
        &self,
        operator: &dyn Operator,
        x: View<'_, T>,
        values: View<'_, W>,
        norms: ViewMut<'_, W>,
    ) -> Result<()> {
        self.call("residual_norms", &x.0, (), || {
            self.check_beside(&x.0, "W", &values.0, true)?;
            self.check_beside(&x.0, "the result", &norms.0, true)?;
            self.upload(&self.norms_of_residuals(operator, x.0, values.0)?, norms.0)
        })
    }

    pub(super) fn norms_of_residuals(
        &self,
        operator: &dyn Operator,
        x: Operand<'_>,
        values: Operand<'_>,
    ) -> Result<Vec<f64>> {
        let mut norms = Vec::new();
        for panel in self.panels(values.shape().0) {
            let own = x.vectors(self.points, panel.clone())?;
            let room = self.scratch(x.data_type, own.layout.rows * own.layout.cols)?;
            let residuals = room.matrix(x.data_type, 0, own.shape())?;
            self.residuals(operator, own, values.block(panel, ..)?, residuals)?;
            norms.extend(self.norms(residuals)?);
        }
        Ok(norms)
    }

    pub(super) fn ritz_pairs(
        &self,
        operator: &dyn Operator,
        compute: Compute,
        dependent: Dependent,
        x: Operand<'_>,
        values: Operand<'_>,
    ) -> Result<()> {
        let (blas, order) = (&self.blas, values.shape().0);
        let factor = self.temporary(x.data_type, (order, order))?;
        let compute = self.condition(compute, dependent, x, factor.operand())?;
        let (matrix, rotation) =
            (self.temporary(x.data_type, (order, order))?, self.temporary(x.data_type, (order, order))?);
        let (factor, matrix, rotation) = (factor.operand().view(), matrix.operand(), rotation.operand());
        self.inner_products(Some(operator), compute, x, matrix)?;
        self.on_first_rank(&[rotation, values], || {
            blas.gemm(1.0, matrix.view(), factor, 0.0, rotation.view_mut())?;
            blas.gemm(1.0, factor.adjoint(), rotation.view(), 0.0, matrix.view_mut())?;
            blas.heevd(Triangle::Lower, matrix.view_mut(), values.view_mut()).map_err(|error| match error.kind() {
                ErrorKind::NotFinite => error!(NotFinite, "the operator gave a NaN or an infinity"),
                _ => error,
            })?;
            blas.gemm(1.0, factor, matrix.view(), 0.0, rotation.view_mut())
        })?;
        self.rotate_block(compute, x, rotation)
    }

    /// Rotates X until it is well conditioned, and leaves in `factor` the U that makes X U orthonormal.
    /// Returns the compute type that may apply it.
    fn condition(
        &self,
        mut compute: Compute,
        dependent: Dependent,
        x: Operand<'_>,
        factor: Operand<'_>,
    ) -> Result<Compute> {
        let order = factor.layout.rows;
        let (overlap, report) =
            (self.temporary(x.data_type, (order, order))?, self.temporary(DataType::F64, (order + 1, 1))?);
        let (overlap, report) = (overlap.operand(), report.operand());
        // The distance of each of the caller's vectors from the span of those before it, over its length.
        let mut sines: Option<Vec<f64>> = None;
        let least = if dependent == Dependent::Report {
            16.0 * (order as f64).sqrt() * unit_roundoff(x.data_type)
        } else {
            0.0
        };
        let mut worst = 0;
        let measure = |compute| -> Result<Vec<f64>> {
            self.inner_products(self.metric, compute, x, overlap)?;
            Ok(self.real_diagonal(overlap)?.into_iter().map(f64::sqrt).collect())
        };
        // Squared lengths must be in the middle half of the exponents, so that no term that matters leaves the range.
        let shortest = least_normal(self.reduced(compute, x.data_type)?.1).sqrt().sqrt();
        for pass in 0..MOST_PASSES {
            let mut lengths = measure(compute)?;
            if pass == 0 && !lengths.iter().all(|length| (shortest..shortest.recip()).contains(length)) {
                self.normalize(x)?;
                lengths = measure(compute)?;
            }
            match lengths.iter().position(|length| !length.is_normal()) {
                Some(vector) if lengths[vector] == 0.0 => return Err(rank_deficient(vector)),
                Some(vector) => return Err(error!(NotFinite, "the length of vector {vector} is {}", lengths[vector])),
                None => {}
            }
            self.on_first_rank(&[factor, report], || {
                self.upload(&self.invert_factor(overlap, &lengths, factor)?, report)
            })?;
            let mut pivots = self.download(report)?;
            let is_well_conditioned = pivots.pop().is_some_and(|excess| excess <= WELL_CONDITIONED);
            if !is_well_conditioned && compute != unreduced(compute) {
                compute = unreduced(compute);
                continue;
            }
            for (vector, sine) in sines.iter().flatten().enumerate() {
                pivots[vector] *= sine * lengths[vector];
            }
            worst = (0..order).min_by(|&i, &j| pivots[i].total_cmp(&pivots[j])).unwrap_or(0);
            if let Some(vector) = sines.insert(pivots).iter().position(|&sine| sine < least) {
                return Err(rank_deficient(vector));
            }
            if is_well_conditioned {
                return Ok(compute);
            }
            self.rotate_block(Compute::Full, x, factor)?;
        }
        Err(rank_deficient(worst))
    }

    /// Scales each vector to a norm of 1, or as near as a factor in its type's range can.
    fn normalize(&self, x: Operand<'_>) -> Result<()> {
        let (norms, least) = (self.norms(x)?, least_normal(x.data_type));
        let scales = self.temporary(x.data_type.real(), (norms.len(), 1))?;
        self.upload(
            &Vec::from_iter(norms.iter().map(|norm| norm.recip().clamp(least, least.recip()))),
            scales.operand(),
        )?;
        self.blas.scal(per_vector(self.points, scales.operand()), x.view_mut())
    }

    /// With D the `lengths` and L Lᴴ = D⁻¹ S D⁻¹ plus the least shift that lets it be factored, sets `factor`
    /// to D⁻¹ L⁻ᴴ. Returns L's diagonal, then ‖L⁻¹‖² − n in the Frobenius norm.
    fn invert_factor(&self, overlap: Operand<'_>, lengths: &[f64], factor: Operand<'_>) -> Result<Vec<f64>> {
        let (blas, order) = (&self.blas, lengths.len());
        let (lower, scales) =
            (self.temporary(overlap.data_type, (order, order))?, self.temporary(DataType::F64, (order, 1))?);
        let (lower, scales) = (lower.operand(), scales.operand());
        self.upload(&Vec::from_iter(lengths.iter().map(|length| length.recip())), scales)?;
        let scaled =
            Update { r: scales.view().into(), u: scales.view().transpose().into(), ..Update::new(overlap.view()) };
        let mut shift = 0.0f64;
        loop {
            blas.update(scaled, lower.view_mut())?;
            blas.stream().fill(1.0 + shift, lower.diagonal().view_mut())?;
            match blas.potrf(Triangle::Lower, lower.view_mut()) {
                Ok(()) => break,
                Err(error) if error.kind() != ErrorKind::NotPositiveDefinite => return Err(error),
                Err(_) if shift > 0.1 => {
                    return Err(error!(NotPositiveDefinite, "the overlap is not positive definite"));
                }
                Err(_) => shift = (8.0 * shift).max(4.0 * order as f64 * unit_roundoff(overlap.data_type)),
            }
        }
        blas.stream().memset(0, factor.view_mut())?;
        blas.stream().fill(1.0, factor.diagonal().view_mut())?;
        blas.trsm(Side::Right, Triangle::Lower, Diagonal::NonUnit, 1.0, lower.view().adjoint(), factor.view_mut())?;
        let norms = self.temporary(overlap.data_type.real(), (1, order))?;
        blas.nrm2(factor.view(), norms.operand().view_mut())?;
        blas.scal(scales.view(), factor.view_mut())?;
        let mut report = self.real_diagonal(lower)?;
        report.push(self.download(norms.operand())?.iter().map(|norm| norm * norm - (1.0 + shift).recip()).sum());
        Ok(report)
    }

    fn real_diagonal(&self, matrix: Operand<'_>) -> Result<Vec<f64>> {
        let parts = 1 + usize::from(matrix.data_type.is_complex());
        Ok(self.download(matrix.diagonal())?.into_iter().step_by(parts).collect())
    }
}
