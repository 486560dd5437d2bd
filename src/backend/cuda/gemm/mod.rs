//! Products on the GPU: our own kernels where they are faster, and cuBLAS elsewhere.

/// A kernel's source files, after the ones that every product shares.
macro_rules! sources {
    ($($file:literal),+) => {
        &[include_str!("../kernels/types.cuh"), include_str!("../kernels/batch.cuh"), $(include_str!(concat!("../kernels/", $file))),+]
    };
}

mod arguments;
pub(super) mod cells;
mod cost;
mod crew_cost;
pub(super) mod emulation;
mod memo;
mod panels;
mod portable;
mod problem;
mod repack;
mod route;
mod shapes;
mod sieve;
mod slices;
#[cfg(test)]
mod tests;
mod thin;
mod tiles;

use arguments::Alignment;
pub(super) use cost::Machine;
pub(super) use memo::Routes;
use route::Route;
pub(super) use route::has_compiler;

use super::cublas;
use super::queue::{GpuQueue, Resources};
use crate::Result;
use crate::ops::gemm::{Batch, Gemm, Product};

/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run), with the context current.
pub(super) unsafe fn run(queue: &GpuQueue, resources: &mut Resources, gemm: &Gemm) -> Result<()> {
    if gemm.precision.emulated {
        // SAFETY: the same contract.
        return unsafe { emulation::run(queue, resources, gemm) };
    }
    if let Batch::Listed(addresses) = &gemm.batch {
        let indirect = upload(queue, resources, gemm, addresses)?;
        // Where its batched call would fault or refuse, cuBLAS can still take one member at a time.
        let needs_kernel = !cublas::accepts(&indirect) || !gemm.reads_inputs();
        let one_by_one = needs_kernel && !has_compiler() && cublas::accepts(gemm);
        // SAFETY: the caller's contract, and `indirect` is the same product.
        return unsafe {
            if one_by_one { resources.cublas(queue)?.gemm(queue, gemm) } else { run(queue, resources, &indirect) }
        };
    }
    let (alignment, route) = resources.routes.find(&queue.gpu.machine, gemm);
    #[cfg(test)]
    let route = tests::forced(gemm, &alignment).unwrap_or(route);
    resources.take_scratch_failure();
    // SAFETY: the caller's contract, and a route is chosen only for a product that it accepts.
    match unsafe { follow(queue, resources, gemm, &alignment, route) } {
        // Scratch only buys speed, so a full GPU goes without. A route finds it before it writes anything.
        // SAFETY: the same.
        Err(_) if resources.take_scratch_failure() => unsafe {
            follow(queue, resources, gemm, &alignment, route::plain(gemm))
        },
        outcome => outcome,
    }
}

/// # Safety
/// As for [`run`], on a batch that is not listed and that the route accepts.
unsafe fn follow(
    queue: &GpuQueue,
    resources: &mut Resources,
    gemm: &Gemm,
    alignment: &Alignment,
    route: Route,
) -> Result<()> {
    crate::profile::note_path(&route);
    // SAFETY: the caller's contract.
    unsafe {
        match route {
            Route::Cublas => resources.cublas(queue)?.gemm(queue, gemm),
            Route::Portable => portable::run(queue, gemm, None),
            Route::Thin(share) => share.run(queue, gemm, alignment),
            Route::Tiles(tiling) => tiles::run(queue, resources, gemm, alignment, &tiling),
            Route::Repacked => repack::run(queue, resources, gemm, alignment),
            Route::Panels => panels::run(queue, resources, gemm),
            Route::Sieved => {
                let rest = sieve::run(queue, &mut resources.addresses, gemm, alignment)?;
                run(queue, resources, &rest)
            }
        }
    }
}

/// Copies a listed batch's addresses to the GPU, and returns the product that reads them there.
fn upload(queue: &GpuQueue, resources: &mut Resources, gemm: &Gemm, addresses: &[usize]) -> Result<Gemm> {
    let (count, bytes) = (gemm.count(), size_of_val(addresses));
    let (table, list) = (resources.addresses.reserve(queue, bytes)?, addresses.as_ptr().expose_provenance());
    // SAFETY: both sides have `bytes` bytes, and the driver has read ordinary host memory when it returns.
    unsafe { queue.gpu.driver.cuMemcpyAsync(table as u64, list as u64, bytes, queue.stream.0)? };
    let multiples = [0, 1, 2].map(|operand| addresses[operand * count..][..count].iter().fold(0, |all, one| all | one));
    let product = Product { addresses: [0, 1, 2].map(|operand| table + operand * bytes / 3), ..gemm.product };
    Ok(Gemm { product, batch: Batch::Indirect { count, multiples: Some(multiples) }, ..*gemm })
}
