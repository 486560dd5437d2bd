//! Products with a symmetric or Hermitian factor, of which one triangle is stored.

use super::geam::{Form, Source};
use super::squarish::Role;
use super::workspace::Temporary;
use crate::error::routine;
use crate::memory::Operand;
use crate::{Blas, Op, Result, Scalar, Side, Triangle, View, ViewMut, c64};

/// The stored triangle of A, and whether the other is its adjoint rather than its transpose.
#[derive(Clone, Copy)]
pub(crate) struct Mirror {
    pub stored: Triangle,
    pub hermitian: bool,
}

impl Blas {
    /// C ← α A B + β C or α B A + β C, for Hermitian A, which for real data is symmetric.
    ///
    /// Only `triangle` of A is used, and of its diagonal only the real part.
    #[expect(clippy::too_many_arguments)]
    pub fn hemm<T>(
        &self,
        side: Side,
        triangle: Triangle,
        alpha: impl Into<Scalar>,
        a: View<'_, T>,
        b: View<'_, T>,
        beta: impl Into<Scalar>,
        c: ViewMut<'_, T>,
    ) -> Result<()> {
        let mirror = Mirror::hermitian(triangle);
        routine("hemm", || self.mirrored_product(side, mirror, alpha.into(), [a.0, b.0, c.0], beta.into()))
    }

    /// As [`Self::hemm`], for symmetric A.
    #[expect(clippy::too_many_arguments)]
    pub fn symm<T>(
        &self,
        side: Side,
        triangle: Triangle,
        alpha: impl Into<Scalar>,
        a: View<'_, T>,
        b: View<'_, T>,
        beta: impl Into<Scalar>,
        c: ViewMut<'_, T>,
    ) -> Result<()> {
        let mirror = Mirror::symmetric(triangle);
        routine("symm", || self.mirrored_product(side, mirror, alpha.into(), [a.0, b.0, c.0], beta.into()))
    }

    fn mirrored_product(
        &self,
        side: Side,
        mirror: Mirror,
        alpha: Scalar,
        operands: [Operand<'_>; 3],
        beta: Scalar,
    ) -> Result<()> {
        let [a, b, c] = operands;
        c.check_standard_type("C")?;
        a.check_type("A", c.data_type)?;
        b.check_type("B", c.data_type)?;
        a.check_as_stored("A")?;
        side.check_order(&a, &b)?;
        c.check_shape("C", b.shape())?;
        let (alpha, beta) = (alpha.for_data("alpha", c.data_type)?, beta.for_data("beta", c.data_type)?);
        if !self.check_operands(&[("C", &c)], &[("A", &a), ("B", &b)], alpha != c64::ZERO)? {
            return Ok(());
        }
        // SAFETY: checked above.
        unsafe {
            if alpha == c64::ZERO {
                return self.overwrite(Form::scale(beta), c);
            }
            if self.offer_squarish((Role::Factor(side), mirror), alpha, operands, beta)? {
                return Ok(());
            }
            self.multiply_by_blocks(side, mirror, alpha, operands, beta)
        }
    }

    /// Writes a small A out in full and calls GEMM. A large one is split into quarters, of which the
    /// two off the diagonal are plain matrices, so the workspace is bounded.
    ///
    /// # Safety
    /// The operands are checked, and are not empty.
    unsafe fn multiply_by_blocks(
        &self,
        side: Side,
        mirror: Mirror,
        alpha: c64,
        [a, b, c]: [Operand<'_>; 3],
        beta: c64,
    ) -> Result<()> {
        let multiply = |a: Operand<'_>, b: Operand<'_>, beta: c64, c: Operand<'_>| match side {
            Side::Left => self.gemm(alpha, a.view(), b.view(), beta, c.view_mut()),
            Side::Right => self.gemm(alpha, b.view(), a.view(), beta, c.view_mut()),
        };
        let order = a.layout.rows;
        if order <= if self.stream().device().is_gpu() { 4096 } else { 512 } {
            let full = Temporary::like(self.stream(), &a)?;
            // SAFETY: the caller's contract, and `full` has A's shape.
            unsafe { self.combine(Form::copy(Source::Mirrored(mirror)), a, full.operand())? };
            return multiply(full.operand(), b, beta, c);
        }
        let middle = (order / 2).next_multiple_of(64);
        for (own, other) in [(0..middle, middle..order), (middle..order, 0..middle)] {
            let [b_own, b_other, c_own] = [(b, &own), (b, &other), (c, &own)].map(|(operand, range)| match side {
                Side::Left => operand.block(range.clone(), ..),
                Side::Right => operand.block(.., range.clone()),
            });
            let (diagonal, c_own) = (a.block(own.clone(), own.clone())?, c_own?);
            // SAFETY: these are parts of the caller's operands.
            unsafe { self.multiply_by_blocks(side, mirror, alpha, [diagonal, b_own?, c_own], beta)? };
            let (rows, cols) = if side == Side::Left { (own, other) } else { (other, own) };
            let quarter = match (rows.start > cols.start) == (mirror.stored == Triangle::Lower) {
                true => a.block(rows, cols)?,
                false => a.block(cols, rows)?.op(mirror.op()),
            };
            multiply(quarter, b_other?, c64::ONE, c_own)?;
        }
        Ok(())
    }
}

impl Mirror {
    pub(super) fn hermitian(stored: Triangle) -> Self {
        Self { stored, hermitian: true }
    }

    pub(super) fn symmetric(stored: Triangle) -> Self {
        Self { stored, hermitian: false }
    }

    /// What takes one triangle to the other.
    pub(super) fn op(self) -> Op {
        if self.hermitian { Op::C } else { Op::T }
    }
}
