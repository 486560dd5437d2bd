//! C ← α op(A) + β C, and the copies, fills and expansions that other routines make with it.

use super::Operation;
use super::arguments::Placement;
use super::symmetric::Mirror;
use super::workspace::Temporary;
use crate::error::routine;
use crate::memory::{Operand, Orientation};
use crate::{Blas, DataType, Layout, Result, Scalar, Triangle, View, ViewMut, c64};

/// C ← f (α A + β C) on a batch that is not empty, in one of the four standard types. C does not
/// overlap A. A factor with no imaginary part multiplies as a real number.
#[derive(Clone, Copy)]
pub(crate) struct Geam {
    pub data_type: DataType,
    /// C's rows, columns and members.
    pub sizes: [usize; 3],
    pub a: Placement,
    pub c: Placement,
    pub form: Form,
}

/// What a [`Geam`] does with its operands.
#[derive(Clone, Copy)]
pub(crate) struct Form {
    pub source: Source,
    pub alpha: c64,
    /// When it is zero, C must not be read.
    pub beta: c64,
    /// The only part of C to write.
    pub triangle: Option<Triangle>,
    /// The address of f, an f64 for each member. Without it, f is 1.
    pub factors: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) enum Source {
    /// Every element of A is 1, and none is read.
    Ones,
    General(Orientation),
    /// One triangle of a square A stands for both. A Hermitian matrix has a real diagonal.
    Mirrored(Mirror),
}

impl Form {
    /// C ← A
    pub(crate) fn copy(source: Source) -> Self {
        Self { source, alpha: c64::ONE, beta: c64::ZERO, triangle: None, factors: None }
    }

    /// C ← value
    pub(crate) fn fill(value: f64) -> Self {
        Self { alpha: value.into(), ..Self::copy(Source::Ones) }
    }

    /// C ← β C
    pub(super) fn scale(beta: c64) -> Self {
        Self { beta, ..Self::fill(0.0) }
    }
}

impl Blas {
    /// C ← α A + β C, where A may be transposed or conjugated through its view.
    ///
    /// With β = 0, C is not read; with α = 0, A is not.
    pub fn geam<T>(
        &self,
        alpha: impl Into<Scalar>,
        a: View<'_, T>,
        beta: impl Into<Scalar>,
        c: ViewMut<'_, T>,
    ) -> Result<()> {
        routine("geam", || self.check_and_add(alpha.into(), a.0, beta.into(), c.0))
    }

    fn check_and_add(&self, alpha: Scalar, a: Operand<'_>, beta: Scalar, c: Operand<'_>) -> Result<()> {
        c.check_standard_type("C")?;
        a.check_type("A", c.data_type)?;
        a.check_shape("op(A)", c.shape())?;
        let (alpha, beta) = (alpha.for_data("alpha", c.data_type)?, beta.for_data("beta", c.data_type)?);
        self.check_operands(&[("C", &c)], &[("A", &a)], alpha != c64::ZERO)?;
        // SAFETY: checked above.
        unsafe { self.add(alpha, a, beta, c) }
    }

    /// C ← α op(A) + β C
    ///
    /// # Safety
    /// As for [`Self::combine`].
    pub(super) unsafe fn add(&self, alpha: c64, a: Operand<'_>, beta: c64, c: Operand<'_>) -> Result<()> {
        let source = if alpha == c64::ZERO { Source::Ones } else { Source::General(a.orientation) };
        // SAFETY: the same contract.
        unsafe { self.combine(Form { alpha, beta, ..Form::copy(source) }, a, c) }
    }

    /// C ← op(A)
    ///
    /// # Safety
    /// As for [`Self::combine`].
    pub(super) unsafe fn assign(&self, a: Operand<'_>, c: Operand<'_>) -> Result<()> {
        // SAFETY: the same contract.
        unsafe { self.add(c64::ONE, a, c64::ZERO, c) }
    }

    /// A form that reads no A.
    ///
    /// # Safety
    /// As for [`Self::combine`].
    pub(super) unsafe fn overwrite(&self, form: Form, c: Operand<'_>) -> Result<()> {
        // SAFETY: the same contract.
        unsafe { self.combine(form, c, c) }
    }

    /// # Safety
    /// C is a checked output of a standard type. If the form reads A, that is a checked input apart
    /// from C, with its type and a shape and batch that fit.
    pub(crate) unsafe fn combine(&self, form: Form, a: Operand<'_>, c: Operand<'_>) -> Result<()> {
        if c.layout.is_empty() {
            return Ok(());
        }
        let sizes = [c.layout.rows, c.layout.cols, c.layout.batch];
        let geam = Geam { data_type: c.data_type, sizes, a: a.placement(), c: c.placement(), form };
        // SAFETY: the caller's contract.
        unsafe { self.stream().submit(&Operation::Geam(geam), [a.read(), c.written()]) }
    }

    /// A copy of op(A) with no gaps.
    ///
    /// # Safety
    /// A is a checked input of a standard type.
    pub(super) unsafe fn packed(&self, a: Operand<'_>) -> Result<Temporary<'_>> {
        let copy = Temporary::like(self.stream(), &a)?;
        // SAFETY: the caller's contract, and the copy is new.
        unsafe { self.assign(a, copy.operand())? };
        Ok(copy)
    }

    /// Whether a back end's library can take the operand. NVIDIA's need a complex element aligned to
    /// its whole size, and cannot conjugate without transposing. Some count a member's span in 32 bits.
    pub(super) fn suits_vendor(&self, operand: &Operand<'_>) -> bool {
        let Orientation { transposed, conjugated } = operand.orientation.for_data(operand.data_type);
        let aligned = operand.address.is_multiple_of(operand.data_type.size());
        let Layout { rows, cols, leading_dimension, .. } = operand.layout;
        let is_spread = cols > 1 && leading_dimension / 2 >= rows && cols.saturating_mul(leading_dimension) >= 1 << 31;
        !self.stream().device().is_gpu() || (aligned && !is_spread && (transposed || !conjugated))
    }

    /// Runs `body` on the output itself if that suits the vendor, and otherwise on a copy that then
    /// replaces it.
    ///
    /// # Safety
    /// It is a checked output of a standard type.
    pub(super) unsafe fn with_aligned<R>(
        &self,
        output: Operand<'_>,
        body: impl FnOnce(Operand<'_>) -> Result<R>,
    ) -> Result<R> {
        if self.suits_vendor(&output) {
            return body(output);
        }
        // SAFETY: the caller's contract.
        let copy = unsafe { self.packed(output)? };
        let result = body(copy.operand())?;
        // SAFETY: as above.
        unsafe { self.assign(copy.operand(), output)? };
        Ok(result)
    }
}
