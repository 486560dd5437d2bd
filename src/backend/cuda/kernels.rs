//! Kernel templates: specialised and compiled on first use, then launched.

use std::ffi::CStr;
use std::fmt::Write;
use std::ptr::null_mut;

use parking_lot::RwLock;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::api::cu::CUdevice_attribute::CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN;
use super::api::cu::CUfunction_attribute::*;
use super::api::{Driver, Handle, cu};
use super::compile::compile;
use super::queue::GpuQueue;
use crate::Result;
use crate::error::error;

/// CUDA C whose one kernel takes one struct, and which integer macros specialise.
pub(super) struct Template {
    pub entry: &'static CStr,
    /// Files from `kernels/`, in order.
    pub sources: &'static [&'static str],
    /// The names of the macros.
    pub parameters: &'static [&'static str],
}

#[cfg(test)]
impl Template {
    pub(super) fn compile_all<const N: usize>(&'static self, variants: impl IntoIterator<Item = [u32; N]>) {
        for values in variants {
            compile(&Variant { template: self, values: values[..].into() }.source(), 90).unwrap();
        }
    }
}

/// A template with a value for each parameter.
pub(super) struct Variant {
    pub template: &'static Template,
    pub values: SmallVec<[u32; 32]>,
}

impl Variant {
    pub(super) fn source(&self) -> String {
        debug_assert!(self.template.sources.iter().any(|file| file.contains(") {\n  await_earlier_kernels();")));
        let mut source = String::new();
        for (name, value) in self.template.parameters.iter().zip(&self.values) {
            let _ = writeln!(source, "#define {name} {value}");
        }
        source + &self.template.sources.concat()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Kernel {
    module: Handle<cu::CUmodule>,
    pub function: Handle<cu::CUfunction>,
}

/// The size of a launch.
pub(super) struct Grid {
    pub blocks: [u32; 3],
    pub threads: u32,
    pub shared_bytes: u32,
}

/// The grid of a kernel whose blocks of 256 threads loop until `work` pieces are done.
pub(super) fn looping_grid(work: usize) -> Grid {
    Grid { blocks: [work.min(1 << 24) as u32, 1, 1], threads: 256, shared_bytes: 0 }
}

/// The kernels that one GPU has loaded, by template address and values.
#[derive(Default)]
pub(super) struct Kernels(RwLock<FxHashMap<Key, Kernel>>);

type Key = (usize, SmallVec<[u32; 32]>);

impl Kernels {
    /// # Safety
    /// The context is current, and no kernel is running or will be launched.
    pub(super) unsafe fn unload(&mut self, driver: &Driver) {
        for (_, kernel) in self.0.get_mut().drain() {
            // SAFETY: the caller's contract.
            let _ = unsafe { driver.cuModuleUnload(kernel.module.0) };
        }
    }
}

impl GpuQueue {
    /// The variant, ready to launch. The context must be current.
    pub(super) fn kernel(&self, variant: &Variant) -> Result<Kernel> {
        let key = (std::ptr::from_ref(variant.template).addr(), variant.values.clone());
        self.kernel_from(key, variant.template.entry, || variant.source())
    }

    /// The kernel `entry` in a source that `key` determines. The context must be current.
    pub(super) fn kernel_from(&self, key: Key, entry: &CStr, source: impl FnOnce() -> String) -> Result<Kernel> {
        let gpu = &self.gpu;
        if let Some(kernel) = gpu.kernels.0.read().get(&key) {
            return Ok(*kernel);
        }
        // Compile with no lock held, so that other threads go on launching.
        let cubin = compile(&source(), gpu.architecture)?;
        let mut loaded = gpu.kernels.0.write();
        if let Some(kernel) = loaded.get(&key) {
            return Ok(*kernel);
        }
        let (mut module, mut function) = (null_mut(), null_mut());
        let (mut fixed_bytes, all_bytes) =
            (0, gpu.attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)? as i32);
        // SAFETY: the image is a whole cubin, and the calls write only to the variables given.
        unsafe {
            gpu.driver.cuModuleLoadData(&mut module, cubin.as_ptr().cast())?;
            if gpu.driver.cuModuleGetFunction(&mut function, module, entry.as_ptr()).is_err() {
                gpu.driver.cuModuleUnload(module)?;
                return Err(error!(InvalidArgument, "the source has no extern \"C\" __global__ function {entry:?}"));
            }
            // Without this, a launch may ask for only 48 KiB of shared memory.
            gpu.driver.cuFuncGetAttribute(&mut fixed_bytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function)?;
            gpu.driver.cuFuncSetAttribute(
                function,
                CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                all_bytes - fixed_bytes,
            )?;
        }
        Ok(*loaded.entry(key).or_insert(Kernel { module: Handle(module), function: Handle(function) }))
    }

    /// On Hopper the kernel starts while the one before it ends, which saves over a microsecond of each.
    ///
    /// # Safety
    /// The context is current, `T` has the layout of the kernel's parameter, and the kernel is sound on that argument and
    /// this grid. It begins with `await_earlier_kernels`.
    pub(super) unsafe fn launch<T>(&self, kernel: Kernel, grid: Grid, argument: &T) -> Result<()> {
        let Grid { blocks: [x, y, z], threads, shared_bytes } = grid;
        let mut arguments = [std::ptr::from_ref(argument).cast_mut().cast()];
        let mut overlap = cu::CUlaunchAttribute {
            id: cu::CUlaunchAttributeID::CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION,
            pad: [0; 4],
            value: cu::CUlaunchAttributeValue { programmaticStreamSerializationAllowed: 1 },
        };
        let launch = cu::CUlaunchConfig {
            gridDimX: x,
            gridDimY: y,
            gridDimZ: z,
            blockDimX: threads,
            blockDimY: 1,
            blockDimZ: 1,
            sharedMemBytes: shared_bytes,
            hStream: self.stream.0,
            attrs: &raw mut overlap,
            numAttrs: self.gpu.machine.is_hopper.into(),
        };
        // SAFETY: the caller's contract. The driver copies the argument before it returns.
        Ok(unsafe { self.gpu.driver.cuLaunchKernelEx(&launch, kernel.function.0, arguments.as_mut_ptr(), null_mut()) }?)
    }
}
