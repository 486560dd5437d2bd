//! C ← α op(A) op(B) + β C, for one matrix or a strided batch.

mod descriptor;
mod list;
mod plan;

use std::fmt::Display;

pub(crate) use descriptor::{Batch, Gemm, Precision, Product};
pub use list::PointerArray;
pub use plan::{GemmMember, GemmPlan};

use super::Operation;
use crate::error::{require, routine};
use crate::memory::Operand;
use crate::{Blas, Layout, Result, Scalar, Triangle, View, ViewMut};

impl Blas {
    /// C ← α A B + β C, for each member of C's batch.
    ///
    /// Transpose an operand through its view. An input with one member, or with stride 0, is shared
    /// by the whole batch. With β = 0, C is not read; with α = 0, A and B are not.
    ///
    /// A and B have one type, and C has it too. From 16-bit inputs, C may instead be f32 or c32.
    pub fn gemm<A, B, C>(
        &self,
        alpha: impl Into<Scalar>,
        a: View<'_, A>,
        b: View<'_, B>,
        beta: impl Into<Scalar>,
        c: ViewMut<'_, C>,
    ) -> Result<()> {
        routine("gemm", || self.gemm_strided(None, alpha.into(), [a.0, b.0, c.0], beta.into()))
    }

    /// [`Self::gemm`] on one triangle of a square C. The rest of C is neither read nor written.
    pub fn gemmt<A, B, C>(
        &self,
        triangle: Triangle,
        alpha: impl Into<Scalar>,
        a: View<'_, A>,
        b: View<'_, B>,
        beta: impl Into<Scalar>,
        c: ViewMut<'_, C>,
    ) -> Result<()> {
        routine("gemmt", || self.gemm_strided(Some(triangle), alpha.into(), [a.0, b.0, c.0], beta.into()))
    }

    /// The operands are A, B and C, and C is borrowed mutably.
    pub(crate) fn gemm_strided(
        &self,
        triangle: Option<Triangle>,
        alpha: Scalar,
        operands: [Operand<'_>; 3],
        beta: Scalar,
    ) -> Result<()> {
        let [a, b, c] = &operands;
        let mut gemm = self.describe_gemm(alpha, &operands, beta)?;
        let Layout { rows, cols, batch: count, .. } = c.layout;
        require!(triangle.is_none() || rows == cols, "C is {rows}x{cols}; it must be square");
        gemm.triangle = triangle;
        for (name, input) in [("A", a), ("B", b)] {
            let members = input.layout.batch;
            require!(members == count || members == 1, "{name} has {members} batch members but C has {count}");
        }
        self.check_gemm_memory(&gemm, &operands, ["A", "B", "C"])?;
        if c.layout.is_empty() || gemm.changes_nothing() {
            return Ok(());
        }
        c.check_members_disjoint("C")?;
        if gemm.reads_inputs() {
            c.check_apart_from("C", a, "A")?;
            c.check_apart_from("C", b, "B")?;
        }
        let [a_stride, b_stride, c_stride] = operands.each_ref().map(|operand| operand.layout.tidied().stride);
        let strides = if gemm.reads_inputs() { [a_stride, b_stride, c_stride] } else { [0, 0, c_stride] };
        gemm.batch = Batch::Strided { count, strides };
        // SAFETY: checked above. An input that will not be read need not be valid, but tracking it is harmless.
        unsafe { self.stream().submit(&Operation::Gemm(gemm), [a.read(), b.read(), c.written()]) }
    }

    /// Checks the types, scalars and shapes that every batch form shares, and describes one product.
    #[inline(always)]
    fn describe_gemm(&self, alpha: Scalar, operands: &[Operand<'_>; 3], beta: Scalar) -> Result<Gemm> {
        let [a, b, c] = operands;
        let ((m, k), (inner, n)) = (a.shape(), b.shape());
        require!(k == inner, "op(A) is {m}x{k} but op(B) is {inner}x{n}; the inner sizes must agree");
        require!(c.shape() == (m, n), "op(A) op(B) is {m}x{n} but C is {}x{}", c.shape().0, c.shape().1);
        let product = Product {
            m,
            n,
            k,
            addresses: [a.address, b.address, c.address],
            leading_dimensions: operands.each_ref().map(|operand| operand.layout.tidied().leading_dimension),
        };
        let precision = Precision::new([a.data_type, b.data_type, c.data_type], self.compute())?;
        Gemm::new(precision, alpha, [a.orientation, b.orientation], product, beta)
    }

    /// Checks each operand's memory. BLAS lets an input that is not read be anything, even null.
    #[inline(always)]
    fn check_gemm_memory(
        &self,
        gemm: &Gemm,
        operands: &[Operand<'_>; 3],
        names: [impl Display + Copy; 3],
    ) -> Result<()> {
        let [a, b, c] = operands;
        for (name, input) in [(names[0], a), (names[1], b)] {
            if gemm.reads_inputs() && !c.layout.is_empty() {
                input.check(name, self.stream())?;
            } else {
                input.check_layout(name)?;
            }
        }
        c.check(names[2], self.stream())
    }
}
