//! The LU factorisation with row pivoting, and what follows from it.

use super::{Member, OVERFLOWS, Reports, Task, require_finite, singular};
use crate::error::{require, routine};
use crate::memory::Operand;
use crate::ops::geam::Form;
use crate::ops::workspace::{Temporary, Workspace};
use crate::{Blas, Result, Side, View, ViewMut};

const FACTORS: &str = "the factorisation of A";

impl Blas {
    /// Factors each square member as P A = L U, in place. L has a unit diagonal.
    ///
    /// `pivots` is in host memory and gets n entries for each member, as in LAPACK: row i was
    /// exchanged with row `pivots[i]`, counted from 1. If a member is singular, A is lost.
    pub fn getrf<T>(&self, a: ViewMut<'_, T>, pivots: &mut [i64]) -> Result<()> {
        routine("getrf", || {
            let has_elements = self.check_square("A", &a.0)?;
            check_pivot_count(&a.0, pivots)?;
            if has_elements {
                // SAFETY: checked above, and the factorisation writes every pivot.
                unsafe { self.factor_lu(a.0)?.download(0, pivots)? };
            }
            Ok(())
        })
    }

    /// B ← A⁻¹ B, from the factors and pivots that [`Self::getrf`] gave.
    pub fn getrs<T>(&self, factors: View<'_, T>, pivots: &[i64], b: ViewMut<'_, T>) -> Result<()> {
        routine("getrs", || self.solve_with_pivots(factors.0, pivots, b.0))
    }

    /// B ← A⁻¹ B. The factors replace A. If a member is singular, A is lost and B is as it was.
    /// If the solution overflows, that is an error, and both are lost.
    pub fn gesv<T>(&self, a: ViewMut<'_, T>, b: ViewMut<'_, T>) -> Result<()> {
        routine("gesv", || self.factor_and_solve(a.0, b.0))
    }

    /// A ← A⁻¹. After an error, A is as it was.
    pub fn inverse<T>(&self, a: ViewMut<'_, T>) -> Result<()> {
        routine("inverse", || self.invert(a.0))
    }

    fn solve_with_pivots(&self, a: Operand<'_>, pivots: &[i64], b: Operand<'_>) -> Result<()> {
        a.check_as_stored("A")?;
        let order = check_system(&a, &b)?;
        let has_elements = self.check_operands(&[("B", &b)], &[("A", &a)], true)?;
        let (members, count) = (a.layout.batch, b.layout.batch);
        require!(members == count, "A has {members} batch members but B has {count}");
        check_pivot_count(&a, pivots)?;
        for (index, &pivot) in pivots.iter().enumerate() {
            let row = (index % order + 1) as i64;
            require!(
                (row..=order as i64).contains(&pivot),
                "pivots[{index}] is {pivot}; it must be from {row} to {order}"
            );
        }
        if !has_elements {
            return Ok(());
        }
        let (pivots, reports) = (Workspace::from_slice(self.stream(), pivots)?, Reports::new(self, count)?);
        // SAFETY: checked above.
        unsafe { self.solve_lu(&reports, a, &pivots, b, false) }
    }

    fn factor_and_solve(&self, a: Operand<'_>, b: Operand<'_>) -> Result<()> {
        check_system(&a, &b)?;
        if !self.check_operands(&[("A", &a), ("B", &b)], &[], false)? {
            return Ok(());
        }
        // SAFETY: checked above.
        unsafe {
            if b.layout.is_empty() {
                return self.factor_lu(a).map(drop);
            }
            self.check_finite("B", b, None)?;
            let (pivots, reports) = (self.factor_lu(a)?, Reports::new(self, a.layout.batch)?);
            self.solve_lu(&reports, a, &pivots, b, false)?;
            reports.conclude("the solution", b, None).map(drop)
        }
    }

    fn invert(&self, a: Operand<'_>) -> Result<()> {
        if !self.check_square("A", &a)? {
            return Ok(());
        }
        let (inverse, reports) = (Temporary::like(self.stream(), &a)?, Reports::new(self, a.layout.batch)?);
        let work = inverse.operand();
        // SAFETY: checked above, and the factors and the inverse have their own memory.
        unsafe {
            let factors = self.packed(a)?;
            let pivots = self.factor_lu(factors.operand())?;
            self.overwrite(Form::fill(0.0), work)?;
            self.overwrite(Form::fill(1.0), work.diagonal())?;
            self.solve_lu(&reports, factors.operand(), &pivots, work, true)?;
            reports.conclude("the inverse of A", work, None)?;
            self.assign(work, a)
        }
    }

    /// Factors A, and returns the pivots.
    ///
    /// # Safety
    /// A is a checked square output of a standard type, and is not empty.
    unsafe fn factor_lu(&self, a: Operand<'_>) -> Result<Workspace<'_>> {
        let pivots = Workspace::new(self.stream(), (a.layout.rows * a.layout.batch).saturating_mul(size_of::<i64>()))?;
        // SAFETY: the caller's contract, and there is room for the pivots.
        let failure = unsafe {
            self.check_finite("A", a, None)?;
            let reports = Reports::new(self, a.layout.batch)?;
            self.with_aligned(a, |a| reports.queue(Task::Lu { pivots: pivots.address() }, a, None))?;
            // Elimination carries whatever overflows along its row or down its column, to a later pivot.
            reports.conclude(FACTORS, a.diagonal(), None)?
        };
        let Some((index, row)) = failure else { return Ok(pivots) };
        // cuSOLVER may take a pivot after one that overflowed for zero.
        if let before @ 1.. = row as usize - 1 {
            // SAFETY: it is part of A.
            let surveys = unsafe { self.survey(a.block(..before, ..before)?.diagonal(), None)? };
            require_finite(FACTORS, &a, &surveys[..=index], OVERFLOWS)?;
        }
        Err(singular(Member("A", index, &a), row as u64))
    }

    /// # Safety
    /// The operands are a checked system that is not empty, the reports are for its batch, and the pivots are in range.
    unsafe fn solve_lu(
        &self,
        reports: &Reports<'_>,
        a: Operand<'_>,
        pivots: &Workspace<'_>,
        b: Operand<'_>,
        is_identity: bool,
    ) -> Result<()> {
        // SAFETY: the caller's contract.
        unsafe {
            let copy = if self.suits_vendor(&a) { None } else { Some(self.packed(a)?) };
            self.with_aligned(b, |b| {
                let task =
                    Task::LuSolve { pivots: pivots.address(), b: b.placement(), columns: b.layout.cols, is_identity };
                reports.queue(task, copy.as_ref().map_or(a, Temporary::operand), Some(b))
            })
        }
    }
}

/// Checks the types and shapes of A X = B, and returns the order of A.
fn check_system(a: &Operand<'_>, b: &Operand<'_>) -> Result<usize> {
    a.check_standard_type("A")?;
    b.check_type("B", a.data_type)?;
    Side::Left.check_order(a, b)
}

fn check_pivot_count(a: &Operand<'_>, pivots: &[i64]) -> Result<()> {
    let wanted = a.layout.rows.saturating_mul(a.layout.batch);
    require!(pivots.len() == wanted, "there are {} pivots, but A ({}) needs {wanted}", pivots.len(), a.layout);
    Ok(())
}
