//! `libdevblas_blas.so`: the 30 level-3 routines of Fortran's BLAS, on host memory with 32-bit integers.
//!
//! Each has the contract of its namesake in the reference BLAS. The lengths that Fortran passes after
//! the last argument are not needed, so C callers may leave them out.

#![allow(clippy::missing_safety_doc, clippy::too_many_arguments)]

mod arguments;
mod devices;
mod fork;
mod product;
mod routines;

use std::ffi::c_void;

use devblas::{Blas, Element, Op, c32, c64};

/// Exports each family under each of its names. A scalar is copied at once, since it may lie in C.
macro_rules! symbols {
    (gemm $($name:ident: $T:ty),*) => {$(
        /// C ← α op(A) op(B) + β C
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(
            op_a: &u8, op_b: &u8, m: &i32, n: &i32, k: &i32, alpha: *const $T, a: *const c_void, lda: &i32,
            b: *const c_void, ldb: &i32, beta: *const $T, c: *mut c_void, ldc: &i32,
        ) {
            // SAFETY: the contract of BLAS.
            unsafe {
                let call = symbols!(@call $name, $T, alpha, (*beta).to_c64());
                routines::gemm(call, [*op_a, *op_b], [*m, *n, *k], [(a, *lda), (b, *ldb), (c, *ldc)]);
            }
        }
    )*};
    (mirrored $($name:ident: $T:ty = $op:ident),*) => {$(
        /// C ← α A B + β C or α B A + β C, from one triangle of A.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(
            side: &u8, uplo: &u8, m: &i32, n: &i32, alpha: *const $T, a: *const c_void, lda: &i32,
            b: *const c_void, ldb: &i32, beta: *const $T, c: *mut c_void, ldc: &i32,
        ) {
            // SAFETY: the contract of BLAS.
            unsafe {
                let call = symbols!(@call $name, $T, alpha, (*beta).to_c64());
                routines::mirrored(call, Op::$op, [*side, *uplo], [*m, *n], [(a, *lda), (b, *ldb), (c, *ldc)]);
            }
        }
    )*};
    (rank $($name:ident: $T:ty = $op:ident $Scalar:ty),*) => {$(
        /// A rank-k update of one triangle of C.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(
            uplo: &u8, op: &u8, n: &i32, k: &i32, alpha: *const $Scalar, a: *const c_void, lda: &i32,
            beta: *const $Scalar, c: *mut c_void, ldc: &i32,
        ) {
            // SAFETY: the contract of BLAS.
            unsafe {
                let call = symbols!(@call $name, $T, alpha, (*beta).to_c64());
                routines::rank_update(call, Op::$op, [*uplo, *op], [*n, *k], (a, *lda), None, (c, *ldc));
            }
        }
    )*};
    (double_rank $($name:ident: $T:ty = $op:ident $Beta:ty),*) => {$(
        /// A rank-2k update of one triangle of C.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(
            uplo: &u8, op: &u8, n: &i32, k: &i32, alpha: *const $T, a: *const c_void, lda: &i32,
            b: *const c_void, ldb: &i32, beta: *const $Beta, c: *mut c_void, ldc: &i32,
        ) {
            // SAFETY: the contract of BLAS.
            unsafe {
                let call = symbols!(@call $name, $T, alpha, (*beta).to_c64());
                routines::rank_update(call, Op::$op, [*uplo, *op], [*n, *k], (a, *lda), Some((b, *ldb)), (c, *ldc));
            }
        }
    )*};
    (triangular $($name:ident: $T:ty = $routine:ident),*) => {$(
        /// B ← α op(A) B or α B op(A), or the same with the inverse, for triangular A.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(
            side: &u8, uplo: &u8, op: &u8, diag: &u8, m: &i32, n: &i32, alpha: *const $T, a: *const c_void, lda: &i32,
            b: *mut c_void, ldb: &i32,
        ) {
            // SAFETY: the contract of BLAS.
            unsafe {
                let call = symbols!(@call $name, $T, alpha, (*alpha).to_c64());
                routines::triangular(call, Blas::$routine, [*side, *uplo, *op, *diag], [*m, *n], [(a, *lda), (b, *ldb)]);
            }
        }
    )*};
    (@call $name:ident, $T:ty, $alpha:ident, $beta:expr) => {
        product::Call { symbol: stringify!($name), data_type: <$T>::DATA_TYPE, alpha: (*$alpha).to_c64(), beta: $beta }
    };
}

symbols!(gemm sgemm_: f32, dgemm_: f64, cgemm_: c32, zgemm_: c64);
symbols!(mirrored ssymm_: f32 = T, dsymm_: f64 = T, csymm_: c32 = T, zsymm_: c64 = T, chemm_: c32 = C, zhemm_: c64 = C);
symbols!(rank ssyrk_: f32 = T f32, dsyrk_: f64 = T f64, csyrk_: c32 = T c32, zsyrk_: c64 = T c64);
symbols!(rank cherk_: c32 = C f32, zherk_: c64 = C f64);
symbols!(double_rank ssyr2k_: f32 = T f32, dsyr2k_: f64 = T f64, csyr2k_: c32 = T c32, zsyr2k_: c64 = T c64);
symbols!(double_rank cher2k_: c32 = C f32, zher2k_: c64 = C f64);
symbols!(triangular strmm_: f32 = trmm, dtrmm_: f64 = trmm, ctrmm_: c32 = trmm, ztrmm_: c64 = trmm);
symbols!(triangular strsm_: f32 = trsm, dtrsm_: f64 = trsm, ctrsm_: c32 = trsm, ztrsm_: c64 = trsm);
