//! Strided products on cuBLASLt. cuBLAS's own calls look for an algorithm every time, and these look once for each shape.

use std::ffi::{c_int, c_void};
use std::mem::{MaybeUninit, transmute};
use std::ptr::{from_ref, null_mut, with_exposed_provenance_mut};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::api::{Handle, Status, blas, cu, library};
use super::queue::{GpuQueue, Scratch};
use crate::Result;
use crate::error::error;

/// The symbols are found through cuBLAS, so they are those of the cuBLASLt that its handles belong to.
mod sys {
    pub(super) use cudarc::cublas::sys::{culib, is_culib_present};
    pub(super) use cudarc::cublaslt::sys::*;
}

use sys::{cublasLtHandle_t, cublasLtMatmulDesc_t, cublasLtMatmulPreference_t, cublasLtMatrixLayout_t};

library! { Lt, "cuBLASLt (libcublasLt)", sys,
    cublasLtMatmulDescCreate(description: *mut cublasLtMatmulDesc_t, compute: sys::cublasComputeType_t, scalars: sys::cudaDataType);
    cublasLtMatmulDescDestroy(description: cublasLtMatmulDesc_t);
    cublasLtMatmulDescSetAttribute(
        description: cublasLtMatmulDesc_t, attribute: sys::cublasLtMatmulDescAttributes_t, value: *const c_void, bytes: usize
    );
    cublasLtMatrixLayoutCreate(layout: *mut cublasLtMatrixLayout_t, data_type: sys::cudaDataType, rows: u64, cols: u64, leading: i64);
    cublasLtMatrixLayoutDestroy(layout: cublasLtMatrixLayout_t);
    cublasLtMatrixLayoutSetAttribute(
        layout: cublasLtMatrixLayout_t, attribute: sys::cublasLtMatrixLayoutAttribute_t, value: *const c_void, bytes: usize
    );
    cublasLtMatmulPreferenceCreate(preference: *mut cublasLtMatmulPreference_t);
    cublasLtMatmulPreferenceDestroy(preference: cublasLtMatmulPreference_t);
    cublasLtMatmulPreferenceSetAttribute(
        preference: cublasLtMatmulPreference_t, attribute: sys::cublasLtMatmulPreferenceAttributes_t, value: *const c_void, bytes: usize
    );
    cublasLtMatmulAlgoGetHeuristic(
        handle: cublasLtHandle_t, description: cublasLtMatmulDesc_t, a: cublasLtMatrixLayout_t, b: cublasLtMatrixLayout_t,
        c: cublasLtMatrixLayout_t, d: cublasLtMatrixLayout_t, preference: cublasLtMatmulPreference_t, most: c_int,
        found: *mut sys::cublasLtMatmulHeuristicResult_t, count: *mut c_int
    );
    cublasLtMatmulAlgoConfigGetAttribute(
        algorithm: *const sys::cublasLtMatmulAlgo_t, attribute: sys::cublasLtMatmulAlgoConfigAttributes_t, value: *mut c_void,
        bytes: usize, written: *mut usize
    );
    cublasLtMatmul(
        handle: cublasLtHandle_t, description: cublasLtMatmulDesc_t, alpha: *const c_void, a: *const c_void,
        a_layout: cublasLtMatrixLayout_t, b: *const c_void, b_layout: cublasLtMatrixLayout_t, beta: *const c_void,
        c: *const c_void, c_layout: cublasLtMatrixLayout_t, d: *mut c_void, d_layout: cublasLtMatrixLayout_t,
        algorithm: *const sys::cublasLtMatmulAlgo_t, workspace: *mut c_void, bytes: usize, stream: sys::cudaStream_t
    );
}

/// The most workspace that an algorithm may ask for, which is what cuBLAS keeps on Hopper.
const WORKSPACE_BYTES: u64 = 32 << 20;
/// How many shapes a stream remembers before it starts afresh. Tests have few, so that they do.
const MOST_SHAPES: usize = if cfg!(test) { 4 } else { 1024 };

/// A strided batch of products, without its addresses and scalars. Arrays are in the order A, B, C.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    /// Of the inputs, the output and the scalars.
    pub types: [blas::cudaDataType; 3],
    pub compute: blas::cublasComputeType_t,
    pub ops: [blas::cublasOperation_t; 2],
    /// m, n and k.
    pub sizes: [usize; 3],
    pub leading_dimensions: [usize; 3],
    pub strides: [usize; 3],
    pub count: usize,
    /// The tile that an algorithm should have, if one of the likely ones does.
    pub tile: Option<u32>,
}

/// A shape in cuBLASLt's terms, and the algorithm for it with its bytes of workspace.
struct Plan {
    library: &'static Lt,
    description: Handle<cublasLtMatmulDesc_t>,
    layouts: [Handle<cublasLtMatrixLayout_t>; 3],
    preference: Handle<cublasLtMatmulPreference_t>,
    algorithm: Option<(sys::cublasLtMatmulAlgo_t, usize)>,
}

/// One stream's plans, by shape and by the alignment of each operand.
#[derive(Default)]
pub(super) struct Plans {
    known: FxHashMap<(Shape, [u32; 3]), Plan>,
    pub workspace: Scratch,
}

impl Plans {
    /// Queues the product, or writes nothing and returns false if cuBLASLt has no way to.
    ///
    /// # Safety
    /// The context is current, the handle is its own, and the operands and scalars are as the shape says.
    pub(super) unsafe fn multiply(
        &mut self,
        queue: &GpuQueue,
        handle: blas::cublasHandle_t,
        shape: &Shape,
        [alpha, beta]: [*const c_void; 2],
        addresses: [usize; 3],
    ) -> Result<bool> {
        let (Ok(library), handle) = (Lt::get(), handle.cast()) else { return Ok(false) };
        let members =
            |operand: usize| addresses[operand] | (shape.strides[operand] * element_size(shape.types[operand / 2]));
        let key = (*shape, [0, 1, 2].map(|operand| 1 << (members(operand) | 16).trailing_zeros()));
        let plan = match self.known.get(&key) {
            Some(plan) => plan,
            None => {
                if self.known.len() == MOST_SHAPES {
                    self.known.clear();
                }
                let mut plan = Plan::empty(library);
                // SAFETY: the caller's contract.
                match unsafe { plan.describe(shape).and_then(|()| plan.search(handle, shape, key.1)) } {
                    Err(status) if !is_refusal(status) => return Ok(false),
                    _ => self.known.entry(key).or_insert(plan),
                }
            }
        };
        let Some((algorithm, bytes)) = &plan.algorithm else { return Ok(false) };
        let Ok(workspace) = self.workspace.reserve(queue, *bytes) else { return Ok(false) };
        let [a, b, c, workspace] =
            [addresses[0], addresses[1], addresses[2], workspace].map(with_exposed_provenance_mut::<c_void>);
        let ([a_layout, b_layout, c_layout], stream): (_, cu::CUstream) =
            (plan.layouts.map(|layout| layout.0), queue.stream.0);
        // SAFETY: the caller's contract, and the algorithm was found for these layouts and alignments.
        #[rustfmt::skip]
        let outcome = unsafe {
            library.cublasLtMatmul(
                handle, plan.description.0, alpha, a, a_layout, b, b_layout, beta, c, c_layout, c, c_layout, algorithm,
                workspace, *bytes, stream.cast(),
            )
        };
        match outcome {
            Err(status) if is_refusal(status) => Ok(false),
            outcome => Ok(outcome.map(|()| true)?),
        }
    }
}

fn element_size(data_type: blas::cudaDataType) -> usize {
    use blas::cudaDataType::*;
    match data_type {
        CUDA_R_8I => 1,
        CUDA_R_16F | CUDA_R_16BF => 2,
        CUDA_R_64F | CUDA_C_32F => 8,
        CUDA_C_64F => 16,
        _ => 4,
    }
}

/// Whether the library declines the shape, as it would again.
fn is_refusal(status: Status) -> bool {
    use blas::cublasStatus_t::{CUBLAS_STATUS_INVALID_VALUE, CUBLAS_STATUS_NOT_SUPPORTED};
    status.code == CUBLAS_STATUS_NOT_SUPPORTED as u32 || status.code == CUBLAS_STATUS_INVALID_VALUE as u32
}

/// An attribute's value and size, as the library takes them.
fn value<T>(value: &T) -> (*const c_void, usize) {
    (from_ref(value).cast(), size_of::<T>())
}

impl Plan {
    fn empty(library: &'static Lt) -> Self {
        let (description, layouts, preference) = (Handle(null_mut()), [Handle(null_mut()); 3], Handle(null_mut()));
        Self { library, description, layouts, preference, algorithm: None }
    }

    /// # Safety
    /// The plan is empty.
    unsafe fn describe(&mut self, shape: &Shape) -> Result<(), Status> {
        use sys::cublasLtMatmulDescAttributes_t::{CUBLASLT_MATMUL_DESC_TRANSA, CUBLASLT_MATMUL_DESC_TRANSB};
        use sys::cublasLtMatrixLayoutAttribute_t::*;
        let (library, [m, n, k], count) = (self.library, shape.sizes, shape.count as c_int);
        let stored =
            |op, (rows, cols)| if op == blas::cublasOperation_t::CUBLAS_OP_N { (rows, cols) } else { (cols, rows) };
        let shapes = [stored(shape.ops[0], (m, k)), stored(shape.ops[1], (k, n)), (m, n)];
        // SAFETY: the two libraries' enums are one C type, and each attribute has the type of its value.
        unsafe {
            let types = transmute::<[blas::cudaDataType; 3], [sys::cudaDataType; 3]>(shape.types);
            let compute = transmute::<blas::cublasComputeType_t, sys::cublasComputeType_t>(shape.compute);
            library.cublasLtMatmulDescCreate(&mut self.description.0, compute, types[2])?;
            for (attribute, op) in
                [CUBLASLT_MATMUL_DESC_TRANSA, CUBLASLT_MATMUL_DESC_TRANSB].into_iter().zip(&shape.ops)
            {
                library.cublasLtMatmulDescSetAttribute(self.description.0, attribute, value(op).0, value(op).1)?;
            }
            for (operand, Handle(layout)) in self.layouts.iter_mut().enumerate() {
                let ((rows, cols), leading) = (shapes[operand], shape.leading_dimensions[operand] as i64);
                library.cublasLtMatrixLayoutCreate(layout, types[operand / 2], rows as u64, cols as u64, leading)?;
                for (attribute, (address, bytes)) in [
                    (CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, value(&count)),
                    (CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, value(&shape.strides[operand])),
                ] {
                    library.cublasLtMatrixLayoutSetAttribute(*layout, attribute, address, bytes)?;
                }
            }
        }
        Ok(())
    }

    /// # Safety
    /// The plan describes the shape, and has not searched yet.
    unsafe fn search(&mut self, handle: cublasLtHandle_t, shape: &Shape, alignments: [u32; 3]) -> Result<(), Status> {
        use blas::cudaDataType::{CUDA_R_16BF, CUDA_R_16F};
        use sys::cublasLtMatmulPreferenceAttributes_t::*;
        use sys::cublasLtReductionScheme_t::{CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE, CUBLASLT_REDUCTION_SCHEME_MASK};
        // Parts of a sum must not be rounded to 16 bits, and Gauss's three products lose the smaller part's accuracy.
        let is_narrow = matches!(shape.types[1], CUDA_R_16F | CUDA_R_16BF);
        let sums = if is_narrow { CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE } else { CUBLASLT_REDUCTION_SCHEME_MASK };
        let (all_but_gauss, [a, b, c]) = (!(1u64 << 32), self.layouts.map(|layout| layout.0));
        let (mut found, mut count) = ([MaybeUninit::<sys::cublasLtMatmulHeuristicResult_t>::uninit(); 8], 0);
        let (library, most) = (self.library, if shape.tile.is_some() { found.len() as c_int } else { 1 });
        // SAFETY: each attribute has the type of its value, and the search fills the first `count` results.
        unsafe {
            library.cublasLtMatmulPreferenceCreate(&mut self.preference.0)?;
            let (description, preference) = (self.description.0, self.preference.0);
            for (attribute, (address, bytes)) in [
                (CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, value(&WORKSPACE_BYTES)),
                (CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK, value(&sums)),
                (CUBLASLT_MATMUL_PREF_IMPL_MASK, value(&all_but_gauss)),
                (CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, value(&alignments[0])),
                (CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES, value(&alignments[1])),
                (CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, value(&alignments[2])),
                (CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES, value(&alignments[2])),
            ] {
                library.cublasLtMatmulPreferenceSetAttribute(preference, attribute, address, bytes)?;
            }
            let results = found.as_mut_ptr().cast();
            library.cublasLtMatmulAlgoGetHeuristic(
                handle,
                description,
                a,
                b,
                c,
                c,
                preference,
                most,
                results,
                &mut count,
            )?;
        }
        // SAFETY: they are filled. Their status, which may be no value of its enum, is not read.
        let read = |result: &MaybeUninit<sys::cublasLtMatmulHeuristicResult_t>| unsafe {
            ((*result.as_ptr()).algo, (*result.as_ptr()).workspaceSize)
        };
        let mut algorithms = found.iter().take(count as usize).map(read);
        let has_tile = |(algorithm, _): &(sys::cublasLtMatmulAlgo_t, usize)| {
            let (attribute, mut tile) = (sys::cublasLtMatmulAlgoConfigAttributes_t::CUBLASLT_ALGO_CONFIG_TILE_ID, 0u32);
            // SAFETY: the attribute has four bytes.
            let _ = unsafe {
                library.cublasLtMatmulAlgoConfigGetAttribute(algorithm, attribute, (&raw mut tile).cast(), 4, &mut 0)
            };
            shape.tile == Some(tile)
        };
        self.algorithm = algorithms.clone().find(has_tile).or(algorithms.next());
        Ok(())
    }
}

impl Drop for Plan {
    fn drop(&mut self) {
        // SAFETY: we made each that is not null, and queued work does not read them.
        unsafe {
            if !self.description.0.is_null() {
                let _ = self.library.cublasLtMatmulDescDestroy(self.description.0);
            }
            if !self.preference.0.is_null() {
                let _ = self.library.cublasLtMatmulPreferenceDestroy(self.preference.0);
            }
            for Handle(layout) in self.layouts.into_iter().filter(|layout| !layout.0.is_null()) {
                let _ = self.library.cublasLtMatrixLayoutDestroy(layout);
            }
        }
    }
}
