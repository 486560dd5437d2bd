//! Level 2. A vector is one column, or one row whose leading dimension is the increment.
//!
//! These routines are bound by memory, so they run in full precision whatever the compute type.

use super::Operation;
use super::arguments::Placement;
use super::elementwise::AddProduct;
use super::geam::Form;
use super::symmetric::Mirror;
use super::workspace::Temporary;
use crate::error::{require, routine};
use crate::kernel::Input;
use crate::memory::Operand;
use crate::{Blas, Compute, DataType, Op, Result, Scalar, Triangle, View, ViewMut, c64};

/// y ← α A x + β y for mirrored A, on a batch that is not empty, in one of the four standard types.
/// α is not zero, y overlaps nothing, and all suit the vendor. A vector's leading dimension is its
/// increment.
#[derive(Clone, Copy)]
pub(crate) struct Hemv {
    pub data_type: DataType,
    pub order: usize,
    pub batch: usize,
    pub mirror: Mirror,
    pub alpha: c64,
    /// When it is zero, y must not be read.
    pub beta: c64,
    /// A, x and y.
    pub operands: [Placement; 3],
}

impl Blas {
    /// y ← α A x + β y. Transpose A through its view. Each vector is one column or one row.
    pub fn gemv<T>(
        &self,
        alpha: impl Into<Scalar>,
        a: View<'_, T>,
        x: View<'_, T>,
        beta: impl Into<Scalar>,
        y: ViewMut<'_, T>,
    ) -> Result<()> {
        routine("gemv", || {
            let (alpha, beta) = (alpha.into(), beta.into());
            let [x, y] = self.check_matrix_vector(alpha, [a.0, x.0, y.0], beta)?;
            let full = self.with_compute(Compute::Full);
            match y.orientation.transposed {
                true => full.gemm(alpha, x.op(Op::T).view(), a.transpose(), beta, y.stored().view_mut()),
                false => full.gemm(alpha, a, x.view(), beta, y.view_mut()),
            }
        })
    }

    /// y ← α A x + β y, with Hermitian A as in [`Self::hemm`].
    pub fn hemv<T>(
        &self,
        triangle: Triangle,
        alpha: impl Into<Scalar>,
        a: View<'_, T>,
        x: View<'_, T>,
        beta: impl Into<Scalar>,
        y: ViewMut<'_, T>,
    ) -> Result<()> {
        routine("hemv", || {
            self.mirrored_vector(Mirror::hermitian(triangle), alpha.into(), [a.0, x.0, y.0], beta.into())
        })
    }

    /// As [`Self::hemv`], for symmetric A.
    pub fn symv<T>(
        &self,
        triangle: Triangle,
        alpha: impl Into<Scalar>,
        a: View<'_, T>,
        x: View<'_, T>,
        beta: impl Into<Scalar>,
        y: ViewMut<'_, T>,
    ) -> Result<()> {
        routine("symv", || {
            self.mirrored_vector(Mirror::symmetric(triangle), alpha.into(), [a.0, x.0, y.0], beta.into())
        })
    }

    /// A ← α x yᵀ + A. For α x yᴴ + A, pass the adjoint of y.
    pub fn ger<T>(&self, alpha: impl Into<Scalar>, x: View<'_, T>, y: View<'_, T>, a: ViewMut<'_, T>) -> Result<()> {
        routine("ger", || {
            let (alpha, x, y) = (alpha.into(), x.0.column("x")?, y.0.column("y")?);
            check_vectors(&a.0, [("x", &x), ("y", &y)])?;
            let reads_inputs = alpha.for_data("alpha", a.data_type())? != c64::ZERO;
            if !self.check_operands(&[("A", &a.0)], &[("x", &x), ("y", &y)], reads_inputs)? || !reads_inputs {
                return Ok(());
            }
            if !self.stream().device().is_gpu() {
                return self.with_compute(Compute::Full).gemm(alpha, x.view(), y.op(Op::T).view(), 1.0, a);
            }
            // A GPU's product kernels are slow at depth 1.
            let inputs = [alpha.into(), x.view().into(), y.op(Op::T).view().into(), Input::Output(0)];
            self.stream().apply(AddProduct, [], inputs, [a.untyped()])
        })
    }

    /// Checks y ← α A x + β y, and returns x and y as columns.
    fn check_matrix_vector<'a>(
        &self,
        alpha: Scalar,
        [a, x, y]: [Operand<'a>; 3],
        beta: Scalar,
    ) -> Result<[Operand<'a>; 2]> {
        let (x, y) = (x.column("x")?, y.column("y")?);
        check_vectors(&a, [("y", &y), ("x", &x)])?;
        beta.for_data("beta", a.data_type)?;
        self.check_operands(&[("y", &y)], &[("A", &a), ("x", &x)], alpha.for_data("alpha", a.data_type)? != c64::ZERO)?;
        Ok([x, y])
    }

    fn mirrored_vector(&self, mirror: Mirror, alpha: Scalar, operands: [Operand<'_>; 3], beta: Scalar) -> Result<()> {
        let a = operands[0];
        let (order, data_type) = (a.order("A")?, a.data_type);
        a.check_as_stored("A")?;
        let [x, y] = self.check_matrix_vector(alpha, operands, beta)?;
        let (alpha, beta) = (alpha.for_data("alpha", data_type)?, beta.for_data("beta", data_type)?);
        if alpha == c64::ZERO || y.layout.is_empty() {
            // SAFETY: checked above.
            return unsafe { self.overwrite(Form::scale(beta), y) };
        }
        let suits = |input: &Operand<'_>| self.suits_vendor(input) && !input.orientation.for_data(data_type).conjugated;
        // SAFETY: checked above.
        let [a_copy, x_copy] = [a, x].map(|input| (!suits(&input)).then(|| unsafe { self.packed(input) }).transpose());
        let (a_copy, x_copy) = (a_copy?, x_copy?);
        let (a, x) = (a_copy.as_ref().map_or(a, Temporary::operand), x_copy.as_ref().map_or(x, Temporary::operand));
        let submit = |y: Operand<'_>| {
            let operands = [a.placement(), vector_placement(&x), vector_placement(&y)];
            let hemv = Hemv { data_type, order, batch: y.layout.batch, mirror, alpha, beta, operands };
            // SAFETY: checked above.
            unsafe { self.stream().submit(&Operation::Hemv(hemv), [a.read(), x.read(), y.written()]) }
        };
        // SAFETY: checked above.
        unsafe { self.with_aligned(y.stored(), submit) }
    }
}

/// Checks that two columns have A's type, and are as long as its columns and its rows.
fn check_vectors(a: &Operand<'_>, vectors: [(&str, &Operand<'_>); 2]) -> Result<()> {
    a.check_standard_type("A")?;
    let (rows, cols) = a.shape();
    for ((name, vector), wanted) in vectors.into_iter().zip([rows, cols]) {
        vector.check_type(name, a.data_type)?;
        let length = vector.shape().0;
        require!(length == wanted, "{name} has {length} elements, but op(A) is {rows}x{cols}");
    }
    Ok(())
}

fn vector_placement(vector: &Operand<'_>) -> Placement {
    let placement = vector.placement();
    Placement { leading_dimension: if vector.layout.cols > 1 { placement.leading_dimension } else { 1 }, ..placement }
}
