//! The dense solvers, on cuSOLVER.

pub(super) mod api;
mod calls;
mod substituted;

use std::ptr::null_mut;

use api::{Cusolver, solver};
use calls::Call;
use smallvec::smallvec;

use super::api::{Handle, cu};
use super::geam::triangle_sign;
use super::kernels::{Template, Variant, looping_grid};
use super::queue::{GpuQueue, Resources};
use crate::ops::arguments::Placement;
use crate::ops::solvers::{Solve, Survey, Task};
use crate::{Diagonal, Result, Triangle};

pub(super) static SURVEY: Template = Template {
    entry: c"survey",
    sources: &[
        include_str!("../kernels/types.cuh"),
        include_str!("../kernels/number.cuh"),
        include_str!("../kernels/survey.cu"),
    ],
    parameters: &["ELEMENT"],
};

/// A cuSOLVER handle tied to one stream for life.
pub(super) struct CusolverHandle {
    library: &'static Cusolver,
    handle: Handle<solver::cusolverDnHandle_t>,
    options: Handle<solver::cusolverDnParams_t>,
}

impl CusolverHandle {
    /// The stream's context must be current, here and when the handle is used or dropped.
    fn new(stream: cu::CUstream) -> Result<Self> {
        let (library, mut handle) = (Cusolver::get()?, null_mut());
        // SAFETY: the call writes only to `handle`.
        unsafe { library.cusolverDnCreate(&mut handle)? };
        let mut created = Self { library, handle: Handle(handle), options: Handle(null_mut()) };
        // SAFETY: the handle is new, and its queue keeps the stream alive.
        unsafe {
            library.cusolverDnCreateParams(&mut created.options.0)?;
            library.cusolverDnSetStream(handle, stream.cast())?;
        }
        Ok(created)
    }
}

impl Drop for CusolverHandle {
    fn drop(&mut self) {
        // SAFETY: we made both, and nothing can use them now.
        unsafe {
            if !self.options.0.is_null() {
                let _ = self.library.cusolverDnDestroyParams(self.options.0);
            }
            let _ = self.library.cusolverDnDestroy(self.handle.0);
        }
    }
}

/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run), with the context current.
pub(super) unsafe fn run(queue: &GpuQueue, resources: &mut Resources, solve: &Solve) -> Result<()> {
    let report = if matches!(solve.task, Task::Survey(_)) { size_of::<Survey>() } else { size_of::<i32>() };
    // Not every other routine writes its status on success.
    if !matches!(solve.task, Task::Cholesky) || solve.sizes[2] > 1 {
        // SAFETY: each member has a report.
        unsafe { queue.gpu.driver.cuMemsetD8Async(solve.reports as u64, 0, solve.sizes[2] * report, queue.stream.0)? };
    }
    // SAFETY: the caller's contract, and each arm is given its own task.
    let is_queued = unsafe {
        match solve.task {
            Task::Invert(triangle, diagonal) => substituted::invert(queue, resources, solve, (triangle, diagonal))?,
            Task::LuSolve { pivots, b, columns, .. } => {
                substituted::lu_solve(queue, resources, solve, pivots, b, columns)?
            }
            _ => false,
        }
    };
    if is_queued {
        crate::profile::note_path(&format_args!("substitution"));
        return Ok(());
    }
    let mut call = || -> Result<_> {
        let scratch = resources.products.reserve(queue, calls::SCRATCH_BYTES)?;
        let CusolverHandle { library, handle, options } = match &mut resources.cusolver {
            Some(handle) => &*handle,
            absent => absent.insert(CusolverHandle::new(queue.stream.0)?),
        };
        Ok(Call::new(queue, library, (handle.0, options.0), scratch, solve))
    };
    // SAFETY: the caller's contract, and each arm is given its own task.
    unsafe {
        match solve.task {
            Task::Survey(part) => survey(queue, solve, part),
            Task::Cholesky => call()?.cholesky(resources),
            Task::Invert(triangle, diagonal) => call()?.invert(triangle, diagonal),
            Task::Lu { pivots } => call()?.lu(pivots),
            Task::LuSolve { pivots, b, columns, .. } => call()?.lu_solve(pivots, b, columns),
            Task::Qr { r } => call()?.qr(r),
            Task::Eigen { values, wanted, vectors } => call()?.eigen(values, wanted, vectors),
        }
    }
}

unsafe fn survey(queue: &GpuQueue, solve: &Solve, part: Option<(Triangle, Diagonal)>) -> Result<()> {
    /// `Arguments` in `survey.cu`.
    #[repr(C)]
    struct Arguments([usize; 3], Placement, usize, [i32; 2]);

    let [rows, cols, batch] = solve.sizes;
    let flags = [triangle_sign(part.map(|(triangle, _)| triangle)), matches!(part, Some((_, Diagonal::Unit))).into()];
    let kernel = queue.kernel(&Variant { template: &SURVEY, values: smallvec![solve.data_type as u32] })?;
    let grid = looping_grid((rows.div_ceil(256) * cols * batch).div_ceil(8));
    // SAFETY: the caller's contract. The kernel takes any grid.
    unsafe { queue.launch(kernel, grid, &Arguments(solve.sizes, solve.a, solve.reports, flags)) }
}

#[cfg(test)]
#[test]
#[ignore = "needs NVRTC"]
fn every_form_compiles() {
    for template in [&SURVEY, &substituted::EXCHANGE] {
        template.compile_all([[0], [1], [4], [5]]);
    }
}
