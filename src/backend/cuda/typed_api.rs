//! The entry points of cuBLAS and cuSOLVER that have a name for each of the four standard types.

use std::ffi::{c_int, c_void};
use std::sync::OnceLock;

use cudarc::cusolver::sys as solver;

use super::api::{Status, blas};
use crate::error::error;
use crate::{DataType, Result};

/// The element type in the signatures below. The test build checks them against cudarc's with `f64`.
type Element = c_void;

/// Declares a table of routines, each with its symbols for f64, f32, c64 and c32. The library that
/// `$opened` opens must hold them.
macro_rules! typed_library {
    ($table:ident, $sys:ident, $opened:ty, $($name:ident = [$first:ident $(, $symbol:ident)*]($($argument:ident: $type:ty),*);)*) => {
        pub(super) struct $table {
            $($name: [unsafe extern "C" fn($($type),*) -> u32; 4],)*
        }

        #[allow(clippy::too_many_arguments)]
        impl $table {
            pub(super) fn get() -> Result<&'static Self> {
                static TABLE: OnceLock<Result<$table>> = OnceLock::new();
                fn symbol<F: Copy>(name: &str) -> Result<F> {
                    // SAFETY: the library is there, so `culib` does not panic, and the signature is cudarc's.
                    let found = unsafe { $sys::culib().get::<F>(name) };
                    Ok(*found.map_err(|_| error!(DeviceUnavailable, "there is no {name}; CUDA 12 or later is needed"))?)
                }
                let load = || {
                    <$opened>::get()?;
                    Ok(Self { $($name: [symbol(stringify!($first))? $(, symbol(stringify!($symbol))?)*],)* })
                };
                TABLE.get_or_init(load).as_ref().map_err(Clone::clone)
            }

            $(
                /// # Safety
                /// As NVIDIA documents, for the routine of this type.
                pub(super) unsafe fn $name(&self, data_type: DataType, $($argument: $type),*) -> Result<(), Status> {
                    let index = usize::from(data_type.real() == DataType::F32) + 2 * usize::from(data_type.is_complex());
                    // SAFETY: the same contract.
                    match unsafe { self.$name[index]($($argument),*) } {
                        0 => Ok(()),
                        code => Err(Status { code, function: [stringify!($first) $(, stringify!($symbol))*][index] }),
                    }
                }
            )*
        }

        $(
            #[cfg(all(test, feature = "cuda-13000"))]
            const _: () = {
                type Element = f64;
                let _: unsafe fn($($type),*) -> _ = $sys::$first;
                let _ = ($($sys::$symbol),*);
            };
        )*
    };
}

typed_library! { TypedCublas, blas, super::api::Cublas,
    trsm = [cublasDtrsm_v2_64, cublasStrsm_v2_64, cublasZtrsm_v2_64, cublasCtrsm_v2_64](
        handle: blas::cublasHandle_t, side: blas::cublasSideMode_t, triangle: blas::cublasFillMode_t,
        op: blas::cublasOperation_t, diagonal: blas::cublasDiagType_t, m: i64, n: i64, alpha: *const Element,
        a: *const Element, lda: i64, b: *mut Element, ldb: i64
    );
    trsm_batched = [cublasDtrsmBatched_64, cublasStrsmBatched_64, cublasZtrsmBatched_64, cublasCtrsmBatched_64](
        handle: blas::cublasHandle_t, side: blas::cublasSideMode_t, triangle: blas::cublasFillMode_t,
        op: blas::cublasOperation_t, diagonal: blas::cublasDiagType_t, m: i64, n: i64, alpha: *const Element,
        a: *const *const Element, lda: i64, b: *const *mut Element, ldb: i64, count: i64
    );
    trmm = [cublasDtrmm_v2_64, cublasStrmm_v2_64, cublasZtrmm_v2_64, cublasCtrmm_v2_64](
        handle: blas::cublasHandle_t, side: blas::cublasSideMode_t, triangle: blas::cublasFillMode_t,
        op: blas::cublasOperation_t, diagonal: blas::cublasDiagType_t, m: i64, n: i64, alpha: *const Element,
        a: *const Element, lda: i64, b: *const Element, ldb: i64, c: *mut Element, ldc: i64
    );
    symm = [cublasDsymm_v2_64, cublasSsymm_v2_64, cublasZsymm_v2_64, cublasCsymm_v2_64](
        handle: blas::cublasHandle_t, side: blas::cublasSideMode_t, triangle: blas::cublasFillMode_t, m: i64, n: i64,
        alpha: *const Element, a: *const Element, lda: i64, b: *const Element, ldb: i64, beta: *const Element,
        c: *mut Element, ldc: i64
    );
    hemm = [cublasDsymm_v2_64, cublasSsymm_v2_64, cublasZhemm_v2_64, cublasChemm_v2_64](
        handle: blas::cublasHandle_t, side: blas::cublasSideMode_t, triangle: blas::cublasFillMode_t, m: i64, n: i64,
        alpha: *const Element, a: *const Element, lda: i64, b: *const Element, ldb: i64, beta: *const Element,
        c: *mut Element, ldc: i64
    );
    syrk = [cublasDsyrk_v2_64, cublasSsyrk_v2_64, cublasZsyrk_v2_64, cublasCsyrk_v2_64](
        handle: blas::cublasHandle_t, triangle: blas::cublasFillMode_t, op: blas::cublasOperation_t, n: i64, k: i64,
        alpha: *const Element, a: *const Element, lda: i64, beta: *const Element, c: *mut Element, ldc: i64
    );
    herk = [cublasDsyrk_v2_64, cublasSsyrk_v2_64, cublasZherk_v2_64, cublasCherk_v2_64](
        handle: blas::cublasHandle_t, triangle: blas::cublasFillMode_t, op: blas::cublasOperation_t, n: i64, k: i64,
        alpha: *const Element, a: *const Element, lda: i64, beta: *const Element, c: *mut Element, ldc: i64
    );
    syr2k = [cublasDsyr2k_v2_64, cublasSsyr2k_v2_64, cublasZsyr2k_v2_64, cublasCsyr2k_v2_64](
        handle: blas::cublasHandle_t, triangle: blas::cublasFillMode_t, op: blas::cublasOperation_t, n: i64, k: i64,
        alpha: *const Element, a: *const Element, lda: i64, b: *const Element, ldb: i64, beta: *const Element,
        c: *mut Element, ldc: i64
    );
    her2k = [cublasDsyr2k_v2_64, cublasSsyr2k_v2_64, cublasZher2k_v2_64, cublasCher2k_v2_64](
        handle: blas::cublasHandle_t, triangle: blas::cublasFillMode_t, op: blas::cublasOperation_t, n: i64, k: i64,
        alpha: *const Element, a: *const Element, lda: i64, b: *const Element, ldb: i64, beta: *const Element,
        c: *mut Element, ldc: i64
    );
    symv = [cublasDsymv_v2_64, cublasSsymv_v2_64, cublasZsymv_v2_64, cublasCsymv_v2_64](
        handle: blas::cublasHandle_t, triangle: blas::cublasFillMode_t, n: i64, alpha: *const Element,
        a: *const Element, lda: i64, x: *const Element, incx: i64, beta: *const Element, y: *mut Element, incy: i64
    );
    hemv = [cublasDsymv_v2_64, cublasSsymv_v2_64, cublasZhemv_v2_64, cublasChemv_v2_64](
        handle: blas::cublasHandle_t, triangle: blas::cublasFillMode_t, n: i64, alpha: *const Element,
        a: *const Element, lda: i64, x: *const Element, incx: i64, beta: *const Element, y: *mut Element, incy: i64
    );
}

typed_library! { TypedCusolver, solver, super::solvers::api::Cusolver,
    potrf_batched = [cusolverDnDpotrfBatched, cusolverDnSpotrfBatched, cusolverDnZpotrfBatched, cusolverDnCpotrfBatched](
        handle: solver::cusolverDnHandle_t, triangle: solver::cublasFillMode_t, n: c_int, a: *mut *mut Element, lda: c_int,
        info: *mut c_int, count: c_int
    );
    form_q_size = [cusolverDnDorgqr_bufferSize, cusolverDnSorgqr_bufferSize, cusolverDnZungqr_bufferSize, cusolverDnCungqr_bufferSize](
        handle: solver::cusolverDnHandle_t, m: c_int, n: c_int, k: c_int, a: *const Element, lda: c_int,
        tau: *const Element, elements: *mut c_int
    );
    form_q = [cusolverDnDorgqr, cusolverDnSorgqr, cusolverDnZungqr, cusolverDnCungqr](
        handle: solver::cusolverDnHandle_t, m: c_int, n: c_int, k: c_int, a: *mut Element, lda: c_int,
        tau: *const Element, work: *mut Element, elements: c_int, info: *mut c_int
    );
}
