//! Random vectors, and the ends of a spectrum from a few Lanczos steps on one of them.

use super::operator::per_vector;
use super::ranks::Next;
use super::{Operator, Solver, host};
use crate::error::{error, require};
use crate::kernel::{Kernel, Real, Value};
use crate::memory::{Operand, Owner};
use crate::{DataType, Layout, Points, Result, Triangle, ViewMut};

/// The ends of an operator's spectrum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest Ritz value, which is not below the lowest eigenvalue.
    pub lowest: f64,
    /// The highest Ritz value plus the norm of the last residual: in practice, above every eigenvalue.
    pub highest: f64,
}

/// The fractional parts of products of large random numbers, one for the point and two for the vector.
struct Noise;

impl Kernel<3, 0, 1> for Noise {
    #[inline(always)]
    fn apply<V: Value>([point, re, im]: [V::Real; 3], []: [V; 0]) -> [V; 1] {
        let centred = |product: V::Real| product - product.floor() - V::Real::constant(0.5);
        [V::from_parts(centred(point * re), centred(point * im))]
    }
}

impl Solver<'_> {
    /// Fills X with parts from −½ to ½, which depend on the seed and the rank.
    pub fn randomize<T>(&self, seed: u64, x: ViewMut<'_, T>) -> Result<()> {
        self.call("randomize", &x.0, (), || self.fill_randomly(seed, x.0))
    }

    /// Bounds from `steps` Lanczos steps, on vectors of `data_type` with `count` points on this rank.
    /// About 20 steps serve a filter.
    pub fn bounds(&self, operator: &dyn Operator, data_type: DataType, count: usize, steps: usize) -> Result<Bounds> {
        let no_block = Operand::new(0, data_type, Layout::new(0, 0), Owner::Caller);
        self.call("bounds", &no_block, steps, || self.lanczos(operator, data_type, count, steps))
    }

    fn fill_randomly(&self, seed: u64, x: Operand<'_>) -> Result<()> {
        let (count, vectors) = self.check_block(&x)?;
        let mut random = fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ self.team.index() as u64);
        let factors = self.temporary(DataType::F64, (count.saturating_add(vectors.saturating_mul(2)), 1))?;
        let factors = factors.operand();
        self.upload(&host::collect((0..factors.layout.rows).map(|_| 65_536.0 * random.f64()))?, factors)?;
        let part = |first: usize, length: usize| {
            factors.block(first..first + length, ..).map(|column| per_vector(self.points, column))
        };
        let inputs = [part(0, count)?.transpose(), part(count, vectors)?, part(count + vectors, vectors)?];
        self.team.meet(Next::Write)?;
        self.blas.stream().apply(Noise, inputs.map(Into::into), [], [x.view_mut()])
    }

    pub(super) fn lanczos(
        &self,
        operator: &dyn Operator,
        data_type: DataType,
        count: usize,
        steps: usize,
    ) -> Result<Bounds> {
        require!(steps > 0, "there must be at least one step");
        let (room, shape) =
            (self.scratch(data_type, count.saturating_add(64).saturating_mul(2))?, self.points.arrange((count, 1)));
        let (mut current, mut other) =
            (room.matrix(data_type, 0, shape)?, room.matrix(data_type, count.next_multiple_of(64), shape)?);
        self.fill_randomly(u64::MAX, current)?;
        let mut norm = self.norms(current)?[0];
        require!(norm > 0.0, "there are no points");
        let (mut diagonal, mut beside) = (Vec::new(), Vec::<f64>::new());
        // A norm of zero means that the vectors span an invariant subspace.
        while diagonal.len() < steps && norm.is_normal() {
            self.blas.scal(norm.recip(), current.view_mut())?;
            self.apply((operator, &self.blas), [1.0, 0.0, -beside.last().unwrap_or(&0.0)], None, [current, other])?;
            let dot = self.temporary(data_type.real(), (1, 1))?;
            self.blas.dotc(current.view(), other.view(), dot.operand().view_mut())?;
            self.sum(dot.operand())?;
            let quotient = self.download(dot.operand())?[0];
            self.blas.axpy(-quotient, current.view(), other.view_mut())?;
            norm = self.norms(other)?[0];
            if !norm.is_finite() {
                return Err(error!(NotFinite, "the operator gave a NaN or an infinity"));
            }
            diagonal.push(quotient);
            beside.push(norm);
            (current, other) = (other, current);
        }

        let order = diagonal.len();
        let (matrix, values) =
            (self.temporary(DataType::F64, (order, order))?, self.temporary(DataType::F64, (order, 1))?);
        let (matrix, values) = (matrix.operand(), values.operand());
        self.on_first_rank(&[values], || {
            self.blas.stream().memset(0, matrix.view_mut())?;
            self.upload(&diagonal, matrix.diagonal())?;
            self.upload(&beside[..order - 1], matrix.block(1.., ..order - 1)?.diagonal())?;
            self.blas.heevd_values(Triangle::Lower, matrix.view(), values.view_mut())
        })?;
        let values = self.download(values)?;
        Ok(Bounds { lowest: values[0], highest: values[order - 1] + norm })
    }

    /// The norm of each vector, over all ranks.
    pub(super) fn norms(&self, x: Operand<'_>) -> Result<Vec<f64>> {
        let own = self.temporary(x.data_type.real(), (1, self.points.arrange(x.shape()).1))?;
        let by_columns = if self.points == Points::Rows { x.view() } else { x.view().transpose() };
        self.blas.nrm2(by_columns, own.operand().view_mut())?;
        // The squares are summed at three scales, of which one keeps the sum within f64's range.
        let scales = [1.0, 1e180, 1e-180];
        let norms = self.download(own.operand())?;
        let mut squares = Vec::from_iter(norms.iter().map(|norm| scales.map(|scale| (norm * scale).powi(2))));
        self.team.sum(squares.as_flattened_mut())?;
        let root = |sums: [f64; 3]| {
            let choice = match sums[0] {
                ..1e-280 => 1,
                f64::INFINITY => 2,
                _ => 0,
            };
            sums[choice].sqrt() / scales[choice]
        };
        Ok(squares.into_iter().map(root).collect())
    }
}
