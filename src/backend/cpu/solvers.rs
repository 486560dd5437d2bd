//! The dense solvers, a member at a time.

use faer::Par;

use super::dense::{Standard, for_type, share};
use super::gemm::small_cholesky;
use super::survey::survey;
use super::{Threads, eigen, inverse, pointer};
use crate::Result;
use crate::ops::arguments::Placement;
use crate::ops::solvers::{Solve, Survey, Task};

/// # Safety
/// As for [`Queue::run`](crate::backend::Queue::run).
pub(super) unsafe fn run(threads: &Threads, solve: &Solve) -> Result<()> {
    let ([rows, cols, batch], member) = (solve.sizes, for_type!(solve.data_type, member));
    let depth = match solve.task {
        Task::Survey(_) => 4,
        Task::LuSolve { columns, .. } => columns,
        Task::Cholesky | Task::Invert(..) => cols / 4,
        _ => cols,
    };
    // SAFETY: the caller's contract, and each member is visited once.
    share(threads, batch, (rows * cols) as f64 * depth as f64, &|index, parallelism| unsafe {
        member(threads, solve, index, parallelism)
    })
}

/// # Safety
/// The descriptor's memory is valid for `T`, and nothing else touches this member of its outputs.
unsafe fn member<T: Standard<Real: Standard<Real = T::Real>>>(
    threads: &Threads,
    solve: &Solve,
    index: usize,
    parallelism: Par,
) -> Result<()> {
    let ([rows, cols, _], routines) = (solve.sizes, T::routines());
    let threads = threads.if_parallel(parallelism);
    let member_of = |batch: Placement| Placement { address: batch.member(index, T::DATA_TYPE), ..batch };
    // SAFETY: the caller's contract. Each arm takes the operands that its task describes.
    unsafe {
        let (input, output) = (|| solve.a.input::<T>(index, rows, cols), || solve.a.output::<T>(index, rows, cols));
        let status = match solve.task {
            Task::Survey(part) => {
                pointer::<Survey>(solve.reports).add(index).write(survey(input(), part));
                return Ok(());
            }
            Task::Cholesky => (routines.cholesky)(output(), small_cholesky, parallelism),
            Task::Invert(triangle, diagonal) => {
                inverse::invert::<T>(threads, member_of(solve.a), rows, (triangle, diagonal)).map(|()| 0)?
            }
            Task::Lu { pivots } => (routines.lu)(
                output(),
                &|row, pivot| pointer::<i64>(pivots).add(index * rows + row).write(pivot),
                parallelism,
            )?,
            Task::LuSolve { pivots, b, columns, is_identity } => {
                let pivots = std::slice::from_raw_parts(pointer::<i64>(pivots).add(index * rows), rows);
                match is_identity {
                    true => inverse::from_factors::<T>(threads, member_of(solve.a), pivots, member_of(b))?,
                    false => (routines.lu_solve)(input(), pivots, b.output(index, rows, columns), parallelism)?,
                }
                0
            }
            Task::Qr { r } => (routines.qr)(output(), r.output(index, cols, cols), parallelism).map(|()| 0)?,
            Task::Eigen { values, wanted, vectors } => {
                let store = |row, value| pointer::<T::Real>(values).add(index * rows + row).write(value);
                let wanted = if vectors { wanted } else { 0 };
                // faer's QR steps stall where products of links underflow. Our reduction drops such links.
                match rows < eigen::SMALLEST_ORDER && (routines.eigen)(output(), &store, wanted, parallelism)? == 0 {
                    true => 0,
                    false => eigen::pairs(threads, output(), &store, wanted)?,
                }
            }
        };
        pointer::<i32>(solve.reports).add(index).write(status as i32);
    }
    Ok(())
}
