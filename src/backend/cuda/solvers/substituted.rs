//! The tasks that run faster as triangular solves than they do on cuSOLVER.
//!
//! Each function queues its task and returns true, or else writes nothing. It is sound as [`super::run`] is, on that task.

use smallvec::smallvec;

use super::calls::Pooled;
use crate::backend::cuda::kernels::{Grid, Template, Variant};
use crate::backend::cuda::queue::{GpuQueue, Resources};
use crate::backend::cuda::{geam, gemm, structured};
use crate::memory::Orientation;
use crate::ops::arguments::Placement;
use crate::ops::geam::{Form, Geam, Source};
use crate::ops::solvers::Solve;
use crate::ops::triangular::{Action, Triangular};
use crate::{Diagonal, Result, Side, Triangle, c64};

/// Above this order cuSOLVER is about as fast, and a column of B would outgrow shared memory.
const LARGEST_ORDER: usize = 8192;

pub(super) static EXCHANGE: Template = Template {
    entry: c"exchange",
    sources: &[
        include_str!("../kernels/types.cuh"),
        include_str!("../kernels/number.cuh"),
        include_str!("../kernels/exchange.cu"),
    ],
    parameters: &["ELEMENT"],
};

/// `Work` in `exchange.cu`.
#[repr(C)]
struct Exchange {
    b: Placement,
    pivots: usize,
    columns: usize,
    order: u32,
}

/// B ← T⁻¹ B, for one triangle T of the task's A.
fn divide(
    &Solve { data_type, sizes: [order, _, batch], a, .. }: &Solve,
    part: (Triangle, Diagonal),
    b: Placement,
    columns: usize,
) -> Triangular {
    let action = Action { solves: true, side: Side::Left, triangle: part.0, diagonal: part.1 };
    Triangular {
        data_type,
        sizes: [order, columns, batch],
        action,
        orientation: Orientation::default(),
        alpha: c64::ONE,
        a,
        b,
        source: b,
    }
}

/// The inverse is a solve with the identity. That is three times the arithmetic, in far fewer launches.
pub(super) unsafe fn invert(
    queue: &GpuQueue,
    resources: &mut Resources,
    solve: &Solve,
    part: (Triangle, Diagonal),
) -> Result<bool> {
    let Solve { data_type, sizes: sizes @ [order, _, batch], a, .. } = *solve;
    let is_faster = queue.gpu.machine.is_hopper && order <= LARGEST_ORDER;
    let Some(Ok(memory)) = is_faster.then(|| Pooled::new(queue, order * order * batch * data_type.size())) else {
        return Ok(false);
    };
    let b = Placement { address: memory.address(), leading_dimension: order, stride: order * order };
    let fill = |value, sizes, c| Geam { data_type, sizes, a, c, form: Form::fill(value) };
    let form = Form { triangle: Some(part.0), ..Form::copy(Source::General(Orientation::default())) };
    // SAFETY: the caller's contract, and B is new memory of A's shape.
    unsafe {
        geam::run(queue, &fill(0.0, sizes, b))?;
        geam::run(queue, &fill(1.0, [1, order, batch], Placement { leading_dimension: order + 1, ..b }))?;
        structured::triangular(queue, resources, &divide(solve, part, b, order))?;
        geam::run(queue, &Geam { data_type, sizes, a: b, c: a, form }).map(|()| true)
    }
}

/// B ← U⁻¹ L⁻¹ P B
pub(super) unsafe fn lu_solve(
    queue: &GpuQueue,
    resources: &mut Resources,
    solve: &Solve,
    pivots: usize,
    b: Placement,
    columns: usize,
) -> Result<bool> {
    let Solve { data_type, sizes: [order, _, batch], .. } = *solve;
    let solves = [(Triangle::Lower, Diagonal::Unit), (Triangle::Upper, Diagonal::NonUnit)]
        .map(|part| divide(solve, part, b, columns));
    let is_faster = queue.gpu.machine.is_hopper && gemm::has_compiler();
    if !is_faster || order > LARGEST_ORDER || batch >= 1 << 31 || columns == 0 {
        return Ok(false);
    }
    let kernel = queue.kernel(&Variant { template: &EXCHANGE, values: smallvec![data_type as u32] })?;
    let blocks =
        [batch, columns.min((4 * queue.gpu.machine.multiprocessors).div_ceil(batch)), 1].map(|count| count as u32);
    let grid = Grid { blocks, threads: 256, shared_bytes: (order * (data_type.size() + 4)) as u32 };
    // SAFETY: the caller's contract, by which the pivots are in range.
    unsafe {
        queue.launch(kernel, grid, &Exchange { b, pivots, columns, order: order as u32 })?;
        solves.iter().try_for_each(|solve| structured::triangular(queue, resources, solve)).map(|()| true)
    }
}
