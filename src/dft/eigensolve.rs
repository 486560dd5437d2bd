//! The lowest eigenpairs by Chebyshev-filtered subspace iteration.

use super::solver::unreduced;
use super::subspace::{Dependent, unit_roundoff};
use super::{Bounds, Filter, Operator, Solver};
use crate::error::{error, require};
use crate::memory::Operand;
use crate::{Compute, DataType, Result, ViewMut};

const LANCZOS_STEPS: usize = 20;

/// What [`Solver::lowest_eigenpairs`] must reach, and what it may spend.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    /// How many of the lowest pairs must converge. Give X a fifth more vectors, and at least 4 more.
    pub wanted: usize,
    /// The largest ‖H x − λ S x‖ allowed.
    pub tolerance: f64,
    /// The most filter passes.
    pub iterations: usize,
    /// The highest degree of a pass. Each pass chooses its own.
    pub degree: usize,
    /// The filter's precision. It is raised if it stops the residuals from falling. `Emulated` applies to the
    /// subspace steps too.
    pub compute: Compute,
}

impl Goal {
    /// Up to 100 passes of degree up to 200, in full precision.
    pub fn new(wanted: usize, tolerance: f64) -> Self {
        Self { wanted, tolerance, iterations: 100, degree: 200, compute: Compute::Full }
    }
}

/// Where an eigensolve stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// Filter passes so far.
    pub iterations: usize,
    /// The sum of their degrees.
    pub steps: usize,
    /// The precision of the last one.
    pub compute: Compute,
    /// How many of the lowest pairs are within the tolerance, up to the first that is not.
    pub converged: usize,
    /// The largest residual norm of a wanted pair.
    pub residual: f64,
}

impl Solver<'_> {
    /// The lowest eigenpairs of a Hermitian operator.
    ///
    /// X starts as a guess of full rank, such as the last solution or [`Self::randomize`]'s. It ends as
    /// orthonormal Ritz vectors, with their ascending values in the real column W. `report` is called
    /// before the first pass and after each, and its error ends the solve. If the passes run out, the
    /// error is [`NoConvergence`](crate::ErrorKind::NoConvergence), and X and W hold the last pairs.
    pub fn lowest_eigenpairs<T, W>(
        &self,
        operator: &dyn Operator,
        goal: &Goal,
        x: ViewMut<'_, T>,
        values: ViewMut<'_, W>,
        mut report: impl FnMut(&Progress) -> Result<()>,
    ) -> Result<Progress> {
        let settings = (goal.wanted, goal.tolerance.to_bits(), goal.iterations, goal.degree, goal.compute);
        self.call("lowest_eigenpairs", &x.0, settings, || self.iterate(operator, *goal, x.0, values.0, &mut report))
    }

    fn iterate(
        &self,
        operator: &dyn Operator,
        mut goal: Goal,
        x: Operand<'_>,
        values: Operand<'_>,
        report: &mut dyn FnMut(&Progress) -> Result<()>,
    ) -> Result<Progress> {
        let (Goal { wanted, tolerance, .. }, vectors) = (goal, self.check_beside(&x, "W", &values, true)?);
        require!(wanted <= vectors, "{wanted} pairs are wanted, but X has only {vectors} vectors");
        require!(tolerance > 0.0, "the tolerance is {tolerance}; it must be positive");
        require!(goal.degree > 0, "the degree is 0; it must be positive");
        self.reduced(goal.compute, x.data_type)?;
        let mut progress = Progress { iterations: 0, steps: 0, compute: goal.compute, converged: 0, residual: 0.0 };
        let (mut bounds, mut best, mut stalls, mut last_degree) = (None, f64::INFINITY, 0, 0usize);
        loop {
            let dependent = if progress.iterations == 0 { Dependent::Report } else { Dependent::Keep };
            self.ritz_pairs(operator, unreduced(goal.compute), dependent, x, values)?;
            let norms = self.norms_of_residuals(operator, x, values)?;
            progress.converged = norms.iter().take_while(|&&norm| norm <= tolerance).count();
            progress.residual = norms[..wanted].iter().copied().fold(0.0, f64::max);
            report(&progress)?;
            let Progress { iterations, converged, residual, .. } = progress;
            if converged >= wanted {
                return Ok(progress);
            }
            if iterations >= goal.iterations {
                return Err(error!(
                    NoConvergence,
                    "after {iterations} passes {converged} of {wanted} pairs have converged; the largest residual is {residual:.1e}, and the tolerance {tolerance:.1e}"
                ));
            }
            (best, stalls) = if residual < 0.8 * best { (residual, 0) } else { (best, stalls + 1) };
            if stalls >= 2 {
                (goal.compute, stalls) =
                    (if goal.compute == Compute::Tf32 { Compute::F32 } else { unreduced(goal.compute) }, 0);
            }

            let spectrum = match bounds {
                Some(bounds) => bounds,
                None => *bounds.insert(self.lanczos(
                    operator,
                    x.data_type,
                    self.points.arrange(x.shape()).0,
                    LANCZOS_STEPS,
                )?),
            };
            let levels = self.download(values)?;
            let most_deep = if iterations == 0 { 0 } else { converged };
            let deep = goal.deep_states(x.data_type, spectrum, &levels, residual).min(most_deep);
            let first = levels[deep] - norms[deep];
            let (lowest, degree) = match deep {
                0 => (first.min(spectrum.lowest), goal.degree),
                // X may lack a deep state. The degree only doubles, so that such a state shows before it overflows.
                _ => (first, goal.degree.min(last_degree.saturating_mul(2))),
            };
            let filter = Goal { degree, ..goal }.filter(x.data_type, Bounds { lowest, ..spectrum }, &levels, residual);
            // Converged vectors are left out, in eights to keep the rest aligned.
            let active = deep.max(converged / 8 * 8)..vectors;
            let (block, own) = (x.vectors(self.points, active.clone())?, values.block(active, ..)?);
            self.deflating(operator, x.vectors(self.points, 0..deep)?, goal.compute, |operator| {
                match goal.compute == unreduced(goal.compute) && self.metric.is_none() {
                    true => self.filter_plainly(operator, &filter, block),
                    false => self.filter_residuals(operator, &filter, block, own),
                }
            })?;
            last_degree = filter.degree;
            progress = Progress {
                iterations: iterations + 1,
                steps: progress.steps + filter.degree,
                compute: goal.compute,
                ..progress
            };
        }
    }
}

impl Goal {
    /// The logarithm of the most that a pass may amplify the lowest vector's part of the others. That starts at about
    /// one roundoff, and must not grow so large that its own rounding swamps them, or that the block loses its rank.
    fn most_growth(&self, data_type: DataType) -> f64 {
        f64::min(if self.compute == Compute::Tf32 { 1e5 } else { 1e10 }, 0.01 / unit_roundoff(data_type)).ln()
    }

    /// How many of the Ritz values are so deep that their growth would end a pass before it amplified the last
    /// wanted vector by e². Below that, a Chebyshev polynomial gains only with the square of its degree.
    fn deep_states(&self, data_type: DataType, spectrum: Bounds, values: &[f64], residual: f64) -> usize {
        let last_wanted = values[self.wanted - 1];
        let free = self.filter(data_type, Bounds { lowest: last_wanted, ..spectrum }, values, residual);
        let degree = (2.0 / free.growth(last_wanted)).min(free.degree as f64);
        values.iter().take_while(|&&value| degree * free.growth(value) > self.most_growth(data_type)).count()
    }

    /// The next pass, from the spectrum that it acts on, the Ritz values, and the largest wanted residual.
    fn filter(&self, data_type: DataType, spectrum: Bounds, values: &[f64], residual: f64) -> Filter {
        let (lowest, last_wanted, last) = (spectrum.lowest, values[self.wanted - 1], values[values.len() - 1]);
        let width = (spectrum.highest.max(last) - lowest).max(residual);
        let with_cut = |cut: f64| Filter {
            lowest,
            cut,
            highest: spectrum.highest.max(cut + width / 64.0),
            degree: 0,
            compute: self.compute,
        };
        let safe_degree =
            |filter: Filter| (self.most_growth(data_type) / filter.growth(lowest)).min(self.degree as f64);
        // The cut stays far enough above the wanted values for such a polynomial to tell them from it.
        let filter = with_cut(last.max(last_wanted + width / (safe_degree(with_cut(last)) + 2.0).powi(2)));
        let enough = (8.0 * residual / self.tolerance).ln() / filter.growth(last_wanted);
        Filter { degree: (safe_degree(filter).min(enough).ceil() as usize).max(1), ..filter }
    }
}
