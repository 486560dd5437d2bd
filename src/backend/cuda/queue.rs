//! CUDA streams and events.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::api::{Handle, cu};
use super::cublas::CublasHandle;
use super::native::LentCublas;
use super::solvers::CusolverHandle;
use super::{Gpu, geam, gemm, map, memory, reduce, solvers, sparse, structured, transfer};
use crate::backend::{Callback, Queue, Signal, own_signal};
use crate::ops::Operation;
use crate::ops::cells::CellStep;
use crate::ops::squarish::Squarish;
use crate::{MemoryKind, Result};

pub(crate) struct GpuQueue {
    pub(super) gpu: Arc<Gpu>,
    pub(crate) stream: Handle<cu::CUstream>,
    owns_stream: bool,
    /// Locked for a whole operation, so that the launches of two threads do not share scratch.
    pub(super) resources: Mutex<Resources>,
    /// Pinned memory for copies, once one has needed it.
    pub(super) staging: Mutex<Option<usize>>,
    pub(super) lent_cublas: Mutex<Option<LentCublas>>,
}

/// What a stream makes on first use and then keeps.
#[derive(Default)]
pub(super) struct Resources {
    pub cusolver: Option<CusolverHandle>,
    cublas: Option<CublasHandle>,
    /// For the addresses of a batch's members.
    pub addresses: Scratch,
    /// For a product's partial sums and repacked operands, and a solver's workspace.
    pub products: Scratch,
    /// Two numbers that a kernel may count with, and must leave at zero.
    counters: Scratch,
    pub routes: gemm::Routes,
}

/// Device memory that grows to the largest size asked of it.
#[derive(Default)]
pub(super) struct Scratch {
    address: usize,
    bytes: usize,
    has_failed: bool,
}

impl Resources {
    /// Whether any scratch has failed to grow since this was last asked.
    pub(super) fn take_scratch_failure(&mut self) -> bool {
        let all = [&mut self.products, &mut self.addresses, &mut self.counters];
        all.map(|scratch| std::mem::take(&mut scratch.has_failed)).contains(&true)
    }

    pub(super) fn counters(&mut self, queue: &GpuQueue) -> Result<usize> {
        if self.counters.bytes == 0 {
            let address = self.counters.reserve(queue, 8)?;
            // SAFETY: the bytes were just reserved.
            let zeroed = unsafe { queue.gpu.driver.cuMemsetD8Async(address as u64, 0, 8, queue.stream.0) };
            zeroed.inspect_err(|_| self.counters.release(queue))?;
        }
        Ok(self.counters.address)
    }

    pub(super) fn cublas(&mut self, queue: &GpuQueue) -> Result<&mut CublasHandle> {
        Ok(match &mut self.cublas {
            Some(handle) => handle,
            absent => absent.insert(CublasHandle::new(queue.stream.0)?),
        })
    }
}

impl Scratch {
    /// The address of at least `bytes` bytes, good for the work queued until the next call.
    pub(super) fn reserve(&mut self, queue: &GpuQueue, bytes: usize) -> Result<usize> {
        if bytes > self.bytes {
            self.release(queue);
            let bytes = bytes.next_power_of_two();
            self.address = queue.allocate(bytes).inspect_err(|_| self.has_failed = true)?;
            self.bytes = bytes;
        }
        Ok(self.address)
    }

    pub(super) fn release(&mut self, queue: &GpuQueue) {
        let (address, bytes) = (self.address, std::mem::take(&mut self.bytes));
        if bytes > 0 {
            // SAFETY: only this queue has ever used it.
            unsafe { queue.free(address, bytes) };
        }
    }
}

impl GpuQueue {
    /// A queue on a stream that someone else keeps alive.
    pub(super) fn borrowing(gpu: Arc<Gpu>, stream: cu::CUstream) -> Self {
        Self {
            gpu,
            stream: Handle(stream),
            owns_stream: false,
            resources: Mutex::default(),
            staging: Mutex::default(),
            lent_cublas: Mutex::default(),
        }
    }

    /// As from `cudaStreamCreate`, the stream is ordered against stream 0, and so against a caller's
    /// plain `cudaMemcpy`.
    pub(super) fn create(gpu: Arc<Gpu>) -> Result<Self> {
        let _current = gpu.enter()?;
        let mut stream = null_mut();
        // SAFETY: the call writes only to `stream`.
        unsafe { gpu.driver.cuStreamCreate(&mut stream, cu::CUstream_flags::CU_STREAM_DEFAULT as u32)? };
        let mut queue = Self::borrowing(gpu, stream);
        queue.owns_stream = true;
        Ok(queue)
    }
}

impl Queue for GpuQueue {
    fn is_blocking(&self) -> bool {
        false
    }

    fn fuses(&self, step: &CellStep) -> bool {
        gemm::cells::accepts(&self.gpu, step)
    }

    fn takes(&self, call: &Squarish) -> bool {
        structured::is_faster(&self.gpu.machine, call)
    }

    unsafe fn run(&self, operation: &Operation) -> Result<()> {
        let _current = self.gpu.enter()?;
        // SAFETY: each of these has this function's contract, and the context is current.
        unsafe {
            match operation {
                Operation::Map(operation) => map::run(self, operation),
                Operation::Copy(operation) => transfer::copy(self, operation),
                Operation::Fill(operation) => transfer::fill(self, operation),
                Operation::Gemm(operation) => gemm::run(self, &mut self.resources.lock(), operation),
                Operation::Geam(operation) => geam::run(self, operation),
                Operation::Hemv(operation) => structured::hemv(self, &mut self.resources.lock(), operation),
                Operation::Squarish(operation) => structured::squarish(self, &mut self.resources.lock(), operation),
                Operation::Triangular(operation) => structured::triangular(self, &mut self.resources.lock(), operation),
                Operation::Reduce(operation) => reduce::run(self, &mut self.resources.lock(), operation),
                Operation::Sparse(operation) => sparse::run(self, operation),
                Operation::Cells(step) => gemm::cells::run(self, &mut self.resources.lock(), step),
                Operation::Solve(operation) => solvers::run(self, &mut self.resources.lock(), operation),
            }
        }
    }

    fn call(&self, callback: Callback) -> Result<()> {
        unsafe extern "C" fn run(callback: *mut c_void) {
            // SAFETY: it is the box below, and the driver passes it once.
            let callback = unsafe { Box::from_raw(callback.cast::<Callback>()) };
            callback();
        }
        let (_current, callback) = (self.gpu.enter()?, Box::into_raw(Box::new(callback)));
        // SAFETY: `run` takes the box, unless the driver refuses to queue it.
        unsafe {
            let outcome = self.gpu.driver.cuLaunchHostFunc(self.stream.0, Some(run), callback.cast());
            Ok(outcome.inspect_err(|_| drop(Box::from_raw(callback)))?)
        }
    }

    fn allocate(&self, bytes: usize) -> Result<usize> {
        self.allocate_as(MemoryKind::Pooled, bytes)
    }

    unsafe fn free(&self, address: usize, bytes: usize) {
        // SAFETY: the same contract.
        unsafe { self.free_as(MemoryKind::Pooled, address, bytes) }
    }

    fn allocate_as(&self, kind: MemoryKind, bytes: usize) -> Result<usize> {
        memory::allocate(self, kind, bytes)
    }

    unsafe fn free_as(&self, kind: MemoryKind, address: usize, _bytes: usize) {
        // SAFETY: the same contract. A failure here means a lost context, which the next call reports.
        let _ = unsafe { memory::free(self, kind, address) };
    }

    fn create_signal(&self, timed: bool) -> Result<Arc<dyn Signal>> {
        use cu::CUevent_flags::{CU_EVENT_DEFAULT, CU_EVENT_DISABLE_TIMING};
        let _current = self.gpu.enter()?;
        let (mut event, flags) = (null_mut(), if timed { CU_EVENT_DEFAULT } else { CU_EVENT_DISABLE_TIMING });
        // SAFETY: the call writes only to `event`.
        unsafe { self.gpu.driver.cuEventCreate(&mut event, flags as u32)? };
        Ok(Arc::new(GpuEvent { gpu: self.gpu.clone(), event: Handle(event), owns_event: true }))
    }

    fn record(&self, signal: &dyn Signal) -> Result<()> {
        let (_current, signal) = (self.gpu.enter()?, own_signal::<GpuEvent>(signal)?);
        // SAFETY: both handles are alive.
        Ok(unsafe { self.gpu.driver.cuEventRecord(signal.event.0, self.stream.0) }?)
    }

    fn wait(&self, signal: &dyn Signal) -> Result<()> {
        let Ok(signal) = own_signal::<GpuEvent>(signal) else { return signal.synchronize() };
        let _current = self.gpu.enter()?;
        // SAFETY: both handles are alive.
        Ok(unsafe { self.gpu.driver.cuStreamWaitEvent(self.stream.0, signal.event.0, 0) }?)
    }

    fn synchronize(&self) -> Result<()> {
        let _current = self.gpu.enter()?;
        // SAFETY: the stream is alive.
        Ok(unsafe { self.gpu.driver.cuStreamSynchronize(self.stream.0) }?)
    }
}

impl Drop for GpuQueue {
    fn drop(&mut self) {
        let Ok(_current) = self.gpu.enter() else { return };
        let mut resources = std::mem::take(self.resources.get_mut());
        resources.addresses.release(self);
        resources.products.release(self);
        resources.counters.release(self);
        resources.cublas.iter_mut().for_each(|handle| handle.plans.workspace.release(self));
        drop(resources);
        self.lent_cublas.get_mut().take();
        if let Some(staging) = self.staging.get_mut().take() {
            // SAFETY: only this queue has ever used it.
            unsafe { self.free_as(MemoryKind::Pinned, staging, transfer::STAGING) };
        }
        if self.owns_stream {
            // SAFETY: we made the stream, and nothing can use it now.
            let _ = unsafe { self.gpu.driver.cuStreamDestroy_v2(self.stream.0) };
        }
    }
}

pub(crate) struct GpuEvent {
    pub(super) gpu: Arc<Gpu>,
    pub(crate) event: Handle<cu::CUevent>,
    pub(super) owns_event: bool,
}

impl Signal for GpuEvent {
    fn is_complete(&self) -> Result<bool> {
        let _current = self.gpu.enter()?;
        // SAFETY: the event is alive.
        match unsafe { self.gpu.driver.cuEventQuery(self.event.0) } {
            Err(status) if status.is(cu::CUresult::CUDA_ERROR_NOT_READY) => Ok(false),
            outcome => Ok(outcome.map(|()| true)?),
        }
    }

    fn synchronize(&self) -> Result<()> {
        let _current = self.gpu.enter()?;
        // SAFETY: the event is alive.
        Ok(unsafe { self.gpu.driver.cuEventSynchronize(self.event.0) }?)
    }

    fn elapsed_since(&self, start: &dyn Signal) -> Result<Duration> {
        let (_current, start) = (self.gpu.enter()?, own_signal::<Self>(start)?);
        let mut milliseconds = 0.0;
        // SAFETY: both events are alive, and the call writes only to `milliseconds`.
        unsafe { self.gpu.driver.cuEventElapsedTime_v2(&mut milliseconds, start.event.0, self.event.0)? };
        Ok(Duration::try_from_secs_f32(milliseconds / 1e3).unwrap_or_default())
    }
}

impl Drop for GpuEvent {
    fn drop(&mut self) {
        if self.owns_event
            && let Ok(_current) = self.gpu.enter()
        {
            // SAFETY: we made the event. The driver keeps it for any wait still queued.
            let _ = unsafe { self.gpu.driver.cuEventDestroy_v2(self.event.0) };
        }
    }
}
