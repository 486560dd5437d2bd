//! The NVIDIA entry points that we call.
//!
//! cudarc finds the libraries and supplies the types. Its own wrappers panic on a missing symbol and
//! return statuses as enums, which a newer library's code would make undefined behaviour. So every
//! symbol is looked up here when its library opens, and statuses stay integers.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::sync::OnceLock;

pub(crate) use cudarc::cublas::sys as blas;
pub(crate) use cudarc::driver::sys as cu;
pub(crate) use cudarc::nvrtc::sys as rtc;

use crate::error::error;
use crate::{Error, ErrorKind, Result};

/// Declares a library: a table of entry points, and for each a method that turns its status into a
/// `Result`. An entry whose symbol differs from its name in cudarc gives the symbol after `=`.
macro_rules! library {
    ($table:ident, $title:literal, $sys:ident, $($name:ident $(= $symbol:literal)? ($($argument:ident: $type:ty),*);)*) => {
        #[allow(non_snake_case)]
        pub(crate) struct $table {
            $($name: unsafe extern "C" fn($($type),*) -> u32,)*
        }

        #[allow(non_snake_case, dead_code, clippy::too_many_arguments)]
        impl $table {
            fn loaded() -> &'static OnceLock<Result<Self>> {
                static TABLE: OnceLock<Result<$table>> = OnceLock::new();
                &TABLE
            }

            /// The library, opened on first use.
            pub(crate) fn get() -> Result<&'static Self> {
                let load = || {
                    // SAFETY: opening NVIDIA's libraries runs only their own initialisers, and `culib`
                    // does not panic once the library is known to be there.
                    let library = unsafe { $sys::is_culib_present().then(|| $sys::culib()) }.ok_or_else(|| {
                        error!(DeviceUnavailable, "{} was not found; add its folder to LD_LIBRARY_PATH", $title)
                    })?;
                    Ok(Self {$(
                        // SAFETY: the signature is cudarc's, as the test build checks.
                        $name: *unsafe { library.get([$($symbol,)? stringify!($name)][0]) }.map_err(|_| {
                            error!(DeviceUnavailable, "{} has no {}; CUDA 12 or later is needed", $title, stringify!($name))
                        })?,
                    )*})
                };
                Self::loaded().get_or_init(load).as_ref().map_err(Clone::clone)
            }

            $(
                /// # Safety
                /// As NVIDIA documents.
                #[inline]
                pub(crate) unsafe fn $name(&self, $($argument: $type),*) -> Result<(), Status> {
                    // SAFETY: the same contract.
                    match unsafe { (self.$name)($($argument),*) } {
                        0 => Ok(()),
                        code => Err(Status { code, function: stringify!($name) }),
                    }
                }
            )*
        }

        $(
            #[cfg(all(test, feature = "cuda-13000"))]
            const _: () = {
                let _: unsafe fn($($type),*) -> _ = $sys::$name;
            };
        )*
    };
}

pub(super) use library;

library! { Driver, "the NVIDIA driver (libcuda)", cu,
    cuInit(flags: c_uint);
    cuGetErrorString(code: cu::CUresult, text: *mut *const c_char);
    cuDeviceGetCount(count: *mut c_int);
    cuDeviceGet(device: *mut cu::CUdevice, index: c_int);
    cuDeviceGetName(name: *mut c_char, length: c_int, device: cu::CUdevice);
    cuDeviceGetAttribute(value: *mut c_int, attribute: cu::CUdevice_attribute, device: cu::CUdevice);
    cuDevicePrimaryCtxRetain(context: *mut cu::CUcontext, device: cu::CUdevice);
    cuDevicePrimaryCtxRelease_v2(device: cu::CUdevice);
    cuCtxGetCurrent(context: *mut cu::CUcontext);
    cuCtxSetCurrent(context: cu::CUcontext);
    cuCtxGetDevice(device: *mut cu::CUdevice);
    cuStreamGetCtx(stream: cu::CUstream, context: *mut cu::CUcontext);
    cuLaunchHostFunc(stream: cu::CUstream, function: cu::CUhostFn, data: *mut c_void);
    cuStreamCreate(stream: *mut cu::CUstream, flags: c_uint);
    cuStreamDestroy_v2(stream: cu::CUstream);
    cuStreamSynchronize(stream: cu::CUstream);
    cuStreamWaitEvent(stream: cu::CUstream, event: cu::CUevent, flags: c_uint);
    cuEventCreate(event: *mut cu::CUevent, flags: c_uint);
    cuEventDestroy_v2(event: cu::CUevent);
    cuEventRecord(event: cu::CUevent, stream: cu::CUstream);
    cuEventQuery(event: cu::CUevent);
    cuEventSynchronize(event: cu::CUevent);
    cuEventElapsedTime_v2 = "cuEventElapsedTime"(milliseconds: *mut f32, start: cu::CUevent, end: cu::CUevent);
    cuMemPoolCreate(pool: *mut cu::CUmemoryPool, properties: *const cu::CUmemPoolProps);
    cuMemPoolDestroy(pool: cu::CUmemoryPool);
    cuMemPoolSetAttribute(pool: cu::CUmemoryPool, attribute: cu::CUmemPool_attribute, value: *mut c_void);
    cuMemAllocFromPoolAsync(address: *mut u64, bytes: usize, pool: cu::CUmemoryPool, stream: cu::CUstream);
    cuMemFreeAsync(address: u64, stream: cu::CUstream);
    cuMemAlloc_v2(address: *mut u64, bytes: usize);
    cuMemFree_v2(address: u64);
    cuMemHostAlloc(address: *mut *mut c_void, bytes: usize, flags: c_uint);
    cuMemFreeHost(address: *mut c_void);
    cuMemPoolTrimTo(pool: cu::CUmemoryPool, bytes: usize);
    cuMemGetInfo_v2(free: *mut usize, total: *mut usize);
    cuMemcpyAsync(to: u64, from: u64, bytes: usize, stream: cu::CUstream);
    cuMemcpy2DAsync_v2(copy: *const cu::CUDA_MEMCPY2D, stream: cu::CUstream);
    cuMemsetD8Async(address: u64, byte: u8, bytes: usize, stream: cu::CUstream);
    cuPointerGetAttributes(count: c_uint, attributes: *mut cu::CUpointer_attribute, values: *mut *mut c_void, address: u64);
    cuModuleLoadData(module: *mut cu::CUmodule, image: *const c_void);
    cuModuleUnload(module: cu::CUmodule);
    cuModuleGetFunction(function: *mut cu::CUfunction, module: cu::CUmodule, name: *const c_char);
    cuFuncGetAttribute(value: *mut c_int, attribute: cu::CUfunction_attribute, function: cu::CUfunction);
    cuFuncSetAttribute(function: cu::CUfunction, attribute: cu::CUfunction_attribute, value: c_int);
    cuLaunchKernel(
        function: cu::CUfunction, grid_x: c_uint, grid_y: c_uint, grid_z: c_uint,
        block_x: c_uint, block_y: c_uint, block_z: c_uint, shared_bytes: c_uint,
        stream: cu::CUstream, arguments: *mut *mut c_void, extra: *mut *mut c_void
    );
    cuLaunchKernelEx(launch: *const cu::CUlaunchConfig, function: cu::CUfunction, arguments: *mut *mut c_void, extra: *mut *mut c_void);
}

library! { Cublas, "cuBLAS (libcublas)", blas,
    cublasCreate_v2(handle: *mut blas::cublasHandle_t);
    cublasDestroy_v2(handle: blas::cublasHandle_t);
    cublasSetStream_v2(handle: blas::cublasHandle_t, stream: blas::cudaStream_t);
    cublasSetMathMode(handle: blas::cublasHandle_t, mode: blas::cublasMath_t);
    cublasGemmEx_64(
        handle: blas::cublasHandle_t, op_a: blas::cublasOperation_t, op_b: blas::cublasOperation_t, m: i64, n: i64, k: i64,
        alpha: *const c_void, a: *const c_void, a_type: blas::cudaDataType, lda: i64,
        b: *const c_void, b_type: blas::cudaDataType, ldb: i64,
        beta: *const c_void, c: *mut c_void, c_type: blas::cudaDataType, ldc: i64,
        compute: blas::cublasComputeType_t, algorithm: blas::cublasGemmAlgo_t
    );
    cublasGemmStridedBatchedEx_64(
        handle: blas::cublasHandle_t, op_a: blas::cublasOperation_t, op_b: blas::cublasOperation_t, m: i64, n: i64, k: i64,
        alpha: *const c_void, a: *const c_void, a_type: blas::cudaDataType, lda: i64, stride_a: i64,
        b: *const c_void, b_type: blas::cudaDataType, ldb: i64, stride_b: i64,
        beta: *const c_void, c: *mut c_void, c_type: blas::cudaDataType, ldc: i64, stride_c: i64,
        count: i64, compute: blas::cublasComputeType_t, algorithm: blas::cublasGemmAlgo_t
    );
    cublasGemmBatchedEx_64(
        handle: blas::cublasHandle_t, op_a: blas::cublasOperation_t, op_b: blas::cublasOperation_t, m: i64, n: i64, k: i64,
        alpha: *const c_void, a: *const *const c_void, a_type: blas::cudaDataType, lda: i64,
        b: *const *const c_void, b_type: blas::cudaDataType, ldb: i64,
        beta: *const c_void, c: *const *mut c_void, c_type: blas::cudaDataType, ldc: i64,
        count: i64, compute: blas::cublasComputeType_t, algorithm: blas::cublasGemmAlgo_t
    );
}

library! { Nvrtc, "NVRTC (libnvrtc)", rtc,
    nvrtcVersion(major: *mut c_int, minor: *mut c_int);
    nvrtcCreateProgram(
        program: *mut rtc::nvrtcProgram, source: *const c_char, name: *const c_char,
        header_count: c_int, headers: *const *const c_char, header_names: *const *const c_char
    );
    nvrtcDestroyProgram(program: *mut rtc::nvrtcProgram);
    nvrtcCompileProgram(program: rtc::nvrtcProgram, option_count: c_int, options: *const *const c_char);
    nvrtcGetProgramLogSize(program: rtc::nvrtcProgram, bytes: *mut usize);
    nvrtcGetProgramLog(program: rtc::nvrtcProgram, log: *mut c_char);
    nvrtcGetCUBINSize(program: rtc::nvrtcProgram, bytes: *mut usize);
    nvrtcGetCUBIN(program: rtc::nvrtcProgram, cubin: *mut c_char);
}

impl Driver {
    /// The driver, if anything has asked for it yet. A program that uses only the CPU never loads it.
    #[inline]
    pub(crate) fn if_loaded() -> Option<&'static Self> {
        Self::loaded().get()?.as_ref().ok()
    }

    fn describe(&self, code: u32) -> Option<String> {
        type TakesAnyCode = unsafe extern "C" fn(u32, *mut *const c_char) -> u32;
        let mut text = std::ptr::null();
        // SAFETY: the enum argument is a `u32` to C, and on success `text` is a static string.
        unsafe {
            let describe = std::mem::transmute::<*const (), TakesAnyCode>(self.cuGetErrorString as *const ());
            (describe(code, &mut text) == 0).then(|| CStr::from_ptr(text).to_string_lossy().into_owned())
        }
    }
}

/// A call that did not succeed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Status {
    pub(super) code: u32,
    pub(super) function: &'static str,
}

impl Status {
    /// Whether a driver call gave this code.
    pub(crate) fn is(self, code: cu::CUresult) -> bool {
        self.code == code as u32
    }
}

impl From<Status> for Error {
    #[cold]
    fn from(status @ Status { code, function }: Status) -> Self {
        use ErrorKind::{DeviceFailure, OutOfMemory, Unsupported};
        let (kind, text) = if function.starts_with("cublas") {
            match code {
                1 => (DeviceFailure, "cuBLAS could not start".into()),
                3 => (OutOfMemory, "out of memory".into()),
                8 | 15 => (Unsupported, "not supported".into()),
                _ => (DeviceFailure, "cuBLAS failed".into()),
            }
        } else if function.starts_with("cusolver") {
            match code {
                2 => (OutOfMemory, "out of memory".into()),
                4 | 9 => (Unsupported, "not supported".into()),
                _ => (DeviceFailure, "cuSOLVER failed".into()),
            }
        } else if function.starts_with("nvrtc") {
            (DeviceFailure, "NVRTC failed".into())
        } else {
            let kind = if status.is(cu::CUresult::CUDA_ERROR_OUT_OF_MEMORY) { OutOfMemory } else { DeviceFailure };
            (kind, Driver::if_loaded().and_then(|driver| driver.describe(code)).unwrap_or("unknown error".into()))
        };
        Self::new(kind, format_args!("{function}: {text} (status {code})"))
    }
}

/// A handle that NVIDIA's libraries let any thread use.
#[derive(Clone, Copy)]
pub(crate) struct Handle<T>(pub T);

// SAFETY: these pointers are opaque names that the library synchronises, never dereferenced here.
unsafe impl<T> Send for Handle<*mut T> {}
// SAFETY: as for `Send`.
unsafe impl<T> Sync for Handle<*mut T> {}
