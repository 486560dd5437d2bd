//! One triangle of a product on cuBLAS, which has no such routine.
//!
//! In each panel of columns, the block on the diagonal is computed whole in scratch, and the rest in place.

use super::slices::Partials;
use crate::backend::cuda::cublas;
use crate::backend::cuda::queue::{GpuQueue, Resources};
use crate::ops::gemm::{Batch, Gemm, Precision};
use crate::{Result, Triangle, c64};

/// Columns in a panel.
pub(super) const WIDTH: usize = 1024;

/// Whether the product has a triangle, and its diagonal blocks fit in 2²⁶ elements of scratch.
pub(super) fn accepts(gemm: &Gemm) -> bool {
    gemm.triangle.is_some()
        && gemm.product.n.min(WIDTH).next_multiple_of(8).pow(2).saturating_mul(gemm.count()) <= 1 << 26
        && cublas::accepts(&Gemm { triangle: None, ..gemm.clone() })
}

/// # Safety
/// As for [`super::run`], on a product that this route [`accepts`].
pub(super) unsafe fn run(queue: &GpuQueue, resources: &mut Resources, gemm: &Gemm) -> Result<()> {
    let (n, k) = (gemm.product.n, gemm.product.k);
    let part = |rows, columns| Gemm { product: gemm.block(&gemm.product, rows, columns, 0..k), ..gemm.clone() };
    // The first panel is the widest, so only it can fail to find scratch.
    for columns in (0..n).step_by(WIDTH).map(|start| start..n.min(start + WIDTH)) {
        let diagonal = part(columns.clone(), columns.clone());
        let partials = Partials::new(&diagonal, 1);
        let scratch = resources.products.reserve(queue, partials.slice_bytes())?;
        let precision = Precision { output: partials.data_type, ..gemm.precision };
        let mut whole = Gemm { precision, alpha: c64::ONE, beta: c64::ZERO, ..diagonal.clone() };
        (whole.product.addresses[2], whole.product.leading_dimensions[2]) = (scratch, partials.leading_dimension);
        if let Batch::Strided { strides, .. } = &mut whole.batch {
            strides[2] = partials.leading_dimension * columns.len();
        }
        let rest = if gemm.triangle == Some(Triangle::Lower) { columns.end..n } else { 0..columns.start };
        let cublas = resources.cublas(queue)?;
        // SAFETY: the blocks are parts of the product, and the scratch holds the diagonal one of every member.
        unsafe {
            cublas.gemm(queue, &whole)?;
            partials.add(queue, &diagonal, scratch)?;
            if !rest.is_empty() {
                cublas.gemm(queue, &part(rest, columns))?;
            }
        }
    }
    Ok(())
}
