//! Level-3 calls with a Hermitian or symmetric operand that a GPU's vendor does in one launch.
//!
//! Its routines are tuned for operands of like size. Tall ones run faster as devblas's own products.

use super::Operation;
use super::arguments::Placement;
use super::gemm::Precision;
use super::symmetric::Mirror;
use crate::memory::{Operand, Orientation};
use crate::{Blas, Compute, DataType, Result, Side, c64};

/// `hemm`, `herk`, `her2k` or a symmetric form, on one member that is not empty, in one of the four standard types.
/// α is not zero, C overlaps no input, and every operand suits the vendor.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cuda"), expect(dead_code))]
pub(crate) struct Squarish {
    pub data_type: DataType,
    pub role: Role,
    pub mirror: Mirror,
    /// The rows and columns of op(B).
    pub sizes: [usize; 2],
    /// Of B, and in an update of A too: none, or the mirror's.
    pub orientation: Orientation,
    pub alpha: c64,
    pub beta: c64,
    /// Whether products could be emulated instead.
    pub emulated: bool,
    /// A, B and C.
    pub operands: [Placement; 3],
}

/// Which operand is Hermitian or symmetric.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// A, on this side of B.
    Factor(Side),
    /// C, which is updated by A alone. B is A.
    Update,
    /// C, which is updated by A and B.
    PairedUpdate,
}

impl Blas {
    /// Queues the call if it suits the vendor and the back end takes it, and returns whether it does.
    ///
    /// # Safety
    /// The operands are checked for their role, and C is not empty.
    pub(super) unsafe fn offer_squarish(
        &self,
        (role, mirror): (Role, Mirror),
        alpha: c64,
        operands @ [a, b, c]: [Operand<'_>; 3],
        beta: c64,
    ) -> Result<bool> {
        if !self.stream().device().is_gpu() {
            return Ok(false);
        }
        let (data_type, (rows, cols)) = (c.data_type, b.shape());
        let [first, orientation, mirrored] = [a.orientation, b.orientation, Orientation::default().then(mirror.op())]
            .map(|each| each.for_data(data_type));
        let Precision { compute, emulated, .. } = Precision::new([data_type; 3], self.compute())?;
        let placements = operands.map(|operand| operand.placement());
        let call = Squarish {
            data_type,
            role,
            mirror,
            sizes: [rows, cols],
            orientation,
            alpha,
            beta,
            emulated,
            operands: placements,
        };
        // Before CUDA 13.2, a column of 2 GiB or more gives wrong results.
        let is_offered = (compute == Compute::Full && alpha != c64::ZERO && cols > 0 && c.layout.batch == 1)
            && (first == orientation && [Orientation::default(), mirrored].contains(&orientation))
            && self.stream().queue().takes(&call)
            && operands.iter().all(|operand| self.suits_vendor(operand))
            && placements.iter().all(|placement| placement.leading_dimension < (1 << 31) / data_type.size());
        if is_offered {
            // SAFETY: the caller's contract, and the rest is checked above.
            unsafe { self.stream().submit(&Operation::Squarish(call), [a.read(), b.read(), c.written()])? };
        }
        Ok(is_offered)
    }
}
