//! The three kinds of memory on a GPU.

use std::ptr::{null_mut, with_exposed_provenance_mut};

use super::api::cu;
use super::pointers::forget_pages;
use super::queue::GpuQueue;
use crate::error::error;
use crate::{MemoryKind, Result};

pub(super) fn allocate(queue: &GpuQueue, kind: MemoryKind, bytes: usize) -> Result<usize> {
    use cu::CUresult::{CUDA_ERROR_INVALID_VALUE, CUDA_ERROR_OUT_OF_MEMORY};
    let (_current, driver) = (queue.gpu.enter()?, queue.gpu.driver);
    let (mut address, mut host) = (0, null_mut());
    // SAFETY: the calls write only to `address` or `host`.
    let outcome = unsafe {
        match (kind, queue.gpu.pool) {
            (MemoryKind::Pinned, _) => driver.cuMemHostAlloc(&mut host, bytes, cu::CU_MEMHOSTALLOC_PORTABLE),
            (MemoryKind::Pooled, Some(pool)) => {
                driver.cuMemAllocFromPoolAsync(&mut address, bytes, pool.0, queue.stream.0)
            }
            _ => driver.cuMemAlloc_v2(&mut address, bytes),
        }
    };
    let is_pinned = kind == MemoryKind::Pinned;
    match outcome {
        Ok(()) => Ok(if is_pinned { host.expose_provenance() } else { address as usize }),
        // The driver calls a size that no GPU could hold invalid.
        Err(status) if status.is(CUDA_ERROR_OUT_OF_MEMORY) || status.is(CUDA_ERROR_INVALID_VALUE) => {
            Err(match is_pinned {
                true => error!(OutOfMemory, "the host has no room for {bytes} pinned bytes"),
                false => error!(OutOfMemory, "cuda:{} has no room for {bytes} bytes", queue.gpu.index),
            })
        }
        Err(status) => Err(status.into()),
    }
}

/// Only the pool can queue a free, so the other kinds wait for the stream.
///
/// # Safety
/// As for [`Queue::free`](crate::backend::Queue::free).
pub(super) unsafe fn free(queue: &GpuQueue, kind: MemoryKind, address: usize) -> Result<()> {
    let (_current, driver) = (queue.gpu.enter()?, queue.gpu.driver);
    // SAFETY: the caller's contract.
    unsafe {
        if kind == MemoryKind::Pooled && queue.gpu.pool.is_some() {
            return Ok(driver.cuMemFreeAsync(address as u64, queue.stream.0)?);
        }
        driver.cuStreamSynchronize(queue.stream.0)?;
        forget_pages();
        Ok(match kind {
            MemoryKind::Pinned => driver.cuMemFreeHost(with_exposed_provenance_mut(address)),
            _ => driver.cuMemFree_v2(address as u64),
        }?)
    }
}
