//! The GPU peer: cuBLAS, called directly with its default settings.

use std::ffi::c_void;
use std::ptr::{null_mut, with_exposed_provenance_mut};
use std::rc::Rc;

use cudarc::cublas::sys::{self as blas, cublasComputeType_t, cublasOperation_t, cudaDataType};
use cudarc::cublaslt::{result as lt, sys as lt_sys};
use cudarc::driver::CudaContext;
use devblas::{Buffer, Compute, DataType, GemmMember, Op, Stream};

use super::cases::{Case, Form, Kind};
use super::{Addresses, Call, Peer};
use crate::Result;

/// The handles last as long as the process.
pub struct Cublas {
    _context: std::sync::Arc<CudaContext>,
    stream: blas::cudaStream_t,
    handle: blas::cublasHandle_t,
    lt_handle: lt_sys::cublasLtHandle_t,
    workspace: Buffer<u8>,
}

/// cuBLAS needs a complex scalar aligned to its size.
#[repr(align(16))]
struct Aligned<T>([T; 2]);

static ONE_64: Aligned<f64> = Aligned([1.0, 0.0]);
static ONE_32: Aligned<f32> = Aligned([1.0, 0.0]);
static ZERO: Aligned<f64> = Aligned([0.0; 2]);

/// The data type, the compute type, alpha and beta.
fn tags(kind: Kind) -> (cudaDataType, cublasComputeType_t, *const c_void, *const c_void) {
    use cublasComputeType_t::*;
    let data_type = match kind.data_type {
        DataType::F64 => cudaDataType::CUDA_R_64F,
        DataType::C64 => cudaDataType::CUDA_C_64F,
        DataType::F32 => cudaDataType::CUDA_R_32F,
        DataType::C32 => cudaDataType::CUDA_C_32F,
        DataType::F16 => cudaDataType::CUDA_R_16F,
        _ => cudaDataType::CUDA_R_16BF,
    };
    let (compute, one) = match kind.compute {
        _ if kind.data_type.real() == DataType::F64 => (CUBLAS_COMPUTE_64F, ONE_64.0.as_ptr().cast()),
        Compute::Tf32 => (CUBLAS_COMPUTE_32F_FAST_TF32, ONE_32.0.as_ptr().cast()),
        Compute::Bf16 => (CUBLAS_COMPUTE_32F_FAST_16BF, ONE_32.0.as_ptr().cast()),
        _ => (CUBLAS_COMPUTE_32F, ONE_32.0.as_ptr().cast()),
    };
    (data_type, compute, one, ZERO.0.as_ptr().cast())
}

fn operation(op: Op) -> cublasOperation_t {
    [cublasOperation_t::CUBLAS_OP_N, cublasOperation_t::CUBLAS_OP_T, cublasOperation_t::CUBLAS_OP_C][op as usize]
}

impl Cublas {
    pub fn new(stream: &Stream) -> Result<Self> {
        // This makes the GPU's context current, as it would be in a CUDA program.
        let context = CudaContext::new(stream.device().gpu_index().ok_or("cuBLAS needs a GPU")?)?;
        let (handle, raw_stream) = (cudarc::cublas::result::create_handle()?, stream.cuda_stream()?.cast());
        // SAFETY: both handles are alive.
        unsafe { cudarc::cublas::result::set_stream(handle, raw_stream)? };
        Ok(Self {
            _context: context,
            stream: raw_stream,
            handle,
            lt_handle: lt::create_handle()?,
            workspace: Buffer::zeros(stream, 256 << 20)?,
        })
    }

    /// `count` members like `member`, whose offsets count from `bases`.
    #[rustfmt::skip]
    fn gemm(&self, kind: Kind, case: &Case, member: GemmMember, bases: [usize; 3], count: usize) -> impl Fn() -> Result<()> + use<> {
        let ((tag, compute, one, zero), [op_a, op_b], handle) = (tags(kind), member.ops.map(operation), self.handle);
        let [[m, n, k], [lda, ldb, ldc]] = [[member.m, member.n, member.k], member.leading_dimensions].map(|sizes| sizes.map(|size| size as i32));
        let [a, b, c] = [0, 1, 2].map(|operand| with_exposed_provenance_mut::<c_void>(bases[operand] + member.offsets[operand] * kind.data_type.size()));
        let (strides, form, algorithm) = (case.strides().map(|stride| stride as i64), case.form, blas::cublasGemmAlgo_t::CUBLAS_GEMM_DEFAULT);
        let beta = if case.accumulates { one } else { zero };
        // SAFETY: the operands hold every member of the case, and one stream runs all the work.
        move || Ok(unsafe {
            if form == Form::Pointers {
                blas::cublasGemmBatchedEx(handle, op_a, op_b, m, n, k, one, a.cast(), tag, lda, b.cast(), tag, ldb, beta, c.cast(), tag, ldc, count as i32, compute, algorithm)
            } else if count == 1 {
                blas::cublasGemmEx(handle, op_a, op_b, m, n, k, one, a, tag, lda, b, tag, ldb, beta, c, tag, ldc, compute, algorithm)
            } else {
                blas::cublasGemmStridedBatchedEx(handle, op_a, op_b, m, n, k, one, a, tag, lda, strides[0], b, tag, ldb, strides[1], beta, c, tag, ldc, strides[2], count as i32, compute, algorithm)
            }
        }.result()?)
    }

    /// The grouped call, with a group for each member. It has no complex types.
    fn grouped(&self, kind: Kind, case: &Case, tables: [usize; 3]) -> Call<'_> {
        let (count, (tag, compute, ..)) = (case.count, tags(kind));
        let (heights, ones, ops) = (vec![case.sizes[0] as i32; count], vec![1; count], vec![operation(Op::N); count]);
        let sides: Vec<_> = (0..count).map(|index| case.member(index).n as i32).collect();
        let (ones_64, ones_32, zeros) = (vec![1f64; count], vec![1f32; count], vec![0f64; count]);
        let [a, b, c] = tables.map(with_exposed_provenance_mut::<c_void>);
        Box::new(move || {
            let alphas =
                if kind.data_type == DataType::F64 { ones_64.as_ptr().cast() } else { ones_32.as_ptr().cast() };
            let (ops, m, n) = (ops.as_ptr(), heights.as_ptr(), sides.as_ptr());
            // SAFETY: each array has a value for each member, and the tables point into the operands.
            #[rustfmt::skip]
            let status = unsafe {
                blas::cublasGemmGroupedBatchedEx(
                    self.handle, ops, ops, m, n, n, alphas, a.cast(), tag, m, b.cast(), tag, n,
                    zeros.as_ptr().cast(), c.cast(), tag, m, count as i32, ones.as_ptr(), compute,
                )
            };
            Ok(status.result()?)
        })
    }
}

impl Peer for Cublas {
    fn call(&self, kind: Kind, case: &Case, addresses: Addresses) -> Result<Call<'_>> {
        Ok(match case.form {
            Form::Variable if kind.data_type.is_complex() => {
                let calls: Vec<_> = (0..case.count)
                    .map(|index| self.gemm(kind, case, case.member(index), addresses.arrays, 1))
                    .collect();
                Box::new(move || calls.iter().try_for_each(|call| call()))
            }
            Form::Variable => self.grouped(kind, case, addresses.tables),
            Form::Pointers => Box::new(self.gemm(kind, case, case.member(0), addresses.tables, case.count)),
            _ => Box::new(self.gemm(kind, case, case.member(0), addresses.arrays, case.count)),
        })
    }

    fn triangle(&self, kind: Kind, case: &Case, addresses: Addresses) -> Result<Option<Call<'_>>> {
        let ((_, _, one, zero), op, handle) = (tags(kind), operation(case.ops[0]), self.handle);
        let ([n, _, k], lda) = (case.sizes.map(|size| size as i32), case.member(0).leading_dimensions[0] as i32);
        let [a, _, c] = addresses.arrays.map(with_exposed_provenance_mut::<c_void>);
        macro_rules! call {
            ($function:ident) => {
                // SAFETY: the operands hold the case.
                unsafe {
                    blas::$function(
                        handle,
                        blas::cublasFillMode_t::CUBLAS_FILL_MODE_LOWER,
                        op,
                        n,
                        k,
                        one.cast(),
                        a.cast(),
                        lda,
                        zero.cast(),
                        c.cast(),
                        n,
                    )
                }
            };
        }
        Ok(Some(Box::new(move || {
            let status = match kind.data_type {
                DataType::F64 => call!(cublasDsyrk_v2),
                DataType::F32 => call!(cublasSsyrk_v2),
                DataType::C64 => call!(cublasZherk_v2),
                _ => call!(cublasCherk_v2),
            };
            Ok(status.result()?)
        })))
    }

    /// cuBLASLt's first 12 algorithms. The few small descriptors are not freed.
    fn alternatives(&self, kind: Kind, case: &Case, addresses: Addresses) -> Result<Vec<Call<'_>>> {
        use lt_sys::cublasLtMatmulDescAttributes_t::*;
        use lt_sys::cublasLtMatrixLayoutAttribute_t::*;
        if !matches!(case.form, Form::Strided | Form::SharedB) || case.count > 65_535 {
            return Ok(Vec::new());
        }
        let (tag, compute, one, zero) = tags(kind);
        let scale = if kind.data_type.size() == 2 { cudaDataType::CUDA_R_32F } else { tag };
        let (bytes, mut layouts, mut count) = (self.workspace.len(), [null_mut(); 3], 0);
        let mut found = Vec::with_capacity(12);
        // SAFETY: the two libraries' enums are one C type, each attribute has the size given, and
        // the search fills the first `count` of its 12 slots.
        let descriptor = unsafe {
            let lt_type = std::mem::transmute::<cudaDataType, lt_sys::cudaDataType>;
            let descriptor = lt::create_matmul_desc(
                std::mem::transmute::<cublasComputeType_t, lt_sys::cublasComputeType_t>(compute),
                lt_type(scale),
            )?;
            for (attribute, op) in
                [CUBLASLT_MATMUL_DESC_TRANSA, CUBLASLT_MATMUL_DESC_TRANSB].into_iter().zip(case.ops.map(operation))
            {
                lt::set_matmul_desc_attribute(descriptor, attribute, (&raw const op).cast(), 4)?;
            }
            for ((layout, shape), stride) in layouts.iter_mut().zip(case.member(0).layouts()).zip(case.strides()) {
                *layout =
                    lt::create_matrix_layout(lt_type(tag), shape.rows as u64, shape.cols as u64, shape.rows as i64)?;
                let batch = case.count as i32;
                lt::set_matrix_layout_attribute(
                    *layout,
                    CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT,
                    (&raw const batch).cast(),
                    4,
                )?;
                lt::set_matrix_layout_attribute(
                    *layout,
                    CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET,
                    (&raw const stride).cast(),
                    8,
                )?;
            }
            let preference = lt::create_matmul_pref()?;
            let limit = lt_sys::cublasLtMatmulPreferenceAttributes_t::CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES;
            lt::set_matmul_pref_attribute(preference, limit, (&raw const bytes).cast(), 8)?;
            let [a, b, c] = layouts;
            lt_sys::cublasLtMatmulAlgoGetHeuristic(
                self.lt_handle,
                descriptor,
                a,
                b,
                c,
                c,
                preference,
                12,
                found.as_mut_ptr(),
                &mut count,
            );
            found.set_len(count as usize);
            descriptor
        };
        let ([a, b, c], workspace) =
            (addresses.arrays.map(with_exposed_provenance_mut::<c_void>), self.workspace.as_ptr().cast_mut().cast());
        let found: Rc<[lt_sys::cublasLtMatmulHeuristicResult_t]> = found.into();
        let call = |index: usize| -> Call<'_> {
            let found = found.clone();
            // SAFETY: the layouts describe the operands, and the algorithm was found for them.
            #[rustfmt::skip]
            return Box::new(move || Ok(unsafe {
                lt::matmul(
                    self.lt_handle, descriptor, one, zero, a, layouts[0], b, layouts[1], c, layouts[2], c, layouts[2],
                    &found[index].algo, workspace, bytes, self.stream.cast(),
                )
            }?));
        };
        Ok((0..found.len()).map(call).collect())
    }
}
