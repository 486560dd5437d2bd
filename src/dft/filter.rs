//! The Chebyshev filter, plain and in residual form.

use std::hash::Hash;

use super::operator::per_vector;
use super::{Operator, Solver};
use crate::error::require;
use crate::memory::Operand;
use crate::{Compute, DataType, Result, Update, View, ViewMut};

/// The Chebyshev polynomial p that is smallest from `cut` to `highest`, scaled so that p(`lowest`) = 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Filter {
    /// An estimate of the lowest eigenvalue.
    pub lowest: f64,
    /// Where the unwanted part of the spectrum starts.
    pub cut: f64,
    /// No eigenvalue may be above it.
    pub highest: f64,
    /// How many times the operator is applied.
    pub degree: usize,
    /// The precision of those applications.
    pub compute: Compute,
}

impl Filter {
    fn check(&self) -> Result<()> {
        let Self { lowest, cut, highest, .. } = *self;
        require!(
            lowest <= cut && cut < highest && (highest - lowest).is_finite(),
            "the filter's bounds are {lowest}, {cut} and {highest}; they must be finite, with lowest <= cut < highest"
        );
        Ok(())
    }

    /// What the ranks must agree on.
    fn settings(&self) -> impl Hash {
        ([self.lowest, self.cut, self.highest].map(f64::to_bits), self.degree, self.compute)
    }

    fn centre(&self) -> f64 {
        (self.highest + self.cut) / 2.0
    }

    fn half_width(&self) -> f64 {
        (self.highest - self.cut) / 2.0
    }

    /// Each step multiplies an eigenvector's part by about e to this power, against the unwanted ones.
    pub(super) fn growth(&self, eigenvalue: f64) -> f64 {
        ((self.centre() - eigenvalue) / self.half_width()).max(1.0).acosh()
    }

    /// The (α, β) in pₖ₊₁(t) = α (t − centre) pₖ(t) + β pₖ₋₁(t), from k = 0.
    fn recurrence(&self) -> impl Iterator<Item = (f64, f64)> + use<> {
        let (half_width, first) = (self.half_width(), self.half_width() / (self.lowest - self.centre()));
        let later = std::iter::repeat(()).scan(first, move |sigma, ()| {
            let previous = std::mem::replace(sigma, 1.0 / (2.0 / first - *sigma));
            Some((2.0 * *sigma / half_width, -previous * *sigma))
        });
        std::iter::once((first / half_width, 0.0)).chain(later).take(self.degree)
    }
}

impl Solver<'_> {
    /// X ← p(H) X, in X's own type. On one rank it only queues work.
    pub fn filter<T>(&self, operator: &dyn Operator, filter: &Filter, x: ViewMut<'_, T>) -> Result<()> {
        self.call("filter", &x.0, filter.settings(), || self.filter_plainly(operator, filter, x.0))
    }

    /// X ← p(H) X, for Ritz vectors X with the Ritz `values`. On one rank it only queues work.
    ///
    /// The recurrence runs on the residuals H X − S X Λ, so its rounding errors shrink with them. It can
    /// therefore run in f32 or tf32 while X converges in f64.
    pub fn residual_filter<T, W>(
        &self,
        operator: &dyn Operator,
        filter: &Filter,
        x: ViewMut<'_, T>,
        values: View<'_, W>,
    ) -> Result<()> {
        self.call("residual_filter", &x.0, filter.settings(), || self.filter_residuals(operator, filter, x.0, values.0))
    }

    pub(super) fn filter_plainly(&self, operator: &dyn Operator, filter: &Filter, x: Operand<'_>) -> Result<()> {
        filter.check()?;
        let blas = self.blas.with_compute(filter.compute);
        for panel in self.panels(self.check_block(&x)?.1) {
            let x = x.vectors(self.points, panel)?;
            let room = self.scratch(x.data_type, x.layout.rows * x.layout.cols)?;
            let mut blocks = [x, room.matrix(x.data_type, 0, x.shape())?];
            for (alpha, beta) in filter.recurrence() {
                self.apply((operator, &blas), [alpha, -alpha * filter.centre(), beta], None, blocks)?;
                blocks.reverse();
            }
            if filter.degree % 2 == 1 {
                self.blas.copy(blocks[0].view(), x.view_mut())?;
            }
        }
        Ok(())
    }

    pub(super) fn filter_residuals(
        &self,
        operator: &dyn Operator,
        filter: &Filter,
        x: Operand<'_>,
        values: Operand<'_>,
    ) -> Result<()> {
        filter.check()?;
        self.panels(self.check_beside(&x, "W", &values, true)?).try_for_each(|panel| {
            self.filter_panel(operator, filter, x.vectors(self.points, panel.clone())?, values.block(panel, ..)?)
        })
    }

    /// With pₖ(H) X = Rₖ + X pₖ(Λ), the recurrence is Rₖ₊₁ = α ((H − centre) Rₖ + Y pₖ(Λ)) + β Rₖ₋₁ for
    /// the residuals Y. It starts from R₀ = 0 and R₁ = α₀ Y, and R₁ stands in for Y.
    fn filter_panel(
        &self,
        operator: &dyn Operator,
        filter: &Filter,
        x: Operand<'_>,
        values: Operand<'_>,
    ) -> Result<()> {
        let ((reduced, narrow), blas, mut recurrence) =
            (self.reduced(filter.compute, x.data_type)?, &self.blas, filter.recurrence());
        let Some((first, _)) = recurrence.next() else { return Ok(()) };
        // The two blocks of the recurrence take the place of Y.
        let length = (x.layout.rows * x.layout.cols).next_multiple_of(64);
        let pair = self.scratch(narrow, 2 * length)?;
        let residuals = pair.matrix(x.data_type, 0, x.shape())?;
        self.residuals(operator, x, values, residuals)?;
        let (room, weights) = (self.scratch(narrow, length)?, self.scratch(narrow.real(), values.shape().0)?);
        let (start, weights) = (room.matrix(narrow, 0, x.shape())?, weights.matrix(narrow.real(), 0, values.shape())?);
        blas.axpby(first, residuals.view(), 0.0, start.view_mut())?;

        let columns = self.temporary(DataType::F64, (values.shape().0, 3))?;
        let column = |index: usize| columns.operand().block(.., index..=index);
        let (shifted, mut previous, mut current) = (column(0)?, column(1)?, column(2)?);
        let affine = |slope: f64, from: Operand<'_>, offset: f64, to: Operand<'_>| {
            let terms = Update { alpha: slope.into(), beta: 1.0.into(), y: offset.into(), ..Update::new(from.view()) };
            blas.update(terms, to.view_mut())
        };
        affine(1.0, values, -filter.centre(), shifted)?;
        affine(0.0, shifted, 1.0, previous)?;
        affine(first, shifted, 0.0, current)?;

        let mut latest = start;
        for (k, (alpha, beta)) in (1..).zip(recurrence) {
            let next = pair.matrix(narrow, k % 2 * length, x.shape())?;
            // β R₁ joins the forcing term, and from then on the block holds Rₖ₋₁.
            affine(alpha / first, current, if k == 2 { beta } else { 0.0 }, weights)?;
            let factors = [alpha, -alpha * filter.centre(), if k > 2 { beta } else { 0.0 }];
            self.apply((operator, &reduced), factors, Some([start, weights]), [latest, next])?;
            let terms = Update {
                alpha: alpha.into(),
                r: shifted.view().into(),
                beta: beta.into(),
                ..Update::new(current.view())
            };
            blas.update(terms, previous.view_mut())?;
            (latest, previous, current) = (next, current, previous);
        }
        blas.axpby(1.0, latest.view(), per_vector(self.points, current), x.view_mut())
    }

    /// Y ← H X − S X Λ
    pub(super) fn residuals(
        &self,
        operator: &dyn Operator,
        x: Operand<'_>,
        values: Operand<'_>,
        y: Operand<'_>,
    ) -> Result<()> {
        let length = if self.metric.is_some() { x.layout.rows * x.layout.cols } else { 0 };
        let (room, weights) = (self.scratch(x.data_type, length)?, self.scratch(values.data_type, values.shape().0)?);
        let weights = weights.matrix(values.data_type, 0, values.shape())?;
        self.blas.axpby(-1.0, values.view(), 0.0, weights.view_mut())?;
        let weighted = self.image(self.metric, x, &room)?;
        self.apply((operator, &self.blas), [1.0, 0.0, 0.0], Some([weighted, weights]), [x, y])
    }
}
