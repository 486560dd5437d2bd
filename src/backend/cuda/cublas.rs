//! Products on cuBLAS.

use std::ffi::c_void;
use std::ptr::{null_mut, with_exposed_provenance_mut};

use super::api::blas::{cublasComputeType_t, cublasGemmAlgo_t, cublasMath_t, cublasOperation_t, cudaDataType};
use super::api::{Cublas, Handle, blas, cu};
use super::lt::{Plans, Shape};
use super::queue::GpuQueue;
use crate::device::setting;
use crate::memory::Orientation;
use crate::ops::gemm::{Batch, Gemm, Precision, Product};
use crate::{Compute, DataType, Element, Result, c32, c64};

/// A cuBLAS handle tied to one stream for life, since setting the stream resets its workspace.
pub(super) struct CublasHandle {
    library: &'static Cublas,
    handle: Handle<blas::cublasHandle_t>,
    /// Whether the environment asks cuBLAS to change its arithmetic, which pedantic types refuse.
    pedantic: bool,
    pub plans: Plans,
}

/// A scalar as cuBLAS reads it. It loads a complex double with an instruction that faults unless the
/// address is a multiple of 16. A real scalar is the first half of a complex one.
#[repr(C, align(16))]
pub(super) struct HostScalar(c64);

impl HostScalar {
    /// The scalar for a routine on `data_type`: f64 for 64-bit data, and f32 for the rest.
    pub(super) fn new(value: c64, data_type: DataType) -> Self {
        Self(if data_type.real() == DataType::F64 { value } else { bytemuck::cast([c32::from_c64(value); 2]) })
    }

    pub(super) fn as_ptr(&self) -> *const c_void {
        std::ptr::from_ref(self).cast()
    }
}

/// Whether cuBLAS can take the product, and is known to get it right.
#[inline]
pub(super) fn accepts(gemm: &Gemm) -> bool {
    let (input, sizes) = (gemm.precision.input, gemm.element_sizes());
    // In a batch of pointers, the reduced-precision kernels assume up to 16-byte alignment unchecked.
    let assumes_alignment = input.alignment() == 2 || gemm.precision.compute != Compute::Full;
    let aligned = |address: usize, operand: usize| address & (sizes[operand] - 1) == 0;
    let addresses_fit = match &gemm.batch {
        Batch::Indirect { multiples, .. } => {
            let known = multiples.unwrap_or(sizes);
            (0..3).all(|operand| aligned(known[operand], operand) && (!assumes_alignment || known[operand] % 16 == 0))
        }
        Batch::Listed(addresses) => addresses
            .chunks(gemm.count())
            .enumerate()
            .all(|(operand, addresses)| addresses.iter().all(|&address| aligned(address, operand))),
        _ => (0..3).all(|operand| aligned(gemm.product.addresses[operand], operand)),
    };
    // Before CUDA 13.2, a column of 2 GiB or more gives wrong results.
    let columns_fit = |operand: usize| gemm.product.leading_dimensions[operand] * sizes[operand] < 1 << 31;
    addresses_fit
        && gemm.triangle.is_none()
        && !matches!(input, DataType::C16 | DataType::Cbf16)
        && gemm.orientations.iter().all(|orientation| orientation.transposed || !orientation.conjugated)
        && (!gemm.reads_inputs() || (0..3).all(columns_fit))
}

impl CublasHandle {
    /// The stream's context must be current, here and when the handle is used or dropped.
    pub(super) fn new(stream: cu::CUstream) -> Result<Self> {
        let pedantic = ["NVIDIA_TF32_OVERRIDE", "CUBLAS_EMULATE_DOUBLE_PRECISION", "CUBLAS_EMULATE_SINGLE_PRECISION"]
            .into_iter()
            .any(|name| setting(name).is_some_and(|value| value != "0"));
        let (library, mut handle) = (Cublas::get()?, null_mut());
        // SAFETY: the call writes only to `handle`.
        unsafe { library.cublasCreate_v2(&mut handle)? };
        let created = Self { library, handle: Handle(handle), pedantic, plans: Plans::default() };
        // The first guards the routines that have no compute type. Without either, a product split along k may add its
        // parts in the 16-bit output type.
        let mode = match pedantic {
            true => cublasMath_t::CUBLAS_PEDANTIC_MATH,
            false => cublasMath_t::CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION,
        };
        // SAFETY: the handle is new, and its queue keeps the stream alive.
        unsafe {
            library.cublasSetStream_v2(handle, stream.cast())?;
            library.cublasSetMathMode(handle, mode)?;
        }
        Ok(created)
    }

    /// # Safety
    /// As for [`Queue::run`](crate::backend::Queue::run), for a product that cuBLAS [`accepts`].
    pub(super) unsafe fn gemm(&mut self, queue: &GpuQueue, gemm: &Gemm) -> Result<()> {
        let Precision { input, output, .. } = gemm.precision;
        let scalars = [gemm.alpha, gemm.beta].map(|value| HostScalar::new(value, input));
        let scalars = scalars.each_ref().map(HostScalar::as_ptr);
        let types = [input, output, if input.size() == 2 { DataType::F32 } else { input }].map(data_type);
        let (compute, ops) = (self.compute_type(gemm), gemm.orientations.map(operation));
        let shape = |Product { m, n, k, leading_dimensions, .. }, count, strides| Shape {
            types,
            compute,
            ops,
            sizes: [m, n, k],
            leading_dimensions,
            strides,
            count,
            tile: None,
        };
        // Only a brief product gains from the quicker call.
        let (product, is_brief) = (gemm.product, gemm.outputs().saturating_mul(gemm.product.k) <= 1 << 31);
        // SAFETY: the caller's contract. The scalars are read before each call returns.
        unsafe {
            match gemm.batch {
                Batch::Strided { count, strides } if is_brief => {
                    self.strided(queue, &shape(product, count, strides), scalars, product.addresses)
                }
                Batch::Strided { count, strides } => {
                    self.call(&shape(product, count, strides), scalars, product.addresses, false)
                }
                Batch::Indirect { count, .. } => {
                    self.call(&shape(product, count, [0; 3]), scalars, product.addresses, true)
                }
                _ => (0..gemm.count())
                    .filter_map(|index| gemm.member(index))
                    .try_for_each(|member| self.call(&shape(member, 1, [0; 3]), scalars, member.addresses, false)),
            }
        }
    }

    /// C ← Aᵀ B, or C + Aᵀ B, from int8 to int32, on `count` members that are `strides` elements apart.
    ///
    /// # Safety
    /// As for [`Self::gemm`], with addresses, sizes, strides and leading dimensions that are multiples of 16.
    pub(super) unsafe fn integer_products(
        &mut self,
        queue: &GpuQueue,
        &Product { m, n, k, addresses, leading_dimensions }: &Product,
        (count, strides): (usize, [usize; 3]),
        accumulate: bool,
    ) -> Result<()> {
        use cublasOperation_t::{CUBLAS_OP_N, CUBLAS_OP_T};
        use cudaDataType::{CUDA_R_8I, CUDA_R_32I};
        use cudarc::cublaslt::sys::cublasLtMatmulTile_t as Tile;
        let scalars = [1, i32::from(accumulate)];
        let scalars = scalars.each_ref().map(|scalar| std::ptr::from_ref(scalar).cast());
        let (types, ops) = ([CUDA_R_8I, CUDA_R_32I, CUDA_R_32I], [CUBLAS_OP_T, CUBLAS_OP_N]);
        let (compute, sizes) = (cublasComputeType_t::CUBLAS_COMPUTE_32I, [m, n, k]);
        // Large planes with a long sum run faster one at a time, in which blocks stay in step and so share the cache.
        let together = m * n < 1 << 23 || k < 10_000;
        let tile =
            Some(if together { Tile::CUBLASLT_MATMUL_TILE_128x128 } else { Tile::CUBLASLT_MATMUL_TILE_256x128 } as u32);
        let batch = Shape { types, compute, ops, sizes, leading_dimensions, strides, count, tile };
        // SAFETY: the caller's contract. The scalars are read before each call returns.
        unsafe {
            if together && self.plans.multiply(queue, self.handle.0, &batch, scalars, addresses)? {
                return Ok(());
            }
            (0..count).try_for_each(|member| {
                let addresses =
                    [0, 1, 2].map(|operand| addresses[operand] + member * strides[operand] * [1, 1, 4][operand]);
                self.strided(queue, &Shape { count: 1, strides: [0; 3], ..batch }, scalars, addresses)
            })
        }
    }

    /// On cuBLASLt where that has been measured and has an algorithm.
    ///
    /// # Safety
    /// As for [`Plans::multiply`].
    unsafe fn strided(
        &mut self,
        queue: &GpuQueue,
        shape: &Shape,
        scalars: [*const c_void; 2],
        addresses: [usize; 3],
    ) -> Result<()> {
        let suits = shape.sizes.iter().all(|size| (1..1 << 31).contains(size)) && shape.count < 1 << 16;
        // SAFETY: the same contract.
        unsafe {
            if suits
                && queue.gpu.machine.is_hopper
                && self.plans.multiply(queue, self.handle.0, shape, scalars, addresses)?
            {
                return Ok(());
            }
            self.call(shape, scalars, addresses, false)
        }
    }

    /// # Safety
    /// As for [`Self::strided`]. If `is_indirect`, the addresses are those of arrays of addresses.
    unsafe fn call(
        &self,
        shape: &Shape,
        [alpha, beta]: [*const c_void; 2],
        addresses: [usize; 3],
        is_indirect: bool,
    ) -> Result<()> {
        let Shape { types: [input, output, _], compute, ops: [op_a, op_b], .. } = *shape;
        let (library, handle, algorithm) = (self.library, self.handle.0, cublasGemmAlgo_t::CUBLAS_GEMM_DEFAULT);
        let [[m, n, k], [lda, ldb, ldc], strides] =
            [shape.sizes, shape.leading_dimensions, shape.strides].map(|sizes| sizes.map(|size| size as i64));
        let [a, b, c] = addresses.map(with_exposed_provenance_mut::<c_void>);
        // With k = 0 the inputs' leading dimensions mean nothing, but cuBLAS still checks them.
        let (lda, ldb) = if k == 0 { (m, n) } else { (lda, ldb) };
        // SAFETY: the caller's contract.
        #[rustfmt::skip]
        return Ok(unsafe {
            match shape.count as i64 {
                count if is_indirect => library.cublasGemmBatchedEx_64(
                    handle, op_a, op_b, m, n, k, alpha, a.cast(), input, lda, b.cast(), input, ldb,
                    beta, c.cast(), output, ldc, count, compute, algorithm,
                ),
                1 => library.cublasGemmEx_64(
                    handle, op_a, op_b, m, n, k, alpha, a, input, lda, b, input, ldb, beta, c, output, ldc, compute, algorithm,
                ),
                count => library.cublasGemmStridedBatchedEx_64(
                    handle, op_a, op_b, m, n, k, alpha, a, input, lda, strides[0], b, input, ldb, strides[1],
                    beta, c, output, ldc, strides[2], count, compute, algorithm,
                ),
            }
        }?);
    }

    pub(super) fn raw(&self) -> blas::cublasHandle_t {
        self.handle.0
    }

    fn compute_type(&self, gemm: &Gemm) -> cublasComputeType_t {
        use cublasComputeType_t::*;
        match (gemm.precision.input.real(), gemm.precision.compute) {
            (DataType::F64, _) if self.pedantic => CUBLAS_COMPUTE_64F_PEDANTIC,
            (DataType::F64, _) => CUBLAS_COMPUTE_64F,
            (_, Compute::Tf32) => CUBLAS_COMPUTE_32F_FAST_TF32,
            (_, Compute::Bf16) => CUBLAS_COMPUTE_32F_FAST_16BF,
            (_, Compute::F16) => CUBLAS_COMPUTE_32F_FAST_16F,
            (DataType::F32, _) if self.pedantic => CUBLAS_COMPUTE_32F_PEDANTIC,
            _ => CUBLAS_COMPUTE_32F,
        }
    }
}

impl Drop for CublasHandle {
    fn drop(&mut self) {
        // SAFETY: we made the handle, and nothing can use it now.
        let _ = unsafe { self.library.cublasDestroy_v2(self.handle.0) };
    }
}

pub(super) fn operation(orientation: Orientation) -> cublasOperation_t {
    match (orientation.transposed, orientation.conjugated) {
        (false, _) => cublasOperation_t::CUBLAS_OP_N,
        (true, false) => cublasOperation_t::CUBLAS_OP_T,
        (true, true) => cublasOperation_t::CUBLAS_OP_C,
    }
}

fn data_type(data_type: DataType) -> cudaDataType {
    match data_type {
        DataType::F64 => cudaDataType::CUDA_R_64F,
        DataType::F32 => cudaDataType::CUDA_R_32F,
        DataType::F16 => cudaDataType::CUDA_R_16F,
        DataType::Bf16 => cudaDataType::CUDA_R_16BF,
        DataType::C64 => cudaDataType::CUDA_C_64F,
        DataType::C32 => cudaDataType::CUDA_C_32F,
        DataType::C16 => cudaDataType::CUDA_C_16F,
        DataType::Cbf16 => cudaDataType::CUDA_C_16BF,
    }
}
