//! The CUDA back end, on cudarc.

pub(crate) mod api;
mod cache;
mod compile;
mod cublas;
mod geam;
mod gemm;
mod kernels;
mod lt;
mod map;
mod memory;
pub(crate) mod native;
mod pointers;
mod positions;
pub(crate) mod queue;
mod reduce;
mod solvers;
mod sparse;
mod structured;
mod substitution;
mod transfer;
mod typed_api;
mod versions;

use std::ffi::{CStr, c_int};
use std::ptr::null_mut;
use std::sync::Arc;

use api::cu::CUdevice_attribute::*;
use api::{Cublas, Driver, Handle, cu};
use kernels::Kernels;
pub(crate) use pointers::{locate, locate_expecting};
use queue::GpuQueue;
pub(crate) use versions::libraries;

use super::{Backend, Location, Queue};
use crate::error::require;
use crate::ops::Operation;
use crate::ops::solvers::{Solve, Task};
use crate::{MemoryInfo, Properties, Result};

/// One GPU, in a borrowed context or else its primary one, which the CUDA runtime also uses.
pub(crate) struct Gpu {
    driver: &'static Driver,
    index: u32,
    device: cu::CUdevice,
    context: Handle<cu::CUcontext>,
    borrows_context: bool,
    name: String,
    /// The compute capability, as 90 for 9.0.
    architecture: u32,
    machine: gemm::Machine,
    /// Absent where the GPU has no stream-ordered allocation.
    pool: Option<Handle<cu::CUmemoryPool>>,
    kernels: Kernels,
}

/// How many GPUs the driver reports. A toolkit's stub of the driver, as login nodes have, reports none.
fn count(driver: &Driver) -> Result<u32> {
    use cu::CUresult::{CUDA_ERROR_NO_DEVICE, CUDA_ERROR_STUB_LIBRARY};
    let mut count = 0;
    // SAFETY: the calls write only to `count`.
    match unsafe { driver.cuInit(0).and_then(|()| driver.cuDeviceGetCount(&mut count)) } {
        Err(status) if !status.is(CUDA_ERROR_NO_DEVICE) && !status.is(CUDA_ERROR_STUB_LIBRARY) => Err(status.into()),
        _ => Ok(count as u32),
    }
}

/// How many GPUs there are. A driver that is present but fails is an error.
pub(crate) fn gpu_count() -> Result<u32> {
    match Driver::get() {
        // SAFETY: opening the driver runs only its own initialisers.
        Err(_) if !unsafe { cu::is_culib_present() } => Ok(0),
        driver => count(driver?),
    }
}

pub(crate) fn open(index: u32) -> Result<Arc<dyn Backend>> {
    Ok(Gpu::open(index, None)?)
}

impl Gpu {
    pub(crate) fn open(index: u32, borrowed: Option<cu::CUcontext>) -> Result<Arc<Self>> {
        let driver = Driver::get()?;
        let count = count(driver)?;
        require!(index < count, "the driver reports {count} GPUs");
        Cublas::get()?;
        let (mut device, mut context, mut name) = (0, borrowed.unwrap_or(null_mut()), [0u8; 256]);
        // SAFETY: each call writes only to the variable that it is given.
        unsafe {
            driver.cuDeviceGet(&mut device, index as c_int)?;
            driver.cuDeviceGetName(name.as_mut_ptr().cast(), name.len() as c_int, device)?;
            if borrowed.is_none() {
                driver.cuDevicePrimaryCtxRetain(&mut context, device)?;
            }
        }
        let name = CStr::from_bytes_until_nul(&name).unwrap_or_default().to_string_lossy().into_owned();
        let mut gpu = Gpu {
            driver,
            index,
            device,
            context: Handle(context),
            borrows_context: borrowed.is_some(),
            name,
            architecture: 0,
            machine: gemm::Machine::default(),
            pool: None,
            kernels: Kernels::default(),
        };
        gpu.architecture = 10 * gpu.attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?
            + gpu.attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?;
        // Two transfers a cycle, of which a copy reaches nine tenths.
        let kilohertz = f64::from(gpu.attribute(CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE)?);
        let bus_bytes = f64::from(gpu.attribute(CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH)? / 8);
        gpu.machine = gemm::Machine {
            is_hopper: gpu.architecture == 90,
            multiprocessors: gpu.attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)? as usize,
            bandwidth: (1.8e-3 * kilohertz * bus_bytes).max(1e5),
        };
        if gpu.attribute(CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED)? != 0 {
            gpu.create_pool()?;
        }
        Ok(Arc::new(gpu))
    }

    fn attribute(&self, attribute: cu::CUdevice_attribute) -> Result<u32> {
        let mut value = 0;
        // SAFETY: the call writes only to `value`.
        unsafe { self.driver.cuDeviceGetAttribute(&mut value, attribute, self.device)? };
        Ok(value as u32)
    }

    /// Our own pool, because the default one gives its memory back at every synchronisation.
    fn create_pool(&mut self) -> Result<()> {
        let _current = self.enter()?;
        // Zeros, after these leading fields: pinned, no export, on a device, its index. The names of
        // the fields differ between CUDA versions, and zero is not a value of their enums.
        let mut properties = [0u32; size_of::<cu::CUmemPoolProps>() / 4];
        properties[..4].copy_from_slice(&[1, 0, 1, self.index]);
        let properties: [u64; size_of::<cu::CUmemPoolProps>() / 8] = bytemuck::cast(properties);
        let (mut pool, mut keep) = (null_mut(), u64::MAX);
        // SAFETY: `properties` has the struct's size and alignment, and the threshold is a `u64`.
        unsafe {
            self.driver.cuMemPoolCreate(&mut pool, properties.as_ptr().cast())?;
            self.pool = Some(Handle(pool));
            let threshold = cu::CUmemPool_attribute::CU_MEMPOOL_ATTR_RELEASE_THRESHOLD;
            Ok(self.driver.cuMemPoolSetAttribute(pool, threshold, (&raw mut keep).cast())?)
        }
    }

    /// Makes this GPU's context current until the guard drops.
    #[inline]
    fn enter(&self) -> Result<ContextGuard> {
        // SAFETY: we hold a reference to the context, or its lender does.
        unsafe { ContextGuard::enter(self.driver, self.context.0) }
    }
}

/// Gives the caller back the context that was current.
struct ContextGuard(Option<(&'static Driver, cu::CUcontext)>);

impl ContextGuard {
    /// # Safety
    /// The context is valid.
    #[inline]
    unsafe fn enter(driver: &'static Driver, context: cu::CUcontext) -> Result<Self> {
        let mut previous = null_mut();
        // SAFETY: the call writes only to `previous`.
        unsafe { driver.cuCtxGetCurrent(&mut previous)? };
        if previous == context {
            return Ok(Self(None));
        }
        // SAFETY: the caller's contract.
        unsafe { driver.cuCtxSetCurrent(context)? };
        Ok(Self(Some((driver, previous))))
    }
}

impl Drop for ContextGuard {
    fn drop(&mut self) {
        if let Some((driver, previous)) = self.0 {
            // SAFETY: it was current on this thread a moment ago.
            let _ = unsafe { driver.cuCtxSetCurrent(previous) };
        }
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        pointers::forget_pages();
        if let Ok(_current) = self.enter() {
            // SAFETY: every queue holds this GPU and has finished its work before letting go.
            unsafe {
                self.kernels.unload(self.driver);
                let _ = self.pool.map(|pool| self.driver.cuMemPoolDestroy(pool.0));
            }
        }
        if !self.borrows_context {
            // SAFETY: it balances the retain in `open`.
            let _ = unsafe { self.driver.cuDevicePrimaryCtxRelease_v2(self.device) };
        }
    }
}

impl Backend for Gpu {
    fn location(&self) -> Location {
        Location::Cuda(self.index)
    }

    fn description(&self) -> String {
        self.name.clone()
    }

    fn path(&self, operation: &Operation) -> &'static str {
        match operation {
            Operation::Copy(_) | Operation::Fill(_) => "memory",
            Operation::Gemm(_) | Operation::Hemv(_) | Operation::Squarish(_) | Operation::Triangular(_) => "cublas",
            Operation::Solve(Solve { task, .. }) if !matches!(task, Task::Survey(_)) => "cusolver",
            _ => "kernel",
        }
    }

    fn properties(&self) -> Result<Properties> {
        let size = |attribute| self.attribute(attribute).map(|value| value as usize);
        Ok(Properties {
            name: self.name.clone(),
            processors: size(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?,
            compute_capability: (self.architecture / 10, self.architecture % 10),
            warp_size: size(CU_DEVICE_ATTRIBUTE_WARP_SIZE)?,
            threads_per_block: size(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK)?,
            shared_bytes_per_block: size(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)?,
        })
    }

    fn memory_info(&self) -> Result<MemoryInfo> {
        let (_current, mut info) = (self.enter()?, MemoryInfo { free: 0, total: 0 });
        // SAFETY: the call writes only to the two sizes.
        unsafe { self.driver.cuMemGetInfo_v2(&mut info.free, &mut info.total)? };
        Ok(info)
    }

    fn trim(&self) -> Result<()> {
        let _current = self.enter()?;
        pointers::forget_pages();
        // SAFETY: the pool is alive, and keeps what is still in use.
        Ok(self.pool.map_or(Ok(()), |pool| unsafe { self.driver.cuMemPoolTrimTo(pool.0, 0) })?)
    }

    fn default_queue(self: Arc<Self>) -> Arc<dyn Queue> {
        Arc::new(GpuQueue::borrowing(self, null_mut()))
    }

    fn create_queue(self: Arc<Self>, _asynchronous: bool) -> Result<Arc<dyn Queue>> {
        Ok(Arc::new(GpuQueue::create(self)?))
    }
}
