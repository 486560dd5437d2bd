//! The properties of a product that its speed depends on.

use super::arguments::Alignment;
use crate::ops::gemm::{Batch, Gemm, Precision, Product};
use crate::{Compute, DataType, Triangle, c64};

/// Types that behave alike: they have one element size, and use the same tensor cores.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Class {
    F64,
    C64,
    F32,
    C32,
    /// f32 with a reduced compute type.
    Tf32,
    /// c32 with a reduced compute type, and complex 16-bit data.
    ComplexTf32,
    /// f16 and bf16.
    Half,
}

impl Class {
    pub(super) fn of(precision: Precision) -> Self {
        match (precision.input, precision.compute) {
            (DataType::F64, _) => Self::F64,
            (DataType::C64, _) => Self::C64,
            (DataType::F32, Compute::Full) => Self::F32,
            (DataType::C32, Compute::Full) => Self::C32,
            (DataType::F32, _) => Self::Tf32,
            (DataType::F16 | DataType::Bf16, _) => Self::Half,
            _ => Self::ComplexTf32,
        }
    }

    /// Real products in one product of elements.
    pub(super) fn real_products(self) -> f64 {
        if matches!(self, Self::C64 | Self::C32 | Self::ComplexTf32) { 4.0 } else { 1.0 }
    }
}

/// A product with its addresses and scalars left out. A plan counts as copies of its middle member.
/// Arrays are in the order A, B, C.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Problem {
    pub class: Class,
    /// m, n and k.
    pub sizes: [usize; 3],
    pub count: usize,
    pub element_sizes: [usize; 3],
    /// As in [`Alignment`].
    pub widths: [usize; 3],
    /// Whether k is the contiguous axis of A and of B.
    pub along_k: [bool; 2],
    /// Whether all members have the same A, and the same B.
    pub shared: [bool; 2],
    /// Whether op(B) is op(A) transposed, and perhaps conjugated.
    pub mirrored: bool,
    /// Whether the inputs have 16-bit parts.
    pub has_halves: bool,
    pub planned: bool,
    /// Whether C is read.
    pub accumulates: bool,
    pub triangle: Option<Triangle>,
}

/// The m and n of a member of middling size, and the longest k. A plan's members are sorted by size.
#[inline]
pub(super) fn typical_sizes(gemm: &Gemm) -> [usize; 3] {
    let Product { m, n, .. } =
        if let Batch::Planned { members, .. } = &gemm.batch { members[members.len() / 2] } else { gemm.product };
    [m, n, gemm.product.k]
}

#[inline]
pub(super) fn is_mirrored(gemm: &Gemm) -> bool {
    let (Product { m, n, addresses, leading_dimensions, .. }, [a, b]) = (gemm.product, gemm.orientations);
    addresses[0] == addresses[1]
        && (m, leading_dimensions[0], a.transposed) == (n, leading_dimensions[1], !b.transposed)
        && matches!(gemm.batch, Batch::Strided { strides, .. } if strides[0] == strides[1])
}

impl Problem {
    pub(super) fn of(gemm: &Gemm, alignment: &Alignment) -> Self {
        let [a, b] = gemm.orientations;
        Self {
            class: Class::of(gemm.precision),
            sizes: typical_sizes(gemm),
            count: gemm.count(),
            element_sizes: gemm.element_sizes(),
            widths: alignment.widths,
            along_k: [a.transposed, !b.transposed],
            shared: [0, 1].map(|input| matches!(gemm.batch, Batch::Strided { strides, .. } if strides[input] == 0)),
            mirrored: is_mirrored(gemm),
            has_halves: gemm.precision.input.alignment() == 2,
            planned: matches!(gemm.batch, Batch::Planned { .. }),
            accumulates: gemm.beta != c64::ZERO,
            triangle: gemm.triangle,
        }
    }

    /// The bytes in each operand.
    pub(super) fn bytes(&self) -> [f64; 3] {
        let [m, n, k] = self.sizes.map(|size| size as f64);
        let [a, b, c] = self.element_sizes.map(|size| size as f64);
        let [a_count, b_count] = self.shared.map(|shared| if shared { 1.0 } else { self.count as f64 });
        [m * k * a * a_count, if self.mirrored { 0.0 } else { k * n * b * b_count }, m * n * c * self.count as f64]
    }
}
