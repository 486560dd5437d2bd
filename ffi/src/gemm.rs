//! Matrix products.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use devblas::{DataType, GemmMember, GemmPlan, Layout, Op, PointerArray, Result, View, ViewMut};

use crate::runtime::{blas_of, devblas_stream, stream_of};
use crate::status::{boundary, devblas_status, invalid};
use crate::types::{
    create, data_type, destroy, devblas_compute_type, devblas_data_type, devblas_op, devblas_scalar, given, op, size,
};

/// One product of a plan: op(A) is m x k, op(B) is k x n and C is m x n. Offsets count elements
/// from the arrays that devblas_gemm_planned is given.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct devblas_gemm_member {
    pub op_a: devblas_op,
    pub op_b: devblas_op,
    pub m: i64,
    pub n: i64,
    pub k: i64,
    pub offset_a: i64,
    pub lda: i64,
    pub offset_b: i64,
    pub ldb: i64,
    pub offset_c: i64,
    pub ldc: i64,
}

/// A batch of products of any sizes, checked once.
pub struct devblas_gemm_plan(GemmPlan);

#[inline(always)]
fn shape([op_a, op_b]: [devblas_op; 2], [m, n, k]: [i64; 3], [lda, ldb, ldc]: [i64; 3]) -> Result<GemmMember> {
    Ok(GemmMember {
        ops: [op("op_a", op_a)?, op("op_b", op_b)?],
        m: size("m", m)?,
        n: size("n", n)?,
        k: size("k", k)?,
        offsets: [0; 3],
        leading_dimensions: [size("lda", lda)?, size("ldb", ldb)?, size("ldc", ldc)?],
    })
}

#[inline(always)]
fn types([a, b, c]: [devblas_data_type; 3]) -> Result<[DataType; 3]> {
    Ok([data_type("a_type", a)?, data_type("b_type", b)?, data_type("c_type", c)?])
}

/// The body of the single and the strided call.
#[inline(always)]
unsafe fn strided(
    blas: &devblas::Blas,
    shape: GemmMember,
    [alpha, beta]: [devblas_scalar; 2],
    (a, b, c): (*const c_void, *const c_void, *mut c_void),
    types: [DataType; 3],
    strides: [usize; 3],
    batch: usize,
) -> Result<()> {
    let layouts = shape.layouts();
    let layout = |operand: usize| layouts[operand].strided(batch, strides[operand]);
    // SAFETY: the C caller vouches for the memory, and orders the work on it.
    let (a, b, c) = unsafe {
        (
            View::from_raw(a, types[0], layout(0)),
            View::from_raw(b, types[1], layout(1)),
            ViewMut::from_raw(c, types[2], layout(2)),
        )
    };
    blas.gemm(alpha, a.op(shape.ops[0]), b.op(shape.ops[1]), beta, c)
}

/// C = alpha op(A) op(B) + beta C, in the argument order of cublasGemmEx.
///
/// A and B have one type, and C has it too. From 16-bit inputs, C may instead be 32-bit.
/// With beta = 0, C is not read; with alpha = 0, A and B are not.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn devblas_gemm(
    stream: Option<&devblas_stream>, op_a: devblas_op, op_b: devblas_op, m: i64, n: i64, k: i64, alpha: devblas_scalar,
    a: *const c_void, a_type: devblas_data_type, lda: i64,
    b: *const c_void, b_type: devblas_data_type, ldb: i64, beta: devblas_scalar,
    c: *mut c_void, c_type: devblas_data_type, ldc: i64, compute: devblas_compute_type,
) -> devblas_status {
    boundary("gemm", || {
        let (blas, shape) = (blas_of(stream, compute)?, shape([op_a, op_b], [m, n, k], [lda, ldb, ldc])?);
        // SAFETY: the same contract.
        unsafe { strided(blas, shape, [alpha, beta], (a, b, c), types([a_type, b_type, c_type])?, [0; 3], 1) }
    })
}

/// devblas_gemm on `batch` members, a stride of elements apart. Stride 0 shares A or B.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn devblas_gemm_strided_batched(
    stream: Option<&devblas_stream>, op_a: devblas_op, op_b: devblas_op, m: i64, n: i64, k: i64, alpha: devblas_scalar,
    a: *const c_void, a_type: devblas_data_type, lda: i64, stride_a: i64,
    b: *const c_void, b_type: devblas_data_type, ldb: i64, stride_b: i64, beta: devblas_scalar,
    c: *mut c_void, c_type: devblas_data_type, ldc: i64, stride_c: i64, batch: i64, compute: devblas_compute_type,
) -> devblas_status {
    boundary("gemm_strided_batched", || {
        let (blas, shape) = (blas_of(stream, compute)?, shape([op_a, op_b], [m, n, k], [lda, ldb, ldc])?);
        let strides = [size("stride_a", stride_a)?, size("stride_b", stride_b)?, size("stride_c", stride_c)?];
        let types = types([a_type, b_type, c_type])?;
        // SAFETY: the same contract.
        unsafe { strided(blas, shape, [alpha, beta], (a, b, c), types, strides, size("batch", batch)?) }
    })
}

/// devblas_gemm on arrays of `batch` pointers, in the argument order of cublasGemmBatchedEx.
///
/// Arrays in ordinary host memory are read, and their members checked, before the call returns.
/// A GPU reads arrays in its own, pinned or managed memory when the work runs, unchecked: their
/// pointers must be aligned to the size of an element, and no output may overlap another matrix.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn devblas_gemm_batched(
    stream: Option<&devblas_stream>, op_a: devblas_op, op_b: devblas_op, m: i64, n: i64, k: i64, alpha: devblas_scalar,
    a: *const *const c_void, a_type: devblas_data_type, lda: i64,
    b: *const *const c_void, b_type: devblas_data_type, ldb: i64, beta: devblas_scalar,
    c: *const *mut c_void, c_type: devblas_data_type, ldc: i64, batch: i64, compute: devblas_compute_type,
) -> devblas_status {
    boundary("gemm_batched", || {
        let (blas, shape) = (blas_of(stream, compute)?, shape([op_a, op_b], [m, n, k], [lda, ldb, ldc])?);
        let (layouts, types, batch) = (shape.layouts(), types([a_type, b_type, c_type])?, size("batch", batch)?);
        let array = |operand: usize, pointers, op| {
            PointerArray { pointers, data_type: types[operand], layout: layouts[operand].strided(batch, 0), op }
        };
        let (a, b, c) = (array(0, a, shape.ops[0]), array(1, b, shape.ops[1]), array(2, c.cast(), Op::N));
        // SAFETY: the same contract.
        unsafe { blas.gemm_pointer_arrays(alpha, a, b, beta, c) }
    })
}

/// Checks `count` members in host memory, and makes a plan for the stream's device. No two outputs
/// may overlap. The plan serves any arrays and element types.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn devblas_gemm_plan_create(
    stream: Option<&devblas_stream>,
    members: *const devblas_gemm_member,
    count: i64,
    plan: Option<&mut MaybeUninit<*mut devblas_gemm_plan>>,
) -> devblas_status {
    let member = |index: usize| {
        // SAFETY: the caller passes null or `count` members.
        let member = given("members", (!members.is_null()).then(|| unsafe { *members.add(index) }))?;
        let convert = || {
            let offsets = [
                size("offset_a", member.offset_a)?,
                size("offset_b", member.offset_b)?,
                size("offset_c", member.offset_c)?,
            ];
            let shape = shape(
                [member.op_a, member.op_b],
                [member.m, member.n, member.k],
                [member.lda, member.ldb, member.ldc],
            )?;
            Ok(GemmMember { offsets, ..shape })
        };
        convert().map_err(|error: devblas::Error| invalid(format_args!("in member {index}, {error}")))
    };
    boundary("gemm_plan_create", || {
        create("plan", plan, || {
            let members = (0..size("count", count)?).map(member).collect::<Result<Vec<_>>>()?;
            GemmPlan::new(stream_of(stream)?, &members).map(devblas_gemm_plan)
        })
    })
}

/// Lets go of a plan. Work already queued still runs.
#[unsafe(no_mangle)]
pub extern "C" fn devblas_gemm_plan_destroy(plan: Option<Box<devblas_gemm_plan>>) -> devblas_status {
    destroy("gemm_plan_destroy", plan)
}

/// devblas_gemm on each member of a plan, whose offsets count from `a`, `b` and `c`.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn devblas_gemm_planned(
    stream: Option<&devblas_stream>, plan: Option<&devblas_gemm_plan>, alpha: devblas_scalar,
    a: *const c_void, a_type: devblas_data_type, b: *const c_void, b_type: devblas_data_type, beta: devblas_scalar,
    c: *mut c_void, c_type: devblas_data_type, compute: devblas_compute_type,
) -> devblas_status {
    boundary("gemm_planned", || {
        let (blas, plan, types) = (blas_of(stream, compute)?, &given("plan", plan)?.0, types([a_type, b_type, c_type])?);
        let layouts = plan.lengths().map(|length| Layout::new(length, 1));
        // SAFETY: the C caller vouches for the members' memory, and nothing else is touched.
        let (a, b, c) = unsafe {
            (View::from_raw(a, types[0], layouts[0]), View::from_raw(b, types[1], layouts[1]), ViewMut::from_raw(c, types[2], layouts[2]))
        };
        blas.gemm_planned(plan, alpha, a, b, beta, c)
    })
}
