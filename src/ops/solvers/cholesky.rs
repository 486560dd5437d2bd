//! The Cholesky factorisation, solving with it, and the inverse of a triangle.

use super::{Failure, HAS_NAN, Member, Reports, Survey, Task, check_invertible, require_finite};
use crate::error::{error, routine};
use crate::memory::{Operand, Orientation};
use crate::ops::geam::{Form, Source};
use crate::ops::symmetric::Mirror;
use crate::ops::triangular::Action;
use crate::ops::workspace::Temporary;
use crate::{Blas, Diagonal, Op, Result, Side, Triangle, View, ViewMut};

/// What an error calls the result of `trtri`.
const INVERSE: &str = "the inverse of A";

/// Above this order, a copy of A takes a GPU longer than a wait does.
const LARGEST_BACKED_UP: usize = 3072;

impl Blas {
    /// Factors each Hermitian positive definite member as L Lᴴ or Uᴴ U, in place.
    ///
    /// Only `triangle` is read and written. If a member is not positive definite, the error names
    /// it and its first such minor, and that triangle of A may be lost.
    pub fn potrf<T>(&self, triangle: Triangle, a: ViewMut<'_, T>) -> Result<()> {
        routine("potrf", || self.cholesky("A", triangle, a.0))
    }

    /// B ← A⁻¹ B, from the factor that [`Self::potrf`] left in `triangle`. It does not wait.
    pub fn potrs<T>(&self, triangle: Triangle, factor: View<'_, T>, b: ViewMut<'_, T>) -> Result<()> {
        routine("potrs", || {
            factor.0.check_as_stored("A")?;
            self.divide_by_factor(Side::Left, triangle, factor.0, Op::N, b.0)?;
            self.divide_by_factor(Side::Left, triangle, factor.0, Op::C, b.0)
        })
    }

    /// Inverts each triangular member in place. Only `triangle` is read and written.
    ///
    /// If an inverse overflows, that is an error, and that triangle of A may be lost.
    pub fn trtri<T>(&self, triangle: Triangle, diagonal: Diagonal, a: ViewMut<'_, T>) -> Result<()> {
        routine("trtri", || self.work_on_triangle("A", Task::Invert(triangle, diagonal), (triangle, diagonal), a.0))
    }

    pub(super) fn cholesky(&self, name: &'static str, triangle: Triangle, a: Operand<'_>) -> Result<()> {
        self.work_on_triangle(name, Task::Cholesky, (triangle, Diagonal::NonUnit), a)
    }

    /// Runs a Cholesky factorisation or an inversion on one triangle of A.
    fn work_on_triangle(
        &self,
        name: &'static str,
        task: Task,
        part: (Triangle, Diagonal),
        a: Operand<'_>,
    ) -> Result<()> {
        if !self.check_square(name, &a)? {
            return Ok(());
        }
        let ((triangle, diagonal), factors) = (part, matches!(task, Task::Cholesky));
        let judge = |surveys: &[Survey], failure: Option<Failure>| {
            require_finite(name, &a, surveys, HAS_NAN)?;
            match failure.filter(|_| factors) {
                Some((index, minor)) => Err(error!(
                    NotPositiveDefinite,
                    "{} is not positive definite: its leading minor {minor} is not positive",
                    Member(name, index, &a)
                )),
                None if factors => Ok(()),
                None => check_invertible(name, &a, surveys),
            }
        };
        // U = Lᴴ, and both back ends factor the lower triangle faster.
        let flips = factors && triangle == Triangle::Upper;
        // cuSOLVER may write the other triangle of a batch, or a unit diagonal, so then it gets a copy.
        let suits = a.layout.batch == 1 && diagonal == Diagonal::NonUnit && self.suits_vendor(&a);
        let on_gpu = self.stream().device().is_gpu();
        let is_hurried = factors && !flips && suits && on_gpu && a.layout.rows <= LARGEST_BACKED_UP;
        // SAFETY: checked above, and A suits the task.
        if is_hurried && unsafe { self.try_factoring(a)? } {
            return Ok(());
        }
        if !flips && (suits || !on_gpu) {
            // SAFETY: checked above.
            match judge(&unsafe { self.survey(a, Some(part))? }, None) {
                // SAFETY: checked above, and A suits the task.
                Ok(()) if factors => unsafe {
                    self.make_diagonal_real(a)?;
                    return judge(&[], self.solve(task, a, None)?);
                },
                // SAFETY: as above.
                Ok(()) => unsafe {
                    let reports = Reports::new(self, a.layout.batch)?;
                    reports.queue(task, a, None)?;
                    return reports.conclude(INVERSE, a, Some(part)).map(drop);
                },
                // The fault may be in the diagonal's imaginary part, which the copy leaves out.
                Err(_) if factors && a.data_type.is_complex() => {}
                refusal => return refusal,
            }
        }
        let (copy, reports) = (Temporary::like(self.stream(), &a)?, Reports::new(self, a.layout.batch)?);
        let (work, order, skipped) = (copy.operand(), a.layout.rows, usize::from(diagonal == Diagonal::Unit));
        // SAFETY: checked above, and the copy has A's shape.
        unsafe {
            self.combine(Form::copy(Source::Mirrored(Mirror { stored: triangle, hermitian: factors })), a, work)?;
            reports.queue(Task::Survey(Some(part)), work, None)?;
            if diagonal == Diagonal::Unit {
                self.overwrite(Form::fill(1.0), work.diagonal())?;
            }
            reports.queue(task, work, None)?;
            reports.wait(true, true).and_then(|(surveys, failure)| judge(&surveys, failure))?;
            if !factors {
                reports.conclude(INVERSE, work, Some(part))?;
            }
            // Without its diagonal, a triangle is that of a block one smaller.
            let (late, early) = (skipped..order, 0..order - skipped);
            let (rows, cols) = if triangle == Triangle::Lower { (late, early) } else { (early, late) };
            let back = Form::copy(Source::General(Orientation { transposed: flips, conjugated: flips }));
            self.combine(
                Form { triangle: Some(triangle), ..back },
                work.block(rows.clone(), cols.clone())?,
                a.block(rows, cols)?,
            )
        }
    }

    /// Factors A's lower triangle before any check, which spares a GPU one of two waits, and returns whether all went well.
    /// If not, A is as it was. Any NaN or infinity in a row reaches its diagonal, so only that is surveyed.
    ///
    /// # Safety
    /// A is a checked square output of a standard type, with one member, that suits the task and is not empty.
    unsafe fn try_factoring(&self, a: Operand<'_>) -> Result<bool> {
        let Ok(copy) = Temporary::like(self.stream(), &a) else { return Ok(false) };
        let reports = Reports::new(self, 1)?;
        let lower = Form { triangle: Some(Triangle::Lower), ..Form::copy(Source::General(Orientation::default())) };
        // SAFETY: the caller's contract, and the copy has A's shape.
        unsafe {
            self.combine(lower, a, copy.operand())?;
            self.make_diagonal_real(a)?;
            reports.queue(Task::Cholesky, a, None)?;
            reports.queue(Task::Survey(None), a.diagonal(), None)?;
            match reports.wait(true, true)? {
                (surveys, None) if surveys[0].largest.is_finite() => Ok(true),
                _ => self.combine(lower, copy.operand(), a).map(|()| false),
            }
        }
    }

    /// B ← op(L)⁻¹ B or B op(L)⁻¹, where `op` is N or C, and the factor is stored as L or as Lᴴ.
    pub(super) fn divide_by_factor(
        &self,
        side: Side,
        triangle: Triangle,
        factor: Operand<'_>,
        op: Op,
        b: Operand<'_>,
    ) -> Result<()> {
        let lower = factor.op(if triangle == Triangle::Lower { Op::N } else { Op::C });
        self.triangular(
            Action { solves: true, side, triangle, diagonal: Diagonal::NonUnit },
            1.0.into(),
            lower.op(op),
            b,
        )
    }
}
