//! What a back end is told of a product.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use crate::error::error;
use crate::memory::Orientation;
use crate::{Compute, DataType, Result, Scalar, Triangle, c64};

/// C ← α op(A) op(B) + β C over a batch that is not empty. Outputs overlap nothing.
#[derive(Clone)]
pub(crate) struct Gemm {
    pub precision: Precision,
    /// Of A and B. Real data is never conjugated.
    pub orientations: [Orientation; 2],
    pub alpha: c64,
    /// When it is zero, C must not be read.
    pub beta: c64,
    /// What the members have in common: see [`Batch`]. When k is zero, so is α, and nothing about A
    /// or B may be used.
    pub product: Product,
    pub batch: Batch,
    /// The only part of C that is read or written. With it, m = n and the batch is strided.
    pub triangle: Option<Triangle>,
}

/// A supported mix of types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Precision {
    pub input: DataType,
    pub output: DataType,
    /// `Full`, or for f32 and c32 inputs one of `Tf32`, `Bf16` and `F16`.
    pub compute: Compute,
    /// Whether a back end may compute the full-precision product in integers.
    pub emulated: bool,
}

/// One product. Arrays are in the order A, B, C. The GPU kernels read this layout.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Product {
    pub m: usize,
    pub n: usize,
    pub k: usize,
    pub addresses: [usize; 3],
    pub leading_dimensions: [usize; 3],
}

/// How the members of a batch follow from the descriptor's product.
#[derive(Clone)]
#[cfg_attr(not(feature = "cuda"), allow(dead_code))]
pub(crate) enum Batch {
    /// The product is the first member, and each address moves on by a stride, in elements.
    Strided { count: usize, strides: [usize; 3] },
    /// The members' addresses are listed here: all of A's, then all of B's, then all of C's.
    Listed(Arc<Vec<usize>>),
    /// The product's addresses are those of arrays of addresses, in GPU memory. `multiples` is, for
    /// each operand, a number that is no better aligned than any of them, where the host knows one.
    Indirect { count: usize, multiples: Option<[usize; 3]> },
    /// The product has the largest of each size and leading dimension, and the addresses of three arrays. A member has
    /// its own sizes, and offsets into the arrays in elements. `table` is a copy in device memory.
    /// `multiples` is, for each operand, the bitwise or of every offset, leading dimension and height.
    Planned { members: Arc<[Product]>, table: usize, multiples: [usize; 3] },
}

impl Precision {
    /// One type throughout, with no rounding and no emulation.
    #[cfg(feature = "cuda")]
    pub(crate) fn full(data_type: DataType) -> Self {
        Self { input: data_type, output: data_type, compute: Compute::Full, emulated: false }
    }

    #[inline]
    pub(crate) fn new([a, b, c]: [DataType; 3], compute: Compute) -> Result<Self> {
        use DataType::{Bf16, F16, F32, F64};
        let widens = matches!(a.real(), F16 | Bf16) && c.real() == F32 && a.is_complex() == c.is_complex();
        if a != b || (a != c && !widens) {
            return Err(error!(
                Unsupported,
                "A is {a}, B is {b} and C is {c}; they must have one type, except that 16-bit inputs may give f32 or c32"
            ));
        }
        let emulated = compute == Compute::Emulated;
        let compute = match (a.real(), compute) {
            (_, Compute::Full) | (F64, Compute::F64) | (F32 | F16 | Bf16, Compute::F32) => Compute::Full,
            (F64 | F32, Compute::Emulated) => Compute::Full,
            (F32, Compute::Tf32 | Compute::Bf16 | Compute::F16) => compute,
            // These roundings leave 16-bit data as it is.
            (F16, Compute::F16 | Compute::Tf32) | (Bf16, Compute::Bf16 | Compute::Tf32) => Compute::Full,
            _ => return Err(error!(Unsupported, "the compute type {compute} does not apply to {a} data")),
        };
        Ok(Self { input: a, output: c, compute, emulated })
    }
}

impl Gemm {
    /// A single product. Here α = 0 and k = 0 become one case, C ← β C.
    #[inline(always)]
    pub(super) fn new(
        precision: Precision,
        alpha: Scalar,
        orientations: [Orientation; 2],
        mut product: Product,
        beta: Scalar,
    ) -> Result<Self> {
        let mut alpha = alpha.for_data("alpha", precision.input)?;
        let beta = beta.for_data("beta", precision.input)?;
        if alpha == c64::ZERO || product.k == 0 {
            (alpha, product.k) = (c64::ZERO, 0);
        }
        let orientations = orientations.map(|orientation| orientation.for_data(precision.input));
        Ok(Self {
            precision,
            orientations,
            alpha,
            beta,
            product,
            batch: Batch::Strided { count: 1, strides: [0; 3] },
            triangle: None,
        })
    }

    pub(crate) fn reads_inputs(&self) -> bool {
        self.product.k > 0
    }

    pub(super) fn changes_nothing(&self) -> bool {
        self.product.m == 0 || self.product.n == 0 || (!self.reads_inputs() && self.beta == c64::ONE)
    }

    /// Bytes per element of A, B and C.
    #[inline]
    pub(crate) fn element_sizes(&self) -> [usize; 3] {
        [self.precision.input.size(), self.precision.input.size(), self.precision.output.size()]
    }

    /// The part of a product that gives `rows` and `cols` of C from `depths` of the sum.
    pub(crate) fn block(
        &self,
        product: &Product,
        rows: Range<usize>,
        cols: Range<usize>,
        depths: Range<usize>,
    ) -> Product {
        let [a, b] = self.orientations;
        let corners =
            [a.apply((rows.start, depths.start)), b.apply((depths.start, cols.start)), (rows.start, cols.start)];
        let addresses = std::array::from_fn(|operand| {
            let offset =
                corners[operand].1.wrapping_mul(product.leading_dimensions[operand]).wrapping_add(corners[operand].0);
            product.addresses[operand].wrapping_add(offset.wrapping_mul(self.element_sizes()[operand]))
        });
        Product { m: rows.len(), n: cols.len(), k: depths.len(), addresses, ..*product }
    }

    /// The number of members.
    pub(crate) fn count(&self) -> usize {
        match &self.batch {
            Batch::Strided { count, .. } | Batch::Indirect { count, .. } => *count,
            Batch::Listed(addresses) => addresses.len() / 3,
            Batch::Planned { members, .. } => members.len(),
        }
    }

    /// The elements in C, if every member were the largest.
    #[cfg(feature = "cuda")]
    pub(crate) fn outputs(&self) -> usize {
        self.product.m.saturating_mul(self.product.n).saturating_mul(self.count())
    }

    /// One member with its own addresses, which the host cannot know of an indirect batch.
    #[inline]
    pub(crate) fn member(&self, index: usize) -> Option<Product> {
        let sizes = self.element_sizes();
        // An input that is not read may have any address.
        let moved = |offsets: [usize; 3]| {
            std::array::from_fn(|operand| {
                self.product.addresses[operand].wrapping_add(offsets[operand].wrapping_mul(sizes[operand]))
            })
        };
        Some(match &self.batch {
            Batch::Strided { strides, .. } => {
                Product { addresses: moved(strides.map(|stride| stride * index)), ..self.product }
            }
            Batch::Listed(addresses) => Product {
                addresses: std::array::from_fn(|operand| addresses[operand * self.count() + index]),
                ..self.product
            },
            Batch::Planned { members, .. } => {
                let member = members[index];
                Product { k: member.k.min(self.product.k), addresses: moved(member.addresses), ..member }
            }
            Batch::Indirect { .. } => return None,
        })
    }
}
