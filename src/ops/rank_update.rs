//! Rank-k updates of one triangle of a symmetric or Hermitian matrix.

use super::geam::Form;
use super::squarish::Role;
use super::symmetric::Mirror;
use crate::error::{require, routine};
use crate::memory::Operand;
use crate::{Blas, Result, Scalar, Triangle, View, ViewMut, c64};

impl Blas {
    /// C ← α A Aᴴ + β C, on one triangle. For Aᴴ A, pass the adjoint.
    ///
    /// α and β are real. The imaginary part of C's diagonal is not read, and is set to zero.
    pub fn herk<T>(
        &self,
        triangle: Triangle,
        alpha: impl Into<Scalar>,
        a: View<'_, T>,
        beta: impl Into<Scalar>,
        c: ViewMut<'_, T>,
    ) -> Result<()> {
        routine("herk", || self.rank_update(Mirror::hermitian(triangle), alpha.into(), a.0, None, beta.into(), c.0))
    }

    /// C ← α A Aᵀ + β C, on one triangle. For Aᵀ A, pass the transpose.
    pub fn syrk<T>(
        &self,
        triangle: Triangle,
        alpha: impl Into<Scalar>,
        a: View<'_, T>,
        beta: impl Into<Scalar>,
        c: ViewMut<'_, T>,
    ) -> Result<()> {
        routine("syrk", || self.rank_update(Mirror::symmetric(triangle), alpha.into(), a.0, None, beta.into(), c.0))
    }

    /// C ← α A Bᴴ + ᾱ B Aᴴ + β C, on one triangle, with β and the diagonal as in [`Self::herk`].
    pub fn her2k<T>(
        &self,
        triangle: Triangle,
        alpha: impl Into<Scalar>,
        a: View<'_, T>,
        b: View<'_, T>,
        beta: impl Into<Scalar>,
        c: ViewMut<'_, T>,
    ) -> Result<()> {
        let mirror = Mirror::hermitian(triangle);
        routine("her2k", || self.rank_update(mirror, alpha.into(), a.0, Some(b.0), beta.into(), c.0))
    }

    /// C ← α A Bᵀ + α B Aᵀ + β C, on one triangle.
    pub fn syr2k<T>(
        &self,
        triangle: Triangle,
        alpha: impl Into<Scalar>,
        a: View<'_, T>,
        b: View<'_, T>,
        beta: impl Into<Scalar>,
        c: ViewMut<'_, T>,
    ) -> Result<()> {
        let mirror = Mirror::symmetric(triangle);
        routine("syr2k", || self.rank_update(mirror, alpha.into(), a.0, Some(b.0), beta.into(), c.0))
    }

    fn rank_update(
        &self,
        mirror: Mirror,
        alpha: Scalar,
        a: Operand<'_>,
        b: Option<Operand<'_>>,
        beta: Scalar,
        c: Operand<'_>,
    ) -> Result<()> {
        let (order, depth, other) = (c.order("C")?, a.shape().1, b.unwrap_or(a));
        c.check_standard_type("C")?;
        for (name, input) in [("op(A)", &a), ("op(B)", &other)] {
            input.check_type(name, c.data_type)?;
            input.check_shape(name, (order, depth))?;
        }
        let (alpha, beta) = (alpha.for_data("alpha", c.data_type)?, beta.for_data("beta", c.data_type)?);
        require!(!mirror.hermitian || beta.im == 0.0, "beta is {beta}; it must be real");
        require!(!mirror.hermitian || b.is_some() || alpha.im == 0.0, "alpha is {alpha}; it must be real");
        let reads_inputs = alpha != c64::ZERO && depth > 0;
        let inputs = &[("A", &a), ("B", &other)][..1 + usize::from(b.is_some())];
        if !self.check_operands(&[("C", &c)], inputs, reads_inputs)? || (!reads_inputs && beta == c64::ONE) {
            return Ok(());
        }
        let add = |alpha: c64, left: Operand<'_>, right: Operand<'_>, beta: c64| {
            self.gemmt(mirror.stored, alpha, left.view(), right.op(mirror.op()).view(), beta, c.view_mut())
        };
        // SAFETY: checked above.
        let settle_diagonal = || if mirror.hermitian { unsafe { self.make_diagonal_real(c) } } else { Ok(()) };
        if beta != c64::ZERO {
            // A complex product with β would carry a NaN from there into the real part.
            settle_diagonal()?;
        }
        let role = if b.is_some() { Role::PairedUpdate } else { Role::Update };
        // SAFETY: checked above.
        if unsafe { self.offer_squarish((role, mirror), alpha, [a, other, c], beta)? } {
            return Ok(());
        }
        add(alpha, a, other, beta)?;
        if b.is_some() {
            add(if mirror.hermitian { alpha.conj() } else { alpha }, other, a, c64::ONE)?;
        }
        settle_diagonal()
    }

    /// # Safety
    /// C is a checked square output of a standard type, and is not empty.
    pub(super) unsafe fn make_diagonal_real(&self, c: Operand<'_>) -> Result<()> {
        if !c.data_type.is_complex() {
            return Ok(());
        }
        // SAFETY: the imaginary parts of the diagonal lie within C.
        unsafe { self.overwrite(Form::fill(0.0), c.diagonal().parts().block(1.., ..)?) }
    }
}
