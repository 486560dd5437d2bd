//! Dense factorisations and eigensolvers.
//!
//! A back end factors a batch in place and gives each member a status. The checks, the scaling and
//! the errors are here, so that the back ends agree on them.

mod cholesky;
mod eigen;
mod lu;
mod qr;
mod scaling;

use std::fmt;

use bytemuck::pod_read_unaligned;
use smallvec::SmallVec;

use super::Operation;
use super::arguments::Placement;
use super::workspace::Workspace;
use crate::error::error;
use crate::memory::Operand;
use crate::{Blas, DataType, Diagonal, Result, Triangle};

/// A task on each member of A, a batch that is not empty, in one of the four standard types. Every
/// operand suits the vendor, and none overlaps another.
#[derive(Clone, Copy)]
pub(crate) struct Solve {
    pub data_type: DataType,
    /// A's rows, columns and members.
    pub sizes: [usize; 3],
    pub a: Placement,
    pub task: Task,
    /// The address of the reports: a [`Survey`] for each member, or else LAPACK's `info` as an `i32`.
    pub reports: usize,
}

/// One triangle of a matrix, or else all of it.
type Part = Option<(Triangle, Diagonal)>;

/// Why an input is not finite, and why a result is not.
const HAS_NAN: &str = "it has a NaN or an infinity";
const OVERFLOWS: &str = "it overflows";

#[derive(Clone, Copy)]
pub(crate) enum Task {
    /// Surveys all of A or one triangle. This alone takes A at any alignment, and only reads it.
    Survey(Part),
    /// L replaces the lower triangle. In a batch of several, the upper one may be destroyed.
    Cholesky,
    /// The inverse replaces a triangle. A GPU may overwrite a unit diagonal.
    Invert(Triangle, Diagonal),
    /// L and U replace a square A. Each member has a column of LAPACK's pivots, as `i64`.
    Lu { pivots: usize },
    /// B ← A⁻¹ B, from A's factors and pivots that are in range, which are only read.
    LuSolve { pivots: usize, b: Placement, columns: usize, is_identity: bool },
    /// Q replaces A, which is not wide. R goes into the upper triangle of its own square matrices.
    Qr { r: Placement },
    /// The `wanted` lowest eigenpairs, ascending, from the lower triangle of an A with no gaps. Each
    /// member has a column of `values` as long as A's. Vectors replace the first columns of A.
    Eigen { values: usize, wanted: usize, vectors: bool },
}

/// What a pass over one member finds. The GPU kernel writes this layout.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Survey {
    /// The largest real or imaginary part, in magnitude. It is not finite unless they all are.
    pub largest: f64,
    /// How many rows there are from the first zero on the diagonal down, or 0.
    pub rows_from_zero: u64,
}

/// One for each member.
type Surveys = SmallVec<[Survey; 8]>;

/// A matrix in an error: "A", or "member 3 of A" in a batch.
struct Member<'a>(&'a str, usize, &'a Operand<'a>);

impl fmt::Display for Member<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(name, index, operand) = self;
        if operand.layout.batch > 1 {
            write!(formatter, "member {index} of ")?;
        }
        formatter.write_str(name)
    }
}

/// Where tasks leave their reports on a batch: a survey for each member, then a status for each.
struct Reports<'a> {
    blas: &'a Blas,
    workspace: Workspace<'a>,
    members: usize,
}

impl<'a> Reports<'a> {
    fn new(blas: &'a Blas, members: usize) -> Result<Self> {
        let workspace = Workspace::new(blas.stream(), members.saturating_mul(size_of::<Survey>() + size_of::<i32>()))?;
        Ok(Self { blas, workspace, members })
    }

    /// Queues a task.
    ///
    /// # Safety
    /// A and the task's other memory are as [`Solve`] says, with this batch, and `other` is the operand among them.
    unsafe fn queue(&self, task: Task, a: Operand<'_>, other: Option<Operand<'_>>) -> Result<()> {
        let (sizes, is_survey) = ([a.layout.rows, a.layout.cols, self.members], matches!(task, Task::Survey(_)));
        let reports = self.workspace.address() + if is_survey { 0 } else { self.members * size_of::<Survey>() };
        let solve = Solve { data_type: a.data_type, sizes, a: a.placement(), task, reports };
        let access = if is_survey || matches!(task, Task::LuSolve { .. }) { a.read() } else { a.written() };
        // SAFETY: the caller's contract.
        unsafe {
            self.blas
                .stream()
                .submit(&Operation::Solve(solve), other.map(|other| other.written()).into_iter().chain([access]))
        }
    }

    /// Waits, and returns the surveys and the first member that failed, with its positive status.
    ///
    /// # Safety
    /// A survey was queued if `surveyed`, and another task if `solved`.
    unsafe fn wait(&self, surveyed: bool, solved: bool) -> Result<(Surveys, Option<Failure>)> {
        let middle = self.members * size_of::<Survey>();
        let range =
            if surveyed { 0 } else { middle }..middle + if solved { self.members * size_of::<i32>() } else { 0 };
        // SAFETY: the caller's contract, and a task writes all of its reports.
        let bytes = unsafe { self.workspace.read::<u8, 256>(range.start, range.len())? };
        let (surveys, statuses) = bytes.split_at(middle - range.start);
        match statuses
            .chunks(size_of::<i32>())
            .map(pod_read_unaligned::<i32>)
            .enumerate()
            .find(|&(_, status)| status != 0)
        {
            Some((_, status @ ..0)) => {
                Err(error!(DeviceFailure, "the device's solver refused its argument {}", -status))
            }
            failure => Ok((surveys.chunks(size_of::<Survey>()).map(pod_read_unaligned).collect(), failure)),
        }
    }

    /// Waits for a task on finite data, and returns the first member that failed. If none did, it is
    /// an error for `result` to have overflowed.
    ///
    /// # Safety
    /// A task was queued, and `result` is what it writes or a part of that.
    unsafe fn conclude(&self, name: &str, result: Operand<'_>, part: Part) -> Result<Option<Failure>> {
        // SAFETY: the caller's contract.
        let (surveys, failure) =
            unsafe { self.queue(Task::Survey(part), result, None).and_then(|()| self.wait(true, true))? };
        if failure.is_none() {
            require_finite(name, &result, &surveys, OVERFLOWS)?;
        }
        Ok(failure)
    }
}

/// A member of a batch, and its status.
type Failure = (usize, i32);

impl Blas {
    /// Runs a task, waits, and returns the first member that fails.
    ///
    /// # Safety
    /// As for [`Reports::queue`], for any task but a survey.
    unsafe fn solve(&self, task: Task, a: Operand<'_>, other: Option<Operand<'_>>) -> Result<Option<Failure>> {
        let reports = Reports::new(self, a.layout.batch)?;
        // SAFETY: the same contract.
        Ok(unsafe { reports.queue(task, a, other).and_then(|()| reports.wait(false, true)) }?.1)
    }

    /// Surveys each member, and waits.
    ///
    /// # Safety
    /// A is a checked operand of a standard type, and is not empty.
    unsafe fn survey(&self, a: Operand<'_>, part: Part) -> Result<Surveys> {
        let reports = Reports::new(self, a.layout.batch)?;
        // SAFETY: the caller's contract.
        Ok(unsafe { reports.queue(Task::Survey(part), a, None).and_then(|()| reports.wait(true, false)) }?.0)
    }

    /// Surveys an input, and fails unless it is finite: solvers spin on a NaN, or pass it on.
    ///
    /// # Safety
    /// As for [`Self::survey`].
    unsafe fn check_finite(&self, name: &str, a: Operand<'_>, part: Part) -> Result<Surveys> {
        // SAFETY: the same contract.
        let surveys = unsafe { self.survey(a, part)? };
        require_finite(name, &a, &surveys, HAS_NAN).map(|()| surveys)
    }

    /// Checks a square matrix that is factored in place, and returns whether it has any elements.
    fn check_square(&self, name: &'static str, a: &Operand<'_>) -> Result<bool> {
        a.check_standard_type(name)?;
        a.order(name)?;
        self.check_operands(&[(name, a)], &[], false)
    }
}

/// The error for a triangular factor with a zero in row `row` of its diagonal, counted from 1.
fn singular(member: Member<'_>, row: u64) -> crate::Error {
    error!(Singular, "{member} is singular: pivot {row} is zero")
}

fn require_finite(name: &str, a: &Operand<'_>, surveys: &[Survey], reason: &str) -> Result<()> {
    match surveys.iter().position(|survey| !survey.largest.is_finite()) {
        Some(index) => Err(error!(NotFinite, "{} is not finite: {reason}", Member(name, index, a))),
        None => Ok(()),
    }
}

/// Fails if a surveyed triangle has a zero on its diagonal.
fn check_invertible(name: &str, a: &Operand<'_>, surveys: &[Survey]) -> Result<()> {
    match surveys.iter().enumerate().find(|(_, survey)| survey.rows_from_zero > 0) {
        Some((index, survey)) => {
            Err(singular(Member(name, index, a), a.layout.rows as u64 + 1 - survey.rows_from_zero))
        }
        None => Ok(()),
    }
}
