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
        // A copy also saves one of two waits, which is worth more to a small factorisation.
        let suits = suits && !(factors && a.layout.rows <= 1024);
        if !flips && (suits || !self.stream().device().is_gpu()) {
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
