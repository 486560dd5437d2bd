//! Products with a triangular matrix, and with its inverse.

use super::Operation;
use super::arguments::Placement;
use super::geam::Form;
use crate::error::{require, routine};
use crate::memory::{Operand, Orientation};
use crate::{Blas, DataType, Result, Scalar, Triangle, View, ViewMut, c64};

/// About the most of B that is copied at once.
const PANEL_BYTES: usize = 128 << 20;

/// Which side of B a square matrix A stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// A B
    Left,
    /// B A
    Right,
}

/// What a triangular matrix has on its diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Diagonal {
    /// What is stored there.
    NonUnit,
    /// Ones. What is stored there is not used.
    Unit,
}

/// B ← α op(A)^±1 B or α B op(A)^±1, on a batch that is not empty, in one of the four standard
/// types. α is not zero, B does not overlap A, and both suit the vendor.
#[derive(Clone, Copy)]
pub(crate) struct Triangular {
    pub data_type: DataType,
    /// B's rows, columns and members.
    pub sizes: [usize; 3],
    pub action: Action,
    pub orientation: Orientation,
    pub alpha: c64,
    pub a: Placement,
    pub b: Placement,
    /// What B holds at first: B itself, or for a product on a GPU a copy.
    #[cfg_attr(not(feature = "cuda"), expect(dead_code))]
    pub source: Placement,
}

#[derive(Clone, Copy)]
pub(crate) struct Action {
    pub solves: bool,
    pub side: Side,
    /// As stored, before the orientation.
    pub triangle: Triangle,
    pub diagonal: Diagonal,
}

impl Side {
    /// Checks that A is square and fits on this side of B, and returns its order.
    pub(super) fn check_order(self, a: &Operand<'_>, b: &Operand<'_>) -> Result<usize> {
        let (order, (rows, cols)) = (a.order("A")?, b.shape());
        let (side, wanted) = if self == Self::Left { ("left", rows) } else { ("right", cols) };
        require!(
            order == wanted,
            "A is {order}x{order}, but on the {side} of B ({rows}x{cols}) its order must be {wanted}"
        );
        Ok(order)
    }
}

impl Blas {
    /// B ← α A⁻¹ B or α B A⁻¹, for triangular A.
    ///
    /// Transpose A through its view; `triangle` is the one that is stored. As in BLAS, a zero on
    /// the diagonal gives infinities and no error. With α = 0, neither A nor B is read.
    pub fn trsm<T>(
        &self,
        side: Side,
        triangle: Triangle,
        diagonal: Diagonal,
        alpha: impl Into<Scalar>,
        a: View<'_, T>,
        b: ViewMut<'_, T>,
    ) -> Result<()> {
        routine("trsm", || self.triangular(Action { solves: true, side, triangle, diagonal }, alpha.into(), a.0, b.0))
    }

    /// B ← α A B or α B A, for triangular A. The arguments are those of [`Self::trsm`].
    pub fn trmm<T>(
        &self,
        side: Side,
        triangle: Triangle,
        diagonal: Diagonal,
        alpha: impl Into<Scalar>,
        a: View<'_, T>,
        b: ViewMut<'_, T>,
    ) -> Result<()> {
        routine("trmm", || self.triangular(Action { solves: false, side, triangle, diagonal }, alpha.into(), a.0, b.0))
    }

    pub(super) fn triangular(&self, action: Action, alpha: Scalar, a: Operand<'_>, b: Operand<'_>) -> Result<()> {
        let data_type = b.data_type;
        b.check_standard_type("B")?;
        a.check_type("A", data_type)?;
        action.side.check_order(&a, &b)?;
        let alpha = alpha.for_data("alpha", data_type)?;
        if !self.check_operands(&[("B", &b)], &[("A", &a)], alpha != c64::ZERO)? {
            return Ok(());
        }
        if alpha == c64::ZERO {
            // SAFETY: checked above.
            return unsafe { self.overwrite(Form::fill(0.0), b) };
        }
        if !self.suits_vendor(&a) {
            let triangle = action.triangle.transposed_if(a.orientation.transposed);
            // SAFETY: checked above.
            let copy = unsafe { self.packed(a)? };
            return self.triangular(Action { triangle, ..action }, Scalar(alpha), copy.operand(), b);
        }
        let submit = |source: Operand<'_>, b: Operand<'_>| {
            let (sizes, orientation) =
                ([b.layout.rows, b.layout.cols, b.layout.batch], a.orientation.for_data(data_type));
            let accesses = [a.read(), b.written()];
            let [a, b, source] = [a, b, source].map(|operand| operand.placement());
            let triangular = Triangular { data_type, sizes, action, orientation, alpha, a, b, source };
            // SAFETY: checked above.
            unsafe { self.stream().submit(&Operation::Triangular(triangular), accesses) }
        };
        let (order, on_left) = (a.layout.rows, action.side == Side::Left);
        let sides = if on_left { b.layout.cols } else { b.layout.rows };
        let is_small = order <= 32 || (order <= 112 && sides <= 1024);
        if action.solves || is_small || !self.stream().device().is_gpu() {
            // SAFETY: checked above.
            return unsafe { self.with_aligned(b, |b| submit(b, b)) };
        }
        // cuBLAS multiplies any other several times faster out of place, so it reads a copy of each panel.
        let width = (PANEL_BYTES / data_type.size() / order / b.layout.batch).max(1).next_multiple_of(256);
        (0..sides).step_by(width).try_for_each(|first| {
            let range = first..sides.min(first + width);
            let panel = if on_left { b.block(.., range) } else { b.block(range, ..) }?;
            // SAFETY: it is part of B.
            unsafe { self.with_aligned(panel, |panel| submit(self.packed(panel)?.operand(), panel)) }
        })
    }
}
