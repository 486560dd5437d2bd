//! Each task as calls to cuSOLVER.
//!
//! The methods that take a task's fields are sound as [`Queue::run`] is, for a descriptor with that
//! task, with the context current.

use std::ffi::{c_int, c_void};
use std::ptr::with_exposed_provenance_mut as pointer;

use super::api::solver::cublasFillMode_t::{CUBLAS_FILL_MODE_LOWER as LOWER, CUBLAS_FILL_MODE_UPPER as UPPER};
use super::api::solver::{self, cublasDiagType_t, cudaDataType, cusolverEigMode_t, cusolverEigRange_t};
use super::api::{BatchedCusolver, Cusolver};
use crate::backend::Queue;
use crate::backend::cuda::api::Status;
use crate::backend::cuda::geam;
use crate::backend::cuda::queue::{GpuQueue, Resources};
use crate::backend::cuda::structured::{LARGEST_BATCHED, list_members};
use crate::backend::cuda::typed_api::TypedCusolver;
use crate::error::error;
use crate::ops::arguments::Placement;
use crate::ops::geam::{Form, Geam, Source};
use crate::ops::solvers::Solve;
use crate::{DataType, Diagonal, Result, Triangle};

/// The most members in one batched call. cuSOLVER counts a batch's workspace in 32 bits.
const MEMBERS_AT_ONCE: usize = 1 << 15;
/// The most elements in one batched call.
const ELEMENTS_AT_ONCE: usize = 1 << 26;

/// A workspace of up to this size is the stream's scratch, which is quicker to get than the pool's memory.
pub(super) const SCRATCH_BYTES: usize = 1 << 20;

type Handles = (solver::cusolverDnHandle_t, solver::cusolverDnParams_t);

pub(super) struct Call<'a> {
    queue: &'a GpuQueue,
    library: &'static Cusolver,
    handles: Handles,
    scratch: usize,
    solve: &'a Solve,
    /// A's type, rows, columns and leading dimension.
    matrix: (cudaDataType, i64, i64, i64),
}

/// Memory from the device's pool, for the work queued while this lives.
pub(super) struct Pooled<'a>(&'a GpuQueue, usize, usize);

impl<'a> Pooled<'a> {
    pub(super) fn new(queue: &'a GpuQueue, bytes: usize) -> Result<Self> {
        Ok(Self(queue, queue.allocate(bytes.max(1))?, bytes.max(1)))
    }

    pub(super) fn address(&self) -> usize {
        self.1
    }

    fn pointer(&self) -> *mut c_void {
        pointer(self.1)
    }
}

impl Drop for Pooled<'_> {
    fn drop(&mut self) {
        // SAFETY: only this queue has ever used it.
        unsafe { self.0.free(self.1, self.2) };
    }
}

/// The workspaces on the device and on the host, each with its size in bytes.
type Room = (*mut c_void, usize, *mut c_void, usize);

fn tag(data_type: DataType) -> cudaDataType {
    match data_type {
        DataType::F64 => cudaDataType::CUDA_R_64F,
        DataType::F32 => cudaDataType::CUDA_R_32F,
        DataType::C64 => cudaDataType::CUDA_C_64F,
        _ => cudaDataType::CUDA_C_32F,
    }
}

fn narrow(size: i64) -> Result<c_int> {
    size.try_into().map_err(|_| error!(Unsupported, "cuSOLVER takes sizes below 2^31 here, and this one is {size}"))
}

impl<'a> Call<'a> {
    pub(super) fn new(
        queue: &'a GpuQueue,
        library: &'static Cusolver,
        handles: Handles,
        scratch: usize,
        solve: &'a Solve,
    ) -> Self {
        let [rows, cols, lda] = [solve.sizes[0], solve.sizes[1], solve.a.leading_dimension].map(|size| size as i64);
        Self { queue, library, handles, scratch, solve, matrix: (tag(solve.data_type), rows, cols, lda) }
    }

    fn a(&self, member: usize) -> *mut c_void {
        self.solve.a.pointer(member, self.solve.data_type)
    }

    fn info(&self, member: usize) -> *mut c_int {
        pointer::<c_int>(self.solve.reports).wrapping_add(member)
    }

    /// Gives `call` every `step`-th member, and the workspaces that `sizes` asks for.
    fn for_members(
        &self,
        step: usize,
        sizes: impl FnOnce(*mut usize, *mut usize) -> Result<(), Status>,
        call: impl Fn(usize, Room) -> Result<()>,
    ) -> Result<()> {
        let (mut device_bytes, mut host_bytes) = (0, 0);
        sizes(&raw mut device_bytes, &raw mut host_bytes)?;
        let pooled = (device_bytes > SCRATCH_BYTES).then(|| Pooled::new(self.queue, device_bytes)).transpose()?;
        let mut host = vec![0u128; host_bytes.div_ceil(16)];
        let room = (
            pointer(pooled.as_ref().map_or(self.scratch, Pooled::address)),
            device_bytes,
            host.as_mut_ptr().cast(),
            host_bytes,
        );
        let outcome = (0..self.solve.sizes[2]).step_by(step).try_for_each(|member| call(member, room));
        // Queued work may still use the host's workspace.
        outcome.and(if host_bytes > 0 { self.queue.synchronize() } else { Ok(()) })
    }

    /// How many members to give a batched routine at once, or 1 if they are better taken singly.
    fn members_at_once(&self) -> usize {
        let [order, _, batch] = self.solve.sizes;
        if order > LARGEST_BATCHED { 1 } else { batch.min(MEMBERS_AT_ONCE).min(ELEMENTS_AT_ONCE / (order * order)) }
    }

    pub(super) unsafe fn cholesky(&self, resources: &mut Resources) -> Result<()> {
        let Self { library, handles: (handle, options), matrix: (tag, n, _, lda), solve, .. } = *self;
        let (step, batch) = (self.members_at_once(), solve.sizes[2]);
        // SAFETY: the caller's contract.
        unsafe {
            if step > 1 {
                let members = list_members(self.queue, resources, &[solve.a], solve.data_type, batch)?;
                for first in (0..batch).step_by(step) {
                    let (a, count) = (members.wrapping_add(first), step.min(batch - first) as c_int);
                    TypedCusolver::get()?.potrf_batched(
                        solve.data_type,
                        handle,
                        LOWER,
                        narrow(n)?,
                        a,
                        narrow(lda)?,
                        self.info(first),
                        count,
                    )?;
                }
                return Ok(());
            }
            #[rustfmt::skip]
            return self.for_members(
                1,
                |device, host| library.cusolverDnXpotrf_bufferSize(handle, options, LOWER, n, tag, self.a(0), lda, tag, device, host),
                |member, room| Ok(library.cusolverDnXpotrf(
                    handle, options, LOWER, n, tag, self.a(member), lda, tag, room.0, room.1, room.2, room.3, self.info(member),
                )?),
            );
        }
    }

    #[rustfmt::skip]
    pub(super) unsafe fn invert(&self, triangle: Triangle, diagonal: Diagonal) -> Result<()> {
        let Self { library, handles: (handle, _), matrix: (tag, n, _, lda), .. } = *self;
        let fill = if triangle == Triangle::Lower { LOWER } else { UPPER };
        let unit = match diagonal {
            Diagonal::NonUnit => cublasDiagType_t::CUBLAS_DIAG_NON_UNIT,
            Diagonal::Unit => cublasDiagType_t::CUBLAS_DIAG_UNIT,
        };
        // SAFETY: the caller's contract.
        unsafe {
            self.for_members(
                1,
                |device, host| library.cusolverDnXtrtri_bufferSize(handle, fill, unit, n, tag, self.a(0), lda, device, host),
                |member, room| Ok(library.cusolverDnXtrtri(
                    handle, fill, unit, n, tag, self.a(member), lda, room.0, room.1, room.2, room.3, self.info(member),
                )?),
            )
        }
    }

    #[rustfmt::skip]
    pub(super) unsafe fn lu(&self, pivots: usize) -> Result<()> {
        let Self { library, handles: (handle, options), matrix: (tag, n, _, lda), .. } = *self;
        // SAFETY: the caller's contract.
        unsafe {
            self.for_members(
                1,
                |device, host| library.cusolverDnXgetrf_bufferSize(handle, options, n, n, tag, self.a(0), lda, tag, device, host),
                |member, room| Ok(library.cusolverDnXgetrf(
                    handle, options, n, n, tag, self.a(member), lda, pointer::<i64>(pivots).wrapping_add(member * n as usize), tag,
                    room.0, room.1, room.2, room.3, self.info(member),
                )?),
            )
        }
    }

    #[rustfmt::skip]
    pub(super) unsafe fn lu_solve(&self, pivots: usize, b: Placement, columns: usize) -> Result<()> {
        let Self { library, handles: (handle, options), matrix: (tag, n, _, lda), solve, .. } = *self;
        for member in 0..solve.sizes[2] {
            // SAFETY: the caller's contract.
            unsafe {
                library.cusolverDnXgetrs(
                    handle, options, solver::cublasOperation_t::CUBLAS_OP_N, n, columns as i64, tag, self.a(member), lda,
                    pointer::<i64>(pivots).wrapping_add(member * n as usize),
                    tag, b.pointer(member, solve.data_type), b.leading_dimension as i64, self.info(member),
                )?;
            }
        }
        Ok(())
    }

    #[rustfmt::skip]
    pub(super) unsafe fn qr(&self, r: Placement) -> Result<()> {
        let Self { queue, library, handles: (handle, options), matrix: (tag, m, n, lda), solve, .. } = *self;
        let (Solve { data_type, sizes: [_, cols, batch], a, .. }, typed) = (*solve, TypedCusolver::get()?);
        let (rows, order, leading) = (narrow(m)?, narrow(n)?, narrow(lda)?);
        let factors = Pooled::new(queue, cols * batch * data_type.size())?;
        let tau = |member: usize| factors.pointer().wrapping_byte_add(member * cols * data_type.size());
        let form = Form { triangle: Some(Triangle::Upper), ..Form::copy(Source::General(Default::default())) };
        let mut elements = 0;
        // SAFETY: the caller's contract, and each member has a column of factors.
        unsafe {
            self.for_members(
                1,
                |device, host| library.cusolverDnXgeqrf_bufferSize(handle, options, m, n, tag, self.a(0), lda, tag, tau(0), tag, device, host),
                |member, room| Ok(library.cusolverDnXgeqrf(
                    handle, options, m, n, tag, self.a(member), lda, tag, tau(member), tag, room.0, room.1, room.2, room.3, self.info(member),
                )?),
            )?;
            geam::run(queue, &Geam { data_type, sizes: [cols, cols, batch], a, c: r, form })?;
            typed.form_q_size(data_type, handle, rows, order, order, self.a(0), leading, tau(0), &mut elements)?;
            let work = Pooled::new(queue, elements.max(0) as usize * data_type.size())?;
            for member in 0..batch {
                typed.form_q(
                    data_type, handle, rows, order, order, self.a(member), leading, tau(member), work.pointer(), elements, self.info(member),
                )?;
            }
        }
        Ok(())
    }

    #[rustfmt::skip]
    pub(super) unsafe fn eigen(&self, values: usize, wanted: usize, vectors: bool) -> Result<()> {
        let Self { library, handles: (handle, options), matrix: (a_type, n, _, lda), solve, .. } = *self;
        let (real, [order, _, batch], step) = (solve.data_type.real(), solve.sizes, self.members_at_once());
        let (w, w_type) = (|member: usize| pointer::<c_void>(values + member * order * real.size()), tag(real));
        let job = match vectors {
            true => cusolverEigMode_t::CUSOLVER_EIG_MODE_VECTOR,
            false => cusolverEigMode_t::CUSOLVER_EIG_MODE_NOVECTOR,
        };
        // A range of indices reads no bounds, and finds as many pairs as it is asked for.
        let (range, last, mut unused) = (cusolverEigRange_t::CUSOLVER_EIG_RANGE_I, wanted as i64, [0i64; 2]);
        let (bound, found) = (unused.as_mut_ptr().cast::<c_void>(), unused.as_mut_ptr().wrapping_add(1));
        // SAFETY: the caller's contract. A has no gaps, as the batched routine needs.
        unsafe {
            match BatchedCusolver::get() {
                Ok(batched) if step > 1 => (0..batch).step_by(step).try_for_each(|first| {
                    let count = step.min(batch - first) as i64;
                    self.for_members(
                        batch,
                        |device, host| batched.cusolverDnXsyevBatched_bufferSize(
                            handle, options, job, LOWER, n, a_type, self.a(first), lda, w_type, w(first), a_type, device, host, count,
                        ),
                        |_, room| Ok(batched.cusolverDnXsyevBatched(
                            handle, options, job, LOWER, n, a_type, self.a(first), lda, w_type, w(first), a_type,
                            room.0, room.1, room.2, room.3, self.info(first), count,
                        )?),
                    )
                }),
                _ if vectors && wanted < order => self.for_members(
                    1,
                    |device, host| library.cusolverDnXsyevdx_bufferSize(
                        handle, options, job, range, LOWER, n, a_type, self.a(0), lda, bound, bound, 1, last, found,
                        w_type, w(0), a_type, device, host,
                    ),
                    |member, room| Ok(library.cusolverDnXsyevdx(
                        handle, options, job, range, LOWER, n, a_type, self.a(member), lda, bound, bound, 1, last, found,
                        w_type, w(member), a_type, room.0, room.1, room.2, room.3, self.info(member),
                    )?),
                ),
                _ => self.for_members(
                    1,
                    |device, host| library.cusolverDnXsyevd_bufferSize(
                        handle, options, job, LOWER, n, a_type, self.a(0), lda, w_type, w(0), a_type, device, host,
                    ),
                    |member, room| Ok(library.cusolverDnXsyevd(
                        handle, options, job, LOWER, n, a_type, self.a(member), lda, w_type, w(member), a_type,
                        room.0, room.1, room.2, room.3, self.info(member),
                    )?),
                ),
            }
        }
    }
}
